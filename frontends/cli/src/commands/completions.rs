//! `completions`.

use std::io::{self, Write};

use anyhow::Result;
use clap::{Arg, Args, Command, ValueHint};
use clap_complete::Shell;

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  eval \"$(raceboard completions bash)\"
  raceboard completions fish > ~/.config/fish/completions/raceboard.fish")]
pub(crate) struct Completions {
    /// The shell.
    #[arg(value_enum, ignore_case = true)]
    shell: Shell,
}

/// Keeps a shell from offering files for what is not one, as it does unless told.
fn with_hints(command: Command) -> Command {
    let hint = |argument: Arg| {
        let is_a_file =
            |name: &clap::builder::Str| ["FILE", "DIR", "RULES"].contains(&name.as_str());
        match argument.get_value_names() {
            Some(names) if argument.get_action().takes_values() && !names.iter().any(is_a_file) => {
                argument.value_hint(ValueHint::Other)
            }
            _ => argument,
        }
    };
    command.mut_args(hint).mut_subcommands(with_hints)
}

impl Completions {
    pub(crate) fn run(self, program: Command) -> Result<()> {
        // The generator panics on a closed pipe, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(
            self.shell,
            &mut with_hints(program),
            "raceboard",
            &mut script,
        );
        Ok(io::stdout().write_all(&script)?)
    }
}
