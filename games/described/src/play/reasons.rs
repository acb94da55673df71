//! Why a pawn cannot move, in words.

use std::cmp::Reverse;

use raceboard_core::text::list;
use raceboard_core::{Draw, Kind, Place, Seat};

use super::State;
use super::hurdles::Hurdle;
use super::turn::Interruption;
use crate::Described;
use crate::compile::{Count, CountSet, Halt, Passage, Planner};
use crate::file::{Hit, Key, Must, Order};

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

    pub(crate) fn reason(&self, state: &State, draw: Draw, from: Place) -> Option<String> {
        if let Some(interruption) = self.interruption_in_words(state, draw) {
            return Some(interruption);
        }
        let mut counts = self.counts_in_hand(state, draw).to_vec();
        counts.sort_unstable_by_key(|&count| Reverse(count));
        counts.dedup();
        let planner = Planner::new(&self.file, &self.tables, state.turn);
        let each = counts
            .iter()
            .map(|&count| self.hindrance(&planner, state, count, from));
        let Some(mut reasons) = each.collect::<Option<Vec<_>>>() else {
            return self.duty_in_words(state, draw, from);
        };
        reasons.dedup();
        Some(reasons.join(", and ")).filter(|reasons| !reasons.is_empty())
    }

    /// Why a count cannot move the pawn on a place, whatever other pawns could do, if it cannot.
    fn hindrance(
        &self,
        planner: &Planner,
        state: &State,
        count: Count,
        from: Place,
    ) -> Option<String> {
        let ways = match planner.plan(from, count, false) {
            Ok(ways) => ways,
            Err(halt) => return self.halt_in_words(halt, state.turn, from),
        };
        let goes_round = ways.iter().any(|way| way.passage == Passage::Round);
        let mut hurdles = Vec::new();
        for way in &ways {
            hurdles.push(self.check_way(state, way).err()?);
        }
        // Of the way through a gate and the way round, only one is the pawn's to take.
        let is_moot = |hurdle: &Hurdle| goes_round && matches!(hurdle, Hurdle::Gate(_));
        let hurdle = hurdles.iter().copied().find(|hurdle| !is_moot(hurdle));
        Some(self.hurdle_in_words(state.turn, hurdle?))
    }

    /// Why a pawn may not make a leg that is open to it.
    fn duty_in_words(&self, state: &State, draw: Draw, from: Place) -> Option<String> {
        let mut moves = Vec::new();
        self.list_quickly(state, draw, &mut moves);
        let origins = Vec::from_iter(
            moves
                .iter()
                .filter_map(|mv| Some(self.legs(mv).next()?.from)),
        );
        let duty = self
            .duties(state)
            .into_iter()
            .flatten()
            .find(|duty| *duty != from && origins.contains(duty));
        let must_open = self.listed.openers.has(draw)
            && !self.is_own_block(state, from)
            && origins
                .iter()
                .any(|&origin| self.is_own_block(state, origin));
        let spend = &self.file.spend;
        Some(String::from(match (duty, spend.order, spend.must) {
            (Some(duty), ..) if self.tables.layout.kind(duty) == Kind::Start => {
                "a pawn that can enter must"
            }
            (Some(_), ..) => "the entry square must be cleared first",
            _ if must_open => "this throw must open a block",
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
        list(members.map(|count| counts.steps(count)), "or")
    }

    fn needs_to_enter(&self) -> String {
        let sum = if self.file.enter.by_sum {
            ", or counts that add up to it,"
        } else {
            ""
        };
        format!(
            "it needs a {}{sum} to enter",
            self.any_of(self.tables.entering.on)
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
                Some(Key::Entered) => format!(
                    "no pawn goes beyond {} until all have entered",
                    title(place)
                ),
                _ => format!(
                    "no pawn goes beyond {} until its side has hit",
                    title(place)
                ),
            },
            Hurdle::NoNeedToGoRound => "it must turn in, and cannot by that count".to_owned(),
        }
    }
}
