//! The one writer of a database. It is always inside a transaction, and sees its own changes.

use std::cell::Cell;
use std::ops::Deref;

use super::lock::WriteLock;
use super::open::beside;
use super::{Database, Snapshot};
use crate::error::{Error, Result};
use crate::progress::{Observer, Progress};
use crate::record::GameId;

/// Whatever is not committed when this is dropped is rolled back.
pub(crate) struct Writer {
    snapshot: Snapshot,
    last_id: GameId,
    /// SQLite's count of changed rows at the last commit, by which an idle run syncs nothing.
    committed_changes: Cell<u64>,
    _lock: WriteLock,
}

impl Database {
    /// Waits for any other writer, telling the observer who that is.
    pub(crate) fn writer(&self, observer: &dyn Observer) -> Result<Writer> {
        let waiting = |process| _ = observer.observe(Progress::Waiting { process });
        let lock = WriteLock::take(beside(self.path(), "-lock"), &waiting)
            .map_err(Error::at(self.path()))?;
        let connection = self.acquire()?;
        // With a log, searches go on during a write. FULL syncs it at every commit.
        connection.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA cache_size = -16384; BEGIN IMMEDIATE",
        )?;
        let last_id =
            GameId(connection.query_row("SELECT last_record FROM counters", [], |row| row.get(0))?);
        let committed_changes = Cell::new(connection.total_changes());
        Ok(Writer {
            snapshot: Snapshot::of(self, connection),
            last_id,
            committed_changes,
            _lock: lock,
        })
    }
}

impl Writer {
    pub fn next_id(&mut self) -> Result<GameId> {
        let full = || {
            Error::Refused(
                "the database has used all of its ids; start another with --db".to_owned(),
            )
        };
        self.last_id.0 = self.last_id.0.checked_add(1).ok_or_else(full)?;
        Ok(self.last_id)
    }

    /// Makes all changes so far durable, gives freed pages back, and starts the next transaction.
    pub fn commit(&self) -> Result<()> {
        let connection = self.connection();
        if connection.total_changes() == self.committed_changes.get() {
            return Ok(());
        }
        connection.execute(
            "UPDATE counters SET last_record = ?, commits = commits + 1",
            [self.last_id.0],
        )?;
        self.committed_changes.set(connection.total_changes());
        // The pragma frees one page for each step.
        connection
            .prepare("PRAGMA incremental_vacuum")?
            .query_map([], |_| Ok(()))?
            .try_for_each(|step| step)?;
        Ok(connection.execute_batch("COMMIT; BEGIN IMMEDIATE")?)
    }
}

impl Deref for Writer {
    type Target = Snapshot;

    fn deref(&self) -> &Snapshot {
        &self.snapshot
    }
}
