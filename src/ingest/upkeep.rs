//! Deletes records and builds segments again.

use std::ops::RangeInclusive;

use crate::error::Result;
use crate::index::{self, Column, Duplicate, Member, Part, SEGMENT_GAMES, SEGMENT_PLIES};
use crate::progress::Observer;
use crate::record::GameId;
use crate::store::{Database, Detail, Snapshot, Writer};

/// A line of more games than this is grouped once, at the end of a job.
const CROWDED_LINE: usize = 5_000;

impl Database {
    /// Deletes records, and says how many there were. They stay deleted until their file changes.
    pub fn remove(&self, ids: Vec<GameId>, observer: &dyn Observer) -> Result<u64> {
        let writer = self.writer(observer)?;
        let removed = delete(&writer, ids)?;
        settle(&writer)?;
        Ok(removed)
    }

    /// Builds the whole index again from the stored games.
    pub fn repair(&self, observer: &dyn Observer) -> Result<()> {
        let writer = self.writer(observer)?;
        writer.delete_index()?;
        let sizes = writer.record_sizes()?;
        let (mut games, mut bytes) = (0, 0);
        let fits = |_: &_, (_, size): &(GameId, u32)| {
            (games, bytes) = (games + 1, bytes + *size as usize);
            let fits = games < SEGMENT_GAMES && bytes < SEGMENT_PLIES * 2;
            if !fits {
                (games, bytes) = (0, 0);
            }
            fits
        };
        for batch in sizes.chunk_by(fits) {
            regroup(&writer, &rebuild(&writer, batch[0].0..=batch[batch.len() - 1].0)?)?;
        }
        settle(&writer)
    }
}

pub(super) fn members(snapshot: &Snapshot, ids: RangeInclusive<GameId>) -> Result<Vec<Member>> {
    let mut members = Vec::new();
    snapshot.for_each_in([ids], Detail::Everything, |game| {
        game.record().map(|record| members.push(Member::new(game.id, record)))
    })?;
    Ok(members)
}

/// Stores a segment for the records in a range that none covers, and gives their lines.
fn rebuild(writer: &Writer, ids: RangeInclusive<GameId>) -> Result<Vec<u32>> {
    let members = members(writer, ids)?;
    if members.is_empty() {
        return Ok(Vec::new());
    }
    let built = index::build(&members);
    writer.insert_segment(&built)?;
    Ok(built.lines)
}

/// Brings the groups of copies up to date for the games with these lines. A line with a great
/// many games would cost that many again with every batch, so it waits for [`settle`].
pub(super) fn regroup(writer: &Writer, lines: &[u32]) -> Result<()> {
    let unsettled = writer.unsettled_lines()?;
    let lines: Vec<u32> =
        lines.iter().copied().filter(|line| unsettled.binary_search(line).is_err()).collect();
    writer.add_unsettled_lines(&store_groups(writer, &lines, CROWDED_LINE)?)
}

/// Groups the lines that were put off, by this job or by one that was stopped, and commits.
pub(super) fn settle(writer: &Writer) -> Result<()> {
    let unsettled = writer.unsettled_lines()?;
    if !unsettled.is_empty() {
        store_groups(writer, &unsettled, usize::MAX)?;
        writer.clear_unsettled_lines()?;
    }
    writer.commit()
}

fn store_groups(writer: &Writer, lines: &[u32], most: usize) -> Result<Vec<u32>> {
    let segments = writer.segments()?;
    let regrouping = index::regroup(&segments, lines, most)?;
    for (at, copies) in regrouping.changes {
        writer.put_part(segments[at].id, Part::COPIES, &Duplicate::pack(&copies))?;
    }
    Ok(regrouping.put_off)
}

pub(super) fn delete(writer: &Writer, mut ids: Vec<GameId>) -> Result<u64> {
    ids.sort_unstable();
    ids.dedup();
    let mut removed = 0;
    for segment in writer.segments()? {
        let (first, last) = (segment.extent.first, segment.extent.last);
        let inside =
            &ids[ids.partition_point(|&id| id < first)..ids.partition_point(|&id| id <= last)];
        if inside.is_empty() {
            continue;
        }
        // A group can fall apart when the copy that joined it goes, so the old lines count.
        let low = segment.column(Column::LineLow)?;
        let lines: Vec<u32> = (0..segment.games()).map(|rank| low.get(rank)).collect();
        writer.delete_records(inside)?;
        writer.delete_segment(segment.id)?;
        removed += lines.len().saturating_sub(rebuild(writer, first..=last)?.len()) as u64;
        regroup(writer, &lines)?;
    }
    Ok(removed)
}
