//! A report in words: headings, notes and tables, in one language.

use super::Report;
use super::sections::SectionWriter;
use super::words::{period, summary};
use crate::notation::Notation;
use crate::record::name_in_script;
use crate::rules::{Game, Side};
use crate::words::{Language, message, say};

/// A report, ready to be laid out.
#[derive(Clone, Debug)]
pub struct Outline {
    /// The player's name.
    pub title: String,
    /// The lines under it.
    pub notes: Vec<String>,
    /// The rest, in order.
    pub sections: Vec<Section>,
}

/// A heading, a note and a table, of which the last two may be empty.
#[derive(Clone, Debug)]
pub struct Section {
    /// What it is about.
    pub topic: Topic,
    /// The heading.
    pub heading: String,
    /// A sentence under it.
    pub note: String,
    /// The table's headings. One that starts with `>` has its column set to the right.
    pub columns: Vec<String>,
    /// The table's rows.
    pub rows: Vec<Vec<Cell>>,
}

/// What a [`Section`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// The games against the opponent.
    Meetings,
    /// One colour. The sections up to the next such are parts of it.
    Colour(Side),
    /// The tree of moves.
    Repertoire,
    /// What has changed.
    Lately,
    /// The lines with the worst scores with this colour.
    WeakLines(Side),
    /// The latest games.
    Recent,
}

/// One cell of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cell {
    /// Words or a number.
    Text(String),
    /// Moves, at this depth of a tree.
    Moves(usize, String),
    /// Wins, draws and losses.
    Results([u64; 3]),
}

impl Report {
    pub(super) fn writer(&self, language: Language, notation: Option<Notation>) -> SectionWriter {
        let usual = match (self.game, language) {
            (Game::Xiangqi, Language::English) => Notation::Wxf,
            _ => Notation::usual_in(self.game, language),
        };
        SectionWriter { game: self.game, language, notation: notation.unwrap_or(usual) }
    }

    /// The report in words. Xiangqi in English is written in WXF, unless a notation is given.
    pub fn outline(&self, language: Language, notation: Option<Notation>) -> Outline {
        let writer = self.writer(language, notation);
        let mut total = summary(self.total);
        if let Some((&first, &last)) = self.years.keys().next().zip(self.years.keys().next_back()) {
            total = message!("report-period", years = period(&(first..=last)), summary = total);
        }
        let mut notes = vec![total.say(language), say!(language, "report-method")];
        if self.game == Game::Xiangqi {
            notes.push(say!(language, "report-mirrors"));
        }
        if !self.namesakes.is_empty() {
            let more = if self.namesakes.len() > 5 { "; …" } else { "" };
            let names = self.namesakes[..self.namesakes.len().min(5)].join("; ") + more;
            notes.push(say!(
                language,
                "report-namesakes",
                names = name_in_script(&names, language)
            ));
        }
        let mut sections: Vec<_> = self.meetings.iter().map(|met| writer.meetings(met)).collect();
        for colour in self.colours.iter().filter(|colour| colour.total.games() > 0) {
            let branches = colour.repertoire.iter().map(|branch| (branch.depth, &branch.line));
            let recent = say!(language, "report-recent");
            sections.push(writer.families(colour));
            if !colour.repertoire.is_empty() {
                sections.push(writer.lines(
                    Topic::Repertoire,
                    say!(language, "report-repertoire"),
                    String::new(),
                    branches,
                ));
            }
            sections.extend([
                writer.lately(colour.lately.as_ref()),
                writer.weak_lines(colour),
                writer.games(Topic::Recent, recent, String::new(), &colour.recent),
            ]);
        }
        Outline { title: name_in_script(&self.player, language), notes, sections }
    }
}
