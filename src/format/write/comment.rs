//! Writes a comment between braces, changing whatever would make a reader end it too early.

use std::borrow::Cow;

use crate::format::loss::{Loss, Losses};
use crate::format::text::{ends_game, starts_with_tag};
use crate::record::GameId;

/// The characters on a line of a comment. PGN allows 255, and the braces need room too.
const MAX_LINE: usize = 250;

/// A comment in which every bracket has its pair. ElephantEye counts the `(`, `)`, `{` and `}`
/// inside a comment, so one with no partner makes it misread the moves that follow. Those are
/// made full-width.
pub(super) fn with_paired_brackets<'a>(
    text: &'a str,
    id: GameId,
    losses: &mut Losses,
) -> Cow<'a, str> {
    let (mut open, mut unpaired) = (Vec::new(), Vec::new());
    for (at, bracket) in text.match_indices(['(', ')', '{', '}']) {
        match bracket {
            "(" | "{" => open.push(at),
            // `write` deals with a lone `}`.
            _ => unpaired.extend((open.pop().is_none() && bracket == ")").then_some(at)),
        }
    }
    if open.is_empty() && unpaired.is_empty() {
        return text.into();
    }
    losses.note(id, Loss::UnpairedBracket);
    let widen = |(at, character)| match character {
        '(' | '{' if open.binary_search(&at).is_ok() => '（',
        ')' if unpaired.binary_search(&at).is_ok() => '）',
        other => other,
    };
    text.char_indices().map(widen).collect()
}

/// Appends a comment, changing whatever would end it early or start another game.
pub(super) fn write(text: &str, id: GameId, out: &mut String, losses: &mut Losses) {
    let bytes = text.as_bytes();
    let mut last_brace = None;
    let mut copied = 0;
    out.push('{');
    for at in memchr::memchr3_iter(b'{', b'}', b'[', bytes) {
        let starts_game = || {
            let before = text[..at].trim_end_matches([' ', '\t']);
            (starts_with_tag(&bytes[at..]) || bytes[at..].starts_with(b"[DhtmlXQ]"))
                && (before.ends_with(['\n', '\r', '\u{feff}']) || ends_game(before.as_bytes()))
        };
        let (substitute, loss) = match bytes[at] {
            b'}' => (')', Loss::BraceInComment),
            b'{' if Some(at) < *last_brace.get_or_insert_with(|| text.rfind('}')) => {
                ('(', Loss::BraceInComment)
            }
            b'[' if starts_game() => ('(', Loss::TagInComment),
            _ => continue,
        };
        out.push_str(&text[copied..at]);
        out.push(substitute);
        copied = at + 1;
        losses.note(id, loss);
    }
    out.push_str(&text[copied..]);
    out.push('}');
}

/// A comment with its long lines broken: at a space, or in Chinese between any two characters.
/// Its first line starts at `column`.
pub(super) fn wrapped<'a>(
    text: &'a str,
    mut column: usize,
    id: GameId,
    losses: &mut Losses,
) -> Cow<'a, str> {
    if column + text.len() <= MAX_LINE {
        return text.into();
    }
    let mut lines = Vec::new();
    for mut line in text.split('\n') {
        while let Some((limit, _)) = line.char_indices().nth(MAX_LINE.saturating_sub(column)) {
            // At the start of a line, readers take `%` for an escape and `[` for a tag.
            let may_start_line = |&at: &usize| at > 0 && !line[at..].starts_with(['%', '[', ' ']);
            let starts = || line[..limit].char_indices().rev().map(|(at, _)| at);
            let word = starts().filter(may_start_line).find(|&at| line[..at].ends_with(' '));
            let end = word.or_else(|| starts().find(may_start_line)).unwrap_or(limit);
            lines.push(line[..end].trim_end());
            (line, column) = (&line[end..], 0);
            losses.note(id, Loss::LongComment);
        }
        lines.push(line);
        column = 0;
    }
    lines.join("\n").into()
}
