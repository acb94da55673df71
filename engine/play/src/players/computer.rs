//! A computer player of any game, and what it thinks.

use std::time::Duration;

use raceboard_ai::Watch;
use raceboard_core::{Draw, Observation, Position, RandomStream, Term};

use super::bot::{Bot, Patience};
use super::outside::{Asked, Function};
use super::player::Player;
use super::search_settings::{Eval, Search};
use crate::error::Error;
use crate::rules::RuleSet;
use crate::rules::engine::{Contestant, Detail, Outside, Playout, Ranking, Think};

/// A computer player for one rule set. It comes from [`RuleSet::computer`].
pub struct Computer {
    mind: Box<dyn Think>,
    detail: Detail,
}

impl Computer {
    fn new(mind: Box<dyn Think>) -> Self {
        Self {
            mind,
            detail: Detail::default(),
        }
    }

    /// Makes a search to a fixed depth find the value of every move, rather than bounds for all but the best. Any other
    /// player is left as it is, since the work could change its move.
    pub fn value_every_move(&mut self, is_wanted: bool) {
        self.detail.every_value = is_wanted;
    }

    /// Makes every search record its tree, so many `moves` deep. At 0 it records none.
    pub fn record_tree(&mut self, moves: u8) {
        self.detail.tree = moves;
    }

    /// Makes a search to a depth settle for less, where that would take more nodes than this.
    pub(crate) fn limit_nodes(&mut self, most: u64) {
        self.detail.most_nodes = Some(most);
    }

    /// Ranks the moves. `random` is all the randomness that it may use, and cancelling `watch` makes it answer at once.
    /// An outside program gives only its move, at depth 0 and with a value of one half. Whatever hands the
    /// position has, the player is shown only what the seat to move may know.
    pub fn think(
        &mut self,
        position: &Position,
        draw: Draw,
        random: RandomStream,
        watch: &Watch,
    ) -> Result<Ranking, Error> {
        let seen = Observation::of_mover(position);
        self.mind.think(&seen, draw, random, self.detail, watch)
    }

    /// The parts that its evaluator adds up for a position. Only one that is made by hand has any.
    pub fn terms(&self, position: &Position) -> Result<Vec<Term>, Error> {
        self.mind.terms(position)
    }

    /// For benchmarks: how long its evaluator takes to judge each of some positions `times` over.
    pub fn time_evaluation(&self, positions: &[Position], times: usize) -> Result<Duration, Error> {
        self.mind.time_evaluation(positions, times)
    }
}

impl RuleSet {
    /// A computer player that has been [prepared](Self::prepare), which may use `threads` threads for a long think.
    pub fn computer(&self, player: &Player, threads: usize) -> Result<Computer, Error> {
        Ok(Computer::new(
            match self.outside(player, Patience::LIVE, false)? {
                Some(player) => Box::new(Asked {
                    rules: self.clone(),
                    player,
                }),
                None => self.engine.agent(self.strategy(player, threads)?),
            },
        ))
    }

    /// A player that is not raceboard's own. In a match a program is started at once, and its messages are shown.
    fn outside(
        &self,
        player: &Player,
        patience: Patience,
        in_match: bool,
    ) -> Result<Option<Box<dyn Outside>>, Error> {
        Ok(match player {
            Player::Command(command) => {
                let mut bot = Bot::new(command, self, patience, in_match)?;
                if in_match {
                    bot.start().map_err(Error::Input)?;
                }
                Some(Box::new(bot))
            }
            Player::Function(chooser) => Some(Box::new(Function {
                rules: self.clone(),
                chooser: chooser.clone(),
            })),
            _ => None,
        })
    }

    /// A search that also knows any endgame that has been solved.
    pub(crate) fn adviser(&self, search: Search) -> Result<Computer, Error> {
        let evaluator = self.best_informed(&search.eval)?;
        let mut strategy = self.strategy(&Player::Search(search), 1)?;
        strategy.evaluator = evaluator;
        Ok(Computer::new(self.engine.agent(strategy)))
    }

    /// Prepared players, ready for any number of games among themselves.
    pub(crate) fn lineup(
        &self,
        players: &[&Player],
        patience: Patience,
    ) -> Result<Box<dyn Playout>, Error> {
        let mut contestants = Vec::new();
        for player in players {
            contestants.push(match self.outside(player, patience, true)? {
                Some(outside) => Contestant::Outside(outside),
                None => Contestant::Agent(self.strategy(self.mover(player), 1)?),
            });
        }
        Ok(self.engine.lineup(contestants))
    }

    /// Who can make a player's moves, if nobody asks what they are worth. Without choices, that needs no learning.
    pub fn mover<'a>(&self, player: &'a Player) -> &'a Player {
        match player.eval() {
            Some(Eval::Learned) if !self.has_decisions() => &Player::Random,
            _ => player,
        }
    }

    /// Whether [`prepare`](Self::prepare) would have nothing slow to do.
    pub fn is_prepared(&self, player: &Player) -> bool {
        match player.eval() {
            Some(Eval::Learned) => !matches!(self.learned(), Ok(None)),
            Some(Eval::Table) => !matches!(self.open_table(), Ok(None)),
            _ => true,
        }
    }

    /// Refuses a player that cannot play these rules. It does no slow work, and starts no program.
    pub fn check_player(&self, player: &Player) -> Result<(), Error> {
        match (player, player.eval()) {
            (Player::Human, _) | (_, Some(Eval::Learned)) => Ok(()),
            (_, Some(Eval::Table)) => self.check_table().map(drop),
            _ => self.computer(player, 1).map(drop),
        }
    }

    /// Does whatever slow work a computer player needs before its first move: learning new rules, or solving
    /// a small game. If there was any, returns a sentence for the user.
    pub fn prepare(
        &self,
        player: &Player,
        threads: usize,
        watch: &Watch,
    ) -> Result<Option<String>, Error> {
        let news = match player.eval() {
            Some(Eval::Table) if self.solve_if_new(threads, watch)? => {
                Some(format!("Solved {}.", self.id()))
            }
            Some(Eval::Learned) if self.learn_if_new(threads, watch)? => Some(format!(
                "Learned {} in a hurry. `raceboard train {}` will make the levels stronger.",
                self.id(),
                self.arguments()
            )),
            _ => None,
        };
        self.computer(player, 1).map(|_| news)
    }
}
