//! What there is to see, as plain data.

mod actions;
mod hints;
mod legs;
mod log;
mod pages;
mod prompt;
mod room;
mod scene;
mod status;
mod wait;

use raceboard_core::{Draw, Seat};
use raceboard_play::{Phase, Values};
use schemars::JsonSchema;
use serde::Serialize;

pub use crate::offers::OfferRow;
pub use actions::Action;
pub use hints::{HintRow, Hints};
pub use legs::Leg;
pub use log::LogEntry;
pub use pages::{Fold, NotableTurn, Page, ReviewPage, TreePage, TreeRow, Unfolded};
pub use prompt::{DrawOption, Prompt};
pub use room::RoomView;
pub use scene::{Cue, Glow, Scene};
pub use status::{Status, Tone};
pub use wait::{Loading, Wait};

use crate::autosave::{Autosave, Saved};
use crate::game::{Drill, Mode, Presenter};
use crate::tips::Tip;
use crate::words::{narrate, review, welcome};

/// Everything that a frontend needs, besides the game's board, to draw one frame.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct View {
    /// What inputs mean now.
    pub mode: Mode,
    /// The commands that work now.
    pub actions: Vec<Action>,
    /// The end of the game, in the moment that it comes.
    pub celebration: Option<Celebration>,
    /// Which turn is shown, as in `turn 12` or `turn 12 of 80`.
    pub turn: String,
    /// Whether the save is up to date, if there is one.
    pub saved: Option<Saved>,
    /// Each team's winning chance, if the settings ask for that and it is known.
    pub chances: Option<Values>,
    /// The pawns, and the places that stand out.
    pub scene: Scene,
    /// Each seat, in order of play.
    pub players: Vec<PlayerRow>,
    /// The throw or card.
    pub table: Table,
    /// What is asked, or what is being waited for.
    pub prompt: Prompt,
    /// A line about the move in focus, or about the last one.
    pub status: Option<Status>,
    /// A word about the game, a special square, a puzzle or the turn in view.
    pub tip: Option<Tip>,
    /// The latest turns, or those that were scrolled to, the newest last.
    pub log: Vec<LogEntry>,
    /// Whether the log is scrolled back.
    pub is_scrolled: bool,
    /// What covers all of the above.
    pub page: Option<Page>,
}

/// A game that has just been won.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Celebration {
    /// A seat of the winning team.
    pub winner: Seat,
    /// Who has won.
    pub headline: String,
    /// By how much.
    pub margin: String,
    /// Whether it calls for confetti: not when the people at this device have been beaten.
    pub is_festive: bool,
}

/// A seat and how it stands.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct PlayerRow {
    /// The seat.
    pub seat: Seat,
    /// Its player's name.
    pub name: String,
    /// Its team, whether its person is in the room, or else its kind of computer.
    pub note: Option<String>,
    /// Its finished pawns, as in `2/7 off`.
    pub score: String,
}

/// The throw or card in view.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Table {
    /// Whose it is.
    pub seat: Seat,
    /// What it is, unless it has yet to be entered.
    pub draw: Option<Draw>,
    /// What follows the player's name: `threw 3`, or `to draw`.
    pub doing: String,
    /// What it allows.
    pub about: String,
    /// How many cards are left, while one waits for its move.
    pub cards_left: Option<u32>,
    /// The counters that players are shown, each with its value.
    pub counters: Vec<String>,
}

impl Presenter {
    /// The game as it stands, or a turn of it that is being animated or replayed.
    pub fn view(&self) -> View {
        let scene = Scene {
            quarter_turns: self.quarter_turns(),
            ..self.scene()
        };
        View {
            mode: self.mode(),
            actions: self.actions(),
            celebration: self.celebration(),
            turn: self.turn_in_view(),
            saved: self.autosave.as_ref().map(Autosave::state),
            chances: self.chances,
            players: self
                .session
                .spec()
                .seats()
                .map(|seat| self.player_row(seat, &scene))
                .collect(),
            table: self.table(&scene),
            prompt: self.prompt(),
            status: self.status(),
            tip: self.aside().filter(|_| self.moment.log_scroll == 0),
            log: self.log(),
            is_scrolled: self.moment.log_scroll > 0,
            page: self.page(),
            scene,
        }
    }

