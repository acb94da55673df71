//! Planning a match, and playing it.

use std::ops::ControlFlow;
use std::time::Duration;

use raceboard_ai::Watch;
use raceboard_core::record::{MAX_MOVES, Record, RecordedSeat, RecordedTurn};
use raceboard_core::{Luck, MAX_SEATS, Seat, Spec, Team};

use super::results::{MAX_GAMES, MAX_PLAYERS, Results, VERSION};
use super::rotation::rotations;
use super::shard::Shard;
use super::statistics::Sprt;
use super::tally::{Block, Incident, Pairing, Spent};
use crate::error::Error;
use crate::parallel::in_order;
use crate::players::{Patience, Player};
use crate::rules::Rules;
use crate::rules::engine::{Ending, Fixture, GameResult, Playout};

/// The plan of a match. Its results do not depend on `threads`.
///
/// ```
/// use raceboard_play::arena::{Match, Results};
/// use raceboard_play::{Home, Player, Plugin, Registry, Watch};
///
/// let registry = Registry::new([Plugin::of::<raceboard_ur::Ur>()], Home::in_memory());
/// let mut plan = Match::new(registry.load("ur")?, ["search:depth=2".parse()?, Player::Random]);
/// plan.games = 100;
/// let results = plan.run(&Watch::default(), |_game| Ok(()))?;
/// assert!(Results::standing(0, &results.pairings).rate.low > 0.5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Match {
    /// Every pairing is played under each of these.
    pub rules: Vec<Rules>,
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
    /// How many games are played at once.
    pub threads: usize,
    /// Whether each game comes with its record.
    pub records: bool,
}

/// A game of a match, just finished.
#[derive(Debug)]
#[non_exhaustive]
pub struct PlayedGame<'a> {
    /// Its rules.
    pub rules: &'a Rules,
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

/// A match whose plan has been checked.
#[derive(Debug)]
struct Contest<'a> {
    plan: &'a Match,
    /// For each pairing, who has each seat in each game of a block, as indices into the pairing's players.
    rotations: Vec<Vec<[usize; MAX_SEATS]>>,
    results: Results,
}

impl Match {
    /// A match of 1000 games with seed 0, on one thread.
    pub fn new(rules: Rules, players: impl IntoIterator<Item = Player>) -> Self {
        Self {
            rules: vec![rules],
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
            threads: 1,
            records: false,
        }
    }

    /// Checks the plan and draws up the pairings. With more players than seats, every pair meets.
    fn prepare(&self, watch: &Watch) -> Result<Contest<'_>, Error> {
        let count = self.players.len();
        let limits = [
            ("players", count as u64, MAX_PLAYERS as u64),
            ("games", self.games, MAX_GAMES),
            ("moves a game", self.most_moves as u64, MAX_MOVES as u64),
        ];
        if let Some((what, asked, most)) = limits
            .into_iter()
            .find(|&(_, asked, most)| !(1..=most).contains(&asked))
        {
            return Err(Error::Input(format!(
                "a match has 1 to {most} {what}, not {asked}"
            )));
        }
        if self.sprt.is_some()
            && (count != 2 || self.rules.len() != 1 || self.shard != Shard::WHOLE)
        {
            return Err(Error::input(
                "a sequential test needs two players, one rule set and no shards",
            ));
        }
        let mut pairings = Vec::new();
        let mut all_rotations = Vec::new();
        for (index, rules) in self.rules.iter().enumerate() {
            self.players
                .iter()
                .try_for_each(|(_, player)| rules.prepare(player, self.threads, watch).map(drop))?;
            let spec = rules.spec();
            let in_pairs = count > rules.spec().sides.len();
            let pairs = (0..count)
                .flat_map(|first| (first + 1..count).map(move |second| vec![first, second]));
            for group in if in_pairs {
                pairs.collect()
            } else {
                vec![Vec::from_iter(0..count)]
            } {
                let turns = rotations(spec, group.len(), in_pairs);
                let holding = |player| {
                    turns
                        .iter()
                        .flat_map(|seats| &seats[..spec.sides.len()])
                        .filter(|&&holder| holder == player)
                        .count()
                };
                let holdings = (0..group.len())
                    .map(|player| holding(player) as u64)
                    .collect();
                pairings.push(Pairing::new(index, group, holdings));
                all_rotations.push(turns);
            }
        }
        let results = Results {
            version: VERSION,
            rules: self.rules.iter().map(Rules::recorded).collect(),
            players: self.players.iter().map(|(name, _)| name.clone()).collect(),
            games: self.games,
            seed: self.seed,
            most_moves: self.most_moves,
            shard: self.shard,
            interrupted: false,
            pairings,
        };
        Ok(Contest {
            plan: self,
            rotations: all_rotations,
            results,
        })
    }

    /// Plays the match, and shows each game to `on_game`, in order. If cancelled, it returns the results so far.
    pub fn run(
        &self,
        watch: &Watch,
        on_game: impl FnMut(PlayedGame) -> Result<(), Error> + Send,
    ) -> Result<Results, Error> {
        self.prepare(watch)?.play(watch, on_game)
    }
}

