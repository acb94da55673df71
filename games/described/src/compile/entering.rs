//! How pawns leave Start.

use raceboard_core::{Chance, Draw, Place, RulesError, Seat};

use super::{Layout, Throws, blame, seats};
use crate::file::{GameFile, Onto};

#[derive(Debug)]
pub(crate) struct Entering {
    pub(crate) on: Throws,
    /// Each seat's entry square.
    pub(crate) squares: Vec<Place>,
    /// The throws that have a square of their own, with each seat's.
    pub(super) by_throw: Vec<(Draw, Vec<Place>)>,
}

impl Entering {
    pub(super) fn of(
        file: &GameFile,
        layout: &Layout,
        chance: &Chance,
    ) -> Result<Self, RulesError> {
        let first_steps = layout.courses.iter().map(|course| course.lines[0][1]);
        let mut entering = Self {
            on: Throws::of(chance, &file.enter.on, "enter.on")?,
            squares: first_steps.collect(),
            by_throw: Vec::new(),
        };
        match &file.enter.onto {
            None => {}
            Some(Onto::Square(name)) => {
                entering.squares = seats::counterparts(layout, name, "enter.onto")?;
            }
            Some(Onto::ByThrow(squares)) => {
                for (throw, name) in squares {
                    let draw = chance
                        .find(Default::default(), throw)
                        .map_err(blame("enter.onto"))?;
                    if !entering.on.admits(draw) && !file.enter.first_on_any {
                        let problem =
                            format!("a {throw} enters no pawn, since `enter.on` lacks it");
                        return Err(RulesError::new("enter.onto", problem));
                    }
                    entering
                        .by_throw
                        .push((draw, seats::counterparts(layout, name, "enter.onto")?));
                }
            }
        }
        Ok(entering)
    }

    /// The square that a seat's pawn is put on, if this throw has one of its own.
    pub(super) fn square_of(&self, seat: Seat, draw: Draw) -> Option<Place> {
        let (_, squares) = self.by_throw.iter().find(|(throw, _)| *throw == draw)?;
        Some(squares[seat.index()])
    }
}
