//! The one seam between typed and untyped code.
//!
//! Everything in this folder is generic over a game, and so compiled for each. [`Engine`] offers it as
//! a trait object, in terms that name no game. It knows nothing of files or of kinds of player.

mod agent;
mod batched;
mod callback;
mod evaluator;
mod hand_agent;
mod playout;
mod ranking;
mod rollout;
mod standoff;
mod strategy;

use std::io::Read;
use std::sync::Arc;

use raceboard_ai::environment::Environment;
use raceboard_ai::{
    Calibration, Fingerprint, Glance, HandMade, Lessons, Network, Node, Order, Sampler, Schedule,
    Solved, Solver, StoredError, Successors, Table, Teacher, Threads, Unsolvable, Watch,
};
use raceboard_core::{Draw, Game, HandState, Observation, Position, Referee};
use serde_json::{Map, Value};

use crate::error::Error;
use crate::parallel::on_pool;
use crate::storage::Source;
use agent::Agent;
pub use batched::Judge;
pub(crate) use batched::{Batched, MOST_LEAVES, too_many};
pub use callback::Callback;
use evaluator::with_evaluator;
pub(crate) use evaluator::{AnyEvaluator, Learned, Lookup};
use playout::Lineup;
pub(crate) use playout::{Contestant, Failure, Fixture, GameResult, Outside, Playout};
pub use playout::{Ending, Fault};
pub(crate) use ranking::{Detail, Think};
pub use ranking::{EvaluatorKind, Ranked, Ranking};
pub(crate) use rollout::Trial;
pub(crate) use strategy::{Policy, Strategy};

pub(crate) trait Engine: Send + Sync {
    fn referee(&self) -> &dyn Referee;
    fn environment(&self) -> Environment;
    fn fingerprint(&self) -> &Fingerprint;
    fn listing_cost(&self) -> u64;
    fn title(&self) -> &str;
    fn has_decisions(&self) -> bool;
    fn warnings(&self) -> Vec<String>;
    fn void_reason(&self, position: &Position, draw: Draw) -> Option<String>;
    /// The game's own evaluator, with its name.
    fn hand_made(&self) -> Option<(&'static str, HandMade)>;

    fn agent(&self, strategy: Strategy) -> Box<dyn Think>;
    fn lineup(&self, contestants: Vec<Contestant>) -> Box<dyn Playout>;

    /// One game of a rollout.
    fn play_out(
        &self,
        evaluator: &AnyEvaluator,
        seen: &Observation,
        seed: u64,
    ) -> Result<Trial, Error>;

    fn read_network(&self, source: &mut dyn Read) -> Result<Network, StoredError>;
    /// Of the networks in some files that fit, the one for the most similar rules.
    fn nearest_network(&self, files: &[&[u8]]) -> Option<Network>;
    /// The moves that training weighs for one position, on average.
    fn moves_a_position(&self) -> f64;
    fn train(
        &self,
        start: Option<Network>,
        schedule: Schedule,
        seed: u64,
        task: &str,
        threads: usize,
        watch: &Watch,
    ) -> Result<Network, Error>;
    /// What a network's games are like. The first call plays some.
    fn calibration(&self, learned: &Learned) -> Calibration;

    /// A real decision from each of so many games.
    fn decisions(&self, guide: Option<&Network>, games: usize) -> Vec<(Position, Draw)>;
    /// About so many positions from other games, yet to be valued. It works on rayon's threads.
    fn lessons(
        &self,
        guide: Option<&Network>,
        positions: usize,
        seed: u64,
        watch: &Watch,
    ) -> Lessons;
    fn read_lessons(&self, source: &mut dyn Read) -> Result<(Lessons, Solved), StoredError>;
    fn teach(
        &self,
        start: Option<Network>,
        how: (Schedule, u64),
        teacher: Teacher,
        watch: &Watch,
    ) -> Option<Network>;

    /// The solver of the positions with at most so many pawns still to come Home.
    fn solver(&self, pawns: usize, preferred: Order) -> Result<Solver<'_>, Unsolvable>;
    fn open_table(&self, source: Box<dyn Source>) -> Result<Table, StoredError>;
    /// The [spread](Calibration::spread) as a table measures it.
    fn exact_spread(&self, table: &Table) -> f64;
}

/// A rule set that still knows its type.
pub(super) struct Typed<G> {
    game: Arc<G>,
    fingerprint: Fingerprint,
}

impl<G: Game> Typed<G> {
    pub(super) fn new(game: G, options: &Map<String, Value>) -> Self {
        Self {
            game: Arc::new(game),
            fingerprint: Fingerprint::new::<G>(options),
        }
    }

    /// The game, unless this is the page, which solves nothing and so is spared the download.
    fn solvable(&self) -> Option<&G> {
        (!cfg!(target_family = "wasm")).then_some(&self.game)
    }
}

impl<G: Game> Engine for Typed<G> {
    fn referee(&self) -> &dyn Referee {
        &*self.game
    }

