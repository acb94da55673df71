//! Which moves are legal, and what they do.

use raceboard_core::{Draw, Event, Events, Motion, RulesError, Seat, dead_end};

use crate::rules::{Hit, LastHousesHit, Retreat, Water};
use crate::squares::Squares;
use crate::track::Reach;
use crate::{Senet, State, opponent};

/// A move of Senet: one pawn's squares, or a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub(crate) from: u8,
    to: u8,
}

impl Move {
    const PASS: Self = Self { from: 0, to: 0 };
}

impl Senet {
    #[inline]
    pub(crate) fn list_moves(&self, state: &State, draw: Draw, out: &mut Vec<Move>) {
        let reach = &self.track.reaches[draw.index()];
        if self.track.has_rare_rules {
            self.list_by_rare_rules(state, reach, out);
        } else {
            self.list_advances(state, reach, reach.bears_off, Squares::NONE, out);
        }
    }

    fn list_by_rare_rules(&self, state: &State, reach: &Reach, out: &mut Vec<Move>) {
        let track = &self.track;
        let bears_off = reach.bears_off.when(!state.own.meets(track.lagging));
        let is_water_open = !(state.own | track.protected(state.foe)).has(track.water);
        if state.must_wait(reach.distance) {
            out.push(Move::PASS);
        } else if state.own.meets(track.trap) {
            self.list_escapes(state, bears_off, out);
        } else {
            self.list_advances(
                state,
                reach,
                bears_off,
                reach.falls.when(is_water_open),
                out,
            );
        }
    }

    /// The forward moves, with those that bear off and those that fall into the Water; or else the retreats.
    #[inline(always)]
    fn list_advances(
        &self,
        state: &State,
        reach: &Reach,
        bears_off: Squares,
        falls: Squares,
        out: &mut Vec<Move>,
    ) {
        let track = &self.track;
        let barred = state.own | track.protected(state.foe);
        let stopped = barred >> reach.distance | self.walled_in(state.foe, reach.distance);
        let movers = state.own & ((reach.forward - stopped) | bears_off | falls);
        if movers.is_empty() {
            return self.list_retreats(state, reach, barred, out);
        }
        let forward = |from: u8| Move {
            from,
            to: if falls.has(from) {
                track.water
            } else {
                (from + reach.distance).min(track.off)
            },
        };
        if let Some(front) = self.opener(state).filter(|&front| movers.has(front)) {
            return out.push(forward(front));
        }
        movers.for_each(|from| out.push(forward(from)));
        if self.rules.may_skip {
            out.push(Move::PASS);
        }
    }

    /// The pawn that must make the first move, if this is the first move.
    #[inline]
    pub(crate) fn opener(&self, state: &State) -> Option<u8> {
        let opening = self.rules.front_pawn_opens
            // A rematch begins with the sides exchanged. Where no pawn goes back, no other game gets there.
            && (state.turn == Seat(0) || self.spec.symmetric)
            && [state.own, state.foe] == self.track.lineup;
        opening.then(|| 2 * self.rules.pawns.get())
    }

    /// The lower ends of all moves over `distance` that would jump three enemies in a row.
    #[inline]
    pub(crate) fn walled_in(&self, foe: Squares, distance: u8) -> Squares {
        if !self.rules.blockades {
            return Squares::NONE;
        }
        let walls = foe & foe >> 1 & foe >> 2;
        (1..=distance.saturating_sub(3)).fold(Squares::NONE, |ends, gap| ends | walls >> gap)
    }

    /// The moves of a side with a pawn trapped in the Water.
    fn list_escapes(&self, state: &State, bears_off: Squares, out: &mut Vec<Move>) {
        let from = self.track.water;
        let track = &self.track;
        let escapes = bears_off.has(from);
        if escapes {
            out.push(Move {
                from,
                to: track.off,
            });
        }
        if !(state.own | state.foe).has(track.ankh) {
            out.push(Move {
                from,
                to: track.ankh,
            });
        }
        if !escapes || self.rules.may_skip {
            out.push(Move::PASS);
        }
    }

    /// The moves of a side that cannot go forward.
    fn list_retreats(&self, state: &State, reach: &Reach, barred: Squares, out: &mut Vec<Move>) {
        let distance = reach.backward_distance;
        let needs_empty = matches!(
            self.rules.retreat,
            Retreat::OneStep | Retreat::ByThrowOntoEmpty
        );
        let barred = barred | state.foe.when(needs_empty);
        let movers = (state.own & reach.backward)
            - ((barred | self.walled_in(state.foe, distance)) << distance);
        movers.for_each(|from| {
            out.push(Move {
                from,
                to: from - distance,
            })
        });
        if movers.is_empty() || self.rules.may_skip {
            out.push(Move::PASS);
        }
    }

