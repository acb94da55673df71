//! The page on which a game is set up: its variant, its seats and its house rules.

use raceboard_core::Colour;
use raceboard_play::{Dial, Knob, Player, RuleSet, Seating};
use schemars::JsonSchema;
use serde::Serialize;

use super::equipment::Equipment;
use crate::launcher::SetUp;
use crate::players::{about_player, players};
use crate::room::may_play;
use crate::words::{narrate, welcome};

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub(super) struct SetUpPage {
    id: String,
    introduction: String,
    /// The rule set, how long it takes, and what is special about it.
    about: String,
    rules: Vec<String>,
    equipment: Equipment,
    variants: Vec<VariantRow>,
    /// Whether it is a file that can be removed.
    is_own: bool,
    seats: Vec<SeatRow>,
    players: Vec<PlayerOption>,
    /// Without one, lots are drawn.
    starter: Option<usize>,
    dials: Vec<DialRow>,
    /// `throw` or `card`.
    draw_noun: &'static str,
    manual_draws: bool,
    knobs: Vec<KnobRow>,
    /// Why the house rules cannot be played as they stand.
    problem: Option<String>,
    can_invite: bool,
    /// Whether the workshop can begin from it.
    can_remake: bool,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
struct VariantRow {
    id: String,
    name: String,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
struct SeatRow {
    /// Why its name has been refused, if it has.
    refusal: Option<String>,
    player: String,
    name: String,
    /// The side that it will have: its number, its name and its colour.
    side: (usize, &'static str, Colour),
}

/// A kind of player that a seat can be given.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub(super) struct PlayerOption {
    player: String,
    label: String,
    about: &'static str,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
struct DialRow {
    label: String,
    value: u64,
    least: u64,
    most: u64,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
struct KnobRow {
    index: usize,
    label: String,
    help: String,
    value: String,
    /// Without any, it is typed.
    choices: Vec<String>,
    is_changed: bool,
}

/// The players that a page offers for some rules.
pub(super) fn player_options(rules: &RuleSet) -> Vec<PlayerOption> {
    let option = |player: Player| PlayerOption {
        label: match player {
            Player::Human => "Person".to_owned(),
            _ if !rules.has_decisions() => "Computer".to_owned(),
            _ => narrate::capitalised(&format!("{player} AI")),
        },
        about: about_player(&player),
        player: player.to_string(),
    };
    players(rules)
        .into_iter()
        .filter(may_play)
        .map(option)
        .collect()
}

impl SetUpPage {
    pub(super) fn of(set_up: &SetUp, has_server: bool) -> Self {
        let (rules, house, chosen) = (set_up.rules(), set_up.house(), set_up.chosen());
        let dials = rules.dials();
        let is_own = set_up.variants().is_empty();
        let variant = |rules: &RuleSet| VariantRow {
            id: rules.id().to_owned(),
            name: rules.name().to_owned(),
        };
        let seat = |(listed, seat): (usize, &Seating)| {
            let number = set_up.seat_of(listed).index();
            let side = &rules.spec().sides[number];
            let refused = set_up.refused_name(listed);
            SeatRow {
                player: seat.player.to_string(),
                name: refused.map_or(seat.name.clone().unwrap_or_default(), |(typed, _)| {
                    typed.clone()
                }),
                refusal: refused.map(|(_, why)| narrate::sentence(why)),
                side: (number, side.name, side.colour),
            }
        };
        let dial = |Dial { key, value, range }: &Dial| DialRow {
            label: narrate::capitalised(&key.replace('_', " ")),
            value: *value,
            least: *range.start(),
            most: *range.end(),
        };
        let knob = |(index, knob): (usize, &Knob)| KnobRow {
            index,
            label: narrate::capitalised(&knob.label),
            help: knob.help.clone(),
            value: knob.shown(),
            choices: knob.choices.iter().map(|(name, _)| name.clone()).collect(),
            is_changed: house.is_changed(&knob.key),
        };
        let is_no_dial = |(_, knob): &(usize, &Knob)| dials.iter().all(|dial| dial.key != knob.key);

        Self {
            id: house.base().id().to_owned(),
            introduction: welcome::introduction(rules),
            about: welcome::about(rules),
            rules: welcome::rules(rules.spec()),
            equipment: Equipment::of(rules),
            variants: set_up.variants().iter().map(variant).collect(),
            is_own,
            seats: chosen.seats.iter().enumerate().map(seat).collect(),
            players: player_options(rules),
            starter: set_up.starter(),
            dials: dials.iter().map(dial).collect(),
            draw_noun: narrate::draw_noun(rules.spec()),
            manual_draws: chosen.manual_draws,
            knobs: house
                .knobs()
                .iter()
                .enumerate()
                .filter(is_no_dial)
                .map(knob)
                .collect(),
            problem: house.rules().err().map(narrate::sentence),
            can_invite: has_server,
            can_remake: rules.game_file().is_some(),
        }
    }
}
