//! One module for each command.

pub(crate) mod api;
pub(crate) mod play;
pub(crate) mod rules;

use raceboard_play::Registry;

use crate::arguments::{Arguments, Command};

pub(crate) fn run(Arguments { command, shared }: Arguments, registry: &Registry) -> anyhow::Result<()> {
    match command {
        None => play::launcher(registry, &shared),
        Some(Command::Play(command)) => command.run(registry, &shared),
        Some(Command::Resume(command)) => command.run(registry, &shared),
        Some(Command::Rules(command)) => command.run(registry),
        Some(Command::Api(command)) => command.run(registry, &shared),
    }
}
