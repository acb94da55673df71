//! `rules`: listing, reading and writing rule sets.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Subcommand;
use raceboard_core::Assignment;
use raceboard_core::text::{printable, quote};
use raceboard_play::arena::Checkup;
use raceboard_play::{Change, Entry, Registry, RuleSet};
use raceboard_text::route_map;
use serde_json::Value;

use crate::arguments::RulesArguments;
use crate::progress;

const WIDTH: usize = 100;

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// List every rule set, your own variants too.
    List,
    /// Print a rule set in sentences, marking what differs from the one that it extends.
    #[command(after_help = "Example:\n  raceboard rules show senet:ankh --set rows=2")]
    Show {
        #[command(flatten)]
        rules: RulesArguments,
        /// Print every option as JSON instead.
        #[arg(long)]
        json: bool,
    },
    /// Write a variant file, or a game file, that is ready to edit.
    #[command(
        after_help = "Examples:\n  raceboard rules new short.json --from senet:ankh --set rows=2\n  raceboard rules new my-game.json"
    )]
    New {
        /// The file to write. In your variants folder, it appears in the launcher.
        file: PathBuf,
        /// The rule set to start from. Without it, the file is a small game of its own.
        #[arg(long, value_name = "RULES")]
        from: Option<String>,
        /// Change an option, such as pawns=3. Repeat it for more.
        #[arg(long = "set", value_name = "KEY=VALUE", requires = "from")]
        changes: Vec<String>,
        /// Spell out every option, rather than only those that differ. Later changes to RULES then do not reach it.
        #[arg(long, requires = "from")]
        full: bool,
    },
    /// Print the whole file of a game that is described by one.
    #[command(after_help = "Example:\n  raceboard rules export ludo:stars")]
    Export(RulesArguments),
    /// Print a link that opens a rule set in the page. The link holds all of the rules, and works wherever RULES does.
    #[command(
        after_help = "Example:\n  raceboard rules link my-game.json --site https://example.org/games"
    )]
    Link {
        #[command(flatten)]
        rules: RulesArguments,
        /// The address of any copy of the page, served or static.
        #[arg(long, value_name = "URL", default_value = "http://127.0.0.1:7223")]
        site: String,
    },
    /// Say whether a variant file or a game file can be played, or what is wrong with it.
    Check(RulesArguments),
    /// Print the JSON Schema of a game's variant files, which describes every option.
    Schema {
        /// The game. Without it, the schema is that of a game file.
        game: Option<String>,
    },
}

impl Command {
    pub(crate) fn run(self, registry: &Registry) -> Result<()> {
        let out = &mut io::stdout().lock();
        let folder = printable(&registry.home().variants().to_string_lossy());
        match self {
            Self::List => {
                list(out, &registry.entries())?;
                writeln!(io::stderr(), "Variant files in {folder} are listed too.")?;
            }
            Self::Show { rules, json: true } => writeln!(
                out,
                "{:#}",
                Value::from(rules.load(registry)?.options().clone())
            )?,
            Self::Show { rules, json: false } => {
                show(
                    out,
                    &rules.load(registry)?,
                    base_of(registry, &rules).as_ref(),
                )?;
            }
            Self::New {
                file,
                from,
                changes,
                full,
            } => {
                let changes =
                    Assignment::parse_all(&changes).map_err(raceboard_play::Error::from)?;
                match from {
                    Some(from) if full => registry.write_variant(&file, &from, &changes)?,
                    Some(from) => registry.write_differences(&file, &from, &changes)?,
                    None => registry.write_starter(&file)?,
                }
                let file = printable(&file.to_string_lossy());
                writeln!(
                    io::stderr(),
                    "Wrote {file}. Edit it, then try `raceboard rules show` or `raceboard play` on it."
                )?;
                writeln!(
                    io::stderr(),
                    "Files that end in .json in {folder} appear in the launcher."
                )?;
            }
            Self::Check(arguments) => check(
                out,
                &arguments.load(registry)?,
                base_of(registry, &arguments).as_ref(),
            )?,
            Self::Export(RulesArguments { word, changes }) => {
                write!(out, "{}", registry.export(&word, &changes)?)?
            }
            Self::Link { rules, site } => {
                if !["http://", "https://"]
                    .iter()
                    .any(|scheme| site.to_lowercase().starts_with(scheme))
                {
                    let problem = format!(
                        "--site must begin with http:// or https://, unlike {}",
                        quote(&site)
                    );
                    return Err(raceboard_play::Error::Input(problem).into());
                }
                writeln!(
                    out,
                    "{}",
                    rules.load(registry)?.link()?.to(&printable(&site))
                )?;
            }
            Self::Schema { game: None } => writeln!(out, "{:#}", registry.game_file_schema()?)?,
            Self::Schema { game: Some(word) } => {
                let game = word.split(':').next().unwrap_or(&word);
                let schema = match registry.plugin(game) {
                    Ok(plugin) => plugin.variant_schema(),
                    Err(_) if registry.load(&word).is_ok_and(|rules| rules.is_described()) => {
                        registry.game_file_schema()?
                    }
                    Err(unknown) => return Err(unknown.into()),
                };
                writeln!(out, "{schema:#}")?;
            }
        }
        Ok(())
    }
}

