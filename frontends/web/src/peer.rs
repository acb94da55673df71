//! The far end of a WebSocket, held to the limits.

use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use futures_util::SinkExt;
use tokio::sync::watch;
use tokio::time::{Instant, Interval, interval_at, timeout};
use tokio_tungstenite::tungstenite;

use crate::config::MESSAGES_A_SECOND;

/// How long a last word is given to arrive. Closing sooner, with anything unread, could discard it.
const LINGER: Duration = Duration::from_millis(300);
/// The most bytes that the reason for closing can have.
const LONGEST_REASON: usize = 120;

/// Why a conversation ends.
#[derive(Debug)]
pub(crate) enum End {
    /// The peer has left, has stalled, or has had what it came for.
    Gone,
    /// The server sends it away for now.
    Later(String),
    /// The server sends it away for good.
    Never(String),
}

pub(crate) struct Peer {
    socket: WebSocket,
    patience: Duration,
    heard: Instant,
    pings: Interval,
    /// When the present second began, and the messages in it.
    second: (Instant, u32),
    stopping: watch::Receiver<bool>,
}

impl Peer {
    pub(crate) fn new(
        socket: WebSocket,
        patience: Duration,
        stopping: watch::Receiver<bool>,
    ) -> Self {
        let now = Instant::now();
        let mut pings = interval_at(now + patience / 3, patience / 3);
        pings.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
        Self {
            socket,
            patience,
            heard: now,
            pings,
            second: (now, 0),
            stopping,
        }
    }

    /// The next text. Nothing is lost if the wait is given up.
    pub(crate) async fn next(&mut self) -> Result<String, End> {
        loop {
            let message = tokio::select! {
                biased;
                _ = self.stopping.changed() => return Err(End::Later("the server is stopping".to_owned())),
                message = self.socket.recv() => message.ok_or(End::Gone)?.map_err(refusal)?,
                _ = self.pings.tick() => {
                    self.ping().await?;
                    continue;
                }
            };
            self.count()?;
            match message {
                Message::Text(text) => return Ok(text.as_str().to_owned()),
                Message::Binary(_) => return Err(End::Never("a message must be text".to_owned())),
                Message::Close(_) => return Err(End::Gone),
                Message::Ping(_) | Message::Pong(_) => {}
            }
        }
    }

    fn count(&mut self) -> Result<(), End> {
        self.heard = Instant::now();
        if self.heard - self.second.0 >= Duration::from_secs(1) {
            self.second = (self.heard, 0);
        }
        self.second.1 += 1;
        match self.second.1 > MESSAGES_A_SECOND {
            true => Err(End::Later(format!(
                "the limit is {MESSAGES_A_SECOND} messages a second"
            ))),
            false => Ok(()),
        }
    }

    /// A phone that has gone to sleep closes nothing. It only stops answering.
    async fn ping(&mut self) -> Result<(), End> {
        if self.heard.elapsed() > self.patience {
            return Err(End::Gone);
        }
        self.write(Message::Ping(Default::default())).await
    }

    pub(crate) async fn send(&mut self, text: String) -> Result<(), End> {
        self.write(Message::text(text)).await
    }

    async fn write(&mut self, message: Message) -> Result<(), End> {
        let sent = timeout(self.patience, self.socket.send(message)).await;
        sent.ok().and_then(Result::ok).ok_or(End::Gone)
    }

    /// Hangs up with a close frame, or answers the peer's. Without one, a browser reports a broken line.
    pub(crate) async fn close(mut self, end: &End) {
        let (code, why) = match end {
            End::Gone => (close_code::NORMAL, ""),
            End::Later(why) if *self.stopping.borrow() => (close_code::AWAY, why.as_str()),
            End::Later(why) => (close_code::AGAIN, why.as_str()),
            End::Never(why) => (close_code::POLICY, why.as_str()),
        };
        let reason = why[..why.floor_char_boundary(LONGEST_REASON)].into();
        let farewell = async {
            let _ = self
                .socket
                .send(Message::Close(Some(CloseFrame { code, reason })))
                .await;
            self.socket.flush().await
        };
        if timeout(LINGER, farewell).await.is_ok() && !why.is_empty() {
            tracing::info!(why, "a connection is closed");
            tokio::time::sleep(LINGER).await;
        }
    }
}

fn refusal(error: axum::Error) -> End {
    use tungstenite::error::{CapacityError::MessageTooLong, Error::Capacity};
    match error.into_inner().downcast_ref() {
        Some(Capacity(MessageTooLong { max_size, .. })) => {
            End::Never(format!("the limit for a message is {max_size} bytes"))
        }
        _ => End::Gone,
    }
}
