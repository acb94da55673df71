//! A move that is typed, in one line or in several.

use raceboard_core::{Choice, Trip};
use raceboard_play::Session;

use crate::context::Outbox;
use crate::input::News;
use crate::picker::Picker;
use crate::words::narrate;

/// The letters for the moves of an ambiguous line. Line mode has other uses for the two that are missing.
const LETTERS: &str = "abcdefghijklmnoprstuvwyz";

/// What an ambiguous line has left open.
#[derive(Debug, Default)]
pub(super) struct Typing {
    /// The moves that it could mean, by letter.
    lettered: Vec<(char, Choice)>,
    /// The legs that it named, from which the next line may go on.
    pub(super) legs_so_far: Vec<Trip>,
}

/// The first legs of some moves, as far as all have the same.
fn shared_legs(moves: &[Choice]) -> Vec<Trip> {
    if moves.iter().any(|other| other.card() != moves[0].card()) {
        return Vec::new();
    }
    let is_shared = |&(index, leg): &(usize, Trip)| {
        moves
            .iter()
            .all(|other| other.legs().nth(index) == Some(leg))
    };
    let legs = moves[0].legs().enumerate();
    legs.take_while(is_shared).map(|(_, leg)| leg).collect()
}

impl Typing {
    /// With nothing typed yet, after some legs that have been picked on the board.
    pub(super) fn after(legs: &[Trip]) -> Self {
        Self {
            lettered: Vec::new(),
            legs_so_far: legs.to_vec(),
        }
    }

    /// The move that a line means. If it could mean several, they are offered by letter, and the `picker` is brought
    /// to the legs that they share.
    pub(super) fn read(
        &mut self,
        line: &str,
        session: &Session,
        picker: &mut Picker,
        outbox: &mut Outbox,
    ) -> Option<Choice> {
        let found = match self.lettered_move(line) {
            Some(choice) => Ok(vec![choice]),
            None if !line.trim().is_empty() => {
                match session.interpret_after(picker.card(), &self.legs_so_far, line) {
                    Err(_) if !self.legs_so_far.is_empty() => session.interpret(line),
                    Err(refusal) if picker.card().is_some() => {
                        session.interpret(line).or(Err(refusal))
                    }
                    found => found,
                }
            }
            None if session.is_forced() => Ok(vec![&session.choices()[0]]),
            None => Err("Type a square or a move, or help.".to_owned()),
        };
        match found.map(|found| Vec::from_iter(found.into_iter().cloned())) {
            Ok(mut found) if found.len() == 1 => return found.pop(),
            Ok(found) => {
                follow(picker, session, &found);
                outbox.news.push(self.narrow_to(found, line, session));
            }
            Err(refusal) => outbox.refuse(refusal),
        }
        None
    }

    fn lettered_move(&self, line: &str) -> Option<&Choice> {
        let is_named = |letter: &char| line.trim().eq_ignore_ascii_case(&letter.to_string());
        let found = self.lettered.iter().find(|(letter, _)| is_named(letter));
        found.map(|(_, choice)| choice)
    }

    /// Asks which of several moves is meant.
    fn narrow_to(&mut self, moves: Vec<Choice>, typed: &str, session: &Session) -> News {
        let mover = session.position().turn;
        let is_square = session.spec().board.find(mover, typed.trim()).is_some();
        let shared = shared_legs(&moves);
        let begins_anew = self.legs_so_far.is_empty() || !shared.starts_with(&self.legs_so_far);
        self.legs_so_far = if is_square && begins_anew {
            Vec::new()
        } else {
            shared
        };
        let legs = self
            .legs_so_far
            .iter()
            .map(|&leg| narrate::leg(session.spec(), leg));
        let legs = Some(Vec::from_iter(legs).join(",")).filter(|legs| !legs.is_empty());

        let count = moves.len();
        let is_few = count <= LETTERS.len();
        let advice = match (legs, is_few) {
            (None, true) => "That can mean several moves. Type its letter.".to_owned(),
            (None, false) if session.rules().has_hands() => {
                format!(
                    "That can mean {count} moves. Type a card, and then a square or one leg at a time."
                )
            }
            (None, false) => format!("That can mean {count} moves. Type one leg at a time."),
            (Some(legs), true) => format!("After {legs}, type the next leg, or a move's letter."),
            (Some(legs), false) => format!("After {legs}, type the next leg."),
        };
        self.lettered = LETTERS.chars().zip(moves).filter(|_| is_few).collect();
        let offer =
            |(letter, choice): &(char, Choice)| (*letter, narrate::preview(session, mover, choice));
        News::Ambiguous {
            advice,
            moves: self.lettered.iter().map(offer).collect(),
        }
    }
}

/// Makes the legs which some moves share, or else picks up their first pawn.
fn follow(picker: &mut Picker, session: &Session, moves: &[Choice]) {
    let first_pawn = |choice: &Choice| choice.legs().next().map(|leg| leg.from);
    let card = moves[0].card();
    picker.hold(None, None, session);
    picker.pick_card(
        card.filter(|_| moves.iter().all(|other| other.card() == card)),
        session,
    );
    picker.make(shared_legs(moves), session);
    // Moves that share no more than their card may begin with any pawn.
    if picker.made().is_empty()
        && (card.is_none()
            || moves
                .iter()
                .all(|other| first_pawn(other) == first_pawn(&moves[0])))
    {
        picker.hold(first_pawn(&moves[0]), None, session);
    }
}
