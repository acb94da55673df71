//! Moves of several legs: a search through every order in which some counts can be spent.

use arrayvec::ArrayVec;
use foldhash::HashSet;
use raceboard_core::{Draw, Kind, MAX_PAWNS, Place};

use super::turn::Gains;
use super::{Move, State, slots};
use crate::Described;
use crate::compile::{Count, MOST_COUNTS};
use crate::file::{Must, Order, When};

/// A leg earns at most one bonus, so there are never more counts than a throw began with.
pub(crate) type Counts = ArrayVec<Count, MOST_COUNTS>;

/// A pawn that was in a block when the move began.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Parted {
    now: Place,
    block: Place,
}

/// How much of a throw has been played. More counts come before more steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Played {
    counts: u8,
    steps: u16,
}

/// A move that is under way.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Node {
    state: State,
    left: Counts,
    played: Played,
    gains: Gains,
    /// In ascending order, and empty unless blocks must move apart.
    parted: ArrayVec<Parted, MAX_PAWNS>,
}

/// A leg that could come next.
#[derive(Clone, Copy, Debug)]
struct Leg {
    way: u16,
    /// A bit for each of the counts that it spends.
    spends: u8,
}

pub(super) struct Search<'a> {
    game: &'a Described,
    draw: Draw,
    /// So many first legs are wanted in every order. After them, each result is looked for once.
    free: usize,
    most: usize,
    seen: HashSet<Node>,
    /// The legs that are being tried, of each node from the root down.
    legs: Vec<Leg>,
    so_far: Move,
    /// The moves that play as much as the rules ask, of those found, and how much that is.
    found: Vec<Move>,
    best: Played,
    thrown: u8,
}

impl<'a> Search<'a> {
    /// A move for every result, and perhaps more than one. A pass is not among them.
    pub(super) fn results(game: &'a Described, state: &State, draw: Draw) -> Vec<Move> {
        Self::orders(game, state, draw, 0, usize::MAX).unwrap_or_default()
    }

    /// The same for every order of the `free` first legs, unless that makes more than `most`.
    pub(super) fn orders(
        game: &'a Described,
        state: &State,
        draw: Draw,
        free: usize,
        most: usize,
    ) -> Option<Vec<Move>> {
        let root = Node {
            state: *state,
            left: game.counts_in_hand(state, draw),
            played: Played::default(),
            gains: Gains::default(),
            parted: game.pawns_that_part(state),
        };
        let mut search = Self {
            game,
            draw,
            free,
            most,
            seen: HashSet::default(),
            legs: Vec::new(),
            so_far: Move::default(),
            found: Vec::new(),
            best: Played::default(),
            thrown: root.left.len() as u8,
        };
        search.go_on(&root, 0);
        (search.found.len() <= most).then_some(search.found)
    }

    /// Finds each way to go on from a node that so many legs have led to.
    fn go_on(&mut self, node: &Node, depth: usize) {
        if node.left.is_empty() || node.state.winner.is_some() {
            return self.finish(node, depth);
        }
        let counts = &self.game.tables.counts;
        let (thrown, bonuses) = (
            node.those(|count| !counts.is_bonus(count)),
            node.those(|count| counts.is_bonus(count)),
        );
        let first = match self.game.file.bonus.when {
            When::AtOnce if bonuses != 0 => bonuses,
            When::Last if thrown != 0 => thrown,
            _ => thrown | bonuses,
        };
        if self.try_legs(node, first, depth) {
            return;
        }
        // Those that had to come first are lost.
        let left = node.without(first);
        self.go_on(
            &Node {
                left,
                ..node.clone()
            },
            depth,
        );
    }

    /// Goes on by each leg of some counts, and says whether there is any.
    fn try_legs(&mut self, node: &Node, counts: u8, depth: usize) -> bool {
        let first = self.legs.len();
        self.add_legs(node, counts);
        self.add_entries_by_sum(node, counts, first);
        if depth == 0 && self.game.listed.openers.has(self.draw) {
            self.insist(first, |game, from| game.is_own_block(&node.state, from));
        }
        let mut has_any = false;
        for index in first..self.legs.len() {
            let leg = self.legs[index];
            for pawn in self.game.pawns_on(node, self.game.ways.get(leg.way).from) {
                if let Some(next) = self.game.after(node, leg, pawn) {
                    has_any = true;
                    self.so_far.0[depth] = leg.way;
                    self.visit(next, depth + 1);
                    self.so_far.0[depth] = 0;
                }
            }
        }
        self.legs.truncate(first);
        has_any
    }

    fn visit(&mut self, node: Node, depth: usize) {
        if depth == self.free {
            self.seen.clear();
        }
        // One leg alone is seldom reached twice, and most moves have no more.
        let is_new = depth <= self.free.max(1) || self.seen.insert(node.clone());
        if is_new && self.found.len() <= self.most {
            self.go_on(&node, depth);
        }
    }

    fn add_legs(&mut self, node: &Node, counts: u8) {
        let table = &self.game.tables.counts;
        let thrown = node
            .left
            .iter()
            .copied()
            .filter(|&count| !table.is_bonus(count));
        let due = match self.game.file.spend.order {
            Order::Any => None,
            Order::HighFirst => thrown.max(),
            Order::LowFirst => thrown.min(),
        };
        for index in slots(counts.into()) {
            let count = node.left[index];
            let is_due = due.is_none_or(|due| due == count) || table.is_bonus(count);
            if is_due && !node.left[..index].contains(&count) {
                let spends = 1 << index;
                self.game.each_leg(&node.state, count, |way| {
                    self.legs.push(Leg { way, spends })
                });
            }
        }
    }