/// What the user changed: the rule set that they named, if they `--set` anything, or else its own base.
fn base_of(registry: &Registry, named: &RulesArguments) -> Option<RuleSet> {
    let unchanged = (!named.changes.is_empty()).then(|| registry.load(&named.word).ok());
    unchanged
        .flatten()
        .or_else(|| registry.base_of(&named.word))
}

fn check(out: &mut dyn Write, rules: &RuleSet, base: Option<&RuleSet>) -> Result<()> {
    let Checkup {
        unfinished,
        idle,
        warnings,
    } = progress::follow(|watch| Checkup::of(rules, base, watch))?;
    let verdict = if unfinished == Checkup::GAMES {
        "loads as a"
    } else {
        "is a playable"
    };
    if rules.is_described() {
        draw_routes(out, rules)?;
    }
    match base {
        None if rules.is_described() => writeln!(out, "{} {verdict} game.", rules.game_title())?,
        _ => writeln!(
            out,
            "{} {verdict} variant of {}.",
            rules.name(),
            rules.game_title()
        )?,
    }
    if !rules.has_decisions() {
        writeln!(
            out,
            "Nobody ever has a choice of moves in it, so the computer needs no training to play it."
        )?;
    } else if rules.is_described() && unfinished == 0 {
        writeln!(out, "All {} random games ended.", Checkup::GAMES)?;
    }
    if let Some(base) = base {
        list_changes(out, rules, base)?;
    }
    if unfinished > 0 {
        let (games, moves) = (Checkup::GAMES, Checkup::MOVES);
        writeln!(
            out,
            "Warning: {unfinished} of {games} random games had not ended after {moves} moves, and may never end."
        )?;
    }
    for warning in warnings {
        writeln!(out, "Warning: {warning}.")?;
    }
    for key in idle {
        writeln!(
            out,
            "Warning: changing `{key}` had no effect on any random game. Another option may overrule it."
        )?;
    }
    Ok(())
}

/// Draws each different route once.
fn draw_routes(out: &mut dyn Write, rules: &RuleSet) -> io::Result<()> {
    let spec = rules.spec();
    let maps = Vec::from_iter(
        spec.seats()
            .map(|seat| (spec.sides[seat.index()].name, route_map(&spec.board, seat))),
    );
    for alike in maps.chunk_by(|(_, first), (_, second)| first == second) {
        let names = raceboard_core::text::list(alike.iter().map(|(name, _)| name), "and");
        writeln!(out, "The steps of {names}:\n{}\n", alike[0].1.join("\n"))?;
    }
    Ok(())
}

fn list(out: &mut dyn Write, entries: &[Entry]) -> io::Result<()> {
    let width = entries
        .iter()
        .map(|entry| entry.id.chars().count())
        .max()
        .unwrap_or(0)
        .min(30);
    entries.iter().try_for_each(
        |Entry {
             id,
             rules,
             installed,
             ..
         }| match rules {
            Ok(rules) if *installed => {
                let clash = rules.clash().map(|clash| format!(" {clash}"));
                writeln!(
                    out,
                    "{id:width$}  {}. {}{}",
                    rules.name(),
                    rules.about(),
                    clash.unwrap_or_default()
                )
            }
            Ok(rules) => writeln!(out, "{id:width$}  {}", rules.about()),
            Err(error) => writeln!(out, "{id:width$}  This file is broken: {error}"),
        },
    )
}

fn show(out: &mut dyn Write, rules: &RuleSet, base: Option<&RuleSet>) -> io::Result<()> {
    writeln!(
        out,
        "{}: {}\n{}\n",
        rules.title(),
        rules.name(),
        rules.about()
    )?;
    for sentence in &rules.spec().rules {
        let differs = base.is_some_and(|base| !base.spec().rules.contains(sentence));
        let options = textwrap::Options::new(WIDTH)
            .initial_indent(if differs { "* " } else { "- " })
            .subsequent_indent("  ");
        writeln!(out, "{}", textwrap::fill(sentence, options))?;
    }
    if let Some(base) = base {
        // A sentence that only changed begins as it did before.
        let topic = |sentence: &str| sentence.split(' ').take(2).collect::<String>();
        for gone in base.spec().rules.iter().filter(|old| {
            rules
                .spec()
                .rules
                .iter()
                .all(|new| topic(new) != topic(old))
        }) {
            writeln!(
                out,
                "{}",
                textwrap::fill(
                    &format!("* No longer: {gone}"),
                    textwrap::Options::new(WIDTH).subsequent_indent("  ")
                )
            )?;
        }
        writeln!(out, "\nA * marks a rule that differs from {}.", base.id())?;
        list_changes(out, rules, base)?;
    }
    Ok(())
}

fn list_changes(out: &mut dyn Write, rules: &RuleSet, base: &RuleSet) -> io::Result<()> {
    let changes = rules.changes_from(base);
    writeln!(
        out,
        "Options changed from {}:{}",
        base.id(),
        if changes.is_empty() { " none" } else { "" }
    )?;
    for Change { key, now, before } in changes {
        let was = if before.is_null() || before.is_array() {
            String::new()
        } else {
            format!(" (was {before})")
        };
        writeln!(out, "  {}", printable(&format!("{key}={now}{was}")))?;
    }
    Ok(())
}
