//! What goes into a presenter, and the news that comes out.

use std::time::Duration;

use raceboard_core::{Draw, Place, Seat};
use raceboard_play::{Player, Ranking};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Something that a person did, or time that has passed. What does not fit the moment is ignored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub enum Input {
    /// Moves the cursor on, or a finished game a turn forward.
    Next,
    /// Moves either back.
    Previous,
    /// Takes whatever the cursor is on.
    Confirm,
    /// Goes back a step, or closes a page.
    Back,
    /// Points at a row of the list, or takes it if the cursor is there already.
    Row(usize),
    /// Takes the offer with this key.
    Key(char),
    /// A tap or a click on the board.
    Place(Place),
    /// A pawn is dragged from a place, and let go on another or off the board. On its own place it stays held.
    Drag(Place, Option<Place>),
    /// A tap or a click on a card of the hand.
    Card(Draw),
    /// Takes one of the [buttons](crate::view::Picking::buttons), by its number.
    Offer(usize),
    /// Points at the offer whose place has this name.
    Point(String),
    /// Takes the offer whose place has this name, or else reads it as a `Line`.
    Submit(String),
    /// A whole move, the square that it starts from, or a draw that is entered by hand.
    Line(String),
    /// Enters a draw by hand, or corrects the one on the table.
    Draw(String),
    /// Takes back the last draw that was entered by hand.
    Retract,
    /// Takes back a leg, or else goes back to the last real choice. From a finished game, this begins a new one.
    Undo,
    /// Takes back an undo.
    Redo,
    /// Pauses the computers, or lets them go on.
    Pause,
    /// Lets one move be made, and pauses.
    Step,
    /// Gives a seat to another player.
    HandOver(Seat, #[schemars(with = "String")] Player),
    /// In a room, takes an open seat under a name, or renames one's own.
    Sit(Seat, Option<String>),
    /// Gives up the game, once that has been confirmed.
    Resign,
    /// Plays the people's moves for them, for as long as they have no choice.
    RunOut,
    /// Turns the board round.
    Flip,
    /// Shows or hides the ranked moves.
    Hints,
    /// Plays the best of the ranked moves out.
    RollOut,
    /// In a finished game, examines the choice before the one in view.
    Earlier,
    /// The same for the choice after it.
    Later,
    /// Lets a person try the turn in view again, as a new game.
    Retry,
    /// Begins a new game from the turn in view, or from the position in the editor.
    PlayFrom,
    /// Opens the position editor, or closes it.
    Editor,
    /// Changes the position in the editor.
    Edit(EditInput),
    /// Opens the search tree of the latest choice.
    Tree,
    /// Opens the coach's tree of the draw on the table, so many moves deep.
    CoachTree(u8),
    /// Goes about in an open tree.
    Walk(TreeInput),
    /// Opens the review of a finished game.
    Review,
    /// Shows a finished game after so many turns.
    Replay(usize),
    /// Begins a new game for the same players.
    Rematch,
    /// Lets those who have not won play for the next place.
    PlayOn,
    /// Scrolls the log back by so many turns, or forward if negative.
    Scroll(isize),
    /// This much time has passed.
    Tick(Duration),
}

/// What can be changed in the editor, besides where the pawns stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum EditInput {
    /// Gives the turn to the next seat.
    NextTurn,
    /// Puts the next throw or card on the table.
    NextDraw,
    /// Goes back to the opening position.
    Reset,
}

/// What can be done in a search tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum TreeInput {
    /// Moves the cursor down by so many rows, or up if negative.
    Move(isize),
    /// Unfolds the node, or goes into it.
    Unfold,
    /// Folds the node, or goes to its parent.
    Fold,
    /// Searches so many moves deeper.
    Deepen(i8),
    /// Searches again with the cache switched.
    SwitchCache,
    /// Searches again with pruning switched.
    SwitchPruning,
    /// Goes to the choice before.
    Earlier,
    /// Goes to the choice after.
    Later,
}

/// Something to tell once, where a [`View`](crate::View) is there to be looked at.
#[derive(Clone, Debug)]
pub enum News {
    /// The turn with this index has been played.
    Played {
        /// Its place among the session's turns.
        index: usize,
        /// Whether a person chose it, and so has seen its draw.
        chosen: bool,
        /// The computer's ranking, if debug is on.
        ranking: Option<Box<Ranking>>,
    },
    /// The game stands at another decision, with no move made. An undo says so in a sentence.
    Changed(Option<String>),
    /// Why an input did nothing.
    Refused(String),
    /// A line could mean several moves.
    Ambiguous {
        /// What to type next.
        advice: String,
        /// If they are few, each with the letter that now stands for it and its preview.
        moves: Vec<(char, String)>,
    },
    /// Something that the others in a room have done, besides moving.
    Roster(String),
    /// Something about the save, the settings or the connection.
    Notice(String),
    /// Why a computer cannot move. The game waits until its seat is handed over.
    ComputerFailed(String),
}
