//! Removes records, so that they stay removed.

use super::Selection;
use crate::error::{Error, Result};
use crate::ingest::prune;
use crate::ingest::reindex::{self, Stale};
use crate::progress::Observer;
use crate::record::GameId;
use crate::store::{Database, Source, Writer};

impl Database {
    /// Deletes records, and says how many there were. Each stays deleted until that game changes
    /// in its file. A file that is gone and has no record left is forgotten, so the same file
    /// found elsewhere is stored anew.
    pub fn remove(&self, selection: &Selection, observer: &dyn Observer) -> Result<u64> {
        let writer = self.writer(observer)?;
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
        let removed = prune::delete(&writer, selection.ids(), &mut stale)?;
        let is_removed = |id: &GameId| selection.ids().binary_search(id).is_ok();
        let old_versions =
            writer.old_versions()?.into_iter().filter(|(_, _, current)| is_removed(current));
        prune::delete(&writer, &old_versions.map(|(id, ..)| id).collect::<Vec<_>>(), &mut stale)?;
        for source in writer.sources()? {
            let is_named =
                || selection.filters.source.iter().any(|path| path.holds(&source.name()));
            if (touched.binary_search(&source.id).is_ok() || is_named()) && source.is_gone() {
                forget_if_empty(&writer, &source, &mut stale)?;
            }
        }
        stale.reindex(&writer)?;
        reindex::finish(&writer)?;
        Ok(removed)
    }
}

fn forget_if_empty(writer: &Writer, source: &Source, stale: &mut Stale) -> Result<()> {
    if !writer.locations(source.id, &source.spans, 0)?.is_empty() {
        return Ok(());
    }
    let old_versions =
        writer.old_versions()?.into_iter().filter(|&(_, its_source, _)| its_source == source.id);
    prune::delete(writer, &old_versions.map(|(id, ..)| id).collect::<Vec<_>>(), stale)?;
    writer.delete_source(source.id)
}
