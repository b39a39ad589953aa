//! A report as one printable page, which needs no other file.

use std::fmt::Write;

use super::sections::SectionWriter;
use super::{Cell, OpeningLine, Report, Section, Topic, chart, words};
use crate::diagram::Diagram;
use crate::notation::Notation;
use crate::page::{self, escape};
use crate::rules::{Rules, Side};
use crate::words::{Language, say};

/// How many of the moves played next stand under a diagram.
const SEQUELS: usize = 2;

fn bar(results: [u64; 3]) -> String {
    let all: u64 = results.iter().sum();
    let parts = ["won", "drawn", "lost"].into_iter().zip(results).filter(|&(_, games)| games > 0);
    let parts = parts.map(|(class, games)| {
        // A part too narrow for its number shows it only to a pointer.
        let fits = games * 20 >= all * (u64::from(games.ilog10()) + 1) + all;
        let label = if fits { games.to_string() } else { String::new() };
        format!(r#"<span class="{class}" style="flex:{games}" title="{games}">{label}</span>"#)
    });
    format!(r#"<div class="bar">{}</div>"#, parts.collect::<String>())
}

/// Keeps each move on one line with its number.
fn unbroken(moves: &str) -> String {
    escape(moves).replace(". ", ".\u{a0}")
}

fn table(section: &Section, out: &mut String) {
    let class = |heading: &str| if heading.starts_with('>') { r#" class="number""# } else { "" };
    out.push_str("<table><thead><tr>");
    for heading in &section.columns {
        _ = write!(out, "<th{}>{}</th>", class(heading), escape(heading.trim_start_matches('>')));
    }
    out.push_str("</tr></thead>\n");
    for row in &section.rows {
        out.push_str("<tr>");
        for (cell, heading) in row.iter().zip(&section.columns) {
            _ = match cell {
                Cell::Text(text) => write!(out, "<td{}>{}</td>", class(heading), escape(text)),
                Cell::Results(results) => {
                    write!(out, r#"<td class="results">{}</td>"#, bar(*results))
                }
                Cell::Moves(depth, moves) => write!(
                    out,
                    r#"<td class="moves depth-{depth}" style="--depth:{depth}">{}</td>"#,
                    unbroken(moves)
                ),
            };
        }
        out.push_str("</tr>\n");
    }
    out.push_str("</table>\n");
}

/// The board is seen from the side of the reader, who plays against `side`.
fn figure(line: &OpeningLine, side: Side, writer: SectionWriter, out: &mut String) {
    let (SectionWriter { language, notation, .. }, end) = (writer, line.end());
    let (last, flip) = (line.moves.last().copied(), side == Side::Red);
    _ = write!(
        out,
        "<figure>{}<figcaption><b>{}</b><p>{}</p><p>{}</p>",
        Diagram { setup: &end.setup(), last, flip }.element(),
        words::summary(line.tally).say(language),
        unbroken(&notation.write_line(&line.start, &line.moves)),
        format_args!("<small>{}</small>", escape(&words::opening(line.opening, language))),
    );
    let sequels = line.sequels.iter().take(SEQUELS).map(|&(played, tally)| {
        words::played(&unbroken(&notation.write_line(&end, &[played])), tally).say(language)
    });
    let sequels = sequels.collect::<Vec<_>>().join("<br>");
    if !sequels.is_empty() {
        _ = write!(
            out,
            "<p class=\"sequels\"><small>{}</small> <small>{sequels}</small></p>",
            say!(language, "report-then")
        );
    }
    out.push_str("</figcaption></figure>\n");
}

fn legend(language: Language) -> String {
    let [won, drawn, lost] =
        ["report-won", "report-drawn", "report-lost"].map(|id| say!(language, id));
    format!(
        "<p class=\"note legend\">{} <i class=\"won\"></i>{won} <i class=\"drawn\"></i>{drawn} \
         <i class=\"lost\"></i>{lost}</p>\n",
        say!(language, "report-chart")
    )
}

impl Report {
    /// The report as a page with diagrams and a chart. It loads nothing and runs nothing.
    pub fn html(&self, language: Language, notation: Option<Notation>) -> String {
        self.html_with_note(language, notation, None)
    }

    /// The same, with one more line under the totals.
    pub(crate) fn html_with_note(
        &self,
        language: Language,
        notation: Option<Notation>,
        note: Option<String>,
    ) -> String {
        let (mut outline, writer) =
            (self.outline(language, notation), self.writer(language, notation));
        outline.notes.splice(1..1, note);
        let mut out = page::head(language, &outline.title, include_str!("report.css"));
        out += &Diagram::shapes(self.game, language);
        _ = writeln!(out, "<header><h1>{}</h1>", escape(&outline.title));
        for note in &outline.notes {
            _ = writeln!(out, "<p>{}</p>", escape(note));
        }
        out.push_str("</header>\n");
        if let Some(chart) = chart::by_year(&self.years) {
            out.extend([legend(language), chart]);
        }
        for section in &outline.sections {
            let (class, level) = match section.topic {
                Topic::Meetings => ("games", 2),
                Topic::Colour(_) => ("colour", 2),
                Topic::Repertoire => ("tree", 3),
                Topic::Lately | Topic::WeakLines(_) => ("findings", 3),
                Topic::Recent => ("games", 3),
            };
            let heading = escape(&section.heading);
            _ = writeln!(out, r#"<section class="{class}"><h{level}>{heading}</h{level}>"#);
            if !section.note.is_empty() {
                _ = writeln!(out, r#"<p class="note">{}</p>"#, escape(&section.note));
            }
            match section.topic {
                _ if section.rows.is_empty() => (),
                Topic::WeakLines(side) => {
                    out.push_str(r#"<div class="figures">"#);
                    for line in &self.colours[side as usize].weak_lines {
                        figure(line, side, writer, &mut out);
                    }
                    out.push_str("</div>\n");
                }
                _ => table(section, &mut out),
            }
            out.push_str("</section>\n");
        }
        out + page::FOOT
    }
}
