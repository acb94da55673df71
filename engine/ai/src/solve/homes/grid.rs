//! The order in which the positions of a layer are worked on.
//!
//! A *block* pairs every army of one class with every army of another, row by row, and a *stage* is the blocks whose
//! pawns have come equally far. The most advanced stage is first, so most moves lead to values that are fresh. A
//! pair's turns and counters lie side by side, and neighbouring pairs have neighbouring successors, which suits the cache.

use std::cmp::Reverse;
use std::ops::Range;

use raceboard_core::{Memory, Position, Seat, Spec};
use rayon::prelude::*;

use super::armies::{Armies, Army, ArmyId};
use crate::solve::numbering::Memories;

/// About how many positions are in one thread's piece of work.
const PIECE: usize = 2048;

#[derive(Clone, Copy, Debug)]
struct Block {
    classes: [usize; 2],
    group: usize,
    /// The number of its first pair within its group.
    first_pair: usize,
    width: usize,
}

/// Some rows of a block.
#[derive(Clone, Debug)]
pub(super) struct Rows {
    block: Block,
    rows: Range<usize>,
}

/// Stages that are settled together, each as its pieces of work.
pub(super) type Group = Vec<Vec<Vec<Rows>>>;

/// Where a position lies in a layer.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub(super) group: usize,
    pair: usize,
    /// Its turn and its counters.
    pub(super) slot: usize,
}

pub(super) struct Grid<'a> {
    spec: &'a Spec,
    pub(super) armies: &'a Armies,
    memories: Memories,
    /// How many positions a pair of armies has: one for each turn, and each state of the counters.
    pub(super) slots: usize,
    /// By the first class, and then the second.
    blocks: Vec<Option<Block>>,
    second_classes: usize,
    pub(super) groups: Vec<Group>,
}

/// The pairs of a group whose armies fit together, which alone have values.
#[derive(Debug)]
pub(super) struct Members {
    /// A bit for each pair, and how many members come before each word.
    words: Vec<(u64, usize)>,
    slots: usize,
}

impl Rows {
    fn pairs(&self) -> Range<usize> {
        let Block {
            first_pair, width, ..
        } = self.block;
        first_pair + self.rows.start * width..first_pair + self.rows.end * width
    }
}

/// How many pairs a group has, fitting or not.
pub(super) fn pairs_in(group: &Group) -> usize {
    group
        .iter()
        .flatten()
        .flatten()
        .last()
        .map_or(0, |rows| rows.pairs().end)
}

impl Members {
    #[inline(always)]
    fn before(&self, pair: usize) -> usize {
        let (bits, earlier) = self.words[pair / 64];
        self.slots * (earlier + (bits & !(u64::MAX << (pair % 64))).count_ones() as usize)
    }

    /// The index of a position's value among those of its group.
    #[inline(always)]
    pub(super) fn index(&self, spot: Spot) -> usize {
        self.before(spot.pair) + spot.slot
    }

    /// The indices of the positions in a piece of work.
    pub(super) fn indices(&self, piece: &[Rows]) -> Range<usize> {
        self.before(piece[0].pairs().start)..self.before(piece[piece.len() - 1].pairs().end)
    }
}

impl<'a> Grid<'a> {
    /// The layer with these numbers of pawns Home. If it `splits`, each stage is a group of its own.
    pub(super) fn new(spec: &'a Spec, armies: &'a Armies, homes: [usize; 2], splits: bool) -> Self {
        let [firsts, seconds] = [0, 1].map(|seat| armies.classes(seat));
        let mut pairs =
            Vec::from_iter((0..firsts.len()).flat_map(|a| (0..seconds.len()).map(move |b| [a, b])));
        pairs.retain(|&[a, b]| {
            let found = [firsts[a].home, seconds[b].home];
            // Of two blocks that mirror each other, one will do.
            (found == homes || found == [homes[1], homes[0]]) && (a <= b || !spec.symmetric)
        });
        let progress = |&[a, b]: &[usize; 2]| firsts[a].progress + seconds[b].progress;
        pairs.sort_by_key(|pair| Reverse(progress(pair)));

        let memories = Memories::of(&spec.board);
        let mut grid = Self {
            spec,
            armies,
            slots: 2 * memories.count() as usize,
            memories,
            blocks: vec![None; firsts.len() * seconds.len()],
            second_classes: seconds.len(),
            groups: Vec::new(),
        };
        for stage in pairs.chunk_by(|a, b| progress(a) == progress(b)) {
            if splits || grid.groups.is_empty() {
                grid.groups.push(Vec::new());
            }
            grid.add_stage(stage);
        }
        grid
    }

