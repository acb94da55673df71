//! Signals, job control, and a terminal that closes.

use std::io;
use std::thread;
use std::time::Duration;

use nix::sys::signal::{SigSet, Signal, raise};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

/// How often the terminal is asked whether it is still there.
const HANGUP_INTERVAL: Duration = Duration::from_millis(400);

/// Calls `end` when the program should end, and `suspend` on each SIGTSTP. Call it before starting any thread.
pub(crate) fn watch(
    end: impl Fn() + Clone + Send + 'static,
    suspend: impl Fn() + Send + 'static,
) -> io::Result<()> {
    // Blocked rather than handled, SIGTSTP keeps its default action for `stop` to use.
    let stops = SigSet::from(Signal::SIGTSTP);
    stops.thread_block()?;
    thread::spawn(move || {
        while stops.wait().is_ok() {
            suspend();
        }
    });

    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    let on_signal = end.clone();
    thread::spawn(move || {
        for _ in &mut signals {
            on_signal();
        }
    });

    // A closed terminal does not always send a signal, and crossterm would spin on it for ever. Asking
    // works on every Unix, where `poll` does not work on the terminals of macOS.
    thread::spawn(move || {
        while rustix::termios::tcgetwinsize(io::stdin()).is_ok() {
            thread::sleep(HANGUP_INTERVAL);
        }
        end();
    });
    Ok(())
}

/// Does what the terminal does for Ctrl-Z outside raw mode: signals the whole job, a wrapper script too.
pub(crate) fn signal_the_job() -> io::Result<()> {
    Ok(rustix::process::kill_current_process_group(
        rustix::process::Signal::TSTP,
    )?)
}

/// Stops until continued. Where no shell could continue the program, the system lets it go straight on.
pub(crate) fn stop() -> io::Result<()> {
    let stops = SigSet::from(Signal::SIGTSTP);
    raise(Signal::SIGTSTP)?;
    stops.thread_unblock()?;
    Ok(stops.thread_block()?)
}
