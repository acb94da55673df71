//! A computer's move in a room, found in the server's pools.

use std::net::Ipv4Addr;

use raceboard_core::{Choice, Draw, Position, RandomStream};
use raceboard_play::{Error, Player, RuleSet, Watch};

use crate::pools::Pools;

/// All that a computer is told. The key of the draws is no part of it.
#[derive(Clone)]
pub(super) struct Search {
    pub(super) rules: RuleSet,
    pub(super) player: Player,
    pub(super) decision: (Position, Draw),
    pub(super) random: RandomStream,
    pub(super) watch: Watch,
}

impl Search {
    /// Its move. Rules that must be learned first go to the pool for that.
    pub(super) async fn run(self, pools: &Pools) -> Result<Choice, Error> {
        let search = self.clone();
        let if_ready = move || {
            search
                .rules
                .is_prepared(&search.player)
                .then(|| search.think())
        };
        if let Some(found) = pools.thinking.run(if_ready).await? {
            return found;
        }
        let learn_first = move || {
            self.rules
                .prepare(&self.player, 1, &self.watch)
                .and_then(|_| self.think())
        };
        // All rooms together count as one visitor.
        pools
            .learning
            .run_for(Ipv4Addr::UNSPECIFIED.into(), learn_first)
            .await?
    }

    fn think(&self) -> Result<Choice, Error> {
        let (position, draw) = self.decision;
        let ranking = self.rules.computer(&self.player, 1)?.think(
            &position,
            draw,
            self.random,
            &self.watch,
        )?;
        let best = ranking.moves.into_iter().next().ok_or(Error::Cancelled)?;
        Ok(best.choice)
    }
}
