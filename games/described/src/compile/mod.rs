//! Turning a game file into tables, or saying what is wrong with it.

mod arms;
mod counters;
mod counts;
pub(crate) mod deck;
mod dice;
mod draws;
mod entering;
mod features;
pub(crate) mod grid;
mod itinerary;
mod layout;
pub(crate) mod names;
mod offers;
mod paint;
mod picture;
mod planner;
pub(crate) mod reading;
mod ring;
mod routes;
mod seats;
mod squares;
mod thresholds;
mod walk;
mod warnings;
mod ways;

use std::collections::BTreeSet;

use raceboard_core::{
    Board, Chance, Game, Kind, Place, Position, RulesError, Seat, Site, Spec, Turn,
};

pub(crate) use counters::Counters;
pub(crate) use counts::{Count, CountSet, CountTable, MOST_COUNTS, MOST_LEGS};
pub(crate) use deck::Deck;
pub(crate) use draws::Throws;
pub(crate) use entering::Entering;
pub(crate) use features::Features;
pub(crate) use layout::Layout;
pub(crate) use offers::{Act, Manner};
pub(crate) use planner::Planner;
pub(crate) use squares::{Effects, Specials};
pub(crate) use thresholds::Thresholds;
pub(crate) use walk::Halt;
pub(crate) use ways::{Exits, Passage, Way, Ways};

use crate::file::{Hit, Landmarks, Safe, Throw};
use crate::play::{Roster, Runner};
use crate::{Described, GameFile};
use itinerary::Itinerary;

/// What a file says of an empty board. The ways are worked out from these.
#[derive(Debug)]
pub(crate) struct Tables {
    pub(crate) layout: Layout,
    pub(crate) specials: Specials,
    pub(crate) counts: CountTable,
    pub(crate) entering: Entering,
    pub(crate) thresholds: Thresholds,
}

/// The throws that some word lists.
#[derive(Debug)]
pub(crate) struct Listed {
    /// Those that give another.
    pub(crate) repeats: Throws,
    /// Those that must open a block.
    pub(crate) openers: Throws,
    pub(crate) not_first: Throws,
}

/// Lays a problem at the door of a word.
fn blame(word: &str) -> impl FnOnce(String) -> RulesError {
    move |problem| RulesError::new(word, problem)
}

impl Listed {
    fn of(file: &GameFile, chance: &Chance) -> Result<Self, RulesError> {
        let by_dice = file
            .enter
            .on
            .iter()
            .filter(|throw| matches!(throw, Throw::Dice(_)));
        Throws::of(file, chance, &Vec::from_iter(by_dice.cloned()), "enter.on")?;
        let listed = Self {
            repeats: Throws::of(file, chance, &file.again.on, "again.on")?
                .with_repeating_cards(file),
            openers: Throws::of(file, chance, &file.block.open_on, "block.open_on")?,
            not_first: Throws::of(file, chance, &file.draw.not_first, "draw.not_first")?,
        };
        let is_every = |throws: Throws| chance.outcomes().all(|(draw, _)| throws.has(draw));
        if file.again.void_at.is_none() && is_every(listed.repeats) {
            return Err(RulesError::new(
                "again.on",
                "at least one throw must end the turn",
            ));
        }
        if is_every(listed.not_first) {
            return Err(RulesError::new(
                "draw.not_first",
                "at least one throw must open the game",
            ));
        }
        Ok(listed)
    }
}

impl Tables {
    fn of(file: &GameFile, layout: Layout, chance: &Chance) -> Result<Self, RulesError> {
        let counts = CountTable::of(file, chance)?;
        let mut specials = Specials::of(file, &layout, &counts)?;
        let entering = Entering::of(file, &layout, &counts)?;
        if file.enter.bars {
            specials.bar_entries(&layout, &entering.squares)?;
        }
        Ok(Self {
            specials,
            entering,
            thresholds: Thresholds::of(file, &layout)?,
            counts,
            layout,
        })
    }

    fn is_symmetric(&self) -> bool {
        let by_throw = self.entering.by_throw.iter().map(|(_, squares)| squares);
        let handed_on = by_throw
            .chain([&self.entering.squares])
            .chain(self.thresholds.all());
        seats::is_symmetric(&self.layout, &self.specials, &Vec::from_iter(handed_on))
    }

