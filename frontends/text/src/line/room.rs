//! Line mode in a room, where the game also moves while nothing is typed.

use std::collections::VecDeque;
use std::io;

use raceboard_play::{Error, Phase, Player};
use raceboard_presenter::room::{Chair, Invitation};
use raceboard_presenter::view::Prompt;
use raceboard_presenter::words::narrate;
use raceboard_presenter::{Input, Mode};

use super::commands::split;
use super::remote::Event;
use super::{LineMode, Next};

const HELP: &str = "\
In a room, also:
who: the seats, the link, and what the draws can be checked by
carry: the private link that takes your seat to another device
undo: ask the others to let you take your last choice back
name NAME: rename your seat; sit [NAME]: take an open seat too
computer [LEVEL], open: give the seat whose turn it is to the computer, or to anybody, once its person has been away a while
rematch: ask for another game, or agree to one";

impl LineMode<'_> {
    /// Plays or watches until the game ends, or the person leaves.
    pub(super) fn attend(&mut self) -> io::Result<()> {
        self.introduce()?;
        self.show_room()?;
        let mut shown = None;
        // In a script, a line that was read for a prompt which then went away is kept for the next.
        let mut early = VecDeque::new();
        loop {
            let has_moved = self.settle()? == Next::Show;
            let mode = self.presenter.mode();
            let room = self.presenter.room();
            if let Some(why) = room.and_then(|room| room.waiting.filter(|_| room.is_shut_out)) {
                return Err(io::Error::other(Error::Failed(why)));
            }
            if shown.replace(mode) != Some(mode) || has_moved {
                self.show_stage(mode)?;
            }
            let may_rematch = self.echoes
                && self
                    .presenter
                    .actions()
                    .iter()
                    .any(|it| it.input == Input::Rematch);
            if mode == Mode::Over && !(may_rematch && self.presenter.has_person()) {
                return Ok(());
            }
            let is_asked = mode != Mode::Watching;
            if is_asked {
                self.show_prompt(mode)?;
            }
            let input = match early.pop_front_if(|_| is_asked) {
                Some(input) => input,
                None => match self.wait(
                    is_asked || (self.echoes && self.presenter.has_person()),
                    is_asked,
                )? {
                    Some(input) if is_asked || self.echoes => input,
                    input => {
                        early.extend(input);
                        continue;
                    }
                },
            };
            if !self.echoes {
                writeln!(self.output)?;
            }
            match self.line_in(input)? {
                Some(None) => return Ok(()),
                Some(Some(line)) => match self.obey_in_room(&line, mode)? {
                    Next::Quit => return Ok(()),
                    Next::Show => shown = None,
                    Next::Ask => {}
                },
                None => {}
            }
        }
    }

    /// The next line, unless the room speaks first. That ends a prompt which `is_shown`.
    fn wait(
        &mut self,
        wants_line: bool,
        is_shown: bool,
    ) -> io::Result<Option<raceboard_play::Input>> {
        self.output.flush()?;
        match self.room.as_mut().map(|room| room.next(wants_line)) {
            Some(Event::Typed(input)) => input.map(Some),
            Some(Event::Heard(heard)) => {
                self.presenter.hear(heard);
                if is_shown {
                    writeln!(self.output)?;
                }
                Ok(None)
            }
            None => Ok(Some(raceboard_play::Input::End)),
        }
    }

    fn show_stage(&mut self, mode: Mode) -> io::Result<()> {
        match (
            mode,
            self.presenter.session().phase(),
            self.presenter.prompt(),
        ) {
            (Mode::Over, ..) => {
                self.show_end()?;
                let audit = self.presenter.room().and_then(|mut room| room.facts.pop());
                self.say(&audit.unwrap_or_default())
            }
            (Mode::Choosing, Phase::Move(seat, draw), _) => self.show_decision(seat, draw),
            (Mode::Watching, _, Prompt::Watching { doing, .. }) if self.presenter.is_held_up() => {
                self.say(&doing.text)
            }
            _ => Ok(()),
        }
    }

    fn show_prompt(&mut self, mode: Mode) -> io::Result<()> {
        let session = self.presenter.session();
        let prompt = match (mode, self.presenter.prompt()) {
            (Mode::Over, _) => format!(
                "{} Type rematch, or quit",
                narrate::result(session).unwrap_or_default()
            ),
            (_, Prompt::Confirm(question)) => format!("{question} (y/n)"),
            (_, Prompt::Curtain(what)) => format!("{what} Then press Enter"),
            _ => session.name(session.position().turn).to_owned(),
        };
        write!(self.output, "{}> ", self.plain(&prompt))
    }

    fn show_room(&mut self) -> io::Result<()> {
        let Some(room) = self.presenter.room() else {
            return Ok(());
        };
        let session = self.presenter.session();
        let seat = |seat| {
            format!(
                "{} ({})",
                session.name(seat),
                self.presenter.presence(seat).unwrap_or("computer")
            )
        };
        let seats = Vec::from_iter(session.spec().seats().map(seat)).join(", ");
        self.say(&format!(
            "The room is {}\n{seats}.\n{}",
            room.invitation.link,
            room.facts.join("\n")
        ))
    }

    fn show_private_link(&mut self) -> io::Result<()> {
        match self.presenter.room().and_then(|room| room.private) {
            Some(private) => self.say(&format!("{}\n{}", private.link, Invitation::PRIVATE)),
            None => self.say("You are watching, and have no seat to carry."),
        }
    }

    fn obey_in_room(&mut self, line: &str, mode: Mode) -> io::Result<Next> {
        let (word, rest) = split(line);
        if mode == Mode::Consenting {
            let agrees = ["y", "yes"].contains(&word.as_str());
            self.presenter.update(if agrees {
                &Input::Confirm
            } else {
                &Input::Back
            });
            // Anything but an answer is a refusal, and then whatever else it is.
            if agrees || ["n", "no", ""].contains(&word.as_str()) {
                return Ok(Next::Ask);
            }
        }
        let session = self.presenter.session();
        let turn = session.position().turn;
        let seat_that =
            |wanted: fn(&Chair) -> bool| self.presenter.seat_that(wanted).unwrap_or(turn);
        let name = Some(rest.to_owned()).filter(|name| !name.is_empty());
        let input = match word.as_str() {
            "carry" => return self.show_private_link().map(|()| Next::Ask),
            "who" => return self.show_room().map(|()| Next::Ask),
            "help" | "?" => {
                return self
                    .obey(line)
                    .and_then(|next| self.say(HELP).map(|()| next));
            }
            "rematch" => Input::Rematch,
            "open" => Input::HandOver(turn, Player::Human),
            "name" => Input::Sit(seat_that(|chair| chair.is_yours), name),
            "sit" => Input::Sit(seat_that(Chair::is_open), name),
            _ => return self.obey(line),
        };
        self.send(&input)
    }
}
