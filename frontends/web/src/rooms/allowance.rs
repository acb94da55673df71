//! How often a guest may ask for anything but a move. Each such change stores and sends the whole game.

use std::time::Duration;

use raceboard_play::Error;
use tokio::time::Instant;

const MOST_A_MINUTE: u32 = 60;
const MINUTE: Duration = Duration::from_secs(60);

#[derive(Debug)]
pub(super) struct Allowance {
    /// When the present minute began.
    begun: Instant,
    requests: u32,
}

impl Default for Allowance {
    fn default() -> Self {
        Self {
            begun: Instant::now(),
            requests: 0,
        }
    }
}

impl Allowance {
    pub(super) fn spend(&mut self) -> Result<(), Error> {
        if self.begun.elapsed() >= MINUTE {
            *self = Self::default();
        }
        if self.requests == MOST_A_MINUTE {
            return Err(Error::Input(format!(
                "besides moves, the limit is {MOST_A_MINUTE} requests a minute"
            )));
        }
        self.requests += 1;
        Ok(())
    }
}
