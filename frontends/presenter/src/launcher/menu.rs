//! What the first screen offers.

use std::cell::OnceCell;

use raceboard_play::{Entry, Error, Registry, RuleSet, SaveFile, Session, Settings, Ticket};

/// The games to go on with, and those to begin.
#[derive(Debug)]
pub struct Menu {
    /// The unfinished game that was played last, or why it cannot be opened.
    pub latest: Option<Result<(Session, SaveFile), Error>>,
    /// Whether any game has been saved.
    pub has_saves: bool,
    /// Whether nothing has been played yet, so that a guided game is offered first.
    pub is_new: bool,
    /// The rooms whose games go on, newest first.
    pub rooms: Vec<Ticket>,
    /// The rule set to offer first: the one that was played last, or else a newcomer's.
    pub usual: Option<RuleSet>,
    registry: Registry,
    entries: OnceCell<Vec<Entry>>,
}

/// The id of the rule set that suits a newcomer to a game.
fn first_game(game: &raceboard_core::Info) -> Option<String> {
    let variant = game
        .first_game
        .or(game.variants.first().map(|&(name, _)| name))?;
    Some(format!("{}:{variant}", game.name))
}

fn newcomers_rules(registry: &Registry) -> Result<RuleSet, Error> {
    registry.load(
        &registry
            .games()
            .next()
            .and_then(first_game)
            .unwrap_or_default(),
    )
}

fn last_rules(registry: &Registry, settings: &Settings) -> Option<RuleSet> {
    registry.load(&settings.last.as_ref()?.rules).ok()
}

/// The rules of the computer games that puzzles come from, unless others are named.
pub(super) fn practice_rules(registry: &Registry, settings: &Settings) -> Result<RuleSet, Error> {
    let last = last_rules(registry, settings).filter(RuleSet::has_decisions);
    last.map_or_else(|| newcomers_rules(registry), Ok)
}

impl Menu {
    pub(super) fn new(registry: &Registry, settings: &Settings) -> Self {
        let has_saves = !SaveFile::all(registry.home()).is_empty();
        let rooms = Ticket::open(registry.home());
        Self {
            latest: SaveFile::to_continue(registry),
            has_saves,
            is_new: !has_saves && rooms.is_empty() && settings.last.is_none(),
            rooms,
            usual: last_rules(registry, settings).or_else(|| newcomers_rules(registry).ok()),
            registry: registry.clone(),
            entries: OnceCell::new(),
        }
    }

    /// Every rule set, game by game, then the user's own, and last those that are broken.
    pub fn entries(&self) -> &[Entry] {
        self.entries.get_or_init(|| {
            let mut entries = self.registry.entries();
            entries.sort_by_key(|entry| entry.rules.is_err());
            entries
        })
    }

    /// The same with only one rule set of each game: the usual one, or else a newcomer's.
    pub(crate) fn shortlist(&self) -> Vec<Entry> {
        let featured = |game: &raceboard_core::Info| {
            let is_of_game = |id: &&str| {
                id.split_once(':')
                    .is_some_and(|(name, _)| name == game.name)
            };
            let usual = self.usual.as_ref().map(RuleSet::id).filter(is_of_game);
            let id = usual.map(String::from).or_else(|| first_game(game))?;
            Some(Entry {
                rules: self.registry.load(&id),
                id,
                installed: false,
            })
        };
        let shipped = self.registry.games().filter_map(featured);
        shipped.chain(self.registry.own_entries()).collect()
    }
}
