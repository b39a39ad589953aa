//! Carries the groups over when segments are built again, so that only the records that have
//! changed are grouped anew.

use foldhash::HashMap;
use strum::VariantArray;
use xxhash_rust::xxh3::xxh3_64;

use super::stored::Patch;
use super::{CopyKeys, Duplicate, Patches};
use crate::error::Result;
use crate::index::{Column, Part, Segment, SegmentParts};
use crate::record::GameId;

/// A record as a segment has it.
struct IndexedRecord {
    id: GameId,
    keys: CopyKeys,
    /// A hash of all its columns, beyond which grouping knows only the line that they stand for.
    claim: u64,
}

/// By rank.
fn records(segment: &Segment<'_>) -> Result<Vec<IndexedRecord>> {
    let (ids, keys) = (segment.ids()?, segment.copy_keys()?);
    let own = Column::VARIANTS[Column::Flags as usize..].iter().map(|&column| {
        let texts = column.dictionary().map(|dictionary| segment.texts(dictionary));
        Ok((segment.column(column)?, texts.transpose()?))
    });
    let (columns, mut bytes) = (own.collect::<Result<Vec<_>>>()?, Vec::new());
    let seen = |rank| {
        bytes.clear();
        for (numbers, texts) in &columns {
            match texts {
                Some(texts) => {
                    bytes.extend(texts.bytes_at(numbers.get(rank)).iter().chain(&[0xFF]))
                }
                None => bytes.extend(numbers.get(rank).to_le_bytes()),
            }
        }
        IndexedRecord { id: ids(rank), keys: keys(rank), claim: xxh3_64(&bytes) }
    };
    Ok((0..segment.games()).map(seen).collect())
}

/// A segment as it was before it was built again.
pub struct EarlierSegment {
    records: Vec<IndexedRecord>,
    copies: Vec<Duplicate>,
    is_grouped: bool,
    patches: Patches,
}

impl EarlierSegment {
    pub fn of(segment: &Segment<'_>) -> Result<EarlierSegment> {
        let (copies, patches) = (segment.copies()?, segment.stored_patches()?);
        Ok(EarlierSegment {
            records: records(segment)?,
            copies,
            is_grouped: segment.is_grouped()?,
            patches,
        })
    }

    /// The parts of the segment that takes the place of some, for the records that are as they
    /// were, and the old and new keys of all others. There is no segment if no record is left.
    pub fn carry_over(
        all: &[EarlierSegment],
        now: Option<&Segment<'_>>,
    ) -> Result<(SegmentParts, Vec<CopyKeys>)> {
        let now = now.map(records).transpose()?.unwrap_or_default();
        let mut unmatched: HashMap<(GameId, u64), u16> = now
            .iter()
            .zip(0..=u16::MAX)
            .map(|(seen, rank)| ((seen.id, seen.claim), rank))
            .collect();
        let (mut keys, mut copies, mut patches) = (Vec::new(), Vec::new(), Vec::new());
        for earlier in all.iter().filter(|earlier| earlier.is_grouped) {
            let mut new_ranks = Vec::with_capacity(earlier.records.len());
            for seen in &earlier.records {
                let new_rank = unmatched.remove(&(seen.id, seen.claim));
                keys.extend(new_rank.is_none().then_some(seen.keys));
                new_ranks.push(new_rank);
            }
            let new_rank = |rank: u16| *new_ranks.get(usize::from(rank))?;
            let moved = |copy: &Duplicate| Some(Duplicate { rank: new_rank(copy.rank)?, ..*copy });
            copies.extend(earlier.copies.iter().filter_map(moved));
            let own = earlier.patches.among(|_| true);
            patches.extend(own.filter_map(|one| Some(Patch { rank: new_rank(one.rank)?, ..one })));
        }
        keys.extend(unmatched.into_values().map(|rank| now[usize::from(rank)].keys));
        copies.sort_unstable_by_key(|copy| copy.rank);
        let parts = vec![
            (Part::MergedFacts, Patches::pack(&mut patches)),
            (Part::Copies, Duplicate::pack(&copies)),
        ];
        Ok((parts, keys))
    }
}
