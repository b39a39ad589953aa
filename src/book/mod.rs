//! Opening books: games merged by position, and written for engines, match runners or people.
//!
//! ```
//! use qiku::Language;
//! use qiku::book::{BookBuilder, BookFormat, BookOptions};
//! use qiku::record::Outcome;
//! use qiku::rules::{Game, Move, Square};
//!
//! let (format, game, language) = (BookFormat::Polyglot, Game::Chess, Language::English);
//! let options = BookOptions { format, game, depth: 20, min_games: 1, side: None, language };
//! let book = BookBuilder::new(options)?;
//! let e4 = Move::new(Square::new(4, 1), Square::new(4, 3));
//! book.add([([e4], Outcome::RedWon), ([e4], Outcome::Draw)])?;
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("book.bin");
//! let summary = book.finish(&path)?;
//! assert_eq!((summary.games, summary.positions, summary.moves), (2, 1, 1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Each game becomes a row for each of its positions. The rows are sorted by key in bounded
//! memory, which brings every position's moves together, and each format is written from that stream.

mod board;
mod epd;
mod moves;
mod obk;
mod polyglot;
mod sorter;
#[cfg(test)]
mod tests;
mod tree;

use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use strum::{Display, VariantArray};
use thiserror::Error;

use self::board::ObkBoard;
use self::epd::Suite;
use self::moves::MoveTable;
use crate::format::write::{Format, WriteError};
use crate::opening::PolyglotBoard;
use crate::record::Outcome;
use crate::rules::{Game, Move, Side};
use crate::words::{Language, Message, ToMessage, message};

/// A kind of book.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "UPPERCASE")]
pub enum BookFormat {
    /// The book of chess engines.
    #[strum(serialize = "Polyglot")]
    Polyglot,
    /// The book of xiangqi programs, an SQLite file.
    Obk,
    /// The distinct positions at one depth, as a suite for engine matches.
    Epd,
    /// One tree of variations, with figures in its comments.
    Pgn,
    /// The same tree, for xiangqi programs.
    Xqf,
}

crate::words::argument_as_typed!(BookFormat);

impl BookFormat {
    /// The format that a file's name asks for.
    pub fn of_path(path: &Path) -> Option<BookFormat> {
        let extension = path.extension()?;
        let mut formats = BookFormat::VARIANTS.iter().copied();
        formats.find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }

    /// The extension of its files, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            BookFormat::Polyglot => "bin",
            BookFormat::Obk => "obk",
            BookFormat::Epd => "epd",
            BookFormat::Pgn => "pgn",
            BookFormat::Xqf => "xqf",
        }
    }

    /// The one game that the format holds, unless it holds either.
    pub fn only_game(self) -> Option<Game> {
        match self {
            BookFormat::Polyglot => Some(Game::Chess),
            BookFormat::Obk | BookFormat::Xqf => Some(Game::Xiangqi),
            BookFormat::Epd | BookFormat::Pgn => None,
        }
    }
}

/// What goes into a book.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BookOptions {
    /// What to write.
    pub format: BookFormat,
    /// The game of every line that will be added.
    pub game: Game,
    /// How many plies of each game count.
    pub depth: usize,
    /// The fewest games in which a move must be played, or a position of a suite reached.
    pub min_games: u64,
    /// Keeps only this side's moves. A tree also keeps the other side's that lead to them.
    pub side: Option<Side>,
    /// The language of a tree's comments.
    pub language: Language,
}

/// What a finished book holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BookSummary {
    /// The games that were added.
    pub games: u64,
    /// The positions that have a move, or the lines of a suite.
    pub positions: u64,
    /// The moves. A suite has none.
    pub moves: u64,
    /// The positions left out of an OBK book because their keys would be stored as NaN.
    pub unwritable_positions: u64,
}

