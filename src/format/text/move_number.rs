//! Reads a move number in any of its spellings: `12.`, `12...`, `12、`, `(12)`, `第12回合`.

use super::marks::{self, is_dot, run};
use crate::notation::{Written, narrow, numerals};

/// A move number with its dots.
#[derive(Clone, Copy)]
pub(super) struct Number {
    pub value: u32,
    /// The number has an ellipsis, as in `12...`, so the next move is Black's.
    pub is_blacks: bool,
    pub length: usize,
}

/// What may end a number instead of a dot.
const CLOSERS: [&str; 8] = ["、", ")", "）", " )", ":", "：", ",", "回合"];
const SPACES: [char; 4] = [' ', '\t', '　', '|'];

/// Reads `12.` or `12...`; or before a move `12`, `12、`, `12)`, `(12)`, `第12回合` or `十二、`.
pub(super) fn read(text: &str) -> Option<Number> {
    read_at(text, 0)
}

/// As [`read`], at an offset of a text.
#[inline(always)]
pub(super) fn read_at(text: &str, at: usize) -> Option<Number> {
    let digit = |byte: u8| u32::from(byte - b'0');
    let (value, digits, after) = match *text.as_bytes().get(at..at + 8).unwrap_or_default() {
        [ones @ b'0'..=b'9', b'.', a, b, c, ..] => (digit(ones), 1, [a, b, c]),
        [tens @ b'0'..=b'9', ones @ b'0'..=b'9', b'.', a, b, c, ..] => {
            (digit(tens) * 10 + digit(ones), 2, [a, b, c])
        }
        _ => return read_long(&text[at..]),
    };
    dotted(value, digits, &after).or_else(|| unusual(&text[at..]))
}

/// A number whose first dot is followed by these bytes, if they are what usually follows.
#[inline(always)]
fn dotted(value: u32, digits: usize, after: &[u8]) -> Option<Number> {
    match *after {
        // 0xE4 to 0xE9 begin Chinese characters.
        [b' ' | b'A'..=b'z' | b'\n' | b'\r' | 0xE4..=0xE9, ..] => {
            Some(Number { value, is_blacks: false, length: digits + 1 })
        }
        [b'.', b'.', b' ' | b'A'..=b'z', ..] => {
            Some(Number { value, is_blacks: true, length: digits + 3 })
        }
        _ => None,
    }
}

#[inline(never)]
fn read_long(text: &str) -> Option<Number> {
    let digits = text.bytes().take(7).take_while(u8::is_ascii_digit).count();
    match &text.as_bytes()[digits..] {
        [b'.', after @ ..] if digits > 0 => {
            dotted(text[..digits].parse().ok()?, digits, after).or_else(|| unusual(text))
        }
        // A result, or castling with zeros.
        [b'-', b'0' | b'1' | b'O', ..] | [b'/', ..] => None,
        _ => unusual(text),
    }
}

#[inline(never)]
fn unusual(text: &str) -> Option<Number> {
    let WrittenNumber { number, is_dotted } = spelt(text)?;
    let after = text[number.length..].trim_start_matches(SPACES);
    if !is_dotted && Written::read(after).is_none() && !after.starts_with(is_dot) {
        return None;
    }
    let is_other = marks::aside(text).is_some()
        || !is_dotted && marks::result(text).is_some()
        || Written::read(text).is_some();
    (!is_other).then_some(number)
}

/// Reads what is spelt like a move number, whether or not a move follows it.
pub(super) fn read_loosely(text: &str) -> Option<Number> {
    spelt(text).map(|spelt| spelt.number)
}

struct WrittenNumber {
    number: Number,
    /// It is digits and a dot, which are a move number whatever follows.
    is_dotted: bool,
}

fn spelt(text: &str) -> Option<WrittenNumber> {
    let inner = text.strip_prefix(['(', '（', '第']).unwrap_or(text);
    let (value, length) = in_digits(inner).or_else(|| numerals::read(inner))?;
    let is_bare = inner.len() == text.len() && in_digits(inner).is_some();
    let mut rest = &inner[length..];
    let is_dotted =
        is_bare && rest.starts_with(is_dot) && !inner[..length].bytes().all(|byte| byte == b'l');
    if let Some(after) = CLOSERS.iter().find_map(|closer| rest.strip_prefix(closer)) {
        rest = after.strip_prefix([':', '：']).unwrap_or(after);
    } else if !is_bare {
        return None;
    }
    let dots = &rest[..run(rest, is_dot)];
    let is_blacks = dots.chars().count() > 1 || dots.starts_with(['…', '⋯']);
    let number = Number { value, is_blacks, length: text.len() - rest.len() + dots.len() };
    (1..10_000_000).contains(&value).then_some(WrittenNumber { number, is_dotted })
}

/// A number in digits of either width, and its length. Scanned pages have `l` for 1.
fn in_digits(text: &str) -> Option<(u32, usize)> {
    let digit = |character| if character == 'l' { Some(1) } else { narrow(character).to_digit(10) };
    let length = run(&text[..text.floor_char_boundary(24)], |character| digit(character).is_some());
    let digits = text[..length].chars().filter_map(digit).take(8);
    let is_word =
        text.starts_with('l') && text[length..].starts_with(|next: char| next.is_ascii_lowercase());
    (length > 0 && !is_word).then(|| (digits.fold(0, |value, digit| value * 10 + digit), length))
}
