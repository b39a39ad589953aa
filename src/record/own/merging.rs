//! Finds what another version of a game would add to a stored one, as notes of the user's.

use foldhash::HashMap;

use super::notes::{annotate, without_lines};
use super::{NoteEdit, PlacedNote};
use crate::record::copies::overlap::{meeting_point, turned};
use crate::record::notes::says;
use crate::record::{Cursor, Record, Step, Tree};
use crate::rules::Move;

/// Each variation's last move and each move with a comment or a glyph, as an edit that adds it.
fn edits_in(tree: &Tree) -> Vec<NoteEdit> {
    let (mut cursor, mut edits) = (Cursor::new(Vec::new(), true), Vec::<NoteEdit>::new());
    // A comment before a variation's first move is put on that move.
    let mut preface: Option<Vec<&str>> = None;
    for step in tree.steps().chain([Step::Close]) {
        let line_before = (step == Step::Close).then(|| cursor.now().clone());
        cursor.follow_with(step, Vec::push);
        let moves = || cursor.now().clone();
        match (step, &mut preface) {
            (Step::Open, _) => preface = Some(Vec::new()),
            (Step::Comment(text), Some(preface)) => preface.push(text),
            (Step::Glyph(_), Some(_)) => (),
            (Step::Comment(text), None) => {
                edits.push(NoteEdit { moves: moves(), comment: Some(text.into()), glyph: None })
            }
            (Step::Glyph(glyph), None) => {
                edits.push(NoteEdit { moves: moves(), comment: None, glyph: Some(glyph) })
            }
            (Step::Move(_), _) => {
                let said = preface.take().unwrap_or_default().into_iter();
                edits.extend(said.map(|text| NoteEdit {
                    moves: moves(),
                    comment: Some(text.into()),
                    glyph: None,
                }));
            }
            (Step::Close, _) => {
                preface = None;
                edits.push(NoteEdit {
                    moves: line_before.unwrap_or_default(),
                    ..NoteEdit::default()
                });
            }
        }
    }
    edits
}

/// What is said of one move.
#[derive(Default)]
struct Said {
    comments: Vec<String>,
    glyphs: Vec<u8>,
}

impl Said {
    fn has_comment(&self, text: &str) -> bool {
        self.comments.iter().any(|known| says(known, text) || without_lines(known, text).is_some())
    }
}

/// The edits that give a record all that another version of its game has and it lacks. That version
/// may be its mirror image, or an excerpt. `None` if the two have no position in common to start from.
///
/// A move has one comment and one glyph of the user's. So a new comment goes after the user's own,
/// and a further glyph goes into the comment.
pub(crate) fn new_notes(
    written: &Record,
    own: &[PlacedNote],
    other: &Record,
) -> Option<Vec<NoteEdit>> {
    let main_line = written.tree.main_line();
    let (ply, symmetry) =
        meeting_point((&written.start, main_line), (&other.start, other.tree.main_line()))?;
    let notes = Vec::from_iter(own.iter().map(|placed| placed.note.clone()));
    let mut known: HashMap<Vec<Move>, Said> = HashMap::default();
    for NoteEdit { moves, comment, glyph } in edits_in(&annotate(written, &notes).tree) {
        let said = known.entry(moves).or_default();
        said.comments.extend(comment);
        said.glyphs.extend(glyph);
    }

    let (mut edits, mut places) = (Vec::<NoteEdit>::new(), HashMap::default());
    for NoteEdit { moves, mut comment, glyph } in edits_in(&other.tree) {
        let moves = [&main_line[..ply], &turned((&other.start, &moves), symmetry).1].concat();
        let place = *places.entry(moves.clone()).or_insert_with(|| {
            let note = own.iter().find(|placed| placed.moves.as_ref() == Some(&moves));
            let (comment, glyph) = note
                .map(|placed| (placed.note.comment.clone(), placed.note.glyph))
                .unwrap_or_default();
            edits.push(NoteEdit { moves: moves.clone(), comment, glyph });
            edits.len() - 1
        });
        let (edit, said) = (&mut edits[place], known.entry(moves).or_default());
        if let Some(glyph) = glyph.filter(|glyph| !said.glyphs.contains(glyph)) {
            if edit.glyph.is_none() && !edit.moves.is_empty() {
                edit.glyph = Some(glyph);
                said.glyphs.push(glyph);
            } else {
                comment = Some(format!("${glyph}"));
            }
        }
        if let Some(text) = comment.filter(|text| !said.has_comment(text)) {
            let texts = edit.comment.take().into_iter().chain([text.clone()]);
            edit.comment = Some(Vec::from_iter(texts).join("\n"));
            said.comments.push(text);
        }
    }
    Some(edits)
}
