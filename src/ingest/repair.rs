//! Mends a damaged database. A damaged record is read again from its file or set aside, and is
//! never taken as it is.

use std::collections::BTreeMap;

use super::worklist::remembered_encoding;
use super::{check, reindex};
use crate::error::{Fault, Result};
use crate::log::{ChangeId, Digest};
use crate::progress::Observer;
use crate::record::{GameId, Record};
use crate::source::{self, Event, Input, Inputs, ReadSummary, RecordOrigin};
use crate::store::{Database, Derived, Origin, Row, Source, SourceId, Writer};

/// What [`Database::repair`] did with the damaged records.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Repaired {
    /// Those that were read again from their files.
    pub restored: Vec<GameId>,
    /// Those that their files no longer hold. Their rows are now in the table `set_aside`.
    pub set_aside: Vec<GameId>,
    /// The actions of which all or a part was damaged, and no longer has any effect. Those rows are
    /// now in the tables `actions_set_aside` and `targets_set_aside`.
    pub lost_actions: Vec<ChangeId>,
}

/// A damaged record, with what may still tell which game of its file it was.
struct DamagedRecord {
    id: GameId,
    /// The digest that was stored, and that of the row as it is. Damage to one spares the other.
    digests: [Digest; 2],
    place: u32,
}

impl Database {
    /// Mends damaged records, and builds the whole index again.
    pub fn repair(&self, observer: &dyn Observer) -> Result<Repaired> {
        let writer = self.writer(observer)?;
        let mut repaired =
            Repaired { lost_actions: writer.damaged_actions()?, ..Repaired::default() };
        writer.set_damaged_actions_aside()?;
        writer.file_removals(&writer.records_in_log()?)?;

        let mut faults = check::removed_faults(&writer)?;
        for (ids, _) in reindex::batches(&writer, GameId(0))? {
            faults.extend(reindex::load(&writer, ids, check::legal)?.faults);
        }
        let sources = writer.sources()?;
        let mut by_source: BTreeMap<Option<SourceId>, Vec<DamagedRecord>> = BTreeMap::new();
        for fault in faults {
            let (Fault::Record(id) | Fault::IllegalMove(id) | Fault::LostSource(id)) = fault else {
                continue;
            };
            let (digests, origin) =
                writer.with_row(id, |stored| Ok((stored.digests(), stored.origin())))?;
            // The damage may be in the number of its source, and the spans of several may hold it.
            let holding =
                sources.iter().filter(|source| source.spans.iter().any(|span| span.contains(&id)));
            let source =
                holding.map(|source| source.id).max_by_key(|&source| source == origin.source);
            by_source.entry(source).or_default().push(DamagedRecord {
                id,
                digests,
                place: origin.place,
            });
        }
        let mut to_read_again = writer.garbled_findings()?;
        to_read_again.iter().try_for_each(|&source| writer.delete_all_findings(source))?;
        for (id, mut casualties) in by_source {
            if let Some(source) =
                sources.iter().find(|source| Some(source.id) == id && !source.is_stream())
            {
                repaired.restored.extend(restore(&writer, source, &mut casualties, observer)?);
            }
            for casualty in casualties {
                writer.set_aside(casualty.id)?;
                repaired.set_aside.push(casualty.id);
                to_read_again.extend(id);
            }
        }
        // The next run then stores whatever the file holds that the database now lacks.
        to_read_again.into_iter().try_for_each(|source| writer.read_again(source))?;
        writer.delete_index()?;
        reindex::build_rest(&writer, observer, || Ok(()))?;
        reindex::finish(&writer)?;
        Ok(repaired)
    }
}

/// Reads a file again, and stores anew each of the casualties that it still holds.
fn restore(
    writer: &Writer,
    source: &Source,
    casualties: &mut Vec<DamagedRecord>,
    observer: &dyn Observer,
) -> Result<Vec<GameId>> {
    let mut inputs = Inputs::find(&[source.file()], |_| true).inputs;
    inputs.retain(|input| input.is_file && input.path == source.file());
    for input in &mut inputs {
        input.encoding = remembered_encoding(source);
    }
    let mut found_rows: BTreeMap<GameId, (GameId, Row, Origin)> = BTreeMap::new();
    let mut chunks = 0;
    let row = |record: Record, _: RecordOrigin<'_>| Row::of(&record, Derived::default());
    source::read(
        &inputs,
        row,
        &mut ReadSummary::default(),
        observer,
        |_: &Input, event, _: &mut ReadSummary| {
            let Event::Chunk(chunk, found) = event else { return Ok(()) };
            for found in found {
                let Some(row) = found.game else { continue };
                // Of identical games, the one at the old place is meant.
                for casualty in
                    casualties.iter().filter(|casualty| casualty.digests.contains(&row.digest))
                {
                    if casualty.place == found.place || !found_rows.contains_key(&casualty.id) {
                        let origin = Origin::new(
                            source.id,
                            chunk.member.clone(),
                            chunks,
                            found.place,
                            found.file_type,
                        );
                        found_rows.insert(casualty.id, (casualty.id, row.clone(), origin));
                    }
                }
            }
            chunks += 1;
            Ok(())
        },
    )?;
    writer.put_records(found_rows.values())?;
    casualties.retain(|casualty| !found_rows.contains_key(&casualty.id));
    Ok(found_rows.into_keys().collect())
}
