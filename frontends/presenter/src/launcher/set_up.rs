//! A game that is being set up: its house rules, its seats and who starts.

use std::collections::BTreeMap;

use raceboard_core::{Assignment, RandomStream, Seat};
use raceboard_play::{
    Dial, Error, HouseRules, LastSetup, Level, Player, Registry, RuleSet, Seating, Session, Setup,
    fresh_seed,
};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::room::RoomSetup;

/// What can be done while a game is set up.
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
    /// Gives a listed seat's pawns a symbol, or with none that of their side.
    Symbol(usize, Option<char>),
    /// Lets a listed seat start, or with none has lots drawn for that.
    Starter(Option<usize>),
    /// Says whether throws or cards are entered by hand.
    ManualDraws(bool),
    /// Gives the house rule with this number the value with that.
    Choose(usize, usize),
    /// Gives the house rule with this number a value that was typed, or with no text the one that it had.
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

/// What has been chosen so far.
#[derive(Debug)]
pub struct SetUp {
    /// The dials are among these.
    house: HouseRules,
    /// The house rules as they last stood when they could be played.
    rules: RuleSet,
    /// The rule sets of the same game, unless this one is a file.
    variants: Vec<RuleSet>,
    chosen: LastSetup,
    /// The listed seats whose name has been refused, each with what was typed and why.
    refused: BTreeMap<usize, (String, String)>,
    may_play: fn(&Player) -> bool,
}

/// Lets a seat that the `seed` picks start. The others keep their order round the table.
pub fn draw_lots(seats: &mut [Seating], seed: u64) {
    /// No dealer and no computer draws from this stream.
    const LOTS_STREAM: u64 = u64::MAX;
    let starter = RandomStream::new(seed)
        .branch(LOTS_STREAM)
        .below(seats.len());
    seats.rotate_left(starter);
}

/// What a set-up of some rules begins from: the last one's players in any game, and the rest if the rules are the same.
fn carried_over(last: Option<LastSetup>, id: &str) -> LastSetup {
    let fresh = LastSetup {
        rules: id.to_owned(),
        dials: BTreeMap::new(),
        seats: Vec::new(),
        starter: 0,
        by_lot: false,
        manual_draws: false,
    };
    let without_symbol = |seat| Seating {
        symbol: None,
        ..seat
    };
    match last {
        Some(last) if last.rules == id => last,
        Some(last) => LastSetup {
            seats: last.seats.into_iter().map(without_symbol).collect(),
            by_lot: last.by_lot,
            ..fresh
        },
        None => fresh,
    }
}

/// The set-up that a newcomer leaves behind who has only said who they are.
pub(super) fn first(id: &str, newcomer: Seating) -> LastSetup {
    LastSetup {
        seats: vec![newcomer],
        ..carried_over(None, id)
    }
}

fn assignments(dials: &BTreeMap<String, u64>) -> Vec<Assignment> {
    dials
        .iter()
        .map(|(key, &value)| Assignment::new(key, value))
        .collect()
}

impl SetUp {
    pub(super) fn new(
        registry: &Registry,
        base: &RuleSet,
        last: Option<LastSetup>,
        may_play: fn(&Player) -> bool,
    ) -> Result<Self, Error> {
        let game = base.game();
        let load = |(name, _): &(&str, _)| registry.load(&format!("{}:{name}", game.name)).ok();
        let mut variants = Vec::from_iter(game.variants.iter().filter_map(load));
        if variants.iter().all(|variant| variant.id() != base.id()) {
            variants.clear();
        }
        let chosen = carried_over(last, base.id());
        let mut house = HouseRules::new(registry, base)?;
        // Dials that no longer fit are forgotten.
        let _ = house.set_if_playable(assignments(&chosen.dials));
        let mut set_up = Self {
            house,
            rules: base.clone(),
            variants,
            chosen,
            refused: BTreeMap::new(),
            may_play,
        };
        set_up.follow_house_rules();
        Ok(set_up)
    }

    /// The rules as they would be played, or as they last could be.
    pub fn rules(&self) -> &RuleSet {
        &self.rules
    }

    /// The same, unless the house rules cannot be played as they stand.
    pub fn playable(&self) -> Result<RuleSet, Error> {
        let rules = self.house.rules().cloned();
        rules.map_err(|error| Error::Input(error.to_string()))
    }

    /// The same, unless a name that was refused has not been put right.
    pub(super) fn ready(&self) -> Result<RuleSet, Error> {
        let mut refusals =
            (0..self.chosen.seats.len()).filter_map(|listed| self.refused_name(listed));
        refusals.next().map_or_else(
            || self.playable(),
            |(_, why)| Err(Error::Input(why.clone())),
        )
    }

    /// What was typed as a listed seat's name, and why that was refused.
    pub fn refused_name(&self, listed: usize) -> Option<&(String, String)> {
        self.refused
            .get(&listed)
            .filter(|_| self.chosen.seats[listed].player.is_human())
    }

    /// Every option, and what has been changed.
    pub fn house(&self) -> &HouseRules {
        &self.house
    }

    /// The rule sets of the same game. There are none if this one is a file.
    pub fn variants(&self) -> &[RuleSet] {
        &self.variants
    }

    /// The seats and the like, as the settings remember them.
    pub fn chosen(&self) -> &LastSetup {
        &self.chosen
    }

    /// The seat that a listed player will have. Whoever starts takes the first, so the rules stay exactly as they are.
    pub fn seat_of(&self, listed: usize) -> Seat {
        let seats = self.chosen.seats.len();
        Seat(((listed + seats - self.chosen.starter) % seats) as u8)
    }

