//! The plan of a match: its limits, its pairings, and the seats and seed of each game.

use std::time::Duration;

use raceboard_ai::Watch;
use raceboard_core::record::{MAX_MOVES, Record, RecordedSeat};
use raceboard_core::{MAX_SEATS, RandomStream};

use super::results::{MAX_GAMES, MAX_PLAYERS, Results, VERSION};
use super::rotation::rotations;
use super::shard::Shard;
use super::statistics::Sprt;
use super::tally::Pairing;
use crate::error::Error;
use crate::players::{Eval, Patience, Player};
use crate::rules::RuleSet;

/// The results of a larger league would be too long to be read again.
const MAX_RULE_SETS: usize = 256;
const MAX_PAIRINGS: usize = 4000;

/// The plan of a match. Its results do not depend on `threads`.
///
/// ```
/// use raceboard_play::arena::{Match, Results};
/// use raceboard_play::{Home, Player, Plugin, Registry, Watch};
///
/// let registry = Registry::new([Plugin::of::<raceboard_ur::Ur>()], Home::in_memory());
/// let mut plan = Match::new(registry.load("ur")?, ["search:depth=2".parse()?, Player::Random]);
/// plan.games = 100;
/// let results = plan.run(None, &Watch::default(), &mut ())?;
/// assert!(Results::standing(0, &results.pairings).rate.low > 0.5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Match {
    /// Every pairing is played under each of these.
    pub rules: Vec<RuleSet>,
    /// Each player, with the name to show for it.
    pub players: Vec<(String, Player)>,
    /// Games for each pairing.
    pub games: u64,
    /// The source of every game's seed.
    pub seed: u64,
    /// A game that reaches so many moves is unfinished.
    pub most_moves: usize,
    /// How long an outside program may take over a move.
    pub move_time: Duration,
    /// How much longer it may take over its first, since it must load.
    pub start_time: Duration,
    /// The part to play.
    pub shard: Shard,
    /// A test that ends the match as soon as it has decided.
    pub sprt: Option<Sprt>,
    /// Whether every pair meets, even where there are seats for all the players.
    pub is_league: bool,
    /// How many games are played at once.
    pub threads: usize,
    /// Whether each game comes with its record.
    pub records: bool,
}

impl Match {
    /// A match of 1000 games with seed 0, on one thread.
    pub fn new(rules: RuleSet, players: impl IntoIterator<Item = Player>) -> Self {
        Self::under(vec![rules], players)
    }

    /// A league of 100 games for each pair under each rule set, which [`League::of`](super::League::of) rates.
    pub fn league(rules: Vec<RuleSet>, players: impl IntoIterator<Item = Player>) -> Self {
        Self {
            games: 100,
            is_league: true,
            ..Self::under(rules, players)
        }
    }

    fn under(rules: Vec<RuleSet>, players: impl IntoIterator<Item = Player>) -> Self {
        Self {
            rules,
            players: players
                .into_iter()
                .map(|player| (player.to_string(), player))
                .collect(),
            games: 1000,
            seed: 0,
            most_moves: MAX_MOVES,
            move_time: Patience::MATCH.each_move,
            start_time: Patience::MATCH.start,
            shard: Shard::WHOLE,
            sprt: None,
            is_league: false,
            threads: 1,
            records: false,
        }
    }

    /// Checks the plan, prepares its players and draws up the pairings: the results before any game.
    /// With more players than seats, or one for each seat of a game of teams, every pair meets.
    pub fn begin(&self, watch: &Watch) -> Result<Results, Error> {
        self.check()?;
        let count = self.players.len();
        let mut pairings = Vec::new();
        let mut weights = Vec::new();
        for (index, rules) in self.rules.iter().enumerate() {
            let movers = || self.players.iter().map(|(_, player)| rules.mover(player));
            for player in movers() {
                rules.prepare(player, self.threads, watch)?;
            }
            if movers().any(|player| player.eval() == Some(&Eval::Learned)) {
                weights.extend(rules.learned()?.map(|learned| learned.network.checksum()));
            }
            for player in movers() {
                if let Some(Eval::Weights(path)) = player.eval() {
                    weights.push(rules.learned_in(path)?.network.checksum());
                }
            }
            let seats = rules.spec().sides.len();
            let pairs = (0..count)
                .flat_map(|first| (first + 1..count).map(move |second| vec![first, second]));
            for group in if self.is_in_pairs(rules) {
                pairs.collect()
            } else {
                vec![Vec::from_iter(0..count)]
            } {
                let mut holdings = vec![0; group.len()];
                for holders in self.rotations(rules, group.len()) {
                    for &holder in &holders[..seats] {
                        holdings[holder] += 1;
                    }
                }
                pairings.push(Pairing::new(index, group, holdings));
            }
        }
        Ok(Results {
            version: VERSION,
            rules: self.rules.iter().map(RuleSet::recorded).collect(),
            players: self.players.iter().map(|(name, _)| name.clone()).collect(),
            games: self.games,
            seed: self.seed,
            most_moves: self.most_moves,
            shard: self.shard,
            interrupted: false,
            sequential: self.sprt.is_some(),
            league: self.is_league,
            weights,
            pairings,
        })
    }

