//! The rooms in their file.
//!
//! A room is a row with its whole state, and the moves made since that was written. So a move costs the same
//! however long the game is.

use std::net::IpAddr;
use std::path::Path;
use std::time::{Duration, SystemTime};

use raceboard_play::Error;
use rusqlite::{Connection, OptionalExtension, params};

use super::game::{Room, Stored};
use super::writer::Writer;
use crate::config::Limits;

#[derive(Debug)]
pub(super) struct Database(Writer);

/// Milliseconds since 1970.
fn now() -> i64 {
    SystemTime::UNIX_EPOCH
        .elapsed()
        .unwrap_or_default()
        .as_millis() as i64
}

fn touch(connection: &Connection, id: &str) -> rusqlite::Result<()> {
    let mut statement = connection.prepare_cached("UPDATE rooms SET touched = ? WHERE id = ?")?;
    statement.execute(params![now(), id]).map(drop)
}

fn state_of(room: &Room) -> String {
    serde_json::json!(room.stored()).to_string()
}

impl Database {
    pub(super) fn open(path: &Path) -> Result<Self, Error> {
        let (connection, lock) = super::file::open(path)?;
        Ok(Self(Writer::new(connection, lock)))
    }

    pub(super) fn close(&self) {
        self.0.close();
    }

    pub(super) fn is_storing(&self) -> bool {
        self.0.is_storing()
    }

    /// Stores a new room, unless the server or its `maker` has enough.
    pub(super) async fn insert(
        &self,
        id: &str,
        room: &Room,
        maker: IpAddr,
        limits: Limits,
    ) -> Result<(), Error> {
        let id = id.to_owned();
        let state = state_of(room);
        let maker = maker.to_string();
        let inserted = self.0.write(move |connection| {
            let query =
                "SELECT (SELECT count(*) FROM rooms), (SELECT count(*) FROM rooms WHERE maker = ?)";
            let (all, own): (i64, i64) =
                connection.query_row(query, [&maker], |row| row.try_into())?;
            if all as usize >= limits.rooms {
                return Ok(Err(format!(
                    "the server is at its limit of {} rooms",
                    limits.rooms
                )));
            }
            if own as usize >= limits.rooms_each {
                return Ok(Err(format!(
                    "your address is at its limit of {} rooms",
                    limits.rooms_each
                )));
            }
            connection.execute(
                "INSERT INTO rooms VALUES (?, ?, ?)",
                params![id, maker, now()],
            )?;
            connection.execute("INSERT INTO states VALUES (?, ?)", [id, state])?;
            Ok(Ok(()))
        });
        inserted.await?.map_err(Error::Failed)
    }

    pub(super) async fn replace(&self, id: &str, room: &Room) -> Result<(), Error> {
        let id = id.to_owned();
        let state = state_of(room);
        let replaced = self.0.write(move |connection| {
            connection.execute("REPLACE INTO states VALUES (?, ?)", [&id, &state])?;
            connection.execute("DELETE FROM moves WHERE room = ?", [&id])?;
            touch(connection, &id)
        });
        replaced.await
    }

    /// Notes that somebody is in a room now.
    pub(super) async fn touch(&self, id: &str) -> Result<(), Error> {
        let id = id.to_owned();
        self.0.write(move |connection| touch(connection, &id)).await
    }

    /// Stores the move that leads to a turn.
    pub(super) async fn add_move(&self, id: &str, turn: u64, notation: &str) -> Result<(), Error> {
        let id = id.to_owned();
        let notation = notation.to_owned();
        let added = self.0.write(move |connection| {
            // A write that was reported as failed may have reached the disk all the same.
            let mut statement = connection.prepare_cached("REPLACE INTO moves VALUES (?, ?, ?)")?;
            statement.execute(params![id, turn as i64, notation])?;
            touch(connection, &id)
        });
        added.await
    }

    /// A room's state and the moves since, if there is such a room.
    pub(super) async fn load(&self, id: &str) -> Result<Option<(Stored, Vec<String>)>, Error> {
        let id = id.to_owned();
        let found = self.0.read(move |connection| {
            let state =
                connection.query_row("SELECT state FROM states WHERE room = ?", [&id], |row| {
                    row.get::<_, String>(0)
                });
            let mut moves =
                connection.prepare_cached("SELECT move FROM moves WHERE room = ? ORDER BY turn")?;
            let moves = moves
                .query_map([&id], |row| row.get(0))?
                .collect::<Result<_, _>>()?;
            Ok(state.optional()?.map(|state| (state, moves)))
        });
        let read = |(state, moves): (String, _)| Ok((serde_json::from_str(&state)?, moves));
        let stored: serde_json::Result<_> = found.await?.map(read).transpose();
        stored.map_err(|error| Error::Failed(format!("the room is damaged: {error}")))
    }

    /// Deletes the rooms that have been idle for so long, and counts them. One that is `in_use` is not idle.
    pub(super) async fn expire(&self, in_use: Vec<String>, idle: Duration) -> Result<usize, Error> {
        let expired = self.0.write(move |connection| {
            in_use.iter().try_for_each(|id| touch(connection, id))?;
            let oldest = now().saturating_sub(idle.as_millis().try_into().unwrap_or(i64::MAX));
            connection.execute("DELETE FROM rooms WHERE touched < ?", [oldest])
        });
        expired.await
    }
}
