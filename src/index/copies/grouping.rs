//! Groups the records of one pass. Long lines are grouped among themselves, short ones may then
//! join them, and a user's rulings come last.

use foldhash::HashSet;
use petgraph::unionfind::UnionFind;
use rayon::prelude::*;

use super::Seat;
use super::claim::{Claim, Claims, LineId};
use super::rule::{self, Lines, Verdict};
use super::settle::{Member, Settled};
use crate::error::Result;
use crate::index::{Column, Flags, Storage};
use crate::record::GameId;

pub(super) struct Grouping<'a> {
    storage: &'a dyn Storage,
    /// By segment.
    claims: Vec<Claims>,
    /// Each record's segment and its place among the claims of that. All else names a record by
    /// its place here.
    records: Vec<(u32, u32)>,
    sets: UnionFind<u32>,
    /// By record, whether it is among the shapers of a [`Verdict`] on long lines.
    is_shaper: Vec<bool>,
}

/// The runs of more than one place that share a key, among pairs of a key and a place.
fn buckets(keyed: &mut [(u32, u32)]) -> impl ParallelIterator<Item = &[(u32, u32)]> {
    keyed.par_sort_unstable();
    keyed.par_chunk_by(|(key, _), (next_key, _)| key == next_key).filter(|bucket| bucket.len() > 1)
}

impl<'a> Grouping<'a> {
    pub fn new(claims: Vec<Claims>, storage: &'a dyn Storage) -> Grouping<'a> {
        let places = |(segment, claims): (u32, &Claims)| {
            (0..claims.len() as u32).map(move |at| (segment, at))
        };
        let records: Vec<_> = (0..).zip(&claims).flat_map(places).collect();
        let (sets, is_shaper) = (UnionFind::new(records.len()), vec![false; records.len()]);
        Grouping { storage, sets, is_shaper, claims, records }
    }

    /// Groups the records, of which a user has called some copies of none and some of each other.
    pub fn group(&mut self, apart: &[Seat], joined: &[[Seat; 2]]) -> Result<()> {
        self.apply_rule(&apart.iter().filter_map(|&seat| self.place_of(seat)).collect())?;
        for &[one, other] in joined {
            if let Some((one, other)) = self.place_of(one).zip(self.place_of(other)) {
                self.sets.union(one, other);
            }
        }
        Ok(())
    }

    pub fn settle(&self) -> Vec<Settled<'_>> {
        let mut by_group: Vec<(u32, u32)> =
            (0..self.records.len() as u32).map(|place| (self.sets.find(place), place)).collect();
        let seated = |&(_, place): &(u32, u32)| {
            let (segment, at) = self.records[place as usize];
            let rank = self.claims[segment as usize].rank(at as usize);
            let (seat, is_shaper) = (Seat { segment, rank }, self.is_shaper[place as usize]);
            Member { claim: self.claim(place), seat, is_shaper }
        };
        buckets(&mut by_group)
            .fold(Settled::default, |settled, group| {
                settled.with(group.iter().map(seated).collect())
            })
            .collect()
    }

    fn place_of(&self, seat: Seat) -> Option<u32> {
        let at = self.claims[seat.segment as usize].place_of(seat.rank)? as u32;
        self.records.binary_search(&(seat.segment, at)).ok().map(|place| place as u32)
    }

    fn number(&self, place: u32, column: Column) -> u32 {
        let (segment, at) = self.records[place as usize];
        self.claims[segment as usize].number(at as usize, column)
    }

    fn claim(&self, place: u32) -> Claim<'_> {
        let (segment, at) = self.records[place as usize];
        self.claims[segment as usize].claim(at as usize)
    }

    fn apply_rule(&mut self, apart: &HashSet<u32>) -> Result<()> {
        let (mut by_stem, mut by_pairing) = (Vec::new(), Vec::new());
        for place in (0..self.records.len() as u32).filter(|place| !apart.contains(place)) {
            if !Flags(self.number(place, Column::Flags)).has(Flags::OLD_VERSION) {
                match self.number(place, Column::Stem) {
                    0 => by_pairing.push((self.number(place, Column::Pairing), place)),
                    stem => by_stem.push((stem, place)),
                }
            }
        }
        let short_pairings: HashSet<u32> = by_pairing.iter().map(|&(pairing, _)| pairing).collect();
        for &(_, place) in &by_stem {
            let pairing = self.number(place, Column::Pairing);
            by_pairing.extend(short_pairings.contains(&pairing).then_some((pairing, place)));
        }
        for (mut keyed, are_long_placed) in [(by_stem, false), (by_pairing, true)] {
            let buckets: Vec<_> = buckets(&mut keyed).collect();
            let lines = self.lines_for(&buckets)?;
            let verdicts =
                buckets.par_iter().map(|bucket| self.copies_in(bucket, are_long_placed, &lines));
            for (verdict, bucket) in verdicts.collect::<Vec<_>>().into_iter().zip(buckets) {
                for (one, other) in verdict.pairs {
                    self.sets.union(bucket[one].1, bucket[other].1);
                }
                for shaper in verdict.shapers.into_iter().filter(|_| !are_long_placed) {
                    self.is_shaper[bucket[shaper].1 as usize] = true;
                }
            }
        }
        Ok(())
    }

    fn line(&self, place: u32) -> LineId {
        LineId::of(|column| self.number(place, column))
    }

    /// The lines whose moves must be compared. To read them all in one go is several times as quick.
    fn lines_for(&self, buckets: &[&[(u32, u32)]]) -> Result<Lines> {
        let needy = buckets
            .par_iter()
            .filter(|bucket| rule::needs_lines(bucket.iter().map(|one| self.line(one.1))));
        let with_id =
            |&(_, place): &(u32, u32)| (self.line(place), GameId(self.number(place, Column::Id)));
        let mut wanted: Vec<_> = needy.flat_map_iter(|bucket| bucket.iter().map(with_id)).collect();
        wanted.par_sort_unstable();
        wanted.dedup_by_key(|(line, _)| *line);
        wanted.sort_unstable_by_key(|&(_, id)| id);
        let (lines, ids): (Vec<_>, Vec<_>) = wanted.into_iter().unzip();
        Ok(lines.into_iter().zip(self.storage.lines(&ids)?).collect())
    }

    fn copies_in(&self, bucket: &[(u32, u32)], are_long_placed: bool, lines: &Lines) -> Verdict {
        let places = || bucket.iter().map(|&(_, place)| place);
        let line = self.line(bucket[0].1);
        if line.plies >= rule::CERTAIN && places().all(|place| self.line(place) == line) {
            let pairs = (1..bucket.len()).map(|at| (0, at)).collect();
            return Verdict { pairs, shapers: Vec::new() };
        }
        let label = |place| {
            let is_placed = are_long_placed && self.number(place, Column::Stem) != 0;
            is_placed.then(|| self.sets.find(place) as usize)
        };
        let claims: Vec<_> = places().map(|place| self.claim(place)).collect();
        rule::find_copies(&claims, &places().map(label).collect::<Vec<_>>(), lines)
    }
}