/// Why a book cannot be made.
#[derive(Debug, Error)]
#[non_exhaustive]
#[error("{}", self.message())]
pub enum BookError {
    /// The format is the other game's.
    WrongGame {
        /// The format that was asked for.
        format: BookFormat,
        /// The game that it cannot hold.
        game: Game,
    },
    /// One side's moves were asked of a format that has no moves.
    SideInSuite,
    /// Nothing is left to write, and no file was made.
    Empty,
    /// The tree has more moves than one game may.
    TreeTooLarge {
        /// The most moves of a tree.
        limit: usize,
    },
    /// A line that was added is not legal from the usual start.
    IllegalMove,
    /// The temporary files, in which positions are sorted, failed.
    Scratch(io::Error),
    /// The book's own file failed.
    Io(#[from] io::Error),
    /// The tree could not be put into PGN or XQF.
    Tree(#[from] WriteError),
}

/// An OBK book is an SQLite file, so SQLite's failure is that file's.
#[doc(hidden)]
impl From<rusqlite::Error> for BookError {
    fn from(cause: rusqlite::Error) -> BookError {
        BookError::Io(io::Error::other(cause))
    }
}

impl ToMessage for BookError {
    fn message(&self) -> Message {
        match self {
            Self::WrongGame { format, game } => message!("error-book-wrong-game", format, game),
            Self::SideInSuite => message!("error-book-side-in-suite"),
            Self::Empty => message!("error-book-empty"),
            Self::TreeTooLarge { limit } => message!("error-book-tree-too-large", limit),
            Self::IllegalMove => message!("error-book-illegal-move"),
            Self::Scratch(cause) => message!("error-book-scratch", cause),
            Self::Io(cause) => message!("error-book-write", cause),
            Self::Tree(fault) => fault.message(),
        }
    }
}

/// Merges games into a book. Any number of threads may [`add`](BookBuilder::add) to it at once,
/// and the book does not depend on their order.
pub struct BookBuilder {
    options: BookOptions,
    games: AtomicU64,
    contents: Contents,
}

enum Contents {
    Moves(MoveTable),
    BookPositions(Suite),
}

impl BookBuilder {
    /// An empty book, if the options go together.
    pub fn new(options: BookOptions) -> Result<BookBuilder, BookError> {
        let BookOptions { format, game, side, .. } = options;
        if format.only_game().is_some_and(|only| only != game) {
            return Err(BookError::WrongGame { format, game });
        }
        let contents = match format {
            BookFormat::Epd if side.is_some() => return Err(BookError::SideInSuite),
            BookFormat::Epd => Contents::BookPositions(Suite::new(options)),
            // A tree needs both sides' moves to get anywhere.
            BookFormat::Pgn | BookFormat::Xqf => {
                Contents::Moves(MoveTable::new(BookOptions { side: None, ..options }))
            }
            BookFormat::Polyglot | BookFormat::Obk => Contents::Moves(MoveTable::new(options)),
        };
        Ok(BookBuilder { options, games: AtomicU64::new(0), contents })
    }

    /// Adds a batch of games: each a legal main line from the usual start, and its result.
    /// A line counts up to its first null move.
    pub fn add<Line: AsRef<[Move]>>(
        &self,
        games: impl IntoIterator<Item = (Line, Outcome)>,
    ) -> Result<(), BookError> {
        let mut count = 0;
        let games = games.into_iter().inspect(|_| count += 1);
        match (&self.contents, self.options.game) {
            (Contents::BookPositions(suite), _) => suite.add(games)?,
            (Contents::Moves(table), Game::Chess) => table.add::<PolyglotBoard>(games)?,
            (Contents::Moves(table), Game::Xiangqi) => table.add::<ObkBoard>(games)?,
        }
        self.games.fetch_add(count, Ordering::Relaxed);
        Ok(())
    }

    /// Writes the book to a file, replacing any that is there.
    pub fn finish(self, path: &Path) -> Result<BookSummary, BookError> {
        let (options, games) = (self.options, self.games.into_inner());
        let written = match self.contents {
            Contents::BookPositions(suite) => suite.write(path)?,
            Contents::Moves(table) => {
                let positions = table.finish()?;
                match options.format {
                    BookFormat::Polyglot => polyglot::write(positions, path)?,
                    BookFormat::Obk => obk::write(positions, path)?,
                    BookFormat::Xqf => tree::write(positions, options, games, Format::Xqf, path)?,
                    _ => tree::write(positions, options, games, Format::Pgn, path)?,
                }
            }
        };
        Ok(BookSummary { games, ..written })
    }
}

/// The moves of a line that count: up to the depth, and up to a null move.
fn counted(line: &[Move], depth: usize) -> &[Move] {
    let line = &line[..line.len().min(depth)];
    &line[..line.iter().position(|&played| played == Move::PASS).unwrap_or(line.len())]
}
