//! The list of matching games.

use std::ops::Range;

use rayon::prelude::*;

use super::facts::NumberTest;
use super::hit::Hit;
use super::listed::{self, RowRules};
use super::merged::Merger;
use super::order::{self, Newest, Order, Sort};
use super::plan::Plan;
use super::select::{self, SegmentMatches, SegmentSelection, select};
use crate::error::{BadRequest, Result};
use crate::filters::{Filters, SourceFilter};
use crate::index::{Extent, Segment, SegmentId};
use crate::parallel;
use crate::record::{Entry, GameId, GameLine, Tags};
use crate::store::{Database, Detail, Snapshot};

/// How many segments' hits are gathered before the late ones are dropped.
const SEGMENTS_AT_ONCE: usize = 16;

/// The answer to a search. It keeps the database as it was when the search ran.
pub struct Matches {
    pub(crate) snapshot: Snapshot,
    plan: Plan,
    order: Order,
    /// Present if a merged game is to come once for each folder that has a copy of it. Only the
    /// folders of these sources count, unless there are none.
    pub(crate) each_folder_of: Option<Vec<SourceFilter>>,
    /// `None` for as long as the segments' overviews have been enough.
    selections: Option<Vec<(SegmentId, Extent, SegmentSelection)>>,
    /// The first hits, in order. Only as many are made as have been asked for.
    hits: Vec<Hit>,
    /// In a search within a list, the position of each hit's item.
    listed_positions: Vec<Option<GameLine>>,
    length: usize,
    /// How many of the records repeat another of them.
    pub copies: usize,
    /// How many more would match if they had a date.
    pub undated: usize,
    /// The spellings that the filters on names found.
    pub names: Vec<String>,
}

/// The games of a search, one by one and in order. They are read a page at a time.
pub struct MatchIter {
    matches: Matches,
    page: std::vec::IntoIter<(Hit, Entry)>,
    /// The place in the list at which the next page starts.
    next_place: usize,
}

impl IntoIterator for Matches {
    type Item = Result<(Hit, Entry)>;
    type IntoIter = MatchIter;

    fn into_iter(self) -> MatchIter {
        MatchIter { matches: self, page: Vec::new().into_iter(), next_place: 0 }
    }
}

impl Iterator for MatchIter {
    type Item = Result<(Hit, Entry)>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.page.as_slice().is_empty() && self.next_place < self.matches.len() {
            // Pages grow, so that the first game comes at once and a long list is read in few steps.
            let start = self.next_place;
            self.next_place += start.clamp(16, 4096);
            match self.matches.page(start..self.next_place) {
                Ok(page) => self.page = page.into_iter(),
                Err(error) => {
                    self.next_place = usize::MAX;
                    return Some(Err(error));
                }
            }
        }
        self.page.next().map(Ok)
    }
}

