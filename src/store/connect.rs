//! Makes connections, also where the database's folder is read-only or its disk is full.

use std::fs;
use std::path::Path;
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags};

use super::disk::{self, DiskKind, Stamp, beside};
use super::journal;
use crate::error::Result;

/// qiku's own writers queue on a lock file, so this wait is only for other programs', for the
/// moments in which SQLite tidies its log, and for one batch of a long run.
pub(super) const PATIENCE: Duration = Duration::from_secs(30);
/// SQLite's own pauses grow to a tenth of a second, and would miss the gap between two batches.
pub(super) const RETRY_PAUSE: Duration = Duration::from_millis(1);

/// Tells SQLite whether to try again for a lock that it has been refused so many times.
pub(super) fn wait_a_while(attempts: i32) -> bool {
    RETRY_PAUSE * attempts.unsigned_abs() < PATIENCE && wait_for_ever(attempts)
}

pub(super) fn wait_for_ever(_attempts: i32) -> bool {
    std::thread::sleep(RETRY_PAUSE);
    true
}

/// A connection, and how far it can be trusted.
#[derive(Debug)]
pub(super) struct OpenConnection {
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

fn open(path: &Path, access: Access) -> rusqlite::Result<OpenConnection> {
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
    let mut connection = match access {
        Access::ReadWrite => Connection::open_with_flags(
            path,
            OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX,
        )?,
        Access::ReadOnly => read_only("mode=ro")?,
        Access::Unlocked(_) => read_only("immutable=1")?,
    };
    // The file may yet turn out to be someone else's, and must then be left as it is.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    connection.busy_handler(Some(wait_a_while))?;
    connection.query_row("PRAGMA schema_version", [], |_| Ok(()))?;
    Ok(OpenConnection { connection, access })
}

/// Gives SQLite's files beside a database the permissions and the group of the database itself,
/// so that whoever may write the one may write the others. Only their owner can do that.
///
/// They are never deleted, however empty they look: another process may have them open, and
/// whatever it committed afterwards would be lost.
fn share_side_files(path: &Path) {
    let Ok(database) = path.metadata() else { return };
    for file in disk::log_files(path) {
        let Ok(side) = file.metadata() else { continue };
        if side.permissions() != database.permissions() {
            let _ = fs::set_permissions(&file, database.permissions());
        }
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, chown};
            if side.gid() != database.gid() {
                let _ = chown(&file, None, Some(database.gid()));
            }
        }
    }
}

fn has_side_file(path: &Path, suffix: &str) -> bool {
    beside(path, suffix).metadata().is_ok_and(|file| file.len() > 0)
}

/// Whether the database's own file may lack a transaction, or hold half of one.
fn has_log(path: &Path) -> bool {
    has_side_file(path, "-wal") || has_side_file(path, "-journal")
}

pub(super) fn connect(path: &Path) -> Result<OpenConnection> {
    // The stamp comes first, so that whatever is written after the look at the log changes it.
    let unlocked = Access::Unlocked(disk::stamp(path));
    let access = if disk::is_writable(path) && path.parent().is_some_and(disk::is_writable) {
        share_side_files(path);
        Access::ReadWrite
    } else if has_log(path) || has_side_file(path, "-lock") {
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
        Ok(link) if access == Access::ReadWrite => {
            // Opening it may have made them.
            share_side_files(path);
            Ok(link)
        }
        link => Ok(link?),
    }
}

impl OpenConnection {
    /// Readies a connection to a database that is known to be qiku's.
    pub fn accept(self, disk: DiskKind) -> Result<OpenConnection> {
        self.connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
        self.connection.set_prepared_statement_cache_capacity(64);
        // A search seldom reads a page twice, and reusing a few buffers is quicker than touching
        // new ones. On macOS only `fullfsync` makes the disk itself keep what was synced.
        self.connection.execute_batch("PRAGMA cache_size = 12; PRAGMA fullfsync = ON")?;
        if self.access == Access::ReadWrite && disk == DiskKind::Local {
            // An earlier format or a full disk makes this fail, and the database is read as it is.
            let _ = journal::return_to_log(&self.connection);
        }
        Ok(self)
    }
}
