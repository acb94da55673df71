//! Why a pawn cannot move, in words.

use raceboard_core::text::list;
use raceboard_core::{Draw, Kind, Place, Seat};

use super::State;
use super::hurdles::Hurdle;
use super::turn::Interruption;
use crate::Described;
use crate::compile::{Halt, Planner, Throws};

impl Described {
    pub(crate) fn interruption_in_words(&self, state: &State, draw: Draw) -> Option<String> {
        let noun = self.file.noun();
        Some(match self.interruption(state, draw)? {
            Interruption::Waits(_) => "this turn is missed".to_owned(),
            Interruption::Void => format!("one such {noun} too many in a row is void"),
            Interruption::Held(_) => format!("this {noun} is held, to be spent with the next"),
        })
    }

    pub(crate) fn reason(&self, state: &State, draw: Draw, from: Place) -> Option<String> {
        if let Some(interruption) = self.interruption_in_words(state, draw) {
            return Some(interruption);
        }
        let Self {
            file,
            layout,
            specials,
            spec,
            entering,
            ..
        } = self;
        let planner = Planner::new(file, layout, specials, &spec.chance, entering, state.turn);
        let ways = match planner.plan(from, draw, false) {
            Ok(ways) => ways,
            Err(halt) => return self.halt_in_words(halt, from),
        };
        match self.check_way(state, ways.first()?) {
            Err(hurdle) => Some(self.hurdle_in_words(hurdle)),
            Ok(()) => {
                let mut duties = self.duties(state).into_iter().flatten();
                let duty =
                    duties.find(|&duty| state.on(duty) & self.roster.own(state.turn) != 0)?;
                Some(String::from(match layout.kind(duty) {
                    Kind::Start => "a pawn that can enter must",
                    _ => "the entry square must be cleared first",
                }))
            }
        }
    }

    fn square_title(&self, place: Place) -> String {
        self.spec.board.title_for(Seat(0), place)
    }

    fn any_of(&self, throws: Throws) -> String {
        let outcomes = self
            .spec
            .chance
            .outcomes()
            .filter(|&(draw, _)| throws.has(draw));
        list(outcomes.map(|(_, outcome)| &outcome.name), "or")
    }

    fn halt_in_words(&self, halt: Halt, from: Place) -> Option<String> {
        Some(match halt {
            Halt::Blank => "this throw moves nothing".to_owned(),
            Halt::Finished => "it has finished".to_owned(),
            Halt::Overshoot(needed) => format!("it would overshoot, and needs exactly {needed}"),
            Halt::TooFarBack => "it cannot go back that far".to_owned(),
            Halt::MustStop(place) => format!("it must stop on {} first", self.square_title(place)),
            Halt::CannotEnter => format!("it needs a {} to enter", self.any_of(self.entering.on)),
            Halt::CannotLeave => {
                format!(
                    "it needs a {} to leave",
                    self.any_of(self.specials.effects[from.index()].leave_on)
                )
            }
            Halt::ForwardOnly => "it never moves backward from there".to_owned(),
            Halt::Tangle | Halt::Loop => return None,
        })
    }

    fn hurdle_in_words(&self, hurdle: Hurdle) -> String {
        match hurdle {
            Hurdle::Landing(reason, place) => format!("{reason}, on {}", self.square_title(place)),
            Hurdle::Block(place) => {
                format!("a block bars the way, on {}", self.square_title(place))
            }
            Hurdle::NotFirstPawn => {
                format!("it needs a {} to enter", self.any_of(self.entering.on))
            }
            Hurdle::Trapped => "it must wait until another pawn lands there".to_owned(),
            Hurdle::Stragglers(place) => {
                format!("every pawn must pass {} first", self.square_title(place))
            }
        }
    }
}
