//! The words of a game file. Their doc comments are the help in its schema.

mod cards;
mod clashes;
mod idle;
mod looks;
mod sentences;
mod throws;
pub(crate) mod vet;
mod words;

use std::collections::BTreeMap;

use raceboard_core::{Colour, HandRules, Ranged};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(crate) use cards::{Action, Card, Strike, Whose};
pub(crate) use looks::{Sign, drop_looks, side_in};
pub(crate) use sentences::{Landmarks, card_title};
pub(crate) use throws::*;
pub(crate) use vet::vet;
pub(crate) use words::*;

/// The colours of the sides, unless a file names others.
const USUAL_COLOURS: [Colour; 6] = [
    Colour::Red,
    Colour::Blue,
    Colour::Yellow,
    Colour::Green,
    Colour::Purple,
    Colour::Turquoise,
];

/// Words that release 0.2 lacked are written only if they are used, so that its files keep their spelling, and with
/// that their weights and tables.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A whole race game, as a file describes it.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct GameFile {
    /// The game's title.
    pub(crate) game: String,
    /// How many play.
    pub(crate) players: Ranged<2, 6>,
    /// The fewest players that can be chosen.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) fewest_players: Option<Ranged<2, 6>>,
    /// The most players that can be chosen.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) most_players: Option<Ranged<2, 6>>,
    /// How many pawns each has.
    pub(crate) pawns: Ranged<1, 15>,
    /// The most pawns that can be chosen.
    pub(crate) most_pawns: Option<Ranged<1, 15>>,
    /// How many teams the players make, taking their seats in turn. Without it, each plays alone.
    pub(crate) teams: Option<Ranged<2, 6>>,
    /// Whether players who sit opposite are partners. With an odd number, or with two, each plays alone.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) pairs: bool,
    /// When a player moves a partner's pawns.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) partners: Partners,
    /// The picture: a row of names for each row of squares. `.` is empty, and `+` is another side's copy of a square.
    pub(crate) board: Vec<String>,
    /// For a picture that is one arm of the board, pointing down: how many arms there are.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) arms: Option<Ranged<3, 6>>,
    /// The square of that picture that is the middle of the board, which all arms share.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) hub: Option<String>,
    /// Whether the picture's two rows are the points of a tables board. Start is then called `bar`.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) points: bool,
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
    /// Whether the squares that the sides share close into a ring, and when a pawn goes round it again.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) ring: Ring,
    /// The squares that pawns begin on, or a list with some for each side. Any others begin in Start.
    pub(crate) begin: PerSide,
    /// What is thrown or drawn.
    pub(crate) draw: Draws,
    /// A deck of cards that act, by their names. Nothing is thrown then.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) cards: BTreeMap<String, Card>,
    /// The cards that each player holds, and chooses from. Without it, each card is played as it is drawn.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) hand: Option<HandRules>,
    /// What throws give instead, once none of a player's pawns is in Start.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) all_in: AllIn,
    /// How the counts of a throw are played, where it has several.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) spend: Spend,
    /// Counts that a move earns.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) bonus: Bonus,
    /// When a player throws again.
    pub(crate) again: Again,
    /// What the void throw of `again.void_at` costs.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) penalty: Penalty,
    /// Throws that are kept, and spent together with the next.
    pub(crate) hold: Hold,
    /// How a pawn leaves Start.
    pub(crate) enter: Enter,
    /// What happens when a pawn lands on one of its own team.
    pub(crate) own: Own,
    /// Whether a pawn that lands on a partner's hits it, whatever `own` says.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) hit_partners: bool,
    /// The square of its own route that a partner's pawn goes to when it is hit, instead of Start.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) partners_go_to: Option<String>,
    /// What happens to an enemy that is landed on.
    pub(crate) hit: Hit,
    /// Whether a player who can hit must.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) must_hit: bool,
    /// The most pawns that one square holds.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) most_on_square: Option<Ranged<1, 32>>,
    /// Pawns that no enemy may pass.
    pub(crate) block: Block,
    /// The pawns that a pawn may pass.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) overtake: Overtake,
    /// How many squares in a row one colour may hold.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) row_limit: Option<RowLimit>,
    /// Pawns that cannot be hit.
    pub(crate) protect: Formation,
    /// What happens when a pawn lands on an enemy that cannot be hit.
    pub(crate) safe: Safe,
    /// The special squares, by their titles.
    pub(crate) squares: BTreeMap<String, Squares>,
    /// What happens when a throw is not exact, and would go beyond the end of the route.
    pub(crate) finish: Finish,
    /// For a route with no Home: how many of its last squares the pawns must fill.
    pub(crate) goal_squares: Option<Ranged<1, 15>>,
    /// No pawn may go home until all of its colour have passed this square.
    pub(crate) home_after: Option<String>,
    /// A point of the route that no pawn may pass until something has happened.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) gate: Option<Gate>,
    /// Only a player's foremost pawn may move until it has passed this square.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) courier: Option<String>,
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
            fewest_players: None,
            most_players: None,
            pawns: Ranged::default(),
            most_pawns: None,
            teams: None,
            pairs: false,
            partners: Partners::default(),
            ring: Ring::default(),
            cards: BTreeMap::new(),
            hand: None,
            hit_partners: false,
            partners_go_to: None,
            board: Vec::new(),
            arms: None,
            hub: None,
            points: false,
            route: PerSide::default(),
            copy: Copying::default(),
            sides: Vec::new(),
            forks: Vec::new(),
            branching: Branching::default(),
            begin: PerSide::default(),
            draw: Draws::default(),
            all_in: AllIn::default(),
            spend: Spend::default(),
            bonus: Bonus::default(),
            again: Again::default(),
            penalty: Penalty::default(),
            hold: Hold::default(),
            enter: Enter::default(),
            own: Own::default(),
            hit: Hit::default(),
            must_hit: false,
            overtake: Overtake::default(),
            row_limit: None,
            most_on_square: None,
            block: Block::default(),
            protect: Formation::default(),
            safe: Safe::default(),
            squares: BTreeMap::new(),
            finish: Finish::default(),
            goal_squares: None,
            home_after: None,
            gate: None,
            courier: None,
            stuck: Stuck::default(),
            may_pass: false,
            colours: USUAL_COLOURS[..4].to_vec(),
            material: Colour::Ivory,
            reading: None,
        }
    }
}

