//! Words that cannot be used together.

use raceboard_core::RulesError;

use super::{
    Copying, Draws, EntryHit, Forfeit, GameFile, Hit, Key, Own, Partners, PerSide, Ring, Safe,
    Strike, Stuck, Thrown, Waiting, Whom, is_default,
};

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
                self.hit == Hit::FirstSquare && !self.own.stacks(),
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
                "one die's throws are numbers, such as 1 6. Any other word needs two dice or more",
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
        refuse(&clashes)?;
        self.refuse_team_clashes()?;
        self.refuse_card_clashes()
    }

    fn refuse_team_clashes(&self) -> Result<(), RulesError> {
        let to_start = "it sends pawns to Start, so `hit` must be `start`";
        let follows_own_pawns =
            self.weighs_legs() || self.block.apart || self.penalty.pawn == Forfeit::LastMoved;
        let hits_several = self.own.stacks()
            || self.safe == Safe::Share
            || self.has_card(|card| card.sweeps)
            || self.squares.values().any(|kind| kind.sweeps);
        let has_laps = self
            .gate
            .as_ref()
            .is_some_and(|gate| gate.round_to.is_some());
        refuse(&[
            (
                "pairs",
                self.pairs && self.teams.is_some(),
                "give either `pairs` or `teams`",
            ),
            (
                "own",
                self.own == Own::Hit && self.hit != Hit::Start,
                to_start,
            ),
            (
                "hit_partners",
                self.hit_partners && self.hit != Hit::Start,
                to_start,
            ),
            (
                "partners",
                self.partners != Partners::Never && follows_own_pawns,
                "it cannot go with `must_hit`, `leave_most`, `block.open_on`, `block.apart` or a penalty for the last pawn moved",
            ),
            (
                "partners_go_to",
                self.partners_go_to.is_some() && hits_several,
                "it needs one pawn to a square, and nothing that `sweeps`",
            ),
            (
                "ring",
                self.ring != Ring::None && has_laps,
                "the ring leads round already, so leave out `gate.round_to`",
            ),
        ])
    }

    fn refuse_card_clashes(&self) -> Result<(), RulesError> {
        let plain_deck = Draws {
            with: Thrown::Cards,
            ..Draws::default()
        };
        let of_throws = [
            ("draw", !is_default(&self.draw) && self.draw != plain_deck),
            ("all_in", !is_default(&self.all_in)),
            ("spend", !is_default(&self.spend)),
            ("bonus", !is_default(&self.bonus)),
            ("hold", !self.hold.on.is_empty()),
            ("again.on", !self.again.on.is_empty()),
            ("enter.first_on_any", self.enter.first_on_any),
            ("enter.forced", self.enter.forced),
            ("enter.clear", self.enter.clear),
            ("enter.tries", self.enter.tries.get() > 1),
            ("enter.waiting", self.enter.waiting != Waiting::Free),
            ("must_hit", self.must_hit),
            ("block.open_on", !self.block.open_on.is_empty()),
            ("block.apart", self.block.apart),
            ("stuck", self.stuck != Stuck::Pass),
        ];
        let with_cards = "it cannot go with `cards`, each of which says for itself what it does";
        refuse(
            &of_throws.map(|(word, is_used)| (word, is_used && !self.cards.is_empty(), with_cards)),
        )?;
        let of_passes = [
            ("hold", !self.hold.on.is_empty()),
            ("enter.tries", self.enter.tries.get() > 1),
            ("again.void_at", self.again.void_at.is_some()),
            ("draw.not_first", !self.draw.not_first.is_empty()),
            ("hit", self.hit == Hit::Pin),
            (
                "squares",
                self.squares.values().any(|kind| kind.lose_turns.get() > 0),
            ),
        ];
        let with_hands = "a player with a `hand` never passes, so there can be no held, void or repeated draw, no pin and no lost turn";
        refuse(
            &of_passes.map(|(word, is_used)| (word, is_used && self.hand.is_some(), with_hands)),
        )?;
        let knocks = self.has_card(|card| card.sweeps || card.strike != Strike::None);
        refuse(&[
            (
                "hit",
                knocks && self.hit != Hit::Start,
                "a card that `sweeps` or has a `strike` needs it to be `start`",
            ),
            (
                "enter.hits",
                self.enter.hits != EntryHit::Usual
                    && self.has_card(|card| card.strike != Strike::None),
                "it cannot go with a card that has a `strike`",
            ),
            (
                "hit",
                self.hit == Hit::Pin && !self.cards.is_empty(),
                "`cards` cannot go with pins",
            ),
        ])
    }
}

/// Each entry is a word, whether it clashes, and what to do about that.
fn refuse(clashes: &[(&str, bool, &str)]) -> Result<(), RulesError> {
    match clashes.iter().find(|(_, clashes, _)| *clashes) {
        Some(&(word, _, problem)) => Err(RulesError::new(word, problem)),
        None => Ok(()),
    }
}
