//! The counters that a file's words need.

use std::ops::Range;

use raceboard_core::text::list;
use raceboard_core::{Chance, Counter, Draw, MAX_COUNTERS, RulesError, Seat, Side};

use super::{Layout, Thresholds, Throws};
use crate::file::{Forfeit, GameFile, Key, Throw, Waiting};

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
    /// How far along its route the pawn stands that those throws moved last, or 0.
    pub(crate) last: Option<usize>,
    /// Whether nobody has moved yet.
    pub(crate) opening: Option<usize>,
    /// How many end with the turn. The rest outlast it, and have one for each seat.
    pub(crate) of_turn: usize,
    /// The turns that a seat has yet to miss.
    pub(crate) waits: Range<usize>,
    /// Whether it has hit an enemy.
    pub(crate) has_hit: Range<usize>,
    /// How many of its pawns in Start were hit.
    pub(crate) barred: Range<usize>,
    /// Whether any of them changes with a single leg.
    pub(crate) follow_legs: bool,
}

impl Counters {
    pub(super) fn of(
        file: &GameFile,
        chance: &Chance,
        layout: &Layout,
        thresholds: &Thresholds,
        sides: &[Side],
    ) -> Result<Self, RulesError> {
        let mut counters = Self::default();
        if let Some(void_at) = file.again.void_at {
            let (name, title) = match file.again.on[..] {
                [ref throw] if throw.is_doubles() => ("doubles", "doubles in a row".to_owned()),
                [Throw::Worth(value @ 1..=6)] => {
                    let plurals = ["ones", "twos", "threes", "fours", "fives", "sixes"];
                    (plurals[value as usize - 1], format!("{value}s in a row"))
                }
                _ => ("run", "extra throws in a row".to_owned()),
            };
            counters.run = Some(counters.declare(name, void_at.get() - 1, title));
        }
        if file.penalty.pawn == Forfeit::LastMoved {
            let reach = |seat: Seat| match thresholds.penalty.get(seat.index()) {
                Some(&square) => layout.step(seat, square).unwrap_or(0),
                None => layout.course(seat).places.len() - 1,
            };
            let counter = Counter::new("last", layout.seats().map(reach).max().unwrap_or(0) as u8);
            counters.last = Some(counters.add(counter));
        }
        if !file.draw.not_first.is_empty() {
            counters.opening = Some(counters.add(Counter::new("opening", 1)));
        }
        if file.enter.tries.get() > 1 {
            counters.tries =
                Some(counters.declare("tries", file.enter.tries.get() - 1, "tries missed".into()));
        }

        let held = Vec::from_iter(file.hold.on.iter().copied().map(Throw::Worth));
        let held = Throws::of(file, chance, &held, "hold.on")?;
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

        counters.of_turn = counters.declared.len();
        let longest = file
            .squares
            .values()
            .map(|kind| kind.lose_turns.get())
            .max()
            .unwrap_or(0);
        counters.waits = counters.for_each(sides, "wait", longest, |name| {
            format!("turns for {name} to miss")
        });
        let needs_hit = file
            .gate
            .as_ref()
            .is_some_and(|gate| gate.after == Key::Hit);
        counters.has_hit = counters.for_each(sides, "hit", needs_hit.into(), |name| {
            format!("gate opened by {name}")
        });
        let barred = u8::from(file.enter.waiting == Waiting::HitFirst) * file.pawns.get();
        counters.barred = counters.for_each(sides, "barred", barred, |name| {
            format!("hit pawns that {name} must enter")
        });
        counters.follow_legs = counters.last.is_some() || needs_hit || barred > 0;
        if counters.declared.len() > MAX_COUNTERS {
            let names = list(counters.declared.iter().map(|counter| &counter.name), "and");
            let problem = format!(
                "with the other words, it has more than {MAX_COUNTERS} things to keep count of: {names}"
            );
            let word = if counters.held.is_empty() {
                "players"
            } else {
                "hold.on"
            };
            return Err(RulesError::new(word, problem));
        }
        Ok(counters)
    }

    /// Whether each seat has counters of its own.
    pub(super) fn tells_seats_apart(&self) -> bool {
        self.declared.len() > self.of_turn
    }

    /// Declares one for each seat, unless they would always be 0.
    fn for_each(
        &mut self,
        sides: &[Side],
        name: &str,
        most: u8,
        title: fn(&str) -> String,
    ) -> Range<usize> {
        let first = self.declared.len();
        for (seat, side) in sides.iter().enumerate().filter(|_| most > 0) {
            let counter = Counter::new(format!("{name}{seat}"), most).with_title(title(side.name));
            self.add(counter.outlasting_the_turn());
        }
        first..self.declared.len()
    }

    fn declare(&mut self, name: &str, most: u8, title: String) -> usize {
        self.add(Counter::new(name, most).with_title(title))
    }

    fn add(&mut self, counter: Counter) -> usize {
        self.declared.push(counter);
        self.declared.len() - 1
    }
}
