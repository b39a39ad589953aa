//! How lists are ordered and cut short.

use crate::{Message, message};
use clap::Args;

use super::choice::choice;
use super::words::counted;

/// How many rows a terminal is shown unless `--limit` says otherwise.
const PAGE: usize = 20;

/// How a list is ordered and cut.
#[derive(Args)]
#[command(about = None, long_about = None)]
pub struct Listing {
    #[arg(
        long,
        value_name = "BY",
        default_value = "id",
        ignore_case = true, value_parser = choice::<crate::Sort>(),
        help_heading = "output"
    )]
    sort: crate::Sort,
    #[arg(long, help_heading = "output")]
    reverse: bool,
    #[arg(long, value_name = "N", help_heading = "output")]
    pub limit: Option<usize>,
}

impl Listing {
    pub fn order(&self) -> crate::Order {
        crate::Order { by: self.sort, reverse: self.reverse }
    }
}

/// How many rows to print at most.
pub fn shown(limit: Option<usize>, is_json: bool) -> usize {
    limit.unwrap_or(if console::user_attended() && !is_json { PAGE } else { usize::MAX })
}

/// `7 games`, or `The first 20 of 70 games; --limit shows more`. `noun` is the id of a count.
pub fn total(shown: usize, count: usize, noun: &'static str) -> Message {
    let all = message!(noun, count = counted(count));
    if shown < count {
        message!("cli-first-of", shown = counted(shown), all)
    } else {
        message!("cli-total", all)
    }
}