    fn turn_in_view(&self) -> String {
        let number = self.turns_shown() + usize::from(!self.shows_a_past_draw());
        match (&self.drill, self.moment.replay) {
            _ if self.moment.editor.is_some() => "editor".to_owned(),
            (Some(Drill::Practice(practice)), _) => {
                format!("practice: {} right of {}", practice.right, practice.tried)
            }
            (_, Some(_)) => format!("turn {number} of {}", self.session.turns().len()),
            (_, None) => format!("turn {number}"),
        }
    }

    fn celebration(&self) -> Option<Celebration> {
        let session = &self.session;
        let Phase::Won(team) = session.phase() else {
            return None;
        };
        let members = || session.spec().members(team);
        let celebration = Celebration {
            winner: members().next()?,
            headline: narrate::result(session)?.trim_end_matches('.').to_owned() + "!",
            margin: narrate::margin(session)?,
            is_festive: self.person_in_front().is_none()
                || members().any(|seat| self.is_at_hand(seat)),
        };
        (self.moment.is_celebrating && self.mode() == Mode::Over).then_some(celebration)
    }

    /// What there is to say beside the board.
    fn aside(&self) -> Option<Tip> {
        let session = &self.session;
        let (title, text) = match self.mode() {
            Mode::Editing => return None,
            _ if let Some(guest) = self
                .guest
                .as_ref()
                .filter(|guest| guest.has_open_seat() && !session.is_over()) =>
            {
                (
                    "A seat is open",
                    format!("Send this link to a friend: {}", guest.invitation.link),
                )
            }
            Mode::Examining => {
                let index = self
                    .moment
                    .replay
                    .filter(|_| self.moment.editor.is_none())?;
                let found = self
                    .review()
                    .filter(|it| it.notable_turns().contains(&index))?;
                (
                    "From the review",
                    review::turning_point(session, found, index),
                )
            }
            _ if self.is_opening()
                && self.drill.is_none()
                && self.person_in_front().is_some()
                && !session.is_over() =>
            {
                (
                    session.rules().game_title(),
                    welcome::introduction(session.rules()),
                )
            }
            _ => return self.tip().filter(|_| self.is_prompting()),
        };
        Some(Tip::new(title.to_owned(), text))
    }

    /// Whether the draw on the table has been played already.
    fn shows_a_past_draw(&self) -> bool {
        let is_past = self.moment.animation.is_running() || self.session.is_over();
        is_past && self.decision().is_none()
    }

    fn player_row(&self, seat: Seat, scene: &Scene) -> PlayerRow {
        let spec = self.session.spec();
        let player = self.session.player(seat);
        PlayerRow {
            seat,
            name: self.session.name(seat).to_owned(),
            note: match (spec.teams() < spec.sides.len(), self.presence(seat)) {
                (true, None) => Some(format!("team {}", spec.team(seat).0 + 1)),
                (true, Some(presence)) => {
                    Some(format!("team {}, {presence}", spec.team(seat).0 + 1))
                }
                (false, Some(presence)) => Some(presence.to_owned()),
                (false, None) => (!player.is_human()).then(|| player.to_string()),
            },
            score: narrate::finished(spec, &scene.position, seat),
        }
    }

    fn table(&self, scene: &Scene) -> Table {
        let spec = self.session.spec();
        let is_past = self.shows_a_past_draw();
        let index = self.turns_shown().checked_sub(usize::from(is_past));
        let past = index.and_then(|index| self.session.turns().get(index));
        let drawn = match (&self.moment.editor, past) {
            (Some(editor), _) => Some((editor.position.turn, editor.draw)),
            (None, Some(turn)) => Some((turn.seat, turn.draw)),
            (None, None) if self.moment.finding.is_some() => None,
            (None, None) => self
                .draw_in_view()
                .map(|draw| (self.session.position().turn, draw)),
        };
        let is_deck = spec.chance.is_deck();
        let counters = narrate::counters(spec, &scene.position);
        let Some((seat, draw)) = drawn else {
            let doing = if is_deck { "to draw" } else { "to throw" };
            return Table {
                seat: scene.position.turn,
                draw: None,
                doing: doing.to_owned(),
                about: String::new(),
                cards_left: None,
                counters,
            };
        };
        let is_final = self.mode() == Mode::Over && self.moment.replay.is_none();
        Table {
            seat,
            counters,
            draw: Some(draw),
            doing: format!(
                "{} {}",
                if is_deck { "drew" } else { "threw" },
                narrate::face(spec, draw)
            ),
            about: if is_final {
                String::new()
            } else {
                spec.chance.outcome(draw).about.clone()
            },
            cards_left: (is_deck && !is_past)
                .then(|| spec.chance.total_left(scene.position.discards) - 1),
        }
    }
}
