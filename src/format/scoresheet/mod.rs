//! The scoresheet: one game as written, split into items but not yet played on a board.
//!
//! Every reader fills one. Its game, dialect and start are then settled by playing it.

mod compose;
mod conclude;
mod replay;
mod settle;
mod sheet;
mod start;

pub(super) use compose::{Composer, Links, ROOT};
pub(super) use sheet::{Item, Kind, Scoresheet, line_moves};
pub(super) use start::Variant;
