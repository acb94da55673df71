//! Cards that act, as a table of what each offers.

use std::collections::HashSet;

use raceboard_core::text::quote;
use raceboard_core::{Chance, Face, Kind, MAX_CARDS, Outcome, Place, Ranged, RulesError};

use super::offers::{Act, Offer, offers};
use super::{Count, Tables, Way, Ways};
use crate::file::{Card, GameFile, Partners, Whose, card_title};

const LONGEST_NAME: usize = 8;
/// The most ways to share a count, in every order, were every pawn free to take every share.
const MOST_SHARINGS: u64 = 20_000;

/// All that one card offers.
#[derive(Debug)]
pub(crate) struct Offers {
    pub(crate) all: Vec<Offer<Count>>,
    /// Whether two of them can be written alike.
    pub(crate) may_repeat: bool,
}

/// The squares that a way has to do with, a bit for each.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Footprint([u128; 2]);

/// Empty for a game without cards that act.
#[derive(Debug, Default)]
pub(crate) struct Deck {
    /// By draw.
    pub(crate) cards: Vec<Offers>,
    /// By way.
    footprints: Vec<Footprint>,
}

/// In how many orders so many `steps` can be shared among `most` of so many `pawns`.
fn sharings(steps: u64, most: u64, pawns: u64) -> u64 {
    let (mut ways, mut all) = (pawns, 0u64);
    for legs in 1..most.min(steps).min(pawns) {
        ways = ways.saturating_mul((pawns - legs) * (steps - legs)) / legs;
        all = all.saturating_add(ways);
    }
    all
}

/// Says why no card can have a name, if none can.
pub fn check_card_name(name: &str) -> Result<(), String> {
    let is_plain = name.bytes().all(|letter| letter.is_ascii_alphanumeric());
    match is_plain && (1..=LONGEST_NAME).contains(&name.len()) {
        true => Ok(()),
        false => Err(format!(
            "a card's name has 1 to {LONGEST_NAME} digits and letters from a to z, unlike {}",
            quote(name)
        )),
    }
}

fn check_card(file: &GameFile, name: &str, card: &Card) -> Result<(), RulesError> {
    check_card_name(name).map_err(|problem| RulesError::new("cards", problem))?;
    let seats = match (card.whose, file.partners) {
        (Whose::Any, _) => file.players.get(),
        (_, Partners::Always) => file.players.get() / file.team_count(),
        _ => 1,
    };
    let pawns = u64::from(seats * file.pawns.get());
    let most = card.split.map_or(0, |most| most.get().into());
    let ways = card
        .forward
        .iter()
        .map(|steps| sharings(steps.get().into(), most, pawns));
    match ways.max().filter(|&ways| ways > MOST_SHARINGS) {
        Some(ways) => Err(RulesError::new(
            format!("cards.{name}.split"),
            format!(
                "{pawns} pawns could share it in {ways} ways, and the limit is {MOST_SHARINGS}. Share it among fewer, as \"split\": 2 does"
            ),
        )),
        None => Ok(()),
    }
}

/// The deck of a file that has `cards`.
pub(super) fn chance(file: &GameFile) -> Result<Chance, RulesError> {
    let deck = file.deck();
    let mut names = HashSet::new();
    for &(name, card) in &deck {
        check_card(file, name, card)?;
        if !names.insert(name.to_lowercase()) {
            return Err(RulesError::new(
                "cards",
                format!("{} is listed twice", quote(name)),
            ));
        }
    }
    if !(1..=MAX_CARDS).contains(&deck.len()) {
        let problem = format!(
            "a deck has 1 to {MAX_CARDS} kinds of card, not {}",
            deck.len()
        );
        return Err(RulesError::new("cards", problem));
    }
    if !file.has_card(|card| !card.again) {
        return Err(RulesError::new(
            "cards",
            "at least one card must end the turn",
        ));
    }
    let outcome = |(name, card): (&str, &Card)| {
        let steps =
            |counts: &[Ranged<1, 50>]| counts.first().map(|steps| steps.get().cast_signed());
        Outcome {
            name: name.to_lowercase(),
            weight: card.count.get().into(),
            steps: steps(&card.forward)
                .or(steps(&card.backward).map(|back| -back))
                .unwrap_or(0),
            face: Face::Card(card_title(name)),
            about: file.card_in_words(card),
        }
    };
    Chance::deck(deck.into_iter().map(outcome).collect())
}

impl Footprint {
    fn of(tables: &Tables, way: &Way, passing_matters: bool) -> Self {
        let layout = &tables.layout;
        let ends = [way.from, way.lands, way.end];
        // Such a leg can change whose pawns move next, or what waits in Start.
        if way.or_behind || ends.iter().any(|&place| layout.kind(place) != Kind::Square) {
            return Self([u128::MAX; 2]);
        }
        let passed = way
            .passed
            .iter()
            .filter(|_| passing_matters || way.sweeps || way.may_be_barred);
        let mut bits = [0; 2];
        for &place in ends.iter().chain(&way.swept).chain(passed) {
            let Place(cell) = place.min(layout.twins[place.index()]);
            bits[usize::from(cell >> 7)] |= 1 << (cell & 127);
        }
        Self(bits)
    }
}

impl Deck {
    /// `has_hurdles` says whether pawns can hold up a leg in other ways than by barring it.
    pub(super) fn of(file: &GameFile, tables: &Tables, ways: &Ways, has_hurdles: bool) -> Self {
        let may_repeat = |all: &[Offer<Count>]| {
            let mut written = HashSet::new();
            let mut is_new = |count| {
                let of_seats = tables
                    .layout
                    .seats()
                    .flat_map(|seat| ways.exits(seat, count));
                let mut all = of_seats
                    .flat_map(|exits| exits.usual.clone())
                    .map(|number| ways.get(number));
                all.all(|way| written.insert((way.seat, way.from, way.to)))
            };
            let are = |is_so: fn(&Act<Count>) -> bool| {
                all.iter().filter(|offer| is_so(&offer.act)).count()
            };
            all.iter()
                .any(|offer| matches!(offer.act, Act::Whole(count) if !is_new(count)))
                || (all.len() > 1 && are(|act| matches!(act, Act::Strike { .. })) > 0)
                || are(|act| *act == Act::Swap) > 1
                || are(|act| matches!(act, Act::Split { .. } | Act::SplitBack { .. })) > 1
        };
        let card = |(_, card)| {
            let all = offers(file, card, |steps, manner| {
                tables.counts.number(steps, manner)
            });
            Offers {
                may_repeat: may_repeat(&all),
                all,
            }
        };
        let all = ways
            .all()
            .filter(|_| file.has_card(|card| card.split.is_some()));
        Self {
            cards: file.deck().into_iter().map(card).collect(),
            footprints: all
                .map(|way| Footprint::of(tables, way, has_hurdles))
                .collect(),
        }
    }

    /// Whether the legs of two ways have no square in common.
    #[inline]
    pub(crate) fn are_apart(&self, one: u16, other: u16) -> bool {
        let [Footprint(one), Footprint(other)] =
            [one, other].map(|way| self.footprints[usize::from(way) - 1]);
        (one[0] & other[0]) | (one[1] & other[1]) == 0
    }
}
