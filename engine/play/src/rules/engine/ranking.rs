//! What a computer thinks of a decision.

use std::time::Duration;

use raceboard_ai::{Analysis, Counts, Line, Scale, Tree, Values, Watch};
use raceboard_core::{Choice, Draw, Observation, Position, RandomStream, Term};

use crate::error::Error;

/// What is wanted of a search besides the move.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Detail {
    pub(crate) every_value: bool,
    pub(crate) tree: u8,
    pub(crate) most_nodes: Option<u64>,
}

/// A computer's view of one decision.
#[derive(Clone, Debug)]
pub struct Ranking {
    /// One move for each distinct result. The one that the player would make comes first.
    pub moves: Vec<Ranked>,
    /// The unit of the values.
    pub scale: Scale,
    /// Whose estimates they are. An outside program or evaluator has none.
    pub evaluator: Option<EvaluatorKind>,
    /// How many moves ahead it looked.
    pub depth: u8,
    /// How much work that was.
    pub counts: Counts,
    /// What it visited, if [`Computer::record_tree`](crate::Computer::record_tree) asked for that.
    pub tree: Option<Tree>,
}

impl Ranking {
    pub(super) fn of<M>(
        analysis: Analysis<M>,
        evaluator: Option<EvaluatorKind>,
        describe: impl Fn(M) -> Choice,
    ) -> Self {
        let ranked = |Line {
                          mv,
                          value,
                          values,
                          bound,
                      }| Ranked {
            choice: describe(mv),
            value,
            values,
            bound,
        };
        Self {
            moves: analysis.lines.into_iter().map(ranked).collect(),
            scale: analysis.scale,
            evaluator,
            depth: analysis.depth,
            counts: analysis.counts,
            tree: analysis.tree,
        }
    }
}

/// What has valued the moves of a [`Ranking`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EvaluatorKind {
    /// A count of the steps that pawns have come.
    Progress,
    /// The game's own score, which has this name.
    HandMade(&'static str),
    /// A network.
    Learned,
    /// A solved table.
    Table,
    /// Random games.
    Playouts,
}

impl EvaluatorKind {
    /// What `eval=` calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Progress => "progress",
            Self::HandMade(name) => name,
            Self::Learned => "learned",
            Self::Table => "table",
            Self::Playouts => "playouts",
        }
    }
}

/// A move with its value.
#[derive(Clone, Debug)]
pub struct Ranked {
    /// The move.
    pub choice: Choice,
    /// What it is worth to the mover.
    pub value: f64,
    /// What it is worth to each team.
    pub values: Values,
    /// Whether it may be worth less than that.
    pub bound: bool,
}

/// The object-safe face of an agent or a bot.
pub(crate) trait Think: Send {
    fn think(
        &mut self,
        seen: &Observation,
        draw: Draw,
        random: RandomStream,
        detail: Detail,
        watch: &Watch,
    ) -> Result<Ranking, Error>;
    fn terms(&self, position: &Position) -> Result<Vec<Term>, Error>;
    /// Evaluates each position `times` over, and returns how long that took.
    fn time_evaluation(&self, positions: &[Position], times: usize) -> Result<Duration, Error>;
}
