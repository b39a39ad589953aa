//! Reads tables of games, in which a row with a `movetext` is a game and its other cells are tags.
//!
//! Each row is spelt as one game of PGN and given to the text reader by itself, so a fault in one
//! row never reaches the next. Rows of JSON Lines are found by the JSON reader.

mod csv;
#[cfg(feature = "parquet")]
mod parquet;

use std::borrow::Cow;

pub(crate) use self::csv::{CsvLayout, CsvRows};
#[cfg(feature = "parquet")]
pub(crate) use self::parquet::ParquetRows;
use super::bundle::Fields;
use super::finding::{FileType, Finding, Reading, Sink};
use super::headers::tag_named;
use super::text::{self, TagTest};
use crate::record::{Date, Problem, ProblemKind};
use crate::rules::Side;

const MOVETEXT: &str = "movetext";
/// Tags of Lichess's tables whose spelling matters, beyond those that `headers.rs` knows.
const SPELLINGS: [&str; 7] =
    ["UTCDate", "UTCTime", "EventDate", "WhiteTitle", "BlackTitle", "WhiteFideId", "BlackFideId"];

/// The columns of a table of games.
pub(super) struct Header {
    /// The tag of each column. It is empty for the moves, and for a column with no name.
    tags: Vec<String>,
    movetext: usize,
}

/// The tag for a column: `white_elo` and `White Elo` both give `WhiteElo`.
fn tag_of_column(name: &str) -> String {
    let letters: String = name.chars().filter(|c| c.is_alphanumeric()).collect();
    let spelling = SPELLINGS.into_iter().find(|known| known.eq_ignore_ascii_case(&letters));
    match spelling.or_else(|| tag_named(&letters)) {
        Some(known) => known.to_owned(),
        // pandas saves its row numbers under these names.
        None if name.starts_with("Unnamed: ") || name.starts_with("__index_level_") => {
            String::new()
        }
        None => {
            let name = name.trim_matches(|c: char| !c.is_alphanumeric());
            let name = name.replace(|c: char| !c.is_alphanumeric(), "_");
            // The name of a tag cannot start with a digit.
            if name.starts_with(char::is_numeric) { format!("Column{name}") } else { name }
        }
    }
}

/// A cell as its tag would have it, without the habits of the programs that write tables.
fn tag_value<'a>(tag: &str, cell: &'a str) -> Cow<'a, str> {
    const NOTHING: [&str; 6] = ["NA", "N/A", "NaN", "NULL", "None", "\\N"];
    let cell = cell.trim();
    let is_number = |text: &&str| text.bytes().all(|byte| byte.is_ascii_digit());
    match tag {
        // Elsewhere such a word may be a name.
        "FEN" | "SetUp" | "Variant" if NOTHING.contains(&cell) => "".into(),
        // pandas writes dates to JSON as milliseconds since 1970, and ratings as `2400.0`.
        "Date" | "UTCDate" | "EventDate" if matches!(cell.len(), 12 | 13) && is_number(&cell) => {
            let date = cell.parse::<u64>().ok().and_then(|time| Date::from_unix_time(time / 1000));
            date.map_or(cell.into(), |date| date.to_pgn().into())
        }
        _ if tag.ends_with("Elo") => {
            cell.strip_suffix(".0").filter(is_number).unwrap_or(cell).into()
        }
        _ => cell.into(),
    }
}

/// The text of a game's moves. A table may have them as a list, such as `["e4", "e5"]`.
fn movetext(cell: &str) -> Cow<'_, str> {
    let cell = cell.trim();
    let items = cell.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    match items.filter(|items| items.starts_with(['"', '\''])) {
        Some(items) => items.replace(['"', '\'', ','], " ").into(),
        None => cell.into(),
    }
}

impl Header {
    /// `None` if no column is called `movetext`.
    pub fn of(names: impl IntoIterator<Item = impl AsRef<str>>) -> Option<Header> {
        let names = Vec::from_iter(names);
        let is_movetext =
            |name: &str| name.trim().replace(['_', ' '], "").eq_ignore_ascii_case(MOVETEXT);
        let movetext = names.iter().position(|name| is_movetext(name.as_ref()))?;
        let mut tags: Vec<String> = names.iter().map(|name| tag_of_column(name.as_ref())).collect();
        tags[movetext].clear();
        Some(Header { tags, movetext })
    }

    /// Spells a row as a game of PGN. An empty cell gives no tag.
    pub fn row_as_pgn(&self, cells: impl IntoIterator<Item = impl AsRef<str>>) -> String {
        let (mut pgn, cells) = (String::with_capacity(1024), Vec::from_iter(cells));
        let moves =
            cells.get(self.movetext).map(|cell| movetext(cell.as_ref())).unwrap_or_default();
        // The cell may hold a whole game, whose own tags then stand.
        let has_tags = text::starts_with_tag(moves.as_bytes());
        let is_in_moves = |tag: &str| has_tags && moves.contains(&format!("[{tag} \""));
        for (tag, cell) in self.tags.iter().zip(&cells) {
            let value = tag_value(tag, cell.as_ref());
            if !tag.is_empty() && !value.is_empty() && !is_in_moves(tag) {
                pgn.extend(["[", tag, " \""]);
                for character in value.chars() {
                    pgn.extend(matches!(character, '"' | '\\').then_some('\\'));
                    pgn.push(if matches!(character, '\r' | '\n') { ' ' } else { character });
                }
                pgn.push_str("\"]\n");
            }
        }
        // With no tag at all, the text reader would take each line of moves for a game.
        if pgn.is_empty() && !has_tags {
            pgn.push_str("[Event \"?\"]\n");
        }
        pgn.push_str(&moves);
        pgn
    }
}

/// Reads a row of a bundle, whose fields are its PGN and the name of its file's encoding.
pub(super) fn read_row(
    mut fields: Fields<'_>,
    line: Option<u32>,
    format: &'static str,
    is_wanted: Option<TagTest<'_>>,
    found: Sink<'_>,
) {
    let [pgn, label] = fields.take_array();
    let encoding = encoding_rs::Encoding::for_label(label).unwrap_or(encoding_rs::UTF_8).name();
    read_pgn(pgn, line, is_wanted, &mut |finding, _| found(finding, FileType { format, encoding }));
}

/// Reads the PGN of one row, which is UTF-8. Its problems are put on the row's line.
pub(super) fn read_pgn(
    pgn: &[u8],
    line: Option<u32>,
    is_wanted: Option<TagTest<'_>>,
    found: Sink<'_>,
) {
    let reading = Reading { encoding: Some(encoding_rs::UTF_8), lines_before: 0 };
    text::read(pgn, reading, is_wanted, &mut |mut finding, file_type| {
        // A row of totals or of units is no game.
        if let Finding::Game(record, _) = &finding
            && record.tree.main_line().is_empty()
            && record.start.is_usual()
            && Side::ALL.iter().any(|&side| record.tags.player(side).is_none())
            && record.damage.is_none()
        {
            finding = Finding::Rejected(Problem::new(ProblemKind::NoMoves));
        }
        let problems = match &mut finding {
            Finding::Game(_, problems) => problems.as_mut_slice(),
            Finding::Rejected(problem) | Finding::Problem(problem) => std::slice::from_mut(problem),
            Finding::Skipped(_) => &mut [],
        };
        problems.iter_mut().for_each(|problem| problem.line = line);
        found(finding, file_type);
    });
}
