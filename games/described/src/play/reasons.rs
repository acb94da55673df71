//! Why a pawn cannot move, in words.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use raceboard_core::text::{count, list};
use raceboard_core::{Attempt, Draw, Kind, Place, Seat};

use super::State;
use super::hurdles::Hurdle;
use super::node::{Node, Veto};
use super::sequences::Search;
use super::turn::Interruption;
use crate::Described;
use crate::compile::{Act, CountSet, Halt, Passage, Planner, Way};
use crate::file::{Hit, Key, Must, Order, Ring, When};

fn veto_in_words(veto: Veto) -> String {
    match veto {
        Veto::Rejoins => "the pawns of a block may not meet again in the same move".to_owned(),
        Veto::Departures(most) => format!(
            "only {} may leave there in one move",
            count(most.into(), "pawn")
        ),
    }
}

impl Described {
    pub(crate) fn interruption_in_words(&self, state: &State, draw: Draw) -> Option<String> {
        let noun = self.file.noun();
        let Some(interruption) = self.interruption(state, draw) else {
            let is_deadlocked = self.file.hit == Hit::Pin && self.is_deadlocked(state);
            return is_deadlocked
                .then(|| "nobody can move any more, so the game begins again".to_owned());
        };
        Some(match interruption {
            Interruption::NotFirst => {
                format!("this {noun} cannot open the game, and is made again")
            }
            Interruption::Waits(_) => "this turn is missed".to_owned(),
            Interruption::Void => format!("one such {noun} too many in a row is void"),
            Interruption::Held(_) => format!("this {noun} is held, to be spent with the next"),
        })
    }

    /// Why a leg is refused. It is `None` if no count could take the pawn where it was to go.
    pub(crate) fn reason(&self, state: &State, draw: Draw, tried: Attempt) -> Option<String> {
        if let Some(interruption) = self.interruption_in_words(state, draw) {
            return Some(interruption);
        }
        if !self.deck.cards.is_empty() {
            return self
                .card_reason(state, draw, tried)
                .filter(|_| tried.made.is_empty());
        }
        let mut node = Search::node_after(self, state, draw, tried.made)?;
        node.state = self
            .as_owner_of(&node.state, tried.from)
            .unwrap_or(node.state);
        let mut counts = node.left.to_vec();
        counts.sort_unstable_by_key(|&count| Reverse(count));
        counts.dedup();
        let planner = Planner::new(&self.file, &self.tables, node.state.turn);
        let mut reasons = Vec::new();
        for count in counts {
            match planner.plan(tried.from, count, false) {
                Err(_) if tried.to.is_some() => {}
                Err(halt) => reasons.extend(self.halt_in_words(halt, node.state.turn, tried.from)),
                Ok(mut ways) => {
                    ways.retain(|way| {
                        tried
                            .to
                            .is_none_or(|to| self.spec.board.coincide(to, way.to))
                    });
                    match self.hindrances(&node, &ways) {
                        Some(hindrances) => reasons.extend(hindrances.into_iter().take(1)),
                        None => return self.duty_in_words(&node, draw, tried),
                    }
                }
            }
        }
        reasons.dedup();
        Some(reasons.join(", and ")).filter(|reasons| !reasons.is_empty())
    }

    /// Why the first leg of a card that acts is refused: for the first of its offers that has a reason.
    fn card_reason(
        &self,
        state: &State,
        card: Draw,
        Attempt { from, to, .. }: Attempt,
    ) -> Option<String> {
        let Some(state) = self.as_owner_of(state, from) else {
            return Some("its player has finished, and moves a partner's pawns".to_owned());
        };
        let planner = Planner::new(&self.file, &self.tables, state.turn);
        let is_waiting = self.tables.layout.kind(from) == Kind::Start;
        let is_meant = |way: &&Way| to.is_none_or(|to| self.spec.board.coincide(to, way.to));
        let reason = |act: &Act<_>| match *act {
            Act::Whole(count) => match planner.plan(from, count, false) {
                Err(Halt::Blank | Halt::CannotEnter) => None,
                Err(halt) => self
                    .halt_in_words(halt, state.turn, from)
                    .filter(|_| to.is_none()),
                Ok(ways) => {
                    let hurdle = ways
                        .iter()
                        .filter(is_meant)
                        .find_map(|way| self.check_way(&state, way).err());
                    Some(self.hurdle_in_words(state.turn, hurdle?))
                }
            },
            _ if to.is_some() => None,
            Act::Swap if is_waiting => None,
            Act::Swap if self.swappable(&state) & state.on(from) == 0 => {
                Some("it cannot be swapped from there".to_owned())
            }
            Act::Swap => Some("there is no pawn to swap with".to_owned()),
            Act::Strike { from_anywhere } => {
                (is_waiting || from_anywhere).then(|| "there is no pawn to hit".to_owned())
            }
            Act::SplitBack { .. } => {
                (!is_waiting).then(|| "no other pawn can take the rest".to_owned())
            }
            Act::Split { .. } => None,
        };
        let found = self.deck.cards[card.index()]
            .all
            .iter()
            .find_map(|offer| reason(&offer.act));
        found.or_else(|| match is_waiting {
            _ if to.is_some() => None,
            true => Some(self.needs_to_enter()),
            false => Some("this card has no move for it".to_owned()),
        })
    }

    /// What shuts each of some ways, unless one is open.
    fn hindrances(&self, node: &Node, ways: &[Way]) -> Option<Vec<String>> {
        let goes_round = ways.iter().any(|way| way.passage == Passage::Round);
        let mut hindrances = Vec::new();
        for way in ways {
            match self.check_way(&node.state, way) {
                // Of the way through a gate and the way round, only one is the pawn's to take.
                Err(Hurdle::Gate(_)) if goes_round => {}
                Err(hurdle) => hindrances.push(self.hurdle_in_words(node.state.turn, hurdle)),
                Ok(()) => hindrances.push(veto_in_words(self.veto(node, way)?)),
            }
        }
        Some(hindrances)
    }