    /// Refuses a plan that cannot be played. It does no slow work.
    pub fn check(&self) -> Result<(), Error> {
        let limits = [
            ("players", self.players.len() as u64, MAX_PLAYERS as u64),
            ("games", self.games, MAX_GAMES),
            ("moves a game", self.most_moves as u64, MAX_MOVES as u64),
        ];
        for (what, asked, most) in limits {
            if !(1..=most).contains(&asked) {
                return Err(Error::Input(format!(
                    "a match has 1 to {most} {what}, not {asked}"
                )));
            }
        }
        if self.is_league {
            return self.check_league();
        }
        for rules in &self.rules {
            let (teams, seats) = (rules.spec().teams(), rules.spec().sides.len());
            if (teams + 1..seats).contains(&self.players.len()) {
                return Err(Error::Input(format!(
                    "the {teams} teams of {} cannot be shared out fairly among {} players. Name {teams}, who take a team \
                     each, or {seats} and more, of whom every pair meets",
                    rules.id(),
                    self.players.len()
                )));
            }
        }
        if self.sprt.is_some()
            && (self.players.len() != 2 || self.rules.len() != 1 || self.shard != Shard::WHOLE)
        {
            return Err(Error::input(
                "a sequential test needs two players, one rule set and no shards",
            ));
        }
        Ok(())
    }

    fn check_league(&self) -> Result<(), Error> {
        if self.players.len() < 2 || !(1..=MAX_RULE_SETS).contains(&self.rules.len()) {
            return Err(Error::Input(format!(
                "a league needs two players or more, and 1 to {MAX_RULE_SETS} rule sets"
            )));
        }
        let pairings = self.rules.len() * self.players.len() * (self.players.len() - 1) / 2;
        if pairings > MAX_PAIRINGS {
            return Err(Error::Input(format!(
                "a league has at most {MAX_PAIRINGS} pairings, and these players and rule sets make {pairings}"
            )));
        }
        for (index, rules) in self.rules.iter().enumerate() {
            if self.rules[..index]
                .iter()
                .any(|earlier| earlier.id() == rules.id())
            {
                let id = rules.id();
                return Err(Error::Input(format!(
                    "two rule sets of the league are called {id}"
                )));
            }
            for (name, player) in &self.players {
                let unfit =
                    |error| Error::Input(format!("{name} cannot play {}: {error}", rules.id()));
                rules.check_player(player).map_err(unfit)?;
            }
        }
        Ok(())
    }

    /// Who has each seat in each game of a block, as indices into a pairing of so many players.
    pub(super) fn rotations(&self, rules: &RuleSet, players: usize) -> Vec<[usize; MAX_SEATS]> {
        rotations(rules.spec(), players, self.is_in_pairs(rules))
    }

    /// Whether there are too many players to meet at once. Partners are one player, or each win would count twice.
    fn is_in_pairs(&self, rules: &RuleSet) -> bool {
        self.is_league || self.players.len() > rules.spec().teams()
    }

    /// A block's seed comes from its number, never from its thread or its shard.
    pub(super) fn seed_of(&self, pairing: u64, block: u64) -> u64 {
        RandomStream::new(self.seed)
            .branch(pairing)
            .branch(block)
            .bits()
            % 1_000_000_000_000
    }

    /// Whether a save has the rules, players and seed of the game with this `number` in the whole match,
    /// whose pairings are those of `results`.
    pub fn has_game(&self, results: &Results, number: u64, record: &Record) -> bool {
        let Some(index) = number.checked_sub(1) else {
            return false;
        };
        let Some(pairing) = results.pairings.get((index / self.games) as usize) else {
            return false;
        };
        let game = index % self.games;
        let rotations = self.rotations(&self.rules[pairing.rules], pairing.players.len());
        let holders = rotations[game as usize % rotations.len()];
        let is_seated = |(seat, holder): (&RecordedSeat, usize)| {
            seat.player == self.players[pairing.players[holder]].1.to_string()
        };
        record.rules == results.rules[pairing.rules]
            && record.seed == self.seed_of(index / self.games, game / rotations.len() as u64)
            && record.seats.iter().zip(holders).all(is_seated)
    }

    /// Refuses results that this match cannot go on from.
    pub fn check_earlier(&self, earlier: &Results, watch: &Watch) -> Result<(), Error> {
        let fresh = self.begin(watch)?;
        if fresh.outline() != earlier.outline() {
            return Err(Error::input(
                "that is another match: the rules, players, games, seed, cap or shard differ",
            ));
        }
        if fresh.has_other_weights(earlier) {
            return Err(Error::input(
                "that match was played with other weights, so it cannot go on",
            ));
        }
        Ok(())
    }
}
