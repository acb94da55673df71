//! Rooms on the full screen: the line to one, the window about it, and the ways there from the launcher.

use std::sync::mpsc::Receiver;
use std::sync::{Arc, Mutex};

use crossterm::event::KeyCode;
use raceboard_play::{Error, Ticket};
use raceboard_presenter::room::{
    Chair, ClientMessage, Heard, Invitation, Network, Reach, RoomSetup, Snapshot, Wire, hello,
};
use raceboard_presenter::{Input, Presenter, Profile};
use raceboard_text::QrCode;
use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::canvas::{Action, Canvas, below, beside, centred, hint};

/// Where a room's messages arrive. A job waits on it for each in turn.
pub(crate) type Ear = Arc<Mutex<Receiver<Heard>>>;

/// A room that has let the user in.
#[derive(Debug)]
pub(crate) struct Admission {
    pub(crate) ticket: Ticket,
    pub(crate) snapshot: Snapshot,
    pub(crate) wire: Wire,
}

/// A wire, as a game screen holds it.
pub(crate) struct Line {
    pub(crate) ask: Box<dyn Fn(ClientMessage) + Send + Sync>,
    pub(crate) ear: Ear,
    pub(crate) is_listening: bool,
}

impl From<Wire> for Line {
    fn from(Wire { ask, heard }: Wire) -> Self {
        Self {
            ask,
            ear: Arc::new(Mutex::new(heard)),
            is_listening: false,
        }
    }
}

/// A way into a room.
#[derive(Clone, Debug)]
pub(crate) enum Way {
    New(Box<RoomSetup>),
    Back(Ticket),
}

impl Way {
    /// Whether it needs the launcher's own server, which must be asked for.
    pub(crate) fn needs_server(&self) -> bool {
        !matches!(self, Self::Back(ticket) if !ticket.is_hosted_here)
    }

    /// Waits for the network, so it is a job.
    pub(crate) fn enter(
        self,
        network: &dyn Network,
        profile: &Profile,
    ) -> Result<Admission, Error> {
        let home = profile.home();
        let ticket = match self {
            Self::New(plan) => {
                let link = network.make_room(&network.serve(Reach::LocalNetwork)?, *plan)?;
                Ticket {
                    is_hosted_here: true,
                    ..Ticket::for_room(home, &link, None)?
                }
            }
            Self::Back(ticket) if ticket.is_hosted_here => {
                // This computer may have another address by now.
                let id = ticket.link.rsplit('/').next().unwrap_or_default();
                Ticket {
                    link: format!("{}/rooms/{id}", network.serve(Reach::LocalNetwork)?),
                    ..ticket
                }
            }
            Self::Back(ticket) => ticket,
        };
        let hello = hello(&ticket, profile, false);
        let entered = network.enter(&ticket.link, hello, false);
        if let Err(Error::Input(_)) = entered {
            ticket.set_aside(home)?;
        }
        entered.map(|(snapshot, wire)| Admission {
            ticket,
            snapshot,
            wire,
        })
    }

    /// The way as it was agreed to, or `Some(None)` if it was declined. Any other key leaves the question open.
    pub(crate) fn answer(&self, action: Action) -> Option<Option<Self>> {
        match (action, self) {
            (Action::Key(KeyCode::Char('y' | 'Y')), _) => Some(Some(self.clone())),
            (Action::Key(KeyCode::Char('h' | 'H')), Self::New(plan)) => {
                Some(Some(Self::New(Box::new(RoomSetup {
                    hints: true,
                    ..RoomSetup::clone(plan)
                }))))
            }
            (Action::Key(KeyCode::Esc | KeyCode::Char('n' | 'N' | 'q')), _) => Some(None),
            _ => None,
        }
    }

    pub(crate) fn view_question(&self, canvas: &mut Canvas, area: Rect, bar: Rect) {
        let inside = canvas.window(centred(area, 62, 9), "Play with a friend");
        let text = "This starts a server that anybody on your network can reach, until you quit raceboard. \
            They can play on it, but never see your saved games.\n\nStart it?";
        canvas.paragraph(inside, text, Style::new());
        let mut keys = vec![hint("y", "yes"), hint("n", "no")];
        keys.extend(matches!(self, Self::New(_)).then(|| hint("h", "yes, with hints allowed")));
        canvas.keys(bar, &keys);
    }
}

pub(crate) fn view_entering(canvas: &mut Canvas, area: Rect, bar: Rect) {
    let inside = canvas.window(centred(area, 40, 3), "Play with a friend");
    canvas.paragraph(inside, "Entering the room...", Style::new());
    canvas.keys(bar, &[hint("Esc", "give up")]);
}

/// Which link the window about a room shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Link {
    Public,
    /// The one that carries the user's seat.
    Private,
}

/// Takes a key in the window about a room, and says whether it stays open.
pub(crate) fn update(action: Action, link: &mut Link, presenter: &mut Presenter) -> bool {
    if action == Action::Key(KeyCode::Char('c')) {
        *link = if *link == Link::Public {
            Link::Private
        } else {
            Link::Public
        };
        return true;
    }
    if action == Action::Key(KeyCode::Char('s')) {
        if let Some(open) = presenter.seat_that(Chair::is_open) {
            presenter.update(&Input::Sit(open, None));
        }
        return true;
    }
    !matches!(action, Action::Key(_))
}

/// The link with its code, who is there, and what the draws can be checked by.
pub(crate) fn view(canvas: &mut Canvas, area: Rect, bar: Rect, link: Link, presenter: &Presenter) {
    let Some(room) = presenter.room() else {
        return;
    };
    let look = canvas.look;
    let private = room.private.as_ref().filter(|_| link == Link::Private);
    let invitation = private.unwrap_or(&room.invitation);
    let title = if private.is_some() {
        "Your seat"
    } else {
        "The room"
    };
    let mut inside = canvas.window(centred(area, 80, 23), title);
    inside = below(
        inside,
        canvas.paragraph(inside, &invitation.link, look.accent()) + u16::from(private.is_none()),
    );
    let fits = |code: &QrCode| code.size().height <= inside.height;
    if let Some(code) = QrCode::new(invitation, look).filter(fits) {
        canvas.draw(inside, &code);
        inside = beside(inside, code.size().width + 2);
    }
    if private.is_some() {
        canvas.paragraph(inside, Invitation::PRIVATE, look.warning());
        return canvas.keys(
            bar,
            &[hint("Esc", "to the game"), hint("c", "back to the room")],
        );
    }
    let session = presenter.session();
    let seat = |seat| {
        format!(
            "{}: {}",
            session.name(seat),
            presenter.presence(seat).unwrap_or("computer")
        )
    };
    let seats = Vec::from_iter(session.spec().seats().map(seat)).join("\n");
    let advice = "A friend opens the link in a browser, or runs `raceboard join` with it.";
    inside = below(
        inside,
        canvas.paragraph(inside, &format!("{advice}\n\n{seats}"), Style::new()) + 1,
    );
    canvas.paragraph(inside, &room.facts.join("\n"), look.quiet());
    let mut keys = vec![
        hint("Esc", "to the game"),
        hint("s", "take an open seat here"),
    ];
    keys.extend(room.private.map(|_| hint("c", "carry my seat away")));
    canvas.keys(bar, &keys);
}
