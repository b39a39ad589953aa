//! Finds games. One set of [`Filters`](crate::Filters) serves every command.
//!
//! Filters are compiled once into a plan, which then selects from each segment in parallel: first
//! by the index, then by the packed columns, and last by reading the games that are left.

mod copies;
mod explore;
mod facts;
mod hit;
mod lines;
mod listed;
mod matcher;
mod members;
mod merged;
mod names;
mod next_moves;
mod novelty;
mod one_game;
mod openings;
mod order;
mod overview;
mod people;
mod plan;
mod problems;
mod reader;
mod recount;
mod repeats;
mod screen;
mod search;
mod select;
mod sql;
mod stages;
mod stats;
mod suggestions;
mod tally;
mod top_players;
mod tree;

pub use copies::{Conflict, Copies, CopiesWanted};
pub use hit::Hit;
pub use novelty::{Novelty, Provenance};
pub use openings::{Grouping, OpeningRow, Repertoire};
pub(crate) use openings::{OpeningClass, OpeningCounts};
pub use order::{Order, Sort};
pub use people::{People, Player, PlayerList};
pub(crate) use plan::Plan;
pub use search::{MatchIter, Matches};
pub use stats::Stats;
pub use suggestions::Suggestion;
pub use tally::{Tally, TallyJson};
pub(crate) use top_players::top_players_to_store;
pub use tree::{Continuation, Exploration, ExploreOptions};

use self::overview::Overview;
use crate::error::Result;
use crate::index::{Segment, SegmentParts};
use crate::store::Snapshot;

/// A segment's overviews, ready to be stored.
pub(crate) fn overviews(snapshot: &Snapshot, segment: &Segment<'_>) -> Result<SegmentParts> {
    let each = [
        stats::Counts::to_store,
        problems::ResultConflicts::to_store,
        next_moves::CommonPositions::to_store,
        order::Newest::to_store,
        repeats::Repeats::to_store,
    ];
    let segment = segment.reopened();
    each.into_iter().map(|overview| overview(snapshot, &segment)).collect()
}
