//! Groups the records that are copies of one game, and works out the facts that they share.
//!
//! Only the records that a change can affect are looked at (`keys`). Long lines are grouped among
//! themselves, short ones may then join them (`rule`), and a user's rulings come last.

mod claim;
mod keys;
mod pair;
mod rule;
mod stored;

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};
use petgraph::unionfind::UnionFind;
use rayon::prelude::*;

use self::claim::{Claim, Reader};
pub use self::keys::CopyKeys;
pub(super) use self::keys::LineHashes;
pub use self::pair::are_copies;
pub use self::stored::Duplicate;
pub(super) use self::stored::Patches;
use self::stored::{Patch, Value};
use super::{Column, Flags, Part, Parts, Segment};
use crate::error::Result;
use crate::record::GameId;
use crate::record::consensus::Consensus;
use crate::record::name::Aliases;

/// Which records to group again.
#[derive(Clone, Copy)]
pub enum Scope<'a> {
    Everything,
    /// Those that may depend on records with these keys.
    Keys(&'a [CopyKeys]),
}

/// A record in the index.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Seat {
    segment: u32,
    rank: u16,
}

struct Grouping<'a> {
    readers: Vec<Reader<'a>>,
    /// The records being grouped, in order. Everything else names one by its place here.
    seats: Vec<Seat>,
    sets: UnionFind<u32>,
}

