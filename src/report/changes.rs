//! The openings that a player has taken up or dropped.

use std::ops::RangeInclusive;

use crate::query::{Grouping, OpeningClass, OpeningCounts, OpeningRow, Tally};
use crate::rules::Side;

/// The latest period has at least this many years, and more until it has enough games.
const RECENT_YEARS: u16 = 3;
const MIN_GAMES: u64 = 15;
/// The period before it is this long at least. Habits from long ago say nothing of a change.
const EARLIER_YEARS: u16 = 6;
/// A share must move by this many standard errors, and by this much, to be more than chance.
const MIN_ERRORS: f64 = 2.0;
const MIN_SHIFT: f64 = 0.04;
/// One odd game in a short period passes those tests, so the shift must also amount to about three.
const MIN_SHIFTED_GAMES: f64 = 2.5;
const MAX_CHANGES: usize = 4;

/// A player's latest years beside those before them.
#[derive(Clone, Debug)]
pub struct Lately {
    /// The earlier years, and the latest.
    pub periods: [RangeInclusive<u16>; 2],
    /// The families whose share of the games has moved, by the most first.
    pub changes: Vec<OpeningShift>,
}

/// One family of openings in two periods.
#[derive(Clone, Debug)]
pub struct OpeningShift {
    /// The family, with its games of both periods.
    pub family: OpeningRow,
    /// Its games in the earlier period, and in the latest.
    pub tallies: [Tally; 2],
    /// Its share of each period's games, from 0 to 1.
    pub shares: [f64; 2],
}

pub(super) fn lately(census: &OpeningCounts, side: Side) -> Option<Lately> {
    let counts = |class: &OpeningClass| class.side == Some(side) && class.opening.is_some();
    let within = |years: &RangeInclusive<u16>, class: &OpeningClass| {
        counts(class) && years.contains(&class.year)
    };
    let games = |years: &RangeInclusive<u16>| census.total(|class| within(years, class)).games();
    let dated = census.tallies.iter().filter(|(class, _)| counts(class) && class.year > 0);
    let years = dated.map(|(class, _)| class.year);
    let (first, last) = (years.clone().min()?, years.max()?);
    // The shortest period that ends in a year, is long enough if it can be, and has enough games.
    let period = |end: u16, length: u16, earliest: u16| {
        let starts = (earliest..=end.saturating_sub(length - 1).max(earliest)).rev();
        starts.map(|start| start..=end).find(|years| games(years) >= MIN_GAMES)
    };
    let recent = period(last, RECENT_YEARS.min((last - first).div_ceil(2)).max(1), first + 1)?;
    let periods = [period(recent.start() - 1, EARLIER_YEARS, first)?, recent];

    let totals = periods.each_ref().map(|years| games(years) as f64);
    let rows =
        periods.each_ref().map(|years| census.rows(Grouping::Family, |class| within(years, class)));
    let both = *periods[0].start()..=last;
    let mut changes = Vec::new();
    for family in census.rows(Grouping::Family, |class| within(&both, class)) {
        let tallies = rows.each_ref().map(|rows| {
            rows.iter()
                .find(|row| row.name == family.name)
                .map_or(Tally::default(), |row| row.tally)
        });
        let shares = [0, 1].map(|period| tallies[period].games() as f64 / totals[period]);
        let pooled = family.tally.games() as f64 / (totals[0] + totals[1]);
        let error = (pooled * (1.0 - pooled) * (1.0 / totals[0] + 1.0 / totals[1])).sqrt();
        let least =
            MIN_SHIFT.max(MIN_ERRORS * error).max(MIN_SHIFTED_GAMES / totals[0].min(totals[1]));
        if (shares[1] - shares[0]).abs() >= least {
            changes.push(OpeningShift { family, tallies, shares });
        }
    }
    let shift = |change: &OpeningShift| (change.shares[1] - change.shares[0]).abs();
    changes.sort_by(|one, other| shift(other).total_cmp(&shift(one)));
    changes.truncate(MAX_CHANGES);
    Some(Lately { periods, changes })
}
