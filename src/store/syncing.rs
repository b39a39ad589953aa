//! Syncs a long run's commits on another thread, so that the next batch is written meanwhile.
//!
//! SQLite's own setting for this, `synchronous = NORMAL`, keeps a database with a log sound
//! whenever the power fails. It only leaves the sync of each commit to us.

use std::fs::File;
use std::thread::{self, JoinHandle};

use rusqlite::Connection;

use super::Database;
use super::disk::beside;
use crate::error::{Error, Result};

/// The log starts again only if a transaction begins with all of it copied to the database, so
/// the writer waits for that at every so many commits.
const COMMITS_IN_LOG: u32 = 2;

/// How a writer commits unless it has a [`Syncing`].
pub(super) const AT_ONCE: &str = "PRAGMA synchronous = EXTRA; PRAGMA wal_autocheckpoint = 1000";

/// What is still to be written after a batch.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Next {
    Batches,
    Little,
}

#[derive(Default)]
pub(super) struct Syncing {
    thread: Option<JoinHandle<Result<()>>>,
    commits: u32,
}

fn sync_log(database: &Database) -> Result<()> {
    let log = beside(database.path(), "-wal");
    File::options().write(true).open(&log).and_then(|log| log.sync_data()).map_err(Error::at(&log))
}

fn wait(thread: Option<JoinHandle<Result<()>>>) -> Result<()> {
    let joined = thread.map_or(Ok(Ok(())), JoinHandle::join);
    joined.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

impl Syncing {
    /// Commits, and starts to sync the log and to copy it to the database.
    pub fn commit(
        &mut self,
        connection: &Connection,
        database: &Database,
        next: Next,
    ) -> Result<()> {
        connection
            .execute_batch("PRAGMA wal_autocheckpoint = 0; COMMIT; PRAGMA synchronous = NORMAL")?;
        let (database, earlier) = (database.clone(), self.thread.take());
        self.thread = Some(thread::spawn(move || {
            sync_log(&database)?;
            wait(earlier)?;
            let link = database.acquire()?;
            link.connection.query_row("PRAGMA wal_checkpoint(PASSIVE)", [], |_| Ok(()))?;
            database.release(link);
            Ok(())
        }));
        self.commits += 1;
        let restarts = next == Next::Batches && self.commits.is_multiple_of(COMMITS_IN_LOG);
        if restarts { wait(self.thread.take()) } else { Ok(()) }
    }

    /// Commits, and returns once everything is on the disk.
    pub fn finish(mut self, connection: &Connection, database: &Database) -> Result<()> {
        connection.execute_batch("COMMIT")?;
        sync_log(database)?;
        wait(self.thread.take())?;
        Ok(connection.execute_batch(AT_ONCE)?)
    }
}

impl Drop for Syncing {
    /// A run that fails or is stopped still has its last commit on the disk before it ends.
    fn drop(&mut self) {
        drop(self.thread.take().map(JoinHandle::join));
    }
}
