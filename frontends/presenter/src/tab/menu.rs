//! The first page, and the lists that it leads to.

use std::path::PathBuf;

use raceboard_core::Place;
use raceboard_play::coach::History;
use raceboard_play::{Entry, Error, RuleSet, SaveFile, Ticket};
use schemars::JsonSchema;
use serde::Serialize;

use super::BrowserTab;
use super::equipment::{Equipment, pawns};
use super::routes::save_name;
use super::wording::in_plain_words;
use crate::launcher::{HistoryView, SavedGame, first_choice, summary};
use crate::words::{narrate, welcome};

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub(super) struct MenuPage {
    /// The unfinished game that was played last.
    latest: Option<Latest>,
    /// The rooms whose games go on, each as its route and a line about it.
    rooms: Vec<(String, String)>,
    games: Vec<GameCard>,
    /// The user's own files that cannot be played, each as its id and the cause.
    broken: Vec<(String, String)>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
struct Latest {
    save: String,
    summary: String,
    equipment: Equipment,
    pawns: Vec<Vec<Place>>,
}

/// A game that comes with raceboard, or a rule set of the user's or the host's own.
#[derive(Clone, Debug, Serialize, JsonSchema)]
struct GameCard {
    /// The rule set that one tap begins.
    id: String,
    title: String,
    about: String,
    /// How many play, and for how long.
    facts: String,
    equipment: Equipment,
}

/// Each game that is listed must be sent by the browser first, so a page of them is short.
const SAVES_A_PAGE: usize = 10;

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub(super) struct SavedPage {
    rows: Vec<SavedRow>,
    /// Which page this is, from 1, and how many there are.
    page: usize,
    pages: usize,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
struct SavedRow {
    save: String,
    /// The game in one line, or why it cannot be opened.
    summary: String,
    title: String,
    /// In seconds since 1970.
    date: Option<u64>,
    is_broken: bool,
}

impl GameCard {
    fn of(id: String, rules: &RuleSet, is_own: bool) -> Self {
        let game = rules.game();
        let length = rules
            .minutes()
            .map(|minutes| format!(", {}", welcome::length(minutes)));
        let is_variant = is_own && game.starter.is_none();
        Self {
            id,
            title: if is_variant {
                rules.name().to_owned()
            } else {
                rules.title()
            },
            about: game
                .about
                .filter(|_| !is_own)
                .unwrap_or(rules.about())
                .to_owned(),
            facts: format!(
                "{} players{}",
                rules.spec().sides.len(),
                length.unwrap_or_default()
            ),
            equipment: Equipment::of(rules),
        }
    }
}

impl BrowserTab {
    pub(super) fn menu(&self) -> MenuPage {
        let registry = &self.registry;
        let last = first_choice(registry, &self.profile.settings).unwrap_or_default();
        let mut games = Vec::new();
        for game in registry.games() {
            let names = game
                .first_game
                .into_iter()
                .chain(game.variants.iter().map(|&(name, _)| name));
            let ids = Vec::from_iter(names.map(|name| format!("{}:{name}", game.name)));
            if let Some(id) = ids.iter().find(|&id| *id == last).or(ids.first()) {
                games.extend(
                    registry
                        .load(id)
                        .map(|rules| GameCard::of(id.clone(), &rules, false)),
                );
            }
        }
        let mut broken = Vec::new();
        for Entry { id, rules, .. } in registry.own_entries() {
            match rules {
                Ok(rules) => games.push(GameCard::of(id, &rules, true)),
                Err(error) => broken.push((id, in_plain_words(&error.to_string()))),
            }
        }
        let latest = SaveFile::to_continue(registry).and_then(Result::ok);
        let open = Ticket::open(registry.home()).into_iter();
        MenuPage {
            latest: latest.map(|(session, file)| Latest {
                save: save_name(file.path()),
                summary: summary(&session),
                equipment: Equipment::of(session.rules()),
                pawns: pawns(session.spec(), &session.position()),
            }),
            rooms: open.map(|ticket| (ticket.link, ticket.about)).collect(),
            games,
            broken,
        }
    }

    pub(super) fn saved_page(&self, page: usize) -> SavedPage {
        let row = |path: &PathBuf| {
            let game = SavedGame::at(&self.registry, path.clone());
            let session = game.opened().map(|(session, _)| session);
            SavedRow {
                save: save_name(&game.path),
                summary: session
                    .map_or_else(|error| in_plain_words(&narrate::sentence(error)), summary),
                title: session
                    .ok()
                    .and_then(|session| session.title())
                    .unwrap_or_default()
                    .to_owned(),
                date: game.date(),
                is_broken: session.is_err(),
            }
        };
        let home = self.registry.home();
        let all = SaveFile::all(home);
        let pages = all.len().div_ceil(SAVES_A_PAGE).max(1);
        let page = page.clamp(1, pages);
        let shown = all.chunks(SAVES_A_PAGE).nth(page - 1).unwrap_or_default();
        SavedPage {
            rows: shown
                .iter()
                .filter(|path| home.is_at_hand(path))
                .map(row)
                .collect(),
            page,
            pages,
        }
    }

    pub(super) fn history(&self) -> Result<HistoryView, Error> {
        Ok(HistoryView::new(
            &History::load(self.registry.home())?,
            &self.profile.settings,
        ))
    }
}
