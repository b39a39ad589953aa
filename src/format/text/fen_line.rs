//! Reads a line that gives a position: a FEN alone or after a label, an EPD record, a puzzle list's
//! `title|FEN|moves`, or an engine's `position fen … moves …`.

use super::marks;
use crate::notation::Written;
use crate::rules::{Fen, Game};

/// The characters that separate a FEN from a label before it, and from the moves after it.
const FIELD_ENDS: [char; 5] = [':', '：', ';', ',', '|'];
/// The EPD opcodes whose tags are named otherwise.
const OPCODES: [(&str, &str); 3] = [("id", "Title"), ("bm", "BestMove"), ("am", "AvoidMove")];

pub(super) struct FenLine<'a> {
    /// The words before the FEN, if they are a title.
    pub label: &'a str,
    /// `None` for an engine's `startpos`.
    pub fen: Option<&'a str>,
    /// EPD's operations, each with its `;`.
    operations: &'a str,
    /// The length of the position's text. Moves or prose may follow it on the line.
    pub length: usize,
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || FIELD_ENDS.contains(&character)
}

/// The length of the ranks with which a text starts. There may be spaces around the slashes.
fn board_length(text: &str) -> usize {
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(|c| !is_gap(c) && c != '/');
        match rest.trim_start().strip_prefix('/') {
            Some(next_rank) => rest = next_rank.trim_start(),
            None => return text.len() - rest.len(),
        }
    }
}

/// The length of the FEN with which a text starts. Programs leave out whichever fields they like.
fn fen_length(text: &str) -> usize {
    let mut length = board_length(text);
    for place in 0..5 {
        let rest = text[length..].trim_start();
        let field = &rest[..marks::run(rest, |c| !is_gap(c))];
        let is_counter_or_dash = field.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
        let is_field = match place {
            _ if is_counter_or_dash => true,
            0 => {
                field.chars().count() == 1 || field.contains('-') && Written::read(field).is_none()
            }
            1 => field.bytes().all(|byte| b"kqabcdefgh".contains(&byte.to_ascii_lowercase())),
            2 => Game::Chess.parse_square(field).is_some(),
            _ => false,
        };
        if field.is_empty() || !is_field {
            break;
        }
        length = text.len() - rest.len() + field.len();
    }
    length
}

impl<'a> FenLine<'a> {
    pub fn read(line: &'a str) -> Option<FenLine<'a>> {
        let with_moves_word = |end: usize| {
            let rest = line[end..].trim_start();
            rest.strip_prefix("moves").map_or(end, |moves| line.len() - moves.len())
        };
        if line.starts_with("position startpos") {
            let length = with_moves_word("position startpos".len());
            return Some(FenLine { label: "", fen: None, operations: "", length });
        }
        // A title may have a slash or two of its own.
        let (start, end) = line.match_indices('/').take(3).find_map(|(slash, _)| {
            let start = line[..slash].trim_end().trim_end_matches(|c| !is_gap(c)).len();
            let end = start + fen_length(&line[start..]);
            Fen::parse(&line[start..end]).is_ok().then_some((start, end))
        })?;
        let label =
            if line.starts_with("position ") { "" } else { line[..start].trim_end_matches(is_gap) };
        let rest = line[end..].trim_start();
        let is_epd = rest.starts_with(|first: char| first.is_ascii_alphabetic())
            && rest.contains(';')
            && Written::read(rest).is_none_or(|_| {
                matches!(rest.as_bytes(), [b'c', _, b' ', b'"', ..] | [b'c', b'e', b' ', ..])
            });
        let (operations, length) =
            if is_epd { (rest, line.len()) } else { ("", with_moves_word(end)) };
        Some(FenLine { label, fen: Some(&line[start..end]), operations, length })
    }

    /// EPD's operations as the names and values of tags.
    pub fn tags(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let mut is_quoted = false;
        let ends_operation = move |character| {
            is_quoted ^= character == '"';
            character == ';' && !is_quoted
        };
        let operations = self.operations.split(ends_operation).map(str::trim);
        operations.filter(|operation| !operation.is_empty()).map(|operation| {
            let (opcode, operands) = operation.split_once(' ').unwrap_or((operation, ""));
            let renamed = OPCODES.iter().find(|&&(known, _)| known == opcode);
            (renamed.map_or(opcode, |&(_, tag)| tag), operands.trim().trim_matches('"'))
        })
    }
}
