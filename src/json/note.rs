//! One of a user's own notes.

use serde::Serialize;

use crate::record::PlacedNote;
use crate::rules::Game;

#[derive(Debug, Serialize)]
pub struct NoteJson<'a> {
    /// Null if the game no longer has the note's move.
    pub moves: Option<Vec<String>>,
    pub own_plies: u32,
    pub comment: Option<&'a str>,
    pub glyph: Option<u8>,
}

impl NoteJson<'_> {
    pub fn new(PlacedNote { moves, note }: &PlacedNote, game: Game) -> NoteJson<'_> {
        NoteJson {
            moves: moves
                .as_ref()
                .map(|moves| moves.iter().map(|played| played.coordinates(game)).collect()),
            own_plies: note.own_plies,
            comment: note.comment.as_deref(),
            glyph: note.glyph,
        }
    }
}
