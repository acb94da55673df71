//! Asking a game for the moves of a set. Of solving by sets, only this is compiled for each game.

use foldhash::HashMap;
use raceboard_core::{Draw, Game, Position, Turn};

use super::neighbours::{Neighbours, Trips, Way, Window};
use super::system;
use crate::solve::Halt;
use crate::solve::numbering::{Key, Set, Sets, has_home};

/// What a move does besides its trips.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Effect {
    /// The index of its draw.
    pub(super) draw: u16,
    pub(super) is_other_side: bool,
    /// Whether it changes nothing but the turn.
    pub(super) is_pass: bool,
    /// The number of the counters' values after it.
    pub(super) memory: u32,
}

/// The moves of a set. Many positions share each way, so it has a bit for each [cell](super::system::cell).
#[derive(Default)]
pub(super) struct Survey<'a> {
    /// By cell.
    pub(super) keys: Vec<Key>,
    pub(super) ways: Vec<(Way<'a>, Effect)>,
    /// For each way in turn, so many words of bits.
    takers: Vec<u64>,
    words: usize,
    /// The cells and draws that win at once.
    pub(super) wins: Vec<(usize, u16)>,
}

/// Where the takers of a way begin.
type Known = u32;
const UNKNOWN: Known = Known::MAX;

/// What one thread needs, to survey one set after another.
pub(super) struct Surveyor<'a, G: Game> {
    game: &'a G,
    sets: &'a Sets,
    /// Whether the pawns of every colouring fit on the board, so that they need not be checked.
    always_fit: bool,
    /// Whether a move's [number](Game::move_number) tells all: it says nothing of counters or of goal squares.
    trusts_numbers: bool,
    draws: Vec<Draw>,
    moves: Vec<G::Move>,
    neighbours: Neighbours<'a>,
    /// The moves that have been met in this set: by what they do, and by their seat, draw and number.
    by_trips: HashMap<(Trips, Effect), Known>,
    by_number: Vec<[Known; 256]>,
    numbered: Vec<(usize, u8)>,
    survey: Survey<'a>,
}

impl<'a, G: Game> Surveyor<'a, G> {
    pub(super) fn new(game: &'a G, sets: &'a Sets, window: Window<'a>) -> Self {
        let spec = game.spec();
        let draws = Vec::from_iter(spec.chance.odds(Default::default()).map(|(draw, _)| draw));
        Self {
            game,
            sets,
            always_fit: super::has_one_track(spec),
            trusts_numbers: spec.board.counters().is_empty() && has_home(&spec.board),
            neighbours: Neighbours::new(spec, sets, window),
            by_trips: HashMap::default(),
            by_number: vec![[UNKNOWN; 256]; 2 * draws.len()],
            numbered: Vec::new(),
            moves: Vec::new(),
            survey: Survey::default(),
            draws,
        }
    }