    fn add_stage(&mut self, stage: &[[usize; 2]]) {
        let group = self.groups.len() - 1;
        let mut first_pair = pairs_in(&self.groups[group]);
        let mut pieces: Vec<Vec<Rows>> = Vec::new();
        let mut room = 0usize;
        for &classes in stage {
            let [height, width] =
                [0, 1].map(|seat| self.armies.classes(seat)[classes[seat]].armies.len());
            let block = Block {
                classes,
                group,
                first_pair,
                width,
            };
            self.blocks[classes[0] * self.second_classes + classes[1]] = Some(block);
            first_pair += height * width;
            let mut row = 0;
            while row < height {
                if room == 0 {
                    pieces.push(Vec::new());
                    room = PIECE;
                }
                let rows = row..height.min(row + room.div_ceil(width * self.slots));
                room = room.saturating_sub(rows.len() * width * self.slots);
                row = rows.end;
                let last = pieces.len() - 1;
                pieces[last].push(Rows { block, rows });
            }
        }
        self.groups[group].push(pieces);
    }

    /// Each pair of armies in a piece of work, fitting or not.
    fn pairs(&self, piece: &[Rows]) -> impl Iterator<Item = [&Army; 2]> {
        piece.iter().flat_map(|Rows { block, rows }| {
            let [firsts, seconds] =
                [0, 1].map(|seat| &self.armies.classes(seat)[block.classes[seat]].armies);
            firsts[rows.clone()]
                .iter()
                .flat_map(move |first| seconds.iter().map(move |second| [first, second]))
        })
    }

    pub(super) fn members(&self, group: &Group) -> Members {
        let mut words = vec![(0, 0); pairs_in(group) / 64 + 1];
        let mut pair = 0;
        for stage in group {
            let fits = |piece: &Vec<Rows>| {
                Vec::from_iter(self.pairs(piece).map(|[first, second]| first.fits(second)))
            };
            for fit in stage.par_iter().map(fits).collect::<Vec<_>>().concat() {
                words[pair / 64].0 |= u64::from(fit) << (pair % 64);
                pair += 1;
            }
        }
        let mut members = 0;
        for (bits, earlier) in &mut words {
            *earlier = members;
            members += bits.count_ones() as usize;
        }
        Members {
            words,
            slots: self.slots,
        }
    }

    /// Visits the position that each pair in a piece of work has in one slot.
    #[inline(always)]
    pub(super) fn visit(&self, piece: &[Rows], slot: usize, mut visit: impl FnMut(&Position)) {
        let turn = (slot / (self.slots / 2)) as u8;
        let memory = self.memories.memory(slot % (self.slots / 2));
        // An opening may bind only the first seat, so that is the one which stands for both.
        let is_exchanged = self.spec.symmetric && turn == 1;
        for [first, second] in self
            .pairs(piece)
            .filter(|[first, second]| first.fits(second))
        {
            let armies = if is_exchanged {
                [second, first]
            } else {
                [first, second]
            };
            let mut position = self.armies.position(armies);
            position.turn = Seat(turn - u8::from(is_exchanged));
            position.memory = memory;
            visit(&position);
        }
    }

    /// Where the position lies that has these armies and in which `mover` draws next, unless it is in another layer.
    #[inline(always)]
    pub(super) fn locate(
        &self,
        [first, second]: [ArmyId; 2],
        mover: Seat,
        memory: Memory,
    ) -> Option<Spot> {
        let is_exchanged = self.spec.symmetric && first.class > second.class;
        let [first, second] =
            std::hint::select_unpredictable(is_exchanged, [second, first], [first, second]);
        let block = self.blocks[first.class as usize * self.second_classes + second.class as usize]
            .as_ref()?;
        Some(Spot {
            group: block.group,
            pair: block.first_pair + first.member as usize * block.width + second.member as usize,
            slot: (mover.index() ^ usize::from(is_exchanged)) * self.slots / 2
                + self.memories.number(memory),
        })
    }
}
