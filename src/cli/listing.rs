//! How lists are ordered and cut short.

use clap::Args;

use super::choice::choice;
use super::words::{counted, grouped};

/// How many rows a terminal is shown unless `--limit` says otherwise.
const PAGE: usize = 20;

/// How a list is ordered and cut.
#[derive(Args)]
#[command(about = None, long_about = None)]
pub struct Listing {
    /// Dates, ratings and lengths go from the greatest down
    #[arg(
        long,
        value_name = "BY",
        default_value = "id",
        ignore_case = true, value_parser = choice::<qiku::Sort>(),
        help_heading = "Output"
    )]
    sort: qiku::Sort,
    /// Sort the other way
    #[arg(long, help_heading = "Output")]
    reverse: bool,
    /// At most this many games
    #[arg(long, value_name = "N", help_heading = "Output")]
    pub limit: Option<usize>,
}

impl Listing {
    pub fn order(&self) -> qiku::Order {
        qiku::Order { by: self.sort, reverse: self.reverse }
    }
}

/// How many rows to print at most.
pub fn shown(limit: Option<usize>, is_json: bool) -> usize {
    limit.unwrap_or(if console::user_attended() && !is_json { PAGE } else { usize::MAX })
}

/// `7 games`, or `The first 20 of 70 games; --limit shows more`.
pub fn total(shown: usize, all: usize, noun: &str) -> String {
    let total = counted(all, noun);
    if shown < all {
        format!("The first {} of {total}; --limit shows more", grouped(shown))
    } else {
        total
    }
}
