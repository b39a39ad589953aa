//! The spellings of a move number.

use super::marks::{self, is_dot, run};
use crate::notation::{Written, narrow, numerals};

/// A move number with its dots.
#[derive(Clone, Copy)]
pub(super) struct Number {
    pub value: u32,
    /// An ellipsis stands in for Red's or White's move.
    pub is_blacks: bool,
    pub length: usize,
}

/// What may end a number instead of a dot.
const CLOSERS: [&str; 8] = ["、", ")", "）", " )", ":", "：", ",", "回合"];
const SPACES: [char; 4] = [' ', '\t', '　', '|'];

/// Reads `12.` or `12...`; or before a move `12`, `12、`, `12)`, `(12)`, `第12回合` or `十二、`.
#[inline(always)]
pub(super) fn read(text: &str) -> Option<Number> {
    let bytes = text.as_bytes();
    let (mut value, mut digits) = (0, 0);
    while let Some(digit @ b'0'..=b'9') = bytes.get(digits).filter(|_| digits < 7) {
        value = value * 10 + u32::from(digit - b'0');
        digits += 1;
    }
    match bytes[digits..] {
        // 0xE4 to 0xE9 begin Chinese characters.
        [b'.', b' ' | b'A'..=b'z' | b'\n' | b'\r' | 0xE4..=0xE9, ..] if digits > 0 => {
            Some(Number { value, is_blacks: false, length: digits + 1 })
        }
        [b'.', b'.', b'.', b' ' | b'A'..=b'z', ..] if digits > 0 => {
            Some(Number { value, is_blacks: true, length: digits + 3 })
        }
        // A result, or castling with zeros.
        [b'-', b'0' | b'1' | b'O', ..] | [b'/', ..] => None,
        _ => unusual(text),
    }
}

#[inline(never)]
fn unusual(text: &str) -> Option<Number> {
    let Spelt { number, is_dotted } = spelt(text)?;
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

struct Spelt {
    number: Number,
    /// It is digits and a dot, which are a move number whatever follows.
    is_dotted: bool,
}

fn spelt(text: &str) -> Option<Spelt> {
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
    (1..10_000_000).contains(&value).then_some(Spelt { number, is_dotted })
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
