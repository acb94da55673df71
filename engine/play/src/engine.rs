//! The seam between typed and untyped code: all that the engine can do with a rule set, behind one trait object.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use raceboard_ai::{Solved, Solver, Table, Temperament, Tie, Unsolvable, Watch};
use raceboard_core::{Game, Referee};

use crate::arena::playout::{Contestant, Lineup, Playout};
use crate::bot::Bot;
use crate::brain::Brain;
use crate::computer::Think;
use crate::rules::Options;
use crate::shelf::Shelf;
use crate::training::Learned;
use crate::{Error, Home, Player, Rules, SolveSize, Trained, Training, files};

pub(crate) trait Engine: Send + Sync {
    fn referee(&self) -> &dyn Referee;
    fn brain(&self, player: &Player, threads: usize) -> Result<Box<dyn Think>, Error>;
    fn lineup(
        &self,
        rules: &Rules,
        players: &[&Player],
        move_time: Duration,
    ) -> Result<Box<dyn Playout>, Error>;

    fn learn(&self, threads: usize, watch: &Watch) -> Result<bool, Error>;
    fn train(&self, training: &Training, watch: &Watch) -> Result<Trained, Error>;
    /// The [spread](Temperament::spread) as the table measures it, or else the weights, and whether it was the table.
    fn spread(&self) -> Result<Option<(f64, bool)>, Error>;

    fn positions(&self) -> Result<u64, Unsolvable>;
    fn solve_size(&self) -> Result<SolveSize, Unsolvable>;
    fn solve(&self, watch: &Watch) -> Result<(Solved, PathBuf), Error>;
    fn stored_table(&self) -> Result<Option<(Solved, PathBuf)>, Error>;
}

/// A rule set that still knows its type.
pub(crate) struct Loaded<G> {
    pub(crate) game: Arc<G>,
    pub(crate) tie: Tie,
    pub(crate) home: Home,
    /// The weights in use, once they have been looked for.
    pub(crate) learned: Mutex<Option<Arc<Learned>>>,
    /// Held during a first lesson, so that all who need one wait for the same.
    pub(crate) lesson: Mutex<()>,
    exact_spread: OnceLock<f64>,
}

impl<G: Game> Loaded<G> {
    pub(crate) fn new(game: G, options: &Options, home: &Home) -> Self {
        Self {
            game: Arc::new(game),
            tie: Tie::new::<G>(options),
            home: home.clone(),
            learned: Mutex::default(),
            lesson: Mutex::default(),
            exact_spread: OnceLock::new(),
        }
    }

    fn tables(&self) -> Shelf<'_> {
        Shelf {
            folder: self.home.tables(),
            extension: "table",
            tie: &self.tie,
        }
    }

    pub(crate) fn open_table(&self) -> Result<Option<(Table, PathBuf)>, Error> {
        self.tables()
            .find(|file| Table::open(&*self.game, &self.tie, file))
    }
}

impl<G: Game> Engine for Loaded<G> {
    fn referee(&self) -> &dyn Referee {
        &*self.game
    }

    fn brain(&self, player: &Player, threads: usize) -> Result<Box<dyn Think>, Error> {
        Ok(Box::new(Brain::new(self, player, threads)?))
    }

    fn lineup(
        &self,
        rules: &Rules,
        players: &[&Player],
        move_time: Duration,
    ) -> Result<Box<dyn Playout>, Error> {
        let contestant = |player: &&Player| match player {
            Player::Command(command) => {
                let mut bot = Bot::new(command, rules, move_time, true)?;
                bot.start().map_err(Error::Input)?;
                Ok(Contestant::Bot(bot))
            }
            _ => Brain::new(self, player, 1)
                .map(Box::new)
                .map(Contestant::Brain),
        };
        let players = players
            .iter()
            .map(contestant)
            .collect::<Result<_, Error>>()?;
        Ok(Box::new(Lineup {
            game: Arc::clone(&self.game),
            players,
        }))
    }

    fn learn(&self, threads: usize, watch: &Watch) -> Result<bool, Error> {
        self.learn_if_new(threads, watch)
    }

    fn train(&self, training: &Training, watch: &Watch) -> Result<Trained, Error> {
        self.run_training(training, watch)
    }

    fn spread(&self) -> Result<Option<(f64, bool)>, Error> {
        Ok(match self.open_table()? {
            Some((table, _)) => Some((
                *self
                    .exact_spread
                    .get_or_init(|| Temperament::measure(&*self.game, &table).spread()),
                true,
            )),
            None => self
                .learned()?
                .map(|learned| (learned.temperament.spread(), false)),
        })
    }

    fn positions(&self) -> Result<u64, Unsolvable> {
        Ok(Solver::new(&*self.game)?.positions())
    }

    fn solve_size(&self) -> Result<SolveSize, Unsolvable> {
        Solver::new(&*self.game).map(|solver| SolveSize {
            positions: solver.positions(),
            memory: solver.memory(),
        })
    }

    fn solve(&self, watch: &Watch) -> Result<(Solved, PathBuf), Error> {
        let (solver, path) = (
            Solver::new(&*self.game).map_err(Error::input)?,
            self.tables().path(),
        );
        // Better to learn now than after the work that the folder cannot be made.
        std::fs::create_dir_all(self.home.tables()).map_err(|cause| Error::Write {
            path: path.clone(),
            cause,
        })?;
        let solution = solver.solve(watch).ok_or(Error::Cancelled)?;
        files::write_with(&path, |file| solution.write(&self.tie, file))?;
        Ok((solution.solved, path))
    }

    fn stored_table(&self) -> Result<Option<(Solved, PathBuf)>, Error> {
        Ok(self
            .open_table()?
            .map(|(table, path)| (table.solved(), path)))
    }
}
