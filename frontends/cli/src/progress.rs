//! A progress bar on standard error, and Ctrl-C as a polite request.

use std::io::Write;
use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use raceboard_play::{Error, Player, RuleSet, Watch};
use signal_hook::consts::TERM_SIGNALS;

const STEPS: u64 = 1000;

/// Runs a job under a progress bar, which shows only on a terminal.
pub(crate) fn follow<T>(job: impl FnOnce(&Watch) -> T) -> T {
    let watch = &Watch::default();
    let (running, ended) = channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let style =
                ProgressStyle::with_template("[{bar:20}] {percent}%, {eta} left. {wide_msg}");
            let bar = ProgressBar::new(STEPS).with_style(
                style
                    .unwrap_or(ProgressStyle::default_bar())
                    .progress_chars("=> "),
            );
            while ended.recv_timeout(Duration::from_millis(100)) == Err(RecvTimeoutError::Timeout) {
                let Some((task, share)) = watch.progress() else {
                    continue;
                };
                if task != bar.message() {
                    bar.reset();
                    bar.set_message(task);
                }
                bar.set_position((share * STEPS as f64) as u64);
            }
            bar.finish_and_clear();
        });
        let result = job(watch);
        drop(running);
        result
    })
}

/// Like [`follow`], for a job whose results so far are worth having: Ctrl-C cancels it, and a second one ends the
/// program. Also returns whether it was cancelled.
pub(crate) fn follow_until_stopped<T>(job: impl FnOnce(&Watch) -> T) -> std::io::Result<(T, bool)> {
    follow(|watch| {
        for &signal in TERM_SIGNALS {
            signal_hook::flag::register_conditional_shutdown(signal, 1, Arc::clone(watch.flag()))?;
            signal_hook::flag::register(signal, Arc::clone(watch.flag()))?;
        }
        Ok((job(watch), watch.is_cancelled()))
    })
}

/// The way that a command ends after printing what it had when it was stopped.
pub(crate) fn verdict(stopped: bool) -> anyhow::Result<()> {
    anyhow::ensure!(!stopped, "stopped early; these are the results so far");
    Ok(())
}

/// Gets computer players ready, and tells of any slow work that this took.
pub(crate) fn prepare<'a>(
    rules: &RuleSet,
    players: impl IntoIterator<Item = &'a Player>,
    threads: usize,
) -> Result<(), Error> {
    for player in players {
        if let Some(news) = follow(|watch| rules.prepare(player, threads, watch))? {
            let _ = writeln!(std::io::stderr(), "{news}");
        }
    }
    Ok(())
}
