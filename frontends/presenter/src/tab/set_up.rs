//! The page on which a game is set up: its variant, its seats and its house rules.

use raceboard_play::{
    Dial, Error, HouseRules, Knob, Level, Player, Registry, Session, Settings, fresh_seed,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::equipment::{Equipment, colour_name};
use super::{BrowserTab, Stage};
use crate::launcher::{Form, about_player, players};
use crate::room::{ClientMessage, VERSION, may_play};
use crate::words::{narrate, welcome};

/// What can be done on that page.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub enum Change {
    /// Goes on with the same players and the rule set with this id.
    Variant(String),
    /// Turns the dial with this number up or down.
    Dial(usize, bool),
    /// Gives a listed seat a player.
    Player(usize, #[schemars(with = "String")] Player),
    /// Names a listed seat.
    Name(usize, String),
    /// Lets a listed seat start, or with none has lots drawn for that.
    Starter(Option<usize>),
    /// Says whether throws or cards are entered by hand.
    ManualDraws(bool),
    /// Gives the house rule with this number the value with that.
    Choose(usize, usize),
    /// Gives the house rule with this number a value that was typed.
    Type(usize, String),
    /// Keeps the house rules under a name.
    Keep(String),
    /// Begins the game.
    Start,
    /// Begins a short guided game instead.
    Guided,
    /// Opens the position editor instead.
    Edit,
    /// Makes a room for it, with hints or without.
    Invite(bool),
}

pub(super) struct SetUp {
    /// The rule set that it began from.
    pub(super) id: String,
    /// The others of its game.
    variants: Vec<VariantRow>,
    is_own: bool,
    house: HouseRules,
    form: Form,
}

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
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
struct VariantRow {
    id: String,
    name: String,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
struct SeatRow {
    player: String,
    name: String,
    /// The side that it will have: its number, its name and its colour.
    side: (usize, &'static str, String),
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
pub(super) fn player_options(rules: &raceboard_play::RuleSet) -> Vec<PlayerOption> {
    let option = |player: Player| PlayerOption {
        label: match player {
            Player::Human => "Person".to_owned(),
            _ if !rules.has_decisions() => "Computer".to_owned(),
            _ => format!("Computer: {player}"),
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

impl SetUp {
    pub(super) fn new(registry: &Registry, id: &str, settings: &Settings) -> Result<Self, Error> {
        let base = registry.load(id)?;
        let game = base.game();
        let variant = |(name, _): &(&str, _)| {
            let id = format!("{}:{name}", game.name);
            let name = registry.load(&id).ok()?.name().to_owned();
            Some(VariantRow { id, name })
        };
        let mut variants = Vec::from_iter(game.variants.iter().filter_map(variant));
        let is_own = variants.iter().all(|variant| variant.id != base.id());
        variants.retain(|_| !is_own);
        let mut form = Form::new(base.id(), &base, settings);
        for seat in form
            .chosen
            .seats
            .iter_mut()
            .filter(|seat| !may_play(&seat.player))
        {
            seat.player = Player::Level(Level::Expert);
        }
        Ok(Self {
            id: base.id().to_owned(),
            variants,
            is_own,
            house: HouseRules::new(registry, &base)?,
            form,
        })
    }

    pub(super) fn rules(&self) -> &raceboard_play::RuleSet {
        self.form.rules()
    }

    pub(super) fn page(&self, has_server: bool) -> SetUpPage {
        let rules = self.form.rules();
        let chosen = &self.form.chosen;
        let dials = rules.dials();
        let seat = |(listed, seat): (usize, &raceboard_play::Seating)| {
            let side = self.form.side(listed);
            let number = (listed + chosen.seats.len() - chosen.starter) % chosen.seats.len();
            SeatRow {
                player: seat.player.to_string(),
                name: seat.name.clone().unwrap_or_default(),
                side: (number, side.name, colour_name(side.colour)),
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
            is_changed: self.house.is_changed(&knob.key),
        };
        let is_no_dial = |(_, knob): &(usize, &Knob)| dials.iter().all(|dial| dial.key != knob.key);

        SetUpPage {
            id: self.id.clone(),
            introduction: welcome::introduction(rules),
            about: welcome::about(rules),
            rules: rules.spec().rules.clone(),
            equipment: Equipment::of(rules),
            variants: self.variants.clone(),
            is_own: self.is_own,
            seats: chosen.seats.iter().enumerate().map(seat).collect(),
            players: player_options(rules),
            starter: self.form.starter(),
            dials: dials.iter().map(dial).collect(),
            draw_noun: narrate::draw_noun(rules.spec()),
            manual_draws: chosen.manual_draws,
            knobs: self
                .house
                .knobs()
                .iter()
                .enumerate()
                .filter(is_no_dial)
                .map(knob)
                .collect(),
            problem: self.house.rules().err().map(narrate::sentence),
            // A file in the browser is unknown to the server.
            can_invite: has_server && !self.is_own,
        }
    }

    /// Makes a change that leaves the page in view.
    fn change(&mut self, change: Change) -> Result<(), Error> {
        let chosen = &mut self.form.chosen;
        match change {
            Change::Dial(index, forward) => return self.form.turn_dial(index, forward),
            Change::Player(listed, player) if listed < chosen.seats.len() && may_play(&player) => {
                chosen.seats[listed].player = player;
            }
            Change::Name(listed, name) if listed < chosen.seats.len() => {
                chosen.seats[listed].name = format!("human:{name}")
                    .parse::<raceboard_play::Seating>()?
                    .name;
            }
            Change::Starter(listed) => self.form.set_starter(listed),
            Change::ManualDraws(is_on) => chosen.manual_draws = is_on,
            Change::Choose(index, choice) => self.house.choose(index, choice)?,
            Change::Type(index, text) if let Some(knob) = self.house.knobs().get(index) => {
                self.house.set(
                    &knob.key.clone(),
                    Some(text.trim()).filter(|text| !text.is_empty()),
                )?;
            }
            _ => {}
        }
        if let Ok(rules) = self.house.rules() {
            self.form.rebase(rules);
        }
        Ok(())
    }
}

impl BrowserTab {
    /// Begins a game at once, as it would be set up.
    pub(super) fn play(&mut self, id: &str) -> Result<(), Error> {
        self.leave()?;
        self.set_up(id)?;
        self.change_set_up(Change::Start)
    }

    pub(super) fn change_set_up(&mut self, change: Change) -> Result<(), Error> {
        let Stage::SetUp(set_up) = &mut self.stage else {
            return Ok(());
        };
        let rules = set_up.form.rules().clone();
        let playable = set_up
            .house
            .rules()
            .map(drop)
            .map_err(|error| Error::Input(error.to_string()));
        let mut with_same_players = self.profile.settings.clone();
        with_same_players.last = Some(set_up.form.chosen.clone());
        match change {
            Change::Variant(id) => **set_up = SetUp::new(&self.registry, &id, &with_same_players)?,
            Change::Keep(name) => {
                let kept = playable.and_then(|()| {
                    HouseRules::new(&self.registry, &rules)?.save(&self.registry, &name)
                })?;
                **set_up = SetUp::new(&self.registry, kept.id(), &with_same_players)?;
            }
            Change::Start => {
                let session =
                    playable.and_then(|()| set_up.form.start(&mut self.profile, fresh_seed()))?;
                self.begin(session);
            }
            Change::Guided => {
                self.begin(playable.and_then(|()| Session::guided(&rules, fresh_seed()))?)
            }
            Change::Edit => playable.and_then(|()| self.edit(&rules))?,
            Change::Invite(hints) => {
                // The room will ask for the name that its maker has just been given.
                playable?;
                set_up.form.remember(&mut self.profile);
                let plan = set_up.form.plan(hints);
                self.outbox.asks.push(ClientMessage::Make {
                    version: VERSION,
                    plan,
                });
            }
            change => set_up.change(change)?,
        }
        Ok(())
    }
}