    /// The listed seat that starts, unless lots are drawn.
    pub fn starter(&self) -> Option<usize> {
        (!self.chosen.by_lot).then_some(self.chosen.starter)
    }

    /// Makes a change that leaves it in view.
    pub(super) fn change(&mut self, change: Change) -> Result<(), Error> {
        let seats = &mut self.chosen.seats;
        match change {
            Change::Player(listed, player) if listed < seats.len() && (self.may_play)(&player) => {
                seats[listed].player = player;
            }
            Change::Name(listed, name) if let Some(seat) = seats.get_mut(listed) => {
                let named = Seating {
                    name: Some(name.clone()),
                    ..seat.clone()
                }
                .checked();
                self.refused.remove(&listed);
                *seat = named
                    .inspect_err(|why| _ = self.refused.insert(listed, (name, why.to_string())))?;
            }
            Change::Symbol(listed, symbol) if let Some(seat) = seats.get_mut(listed) => {
                *seat = Seating {
                    symbol,
                    ..seat.clone()
                }
                .checked()?;
            }
            Change::Starter(listed) => {
                self.chosen.by_lot = listed.is_none();
                self.chosen.starter = listed.unwrap_or(0);
            }
            Change::ManualDraws(is_on) => self.chosen.manual_draws = is_on,
            Change::Dial(index, forward) => self.turn_dial(index, forward)?,
            Change::Choose(index, choice) => self.house.choose(index, choice)?,
            Change::Type(index, text) if let Some(knob) = self.house.knobs().get(index) => {
                match text.trim() {
                    "" => self.house.reset(&knob.key.clone())?,
                    text => self.house.set(Assignment::typed(&knob.key, text)?)?,
                }
            }
            // A page may send any number.
            Change::Player(..) | Change::Name(..) | Change::Symbol(..) | Change::Type(..) => {}
            // These lead elsewhere, so they are the launcher's.
            Change::Variant(_)
            | Change::Keep(_)
            | Change::Start
            | Change::Guided
            | Change::Edit
            | Change::Invite(_) => {}
        }
        self.follow_house_rules();
        Ok(())
    }

    fn turn_dial(&mut self, index: usize, forward: bool) -> Result<(), Error> {
        let Some(Dial { key, value, range }) = self.rules.dials().into_iter().nth(index) else {
            return Ok(());
        };
        let value = value.saturating_add_signed(if forward { 1 } else { -1 });
        let mut dials = self.chosen.dials.clone();
        dials.insert(key, value.clamp(*range.start(), *range.end()));
        self.house.set_if_playable(assignments(&dials))
    }

    /// Takes up the house rules if they can be played, and gives each of their seats a player who can play them.
    fn follow_house_rules(&mut self) {
        if let Ok(rules) = self.house.rules() {
            self.chosen = self.with_levels();
            self.rules = rules.clone();
        }
        let chosen = &mut self.chosen;
        let turned = self
            .rules
            .dials()
            .into_iter()
            .filter(|dial| self.house.is_changed(&dial.key));
        chosen.dials = turned.map(|dial| (dial.key, dial.value)).collect();

        if chosen.seats.is_empty() {
            chosen.seats.push(Player::Human.into());
        }
        chosen
            .seats
            .resize(self.rules.spec().sides.len(), Player::COMPUTER.into());
        for seat in chosen
            .seats
            .iter_mut()
            .filter(|seat| !seat.player.is_human())
        {
            if !self.rules.has_decisions() {
                seat.player = Player::Random;
            } else if !(self.may_play)(&seat.player)
                || self.rules.check_player(&seat.player).is_err()
            {
                seat.player = Player::Level(Level::Expert);
            }
        }
        if chosen.starter >= chosen.seats.len() {
            chosen.starter = 0;
        }
    }

    fn seats_in_order(&self, seed: u64) -> Vec<Seating> {
        let mut seats = self.chosen.seats.clone();
        match self.starter() {
            Some(starter) => seats.rotate_left(starter),
            None => draw_lots(&mut seats, seed),
        }
        seats
    }

    /// The game.
    pub(super) fn session(&self, seed: u64) -> Result<Session, Error> {
        let mut setup = Setup::new(self.seats_in_order(seed), seed);
        setup.manual_draws = self.chosen.manual_draws;
        Session::new(self.ready()?, setup)
    }

    /// What is chosen, for other rules to go on from. A game of luck alone has no levels, and must not leave the
    /// next game without one.
    pub(super) fn with_levels(&self) -> LastSetup {
        let mut chosen = self.chosen.clone();
        if !self.rules.has_decisions() {
            let computers = chosen
                .seats
                .iter_mut()
                .filter(|seat| !seat.player.is_human());
            computers.for_each(|seat| seat.player = Player::COMPUTER);
        }
        chosen
    }

    /// The same game in a room, where people's seats are open. A friend takes a computer's if there is no other.
    pub(super) fn room(&self, hints: bool) -> Result<RoomSetup, Error> {
        let rules = self.ready()?;
        let mut seats = self.seats_in_order(fresh_seed());
        while seats.iter().filter(|seat| seat.player.is_human()).count() < 2 {
            let Some(seat) = seats.iter_mut().find(|seat| !seat.player.is_human()) else {
                break;
            };
            *seat = Player::Human.into();
        }
        RoomSetup::of(&rules, seats, hints)
    }
}
