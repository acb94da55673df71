//! How pawns leave Start.

use raceboard_core::text::unknown;
use raceboard_core::{Place, RulesError, Seat};

use super::{CountSet, CountTable, Layout, seats};
use crate::file::{GameFile, Onto};

#[derive(Debug)]
pub(crate) struct Entering {
    pub(crate) on: CountSet,
    /// Each seat's entry square.
    pub(crate) squares: Vec<Place>,
    /// The throws that have a square of their own, with each seat's.
    pub(super) by_throw: Vec<(i8, Vec<Place>)>,
}

impl Entering {
    pub(super) fn of(
        file: &GameFile,
        layout: &Layout,
        counts: &CountTable,
    ) -> Result<Self, RulesError> {
        let is_out_of_reach = |&&steps: &&i8| {
            file.enter.by_sum && file.hold.on.is_empty() && !counts.can_add_up_to(steps)
        };
        if let Some(steps) = file.enter.counts().iter().find(is_out_of_reach) {
            let problem = format!("no counts of one throw add up to {steps}");
            return Err(RulesError::new("enter.on", problem));
        }
        let first_steps = layout.courses.iter().map(|course| course.lines[0][1]);
        let mut entering = Self {
            on: counts
                .set_of(&file.enter.counts(), "enter.on")?
                .with(counts.entering),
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
                    let count = throw
                        .trim()
                        .parse()
                        .ok()
                        .and_then(|steps| counts.find(steps));
                    let count = count.ok_or_else(|| {
                        let known = counts.all().filter(|&count| !counts.is_bonus(count));
                        let known =
                            Vec::from_iter(known.map(|count| counts.steps(count).to_string()));
                        RulesError::new(
                            "enter.onto",
                            unknown("throw", throw, known.iter().map(String::as_str)),
                        )
                    })?;
                    let steps = counts.steps(count);
                    let enters = |count| counts.steps(count) == steps && entering.on.admits(count);
                    if !counts.all().any(enters) && !file.enter.first_on_any {
                        let problem =
                            format!("a {throw} enters no pawn, since `enter.on` lacks it");
                        return Err(RulesError::new("enter.onto", problem));
                    }
                    entering
                        .by_throw
                        .push((steps, seats::counterparts(layout, name, "enter.onto")?));
                }
            }
        }
        Ok(entering)
    }

    /// The square that a seat's pawn is put on, if this throw has one of its own.
    pub(super) fn square_of(&self, seat: Seat, steps: i8) -> Option<Place> {
        let (_, squares) = self.by_throw.iter().find(|(throw, _)| *throw == steps)?;
        Some(squares[seat.index()])
    }
}
