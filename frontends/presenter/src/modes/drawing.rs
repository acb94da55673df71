//! A person enters a throw or card from a real set, or asks to see the one that they were dealt.

use raceboard_core::{Chance, Draw, Face};
use raceboard_play::Session;

use super::{Controller, Next};
use crate::context::{Context, Outbox};
use crate::cursor::cycle;
use crate::input::Input;
use crate::picker;
use crate::view::{DrawOption, Mode, Prompt, Status, Tone};
use crate::words::narrate;

#[derive(Debug, Default)]
pub(crate) struct Drawing {
    /// It starts nowhere, so that a spare Enter invents no draw.
    cursor: Option<usize>,
}

#[derive(Debug)]
pub(crate) struct Revealing;

/// The draws that can be entered, with a letter for each that has no number to type.
fn possible_draws(session: &Session) -> Vec<(Draw, Option<char>)> {
    let spec = session.spec();
    let odds = spec.chance.odds(session.position().discards);
    let draws = narrate::in_order(spec, odds.map(|(draw, _)| draw));
    let mut letters = picker::letters(&spec.board);
    let with_key = |draw| {
        let is_number = spec.chance.outcome(draw).name.parse::<u32>().is_ok();
        (draw, if is_number { None } else { letters.next() })
    };
    draws.into_iter().map(with_key).collect()
}

fn what_to_type(chance: &Chance) -> &'static str {
    let is_blank = |face: &Face| matches!(face, Face::Sticks { light: 0, .. });
    if chance.is_deck() {
        "the card's number"
    } else if chance
        .outcomes()
        .any(|(draw, _)| chance.is_named_by_dice(draw))
    {
        "each die's number, as in 65,"
    } else if chance.outcomes().any(|(_, it)| is_blank(&it.face)) {
        "how far the throw moves, or 0 for no light side,"
    } else {
        "how far the throw moves"
    }
}

impl Controller for Drawing {
    fn mode(&self) -> Mode {
        Mode::Drawing
    }

    fn update(&mut self, input: &Input, context: &Context, outbox: &mut Outbox) -> Next {
        let draws = possible_draws(&context.session);
        let chosen = match *input {
            Input::Next | Input::Previous => {
                let forward = *input == Input::Next;
                let nowhere = if forward { draws.len() - 1 } else { 0 };
                self.cursor = Some(cycle(self.cursor.unwrap_or(nowhere), draws.len(), forward));
                None
            }
            Input::Hints | Input::RollOut => {
                outbox.refuse(context.why_no_draw());
                None
            }
            Input::Confirm => self.cursor,
            Input::Row(index) => Some(index),
            Input::Key(key) => draws.iter().position(|&(_, letter)| letter == Some(key)),
            Input::Line(ref name) | Input::Submit(ref name) => return Next::LayNamed(name.clone()),
            _ => None,
        };
        let chosen = chosen.and_then(|index| draws.get(index));
        chosen.map_or(Next::Stay, |&(draw, _)| Next::Lay(draw))
    }

    fn prompt(&self, context: &Context) -> Prompt {
        let spec = context.session.spec();
        let option = |(draw, key)| DrawOption {
            key,
            face: narrate::face(spec, draw),
        };
        let draws = possible_draws(&context.session);
        Prompt::Draw {
            question: format!("Which {}?", narrate::draw_noun(spec)),
            options: draws.into_iter().map(option).collect(),
            cursor: self.cursor,
        }
    }

    fn has_key(&self, key: char, context: &Context) -> bool {
        let draws = possible_draws(&context.session);
        draws.iter().any(|&(_, letter)| letter == Some(key))
    }

    fn status(&self, context: &Context) -> Option<Status> {
        let what = what_to_type(&context.session.spec().chance);
        Some(Status::new(
            format!("Type {what} and press Enter."),
            Tone::Plain,
        ))
    }
}

impl Controller for Revealing {
    fn mode(&self) -> Mode {
        Mode::Revealing
    }

    fn update(&mut self, input: &Input, context: &Context, outbox: &mut Outbox) -> Next {
        match input {
            Input::Confirm | Input::Row(_) => return Next::Reveal,
            Input::Line(line) if line.trim().is_empty() => return Next::Reveal,
            Input::Line(_) | Input::Hints | Input::RollOut => outbox.refuse(context.why_no_draw()),
            _ => {}
        }
        Next::Stay
    }

    fn prompt(&self, context: &Context) -> Prompt {
        let session = &context.session;
        if session.rules().has_hands() {
            let name = session.name(session.position().turn);
            return Prompt::Curtain(format!(
                "Pass the device to {name}. Nobody else should look."
            ));
        }
        let is_deck = session.spec().chance.is_deck();
        Prompt::Reveal(if is_deck { "Turn your card" } else { "Throw" }.to_owned())
    }
}
