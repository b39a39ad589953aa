//! Decides which records are grouped again, and divides them into passes, which bounds the memory.
//!
//! Records can affect each other only through a shared key or a user's join. That ties them into
//! many small sets, and each pass takes some whole sets. A set in which nothing has changed is left
//! as it is.

use foldhash::HashSet;
use petgraph::unionfind::UnionFind;
use rayon::prelude::*;

use super::{RecordAddress, Scope};
use crate::error::Result;
use crate::index::Segment;

/// Each record of a pass takes some 400 bytes.
const RECORDS_IN_PASS: u32 = 300_000;
/// How many records' keys are sorted at once.
const RECORDS_IN_SORT: usize = 1 << 22;

/// In the place of a pass: the record stays as it is, or has no copies since it shares no key.
const UNCHANGED: u16 = u16::MAX;
const ALONE: u16 = u16::MAX - 1;

/// Records are numbered here through all segments, by rank.
pub(super) struct Passes {
    /// The number of each segment's first record, and then the number of records.
    starts: Vec<u32>,
    pass_of: Vec<u16>,
    pub count: u16,
}

fn tie_by_keys(segments: &[Segment<'_>], starts: &[u32], sets: &mut UnionFind<u32>) -> Result<()> {
    let sorts = sets.len().div_ceil(RECORDS_IN_SORT) as u64;
    for sort in 0..sorts {
        let is_due = |key: &u32| (u64::from(*key) * sorts) >> 32 == sort;
        let keys_in = |(segment, &start): (&Segment<'_>, &u32)| {
            let segment = segment.reopened();
            let (keys, mut keyed) = (segment.copy_keys()?, Vec::new());
            for (rank, record) in (0..segment.games()).zip(u64::from(start)..) {
                keyed.extend(
                    keys(rank).all().filter(is_due).map(|key| u64::from(key) << 32 | record),
                );
            }
            Ok(keyed)
        };
        let mut keyed = Vec::new();
        for (segments, starts) in
            segments.chunks(super::SEGMENTS_AT_ONCE).zip(starts.chunks(super::SEGMENTS_AT_ONCE))
        {
            let more: Vec<Vec<u64>> =
                segments.par_iter().zip(starts).map(keys_in).collect::<Result<_>>()?;
            more.into_iter().for_each(|more| keyed.extend(more));
        }
        keyed.par_sort_unstable();
        for pair in keyed.windows(2).filter(|pair| pair[0] >> 32 == pair[1] >> 32) {
            sets.union(pair[0] as u32, pair[1] as u32);
        }
    }
    Ok(())
}

/// The ranks of a segment's records that are new, or have a key of a record that has changed.
fn changed_ranks(segment: &Segment<'_>, changed_keys: Option<&HashSet<u32>>) -> Result<Vec<usize>> {
    let (segment, ranks) = (segment.reopened(), 0..segment.games());
    match changed_keys {
        Some(changed) if segment.is_grouped()? => {
            if changed.is_empty() {
                return Ok(Vec::new());
            }
            let keys = segment.copy_keys()?;
            Ok(ranks.filter(|&rank| keys(rank).all().any(|key| changed.contains(&key))).collect())
        }
        _ => Ok(ranks.collect()),
    }
}

impl Passes {
    /// `ruled` has each two records that a user has joined, and twice each that was set apart.
    pub fn plan(
        segments: &[Segment<'_>],
        scope: Scope<'_>,
        ruled: &[[RecordAddress; 2]],
    ) -> Result<Passes> {
        let mut starts = vec![0];
        segments
            .iter()
            .for_each(|segment| starts.push(starts[starts.len() - 1] + segment.extent.games));
        let records = starts[segments.len()] as usize;
        let number =
            |address: RecordAddress| starts[address.segment as usize] + u32::from(address.rank);
        let mut sets = UnionFind::new(records);
        tie_by_keys(segments, &starts, &mut sets)?;
        for &[one, other] in ruled {
            sets.union(number(one), number(other));
        }
        let set_of = sets.into_labeling();

        let mut pass_of_set = vec![UNCHANGED; records];
        let changed_keys: Option<HashSet<u32>> = match scope {
            Scope::Everything => None,
            Scope::Keys(keys) => Some(keys.iter().flat_map(|keys| keys.all()).collect()),
        };
        for (segment, &start) in segments.iter().zip(&starts) {
            for rank in changed_ranks(segment, changed_keys.as_ref())? {
                pass_of_set[set_of[start as usize + rank] as usize] = ALONE;
            }
        }
        for &[record, _] in ruled {
            pass_of_set[set_of[number(record) as usize] as usize] = ALONE;
        }

        let mut sizes = vec![0u32; records];
        set_of.iter().for_each(|&set| sizes[set as usize] += 1);
        // Collections repeat each other in stretches, so a pass that takes the sets in the order of
        // their first records reads few segments.
        let (mut count, mut room) = (0, 0u32);
        let pass_for = |&set: &u32| {
            let (pass, size) = (&mut pass_of_set[set as usize], sizes[set as usize]);
            if *pass == ALONE && size > 1 {
                if room == 0 {
                    (count, room) = (count + 1, RECORDS_IN_PASS);
                }
                (*pass, room) = (count - 1, room.saturating_sub(size));
            }
            *pass
        };
        let pass_of = set_of.iter().map(pass_for).collect();
        Ok(Passes { starts, pass_of, count })
    }

    fn of_segment(&self, segment: usize) -> &[u16] {
        &self.pass_of[self.starts[segment] as usize..self.starts[segment + 1] as usize]
    }

    /// For each rank of a segment, whether its record is grouped again.
    pub fn regrouped(&self, segment: usize) -> Vec<bool> {
        self.of_segment(segment).iter().map(|&pass| pass != UNCHANGED).collect()
    }

    /// The ranks of a segment that are in a pass, in order.
    pub fn ranks(&self, segment: usize, pass: u16) -> Vec<u16> {
        let ranks = self.of_segment(segment).iter().zip(0..=u16::MAX);
        ranks.filter(|&(&own, _)| own == pass).map(|(_, rank)| rank).collect()
    }
}
