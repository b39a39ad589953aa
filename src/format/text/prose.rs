//! Decides what a word among the moves is, when it is not a move. Prose becomes a comment, even if
//! it quotes moves. A misspelt move ends the line, and the game is damaged. Move numbers tell the
//! two apart: in `12. Nf3 good Nc6` the word is a comment, and in `12. xyz Nc6` it is a misspelt
//! move.

use super::draft::Draft;
use super::glance::{FirstTokens, MAX_LOOK, holds_moves};
use super::lexer::Lexer;
use super::move_number::{self, Number};
use super::{marks, tag_pair};
use crate::format::scoresheet::Kind;
use crate::notation::{Written, resembles_move, resembles_spaced_move};

/// How far on a move number is looked for, to see whether prose is only quoting it.
const MAX_QUOTE_GAP: usize = 1_200;
/// The longest remark in round brackets.
const MAX_REMARK: usize = 2_000;
const SPACES: [char; 3] = [' ', '\t', '　'];

/// Words that say how a game ended, and so may stand where its next move would.
#[rustfmt::skip]
const CLOSING_WORDS: &[&str] = &[
    "resigns", "resigned", "res", "mate", "mates", "checkmate", "stalemate", "draw", "drawn", "wins",
    "won", "lost", "time", "flag", "etc", "end", "adjourned", "white", "black", "red", "and", "matt",
    "mat", "forfeit", "default", "remis", "patt", "aufgegeben", "hòa", "thua", "thắng", "hết", "đỏ", "đen", "ничья", "мат",
];
const CLOSING_CHARACTERS: [char; 11] =
    ['胜', '勝', '负', '負', '和', '杀', '殺', '输', '輸', '略', '完'];

/// What a word among the moves is.
pub(super) enum WordKind {
    /// It is a misspelt move.
    Garbled,
    /// It is a comment by itself, and the moves go on after it.
    Remark,
    /// It begins a stretch of prose.
    Prose,
}

/// Judges the word of this length that comes next.
pub(super) fn judge_word(lexer: &Lexer<'_>, length: usize, draft: &Draft<'_>) -> WordKind {
    let (word, after) = lexer.rest().split_at(length);
    let has_begun = draft.has_moves() || draft.is_tagged();
    if draft.has_ended() {
        return WordKind::Prose;
    } else if is_number_of_unread_move(lexer.rest(), draft) {
        return WordKind::Garbled;
    } else if !has_begun && !draft.expects_move {
        return WordKind::Prose;
    }
    if !lexer.starts_line
        && !draft.expects_move
        && is_between_a_pair(after, draft)
        && !resembles_move(word)
    {
        return WordKind::Remark;
    }
    let is_among_moves = !lexer.starts_line || draft.expects_move || draft.is_tagged();
    let is_misspelt = resembles_move(word) && (is_among_moves || holds_moves(after, 0));
    let follows_number = draft.expects_move
        && draft.is_in_main_line()
        && (!lexer.starts_line || has_begun && !lexer.starts_paragraph)
        && (!is_closing(word) || starts_with_move(after));
    let hides_move =
        word.is_ascii() && is_among_moves && draft.has_moves() && starts_with_move(after);
    let is_torn_tag = after.starts_with("\"]");
    if is_misspelt
        || follows_number
        || hides_move
        || is_torn_tag
        || is_end_of_last_move(word, lexer.at, draft)
    {
        WordKind::Garbled
    } else {
        WordKind::Prose
    }
}

fn starts_with_move(text: &str) -> bool {
    Written::read(text.trim_start_matches(SPACES)).is_some()
}

/// Chinese remarks are as short as moves and have no spaces, so length and spacing cannot show that
/// such a word is a misspelt move.
fn is_chinese(word: &str) -> bool {
    word.starts_with(|first| first >= '\u{2e80}')
        && !word.contains(|c: char| c.is_ascii_alphanumeric())
}

