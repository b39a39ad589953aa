//! The files that are gone, and the games that were rewritten in their files.

use serde::Serialize;

use super::{Page, Paging};
use crate::json::GameJson;
use crate::record::{Entry, GameId};
use crate::web::failure::Failure;
use crate::web::library::Library;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GoneFile {
    path: String,
    /// How many of its records are kept.
    records: usize,
}

/// A game before and after its file was changed.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Rewriting {
    old: GameJson,
    new: GameJson,
    /// How many comments each has.
    comments: [usize; 2],
}

pub fn gone_files(library: &Library, paging: Paging) -> Result<Page<GoneFile>, Failure> {
    let files = library.database.gone_files()?;
    let describe =
        |(path, records): &(String, usize)| GoneFile { path: path.clone(), records: *records };
    Ok(Page { total: files.len(), items: paging.of(&files).iter().map(describe).collect() })
}

pub fn old_versions(library: &Library, paging: Paging) -> Result<Page<Rewriting>, Failure> {
    let versions = library.database.old_and_new_versions()?;
    let describe = |&[old, new]: &[GameId; 2]| {
        let entries = [library.database.entry(old)?, library.database.entry(new)?];
        let comments = entries.each_ref().map(|entry: &Entry| entry.record.tree.comments().count());
        let mut games = library.describe(&entries)?;
        Ok::<_, crate::Error>(Rewriting { old: games.remove(0), new: games.remove(0), comments })
    };
    let items = paging.of(&versions).iter().map(describe).collect::<Result<Vec<_>, _>>()?;
    Ok(Page { total: versions.len(), items })
}
