//! Adds, changes and deletes a user's own comments, glyphs and variations.

use crate::error::{BadRequest, Result};
use crate::filters::resolve_moves;
use crate::format::write::glyph_text;
use crate::ingest::{actions, reindex};
use crate::log::Action;
use crate::notation::narrow;
use crate::progress::Observer;
use crate::record::own::{self, find_step};
use crate::record::{Cursor, GameId, GameLine, Note, NoteEdit, PlacedNote, Record, Step};
use crate::rules::{Move, Replay};
use crate::store::{Database, Snapshot};

/// The most characters of one comment.
const MAX_COMMENT: usize = 50_000;

/// A record as its file has it, with the user's notes on it.
struct NotedRecord {
    id: GameId,
    written: Record,
    notes: Vec<PlacedNote>,
}

/// What one action changes.
#[derive(Default)]
struct NoteChanges {
    notes: Vec<Note>,
    deleted: Vec<GameLine>,
}

impl NotedRecord {
    fn load(snapshot: &Snapshot, id: GameId) -> Result<NotedRecord> {
        let written = snapshot.with_record(id, |stored| stored.written())?;
        let notes = snapshot.notes_on(id)?;
        let places = own::annotate(&written, &notes).places;
        let notes = places.into_iter().zip(notes).map(|(moves, note)| PlacedNote { moves, note });
        Ok(NotedRecord { id, written, notes: notes.collect() })
    }

    fn notes_at(&self, moves: &[Move]) -> impl Iterator<Item = &Note> {
        let is_there = move |placed: &&PlacedNote| placed.moves.as_deref() == Some(moves);
        self.notes.iter().filter(is_there).map(|placed| &placed.note)
    }

    /// A note that says nothing yet, on the last of some moves.
    fn blank_note(&self, moves: &[Move]) -> Result<Note> {
        if let Some(known) = self.notes_at(moves).next() {
            // It keeps the line under which it was made, although the game may have changed since.
            return Ok(Note { comment: None, glyph: None, ..known.clone() });
        }
        let own_plies = (moves.len() - find_step(self.written.tree.steps(), moves).0) as u32;
        if own_plies > 0 && self.written.tree.main_line().is_empty() {
            return Err(BadRequest::NoMoveToVary(self.id).into());
        } else if !moves.is_empty()
            && Record::of_line(self.written.start.clone(), moves.to_vec()).is_err()
        {
            return Err(BadRequest::NoSuchLine(self.id).into());
        }
        Ok(Note { line: GameLine::new(&self.written.start, moves), own_plies, ..Note::default() })
    }

    /// Adds an edit to the changes, unless it would change nothing.
    fn edit(
        &self,
        NoteEdit { moves, comment, glyph }: &NoteEdit,
        changes: &mut NoteChanges,
    ) -> Result<()> {
        let comment = comment.as_ref().map(|text| text.replace("\r\n", "\n").trim().to_owned());
        if comment.as_ref().is_some_and(|text| text.chars().count() > MAX_COMMENT) {
            return Err(BadRequest::LongComment(MAX_COMMENT).into());
        } else if moves.is_empty() && glyph.is_some_and(|glyph| glyph > 0) {
            return Err(BadRequest::GlyphAtStart.into());
        }
        let (blank, mut known) = (self.blank_note(moves)?, self.notes_at(moves));
        let (before, note) = (known.next(), Note { comment, glyph: *glyph, ..blank.clone() });
        let mut after = before.unwrap_or(&blank).clone();
        after.update(&note);
        // A variation is there already if a longer one runs through it.
        let is_in_variation =
            self.notes.iter().flat_map(|placed| &placed.moves).any(|line| line.starts_with(moves));
        let is_needless =
            before.is_none() && after == blank && (blank.own_plies == 0 || is_in_variation);
        if !is_needless && before != Some(&after) {
            changes.notes.push(note);
        }
        Ok(())
    }
}

/// Each variation's last move and each move with a comment or a glyph, as an edit that adds it.
fn edits_in(record: &Record) -> Vec<NoteEdit> {
    let (mut cursor, mut edits) = (Cursor::new(Vec::new(), true), Vec::<NoteEdit>::new());
    // A comment before a variation's first move is put on that move.
    let mut preface: Option<Vec<&str>> = None;
    for step in record.tree.steps().chain([Step::Close]) {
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

/// The comments and glyphs that a tree has for the last of some moves.
fn notes_after<'a>(record: &'a Record, moves: &[Move]) -> Vec<Step<'a>> {
    let (count, step) = find_step(record.tree.steps(), moves);
    let rest = record.tree.steps().skip(step.map_or(0, |step| step + 1));
    rest.take_while(|step| {
        count == moves.len() && matches!(step, Step::Comment(_) | Step::Glyph(_))
    })
    .collect()
}

pub(super) fn first_plies(id: GameId, record: &Record, plies: usize) -> Result<Vec<Move>> {
    let main_line = record.tree.main_line();
    let too_few = BadRequest::NoSuchPly { id, plies: main_line.len() };
    Ok(main_line.get(..plies).ok_or(too_few)?.to_vec())
}

/// Reads a glyph as users type it: a sign such as `!?`, or a number with or without `$`. An empty
/// text gives 0, which is no glyph.
pub fn read_glyph(text: &str) -> Result<u8, BadRequest> {
    let text: String = text.trim().chars().map(narrow).collect();
    let by_sign = (1..=6).find(|&glyph| glyph_text(glyph) == text);
    let by_number =
        || if text.is_empty() { Some(0) } else { text.trim_start_matches('$').parse().ok() };
    by_sign.or_else(by_number).ok_or(BadRequest::NotAGlyph)
}

