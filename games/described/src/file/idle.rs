//! Words that can have no effect beside the others, which are nearly always a slip.

use raceboard_core::RulesError;

use super::{Branching, Copying, Enter, GameFile, Hit, Own, PerSide, Safe, Thrown};

impl GameFile {
    /// Refuses the first of them. None depends on `players` or `pawns`, which stay free to set.
    pub(crate) fn refuse_idle_words(
        &self,
        has_start: bool,
        has_home: bool,
    ) -> Result<(), RulesError> {
        let Self {
            again,
            enter,
            block,
            protect,
            ..
        } = self;
        let never_hits = matches!(self.hit, Hit::None | Hit::Refuse);
        let never_stacks = self.own == Own::Refuse;
        let any_safe = protect.exists() || self.squares.values().any(|kind| kind.safe);
        let has_each_route = matches!(self.route, PerSide::Each(_));
        let is_deck = self.draw.with == Thrown::Cards;

        let no_hits = "`hit` lets no pawn be hit";
        let no_stacks = "pawns stack only if `own` is `share` or `join`";
        let no_repeats = "`again.on` lists no throw";
        let any_enters = "any throw enters unless `enter.on` lists some";
        let no_home = "the route has no Home";
        refuse(
            "",
            &[
                (
                    "copy",
                    self.copy != Copying::Same && has_each_route,
                    "each side has a route of its own",
                ),
                (
                    "branching",
                    self.branching != Branching::May && self.forks.is_empty(),
                    "there are no `forks`",
                ),
                (
                    "draw.count",
                    self.draw.count.get() > 1 && is_deck,
                    "cards are drawn one at a time",
                ),
                (
                    "again.only_if_moved",
                    again.only_if_moved && again.on.is_empty(),
                    no_repeats,
                ),
                (
                    "again.void_at",
                    again.void_at.is_some() && again.on.is_empty(),
                    no_repeats,
                ),
                ("again.after_hit", again.after_hit && never_hits, no_hits),
                ("again.after_home", again.after_home && !has_home, no_home),
                (
                    "hold.most",
                    self.hold.most.get() > 1 && self.hold.on.is_empty(),
                    "`hold.on` lists no throw",
                ),
                (
                    "enter",
                    *enter != Enter::default() && !has_start,
                    "the route has no Start",
                ),
                (
                    "enter.first_on_any",
                    enter.first_on_any && enter.on.is_empty(),
                    any_enters,
                ),
                (
                    "enter.tries",
                    enter.tries.get() > 1 && enter.on.is_empty(),
                    any_enters,
                ),
                (
                    "block.stack",
                    block.stack.is_some() && never_stacks,
                    no_stacks,
                ),
                (
                    "protect.stack",
                    protect.stack.is_some() && never_stacks,
                    no_stacks,
                ),
                ("protect", protect.exists() && never_hits, no_hits),
                (
                    "safe",
                    self.safe == Safe::Share && !any_safe,
                    "no square is `safe`, and nothing is in `protect`",
                ),
                (
                    "home_after",
                    self.home_after.is_some() && !has_home,
                    no_home,
                ),
                (
                    "goal_squares",
                    self.goal_squares.is_some() && has_home,
                    "the route ends in a Home",
                ),
            ],
        )?;

        for (title, kind) in &self.squares {
            let jumps = kind.at.contains('>');
            refuse(
                &format!("squares.{title}."),
                &[
                    ("safe", kind.safe && never_hits, no_hits),
                    (
                        "or_behind",
                        kind.or_behind && !jumps,
                        "`at` sends no pawn anywhere, as `4>14` would",
                    ),
                    (
                        "onward",
                        kind.onward && jumps,
                        "`at` sends the pawn elsewhere",
                    ),
                    (
                        "finish_on",
                        !kind.finish_on.is_empty() && !has_home,
                        no_home,
                    ),
                    (
                        "forward_only",
                        kind.forward_only && !self.counts_backward(),
                        "no pawn moves backward",
                    ),
                ],
            )?;
        }
        Ok(())
    }
}

/// Each entry is a word, whether it is idle, and why.
fn refuse(path: &str, words: &[(&str, bool, &str)]) -> Result<(), RulesError> {
    match words.iter().find(|(_, is_idle, _)| *is_idle) {
        Some((word, _, reason)) => Err(RulesError::new(
            format!("{path}{word}"),
            format!("it can have no effect here, since {reason}. Leave it out, or set it to null"),
        )),
        None => Ok(()),
    }
}
