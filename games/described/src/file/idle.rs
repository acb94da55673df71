//! Words that can have no effect beside the others, which are nearly always a slip.

use raceboard_core::RulesError;

use super::{
    AllIn, Branching, Copying, Doubles, Enter, EntryHit, Finish, Forfeit, GameFile, Hit, Key, Own,
    Partners, PerSide, Safe, Spend, Strike, Waiting, When, Whom, Whose,
};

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
        let never_stacks = !self.own.stacks();
        let any_safe = protect.exists() || self.squares.values().any(|kind| kind.safe);
        let has_each_route = matches!(self.route, PerSide::Each(_));
        let is_deck = self.is_deck();

        let no_hits = "`hit` lets no pawn be hit";
        let no_stacks = "pawns stack only if `own` is `share` or `join`";
        let no_repeats = "`again.on` lists no throw";
        let any_enters = "any throw enters unless `enter.on` lists some";
        let no_home = "the route has no Home";
        let no_start = "the route has no Start";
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
                    again.only_if_moved
                        && again.on.is_empty()
                        && (self.hand.is_some() || !self.has_card(|card| card.again)),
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
                ("enter", *enter != Enter::default() && !has_start, no_start),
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

        let has_several = self.gives_several_counts() || !self.hold.on.is_empty();
        let has_bonus = self.bonus.hit.is_some() || self.bonus.home.is_some();
        let has_penalty = self.penalty.pawn != Forfeit::None;
        let key = self.gate.as_ref().map(|gate| gate.after);
        let one_count = "no throw gives more than one count, as `draw.separately` would";
        let added_up = "dice are added up unless `draw.separately` is true";
        let no_block = "`block.stack` makes no stack a block";
        let none_to_start = "`hit` sends no pawn to Start";
        refuse(
            "",
            &[
                (
                    "draw.separately",
                    self.draw.separately && self.draw.count.get() == 1,
                    "`draw.count` is 1",
                ),
                (
                    "draw.doubles",
                    self.draw.doubles != Doubles::Plain && !self.draw.separately,
                    added_up,
                ),
                (
                    "all_in",
                    self.all_in != AllIn::default() && !has_start,
                    no_start,
                ),
                (
                    "all_in.doubles",
                    self.all_in.doubles.is_some() && !self.draw.separately,
                    added_up,
                ),
                (
                    "all_in.doubles",
                    self.all_in.doubles == Some(self.draw.doubles),
                    "`draw.doubles` says the same",
                ),
                (
                    "spend",
                    self.spend != Spend::default() && !has_several,
                    one_count,
                ),
                ("bonus.hit", self.bonus.hit.is_some() && never_hits, no_hits),
                (
                    "bonus.home",
                    self.bonus.home.is_some() && !has_home,
                    no_home,
                ),
                (
                    "bonus.when",
                    self.bonus.when != When::Any && !has_bonus,
                    "nothing earns a bonus",
                ),
                (
                    "bonus.when",
                    self.bonus.when != When::Any && !has_several,
                    one_count,
                ),
                (
                    "penalty",
                    has_penalty && again.void_at.is_none(),
                    "`again.void_at` makes no throw void",
                ),
                ("penalty", has_penalty && !has_start, no_start),
                (
                    "penalty.up_to",
                    self.penalty.up_to.is_some() && !has_penalty,
                    "`penalty.pawn` names no pawn",
                ),
                (
                    "enter.by_sum",
                    enter.by_sum && enter.counts().is_empty(),
                    "`enter.on` lists no count",
                ),
                ("enter.by_sum", enter.by_sum && !has_several, one_count),
                (
                    "enter.hits",
                    enter.hits != EntryHit::Usual && never_hits,
                    no_hits,
                ),
                (
                    "enter.hits",
                    enter.hits == EntryHit::Always && !self.squares.values().any(|kind| kind.safe),
                    "no square is `safe`",
                ),
                (
                    "enter.hits",
                    enter.hits == EntryHit::WhenFull && !self.has_caps(),
                    "no square is full without `most_on_square`",
                ),
                (
                    "enter.waiting",
                    enter.waiting == Waiting::HitFirst && self.hit != Hit::Start,
                    none_to_start,
                ),
                (
                    "enter.forced",
                    enter.forced && enter.waiting == Waiting::First,
                    "`enter.waiting` lets no other pawn move",
                ),
                (
                    "most_on_square",
                    self.most_on_square.is_some() && !self.has_stacks(),
                    no_stacks,
                ),
                ("block.own", block.own && block.stack.is_none(), no_block),
                (
                    "block.open_on",
                    !block.open_on.is_empty() && block.stack.is_none(),
                    no_block,
                ),
                (
                    "block.apart",
                    block.apart && block.stack.is_none(),
                    no_block,
                ),
                (
                    "block.apart",
                    block.apart && !has_several && !has_bonus,
                    one_count,
                ),
                ("must_hit", self.must_hit && never_hits, no_hits),
                (
                    "hub",
                    self.hub.is_some() && self.arms.is_none(),
                    "the board has no `arms`",
                ),
                (
                    "finish",
                    self.finish == Finish::Rearmost && !has_home,
                    no_home,
                ),
                ("gate.after", key == Some(Key::Hit) && never_hits, no_hits),
                (
                    "gate.after",
                    key == Some(Key::Entered) && !has_start,
                    no_start,
                ),
            ],
        )?;

        let has_teams = self.pairs || self.teams.is_some();
        let no_teams = "there are neither `teams` nor `pairs`";
        refuse(
            "",
            &[
                (
                    "partners",
                    self.partners != Partners::Never && !has_teams,
                    no_teams,
                ),
                ("hit_partners", self.hit_partners && !has_teams, no_teams),
                (
                    "partners_go_to",
                    self.partners_go_to.is_some() && !(has_teams && self.hits_own_team()),
                    "no partner is ever hit. That needs `hit_partners`",
                ),
                (
                    "hit_partners",
                    self.hit_partners && self.own == Own::Hit,
                    "`own` says the same",
                ),
                (
                    "hand.gift",
                    self.hand.as_ref().is_some_and(|hand| hand.gift) && !has_teams,
                    no_teams,
                ),
            ],
        )?;
        for (name, card) in &self.cards {
            let is_offered = |action| card.actions().contains(action);
            let can_split = card.forward.iter().any(|steps| steps.get() > 1);
            refuse(
                &format!("cards.{name}."),
                &[
                    (
                        "split",
                        card.split.is_some() && !can_split,
                        "it has no `forward` of 2 or more",
                    ),
                    (
                        "sweeps",
                        card.sweeps && !card.has_counts(),
                        "it has no count",
                    ),
                    (
                        "whose",
                        card.whose != Whose::Own && !card.has_counts() && !card.swap,
                        "it has no count and no `swap`",
                    ),
                    (
                        "optional",
                        !card.optional.iter().all(is_offered),
                        "it lists a move that the card lacks",
                    ),
                    (
                        "optional",
                        !card.optional.is_empty() && self.may_pass,
                        "`may_pass` makes every move so",
                    ),
                    ("enter", card.enter && !has_start, no_start),
                    (
                        "strike",
                        card.strike == Strike::Start && !has_start,
                        no_start,
                    ),
                ],
            )?;
        }
        for (title, kind) in &self.squares {
            let jumps = kind.at.contains('>');
            let no_jump = "`at` sends no pawn anywhere, as `4>14` would";
            refuse(
                &format!("squares.{title}."),
                &[
                    ("safe", kind.safe && never_hits, no_hits),
                    ("or_behind", kind.or_behind && !jumps, no_jump),
                    (
                        "holds",
                        kind.holds.is_some() && !self.has_stacks(),
                        no_stacks,
                    ),
                    (
                        "leave_most",
                        kind.leave_most.is_some() && !has_several && !has_bonus,
                        one_count,
                    ),
                    ("once", kind.once && !jumps, no_jump),
                    (
                        "once",
                        kind.once && kind.sweeps,
                        "a pawn that `sweeps` goes no further",
                    ),
                    ("sweeps", kind.sweeps && !jumps, no_jump),
                    (
                        "sweeps",
                        kind.sweeps && self.hit != Hit::Start,
                        none_to_start,
                    ),
                    (
                        "for",
                        kind.whom != Whom::All && self.copy == Copying::Same && !has_each_route,
                        "every side has the same squares, without a `copy`",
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
