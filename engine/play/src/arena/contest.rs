//! Planning a match, and playing it.

use std::ops::ControlFlow;
use std::time::Duration;

use raceboard_ai::Watch;
use raceboard_core::record::{MAX_MOVES, Record, RecordedSeat, RecordedTurn};
use raceboard_core::{MAX_SEATS, RandomStream, Seat, Spec, Team};

use super::results::{MAX_GAMES, MAX_PLAYERS, Results, VERSION};
use super::rotation::rotations;
use super::shard::Shard;
use super::statistics::Sprt;
use super::tally::{Block, Incident, Pairing, Spent};
use crate::error::Error;
use crate::parallel::in_order;
use crate::players::{Eval, Patience, Player};
use crate::rules::RuleSet;
use crate::rules::engine::{Ending, Fixture, GameResult, Playout};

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

/// A game of a match, just finished.
#[derive(Debug)]
pub struct PlayedGame<'a> {
    /// Its rules.
    pub rules: &'a RuleSet,
    /// Its number in the whole match, from 1.
    pub number: u64,
    /// The seed that plays it again.
    pub seed: u64,
    /// The name of the player in each seat.
    pub seats: Vec<&'a str>,
    /// How it ended.
    pub ending: &'a Ending,
    /// Who won, by play or by the other side's forfeit.
    pub winner: Option<Team>,
    /// How many moves were made.
    pub moves: usize,
    /// The game as a save, if the match keeps them.
    pub record: Option<Record>,
}

/// Follows a match as it is played.
pub trait Observer: Send {
    /// Sees each game, in order.
    fn game(&mut self, game: PlayedGame) -> Result<(), Error>;

    /// Sees the results whenever the match could go on from them.
    fn checkpoint(&mut self, _results: &Results) -> Result<(), Error> {
        Ok(())
    }
}

impl<F: FnMut(PlayedGame) -> Result<(), Error> + Send> Observer for F {
    fn game(&mut self, game: PlayedGame) -> Result<(), Error> {
        self(game)
    }
}

/// Nobody looks on.
impl Observer for () {
    fn game(&mut self, _: PlayedGame) -> Result<(), Error> {
        Ok(())
    }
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
    fn rotations(&self, rules: &RuleSet, players: usize) -> Vec<[usize; MAX_SEATS]> {
        rotations(rules.spec(), players, self.is_in_pairs(rules))
    }

    /// Whether there are too many players to meet at once. Partners are one player, or each win would count twice.
    fn is_in_pairs(&self, rules: &RuleSet) -> bool {
        self.is_league || self.players.len() > rules.spec().teams()
    }

