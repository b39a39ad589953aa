//! Finds DhtmlXQ's fields in a text, and says what their names and values mean.

use foldhash::HashMap;
use memchr::memmem;

use crate::format::json;
use crate::format::native::nodes::square_at_row;
use crate::format::notes::decode_entities;
use crate::format::text::starts_with_tag;
use crate::rules::Square;

/// Each field's name and its tag.
pub(super) const FIELDS: [(&str, &str); 30] = [
    ("title", "Title"),
    ("event", "Event"),
    ("class", "Category"),
    ("group", "Section"),
    ("round", "Round"),
    ("table", "Board"),
    ("date", "Date"),
    ("place", "Site"),
    ("timerule", "TimeControl"),
    ("red", "Red"),
    ("redteam", "RedTeam"),
    ("redrating", "RedElo"),
    ("redtime", "RedTime"),
    ("redlevel", "RedTitle"),
    ("black", "Black"),
    ("blackteam", "BlackTeam"),
    ("blackrating", "BlackElo"),
    ("blacktime", "BlackTime"),
    ("blacklevel", "BlackTitle"),
    ("open", "Opening"),
    ("ecco", "ECCO"),
    ("variation", "Variation"),
    ("judge", "Referee"),
    ("record", "Recorder"),
    ("remark", "Annotator"),
    ("author", "Author"),
    ("type", "Kind"),
    ("gametype", "Speed"),
    ("endtype", "Termination"),
    // qiku's own field, which viewers ignore. It keeps a damaged game marked when an export is read
    // back.
    ("damaged", "Damaged"),
];

/// The name of a field that [`split`] adds to a game whose last field has no end.
pub(super) const UNCLOSED: &str = "unclosed";

const MARK: &str = "dhtmlxq";

/// A game's fields by name. The first value that is not empty stands.
pub(super) type Fields<'a> = HashMap<&'a str, &'a str>;

/// Where the first line that starts with a PGN tag pair begins.
fn first_tag_line(bytes: &[u8]) -> Option<usize> {
    let starts =
        std::iter::once(0).chain(memchr::memchr2_iter(b'\n', b'\r', bytes).map(|end| end + 1));
    starts.into_iter().find(|&start| starts_with_tag(&bytes[start..]))
}

/// PGN and JSON may quote a field in a comment.
pub(in crate::format) fn recognises(bytes: &[u8]) -> bool {
    let is_other = starts_with_tag(bytes.trim_ascii_start()) || json::recognises(bytes);
    !is_other
        && field_starts(bytes).next().is_some_and(|first| first_tag_line(&bytes[..first]).is_none())
}

/// In a joined file, where DhtmlXQ gives way to PGN, or PGN to DhtmlXQ.
pub(in crate::format) fn first_change(bytes: &[u8]) -> Option<usize> {
    if recognises(bytes) {
        first_tag_line(bytes)
    } else {
        memmem::find(bytes, b"\n[DhtmlXQ]").map(|end| end + 1)
    }
}

/// Where each `[DhtmlXQ_` stands.
pub(in crate::format) fn field_starts(bytes: &[u8]) -> impl Iterator<Item = usize> {
    let is_field = |at: &usize| {
        bytes.get(at + 1..at + 9).is_some_and(|name| name.eq_ignore_ascii_case(b"dhtmlxq_"))
    };
    memchr::memchr_iter(b'[', bytes).filter(is_field)
}

/// Where the last DhtmlXQ game in some text begins, unless that is its start.
pub(in crate::format) fn cut(bytes: &[u8]) -> Option<usize> {
    memmem::rfind(bytes, b"\n[DhtmlXQ]").map(|line_end| line_end + 1)
}

/// The fields of each game. `folded` is `text` in small letters, at the same offsets.
pub(super) fn split<'a>(text: &'a str, folded: &'a str) -> Vec<Fields<'a>> {
    let mut games = vec![Fields::default()];
    let mut open: Option<(&str, usize)> = None;
    let mut close = |games: &mut Vec<Fields<'a>>, next, end: usize| {
        if let (Some((name, start)), Some(fields)) =
            (std::mem::replace(&mut open, next), games.last_mut())
        {
            let value = fields.entry(name).or_default();
            if value.is_empty() {
                *value = text.get(start..end).unwrap_or_default().trim();
            }
        }
    };
    for mark in memmem::find_iter(folded.as_bytes(), MARK) {
        let closes = folded[..mark].ends_with("[/");
        let after = &folded[mark + MARK.len()..];
        let name_end = after.bytes().take(32).position(|byte| byte == b']');
        let Some(name_end) = name_end.filter(|_| closes || folded[..mark].ends_with('[')) else {
            continue;
        };
        let name = after[..name_end].strip_prefix('_');
        let next = name.filter(|_| !closes).map(|name| (name, mark + MARK.len() + name_end + 1));
        close(&mut games, next, mark - 1 - usize::from(closes));
        if name.is_none() && games.last().is_some_and(|fields| !fields.is_empty()) {
            games.push(Fields::default());
        }
    }
    if let (Some((name, start)), Some(fields)) = (open, games.last_mut()) {
        fields.insert(UNCLOSED, "");
        fields.entry(name).or_insert(text[start..].trim());
    }
    games
}

/// A value with its line breaks, and in a saved page its markup, undone.
pub(super) fn plain_text(value: &str, is_html: bool) -> String {
    let text = value.replace("||", "\n");
    if !is_html {
        return text;
    }
    let text =
        ["<br>", "<br/>", "<br />", "<BR>"].iter().fold(text, |text, tag| text.replace(tag, "\n"));
    decode_entities(&text).into_owned()
}

/// The squares that pairs of digits name.
pub(super) fn squares(digits: &str) -> Vec<Option<Square>> {
    let digits: Vec<u8> =
        digits.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0').collect();
    digits.as_chunks().0.iter().map(|&[file, row]| square_at_row(file, row)).collect()
}
