//! The network's view of the hands: the viewer's own cards, how many the others hold, and how far the round has come.
//! Stored weights depend on these numbers.

use raceboard_core::{Seat, Sight, Spec};

/// So many copies of a card in one hand have an input each.
const COPIES: usize = 3;

/// Where each group of inputs begins.
#[derive(Clone, Debug, Default)]
pub(super) struct HandInputs {
    gifts: usize,
    sizes: usize,
    largest: usize,
    movers: usize,
    openers: usize,
    rounds: usize,
    giving: usize,
    pub(super) count: usize,
}

impl HandInputs {
    /// A game without hands has none.
    pub(super) fn new(spec: &Spec) -> Self {
        let Some(rules) = spec.chance.hands() else {
            return Self::default();
        };
        let (kinds, seats) = (spec.chance.outcomes().len(), spec.sides.len());
        let largest = usize::from(rules.largest());
        let mut count = kinds * COPIES;
        let mut group = |inputs: usize| {
            count += inputs;
            count - inputs
        };
        Self {
            gifts: group(kinds),
            sizes: group(seats * (largest + 1)),
            largest,
            movers: group(seats),
            openers: group(seats),
            rounds: group(rules.rounds.len()),
            giving: group(1),
            count,
        }
    }

    /// Visits those that are on. Seats are counted from the viewer's.
    #[inline(always)]
    pub(super) fn visit(
        &self,
        spec: &Spec,
        sight: &Sight,
        mover: Seat,
        mut visit: impl FnMut(usize),
    ) {
        let (hands, viewer, seats) = (sight.hands(), sight.viewer(), spec.sides.len());
        let later = |seat: Seat| (seat.index() + seats - viewer.index()) % seats;
        let own = hands.known(viewer);
        for card in own.kinds() {
            (0..COPIES.min(own.count(card) as usize))
                .for_each(|copy| visit(card.index() * COPIES + copy));
        }
        if let Some(gift) = hands.gift(viewer) {
            visit(self.gifts + gift.index());
        }
        visit(self.movers + later(mover));
        let is_refilled = self.rounds == self.giving;
        if is_refilled {
            return;
        }
        for seat in spec.seats() {
            visit(
                self.sizes + later(seat) * (self.largest + 1) + hands.size(seat).min(self.largest),
            );
        }
        visit(self.openers + later(hands.opener()));
        visit(self.rounds + hands.round());
        if hands.is_giving() {
            visit(self.giving);
        }
    }
}