    /// A block's seed comes from its number, never from its thread or its shard.
    fn seed_of(&self, pairing: u64, block: u64) -> u64 {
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

    /// Plays the match, and shows each game to the `observer`, in order. If cancelled, it returns the results so far.
    /// Given those as `earlier`, it ends as it would have without a stop.
    pub fn run(
        &self,
        earlier: Option<Results>,
        watch: &Watch,
        observer: &mut dyn Observer,
    ) -> Result<Results, Error> {
        let results = match earlier {
            Some(earlier) => self.check_earlier(&earlier, watch).map(|()| earlier)?,
            None => self.begin(watch)?,
        };
        self.play(results, watch, observer)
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

    fn play(
        &self,
        mut results: Results,
        watch: &Watch,
        observer: &mut dyn Observer,
    ) -> Result<Results, Error> {
        watch.begin(
            "Playing",
            (self.games * results.pairings.len() as u64).div_ceil(self.shard.of),
        );
        watch.advance(results.pairings.iter().map(Pairing::games).sum());
        for index in 0..results.pairings.len() {
            if !watch.is_cancelled() && !self.is_decided(&results.pairings[index]) {
                self.play_pairing(&mut results, index, watch, observer)?;
            }
        }
        results.interrupted = watch.is_cancelled();
        Ok(results)
    }

    fn is_decided(&self, pairing: &Pairing) -> bool {
        self.sprt
            .is_some_and(|test| pairing.sequential_result(test).is_some())
    }

    fn play_pairing(
        &self,
        results: &mut Results,
        index: usize,
        watch: &Watch,
        observer: &mut dyn Observer,
    ) -> Result<(), Error> {
        let Shard {
            number: shard,
            of: shards,
        } = self.shard;
        let pairing = &results.pairings[index];
        let rules = &self.rules[pairing.rules];
        let named: Vec<&(String, Player)> = pairing
            .players
            .iter()
            .map(|&player| &self.players[player])
            .collect();
        let players: Vec<&Player> = named.iter().map(|(_, player)| player).collect();
        let rotations = self.rotations(rules, players.len());
        let size = rotations.len() as u64;
        // A task is a block of games on the same draws. They are counted in order, so those done are the first.
        let done: u64 = pairing.blocks.values().sum();
        let tasks = ((self.games.div_ceil(size) + shards - shard) / shards).saturating_sub(done);
        let fixtures = |task: u64| {
            let block = (done + task) * shards + shard - 1;
            let seed = self.seed_of(index as u64, block);
            let fixture = move |&players| Fixture {
                players,
                seed,
                most_moves: self.most_moves,
                keep_turns: self.records,
            };
            (block * size..self.games).zip(rotations.iter().map(fixture))
        };
        let patience = Patience {
            each_move: self.move_time,
            start: self.start_time,
        };
        let play = |lineup: &mut Box<dyn Playout>, task| {
            fixtures(task)
                .map(|(_, fixture)| lineup.play(&fixture, watch).inspect(|_| watch.advance(1)))
                .collect()
        };
        in_order(
            tasks,
            self.threads,
            || rules.lineup(&players, patience),
            play,
            |task, games: Vec<GameResult>| {
                let pairing = &mut results.pairings[index];
                let mut block = Block::default();
                for ((game, fixture), result) in fixtures(task).zip(&games) {
                    let seated = |seat: Seat| named[fixture.players[seat.index()]];
                    observer.game(PlayedGame {
                        rules,
                        number: index as u64 * self.games + game + 1,
                        seed: fixture.seed,
                        seats: rules
                            .spec()
                            .seats()
                            .map(|seat| seated(seat).0.as_str())
                            .collect(),
                        ending: &result.ending,
                        winner: count(pairing, &mut block, rules.spec(), game, &fixture, result),
                        moves: result.moves,
                        record: self
                            .records
                            .then(|| record(rules, &fixture, result, |seat| &seated(seat).1)),
                    })?;
                }
                *pairing.blocks.entry(block).or_default() += 1;
                let is_decided = self.is_decided(pairing);
                observer.checkpoint(results)?;
                Ok(if is_decided {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                })
            },
        )
    }
}

/// Counts one game, and returns its winner.
fn count(
    pairing: &mut Pairing,
    block: &mut Block,
    spec: &Spec,
    game: u64,
    fixture: &Fixture,
    result: &GameResult,
) -> Option<Team> {
    let holder = |seat: Seat| fixture.players[seat.index()];
    let (winner, forfeit) = match &result.ending {
        Ending::Won(team) => (Some(*team), None),
        Ending::Unfinished => (None, None),
        Ending::Forfeit(seat, fault, particulars) => {
            pairing.spent[holder(*seat)].forfeits += 1;
            (
                (spec.teams() == 2).then(|| Team(spec.team(*seat).0 ^ 1)),
                Some((seat.index(), *fault, particulars.clone())),
            )
        }
    };
    pairing.unfinished += u64::from(result.ending == Ending::Unfinished);
    if !matches!(result.ending, Ending::Won(_)) {
        let seats = spec
            .seats()
            .map(|seat| pairing.players[holder(seat)])
            .collect();
        pairing.note([Incident {
            game: game + 1,
            seed: fixture.seed,
            seats,
            forfeit,
        }]);
    }
    block.games += 1;
    for (player, wins) in block.wins.iter_mut().enumerate() {
        *wins += u8::from(
            winner.is_some_and(|team| spec.members(team).any(|seat| holder(seat) == player)),
        );
    }
    pairing.moves += result.moves as u64;
    for (seat, effort) in spec.seats().zip(result.efforts) {
        let nanoseconds = Some(effort.time.as_nanos() as u64);
        pairing.spent[holder(seat)].add(Spent {
            decisions: effort.moves,
            nodes: effort.nodes,
            forfeits: 0,
            nanoseconds,
        });
    }
    winner
}

fn record<'a>(
    rules: &RuleSet,
    fixture: &Fixture,
    result: &GameResult,
    player: impl Fn(Seat) -> &'a Player,
) -> Record {
    let spec = rules.spec();
    let seat = |(seat, side): (Seat, &raceboard_core::Side)| RecordedSeat {
        name: side.name.to_owned(),
        symbol: side.symbol,
        player: player(seat).to_string(),
    };
    let seats = spec.seats().zip(&spec.sides).map(seat).collect();
    let mut record = Record::new(
        rules.recorded(),
        seats,
        fixture.seed,
        rules.referee().opening().to_json(spec),
    );
    record.turns = RecordedTurn::all(spec, &result.turns, &result.deals);
    record
}
