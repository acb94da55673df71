//! How often a guest may ask for anything but a move. Each such change stores and sends the whole game.

use std::time::Duration;

use raceboard_play::Error;
use tokio::time::Instant;

const MOST_A_MINUTE: u32 = 60;
const MINUTE: Duration = Duration::from_secs(60);

/// When the present minute began, and the requests in it.
#[derive(Debug)]
pub(super) struct Allowance(Instant, u32);

impl Default for Allowance {
    fn default() -> Self {
        Self(Instant::now(), 0)
    }
}

impl Allowance {
    pub(super) fn spend(&mut self) -> Result<(), Error> {
        if self.0.elapsed() >= MINUTE {
            *self = Self::default();
        }
        if self.1 == MOST_A_MINUTE {
            return Err(Error::Input(format!(
                "besides moves, the limit is {MOST_A_MINUTE} requests a minute"
            )));
        }
        self.1 += 1;
        Ok(())
    }
}
