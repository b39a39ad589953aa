//! qiku (棋库) reads xiangqi and chess games in the formats and encodings that collectors have,
//! keeps them in one SQLite database, finds them by position or by moves, and writes them out.
//!
//! # Notation
//!
//! ```
//! use qiku::notation::{Dialect, Notation, Written};
//! use qiku::rules::{Game, Position};
//!
//! let position = Position::usual(Game::Xiangqi);
//! let (written, _length) = Written::read("炮二平五").unwrap();
//! let played = Dialect::XIANGQI.resolve(&position, &written, std::iter::empty())?;
//! assert_eq!(played.coordinates(Game::Xiangqi), "h2e2");
//! assert_eq!(Notation::Wxf.write(&position, played), "C2.5");
//! # Ok::<(), qiku::notation::MoveError>(())
//! ```
//!
//! # Reading a file's bytes
//!
//! ```
//! use qiku::format::{self, Finding, Reading};
//!
//! let mut games = Vec::new();
//! format::read("1. e4 e5 (1... c5) 2. Nf3 *".as_bytes(), Reading::default(), |finding, _| {
//!     if let Finding::Game(record, _problems) = finding {
//!         games.push(record);
//!     }
//! });
//! assert_eq!(games[0].tree.main_line().len(), 3);
//! assert_eq!(games[0].tree.variation_plies(), 1);
//! ```
//!
//! # The games of a path, and their positions
//!
//! ```
//! for game in qiku::games("sample_data/chess") {
//!     let entry = game?;
//!     for here in entry.record.positions().filter(|here| !here.comments.is_empty()) {
//!         println!("{:?} at ply {}: {}", entry.facts().heading(), here.ply, here.comments.join(" "));
//!     }
//! }
//! # Ok::<(), qiku::Error>(())
//! ```
//!
//! # Index, search, explore and export
//!
//! ```
//! use qiku::{Database, Destination, ExportOptions, Filters, IndexOptions, Order};
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("games.db");
//! let database = Database::create(path)?;
//! database.index(&["sample_data".into()], &IndexOptions::default(), &())?;
//!
//! let filters = Filters { moves: Some("炮二平五 马８进７".into()), ..Filters::default() };
//! for found in database.search(&filters, Order::default())?.into_iter().take(10) {
//!     let (hit, entry) = found?;
//!     println!("game {} reaches it at ply {}", entry.id, hit.ply);
//! }
//! assert_eq!(database.explore(&filters)?.moves[0].played.coordinates(qiku::rules::Game::Xiangqi), "h0g2");
//!
//! let mut pgn = Vec::new();
//! database.export(&filters, &ExportOptions::default(), Destination::Stream(&mut pgn), &())?;
//! assert!(String::from_utf8(pgn)?.contains("1. 炮二平五 马８进７"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Threads
//!
//! qiku uses as many threads as rayon's global pool has, and can be called from that pool's. Writers
//! of one database wait for each other, so start them in turn or from plain threads.

#![warn(missing_docs)]
#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, unused_imports, reason = "some helpers serve only the program and its page")
)]

mod arena;
pub mod book;
pub mod diagram;
pub mod format;
pub mod json;
pub mod notation;
pub mod opening;
pub mod record;
pub mod report;
pub mod rules;
pub mod words;

#[cfg(feature = "cli")]
mod cli;
mod curate;
mod error;
mod export;
mod filters;
mod index;
mod ingest;
mod log;
mod page;
mod parallel;
mod paths;
mod progress;
mod query;
mod source;
mod store;
#[cfg(feature = "cli")]
mod web;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::{read_export_options, run as run_program};

pub use curate::{Applied, ItemPlace, PastChange, Selection, TagEdit, read_glyph};
pub use error::{BadRequest, Error, ErrorCode, Fault, Refusal, Result, SqliteError};
pub use export::{
    Batching, Destination, ExportOptions, Exported, GameSet, GameSource, IfExists, SplitPart,
    Thinning, convert, save,
};
pub use filters::{
    EvalFilter, Field, FilterError, FilterErrorKind, Filters, MaterialFilter, MoveText,
    OpeningFilter, Pattern, PlayerResult, SourceFilter, TagFilter, TextFilter, read_fen, read_line,
    read_switch, resolve_moves,
};
pub use format::write::{
    Affected, Cell, Column, ColumnType, Format, Loss, Losses, Obstacle, RowDetails, Rows, Style,
    StyleError, Table, TableColumn, TensorRow, Tensors, Values, Vocabulary, WriteError, glyph_text,
};
pub use ingest::{Doubt, IndexOptions, IndexSummary, Repaired, Spared, SummaryLine};
pub use log::{Action, ActionState, ChangeId};
pub use paths::{canonical, safe_name};
pub use progress::{Observer, Progress};
pub use query::{
    Conflict, Continuation, Copies, CopiesWanted, Exploration, ExploreOptions, Grouping, Hit,
    MatchIter, Matches, Novelty, OpeningRow, Order, People, Player, PlayerList, Provenance,
    Repertoire, Sort, Stats, Suggestion, Tally,
};
pub use record::{FindingKind, ProblemReport};
pub use source::{FilePiece, ReadSummary, Shard, divide, games, only_game};
pub use store::{Database, Interest, Value};
pub use words::{Language, Message, ToMessage};
