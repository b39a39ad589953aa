//! What a user does to a collection: removes games, corrects tags, joins names and copies, and
//! keeps notes, lists and new games.
//!
//! None of it touches a source file.

mod changed_files;
mod edit;
mod history;
mod lists;
mod new_game;
mod notes;
mod problems;
mod remove;
mod rulings;
mod saving;
mod spelling_file;

use std::collections::BTreeMap;

use xxhash_rust::xxh3::Xxh3Default;

pub use self::edit::TagEdit;
pub use self::history::PastChange;
pub use self::lists::ItemPlace;
pub use self::notes::read_glyph;
pub use self::saving::Applied;
use crate::error::{BadRequest, Error, Result};
use crate::filters::Filters;
use crate::ingest::{actions, reindex};
use crate::log::Action;
use crate::progress::Observer;
use crate::query::Order;
use crate::record::GameId;
use crate::store::{Database, Detail, StoredGame};

/// The records that a change would touch. It can be shown to the user before the change is made.
#[derive(Clone, Debug)]
pub struct Selection {
    ids: Vec<GameId>,
    filters: Filters,
    /// How many games or records the same filters list. Under `unique` they may have more records.
    pub games: usize,
    /// How many records come from each file.
    pub by_file: BTreeMap<String, u64>,
    /// The spellings that the filters on names found.
    pub names: Vec<String>,
    /// The same in two selections only if they hold the same versions of the same records.
    pub fingerprint: u64,
}

impl Selection {
    /// The records, in order.
    pub fn ids(&self) -> &[GameId] {
        &self.ids
    }
}

impl Database {
    /// Makes one action about those of some records that are still stored and that `is_wanted`
    /// passes, and says how many those are.
    fn act_on(
        &self,
        action: Action,
        ids: &[GameId],
        observer: &dyn Observer,
        is_wanted: impl Fn(StoredGame<'_>) -> Result<bool>,
    ) -> Result<u64> {
        let (writer, mut records) = (self.writer(observer)?, Vec::new());
        for &id in ids {
            match writer.with_record(id, &is_wanted) {
                Ok(false) | Err(Error::NoSuchGame(_)) => (),
                wanted => records.push(wanted.map(|_| id)?),
            }
        }
        let count = records.len() as u64;
        actions::add(&writer, action, &actions::plain(records))?;
        reindex::finish(&writer).map(|()| count)
    }
    /// The records that match, for [`Database::remove`] or [`Database::edit`]. Under `unique` those
    /// are all the records of the games that match, or all that the filters' sources have.
    ///
    /// A slip here would cost the whole collection, so the filters must restrict something, and a
    /// source is always a path and never part of a name.
    pub fn select(&self, filters: &Filters) -> Result<Selection> {
        let mut filters = filters.clone();
        for source in &mut filters.source {
            source.insist_on_path();
        }
        // A filter that cannot be understood is the first thing to tell.
        let mut matches = self.search(&filters, Order::default())?;
        if filters.is_empty() {
            return Err(BadRequest::NoFilter.into());
        }
        let (games, records) = (matches.len(), matches.record_ids()?);
        let (mut ids, mut by_file, mut hasher) = (Vec::new(), BTreeMap::new(), Xxh3Default::new());
        matches.snapshot.for_each_of(
            &records,
            |&id| id,
            Detail::Everything,
            |id, stored| {
                let source = stored.source()?;
                if filters.source.is_empty()
                    || filters.source.iter().any(|path| path.holds(&source))
                {
                    ids.push(*id);
                    hasher.update(&id.0.to_le_bytes());
                    hasher.update(&stored.digest().0.to_le_bytes());
                    *by_file.entry(source).or_default() += 1;
                }
                Ok(())
            },
        )?;
        let names = std::mem::take(&mut matches.names);
        Ok(Selection { ids, games, filters, by_file, names, fingerprint: hasher.digest() })
    }
}
