//! Signals, job control, and a terminal that closes.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use nix::sys::signal::{SigSet, Signal, raise};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM};

/// How often the terminal is asked whether it is still there.
const HANGUP_INTERVAL: Duration = Duration::from_millis(400);

/// Whether the stop that is on its way comes from [`signal_the_job`].
static STOPS_WITH_JOB: AtomicBool = AtomicBool::new(false);
/// Whether the job has been continued since.
static CONTINUED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Calls `end` when the program should end, `suspend` on each SIGTSTP and `resume` on each SIGCONT. Call it
/// before starting any thread.
pub(crate) fn watch(
    end: impl Fn() + Clone + Send + 'static,
    suspend: impl Fn() + Send + 'static,
    resume: impl Fn() + Send + 'static,
) -> io::Result<()> {
    // Blocked rather than handled, SIGTSTP keeps its default action for `stop` to use.
    let stops = SigSet::from(Signal::SIGTSTP);
    stops.thread_block()?;
    thread::spawn(move || {
        while stops.wait().is_ok() {
            suspend();
        }
    });

    signal_hook::flag::register(SIGCONT, Arc::clone(&CONTINUED))?;
    let mut signals =
        signal_hook::iterator::Signals::new([SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    let on_signal = end.clone();
    thread::spawn(move || {
        for signal in &mut signals {
            if signal == SIGCONT {
                resume()
            } else {
                on_signal()
            }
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
    CONTINUED.store(false, Ordering::SeqCst);
    STOPS_WITH_JOB.store(true, Ordering::SeqCst);
    Ok(rustix::process::kill_current_process_group(
        rustix::process::Signal::TSTP,
    )?)
}

/// Stops until continued. Where no shell could continue the program, the system lets it go straight on.
pub(crate) fn stop() -> io::Result<()> {
    let stops = SigSet::from(Signal::SIGTSTP);
    raise(Signal::SIGTSTP)?;
    // A wrapper script stops sooner, so the shell may have continued the job already. SIGCONT cancels the stop.
    if STOPS_WITH_JOB.swap(false, Ordering::SeqCst) && CONTINUED.load(Ordering::SeqCst) {
        raise(Signal::SIGCONT)?;
    }
    stops.thread_unblock()?;
    Ok(stops.thread_block()?)
}
