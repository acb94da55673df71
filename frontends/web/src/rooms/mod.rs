//! Rooms: games that the server owns, and that guests only ask to change.
//!
//! A room lives in the database. While anybody is in it, one task keeps it: that task hears each guest in
//! turn, stores what changes, and only then tells them. Rooms share nothing else, so none waits for another.

mod allowance;
mod conversation;
mod database;
mod file;
mod game;
mod keeper;
mod library;
mod search;
mod writer;

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use raceboard_play::{Error, Registry, hash_of};
use raceboard_presenter::room::{ClientMessage, RoomSetup, ServerMessage};
use rand::seq::IndexedRandom;
use tokio::sync::mpsc;
use tokio::sync::mpsc::error::TrySendError;

pub(crate) use conversation::{converse, farewell, tell};
pub use file::back_up;

use crate::admission::Pass;
use crate::config::{Config, Limits};
use crate::peer::End;
use crate::pools::Pools;
use database::Database;
use game::Room;
use keeper::{Arrival, Event};
use library::Library;

/// An id is 60 random bits, in letters and digits that cannot be mistaken for each other.
const ID_LETTERS: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";
const ID_LENGTH: usize = 12;
/// How many bytes a token has: enough for 128 bits in hexadecimal, at least.
const TOKEN_LENGTHS: std::ops::RangeInclusive<usize> = 32..=128;
/// How many messages may wait for a room, and for one of its guests.
const BACKLOG: usize = 64;

#[derive(Debug)]
pub(crate) struct Rooms {
    database: Database,
    library: Arc<Library>,
    pools: Pools,
    limits: Limits,
    prefix: String,
    keepers: Mutex<HashMap<String, mpsc::Sender<Event>>>,
}

/// One connection's stay in a room, which ends when this is dropped.
#[derive(Debug)]
pub(crate) struct Attendance {
    connection: u64,
    keeper: mpsc::Sender<Event>,
    tells: mpsc::Receiver<ServerMessage>,
}