    pub(super) fn survey(&mut self, set: &Set) -> Result<&Survey<'a>, Halt> {
        let colourings = self.sets.colourings(set);
        let memories = self.sets.memories.count() as usize;
        self.turn_to(set);
        self.survey
            .clear(system::cells(colourings.pairs.len() * memories));
        let mut moves = std::mem::take(&mut self.moves);
        for (index, ranks) in colourings.pairs.iter().enumerate() {
            for memory in 0..memories {
                for (side, &rank) in ranks.iter().enumerate() {
                    let key = colourings.keys[usize::from(rank)];
                    let mut position = self.neighbours.position(key);
                    if memory > 0 {
                        position.memory = self.sets.memories.memory(memory);
                    }
                    let cell = system::cell(index * memories + memory, side);
                    self.survey.keys[cell] = key;
                    self.list(&position, cell, &mut moves)?;
                }
            }
        }
        self.moves = moves;
        Ok(&self.survey)
    }

    fn turn_to(&mut self, set: &Set) {
        self.neighbours.enter(set);
        self.by_trips.clear();
        for (row, number) in self.numbered.drain(..) {
            self.by_number[row][usize::from(number)] = UNKNOWN;
        }
    }

    /// Lists the moves of one position, unless it cannot occur or is won.
    #[inline(always)]
    fn list(
        &mut self,
        position: &Position,
        cell: usize,
        moves: &mut Vec<G::Move>,
    ) -> Result<(), Halt> {
        let game = self.game;
        let state = match self.always_fit {
            true => game.arrange(position).ok(),
            false => position.state(game).ok(),
        };
        let Some(state) = state.filter(|state| game.turn(state).mover().is_some()) else {
            return Ok(());
        };
        for draw in 0..self.draws.len() {
            let row = 2 * draw + position.turn.index();
            moves.clear();
            game.essential_moves(&state, self.draws[draw], moves);
            for &mv in &*moves {
                let number = game.move_number(mv);
                let mut known = number.map_or(UNKNOWN, |at| self.by_number[row][usize::from(at)]);
                if known == UNKNOWN {
                    match self.make(position, &state, (draw, mv), cell)? {
                        Some(found) => known = found,
                        None => continue,
                    }
                }
                self.survey.takers[known as usize + cell / 64] |= 1 << (cell % 64);
            }
        }
        Ok(())
    }

    /// Makes a move, and finds where it leads. One that ends the game leads nowhere.
    #[inline(never)]
    fn make(
        &mut self,
        position: &Position,
        state: &G::State,
        (draw, mv): (usize, G::Move),
        cell: usize,
    ) -> Result<Option<Known>, Halt> {
        let game = self.game;
        let (mut after, mut trips) = (*state, Trips::default());
        game.play(&mut after, self.draws[draw], mv, &mut trips);
        let next = match game.turn(&after) {
            Turn::Draws(next) => next,
            Turn::Won(team) => {
                let wins = team == game.spec().team(position.turn);
                self.survey.wins.extend(wins.then_some((cell, draw as u16)));
                return Ok(None);
            }
        };
        let memory = game.memory(&after);
        let effect = Effect {
            draw: draw as u16,
            is_other_side: next != position.turn,
            is_pass: trips.is_empty() && next != position.turn && memory == position.memory,
            memory: self.sets.memories.number(memory) as u32,
        };
        if let Some(&known) = self.by_trips.get(&(trips, effect)) {
            return Ok(Some(known));
        }
        let Some(way) = self.neighbours.follow(trips) else {
            let result = Position::of(game, &after, Default::default());
            let way = self.neighbours.find(&result).ok_or(Halt::OutOfOrder)?;
            return Ok(Some(self.survey.add(way, effect)));
        };
        let known = self.survey.add(way, effect);
        match game.move_number(mv) {
            Some(number) if self.trusts_numbers && !way.goes_home() => {
                let row = 2 * draw + position.turn.index();
                self.by_number[row][usize::from(number)] = known;
                self.numbered.push((row, number));
            }
            _ => _ = self.by_trips.insert((trips, effect), known),
        }
        Ok(Some(known))
    }
}

impl<'a> Survey<'a> {
    fn clear(&mut self, cells: usize) {
        self.keys.resize(cells, 0);
        self.ways.clear();
        self.takers.clear();
        self.words = cells.div_ceil(64);
        self.wins.clear();
    }

    #[inline(always)]
    fn add(&mut self, way: Way<'a>, effect: Effect) -> Known {
        let known = self.takers.len();
        self.ways.push((way, effect));
        self.takers.resize(known + self.words, 0);
        known as Known
    }

    /// Visits the cells from which a move takes the way with this index.
    #[inline(always)]
    pub(super) fn takers(&self, way: usize, mut visit: impl FnMut(usize)) {
        for (word, &bits) in self.takers[way * self.words..][..self.words]
            .iter()
            .enumerate()
        {
            let mut bits = bits;
            while bits != 0 {
                visit(64 * word + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
    }
}
