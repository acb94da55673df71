//! Understanding a move as a person types it, and saying why when it is refused.

use raceboard_core::text::{list, quote};
use raceboard_core::{Choice, Draw, Kind, Place, Position, Seat, Turn};

use super::game::Session;
use crate::rules::Rules;

impl Session {
    /// The legal moves that `text` could mean: the one with that notation, or all that begin with that square or leg.
    /// If there are none, the reason.
    pub fn interpret(&self, text: &str) -> Result<Vec<&Choice>, String> {
        let typed = text.split_whitespace().collect::<String>().to_lowercase();
        let spaced = text.split_whitespace().collect::<Vec<_>>().join("-");
        if let Some(choice) = self
            .choices()
            .iter()
            .find(|choice| choice.is_written(text) || choice.is_written(&spaced))
        {
            return Ok(vec![choice]);
        }
        let moves = || {
            list(
                self.choices().iter().take(8).map(|choice| &choice.notation),
                "or",
            )
        };
        if typed == "pass" || typed == "skip" {
            return Err(format!(
                "You cannot skip here: you must move, with {}.",
                moves()
            ));
        }
        let board = &self.spec().board;
        let mover = self.position().turn;
        let begins = |choice: &&Choice| {
            choice
                .notation
                .strip_prefix(&typed)
                .is_some_and(|rest| rest.starts_with(['-', 'x', ',']))
                || choice
                    .legs()
                    .next()
                    .is_some_and(|leg| board.find(leg.seat, &typed) == Some(leg.from))
        };
        let mut found: Vec<&Choice> = self.choices().iter().filter(begins).collect();
        if found.iter().all(|choice| choice.result == found[0].result) {
            found.truncate(1);
        }
        if !found.is_empty() {
            return Ok(found);
        }
        let square = spaced
            .split(['-', 'x', 'X', ','])
            .next()
            .unwrap_or_default();
        match board.find(mover, square) {
            Some(place) => Err(self.why_not(place).unwrap_or_else(|| {
                let own = self
                    .choices()
                    .iter()
                    .filter(|choice| choice.legs().next().is_some_and(|leg| leg.from == place));
                let own = list(own.take(8).map(|choice| &choice.notation), "or");
                format!(
                    "{} is not a legal move. That pawn can play {own}.",
                    quote(text.trim())
                )
            })),
            None => Err(format!(
                "{} is not a square, a move or a command.",
                quote(text.trim())
            )),
        }
    }

    /// Why no move begins on a place, as a sentence; `None` if one does.
    pub fn why_not(&self, place: Place) -> Option<String> {
        let spec = self.spec();
        let position = self.position();
        let draw = self.draw()?;
        if self
            .choices()
            .iter()
            .any(|choice| choice.legs().next().is_some_and(|leg| leg.from == place))
        {
            return None;
        }
        let site = spec.board.site(place);
        Some(match position.occupant(place) {
            None => format!("There is no pawn on {}.", site.name),
            Some(seat) if spec.team(seat) != spec.team(position.turn) => {
                format!(
                    "That is not your pawn on {}: it belongs to {}.",
                    site.name,
                    self.name(seat)
                )
            }
            Some(_) if site.kind == Kind::Home => "That pawn has finished.".to_owned(),
            Some(seat) => format!("{}.", self.rules().excuse(&position, draw, seat, place)),
        })
    }
}

impl Rules {
    /// Why a seat has no move with a draw, pawn by pawn from the front. A position that cannot be has no reasons.
    pub fn why_stuck(&self, position: &Position, draw: Draw) -> Vec<String> {
        let spec = self.spec();
        let mut reasons = Vec::new();
        let Ok(Turn::Draws(mover)) = self.referee().judge(position) else {
            return reasons;
        };
        for seat in spec.members(spec.team(mover)) {
            let occupied = |place: &&Place| position.count(seat, **place) > 0;
            let places = spec.board.route(seat).iter().rev().skip(1).filter(occupied);
            reasons.extend(places.map(|&place| self.excuse(position, draw, seat, place)));
        }
        reasons.dedup();
        reasons
    }

    fn excuse(&self, position: &Position, draw: Draw, seat: Seat, from: Place) -> String {
        let site = self.spec().board.site(from);
        let reason = self.referee().excuse(position, draw, seat, from);
        match site.kind {
            Kind::Square => format!("{} cannot move: {reason}", site.name),
            Kind::Start | Kind::Home => format!("A pawn in Start cannot move: {reason}"),
        }
    }
}
