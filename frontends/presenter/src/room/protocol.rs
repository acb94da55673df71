//! The messages between a room and its guests. Each is one JSON object, in one WebSocket message.
//!
//! `docs/protocol.md` describes them for those who write a client.

use std::ops::Not;

use raceboard_core::record::Record;
use raceboard_core::{Seat, json};
use raceboard_play::{Error, Player, RuleSet, Seating};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Rises with any change that an older client would misread. New fields and new kinds of [`ServerMessage`] are none,
/// except within a [`Record`], where a field that is passed over could change the game.
pub const VERSION: u64 = 1;

/// What a guest asks of the server.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "ask", rename_all = "kebab-case")]
pub enum ClientMessage {
    /// Make a room.
    Make {
        /// The guest's [`VERSION`].
        version: u64,
        /// Its game.
        #[serde(flatten)]
        plan: RoomSetup,
    },
    /// Let me in: to my own seats, or else to an open one.
    Hello {
        /// The guest's [`VERSION`].
        version: u64,
        /// The secret that holds their seats.
        token: String,
        /// What to call them in a seat that they take.
        name: Option<String>,
        /// Whether they leave the open seats to others.
        #[serde(default)]
        watch: bool,
        /// Whether they will say when they [throw](Self::Throw).
        #[serde(default)]
        throws: bool,
    },
    /// I have thrown, or turned my card, so the others may see it.
    Throw {
        /// The turn that it is for.
        turn: u64,
    },
    /// Play this move.
    Move {
        /// The [`Snapshot::turn`] that it is meant for.
        turn: u64,
        /// Its notation.
        #[serde(rename = "move")]
        notation: String,
    },
    /// Give me this open seat too, or rename one of mine.
    Sit {
        /// The seat.
        seat: Seat,
        /// What to call it.
        name: Option<String>,
    },
    /// Give this seat to a computer, or with `human` open it to anybody.
    Give {
        /// The seat.
        seat: Seat,
        /// Who gets it.
        player: Player,
    },
    /// This seat of mine gives up.
    Resign {
        /// The seat.
        seat: Seat,
    },
    /// Ask the other people for something.
    Propose {
        /// What.
        wish: Wish,
    },
    /// Agree to what has been proposed, or refuse it.
    Answer {
        /// Which.
        agree: bool,
    },
    /// Are you there?
    Ping,
}

/// The game of a new room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoomSetup {
    /// A rule set that the server has, or the link of any other.
    pub rules: String,
    /// Changes to it, each as `KEY=VALUE`.
    #[serde(default)]
    pub set: Vec<String>,
    /// The seats in order of play, of which people's are open. Without any, all are open.
    #[serde(default)]
    pub seats: Vec<Seating>,
    /// Whether hints, chances and trees are allowed before the end.
    #[serde(default)]
    pub hints: bool,
}

impl RoomSetup {
    /// That of some rules, which go as their link unless every server has them.
    pub fn of(rules: &RuleSet, seats: Vec<Seating>, hints: bool) -> Result<Self, Error> {
        let (rules, set) = match rules.is_shipped() {
            true => (
                rules.word().to_owned(),
                rules.changes().iter().map(ToString::to_string).collect(),
            ),
            false => (rules.link()?.to(""), Vec::new()),
        };
        Ok(Self {
            rules,
            set,
            seats,
            hints,
        })
    }
}

/// What needs everybody's consent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Wish {
    /// Going back to the proposer's last choice.
    TakeBack,
    /// Another game in the same room.
    Rematch,
}

