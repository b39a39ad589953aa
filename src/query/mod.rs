//! Finds games. One set of [`Filters`] serves every command.
//!
//! Filters are compiled once into a plan, which then selects from each segment in parallel: first
//! by the index, then by the packed columns, and last by reading the games that are left.

mod copies;
mod explore;
mod facts;
mod filters;
mod json;
mod matcher;
mod pieces;
mod plan;
mod problems;
mod resolve;
mod search;
mod select;
mod sql;
mod stats;
mod typed;

pub use explore::{Continuation, Exploration, Tally};
pub use filters::Filters;
pub use resolve::resolve_moves;
pub use search::{Hit, Matches, Order, Sort};
pub use stats::Stats;
