//! The seam between typed and untyped code: all that the engine can do with a rule set, behind one trait object.

use std::sync::Arc;
use std::time::Duration;

use raceboard_core::{Game, Referee};

use crate::arena::playout::{Contestant, Playout, Table};
use crate::bot::Bot;
use crate::brain::Brain;
use crate::computer::Think;
use crate::{Error, Player, Rules};

pub(crate) trait Engine: Send + Sync {
    fn referee(&self) -> &dyn Referee;
    fn brain(&self, player: &Player, threads: usize) -> Result<Box<dyn Think>, Error>;
    fn table(&self, rules: &Rules, players: &[&Player], move_time: Duration) -> Result<Box<dyn Playout>, Error>;
}

/// A rule set that still knows its type.
pub(crate) struct Loaded<G> {
    game: Arc<G>,
}

impl<G: Game> Loaded<G> {
    pub(crate) fn new(game: G) -> Self {
        Self { game: Arc::new(game) }
    }
}

impl<G: Game> Engine for Loaded<G> {
    fn referee(&self) -> &dyn Referee {
        &*self.game
    }

    fn brain(&self, player: &Player, threads: usize) -> Result<Box<dyn Think>, Error> {
        Ok(Box::new(Brain::new(Arc::clone(&self.game), player, threads)?))
    }

    fn table(&self, rules: &Rules, players: &[&Player], move_time: Duration) -> Result<Box<dyn Playout>, Error> {
        let contestant = |player: &&Player| match player {
            Player::Command(command) => {
                let mut bot = Bot::new(command, rules, move_time, true)?;
                bot.start().map_err(Error::Input)?;
                Ok(Contestant::Bot(bot))
            }
            _ => Brain::new(Arc::clone(&self.game), player, 1).map(Box::new).map(Contestant::Brain),
        };
        let players = players.iter().map(contestant).collect::<Result<_, Error>>()?;
        Ok(Box::new(Table { game: Arc::clone(&self.game), players }))
    }
}
