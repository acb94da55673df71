//! `completions`.

use std::io::{self, Write};

use anyhow::Result;
use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::arguments::Arguments;

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  source <(raceboard completions bash)
  raceboard completions fish > ~/.config/fish/completions/raceboard.fish")]
pub(crate) struct Completions {
    /// The shell.
    #[arg(value_enum, ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(self) -> Result<()> {
        // The generator panics on a closed pipe, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(
            self.shell,
            &mut Arguments::command(),
            "raceboard",
            &mut script,
        );
        Ok(io::stdout().write_all(&script)?)
    }
}