impl Contest<'_> {
    fn play(
        mut self,
        watch: &Watch,
        mut on_game: impl FnMut(PlayedGame) -> Result<(), Error> + Send,
    ) -> Result<Results, Error> {
        let plan = self.plan;
        let Shard {
            number: shard,
            of: shards,
        } = self.plan.shard;
        let mut pairings = std::mem::take(&mut self.results.pairings);
        watch.begin(
            "Playing",
            (plan.games * pairings.len() as u64).div_ceil(shards),
        );
        for ((index, pairing), rotations) in (0..)
            .zip(&mut pairings)
            .zip(&self.rotations)
            .take_while(|_| !watch.is_cancelled())
        {
            let rules = &plan.rules[pairing.rules];
            let size = rotations.len() as u64;
            let players: Vec<&Player> = pairing
                .players
                .iter()
                .map(|&player| &plan.players[player].1)
                .collect();
            // A task is a block of games on the same draws. Its seed comes from its number, never from its thread.
            let fixtures = |task: u64| {
                let block = task * shards + shard - 1;
                let seed =
                    Luck::new(plan.seed).branch(index).branch(block).bits() % 1_000_000_000_000;
                let fixture = move |&players| Fixture {
                    players,
                    seed,
                    most_moves: plan.most_moves,
                    keep_turns: plan.records,
                };
                (block * size..plan.games).zip(rotations.iter().map(fixture))
            };
            let tasks = (plan.games.div_ceil(size) + shards - shard) / shards;
            let new_worker = || {
                rules.lineup(
                    &players,
                    Patience {
                        each_move: plan.move_time,
                        start: plan.start_time,
                    },
                )
            };
            let work = |lineup: &mut Box<dyn Playout>, task| {
                fixtures(task)
                    .map(|(_, fixture)| lineup.play(&fixture, watch).inspect(|_| watch.advance(1)))
                    .collect()
            };
            in_order(
                tasks,
                plan.threads,
                new_worker,
                work,
                |task, results: Vec<GameResult>| {
                    let mut block = Block::default();
                    for ((game, fixture), result) in fixtures(task).zip(&results) {
                        let winner =
                            count(pairing, &mut block, rules.spec(), game, &fixture, result);
                        let seated = |seat: Seat| {
                            &plan.players[pairing.players[fixture.players[seat.index()]]]
                        };
                        on_game(PlayedGame {
                            rules,
                            number: index * plan.games + game + 1,
                            seed: fixture.seed,
                            seats: rules
                                .spec()
                                .seats()
                                .map(|seat| seated(seat).0.as_str())
                                .collect(),
                            ending: &result.ending,
                            winner,
                            moves: result.moves,
                            record: plan
                                .records
                                .then(|| record(rules, &fixture, result, |seat| &seated(seat).1)),
                        })?;
                    }
                    *pairing.blocks.entry(block).or_default() += 1;
                    let decided = plan.sprt.and_then(|test| pairing.sprt(test)).is_some();
                    Ok(if decided {
                        ControlFlow::Break(())
                    } else {
                        ControlFlow::Continue(())
                    })
                },
            )?;
        }
        Ok(Results {
            pairings,
            interrupted: watch.is_cancelled(),
            ..self.results
        })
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
    rules: &Rules,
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
    record.turns = result
        .turns
        .iter()
        .map(|turn| RecordedTurn::of(spec, turn))
        .collect();
    record
}
