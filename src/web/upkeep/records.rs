//! A record's tags, correcting them, and removing records after a preview.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::record::GameId;
use crate::words::ToMessage;
use crate::{Filters, Selection, TagEdit, message};
use axum::http::StatusCode;
use serde::Serialize;

use super::{ChangeAnswer, Page, Paging, from_json, make_change};
use crate::json::GameJson;
use crate::web::failure::Failure;
use crate::web::library::Library;
use crate::web::names::people_of;
use crate::web::parameters::{Parameters, Query, required};

const FILES_SHOWN: usize = 100;

pub struct Id(pub GameId);

impl Query for Id {
    fn take(parameters: &mut Parameters) -> Result<Id, Failure> {
        Ok(Id(GameId(required("id", parameters.number("id")?)?)))
    }
}

pub struct PreviewQuery {
    filters: Filters,
    paging: Paging,
}

impl Query for PreviewQuery {
    fn take(parameters: &mut Parameters) -> Result<PreviewQuery, Failure> {
        Ok(PreviewQuery { filters: parameters.filters()?, paging: Paging::take(parameters)? })
    }
}

/// The records that a change is to touch.
pub struct ChangeTarget {
    filters: Filters,
    /// The fingerprint of their preview.
    previewed: Option<String>,
}

impl Query for ChangeTarget {
    fn take(parameters: &mut Parameters) -> Result<ChangeTarget, Failure> {
        Ok(ChangeTarget {
            filters: parameters.filters()?,
            previewed: parameters.text("previewed")?,
        })
    }
}

impl ChangeTarget {
    /// Fails unless they are the very ones that were previewed, or are named by their ids.
    fn select(self, library: &Library) -> Result<Selection, Failure> {
        let selection = library.database.select(&self.filters)?;
        if (self.previewed.is_some() || self.filters.id.is_none())
            && required("previewed", self.previewed)? != fingerprint(&selection)
        {
            return Err(Failure::new(StatusCode::CONFLICT, message!("serve-stale-preview")));
        }
        Ok(selection)
    }
}

/// As text, since a script's numbers cannot hold it.
fn fingerprint(selection: &Selection) -> String {
    format!("{:016x}", selection.fingerprint)
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RecordAnswer {
    #[serde(flatten)]
    game: GameJson,
    tags: Vec<EditableTag>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct EditableTag {
    name: String,
    value: String,
    /// What the file says, if the tag has been edited.
    written: Option<String>,
    /// A tag such as `FEN` says how to read the moves, and cannot be edited.
    is_fixed: bool,
}

/// The records that a change would touch.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SelectionAnswer {
    #[serde(flatten)]
    page: Page<GameJson>,
    /// The files that have the most of them, each with its count.
    files: Vec<(String, u64)>,
    file_count: usize,
    people: Vec<String>,
    games: usize,
    /// What a change must give as `previewed`.
    fingerprint: String,
}

pub fn record(library: &Library, Id(id): Id) -> Result<RecordAnswer, Failure> {
    let database = &library.database;
    let (entry, edits, written) =
        (database.entry(id)?, database.edits_of(id)?, database.written_tags(id)?);
    let mut tags: Vec<(&str, &str)> = entry.record.tags.iter().collect();
    // A tag that an edit has blanked is listed too, so that the edit can be seen.
    tags.extend(edits.iter().filter(|(name, _)| entry.record.tags.get(name).is_none()));
    let tag = |(name, value): (&str, &str)| EditableTag {
        name: name.to_owned(),
        value: value.to_owned(),
        written: edits.get(name).map(|_| written.get(name).unwrap_or_default().to_owned()),
        is_fixed: !TagEdit::is_allowed(name),
    };
    let tags = tags.into_iter().map(tag).collect();
    Ok(RecordAnswer { game: library.describe(&[entry])?.remove(0), tags })
}

pub fn preview(library: &Library, query: PreviewQuery) -> Result<SelectionAnswer, Failure> {
    let selection = library.database.select(&query.filters)?;
    let shown = query.paging.of(selection.ids()).iter();
    // A record that is damaged, or has been removed meanwhile, is counted but not shown.
    let entries = Vec::from_iter(shown.filter_map(|&id| library.database.entry(id).ok()));
    let mut files = Vec::from_iter(selection.by_file.clone());
    files.sort_by_key(|&(_, records)| Reverse(records));
    files.truncate(FILES_SHOWN);
    let people = library.people_spelt(selection.names.iter().map(String::as_str))?;
    Ok(SelectionAnswer {
        page: Page { total: selection.ids().len(), items: library.describe(&entries)? },
        files,
        file_count: selection.by_file.len(),
        people: people_of(&selection.names, &people, library.language),
        games: selection.games,
        fingerprint: fingerprint(&selection),
    })
}

/// A fault names its tag as the field.
pub fn tag_edits(texts: &BTreeMap<String, String>) -> Result<Vec<TagEdit>, Failure> {
    let read = |(name, text): (&String, &String)| {
        TagEdit::new(name, text).map_err(|fault| Failure::of_field(name, fault.message()))
    };
    texts.iter().map(read).collect()
}

/// The body has the new text of each tag.
pub fn edit(library: &Library, target: ChangeTarget, body: &[u8]) -> Result<ChangeAnswer, Failure> {
    let tags = tag_edits(&from_json(body, r#"{"Result": "1-0"}"#)?)?;
    let selection = target.select(library)?;
    make_change(library, || library.database.edit(&selection, &tags, &()))
}

pub fn revert(library: &Library, target: ChangeTarget, _: &[u8]) -> Result<ChangeAnswer, Failure> {
    let selection = target.select(library)?;
    make_change(library, || library.database.revert(&selection, &()))
}

pub fn remove(library: &Library, target: ChangeTarget, _: &[u8]) -> Result<ChangeAnswer, Failure> {
    let selection = target.select(library)?;
    make_change(library, || library.database.remove(&selection, &()))
}
