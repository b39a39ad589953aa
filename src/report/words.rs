//! Figures and names as a report writes them.

use std::ops::RangeInclusive;

use crate::opening::Opening;
use crate::page::Language;
use crate::query::Tally;

/// A score or a share from 0 to 1 as `57%`, or nothing.
pub(super) fn percent(score: Option<f64>) -> String {
    score.map(|score| format!("{:.0}%", score * 100.0)).unwrap_or_default()
}

/// `+7 =2 −1`, or `7胜 2和 1负`.
pub(super) fn results(tally: Tally, language: Language) -> String {
    let [won, drawn, lost] = tally.record();
    language.pick(format!("+{won} ={drawn} −{lost}"), format!("{won}胜 {drawn}和 {lost}负"))
}

/// `10 games, +7 =2 −1, score 80%`.
pub(super) fn summary(tally: Tally, language: Language) -> String {
    let (games, results) = (language.games(tally.games()), results(tally, language));
    match percent(tally.score()) {
        score if score.is_empty() => games,
        score => language.pick(
            format!("{games}, {results}, score {score}"),
            format!("{games}，{results}，得分率 {score}"),
        ),
    }
}

/// `1999–2004`, or `1999`.
pub(super) fn period(years: &RangeInclusive<u16>) -> String {
    let (first, last) = (years.start(), years.end());
    if first == last { first.to_string() } else { format!("{first}–{last}") }
}

/// The code and the name. Chess openings have only English names.
pub(super) fn opening(opening: Option<Opening>, language: Language) -> String {
    let named = |opening: Opening| {
        format!("{} {}", opening.code(), language.pick(opening.english_name(), opening.name()))
    };
    opening.map(named).unwrap_or_default()
}
