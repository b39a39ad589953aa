//! The order of a list of games, and its first hits.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use super::hit::Hit;
use super::matcher::MatchPoint;
use super::overview::Overview;
use super::plan::Plan;
use super::select::{SegmentSelection, select_best};
use crate::error::Result;
use crate::filters::Filters;
use crate::index::{Column, OverviewKind, Segment};
use crate::record::GameId;
use crate::rules::Game;
use crate::store::Snapshot;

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
    /// How few pieces differ from the position that `near` is about.
    #[strum(to_string = "near", serialize = "nearest", serialize = "distance")]
    Near,
}

/// The order of a list. Games that lack the date or the rating come last either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Order {
    /// What to sort by.
    pub by: Sort,
    /// The other way round.
    pub reverse: bool,
}

/// Leaves the first so many hits, in no order.
pub(super) fn keep_first(hits: &mut Vec<Hit>, most: usize) {
    if most < hits.len() {
        hits.select_nth_unstable_by_key(most, Hit::order);
        hits.truncate(most);
    }
}

/// The first so many hits of a segment, in no order.
pub(super) fn first_hits(
    segment: &Segment<'_>,
    selection: &SegmentSelection,
    order: Order,
    most: usize,
) -> Result<Vec<Hit>> {
    let columns: &[Column] = match order.by {
        Sort::Id | Sort::Near => &[],
        Sort::Date => &[Column::Date],
        Sort::Rating => &Column::RATINGS,
        Sort::Length => &[Column::Plies],
    };
    let columns =
        columns.iter().map(|&column| segment.column(column)).collect::<Result<Vec<_>>>()?;
    let (ids, copies) = (segment.ids()?, segment.copies()?);
    let mut copies = copies.as_slice();
    // No hit that comes after `limit` can be among the first.
    let (mut hits, mut limit) = (Vec::new(), u64::MAX);
    for (rank, point) in selection.matches() {
        let value = columns.iter().fold(0, |sum: u32, column| sum.saturating_add(column.get(rank)));
        let mut hit = Hit::new(ids(rank), point);
        hit.place_in_order = match (order.by, order.reverse) {
            (Sort::Id, true) => !hit.id.0,
            (Sort::Near, false) => hit.distance.into(),
            (Sort::Near, true) => (!hit.distance).into(),
            (Sort::Length, true) => value,
            (_, true) => value.wrapping_sub(1),
            (_, false) => !value,
        };
        if hit.order() > limit {
            continue;
        }
        hit.subject = selection.subject(rank);
        copies = &copies[copies.iter().take_while(|copy| copy.rank() < rank).count()..];
        if let Some(copy) = copies.first().filter(|copy| copy.rank() == rank) {
            (hit.group, hit.has_copies) = (copy.group, true);
        }
        hits.push(hit);
        if hits.len() > most.saturating_mul(2) {
            keep_first(&mut hits, most);
            limit = hits.iter().map(Hit::order).max().unwrap_or(0);
        }
    }
    keep_first(&mut hits, most);
    Ok(hits)
}

/// For xiangqi and for chess, how many games there are, copies aside, and the newest of them.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Newest([(usize, Vec<StoredHit>); 2]);

/// Its place in the order, its id, and its group if it has copies.
type StoredHit = (u32, u32, Option<u32>);

impl Newest {
    pub const ORDER: Order = Order { by: Sort::Date, reverse: false };
    /// A first page has no more.
    pub const GAMES: usize = 50;

    /// How many games of some kinds the database has, and the newest in order.
    pub fn load(snapshot: &Snapshot, games: &[Game]) -> Result<(usize, Vec<Hit>)> {
        let (mut count, mut hits) = (0, Vec::new());
        for Newest(by_game) in Newest::all(snapshot)? {
            for (its_count, newest) in games.iter().map(|&game| &by_game[game as usize]) {
                count += its_count;
                hits.extend(newest.iter().map(|&(place_in_order, id, group)| Hit {
                    group: GameId(group.unwrap_or(id)),
                    has_copies: group.is_some(),
                    place_in_order,
                    ..Hit::new(GameId(id), &MatchPoint::default())
                }));
            }
        }
        keep_first(&mut hits, Newest::GAMES);
        hits.sort_unstable_by_key(Hit::order);
        Ok((count, hits))
    }
}

impl Overview for Newest {
    const KIND: OverviewKind = OverviewKind::Newest;

    fn of(snapshot: &Snapshot, segment: &Segment<'_>) -> Result<Newest> {
        let mut newest = Newest::default();
        for game in Game::ALL.into_iter().filter(|&game| segment.games_of(&[game]) > 0) {
            let plan = Plan::new(&Filters { game: Some(game), ..Filters::default() }, snapshot)?;
            let Some(found) = select_best(snapshot, &plan, segment)? else { continue };
            let mut hits = first_hits(&found.segment(), &found, Newest::ORDER, Newest::GAMES)?;
            hits.sort_unstable_by_key(Hit::order);
            let stored =
                |hit: &Hit| (hit.place_in_order, hit.id.0, hit.has_copies.then_some(hit.group.0));
            newest.0[game as usize] = (found.count(), hits.iter().map(stored).collect());
        }
        Ok(newest)
    }
}
