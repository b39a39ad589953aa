//! What a run leaves behind: the games that their files no longer hold. Deleting needs proof.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};
use serde::Serialize;

use super::reindex::Stale;
use super::worklist::Worklist;
use super::{IndexSummary, moved, saved};
use crate::error::Result;
use crate::record::GameId;
use crate::source::{FileId, source_name};
use crate::store::{Source, SourceId, Writer};

/// Games that seem to be gone, but that pruning does not delete.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Spared {
    /// Their file, or the folder that held their files.
    pub path: String,
    /// How many they are.
    pub games: u64,
    /// Why they may still exist.
    pub doubt: Doubt,
}

/// Why a game that was not found may still exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Doubt {
    /// No game is found under the folder any more, as when a disk is not mounted.
    EmptyFolder,
    /// The file is now empty, cut off, newly damaged or not a game file.
    BrokenFile,
}

/// Deletes records. What a user has said of them waits for the same games to turn up again.
pub(crate) fn delete(writer: &Writer, ids: &[GameId], stale: &mut Stale) -> Result<u64> {
    if ids.is_empty() {
        return Ok(0);
    }
    saved::keep_waiting(writer, ids)?;
    let mut deleted = 0;
    for &id in ids {
        deleted += u64::from(writer.delete_record(id)?);
    }
    stale.moves.extend(ids);
    Ok(deleted)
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

/// Counts the games that are no longer in their files, or with `prune` deletes those proved gone.
pub(super) fn conclude(
    writer: &Writer,
    worklist: &Worklist,
    prune: bool,
    summary: &mut IndexSummary,
) -> Result<()> {
    let (mut proved, mut stale) = (Vec::new(), Stale::default());
    let mut old_versions: HashMap<SourceId, Vec<GameId>> = HashMap::default();
    for (id, source, _) in if prune { writer.old_versions()? } else { Vec::new() } {
        old_versions.entry(source).or_default().push(id);
    }
    let mut changed: Vec<SourceId> =
        writer.sources_with_missing()?.into_iter().chain(old_versions.keys().copied()).collect();
    changed.sort_unstable();
    changed.dedup();
    for id in changed.into_iter().filter(|id| worklist.seen.contains(id)) {
        let Some(source) = writer.source(id)?.filter(|source| !source.is_stream()) else {
            continue;
        };
        let in_broken_members = writer.missing_from_skipped(id)?;
        let is_proved =
            |record: &GameId| source.is_whole && in_broken_members.binary_search(record).is_err();
        let (gone, spared): (Vec<GameId>, Vec<GameId>) =
            writer.missing_from(id)?.iter().map(|old| old.record).partition(is_proved);
        summary.missing += (spared.len() + if prune { 0 } else { gone.len() }) as u64;
        if !spared.is_empty() {
            summary.spared.push(Spared {
                path: source.name(),
                games: spared.len() as u64,
                doubt: Doubt::BrokenFile,
            });
        }
        proved.extend(gone);
        proved.extend(old_versions.remove(&id).filter(|_| source.is_whole).unwrap_or_default());
    }

    let with_games = if worklist.unseen.is_empty() {
        HashSet::default()
    } else {
        folders_with_games(writer, worklist)?
    };
    let (mut doubtful, mut forgotten) = (BTreeMap::<PathBuf, u64>::new(), Vec::new());
    for &id in &worklist.unseen {
        let Some(mut source) = writer.source(id)?.filter(Source::is_gone) else { continue };
        if let Some(link) = surviving_link(writer, &source)? {
            moved::move_source(writer, &mut source, &link, &mut stale)?;
            continue;
        }
        let records = writer.locations(id, &source.spans, 0)?;
        let folder = doubtful_folder(&source, &with_games);
        summary.gone += u64::from(!records.is_empty() && (!prune || folder.is_some()));
        match folder {
            Some(folder) => *doubtful.entry(folder).or_default() += records.len() as u64,
            None => {
                proved.extend(records.iter().map(|location| location.id));
                proved.extend(old_versions.remove(&id).unwrap_or_default());
                forgotten.push(id);
            }
        }
    }
    let spared = doubtful.into_iter().filter(|&(_, games)| games > 0);
    summary.spared.extend(spared.map(|(folder, games)| Spared {
        path: source_name(&folder, None),
        games,
        doubt: Doubt::EmptyFolder,
    }));

    if prune {
        summary.removed = delete(writer, &proved, &mut stale)?;
        forgotten.into_iter().try_for_each(|id| writer.delete_source(id))?;
    }
    let counts =
        writer.problem_counts()?.into_iter().filter(|(source, _)| worklist.seen.contains(source));
    summary.standing_problems =
        counts.map(|(_, count)| u64::from(count)).sum::<u64>().max(summary.read.problems);
    stale.reindex(writer)
}