    fn add_entries_by_sum(&mut self, node: &Node, counts: u8, first: usize) {
        let game = self.game;
        if !game.file.enter.by_sum || game.is_all_in(&node.state) {
            return;
        }
        let table = &game.tables.counts;
        let is_start = |game: &Described, place| game.tables.layout.kind(place) == Kind::Start;
        let thrown = counts & node.those(|count| !table.is_bonus(count));
        let before = self.legs.len();
        for spends in
            (1..=thrown).filter(|spends| spends & !thrown == 0 && !spends.is_power_of_two())
        {
            let sum = slots(spends.into())
                .map(|index| i32::from(table.steps(node.left[index])))
                .sum();
            if let Some(count) = table
                .find(sum)
                .filter(|&count| game.tables.entering.on.has(count))
            {
                game.each_leg(&node.state, count, |way| {
                    let enters = is_start(game, game.ways.get(way).from);
                    self.legs.extend(enters.then_some(Leg { way, spends }));
                });
            }
        }
        if game.file.enter.forced && self.legs.len() > before {
            self.insist(first, is_start);
        }
    }

    /// Keeps only those of a node's legs that begin on a wanted place, if any does.
    fn insist(&mut self, first: usize, is_wanted: impl Fn(&Described, Place) -> bool) {
        let game = self.game;
        let is_wanted = |leg: &Leg| is_wanted(game, game.ways.get(leg.way).from);
        if self.legs[first..].iter().any(is_wanted) {
            self.legs
                .extract_if(first.., |leg| !is_wanted(leg))
                .for_each(drop);
        }
    }

    /// Keeps a move that can go no further, if it plays enough.
    fn finish(&mut self, node: &Node, depth: usize) {
        let played = match self.game.file.spend.must {
            _ if depth == 0 => return,
            // Otherwise a last pawn that needs one die alone could never finish.
            Must::All if node.played.counts < self.thrown && node.state.winner.is_none() => return,
            Must::Any | Must::All => Played::default(),
            Must::Most => Played {
                steps: 0,
                ..node.played
            },
            Must::Highest => node.played,
        };
        if played > self.best {
            self.best = played;
            self.found.clear();
        }
        if played == self.best {
            self.found.push(self.so_far);
        }
    }
}

impl Node {
    /// A bit for each count that is wanted.
    fn those(&self, is_wanted: impl Fn(Count) -> bool) -> u8 {
        let bit = |(index, &count): (usize, &Count)| u8::from(is_wanted(count)) << index;
        self.left.iter().enumerate().map(bit).sum()
    }

    fn without(&self, counts: u8) -> Counts {
        let kept = (0..self.left.len()).filter(|index| counts >> index & 1 == 0);
        kept.map(|index| self.left[index]).collect()
    }
}

impl Described {
    pub(super) fn is_own_block(&self, state: &State, place: Place) -> bool {
        let own = self.standing(state, place)
            & self.roster.own(state.turn)
            & self.roster.company[place.index()];
        self.file.block.is_stack(own.count_ones())
    }

    fn pawns_that_part(&self, state: &State) -> ArrayVec<Parted, MAX_PAWNS> {
        let own = if self.file.block.apart {
            self.roster.own(state.turn)
        } else {
            0
        };
        let places = slots(own).map(|slot| state.place(slot));
        let parted = |now| Parted {
            now,
            block: self.spec.board.cell(now),
        };
        places
            .filter(|&place| self.is_own_block(state, place))
            .map(parted)
            .collect()
    }

    /// The pawns on a place that can be told apart: one from each block by its number, and any other as `None`.
    fn pawns_on<'a>(
        &self,
        node: &'a Node,
        place: Place,
    ) -> impl Iterator<Item = Option<usize>> + use<'a> {
        let there = (0..node.parted.len()).filter(move |&index| node.parted[index].now == place);
        let own = || node.state.on(place) & self.roster.own(node.state.turn);
        let has_other =
            node.parted.is_empty() || there.clone().count() < own().count_ones() as usize;
        let distinct = there.filter(|&index| !node.parted[..index].contains(&node.parted[index]));
        has_other
            .then_some(None)
            .into_iter()
            .chain(distinct.map(Some))
    }

    /// The node after a leg of a `pawn`, unless that would bring a block together again.
    #[inline]
    fn after(&self, node: &Node, leg: Leg, pawn: Option<usize>) -> Option<Node> {
        let counts = &self.tables.counts;
        let mut next = Node {
            left: node.without(leg.spends),
            ..node.clone()
        };
        let (end, bonus) = self.make_leg(
            &mut next.state,
            self.ways.get(leg.way),
            &mut next.gains,
            &mut (),
        );
        for count in slots(leg.spends.into())
            .map(|index| node.left[index])
            .filter(|&count| !counts.is_bonus(count))
        {
            next.played.counts += 1;
            next.played.steps += u16::from(counts.steps(count).unsigned_abs());
        }
        next.left.extend(bonus);

        if let Some(Parted { block, .. }) = pawn.map(|index| next.parted.remove(index))
            && self.tables.layout.kind(end) == Kind::Square
        {
            let cell = |place| self.spec.board.cell(place);
            if next
                .parted
                .iter()
                .any(|other| other.block == block && cell(other.now) == cell(end))
            {
                return None;
            }
            next.parted.push(Parted { now: end, block });
            next.parted.sort_unstable();
        }
        Some(next)
    }
}
