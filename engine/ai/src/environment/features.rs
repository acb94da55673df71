//! What a seat may know, as a row of numbers. Seats are counted from its own, and squares along each seat's route.

use std::ops::Range;

use raceboard_core::{Cards, Draw, Observation, Seat, Spec};

use super::actions::seats_between;

/// How far a turn has come.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moment {
    /// Whose it is, unless the game is over.
    pub mover: Option<Seat>,
    /// The throw or the card that is being played.
    pub draw: Option<Draw>,
    /// The legs that have been made of the move.
    pub legs: usize,
    /// The steps that those have counted.
    pub steps: usize,
}

/// Where each part of an observation lies. A part that a rule set has no use for is empty.
#[derive(Debug)]
pub struct Features {
    pawns: Range<usize>,
    seat: Range<usize>,
    mover: Range<usize>,
    draw: Range<usize>,
    made: Range<usize>,
    memory: Range<usize>,
    discards: Range<usize>,
    hand: Range<usize>,
    hand_sizes: Range<usize>,
    gift: Range<usize>,
    giving: Range<usize>,
    round: Range<usize>,
    opener: Range<usize>,
    /// The places on the longest route.
    steps: usize,
}

impl Features {
    pub(super) fn new(spec: &Spec) -> Self {
        let seats = spec.sides.len();
        let draws = spec.chance.outcomes().len();
        let routes = spec.seats().map(|seat| spec.board.route(seat).len());
        let steps = routes.max().unwrap_or(0);
        let hands = spec.chance.hands();
        let has_gifts = hands.is_some_and(|rules| rules.gift);
        let rounds = hands.map_or(0, |rules| rules.rounds.len());
        let mut end = 0;
        let mut part = |is_needed: bool, size: usize| {
            let first = end;
            end += if is_needed { size } else { 0 };
            first..end
        };
        Self {
            pawns: part(true, seats * steps),
            seat: part(!spec.symmetric, seats),
            mover: part(true, seats),
            draw: part(true, draws),
            made: part(true, 2),
            memory: part(true, spec.board.counters().len()),
            discards: part(spec.chance.is_deck(), draws),
            hand: part(hands.is_some(), draws),
            hand_sizes: part(hands.is_some(), seats),
            gift: part(has_gifts, draws),
            giving: part(has_gifts, 1),
            round: part(true, rounds),
            opener: part(rounds > 0, seats),
            steps,
        }
    }

    /// How many numbers an observation has.
    pub fn count(&self) -> usize {
        self.opener.end
    }

    /// The parts that are not empty, by name.
    pub fn parts(&self) -> impl Iterator<Item = (&'static str, Range<usize>)> {
        let all = [
            ("pawns", &self.pawns),
            ("seat", &self.seat),
            ("mover", &self.mover),
            ("draw", &self.draw),
            ("made", &self.made),
            ("memory", &self.memory),
            ("discards", &self.discards),
            ("hand", &self.hand),
            ("hand_sizes", &self.hand_sizes),
            ("gift", &self.gift),
            ("giving", &self.giving),
            ("round", &self.round),
            ("opener", &self.opener),
        ];
        let needed = all.into_iter().filter(|(_, range)| !range.is_empty());
        needed.map(|(name, range)| (name, range.clone()))
    }

    /// Writes an observation into a `row` of zeros.
    pub fn write(&self, spec: &Spec, seen: &Observation, moment: Moment, row: &mut [f32]) {
        let position = seen.position();
        let viewer = seen.viewer().unwrap_or_default();
        let later = |seat| seats_between(spec, viewer, seat);
        let mut add = |part: &Range<usize>, index: usize, amount: usize| {
            if index < part.len() {
                row[part.start + index] += amount as f32;
            }
        };
        for seat in spec.seats() {
            let first = later(seat) * self.steps;
            for &place in position.pawns(seat) {
                add(
                    &self.pawns,
                    first + spec.board.step(seat, place).unwrap_or(0),
                    1,
                );
            }
        }
        add(&self.seat, viewer.index(), 1);
        if let Some(mover) = moment.mover {
            add(&self.mover, later(mover), 1);
        }
        if let Some(draw) = moment.draw {
            add(&self.draw, draw.index(), 1);
        }
        add(&self.made, 0, moment.legs);
        add(&self.made, 1, moment.steps);
        for counter in 0..self.memory.len() {
            add(&self.memory, counter, position.memory[counter].into());
        }
        let mut add_cards = |part, cards: Cards| {
            for card in cards.kinds() {
                add(part, card.index(), cards.count(card) as usize);
            }
        };
        add_cards(&self.discards, position.discards);
        if self.hand.is_empty() {
            return;
        }
        let hands = &position.hands;
        add_cards(&self.hand, hands.known(viewer));
        add_cards(&self.gift, hands.gift(viewer).into_iter().collect());
        for seat in spec.seats() {
            add(&self.hand_sizes, later(seat), hands.size(seat));
        }
        add(&self.giving, 0, hands.is_giving().into());
        add(&self.round, hands.round(), 1);
        add(&self.opener, later(hands.opener()), 1);
    }
}
