//! Removes records, so that they stay removed.

use super::{Action, Selection};
use crate::error::{Error, Result};
use crate::ingest::prune;
use crate::ingest::reindex::{self, Stale};
use crate::progress::Observer;
use crate::record::GameId;
use crate::store::{Database, Source, SourceId, Writer};

impl Database {
    /// Deletes records, and says how many there were. Each stays deleted until that game changes
    /// in its file. A file that is gone and has no record left is forgotten, so the same file
    /// found elsewhere is stored anew.
    pub fn remove(&self, selection: &Selection, observer: &dyn Observer) -> Result<u64> {
        let writer = self.writer(observer)?;
        let removed = Removal { writer: &writer, uses_bin: false }.remove(selection)?;
        reindex::finish(&writer).map(|()| removed)
    }

    /// As [`Database::remove`], but the records keep their room, and [`Database::undo`] restores them.
    pub fn move_to_bin(&self, selection: &Selection, observer: &dyn Observer) -> Result<u64> {
        self.change(observer, |writer| {
            let records = Removal { writer, uses_bin: true }.remove(selection)?;
            Ok(Action::Remove { records, first: selection.ids().first().map_or(0, |id| id.0) })
        })
    }
}

struct Removal<'a> {
    writer: &'a Writer,
    uses_bin: bool,
}

impl Removal<'_> {
    fn remove(&self, selection: &Selection) -> Result<u64> {
        let writer = self.writer;
        let mut touched = Vec::new();
        for &id in selection.ids() {
            let (origin, digest) =
                match writer.with_record(id, |stored| Ok((stored.origin(), stored.digest()))) {
                    Err(Error::NoSuchGame(_)) => continue,
                    found => found?,
                };
            // A game that is removed for being missing is wanted again if its file gets it back.
            if origin.superseded.is_none() && !selection.filters.missing {
                writer.note_removed(origin.source, digest)?;
            }
            touched.push(origin.source);
        }
        touched.dedup();
        touched.sort_unstable();

        let mut stale = Stale::default();
        let removed = self.delete(selection.ids(), &mut stale)?;
        let is_removed = |_, current| selection.ids().binary_search(&current).is_ok();
        self.delete_old_versions(is_removed, &mut stale)?;
        for source in writer.sources()? {
            let is_named =
                || selection.filters.source.iter().any(|path| path.holds(&source.name()));
            if (touched.binary_search(&source.id).is_ok() || is_named()) && source.is_gone() {
                self.forget_if_empty(&source, &mut stale)?;
            }
        }
        stale.reindex(writer).map(|()| removed)
    }

    fn delete(&self, ids: &[GameId], stale: &mut Stale) -> Result<u64> {
        if self.uses_bin && !ids.is_empty() {
            self.writer.put_in_bin(ids)?;
        }
        prune::delete(self.writer, ids, stale)
    }

    /// `is_meant` is given each old version's source, and the id that its game has now.
    fn delete_old_versions(
        &self,
        is_meant: impl Fn(SourceId, GameId) -> bool,
        stale: &mut Stale,
    ) -> Result<()> {
        let mut old_versions = self.writer.old_versions()?;
        old_versions.retain(|&(_, source, current)| is_meant(source, current));
        let ids: Vec<GameId> = old_versions.into_iter().map(|(id, ..)| id).collect();
        self.delete(&ids, stale).map(drop)
    }

    fn forget_if_empty(&self, source: &Source, stale: &mut Stale) -> Result<()> {
        if !self.writer.locations(source.id, &source.spans, 0)?.is_empty() {
            return Ok(());
        }
        self.delete_old_versions(|its_source, _| its_source == source.id, stale)?;
        if self.uses_bin {
            self.writer.put_problems_in_bin(source.id)?;
        }
        self.writer.delete_source(source.id)
    }
}
