//! Playing the games of a match, and counting them in order.

use std::ops::ControlFlow;

use raceboard_ai::Watch;
use raceboard_core::record::{Record, RecordedSeat, RecordedTurn};
use raceboard_core::{Seat, Spec, Team};

use super::contest::Match;
use super::results::Results;
use super::shard::Shard;
use super::tally::{Block, Incident, Pairing, Spent};
use crate::error::Error;
use crate::parallel::in_order;
use crate::players::{Patience, Player};
use crate::rules::RuleSet;
use crate::rules::engine::{Ending, Fixture, GameResult, Playout};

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