/// How many of the records repeat another of them.
fn count_copies(selections: &[SegmentMatches<'_>]) -> Result<usize> {
    let groups =
        |found: &SegmentMatches<'_>| Ok(found.copies()?.iter().map(|copy| copy.group).collect());
    let groups: Vec<Vec<GameId>> = selections.par_iter().map(groups).collect::<Result<_>>()?;
    let mut is_seen =
        vec![false; groups.iter().flatten().max().map_or(0, |last| last.0 as usize + 1)];
    let is_repeat = |group: &&GameId| std::mem::replace(&mut is_seen[group.0 as usize], true);
    Ok(groups.iter().flatten().filter(is_repeat).count())
}

impl Database {
    /// How many records match.
    pub fn count(&self, filters: &Filters) -> Result<usize> {
        if filters.list.is_some() {
            // A list may have several positions of one record.
            return Ok(self.search(filters, Order::default())?.len());
        }
        self.read(|snapshot| {
            Ok(select(&snapshot, &Plan::new(filters, &snapshot)?)?
                .iter()
                .map(|found| found.count())
                .sum())
        })
    }

    /// The games that match.
    pub fn search(&self, filters: &Filters, order: Order) -> Result<Matches> {
        if order.by == Sort::Near && filters.near.is_none() {
            return Err(BadRequest::NoNearPosition.into());
        }
        self.read(|snapshot| {
            let mut matches = Matches {
                plan: Plan::new(filters, &snapshot)?,
                snapshot,
                order,
                each_folder_of: None,
                selections: None,
                hits: Vec::new(),
                listed_positions: Vec::new(),
                length: 0,
                copies: 0,
                undated: 0,
                names: Vec::new(),
            };
            if filters.is_bare() && filters.unique && order == Newest::ORDER {
                (matches.length, matches.hits) =
                    Newest::load(&matches.snapshot, &matches.plan.games)?;
            } else {
                matches.select()?;
            }
            if let Some(name) = &filters.list {
                let rules = RowRules {
                    is_sorted: order != Order::default(),
                    is_merged: filters.unique,
                    has_own_place: Filters { list: None, ..filters.clone() }.has_moves(),
                };
                let (items, hits) = (
                    listed::items_of(&matches.snapshot, name)?,
                    matches.hits(0..usize::MAX)?.to_vec(),
                );
                (matches.hits, matches.listed_positions) =
                    listed::rows(&matches.snapshot, items, &hits, rules)?;
                matches.length = matches.hits.len();
            }
            Ok(matches)
        })
    }

    /// One record, with its edits.
    pub fn entry(&self, id: GameId) -> Result<Entry> {
        self.read(|snapshot| snapshot.entry(id))
    }

    /// The tags that a user has set in a record.
    pub(crate) fn edits_of(&self, id: GameId) -> Result<Tags> {
        self.read(|snapshot| snapshot.with_record(id, |stored| stored.edits()))
    }
}

impl Matches {
    fn select(&mut self) -> Result<()> {
        let selections = select(&self.snapshot, &self.plan)?;
        self.length = selections.iter().map(|found| found.count()).sum();
        self.copies = if self.plan.unique { 0 } else { count_copies(&selections)? };
        self.undated = selections.iter().map(|found| found.undated).sum();
        self.names = select::names(&self.plan, &selections)?;
        let detach = |found: SegmentMatches<'_>| {
            let Segment { id, extent, .. } = found.segment();
            (id, extent, found.selection)
        };
        self.selections = Some(selections.into_iter().map(detach).collect());
        Ok(())
    }

    /// The ids of all the records that match, in order. For merged games, those are all their copies.
    pub(crate) fn record_ids(&self) -> Result<Vec<GameId>> {
        select::record_ids(&self.snapshot, &self.plan)
    }

    /// How many games match.
    pub fn len(&self) -> usize {
        self.length
    }

    /// Whether none does.
    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    /// The hits at some places of the list. Only as much is sorted as they need.
    pub fn hits(&mut self, places: Range<usize>) -> Result<&[Hit]> {
        let end = places.end.min(self.length);
        if end > self.hits.len() {
            // Doubling keeps a walk through all the pages linear.
            self.find_first(end.max(self.hits.len() * 2))?;
        }
        Ok(&self.hits[places.start.min(end)..end])
    }

    fn find_first(&mut self, most: usize) -> Result<()> {
        if self.selections.is_none() {
            self.select()?;
        }
        let first_of = |(id, extent, selection): &(SegmentId, Extent, SegmentSelection)| {
            let own = Segment::new(*id, *extent, &self.snapshot);
            let segment = if self.plan.unique { own.merged() } else { own };
            order::first_hits(&segment, selection, self.order, most)
        };
        let mut hits = Vec::with_capacity(most.min(self.length));
        for some in self.selections.iter().flat_map(|all| all.chunks(SEGMENTS_AT_ONCE)) {
            hits.extend(
                some.par_iter().map(first_of).collect::<Result<Vec<_>>>()?.into_iter().flatten(),
            );
            order::keep_first(&mut hits, most);
        }
        hits.par_sort_unstable_by_key(Hit::order);
        self.hits = hits;
        Ok(())
    }

    /// The games at some places of the list.
    pub fn page(&mut self, places: Range<usize>) -> Result<Vec<(Hit, Entry)>> {
        let hits = self.hits(places)?.to_vec();
        self.load(&hits, self.merger(&hits)?.as_ref())
    }

    fn merger(&self, hits: &[Hit]) -> Result<Option<Merger>> {
        let is_for_intact =
            self.plan.number_tests.iter().any(|test| matches!(test, NumberTest::Intact));
        self.plan.unique.then(|| Merger::new(&self.snapshot, hits, is_for_intact)).transpose()
    }

    /// A merged game, or the same for each of its folders.
    fn merge(
        &self,
        merger: &Merger,
        (mut hit, mut entry): (Hit, Entry),
    ) -> Result<Vec<(Hit, Entry)>> {
        let mut places = merger.merge(&self.snapshot, &mut hit, &mut entry)?;
        let Some(sources) = self.each_folder_of.as_ref().filter(|_| !places.is_empty()) else {
            return Ok(vec![(hit, entry)]);
        };
        places.retain(|place| {
            sources.is_empty() || sources.iter().any(|source| source.holds(&place.source))
        });
        places.sort_by(|one, other| (&one.source, one.index).cmp(&(&other.source, other.index)));
        places.dedup_by(|later, earlier| later.is_beside(earlier));
        Ok(places.iter().map(|place| (hit, place.place(&entry))).collect())
    }

    fn load(&self, hits: &[Hit], merger: Option<&Merger>) -> Result<Vec<(Hit, Entry)>> {
        let mut by_id = hits.to_vec();
        by_id.sort_unstable_by_key(|hit| hit.id);
        let mut games = Vec::with_capacity(hits.len());
        // In a list, several hits may be of one record.
        let by_record = Vec::from_iter(by_id.chunk_by(|one, next| one.id == next.id));
        self.snapshot.for_each_of(
            &by_record,
            |hits| hits[0].id,
            Detail::Everything,
            |hits, game| {
                let entries = std::iter::repeat_n(game.entry()?, hits.len());
                games.extend(hits.iter().copied().zip(entries));
                Ok(())
            },
        )?;
        if let Some(merger) = merger {
            let merged: Vec<_> = games
                .into_par_iter()
                .map(|game| self.merge(merger, game))
                .collect::<Result<_>>()?;
            games = merged.into_iter().flatten().collect();
        }
        games.iter_mut().for_each(|(hit, entry)| self.plan.point_at_comment(hit, &entry.record));
        for (hit, entry) in &mut games {
            if let Some(Some(position)) = self.listed_positions.get(hit.place_in_order as usize) {
                listed::point_at(hit, position, &entry.record);
            }
        }
        games.sort_by_key(|(hit, _)| hit.order());
        Ok(games)
    }

    /// Reads the first `limit` games in batches. `render` runs on all threads, and `consume` gets
    /// its results in order. `render` must not wait for other games to be read or streamed.
    pub fn stream<T: Send>(
        &mut self,
        limit: usize,
        batch: usize,
        render: impl Fn(Vec<(Hit, Entry)>) -> Result<T> + Sync,
        mut consume: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let length = self.hits(0..limit)?.len();
        let (this, hits, render) = (&*self, &self.hits[..length], &render);
        let merger = self.merger(hits)?;
        let merger = merger.as_ref();
        parallel::in_order(
            rayon::current_num_threads() * 2,
            |queue| {
                hits.chunks(batch.max(1))
                    .try_for_each(|hits| queue.push(1, move || render(this.load(hits, merger)?)))
            },
            |rendered| consume(rendered?),
        )
    }
}
