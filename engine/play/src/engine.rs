//! The seam between typed and untyped code: all that the engine can do with a rule set, behind one trait object.

use std::sync::Arc;

use raceboard_core::{Game, Referee};

use crate::brain::Brain;
use crate::computer::Think;
use crate::{Error, Player};

pub(crate) trait Engine: Send + Sync {
    fn referee(&self) -> &dyn Referee;
    fn computer(&self, player: &Player, threads: usize) -> Result<Box<dyn Think>, Error>;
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

    fn computer(&self, player: &Player, threads: usize) -> Result<Box<dyn Think>, Error> {
        Ok(Box::new(Brain::new(Arc::clone(&self.game), player, threads)?))
    }
}
