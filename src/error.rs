//! What can stop a job. Faults in the games themselves are problems, not errors.

use std::io;
use std::path::{Path, PathBuf};

use thiserror::Error;

use crate::book::BookError;
use crate::format::write::{StyleError, WriteError};
use crate::query::FilterError;
use crate::record::GameId;
use crate::source::Report;

/// The outcome of a job.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a job could not be done. `Display` gives the cause in English; the remedy depends on the
/// program, which adds it.
#[derive(Debug, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what it is")]
pub enum Error {
    #[error(transparent)]
    Filter(#[from] FilterError),
    #[error(transparent)]
    Style(#[from] StyleError),
    #[error(transparent)]
    Request(#[from] BadRequest),
    #[error("there is no database at {}", .0.display())]
    NoDatabase(PathBuf),
    #[error("{} is not a qiku database, and was left as it is", .0.display())]
    Foreign(PathBuf),
    #[error("{} has format {found}, from a newer qiku, and was left as it is", path.display())]
    Newer { path: PathBuf, found: u32 },
    #[error("{} is from an earlier qiku, and cannot be upgraded where it is read-only", .0.display())]
    CannotUpgrade(PathBuf),
    #[error("{} is read-only", .0.display())]
    ReadOnly(PathBuf),
    #[error("the database changed while it was being read")]
    Changed,
    #[error("the database is damaged: {0}")]
    Damaged(#[from] Fault),
    #[error("the database has used all of its ids")]
    OutOfIds,
    #[error("there is no game {0}")]
    NoSuchGame(GameId),
    #[error("no player is called `{0}`")]
    NoSuchPlayer(String),
    #[error("no game of `{0}` matches, so there is nothing to report")]
    NoGamesOf(String),
    #[error("{}: {cause}; nothing was pruned, as its disk may only be unplugged", path.display())]
    Unplugged { path: PathBuf, cause: io::Error },
    #[error("{}: {}", .0.source, .0.problem)]
    Unread(Box<Report>),
    #[error("no game was read, so nothing was written{}", .0.as_ref().map_or(String::new(), |cause| format!("; {cause}")))]
    NothingRead(Option<Box<Error>>),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("the statement would change the database")]
    SqlWrites,
    #[error("SQL: {0}")]
    SqlSyntax(rusqlite::Error),
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error("cannot write the output: {0}")]
    Output(io::Error),
    #[error("interrupted")]
    Interrupted,
    #[error("database: {0}")]
    Sqlite(#[from] rusqlite::Error),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error(transparent)]
    Book(#[from] BookError),
}

/// A request that would do harm or makes no sense.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what it is")]
pub enum BadRequest {
    #[error("no filter says which games are meant")]
    NoFilter,
    #[error("a report is about one player, and none is named")]
    NoPlayer,
    #[error("one record of each game would be changed, and its copies left")]
    OnlyOneCopy,
    #[error("only an export to a folder can keep the sources' folders")]
    NoFolder,
    #[error("only a file that holds many games, and is no sheet, can be split")]
    NoFileToSplit,
    #[error("only rows of positions can be thinned by ply, sampled or made distinct")]
    NoPositionRows,
    #[error("a match has a ply only with a filter on a position or on moves")]
    NoPly,
    #[error("game {id} has only {plies} plies")]
    NoSuchPly { id: GameId, plies: usize },
    #[error("the tag {0} says how the moves are read, and cannot be edited")]
    FixedTag(String),
    #[error("`{0}` is not the name of a tag")]
    TagName(String),
    #[error("`{0}` is not a result such as 1-0, 0-1, 1/2-1/2 or *")]
    NotAResult(String),
    #[error("`{0}` is not a date such as 1999, 1999-05 or 1999-05-22")]
    NotADate(String),
    #[error("games {0} and {1} start from different positions, so they cannot be copies")]
    DifferentStarts(GameId, GameId),
    #[error("there is no edit to take back")]
    NothingToUndo,
    #[error("line {line} is not a saved correction: {cause}")]
    SavedLine { line: usize, cause: String },
}

/// Why an export is not written.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what it is")]
pub enum Refusal {
    #[error("an XQF file holds one game")]
    SecondXqfGame,
    #[error("no game matches, and an XQF file must hold one")]
    NoXqfGame,
    #[error("{} is a database or is being read, and is never replaced", .0.display())]
    Protected(PathBuf),
    #[error("{} exists", .0.display())]
    Exists(PathBuf),
    #[error("{} is not a plain file", .0.display())]
    NotAFile(PathBuf),
    #[error("{} is left from an earlier export, and would pass for part of this one", .0.display())]
    LeftoverPiece(PathBuf),
}

/// Something wrong with what a database has stored.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what it is")]
pub enum Fault {
    #[error("SQLite reports: {0}")]
    Sqlite(String),
    #[error("game {0} has changed since it was stored")]
    Record(GameId),
    #[error("game {0} has an illegal move")]
    IllegalMove(GameId),
    #[error("game {0} is in the index but not stored")]
    LostRecord(GameId),
    #[error("game {0} has lost its file's name")]
    LostSource(GameId),
    #[error("the facts kept for game {0} are not those of its tags and edits")]
    Facts(GameId),
    #[error("a problem of source {0} cannot be read")]
    Problem(u32),
    #[error("the filters of a file cannot be read: {0}")]
    Filters(String),
    #[error("ids are ahead of their counter")]
    Counter,
    #[error("the index of games {first} to {last} does not agree with them")]
    Index { first: GameId, last: GameId },
    #[error("the index holds {indexed} games, and {stored} are stored")]
    Count { indexed: u64, stored: u64 },
    #[error("the copies of games {first} to {last} are grouped wrongly")]
    Copies { first: GameId, last: GameId },
}

impl Error {
    /// Attaches a path to an error of the file system.
    pub(crate) fn at(path: &Path) -> impl FnOnce(io::Error) -> Error {
        move |cause| Error::File { path: path.to_owned(), cause }
    }

    /// Whether the caller asked for something that makes no sense, as opposed to a job that failed.
    pub fn is_usage(&self) -> bool {
        matches!(
            self,
            Error::Filter(_)
                | Error::Style(_)
                | Error::Request(_)
                | Error::Book(BookError::WrongGame { .. } | BookError::SideInSuite)
        )
    }
}
