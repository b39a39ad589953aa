//! Recognises whole lines in a plain text score: headers such as `红方: 甲`, a FEN, or a game of a
//! list with its label. Games with PGN tags skip this, since line breaks mean nothing in PGN.

use super::branches;
use super::draft::{Draft, ScoreLayout};
use super::fen_line::FenLine;
use super::glance::{CONVINCING, FirstTokens, MAX_LOOK};
use super::move_number;
use crate::format::headers::{self, Header};
use crate::notation::Written;

/// What a line is.
pub(super) enum Line<'a> {
    /// An ordinary line, which is read token by token.
    Tokens,
    Headers(Vec<Header<'a>>),
    Position(FenLine<'a>),
    /// The heading of a variation that is printed after the game.
    Branch(branches::Title<'a>),
    /// An id or a name, of this length with its separator, and then a whole game's moves.
    Label {
        title: &'a str,
        length: usize,
    },
    /// Prose that begins with a move.
    Prose,
}

/// The line with which a text starts, or as much of it as is looked at.
pub(super) fn first(text: &str) -> &str {
    let look = &text[..text.floor_char_boundary(MAX_LOOK)];
    look[..memchr::memchr2(b'\r', b'\n', look.as_bytes()).unwrap_or(look.len())].trim_end()
}

pub(super) fn judge<'a>(line: &'a str, draft: &Draft<'_>) -> Line<'a> {
    let in_heading = !draft.has_moves() || draft.has_ended();
    let with_colons = headers::with_colons(line);
    if with_colons.is_none()
        && let Some(position) = FenLine::read(line)
    {
        // Among the moves of a game from the usual start, a labelled FEN is only a diagram.
        let is_diagram = !in_heading && !draft.has_fen() && !position.label.is_empty();
        return if is_diagram { Line::Prose } else { Line::Position(position) };
    }
    let seen = FirstTokens::at(line);
    if seen.moves > 0 && (seen.is_all_moves() || seen.has_number) {
        return Line::Tokens;
    }
    let is_whole_line = line.len() < MAX_LOOK - 4;
    let headers = with_colons.or_else(|| in_heading.then(|| headers::without_colon(line))?);
    if let Some(headers) = headers.filter(|_| is_whole_line) {
        return Line::Headers(headers);
    }
    if let Some(title) = draft.branches.title(line, &draft.sheet) {
        return Line::Branch(title);
    }
    let is_in_list = draft.form == ScoreLayout::Labelled;
    if (in_heading || is_in_list)
        && let Some(label) = label(line, is_in_list)
    {
        return label;
    }
    // A line that starts with a move and goes on in words is prose, unless the score has one move
    // to a line.
    let stands_apart = Written::read(line)
        .is_some_and(|(_, length)| line[length..].starts_with(char::is_whitespace));
    let is_in_bare_score = !in_heading && draft.numbering.current == 0 && stands_apart;
    if seen.moves > 0 && !is_in_bare_score && !draft.expects_move {
        Line::Prose
    } else {
        Line::Tokens
    }
}

/// Finds the label in a line such as `C00-中炮:h2e2,h9g7`. A space could also separate the words of
/// prose, so after a space more moves must follow than after a colon.
fn label(line: &str, is_in_list: bool) -> Option<Line<'_>> {
    for (end, separator) in line.match_indices([';', ':', '：', '\t', ',', ' ']).take(24) {
        let length = end + separator.len();
        let rest = line[length..].trim_start();
        let seen = FirstTokens::at(rest);
        let enough = match separator {
            ";" => 1,
            _ if is_in_list && separator != " " => 1,
            ":" | "：" | "\t" => 2,
            _ if seen.has_number => 2,
            _ => CONVINCING,
        };
        let begins_game =
            !seen.has_number || move_number::read(rest).is_some_and(|number| number.value == 1);
        if seen.is_all_moves() && begins_game && seen.moves >= enough {
            let title = line[..end].trim_end_matches([':', '：', ';', ',']);
            return Some(Line::Label { title, length });
        }
    }
    None
}
