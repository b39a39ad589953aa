//! Divides the records into passes that can be grouped on their own, which bounds the memory.
//!
//! Records can affect each other only through a shared key or a ruling. Most share none and are in
//! no pass; the rest fall into many small sets, of which each pass takes some.

use std::ops::RangeInclusive;

use foldhash::HashMap;
use petgraph::unionfind::UnionFind;
use rayon::prelude::*;

use super::keys::{CopyKeys, Ranks};
use crate::error::Result;
use crate::index::Segment;

/// Each record of a pass takes some 400 bytes.
const RECORDS_IN_PASS: usize = 250_000;
/// How many records' keys are sorted at once.
const RECORDS_IN_SORT: usize = 1 << 23;

pub(super) struct Passes {
    /// For each segment, each rank that is in a pass, with that pass.
    members: Vec<Vec<(u16, u16)>>,
    /// Each segment's last pass.
    last: Vec<u16>,
}

/// Calls `each` with the keys of every record that takes part, a segment on each thread.
fn scan<T: Default + Send>(
    segments: &[Segment<'_>],
    ranks: &[Ranks],
    each: impl Fn(&mut T, u16, CopyKeys) + Sync,
) -> Result<Vec<T>> {
    let scan_one = |(segment, ranks): (&Segment<'_>, &Ranks)| {
        let (segment, mut found) = (segment.reopened(), T::default());
        if !ranks.is_empty() {
            let keys = segment.copy_keys()?;
            ranks.for_each(|rank| each(&mut found, rank, keys(rank.into())));
        }
        Ok(found)
    };
    segments.par_iter().zip(ranks).map(scan_one).collect()
}

/// The stems of two records or more, and the pairings that a short line shares with any other.
fn shared_keys(segments: &[Segment<'_>], ranks: &[Ranks]) -> Result<Vec<u32>> {
    let sorts = ranks.iter().map(Ranks::len).sum::<usize>().div_ceil(RECORDS_IN_SORT) as u64;
    let mut shared = Vec::new();
    for sort in 0..sorts {
        let is_due = |key: &u32| (u64::from(*key) * sorts) >> 32 == sort;
        let found = scan(segments, ranks, |[own, of_long]: &mut [Vec<u32>; 2], _, keys| {
            own.extend(Some(keys.own()).filter(is_due));
            of_long.extend(keys.is_long().then_some(keys.pairing).filter(is_due));
        })?;
        let [mut own, mut of_long] = [Vec::new(), Vec::new()];
        for [more_own, more_of_long] in found {
            own.extend(more_own);
            of_long.extend(more_of_long);
        }
        rayon::join(|| own.par_sort_unstable(), || of_long.par_sort_unstable());
        let mut of_long = of_long.into_iter().peekable();
        for alike in own.chunk_by(|one, next| one == next) {
            while of_long.next_if(|&key| key < alike[0]).is_some() {}
            if alike.len() > 1 || of_long.peek() == Some(&alike[0]) {
                shared.push(alike[0]);
            }
        }
    }
    Ok(shared)
}

impl Passes {
    /// `joined` has the keys of each two records that a user has called copies.
    pub fn plan(
        segments: &[Segment<'_>],
        ranks: &[Ranks],
        joined: &[[CopyKeys; 2]],
    ) -> Result<Passes> {
        let mut numbers: HashMap<u32, u32> =
            shared_keys(segments, ranks)?.into_iter().zip(0..).collect();
        for keys in joined.as_flattened() {
            let next = numbers.len() as u32;
            numbers.entry(keys.own()).or_insert(next);
        }
        let mut sets = UnionFind::new(numbers.len());
        for [one, other] in joined {
            sets.union(numbers[&one.own()], numbers[&other.own()]);
        }
        type Found = (Vec<(u16, u32)>, Vec<(u32, u32)>);
        let found = scan(segments, ranks, |(members, links): &mut Found, rank, keys| {
            let [stem, pairing] = [keys.stem, keys.pairing].map(|key| numbers.get(&key).copied());
            let stem = stem.filter(|_| keys.is_long());
            members.extend(stem.or(pairing).map(|number| (rank, number)));
            links.extend(stem.zip(pairing));
        })?;
        for &(stem, pairing) in found.iter().flat_map(|(_, links)| links) {
            sets.union(stem, pairing);
        }
        let sets = sets.into_labeling();
        let mut sizes = vec![0; sets.len()];
        for &(_, number) in found.iter().flat_map(|(members, _)| members) {
            sizes[sets[number as usize] as usize] += 1;
        }
        // Collections repeat each other in stretches, so a pass that takes the sets in the order
        // of their first records reads few segments.
        let (mut passes, mut before) = (vec![None; sets.len()], 0);
        let mut with_pass = |(rank, number): (u16, u32)| {
            let set = sets[number as usize] as usize;
            let pass = passes[set].get_or_insert_with(|| {
                before += sizes[set];
                u16::try_from(before / RECORDS_IN_PASS).unwrap_or(u16::MAX)
            });
            (rank, *pass)
        };
        let members: Vec<Vec<_>> = found
            .into_iter()
            .map(|(members, _)| members.iter().copied().map(&mut with_pass).collect())
            .collect();
        let last_of = |members: &Vec<(u16, u16)>| members.iter().map(|one| one.1).max();
        Ok(Passes { last: members.iter().map(|all| last_of(all).unwrap_or(0)).collect(), members })
    }

    pub fn all(&self) -> RangeInclusive<u16> {
        0..=self.last.iter().copied().max().unwrap_or(0)
    }

    /// The segments that no later pass has a record of.
    pub fn done_after(&self, pass: u16) -> impl Iterator<Item = usize> {
        (0..self.last.len()).filter(move |&segment| self.last[segment] == pass)
    }

    /// The ranks of a segment that are in a pass, in order.
    pub fn ranks(&self, segment: usize, pass: u16) -> Vec<u16> {
        let members = self.members[segment].iter();
        members.filter(|member| member.1 == pass).map(|member| member.0).collect()
    }
}
