//! Indexes records that have come back under their old ids, which may lie in no segment's range.

use super::reindex;
use crate::error::Result;
use crate::index::Extent;
use crate::record::GameId;
use crate::store::Writer;

/// The ids are in order.
pub(crate) fn admit(writer: &Writer, ids: &[GameId]) -> Result<()> {
    // The ranges that no segment covers, once those that lack some of their records are deleted.
    let (mut gaps, mut next) = (Vec::new(), GameId(1));
    for segment in writer.segments()? {
        let (first, last) = (segment.extent.first, segment.extent.last);
        if segment.extent.has_any(ids) {
            reindex::ungroup(writer, &segment)?;
            writer.delete_segment(segment.id)?;
        } else {
            gaps.push((next, GameId(first.0 - 1)));
            next = GameId(last.0.saturating_add(1));
        }
    }
    gaps.push((next, writer.last_id));
    gaps.retain(|&(first, last)| Extent { first, last, ..Extent::default() }.has_any(ids));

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
