//! Questions to confirm, or to go back from.

use raceboard_core::Seat;

use super::{Controller, Next};
use crate::context::{Context, Outbox};
use crate::input::Input;
use crate::view::{Actions, Mode, Prompt};
use crate::words::narrate::Person;

/// Does the person in this seat really resign?
#[derive(Debug)]
pub(crate) struct Resigning(pub(crate) Seat);

/// May somebody else in the room take a move back? The question stands for as long as the room has it.
#[derive(Debug)]
pub(crate) struct Consenting;

impl Controller for Resigning {
    fn mode(&self) -> Mode {
        Mode::Resigning
    }

    fn is_modal(&self) -> bool {
        true
    }

    fn update(&mut self, input: &Input, _: &Context, _: &mut Outbox) -> Next {
        match input {
            Input::Confirm => Next::Resign(self.0),
            _ => Next::Close,
        }
    }

    fn prompt(&self, context: &Context) -> Prompt {
        let outcome = match context.session.ends_if_resigned(self.0) {
            true => "The game ends, and counts as lost.",
            false => "The computer takes the seat.",
        };
        let person = Person::of(&context.session, self.0);
        let (does, who) = (person.either("Do", "Does"), person.object());
        Prompt::Confirm(format!("{does} {who} resign? {outcome}"))
    }

    fn actions(&self, _: &Context, can: &mut Actions) {
        can.main("resign", Input::Confirm);
        can.main("play on", Input::Back);
    }
}

impl Controller for Consenting {
    fn mode(&self) -> Mode {
        Mode::Consenting
    }

    fn is_modal(&self) -> bool {
        true
    }

    fn update(&mut self, input: &Input, _: &Context, _: &mut Outbox) -> Next {
        match input {
            Input::Confirm => Next::Answer(true),
            Input::Back => Next::Answer(false),
            _ => Next::Stay,
        }
    }

    fn prompt(&self, context: &Context) -> Prompt {
        let proposal = context
            .guest()
            .and_then(|guest| guest.roster.proposal.as_ref());
        let name = context.name_of(proposal.map(|proposal| proposal.by).unwrap_or_default());
        Prompt::Confirm(format!("May {name} take their last move back?"))
    }

    fn actions(&self, _: &Context, can: &mut Actions) {
        can.main("allow it", Input::Confirm);
        can.main("refuse", Input::Back);
    }
}
