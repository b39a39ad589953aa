//! The user's own notes, lists and games.

pub mod games;
pub mod lists;
pub mod notes;

use crate::record::{Entry, GameId};
use crate::resolve_moves;
use crate::rules::Move;

use super::failure::Failure;
use super::library::Library;

/// A record, and the moves that a text gives from its start.
fn line_in(library: &Library, id: GameId, text: &str) -> Result<(Entry, Vec<Move>), Failure> {
    let entry = library.database.entry(id)?;
    if text.trim().is_empty() {
        return Ok((entry, Vec::new()));
    }
    let (_, moves) = resolve_moves(text, entry.record.start.position().ok().as_slice())?;
    Ok((entry, moves))
}
