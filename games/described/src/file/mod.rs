//! The words of a game file. Their doc comments are the help in its schema.

mod idle;

mod looks;
mod sentences;
mod vet;
mod words;

use std::collections::BTreeMap;

use raceboard_core::{Colour, Ranged};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(crate) use looks::{Sign, drop_looks, side_in};
pub(crate) use sentences::Landmarks;
pub(crate) use vet::vet;
pub(crate) use words::*;

/// A whole race game, as a file describes it.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct GameFile {
    /// The game's title.
    pub(crate) game: String,
    /// How many play.
    pub(crate) players: Ranged<2, 4>,
    /// How many pawns each has.
    pub(crate) pawns: Ranged<1, 15>,
    /// The most that `pawns` may be set to.
    pub(crate) most_pawns: Option<Ranged<1, 15>>,
    /// How many teams the players make, taking their seats in turn. Without it, each plays alone.
    pub(crate) teams: Option<Ranged<2, 4>>,
    /// The picture: a row of names for each row of squares. `.` is empty, and `+` is another side's copy of a square.
    pub(crate) board: Vec<String>,
    /// The squares in the order that a pawn passes them, such as `start 1..20 home`; or a list, with one for each side.
    pub(crate) route: PerSide,
    /// How each side's route is made from the one before.
    pub(crate) copy: Copying,
    /// The side that each player sits on, from 0. Without it, two players of a turned board face each other.
    pub(crate) sides: Vec<u8>,
    /// Other ways, each from a square of the route back to one.
    pub(crate) forks: Vec<String>,
    /// When a pawn takes a fork.
    pub(crate) branching: Branching,
    /// The squares that pawns begin on, or a list with some for each side. Any others begin in Start.
    pub(crate) begin: PerSide,
    /// What is thrown or drawn.
    pub(crate) draw: Draws,
    /// When a player throws again.
    pub(crate) again: Again,
    /// Throws that are kept, and spent together with the next.
    pub(crate) hold: Hold,
    /// How a pawn leaves Start.
    pub(crate) enter: Enter,
    /// What happens when a pawn lands on one of its own team.
    pub(crate) own: Own,
    /// What happens to an enemy that is landed on.
    pub(crate) hit: Hit,
    /// Pawns that no enemy may pass.
    pub(crate) block: Formation,
    /// Pawns that cannot be hit.
    pub(crate) protect: Formation,
    /// What happens when a pawn lands on an enemy that cannot be hit.
    pub(crate) safe: Safe,
    /// The special squares, by their titles.
    pub(crate) squares: BTreeMap<String, Squares>,
    /// What happens to a count that goes beyond the end of the route.
    pub(crate) finish: Finish,
    /// For a route with no Home: how many of its last squares the pawns must fill.
    pub(crate) goal_squares: Option<Ranged<1, 15>>,
    /// No pawn may go home until all of its colour have passed this square.
    pub(crate) home_after: Option<String>,
    /// What a player does who cannot move forward.
    pub(crate) stuck: Stuck,
    /// Whether a player who could move may pass instead.
    pub(crate) may_pass: bool,
    /// The colour of each side.
    pub(crate) colours: Vec<Colour>,
    /// The colour of the squares.
    pub(crate) material: Colour,
    /// Which release's reading of the words holds, where the two differ. Only raceboard writes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(skip)]
    pub(crate) reading: Option<Reading>,
}

impl Default for GameFile {
    fn default() -> Self {
        Self {
            game: String::new(),
            players: Ranged::default(),
            pawns: Ranged::default(),
            most_pawns: None,
            teams: None,
            board: Vec::new(),
            route: PerSide::default(),
            copy: Copying::default(),
            sides: Vec::new(),
            forks: Vec::new(),
            branching: Branching::default(),
            begin: PerSide::default(),
            draw: Draws::default(),
            again: Again::default(),
            hold: Hold::default(),
            enter: Enter::default(),
            own: Own::default(),
            hit: Hit::default(),
            block: Formation::default(),
            protect: Formation::default(),
            safe: Safe::default(),
            squares: BTreeMap::new(),
            finish: Finish::default(),
            goal_squares: None,
            home_after: None,
            stuck: Stuck::default(),
            may_pass: false,
            colours: vec![Colour::Red, Colour::Blue, Colour::Yellow, Colour::Green],
            material: Colour::Ivory,
            reading: None,
        }
    }
}

impl GameFile {
    /// Whether a square can ever hold more than one pawn.
    pub(crate) fn has_stacks(&self) -> bool {
        self.own != Own::Refuse || self.hit == Hit::None || self.safe == Safe::Share
    }

    /// Whether anything takes a pawn backward by a count.
    pub(crate) fn counts_backward(&self) -> bool {
        self.stuck == Stuck::Back || self.draw.values.iter().any(|&value| value < 0)
    }
}
