//! Writes and deletes the user's comments, glyphs and variations.

use axum::http::StatusCode;
use serde::{Deserialize, Serialize};

use crate::message;
use crate::record::own::find_step;
use crate::record::{GameId, GameLine, NoteEdit, PlacedNote, Record};
use crate::web::failure::Failure;
use crate::web::library::Library;
use crate::web::parameters::{Parameters, Query};
use crate::web::paste::PastedGames;
use crate::web::upkeep::records::Id;
use crate::web::upkeep::{ChangeAnswer, from_json, make_change};

/// A record, and the moves from its start up to the one that a note is about.
pub struct NotePlace(GameId, String);

impl Query for NotePlace {
    fn take(parameters: &mut Parameters) -> Result<NotePlace, Failure> {
        Ok(NotePlace(Id::take(parameters)?.0, parameters.text("moves")?.unwrap_or_default()))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NoteBody {
    comment: Option<String>,
    glyph: Option<u8>,
    /// The user's comment as it was when the typing began.
    was: Option<String>,
}

/// One of the user's notes on a game.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OwnNote {
    /// Its place in the game's steps. It is null if the game no longer has its move.
    at: Option<usize>,
    /// Just as it was typed. If its move is gone, that move comes first.
    comment: Option<String>,
    glyph: Option<u8>,
    /// What `delete-note` takes as its body.
    line: GameLine,
}

/// `record` has the notes in its tree.
pub fn describe(PlacedNote { moves, note }: PlacedNote, record: &Record) -> OwnNote {
    let at = moves.map(|moves| find_step(record.tree.steps(), &moves).1.map_or(0, |step| step + 1));
    let comment = if at.is_some() { note.comment.clone() } else { Some(note.as_comment(record).1) };
    OwnNote { at, comment, glyph: note.glyph, line: note.line }
}

/// Refuses to replace a comment that has changed since the typing began, as in another tab.
pub fn write(
    library: &Library,
    NotePlace(id, text): NotePlace,
    body: &[u8],
) -> Result<ChangeAnswer, Failure> {
    let NoteBody { comment, glyph, was } = from_json(body, r#"{"comment": "好棋", "glyph": 1}"#)?;
    let moves = library.database.moves_to(id, 0, &text)?;
    let here = library
        .database
        .notes(id)?
        .into_iter()
        .find(|placed| placed.moves.as_ref() == Some(&moves));
    let stored = here.and_then(|placed| placed.note.comment).unwrap_or_default();
    if was.is_some_and(|was| was != stored)
        && comment.as_deref().is_some_and(|text| text.trim() != stored)
    {
        return Err(Failure::new(StatusCode::CONFLICT, message!("coach-note-changed")));
    }
    make_change(library, || {
        library.database.annotate(id, &[NoteEdit { moves, comment, glyph }], &())
    })
}

/// With a body, it deletes the note that was made on that line, and whose move is gone.
pub fn delete(
    library: &Library,
    NotePlace(id, text): NotePlace,
    body: &[u8],
) -> Result<ChangeAnswer, Failure> {
    if !body.is_empty() {
        let line: GameLine = from_json(body, r#"{"fen": null, "moves": "h2e2"}"#)?;
        return make_change(library, || library.database.delete_note(id, &line, &()));
    }
    let moves = library.database.moves_to(id, 0, &text)?;
    make_change(library, || library.database.delete_notes(id, &moves, &()))
}

/// The body is an annotated game.
pub fn merge(library: &Library, Id(id): Id, text: &[u8]) -> Result<ChangeAnswer, Failure> {
    let annotated = PastedGames::first_game(&String::from_utf8_lossy(text))?;
    make_change(library, || library.database.merge_notes(id, &annotated, &()))
}
