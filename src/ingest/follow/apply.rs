//! Carries out a plan.

use std::collections::{BTreeMap, BTreeSet};

use super::plan::FollowStep;
use crate::error::Result;
use crate::ingest::reindex::Stale;
use crate::ingest::{IndexSummary, actions};
use crate::log::{Exclusion, Target};
use crate::record::GameId;
use crate::store::{Derived, Location, Origin, Row, SourceId, Writer};

/// A stored record as a row, to be put under another id or origin.
fn read_row(writer: &Writer, id: GameId) -> Result<(Row, Origin)> {
    writer.with_row(id, |stored| {
        Ok((Row::of(&*stored.written()?, Derived::default()), stored.origin()))
    })
}

/// Stores a record's present row under an id, as an old version of that record.
fn keep_old_version(writer: &Writer, record: GameId, id: GameId) -> Result<()> {
    let (row, origin) = read_row(writer, record)?;
    writer.put_records(&[(id, row, Origin { superseded: Some(record), ..origin })])
}

/// Puts the new record under the old one's id. If they differ, the old one is kept under the new id.
fn replace(writer: &Writer, old: &Location, new: &Location, stale: &mut Stale) -> Result<()> {
    let (row, origin) = read_row(writer, new.id)?;
    writer.delete_findings_of(old.id)?;
    writer.move_findings(new.id, old.id)?;
    // A user may have said something of the new record while a stopped run was still unsettled.
    for target in writer.targets_on(new.id)? {
        writer.put_target(&Target { record: Some(old.id), ..target })?;
    }
    let is_changed = old.digest != new.digest;
    let is_kept_out = old.removal.is_some_and(|exclusion| exclusion != Exclusion::Nothing);
    if is_changed && !is_kept_out && !writer.is_erased(old.id)? {
        keep_old_version(writer, old.id, new.id)?;
    } else {
        writer.delete_record(new.id)?;
    }
    writer.put_records(&[(old.id, row, origin)])?;
    writer.unerase(old.id)?;
    writer.clear_missing(old.id)?;
    actions::refresh_mentions(writer, old.id)?;
    stale.moves.push(new.id);
    if is_changed { &mut stale.moves } else { &mut stale.facts }.push(old.id);
    Ok(())
}

pub(super) fn apply(
    writer: &Writer,
    steps: &[FollowStep],
    summary: &mut IndexSummary,
) -> Result<()> {
    let mut stale = Stale::default();
    let mut arrivals: BTreeMap<SourceId, Vec<GameId>> = BTreeMap::new();
    let mut left: BTreeSet<SourceId> = BTreeSet::new();
    for step in steps {
        match step {
            FollowStep::Replace { old, new } => {
                // A pruned game that has come back is new to the library again.
                if old.removal != Some(Exclusion::Nothing) {
                    summary.uncount(writer, new.id)?;
                }
                for report in
                    summary.read.first_problems.iter_mut().filter(|one| one.id == Some(new.id))
                {
                    report.id = Some(old.id);
                }
                replace(writer, old, new, &mut stale)?;
                if old.removal.is_none() {
                    *if old.digest == new.digest {
                        &mut summary.moved_games
                    } else {
                        &mut summary.corrected
                    } += 1;
                }
                if old.source != new.source {
                    arrivals.entry(new.source).or_default().push(old.id);
                    left.extend((!old.is_missing).then_some(old.source));
                }
            }
            &FollowStep::Retire(id) => {
                keep_old_version(writer, id, id)?;
                writer.delete_findings_of(id)?;
                writer.clear_missing(id)?;
                stale.moves.push(id);
            }
        }
    }
    for (id, records) in arrivals {
        let Some(mut source) = writer.source(id)? else { continue };
        source.add_records(records);
        writer.put_source(&source)?;
    }
    for id in left {
        // Should the file come back, it needs records of its own again.
        writer.read_again(id)?;
        let Some(source) = writer.source(id)? else { continue };
        summary.moved +=
            u64::from(!source.is_forgotten && writer.locations(&source, 0)?.is_empty());
        writer.forget_if_empty(&source)?;
    }
    stale.reindex(writer)
}
