//! What a run leaves behind: the games that their files no longer hold. Deleting needs proof.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use foldhash::HashSet;
use serde::Serialize;

use super::renamed;
use crate::error::Result;
use crate::format::source_name;
use crate::ingest::reindex::Stale;
use crate::ingest::worklist::Worklist;
use crate::ingest::{IndexSummary, actions, binding};
use crate::log::{Action, Exclusion, Target};
use crate::record::GameId;
use crate::source::{FileId, files_of_base};
use crate::store::{Source, SourceId, Writer};

/// Games that seem to be gone, but that pruning does not delete.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Spared {
    /// Their file, or the folder that held their files.
    pub path: String,
    /// How many they are.
    pub games: u64,
    /// Why they may still exist.
    pub doubt: Doubt,
}

/// Why a game that was not found may still exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Doubt {
    /// No game is found under the folder any more, as when a disk is not mounted.
    EmptyFolder,
    /// The file is now empty, cut off, newly damaged or not a game file.
    BrokenFile,
}

/// A known file under the paths given that is no longer there.
pub(in crate::ingest) struct GoneFile {
    pub source: SourceId,
    /// Why its games may still exist, with its folder or itself. Otherwise it has been deleted.
    pub doubt: Option<(PathBuf, Doubt)>,
}

/// The folders in which, or below which, this run found games.
fn folders_with_games(writer: &Writer, worklist: &Worklist) -> Result<HashSet<PathBuf>> {
    let mut folders = HashSet::default();
    for source in writer
        .sources()?
        .iter()
        .filter(|source| worklist.seen.contains(&source.id) && source.has_games())
    {
        for folder in source.file().ancestors().skip(1) {
            if !folders.insert(folder.to_owned()) {
                break;
            }
        }
    }
    Ok(folders)
}

/// The folder that may only be out of reach, unless the file is gone from one that is plainly there.
fn doubtful_folder(source: &Source, with_games: &HashSet<PathBuf>) -> Option<PathBuf> {
    let file = source.file();
    let (mut inner, mut outer) = (file.as_path(), file.parent()?);
    while !outer.is_dir() {
        (inner, outer) = (outer, outer.parent()?);
    }
    let device = |folder: &Path| Some(FileId::of(folder)?.device);
    if !with_games.contains(outer) {
        Some(outer.to_owned())
    } else {
        // Some systems take a mount point away together with its disk.
        let was_another_disk =
            inner != file && source.device.is_some_and(|own| device(outer) != Some(own));
        was_another_disk.then(|| inner.to_owned())
    }
}

/// Another name of a file that is gone, if the file is still there under it.
fn surviving_link(writer: &Writer, source: &Source) -> Result<Option<PathBuf>> {
    for link in writer.links(source.id)? {
        let is_same = link.metadata().is_ok_and(|file| file.is_file() && file.len() == source.size);
        if is_same && writer.source_at(link.as_os_str().as_encoded_bytes())?.is_none() {
            return Ok(Some(link));
        }
    }
    Ok(None)
}

/// The files that the walk did not find. One that is still there under another name takes that.
pub(in crate::ingest) fn gone_files(writer: &Writer, worklist: &Worklist) -> Result<Vec<GoneFile>> {
    if worklist.unseen.is_empty() {
        return Ok(Vec::new());
    }
    let (with_games, mut stale) = (folders_with_games(writer, worklist)?, Stale::default());
    let mut gone = Vec::new();
    for &id in &worklist.unseen {
        let Some(mut source) = writer.source(id)?.filter(Source::is_gone) else { continue };
        match surviving_link(writer, &source)? {
            Some(link) => renamed::move_source(writer, &mut source, &link, &mut stale)?,
            // Only the index of a base is gone, and its moves are still there.
            None if !files_of_base(&source.file()).is_empty() => {
                gone.push(GoneFile { source: id, doubt: Some((source.file(), Doubt::BrokenFile)) })
            }
            None => {
                let folder = doubtful_folder(&source, &with_games);
                gone.push(GoneFile {
                    source: id,
                    doubt: folder.map(|path| (path, Doubt::EmptyFolder)),
                })
            }
        }
    }
    stale.reindex(writer).map(|()| gone)
}

