//! One game between computers, in a loop compiled for its rule set.

use std::sync::Arc;
use std::time::{Duration, Instant};

use raceboard_ai::{Node, Watch};
use raceboard_core::record::Played;
use raceboard_core::{Choice, Dealer, Draw, Game, MAX_SEATS, Position, Referee, Seat, Team, Turn};

use crate::Error;
use crate::bot::{Bot, Failure, Fault};
use crate::brain::Brain;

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

/// What a player spent on its real decisions.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Effort {
    pub(crate) moves: u64,
    pub(crate) nodes: u64,
    pub(crate) time: Duration,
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
pub(crate) struct Bout {
    pub(crate) ending: Ending,
    pub(crate) moves: usize,
    /// By seat.
    pub(crate) efforts: [Effort; MAX_SEATS],
    /// Empty unless they were asked for.
    pub(crate) turns: Vec<Played>,
}

/// Some players, ready for any number of games.
pub(crate) trait Playout: Send {
    fn play(&mut self, fixture: &Fixture, watch: &Watch) -> Result<Bout, Error>;
}

pub(crate) enum Contestant<G: Game> {
    Brain(Box<Brain<G>>),
    Bot(Bot),
}

pub(crate) struct Lineup<G: Game> {
    pub(crate) game: Arc<G>,
    pub(crate) players: Vec<Contestant<G>>,
}

impl<G: Game> Playout for Lineup<G> {
    fn play(&mut self, fixture: &Fixture, watch: &Watch) -> Result<Bout, Error> {
        let (game, chance) = (&*self.game, &self.game.spec().chance);
        let (mut node, mut dealer) = (Node::start(game), Dealer::new(fixture.seed));
        let mut bout = Bout {
            ending: Ending::Unfinished,
            moves: 0,
            efforts: Default::default(),
            turns: Vec::new(),
        };
        bout.ending = loop {
            let seat = match game.turn(&node.state) {
                Turn::Won(team) => break Ending::Won(team),
                Turn::Draws(_) if bout.moves == fixture.most_moves || watch.is_cancelled() => {
                    break Ending::Unfinished;
                }
                Turn::Draws(seat) => seat,
            };
            let draw = dealer.deal(chance, node.discards, seat);
            let effort = &mut bout.efforts[seat.index()];
            let (mv, state) = match &mut self.players[fixture.players[seat.index()]] {
                Contestant::Brain(brain) => brain.choose(&node, draw, &dealer, watch, effort)?,
                Contestant::Bot(bot) => match ask(bot, game, &node, draw, watch, effort) {
                    Ok(mv) => (mv, node.after(game, draw, mv).state),
                    Err((fault, particulars)) => break Ending::Forfeit(seat, fault, particulars),
                },
            };
            if fixture.keep_turns {
                let choice = Choice::of(game, &node.state, node.discards, draw, mv);
                let choices = game
                    .choices(&Position::of(game, &node.state, node.discards), draw)
                    .unwrap_or_default();
                let forced = choices.iter().all(|other| other.result == choice.result);
                bout.turns.push(Played {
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
            bout.moves += 1;
        };
        if watch.is_cancelled() {
            Err(Error::Cancelled)
        } else {
            Ok(bout)
        }
    }
}

fn ask<G: Game>(
    bot: &mut Bot,
    game: &G,
    node: &Node<G>,
    draw: Draw,
    watch: &Watch,
    effort: &mut Effort,
) -> Result<G::Move, Failure> {
    let (mut moves, asked) = (Vec::new(), Instant::now());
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
        game.spec(),
        &Position::of(game, &node.state, node.discards),
        draw,
        &choices,
        watch,
    )?;
    (effort.moves, effort.time) = (effort.moves + 1, effort.time + asked.elapsed());
    Ok(moves[index])
}
