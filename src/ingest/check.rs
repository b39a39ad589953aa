//! Verifies that the file is sound, that every record is as it was stored, and that the index agrees.

use rayon::prelude::*;

use super::reindex;
use crate::error::{Error, Fault, Result};
use crate::index::{self, Part, Scope, Segment};
use crate::query;
use crate::record::{GameId, Record};
use crate::store::{Database, Detail, Snapshot};

/// How many segments are held in memory at once.
const AT_ONCE: usize = 4;

impl Database {
    /// Everything that is wrong with the database. An empty list means that it is sound.
    pub fn check(&self) -> Result<Vec<Fault>> {
        self.read(|snapshot| {
            let mut faults = snapshot.integrity_faults()?;
            faults.extend(or_fault(check_contents(&snapshot))?);
            Ok(faults)
        })
    }
}

/// Damage that stops a check is one more finding of it.
fn or_fault(checked: Result<Vec<Fault>>) -> Result<Vec<Fault>> {
    match checked {
        Err(Error::Damaged(fault)) => Ok(vec![fault]),
        Err(Error::Sqlite(error)) => Ok(vec![Fault::Sqlite(error.to_string())]),
        checked => checked,
    }
}

pub(super) fn legal(id: GameId, record: Record) -> Result<Record> {
    Ok(Record::new(record.into_parts()).map_err(|_| Fault::IllegalMove(id))?)
}

/// The damage in the rows of removed records, which undoing would bring back.
pub(super) fn removed_faults(snapshot: &Snapshot) -> Result<Vec<Fault>> {
    let mut faults = Vec::new();
    snapshot.for_each_of(
        &snapshot.removed_rows()?,
        |&id| id,
        Detail::Everything,
        |&id, stored| {
            faults.extend(or_fault(
                stored.written().and_then(|record| legal(id, record)).map(|_| Vec::new()),
            )?);
            Ok(())
        },
    )?;
    Ok(faults)
}

fn check_contents(snapshot: &Snapshot) -> Result<Vec<Fault>> {
    let mut faults: Vec<Fault> =
        snapshot.garbled_findings()?.into_iter().map(|source| Fault::Problem(source.0)).collect();
    faults.extend(snapshot.damaged_actions()?.into_iter().map(Fault::Action));
    let misfiled = snapshot.misfiled_removals(&snapshot.records_in_log()?)?;
    faults.extend(misfiled.into_iter().map(|(id, _)| Fault::Facts(id)));
    faults.extend(removed_faults(snapshot)?);
    let segments = snapshot.segments()?;
    for some in segments.chunks(AT_ONCE) {
        let checked = some.par_iter().map(|segment| or_fault(check_segment(snapshot, segment)));
        faults.extend(checked.collect::<Result<Vec<_>>>()?.concat());
    }
    let (indexed, stored) =
        (segments.iter().map(|segment| segment.games() as u64).sum(), snapshot.record_count()?);
    if indexed != stored
        || segments.windows(2).any(|pair| pair[0].extent.last >= pair[1].extent.first)
    {
        faults.push(Fault::Count { indexed, stored });
    }
    let whole = snapshot.whole_index()?;
    if faults.is_empty()
        && let Some(stored) = whole.part_if_stored(Part::TopPlayers)?
        && stored != query::top_players_to_store(snapshot)?
    {
        return Err(whole.damaged());
    }
    // A run that was stopped leaves its copies for the next one to group.
    if faults.is_empty() && snapshot.ungrouped_count()? == 0 {
        reindex::regroup(snapshot, &segments, Scope::Everything, |segment, _| {
            faults.push(Fault::Copies { first: segment.extent.first, last: segment.extent.last });
            Ok(())
        })?;
    }
    Ok(faults)
}

fn check_segment(snapshot: &Snapshot, segment: &Segment<'_>) -> Result<Vec<Fault>> {
    let loaded = reindex::load(snapshot, segment.extent.first..=segment.extent.last, legal)?;
    let mut faults = loaded.faults;
    faults.extend(loaded.outdated.into_iter().map(|(id, _)| Fault::Facts(id)));
    if !faults.is_empty() {
        return Ok(faults);
    }
    let built = index::build(&loaded.games, &snapshot.aliases()?);
    for (part, data) in built.parts {
        let stored = segment.part(part)?;
        if built.extent != segment.extent
            || ![Part::Copies, Part::MergedFacts].contains(&part) && stored != data
        {
            return Err(segment.damaged());
        }
    }
    for (part, data) in query::overviews(snapshot, segment)? {
        if segment.part_if_stored(part)?.is_some_and(|stored| stored != data) {
            return Err(segment.damaged());
        }
    }
    Ok(faults)
}
