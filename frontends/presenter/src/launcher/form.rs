//! A game that is being set up: its options, its seats and who starts.

use std::collections::BTreeMap;

use raceboard_core::{RandomStream, Side};
use raceboard_play::{
    Dial, Error, LastSetup, Level, Player, RuleSet, Seating, Session, Settings, Setup, fresh_seed,
};

use crate::profile::Profile;
use crate::room::RoomSetup;

/// What has been chosen so far. It can always be played.
#[derive(Clone, Debug)]
pub struct Form {
    base: RuleSet,
    rules: RuleSet,
    /// The seats and the like, as the settings remember them.
    pub chosen: LastSetup,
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

impl Form {
    /// Begins from the last set-up: its players in any game, and its options if the rules are the same.
    pub fn new(id: &str, base: &RuleSet, settings: &Settings) -> Self {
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
        let chosen = match settings.last.clone() {
            Some(last) if last.rules == id => last,
            Some(last) => LastSetup {
                seats: last.seats.into_iter().map(without_symbol).collect(),
                by_lot: last.by_lot,
                ..fresh
            },
            None => fresh,
        };
        let mut form = Self {
            base: base.clone(),
            rules: base.clone(),
            chosen,
        };
        form.rebase(base);
        form
    }

    /// Goes on with other rules, and with the dials as they are if those still fit.
    pub(crate) fn rebase(&mut self, base: &RuleSet) {
        self.base = base.clone();
        if self.turn_dials(self.chosen.dials.clone()).is_err() {
            let _ = self.turn_dials(BTreeMap::new());
        }
    }

    /// The rules as they would be played.
    pub fn rules(&self) -> &RuleSet {
        &self.rules
    }

    /// Turns one of the rules' [dials](RuleSet::dials) a step up or down.
    pub fn turn_dial(&mut self, index: usize, forward: bool) -> Result<(), Error> {
        let Some(Dial { key, value, range }) = self.rules.dials().into_iter().nth(index) else {
            return Ok(());
        };
        let value = if forward {
            value + 1
        } else {
            value.saturating_sub(1)
        };
        let mut dials = self.chosen.dials.clone();
        dials.insert(key, value.clamp(*range.start(), *range.end()));
        self.turn_dials(dials)
    }

    fn turn_dials(&mut self, dials: BTreeMap<String, u64>) -> Result<(), Error> {
        let changes = dials.iter().map(|(key, value)| format!("{key}={value}"));
        self.rules = self.base.with(&Vec::from_iter(changes))?;
        self.chosen.dials = dials;
        self.fit_seats();
        Ok(())
    }

    /// Gives each seat of the rules a player who can play them.
    fn fit_seats(&mut self) {
        let chosen = &mut self.chosen;
        let seats = self.rules.spec().sides.len();
        if chosen.seats.is_empty() {
            chosen.seats.push(Player::Human.into());
        }
        chosen.seats.resize(seats, Player::COMPUTER.into());
        for seat in chosen
            .seats
            .iter_mut()
            .filter(|seat| !seat.player.is_human())
        {
            if !self.rules.has_decisions() {
                seat.player = Player::Random;
            } else if self.rules.check_player(&seat.player).is_err() {
                seat.player = Player::Level(Level::Expert);
            }
        }
        if chosen.starter >= seats {
            chosen.starter = 0;
        }
    }

    /// The side that a listed player will have. Whoever starts takes the first, so the rules stay exactly as they are.
    pub fn side(&self, listed: usize) -> &Side {
        let sides = &self.rules.spec().sides;
        &sides[(listed + sides.len() - self.chosen.starter) % sides.len()]
    }

    /// Lets a listed seat start, or with none has lots drawn for that.
    pub fn set_starter(&mut self, listed: Option<usize>) {
        self.chosen.by_lot = listed.is_none();
        self.chosen.starter = listed
            .filter(|&listed| listed < self.chosen.seats.len())
            .unwrap_or(0);
    }

    /// The listed seat that starts, unless lots are drawn.
    pub fn starter(&self) -> Option<usize> {
        (!self.chosen.by_lot).then_some(self.chosen.starter)
    }

    fn seats_in_order(&self, seed: u64) -> Vec<Seating> {
        let mut seats = self.chosen.seats.clone();
        match self.starter() {
            Some(starter) => seats.rotate_left(starter),
            None => draw_lots(&mut seats, seed),
        }
        seats
    }

    /// Begins the game, and remembers how it was set up.
    pub fn start(&self, profile: &mut Profile, seed: u64) -> Result<Session, Error> {
        let mut setup = Setup::new(self.seats_in_order(seed), seed);
        setup.manual_draws = self.chosen.manual_draws;
        let session = Session::new(self.rules.clone(), setup)?;
        self.remember(profile);
        Ok(session)
    }

    /// Has the next set-up begin from this one.
    pub fn remember(&self, profile: &mut Profile) {
        let mut chosen = self.chosen.clone();
        // A game of luck alone has no levels, and must not leave the next game without one.
        if !self.rules.has_decisions() {
            let computers = chosen
                .seats
                .iter_mut()
                .filter(|seat| !seat.player.is_human());
            computers.for_each(|seat| seat.player = Player::COMPUTER);
        }
        profile.remember(|settings| settings.last = Some(chosen.clone()));
    }

    /// The same game in a room, where people's seats are open. A friend takes a computer's if there is no other.
    pub fn plan(&self, hints: bool) -> RoomSetup {
        let mut seats = self.seats_in_order(fresh_seed());
        while seats.iter().filter(|seat| seat.player.is_human()).count() < 2 {
            let Some(seat) = seats.iter_mut().find(|seat| !seat.player.is_human()) else {
                break;
            };
            *seat = Player::Human.into();
        }
        let (rules, set) = self.rules.recipe();
        RoomSetup {
            rules,
            set,
            seats,
            hints,
        }
    }
}
