//! Drives the real program from outside: in pipes, in a pseudo-terminal, and over sockets on loopback.

mod crashes;
mod guest;
mod host;
mod own_game;
#[cfg(unix)]
mod pty;
mod sandbox;

use std::time::{Duration, Instant};

pub use crashes::survive_crashes;
pub use guest::{Guest, Socket};
pub use host::Host;
pub use own_game::own_game;
#[cfg(unix)]
pub use pty::Pty;
pub use sandbox::{Run, Sandbox, program};

/// Only a hung program takes this long. No test depends on speed.
const PATIENCE: Duration = Duration::from_secs(60);

/// Waits for another process to bring something about.
#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let begun = Instant::now();
    while !holds() {
        assert!(begun.elapsed() < PATIENCE, "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(1));
    }
}
