//! The position index: segments of sorted games, with their postings and columns. No SQL.
//!
//! A segment covers up to 32,768 records. Its postings and columns follow from those and from a
//! user's joined names, so merging, deleting, checking and repairing are all one operation: build it
//! again. Which of its records are copies depends on other segments too, and is worked out afterwards.
//!
//! Within a segment games are *ranked* by start position and moves, like words in a dictionary.
//! Games that share an opening are then neighbours, and only the first of them posts each shared
//! position. A search replays that one game, which makes the answer exact however short the key,
//! and the [`Column::Shared`] column extends the match to its neighbours. The start position of
//! a million games costs one replay per segment.

mod build;
mod column;
mod copies;
mod game;
mod interner;
mod numbers;
mod part;
mod postings;
mod segment;
mod signature;
mod summary;
mod tags;
mod trace;

pub use build::{Built, SEGMENT_GAMES, SEGMENT_PLIES, build, build_columns};
pub use column::{Column, Dictionary, Flags};
pub(crate) use copies::regroup;
pub use copies::{CopyKeys, Duplicate, EarlierSegment, Scope, keys_of, records_with_keys};
pub use game::IndexedGame;
pub(crate) use interner::Interner;
pub use numbers::Numbers;
pub use part::{OverviewKind, Part, SegmentParts, SpellingColumn};
pub use segment::{Extent, Segment, SegmentId, Storage};
pub use signature::{Signature, SignatureKind, shape};
pub use summary::{StoredStatus, Summary, fact_number};
pub use tags::TagColumn;

/// Raised whenever the same records would give another index: its layout, the facts, how names
/// fold, the rule for copies, the openings. The index is then built again when it is next opened.
pub const VERSION: i64 = 6;
