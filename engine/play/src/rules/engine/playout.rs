//! One game between computers, in a loop compiled for its rule set.

use std::sync::Arc;
use std::time::Instant;

use raceboard_ai::{Node, Successors, Watch};
use raceboard_core::record::Played;
use raceboard_core::{Choice, Dealer, Draw, Game, MAX_SEATS, Position, Seat, Team, Turn};

use serde::{Deserialize, Serialize};

use super::agent::{Agent, Effort};
use super::strategy::Strategy;
use crate::error::Error;

/// The ways in which an outside program can fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fault {
    /// It exited, or closed a pipe.
    Crash,
    /// It did not answer in time.
    TimeOut,
    /// Its answer was not a line of JSON with a `move`.
    Nonsense,
    /// Its move was not among those offered.
    IllegalMove,
}

impl std::fmt::Display for Fault {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(["crash", "time-out", "nonsense", "illegal move"][*self as usize])
    }
}

/// A fault and its particulars.
pub(crate) type Failure = (Fault, String);

/// A player that is not compiled for the game, and is shown the moves as data.
pub(crate) trait Outside: Send {
    /// Which of `choices` it picks.
    fn choose(
        &mut self,
        position: &Position,
        draw: Draw,
        choices: &[Choice],
        watch: &Watch,
    ) -> Result<usize, Failure>;
}

/// How a game between computers ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It was won.
    Won(Team),
    /// It reached the cap on moves.
    Unfinished,
    /// An outside program in this seat failed, with these particulars.
    Forfeit(Seat, Fault, String),
}

/// A game to be played.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fixture {
    /// Which of the lineup's players has each seat.
    pub(crate) players: [usize; MAX_SEATS],
    pub(crate) seed: u64,
    pub(crate) most_moves: usize,
    pub(crate) keep_turns: bool,
}

/// A game that has been played.
#[derive(Clone, Debug)]
pub(crate) struct GameResult {
    pub(crate) ending: Ending,
    pub(crate) moves: usize,
    /// By seat.
    pub(crate) efforts: [Effort; MAX_SEATS],
    /// Empty unless they were asked for.
    pub(crate) turns: Vec<Played>,
}

/// Some players, ready for any number of games.
pub(crate) trait Playout: Send {
    fn play(&mut self, fixture: &Fixture, watch: &Watch) -> Result<GameResult, Error>;
}

/// One of a lineup's players, before it is compiled for the game.
pub(crate) enum Contestant {
    Agent(Strategy),
    Outside(Box<dyn Outside>),
}

enum Seated<G: Game> {
    Agent(Box<Agent<G>>),
    Outside(Box<dyn Outside>),
}

pub(super) struct Lineup<G: Game> {
    game: Arc<G>,
    players: Vec<Seated<G>>,
}

impl<G: Game> Lineup<G> {
    pub(super) fn new(game: Arc<G>, contestants: Vec<Contestant>) -> Self {
        let seat = |contestant| match contestant {
            Contestant::Agent(strategy) => {
                Seated::Agent(Box::new(Agent::new(Arc::clone(&game), strategy)))
            }
            Contestant::Outside(bot) => Seated::Outside(bot),
        };
        Self {
            players: contestants.into_iter().map(seat).collect(),
            game,
        }
    }
}

impl<G: Game> Playout for Lineup<G> {
    fn play(&mut self, fixture: &Fixture, watch: &Watch) -> Result<GameResult, Error> {
        let game = &*self.game;
        let chance = &self.game.spec().chance;
        let mut node = Node::start(game);
        let mut dealer = Dealer::new(fixture.seed);
        let mut successors = Successors::default();
        let mut result = GameResult {
            ending: Ending::Unfinished,
            moves: 0,
            efforts: Default::default(),
            turns: Vec::new(),
        };
        result.ending = loop {
            let seat = match game.turn(&node.state) {
                Turn::Won(team) => break Ending::Won(team),
                Turn::Draws(_) if result.moves == fixture.most_moves || watch.is_cancelled() => {
                    break Ending::Unfinished;
                }
                Turn::Draws(seat) => seat,
            };
            let draw = dealer.deal(chance, node.discards, seat);
            let effort = &mut result.efforts[seat.index()];
            let (mv, state) = match &mut self.players[fixture.players[seat.index()]] {
                Seated::Agent(agent) => agent.choose(&node, draw, &dealer, watch, effort)?,
                Seated::Outside(bot) => match ask(&mut **bot, game, &node, draw, watch, effort) {
                    Ok(mv) => (mv, node.after(game, draw, mv).state),
                    Err((fault, particulars)) => break Ending::Forfeit(seat, fault, particulars),
                },
            };
            if fixture.keep_turns {
                let choice = Choice::of(game, &node.state, node.discards, draw, mv);
                let forced = successors.of(game, &node.state, draw).len() == 1;
                result.turns.push(Played {
                    seat,
                    draw,
                    choice,
                    forced,
                });
            }
            node = Node {
                state,
                discards: chance.after(node.discards, draw),
            };
            result.moves += 1;
        };
        if watch.is_cancelled() {
            Err(Error::Cancelled)
        } else {
            Ok(result)
        }
    }
}

fn ask<G: Game>(
    bot: &mut dyn Outside,
    game: &G,
    node: &Node<G>,
    draw: Draw,
    watch: &Watch,
    effort: &mut Effort,
) -> Result<G::Move, Failure> {
    let mut moves = Vec::new();
    let asked = Instant::now();
    game.moves(&node.state, draw, &mut moves);
    if moves.len() == 1 {
        return Ok(moves[0]);
    }
    moves.sort_by_cached_key(|&mv| raceboard_core::rearmost_first(game, &node.state, draw, mv));
    let choices: Vec<Choice> = moves
        .iter()
        .map(|&mv| Choice::of(game, &node.state, node.discards, draw, mv))
        .collect();
    let index = bot.choose(
        &Position::of(game, &node.state, node.discards),
        draw,
        &choices,
        watch,
    )?;
    effort.moves += 1;
    effort.time += asked.elapsed();
    Ok(moves[index])
}
