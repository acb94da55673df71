//! A person's turn: entering a draw, and picking or typing a move.

use raceboard_core::{Choice, Draw};

use super::{Advice, Mode, Presenter};
use crate::cursor::cycle;
use crate::input::{Input, News};
use crate::picker::{self, Clicked};
use crate::words::narrate;

/// The letters for the moves of an ambiguous line. Line mode has other uses for the two that are missing.
const LETTERS: &str = "abcdefghijklmnoprstuvwyz";
/// The key of a pass, which answers with a reason when there is none.
const SKIP: char = 's';

impl Presenter {
    /// Whether [`Input::Key`] means anything for this key now.
    pub fn has_key(&self, key: char) -> bool {
        match self.mode() {
            Mode::Choosing => key == SKIP || self.offer_with(key).is_some(),
            Mode::Drawing => self
                .possible_draws()
                .iter()
                .any(|&(_, letter)| letter == Some(key)),
            Mode::Advising => {
                matches!(self.moment.advice, Some(Advice::Hints(_))) && key.is_ascii_digit()
            }
            _ => false,
        }
    }

    /// Whether a square's name, or a draw that is entered by hand, can begin with this key now.
    pub fn begins_a_name(&self, key: char) -> bool {
        match self.mode() {
            Mode::Choosing => {
                key.is_ascii_digit() || picker::begins_a_square(&self.session.spec().board, key)
            }
            Mode::Drawing => key.is_ascii_digit(),
            _ => false,
        }
    }

    fn lettered_move(&self, line: &str) -> Option<&Choice> {
        let is_named =
            |(letter, _): &&(char, Choice)| line.trim().eq_ignore_ascii_case(&letter.to_string());
        self.moment
            .lettered
            .iter()
            .find(is_named)
            .map(|(_, choice)| choice)
    }

    fn offer_with(&self, key: char) -> Option<usize> {
        self.moment
            .picker
            .offers()
            .iter()
            .position(|offer| offer.key == Some(key))
    }

    fn offer_named(&self, name: &str) -> Option<usize> {
        let place = self
            .session
            .spec()
            .board
            .find(self.session.position().turn, name.trim())?;
        self.moment.picker.offer_at(place)
    }

    pub(super) fn choose_move(&mut self, input: &Input) {
        let cursor = self.moment.picker.cursor();
        let count = self.moment.picker.offers().len();
        let mut chosen = None;
        match *input {
            Input::Next | Input::Previous => {
                self.moment
                    .picker
                    .point_at(cycle(cursor, count, *input == Input::Next))
            }
            Input::Back => _ = self.moment.picker.back(),
            Input::Row(offer) if offer != cursor => self.moment.picker.take(offer),
            Input::Row(_) | Input::Confirm => {
                chosen = self.moment.picker.ready();
                self.moment.picker.take(cursor);
            }
            Input::Key(key) if let Some(offer) = self.offer_with(key) => {
                self.moment.picker.take(offer)
            }
            Input::Key(SKIP) => self
                .news
                .extend(self.session.interpret("skip").err().map(News::Refused)),
            Input::Place(place)
                if self
                    .session
                    .spec()
                    .board
                    .sites()
                    .any(|(known, _)| known == place) =>
            {
                match self.moment.picker.click(place) {
                    Clicked::Move(index) => chosen = Some(index),
                    Clicked::Step => {}
                    Clicked::Nothing => self
                        .news
                        .extend(self.session.why_not(place).map(News::Refused)),
                }
            }
            Input::Point(ref name) if let Some(offer) = self.offer_named(name) => {
                self.moment.picker.point_at(offer)
            }
            Input::Submit(ref name) if let Some(offer) = self.offer_named(name) => {
                self.moment.picker.point_at(offer);
                self.choose_move(&Input::Confirm);
            }
            Input::Submit(ref line) => self.read_move(line),
            _ => {}
        }
        if let Some(choice) = chosen.and_then(|index| self.session.choices().get(index)) {
            self.propose(choice.clone());
        }
    }

    /// Plays the move that a line means. If it could mean several, offers them by letter and opens the
    /// picker at their pawn.
    pub(super) fn read_move(&mut self, line: &str) {
        self.moment.advice = None;
        let session = &self.session;
        let found = match self.lettered_move(line) {
            Some(choice) => Ok(vec![choice]),
            None if !line.trim().is_empty() => session.interpret(line),
            None if session.is_forced() => Ok(vec![&session.choices()[0]]),
            None => Err("Type a square or a move, or help.".to_owned()),
        };
        let found: Vec<Choice> = match found {
            Ok(found) => found.into_iter().cloned().collect(),
            Err(refusal) => return self.news.push(News::Refused(refusal)),
        };
        if let [only] = &found[..] {
            return self.propose(only.clone());
        }
        if let Some(leg) = found[0].legs().next() {
            self.moment.picker.click(leg.from);
        }
        self.moment.lettered = LETTERS.chars().zip(found).collect();
        let mover = session.position().turn;
        let offer =
            |(letter, choice): &(char, Choice)| (*letter, narrate::preview(session, mover, choice));
        self.news.push(News::Ambiguous(
            self.moment.lettered.iter().map(offer).collect(),
        ));
    }

    /// The draws that can be entered now, with a letter for each that has no number to type.
    pub(crate) fn possible_draws(&self) -> Vec<(Draw, Option<char>)> {
        let spec = self.session.spec();
        let draws = spec
            .chance
            .odds(self.session.position().discards)
            .map(|(draw, _)| draw);
        let mut letters = picker::letters(&spec.board);
        let with_key = |draw| {
            let is_number = spec.chance.outcome(draw).name.parse::<u32>().is_ok();
            (draw, if is_number { None } else { letters.next() })
        };
        narrate::in_order(spec, draws)
            .into_iter()
            .map(with_key)
            .collect()
    }

    pub(super) fn choose_draw(&mut self, input: &Input) {
        let draws = self.possible_draws();
        let chosen = match *input {
            Input::Next | Input::Previous => {
                let forward = *input == Input::Next;
                let from =
                    self.moment
                        .draw_cursor
                        .unwrap_or(if forward { draws.len() - 1 } else { 0 });
                self.moment.draw_cursor = Some(cycle(from, draws.len(), forward));
                None
            }
            Input::Confirm => self.moment.draw_cursor,
            Input::Row(index) => Some(index),
            Input::Key(key) => draws.iter().position(|&(_, letter)| letter == Some(key)),
            Input::Line(ref name) | Input::Submit(ref name) => return self.enter_draw(name),
            _ => None,
        };
        if let Some(&(draw, _)) = chosen.and_then(|index| draws.get(index)) {
            self.enter_draw(&self.session.spec().chance.outcome(draw).name.clone());
        }
    }

    pub(super) fn enter_draw(&mut self, name: &str) {
        match self.session.enter_draw(name) {
            Ok(()) => self.changed(None),
            Err(error) => self.refuse(&error),
        }
    }
}
