//! What a match shows: standings, comparisons, and the merging of shards.

use std::path::Path;

use raceboard_core::json;
use raceboard_core::record::RecordedRules;
use raceboard_core::text::{list, printable};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::shard::Shard;
use super::statistics::{Interval, Share, Sprt, elo};
use super::tally::{Pairing, Spent};
use crate::error::Error;
use crate::storage::{Disk, Store};

pub(super) const VERSION: u64 = 1;
pub(super) const MAX_PLAYERS: usize = 32;
pub(super) const MAX_GAMES: u64 = 1_000_000_000;

/// Everything counted in a match, or in one shard of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Results {
    pub(super) version: u64,
    /// The rule sets.
    pub rules: Vec<RecordedRules>,
    /// The players, as they were named.
    pub players: Vec<String>,
    /// The games planned for each pairing.
    pub games: u64,
    /// The match's seed.
    pub seed: u64,
    /// The cap on moves.
    pub most_moves: usize,
    /// The part of the match that this is.
    pub shard: Shard,
    /// Whether it was cancelled before the end.
    pub interrupted: bool,
    /// Whether a sequential test decided when to stop, which makes its intervals too narrow.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub sequential: bool,
    /// Whether it is a league, in which every pair meets even where more could.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub league: bool,
    /// For each rule set, the checksums of the weights that the players used. Release 0.1 kept none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) weights: Vec<u32>,
    /// Who met whom under which rules.
    pub pairings: Vec<Pairing>,
}

/// How one player did in some pairings.
#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    /// Games played.
    pub games: u64,
    /// Games won.
    pub wins: u64,
    /// Games forfeited.
    pub forfeits: u64,
    /// The share of games won.
    pub rate: Interval,
    /// Its share of the games that somebody won, if there were any.
    pub decided_rate: Option<Interval>,
    /// Games that reached the cap on moves.
    pub unfinished: u64,
    /// Its strength against those it met, by the games that somebody won; none if it met nobody, or if
    /// anybody forfeited.
    pub elo: Option<Interval>,
    /// Nodes searched for each real decision.
    pub nodes_per_move: f64,
    /// Seconds for each real decision, if they were kept.
    pub seconds_per_move: Option<f64>,
}

/// Whether the best two players of a pairing really differ.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comparison {
    /// The match's player that did best for the seats it held.
    pub leader: usize,
    /// The next best.
    pub chaser: usize,
    /// The leader's share of the games that either won.
    pub share: Interval,
    /// What that share would be between equals.
    pub fair: f64,
    /// Whether the interval leaves out the fair share.
    pub is_real: bool,
    /// The gap that `games_needed` is for: the one seen, or a point if that is more.
    pub gap: f64,
    /// About how many games would show such a gap four times in five.
    pub games_needed: u64,
}

impl Pairing {
    /// One player's share of the games that it or another won, and what would be fair.
    pub(super) fn duel(&self, player: usize, other: usize) -> (Share, f64) {
        let mut share = Share::default();
        self.share(&mut share, player, |block| {
            block.wins[player] + block.wins[other]
        });
        (
            share,
            self.holdings[player] as f64 / (self.holdings[player] + self.holdings[other]) as f64,
        )
    }

    /// Compares the best two players, if there are two and any games. A forfeit says nothing of strength, so
    /// after one there is no comparison.
    pub fn comparison(&self) -> Option<Comparison> {
        if self.forfeits() > 0 {
            return None;
        }
        let merit = |player: usize| {
            let mut share = Share::default();
            self.share(&mut share, player, |block| block.games);
            share.rate() / self.holdings[player] as f64
        };
        let mut order: Vec<usize> = (0..self.players.len()).collect();
        order.sort_by(|&a, &b| merit(b).total_cmp(&merit(a)));
        let &leader = order.first().filter(|&&best| merit(best) > 0.0)?;
        let &chaser = order.get(1)?;
        let (share, fair) = self.duel(leader, chaser);
        let gap = (share.rate() - fair).max(0.01);
        let is_real = share.interval().low > fair;
        // A gap that the games so far have only just failed to show needs twice as many.
        let growth = share
            .growth_to_show(gap)
            .max(if is_real { 0.0 } else { 2.0 });
        Some(Comparison {
            leader: self.players[leader],
            chaser: self.players[chaser],
            share: share.interval(),
            fair,
            is_real,
            gap,
            games_needed: (self.games() as f64 * growth).ceil() as u64,
        })
    }

