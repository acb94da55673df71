//! Seeded randomness that is the same on every machine and in every release.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

use crate::{Chance, Discards, Draw, MAX_SEATS, Seat};

/// The branch of a seed that computers draw on. The seats have the others. Seeded games depend on it.
const PLAYER_STREAM: u64 = 4;

/// A random number that is a pure function of a seed and of the branches taken from it. Nothing is used up, so undoing
/// a move or adding a thread cannot change what comes next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RandomStream(u64);

impl RandomStream {
    /// The stream from which all others of a seed branch.
    pub fn new(seed: u64) -> Self {
        Self(seed).branch(0)
    }

    /// An independent stream for each `number`.
    #[inline]
    #[must_use]
    pub fn branch(self, number: u64) -> Self {
        // Only raw output of a named generator is stable: `StdRng` and range sampling change between versions of rand.
        let key = self.0 ^ number.wrapping_mul(0xd1b5_4a32_d192_ed03);
        Self(Xoshiro256PlusPlus::seed_from_u64(key).next_u64())
    }

    /// All 64 bits.
    pub fn bits(self) -> u64 {
        self.0
    }

    /// A whole number from 0 up to, but not including, `limit`.
    #[inline]
    pub fn below(self, limit: usize) -> usize {
        ((u128::from(self.0) * limit as u128) >> 64) as usize
    }

    /// A number strictly between 0 and 1.
    pub fn fraction(self) -> f64 {
        ((self.0 >> 12) as f64 + 0.5) / (1u64 << 52) as f64
    }
}

/// Deals a game's draws from its seed. A seat's n-th throw, and the n-th card, are the same whatever moves were made.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Dealer {
    streams: [RandomStream; MAX_SEATS],
    dealt: [u64; MAX_SEATS],
    players: RandomStream,
}

impl Dealer {
    /// A dealer who has dealt nothing yet.
    pub fn new(seed: u64) -> Self {
        let root = RandomStream::new(seed);
        let of_seat = |seat: u64| root.branch(seat + u64::from(seat >= PLAYER_STREAM));
        let streams = std::array::from_fn(|seat| of_seat(seat as u64));
        Self {
            streams,
            dealt: [0; MAX_SEATS],
            players: root.branch(PLAYER_STREAM),
        }
    }

    /// The next draw, which is for `seat`.
    #[inline]
    pub fn deal(&mut self, chance: &Chance, discards: Discards, seat: Seat) -> Draw {
        let stream = if chance.is_deck() { 0 } else { seat.index() };
        let random = self.streams[stream].branch(self.dealt[stream]);
        self.dealt[stream] += 1;
        chance.holder(
            discards,
            random.below(chance.total_left(discards) as usize) as u32,
        )
    }

    /// Passes over so many cards, as if it had dealt them.
    pub fn skip_cards(&mut self, cards: usize) {
        self.dealt[0] += cards as u64;
    }

    /// Counts a turn from a hand, before which no card need be dealt, so that its decision has a stream of its own.
    #[inline]
    pub fn count_turn(&mut self) {
        // A deck has no use for a second seat's count.
        self.dealt[1] += 1;
    }

    /// The stream for a computer's decision about the draw just dealt. It tells nothing about any draw.
    #[inline]
    pub fn player_stream(&self) -> RandomStream {
        self.players.branch(self.dealt.iter().sum())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::chance::tests::outcomes;

    fn sticks() -> Chance {
        Chance::throws(outcomes(&[1, 4, 6, 4, 1])).unwrap()
    }

    #[test]
    fn a_seed_gives_the_same_throws_in_every_release() {
        let mut dealer = Dealer::new(4711);
        let throws: Vec<u8> = (0..12)
            .map(|_| dealer.deal(&sticks(), Discards::default(), Seat(0)).0)
            .collect();
        assert_eq!(throws, [2, 2, 2, 2, 1, 2, 2, 1, 4, 2, 2, 2]);
    }

    #[test]
    fn no_seat_shares_its_stream_with_another_or_with_the_computers() {
        let dealer = Dealer::new(1);
        let all = dealer.streams.iter().chain([&dealer.players]);
        let different = std::collections::HashSet::<_>::from_iter(all.map(|it| it.bits()));
        assert_eq!(different.len(), MAX_SEATS + 1);
    }

    #[test]
    fn throws_follow_their_weights() {
        let sticks = sticks();
        let mut dealer = Dealer::new(1);
        let mut counts = [0.0; 5];
        for _ in 0..160_000 {
            counts[dealer.deal(&sticks, Discards::default(), Seat(1)).index()] += 1.0;
        }
        let expected = [10_000.0, 40_000.0, 60_000.0, 40_000.0, 10_000.0];
        let chi_square: f64 = counts
            .iter()
            .zip(expected)
            .map(|(seen, due): (_, f64)| (seen - due).powi(2) / due)
            .sum();
        assert!(
            chi_square < 18.5,
            "beyond the 99.9th percentile: {counts:?}"
        );
    }

    #[test]
    fn one_seats_extra_throws_leave_anothers_alone() {
        let mut busy = Dealer::new(9);
        let mut quiet = Dealer::new(9);
        let none = Discards::default();
        for _ in 0..50 {
            busy.deal(&sticks(), none, Seat(0));
            assert_eq!(
                busy.deal(&sticks(), none, Seat(1)),
                quiet.deal(&sticks(), none, Seat(1))
            );
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn every_run_through_a_deck_is_exactly_the_deck(seed: u64, copies in prop::collection::vec(1..=15u32, 1..=16)) {
            let deck = Chance::deck(outcomes(&copies)).unwrap();
            let mut dealer = Dealer::new(seed);
            let mut discards = Discards::default();
            for _ in 0..3 {
                let mut seen = vec![0; copies.len()];
                for card in 0..copies.iter().sum() {
                    let draw = dealer.deal(&deck, discards, Seat((card % 4) as u8));
                    seen[draw.index()] += 1;
                    discards = deck.after(discards, draw);
                }
                prop_assert_eq!(&seen, &copies);
            }
        }
    }
}
