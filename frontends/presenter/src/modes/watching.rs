//! Nobody at this device is asked anything: a computer thinks, a friend is awaited, or a puzzle is sought.

use raceboard_core::{Choice, Situation};
use raceboard_play::coach::Puzzle;
use raceboard_play::{Phase, Player, Ranking};

use super::{Controller, Next};
use crate::context::{Context, Outbox, Pace};
use crate::input::Input;
use crate::job::{Pending, Task, Tasks};
use crate::room::Presence;
use crate::view::{Actions, Mode, Prompt, Scene, Wait};
use crate::words::narrate;

#[derive(Debug, Default)]
pub(crate) struct Watching {
    pub(crate) thinking: Option<Pending<Ranking>>,
}

/// A puzzle is being sought in computer games.
#[derive(Debug)]
pub(crate) struct Seeking(pub(crate) Pending<Puzzle>);

/// Whether a computer must be asked. While debug is on it shows its thinking even without a choice.
fn must_think(player: &Player, context: &Context) -> bool {
    let shows_thinking = context.profile.settings.debug
        && player.eval().is_some()
        && !context.session.rules().has_hands();
    !player.is_human() && (shows_thinking || !context.session.is_forced())
}

/// What a game in a room waits for.
fn awaited(context: &Context) -> Option<String> {
    let guest = context.guest()?;
    let seat = context.session.position().turn;
    let name = context.session.name(seat);
    Some(match guest.presence(seat)? {
        _ if guest.sent.is_some() => "Sending your move...".to_owned(),
        Presence::Open => format!("Waiting for somebody to take {name}'s seat."),
        Presence::Away => format!("Waiting for {name}, who is away."),
        Presence::Here if context.awaits_anothers_throw() => {
            let noun = narrate::draw_noun(context.session.spec());
            format!("Waiting for {name}'s {noun}.")
        }
        Presence::Here | Presence::Computer => format!("{name} is thinking..."),
    })
}

impl Watching {
    /// Asks the computer that is to move, unless it has been asked.
    pub(crate) fn think(&mut self, context: &Context, jobs: &mut Tasks) {
        let session = &context.session;
        if self.thinking.is_none()
            && let Phase::Move(seat, draw) = session.phase()
            && let Some(player) = context.mover().filter(|it| must_think(it, context))
        {
            let task = Task::Think {
                seat,
                player: player.clone(),
                decision: (session.position(), draw),
                random: session.whim(),
                tree_moves: context.debug_moves * u8::from(context.profile.settings.debug),
            };
            self.thinking = Some(Pending::start(task, jobs));
        }
    }

    /// The move that needs nobody's decision any more, if there is one.
    pub(crate) fn next_move<'a>(&'a self, context: &'a Context) -> Option<&'a Choice> {
        match context.mover()? {
            _ if context.is_backing_off() => None,
            Player::Human => context.unasked_move(),
            _ if let Some(reply) = context.guide.as_ref().and_then(|it| it.reply.as_ref()) => {
                Some(reply)
            }
            computer if must_think(computer, context) => {
                let ranking = self.thinking.as_ref()?.value()?;
                Some(&ranking.moves.first()?.choice)
            }
            _ => context.session.choices().first(),
        }
    }
}

impl Controller for Watching {
    fn mode(&self) -> Mode {
        Mode::Watching
    }

    fn update(&mut self, _: &Input, _: &Context, _: &mut Outbox) -> Next {
        Next::Stay
    }

    fn prompt(&self, context: &Context) -> Prompt {
        let name = context.session.name(context.session.position().turn);
        let doing = match &self.thinking {
            _ if context.pace == Pace::Paused => Wait::plain("Paused.".to_owned()),
            Some(thinking) => Wait::on(thinking, &format!("{name} is thinking...")),
            None => Wait::plain(awaited(context).unwrap_or_default()),
        };
        Prompt::watching(context, doing)
    }

    fn is_waiting(&self) -> bool {
        self.thinking.as_ref().is_some_and(Pending::is_running)
    }

    fn actions(&self, context: &Context, can: &mut Actions) {
        can.while_watching(context);
    }

    /// The legs that a person has picked stay where they are while the room is asked.
    fn scene(&self, context: &Context) -> Scene {
        let mut scene = Scene::latest(&context.session);
        if let Some(sent) = context.guest().and_then(|guest| guest.sent.as_ref()) {
            scene.make_legs(&sent.choice, sent.legs_shown.unwrap_or(0));
        }
        scene
    }
}

impl Controller for Seeking {
    fn mode(&self) -> Mode {
        Mode::Watching
    }

    fn update(&mut self, _: &Input, _: &Context, _: &mut Outbox) -> Next {
        Next::Stay
    }

    fn prompt(&self, context: &Context) -> Prompt {
        Prompt::watching(context, Wait::on(&self.0, "Finding a puzzle..."))
    }

    fn is_waiting(&self) -> bool {
        self.0.is_running()
    }

    fn situation(&self, context: &Context) -> Situation {
        (context.position_after(usize::MAX), None)
    }
}
