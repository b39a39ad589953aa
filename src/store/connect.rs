//! Makes connections, also where the database's folder is read-only or its disk is full.

use std::fs;
use std::path::Path;
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags};

use super::disk::{self, Stamp, beside};
use crate::error::Result;

/// qiku's own writers queue on a lock file, so this wait is only for other programs' and for
/// the moments in which SQLite tidies its log.
const PATIENCE: Duration = Duration::from_secs(30);

/// A connection, and how far it can be trusted.
#[derive(Debug)]
pub(super) struct Link {
    pub connection: Connection,
    pub access: Access,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Access {
    ReadWrite,
    ReadOnly,
    /// It takes no locks, so what it read is right only while the file keeps this stamp.
    Unlocked(Stamp),
}

fn open(path: &Path, access: Access) -> rusqlite::Result<Link> {
    let path = &disk::for_sqlite(path);
    let read_only = |option: &str| {
        let bytes = path.as_os_str().as_encoded_bytes().iter();
        let escaped: String = bytes.map(|byte| format!("%{byte:02X}")).collect();
        let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
        Connection::open_with_flags(
            format!("file:{escaped}?{option}"),
            flags | OpenFlags::SQLITE_OPEN_NO_MUTEX,
        )
    };
    let connection = match access {
        Access::ReadWrite => Connection::open_with_flags(
            path,
            OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX,
        )?,
        Access::ReadOnly => read_only("mode=ro")?,
        Access::Unlocked(_) => read_only("immutable=1")?,
    };
    // The file may yet turn out to be someone else's, and must then be left as it is.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    connection.busy_timeout(PATIENCE)?;
    connection.query_row("PRAGMA schema_version", [], |_| Ok(()))?;
    Ok(Link { connection, access })
}

/// A search of a read-only database can leave files beside it that nobody may write.
fn free_side_files(path: &Path) {
    for file in ["-wal", "-shm"].map(|suffix| beside(path, suffix)) {
        if file.exists() && !disk::is_writable(&file) {
            let freed =
                path.metadata().and_then(|own| fs::set_permissions(&file, own.permissions()));
            // Another user's file cannot be changed, but an empty log can be done without.
            if freed.is_err() && !has_log(path) {
                let _ = fs::remove_file(file);
            }
        }
    }
}

fn has_log(path: &Path) -> bool {
    ["-wal", "-journal"]
        .iter()
        .any(|suffix| beside(path, suffix).metadata().is_ok_and(|log| log.len() > 0))
}

pub(super) fn connect(path: &Path) -> Result<Link> {
    // The stamp comes first, so that whatever is written after the look at the log changes it.
    let unlocked = Access::Unlocked(disk::stamp(path));
    let access = if disk::is_writable(path) && path.parent().is_some_and(disk::is_writable) {
        free_side_files(path);
        Access::ReadWrite
    } else if has_log(path) {
        Access::ReadOnly
    } else {
        // SQLite would make a log that this user could not clear away, or could not make at all.
        unlocked
    };
    use ErrorCode::{CannotOpen, DiskFull, ReadOnly, SystemIoFailure};
    match open(path, access) {
        Err(error)
            if matches!(
                error.sqlite_error_code(),
                Some(CannotOpen | ReadOnly | DiskFull | SystemIoFailure)
            ) && !has_log(path) =>
        {
            Ok(open(path, unlocked)?)
        }
        link => Ok(link?),
    }
}

impl Link {
    /// Readies a connection to a database that is known to be qiku's.
    pub fn accept(self) -> Result<Link> {
        self.connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
        self.connection.set_prepared_statement_cache_capacity(64);
        // A search seldom reads a page twice, and reusing a few buffers is quicker than touching
        // new ones. On macOS only `fullfsync` makes the disk itself keep what was synced.
        self.connection.execute_batch("PRAGMA cache_size = 12; PRAGMA fullfsync = ON")?;
        Ok(self)
    }
}
