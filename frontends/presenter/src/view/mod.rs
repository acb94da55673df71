//! What there is to see, as plain data.

mod actions;
mod hand;
mod hints;
mod log;
mod pages;
mod picking;
mod prompt;
mod room;
mod scene;
mod status;
mod wait;

use raceboard_core::text::list;
use raceboard_core::{Count, Draw, Seat};
use raceboard_play::Values;
use schemars::JsonSchema;
use serde::Serialize;

pub use crate::picker::words::OfferRow;
pub use actions::Action;
pub(crate) use actions::Actions;
pub use hand::{Hand, HeldCard};
pub use hints::{HintRow, Hints};
pub use log::LogEntry;
pub use pages::{Fold, NotableTurn, Page, ReviewPage, TreePage, TreeRow, Unfolded};
pub(crate) use picking::passed;
pub use picking::{Button, Picking, Route};
pub use prompt::{DrawOption, Prompt};
pub use room::RoomView;
pub use scene::{Cue, Glow, Scene};
pub use status::{Status, Tone};
pub use wait::{Loading, Wait};

use crate::autosave::Saved;
use crate::tips::Tip;

/// What a presenter is showing, and so what its inputs mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub enum Mode {
    /// A move is being shown.
    Animating,
    /// The game goes on without anybody's choice, or is paused.
    Watching,
    /// A person must enter a throw or card.
    Drawing,
    /// A person must throw, turn their card, or be handed the device.
    Revealing,
    /// A person must choose a move.
    Choosing,
    /// The same, with hints or the tutor in view.
    Advising,
    /// A move that was tried in a puzzle, or tried again, has its verdict.
    Judged,
    /// A person is asked whether they really resign.
    Resigning,
    /// A person is asked whether somebody else in the room may take a move back.
    Consenting,
    /// The game has ended, and can be stepped through.
    Over,
    /// The moves of a past turn, or of the editor's position, are ranked.
    Examining,
    /// A position is being set up.
    Editing,
    /// A search tree is open.
    Tree,
    /// The review is open.
    Review,
}

/// Everything that a frontend needs, besides the game's board, to draw one frame.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct View {
    /// What inputs mean now.
    pub mode: Mode,
    /// The commands that work now.
    pub actions: Vec<Action>,
    /// The end of the game, in the moment that it comes.
    pub celebration: Option<Celebration>,
    /// Which turn is shown, as in `turn 12` or `turn 12 of 80`.
    pub turn: String,
    /// Whether the save is up to date, if there is one.
    pub saved: Option<Saved>,
    /// Each team's winning chance, if the settings ask for that and it is known.
    pub chances: Option<Values>,
    /// The pawns, and the places that stand out.
    pub scene: Scene,
    /// Each seat, in order of play.
    pub players: Vec<PlayerRow>,
    /// The throw or card.
    pub table: Table,
    /// The cards that the person at the device holds, where they may be shown.
    pub hand: Option<Hand>,
    /// What is asked, or what is being waited for.
    pub prompt: Prompt,
    /// A line about the move in focus, or about the last one.
    pub status: Option<Status>,
    /// A word about the game, a special square, a puzzle or the turn in view.
    pub tip: Option<Tip>,
    /// The latest turns, or those that were scrolled to, the newest last.
    pub log: Vec<LogEntry>,
    /// Whether the log is scrolled back.
    pub is_scrolled: bool,
    /// What covers all of the above.
    pub page: Option<Page>,
}

/// A game that has just been won.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Celebration {
    /// A seat of the winning team.
    pub winner: Seat,
    /// Who has won.
    pub headline: String,
    /// By how much.
    pub margin: String,
    /// Whether it calls for confetti: not when the people at this device have been beaten.
    pub is_festive: bool,
}

/// A seat and how it stands.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct PlayerRow {
    /// The seat.
    pub seat: Seat,
    /// Its player's name.
    pub name: String,
    /// The same as a list of the players has it, which may be `You`.
    pub label: String,
    /// Its team, whether its person is in the room, or else its kind of computer.
    pub note: Option<String>,
    /// Its finished pawns, as in `2/7 off`, or its pip count.
    pub score: String,
    /// How many cards it holds, in a game that has hands.
    pub cards: Option<usize>,
}

/// The throw or card in view.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Table {
    /// Whose it is.
    pub seat: Seat,
    /// What they are called: their name, or `You`.
    pub who: String,
    /// What it is, unless it has yet to be entered.
    pub draw: Option<Draw>,
    /// What follows that: `threw 3`, or `to draw`.
    pub doing: String,
    /// What it allows.
    pub about: String,
    /// Its dice, held throws or shares, where it is spent in several legs.
    pub counts: Vec<Count>,
    /// How many cards are left, while one waits for its move.
    pub cards_left: Option<u32>,
    /// The counters that players are shown, each with its value.
    pub counters: Vec<String>,
}

impl Table {
    /// The counts that are left, once a leg has used some: `Left: 5 and 5`.
    pub fn left(&self) -> Option<String> {
        let unspent = self.counts.iter().filter(|count| !count.is_spent);
        let left = Vec::from_iter(unspent.map(|count| count.steps.to_string()));
        match left.len() {
            all if all == self.counts.len() => None,
            0 => Some("Nothing is left".to_owned()),
            _ => Some(format!("Left: {}", list(left, "and"))),
        }
    }
}