/// What the server tells a guest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "tell", rename_all = "kebab-case")]
pub enum ServerMessage {
    /// The room has been made.
    Made {
        /// Its path, below the server's own.
        path: String,
    },
    /// The whole game: on coming in, and after any change but a move.
    Game(Box<Snapshot>),
    /// A move has been played, and stored.
    Moved {
        /// The turn that follows it.
        turn: u64,
        /// Its notation.
        #[serde(rename = "move")]
        notation: String,
        /// The next draw, unless the game is over. Where cards are held it is those just dealt, as a save has them.
        draw: Option<String>,
        /// The key of the draws, if it is.
        key: Option<String>,
        /// The whole game, if the move has shown cards of earlier turns: gifts have changed hands, or it is over.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        record: Option<Box<Record>>,
        /// Whether that draw waits for its person to throw it.
        #[serde(default, skip_serializing_if = "Not::not")]
        unthrown: bool,
    },
    /// They have done so.
    Thrown,
    /// Somebody has come or gone, or proposed something.
    #[serde(rename = "company")]
    Roster(Roster),
    /// What was asked has not been done.
    Refused {
        /// Why, for people.
        why: String,
    },
    /// The server hangs up.
    Closed {
        /// Why, for people.
        why: String,
        /// Whether it is worth coming back.
        try_again: bool,
    },
    /// The answer to a ping.
    Pong,
    /// Something that a later server has to say.
    #[serde(other)]
    Unknown,
}

/// A room as it stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    /// Rises with every move, take-back and rematch, so that no two decisions have one number.
    pub turn: u64,
    /// The game, as a save has it. Until the end, a card that the guest may not see is written `?`.
    pub record: Record,
    /// Whether hints, chances and trees are allowed before the end.
    pub hints: bool,
    /// Whether the draw on the table waits for its person to throw it.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub unthrown: bool,
    /// Who is there.
    #[serde(rename = "company")]
    pub roster: Roster,
}

/// The people in a room.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    /// Each seat, in order of play.
    pub seats: Vec<Chair>,
    /// How many only watch.
    pub watchers: usize,
    /// What awaits consent.
    pub proposal: Option<Proposal>,
}

/// A seat, as one guest sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Chair {
    /// Whether anybody is in it.
    pub presence: Presence,
    /// Whether that is this guest.
    pub is_yours: bool,
}

impl Chair {
    /// Whether anybody may take it.
    pub fn is_open(&self) -> bool {
        self.presence == Presence::Open
    }
}

/// Who is in a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Presence {
    /// Nobody yet.
    Open,
    /// A person who is connected.
    Here,
    /// A person who is not.
    Away,
    /// The server's computer.
    Computer,
}

/// A wish that has not been granted yet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Proposal {
    /// What is wished.
    pub wish: Wish,
    /// A seat of whoever wishes it.
    pub by: Seat,
    /// The seats that have yet to agree.
    pub awaits: Vec<Seat>,
}

/// Whether somebody on the network may seat a player. Any other sets a budget, or needs a file or a program.
pub(crate) fn may_play(player: &Player) -> bool {
    matches!(player, Player::Human | Player::Random | Player::Level(_))
}

/// Refuses a player that a room does not seat.
pub fn check_player(player: &Player) -> Result<(), Error> {
    match may_play(player) {
        true => Ok(()),
        false => Err(Error::Input(format!(
            "a room seats people, the four levels and random, not {}. `join --player` lets any other play from its own machine",
            raceboard_core::text::quote(&player.to_string())
        ))),
    }
}

impl ClientMessage {
    /// Reads a message, or says what is wrong with it. The version comes first, since the rest depends on it.
    pub fn read(text: &str) -> Result<Self, String> {
        let unreadable = |error| format!("the message cannot be read: {error}");
        let message = json::parse(text.as_bytes()).map_err(unreadable)?;
        if let Some(version) = message["version"]
            .as_u64()
            .filter(|&version| version != VERSION)
        {
            let behind = if version < VERSION {
                "your raceboard"
            } else {
                "the server"
            };
            return Err(format!(
                "this server speaks version {VERSION} of the protocol and you speak version {version}, so {behind} needs upgrading"
            ));
        }
        json::typed(&message).map_err(unreadable)
    }
}
