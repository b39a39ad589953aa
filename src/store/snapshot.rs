//! One state of the database, readable from all threads while a writer goes on.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rusqlite::Connection;

use super::Database;
use crate::error::Result;

/// Each connection costs a little to open, and beyond this many the threads share them.
const MAX_CONNECTIONS: usize = 8;

pub(crate) struct Snapshot {
    database: Database,
    connections: Vec<Mutex<Connection>>,
}

impl Database {
    pub(crate) fn snapshot(&self) -> Result<Snapshot> {
        let begin = || {
            let connection = self.acquire()?;
            connection.execute_batch("BEGIN")?;
            let state: (i64, u32) = connection
                .prepare_cached("SELECT commits, last_record FROM counters")?
                .query_row([], |row| Ok((row.get(0)?, row.get(1)?)))?;
            Result::<_>::Ok((connection, state))
        };
        let (first, state) = begin()?;
        let mut snapshot = Snapshot::of(self, first);
        let worthwhile = 1 + state.1 as usize / 2_000;
        for _ in 1..worthwhile.min(MAX_CONNECTIONS).min(rayon::current_num_threads()) {
            // A commit in between gives a connection a later state, and then it cannot help.
            match begin()? {
                (connection, its_state) if its_state == state => {
                    snapshot.connections.push(Mutex::new(connection))
                }
                (connection, _) => self.release(connection),
            }
        }
        Ok(snapshot)
    }
}

impl Snapshot {
    pub(super) fn of(database: &Database, connection: Connection) -> Snapshot {
        Snapshot { database: database.clone(), connections: vec![Mutex::new(connection)] }
    }

    /// This thread's connection. Nothing else may be read from the snapshot while it is held.
    pub(super) fn connection(&self) -> MutexGuard<'_, Connection> {
        let mine = rayon::current_thread_index().unwrap_or(0) % self.connections.len();
        self.connections[mine].lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What SQLite finds wrong with the file, and rows that refer to nothing.
    pub fn integrity_faults(&self) -> Result<Vec<String>> {
        let connection = self.connection();
        let mut statement = connection.prepare(
            "SELECT * FROM pragma_integrity_check(20) WHERE integrity_check != 'ok'
             UNION ALL SELECT 'records have lost their source'
                 WHERE EXISTS (SELECT 1 FROM records WHERE source NOT IN (SELECT id FROM sources))
             UNION ALL SELECT 'ids are ahead of their counter'
                 WHERE (SELECT max(id) FROM records) > (SELECT last_record FROM counters)",
        )?;
        Ok(statement.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
    }
}

impl Drop for Snapshot {
    fn drop(&mut self) {
        for connection in self.connections.drain(..).rev() {
            self.database.release(connection.into_inner().unwrap_or_else(PoisonError::into_inner));
        }
    }
}
