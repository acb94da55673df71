//! A loaded rule set, with its type erased.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use raceboard_ai::environment::Environment;
use raceboard_core::record::RecordedRules;
use raceboard_core::text::{printable, quote};
use raceboard_core::{Assignment, Info, Referee, Spec};
use serde_json::{Map, Value};

use super::artifacts::Cache;
use super::engine::Engine;
use super::library::{Compiled, Library};
use super::names::Names;
use super::plugin::{Options, Plugin};
use crate::error::Error;
use crate::storage::Home;

/// A rule set, ready to play. Cloning it is cheap.
#[derive(Clone)]
pub struct RuleSet {
    pub(crate) plugin: Plugin,
    pub(crate) home: Home,
    pub(crate) engine: Arc<dyn Engine>,
    pub(crate) compiled: Arc<Compiled>,
    pub(super) library: Arc<Library>,
    pub(super) cache: Arc<Cache>,
    /// Its options as they were written.
    pub(super) words: Arc<Options>,
    /// What loads it, before any changes.
    pub(super) word: String,
    names: Names,
    /// The variant file that they were read from.
    pub(crate) file: Option<PathBuf>,
    about: String,
}

/// An option that is a whole number, which a launcher can offer to turn up and down.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dial {
    /// The option's name.
    pub key: String,
    /// Its value now.
    pub value: u64,
    /// The values that it can have, unless other options forbid them.
    pub range: std::ops::RangeInclusive<u64>,
}

impl RuleSet {
    pub(super) fn new(
        plugin: Plugin,
        (home, library): (&Home, &Arc<Library>),
        options: Options,
        names: Names,
        about: &str,
    ) -> Result<Self, Error> {
        let words = Arc::new(options.clone());
        let compiled = library.compile(&plugin, options)?;
        let engine = Arc::clone(&compiled.engine);
        Ok(Self {
            plugin,
            home: home.clone(),
            engine,
            compiled,
            library: Arc::clone(library),
            cache: Arc::default(),
            words,
            word: names.base_id.clone(),
            names,
            file: None,
            about: printable(about),
        })
    }

    /// These rules with some changes.
    pub fn with(&self, changes: &[Assignment]) -> Result<Self, Error> {
        let mut options = self.options().clone();
        let mut made = self.changes().to_vec();
        for change in changes {
            if change.apply(&mut options)? {
                made.retain(|earlier| !change.undoes(earlier));
                made.push(change.clone());
            }
        }
        let names = Names::new(&self.names.base_id, &self.names.base_name, made);
        let place = (&self.home, &self.library);
        let changed = Self::new(self.plugin, place, options, names, &self.about)?;
        let reworded = self
            .is_described()
            .then(|| self.reworded(changes, &changed))
            .flatten();
        Ok(Self {
            words: reworded.unwrap_or_else(|| Arc::clone(&changed.words)),
            word: self.word.clone(),
            file: self.file.clone(),
            ..changed
        })
    }

    /// The words as they were written, with `changes`, if they then say the same as the `changed` rules.
    fn reworded(&self, changes: &[Assignment], changed: &Self) -> Option<Arc<Options>> {
        let mut words = Options::clone(&self.words);
        for change in changes {
            change.apply(&mut words).ok()?;
        }
        let compiled = self.library.compile(&self.plugin, words.clone()).ok()?;
        (compiled.options == *changed.options()).then(|| words.into())
    }

    /// Finds the word and the changes in the id of a save.
    pub(super) fn read_id(self) -> Self {
        let names = self.names.taken_apart(&self.compiled.options);
        Self {
            word: names.base_id.clone(),
            names,
            ..self
        }
    }

    /// These rules for so many seats, if an option says how many there are.
    pub fn with_seats(&self, seats: usize) -> Result<Self, Error> {
        let Some(option) = self.game().seats_option else {
            return Ok(self.clone());
        };
        self.with(&[Assignment::new(option, seats)])
            .map_err(|error| {
                let seats = raceboard_core::text::count(seats, "seat");
                Error::Input(format!(
                    "{} cannot be played with {seats}: {error}",
                    self.id()
                ))
            })
    }

    /// The same, unless the user has set the number of seats, which a different number must then contradict.
    pub fn fitted_to(self, seats: usize) -> Result<Self, Error> {
        let sets_seats = |change: &Assignment| Some(&*change.key) == self.game().seats_option;
        match self.changes().iter().any(sets_seats) {
            true => Ok(self),
            false => self.with_seats(seats),
        }
    }

    /// Where their weights and tables are kept.
    pub fn home(&self) -> &Home {
        &self.home
    }

    /// The game that these are rules of.
    pub fn game(&self) -> &Info {
        self.plugin.info()
    }

    /// What the game calls itself. A game file has its title among its options.
    pub fn game_title(&self) -> &str {
        match self.is_described() {
            true => self.engine.title(),
            false => self.game().title,
        }
    }

    /// The name that results are tallied under: the game's, or for a user's own game file its title.
    pub fn family(&self) -> String {
        match self.game().starter {
            Some(_) => self.title().to_lowercase(),
            None => self.game().name.to_owned(),
        }
    }

