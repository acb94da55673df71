//! Moves of several legs: a search through every order in which some counts can be spent.

use foldhash::HashSet;
use raceboard_core::{Draw, Kind, Trip};

use super::node::{Leg, Node, Played};
use super::{Move, State, slots};
use crate::Described;
use crate::compile::Way;
use crate::file::{Must, Order, When};

pub(super) struct Search<'a> {
    game: &'a Described,
    draw: Draw,
    /// So many first legs are wanted in every order. After them, each result is looked for once.
    free: usize,
    /// How many more nodes it may visit.
    visits_left: usize,
    seen: HashSet<Node>,
    /// The legs that are being tried, of each node from the root down.
    legs: Vec<Leg>,
    so_far: Move,
    /// The moves that play as much as the rules ask, of those found, and how much that is.
    found: Vec<Move>,
    best: Played,
    thrown: u8,
    has_found_win: bool,
    /// The moves that win, however little they play.
    short_wins: Vec<Move>,
}

impl<'a> Search<'a> {
    fn new(game: &'a Described, draw: Draw, free: usize, most: usize) -> Self {
        Self {
            game,
            draw,
            free,
            visits_left: most,
            seen: HashSet::default(),
            legs: Vec::new(),
            so_far: Move::default(),
            found: Vec::new(),
            best: Played::default(),
            thrown: 0,
            has_found_win: false,
            short_wins: Vec::new(),
        }
    }

    /// A move for every result, and perhaps more than one. A pass is not among them.
    pub(super) fn results(game: &'a Described, state: &State, draw: Draw) -> Vec<Move> {
        Self::orders(game, state, draw, 0, usize::MAX).unwrap_or_default()
    }

    /// The same for every order of the `free` first legs, unless that takes more than `most` nodes.
    pub(super) fn orders(
        game: &'a Described,
        state: &State,
        draw: Draw,
        free: usize,
        most: usize,
    ) -> Option<Vec<Move>> {
        let root = game.root(state, draw);
        let mut search = Self::new(game, draw, free, most);
        search.thrown = root.left.len() as u8;
        search.go_on(&root, 0);
        // No rule makes a player miss a win.
        if !search.has_found_win {
            search.found.append(&mut search.short_wins);
        }
        (search.visits_left > 0).then_some(search.found)
    }

    /// The node that the first legs of a legal move lead to.
    pub(super) fn node_after(
        game: &'a Described,
        state: &State,
        draw: Draw,
        made: &[Trip],
    ) -> Option<Node> {
        let mut search = Self::new(game, draw, 0, 0);
        made.iter().try_fold(game.root(state, draw), |node, trip| {
            let all = node.those(|_| true);
            search.legs.clear();
            search.add_legs(&node, all);
            search.add_entries_by_sum(&node, all, 0);
            let is_it = |leg: &&Leg| {
                let way = game.ways.get(leg.way);
                (way.from, way.to, way.motion) == (trip.from, trip.to, trip.motion)
            };
            let leg = *search.legs.iter().find(is_it)?;
            game.pawns_on(&node, trip.from).find_map(|pawn| {
                let mut next = node;
                game.advance(&mut next, leg, pawn).ok().map(|()| next)
            })
        })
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
        let mut rest = *node;
        rest.lose(first);
        self.go_on(&rest, depth);
    }

    /// Goes on by each leg of some counts, and says whether there is any.
    fn try_legs(&mut self, node: &Node, counts: u8, depth: usize) -> bool {
        let first = self.legs.len();
        self.add_legs(node, counts);
        self.add_entries_by_sum(node, counts, first);
        if depth == 0 && self.game.listed.openers.has(self.draw) {
            self.insist(first, |game, way| game.is_own_block(&node.state, way.from));
        }
        if self.game.file.must_hit {
            self.insist(first, |game, way| game.would_hit(node, way));
        }
        let mut has_any = false;
        for index in first..self.legs.len() {
            let leg = self.legs[index];
            for pawn in self.game.pawns_on(node, self.game.ways.get(leg.way).from) {
                let mut next = *node;
                if self.game.advance(&mut next, leg, pawn).is_ok() {
                    has_any = true;
                    self.so_far.0[depth] = leg.way;
                    self.visit(&next, depth + 1);
                    self.so_far.0[depth] = 0;
                }
            }
        }
        self.legs.truncate(first);
        has_any
    }

    fn visit(&mut self, node: &Node, depth: usize) {
        if depth == self.free {
            self.seen.clear();
        }
        // One leg alone is seldom reached twice, and most moves have no more.
        let is_new = depth <= self.free.max(1) || self.seen.insert(*node);
        if is_new && self.visits_left > 0 {
            self.visits_left -= 1;
            self.go_on(node, depth);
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
        let is_start =
            |game: &Described, way: &Way| game.tables.layout.kind(way.from) == Kind::Start;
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
                    let enters = is_start(game, game.ways.get(way));
                    self.legs.extend(enters.then_some(Leg { way, spends }));
                });
            }
        }
        if game.file.enter.forced && self.legs.len() > before {
            self.insist(first, is_start);
        }
    }

    /// Keeps only those of a node's legs that are wanted, if any is.
    fn insist(&mut self, first: usize, is_wanted: impl Fn(&Described, &Way) -> bool) {
        let game = self.game;
        let is_wanted = |leg: &Leg| is_wanted(game, game.ways.get(leg.way));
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
            self.has_found_win = false;
        }
        if node.state.winner.is_some() {
            self.has_found_win |= played == self.best;
            self.short_wins.push(self.so_far);
        }
        if played == self.best {
            self.found.push(self.so_far);
        }
    }
}
