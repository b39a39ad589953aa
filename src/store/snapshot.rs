//! One state of the database, readable from all threads while a writer goes on.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use rusqlite::{Connection, Params};

use super::Database;
use super::connect::{Access, OpenConnection};
use super::{disk, journal};
use crate::error::{Error, Fault, Result};
use crate::record::GameId;

/// Each connection costs a little to open, and beyond this many the threads share them.
const MAX_CONNECTIONS: usize = 8;
/// How often a reader that holds no lock starts again because a writer came.
const ATTEMPTS: usize = 5;

pub(crate) struct Snapshot {
    pub(super) database: Database,
    first: Option<Mutex<Connection>>,
    /// Each is opened by the thread that first wants it, while the others are already reading.
    helpers: Vec<OnceLock<Option<Mutex<Connection>>>>,
    state: DatabaseState,
    access: Access,
}

/// The count of commits and the last id, which tell one state of the database from another.
type DatabaseState = (i64, u32);

impl Database {
    fn begin(&self) -> Result<(OpenConnection, DatabaseState)> {
        let link = self.acquire()?;
        link.connection.execute_batch("BEGIN")?;
        let state = link
            .connection
            .prepare_cached("SELECT commits, last_record FROM counters")?
            .query_row([], |row| Ok((row.get(0)?, row.get(1)?)))?;
        Ok((link, state))
    }

    pub(crate) fn snapshot(&self) -> Result<Snapshot> {
        let (link, state @ (_, records)) = self.begin()?;
        let worthwhile = 1 + records as usize / 2_000;
        let count = worthwhile.min(MAX_CONNECTIONS).min(rayon::current_num_threads());
        let mut snapshot = Snapshot::of(self, link);
        snapshot.state = state;
        // With no log, a helper that came later could wait for a writer that waits for this reader.
        let may_come_later = count == 1 || journal::has_log(&snapshot.connection())?;
        let helper =
            |_| if may_come_later { OnceLock::new() } else { snapshot.open_helper().into() };
        snapshot.helpers = (1..count).map(helper).collect();
        Ok(snapshot)
    }

    /// Runs a job on one state of the database, and again if that could not be kept still.
    pub(crate) fn read<T>(&self, job: impl Fn(Snapshot) -> Result<T>) -> Result<T> {
        for _ in 1..ATTEMPTS {
            let stamp = disk::stamp(self.path());
            match self.snapshot().and_then(&job) {
                Err(Error::Changed | Error::Sqlite(_)) if disk::stamp(self.path()) != stamp => (),
                answer => return answer,
            }
        }
        job(self.snapshot()?)
    }
}

impl Snapshot {
    pub(super) fn of(database: &Database, link: OpenConnection) -> Snapshot {
        let OpenConnection { connection, access } = link;
        let (first, helpers) = (Some(Mutex::new(connection)), Vec::new());
        Snapshot {
            database: database.clone(),
            first,
            helpers,
            state: DatabaseState::default(),
            access,
        }
    }

    /// A commit since the first connection began gives another a later state, and it cannot help.
    fn open_helper(&self) -> Option<Mutex<Connection>> {
        let (link, state) = self.database.begin().ok()?;
        if (state, link.access) == (self.state, self.access) {
            return Some(Mutex::new(link.connection));
        }
        self.database.release(link);
        None
    }

    /// This thread's connection. Nothing else may be read from the snapshot while it is held.
    pub(super) fn connection(&self) -> MutexGuard<'_, Connection> {
        let mine = rayon::current_thread_index().unwrap_or(0) % (1 + self.helpers.len());
        let helper = mine.checked_sub(1).map(|at| &self.helpers[at]);
        let helper = helper.and_then(|helper| helper.get_or_init(|| self.open_helper()).as_ref());
        let connection = helper.or(self.first.as_ref()).expect("only dropping takes the first");
        connection.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Fails once nobody wants the answer.
    pub fn check_interest(&self) -> Result<()> {
        self.database.check_interest()
    }

    /// Passes on what was read, unless it was read with no lock from a file that has changed.
    pub(super) fn confirm<T>(&self, read: Result<T>) -> Result<T> {
        self.check_interest()?;
        match self.access {
            Access::Unlocked(stamp) if stamp != disk::stamp(self.database.path()) => {
                Err(Error::Changed)
            }
            _ => read,
        }
    }

    /// Every row of a statement.
    pub(super) fn all<T>(
        &self,
        sql: &str,
        values: impl Params,
        read: impl FnMut(&rusqlite::Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        let connection = self.connection();
        let rows = (|| {
            connection
                .prepare_cached(sql)?
                .query_map(values, read)?
                .collect::<rusqlite::Result<_>>()
        })();
        self.confirm(rows.map_err(Error::from))
    }

    /// The first column of a statement's one row.
    pub(super) fn one<T: rusqlite::types::FromSql>(
        &self,
        sql: &str,
        values: impl Params,
    ) -> Result<T> {
        let first = self.all(sql, values, |row| row.get(0))?.pop();
        first.ok_or(rusqlite::Error::QueryReturnedNoRows.into())
    }

    pub(super) fn ids(&self, sql: &str, values: impl Params) -> Result<Vec<GameId>> {
        self.all(sql, values, |row| row.get(0).map(GameId))
    }

    /// How many commits there have been, which tells one state from another.
    pub fn commits(&self) -> Result<i64> {
        self.one("SELECT commits FROM counters", [])
    }

    pub(super) fn is_unused(&self) -> Result<bool> {
        self.one("SELECT last_record = 0 AND NOT EXISTS (SELECT 1 FROM actions) FROM counters", [])
    }

    /// What SQLite finds wrong with the file, and counters that have fallen behind.
    pub fn integrity_faults(&self) -> Result<Vec<Fault>> {
        let sql = "SELECT * FROM pragma_integrity_check(20) WHERE integrity_check != 'ok'";
        let mut faults = self.all(sql, [], |row| row.get(0).map(Fault::Sqlite))?;
        if self.one(
            "SELECT coalesce((SELECT max(id) FROM records), 0) > last_record FROM counters",
            [],
        )? {
            faults.push(Fault::Counter);
        }
        Ok(faults)
    }
}

impl Drop for Snapshot {
    fn drop(&mut self) {
        let helpers = self.helpers.drain(..).filter_map(|helper| helper.into_inner().flatten());
        for connection in helpers.chain(self.first.take()) {
            let connection = connection.into_inner().unwrap_or_else(PoisonError::into_inner);
            self.database.release(OpenConnection { connection, access: self.access });
        }
    }
}
