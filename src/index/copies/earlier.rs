//! Carries the groups over when a segment is built again, so that only the records that have
//! changed are grouped anew.

use foldhash::HashMap;
use strum::VariantArray;
use xxhash_rust::xxh3::xxh3_64;

use super::stored::Patch;
use super::{CopyKeys, Duplicate, Patches};
use crate::error::Result;
use crate::index::{Column, Part, Parts, Segment};
use crate::record::GameId;

/// A record as a segment has it.
struct Seen {
    id: GameId,
    keys: CopyKeys,
    /// A hash of all its columns, beyond which grouping knows only the line that they stand for.
    claim: u64,
}

/// By rank.
fn records(segment: &Segment<'_>) -> Result<Vec<Seen>> {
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
                Some(texts) => bytes.extend(texts.get(numbers.get(rank)).bytes().chain([0xFF])),
                None => bytes.extend(numbers.get(rank).to_le_bytes()),
            }
        }
        Seen { id: ids(rank), keys: keys(rank), claim: xxh3_64(&bytes) }
    };
    Ok((0..segment.games()).map(seen).collect())
}

/// A segment as it was before it was built again.
pub struct Earlier {
    records: Vec<Seen>,
    copies: Vec<Duplicate>,
    patches: Patches,
}

impl Earlier {
    pub fn of(segment: &Segment<'_>) -> Result<Earlier> {
        let patches = Patches::unpack(&segment.part(Part::MERGED)?);
        let patches = patches.ok_or_else(|| segment.damaged())?;
        Ok(Earlier { records: records(segment)?, copies: segment.copies()?, patches })
    }

    /// The new segment's parts for the records that are as they were, and the old and new keys of
    /// all others. There is no new segment if no record is left.
    pub fn carry_over(&self, now: Option<&Segment<'_>>) -> Result<(Parts, Vec<CopyKeys>)> {
        let now = now.map(records).transpose()?.unwrap_or_default();
        let mut unmatched: HashMap<(GameId, u64), u16> = now
            .iter()
            .zip(0..=u16::MAX)
            .map(|(seen, rank)| ((seen.id, seen.claim), rank))
            .collect();
        let new_ranks: Vec<Option<u16>> =
            self.records.iter().map(|seen| unmatched.remove(&(seen.id, seen.claim))).collect();
        let gone = self.records.iter().zip(&new_ranks).filter(|(_, rank)| rank.is_none());
        let come = now.iter().filter(|seen| unmatched.contains_key(&(seen.id, seen.claim)));
        let keys = gone.map(|(seen, _)| seen).chain(come).map(|seen| seen.keys).collect();

        let new_rank = |rank: u16| *new_ranks.get(usize::from(rank))?;
        let moved = |copy: &Duplicate| Some(Duplicate { rank: new_rank(copy.rank)?, ..*copy });
        let mut copies: Vec<Duplicate> = self.copies.iter().filter_map(moved).collect();
        copies.sort_unstable_by_key(|copy| copy.rank);
        let patches = self.patches.iter();
        let mut patches: Vec<Patch<'_>> =
            patches.filter_map(|one| Some(Patch { rank: new_rank(one.rank)?, ..one })).collect();
        let parts = vec![
            (Part::MERGED, Patches::pack(&mut patches)),
            (Part::COPIES, Duplicate::pack(&copies)),
        ];
        Ok((parts, keys))
    }
}
