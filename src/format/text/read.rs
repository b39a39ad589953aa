//! Decodes a text, and turns each of its scoresheets into a finding.

use super::boundaries::{self, count_lines};
use super::draft::ScoreLayout;
use super::lists;
use super::parser::Parser;
use super::passing::TagTest;
use crate::format::encoding::{self, Decoded};
use crate::format::finding::{FileType, Finding, Reading, Sink};
use crate::format::scoresheet::Scoresheet;
use crate::notation::Written;
use crate::record::{Problem, ProblemKind, Record, Skip, Unsupported};
use crate::rules::{Game, Role};

/// Turns offsets into line numbers, counting only the text between one and the next.
struct LineCounter<'a> {
    text: &'a [u8],
    offset: usize,
    line: u32,
}

impl LineCounter<'_> {
    fn line_at(&mut self, offset: usize) -> u32 {
        let lines = count_lines(&self.text[offset.min(self.offset)..offset.max(self.offset)]);
        self.line = if offset < self.offset {
            self.line.saturating_sub(lines)
        } else {
            self.line.saturating_add(lines)
        };
        self.offset = offset;
        self.line
    }
}

pub(super) fn decode(bytes: &[u8], reading: Reading) -> Decoded<'_> {
    let is_xiangqi = |text: &str| {
        Parser::new(text)
            .next_game()
            .is_some_and(|draft| draft.sheet.game(text) == Some(Game::Xiangqi))
    };
    encoding::decode(bytes, reading.encoding, || boundaries::games(bytes), is_xiangqi)
}

/// Calls `each` with every scoresheet in a text and the form that it had, or with `None` for a game
/// that `is_wanted` rules out.
pub(super) fn for_each_sheet(
    text: &str,
    is_wanted: Option<TagTest<'_>>,
    mut each: impl FnMut(Option<(&mut Scoresheet, ScoreLayout)>),
) {
    let mut parser = Parser::new(text);
    parser.is_wanted = is_wanted;
    while let Some(draft) = parser.next_game() {
        if draft.is_unwanted {
            each(None);
            continue;
        }
        // Moves with no tags, labels or numbers may be several games.
        let is_bare = draft.form == ScoreLayout::Plain && draft.numbering.current == 0;
        if is_bare && let Some(games) = lists::games(&draft.sheet, text) {
            for mut game in games {
                each(Some((&mut game, ScoreLayout::Plain)));
            }
            continue;
        }
        each(Some((&mut draft.sheet, draft.form)));
    }
}

fn has_replaced_text(record: &Record) -> bool {
    let mut texts = record.tags.iter().map(|(_, value)| value).chain(record.tree.comments());
    texts.any(|text| text.contains(char::REPLACEMENT_CHARACTER))
}

pub(in crate::format) fn read(
    bytes: &[u8],
    reading: Reading,
    is_wanted: Option<TagTest<'_>>,
    found: Sink<'_>,
) {
    let decoded = decode(bytes, reading);
    let text = &*decoded.text;
    let first_line = reading.lines_before.saturating_add(1);
    let mut lines = LineCounter { text: text.as_bytes(), offset: 0, line: first_line };
    let mut list = lists::HeldGames::default();
    let mut has_sheets = false;
    for_each_sheet(text, is_wanted, |sheet| {
        has_sheets = true;
        let Some((sheet, form)) = sheet else {
            list.release(found);
            return found(Finding::Skipped(Skip::Unwanted), FileType::NONE);
        };
        let start = sheet.start;
        let stretch =
            decoded.stretch_at(sheet.items.last().map_or(start, |item| item.span().start));
        let file_type = FileType {
            format: if form == ScoreLayout::Tagged { "pgn" } else { "text" },
            encoding: stretch.encoding.name(),
        };
        let has_heading = form == ScoreLayout::Tagged || sheet.tags.get("FEN").is_some();
        let mut finding = sheet.read(text, &mut |offset| Some(lines.line_at(offset)));
        let mut here = |kind| Problem::new(kind).on_line(lines.line_at(start));
        if let Finding::Game(record, problems) = &mut finding {
            if stretch.has_bad_bytes && has_replaced_text(record) {
                problems.push(here(ProblemKind::BadBytes(file_type.encoding.to_owned())));
            }
            // With no tags, no set-up and no move there is nothing to store.
            if !has_heading && record.tree.main_line().is_empty() {
                let problem = problems.first().cloned();
                finding = Finding::Rejected(problem.unwrap_or_else(|| here(ProblemKind::NoMoves)));
            }
        }
        if has_heading {
            list.release(found);
            found(finding, file_type);
        } else {
            list.admit(finding, file_type, lines.line_at(start), found);
        }
    });
    list.release(found);
    if !has_sheets && let Some(first) = unread_moves(text) {
        let problem = Problem::new(Unsupported::Layout).on_line(lines.line_at(first));
        found(Finding::Problem(problem), FileType::NONE);
    }
}

/// Where the first Chinese move stands in a text that has too many to be mere notes.
fn unread_moves(text: &str) -> Option<usize> {
    let pieces = text.match_indices(|character| Role::from_character(character).is_some());
    let mut moves = pieces.map(|(at, _)| at).filter(|&at| Written::read(&text[at..]).is_some());
    moves.next().filter(|_| moves.nth(4).is_some())
}
