//! The page, the server that it talks to, the rooms on that server, and the way to them from a terminal.
//!
//! This is a part of the `raceboard` program, not a library: anything in it may change in any release.
#![doc(hidden)]

mod admission;
mod client;
mod config;
mod host;
mod network;
mod page;
mod peer;
mod pools;
mod rooms;
mod routes;
mod server;
mod site;
mod tabs;

pub use config::{Config, Limits, PORT};
pub use network::Sockets;
pub use rooms::back_up;
pub use server::Server;
pub use site::{message_schema, write_site};
