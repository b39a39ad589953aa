//! Looks ahead along one line, without consuming it, to tell moves from prose.

use super::{marks, move_number};
use crate::notation::Written;

/// How much of a line is looked at.
pub(super) const MAX_LOOK: usize = 512;
/// A line that starts with this many moves is taken for move text, whatever follows.
pub(super) const CONVINCING: usize = 4;

/// What comes first in some text, up to the first word that is not move text.
pub(super) struct FirstTokens<'a> {
    pub moves: usize,
    pub has_number: bool,
    /// The text from that word on. There is none if the line ends first, or a bracket comes, or
    /// enough moves to be sure.
    pub other: Option<&'a str>,
}

impl<'a> FirstTokens<'a> {
    pub fn at(text: &'a str) -> FirstTokens<'a> {
        let is_gap = |c: char| {
            !"\r\n".contains(c) && (marks::is_separator(c) || marks::is_dot(c) || c == ';')
        };
        let mut rest = &text[..text.floor_char_boundary(MAX_LOOK)];
        let mut seen = FirstTokens { moves: 0, has_number: false, other: None };
        loop {
            rest = rest.trim_start_matches(is_gap);
            let is_bracket = rest.starts_with(['{', '(', ')', '}', '（', '）'])
                && move_number::read(rest).is_none();
            if marks::is_line_end(rest) || is_bracket || seen.moves == CONVINCING {
                return seen;
            }
            let length = if let Some((_, length)) = Written::read(rest) {
                seen.moves += 1;
                length
            } else if let Some(number) = move_number::read(rest) {
                seen.has_number = true;
                number.length
            } else if let Some((_, length)) = marks::glyph(rest) {
                length
            } else if let Some((_, length)) = marks::result(rest) {
                length
            } else if let Some(length) = marks::aside(rest).filter(|_| seen.moves > 0) {
                length
            } else {
                return FirstTokens { other: Some(rest), ..seen };
            };
            rest = &rest[length..];
        }
    }

    pub fn is_all_moves(&self) -> bool {
        self.other.is_none()
    }
}

/// Whether the line with which a text starts is move text, with at least this many moves.
pub(super) fn holds_moves(text: &str, moves: usize) -> bool {
    let seen = FirstTokens::at(text);
    seen.is_all_moves() && seen.moves >= moves
}
