//! Opens a database, refuses a file that is not one, and brings the schema up to date.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags};

use crate::error::{Error, Result};

/// "qiku" in ASCII.
const APPLICATION_ID: u32 = 0x7169_6B75;
/// Each takes the schema one version on. A released one is never changed.
const MIGRATIONS: [&str; 1] = [include_str!("../../migrations/0001_first_schema.sql")];
/// qiku's own writers queue on a lock file, so this wait is only for other programs' and for
/// the moments in which SQLite tidies its log.
const PATIENCE: Duration = Duration::from_secs(30);

/// A database of games. Clones share their connections, and can be used from any thread.
#[derive(Clone, Debug)]
pub struct Database {
    path: Arc<Path>,
    idle: Arc<Mutex<Vec<Connection>>>,
}

/// The path of a file that SQLite or qiku keeps beside a database.
pub(super) fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

impl Database {
    /// Opens a database that exists.
    pub fn open(path: impl AsRef<Path>) -> Result<Database> {
        let path = path.as_ref();
        if !path.exists() {
            return Err(Error::NoDatabase(path.to_owned()));
        }
        Database::open_file(path, false)
    }

    /// Opens a database, making it first if there is none.
    pub fn create(path: impl AsRef<Path>) -> Result<Database> {
        let path = path.as_ref();
        if !path.exists() {
            std::fs::OpenOptions::new()
                .append(true)
                .create(true)
                .open(path)
                .map_err(Error::at(path))?;
        }
        Database::open_file(path, true)
    }

    fn open_file(given: &Path, may_create: bool) -> Result<Database> {
        let path = dunce::canonicalize(given).map_err(Error::at(given))?;
        let foreign = || Error::Foreign(given.to_owned());
        if !path.is_file() {
            return Err(foreign());
        }
        let is_foreign = |error: &Error| matches!(error, Error::Sqlite(e) if e.sqlite_error_code() == Some(ErrorCode::NotADatabase));
        let mut connection =
            connect(&path).map_err(|error| if is_foreign(&error) { foreign() } else { error })?;
        let (id, version, is_empty): (u32, u32, bool) = connection.query_row(
            "SELECT *, NOT EXISTS (SELECT 1 FROM sqlite_schema) FROM pragma_application_id, pragma_user_version",
            [],
            |row| Ok((row.get::<_, i64>(0)? as u32, row.get::<_, i64>(1)? as u32, row.get(2)?)),
        )?;
        // SQLite takes a file of one byte for an empty database.
        let is_new = id == 0
            && version == 0
            && is_empty
            && path.metadata().is_ok_and(|file| file.len() != 1);
        if is_new && !may_create {
            return Err(Error::NoDatabase(given.to_owned()));
        } else if !is_new && id != APPLICATION_ID {
            return Err(foreign());
        } else if version as usize > MIGRATIONS.len() {
            return Err(Error::Newer { path: given.to_owned(), found: version });
        }
        if (version as usize) < MIGRATIONS.len() {
            migrate(&mut connection)?;
        }
        let database = Database { path: path.into(), idle: Arc::default() };
        database.release(accept(connection)?);
        Ok(database)
    }

    /// The database's canonical path.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether a canonical path is the database's or one of the files kept beside it.
    pub fn owns(&self, path: &Path) -> bool {
        let suffix = path
            .as_os_str()
            .as_encoded_bytes()
            .strip_prefix(self.path.as_os_str().as_encoded_bytes());
        matches!(suffix, Some(b"" | b"-wal" | b"-shm" | b"-journal" | b"-lock"))
    }

    /// The bytes on disk, the log included.
    pub fn size(&self) -> u64 {
        ["", "-wal"]
            .iter()
            .filter_map(|suffix| beside(&self.path, suffix).metadata().ok())
            .map(|file| file.len())
            .sum()
    }

    pub(super) fn acquire(&self) -> Result<Connection> {
        let idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner).pop();
        idle.map_or_else(|| accept(connect(&self.path)?), Ok)
    }

    pub(super) fn release(&self, connection: Connection) {
        if connection.is_autocommit() || connection.execute_batch("ROLLBACK").is_ok() {
            self.idle.lock().unwrap_or_else(PoisonError::into_inner).push(connection);
        }
    }
}

/// Connects without changing the file, which may yet turn out to be someone else's.
fn connect(path: &Path) -> Result<Connection> {
    let try_open = |name: &Path, flags: OpenFlags| {
        let connection =
            Connection::open_with_flags(name, flags | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
        connection.busy_timeout(PATIENCE)?;
        connection.query_row("PRAGMA schema_version", [], |_| Ok(())).map(|()| connection)
    };
    match try_open(path, OpenFlags::SQLITE_OPEN_READ_WRITE) {
        // On read-only media SQLite cannot make the log's index. With no log, it needs none.
        Err(error)
            if matches!(
                error.sqlite_error_code(),
                Some(ErrorCode::CannotOpen | ErrorCode::ReadOnly)
            ) && !beside(path, "-wal").metadata().is_ok_and(|log| log.len() > 0) =>
        {
            let escaped: String = path
                .as_os_str()
                .as_encoded_bytes()
                .iter()
                .map(|byte| format!("%{byte:02X}"))
                .collect();
            let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
            Ok(try_open(format!("file:{escaped}?immutable=1").as_ref(), flags)?)
        }
        other => Ok(other?),
    }
}

/// Lets a connection to a database known to be qiku's tidy the log when it closes.
fn accept(connection: Connection) -> Result<Connection> {
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
    connection.set_prepared_statement_cache_capacity(48);
    // A search seldom reads a page twice, and reusing a few buffers is quicker than touching new ones.
    connection.execute_batch("PRAGMA cache_size = 24")?;
    Ok(connection)
}

fn migrate(connection: &mut Connection) -> Result<()> {
    // These two take effect only in a file that has no tables yet.
    connection.execute_batch("PRAGMA page_size = 16384; PRAGMA auto_vacuum = INCREMENTAL")?;
    let transaction =
        connection.transaction_with_behavior(rusqlite::TransactionBehavior::Immediate)?;
    let version: u32 = transaction.query_row("PRAGMA user_version", [], |row| row.get(0))?;
    for migration in MIGRATIONS.iter().skip(version as usize) {
        transaction.execute_batch(migration)?;
    }
    transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    transaction.pragma_update(None, "user_version", MIGRATIONS.len() as u32)?;
    Ok(transaction.commit()?)
}
