//! The command line: what all commands share.

use std::io::{self, IsTerminal};
use std::num::NonZero;

use clap::{Args, ColorChoice, Parser, Subcommand};
use raceboard_play::{Error, Home, Registry, Rules, Settings, Speed, Theme};
use raceboard_text::{Colours, Look, Terminal};

use crate::commands::{
    analyse, api, bench, completions, contest, play, review, rules, solve, study, train,
};

/// More threads than this are refused, since each has a cache of its own.
const MAX_THREADS: i64 = 256;

const AFTER_HELP: &str = "\
Examples:
  raceboard                                   open the launcher
  raceboard play senet:ankh --set rows=2      a short game against the computer
  raceboard play oops --seat human:Ann --seat human:Ben --seat expert
  raceboard resume                            go on with the last game

RULES is a game, game:variant, one of your variants, or a variant file; `raceboard rules list` shows them.
PLAYER is human, human:NAME, beginner, casual, strong, expert, perfect, random, search:depth=N or cmd:PROGRAM.
Saves and settings are in the platform's usual folders, or under $RACEBOARD_HOME if that is set.";

/// Race board games in the terminal, against one AI that plays them all.
#[derive(Debug, Parser)]
#[command(name = "raceboard", version, after_help = AFTER_HELP, max_term_width = 110)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
    #[command(flatten)]
    pub(crate) shared: Shared,
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Play one game.
    Play(play::Play),
    /// Go on with the latest unfinished game, or open a saved one.
    Resume(play::Resume),
    /// Tell luck from errors in a saved game.
    Review(review::Review),
    /// Rank the moves of a position, and show the search tree.
    #[command(alias = "analyze")]
    Analyse(analyse::Analyse),
    /// List, read and write rule sets.
    #[command(
        subcommand,
        after_help = "Examples:\n  raceboard rules list\n  raceboard rules show oops:teams"
    )]
    Rules(rules::Command),
    /// Play computers against each other, and say whether they really differ.
    Match(contest::Contest),
    /// Add up the JSON of a match's shards.
    Merge(contest::Merge),
    /// Find out whether a rule set is fair, how long it lasts and how much skill counts.
    Study(study::Study),
    /// Let the computer teach itself a rule set, or get better at one.
    Train(train::Train),
    /// Work out the exact winning chance of every position of a small game.
    Solve(solve::Solve),
    /// Measure how much winning chance a player throws away in a solved game.
    Grade(solve::Grade),
    /// Measure the speed of random games, search, evaluation and reviews.
    Bench(bench::Bench),
    /// Answer JSON requests, one a line, about positions and moves.
    Api(api::Api),
    /// Print a script that completes commands and flags in a shell.
    Completions(completions::Completions),
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Options for every command")]
pub(crate) struct Shared {
    /// When to use colour.
    #[arg(
        long,
        global = true,
        value_name = "WHEN",
        default_value = "auto",
        alias = "colour"
    )]
    color: ColorChoice,
    /// Draw with ASCII alone.
    #[arg(long, global = true)]
    ascii: bool,
    /// The colours: auto, dark, light, sixteen or colourless.
    #[arg(long, global = true)]
    pub(crate) theme: Option<Theme>,
    /// How fast pawns move: slow, normal, fast or instant.
    #[arg(long, global = true)]
    pub(crate) speed: Option<Speed>,
    /// How many threads may work at once [default: one for each core].
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,
}

impl Shared {
    /// Whether `--threads` was given.
    pub(crate) fn has_threads(&self) -> bool {
        self.threads.is_some()
    }

    pub(crate) fn threads(&self) -> usize {
        self.threads.map_or_else(
            || std::thread::available_parallelism().map_or(1, NonZero::get),
            usize::from,
        )
    }

    /// How to draw on standard output.
    pub(crate) fn look(&self, home: &Home) -> Look {
        let settings = Settings::load(home).unwrap_or_default();
        Look::new(
            self.terminal(),
            self.theme.unwrap_or(settings.theme),
            settings.ascii,
        )
    }

    /// What standard output can show.
    pub(crate) fn terminal(&self) -> Terminal {
        let found = Terminal::detect(|name| std::env::var(name).ok());
        let unwanted = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
            || !io::stdout().is_terminal();
        let colours = match (self.color, found.colours) {
            (ColorChoice::Never, _) => Colours::None,
            (ColorChoice::Auto, _) if unwanted => Colours::None,
            (ColorChoice::Always, Colours::None) => Colours::Sixteen,
            (_, colours) => colours,
        };
        crossterm::style::force_color_output(colours != Colours::None);
        Terminal {
            colours,
            unicode: found.unicode && !self.ascii,
            ..found
        }
    }
}

/// A rule set as the command line names it.
#[derive(Debug, Args)]
pub(crate) struct RulesArguments {
    /// A game, game:variant, one of your variants, or a variant file.
    #[arg(value_name = "RULES")]
    pub(crate) word: String,
    /// Change an option, such as pawns=3. Repeat it for more.
    #[arg(long = "set", value_name = "KEY=VALUE")]
    pub(crate) changes: Vec<String>,
}

impl RulesArguments {
    pub(crate) fn load(&self, registry: &Registry) -> Result<Rules, Error> {
        registry.load_with(&self.word, &self.changes)
    }
}
