//! The equations of one set, which are few enough to be settled in the nearest cache.
//!
//! Two positions that differ only in their turn are a *pair*. Passes lead to and fro within it, and would make the
//! sweeps creep wherever both sides wait, so each pair is solved outright. That leaves the sweeps only the other moves
//! that stay in the set, such as swaps. Eight pairs are worked out side by side.
//!
//! Values are *leads*: the mover's winning chance less one half. So the other side's is the negative.

use std::array::from_fn;

use multiversion::multiversion;

const LANES: usize = 8;
/// The positions in a block.
const BLOCK: usize = 2 * LANES;
type Lanes = [f32; LANES];
/// A number for each side of eight pairs.
type Sides = [Lanes; 2];

/// A set is settled when no value moves by more than this in a sweep, which is twice what a table can tell apart.
const TOLERANCE: f32 = 1.2e-7;
/// Where both sides would swap to and fro for ever, any value fits the equations. A toll on each move that stays in the
/// set, which draws values toward even, leaves only the right one. The first sweeps pay this, and the last pay none.
const LEAST_TOLL: f32 = 8.0 * TOLERANCE;
/// A set that does not settle in so many sweeps begins again from a toll this large, which then falls.
const PATIENCE: usize = 12;
const KEPT_SWEEPS: usize = 8;
const TOLLS: [f32; 6] = [3e-2, 4e-3, 5e-4, 6e-5, 8e-6, LEAST_TOLL];
const MOST_SWEEPS: usize = 100_000;

/// It outweighs any difference of leads.
const MUST_MOVE: f32 = -8.0;

/// The index of one side of a pair.
#[inline(always)]
pub(super) fn cell(pair: usize, side: usize) -> usize {
    pair / LANES * BLOCK + side * LANES + pair % LANES
}

/// How many cells so many pairs take.
pub(super) fn cells(pairs: usize) -> usize {
    pairs.div_ceil(LANES) * BLOCK
}

/// A move that stays in the set.
#[derive(Clone, Copy, Debug)]
struct Link {
    /// Its draw, side and lane, as one index.
    from: u32,
    /// Which of the system's `worths` it leads to.
    to: u32,
}

/// The equations of a set, in blocks of eight pairs. One system serves for many sets in turn.
#[derive(Debug)]
pub(super) struct System {
    odds: Vec<f32>,
    /// By block and draw: the best of the moves that leave the set.
    exits: Vec<Sides>,
    /// Likewise the least that a draw can gain over a pass: nothing if a pass is allowed, and otherwise [`MUST_MOVE`].
    least_gains: Vec<Sides>,
    /// By block.
    links: Vec<Vec<Link>>,
    /// By block and side.
    leads: Vec<Sides>,
    /// The same less the toll, each as the side that draws next sees it and as the other does.
    worths: Vec<[Sides; 2]>,
    /// By block and draw: the odds of the draw if a side moves with it, and 0 if it passes.
    policies: Vec<Sides>,
    /// For the block in hand: the best move but for a pass, by draw and side.
    bests: Vec<Sides>,
}

impl System {
    pub(super) fn new(odds: Vec<f32>) -> Self {
        Self {
            bests: vec![Default::default(); odds.len()],
            odds,
            exits: Vec::new(),
            least_gains: Vec::new(),
            links: Vec::new(),
            leads: Vec::new(),
            worths: Vec::new(),
            policies: Vec::new(),
        }
    }

    /// Makes room for a set of so many pairs.
    pub(super) fn clear(&mut self, pairs: usize) {
        let blocks = pairs.div_ceil(LANES);
        let draws = blocks * self.odds.len();
        self.exits.clear();
        self.exits.resize(draws, [[-0.5; LANES]; 2]);
        self.least_gains.clear();
        self.least_gains.resize(draws, [[MUST_MOVE; LANES]; 2]);
        self.links.resize_with(blocks, Vec::new);
        self.links.iter_mut().for_each(Vec::clear);
        self.leads.clear();
        self.leads.resize(blocks, Default::default());
        self.worths.clear();
        self.worths.resize(blocks, Default::default());
        self.policies.resize(draws, Default::default());
    }

