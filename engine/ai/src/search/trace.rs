//! Recording where a search goes. Where speed counts most it is compiled with `()`, which costs nothing.

use raceboard_core::Draw;

/// The most nodes in a recorded tree. One that would have more is recorded a move less deep.
pub const MAX_TREE_NODES: usize = 30_000;

/// Why a chance node was not searched in full.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    /// Its value was in the cache.
    Cached,
    /// Some of its moves were skipped, once it was plain that the chooser above has something better.
    Pruned,
}

/// Hears of each node as the search leaves it. `depth` is the moves still to go, counting the one in question.
/// The default hears nothing.
pub(super) trait Trace<M, W>: Default + Send {
    fn begin_round(&mut self, _depth: u8) {}
    fn finish_round(&mut self) {}
    /// Applies to the move that is reported next.
    fn shortcut(&mut self, _: Shortcut) {}
    fn moved(&mut self, _depth: u8, _: Draw, _: M, _value: W) {}
    fn chose(&mut self, _depth: u8, _: Draw, _best: W) {}
}

impl<M, W> Trace<M, W> for () {}

/// A move with all that was visited below it, or else the choice among a draw's moves.
pub(super) struct Visit<M, W> {
    pub(super) draw: Draw,
    pub(super) mv: Option<M>,
    pub(super) value: W,
    pub(super) shortcut: Option<Shortcut>,
    pub(super) below: Vec<Self>,
}

/// Keeps the top of the last round that was finished.
pub(super) struct Recorder<M, W> {
    wanted: u8,
    round: u8,
    /// For each move from the root that is recorded, the visits that wait for their parent.
    waiting: Vec<Vec<Visit<M, W>>>,
    count: usize,
    shortcut: Option<Shortcut>,
    /// The root's moves, and how many moves deep they were recorded.
    pub(super) finished: (Vec<Visit<M, W>>, u8),
}

impl<M, W> Recorder<M, W> {
    pub(super) fn new(moves: u8) -> Self {
        let waiting = Vec::new();
        let finished = (Vec::new(), 0);
        Self {
            wanted: moves.max(1),
            round: 0,
            waiting,
            count: 0,
            shortcut: None,
            finished,
        }
    }

    fn note(&mut self, depth: u8, draw: Draw, mv: Option<M>, value: W, shortcut: Option<Shortcut>) {
        let level = usize::from(self.round - depth);
        if level >= self.waiting.len() {
            return;
        }
        let below = self
            .waiting
            .get_mut(level + 1)
            .filter(|_| mv.is_some())
            .map(std::mem::take)
            .unwrap_or_default();
        self.waiting[level].push(Visit {
            draw,
            mv,
            value,
            shortcut,
            below,
        });
        self.count += 1;
        if self.count >= MAX_TREE_NODES && self.waiting.len() > 1 {
            self.waiting.pop();
            let levels = (0..self.waiting.len()).rev().zip(&mut self.waiting);
            self.count = levels.map(|(further, visits)| trim(visits, further)).sum();
        }
    }
}

/// Forgets all that lies more than `further` moves below some visits, and counts what is left.
fn trim<M, W>(visits: &mut [Visit<M, W>], further: usize) -> usize {
    let trim_one = |visit: &mut Visit<M, W>| {
        if further == 0 {
            visit.below = Vec::new();
        }
        1 + trim(&mut visit.below, further.saturating_sub(1))
    };
    visits.iter_mut().map(trim_one).sum()
}

impl<M: Send, W: Send> Trace<M, W> for Option<Recorder<M, W>> {
    fn begin_round(&mut self, depth: u8) {
        if let Some(recorder) = self {
            recorder.round = depth;
            recorder.count = 0;
            recorder.waiting = (0..depth.min(recorder.wanted))
                .map(|_| Vec::new())
                .collect();
        }
    }

    fn finish_round(&mut self) {
        if let Some(Recorder {
            finished, waiting, ..
        }) = self
        {
            *finished = (std::mem::take(&mut waiting[0]), waiting.len() as u8);
        }
    }

    fn shortcut(&mut self, shortcut: Shortcut) {
        if let Some(recorder) = self {
            recorder.shortcut = Some(shortcut);
        }
    }

    #[inline]
    fn moved(&mut self, depth: u8, draw: Draw, mv: M, value: W) {
        if let Some(recorder) = self {
            let shortcut = recorder.shortcut.take();
            recorder.note(depth, draw, Some(mv), value, shortcut);
        }
    }

    #[inline]
    fn chose(&mut self, depth: u8, draw: Draw, best: W) {
        if let Some(recorder) = self {
            recorder.note(depth, draw, None, best, None);
        }
    }
}