fn is_closing(word: &str) -> bool {
    let word = word.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
    CLOSING_WORDS.contains(&word.as_str())
        || word.contains(CLOSING_CHARACTERS) && !resembles_move(&word)
}

/// Whether a word is followed by Black's real move, and so is only a remark. That move must be the
/// last before the next number or the end, since a quoted move would have the real one after it.
fn is_between_a_pair(after: &str, draft: &Draft<'_>) -> bool {
    let after = after.trim_start_matches(SPACES);
    let Some((_, length)) = Written::read(after) else { return false };
    let next = after[length..].trim_start();
    let is_next_number = |number: Number| number.value == draft.numbering.current + 1;
    draft.numbering.is_half_full()
        && (next.is_empty()
            || move_number::read(next).is_some_and(is_next_number)
            || marks::result(next).is_some())
}

/// Whether stray characters follow a move with no space. The move is then only the start of a
/// misspelt word, as `O-O` is of `O-O@O`.
fn is_end_of_last_move(word: &str, offset: usize, draft: &Draft<'_>) -> bool {
    let last = draft.sheet.items.last();
    last.is_some_and(|last| matches!(last.kind, Kind::Move(_)) && last.span().end == offset)
        && word.chars().count() <= 5
        && !is_chinese(word)
        && !word.starts_with([':', '\'', '}', ']', '<', '>'])
}

/// Whether a text starts with the number that is due, in a spelling such as `12)` that the lexer
/// takes for one only before a move.
fn is_number_of_unread_move(text: &str, draft: &Draft<'_>) -> bool {
    move_number::read_loosely(text).is_some_and(|number| {
        let (spelling, after) = text.split_at(number.length);
        let is_bare = spelling.ends_with(char::is_numeric);
        if draft.numbering.current == 0 {
            return number.value == 1
                && !is_bare
                && !draft.has_moves()
                && may_start_with_move(after);
        }
        // `12` and `第12回合` also begin sentences, so what follows them must look like a move.
        let is_plain =
            spelling.starts_with(char::is_numeric) && spelling.ends_with([')', '）', '、']);
        let is_last = after.starts_with(SPACES) && is_lost_move(first_line(after), true);
        draft.is_in_main_line()
            && draft.numbering.is_due(number)
            && (is_plain || is_last || may_start_with_move(after))
    })
}

fn first_line(text: &str) -> &str {
    let look = &text[..text.floor_char_boundary(MAX_QUOTE_GAP)];
    look.split(['\r', '\n']).next().unwrap_or(look)
}

/// Whether the text after a number starts with a move, a misspelt one, or a word and then Black's.
pub(super) fn may_start_with_move(text: &str) -> bool {
    let line = first_line(text).trim_start_matches(SPACES);
    let (word, after) = line.split_at(marks::run(line, |c| !marks::is_separator(c)));
    FirstTokens::at(line).moves > 0
        || resembles_move(word)
        || resembles_spaced_move(line)
        || word.chars().count() <= 8 && holds_moves(after, 1)
}

/// Whether the last word of a game is a misspelt move and not prose. No later move number can show
/// that, so any short word on the same line as the move before counts as one.
pub(super) fn is_lost_move(prose: &str, is_beside_move: bool) -> bool {
    let prose = prose.trim();
    let word = prose.trim_end_matches(['.', '!']);
    let length = word.chars().count();
    let is_short_word = !word.contains(char::is_whitespace)
        && (1..=if word.chars().all(char::is_alphabetic) { 6 } else { 9 }).contains(&length);
    resembles_spaced_move(prose)
        || is_beside_move && is_short_word && !is_chinese(word) && !is_closing(word)
}

