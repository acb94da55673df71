//! The SQLite file as a whole: opening, checking, migrating and copying it.

use std::fmt::Display;
use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;
use std::time::Duration;

use raceboard_play::Error;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags};

use super::game::Stored;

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

/// A commit waits for the disk. On macOS only `fullfsync` does that.
const DURABLE: &str = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON;";

const IN_USE: &str =
    "another server is using it. Stop that one, or give this one its own with --rooms";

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

/// Makes a new file for its owner's eyes alone: it holds the keys of games that are going on.
fn create(path: &Path) -> io::Result<()> {
    std::fs::create_dir_all(path.parent().unwrap_or(path))?;
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path).map(drop)
}

fn about(path: &Path, problem: &dyn Display) -> String {
    format!("{}: {problem}", path.display())
}

fn damaged(path: &Path, cause: &dyn Display) -> Error {
    Error::Input(about(
        path,
        &format!(
            "it is damaged ({cause}), and is left as it is. Put a backup in its place, or save what can be saved with \
         `sqlite3 FILE .recover`, or begin without its rooms by moving it and any -wal file beside it away"
        ),
    ))
}

fn failure(path: &Path, error: &rusqlite::Error) -> Error {
    match error.sqlite_error_code() {
        Some(ErrorCode::DatabaseBusy) => Error::Failed(about(path, &IN_USE)),
        Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => damaged(path, error),
        _ => Error::Failed(about(path, error)),
    }
}

/// What is wrong with the file's pages or with a room in it, if anything. It reads all of the file.
fn find_damage(connection: &Connection) -> rusqlite::Result<Option<String>> {
    let verdict: String =
        connection.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
    if verdict != "ok" {
        return Ok(verdict.lines().last().map(String::from));
    }
    let number = |query| connection.query_row(query, [], |row| row.get::<_, i64>(0));
    if number("PRAGMA application_id")? != APPLICATION_ID
        || number("PRAGMA user_version")? > MIGRATIONS.len() as i64
    {
        return Ok(None);
    }
    // SQLite has no checksums, so it finds nothing wrong with a page whose text alone is garbled.
    let mut states = connection
        .prepare("SELECT id, CAST(state AS BLOB) FROM rooms LEFT JOIN states ON room = id")?;
    let mut rooms = states.query([])?;
    while let Some(room) = rooms.next()? {
        let state: Option<Vec<u8>> = room.get(1)?;
        if serde_json::from_slice::<Stored>(&state.unwrap_or_default()).is_err() {
            let id: String = room.get(0)?;
            return Ok(Some(format!(
                "the room {id} cannot be read; `DELETE FROM rooms WHERE id = '{id}'` in sqlite3 keeps the others"
            )));
        }
    }
    Ok(None)
}

/// Opens a file that exists, and refuses it if it is damaged.
fn open_sound(path: &Path) -> Result<Connection, Error> {
    let checked = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE).and_then(
        |connection| {
            connection.busy_timeout(Duration::from_secs(1))?;
            // Closing would fold the log into the file, and a damaged one is to stay as it is.
            connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
            let damage = find_damage(&connection)?;
            connection
                .set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, damage.is_some())?;
            Ok((connection, damage))
        },
    );
    match checked.map_err(|error| failure(path, &error))? {
        (connection, None) => Ok(connection),
        (_, Some(damage)) => Err(damaged(path, &damage)),
    }
}

/// Keeps other servers off the file, since each has the rooms in play in its memory. SQLite's own lock would keep backups off too.
fn claim(path: &Path) -> Result<File, Error> {
    let lock = path
        .canonicalize()
        .and_then(|path| File::create(path.with_added_extension("lock")));
    let lock = lock.map_err(|cause| Error::Failed(about(path, &cause)))?;
    match lock.try_lock() {
        Err(TryLockError::WouldBlock) => Err(Error::Failed(about(path, &IN_USE))),
        _ => Ok(lock),
    }
}

/// Opens the file for a server, or makes it. No other server can, until the lock that comes with it is dropped.
pub(super) fn open(path: &Path) -> Result<(Connection, File), Error> {
    if let Err(cause) = create(path)
        && cause.kind() != io::ErrorKind::AlreadyExists
    {
        return Err(Error::Failed(about(path, &cause)));
    }
    let lock = claim(path)?;
    let mut connection = open_sound(path)?;
    let migrated = migrate(&mut connection, MIGRATIONS).map_err(|error| failure(path, &error))?;
    migrated.map_err(|problem| Error::Input(about(path, &problem)))?;
    connection
        .execute_batch(DURABLE)
        .map_err(|error| failure(path, &error))?;
    Ok((connection, lock))
}

/// Writes every room of a file to a new one, whether its server is running, stopped or has crashed.
pub fn back_up(rooms: &Path, copy: &Path) -> Result<(), Error> {
    if !rooms.is_file() {
        return Err(Error::Input(about(
            rooms,
            &"there is no such file of rooms",
        )));
    }
    let connection = open_sound(rooms)?;
    create(copy).map_err(|cause| Error::Input(about(copy, &cause)))?;
    let copied = connection
        .execute("VACUUM INTO ?", [copy.to_string_lossy()])
        .map_err(io::Error::other);
    // SQLite does not wait for the copy to reach the disk.
    let synced = copied.and_then(|_| File::options().write(true).open(copy)?.sync_all());
    synced.map_err(|cause| {
        let _ = std::fs::remove_file(copy);
        Error::Failed(about(copy, &cause))
    })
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
