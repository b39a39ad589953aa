//! What can stop a job. Faults in the games themselves are problems, not errors.

use std::io;
use std::path::{Path, PathBuf};

use thiserror::Error;

use crate::format::write::WriteError;
use crate::record::GameId;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a job could not be done. Each message names the cause and, where it can, the remedy.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum Error {
    /// A filter or an option makes no sense.
    #[error("{0}")]
    Usage(String),
    #[error("there is no database at {}; make one with `qiku index FOLDER`, or name another with --db", .0.display())]
    NoDatabase(PathBuf),
    #[error("{} is not a qiku database, and was left as it is; name another with --db", .0.display())]
    Foreign(PathBuf),
    #[error("{} has format {found}, from a newer qiku, and was left as it is; upgrade qiku", path.display())]
    Newer { path: PathBuf, found: u32 },
    #[error("the database is damaged: {0}; `qiku check --repair` rebuilds its index")]
    Corrupt(String),
    #[error("there is no game {0}; `qiku search` lists the ids")]
    NoSuchGame(GameId),
    /// Going on would risk something that the user has.
    #[error("{0}")]
    Refused(String),
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error("cannot write the output: {0}")]
    Output(io::Error),
    #[error("interrupted")]
    Interrupted,
    #[error("{}", describe(.0))]
    Sqlite(rusqlite::Error),
    #[error(transparent)]
    Write(#[from] WriteError),
}

impl Error {
    /// Attaches a path to an error of the file system.
    pub(crate) fn at(path: &Path) -> impl FnOnce(io::Error) -> Error {
        move |cause| Error::File { path: path.to_owned(), cause }
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Error {
        Error::Sqlite(error)
    }
}

fn describe(error: &rusqlite::Error) -> String {
    use rusqlite::ErrorCode::*;
    let remedy = match error.sqlite_error_code() {
        Some(DiskFull | SystemIoFailure) => {
            "; the games stored so far are safe, so make room and run the same command again"
        }
        Some(DatabaseBusy | DatabaseLocked) => {
            "; another program is writing to it, so try again when that is done"
        }
        Some(DatabaseCorrupt) => "; `qiku check` says more",
        _ => "",
    };
    format!("database: {error}{remedy}")
}
