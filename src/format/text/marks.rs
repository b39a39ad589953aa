//! The small words of move text: separators, move numbers, results and annotation glyphs.

use crate::notation::{Written, narrow};
use crate::record::Outcome;

/// A move number with its dots.
#[derive(Clone, Copy)]
pub(super) struct Number {
    pub value: u32,
    /// An ellipsis stands in for Red's or White's move.
    pub is_blacks: bool,
    pub length: usize,
}

pub(super) fn is_separator(character: char) -> bool {
    character.is_whitespace()
        || character.is_control()
        || matches!(
            character,
            ',' | '，'
                | '、'
                | '；'
                | '。'
                | '|'
                | '→'
                | '"'
                | '\u{feff}'
                | '\u{200b}'
                | '\u{fe0e}'
                | '\u{fe0f}'
        )
}

/// The length of the run of characters with which a text starts.
pub(super) fn run(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.find(|character| !belongs(character)).unwrap_or(text.len())
}

pub(super) fn is_dot(character: char) -> bool {
    matches!(character, '.' | '．' | '…' | '·' | '⋯')
}

pub(super) fn is_word_end(rest: &str) -> bool {
    rest.chars().next().is_none_or(|next| is_separator(next) || "(){}[;$（）<".contains(next))
}

/// Reads `12.`, `12...`, `12、`, `12)`, or a bare `12` before a move.
#[inline(always)]
pub(super) fn number(text: &str) -> Option<Number> {
    let bytes = text.as_bytes();
    let (mut value, mut digits) = (0, 0);
    while let Some(digit @ b'0'..=b'9') = bytes.get(digits).filter(|_| digits < 7) {
        value = value * 10 + u32::from(digit - b'0');
        digits += 1;
    }
    match bytes[digits..] {
        [b'.', b' ' | b'A'..=b'z' | b'\n' | b'\r', ..] if digits > 0 => {
            Some(Number { value, is_blacks: false, length: digits + 1 })
        }
        [b'.', b'.', b'.', b' ' | b'A'..=b'z', ..] if digits > 0 => {
            Some(Number { value, is_blacks: true, length: digits + 3 })
        }
        [b'.', 0xE4..=0xE9, ..] if digits > 0 => {
            Some(Number { value, is_blacks: false, length: digits + 1 })
        }
        [b'-', b'0' | b'1' | b'O', ..] | [b'/', ..] => None,
        _ => unusual_number(text),
    }
}

#[inline(never)]
fn unusual_number(text: &str) -> Option<Number> {
    if !text.starts_with(|first| narrow(first).is_ascii_digit()) {
        return dressed_number(text);
    }
    let length = run(text, |c| narrow(c).is_ascii_digit());
    let digits = text[..length].chars().filter_map(|digit| narrow(digit).to_digit(10));
    let value = digits.take(8).fold(0, |value, digit| value * 10 + digit);
    let rest = &text[length..];
    let is_move = |text: &str| Written::read(text).is_some();
    if !(1..10_000_000).contains(&value)
        || aside(text).is_some()
        || !rest.starts_with(is_dot) && result(text).is_some()
        || is_move(text)
    {
        return None;
    }
    let dots = &rest[..run(rest, is_dot)];
    let closer =
        rest.chars().next().filter(|next| "、)）:：,".contains(*next)).map_or(0, char::len_utf8);
    let before_move = || {
        let after = rest[closer..].trim_start_matches([' ', '\t', '　', '|']);
        is_move(after) || after.starts_with(is_dot)
    };
    let is_blacks = dots.chars().count() > 1 || dots.starts_with(['…', '⋯']);
    (!dots.is_empty() || before_move()).then_some(Number {
        value,
        is_blacks,
        length: length + dots.len() + closer,
    })
}

pub(super) fn is_line_end(rest: &str) -> bool {
    rest.is_empty() || rest.starts_with(['\r', '\n'])
}

/// Reads `(12)`, `第12回合` or `十二、` before a move.
fn dressed_number(text: &str) -> Option<Number> {
    const NUMERALS: &str = "一二三四五六七八九";
    let inner = text.strip_prefix(['(', '（', '第']).unwrap_or(text);
    let digits = run(&inner[..inner.floor_char_boundary(9)], |c| {
        narrow(c).is_ascii_digit() || c == '十' || NUMERALS.contains(c)
    });
    let after = &inner[digits..];
    let rest = ["回合", "、", ")", "）"]
        .iter()
        .find_map(|closer| after.strip_prefix(closer))
        .filter(|_| digits > 0)?;
    let rest = rest.trim_start_matches([' ', '\t', '　', ':', '：']);
    Written::read(rest)?;
    let (tens, units) = inner[..digits].chars().fold((0, 0), |(tens, units), c| {
        match NUMERALS.chars().position(|numeral| numeral == c) {
            Some(at) => (tens, at as u32 + 1),
            None if c == '十' => (units.max(1), 0),
            None => (tens * 10 + units, narrow(c).to_digit(10).unwrap_or(0)),
        }
    });
    Some(Number { value: tens * 10 + units, is_blacks: false, length: text.len() - rest.len() })
}

