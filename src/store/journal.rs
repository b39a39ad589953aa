//! Chooses between SQLite's two ways of making a transaction safe.
//!
//! A database normally has a *write-ahead log*, with which searches and a writer never wait for each
//! other. But each page is then written twice, to the log and to the database. A *rollback journal*
//! writes new pages once, so a long run changes to one while nobody else has the database open.
//! Whoever comes meanwhile turns the log on again between two batches, as does the next command
//! after a run that was killed.
//!
//! On a network disk the log is not safe, and a database that was written there does without it.

use std::thread::sleep;
use std::time::{Duration, Instant};

use rusqlite::{Connection, ErrorCode};

use super::connect::{PATIENCE, RETRY_PAUSE};

pub(super) fn has_log(connection: &Connection) -> rusqlite::Result<bool> {
    connection.query_row("PRAGMA journal_mode", [], |row| Ok(row.get_ref(0)?.as_str()? == "wal"))
}

/// SQLite changes the mode only for a database that nobody else is using, and does not wait for that.
fn change_mode(connection: &Connection, mode: &str, patience: Duration) -> rusqlite::Result<()> {
    let deadline = Instant::now() + patience;
    loop {
        match connection.execute_batch(&format!("PRAGMA journal_mode = {mode}")) {
            Err(error) if is_busy(&error) && Instant::now() < deadline => sleep(RETRY_PAUSE),
            outcome => return outcome,
        }
    }
}

fn is_busy(error: &rusqlite::Error) -> bool {
    error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy)
}

pub(super) fn start_log(connection: &Connection) -> rusqlite::Result<()> {
    change_mode(connection, "WAL", PATIENCE)
}

/// Changes to a rollback journal once all other connections have closed.
pub(super) fn give_up_log(connection: &Connection) -> rusqlite::Result<()> {
    change_mode(connection, "DELETE", PATIENCE)
}

/// Changes to a rollback journal, unless another connection is open.
pub(super) fn leave_log_if_alone(connection: &Connection) -> rusqlite::Result<()> {
    change_mode(connection, "DELETE", Duration::ZERO)
        .or_else(|error| if is_busy(&error) { Ok(()) } else { Err(error) })
}

/// Turns the log on again if a long run has left it. The database must have today's format.
pub(super) fn return_to_log(connection: &Connection) -> rusqlite::Result<()> {
    if !has_log(connection)?
        && connection.query_row("SELECT uses_log FROM counters", [], |row| row.get(0))?
    {
        start_log(connection)?;
    }
    Ok(())
}
