//! Adds, changes and deletes a user's own comments, glyphs and variations.

use crate::error::{BadRequest, Result};
use crate::filters::resolve_moves;
use crate::format::write::glyph_text;
use crate::ingest::{actions, reindex};
use crate::log::Action;
use crate::notation::narrow;
use crate::progress::Observer;
use crate::record::own::{self, find_step, new_notes};
use crate::record::{GameId, GameLine, Note, NoteEdit, PlacedNote, Record};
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
    deleted: Vec<Note>,
    replaced: Vec<String>,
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

    /// The notes that were made on a line, and whose move the game no longer has.
    fn notes_without_place(&self, line: &GameLine) -> impl Iterator<Item = Note> {
        let is_meant =
            move |placed: &&PlacedNote| placed.moves.is_none() && placed.note.line == *line;
        self.notes.iter().filter(is_meant).map(|placed| placed.note.clone())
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
        let replaced = Vec::from_iter(after.comment.clone().filter(|_| note.comment.is_some()));
        after.update(&note, &replaced);
        // A variation is there already if a longer one runs through it.
        let is_in_variation =
            self.notes.iter().flat_map(|placed| &placed.moves).any(|line| line.starts_with(moves));
        let is_needless =
            before.is_none() && after == blank && (blank.own_plies == 0 || is_in_variation);
        if !is_needless && before != Some(&after) {
            changes.notes.push(note);
            changes.replaced.extend(replaced);
        }
        Ok(())
    }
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
        let NoteChanges { notes, deleted, replaced } = changes;
        let count = notes.len().max(deleted.len()) as u64;
        if count > 0 {
            actions::add(
                &writer,
                Action::Annotate { records: 0, first: 0, notes, deleted, replaced },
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
    /// move is in the user's own variation, the variation goes from there on, with its notes. If
    /// the game no longer has the move, the note that was made on it goes.
    pub fn delete_notes(&self, id: GameId, moves: &[Move], observer: &dyn Observer) -> Result<u64> {
        self.change_notes(id, observer, |record, changes| {
            let is_own_move = find_step(record.written.tree.steps(), moves).0 < moves.len();
            let is_meant =
                |line: &Vec<Move>| line == moves || is_own_move && line.starts_with(moves);
            let meant =
                record.notes.iter().filter(|placed| placed.moves.as_ref().is_some_and(is_meant));
            changes.deleted.extend(meant.map(|placed| placed.note.clone()));
            if changes.deleted.is_empty() {
                let line = GameLine::new(&record.written.start, moves);
                changes.deleted.extend(record.notes_without_place(&line));
            } else if is_own_move {
                let kept = record.blank_note(&moves[..moves.len() - 1])?;
                changes.notes.extend(Some(kept).filter(|kept| kept.own_plies > 0));
            }
            Ok(())
        })
    }

    /// Deletes a note whose move is gone, by the line on which it was made.
    pub fn delete_note(&self, id: GameId, line: &GameLine, observer: &dyn Observer) -> Result<u64> {
        self.change_notes(id, observer, |record, changes| {
            changes.deleted.extend(record.notes_without_place(line));
            Ok(())
        })
    }

    /// Makes the comments, glyphs and variations of another version of a game the user's notes on a
    /// stored record, but for those that it has already. It replaces nothing of the user's.
    pub fn merge_notes(
        &self,
        id: GameId,
        annotated: &Record,
        observer: &dyn Observer,
    ) -> Result<u64> {
        self.change_notes(id, observer, |record, changes| {
            let edits = new_notes(&record.written, &record.notes, annotated);
            let edits = edits.ok_or(BadRequest::OtherStart(id))?;
            edits.iter().try_for_each(|edit| record.edit(edit, changes))
        })
    }
}
