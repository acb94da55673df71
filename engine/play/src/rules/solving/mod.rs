//! Solving a rule set, and keeping what the user wants of it.

pub(crate) mod exam;
mod first_use;
mod layers;
mod needs;
pub(crate) mod sample;

use std::path::PathBuf;

use raceboard_ai::{Order, Solved, Solver, Table, Watch};

use super::artifacts::is_damage;
use super::rule_set::RuleSet;
use super::tables::{ENDGAME, TABLE};
use crate::error::Error;
use crate::parallel::on_pool;
use crate::storage::Home;
use first_use::QUICK_POSITIONS;
use layers::{Layers, Stop};
pub use needs::Needs;
use sample::{SAMPLE, Sample};

/// What is kept of a solve.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Keep {
    /// The value of every position, for `perfect`, hints and reviews.
    #[default]
    Table,
    /// The game's value, with a sample of valued positions for `train` and of other decisions for `grade`.
    Sample,
    /// The table of the positions in which the two sides together have at most so many pawns still to bring Home. The
    /// [`Coach`](crate::coach::Coach) uses it where it reaches.
    Endgame(usize),
}

/// How to solve.
#[derive(Clone, Copy, Debug, Default)]
pub struct Solving {
    /// What to keep.
    pub keep: Keep,
    /// Whether to solve although that is stored already. A larger endgame stays even so.
    pub again: bool,
    /// The most bytes of memory that it may need, if not what is free.
    pub memory: Option<u64>,
    /// The same for the disk.
    pub disk: Option<u64>,
    /// How many threads work.
    pub threads: usize,
}

/// What came of a solve.
#[derive(Clone, Debug)]
pub struct Solution {
    /// Its figures.
    pub solved: Solved,
    /// What is kept of it.
    pub kept: Keep,
    /// The table or the sample.
    pub path: PathBuf,
}

impl Solution {
    /// The file of decisions that comes with a sample.
    pub fn decisions(&self) -> Option<PathBuf> {
        (self.kept == Keep::Sample).then(|| sample::decisions_beside(&self.path))
    }
}

impl RuleSet {
    /// The most pawns that are not Home in the positions to solve.
    fn pawns_for(&self, keep: Keep) -> usize {
        let all = 2 * self.spec().pawns;
        match keep {
            Keep::Endgame(pawns) => pawns.min(all),
            _ => all,
        }
    }

    /// An endgame that has all the pawns is the whole table.
    fn in_effect(&self, keep: Keep) -> Keep {
        match keep {
            Keep::Endgame(pawns) if pawns >= 2 * self.spec().pawns => Keep::Table,
            keep => keep,
        }
    }

    fn file_for(&self, home: &Home, keep: Keep) -> PathBuf {
        let ending = match self.in_effect(keep) {
            Keep::Table => TABLE,
            Keep::Sample => SAMPLE,
            Keep::Endgame(_) => ENDGAME,
        };
        self.tables(home, ending).path()
    }

