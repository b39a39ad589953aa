//! What can stop a job. Faults in the games themselves are problems, not errors.

use std::io;
use std::path::{Path, PathBuf};

use thiserror::Error;

use crate::book::BookError;
use crate::filters::FilterError;
use crate::format::write::{Format, StyleError, WriteError};
use crate::log::ChangeId;
use crate::record::GameId;
use crate::record::ProblemReport;
use crate::words::{Message, ToMessage, message};

/// The outcome of a job.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a job could not be done. Its message gives the cause; the remedy depends on the program,
/// which adds it.
#[derive(Debug, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the catalogue has each variant in words")]
#[error("{}", self.message())]
pub enum Error {
    Filter(#[from] FilterError),
    Style(#[from] StyleError),
    Request(#[from] BadRequest),
    NoDatabase(PathBuf),
    Foreign(PathBuf),
    Newer { path: PathBuf, found: u32 },
    CannotUpgrade(PathBuf),
    ReadOnly(PathBuf),
    Changed,
    Damaged(#[from] Fault),
    OutOfIds,
    NoSuchGame(GameId),
    NoSuchPlayer(String),
    NoGamesOf(String),
    NoSuchList(String),
    Unplugged { path: PathBuf, cause: io::Error },
    Unread(Box<ProblemReport>),
    NothingRead(Option<Box<Error>>),
    Refused(#[from] Refusal),
    SqlWrites,
    SqlSyntax(SqliteError),
    File { path: PathBuf, cause: io::Error },
    Output(io::Error),
    Interrupted,
    Sqlite(SqliteError),
    Write(#[from] WriteError),
    Book(#[from] BookError),
}

impl ToMessage for Error {
    fn message(&self) -> Message {
        match self {
            Self::Filter(fault) => fault.message(),
            Self::Style(fault) => fault.message(),
            Self::Request(fault) => fault.message(),
            Self::NoDatabase(path) => message!("error-no-database", path),
            Self::Foreign(path) => message!("error-foreign", path),
            Self::Newer { path, found } => message!("error-newer", path, found),
            Self::CannotUpgrade(path) => message!("error-cannot-upgrade", path),
            Self::ReadOnly(path) => message!("error-read-only", path),
            Self::Changed => message!("error-changed"),
            Self::Damaged(fault) => message!("error-damaged", fault),
            Self::OutOfIds => message!("error-out-of-ids"),
            Self::NoSuchGame(id) => message!("error-no-such-game", id),
            Self::NoSuchPlayer(name) => message!("error-no-such-player", name),
            Self::NoGamesOf(name) => message!("error-no-games-of", name),
            Self::NoSuchList(name) => message!("own-no-such-list", name),
            Self::Unplugged { path, cause } => message!("error-unplugged", path, cause),
            Self::Unread(report) => {
                message!("error-file", path = report.source, cause = report.problem)
            }
            Self::NothingRead(None) => message!("error-nothing-read"),
            Self::NothingRead(Some(cause)) => message!("error-nothing-read-because", cause),
            Self::Refused(refusal) => refusal.message(),
            Self::SqlWrites => message!("error-sql-writes"),
            Self::SqlSyntax(cause) => message!("error-sql-syntax", cause = cause.to_string()),
            Self::File { path, cause } => message!("error-file", path, cause),
            Self::Output(cause) => message!("error-output", cause),
            Self::Interrupted => message!("error-interrupted"),
            Self::Sqlite(cause) => message!("error-sqlite", cause = cause.to_string()),
            Self::Write(fault) => fault.message(),
            Self::Book(fault) => fault.message(),
        }
    }
}

/// What SQLite reported. [`Error::code`] tells the kinds apart.
#[derive(Debug, Error)]
#[error(transparent)]
pub struct SqliteError(pub(crate) rusqlite::Error);

#[doc(hidden)]
impl From<rusqlite::Error> for Error {
    fn from(cause: rusqlite::Error) -> Error {
        Error::Sqlite(SqliteError(cause))
    }
}

/// The kind of an [`enum@Error`], for a program to act on. `Display` gives a name such as `not-found`,
/// which later versions keep, whatever becomes of the messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum ErrorCode {
    /// A filter cannot be understood.
    BadFilter,
    /// Some other part of the request makes no sense.
    BadRequest,
    /// There is no such game or player.
    NotFound,
    /// There is no database at the path.
    NoDatabase,
    /// The file is another program's, or a later qiku's.
    WrongDatabase,
    /// The database cannot be written.
    ReadOnly,
    /// Another process is in the way. Trying again may help.
    Busy,
    /// The disk is full, or has failed.
    DiskFull,
    /// The database is damaged.
    Damaged,
    /// A game or a file could not be read as games.
    Unreadable,
    /// The output would replace a file, or its format cannot hold a game.
    Refused,
    /// The system could not open, read or write a file.
    File,
    /// The caller stopped the job.
    Interrupted,
    /// Any other failure.
    Failed,
}

/// A request that would do harm or makes no sense.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the catalogue has each variant in words")]
#[error("{}", self.message())]
pub enum BadRequest {
    NoFilter,
    NoPlayer,
    NoFolder,
    NoFileToSplit,
    NoPositionRows,
    NoPly,
    NoNearPosition,
    NoSheet,
    NothingToDraw,
    MergeInto(Format),
    TreeTooLarge(usize),
    NoSuchPly { id: GameId, plies: usize },
    FixedTag(String),
    TagName(String),
    NotAResult(String),
    NotADate(String),
    DifferentStarts(GameId, GameId),
    NothingToUndo,
    CannotUndo(ChangeId),
    SavedLine { line: usize, cause: String },
    NoSuchLine(GameId),
    NoMoveToVary(GameId),
    OtherStart(GameId),
    GlyphAtStart,
    NotAGlyph,
    NotOneGame(PathBuf),
    LongComment(usize),
    EmptyGame,
    ListName,
    ListExists(String),
    LongList(usize),
    NoSuchItem { list: String, items: usize },
}

impl ToMessage for BadRequest {
    fn message(&self) -> Message {
        match self {
            Self::NoFilter => message!("error-no-filter"),
            Self::NoPlayer => message!("error-no-player"),
            Self::NoFolder => message!("error-no-folder"),
            Self::NoFileToSplit => message!("error-no-file-to-split"),
            Self::NoPositionRows => message!("error-no-position-rows"),
            Self::NoNearPosition => message!("error-no-near-position"),
            Self::TreeTooLarge(most) => message!("error-tree-too-large", most),
            Self::NoSheet => message!("error-no-sheet"),
            Self::NothingToDraw => message!("error-nothing-to-draw"),
            Self::MergeInto(format) => message!("error-merge-into", format),
            Self::NoPly => message!("error-no-ply"),
            Self::NoSuchPly { id, plies } => message!("error-no-such-ply", id, plies),
            Self::FixedTag(name) => message!("error-fixed-tag", name),
            Self::TagName(name) => message!("error-tag-name", name),
            Self::NotAResult(text) => message!("error-not-a-result", text),
            Self::NotADate(text) => message!("error-not-a-date", text),
            Self::DifferentStarts(first, second) => {
                message!("error-different-starts", first, second)
            }
            Self::NothingToUndo => message!("error-nothing-to-undo"),
            Self::CannotUndo(id) => message!("error-cannot-undo", id = id.0),
            Self::SavedLine { line, cause } => message!("error-saved-line", line, cause),
            Self::NoSuchLine(id) => message!("own-no-such-line", id),
            Self::NoMoveToVary(id) => message!("own-no-move-to-vary", id),
            Self::OtherStart(id) => message!("own-other-start", id),
            Self::GlyphAtStart => message!("own-glyph-at-start"),
            Self::NotAGlyph => message!("own-not-a-glyph"),
            Self::NotOneGame(path) => message!("own-not-one-game", path),
            Self::LongComment(most) => message!("own-long-comment", most),
            Self::EmptyGame => message!("own-empty-game"),
            Self::ListName => message!("own-list-name"),
            Self::ListExists(name) => message!("own-list-exists", name),
            Self::LongList(most) => message!("own-long-list", most),
            Self::NoSuchItem { list, items } => message!("own-no-such-item", list, items),
        }
    }
}

/// Why an export is not written.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the catalogue has each variant in words")]
#[error("{}", self.message())]
pub enum Refusal {
    SecondXqfGame,
    NoXqfGame,
    Protected(PathBuf),
    Exists(PathBuf),
    NotAFile(PathBuf),
    LeftoverPiece(PathBuf),
}

impl ToMessage for Refusal {
    fn message(&self) -> Message {
        match self {
            Self::SecondXqfGame => message!("error-second-xqf-game"),
            Self::NoXqfGame => message!("error-no-xqf-game"),
            Self::Protected(path) => message!("error-protected", path),
            Self::Exists(path) => message!("error-exists", path),
            Self::NotAFile(path) => message!("error-not-a-file", path),
            Self::LeftoverPiece(path) => message!("error-leftover-piece", path),
        }
    }
}

/// Something wrong with what a database has stored.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the catalogue has each variant in words")]
#[error("{}", self.message())]
pub enum Fault {
    Sqlite(String),
    Record(GameId),
    IllegalMove(GameId),
    LostRecord(GameId),
    LostSource(GameId),
    Facts(GameId),
    Action(ChangeId),
    Problem(u32),
    Filters(String),
    Counter,
    Index { first: GameId, last: GameId },
    Count { indexed: u64, stored: u64 },
    Copies { first: GameId, last: GameId },
}

impl ToMessage for Fault {
    fn message(&self) -> Message {
        match self {
            Self::Sqlite(text) => message!("error-fault-sqlite", text),
            Self::Record(id) => message!("error-fault-record", id),
            Self::IllegalMove(id) => message!("error-fault-illegal-move", id),
            Self::LostRecord(id) => message!("error-fault-lost-record", id),
            Self::LostSource(id) => message!("error-fault-lost-source", id),
            Self::Facts(id) => message!("error-fault-facts", id),
            Self::Action(id) => message!("error-fault-action", id = id.0),
            Self::Problem(source) => message!("error-fault-problem", source),
            Self::Filters(text) => message!("error-fault-filters", text),
            Self::Counter => message!("error-fault-counter"),
            Self::Index { first, last } => message!("error-fault-index", first, last),
            Self::Count { indexed, stored } => message!("error-fault-count", indexed, stored),
            Self::Copies { first, last } => message!("error-fault-copies", first, last),
        }
    }
}

impl Error {
    /// Attaches a path to an error of the file system.
    pub(crate) fn at(path: &Path) -> impl FnOnce(io::Error) -> Error {
        move |cause| Error::File { path: path.to_owned(), cause }
    }

    /// Its kind.
    pub fn code(&self) -> ErrorCode {
        use rusqlite::ErrorCode as Sqlite;
        match self {
            Self::Filter(_) => ErrorCode::BadFilter,
            Self::Style(_)
            | Self::Request(_)
            | Self::Book(BookError::WrongGame { .. } | BookError::SideInSuite) => {
                ErrorCode::BadRequest
            }
            Self::NoSuchGame(_)
            | Self::NoSuchPlayer(_)
            | Self::NoGamesOf(_)
            | Self::NoSuchList(_) => ErrorCode::NotFound,
            Self::NoDatabase(_) => ErrorCode::NoDatabase,
            Self::Foreign(_) | Self::Newer { .. } => ErrorCode::WrongDatabase,
            Self::CannotUpgrade(_) | Self::ReadOnly(_) => ErrorCode::ReadOnly,
            Self::Changed => ErrorCode::Busy,
            Self::Damaged(_) => ErrorCode::Damaged,
            Self::Unread(_) | Self::NothingRead(_) => ErrorCode::Unreadable,
            Self::Refused(_)
            | Self::SqlWrites
            | Self::Write(WriteError::Unencodable { .. } | WriteError::Unfit { .. }) => {
                ErrorCode::Refused
            }
            Self::Unplugged { .. }
            | Self::File { .. }
            | Self::Output(_)
            | Self::Book(BookError::Io(_) | BookError::Scratch(_)) => ErrorCode::File,
            Self::Interrupted => ErrorCode::Interrupted,
            Self::Sqlite(SqliteError(cause)) => match cause.sqlite_error_code() {
                Some(Sqlite::DiskFull | Sqlite::SystemIoFailure) => ErrorCode::DiskFull,
                Some(Sqlite::DatabaseBusy | Sqlite::DatabaseLocked) => ErrorCode::Busy,
                Some(Sqlite::DatabaseCorrupt) => ErrorCode::Damaged,
                _ => ErrorCode::Failed,
            },
            Self::OutOfIds | Self::SqlSyntax(_) | Self::Write(_) | Self::Book(_) => {
                ErrorCode::Failed
            }
        }
    }

    /// Whether the caller asked for something that makes no sense, as opposed to a job that failed.
    pub fn is_usage(&self) -> bool {
        matches!(self.code(), ErrorCode::BadFilter | ErrorCode::BadRequest)
    }
}
