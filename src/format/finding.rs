//! The types that all readers share: the options for reading, and the games and problems that are
//! found.

use encoding_rs::Encoding;

use crate::record::{Problem, Record, Skip};

/// One thing that a file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding<T = Record> {
    /// A game, perhaps damaged, with whatever was wrong with it.
    Game(T, Vec<Problem>),
    /// A game that cannot be stored at all.
    Rejected(Problem),
    /// A fault of the file that belongs to no one game.
    Problem(Problem),
    /// The file holds no games, for this reason.
    Skipped(Skip),
}

/// The format and the encoding in which a game was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileType {
    /// A short name, such as `pgn` or `xqf`.
    pub format: &'static str,
    /// The name of the encoding of its text, such as `Big5`.
    pub encoding: &'static str,
}

impl FileType {
    /// For a finding that is not a game.
    pub(crate) const NONE: FileType = FileType { format: "", encoding: "" };
}

/// How to read some bytes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reading {
    /// The encoding of text that is not marked as Unicode. By default it is worked out.
    pub encoding: Option<&'static Encoding>,
    /// How many lines of the file come before these bytes.
    pub lines_before: u32,
}

/// Receives what a reader finds, in order.
pub(super) type Sink<'a> = &'a mut dyn FnMut(Finding, FileType);

impl<T> Finding<T> {
    /// Converts the game, if this is one.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Finding<U> {
        match self {
            Finding::Game(game, problems) => Finding::Game(convert(game), problems),
            Finding::Rejected(problem) => Finding::Rejected(problem),
            Finding::Problem(problem) => Finding::Problem(problem),
            Finding::Skipped(reason) => Finding::Skipped(reason),
        }
    }

    /// Whether this takes a place in its file's count of games.
    pub fn is_counted(&self) -> bool {
        matches!(self, Finding::Game(..) | Finding::Rejected(_) | Finding::Skipped(Skip::Unwanted))
    }
}
