//! Drives the real program from outside: in pipes, in a pseudo-terminal, and over sockets on loopback.

mod crashes;
mod guest;
mod host;
#[cfg(unix)]
mod pty;
mod sandbox;

pub use crashes::survive_crashes;
pub use guest::{Guest, Socket};
pub use host::Host;
#[cfg(unix)]
pub use pty::Pty;
pub use sandbox::{Run, Sandbox, program};

/// Only a hung program takes this long. No test depends on speed.
const PATIENCE: std::time::Duration = std::time::Duration::from_secs(60);
