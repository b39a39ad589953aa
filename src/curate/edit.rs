//! Corrects tags, and takes corrections back.

use super::Selection;
use crate::error::{BadRequest, Result};
use crate::filters::whole_date;
use crate::log::Action;
use crate::progress::Observer;
use crate::record::{GameId, Outcome, Tags};
use crate::store::Database;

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
    pub(super) name: String,
    pub(super) value: String,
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
}

impl Database {
    /// Sets tags of some records, and says how many those are. The files keep the old values.
    pub fn edit(
        &self,
        selection: &Selection,
        tags: &[TagEdit],
        observer: &dyn Observer,
    ) -> Result<u64> {
        let tags = Vec::from_iter(tags.iter().map(|tag| (tag.name.clone(), tag.value.clone())));
        let has_tags = !tags.is_empty();
        self.act_on(Action::edit(tags), selection.ids(), observer, |_| Ok(has_tags))
    }

    /// Takes back every edit of some records, and says how many had any.
    pub fn revert(&self, selection: &Selection, observer: &dyn Observer) -> Result<u64> {
        self.act_on(Action::REVERT, selection.ids(), observer, |stored| {
            Ok(!stored.edits()?.is_empty())
        })
    }

    /// A record's tags as its file has them, whatever has been edited.
    pub(crate) fn written_tags(&self, id: GameId) -> Result<Tags> {
        self.read(|snapshot| snapshot.with_record(id, |stored| Ok(stored.written()?.tags.clone())))
    }
}
