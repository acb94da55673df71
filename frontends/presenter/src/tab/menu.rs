//! The first page, and the lists that it leads to.

use raceboard_core::Place;
use raceboard_play::{Entry, Home, RuleSet};
use schemars::JsonSchema;
use serde::Serialize;

use super::equipment::{Equipment, pawns};
use super::wording::{in_plain_words, save_name};
use crate::launcher::{Menu, SavedGame};
use crate::words::{narrate, summary, welcome};

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub(super) struct MenuPage {
    /// Whether to offer a guided game before all else.
    is_new: bool,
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

impl MenuPage {
    pub(super) fn of(menu: &Menu) -> Self {
        let mut games = Vec::new();
        let mut broken = Vec::new();
        for Entry {
            id,
            installed,
            rules,
        } in menu.shortlist()
        {
            match rules {
                Ok(rules) => games.push(GameCard::of(id, &rules, installed)),
                Err(error) => broken.push((id, in_plain_words(&error.to_string()))),
            }
        }
        let latest = menu.latest.iter().flatten().next();
        let rooms = menu.rooms.iter().cloned();
        Self {
            is_new: menu.is_new,
            latest: latest.map(|(session, file)| Latest {
                save: save_name(file.path()),
                summary: summary::game(session),
                equipment: Equipment::of(session.rules()),
                pawns: pawns(session.spec(), &session.position()),
            }),
            rooms: rooms.map(|ticket| (ticket.link, ticket.about)).collect(),
            games,
            broken,
        }
    }
}

impl SavedPage {
    pub(super) fn of(games: &[SavedGame], page: usize, home: &Home) -> Self {
        let pages = games.len().div_ceil(SAVES_A_PAGE).max(1);
        let page = page.clamp(1, pages);
        let shown = games.chunks(SAVES_A_PAGE).nth(page - 1).unwrap_or_default();
        let at_hand = shown.iter().filter(|game| home.is_at_hand(&game.path));
        Self {
            rows: at_hand.map(SavedRow::of).collect(),
            page,
            pages,
        }
    }
}

impl SavedRow {
    fn of(game: &SavedGame) -> Self {
        let session = game.opened().map(|(session, _)| session);
        let title = session.ok().and_then(|session| session.title());
        Self {
            save: save_name(&game.path),
            summary: session.map_or_else(
                |error| in_plain_words(&narrate::sentence(error)),
                summary::game,
            ),
            title: title.unwrap_or_default().to_owned(),
            date: game.date(),
            is_broken: session.is_err(),
        }
    }
}
