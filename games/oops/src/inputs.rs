//! What the network is told beyond the squares: which pawns could be landed on. Shipped weights depend on this order.

use crate::ring::TRACK;
use crate::rules::Card;
use crate::state::Pawns;
use crate::{Oops, State};

/// A route is cut into stretches of this many steps, since a pawn has more to lose the further it has come.
const STRETCH: usize = 6;
const STRETCHES: usize = 11;
const DANGERS: usize = 3;
const SQUARES: usize = 60;

/// For each distance round the track, how many cards in 45 take a pawn that far.
#[derive(Debug)]
pub(crate) struct Dangers([u8; 64]);

impl Dangers {
    pub(crate) fn new(cards: &[Card]) -> Self {
        let total: usize = cards.iter().map(|card| usize::from(card.count.get())).sum();
        Self(std::array::from_fn(|distance| {
            let reaches = |card: &&Card| {
                let forward = usize::from(card.forward.get());
                let backward = usize::from(card.backward.get());
                distance > 0
                    && (distance == forward
                        || distance + backward == SQUARES
                        || (card.split && distance < forward))
            };
            (45 * cards
                .iter()
                .filter(reaches)
                .map(|card| usize::from(card.count.get()))
                .sum::<usize>())
            .div_ceil(total) as u8
        }))
    }
}

impl Oops {
    pub(crate) fn danger_count(&self) -> usize {
        self.ring.sides.len() * STRETCHES * DANGERS
    }

    #[inline(always)]
    pub(crate) fn visit_dangers(&self, state: &State, mut visit: impl FnMut(usize)) {
        let on_track = state.within(TRACK);
        let seats = self.ring.sides.len();
        for (later, seat) in (state.turn.0..seats as u8)
            .chain(0..state.turn.0)
            .map(raceboard_core::Seat)
            .enumerate()
        {
            let enemies = on_track - self.crews[seat.index()];
            for place in (on_track & Pawns::of(seat))
                .iter()
                .map(|pawn| state.place(pawn))
            {
                let distance =
                    |enemy| (place.index() + SQUARES - state.place(enemy).index()) % SQUARES;
                let cards: usize = enemies
                    .iter()
                    .map(|enemy| usize::from(self.dangers.0[distance(enemy)]))
                    .sum();
                if cards > 0 {
                    let stretch = self.spec.board.step(seat, place).unwrap_or(0) / STRETCH;
                    visit(
                        (later * STRETCHES + stretch) * DANGERS
                            + ((cards - 1) / 5).min(DANGERS - 1),
                    );
                }
            }
        }
    }
}
