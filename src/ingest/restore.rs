//! Indexes records that have come back under their old ids, which may lie in no segment's range.

use super::reindex;
use crate::error::Result;
use crate::record::GameId;
use crate::store::Writer;

/// The ids are in order.
pub(crate) fn admit(writer: &Writer, ids: &[GameId]) -> Result<()> {
    let has_any = |first: GameId, last: GameId| {
        ids.get(ids.partition_point(|&id| id < first)).is_some_and(|&id| id <= last)
    };
    // The ranges that no segment covers, once those that lack some of their records are deleted.
    let (mut gaps, mut next) = (Vec::new(), GameId(1));
    for segment in writer.segments()? {
        let (first, last) = (segment.extent.first, segment.extent.last);
        if has_any(first, last) {
            reindex::ungroup(writer, &segment)?;
            writer.delete_segment(segment.id)?;
        } else {
            gaps.push((next, GameId(first.0 - 1)));
            next = GameId(last.0.saturating_add(1));
        }
    }
    gaps.push((next, writer.last_id));
    gaps.retain(|&(first, last)| has_any(first, last));

    let Some(&(start, _)) = gaps.first() else { return Ok(()) };
    for (batch, _) in reindex::batches(writer, GameId(start.0 - 1))? {
        for &(first, last) in &gaps {
            let both = first.max(*batch.start())..=last.min(*batch.end());
            if !both.is_empty() {
                reindex::build(writer, both)?;
            }
        }
    }
    Ok(())
}
