//! The file of rooms.
//!
//! A room is a row with its whole state, and the moves made since that was written. So a move costs the same
//! however long the game is.

use std::net::IpAddr;
use std::path::Path;
use std::time::{Duration, SystemTime};

use raceboard_play::Error;
use rusqlite::{Connection, ErrorCode, OptionalExtension, params};

use super::game::{Room, Stored};
use super::writer::Writer;
use crate::config::Limits;

/// What tells the file from any other SQLite file: "Race".
const APPLICATION_ID: i64 = 0x5261_6365;

/// Each takes the file from the version of its index to the next. One that is released never changes.
const MIGRATIONS: &[&str] = &["
    CREATE TABLE rooms (id TEXT PRIMARY KEY, maker TEXT NOT NULL, touched INTEGER NOT NULL) WITHOUT ROWID;
    CREATE INDEX rooms_by_maker ON rooms (maker);
    CREATE TABLE states (room TEXT PRIMARY KEY REFERENCES rooms ON DELETE CASCADE, state TEXT NOT NULL);
    CREATE TABLE moves (
        room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
        turn INTEGER NOT NULL,
        move TEXT NOT NULL,
        PRIMARY KEY (room, turn)
    ) WITHOUT ROWID;
"];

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

/// Brings a file to the newest version, all or nothing, or says why it is left alone.
fn migrate(
    connection: &mut Connection,
    migrations: &[&str],
) -> rusqlite::Result<Result<(), String>> {
    let transaction =
        connection.transaction_with_behavior(rusqlite::TransactionBehavior::Exclusive)?;
    let number = |query| transaction.query_row(query, [], |row| row.get::<_, i64>(0));
    let version = number("PRAGMA user_version")?;
    if number("PRAGMA application_id")? != APPLICATION_ID
        && number("SELECT count(*) FROM sqlite_schema")? > 0
    {
        return Ok(Err("it is a database of some other program".to_owned()));
    }
    let Some(due) = usize::try_from(version)
        .ok()
        .and_then(|version| migrations.get(version..))
    else {
        return Ok(Err(format!(
            "it has format version {version}, which is newer than this raceboard reads; please upgrade"
        )));
    };
    for migration in due {
        transaction.execute_batch(migration)?;
    }
    if !due.is_empty() {
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", migrations.len() as i64)?;
    }
    transaction.commit().map(Ok)
}

/// Makes the file if it is new, for its owner's eyes alone: it holds the keys of games that are going on.
fn create(path: &Path) -> std::io::Result<()> {
    std::fs::create_dir_all(path.parent().unwrap_or(path))?;
    let mut options = std::fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    match options.write(true).create_new(true).open(path) {
        Err(error) if error.kind() != std::io::ErrorKind::AlreadyExists => Err(error),
        _ => Ok(()),
    }
}

impl Database {
    pub(super) fn open(path: &Path) -> Result<Self, Error> {
        let about = |problem: &dyn std::fmt::Display| format!("{}: {problem}", path.display());
        create(path).map_err(|cause| Error::Failed(about(&cause)))?;
        let opened = Connection::open(path).and_then(|mut connection| {
            connection.busy_timeout(Duration::from_secs(1))?;
            // A room is kept in memory while it is played, so two servers must not share one.
            connection.pragma_update(None, "locking_mode", "EXCLUSIVE")?;
            let migrated = migrate(&mut connection, MIGRATIONS)?;
            if migrated.is_ok() {
                connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;")?;
            }
            Ok(migrated.map(|()| connection))
        });
        match opened {
            Ok(Ok(connection)) => Ok(Self(Writer::new(connection))),
            Ok(Err(problem)) => Err(Error::Input(about(&problem))),
            Err(error) => Err(match error.sqlite_error_code() {
                Some(ErrorCode::DatabaseBusy) => Error::Failed(about(
                    &"another server is using it. Stop that one, or give this one its own with --rooms",
                )),
                Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => {
                    Error::Input(about(&error))
                }
                _ => Error::Failed(about(&error)),
            }),
        }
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

#[cfg(test)]
mod tests {
    use super::*;

    fn version(connection: &Connection) -> i64 {
        connection
            .query_row("PRAGMA user_version", [], |row| row.get(0))
            .unwrap()
    }

    #[test]
    fn a_migration_keeps_the_rows_and_one_that_fails_changes_nothing() {
        let mut connection = Connection::open_in_memory().unwrap();
        migrate(&mut connection, MIGRATIONS).unwrap().unwrap();
        connection
            .execute("INSERT INTO rooms VALUES ('a', 'b', 7)", [])
            .unwrap();
        let with = |later: &[&'static str]| [MIGRATIONS, later].concat();
        let adds = "ALTER TABLE rooms ADD COLUMN note TEXT DEFAULT 'none'";

        assert!(migrate(&mut connection, &with(&[adds, "NONSENSE"])).is_err());
        assert_eq!(version(&connection), MIGRATIONS.len() as i64);

        migrate(&mut connection, &with(&[adds])).unwrap().unwrap();
        let row: (i64, String) = connection
            .query_row("SELECT touched, note FROM rooms", [], |row| row.try_into())
            .unwrap();
        assert_eq!(row, (7, "none".to_owned()));
        assert!(
            migrate(&mut connection, MIGRATIONS)
                .unwrap()
                .unwrap_err()
                .contains("newer")
        );
    }

    #[test]
    fn another_programs_database_is_left_alone() {
        let mut connection = Connection::open_in_memory().unwrap();
        connection
            .execute("CREATE TABLE recipes (name)", [])
            .unwrap();
        assert!(
            migrate(&mut connection, MIGRATIONS)
                .unwrap()
                .unwrap_err()
                .contains("other program")
        );
        assert_eq!(version(&connection), 0);
    }
}
