//! The one writer of a database. It is always inside a transaction, and sees its own changes.

use std::ops::Deref;
use std::sync::atomic::{AtomicU64, Ordering};

use rusqlite::Params;

use super::connect::Access;
use super::disk::{self, beside};
use super::lock::WriteLock;
use super::{Database, Snapshot};
use crate::error::{Error, Result};
use crate::progress::{Observer, Progress};
use crate::record::GameId;

/// Whatever is not committed when this is dropped is rolled back.
pub(crate) struct Writer {
    snapshot: Snapshot,
    pub last_id: GameId,
    /// SQLite's count of changed rows at the last commit, by which an idle run syncs nothing.
    committed_changes: AtomicU64,
    _lock: WriteLock,
}

impl Database {
    /// Waits for any other writer, telling the observer who that is.
    pub(super) fn lock(&self, observer: &dyn Observer) -> Result<WriteLock> {
        let path = self.path();
        if !disk::is_writable(path) || !path.parent().is_some_and(disk::is_writable) {
            return Err(Error::ReadOnly(path.to_owned()));
        }
        let waiting = |process| _ = observer.observe(Progress::Waiting { process });
        let lock = WriteLock::take(beside(path, "-lock"), &waiting).map_err(Error::at(path))?;
        // The writer before may have discarded the file, and what went into it now would be lost.
        if path.exists() { Ok(lock) } else { Err(Error::NoDatabase(path.to_owned())) }
    }

    /// The writer, with the database migrated to the current format but not yet committed.
    pub(crate) fn writer(&self, observer: &dyn Observer) -> Result<Writer> {
        let lock = self.lock(observer)?;
        let link = self.acquire()?;
        if link.access != Access::ReadWrite {
            let full = rusqlite::ffi::Error::new(rusqlite::ffi::SQLITE_FULL);
            return Err(rusqlite::Error::SqliteFailure(
                full,
                Some("database or disk is full".to_owned()),
            )
            .into());
        }
        let connection = &link.connection;
        let format: u32 = connection.query_row("PRAGMA user_version", [], |row| row.get(0))?;
        if format == 0 {
            // These two take effect only in a file that has no tables yet.
            connection
                .execute_batch("PRAGMA page_size = 16384; PRAGMA auto_vacuum = INCREMENTAL")?;
        }
        // With a log, searches go on during a write. A database that has done without one keeps
        // doing so, as the disk that is local here may be shared with others.
        if disk::is_on_network(self.path()) {
            connection.execute_batch("PRAGMA journal_mode = DELETE")?;
        } else if format == 0 {
            connection.execute_batch("PRAGMA journal_mode = WAL")?;
        }
        connection.execute_batch(
            "PRAGMA synchronous = EXTRA; PRAGMA cache_size = -16384; BEGIN IMMEDIATE",
        )?;
        let committed_changes = AtomicU64::new(connection.total_changes());
        let mut writer = Writer {
            snapshot: Snapshot::of(self, link),
            last_id: GameId(0),
            committed_changes,
            _lock: lock,
        };
        writer.migrate(format, observer)?;
        let sql =
            "SELECT max(last_record, coalesce((SELECT max(id) FROM records), 0)) FROM counters";
        writer.last_id = GameId(writer.one(sql, [])?);
        Ok(writer)
    }
}

impl Writer {
    pub fn next_id(&mut self) -> Result<GameId> {
        self.last_id.0 = self.last_id.0.checked_add(1).ok_or(Error::OutOfIds)?;
        Ok(self.last_id)
    }

    /// Runs a statement, and says how many rows it changed.
    pub(super) fn execute(&self, sql: &str, values: impl Params) -> Result<usize> {
        Ok(self.connection().prepare_cached(sql)?.execute(values)?)
    }

    /// Makes all changes so far durable, gives freed pages back, and starts the next transaction.
    pub fn commit(&self) -> Result<()> {
        self.commit_through(self.last_id)
    }

    /// As [`Writer::commit`], where the ids after this one are of records that come later.
    pub fn commit_through(&self, last_id: GameId) -> Result<()> {
        let connection = self.connection();
        if connection.total_changes() == self.committed_changes.load(Ordering::Relaxed) {
            return Ok(());
        }
        connection
            .execute("UPDATE counters SET last_record = ?, commits = commits + 1", [last_id.0])?;
        self.committed_changes.store(connection.total_changes(), Ordering::Relaxed);
        // The pragma frees one page for each step.
        for step in connection.prepare("PRAGMA incremental_vacuum")?.query_map([], |_| Ok(()))? {
            step?;
        }
        Ok(connection.execute_batch("COMMIT; BEGIN IMMEDIATE")?)
    }
}

impl Deref for Writer {
    type Target = Snapshot;

    fn deref(&self) -> &Snapshot {
        &self.snapshot
    }
}
