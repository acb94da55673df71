//! The ways to share out the pawns of a set between the seats.

/// A colouring and its turn. The lowest bit is the seat that draws next, and each bit above it is the seat of one
/// pawn that is not Home, the rearmost first.
pub(in crate::solve) type Key = u16;

/// The most pawns that a key has room for.
pub(super) const MOST_OUT: usize = 14;

/// All the colourings of the sets that have one pattern, by rank.
#[derive(Clone, Debug)]
pub(in crate::solve) struct Colourings {
    /// One of the keys that stand for each. Where the seats are symmetric, it is one in which the first seat draws.
    pub(in crate::solve) keys: Vec<Key>,
    /// By key.
    pub(in crate::solve) ranks: Vec<u16>,
    /// The ranks that differ only in who draws next. A colouring that is its own mirror image pairs with itself.
    pub(in crate::solve) pairs: Vec<[u16; 2]>,
    /// By rank: twice the index of its pair, plus its side of that.
    pub(in crate::solve) sides: Vec<u16>,
}

/// How many pawns a set has out, and which of them share a step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pattern {
    pub(super) out: usize,
    /// A bit for each pawn that shares its step with the next.
    pub(super) ties: usize,
}

impl Pattern {
    /// Pawns on one step cannot be told apart, so those of the first seat are put first.
    fn sorted(self, mut seats: usize) -> usize {
        loop {
            let disorder = seats & !(seats >> 1) & self.ties;
            if disorder == 0 {
                return seats;
            }
            seats ^= disorder | disorder << 1;
        }
    }
}

impl Colourings {
    /// Those in which each seat has 1 to `pawns` pawns out.
    pub(super) fn new(pattern: Pattern, pawns: usize, symmetric: bool) -> Self {
        let all = 2 << pattern.out;
        let standard = |key: usize| {
            let is_mirrored = symmetric && key & 1 == 1;
            let key = if is_mirrored { !key % all } else { key };
            pattern.sorted(key >> 1) << 1 | key & 1
        };
        let is_fair = |key: usize| {
            let second = (key >> 1).count_ones() as usize;
            [second, pattern.out - second]
                .iter()
                .all(|out| (1..=pawns).contains(out))
        };
        let keys: Vec<Key> = (0..all)
            .filter(|&key| is_fair(key) && standard(key) == key)
            .map(|key| key as Key)
            .collect();
        let rank = |key| keys.binary_search(&(standard(key) as Key)).unwrap_or(0) as u16;
        let ranks = Vec::from_iter((0..all).map(rank));

        let pairs: Vec<[u16; 2]> = (0..)
            .zip(&keys)
            .map(|(rank, key)| [rank, ranks[usize::from(key ^ 1)]])
            .filter(|[rank, partner]| rank <= partner)
            .collect();
        let mut sides = vec![0; keys.len()];
        for (index, &[first, second]) in (0..).zip(&pairs) {
            sides[usize::from(first)] = 2 * index;
            sides[usize::from(second)] = 2 * index + 1;
        }
        Self {
            keys,
            ranks,
            pairs,
            sides,
        }
    }
}