/// The length of what a text starts with that only sets moves apart: markup, a dash, `红：`.
fn filler(text: &str) -> Option<usize> {
    const MARKUP: [&str; 10] = [
        "&nbsp;", "<br>", "<br/>", "<br />", "<p>", "</p>", "<html>", "</html>", "<body>",
        "</body>",
    ];
    let before_move = |lead: &&&str| {
        text.strip_prefix(**lead).is_some_and(|rest| {
            !rest.is_empty() && !rest.as_bytes()[0].is_ascii() && Written::read(rest).is_some()
        })
    };
    let leads = ["-", "—", "红：", "黑：", "紅：", "红:", "黑:", "紅:", "红方：", "黑方："];
    MARKUP
        .iter()
        .find(|tag| text.starts_with(**tag))
        .or_else(|| leads.iter().find(before_move))
        .map(|found| found.len())
}

/// The length of a note that needs no braces: a time such as `00:05`, or words in other brackets.
pub(super) fn aside(text: &str) -> Option<usize> {
    let look = &text[..text.floor_char_boundary(400)];
    let closer = match look.chars().next()? {
        '[' => ']',
        '【' => '】',
        '｛' => '｝',
        '〔' => '〕',
        '［' => '］',
        '0'..='9' => {
            let time = &look[..run(look, |c| c.is_ascii_digit() || c == ':')];
            return time
                .rsplit_once(':')
                .filter(|(_, seconds)| seconds.len() == 2)
                .map(|_| time.len());
        }
        _ => return None,
    };
    look.find([closer, '\r', '\n'])
        .filter(|&end| look[end..].starts_with(closer))
        .map(|end| end + closer.len_utf8())
}

/// Reads the result with which a text starts. Words must end their line, or they are prose.
pub(super) fn result(text: &str) -> Option<(Outcome, usize)> {
    let mut standard = Outcome::ALL.into_iter();
    if let Some(outcome) =
        standard.find(|outcome| text.strip_prefix(outcome.token()).is_some_and(is_word_end))
    {
        return Some((outcome, outcome.token().len()));
    }
    let short = &text[..text.floor_char_boundary(24)];
    if let Some((words, _)) = short.strip_prefix('（').and_then(|inner| inner.split_once('）')) {
        let length = words.len() + "（）".len();
        let is_last = is_line_end(text[length..].trim_start_matches(' '));
        return Outcome::parse(words).filter(|_| is_last).map(|outcome| (outcome, length));
    }
    let word = &short[..run(short, |c| !is_separator(c) && !"(){}[;（）".contains(c))];
    let ends_line = || is_line_end(text[word.len()..].trim_start_matches([' ', '\t', '。', '　']));
    let is_plain = word.chars().all(|c| narrow(c).is_ascii() || c == '½') && !word.contains('2')
        || word.contains('/');
    let outcome = Outcome::parse(word).filter(|_| is_plain || ends_line());
    outcome.map(|outcome| (outcome, word.len())).or_else(|| {
        let spaced = ["1 - 0", "0 - 1", "1/2 - 1/2", "½ - ½"]
            .into_iter()
            .find(|spaced| text.starts_with(spaced))?;
        Some((Outcome::parse(spaced)?, spaced.len()))
    })
}

/// Marks that stand for glyphs, the longest first. 0 is for those that say nothing a move does not.
#[rustfmt::skip]
const MARKS: &[(&str, u8)] = &[
    ("e.p.", 0), ("e.p", 0), ("ep", 0), ("(ep)", 0), ("(e.p.)", 0), ("ch", 0), ("mate", 0),
    ("+/-", 16), ("-/+", 17), ("+/=", 14), ("=/+", 15), ("+--", 20), ("--+", 21),
    ("+-", 18), ("-+", 19), ("+=", 14), ("=+", 15), ("=", 10), ("∞", 13), ("~", 13),
    ("⩲", 14), ("⩱", 15), ("±", 16), ("∓", 17), ("□", 7), ("N", 146), ("TN", 146),
    ("++", 0), ("+", 0), ("#", 0),
];

/// Reads a glyph, as `$14`, `!?` or `+-`, or a mark that adds nothing, which gives `None`.
pub(super) fn glyph(text: &str) -> Option<(Option<u8>, usize)> {
    if let Some(number) = text.strip_prefix('$') {
        let digits = run(number, |c| c.is_ascii_digit());
        return Some((Some(number[..digits].parse().ok()?), digits + 1));
    }
    if let Some(length) = (!text.starts_with(['(', ')'])).then(|| filler(text)).flatten() {
        return Some((None, length));
    }
    let length = run(text, |c| matches!(narrow(c), '!' | '?'));
    let mut signs = text[..length].chars().map(narrow);
    let glyph = match (signs.next(), signs.next()) {
        (Some('!'), None) => 1,
        (Some(_), None) => 2,
        (Some('!'), Some('!')) => 3,
        (Some('?'), Some('?')) => 4,
        (Some('!'), _) => 5,
        (Some(_), _) => 6,
        (None, _) if text.starts_with(|first: char| first.is_ascii_digit() || first == ')') => {
            return None;
        }
        (None, _) if text.starts_with('(') && !text.starts_with("(e") => return None,
        (None, _) => {
            let ends = |rest: &str| is_word_end(rest) || rest.starts_with(['!', '?']);
            let &(mark, glyph) =
                MARKS.iter().find(|(mark, _)| text.strip_prefix(mark).is_some_and(ends))?;
            return Some(((glyph > 0).then_some(glyph), mark.len()));
        }
    };
    Some((Some(glyph), length))
}