    /// By sets where the rules allow it, unless a stopped solve has left layers by Homes to go on from.
    fn solver(&self, keep: Keep) -> Result<Solver<'_>, String> {
        let fingerprint = self.engine.fingerprint();
        let solver = |order| self.engine.solver(self.pawns_for(keep), order);
        let begun = || {
            let first = layers::by_homes(&self.home, fingerprint, 0);
            let first = self.home.store().open(&first).ok()?;
            let by_homes = solver(Order::Homes).ok()?;
            by_homes.read_layer(fingerprint, 0, first).ok()?;
            Some(by_homes)
        };
        // A sample has layers of its own.
        let begun = (keep != Keep::Sample).then(begun).flatten();
        let solver = begun.map_or_else(|| solver(Order::Sets), Ok);
        solver.map_err(|reason| reason.to_string())
    }

    fn layers<'a>(&'a self, home: &'a Home, solver: &'a Solver, keep: Keep) -> Layers<'a> {
        Layers {
            home,
            solver,
            fingerprint: self.engine.fingerprint(),
            pawns: self.pawns_for(keep),
            are_for_sample: keep == Keep::Sample,
        }
    }

    /// The stored endgame, if it is whole and reaches at least so many `pawns`.
    fn stored_endgame(&self, pawns: usize) -> Option<Solution> {
        let found = self
            .tables(&self.home, ENDGAME)
            .find(|file| self.engine.open_table(file));
        let (table, path) = found.ok()??;
        let reach = table.endgame().filter(|&reach| reach >= pawns)?;
        table.verify().ok().map(|()| Solution {
            solved: table.solved(),
            kept: Keep::Endgame(reach),
            path,
        })
    }

    /// Whether there is a table or a sample that solving again would mend. It reads all of it.
    fn is_damaged(&self, kept: Keep) -> bool {
        if kept == Keep::Sample {
            let found = self
                .samples()
                .find(|mut file| self.engine.read_lessons(&mut file));
            return found.is_err_and(|fault| is_damage(&fault));
        }
        let found = self
            .tables(&self.home, TABLE)
            .find(|file| self.engine.open_table(file));
        let verified = found.and_then(|found| found.map_or(Ok(()), |(table, _)| table.verify()));
        verified.is_err_and(|fault| is_damage(&fault))
    }

    /// What is stored already and answers as well, if anything. A damaged file does not, since solving mends it.
    pub fn stored_solution(&self, solving: &Solving) -> Result<Option<Solution>, Error> {
        let kept = self.in_effect(solving.keep);
        let solution = |(solved, path)| Solution { solved, kept, path };
        Ok(match kept {
            Keep::Endgame(pawns) => self.stored_endgame(pawns + usize::from(solving.again)),
            _ if solving.again || self.is_damaged(kept) => None,
            Keep::Table => self.stored_table()?.map(solution),
            Keep::Sample => self
                .stored_sample()?
                .map(|(_, solved, path)| solution((solved, path)))
                .filter(|sample| {
                    sample
                        .decisions()
                        .is_some_and(|at| self.home.store().is_file(&at))
                }),
        })
    }

    /// Solves the rule set and stores its table, unless `watch` is cancelled.
    pub fn solve(&self, threads: usize, watch: &Watch) -> Result<Solution, Error> {
        let solving = Solving {
            threads,
            ..Solving::default()
        };
        self.solve_as(&solving, watch)
    }

    /// The same, as the user chooses. It goes on from the layers that an earlier call finished. Check first what it
    /// [needs](Self::needs).
    pub fn solve_as(&self, solving: &Solving, watch: &Watch) -> Result<Solution, Error> {
        let solution = self.solve_into(&self.home, solving, watch);
        self.forget_endgame();
        solution
    }

    fn solve_into(&self, home: &Home, solving: &Solving, watch: &Watch) -> Result<Solution, Error> {
        let kept = self.in_effect(solving.keep);
        let path = self.file_for(home, kept);
        let solver = self.solver(kept).map_err(Error::Input)?;
        // Better to learn now than after the work that the table cannot be kept.
        home.store().probe(&path).map_err(Error::writing(&path))?;
        // The solves of one game share their layers and their endgame's file. Only a quick table needs neither.
        let _claim = (solver.positions() > QUICK_POSITIONS || kept != Keep::Table)
            .then(|| self.tables(home, TABLE).claim(&home.locks(), "solving"))
            .transpose()?;
        if let Keep::Endgame(pawns) = kept
            && let Some(larger) = self.stored_endgame(pawns + 1)
        {
            return Ok(larger);
        }
        if kept == Keep::Sample {
            self.learn_if_new(solving.threads, watch)?;
        }
        let run =
            |solver: &Solver| on_pool(solving.threads, || self.run(home, solver, solving, watch))?;
        let solved = match run(&solver) {
            Err(Stop::OutOfOrder) => {
                self.layers(home, &solver, kept).discard_all();
                let solver = self.engine.solver(self.pawns_for(kept), Order::Homes);
                let solver = solver.map_err(Error::input)?;
                self.check_fit(&solver, solving)?;
                run(&solver)
            }
            solved => solved,
        };
        match solved {
            Ok(solved) => Ok(Solution { solved, kept, path }),
            Err(Stop::Failed(error)) => Err(error),
            Err(Stop::OutOfOrder) => unreachable!("any game can be solved by Homes"),
        }
    }

    /// The table that a sample can be taken from, with no solve.
    fn table_to_sample(&self, solving: &Solving) -> Option<(Table, PathBuf)> {
        let is_wanted = solving.keep == Keep::Sample && !solving.again;
        is_wanted.then(|| self.open_table().ok()?)?
    }

    fn run(
        &self,
        home: &Home,
        solver: &Solver,
        solving: &Solving,
        watch: &Watch,
    ) -> Result<Solved, Stop> {
        let keep = solving.keep;
        // A quick solve is not worth going on from.
        let in_memory = Home::in_memory();
        let is_quick = solver.positions() <= QUICK_POSITIONS;
        let layers = self.layers(if is_quick { &in_memory } else { home }, solver, keep);
        if keep == Keep::Sample {
            let sample = Sample::draw(self, solver.positions(), watch)?;
            if let Some((table, path)) = self.table_to_sample(solving) {
                let chances = self.chances_in((&table, &path), &mut sample.positions(), watch)?;
                sample.store(table.solved(), &chances)?;
                return Ok(table.solved());
            }
            return sample.solve(&layers, watch);
        }
        let path = self.file_for(home, keep);
        let solved = layers.solve_table(&path, watch)?;
        if is_quick {
            let copy = &mut |file: &mut dyn std::io::Write| {
                std::io::copy(&mut in_memory.store().open(&path)?, file).map(drop)
            };
            home.store()
                .replace(&path, copy)
                .map_err(Error::writing(&path))?;
        }
        Ok(solved)
    }
}
