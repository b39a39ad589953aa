//! The list of matching games.

use std::ops::Range;

use foldhash::HashSet;
use rayon::prelude::*;
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use super::filters::Filters;
use super::hit::Hit;
use super::merged::Merger;
use super::plan::Plan;
use super::select::{self, SegmentMatches, select};
use crate::error::Result;
use crate::index::Column;
use crate::parallel;
use crate::record::{Entry, GameId, Tags};
use crate::store::{Database, Detail, Snapshot};

/// What to sort by. Dates, ratings and lengths go from the greatest down.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Sort {
    /// The order of indexing.
    #[default]
    Id,
    /// The date.
    Date,
    /// The two players' ratings together.
    Rating,
    /// The plies of the main line.
    Length,
}

/// The order of a list. Games that lack the date or the rating come last either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Order {
    /// What to sort by.
    pub by: Sort,
    /// The other way round.
    pub reverse: bool,
}

/// The answer to a search. It keeps the database as it was when the search ran.
pub struct Matches {
    pub(crate) snapshot: Snapshot,
    hits: Vec<Hit>,
    /// If copies are merged, the matching records that the hits stand for as well.
    merged_away: Option<Vec<GameId>>,
    /// How many of the records repeat another of them.
    pub copies: usize,
    /// How many more would match if they had a date.
    pub undated: usize,
    /// The spellings that the filters on names found.
    pub names: Vec<String>,
}

fn hits(selection: &SegmentMatches<'_>, order: Order) -> Result<Vec<Hit>> {
    let segment = &selection.segment;
    let columns: &[Column] = match order.by {
        Sort::Id => &[],
        Sort::Date => &[Column::Date],
        Sort::Rating => &Column::RATINGS,
        Sort::Length => &[Column::Plies],
    };
    let columns =
        columns.iter().map(|&column| segment.column(column)).collect::<Result<Vec<_>>>()?;
    let (ids, mut copies) = (segment.ids()?, selection.copies()?.into_iter().peekable());
    let mut hits = Vec::with_capacity(selection.count());
    for (rank, point) in selection.matches() {
        let value = columns.iter().fold(0, |sum: u32, column| sum.saturating_add(column.get(rank)));
        let mut hit = Hit::new(ids(rank), point);
        hit.subject = selection.subject(rank);
        hit.place_in_order = match (order.by, order.reverse) {
            (Sort::Id, true) => !hit.id.0,
            (Sort::Length, true) => value,
            (_, true) => value.wrapping_sub(1),
            (_, false) => !value,
        };
        if let Some(copy) = copies.next_if(|copy| copy.rank() == rank) {
            (hit.group, hit.has_copies) = (copy.group, true);
        }
        hits.push(hit);
    }
    Ok(hits)
}

impl Database {
    /// How many records match.
    pub fn count(&self, filters: &Filters) -> Result<usize> {
        self.read(|snapshot| {
            Ok(select(&snapshot, &Plan::new(filters, &snapshot)?)?
                .iter()
                .map(SegmentMatches::count)
                .sum())
        })
    }

    /// The games that match.
    pub fn search(&self, filters: &Filters, order: Order) -> Result<Matches> {
        self.read(|snapshot| {
            let selections = select(&snapshot, &Plan::new(filters, &snapshot)?)?;
            let hits = selections.par_iter().map(|selection| hits(selection, order));
            let hits = hits.collect::<Result<Vec<_>>>()?.concat();
            let mut merged_away = Vec::new();
            for selection in &selections {
                let ids = selection.segment.ids()?;
                merged_away.extend(selection.merged_away.iter().map(|copy| ids(copy.rank())));
            }
            let mut groups = HashSet::default();
            let copies = hits
                .iter()
                .filter(|hit| !filters.unique && hit.has_copies && !groups.insert(hit.group))
                .count();
            let (names, undated) = (
                select::names(&selections)?,
                selections.iter().map(|selection| selection.undated).sum(),
            );
            drop(selections);
            Ok(Matches {
                snapshot,
                hits,
                merged_away: filters.unique.then_some(merged_away),
                copies,
                undated,
                names,
            })
        })
    }

    /// One record, with its edits.
    pub fn entry(&self, id: GameId) -> Result<Entry> {
        self.read(|snapshot| snapshot.entry(id))
    }

    /// The tags that a user has set in a record.
    pub fn edits_of(&self, id: GameId) -> Result<Tags> {
        self.read(|snapshot| snapshot.with_record(id, |stored| stored.edits()))
    }
}

impl Matches {
    /// How many games match.
    pub fn len(&self) -> usize {
        self.hits.len()
    }

    /// Whether none does.
    pub fn is_empty(&self) -> bool {
        self.hits.is_empty()
    }

    /// The hits at some places of the list. Only as much is sorted as they need.
    pub fn hits(&mut self, places: Range<usize>) -> &[Hit] {
        let end = places.end.min(self.hits.len());
        if end < self.hits.len() {
            self.hits.select_nth_unstable_by_key(end, Hit::order);
        }
        self.hits[..end].par_sort_unstable_by_key(Hit::order);
        &self.hits[places.start.min(end)..end]
    }

    /// The games at some places of the list.
    pub fn page(&mut self, places: Range<usize>) -> Result<Vec<(Hit, Entry)>> {
        let hits = self.hits(places).to_vec();
        self.load(&hits, self.merger(&hits)?.as_ref())
    }

    fn merger(&self, hits: &[Hit]) -> Result<Option<Merger>> {
        self.merged_away
            .as_ref()
            .map(|matching| Merger::new(&self.snapshot, hits, matching))
            .transpose()
    }

    fn load(&self, hits: &[Hit], merger: Option<&Merger>) -> Result<Vec<(Hit, Entry)>> {
        let mut by_id = hits.to_vec();
        by_id.sort_unstable_by_key(|hit| hit.id);
        let mut games = Vec::with_capacity(hits.len());
        self.snapshot.for_each_of(
            &by_id,
            |hit| hit.id,
            Detail::Everything,
            |hit, game| game.entry().map(|entry| games.push((*hit, entry))),
        )?;
        if let Some(merger) = merger {
            for (hit, entry) in &mut games {
                merger.merge(&self.snapshot, hit, entry)?;
            }
        }
        games.sort_by_key(|(hit, _)| hit.order());
        Ok(games)
    }

    /// Reads the first `limit` games in batches. `render` runs on all threads, and `consume` gets
    /// its results in order.
    pub fn stream<T: Send>(
        &mut self,
        limit: usize,
        batch: usize,
        render: impl Fn(Vec<(Hit, Entry)>) -> Result<T> + Sync,
        mut consume: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let length = self.hits(0..limit).len();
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
