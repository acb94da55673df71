//! The arguments that commands share.

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::num::NonZero;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ColorChoice};
use raceboard_play::{Error, Home, MAX_THREADS, Registry, RuleSet, Settings, Speed, Theme};
use raceboard_text::{Colours, Look, Terminal};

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
    #[arg(long, global = true, ignore_case = true, hide_possible_values = true)]
    #[arg(value_parser = one_of::<Theme>(&["auto", "dark", "light", "sixteen", "colourless"], &["16"]))]
    pub(crate) theme: Option<Theme>,
    /// How fast pawns move: slow, normal, fast or instant.
    #[arg(long, global = true, ignore_case = true, hide_possible_values = true)]
    #[arg(value_parser = one_of::<Speed>(&["slow", "normal", "fast", "instant"], &["0", "none"]))]
    pub(crate) speed: Option<Speed>,
    /// How many threads may work at once [default: one for each core].
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=i64::from(MAX_THREADS)))]
    threads: Option<u16>,
}

/// Reads a setting by its `names`, which a shell can then complete, or by its `aliases`.
fn one_of<T>(names: &[&'static str], aliases: &[&'static str]) -> impl TypedValueParser<Value = T>
where
    T: std::str::FromStr<Err = Error> + Clone + Send + Sync + 'static,
{
    let hidden = aliases
        .iter()
        .map(|&alias| PossibleValue::new(alias).hide(true));
    let values = names
        .iter()
        .map(|&name| PossibleValue::new(name))
        .chain(hidden);
    PossibleValuesParser::new(values).try_map(|word| word.parse())
}

/// The `--color` of a command line that may be too broken to parse, since its error must obey it too.
pub(crate) fn colour_choice(words: &[OsString]) -> ColorChoice {
    let mut parts = words
        .iter()
        .filter_map(|word| word.to_str())
        .flat_map(|word| word.splitn(2, '='));
    parts.find(|part| ["--color", "--colour"].contains(part));
    parts
        .next()
        .and_then(|choice| choice.parse().ok())
        .unwrap_or_default()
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
        // A Windows console shows the codes as text, unless it is asked not to.
        let is_raw = anstyle_query::windows::enable_ansi_colors() == Some(false);
        let unwanted = anstyle_query::no_color() || !io::stdout().is_terminal() || is_raw;
        let colours = match (self.color, found.colours) {
            (ColorChoice::Never, _) => Colours::None,
            (ColorChoice::Auto, _) if unwanted => Colours::None,
            (ColorChoice::Always, Colours::None) => Colours::Sixteen,
            (_, colours) => colours,
        };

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
    pub(crate) fn load(&self, registry: &Registry) -> Result<RuleSet, Error> {
        let rules = registry.load_with(&self.word, &self.changes)?;
        for warning in rules.warning().into_iter().chain(rules.clash()) {
            let _ = writeln!(io::stderr(), "Warning: {warning}");
        }
        Ok(rules)
    }
}
