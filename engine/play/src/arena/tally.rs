//! The raw counts of a match. They are whole numbers, so shards add up to exactly the whole.

use std::collections::BTreeMap;

use raceboard_core::MAX_SEATS;
use serde::{Deserialize, Serialize};

use super::statistics::Share;
use crate::rules::engine::Fault;

/// How many unfinished or forfeited games of a pairing are named.
const MOST_INCIDENTS: usize = 10;

/// The games between one group of players under one rule set.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pairing {
    /// Which of the match's rule sets.
    pub rules: usize,
    /// Which of the match's players. Everything else here is in this order.
    pub players: Vec<usize>,
    /// How many seats each holds in one rotation, which sets its fair share of the wins.
    pub(super) holdings: Vec<u64>,
    /// How many blocks of games on the same draws went each way.
    #[serde(with = "as_list")]
    pub(super) blocks: BTreeMap<Block, u64>,
    /// Moves made in all.
    pub moves: u64,
    /// Games that reached the cap on moves.
    pub unfinished: u64,
    pub(super) spent: Vec<Spent>,
    /// The first few games that were unfinished or forfeited.
    pub incidents: Vec<Incident>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Block {
    pub(super) games: u8,
    #[serde(with = "padded")]
    pub(super) wins: [u8; MAX_SEATS],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Spent {
    pub(super) decisions: u64,
    pub(super) nodes: u64,
    pub(super) forfeits: u64,
    /// The one figure that differs from run to run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) nanoseconds: Option<u64>,
}

/// A game that was not played to a win.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Incident {
    /// Its number in the pairing, from 1.
    pub game: u64,
    /// The seed that plays it again.
    pub seed: u64,
    /// Which of the match's players had each seat.
    pub seats: Vec<usize>,
    /// The seat that forfeited, its fault and the particulars. Without it, the game reached the cap on moves.
    pub forfeit: Option<(usize, Fault, String)>,
}

impl Spent {
    pub(super) fn add(&mut self, other: Self) {
        self.decisions = self.decisions.saturating_add(other.decisions);
        self.nodes = self.nodes.saturating_add(other.nodes);
        self.forfeits = self.forfeits.saturating_add(other.forfeits);
        self.nanoseconds = self
            .nanoseconds
            .into_iter()
            .chain(other.nanoseconds)
            .reduce(u64::saturating_add);
    }
}

impl Pairing {
    pub(super) fn new(rules: usize, players: Vec<usize>, holdings: Vec<u64>) -> Self {
        let spent = vec![Spent::default(); players.len()];
        Self {
            rules,
            players,
            holdings,
            blocks: BTreeMap::new(),
            moves: 0,
            unfinished: 0,
            spent,
            incidents: Vec::new(),
        }
    }

    /// How many games were played.
    pub fn games(&self) -> u64 {
        self.blocks
            .iter()
            .map(|(block, times)| u64::from(block.games) * times)
            .sum()
    }

    /// The match's player who fills the seats that are left over, with how many it then has in each game.
    pub fn filler(&self) -> Option<(usize, u64)> {
        let seats = self.holdings.last()? / self.holdings.first()?;
        (seats > 1).then_some((*self.players.last()?, seats))
    }

    /// How many games an outside program forfeited.
    pub fn forfeits(&self) -> u64 {
        self.spent
            .iter()
            .map(|spent| spent.forfeits)
            .fold(0, u64::saturating_add)
    }

    pub(super) fn note(&mut self, incidents: impl IntoIterator<Item = Incident>) {
        self.incidents.extend(incidents);
        self.incidents.sort();
        self.incidents.truncate(MOST_INCIDENTS);
    }

    pub(super) fn absorb(&mut self, other: Self) {
        for (block, times) in other.blocks {
            *self.blocks.entry(block).or_default() += times;
        }
        self.moves = self.moves.saturating_add(other.moves);
        self.unfinished += other.unfinished;
        for (ours, theirs) in self.spent.iter_mut().zip(other.spent) {
            ours.add(theirs);
        }
        self.note(other.incidents);
    }

    /// Adds to `share` one player's wins, out of the games that `among` counts in each block.
    pub(super) fn share(&self, share: &mut Share, player: usize, among: impl Fn(&Block) -> u8) {
        for (block, &times) in &self.blocks {
            share.add(block.wins[player].into(), among(block).into(), times);
        }
    }

    /// Whether a pairing that was read from a file makes sense in a match of this size.
    pub(super) fn is_sound(&self, rule_sets: usize, players: usize, games: u64) -> bool {
        let size = self.players.len();
        let is_block = |(block, &times): (&Block, &u64)| {
            times <= games
                && usize::from(block.games) <= MAX_SEATS
                && block.wins.iter().all(|&wins| wins <= block.games)
        };
        let is_incident = |incident: &Incident| {
            incident.seats.iter().all(|&player| player < players)
                && incident
                    .forfeit
                    .as_ref()
                    .is_none_or(|(seat, ..)| *seat < incident.seats.len())
        };
        self.rules < rule_sets
            && (1..=MAX_SEATS).contains(&size)
            && self.players.iter().all(|&player| player < players)
            && [self.holdings.len(), self.spent.len()] == [size; 2]
            && self
                .holdings
                .iter()
                .all(|holding| (1..=(MAX_SEATS * MAX_SEATS) as u64).contains(holding))
            && self.blocks.iter().all(is_block)
            && self.unfinished.max(self.games()) <= games
            && self.incidents.iter().all(is_incident)
    }
}

/// JSON's keys are strings, so a map with other keys is written as a list of pairs.
mod as_list {
    use serde::{Deserialize, Deserializer, Serializer};

    use super::{BTreeMap, Block};

    pub(super) fn serialize<S: Serializer>(
        map: &BTreeMap<Block, u64>,
        out: S,
    ) -> Result<S::Ok, S::Error> {
        out.collect_seq(map)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(
        input: D,
    ) -> Result<BTreeMap<Block, u64>, D::Error> {
        Vec::deserialize(input).map(BTreeMap::from_iter)
    }
}

/// A stored block has wins for four players, and for more only if they have any.
mod padded {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use super::MAX_SEATS;

    const LEAST: usize = 4;

    pub(super) fn serialize<S: Serializer>(
        wins: &[u8; MAX_SEATS],
        out: S,
    ) -> Result<S::Ok, S::Error> {
        let has_few = wins[LEAST..].iter().all(|&wins| wins == 0);
        out.collect_seq(if has_few { &wins[..LEAST] } else { wins })
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(
        input: D,
    ) -> Result<[u8; MAX_SEATS], D::Error> {
        let mut wins = Vec::deserialize(input)?;
        let stored = wins.len();
        if stored == LEAST {
            wins.resize(MAX_SEATS, 0);
        }
        wins.try_into()
            .map_err(|_| Error::invalid_length(stored, &"the wins of 4 or 6 players"))
    }
}
