//! Figures and names as a report writes them.

use std::ops::RangeInclusive;

use crate::opening::Opening;
use crate::query::Tally;
use crate::words::{Language, Message, message};

/// A score or a share from 0 to 1 as `57%`, or nothing.
pub(super) fn percent(score: Option<f64>) -> String {
    score.map(|score| format!("{:.0}%", score * 100.0)).unwrap_or_default()
}

/// `10 games, +7 =2 −1, score 80%`.
pub(super) fn summary(tally: Tally) -> Message {
    let (games, [won, drawn, lost]) = (games(tally.games()), tally.record());
    let (score, count) = (percent(tally.score()), tally.games() - won - drawn - lost);
    if score.is_empty() {
        return games;
    }
    let figures = message!("report-without-result", count);
    let games = if count > 0 { message!("report-aside", what = games, figures) } else { games };
    message!("report-summary", games, won, drawn, lost, score)
}

/// `2 games`.
pub(super) fn games(count: u64) -> Message {
    message!("common-games", count)
}

/// A move with how often it was played and how it scored: `Nf3 (10 games, 80%)`.
pub(super) fn played(written: &str, tally: Tally) -> Message {
    let figures = match (games(tally.games()), percent(tally.score())) {
        (games, score) if score.is_empty() => games,
        (games, score) => message!("report-figures", games, score),
    };
    message!("report-aside", what = written, figures)
}

/// `1999–2004`, or `1999`.
pub(super) fn period(years: &RangeInclusive<u16>) -> String {
    let (first, last) = (years.start(), years.end());
    if first == last { first.to_string() } else { format!("{first}–{last}") }
}

/// The code and the name.
pub(super) fn opening(opening: Option<Opening>, language: Language) -> String {
    let named = |opening: Opening| format!("{} {}", opening.code(), opening.name_in(language));
    opening.map(named).unwrap_or_default()
}