    /// Where one draw of a position is entered.
    #[inline(always)]
    fn slot(&self, cell: usize, draw: usize) -> usize {
        (cell / BLOCK * self.odds.len() + draw) * BLOCK + cell % BLOCK
    }

    /// Enters a move that leaves the set, and is worth this lead.
    #[inline(always)]
    pub(super) fn exit(&mut self, from: usize, draw: usize, lead: f32) {
        let slot = self.slot(from, draw);
        let best = &mut self.exits.as_flattened_mut().as_flattened_mut()[slot];
        *best = max(*best, lead);
    }

    #[inline(always)]
    pub(super) fn allow_pass(&mut self, from: usize, draw: usize) {
        let slot = self.slot(from, draw);
        self.least_gains.as_flattened_mut().as_flattened_mut()[slot] = 0.0;
    }

    /// Enters a move that stays in the set.
    #[inline(always)]
    pub(super) fn link(&mut self, from: usize, draw: usize, to: usize, is_other_side: bool) {
        let view = 2 * (to / LANES) + usize::from(is_other_side);
        self.links[from / BLOCK].push(Link {
            from: (draw * BLOCK + from % BLOCK) as u32,
            to: (view * LANES + to % LANES) as u32,
        });
    }

    pub(super) fn lead(&self, cell: usize) -> f32 {
        self.leads.as_flattened().as_flattened()[cell]
    }

    /// Finds every lead, and returns the largest change in the last sweep.
    pub(super) fn settle(&mut self) -> f32 {
        if self.links.iter().all(Vec::is_empty) {
            sweep(self, 0.0, Policy::Chosen);
            return 0.0;
        }
        sweep(self, LEAST_TOLL, Policy::Chosen);
        // A toll that is still being paid off changes some value by all of itself.
        if self.sweep_until(LEAST_TOLL / 2.0, LEAST_TOLL, PATIENCE) > LEAST_TOLL / 2.0 {
            for toll in TOLLS {
                self.sweep_warily(toll / 2.0, toll);
            }
        }
        sweep(self, 0.0, Policy::Kept);
        self.sweep_until(TOLERANCE, 0.0, PATIENCE)
    }

    /// Sweeps until choosing afresh changes next to nothing. Most sweeps keep the choices, which is far quicker.
    fn sweep_until(&mut self, tolerance: f32, toll: f32, most_rounds: usize) -> f32 {
        let mut change = f32::INFINITY;
        for _ in 0..most_rounds {
            change = sweep(self, toll, Policy::Chosen);
            if change <= tolerance {
                break;
            }
            let goal = tolerance.max(change / 300.0);
            for _ in 0..KEPT_SWEEPS {
                if sweep(self, toll, Policy::Kept) <= goal {
                    break;
                }
            }
        }
        change
    }

    /// Chooses afresh in every sweep, which is sure to settle.
    fn sweep_warily(&mut self, tolerance: f32, toll: f32) {
        // The first sweep still meets the toll before.
        for count in 0..MOST_SWEEPS {
            if sweep(self, toll, Policy::Chosen) <= tolerance && count > 0 {
                break;
            }
        }
    }
}

/// With which draws each side passes in a sweep.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Policy {
    Chosen,
    Kept,
}

/// Unlike `f32::max` it is one instruction, since it need not think of NaN.
#[inline(always)]
fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// Updates each block from the latest leads, and returns the largest change.
#[multiversion(targets("x86_64+avx2"))]
fn sweep(system: &mut System, toll: f32, policy: Policy) -> f32 {
    match system.odds.len() {
        // Four sticks or pyramids are the usual case, and are much quicker unrolled.
        5 => sweep_with(system, 5, toll, policy),
        draws => sweep_with(system, draws, toll, policy),
    }
}