pub(crate) fn is_id(id: &str) -> bool {
    (ID_LENGTH..=2 * ID_LENGTH).contains(&id.len())
        && id.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

impl Rooms {
    pub(crate) fn open(
        registry: Registry,
        pools: Pools,
        config: &Config,
    ) -> Result<Arc<Self>, Error> {
        Ok(Arc::new(Self {
            database: Database::open(&config.database)?,
            library: Library::new(registry).into(),
            pools,
            limits: config.limits,
            prefix: config.room_prefix.clone(),
            keepers: Mutex::default(),
        }))
    }

    /// Finishes what is being written, and lets go of the file.
    pub(crate) fn close(&self) {
        self.database.close();
    }

    pub(crate) fn is_storing(&self) -> bool {
        self.database.is_storing()
    }

    pub(crate) fn in_use(&self) -> usize {
        self.keepers().len()
    }

    fn keepers(&self) -> MutexGuard<'_, HashMap<String, mpsc::Sender<Event>>> {
        self.keepers.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Makes a room, and gives the answer for whoever asked from this address.
    pub(crate) async fn make(&self, plan: RoomSetup, address: IpAddr) -> ServerMessage {
        let letters = (0..ID_LENGTH)
            .filter_map(|_| ID_LETTERS.choose(&mut rand::rng()).copied().map(char::from));
        let id = self.prefix.clone() + &String::from_iter(letters);
        let library = Arc::clone(&self.library);
        let made = async {
            let room = self
                .pools
                .setting_up
                .run(move || Room::new(&library, plan))
                .await??;
            self.database.insert(&id, &room, address, self.limits).await
        };
        match made.await {
            Ok(()) => {
                tracing::info!(room = id, %address, "a room is made");
                ServerMessage::Made {
                    path: format!("rooms/{id}"),
                }
            }
            Err(error) => ServerMessage::Refused {
                why: error.to_string(),
            },
        }
    }

    /// Lets somebody in with their `hello`. What they are told first says whether the room exists.
    pub(crate) async fn enter(
        self: &Arc<Self>,
        id: &str,
        hello: ClientMessage,
        pass: &Pass,
    ) -> Result<Attendance, End> {
        let ClientMessage::Hello {
            token,
            name,
            watch,
            throws,
            ..
        } = hello
        else {
            return Err(End::Never(
                "the first message must be `hello`, or `make`".to_owned(),
            ));
        };
        if !TOKEN_LENGTHS.contains(&token.len()) {
            let (least, most) = TOKEN_LENGTHS.into_inner();
            return Err(End::Never(format!(
                "a token is {least} to {most} random characters"
            )));
        }
        let id = id.to_ascii_lowercase();
        if !is_id(&id) {
            return Err(End::Never(self.no_such_room()));
        }
        let (outbox, tells) = mpsc::channel(BACKLOG);
        let connection = rand::random();
        let arrival = Arrival {
            connection,
            holder: hash_of(&token),
            name,
            watch,
            throws,
            restriction: pass.restriction().cloned(),
            outbox,
        };
        let (keeper, sent) = self.knock(&id, Event::Arrives(arrival));
        if let Err(refused) = sent {
            let busy = |_| End::Later("the room is busy".to_owned());
            keeper.send(refused.into_inner()).await.map_err(busy)?;
        }
        Ok(Attendance {
            connection,
            keeper,
            tells,
        })
    }

    /// Tries to hand a room's keeper an arrival. A keeper leaves only under this lock and with nothing to hear, so
    /// none is missed.
    fn knock(
        self: &Arc<Self>,
        id: &str,
        arrival: Event,
    ) -> (mpsc::Sender<Event>, Result<(), TrySendError<Event>>) {
        let mut keepers = self.keepers();
        if keepers.get(id).is_none_or(mpsc::Sender::is_closed) {
            let (sender, events) = mpsc::channel(BACKLOG);
            keepers.insert(id.to_owned(), sender);
            tokio::spawn(keeper::keep(Arc::clone(self), id.to_owned(), events));
        }
        (keepers[id].clone(), keepers[id].try_send(arrival))
    }

    fn no_such_room(&self) -> String {
        const DAY: u64 = 24 * 3600;
        let seconds = self.limits.idle.as_secs();
        let idle = match (seconds / DAY, seconds % DAY) {
            (days @ 1.., 0) => raceboard_core::text::count(days as usize, "day"),
            _ => humantime::format_duration(self.limits.idle).to_string(),
        };
        format!(
            "there is no such room. Check the link; a room is deleted after {idle} with nobody in it"
        )
    }

    /// Deletes the rooms that have stood idle, now and from time to time.
    pub(crate) async fn expire(self: Arc<Self>) {
        let mut rounds =
            tokio::time::interval((self.limits.idle / 4).min(Duration::from_secs(3600)));
        loop {
            rounds.tick().await;
            let in_use = self.keepers().keys().cloned().collect();
            if let Ok(rooms @ 1..) = self.database.expire(in_use, self.limits.idle).await {
                tracing::info!(rooms, "idle rooms are deleted");
            }
        }
    }
}

impl Attendance {
    pub(crate) async fn ask(&self, ask: ClientMessage) -> Result<(), End> {
        self.keeper
            .send(Event::Asks(self.connection, ask))
            .await
            .map_err(|_| End::Gone)
    }

    /// The next thing that the room tells. Nothing is lost if the wait is given up.
    pub(crate) async fn next(&mut self) -> Result<ServerMessage, End> {
        let dropped = || End::Later("you have fallen too far behind the room".to_owned());
        self.tells.recv().await.ok_or_else(dropped)
    }
}

impl Drop for Attendance {
    fn drop(&mut self) {
        let keeper = self.keeper.clone();
        let leaves = Event::Leaves(self.connection);
        if let Ok(runtime) = tokio::runtime::Handle::try_current() {
            runtime.spawn(async move { keeper.send(leaves).await.is_ok() });
        }
    }
}
