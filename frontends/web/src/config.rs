//! How a server is set up, and how much it puts up with.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::time::Duration;

use raceboard_play::Home;
use url::Url;

/// The usual port. A browser keeps its games for each port apart, so it is worth keeping to one.
pub const PORT: u16 = 7223;

/// The most bytes in a message to a room, and in one from a page, which may hold one of its files.
pub(crate) const ROOM_MESSAGE: usize = 4 << 10;
pub(crate) const PAGE_MESSAGE: usize = 6 << 20;
/// The same in the message that makes a room, which may hold the link of its game.
pub(crate) const MAKING_MESSAGE: usize = 96 << 10;
/// The most messages from one connection in a second.
pub(crate) const MESSAGES_A_SECOND: u32 = 200;

/// Where a server listens, and what it keeps.
#[derive(Clone, Debug)]
pub struct Config {
    /// The address.
    pub listen: SocketAddr,
    /// The URL that a reverse proxy gives it. With one, the proxy's `X-Forwarded-For` is believed.
    pub public_url: Option<Url>,
    /// The file of rooms.
    pub database: PathBuf,
    /// What the id of each new room begins with, for a proxy to tell servers apart by.
    pub room_prefix: String,
    /// How many threads may think at once.
    pub threads: usize,
    /// How much strangers may use.
    pub limits: Limits,
}

/// How much strangers may use.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Connections in all.
    pub connections: usize,
    /// Connections from one address.
    pub connections_each: usize,
    /// Open pages in all, which hold far more memory than other connections.
    pub pages: usize,
    /// Stored rooms in all.
    pub rooms: usize,
    /// Stored rooms that one address has made.
    pub rooms_each: usize,
    /// How long a room is kept in which nothing happens.
    pub idle: Duration,
    /// How long somebody must be away before their seat can be given to another.
    pub grace: Duration,
    /// How long a connection may say nothing, or take nothing, before it is dropped.
    pub patience: Duration,
}

impl Limits {
    /// What suits a small server.
    pub const USUAL: Self = Self {
        connections: 5000,
        connections_each: 200,
        pages: 200,
        rooms: 20_000,
        rooms_each: 200,
        idle: Duration::from_secs(30 * 24 * 3600),
        grace: Duration::from_secs(60),
        patience: Duration::from_secs(30),
    };
}

impl Config {
    /// A server for this computer alone, with its rooms in the user's home.
    pub fn new(home: &Home, threads: usize) -> Self {
        Self {
            listen: (Ipv4Addr::LOCALHOST, PORT).into(),
            public_url: None,
            database: home.rooms_database(),
            room_prefix: String::new(),
            threads,
            limits: Limits::USUAL,
        }
    }
}