    fn environment(&self) -> Environment {
        Environment::new(Arc::clone(&self.game))
    }

    fn listing_cost(&self) -> u64 {
        self.game.listing_cost().max(1)
    }

    fn fingerprint(&self) -> &Fingerprint {
        &self.fingerprint
    }

    fn title(&self) -> &str {
        self.game.title()
    }

    fn has_decisions(&self) -> bool {
        self.game.has_decisions()
    }

    fn warnings(&self) -> Vec<String> {
        self.game.warnings()
    }

    fn void_reason(&self, position: &Position, draw: Draw) -> Option<String> {
        let state = position
            .state(&*self.game)
            .ok()
            .filter(|_| draw != Draw::HAND)?;
        self.game.void_reason(&state, draw)
    }

    fn hand_made(&self) -> Option<(&'static str, HandMade)> {
        Some((G::HAND_SCORE?.name, HandMade::of::<G>()?))
    }

    fn agent(&self, strategy: Strategy) -> Box<dyn Think> {
        Box::new(Agent::new(Arc::clone(&self.game), strategy))
    }

    fn lineup(&self, contestants: Vec<Contestant>) -> Box<dyn Playout> {
        Box::new(Lineup::new(Arc::clone(&self.game), contestants))
    }

    fn play_out(
        &self,
        evaluator: &AnyEvaluator,
        seen: &Observation,
        seed: u64,
    ) -> Result<Trial, Error> {
        let game = &*self.game;
        if game.spec().chance.hands().is_some() {
            let glance = with_evaluator!(G, evaluator, |evaluator| Glance::new(game, evaluator))?;
            return Ok(rollout::play_out_hands(
                game,
                glance,
                HandState::new(game, seen.position())?,
                seed,
            ));
        }
        let node = Node::new(game, seen.position())?;
        let successors = &mut Successors::default();
        with_evaluator!(G, evaluator, |evaluator| rollout::play_out(
            game, evaluator, successors, node, seed
        ))
    }

    fn read_network(&self, source: &mut dyn Read) -> Result<Network, StoredError> {
        Network::read(&*self.game, &self.fingerprint, source)
    }

    fn nearest_network(&self, files: &[&[u8]]) -> Option<Network> {
        Network::nearest(&*self.game, &self.fingerprint, files)
    }

    fn moves_a_position(&self) -> f64 {
        raceboard_ai::moves_a_position(&*self.game)
    }

    fn train(
        &self,
        start: Option<Network>,
        schedule: Schedule,
        seed: u64,
        task: &str,
        threads: usize,
        watch: &Watch,
    ) -> Result<Network, Error> {
        let game = &*self.game;
        let train =
            |threads| raceboard_ai::train(threads, game, start, schedule, seed, task, watch);
        match threads {
            ..=1 => Ok(train(Threads::Caller)),
            _ => on_pool(threads, || train(Threads::Pool)),
        }
    }

    fn calibration(&self, learned: &Learned) -> Calibration {
        *learned
            .calibration
            .get_or_init(|| Calibration::measure(&*self.game, &learned.network))
    }

    fn decisions(&self, guide: Option<&Network>, games: usize) -> Vec<(Position, Draw)> {
        self.solvable().map_or(Vec::new(), |game| {
            Sampler::new(game, guide).decisions(games)
        })
    }

    fn lessons(
        &self,
        guide: Option<&Network>,
        positions: usize,
        seed: u64,
        watch: &Watch,
    ) -> Lessons {
        let lessons = |game| Sampler::new(game, guide).lessons(positions, seed, watch);
        self.solvable()
            .map_or_else(|| Lessons::new(self.game.spec()), lessons)
    }

    fn read_lessons(&self, source: &mut dyn Read) -> Result<(Lessons, Solved), StoredError> {
        let game = self.solvable().ok_or(StoredError::OtherRules)?;
        Lessons::read(game, &self.fingerprint, source)
    }

    fn teach(
        &self,
        start: Option<Network>,
        (schedule, seed): (Schedule, u64),
        teacher: Teacher,
        watch: &Watch,
    ) -> Option<Network> {
        let game = self.solvable()?;
        Some(raceboard_ai::teach(
            game, start, schedule, seed, teacher, watch,
        ))
    }

    fn solver(&self, pawns: usize, preferred: Order) -> Result<Solver<'_>, Unsolvable> {
        Solver::new(&*self.game, pawns, preferred)
    }

    fn open_table(&self, source: Box<dyn Source>) -> Result<Table, StoredError> {
        Table::open(&*self.game, &self.fingerprint, source)
    }

    fn exact_spread(&self, table: &Table) -> f64 {
        Calibration::measure(&*self.game, table).spread()
    }
}
