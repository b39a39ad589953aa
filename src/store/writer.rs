//! The one writer of a database. It is always inside a transaction, and sees its own changes.

use std::ops::Deref;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use rusqlite::Params;

use super::connect::{Access, give_up_log};
use super::disk::{self, beside};
use super::lock::WriteLock;
use super::syncing::{self, Next, Syncing};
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
    /// Present between the batches of a long run.
    syncing: Mutex<Option<Syncing>>,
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
        // With a log, searches go on during a write. A database that has done without one keeps
        // doing so, as the disk that is local here may be shared with others.
        if self.is_on_network {
            give_up_log(connection)?;
        } else if format == 0 {
            connection.execute_batch("PRAGMA journal_mode = WAL")?;
        }
        connection.execute_batch(syncing::AT_ONCE)?;
        connection.execute_batch("PRAGMA cache_size = -1024; BEGIN IMMEDIATE")?;
        let committed_changes = AtomicU64::new(connection.total_changes());
        let mut writer = Writer {
            snapshot: Snapshot::of(self, link),
            last_id: GameId(0),
            committed_changes,
            syncing: Mutex::default(),
            _lock: lock,
        };
        writer.migrate(format, observer)?;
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
        self.last_id.0 = self.last_id.0.checked_add(1).ok_or(Error::OutOfIds)?;
        Ok(self.last_id)
    }

    /// Runs a statement, and says how many rows it changed.
    pub(super) fn execute(&self, sql: &str, values: impl Params) -> Result<usize> {
        Ok(self.connection().prepare_cached(sql)?.execute(values)?)
    }

    /// Makes all changes so far durable, gives freed pages back, and starts the next transaction.
    pub fn commit(&self) -> Result<()> {
        let syncing = self.syncing.lock().unwrap_or_else(PoisonError::into_inner).take();
        let has_changes = self.conclude(self.last_id)?;
        let connection = self.connection();
        match syncing {
            Some(syncing) => syncing.finish(&connection, &self.database)?,
            None if has_changes => connection.execute_batch("COMMIT")?,
            None => return Ok(()),
        }
        Ok(connection.execute_batch("BEGIN IMMEDIATE")?)
    }

    /// Commits one batch of several, whose last record has this id, and goes on while it is synced.
    pub fn commit_batch(&self, last_id: GameId, next: Next) -> Result<()> {
        self.conclude(last_id)?;
        let has_log = self.has_log()?;
        let connection = self.connection();
        if has_log {
            let mut syncing = self.syncing.lock().unwrap_or_else(PoisonError::into_inner);
            syncing.get_or_insert_default().commit(&connection, &self.database, next)?;
        } else {
            connection.execute_batch("COMMIT")?;
        }
        Ok(connection.execute_batch("BEGIN IMMEDIATE")?)
    }

    /// Readies the transaction for its commit, and says whether it has changed anything.
    fn conclude(&self, last_id: GameId) -> Result<bool> {
        let connection = self.connection();
        if connection.total_changes() == self.committed_changes.load(Ordering::Relaxed) {
            return Ok(false);
        }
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
