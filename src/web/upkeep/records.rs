//! A record's tags, correcting them, and removing records after a preview.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use axum::http::StatusCode;
use qiku::record::GameId;
use qiku::words::ToMessage;
use qiku::{Filters, Selection, TagEdit, message};
use serde_json::{Value, json};

use super::{Page, from_json, noted};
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
    page: Page,
}

impl Query for PreviewQuery {
    fn take(parameters: &mut Parameters) -> Result<PreviewQuery, Failure> {
        Ok(PreviewQuery { filters: parameters.filters()?, page: Page::take(parameters)? })
    }
}

/// The records that a change is to touch.
pub struct Target {
    filters: Filters,
    /// The fingerprint of their preview.
    previewed: Option<String>,
}

impl Query for Target {
    fn take(parameters: &mut Parameters) -> Result<Target, Failure> {
        Ok(Target { filters: parameters.filters()?, previewed: parameters.text("previewed")? })
    }
}

impl Target {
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

pub fn record(library: &Library, Id(id): Id) -> Result<Value, Failure> {
    let database = &library.database;
    let (entry, edits, written) =
        (database.entry(id)?, database.edits_of(id)?, database.written_tags(id)?);
    let mut tags: Vec<(&str, &str)> = entry.record.tags.iter().collect();
    // A tag that an edit has blanked is listed too, so that the edit can be seen.
    tags.extend(edits.iter().filter(|(name, _)| entry.record.tags.get(name).is_none()));
    let tag = |(name, value): (&str, &str)| {
        json!({
            "name": name,
            "value": value,
            "written": edits.get(name).map(|_| written.get(name).unwrap_or_default()),
            "is_fixed": !TagEdit::is_allowed(name),
        })
    };
    let mut shape = entry.json();
    shape["tags"] = tags.into_iter().map(tag).collect();
    Ok(shape)
}

pub fn preview(library: &Library, query: PreviewQuery) -> Result<Value, Failure> {
    let (selection, mut page) = (library.database.select(&query.filters)?, query.page);
    for &id in selection.ids() {
        page.offer(|| library.database.entry(id).map_or(json!({ "id": id }), |entry| entry.json()));
    }
    let mut files: Vec<_> = selection.by_file.iter().collect();
    files.sort_by_key(|&(_, records)| Reverse(records));
    files.truncate(FILES_SHOWN);
    let mut answer = page.json();
    answer["files"] = json!(files);
    answer["file_count"] = selection.by_file.len().into();
    let people = library.people_spelt(selection.names.iter().map(String::as_str))?;
    answer["people"] = json!(people_of(&selection.names, &people, library.language));
    answer["games"] = selection.games.into();
    answer["fingerprint"] = fingerprint(&selection).into();
    Ok(answer)
}

/// The body has the new text of each tag. A fault names its tag as the field.
pub fn edit(library: &Library, target: Target, body: &[u8]) -> Result<Value, Failure> {
    let texts: BTreeMap<String, String> = from_json(body, r#"{"Result": "1-0"}"#)?;
    let read = |(name, text): (&String, &String)| {
        TagEdit::new(name, text).map_err(|fault| Failure::of_field(name, fault.message()))
    };
    let tags: Vec<TagEdit> = texts.iter().map(read).collect::<Result<_, _>>()?;
    let selection = target.select(library)?;
    noted(library, || library.database.edit(&selection, &tags, &()))
}

pub fn revert(library: &Library, target: Target, _: &[u8]) -> Result<Value, Failure> {
    let selection = target.select(library)?;
    noted(library, || library.database.revert(&selection, &()))
}

pub fn remove(library: &Library, target: Target, _: &[u8]) -> Result<Value, Failure> {
    let selection = target.select(library)?;
    noted(library, || library.database.remove(&selection, &()))
}
