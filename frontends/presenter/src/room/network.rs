//! What a frontend needs of a network, without knowing how it is reached.

use std::sync::mpsc::Receiver;

use raceboard_play::Error;

use super::protocol::{ClientMessage, RoomSetup, ServerMessage, Snapshot};

/// What comes from the direction of a room.
#[derive(Clone, Debug, PartialEq)]
pub enum Heard {
    /// The server has spoken.
    Told(ServerMessage),
    /// The connection has broken for this reason, and is being made again.
    Lost(String),
}

/// A line to a room, which mends itself until it is dropped.
pub struct Wire {
    /// Sends a message. While the line is broken, it is lost.
    pub ask: Box<dyn Fn(ClientMessage) + Send + Sync>,
    /// What comes back.
    pub heard: Receiver<Heard>,
}

impl std::fmt::Debug for Wire {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_struct("Wire").finish_non_exhaustive()
    }
}

/// Who can reach a server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Only programs on this computer.
    ThisComputer,
    /// Anybody on its networks.
    LocalNetwork,
}

/// Servers and rooms, for a launcher.
pub trait Network: Send + Sync {
    /// Starts a server that lasts as long as the program, unless one with that reach runs. Returns its URL.
    fn serve(&self, reach: Reach) -> Result<String, Error>;

    /// Shows a URL in the user's browser.
    fn open(&self, url: &str) -> Result<(), Error>;

    /// Makes a room on a server, and returns its link.
    fn make_room(&self, server: &str, plan: RoomSetup) -> Result<String, Error>;

    /// A room's link in its one spelling, from however it was pasted.
    fn room_link(&self, text: &str) -> Result<String, Error>;

    /// Enters a room with a `hello`, which is repeated whenever the line is mended. Unless it `is_patient`, a
    /// server that cannot be reached at first is not waited for.
    fn enter(
        &self,
        link: &str,
        hello: ClientMessage,
        is_patient: bool,
    ) -> Result<(Snapshot, Wire), Error>;
}
