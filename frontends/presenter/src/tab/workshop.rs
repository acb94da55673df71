//! The workshop's two screens: the user's own games with the ways to begin one, and a draft that is open.

use std::iter::repeat_n;

use raceboard_core::{Outcome, Spec};
use raceboard_play::{Registry, RuleSet};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::equipment::Equipment;
use crate::launcher::Menu;
use crate::words::{narrate, welcome};
use crate::workshop::{Canvas, Controls, Draft, Edit, Findings, Mistake, Shape, Workshop};

/// So many of the user's games are shown with their boards.
const MOST_PICTURES: usize = 12;

/// What can be asked of the workshop.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub enum Order {
    /// Offer the plain boards in the size with this number.
    Size(u8),
    /// Begin a draft from one of them.
    Begin(Shape),
    /// Begin one from the rule set with this id, or else from the one in view.
    Remake(Option<String>),
    /// Delete the draft with this id.
    Discard(String),
    /// Change the draft that is open.
    Edit(Edit),
    /// Find out whether it is a good game.
    Judge,
    /// Stop that.
    Stop,
    /// Play it against the computer.
    Try,
    /// Make a room that plays it.
    Invite,
    /// Hand over its file.
    Download,
    /// Put it among the games on the first screen.
    Finish,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub(super) struct ShelfPage {
    sizes: [&'static str; 3],
    size: u8,
    shapes: Vec<(Shape, Equipment)>,
    /// The games that can be begun from, each as its id and its title.
    sources: Vec<(String, String)>,
    games: Vec<OwnGame>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
struct OwnGame {
    id: String,
    title: String,
    is_finished: bool,
    has_mistake: bool,
    equipment: Option<Equipment>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub(super) struct WorkshopPage {
    title: String,
    text: String,
    can_undo: bool,
    can_redo: bool,
    canvas: Canvas,
    controls: Controls,
    mistake: Option<Mistake>,
    /// The game, unless there is a mistake.
    game: Option<Preview>,
    findings: Option<Findings>,
    can_invite: bool,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
struct Preview {
    equipment: Equipment,
    about: String,
    rules: Vec<String>,
    /// Every card of its deck, if it has one: its face, and what it does.
    cards: Vec<(String, String)>,
}

fn cards(spec: &Spec) -> Vec<(String, String)> {
    let copies = |(draw, card): (_, &Outcome)| {
        repeat_n(
            (narrate::face(spec, draw), card.about.clone()),
            card.weight as usize,
        )
    };
    let deck = spec.chance.outcomes().filter(|_| spec.chance.is_deck());
    deck.flat_map(copies).collect()
}

impl ShelfPage {
    pub(super) fn of(registry: &Registry, menu: &Menu, size: u8) -> Self {
        let picture = |draft: &Draft| draft.rules().ok().map(Equipment::of);
        let shape = |shape: Shape| Some((shape, picture(&Draft::new(registry, shape.file(size)))?));
        let entries = registry
            .entries()
            .into_iter()
            .filter_map(|entry| Some((entry.id, entry.rules.ok()?)));
        let offered = Vec::from_iter(menu.shortlist().into_iter().map(|entry| entry.id));
        let source = |(id, rules): (String, RuleSet)| match rules.is_described() {
            true if rules.is_shipped() => {
                Some((id, format!("{}, {}", rules.title(), rules.name())))
            }
            _ => {
                (offered.contains(&id) && rules.game_file().is_some()).then(|| (id, rules.title()))
            }
        };

        let drafts = registry.drafts();
        let finished = registry.own_entries().into_iter().map(|entry| entry.id);
        let finished = finished
            .filter(|id| !drafts.contains(id))
            .map(|id| (id, true));
        let own = drafts.iter().map(|id| (id.clone(), false)).chain(finished);
        let game = |(number, (id, is_finished)): (usize, (String, bool))| {
            let draft = Draft::new(registry, registry.draft(&id).ok()?);
            (!is_finished || !draft.is_variant()).then(|| OwnGame {
                title: draft.title(),
                has_mistake: draft.rules().is_err(),
                equipment: picture(&draft).filter(|_| number < MOST_PICTURES),
                is_finished,
                id,
            })
        };
        Self {
            sizes: Shape::SIZES,
            size,
            shapes: Shape::ALL.into_iter().filter_map(shape).collect(),
            sources: entries.filter_map(source).collect(),
            games: own.enumerate().filter_map(game).collect(),
        }
    }
}

impl WorkshopPage {
    pub(super) fn of(workshop: &Workshop, has_server: bool) -> Self {
        let (draft, [can_undo, can_redo]) = (workshop.draft(), workshop.can_step());
        let preview = |rules: &RuleSet| Preview {
            equipment: Equipment::of(rules),
            about: rules.about().to_owned(),
            rules: welcome::rules(rules.spec()),
            cards: cards(rules.spec()),
        };
        Self {
            title: draft.title(),
            text: draft.text().to_owned(),
            can_undo,
            can_redo,
            canvas: workshop.canvas(),
            controls: workshop.controls(),
            mistake: draft.rules().err().cloned(),
            game: draft.rules().ok().map(preview),
            findings: workshop.findings(),
            can_invite: has_server,
        }
    }
}
