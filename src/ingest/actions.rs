//! Adds actions to the log, and brings the records and the index into line with it.

use foldhash::HashSet;

use super::reindex::{self, Stale};
use super::{binding, restore};

use crate::error::{Error, Result};
use crate::log::{Action, ActionState, ChangeId, Exclusion, Mention, Target};
use crate::record::GameId;
use crate::record::name::{Aliases, Name};
use crate::store::{Snapshot, Writer};

/// How a target names a record. One that is kept out of its own file needs only its digest, which
/// matters when a file of millions is removed.
fn mention(writer: &Writer, id: GameId, exclusion: Exclusion) -> Result<Mention> {
    let mention = writer.with_row(id, |stored| Ok(stored.mention()))?;
    Ok(if exclusion == Exclusion::InItsFile {
        Mention { identity: None, ..mention }
    } else {
        mention
    })
}

/// Adds records to an action's targets. `are_named` tells those that are to be named by content too.
pub(super) fn put_targets(
    writer: &Writer,
    action: ChangeId,
    records: &[(GameId, Exclusion)],
    are_named: impl Fn(Exclusion) -> bool,
) -> Result<()> {
    for (number, &(id, exclusion)) in (writer.next_target_number(action)?..).zip(records) {
        let mention = are_named(exclusion).then(|| mention(writer, id, exclusion)).transpose()?;
        writer.put_target(&Target {
            action,
            number,
            record: Some(id),
            pruned: None,
            exclusion,
            mention,
        })?;
    }
    Ok(())
}

/// Adds an action about some stored records, each with what a removal is to keep out, and puts it
/// into effect. An action about no record is not added.
pub(crate) fn add(
    writer: &Writer,
    action: Action,
    records: &[(GameId, Exclusion)],
) -> Result<Option<ChangeId>> {
    if records.is_empty() {
        return Ok(None);
    }
    // These concern only this database and its files, and are not saved.
    let (deletes, restores) = (action.deletes(), action == Action::RESTORE);
    let is_local = |exclusion| restores || deletes && exclusion == Exclusion::Nothing;
    let id = writer.add_action(writer.next_time()?, ActionState::Live, action)?;
    put_targets(writer, id, records, |exclusion| !is_local(exclusion))?;
    enforce(writer, records.iter().map(|&(id, _)| id).collect())?;
    Ok(Some(id))
}

/// Some records as the targets of an action that keeps nothing out.
pub(crate) fn plain(ids: impl IntoIterator<Item = GameId>) -> Vec<(GameId, Exclusion)> {
    ids.into_iter().map(|id| (id, Exclusion::Nothing)).collect()
}

/// Names a record anew in the log, after it has moved or been corrected.
pub(super) fn refresh_mentions(writer: &Writer, id: GameId) -> Result<()> {
    let own = writer.targets_on(id)?.into_iter().filter(|target| target.pruned.is_none());
    for target in own.chain(writer.targets_from(id)?).filter(|target| target.mention.is_some()) {
        writer.put_target(&Target {
            mention: Some(Mention {
                position: target.mention.as_ref().and_then(|old| old.position.clone()),
                ..mention(writer, id, target.exclusion)?
            }),
            ..target
        })?;
    }
    Ok(())
}

/// How a target names its record now. The stored mention stands in for a row that is gone or damaged.
pub(crate) fn current_mention(snapshot: &Snapshot, target: &Target) -> Result<Option<Mention>> {
    let (Some(stored), Some(id)) = (&target.mention, target.record.or(target.pruned)) else {
        return Ok(target.mention.clone());
    };
    match snapshot.with_row(id, |row| Ok(row.mention())) {
        Ok(now) if now.identity.is_some() => {
            Ok(Some(Mention { position: stored.position.clone(), ..now }))
        }
        Ok(_) | Err(Error::NoSuchGame(_)) => Ok(Some(stored.clone())),
        Err(error) => Err(error),
    }
}

/// Brings some records and their entries in the index into line with the log.
pub(crate) fn enforce(writer: &Writer, mut ids: Vec<GameId>) -> Result<()> {
    ids.sort_unstable();
    ids.dedup();
    let changed = writer.file_removals(&ids)?;
    // What was said of a pruned record goes back to it.
    for &id in &changed.shown {
        for target in writer.targets_from(id)? {
            ids.extend(target.record);
            writer.put_target(&Target { record: Some(id), pruned: None, ..target })?;
        }
    }
    restore::admit(writer, &changed.shown)?;
    ids.retain(|id| changed.shown.binary_search(id).is_err());
    // A user's variations have positions, so the postings must be built again too.
    let moves = [&changed.hidden[..], &writer.annotated_among(&ids)?].concat();
    Stale { moves, facts: ids }.reindex(writer)?;
    if changed.hidden.is_empty() && changed.shown.is_empty() {
        return Ok(());
    }
    binding::pass_on_own_work(writer, GameId(0))
}

/// Brings the index into line with the names that users have joined, given how those were before.
pub(crate) fn enforce_names(writer: &Writer, before: &Aliases) -> Result<()> {
    let [before, after] =
        [before, &writer.aliases()?].map(|aliases| HashSet::from_iter(aliases.list()));
    let changed =
        before.symmetric_difference(&after).map(|(name, _)| Name::new(name).key().to_owned());
    let changed: HashSet<String> = changed.collect();
    if changed.is_empty() {
        return Ok(());
    }
    reindex::rename(writer, |spelling| changed.contains(Name::new(spelling).key()))
}

/// Brings back the records that were deleted for being in no file, and that a file now holds again.
pub(super) fn readmit_returned(writer: &Writer) -> Result<()> {
    let candidates = writer.returned_records()?;
    let mut present = HashSet::default();
    for id in HashSet::from_iter(candidates.iter().map(|&(_, source)| source)) {
        present.extend(writer.source(id)?.filter(|source| !source.is_gone()).map(|_| id));
    }
    let returned = candidates.into_iter().filter(|(_, source)| present.contains(source));
    let returned: Vec<GameId> = returned.map(|(id, _)| id).collect();
    for &id in &returned {
        // Of all the targets on a record, only those that keep nothing out have no mention.
        for target in writer.targets_on(id)?.iter().filter(|target| target.mention.is_none()) {
            if writer.action(target.action)?.is_some_and(|logged| logged.action.deletes()) {
                writer.delete_target(target)?;
            }
        }
    }
    enforce(writer, returned)
}
