//! Finds games. One set of [`Filters`] serves every command.
//!
//! Filters are compiled once into a plan, which then selects from each segment in parallel: first
//! by the index, then by the packed columns, and last by reading the games that are left.

mod copies;
mod explore;
mod facts;
mod filters;
mod hit;
mod json;
mod leaders;
mod lines;
mod matcher;
mod members;
mod merged;
mod names;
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
mod stats;
mod suggestions;
mod tally;
mod tree;

pub use copies::{Conflict, Copies};
pub(crate) use filters::whole_date;
pub use filters::{
    Field, FilterError, FilterErrorKind, Filters, MaterialFilter, MoveText, OpeningFilter, Pattern,
    SourceFilter, TagFilter, TextFilter, read_fen, read_switch, resolve_moves,
};
pub use hit::Hit;
pub(crate) use leaders::leaders_to_store;
pub use novelty::{Novelty, Provenance};
pub(crate) use openings::{Census, Class};
pub use openings::{Grouping, OpeningRow, Repertoire};
pub use order::{Order, Sort};
pub use people::{People, Player, PlayerList};
pub(crate) use plan::Plan;
pub use search::Matches;
pub use stats::Stats;
pub use suggestions::Suggestion;
pub use tally::Tally;
pub use tree::{Continuation, Exploration, ExploreOptions};

use self::overview::Overview;
use crate::error::Result;
use crate::index::{Parts, Segment};
use crate::store::Snapshot;

/// A segment's overviews, ready to be stored.
pub(crate) fn overviews(snapshot: &Snapshot, segment: &Segment<'_>) -> Result<Parts> {
    let each = [
        stats::Counts::to_store,
        problems::Disputes::to_store,
        explore::FirstMoves::to_store,
        order::Newest::to_store,
        repeats::Repeats::to_store,
    ];
    let segment = segment.reopened();
    each.into_iter().map(|overview| overview(snapshot, &segment)).collect()
}
