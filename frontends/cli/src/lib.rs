//! The `raceboard` program as a library, so that another crate can add its own games to it.
//!
//! ```no_run
//! use raceboard::Plugin;
//! # type MyGame = raceboard_senet::Senet;
//!
//! fn main() -> std::process::ExitCode {
//!     raceboard::run(raceboard::built_in_games().into_iter().chain([Plugin::of::<MyGame>()]))
//! }
//! ```

mod arguments;
mod command_line;
mod commands;
mod progress;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};
pub use raceboard_play::Plugin;
use raceboard_play::{Error, Home, Registry};

use command_line::Arguments;

/// The games that come with raceboard.
pub fn built_in_games() -> Vec<Plugin> {
    raceboard_games::built_in_games()
}

/// Runs the program with these games. The status is 0 when done, 2 for bad usage or input, and 1 for any other failure.
pub fn run(games: impl IntoIterator<Item = Plugin>) -> ExitCode {
    run_with_arguments(games, std::env::args_os())
}

/// Like [`run`], with a command line of the caller's own, starting with the program's name.
pub fn run_with_arguments(
    games: impl IntoIterator<Item = Plugin>,
    arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>,
) -> ExitCode {
    let words: Vec<OsString> = arguments.into_iter().map(Into::into).collect();
    run_words(games.into_iter().collect(), words)
}

/// Not generic, so that it is compiled once.
fn run_words(games: Vec<Plugin>, words: Vec<OsString>) -> ExitCode {
    let parser = Arguments::command().color(arguments::colour_choice(&words));
    let arguments = match parser
        .try_get_matches_from(words)
        .and_then(|matches| Arguments::from_arg_matches(&matches))
    {
        Ok(arguments) => arguments,
        Err(answer) => {
            let _ = answer.print();
            return ExitCode::from(if answer.use_stderr() { 2 } else { 0 });
        }
    };
    let registry = Home::locate().map(|home| Registry::new(games, home));
    let Err(error) = registry
        .map_err(Into::into)
        .and_then(|registry| arguments.run(&registry))
    else {
        return ExitCode::SUCCESS;
    };
    let system = error.downcast_ref::<io::Error>();
    if system.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    // Unlike `eprintln!`, this does not panic when nobody is listening.
    let _ = writeln!(io::stderr(), "error: {error}");
    let ours = error
        .downcast_ref()
        .or_else(|| system?.get_ref()?.downcast_ref());
    ExitCode::from(if matches!(ours, Some(Error::Input(_))) {
        2
    } else {
        1
    })
}