    /// Why a pawn may not make a leg that is open to it.
    fn duty_in_words(&self, node: &Node, draw: Draw, tried: Attempt) -> Option<String> {
        let (state, counts) = (&node.state, &self.tables.counts);
        let mut others = Vec::new();
        for &count in &node.left {
            self.each_leg(state, count, |way| others.push(self.ways.get(way)));
        }
        let is_due =
            |duty: &Place| *duty != tried.from && others.iter().any(|way| way.from == *duty);
        let duty = self.duties(state).into_iter().flatten().find(is_due);
        let must_open = self.listed.openers.has(draw)
            && tried.made.is_empty()
            && !self.is_own_block(state, tried.from)
            && others.iter().any(|way| self.is_own_block(state, way.from));
        let must_hit = self.file.must_hit && others.iter().any(|way| self.would_hit(node, way));
        let bonuses = node.those(|count| counts.is_bonus(count));
        let is_mixed = bonuses != 0 && bonuses != node.those(|_| true);
        let spend = &self.file.spend;
        Some(String::from(match (duty, spend.order, spend.must) {
            (Some(duty), ..) if self.tables.layout.kind(duty) == Kind::Start => {
                "a pawn that can enter must"
            }
            (Some(_), ..) => "the entry square must be cleared first",
            _ if must_open => "this throw must open a block",
            _ if must_hit => "a player who can hit must",
            _ if is_mixed && self.file.bonus.when == When::AtOnce => "the bonus comes first",
            _ if is_mixed && self.file.bonus.when == When::Last => "the bonus comes last",
            (_, Order::HighFirst, _) => "the highest count comes first",
            (_, Order::LowFirst, _) => "the lowest count comes first",
            (.., Must::Most) => "as many counts as possible must be played",
            (.., Must::Highest) => {
                "as many counts as possible must be played, and of one alone the higher"
            }
            (.., Must::All) => "every count must be played, or none",
            (.., Must::Any) => return None,
        }))
    }

    fn any_of(&self, set: CountSet) -> String {
        let counts = &self.tables.counts;
        let members = counts.all().filter(|&count| set.has(count));
        list(
            BTreeSet::from_iter(members.map(|count| counts.steps(count))),
            "or",
        )
    }

    fn needs_to_enter(&self) -> String {
        if let Some(cards) = self.file.entering_cards() {
            return format!("it needs card {cards} to enter");
        }
        if self.file.enter.on.is_empty() {
            return "it needs a count forward to enter".to_owned();
        }
        let sum = if self.file.enter.by_sum {
            ", or counts that add up to it,"
        } else {
            ""
        };
        format!(
            "it needs a {}{sum} to enter",
            list(&self.file.enter.on, "or")
        )
    }

    fn halt_in_words(&self, halt: Halt, seat: Seat, from: Place) -> Option<String> {
        Some(match halt {
            Halt::Blank => "this throw moves nothing".to_owned(),
            Halt::Finished => "it has finished".to_owned(),
            Halt::Overshoot(needed) => format!("it would overshoot, and needs exactly {needed}"),
            Halt::TooFarBack => "it cannot go back that far".to_owned(),
            Halt::MustStop(place) => format!(
                "it must stop on {} first",
                self.spec.board.title_for(seat, place)
            ),
            Halt::CannotEnter => self.needs_to_enter(),
            Halt::CannotLeave => {
                let leave_on = self.tables.specials.on(seat, from).leave_on;
                format!("it needs a {} to leave", self.any_of(leave_on))
            }
            Halt::ForwardOnly => "it never moves backward from there".to_owned(),
            Halt::Pinned => "it is pinned".to_owned(),
            Halt::NoBonus => "a bonus brings no pawn in".to_owned(),
            Halt::Tangle | Halt::Loop => return None,
        })
    }

    fn hurdle_in_words(&self, seat: Seat, hurdle: Hurdle) -> String {
        let title = |place| self.spec.board.title_for(seat, place);
        match hurdle {
            Hurdle::Landing(reason, place) => format!("{reason}, on {}", title(place)),
            Hurdle::Block(place) => format!("a block bars the way, on {}", title(place)),
            Hurdle::Bar(place) => format!("the pawn on {} bars the way", title(place)),
            Hurdle::NotFirstPawn => self.needs_to_enter(),
            Hurdle::Trapped => "it must wait until another pawn lands there".to_owned(),
            Hurdle::Stragglers(place) => format!("every pawn must pass {} first", title(place)),
            Hurdle::Waiting => format!("a pawn {} must enter first", self.file.in_start()),
            Hurdle::NotRearmost => {
                "only the rearmost pawn may go home with steps to spare".to_owned()
            }
            Hurdle::NotCourier(place) => {
                format!("the foremost pawn must pass {} first", title(place))
            }
            Hurdle::Gate(place) => match self.file.gate.as_ref().map(|gate| gate.after) {
                Some(Key::Entered) => {
                    format!("no pawn passes {} until all have entered", title(place))
                }
                _ => format!("no pawn passes {} until its side has hit", title(place)),
            },
            Hurdle::Overtakes(place) => format!("it may not pass its own pawn on {}", title(place)),
            Hurdle::RowTooLong => "it would hold too many squares in a row".to_owned(),
            Hurdle::NoNeedToGoRound if self.file.ring != Ring::None => {
                "it can turn in, and so must".to_owned()
            }
            Hurdle::NoNeedToGoRound => "it must turn in, and cannot by that count".to_owned(),
        }
    }
}
