//! One game between computers, in a loop compiled for its rule set.

use std::sync::Arc;

use raceboard_ai::{Node, Successors, Watch};
use raceboard_core::record::Played;
use raceboard_core::{
    Choice, Deal, Dealer, Draw, Game, HandState, MAX_SEATS, Observation, Play, Position,
    RandomStream, Seat, Team, Turn,
};

use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::agent::{Agent, Effort};
use super::hand_agent::distinct_turns;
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
        seen: &Observation,
        draw: Draw,
        choices: &[Choice],
        random: RandomStream,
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
    /// The deal before each of those, where cards are held.
    pub(crate) deals: Vec<Deal>,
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
        let mut result = GameResult {
            ending: Ending::Unfinished,
            moves: 0,
            efforts: Default::default(),
            turns: Vec::new(),
            deals: Vec::new(),
        };
        result.ending = match self.game.spec().chance.hands() {
            None => self.play_with_draws(fixture, watch, &mut result)?,
            Some(_) => self.play_with_hands(fixture, watch, &mut result)?,
        };
        if watch.is_cancelled() {
            Err(Error::Cancelled)
        } else {
            Ok(result)
        }
    }
}

impl GameResult {
    /// The seat that moves next, or else how the game has ended.
    #[inline]
    fn mover(&self, turn: Turn, fixture: &Fixture, watch: &Watch) -> Result<Seat, Ending> {
        match turn {
            Turn::Won(team) => Err(Ending::Won(team)),
            Turn::Draws(_) if self.moves == fixture.most_moves || watch.is_cancelled() => {
                Err(Ending::Unfinished)
            }
            Turn::Draws(seat) => Ok(seat),
        }
    }
}

impl<G: Game> Lineup<G> {
    fn play_with_draws(
        &mut self,
        fixture: &Fixture,
        watch: &Watch,
        result: &mut GameResult,
    ) -> Result<Ending, Error> {
        let game = &*self.game;
        let chance = &self.game.spec().chance;
        let mut node = Node::start(game);
        let mut dealer = Dealer::new(fixture.seed);
        let mut successors = Successors::default();
        loop {
            let seat = match result.mover(game.turn(&node.state), fixture, watch) {
                Ok(seat) => seat,
                Err(ending) => return Ok(ending),
            };
            let draw = dealer.deal(chance, node.discards, seat);
            let effort = &mut result.efforts[seat.index()];
            let (mv, state) = match &mut self.players[fixture.players[seat.index()]] {
                Seated::Agent(agent) => agent.choose(&node, draw, &dealer, watch, effort)?,
                Seated::Outside(bot) => {
                    match ask(&mut **bot, game, &node, draw, &dealer, watch, effort) {
                        Ok(mv) => (mv, node.after(game, draw, mv).state),
                        Err((fault, particulars)) => {
                            return Ok(Ending::Forfeit(seat, fault, particulars));
                        }
                    }
                }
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
        }
    }

    fn play_with_hands(
        &mut self,
        fixture: &Fixture,
        watch: &Watch,
        result: &mut GameResult,
    ) -> Result<Ending, Error> {
        let game = &*self.game;
        let mut state = HandState::start(game);
        let mut dealer = Dealer::new(fixture.seed);
        loop {
            let seat = match result.mover(game.turn(&state.state), fixture, watch) {
                Ok(seat) => seat,
                Err(ending) => return Ok(ending),
            };
            let deal = fixture
                .keep_turns
                .then(|| Deal::by(&mut dealer.clone(), game.spec(), &state.position(game)));
            state.deal(game, &mut dealer);
            dealer.count_turn();
            let seen = || Observation::of_mover(&state.position(game));
            let turns = distinct_turns(game, &state, seat);
            let effort = &mut result.efforts[seat.index()];
            let play = match &mut self.players[fixture.players[seat.index()]] {
                Seated::Agent(agent) => {
                    agent.choose_from_hand(seen, &turns, dealer.player_stream(), watch, effort)?
                }
                Seated::Outside(bot) => {
                    match ask_of_hand(
                        &mut **bot,
                        game,
                        &state.seen_by(seat),
                        &dealer,
                        watch,
                        effort,
                    ) {
                        Ok(play) => play,
                        Err((fault, particulars)) => {
                            return Ok(Ending::Forfeit(seat, fault, particulars));
                        }
                    }
                }
            };
            if let Some(deal) = deal {
                let choice = state.seen_by(seat).choice(game, play);
                result.turns.push(Played {
                    seat,
                    draw: Draw::HAND,
                    choice,
                    forced: turns.len() == 1,
                });
                result.deals.push(deal);
            }
            state = state.after(game, play, &mut ());
            result.moves += 1;
        }
    }
}

fn ask_of_hand<G: Game>(
    bot: &mut dyn Outside,
    game: &G,
    state: &HandState<G>,
    dealer: &Dealer,
    watch: &Watch,
    effort: &mut Effort,
) -> Result<Play<G::Move>, Failure> {
    let asked = Instant::now();
    let mut plays = Vec::new();
    state.turns(game, G::moves, &mut Vec::new(), |play, _| plays.push(play));
    if let [only] = plays[..] {
        return Ok(only);
    }
    let choices = Vec::from_iter(plays.iter().map(|&play| state.choice(game, play)));
    let index = bot.choose(
        &Observation::of_mover(&state.position(game)),
        Draw::HAND,
        &choices,
        dealer.player_stream(),
        watch,
    )?;
    effort.add(0, asked);
    Ok(plays[index])
}

fn ask<G: Game>(
    bot: &mut dyn Outside,
    game: &G,
    node: &Node<G>,
    draw: Draw,
    dealer: &Dealer,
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
        &Observation::of_mover(&Position::of(game, &node.state, node.discards)),
        draw,
        &choices,
        dealer.player_stream(),
        watch,
    )?;
    effort.add(0, asked);
    Ok(moves[index])
}
