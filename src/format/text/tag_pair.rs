//! Reads PGN tag pairs, including those with unescaped quotes, line breaks or a word processor's
//! quotation marks.

use std::borrow::Cow;

use memchr::{memchr2, memmem};

use crate::format::{headers, scan};

/// The longest stretch searched for the end of a value that has a quote or a line break in it.
const MAX_ODD_VALUE: usize = 1 << 16;
const MAX_NAME: usize = 64;

pub(super) struct TagPair<'a> {
    pub name: &'a str,
    pub value: Cow<'a, str>,
}

/// The length of the white space between the parts of a pair, which may be on several lines.
#[inline]
fn spaces(bytes: &[u8]) -> usize {
    bytes.iter().take(MAX_NAME).take_while(|byte| byte.is_ascii_whitespace()).count()
}

/// For bytes that start `[Name "`, where the name lies and where the quote is.
#[inline(always)]
fn opening(bytes: &[u8]) -> Option<(std::ops::Range<usize>, usize)> {
    // Nearly always the name is a few letters, and one space follows it.
    if let [b'[', rest @ ..] = bytes
        && let Some(length) = scan::letters(rest).filter(|&length| length > 0)
        && rest[length..].starts_with(b" \"")
    {
        return Some((1..1 + length, length + 2));
    }
    loose_opening(bytes)
}

#[inline(never)]
fn loose_opening(bytes: &[u8]) -> Option<(std::ops::Range<usize>, usize)> {
    let start = 1 + spaces(bytes.strip_prefix(b"[")?);
    static IN_NAME: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0);
        while byte < 256 {
            table[byte] = (byte as u8).is_ascii_alphanumeric()
                || matches!(byte as u8, b'_' | b'-' | b'+' | b'#' | 0x80..);
            byte += 1;
        }
        table
    };
    let in_name = |&&byte: &&u8| IN_NAME[usize::from(byte)];
    let end = start + bytes[start..].iter().take(MAX_NAME).take_while(in_name).count();
    let quote = end + spaces(&bytes[end..]);
    (end > start && bytes.get(quote) == Some(&b'"')).then_some((start..end, quote))
}

/// Whether bytes in any encoding built on ASCII start with a tag pair.
pub(crate) fn starts_with_tag(bytes: &[u8]) -> bool {
    opening(bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes)).is_some()
}

/// The name of the pair with which a text starts, where its value starts, and how long that is up
/// to the first character that may end it or be an escape.
#[inline(always)]
fn beginning(text: &str) -> Option<(&str, usize, usize)> {
    let (name, quote) = opening(text.as_bytes())?;
    let rest = &text.as_bytes()[quote + 1..];
    let plain = scan::find([b'"', b'\\', b'\n'], rest).unwrap_or(rest.len());
    Some((headers::standard_name(text.get(name)?), quote + 1, plain))
}

/// As [`read`], for a pair that ends its line and has nothing to unescape.
#[inline(always)]
pub(super) fn read_plain(text: &str) -> Option<(&str, &str, usize)> {
    let (name, start, length) = beginning(text)?;
    let end = start + length;
    matches!(text.as_bytes()[end..], [b'"', b']', b'\n' | b'\r', ..])
        .then(|| (name, &text[start..end], end + 2))
}

/// Reads the tag pair with which a text starts, and gives its length.
pub(super) fn read(text: &str) -> Option<(TagPair<'_>, usize)> {
    if let Some((name, value, length)) = read_plain(text) {
        return Some((TagPair { name, value: value.into() }, length));
    }
    let Some((name, start, plain)) = beginning(text) else { return read_misquoted(text) };
    let rest = &text[start..];
    let (end, length) =
        value_end(&rest.as_bytes()[..rest.floor_char_boundary(plain + MAX_ODD_VALUE)]);
    Some((TagPair { name, value: unescape(&rest[..end]) }, start + length))
}

/// Where a value ends, and where its pair does. Quotes in it may lack their backslashes.
fn value_end(bytes: &[u8]) -> (usize, usize) {
    let line_end =
        |from: usize| memchr2(b'\n', b'\r', &bytes[from..]).map_or(bytes.len(), |end| from + end);
    let closes = |quote: usize| {
        let bracket = quote + 1 + spaces(&bytes[quote + 1..]);
        (bytes.get(bracket) == Some(&b']')).then_some(bracket + 1)
    };
    let (mut at, mut last_closing) = (0, None);
    while let Some(found) =
        bytes.get(at..).and_then(|rest| rest.iter().position(|byte| b"\"\\\r\n".contains(byte)))
    {
        at += found;
        match bytes[at] {
            b'\\' if matches!(bytes.get(at + 1), Some(b'"' | b'\\')) => {
                // In `"C:\"]` the backslash is the value's last character and escapes nothing.
                at += 1;
                last_closing =
                    closes(at).filter(|_| bytes[at] == b'"').map(|end| (at, end)).or(last_closing);
            }
            b'"' => {
                if let Some(end) = closes(at) {
                    // The value goes on only if the line closes it again and opens nothing else.
                    let after = &bytes[end..bytes.len().min(end + MAX_NAME * 8)];
                    let line = after.split(|byte| b"\r\n".contains(byte)).next().unwrap_or(after);
                    if line.contains(&b'[') || !line.trim_ascii_end().ends_with(b"\"]") {
                        return (at, end);
                    }
                    last_closing = Some((at, end));
                }
            }
            b'\\' => (),
            _ if last_closing.is_some() => break,
            _ if starts_with_tag(bytes[at..].trim_ascii_start()) => break,
            _ => (),
        }
        at += 1;
    }
    last_closing.unwrap_or_else(|| {
        let line = bytes[..line_end(0)].trim_ascii_end();
        (line.len() - usize::from(line.ends_with(b"\"") || line.ends_with(b"]")), line.len())
    })
}

fn unescape(value: &str) -> Cow<'_, str> {
    if memchr2(b'\\', b'\r', value.as_bytes()).is_none() {
        return Cow::Borrowed(value);
    }
    let mut plain = String::with_capacity(value.len());
    let mut rest = value;
    while let Some(first) = rest.chars().next() {
        let (character, length) = match rest.as_bytes() {
            [b'\\', escaped @ (b'"' | b'\\'), ..] | [b'\r', escaped @ b'\n', ..] => {
                (char::from(*escaped), 2)
            }
            _ => spelt_control(rest).unwrap_or((first, first.len_utf8())),
        };
        plain.push(character);
        rest = &rest[length..];
    }
    Cow::Owned(plain)
}

/// The control character that a printed score spells as `\u001b`, and the length of that.
fn spelt_control(text: &str) -> Option<(char, usize)> {
    let code = u8::from_str_radix(text.strip_prefix("\\u00")?.get(..2)?, 16).ok()?;
    char::from(code).is_control().then_some((code.into(), "\\u001b".len()))
}

/// A known tag with a word processor's quotes, single ones or none: `[Event “Cup”]`.
fn read_misquoted(text: &str) -> Option<(TagPair<'_>, usize)> {
    let line = text[..text.floor_char_boundary(256)].lines().next()?;
    let end = memmem::find(line.as_bytes(), b"]")?;
    let (name, value) = line[1..end].trim().split_once([' ', '\t', '\u{a0}', '　'])?;
    let value = value.trim().trim_matches(['“', '”', '„', '＂', '"', '\'', '‘', '’']);
    Some((TagPair { name: headers::tag_named(name)?, value: Cow::Borrowed(value) }, end + 1))
}
