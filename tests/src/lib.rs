//! Drives the real program from outside: in pipes, and in a pseudo-terminal.

#[cfg(unix)]
mod pty;
mod sandbox;

#[cfg(unix)]
pub use pty::Pty;
pub use sandbox::{Run, Sandbox, program};
