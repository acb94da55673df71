//! Playing in a room that a server keeps: the messages, and a guest's side of them.

pub(crate) mod guest;
mod invitation;
mod network;
mod protocol;

pub use guest::hello;
pub use invitation::Invitation;
pub use network::{Heard, Network, Reach, Wire};
pub(crate) use protocol::may_play;
pub use protocol::{
    Chair, ClientMessage, Presence, Proposal, RoomSetup, Roster, ServerMessage, Snapshot, VERSION,
    Wish, check_player,
};
