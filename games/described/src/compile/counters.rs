//! The counters that a file's words need.

use std::ops::Range;

use raceboard_core::{Chance, Counter, Draw, MAX_COUNTERS, RulesError, Side};

use super::Throws;
use crate::file::GameFile;

/// The most sequences of pawns that one move with held throws may have to choose from.
const MOST_SEQUENCES: usize = 1000;

/// Where each is in a position's memory.
#[derive(Debug, Default)]
pub(crate) struct Counters {
    pub(crate) declared: Vec<Counter>,
    /// Repeating throws in a row.
    pub(crate) run: Option<usize>,
    /// Tries to enter that have missed.
    pub(crate) tries: Option<usize>,
    /// For each throw that can be held, how many are.
    pub(crate) held: Vec<(Draw, usize)>,
    /// For each seat, the turns that it has yet to miss. They come last, since they alone outlast a turn.
    pub(crate) waits: Range<usize>,
}

impl Counters {
    pub(super) fn of(file: &GameFile, chance: &Chance, sides: &[Side]) -> Result<Self, RulesError> {
        let mut counters = Self::default();
        if let Some(void_at) = file.again.void_at {
            let (name, title) = match file.again.on[..] {
                [value @ 1..=6] => {
                    let plurals = ["ones", "twos", "threes", "fours", "fives", "sixes"];
                    (plurals[value as usize - 1], format!("{value}s in a row"))
                }
                _ => ("run", "extra throws in a row".to_owned()),
            };
            counters.run = Some(counters.declare(name, void_at.get() - 1, title));
        }
        if file.enter.tries.get() > 1 {
            counters.tries =
                Some(counters.declare("tries", file.enter.tries.get() - 1, "tries missed".into()));
        }

        let held = Throws::of(chance, &file.hold.on, "hold.on")?;
        for (draw, outcome) in chance.outcomes().filter(|&(draw, _)| held.has(draw)) {
            let name = format!("held{}", outcome.name.replace('-', "back"));
            let index = counters.declare(
                &name,
                file.hold.most.get(),
                format!("{}s held", outcome.name),
            );
            counters.held.push((draw, index));
        }
        let (pawns, most) = (usize::from(file.pawns.get()), file.hold.most.get());
        if pawns.pow(u32::from(most) + 1) > MOST_SEQUENCES {
            let problem = format!(
                "{pawns} pawns and {most} held throws give too many moves. Lower one of the two"
            );
            return Err(RulesError::new("hold.most", problem));
        }

        let first_wait = counters.declared.len();
        let longest = file
            .squares
            .values()
            .map(|kind| kind.lose_turns.get())
            .max()
            .unwrap_or(0);
        for (seat, side) in sides.iter().enumerate().filter(|_| longest > 0) {
            counters.declare(
                &format!("wait{seat}"),
                longest,
                format!("turns for {} to miss", side.name),
            );
        }
        counters.waits = first_wait..counters.declared.len();
        if counters.declared.len() > MAX_COUNTERS {
            let problem = format!(
                "with the other words, it has more than {MAX_COUNTERS} things to keep count of"
            );
            return Err(RulesError::new("hold.on", problem));
        }
        Ok(counters)
    }

    fn declare(&mut self, name: &str, most: u8, title: String) -> usize {
        self.declared
            .push(Counter::new(name, most).with_title(title));
        self.declared.len() - 1
    }
}