    /// For two players: whether the test accepts its higher Elo difference or its lower, if it has decided
    /// and nobody has forfeited.
    pub fn sprt(&self, test: Sprt) -> Option<bool> {
        self.sequential_result(test)
            .filter(|_| self.forfeits() == 0)
    }

    pub(super) fn sequential_result(&self, test: Sprt) -> Option<bool> {
        let (share, fair) = (self.players.len() == 2).then(|| self.duel(0, 1))?;
        test.decide(&share, fair)
    }
}

impl Results {
    /// The pairings of one of its rule sets.
    pub fn pairings_under(&self, rules: usize) -> &[Pairing] {
        let mut groups = self.pairings.chunk_by(|a, b| a.rules == b.rules);
        groups
            .find(|group| group[0].rules == rules)
            .unwrap_or_default()
    }

    /// How a player did in some of the pairings.
    pub fn standing<'a>(
        player: usize,
        pairings: impl IntoIterator<Item = &'a Pairing>,
    ) -> Standing {
        let mut all = Share::default();
        let mut decided = Share::default();
        let mut spent = Spent::default();
        let mut games = 0;
        let mut wins = 0;
        let mut due = 0.0;
        let mut unfinished = 0;
        let mut has_forfeits = false;
        for pairing in pairings {
            let Some(index) = pairing.players.iter().position(|&other| other == player) else {
                continue;
            };
            pairing.share(&mut all, index, |block| block.games);
            pairing.share(&mut decided, index, |block| block.wins.iter().sum());
            spent.add(pairing.spent[index]);
            games += pairing.games();
            unfinished += pairing.unfinished;
            has_forfeits |= pairing.forfeits() > 0;
            wins += pairing
                .blocks
                .iter()
                .map(|(block, times)| u64::from(block.wins[index]) * times)
                .sum::<u64>();
            due += (pairing.games() * pairing.holdings[index]) as f64
                / pairing.holdings.iter().sum::<u64>() as f64;
        }
        let Interval { value, low, high } = decided.interval();
        let fair = due / games as f64;
        let [value, low, high] = [value, low, high].map(|share| elo(share, fair));
        let each = |total: u64| total as f64 / spent.decisions.max(1) as f64;
        Standing {
            games,
            wins,
            forfeits: spent.forfeits,
            rate: all.interval(),
            decided_rate: (decided.games() > 0).then(|| decided.interval()),
            unfinished,
            elo: (!has_forfeits && fair < 1.0 && high - low < 2400.0).then_some(Interval {
                value,
                low,
                high,
            }),
            nodes_per_move: each(spent.nodes),
            seconds_per_move: spent.nanoseconds.map(|total| each(total) / 1e9),
        }
    }

    /// Drops the times, which are all that differs between two runs of one match.
    pub fn forget_times(&mut self) {
        for spent in self
            .pairings
            .iter_mut()
            .flat_map(|pairing| &mut pairing.spent)
        {
            spent.nanoseconds = None;
        }
    }

    /// Reads the `tally` in the JSON of a match.
    pub fn read(path: &Path) -> Result<Self, Error> {
        Self::read_from(&Disk::default(), path)
    }

    pub(super) fn read_from(store: &dyn Store, path: &Path) -> Result<Self, Error> {
        let file = json::parse_file(&store.read(path, 16)?, "the result of a match");
        let file = file.map_err(|error| Error::in_file(path, error))?;
        Self::from_json(&file).map_err(|error| Error::in_file(path, error))
    }

    /// The same from the JSON itself.
    pub fn from_json(report: &Value) -> Result<Self, Error> {
        let tally = report.get("tally");
        let tally =
            tally.ok_or_else(|| Error::input("it is not the JSON of a match or a league"))?;
        json::check_version(tally, VERSION)?;
        let mut results: Self = json::typed(tally)?;
        let rule_sets = results.rules.len();
        let players = results.players.len();
        let games = results.games;
        let is_sound = games <= MAX_GAMES && players <= MAX_PLAYERS && results.shard.is_sound();
        if !is_sound
            || !results
                .pairings
                .iter()
                .all(|pairing| pairing.is_sound(rule_sets, players, games))
        {
            return Err(Error::input("its counts are damaged"));
        }
        let particulars = results
            .pairings
            .iter_mut()
            .flat_map(|pairing| &mut pairing.incidents);
        let particulars =
            particulars.filter_map(|incident| incident.forfeit.as_mut().map(|(_, _, text)| text));
        let texts = results
            .players
            .iter_mut()
            .chain(results.rules.iter_mut().map(|rules| &mut rules.variant));
        for text in texts.chain(particulars) {
            *text = printable(text);
        }
        Ok(results)
    }

    /// All that was planned, and nothing that was counted.
    pub(super) fn outline(&self) -> Self {
        let blank = |pairing: &Pairing| {
            Pairing::new(
                pairing.rules,
                pairing.players.clone(),
                pairing.holdings.clone(),
            )
        };
        Self {
            pairings: self.pairings.iter().map(blank).collect(),
            interrupted: false,
            weights: Vec::new(),
            ..self.clone()
        }
    }

    /// Whether both say which weights they were played with, and those differ.
    pub(super) fn has_other_weights(&self, other: &Self) -> bool {
        !self.weights.is_empty() && !other.weights.is_empty() && self.weights != other.weights
    }

    /// Adds up every shard of one match. If any was interrupted, so is the whole.
    pub fn merge(mut shards: Vec<Self>) -> Result<Self, Error> {
        shards.sort_by_key(|part| part.shard.number);
        let Some(first) = shards.first() else {
            return Err(Error::input("there is nothing to merge"));
        };
        let outline = |part: &Self| Self {
            shard: Shard {
                number: 1,
                ..part.shard
            },
            ..part.outline()
        };
        let mut whole = outline(first);
        if shards.iter().any(|part| outline(part) != whole) {
            return Err(Error::input(
                "these are not shards of one match: the rules, players, games, seed or cap differ",
            ));
        }
        if let Some(known) = shards.iter().find(|part| !part.weights.is_empty()) {
            if let Some(odd) = shards.iter().find(|part| part.has_other_weights(known)) {
                return Err(Error::Input(format!(
                    "shards {} and {} were played with different weights, so their levels are not the same players",
                    known.shard, odd.shard
                )));
            }
            whole.weights = known.weights.clone();
        }
        if let Some(twice) = shards
            .windows(2)
            .find(|pair| pair[0].shard == pair[1].shard)
        {
            return Err(Error::Input(format!(
                "shard {} is given twice",
                twice[0].shard
            )));
        }
        let is_missing = |number: &u64| shards.iter().all(|part| part.shard.number != *number);
        let missing: Vec<u64> = (1..=whole.shard.of).filter(is_missing).take(10).collect();
        if !missing.is_empty() {
            return Err(Error::Input(format!(
                "of {} shards, these are missing: {}",
                whole.shard.of,
                list(missing, "and")
            )));
        }
        whole.shard = Shard::WHOLE;
        for part in shards {
            whole.interrupted |= part.interrupted;
            for (sum, pairing) in whole.pairings.iter_mut().zip(part.pairings) {
                sum.absorb(pairing);
            }
        }
        Ok(whole)
    }
}
