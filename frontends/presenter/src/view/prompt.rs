//! What is asked of the people at the table.

use raceboard_core::Seat;
use schemars::JsonSchema;
use serde::Serialize;

use super::hints::Hints;
use super::wait::{Loading, Wait};
use crate::context::{Context, Pace};
use crate::picker::words::OfferRow;

/// A question with its answers, or the reason why there is none.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub enum Prompt {
    /// Which throw or card came?
    Draw {
        /// The question.
        question: String,
        /// Those that can have.
        options: Vec<DrawOption>,
        /// The one in focus, if any.
        cursor: Option<usize>,
    },
    /// A person is to throw or to turn a card, as these words say.
    Reveal(String),
    /// The device is to be passed on, as these words say. Confirming shows the next hand.
    Curtain(String),
    /// A question to confirm, or to go back from.
    Confirm(String),
    /// Something to do on the board, with no list to pick from.
    Instruction {
        /// What it is about.
        title: String,
        /// What to do.
        text: String,
    },
    /// One step of choosing a move.
    Move {
        /// The question.
        question: String,
        /// The ways to go on.
        offers: Vec<OfferRow>,
        /// The one in focus.
        cursor: usize,
        /// Whether confirming plays a move, rather than going on to the next step.
        is_ready: bool,
        /// Whether there was a step before.
        can_go_back: bool,
    },
    /// The moves from best to worst.
    Hints(Hints),
    /// What the tutor says of the move that it holds.
    Tutor(Loading<String>),
    /// Nothing is asked: a move is being shown, or a computer is thinking.
    Watching {
        /// What is going on.
        doing: Wait,
        /// Whether the game stands still.
        is_paused: bool,
    },
    /// The game has ended.
    Over {
        /// How.
        result: String,
        /// A seat of the winning team.
        winner: Option<Seat>,
        /// Whether an earlier turn is in view.
        is_replaying: bool,
        /// Everybody's wins in this game so far.
        tally: Option<String>,
    },
}

/// A throw or card that can be entered.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct DrawOption {
    /// Its letter, if it has no number to type.
    pub key: Option<char>,
    /// What it is called.
    pub face: String,
}

impl Prompt {
    pub(crate) fn watching(context: &Context, doing: Wait) -> Self {
        Self::Watching {
            doing,
            is_paused: matches!(context.pace, Pace::Paused | Pace::Stepping),
        }
    }
}