    /// Always inlined, and passing the state only by value, so that the search keeps it in registers.
    #[inline(always)]
    pub(crate) fn make_move(
        &self,
        state: &mut State,
        draw: Draw,
        mv: Move,
        events: &mut impl Events,
    ) {
        let track = &self.track;
        let reach = &self.track.reaches[draw.index()];
        let from = Squares::one(mv.from);
        let to = Squares::one(mv.to);
        // A pawn that falls into the Water, or misses its one chance, is reborn after the move. Lowest goes first.
        let reborn = (track.drowning & to) | ((state.own & track.one_chance) - from);
        let again = if mv == Move::PASS {
            reach.again && (self.rules.again_after_pass || reach.distance == 0)
        } else {
            self.move_pawn(state, reach, mv, events);
            reach.again && (mv.to == track.off || !(from | to).meets(track.trap))
        };
        if !reborn.is_empty() {
            state.own = self.send_to_rebirth(state.own, state.foe, state.turn, reborn, events);
        }
        state.waiting[0] &= reach.distance != 1;
        if again {
            events.report(Event::Again);
        } else {
            *state = State {
                own: state.foe,
                foe: state.own,
                turn: opponent(state.turn),
                waiting: [state.waiting[1], state.waiting[0]],
            };
        }
    }

    #[inline(always)]
    fn move_pawn(
        &self,
        state: &mut State,
        reach: &Reach,
        Move { from, to }: Move,
        events: &mut impl Events,
    ) {
        let track = &self.track;
        let seat = state.turn;
        let enemy = opponent(state.turn);
        let motion = if to > from {
            Motion::Forward(reach.distance)
        } else if track.trap.has(from) {
            Motion::Leap
        } else {
            Motion::Backward(from - to)
        };
        events.trip(seat, track.place(seat, from), track.place(seat, to), motion);
        state.own = (state.own - Squares::one(from)) | Squares::one(to).when(to != track.off);

        let hit = state.foe & Squares::one(to);
        let fate = if hit.meets(track.harsh) {
            self.harsh_fate(to, state.own | state.foe)
        } else {
            None
        };
        let (refuge, motion) =
            fate.map_or((from, Motion::Swapped), |refuge| (refuge, Motion::Bumped));
        state.foe = (state.foe - hit) | Squares::one(refuge).when(!hit.is_empty());
        if !hit.is_empty() {
            events.trip(
                enemy,
                track.place(enemy, to),
                track.place(enemy, refuge),
                motion,
            );
        }
    }

    /// Where a pawn goes that is hit `at` a harsh square, unless there is nowhere and it swaps after all.
    #[cold]
    fn harsh_fate(&self, at: u8, taken: Squares) -> Option<u8> {
        let water = self.track.water;
        let special = match self.rules.last_houses_hit {
            _ if at <= water => None,
            LastHousesHit::Swap => None,
            LastHousesHit::Water => [water, water - 1]
                .into_iter()
                .find(|&square| !taken.has(square)),
            LastHousesHit::Rebirth => Some(self.track.rebirth(taken)),
        };
        special.or_else(|| (self.rules.hit == Hit::Beginning).then(|| self.track.beginning(taken)))
    }

    #[cold]
    fn send_to_rebirth(
        &self,
        mut own: Squares,
        foe: Squares,
        seat: Seat,
        pawns: Squares,
        events: &mut impl Events,
    ) -> Squares {
        pawns.for_each(|from| {
            let to = match self.rules.water {
                Water::Beginning if from == self.track.water => self.track.beginning(own | foe),
                _ => self.track.rebirth(own | foe),
            };
            own = (own - Squares::one(from)) | Squares::one(to);
            events.trip(
                seat,
                self.track.place(seat, from),
                self.track.place(seat, to),
                Motion::SentBack,
            );
        });
        own
    }

    /// Refuses throws that would strand a lone pawn for ever.
    pub(crate) fn check_that_pawns_can_finish(&self) -> Result<(), RulesError> {
        let onward = |square: u8| {
            let lone = State::new([Squares::one(square), Squares::NONE], Seat(0), [false; 2]);
            let mut squares = Vec::new();
            for (draw, _) in self.spec.chance.outcomes() {
                let mut moves = Vec::new();
                self.list_moves(&lone, draw, &mut moves);
                squares.extend(moves.into_iter().map(|mv| {
                    let mut after = lone;
                    self.make_move(&mut after, draw, mv, &mut ());
                    (1..self.track.off)
                        .find(|&square| after.squares(Seat(0)).has(square))
                        .unwrap_or(self.track.off)
                }));
            }
            squares
        };
        match dead_end(1..=2 * self.rules.pawns.get(), self.track.off, onward) {
            Some(square) => {
                let problem = format!(
                    "with these throws a pawn on {square} can never bear off; add other distances"
                );
                Err(RulesError::new("throws", problem))
            }
            None => Ok(()),
        }
    }
}
