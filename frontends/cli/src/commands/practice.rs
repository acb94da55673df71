//! `practice` and `edit`: a board with no game on it.

use anyhow::Result;
use clap::Args;
use raceboard_play::{Error, Registry};
use raceboard_presenter::launcher::Launcher;

use super::manner::{Aids, Manner};
use crate::arguments::{RulesArguments, Shared};

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  raceboard practice
  raceboard practice ur --plain")]
pub(crate) struct Practice {
    /// Practise this game alone [default: all your errors, and then the game that you played last].
    #[arg(value_name = "RULES")]
    rules: Option<String>,
    /// Change an option, such as pawns=3. Repeat it for more.
    #[arg(long = "set", value_name = "KEY=VALUE", requires = "rules")]
    changes: Vec<String>,
    /// The number that decides the puzzles from computer games [default: a fresh one].
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    manner: Manner,
}

#[derive(Debug, Args)]
#[command(after_help = r#"Examples:
  raceboard edit senet
  raceboard edit senet --set pawns=2 --position "10,23/1,12 0" --draw 2"#)]
pub(crate) struct Edit {
    #[command(flatten)]
    rules: RulesArguments,
    /// The position to begin from [default: the start].
    #[arg(long, value_name = "TEXT")]
    position: Option<String>,
    /// The throw or card.
    #[arg(long, value_name = "D")]
    draw: Option<String>,
    #[command(flatten)]
    manner: Manner,
}

impl Practice {
    pub(crate) fn run(self, registry: &Registry, shared: &Shared) -> Result<()> {
        let begin = |launcher: &mut Launcher| {
            let only = self
                .rules
                .map(|word| registry.load_with(&word, &self.changes));
            launcher.seed = self.seed;
            launcher.practise(only.transpose()?)
        };
        self.manner
            .present(registry, shared, Aids::default(), begin)
    }
}

impl Edit {
    pub(crate) fn run(self, registry: &Registry, shared: &Shared) -> Result<()> {
        let begin = |launcher: &mut Launcher| {
            let rules = self.rules.load(registry)?;
            let spec = rules.spec();
            let read = |text: String| rules.referee().read_situation(&text);
            let situation = self.position.map(read).transpose()?;
            let (position, its_draw) = situation.unwrap_or((rules.referee().opening(), None));
            let draw = self
                .draw
                .map(|name| spec.chance.find_due(position.discards, Some(&name)));
            let draw = draw.transpose().map_err(Error::Input)?;
            launcher.edit(&rules, (position, draw.or(its_draw)))
        };
        self.manner
            .present(registry, shared, Aids::default(), begin)
    }
}
