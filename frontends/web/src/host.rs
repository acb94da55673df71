//! All that a visitor gets of the host's own: the time, and any weights that the host has trained.

use std::time::{Duration, SystemTime};

use raceboard_play::{Error, Home, Surroundings};

#[derive(Clone, Debug)]
pub(crate) struct Host(pub(crate) Home);

impl Surroundings for Host {
    fn now(&self) -> Duration {
        SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
    }

    fn largest_save(&self) -> u64 {
        1
    }

    fn weights(&self, prefix: &str) -> Result<Vec<Vec<u8>>, Error> {
        Ok(self.0.trained_weights(prefix))
    }
}
