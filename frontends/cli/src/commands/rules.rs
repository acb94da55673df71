//! `rules`: listing, reading and writing rule sets.

use std::io::{self, Write};

use anyhow::Result;
use clap::Subcommand;
use raceboard_play::{Entry, Registry};

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// List every rule set, your own variants too.
    List,
}

impl Command {
    pub(crate) fn run(self, registry: &Registry) -> Result<()> {
        let out = &mut io::stdout().lock();
        match self {
            Self::List => list(out, &registry.entries()),
        }
    }
}

fn list(out: &mut dyn Write, entries: &[Entry]) -> Result<()> {
    let width = entries.iter().map(|entry| entry.id.chars().count()).max().unwrap_or(0).min(30);
    for Entry { id, rules, .. } in entries {
        match rules {
            Ok(rules) => writeln!(out, "{id:width$}  {}. {}", rules.name(), rules.about())?,
            Err(error) => writeln!(out, "{id:width$}  Broken: {error}")?,
        }
    }
    Ok(())
}
