//! Corrects tags, and takes corrections back.

use super::{Action, Selection};
use crate::error::{BadRequest, Error, Result};
use crate::ingest::reindex::Stale;
use crate::progress::Observer;
use crate::query::whole_date;
use crate::record::{GameId, Outcome, Record, Tags};
use crate::rules::Side;
use crate::store::{Database, Edit, Writer};

/// The tags that decide how the moves are read.
const FIXED: [&str; 5] = ["FEN", "SetUp", "Variant", "Format", "Damaged"];
/// Tags whose letter case is put right, as facts are read from them.
const USUAL: [&str; 15] = [
    "Event",
    "Site",
    "Date",
    "Round",
    "Red",
    "White",
    "Black",
    "Result",
    "Title",
    "ECO",
    "ECCO",
    "WhiteElo",
    "RedElo",
    "BlackElo",
    "TimeControl",
];

/// A new value for a tag.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TagEdit {
    name: String,
    value: String,
}

impl TagEdit {
    /// A result or a date must be one, and is put in its PGN form. An empty value blanks the tag.
    pub fn new(name: &str, value: &str) -> Result<TagEdit, BadRequest> {
        let (name, value) = (name.trim(), value.trim());
        let name = USUAL.into_iter().find(|usual| usual.eq_ignore_ascii_case(name)).unwrap_or(name);
        if FIXED.iter().any(|fixed| fixed.eq_ignore_ascii_case(name)) {
            return Err(BadRequest::FixedTag(name.to_owned()));
        } else if name.is_empty()
            || !name.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
        {
            return Err(BadRequest::TagName(name.to_owned()));
        }
        let value = match name {
            _ if value.is_empty() => String::new(),
            "Result" => Outcome::parse(value)
                .ok_or_else(|| BadRequest::NotAResult(value.to_owned()))?
                .token()
                .to_owned(),
            "Date" => {
                whole_date(value).ok_or_else(|| BadRequest::NotADate(value.to_owned()))?.to_pgn()
            }
            _ => value.to_owned(),
        };
        Ok(TagEdit { name: name.to_owned(), value })
    }

    /// Whether the tag of this name can be edited.
    pub fn is_allowed(name: &str) -> bool {
        TagEdit::new(name, "").is_ok()
    }

    /// The name under which a record has this tag.
    fn name_in(&self, record: &Record) -> String {
        let written = record
            .tags
            .iter()
            .map(|(name, _)| name)
            .find(|name| name.eq_ignore_ascii_case(&self.name));
        match self.name.as_str() {
            "Red" | "White" => record.player_tag(Side::Red),
            name => written.unwrap_or(name),
        }
        .to_owned()
    }
}

/// Indexes records whose edits have changed. Gives how many they are, and the first.
fn conclude(writer: &Writer, mut edited: Vec<GameId>) -> Result<(u64, u32)> {
    edited.sort_unstable();
    edited.dedup();
    let counted = (edited.len() as u64, edited.first().map_or(0, |id| id.0));
    Stale { facts: edited, ..Stale::default() }.reindex(writer).map(|()| counted)
}

impl Database {
    /// Sets tags of some records, and says how many those are. The files keep the old values.
    pub fn edit(
        &self,
        selection: &Selection,
        tags: &[TagEdit],
        observer: &dyn Observer,
    ) -> Result<u64> {
        self.change(observer, |writer| {
            let mut edits = Vec::new();
            for &id in selection.ids() {
                let record = match writer.entry(id) {
                    Err(Error::NoSuchGame(_)) => continue,
                    entry => entry?.record,
                };
                edits.extend(tags.iter().map(|tag| Edit {
                    record: id,
                    name: tag.name_in(&record),
                    value: tag.value.clone(),
                }));
            }
            writer.add_edits(&edits)?;
            let (records, first) =
                conclude(writer, edits.iter().map(|edit| edit.record).collect())?;
            let tags = tags.iter().map(|tag| (tag.name.clone(), tag.value.clone())).collect();
            Ok(Action::Edit { records, first, tags })
        })
    }

    /// Takes back every edit of some records, and says how many had any.
    pub fn revert(&self, selection: &Selection, observer: &dyn Observer) -> Result<u64> {
        self.change(observer, |writer| {
            let mut edited = Vec::new();
            for &id in selection.ids() {
                edited.extend(writer.delete_edits_of(id)?.then_some(id));
            }
            conclude(writer, edited).map(|(records, first)| Action::Revert { records, first })
        })
    }

    /// Takes back the latest call of [`Database::edit`], and says how many records it had changed.
    pub fn undo_edit(&self, observer: &dyn Observer) -> Result<u64> {
        self.change(observer, |writer| match conclude(writer, writer.undo_edits()?)? {
            (0, _) => Err(BadRequest::NothingToUndo.into()),
            (records, first) => Ok(Action::Revert { records, first }),
        })
    }

    /// A record's tags as its file has them, whatever has been edited.
    pub fn written_tags(&self, id: GameId) -> Result<Tags> {
        self.read(|snapshot| snapshot.with_record(id, |stored| Ok(stored.written()?.tags.clone())))
    }
}
