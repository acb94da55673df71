//! Any of a game's evaluators, chosen once for each search rather than for each position.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use raceboard_ai::{Calibration, Evaluator, HandMade, Network, Node, Progress, Table, Values};
use raceboard_core::Game;

use super::batched::Batched;
use crate::error::Error;

/// A network, and what its games are like once that has been measured.
#[derive(Debug)]
pub(crate) struct Learned {
    pub(crate) network: Network,
    pub(super) calibration: OnceLock<Calibration>,
}

impl Learned {
    pub(crate) fn new(network: Network) -> Arc<Self> {
        Arc::new(Self {
            network,
            calibration: OnceLock::new(),
        })
    }
}

/// A table, and for one that is only an endgame the network that judges all that comes before.
pub(crate) struct Lookup {
    pub(crate) table: Arc<Table>,
    pub(crate) before: Option<Arc<Learned>>,
}

impl<G: Game> Evaluator<G> for Lookup {
    fn values(&self, game: &G, node: &Node<G>) -> Values {
        match &self.before {
            Some(learned) => self
                .table
                .look_up(game, node)
                .unwrap_or_else(|| learned.network.values(game, node)),
            None => self.table.values(game, node),
        }
    }
}

pub(crate) enum AnyEvaluator {
    Progress(Progress),
    HandMade(HandMade),
    Learned(Arc<Learned>),
    Table(Lookup, PathBuf),
    Batched(Box<Batched>),
}

/// Works out `$body`, compiled once for each type that `$evaluator` can have in `$game`, and fails if a
/// table proved damaged.
macro_rules! with_evaluator {
    ($game:ty, $any:expr, |$evaluator:ident| $body:expr) => {{
        let result = match $any {
            AnyEvaluator::Progress($evaluator) => $body,
            AnyEvaluator::HandMade($evaluator) => {
                // A game without a score of its own then compiles no search for one.
                if const { <$game>::HAND_SCORE.is_some() } {
                    $body
                } else {
                    unreachable!("it has no `HandMade`")
                }
            }
            AnyEvaluator::Learned(learned) => {
                let $evaluator = &learned.network;
                $body
            }
            AnyEvaluator::Table($evaluator, _) => $body,
            AnyEvaluator::Batched(batched) => {
                let $evaluator = &**batched;
                $body
            }
        };
        $any.check().map(|()| result)
    }};
}
pub(super) use with_evaluator;

impl AnyEvaluator {
    /// Whether the search that has just ended had to guess at some values, and so must be run again.
    pub(super) fn catch_up(&self) -> Result<bool, Error> {
        match self {
            Self::Batched(batched) => batched.catch_up(),
            _ => Ok(false),
        }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        match self {
            Self::Table(lookup, path) => lookup
                .table
                .check()
                .map_err(|fault| Error::in_file(path, fault)),
            _ => Ok(()),
        }
    }
}
