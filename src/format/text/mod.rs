//! One tolerant reader for every kind of text: PGN of both games, `.wxf` files, exports with
//! headers and prose, bare moves, and lists with a game to a line.

mod branches;
mod cuts;
mod headers;
mod lines;
mod lists;
mod marks;
mod memo;
mod numbers;
mod prose;
mod scanner;
mod tag_pair;

pub(super) use cuts::cut;
pub(crate) use cuts::{ends_game, first_cut};
pub(super) use headers::{standard_name, with_colons};
pub(crate) use tag_pair::starts_with_tag;

use self::scanner::Scanner;
use super::encoding::{self, Decoded};
use super::score::{Kind, Score};
use super::{FileType, Finding, Reading, Sink};
use crate::notation::Written;
use crate::record::Problem;
use crate::rules::{Game, Role};

/// Turns offsets into line numbers, counting only the text between one and the next.
struct LineCounter<'a> {
    text: &'a [u8],
    offset: usize,
    line: u32,
}

/// Counts line ends: line feeds, or carriage returns in a text that has only those.
pub(crate) fn count_lines(text: &[u8]) -> u32 {
    match memchr::memchr_iter(b'\n', text).count() {
        0 => memchr::memchr_iter(b'\r', text).count() as u32,
        count => count as u32,
    }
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

fn decode(bytes: &[u8], reading: Reading) -> Decoded<'_> {
    let is_xiangqi = |text: &str| {
        let mut score = Score::default();
        Scanner::new(text).next(&mut score).is_some() && score.game(text) == Some(Game::Xiangqi)
    };
    encoding::decode(bytes, reading.encoding, || cuts::games(bytes), is_xiangqi)
}

/// Calls `each` with every score in a text, and whether it had PGN tags.
fn for_each_score(text: &str, mut each: impl FnMut(&mut Score, bool)) {
    let mut scanner = Scanner::new(text);
    let mut score = Score::default();
    while let Some(shape) = scanner.next(&mut score) {
        if shape.is_bare
            && let Some(games) = lists::games(&score, text)
        {
            games.for_each(|mut game| each(&mut game, false));
            continue;
        }
        each(&mut score, shape.is_tagged);
    }
}

pub(super) fn read(bytes: &[u8], reading: Reading, found: Sink<'_>) {
    let decoded = decode(bytes, reading);
    let text = &*decoded.text;
    let first_line = reading.lines_before.saturating_add(1);
    let mut lines = LineCounter { text: text.as_bytes(), offset: 0, line: first_line };
    let mut list = lists::Trial::default();
    let mut has_scores = false;
    for_each_score(text, |score, is_tagged| {
        has_scores = true;
        let start = score.start;
        let stretch =
            decoded.stretch_at(score.items.last().map_or(start, |item| item.span().start));
        let file_type = FileType {
            format: if is_tagged { "pgn" } else { "text" },
            encoding: stretch.encoding.name(),
        };
        let has_heading = is_tagged || score.tags.get("FEN").is_some();
        let mut finding = score.read(text, &mut |offset| Some(lines.line_at(offset)));
        let mut here =
            |message| Problem { line: Some(lines.line_at(start)), ..Problem::new(message) };
        if let Finding::Game(record, problems) = &mut finding {
            let mut texts = record.tags.iter().map(|tag| tag.1).chain(record.tree.comments());
            if stretch.has_bad_bytes && texts.any(|text| text.contains(char::REPLACEMENT_CHARACTER))
            {
                problems.push(here(format!(
                    "some bytes are not {} and were replaced; try --encoding",
                    file_type.encoding
                )));
            }
            drop(texts);
            // With no tags, no set-up and no move there is nothing to store.
            if !has_heading && record.tree.main_line().is_empty() {
                let problem = problems.first().cloned();
                finding = Finding::Rejected(
                    problem.unwrap_or_else(|| here("headers with no moves".to_owned())),
                );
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
    if !has_scores && let Some(first) = unread_moves(text) {
        let message = "it has many moves, but in no layout that qiku can follow";
        let problem = Problem { line: Some(lines.line_at(first)), ..Problem::new(message) };
        found(Finding::Problem(problem), FileType::NONE);
    }
}

/// Where the first Chinese move stands in a text that has too many to be mere notes.
fn unread_moves(text: &str) -> Option<usize> {
    let pieces = text.match_indices(|character| Role::from_character(character).is_some());
    let mut moves = pieces.map(|(at, _)| at).filter(|&at| Written::read(&text[at..]).is_some());
    moves.next().filter(|_| moves.nth(4).is_some())
}

/// The moves typed in a query, each with its words. The error is the first word that is no move.
pub(crate) fn moves_in(text: &str) -> Result<Vec<(Written, &str)>, &str> {
    let mut score = Score::default();
    Scanner::for_query(text).next(&mut score);
    let mut moves = Vec::new();
    let mut items = score.items.as_slice();
    while let Some(item) = items.split_off_first() {
        match item.kind {
            Kind::Move(written) => moves.push((written, &text[item.span()])),
            Kind::Garbled(_) => {
                return Err(text[item.span()].split_whitespace().next().unwrap_or(text));
            }
            Kind::Open(length) => items = items.get(length as usize..).unwrap_or_default(),
            _ => (),
        }
    }
    Ok(moves)
}
