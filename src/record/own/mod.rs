//! A user's own notes on a game, and the positions that a user has put into lists.
//!
//! These are kept in the log of actions, and never in the game's file. The file may be corrected
//! later, so each names its place by the moves that lead there, and is looked for again whenever
//! the game is read.

mod line;
mod merging;
mod notes;

use serde::Serialize;

pub use self::line::GameLine;
pub(crate) use self::line::{find_step, moves_to_step};
pub(crate) use self::merging::new_notes;
pub use self::notes::Note;
pub(crate) use self::notes::annotate;
use super::GameId;
use crate::rules::Move;

/// What to say of one move, for [`Database::annotate`](crate::Database::annotate).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NoteEdit {
    /// The moves from the game's start up to it. Those that the game lacks become a variation.
    pub moves: Vec<Move>,
    /// Replaces the user's comment on that move. An empty one deletes it.
    pub comment: Option<String>,
    /// Replaces the user's glyph: 1 is `!`, 2 is `?`, and 0 deletes it.
    pub glyph: Option<u8>,
}

/// One of a user's notes, as it stands in its game now.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlacedNote {
    /// The moves from the game's start up to the note. `None` if the game no longer has its move.
    pub moves: Option<Vec<Move>>,
    /// The note as it was made.
    pub note: Note,
}

/// A named list of games and positions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct GameList {
    /// Its name.
    pub name: String,
    /// Its items, in the user's order.
    pub items: Vec<ListItem>,
    /// How many more it has whose games are removed, or not stored yet.
    pub absent: usize,
}

/// A game in a list, or a position within one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ListItem {
    /// The record.
    pub id: GameId,
    /// The moves that led to the position when it was added. `None` for the whole game.
    pub position: Option<GameLine>,
}