impl Database {
    /// The first plies of a record's main line, and then some typed moves, which may be none. That is
    /// how a user names the place of a note or of a list's item.
    pub fn moves_to(&self, id: GameId, plies: usize, then: &str) -> Result<Vec<Move>> {
        let record = self.entry(id)?.record;
        let mut moves = first_plies(id, &record, plies)?;
        if !then.trim().is_empty() {
            let reached = record.start.position().ok().map(|mut position| {
                moves.iter().for_each(|&played| position.play(played));
                position
            });
            moves.extend(resolve_moves(then, reached.as_slice())?.1);
        }
        Ok(moves)
    }

    /// Makes one action of what `change` gives, and says how many notes that touches.
    fn change_notes(
        &self,
        id: GameId,
        observer: &dyn Observer,
        change: impl FnOnce(&NotedRecord, &mut NoteChanges) -> Result<()>,
    ) -> Result<u64> {
        let (writer, mut changes) = (self.writer(observer)?, NoteChanges::default());
        change(&NotedRecord::load(&writer, id)?, &mut changes)?;
        let NoteChanges { notes, deleted } = changes;
        let count = notes.len().max(deleted.len()) as u64;
        if count > 0 {
            actions::add(
                &writer,
                Action::Annotate { records: 0, first: 0, notes, deleted },
                &actions::plain([id]),
            )?;
            reindex::finish(&writer)?;
        }
        Ok(count)
    }

    /// The user's own notes on a record. [`Database::entry`] gives the tree with them in it.
    pub fn notes(&self, id: GameId) -> Result<Vec<PlacedNote>> {
        self.read(|snapshot| Ok(NotedRecord::load(&snapshot, id)?.notes))
    }

    /// For each step of the tree that [`Database::entry`] gives, whether it is the user's.
    pub(crate) fn own_steps(&self, id: GameId) -> Result<Vec<bool>> {
        self.read(|snapshot| {
            let written = snapshot.with_record(id, |stored| stored.written())?;
            Ok(own::annotate(&written, &snapshot.notes_on(id)?).is_own)
        })
    }

    /// Adds or changes the user's comments, glyphs and variations in one record, as one action, and
    /// says how many changed. The file and its own notes stay as they are.
    pub fn annotate(&self, id: GameId, edits: &[NoteEdit], observer: &dyn Observer) -> Result<u64> {
        self.change_notes(id, observer, |record, changes| {
            edits.iter().try_for_each(|edit| record.edit(edit, changes))
        })
    }

    /// Deletes the user's notes on the last of some moves, and says how many there were. If that
    /// move is in the user's own variation, the variation goes from there on, with its notes.
    pub fn delete_notes(&self, id: GameId, moves: &[Move], observer: &dyn Observer) -> Result<u64> {
        self.change_notes(id, observer, |record, changes| {
            let is_own_move = find_step(record.written.tree.steps(), moves).0 < moves.len();
            let is_meant =
                |line: &Vec<Move>| line == moves || is_own_move && line.starts_with(moves);
            let meant =
                record.notes.iter().filter(|placed| placed.moves.as_ref().is_some_and(is_meant));
            changes.deleted.extend(meant.map(|placed| placed.note.line.clone()));
            if is_own_move && !changes.deleted.is_empty() {
                let kept = record.blank_note(&moves[..moves.len() - 1])?;
                changes.notes.extend(Some(kept).filter(|kept| kept.own_plies > 0));
            }
            Ok(())
        })
    }

    /// Deletes one note by the line under which it was made, as for a note whose move is gone.
    pub fn delete_note(&self, id: GameId, line: &GameLine, observer: &dyn Observer) -> Result<u64> {
        self.change_notes(id, observer, |record, changes| {
            changes.deleted.extend(
                record
                    .notes
                    .iter()
                    .map(|placed| placed.note.line.clone())
                    .filter(|own| own == line),
            );
            Ok(())
        })
    }

    /// Makes the comments, glyphs and variations of another version of a game the user's notes on a
    /// stored record, but for those that it has already. A comment is added after the user's own.
    pub fn merge_notes(
        &self,
        id: GameId,
        annotated: &Record,
        observer: &dyn Observer,
    ) -> Result<u64> {
        self.change_notes(id, observer, |record, changes| {
            let [own, theirs] =
                [&record.written, annotated].map(|one| (&one.start.board, one.start.turn));
            if own != theirs {
                return Err(BadRequest::OtherStart(id).into());
            }
            let mut merged: Vec<NoteEdit> = Vec::new();
            for NoteEdit { moves, comment, glyph } in edits_in(annotated) {
                let in_file = notes_after(&record.written, &moves);
                let place =
                    merged.iter().position(|edit| edit.moves == moves).unwrap_or_else(|| {
                        let comment =
                            record.notes_at(&moves).next().and_then(|note| note.comment.clone());
                        merged.push(NoteEdit { moves: moves.clone(), comment, glyph: None });
                        merged.len() - 1
                    });
                let edit = &mut merged[place];
                // An export wraps long comments, so white space is not compared.
                let letters = |text: &str| String::from_iter(text.split_whitespace());
                let is_known = |text: &String| {
                    let of_file = in_file.iter().filter_map(|step| {
                        if let Step::Comment(text) = step { Some(*text) } else { None }
                    });
                    of_file
                        .chain(edit.comment.as_deref())
                        .any(|known| letters(known).contains(&letters(text)))
                };
                if let Some(text) = comment.filter(|text| !is_known(text)) {
                    edit.comment = Some(
                        Vec::from_iter(edit.comment.take().into_iter().chain([text])).join("\n"),
                    );
                }
                edit.glyph = edit.glyph.or(glyph
                    .filter(|&glyph| !moves.is_empty() && !in_file.contains(&Step::Glyph(glyph))));
            }
            merged.iter().try_for_each(|edit| record.edit(edit, changes))
        })
    }
}