impl GameFile {
    /// How many teams there are. Without partners, each player is one.
    pub(crate) fn team_count(&self) -> u8 {
        let players = self.players.get();
        let in_pairs =
            (self.pairs && players > 2 && players.is_multiple_of(2)).then_some(players / 2);
        self.teams.map(Ranged::get).or(in_pairs).unwrap_or(players)
    }

    /// Whether draws are cards, of either kind.
    pub(crate) fn is_deck(&self) -> bool {
        self.draw.with == Thrown::Cards || !self.cards.is_empty()
    }

    /// Whether a pawn can be hit by one of its own team that lands on it.
    pub(crate) fn hits_own_team(&self) -> bool {
        self.own == Own::Hit || self.hit_partners
    }

    /// Whether a pawn can stand where none may pass it.
    pub(crate) fn has_bars(&self) -> bool {
        self.enter.bars || self.squares.values().any(|kind| kind.bars)
    }

    /// Whether a square can ever hold more than one pawn.
    pub(crate) fn has_stacks(&self) -> bool {
        self.own.stacks()
            || matches!(self.hit, Hit::None | Hit::FirstSquare)
            || self.safe == Safe::Share
    }

    /// Whether any square that holds several pawns has a limit to them.
    pub(crate) fn has_caps(&self) -> bool {
        self.most_on_square.is_some() || self.squares.values().any(|kind| kind.holds.is_some())
    }

    /// Whether a leg depends on which others the move has, or could have.
    pub(crate) fn weighs_legs(&self) -> bool {
        let limits_leaving = self.squares.values().any(|kind| kind.leave_most.is_some());
        self.must_hit || limits_leaving || !self.block.open_on.is_empty()
    }

    /// Whether throws are told apart by their dice, as `65` is, rather than by their sum.
    pub(crate) fn names_dice(&self) -> bool {
        let lists = [
            &self.again.on,
            &self.enter.on,
            &self.block.open_on,
            &self.draw.not_first,
        ];
        let mut named = lists.into_iter().flatten();
        self.draw.separately || named.any(|throw| matches!(throw, Throw::Dice(_)))
    }

    /// Whether one throw can give more than one count.
    pub(crate) fn gives_several_counts(&self) -> bool {
        let mut worths = self.draw.worth.values().chain(self.all_in.worth.values());
        self.draw.separately || worths.any(|counts| counts.len() > 1)
    }

    /// The colour of a side. A fifth and a sixth need not be named.
    pub(crate) fn colour_of(&self, side: usize) -> Option<Colour> {
        let is_spare = |colour: &Colour| self.colours.len() >= 4 && !self.colours.contains(colour);
        let spares = USUAL_COLOURS.into_iter().filter(is_spare);
        self.colours.iter().copied().chain(spares).nth(side)
    }

    /// Whether anything takes a pawn backward by a count.
    pub(crate) fn counts_backward(&self) -> bool {
        let worths = self.draw.worth.values().chain(self.all_in.worth.values());
        let mut counts = worths.flatten().chain(&self.draw.values);
        self.stuck == Stuck::Back
            || counts.any(|&count| count < 0)
            || self.has_card(Card::counts_backward)
    }
}
