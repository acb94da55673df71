//! A person's turn: entering a draw, and picking or typing a move.

use raceboard_core::{Choice, Draw, Place, Trip};

use super::{Advice, Mode, Presenter};
use crate::cursor::cycle;
use crate::input::{Input, News};
use crate::picker::{self, Clicked, Pick, Picker};
use crate::words::narrate;

/// The letters for the moves of an ambiguous line. Line mode has other uses for the two that are missing.
const LETTERS: &str = "abcdefghijklmnoprstuvwyz";
/// The key of a pass, which answers with a reason when there is none.
const SKIP: char = 's';

impl Presenter {
    /// Whether [`Input::Key`] means anything for this key now.
    pub fn has_key(&self, key: char) -> bool {
        match self.mode() {
            Mode::Choosing => key == SKIP || (self.has_guides() && self.offer_with(key).is_some()),
            Mode::Examining | Mode::Judged => key.is_ascii_digit(),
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
            Mode::Choosing | Mode::Editing => {
                key.is_ascii_digit() || picker::begins_a_square(&self.session.spec().board, key)
            }
            Mode::Drawing => key.is_ascii_digit(),
            _ => false,
        }
    }

    /// Whether the moves are shown. Otherwise a person must name a pawn, and then its target.
    pub fn has_guides(&self) -> bool {
        self.profile.settings.guides || self.session.is_guided()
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

    /// A place from a frontend may be any number.
    fn is_on_board(&self, place: Place) -> bool {
        self.session
            .spec()
            .board
            .sites()
            .any(|(known, _)| known == place)
    }

    /// Of the places that are one square, that which is offered, or else has a pawn.
    fn meant_by(&self, clicked: Place) -> Place {
        let board = &self.session.spec().board;
        let mates = || {
            board
                .sites()
                .map(|(place, _)| place)
                .filter(|&place| board.cell(place) == board.cell(clicked))
        };
        let offered = mates().find(|&place| self.moment.picker.knows(place));
        offered
            .or_else(|| mates().find(|&place| self.session.position().occupant(place).is_some()))
            .unwrap_or(clicked)
    }

    /// Whether some legs of a move have been picked already.
    fn is_under_way(&self) -> bool {
        self.moment.picker.settled().len() >= 2
    }

    fn why_not(&self, place: Place) -> Option<String> {
        if self.is_under_way() {
            let name = self.session.spec().board.name(place);
            return Some(format!(
                "The move cannot go on from {name}. Go back a step to change it."
            ));
        }
        self.session.why_not(place)
    }

    /// A typed line, after the legs that have been picked on the board.
    fn after_picked_legs(&self, line: &str) -> String {
        let board = &self.session.spec().board;
        let mut legs = Vec::new();
        for pick in self.moment.picker.settled() {
            if let Pick::Target(leg) = pick {
                legs.push(format!("{}-{}", board.name(leg.from), board.name(leg.to)));
            }
        }
        legs.push(line.to_owned());
        legs.join(",")
    }

    pub(super) fn choose_move(&mut self, input: &Input) {
        let cursor = self.moment.picker.cursor();
        let count = self.moment.picker.offers().len();
        let mut chosen = None;
        match *input {
            Input::Key(SKIP) if !self.has_guides() => self.read_move("skip"),
            // Nobody can mean a cursor that they cannot see.
            Input::Next | Input::Previous | Input::Row(_) | Input::Confirm | Input::Point(_)
                if !self.has_guides() => {}
            Input::Next | Input::Previous => {
                self.moment
                    .picker
                    .point_at(cycle(cursor, count, *input == Input::Next))
            }
            Input::Back => _ = self.moment.picker.back(),
            Input::Leg(index) => chosen = self.moment.picker.take_branch(index),
            Input::Why(place) if self.is_on_board(place) => self
                .news
                .extend(self.why_not(self.meant_by(place)).map(News::Refused)),
            Input::Row(offer) if offer >= count => {}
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
            Input::Place(place) if self.is_on_board(place) => {
                let place = self.meant_by(place);
                self.moment.touched = Some(place);
                match self.moment.picker.click(place) {
                    Clicked::Move(index) => chosen = Some(index),
                    Clicked::Step => {}
                    Clicked::Nothing => self.news.extend(self.why_not(place).map(News::Refused)),
                }
            }
            Input::Point(ref name) if let Some(offer) = self.offer_named(name) => {
                self.moment.picker.point_at(offer)
            }
            Input::Submit(ref name) if let Some(offer) = self.offer_named(name) => {
                self.moment.picker.point_at(offer);
                chosen = self.moment.picker.ready();
                self.moment.picker.take(offer);
            }
            Input::Submit(ref line)
                if self
                    .session
                    .interpret(&self.after_picked_legs(line))
                    .is_ok() =>
            {
                self.read_move(&self.after_picked_legs(line));
            }
            Input::Submit(ref line) => self.read_move(line),
            _ => {}
        }
        if let Some(choice) = chosen.and_then(|index| self.session.orders().get(index)) {
            self.moment.legs_shown = self.moment.picker.legs_made();
            self.propose(choice.clone());
        }
    }

    /// Plays the move that a line means. If it could mean several, offers them by letter and opens the
    /// picker at their pawn.
    pub(super) fn read_move(&mut self, line: &str) {
        self.moment.advice = None;
        let session = &self.session;
        let continued = self
            .moment
            .legs_so_far
            .as_ref()
            .map(|legs| format!("{legs},{line}"));
        let whole = continued
            .filter(|whole| session.interpret(whole).is_ok())
            .unwrap_or_else(|| line.to_owned());
        let found = match self.lettered_move(line) {
            Some(choice) => Ok(vec![choice]),
            None if !line.trim().is_empty() => session.interpret(&whole),
            None if session.is_forced() => Ok(vec![&session.choices()[0]]),
            None => Err("Type a square or a move, or help.".to_owned()),
        };
        match found.map(|found| Vec::from_iter(found.into_iter().cloned())) {
            Ok(mut found) if found.len() == 1 => self.propose(found.remove(0)),
            Ok(found) => self.narrow_to(found, &whole),
            Err(refusal) => self.news.push(News::Refused(refusal)),
        }
    }

    /// Asks which of several moves is meant, and brings the picker to the legs that they share.
    fn narrow_to(&mut self, moves: Vec<Choice>, typed: &str) {
        let session = &self.session;
        let board = &session.spec().board;
        let first = &moves[0];
        let is_shared = |&(index, leg): &(usize, Trip)| {
            moves
                .iter()
                .all(|other| other.legs().nth(index) == Some(leg))
        };
        let shared: Vec<Trip> = first
            .legs()
            .enumerate()
            .take_while(is_shared)
            .map(|(_, leg)| leg)
            .collect();
        let names_legs = session
            .spec()
            .board
            .find(session.position().turn, typed.trim())
            .is_none()
            && !shared.is_empty();
        self.moment.legs_so_far = names_legs
            .then(|| Vec::from_iter(first.notation.split(',').take(shared.len())).join(","));

        let mut path = Vec::from_iter(
            shared
                .iter()
                .flat_map(|&leg| [Pick::Pawn(leg.seat, leg.from), Pick::Target(leg)]),
        );
        if path.is_empty() {
            path.extend(
                first
                    .legs()
                    .next()
                    .map(|leg| Pick::Pawn(leg.seat, leg.from)),
            );
        }
        self.moment.picker = Picker::new(board, session.orders());
        self.moment.picker.follow(&path);

        let is_few = moves.len() <= LETTERS.len();
        let advice = match (&self.moment.legs_so_far, is_few) {
            (None, true) => "That can mean several moves. Type its letter.".to_owned(),
            (None, false) => format!(
                "That can mean {} moves. Type one leg at a time.",
                moves.len()
            ),
            (Some(legs), true) => format!("After {legs}, type the next leg, or a move's letter."),
            (Some(legs), false) => format!("After {legs}, type the next leg."),
        };
        self.moment.lettered = LETTERS.chars().zip(moves).filter(|_| is_few).collect();
        let mover = session.position().turn;
        let offer =
            |(letter, choice): &(char, Choice)| (*letter, narrate::preview(session, mover, choice));
        self.news.push(News::Ambiguous {
            advice,
            moves: self.moment.lettered.iter().map(offer).collect(),
        });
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
