//! The options that thin an export into a training set.

use std::ops::RangeInclusive;

use crate::{Message, Thinning, message};
use clap::Args;

#[derive(Args)]
#[command(about = None, long_about = None, next_help_heading = "training-sets")]
pub struct ThinningOptions {
    #[arg(long, value_name = "SHARE", value_parser = share)]
    sample: Option<f64>,
    #[arg(long, value_name = "SHARE", value_parser = share)]
    sample_positions: Option<f64>,
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[arg(long, value_name = "RANGE", value_parser = range)]
    plies: Option<RangeInclusive<u32>>,
    #[arg(long)]
    distinct: bool,
}

fn share(text: &str) -> Result<f64, Message> {
    let (number, whole) =
        text.trim().strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
    let share = number.trim().parse().ok().map(|number: f64| number / whole);
    share.filter(|&share| 0.0 < share && share <= 1.0).ok_or_else(|| message!("usage-share"))
}

fn range(text: &str) -> Result<RangeInclusive<u32>, Message> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let last = if last.is_empty() { Ok(u32::MAX) } else { last.trim().parse() };
    let ends = first.trim().parse().ok().zip(last.ok()).filter(|(first, last)| first <= last);
    ends.map(|(first, last)| first..=last).ok_or_else(|| message!("usage-range"))
}

impl ThinningOptions {
    pub fn thinning(&self) -> Thinning {
        Thinning {
            games: self.sample,
            positions: self.sample_positions,
            seed: self.seed,
            plies: self.plies.clone(),
            distinct: self.distinct,
            ..Thinning::default()
        }
    }
}
