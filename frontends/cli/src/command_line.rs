//! The commands, and which module runs each.

use clap::builder::StyledStr;
use clap::{CommandFactory, Parser, Subcommand};
use raceboard_play::Registry;

use crate::arguments::Shared;
use crate::commands::{
    analyse, api, bench, completions, contest, history, league, play, practice, review, rooms,
    rules, saves, serve, site, solve, study, train,
};

const AFTER_HELP: &str = "\
Examples:
  raceboard                                   open the launcher
  raceboard play senet:ankh --set rows=2      a short game against the computer
  raceboard play oops --seat human:Ann --seat human:Ben --seat expert
  raceboard resume                            go on with the last game

RULES is a game, game:variant, one of your variants, or a variant file; `raceboard rules list` shows them.
PLAYER is human, human:NAME, beginner, casual, strong, expert, perfect, random, search:depth=N,
mcts:playouts=N or cmd:PROGRAM.
Saves and settings are in the platform's usual folders, or under $RACEBOARD_HOME if that is set.";

/// The commands, by who needs them.
const GROUPS: [(&str, &[&str]); 6] = [
    ("To play", &["play", "resume", "saves"]),
    (
        "To play in a browser, or with friends",
        &["serve", "room", "join"],
    ),
    (
        "To get better",
        &["review", "history", "practice", "analyse", "edit"],
    ),
    ("To design a game", &["rules", "study", "train"]),
    (
        "To study the AI",
        &["match", "league", "merge", "solve", "grade", "bench"],
    ),
    ("For programs and shells", &["api", "completions"]),
];

/// The layout of `--help`. Left to itself, clap lists all commands under one heading.
fn help_template() -> StyledStr {
    let commands = Command::augment_subcommands(clap::Command::new(""));
    let (heading, literal) = (
        *commands.get_styles().get_header(),
        *commands.get_styles().get_literal(),
    );
    let mut text = "{about}\n\n{usage-heading} {usage}\n".to_owned();
    for (title, names) in GROUPS {
        text += &format!("\n{heading}{title}:{heading:#}\n");
        for command in names
            .iter()
            .filter_map(|name| commands.find_subcommand(name))
        {
            let about = command.get_about().cloned().unwrap_or_default();
            text += &format!("  {literal}{:12}{literal:#} {about}\n", command.get_name());
        }
    }
    format!("{text}\n{heading}Options:{heading:#}\n{{options}}{{after-help}}").into()
}

/// Race board games in the terminal or a browser, against one AI that plays them all.
#[derive(Debug, Parser)]
#[command(name = "raceboard", version, after_help = AFTER_HELP, help_template = help_template(), max_term_width = 110)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    shared: Shared,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Play one game.
    Play(play::Play),
    /// Go on with the latest unfinished game, or open a saved one.
    Resume(play::Resume),
    /// List the saved games, and name or delete one.
    Saves(saves::Saves),
    /// Serve the page for browsers, and rooms for friends.
    Serve(serve::Serve),
    /// Make a room on a server, and print its link.
    Room(rooms::Room),
    /// Take a seat in a room, or watch.
    Join(rooms::Join),
    /// Write the files of the static site, for `build-site`.
    #[command(hide = true)]
    Site(site::Site),
    /// Tell luck from errors in a saved game.
    Review(review::Review),
    /// Show each person's finished games, and whether their errors are falling.
    History(history::History),
    /// Try your past errors again, as puzzles.
    #[command(alias = "practise")]
    Practice(practice::Practice),
    /// Set up a position, to analyse it or to play from it.
    Edit(practice::Edit),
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
    /// Rate players by games against each other, over many rule sets.
    League(league::League),
    /// Add up the JSON of the shards of a match or a league.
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

impl Arguments {
    pub(crate) fn run(self, registry: &Registry) -> anyhow::Result<()> {
        let Self { command, shared } = self;
        match command {
            None => play::launcher(registry, &shared),
            Some(Command::Play(command)) => command.run(registry, &shared),
            Some(Command::Resume(command)) => command.run(registry, &shared),
            Some(Command::Serve(command)) => command.run(registry, &shared),
            Some(Command::Room(command)) => command.run(registry, &shared),
            Some(Command::Join(command)) => command.run(registry, &shared),
            Some(Command::Site(command)) => command.run(registry),
            Some(Command::Saves(command)) => command.run(registry),
            Some(Command::History(command)) => command.run(registry, &shared),
            Some(Command::Practice(command)) => command.run(registry, &shared),
            Some(Command::Edit(command)) => command.run(registry, &shared),
            Some(Command::Review(command)) => command.run(registry, &shared),
            Some(Command::Analyse(command)) => command.run(registry, &shared),
            Some(Command::Rules(command)) => command.run(registry),
            Some(Command::Match(command)) => command.run(registry, &shared),
            Some(Command::League(command)) => command.run(registry, &shared),
            Some(Command::Merge(command)) => command.run(registry, &shared),
            Some(Command::Study(command)) => command.run(registry, &shared),
            Some(Command::Bench(command)) => command.run(registry, &shared),
            Some(Command::Train(command)) => command.run(registry, &shared),
            Some(Command::Solve(command)) => command.run(registry, &shared),
            Some(Command::Grade(command)) => command.run(registry, &shared),
            Some(Command::Api(command)) => command.run(registry, &shared),
            Some(Command::Completions(command)) => command.run(Self::command()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_is_in_one_group() {
        let program = Arguments::command();
        let shown = program
            .get_subcommands()
            .filter(|command| !command.is_hide_set());
        let mut commands = Vec::from_iter(shown.map(clap::Command::get_name));
        let mut grouped = GROUPS.map(|(_, names)| names).concat();
        commands.sort_unstable();
        grouped.sort_unstable();
        assert_eq!(commands, grouped);
    }
}