    /// The game's title. That of a user's game file is marked as such if a game on offer has it too.
    pub fn title(&self) -> String {
        match self.has_taken_title() {
            true => format!("{} (own)", self.game_title()),
            false => self.game_title().to_owned(),
        }
    }

    fn has_taken_title(&self) -> bool {
        self.game().starter.is_some() && self.library.has_game(self.game_title())
    }

    /// What to tell a user whose file, or the game in it, is called like a game on offer.
    pub fn clash(&self) -> Option<String> {
        let stem = self.file.as_ref()?.file_stem()?.to_string_lossy();
        let title = self.game().starter.map(|_| self.game_title());
        let mut names = [&*stem].into_iter().chain(title);
        let taken = names.find(|name| self.library.has_game(name))?;
        Some(format!(
            "A game that comes with raceboard is called {} too. Yours is kept apart from it, as {}.",
            quote(taken),
            quote(self.word())
        ))
    }

    /// Whether the options are a whole game file.
    pub fn is_described(&self) -> bool {
        self.plugin.is_described()
    }

    /// Whether cards are held in hands.
    pub fn has_hands(&self) -> bool {
        self.spec().chance.hands().is_some()
    }

    /// Whether a player ever has more than one move.
    pub fn has_decisions(&self) -> bool {
        self.engine.has_decisions()
    }

    /// What the command line calls them, such as `game:variant`, followed by any changed options.
    pub fn id(&self) -> &str {
        &self.names.id
    }

    /// The [`id`](Self::id) without the changes: the word that loads their base.
    pub fn word(&self) -> &str {
        &self.word
    }

    /// The changes that make them of that base.
    pub fn changes(&self) -> &[Assignment] {
        &self.names.changes
    }

    /// The arguments that name these rules on the command line, for advice.
    pub(crate) fn arguments(&self) -> String {
        let word = self.file.as_ref().map_or_else(
            || self.word().to_owned(),
            |file| printable(&file.to_string_lossy()),
        );
        let changes = Vec::from_iter(self.changes().iter().map(|it| printable(&it.to_string())));
        let flags = changes.iter().flat_map(|change| ["--set", change]);
        let words = [word.as_str()].into_iter().chain(flags);
        let is_plain = |word: &str| {
            word.chars()
                .all(|letter| letter.is_alphanumeric() || "-_=.,:/\\".contains(letter))
        };
        let quoted = |word| {
            shlex::try_quote(word)
                .ok()
                .filter(|_| !is_plain(word))
                .unwrap_or(word.into())
        };
        words.map(quoted).collect::<Vec<_>>().join(" ")
    }

    /// The variant's name, for people.
    pub fn name(&self) -> &str {
        &self.names.name
    }

    /// The same without the changes.
    pub fn base_name(&self) -> &str {
        &self.names.base_name
    }

    /// A line about the variant.
    pub fn about(&self) -> &str {
        &self.about
    }

    /// Every option.
    pub fn options(&self) -> &Map<String, Value> {
        &self.compiled.options
    }

    /// The seats, the board, the draws and the rules in words.
    pub fn spec(&self) -> &Spec {
        self.referee().describe()
    }

    /// The judge of positions and moves.
    pub fn referee(&self) -> &dyn Referee {
        self.engine.referee()
    }

    /// Its actions and observations, for a learner.
    pub fn environment(&self) -> &Arc<Environment> {
        let new = || self.engine.environment().into();
        self.compiled.environment.get_or_init(new)
    }

    /// What the author of this game must be told, if its states hold more than its positions show.
    pub fn warning(&self) -> Option<String> {
        let hides_state = self
            .compiled
            .hides_state
            .get_or_init(|| self.referee().hides_state());
        hides_state.then(|| format!(
        "A state of {} holds more than its position shows, and live games and saves will lose the rest. \
         Declare it with `Board::with_counters`, and give it in `Game::memory`.",
        self.game_title()
    ))
    }

    /// How many moves all the draws of a position allow, on average. Each move deeper costs a search about
    /// so many times as much.
    pub fn branching(&self) -> f64 {
        *self
            .compiled
            .branching
            .get_or_init(|| self.engine.moves_a_position())
    }

    /// The options that are whole numbers.
    pub fn dials(&self) -> Vec<Dial> {
        let schema = (self.plugin.schema)();
        let dial = |(key, value): (&String, &Value)| {
            let limit = |which: &str| schema["properties"][key][which].as_u64();
            Some(Dial {
                key: key.clone(),
                value: value.as_u64()?,
                range: limit("minimum")?..=limit("maximum")?,
            })
        };
        // The other numbers of a game file are its design, rather than its options.
        let is_offered =
            |dial: &Dial| !self.is_described() || ["players", "pawns"].contains(&dial.key.as_str());
        self.options()
            .iter()
            .filter_map(dial)
            .filter(is_offered)
            .collect()
    }

    /// The rules as a save has them.
    pub fn recorded(&self) -> RecordedRules {
        RecordedRules {
            game: self.game().name.to_owned(),
            variant: self.id().to_owned(),
            name: self.name().to_owned(),
            options: self.options().clone(),
        }
    }
}

impl fmt::Debug for RuleSet {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("RuleSet").field(&self.id()).finish()
    }
}