#[inline(always)]
fn sweep_with(system: &mut System, draws: usize, toll: f32, policy: Policy) -> f32 {
    let (odds, bests) = (&system.odds[..draws], &mut system.bests[..draws]);
    let mut changes = [0.0; LANES];
    for (block, leads) in system.leads.iter_mut().enumerate() {
        bests.copy_from_slice(&system.exits[block * draws..][..draws]);
        let worths = system.worths.as_flattened().as_flattened().as_flattened();
        let cells = bests.as_flattened_mut().as_flattened_mut();
        for link in &system.links[block] {
            let best = &mut cells[link.from as usize];
            *best = max(*best, worths[link.to as usize]);
        }

        let moves = &mut system.policies[block * draws..][..draws];
        if policy == Policy::Chosen {
            let least_gains = &system.least_gains[block * draws..][..draws];
            choose(odds, least_gains, bests, moves);
        }
        let found = solve_pairs(bests, moves);
        for side in 0..2 {
            let (old, new) = (leads[side], found[side]);
            changes = from_fn(|lane| max(changes[lane], (new[lane] - old[lane]).abs()));
            let paid = new.map(|lead| max(lead - toll, -max(-lead - toll, 0.0)));
            system.worths[block][side] = [paid, paid.map(|lead| -lead)];
        }
        *leads = found;
    }
    changes.into_iter().fold(0.0, max)
}

/// Finds with which draws each side of eight pairs does best to move, given the best move that each has but for a pass.
#[inline(always)]
fn choose(odds: &[f32], least_gains: &[Sides], bests: &[Sides], moves: &mut [Sides]) {
    for side in 0..2 {
        for (draw, &chance) in odds.iter().enumerate() {
            // Suppose that a pass were worth just what this move is. If the other side would then gain less by its
            // turn than this one does, a pass is really worth more. If neither would gain, nobody need ever move.
            let best = bests[draw][side];
            let own = gain(odds, least_gains, bests, side, best);
            let reply = from_fn(|lane| -best[lane] - own[lane]);
            let other = gain(odds, least_gains, bests, 1 - side, reply);
            moves[draw][side] = from_fn(|lane| {
                let margin = own[lane] - other[lane];
                let margin = if margin == 0.0 { -best[lane] } else { margin };
                let passes = margin + least_gains[draw][side][lane] > 0.0;
                if passes { 0.0 } else { chance }
            });
        }
    }
}

/// The leads of both sides of eight pairs, if they move with these odds.
#[inline(always)]
fn solve_pairs(bests: &[Sides], moves: &[Sides]) -> Sides {
    // For each side: the odds that it moves, and what those moves add to its lead.
    let mut moving = [[0.0; LANES]; 2];
    let mut earned = [[0.0; LANES]; 2];
    for (best, odds) in bests.iter().zip(moves) {
        for side in 0..2 {
            moving[side] = from_fn(|lane| moving[side][lane] + odds[side][lane]);
            earned[side] = from_fn(|lane| earned[side][lane] + odds[side][lane] * best[side][lane]);
        }
    }
    let lead = |own: usize, other: usize, lane: usize| {
        let waiting = 1.0 - moving[own][lane];
        let ending = moving[own][lane] + waiting * moving[other][lane];
        // Where neither side ever moves, nothing is earned and the game is even.
        (earned[own][lane] - waiting * earned[other][lane]) / max(ending, f32::MIN_POSITIVE)
    };
    [
        from_fn(|lane| lead(0, 1, lane)),
        from_fn(|lane| lead(1, 0, lane)),
    ]
}

/// What a side expects of its draw, beyond a pass that is worth so much.
#[inline(always)]
fn gain(odds: &[f32], least_gains: &[Sides], bests: &[Sides], side: usize, pass: Lanes) -> Lanes {
    let mut sum = [0.0; LANES];
    for ((&chance, least), best) in odds.iter().zip(least_gains).zip(bests) {
        for lane in 0..LANES {
            sum[lane] += chance * max(best[side][lane] - pass[lane], least[side][lane]);
        }
    }
    sum
}