fn by_source(
    records: impl IntoIterator<Item = (GameId, SourceId)>,
) -> BTreeMap<SourceId, Vec<GameId>> {
    let mut by_source: BTreeMap<SourceId, Vec<GameId>> = BTreeMap::new();
    records.into_iter().for_each(|(id, source)| by_source.entry(source).or_default().push(id));
    by_source
}

/// Counts the games that are no longer in their files, or with `prune` deletes those proved gone.
pub(in crate::ingest) fn conclude(
    writer: &Writer,
    worklist: &Worklist,
    gone: &[GoneFile],
    prune: bool,
    summary: &mut IndexSummary,
) -> Result<()> {
    let mut proved = Vec::new();
    let old_versions = if prune { writer.old_versions()? } else { Vec::new() };
    let mut old_versions = by_source(old_versions.into_iter().map(|(id, source, _)| (id, source)));
    let mut missing = by_source(writer.missing_records()?);
    let changed: BTreeSet<SourceId> = missing.keys().chain(old_versions.keys()).copied().collect();
    for id in changed.into_iter().filter(|id| worklist.seen.contains(id)) {
        let Some(source) = writer.source(id)?.filter(|source| !source.is_stream()) else {
            continue;
        };
        let in_broken_members = writer.missing_from_skipped(id)?;
        let is_proved =
            |record: &GameId| source.is_whole && in_broken_members.binary_search(record).is_err();
        let (dropped, spared): (Vec<GameId>, Vec<GameId>) =
            missing.remove(&id).unwrap_or_default().into_iter().partition(is_proved);
        summary.missing += (spared.len() + if prune { 0 } else { dropped.len() }) as u64;
        if !spared.is_empty() {
            let (path, games) = (source.name(), spared.len() as u64);
            summary.spared.push(Spared { path, games, doubt: Doubt::BrokenFile });
        }
        proved.extend(dropped);
        proved.extend(old_versions.remove(&id).filter(|_| source.is_whole).unwrap_or_default());
    }

    let (mut doubtful, mut deleted) = (BTreeMap::<&(PathBuf, Doubt), u64>::new(), Vec::new());
    for file in gone {
        let Some(source) = writer.source(file.source)? else { continue };
        let mut records = writer.locations(&source, 0)?;
        records.retain(|record| record.removal.is_none());
        summary.gone += u64::from(!records.is_empty() && (!prune || file.doubt.is_some()));
        if let Some(doubt) = &file.doubt {
            *doubtful.entry(doubt).or_default() += records.len() as u64;
        } else {
            proved.extend(records.iter().map(|record| record.id));
            proved.extend(old_versions.remove(&source.id).unwrap_or_default());
            deleted.push(source);
        }
    }
    let spared = doubtful.into_iter().filter(|&(_, games)| games > 0);
    summary.spared.extend(spared.map(|((path, doubt), games)| Spared {
        path: source_name(path, None),
        games,
        doubt: *doubt,
    }));
    if prune {
        summary.removed = proved.len() as u64;
        delete(writer, proved)?;
        deleted.iter().try_for_each(|source| writer.forget_if_empty(source))?;
    }
    let counts =
        writer.problem_counts()?.into_iter().filter(|(source, _)| worklist.seen.contains(source));
    summary.standing_problems =
        counts.map(|(_, count)| u64::from(count)).sum::<u64>().max(summary.read.problems);
    Ok(())
}

/// Prunes records, as an action that can be undone. What was said of them follows their games.
fn delete(writer: &Writer, mut ids: Vec<GameId>) -> Result<()> {
    ids.sort_unstable();
    for &id in &ids {
        let is_edit_or_ruling =
            |target: &Target| target.mention.is_some() && target.exclusion == Exclusion::Nothing;
        for target in writer.targets_on(id)?.into_iter().filter(is_edit_or_ruling) {
            writer.put_target(&Target {
                record: None,
                pruned: target.pruned.or(Some(id)),
                ..target
            })?;
        }
    }
    match actions::add(writer, Action::PRUNE, &actions::plain(ids))? {
        Some(_) => binding::bind_pruned(writer),
        None => Ok(()),
    }
}
