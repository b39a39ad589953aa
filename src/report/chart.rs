//! A player's games year by year, as columns of wins, draws and losses.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::words::percent;
use crate::query::Tally;

const WIDTH: f64 = 720.0;
/// The height of the tallest column, and the room for labels above and below.
const TALLEST: f64 = 84.0;
const MARGIN: f64 = 14.0;
/// More columns would leave no room for their labels, so older years are left out.
const MAX_YEARS: u16 = 30;

/// Each column has its number of games above it, and its year and score below.
pub(super) fn by_year(years: &BTreeMap<u16, Tally>) -> Option<String> {
    let last = *years.keys().next_back()?;
    let shown = years.range(last.saturating_sub(MAX_YEARS - 1)..);
    let first = *shown.clone().next()?.0;
    let most = shown.clone().map(|(_, tally)| tally.games()).max()? as f64;
    let step = (WIDTH / f64::from(last - first + 1)).min(48.0);
    let (floor, height) = (MARGIN + TALLEST, TALLEST + 3.0 * MARGIN);
    let mut out = format!(r#"<svg class="chart" viewBox="0 0 {WIDTH} {height}" role="img">"#);
    for (&year, tally) in shown {
        let (left, mut top) = (f64::from(year - first) * step, floor);
        let [won, drawn, lost] = tally.record();
        let unknown = tally.games() - won - drawn - lost;
        for (class, games) in [("won", won), ("drawn", drawn), ("lost", lost), ("unknown", unknown)]
        {
            let height = games as f64 / most * TALLEST;
            top -= height;
            if games > 0 {
                let (x, width) = (left + step * 0.12, step * 0.76);
                _ = write!(
                    out,
                    r#"<rect class="{class}" x="{x:.1}" y="{top:.1}" width="{width:.1}" height="{height:.1}"/>"#
                );
            }
        }
        let labels = [
            (top - 3.0, "games", tally.games().to_string()),
            (floor + 11.0, "year", year.to_string()),
            (floor + 23.0, "score", percent(tally.score())),
        ];
        for (y, class, text) in labels {
            let x = left + step / 2.0;
            _ = write!(out, r#"<text class="{class}" x="{x:.1}" y="{y:.1}">{text}</text>"#);
        }
        out.push('\n');
    }
    Some(out + "</svg>\n")
}
