//! Text to moves, and moves back to text.
//!
//! Reading has three steps. [`Written`] is a move's spelling, known without the game. A
//! [`Dialect`] says what its letters and numbers mean, which gives a [`Description`]. The
//! description is then resolved against a position, or held against a move that was played.
//!
//! Moves come in two families. Algebraic ones name squares (SAN, LAN, UCI, ICCS). Relative ones
//! have four parts as the mover sees them (Chinese, WXF, Vietnamese).

mod algebraic;
mod chinese;
mod description;
mod dialect;
mod language;
mod latin;
mod letters;
mod line;
pub(crate) mod numerals;
mod relative;
mod resemblance;
mod resolve;
mod vietnamese;
mod write;
mod written;

pub use description::Description;
pub use dialect::Dialect;
pub use language::Letters;
pub use letters::narrow;
pub(crate) use resemblance::{resembles_move, resembles_spaced_move};
pub use resolve::MoveError;
pub use write::Notation;
pub use written::{Family, Written};

/// The relative moves' own words, whose bytes tell one Chinese encoding from another.
pub(crate) const DIRECTION_WORDS: [&str; 4] = ["平", "进", "進", "退"];
