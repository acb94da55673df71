//! The transposition table: a fixed-size cache of chance nodes, which threads share without locks
//! (Hyatt's XOR trick).

use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use raceboard_core::{Game, MAX_SEATS};

use super::utility::Utility;
use crate::Node;

/// Each word of a value is rotated by so many bits more than the one before, so that equal words do not cancel.
const STAGGER: u32 = u64::BITS / MAX_SEATS as u32;

/// A slot is a check word and then the value's words. The check is the key XORed with those words, so a slot that two
/// threads wrote at once matches no key.
#[derive(Debug, Default)]
pub(super) struct TranspositionTable {
    words: Vec<AtomicU64>,
    slot_bits: u32,
    /// Changes with each search, so that none can see what an earlier one left.
    salt: u64,
}

/// Stands for a node at one depth. An entry from a deeper search is never used, since that would change the value.
#[derive(Clone, Copy)]
pub(super) struct Key(u64);

impl Key {
    #[inline]
    pub(super) fn new<G: Game>(node: &Node<G>, depth: u8) -> Self {
        let mut hasher = Fold(0x243f_6a88_85a3_08d3);
        (node.state, node.discards, depth).hash(&mut hasher);
        Self(hasher.finish())
    }
}

impl TranspositionTable {
    /// Empties the cache and gives it 2^`slot_bits` slots.
    pub(super) fn reset<W: Utility>(&mut self, slot_bits: u32) {
        let words = (W::WORDS + 1) << slot_bits;
        if self.words.len() < words {
            self.words = Vec::new();
            self.words.resize_with(words, AtomicU64::default);
        }
        self.slot_bits = slot_bits;
        self.salt = self.salt.wrapping_add(0x9e37_79b9_7f4a_7c15);
    }

    #[inline]
    fn slot<W: Utility>(&self, key: Key) -> &[AtomicU64] {
        &self.words[(key.0 >> (64 - self.slot_bits)) as usize * (W::WORDS + 1)..][..=W::WORDS]
    }

    /// The value stored for a key, and whether it is only a bound.
    #[inline]
    pub(super) fn get<W: Utility>(&self, key: Key) -> Option<(W, bool)> {
        let slot = self.slot::<W>(key);
        let mut values = [0.0; MAX_SEATS];
        let mut check = slot[0].load(Relaxed) ^ key.0 ^ self.salt;
        for (index, (value, word)) in (0..).zip(values.iter_mut().zip(&slot[1..])) {
            *value = f64::from_bits(word.load(Relaxed));
            check ^= value.to_bits().rotate_left(STAGGER * index);
        }
        (check == 0 || check == u64::MAX).then(|| (W::new(values), check != 0))
    }

    #[inline]
    pub(super) fn put<W: Utility>(&self, key: Key, value: W, bound: bool) {
        let slot = self.slot::<W>(key);
        let mut check = key.0 ^ self.salt ^ if bound { u64::MAX } else { 0 };
        for (index, (number, word)) in (0..).zip(value.numbers().iter().zip(&slot[1..])) {
            word.store(number.to_bits(), Relaxed);
            check ^= number.to_bits().rotate_left(STAGGER * index);
        }
        slot[0].store(check, Relaxed);
    }
}

/// A folded multiply. Hashing crates reserve the right to change their output, and which nodes share a slot decides
/// how far a node budget reaches, and so which move a level makes.
struct Fold(u64);

impl Hasher for Fold {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.write_u64(u64::from_le_bytes(word));
        }
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word) * 0x9e37_79b9_7f4a_7c15;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    #[inline]
    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0.wrapping_mul(0xd1b5_4a32_d192_ed03)
    }
}
