//! Removes records, so that they stay removed.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::Selection;
use crate::error::Result;
use crate::ingest::{actions, keep_out, reindex};
use crate::log::{Action, Exclusion};
use crate::progress::Observer;
use crate::record::GameId;
use crate::store::{Database, Location, Source, SourceId, Writer};

/// The files that are gone, and of which the selection takes every record that is left.
fn emptied_sources(
    writer: &Writer,
    selection: &Selection,
    records: &[Location],
) -> Result<BTreeMap<SourceId, Source>> {
    let touched: BTreeSet<SourceId> = records.iter().map(|record| record.source).collect();
    let mut emptied = BTreeMap::new();
    for source in writer.sources()? {
        let is_named = || selection.filters.source.iter().any(|path| path.holds(&source.name()));
        if (touched.contains(&source.id) || is_named()) && source.is_gone() {
            let is_taken = |one: &Location| {
                one.removal.is_some() || selection.ids().binary_search(&one.id).is_ok()
            };
            if writer.locations(&source, 0)?.iter().all(is_taken) {
                emptied.insert(source.id, source);
            }
        }
    }
    Ok(emptied)
}

impl Database {
    /// Removes records, and says how many there were. [`Database::undo`] brings them back, until the
    /// history is cleared.
    ///
    /// A game whose last record is removed stays out, whichever file it turns up in next. If the
    /// selection names a source, its records are kept out of that source alone. Missing records and
    /// old versions keep nothing out.
    pub fn remove(&self, selection: &Selection, observer: &dyn Observer) -> Result<u64> {
        let writer = self.writer(observer)?;
        let mut records = Vec::new();
        for &id in selection.ids() {
            records.extend(
                writer.locations_in(id..=id)?.into_iter().filter(|one| one.removal.is_none()),
            );
        }
        let emptied = emptied_sources(&writer, selection, &records)?;
        let is_about_files = !selection.filters.source.is_empty();
        let exclusion = |record: &Location| match is_about_files {
            _ if record.is_missing => Exclusion::Nothing,
            true if emptied.contains_key(&record.source) => Exclusion::Nothing,
            true => Exclusion::InItsFile,
            false => Exclusion::WholeGame,
        };
        let mut targets: Vec<(GameId, Exclusion)> =
            records.iter().map(|one| (one.id, exclusion(one))).collect();

        // An old version goes if it was selected, or with its game or its file.
        let (is_selected, mut count) =
            (|id: &GameId| selection.ids().binary_search(id).is_ok(), targets.len());
        for (id, source, current) in writer.old_versions()? {
            count += usize::from(is_selected(&id));
            if is_selected(&id) || is_selected(&current) || emptied.contains_key(&source) {
                targets.push((id, Exclusion::Nothing));
            }
        }
        if let Some(removal) = actions::add(&writer, Action::REMOVE, &targets)? {
            keep_out::spare_games_with_copies(&writer, |action| action == removal)?;
        }
        emptied.values().try_for_each(|source| writer.forget_if_empty(source))?;
        reindex::finish(&writer).map(|()| count as u64)
    }

    /// The files of which a user has removed every game.
    pub(crate) fn removed_files(&self) -> Result<Vec<PathBuf>> {
        self.read(|snapshot| {
            let mut files = Vec::new();
            for id in
                BTreeSet::from_iter(snapshot.kept_out()?.into_iter().map(|(_, source)| source))
            {
                let Some(source) = snapshot.source(id)? else { continue };
                if snapshot.locations(&source, 0)?.iter().all(|one| one.removal.is_some()) {
                    files.push(source.file());
                }
            }
            Ok(files)
        })
    }
}
