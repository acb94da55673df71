//! One module for each command.

pub(crate) mod analyse;
pub(crate) mod api;
pub(crate) mod bench;
pub(crate) mod completions;
pub(crate) mod contest;
mod match_report;
pub(crate) mod play;
pub(crate) mod review;
pub(crate) mod rules;
pub(crate) mod solve;
pub(crate) mod study;
pub(crate) mod train;
mod tree_formats;

use raceboard_play::Registry;

use crate::arguments::{Arguments, Command};

pub(crate) fn run(
    Arguments { command, shared }: Arguments,
    registry: &Registry,
) -> anyhow::Result<()> {
    match command {
        None => play::launcher(registry, &shared),
        Some(Command::Play(command)) => command.run(registry, &shared),
        Some(Command::Resume(command)) => command.run(registry, &shared),
        Some(Command::Review(command)) => command.run(registry, &shared),
        Some(Command::Analyse(command)) => command.run(registry, &shared),
        Some(Command::Rules(command)) => command.run(registry),
        Some(Command::Match(command)) => command.run(registry, &shared),
        Some(Command::Merge(command)) => command.run(),
        Some(Command::Study(command)) => command.run(registry, &shared),
        Some(Command::Bench(command)) => command.run(registry, &shared),
        Some(Command::Train(command)) => command.run(registry, &shared),
        Some(Command::Solve(command)) => command.run(registry, &shared),
        Some(Command::Grade(command)) => command.run(registry, &shared),
        Some(Command::Api(command)) => command.run(registry, &shared),
        Some(Command::Completions(command)) => command.run(),
    }
}
