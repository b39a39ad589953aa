//! The list of matching games.

use std::collections::BTreeSet;
use std::ops::Range;

use rayon::prelude::*;
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use super::plan::Plan;
use super::select::{Selection, select};
use super::{Filters, copies};
use crate::error::Result;
use crate::index::{Column, Dictionary};
use crate::notation::Notation;
use crate::parallel;
use crate::record::{Cursor, Entry, GameId, Record, Step};
use crate::rules::{Rules, Side};
use crate::store::{Database, Detail, Snapshot};

/// What to sort by. Dates, ratings and lengths go from the greatest down.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Sort {
    #[default]
    Id,
    Date,
    Rating,
    Length,
}

/// The order of a list. Games that lack the date or the rating come last either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Order {
    pub by: Sort,
    pub reverse: bool,
}

/// A game that matches, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit {
    pub id: GameId,
    /// The first ply that matches; 0 is the start. For moves, it is the ply of the last one.
    pub ply: u32,
    /// For a match in a variation, the number of its move among [`Tree::steps`](crate::record::Tree::steps).
    pub step: Option<u32>,
    place_in_order: u32,
}

/// The answer to a search. It keeps the database as it was when the search ran.
pub struct Matches {
    snapshot: Snapshot,
    hits: Vec<Hit>,
    /// How many of the records repeat another of them.
    pub copies: usize,
    /// The spellings that the filters on names found.
    pub names: Vec<String>,
}

impl Hit {
    fn order(&self) -> u64 {
        u64::from(self.place_in_order) << 32 | u64::from(self.id.0)
    }

    /// How many steps of the game's tree lead up to the match.
    pub fn steps(&self, record: &Record) -> usize {
        let mut cursor = Cursor::new((), false);
        let mut steps = record.tree.steps();
        let reaches = |step| {
            cursor.follow_with(step, |(), _| ());
            cursor.depth() == 0 && cursor.ply() == self.ply
        };
        match (self.step, self.ply) {
            (Some(step), _) => step as usize + 1,
            (None, 0) => 0,
            (None, _) => steps.position(reaches).map_or(0, |step| step + 1),
        }
    }

    /// The move that leads to the match, with its number: `12. Nf3` or `12... Nf6`.
    pub fn last_move(&self, record: &Record, notation: Notation) -> Option<String> {
        let mut cursor = Cursor::new(
            record.start.position().ok()?,
            self.step.is_some() || record.tree.variation_plies() > 0,
        );
        let mut steps = record.tree.steps();
        steps
            .by_ref()
            .take(self.steps(record).checked_sub(1)?)
            .for_each(|step| cursor.follow(step));
        let (Step::Move(played), position) = (steps.next()?, cursor.now()) else { return None };
        let dots = if position.turn() == Side::Red { "." } else { "..." };
        Some(format!("{}{dots} {}", position.setup().move_number, notation.write(position, played)))
    }
}

fn hits(selection: &Selection<'_>, order: Order) -> Result<Vec<Hit>> {
    let segment = &selection.segment;
    let columns: &[Column] = match order.by {
        Sort::Id => &[],
        Sort::Date => &[Column::Date],
        Sort::Rating => &[Column::RedRating, Column::BlackRating],
        Sort::Length => &[Column::Plies],
    };
    let columns =
        columns.iter().map(|&column| segment.column(column)).collect::<Result<Vec<_>>>()?;
    let ids = segment.ids()?;
    let mut hits = Vec::with_capacity(selection.count());
    selection.matches().for_each(|(rank, place)| {
        let value = columns.iter().fold(0, |sum: u32, column| sum.saturating_add(column.get(rank)));
        let place_in_order = match (order.by, order.reverse) {
            (Sort::Id, true) => !ids(rank).0,
            (Sort::Length, true) => value,
            (_, true) => value.wrapping_sub(1),
            (_, false) => !value,
        };
        hits.push(Hit { id: ids(rank), ply: place.ply, step: place.step, place_in_order });
    });
    Ok(hits)
}

/// The names found, among the games that match.
pub(super) fn names(selections: &[Selection<'_>]) -> Result<Vec<String>> {
    let mut names = BTreeSet::new();
    for selection in selections.iter().filter(|selection| !selection.names_found.is_empty()) {
        let (segment, mut unlisted) = (&selection.segment, selection.names_found.clone());
        for column in [segment.column(Column::Red)?, segment.column(Column::Black)?] {
            for place in selection.matches().map(|(rank, _)| column.get(rank)) {
                if unlisted.get_mut(place as usize).is_some_and(std::mem::take) {
                    names.insert(segment.texts(Dictionary::Players)?.get(place).to_owned());
                }
            }
        }
    }
    Ok(names.into_iter().collect())
}

impl Database {
    /// How many records match.
    pub fn count(&self, filters: &Filters) -> Result<usize> {
        let plan = Plan::new(filters)?;
        Ok(select(&self.snapshot()?, &plan)?.iter().map(Selection::count).sum())
    }

    pub fn search(&self, filters: &Filters, order: Order) -> Result<Matches> {
        let (plan, snapshot) = (Plan::new(filters)?, self.snapshot()?);
        let selections = select(&snapshot, &plan)?;
        let hits: Vec<Vec<Hit>> =
            selections.par_iter().map(|selection| hits(selection, order)).collect::<Result<_>>()?;
        let (copies, names) = (copies::count(&selections)?, names(&selections)?);
        drop(selections);
        Ok(Matches { snapshot, hits: hits.concat(), copies, names })
    }

    /// One record.
    pub fn entry(&self, id: GameId) -> Result<Entry> {
        self.snapshot()?.entry(id)
    }
}

impl Matches {
    pub fn len(&self) -> usize {
        self.hits.len()
    }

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
        self.load(&hits)
    }

    fn load(&self, hits: &[Hit]) -> Result<Vec<(Hit, Entry)>> {
        let mut by_id = hits.to_vec();
        by_id.sort_unstable_by_key(|hit| hit.id);
        let mut games = Vec::with_capacity(hits.len());
        self.snapshot.for_each_of(
            &by_id,
            |hit| hit.id,
            Detail::Everything,
            |hit, game| game.entry().map(|entry| games.push((*hit, entry))),
        )?;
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
        let (this, render) = (&*self, &render);
        parallel::in_order(
            rayon::current_num_threads() * 2,
            |queue| {
                this.hits[..length]
                    .chunks(batch.max(1))
                    .try_for_each(|hits| queue.push(1, move || render(this.load(hits)?)))
            },
            |rendered| consume(rendered?),
        )
    }
}