/// The length of the prose that comes next: to the end of its line, or to where the moves go on.
pub(super) fn length(lexer: &Lexer<'_>, draft: &Draft<'_>) -> usize {
    let rest = lexer.rest();
    let is_own_line = lexer.starts_line && !draft.is_tagged();
    let mut depth = 0u32;
    let mut previous = 'a';
    for (at, character) in rest.char_indices() {
        let ends_here = match character {
            '(' | '（' => {
                depth += 1;
                false
            }
            ')' | '）' if depth > 0 => {
                depth -= 1;
                false
            }
            ')' | '）' => !draft.is_in_main_line(),
            '\r' | '\n' | '{' => true,
            '}' => rest[at..].starts_with("}END"),
            '[' => tag_pair::starts_with_tag(&rest.as_bytes()[at..]),
            '0'..='9' | '０'..='９' | '*' if depth == 0 && !draft.has_ended() => {
                let starts_word = marks::is_separator(previous) || "！？）".contains(previous);
                starts_word
                    && (!is_own_line || starts_sentence(&rest[..at], &rest[at..], draft))
                    && resumes(&rest[at..], draft)
            }
            _ => false,
        };
        if ends_here && at > 0 {
            return at;
        }
        previous = character;
    }
    rest.len()
}

/// A paragraph of prose often quotes moves. Magazines also run the game on inside one, but then
/// the number that is due starts a sentence, and no comma joins its moves to the words after them.
fn starts_sentence(before: &str, text: &str, draft: &Draft<'_>) -> bool {
    let is_quoted = || {
        let look = &text[..text.floor_char_boundary(MAX_LOOK)];
        let moves = &look[..look.len() - FirstTokens::at(look).other.map_or(look.len(), str::len)];
        moves.trim_end().ends_with(['，', ','])
    };
    before.trim_end_matches(SPACES).ends_with(['。', '！', '？', '）', '.', '!', '?', ')'])
        && move_number::read(text).is_some_and(|number| draft.numbering.is_due(number))
        && !is_quoted()
}

/// Whether a text is the game's closing result, or its next move with the right number.
fn resumes(text: &str, draft: &Draft<'_>) -> bool {
    if let Some((_, length)) = marks::result(text) {
        return marks::is_line_end(text[length..].trim_start_matches(' '));
    }
    let Some(number) = move_number::read(text) else { return false };
    let (spelling, later) = text.split_at(number.length);
    let numbering = &draft.numbering;
    let is_next = !draft.is_in_main_line()
        || number.value > numbering.current
        || number.is_blacks && numbering.is_due(number);
    let has_move =
        FirstTokens::at(text).moves > 0 || numbering.is_due(number) && may_start_with_move(later);
    // If the same number comes again, that is the game's and this one a quotation.
    let comes_again = || {
        let look = &later[..later.floor_char_boundary(MAX_QUOTE_GAP)];
        let this_game = ["\n[", "\n1."]
            .iter()
            .fold(look, |text, start| text.split(start).next().unwrap_or(text));
        this_game.match_indices(spelling).any(|(at, _)| {
            this_game[..at].ends_with(|last: char| last.is_whitespace() || last == '。')
                && !this_game[at + spelling.len()..].starts_with(marks::is_dot)
        })
    };
    is_next && has_move && !comes_again()
}

/// The length of the remark inside a round bracket that begins with a move and goes on in prose,
/// as `(R2+6 is now the idea.)` does. A variation has a number, or nothing but moves.
pub(super) fn remark_length(inside: &str) -> Option<usize> {
    if inside.starts_with(|first: char| first.is_ascii_digit()) {
        return None;
    }
    let seen = FirstTokens::at(inside);
    let word = seen.other?.split(|c| marks::is_separator(c) || ")）".contains(c)).next()?;
    if seen.moves == 0
        || seen.has_number
        || resembles_move(word)
        || !word.starts_with(char::is_alphabetic)
    {
        return None;
    }
    let mut depth = 0;
    for (at, character) in inside[..inside.floor_char_boundary(MAX_REMARK)].char_indices() {
        match character {
            '(' | '（' => depth += 1,
            ')' | '）' if depth == 0 => return Some(at),
            ')' | '）' => depth -= 1,
            '{' | '[' => return None,
            _ => (),
        }
    }
    None
}