/// The new parts of each segment whose copies have changed, by its place among those given.
/// Each ruling names a record and its copy, or with `None` a record that is a copy of none.
pub fn regroup(
    segments: &[Segment<'_>],
    scope: Scope<'_>,
    aliases: &Aliases,
    rulings: &[(GameId, Option<GameId>)],
) -> Result<Vec<(usize, Parts)>> {
    let ruled = seats_of(
        segments,
        rulings.iter().flat_map(|&(one, other)| [one, other.unwrap_or(one)]).collect(),
    )?;
    let ranks = match scope {
        Scope::Everything => {
            segments.iter().map(|segment| (0..segment.games()).collect()).collect()
        }
        Scope::Keys(changed) => {
            // A ruling can tie together records of any keys, so all of them take part.
            let mut changed = changed.to_vec();
            for seat in ruled.values() {
                changed.push(segments[seat.segment as usize].copy_keys()?(seat.rank.into()));
            }
            keys::affected(segments, &changed)?
        }
    };
    let seats: Vec<Seat> = (0..)
        .zip(&ranks)
        .flat_map(|(segment, ranks): (u32, &Vec<usize>)| {
            ranks.iter().map(move |&rank| Seat { segment, rank: rank as u16 })
        })
        .collect();
    drop(ranks);
    let readers = segments.iter().map(|segment| Reader::new(segment, aliases)).collect();
    let mut grouping = Grouping { readers, sets: UnionFind::new(seats.len()), seats };

    let place = |id: GameId| grouping.seats.binary_search(ruled.get(&id)?).ok().map(|at| at as u32);
    let apart = rulings
        .iter()
        .filter(|(_, other)| other.is_none())
        .filter_map(|&(one, _)| place(one))
        .collect();
    let joined: Vec<_> =
        rulings.iter().filter_map(|&(one, other)| place(one).zip(place(other?))).collect();
    grouping.apply_rule(&apart)?;
    for (one, other) in joined {
        grouping.sets.union(one, other);
    }
    grouping.changed_parts()
}

fn seats_of(segments: &[Segment<'_>], ids: HashSet<GameId>) -> Result<HashMap<GameId, Seat>> {
    let mut seats = HashMap::default();
    for (at, segment) in (0..).zip(segments) {
        if ids.iter().any(|id| (segment.extent.first..=segment.extent.last).contains(id)) {
            let id_at = segment.ids()?;
            let ranks = (0..segment.games()).filter(|&rank| ids.contains(&id_at(rank)));
            seats.extend(ranks.map(|rank| (id_at(rank), Seat { segment: at, rank: rank as u16 })));
        }
    }
    Ok(seats)
}

/// The runs of more than one place that share a key, among pairs of a key and a place.
fn buckets(keyed: &mut [(u32, u32)]) -> impl ParallelIterator<Item = &[(u32, u32)]> {
    keyed.par_sort_unstable();
    keyed.par_chunk_by(|(key, _), (next_key, _)| key == next_key).filter(|bucket| bucket.len() > 1)
}

impl<'a> Grouping<'a> {
    fn number(&self, place: u32, column: Column) -> Result<u32> {
        let seat = self.seats[place as usize];
        Ok(self.readers[seat.segment as usize].segment.column(column)?.get(seat.rank.into()))
    }

    fn claims(&self, bucket: &[(u32, u32)]) -> Result<Vec<Claim<'_>>> {
        let seats = bucket.iter().map(|&(_, place)| self.seats[place as usize]);
        seats.map(|seat| self.readers[seat.segment as usize].claim(seat.rank.into())).collect()
    }

    fn apply_rule(&mut self, apart: &HashSet<u32>) -> Result<()> {
        let (mut by_stem, mut by_pairing) = (Vec::new(), Vec::new());
        for place in (0..self.seats.len() as u32).filter(|place| !apart.contains(place)) {
            if !Flags(self.number(place, Column::Flags)?).has(Flags::OLD_VERSION) {
                match self.number(place, Column::Stem)? {
                    0 => by_pairing.push((self.number(place, Column::Pairing)?, place)),
                    stem => by_stem.push((stem, place)),
                }
            }
        }
        let short_pairings: HashSet<u32> = by_pairing.iter().map(|&(pairing, _)| pairing).collect();
        for &(_, place) in &by_stem {
            let pairing = self.number(place, Column::Pairing)?;
            by_pairing.extend(short_pairings.contains(&pairing).then_some((pairing, place)));
        }
        for (mut keyed, are_long_placed) in [(by_stem, false), (by_pairing, true)] {
            let pairs = buckets(&mut keyed).map(|bucket| self.copies_in(bucket, are_long_placed));
            for (one, other) in pairs.collect::<Result<Vec<_>>>()?.into_iter().flatten() {
                self.sets.union(one, other);
            }
        }
        Ok(())
    }

    fn copies_in(&self, bucket: &[(u32, u32)], are_long_placed: bool) -> Result<Vec<(u32, u32)>> {
        let place = |at: usize| bucket[at].1;
        let line = |at: usize| {
            Result::<_>::Ok((
                self.number(place(at), Column::Line)?,
                self.number(place(at), Column::Plies)?,
            ))
        };
        let (mut labels, first_line) = (Vec::with_capacity(bucket.len()), line(0)?);
        let mut is_one_line = true;
        for at in 0..bucket.len() {
            is_one_line &= line(at)? == first_line;
            let is_placed = are_long_placed && self.number(place(at), Column::Stem)? != 0;
            labels.push(is_placed.then(|| self.sets.find(place(at)) as usize));
        }
        let (_, plies) = first_line;
        if is_one_line && plies >= rule::CERTAIN {
            return Ok((1..bucket.len()).map(|at| (place(0), place(at))).collect());
        }
        let pairs =
            rule::find_copies(&self.claims(bucket)?, &labels, self.readers[0].segment.storage)?;
        Ok(pairs.into_iter().map(|(one, other)| (place(one), place(other))).collect())
    }

    fn changed_parts(&self) -> Result<Vec<(usize, Parts)>> {
        let mut by_group: Vec<(u32, u32)> =
            (0..self.seats.len() as u32).map(|place| (self.sets.find(place), place)).collect();
        let settled: Vec<Settled<'_>> = buckets(&mut by_group)
            .try_fold(Settled::default, |settled, group| settled.with(self, group))
            .collect::<Result<_>>()?;
        let mut lists: Vec<(Vec<Duplicate>, Vec<Patch<'_>>)> =
            vec![Default::default(); self.readers.len()];
        for Settled { copies, patches } in settled {
            for (segment, copy) in copies {
                lists[segment as usize].0.push(copy);
            }
            for (segment, patch) in patches {
                lists[segment as usize].1.push(patch);
            }
        }
        let parts = lists
            .into_par_iter()
            .enumerate()
            .map(|(at, (copies, patches))| Ok((at, self.parts_of(at, copies, patches)?)));
        Ok(parts
            .collect::<Result<Vec<_>>>()?
            .into_iter()
            .filter(|(_, parts)| !parts.is_empty())
            .collect())
    }

    /// Adds what a segment has stored for the records that took no part, and gives what differs.
    fn parts_of(
        &self,
        at: usize,
        mut copies: Vec<Duplicate>,
        patches: Vec<Patch<'_>>,
    ) -> Result<Parts> {
        let before =
            |segment: usize| self.seats.partition_point(|seat| (seat.segment as usize) < segment);
        let (seats, segment) = (&self.seats[before(at)..before(at + 1)], self.readers[at].segment);
        if seats.is_empty() {
            return Ok(Vec::new());
        }
        let took_no_part = |rank: u16| seats.binary_search_by_key(&rank, |seat| seat.rank).is_err();
        let (old_copies, old_patches) = (segment.part(Part::COPIES)?, segment.part(Part::MERGED)?);
        copies.extend(
            Duplicate::unpack(&old_copies).into_iter().filter(|copy| took_no_part(copy.rank)),
        );
        copies.sort_unstable_by_key(|copy| copy.rank);
        let stored = Patches::unpack(&old_patches).ok_or_else(|| segment.damaged())?;
        let mut patches: Vec<Patch<'_>> =
            stored.iter().filter(|patch| took_no_part(patch.rank)).chain(patches).collect();
        let parts = [
            (Part::MERGED, Patches::pack(&mut patches), &old_patches),
            (Part::COPIES, Duplicate::pack(&copies), &old_copies),
        ];
        Ok(parts
            .into_iter()
            .filter(|(_, new, old)| new != *old)
            .map(|(part, new, _)| (part, new))
            .collect())
    }
}

/// What is to be stored for some groups, each item with its segment's place.
#[derive(Default)]
struct Settled<'a> {
    copies: Vec<(u32, Duplicate)>,
    patches: Vec<(u32, Patch<'a>)>,
}

impl<'a> Settled<'a> {
    fn with(mut self, grouping: &'a Grouping<'_>, group: &[(u32, u32)]) -> Result<Settled<'a>> {
        let seats = group.iter().map(|&(_, place)| grouping.seats[place as usize]);
        let mut claims: Vec<(Claim<'a>, Seat)> =
            grouping.claims(group)?.into_iter().zip(seats).collect();
        claims.sort_unstable_by_key(|(claim, _)| {
            (
                Reverse(claim.plies),
                claim.flags.has(Flags::DAMAGED),
                Reverse(claim.notes_size),
                claim.id,
            )
        });
        let lowest = claims.iter().map(|(claim, _)| claim.id).min().unwrap_or_default();
        let consensus =
            Consensus::of(&claims.iter().map(|(claim, _)| claim.testimony).collect::<Vec<_>>());

        for (standing, (claim, Seat { segment, rank })) in claims.into_iter().enumerate() {
            let standing = standing.try_into().unwrap_or(u16::MAX);
            self.copies.push((segment, Duplicate { rank, standing, group: lowest }));
            let (own, merged) = (claim.testimony.facts, consensus.apply(&claim.testimony));
            let text = |text: Option<&'a str>| Value::Text(text.unwrap_or_default());
            let rating = |side: usize| Value::Number(merged.ratings[side].map_or(0, u32::from));
            let differences = [
                (
                    own.result != merged.result,
                    Column::Flags,
                    Value::Number(claim.flags.with_result(merged.result).0),
                ),
                (
                    own.date != merged.date,
                    Column::Date,
                    Value::Number(merged.date.map_or(0, |date| date.number())),
                ),
                (own.ratings[0] != merged.ratings[0], Column::RedRating, rating(0)),
                (own.ratings[1] != merged.ratings[1], Column::BlackRating, rating(1)),
                (own.players[0] != merged.players[0], Column::Red, text(merged.players[0])),
                (own.players[1] != merged.players[1], Column::Black, text(merged.players[1])),
                (own.event != merged.event, Column::Event, text(merged.event)),
                (own.site != merged.site, Column::Site, text(merged.site)),
            ];
            for (_, column, value) in differences.into_iter().filter(|(differs, ..)| *differs) {
                self.patches.push((segment, Patch { column, rank, value }));
            }
        }
        Ok(self)
    }
}
