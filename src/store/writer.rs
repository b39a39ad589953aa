//! The one writer of a database. It sees its own changes, and is inside a transaction except between
//! the batches of a long run.

use std::ops::Deref;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};

use rusqlite::Params;

use super::connect::{Access, RETRY_PAUSE, wait_a_while, wait_for_ever};
use super::disk::{self, DiskKind, beside};
use super::lock::WriteLock;
use super::{Database, Snapshot, journal};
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
        let is_closed = |file: &PathBuf| file.exists() && !disk::is_writable(file);
        if let Some(file) = disk::log_files(self.path()).into_iter().find(is_closed) {
            return Err(Error::ReadOnly(file));
        }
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
        if self.disk == DiskKind::Network {
            journal::give_up_log(connection)?;
        } else if format == 0 {
            journal::start_log(connection)?;
        } else if format == super::database::FORMAT {
            journal::return_to_log(connection)?;
        }
        let has_log = journal::has_log(connection)?;
        connection.execute_batch(
            "PRAGMA synchronous = EXTRA; PRAGMA cache_size = -1024; BEGIN IMMEDIATE",
        )?;
        let committed_changes = AtomicU64::new(connection.total_changes());
        let mut writer = Writer {
            snapshot: Snapshot::of(self, link),
            last_id: GameId(0),
            committed_changes,
            _lock: lock,
        };
        writer.migrate(format, observer)?;
        // A database that has done without the log keeps doing so, as the disk that is local here
        // may be shared with other computers.
        writer.execute("UPDATE counters SET uses_log = ?1 WHERE uses_log != ?1", [has_log])?;
        writer.last_id = writer.last_stored_id()?;
        Ok(writer)
    }
}

impl Writer {
    pub(super) fn last_stored_id(&self) -> Result<GameId> {
        let sql =
            "SELECT max(last_record, coalesce((SELECT max(id) FROM records), 0)) FROM counters";
        self.one(sql, []).map(GameId)
    }

    pub fn next_id(&mut self) -> Result<GameId> {
        self.last_id = self.last_id.next().ok_or(Error::OutOfIds)?;
        Ok(self.last_id)
    }

    /// Runs a statement, and says how many rows it changed.
    pub(super) fn execute(&self, sql: &str, values: impl Params) -> Result<usize> {
        Ok(self.connection().prepare_cached(sql)?.execute(values)?)
    }

    /// Makes all changes so far durable, gives freed pages back, and starts the next transaction.
    pub fn commit(&self) -> Result<()> {
        self.commit_up_to(self.last_id)
    }

    /// As [`Writer::commit`], in a run that has given out the ids up to this one.
    pub fn commit_up_to(&self, last_id: GameId) -> Result<()> {
        if self.conclude(last_id)? {
            self.connection().execute_batch("COMMIT; BEGIN IMMEDIATE")?;
        }
        Ok(())
    }

    /// Stores and commits one batch of a long run, without the log if that is possible.
    /// [`Writer::end_batches`] must follow the last one.
    pub fn commit_batch(&self, last_id: GameId, store: impl FnOnce() -> Result<()>) -> Result<()> {
        if !self.has_changes() {
            self.database.close_idle_connections();
            let mut connection = self.connection();
            if !connection.is_autocommit() {
                connection.execute_batch("COMMIT")?;
            }
            // With no log, another program's search holds up the run. It must not end it.
            connection.busy_handler(Some(wait_for_ever))?;
            journal::leave_log_if_alone(&connection)?;
            connection.execute_batch("BEGIN IMMEDIATE")?;
        }
        store()?;
        self.conclude(last_id)?;
        self.connection().execute_batch("COMMIT")?;
        // Those who are waiting to open the database try again in this gap.
        std::thread::sleep(RETRY_PAUSE * 4);
        Ok(())
    }

    /// Returns to the log, and starts the next transaction.
    pub fn end_batches(&self) -> Result<()> {
        let mut connection = self.connection();
        journal::return_to_log(&connection)?;
        connection.busy_handler(Some(wait_a_while))?;
        Ok(connection.execute_batch("BEGIN IMMEDIATE")?)
    }

    fn has_changes(&self) -> bool {
        self.connection().total_changes() != self.committed_changes.load(Ordering::Relaxed)
    }

    /// Readies the transaction for its commit, and says whether it has changed anything.
    fn conclude(&self, last_id: GameId) -> Result<bool> {
        if !self.has_changes() {
            return Ok(false);
        }
        let connection = self.connection();
        connection
            .execute("UPDATE counters SET last_record = ?, commits = commits + 1", [last_id.0])?;
        self.committed_changes.store(connection.total_changes(), Ordering::Relaxed);
        // The pragma frees one page for each step.
        for step in connection.prepare("PRAGMA incremental_vacuum")?.query_map([], |_| Ok(()))? {
            step?;
        }
        Ok(true)
    }
}

impl Deref for Writer {
    type Target = Snapshot;

    fn deref(&self) -> &Snapshot {
        &self.snapshot
    }
}