    fn landmarks(
        &self,
        file: &GameFile,
        itinerary: &Itinerary,
        beginnings: &[Vec<Place>],
    ) -> Landmarks {
        let leap = |(steps, squares): &(i8, Vec<Place>)| (*steps, itinerary.each_sides(squares));
        let [
            home_after,
            courier,
            penalty,
            gate,
            round_to,
            row_limit,
            partners_go_to,
        ] = self
            .thresholds
            .all()
            .map(|squares| itinerary.each_sides(squares));
        Landmarks {
            players: itinerary.players(),
            routes: itinerary.routes(),
            beginning: itinerary.beginning(beginnings),
            forks: itinerary.forks(),
            ring: itinerary.ring(),
            has_start: self.layout.start(Seat(0)).is_some(),
            has_one_route: itinerary.has_one_route(),
            entry: itinerary.each_sides(&self.entering.squares),
            leaps: self.entering.by_throw.iter().map(leap).collect(),
            home_after,
            courier,
            partners_go_to,
            penalty,
            gate,
            round_to,
            row_limit,
            most_bonuses: self.counts.most_bonuses,
            kinds: paint::kinds_in_words(file, &self.specials),
        }
    }
}

pub(crate) fn compile(file: GameFile) -> Result<Described, RulesError> {
    paint::check_texts(&file)?;
    file.refuse_clashes()?;
    let layout = Layout::of(&file)?;
    let has_home = layout.kind(layout.end(Seat(0))) == Kind::Home;
    file.refuse_idle_words(layout.start(Seat(0)).is_some(), has_home)?;
    seats::check_room(&file, &layout)?;
    let sides = seats::sides(&file, &layout)?;

    let chance = draws::chance(&file)?;
    let listed = Listed::of(&file, &chance)?;
    let tables = Tables::of(&file, layout, &chance)?;
    let layout = &tables.layout;
    let counters = Counters::of(&file, &chance, layout, &tables.thresholds, &sides)?;
    let mut ways = Ways::default();
    for seat in layout.seats() {
        ways.add_seat(&Planner::new(&file, &tables, seat))?;
    }

    let beginnings = layout
        .seats()
        .map(|seat| seats::beginning(&file, layout, seat));
    let beginnings = beginnings.collect::<Result<Vec<_>, _>>()?;
    let itinerary = Itinerary {
        layout,
        sides: &sides,
    };
    let mut board = paint::board(&file, &tables, &sides, counters.declared.clone());
    seats::check_goal(&file, &board)?;
    let is_symmetric = tables.is_symmetric();
    if file.points && is_symmetric {
        board = board.with_tables_notation();
    }
    if file.moves_other_colours() && colours_can_mingle(&file, &board) {
        board = board.with_colours_named();
    }
    // A game that pins have locked begins again, so its opening is one of its rules.
    let steps = |(seat, places): (Seat, &Vec<Place>)| {
        Vec::from_iter(places.iter().map(|&place| board.step(seat, place)))
    };
    let openings = BTreeSet::from_iter(layout.seats().zip(&beginnings).map(steps));
    let restarts_alike = file.hit != Hit::Pin || openings.len() == 1;
    let spec = Spec {
        pawns: file.pawns.get().into(),
        board,
        symmetric: is_symmetric && restarts_alike && !counters.tells_seats_apart(),
        rules: file.sentences(&chance, &tables.landmarks(&file, &itinerary, &beginnings)),
        sides,
        chance,
    };
    let mut opening = Position::default();
    if let Some(counter) = counters.opening {
        opening.memory[counter] = 1;
    }
    for (seat, mut starts) in layout.seats().zip(beginnings) {
        for &place in &starts {
            opening.add(seat, place);
        }
        starts.extend(layout.start(seat));
        ways.refuse_dead_ends(&tables, seat, &starts, spec.board.goal(seat))?;
    }
    let features = Features::of(&file, &tables.counts, &counters);
    let game = Described {
        deck: Deck::of(&file, &tables, &ways, features.weighs_passing),
        title: file.game.trim().to_owned(),
        roster: Roster::of(&spec, &file, layout),
        runners: Runner::all(&file, &tables, &ways),
        features,
        file,
        spec,
        tables,
        counters,
        listed,
        ways,
        opening,
    };
    match opening.state(&game).map(|state| game.turn(&state)) {
        Ok(Turn::Draws(_)) => Ok(game),
        Ok(Turn::Won(_)) => Err(RulesError::new(
            "begin",
            "the game would be over before it began",
        )),
        Err(error) => Err(RulesError::new("begin", error.to_string())),
    }
}

/// Whether pawns of two colours can be on one place.
fn colours_can_mingle(file: &GameFile, board: &Board) -> bool {
    let is_common_start = |site: &Site| site.kind == Kind::Start && site.owner.is_none();
    file.own.stacks()
        || file.hit == Hit::None
        || file.safe == Safe::Share
        || board.sites().any(|(_, site)| is_common_start(site))
}
