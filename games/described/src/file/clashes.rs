//! Words that cannot be used together.

use raceboard_core::RulesError;

use super::{Copying, EntryHit, Forfeit, GameFile, Hit, Key, Own, PerSide, Safe, Thrown, Whom};

impl GameFile {
    /// Refuses the first such pair.
    pub(crate) fn refuse_clashes(&self) -> Result<(), RulesError> {
        let has_forks = !self.forks.is_empty();
        let has_each_route = matches!(self.route, PerSide::Each(_));

        let is_turned = matches!(self.copy, Copying::Clockwise | Copying::Anticlockwise);
        let needs_lap = |gate: &super::Gate| gate.after == Key::Lap && gate.round_to.is_none();
        let sweeps_behind = self
            .squares
            .values()
            .any(|kind| kind.sweeps && kind.or_behind);
        let one_line = "it needs a route without `forks`";
        let clashes = [
            (
                "squares",
                self.squares
                    .values()
                    .filter(|kind| kind.leave_most.is_some())
                    .count()
                    > 1,
                "only one kind can have `leave_most`",
            ),
            (
                "squares",
                self.squares
                    .values()
                    .any(|kind| kind.holds.is_some() && kind.whom != Whom::All),
                "a square `holds` as many for every side, so leave out `for`",
            ),
            ("block.row", has_forks && self.block.row.is_some(), one_line),
            (
                "protect.row",
                has_forks && self.protect.row.is_some(),
                one_line,
            ),
            (
                "home_after",
                has_forks && self.home_after.is_some(),
                one_line,
            ),
            ("row_limit", has_forks && self.row_limit.is_some(), one_line),
            (
                "hit",
                self.hit == Hit::FirstSquare && self.own == Own::Refuse,
                "pawns gather on the `first-square`, so set `own` to `share` or `join`",
            ),
            ("gate", has_forks && self.gate.is_some(), one_line),
            ("courier", has_forks && self.courier.is_some(), one_line),
            ("points", has_forks && self.points, one_line),
            (
                "penalty.up_to",
                has_forks && self.penalty.pawn != Forfeit::None && self.penalty.up_to.is_some(),
                one_line,
            ),
            (
                "gate.round_to",
                self.gate.as_ref().is_some_and(needs_lap),
                "name the square that the lap begins on",
            ),
            (
                "gate.after",
                has_each_route
                    && self
                        .gate
                        .as_ref()
                        .is_some_and(|gate| gate.after == Key::Lap),
                "with a list of routes, name the squares of the lap twice in each instead",
            ),
            (
                "arms",
                self.arms.is_some() && (!is_turned || has_each_route),
                "give one `route`, and set `copy` to `clockwise` or `anticlockwise`",
            ),
            (
                "points",
                self.points && self.arms.is_some(),
                "a tables board has no `arms`",
            ),
            (
                "draw.with",
                self.names_dice() && self.draw.with != Thrown::Dice,
                "only `dice` can count `separately`, or be named in quotes",
            ),
            (
                "draw.count",
                self.names_dice() && !self.draw.separately && self.draw.count.get() == 1,
                "a throw in quotes needs two dice or more. Write one die's as a number",
            ),
            (
                "hold.on",
                self.names_dice() && !self.hold.on.is_empty(),
                "dice that count `separately`, or are named in quotes, cannot be held",
            ),
            (
                "safe",
                self.hit == Hit::Pin && self.safe == Safe::Share,
                "where pawns are pinned, enemies share a square in no other way. Leave it out",
            ),
            (
                "enter.hits",
                self.hit == Hit::Pin && self.enter.hits == EntryHit::WhenFull,
                "a pin makes no room on a full square. Choose another `hit`",
            ),
            (
                "most_on_square",
                self.hit == Hit::Swap && self.has_caps(),
                "a `swap` could overfill a square. Choose another `hit`",
            ),
            (
                "block.apart",
                self.block.apart && self.own == Own::Join,
                "pawns that `join` never part. Set `own` to `share`",
            ),
            (
                "squares",
                sweeps_behind,
                "a pawn that `sweeps` clears its square, so leave out `or_behind`",
            ),
        ];
        match clashes.into_iter().find(|&(_, clashes, _)| clashes) {
            Some((word, _, problem)) => Err(RulesError::new(word, problem)),
            None => Ok(()),
        }
    }
}
