//! `saves`.

use std::io::{self, Write};

use anyhow::Result;
use clap::{Args, Subcommand};
use raceboard_core::text::printable;
use raceboard_play::{Error, Registry};
use raceboard_presenter::launcher::SavedGame;
use raceboard_presenter::words::summary::game_with_options;
use raceboard_text::date;

#[derive(Debug, Args)]
#[command(after_help = r#"Examples:
  raceboard saves
  raceboard saves name 1 "Sunday with Ann"
  raceboard saves delete 2"#)]
pub(crate) struct Saves {
    #[command(subcommand)]
    change: Option<Change>,
}

#[derive(Debug, Subcommand)]
enum Change {
    /// Give a game a name, or with "" take it away.
    Name {
        /// Its number in the list.
        number: usize,
        /// The name.
        name: String,
    },
    /// Delete a game. A file that you keep elsewhere only leaves the list.
    Delete {
        /// Its number in the list.
        number: usize,
    },
}

fn numbered(games: &mut [SavedGame], number: usize) -> Result<&mut SavedGame, Error> {
    let missing = || {
        Error::Input(format!(
            "there is no game {number}; `raceboard saves` lists them"
        ))
    };
    games.get_mut(number.wrapping_sub(1)).ok_or_else(missing)
}

impl Saves {
    pub(crate) fn run(self, registry: &Registry) -> Result<()> {
        let mut games = SavedGame::list(registry);
        let out = &mut io::stdout().lock();
        match self.change {
            Some(Change::Name { number, name }) => {
                let game = numbered(&mut games, number)?;
                game.rename(&name)?;
                writeln!(out, "{}", game.summary(game_with_options))?;
            }
            Some(Change::Delete { number }) => {
                let game = numbered(&mut games, number)?;
                writeln!(
                    out,
                    "{}\n{}",
                    game.summary(game_with_options),
                    game.delete()?
                )?;
            }
            None if games.is_empty() => writeln!(out, "There are no saved games.")?,
            None => {
                for (number, game) in (1..).zip(games) {
                    let when = game.date().map(date).unwrap_or_default();
                    let path = printable(&game.path.to_string_lossy());
                    writeln!(
                        out,
                        "{number:>2}. {when:16}  {}\n    {path}",
                        game.summary(game_with_options)
                    )?;
                }
            }
        }
        Ok(())
    }
}
