//! A record's tags, and the facts that are read from them.

use std::cell::Cell;
use std::fmt;
use std::ops::{Index, Range};

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Date;
use crate::rules::Side;

/// Names and values in the order written, each name once. They share one allocation.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Tags {
    text: String,
    /// Where each name ends and where its value ends.
    ends: Vec<(u32, u32)>,
    /// A Bloom filter of the names, with one bit for each. It shows at once that most missing tags
    /// are missing.
    name_bits: [u64; 4],
}

/// For White and for Black, the ways in which files spell the tag.
const FIDE_ID_TAGS: [[&str; 4]; 2] = [
    ["WhiteFideId", "WhiteFideID", "WhiteFIDEId", "WhiteFIDEID"],
    ["BlackFideId", "BlackFideID", "BlackFIDEId", "BlackFIDEID"],
];

thread_local! {
    /// Empty, with the memory of tags that are done with.
    static SPARE: Cell<Tags> = Cell::default();
}

/// Where a name's bit is in [`Tags::name_bits`]: the word, and the bit in it.
#[inline(always)]
fn name_bit(name: &str) -> (usize, u64) {
    let [first, last] =
        [name.bytes().next(), name.bytes().next_back()].map(|byte| usize::from(byte.unwrap_or(0)));
    let number = name.len() * 37 + first * 11 + last;
    (number / 64 % 4, 1 << (number % 64))
}

/// Cuts the joined names and values of some tags where each ends.
#[inline(always)]
fn split<T: Index<Range<usize>, Output = T> + ?Sized>(
    text: &T,
    ends: impl Iterator<Item = (u32, u32)>,
) -> impl Iterator<Item = (&T, &T)> {
    let mut start = 0;
    ends.map(move |(name_end, end)| {
        let (name_end, end) = (name_end as usize, end as usize);
        (&text[std::mem::replace(&mut start, end)..name_end], &text[name_end..end])
    })
}

impl Tags {
    /// The most tags that a record holds.
    pub const LIMIT: usize = 1_000;

    /// No tags, in the memory of those that this thread last recycled.
    pub(crate) fn spare() -> Tags {
        SPARE.take()
    }

    pub(crate) fn recycle(mut self) {
        self.text.clear();
        self.ends.clear();
        SPARE.set(Tags { name_bits: [0; 4], ..self });
    }

    /// How many tags there are.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// Each name with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        split(self.text.as_str(), self.ends.iter().copied())
    }

    /// A tag's value, exactly as written.
    #[inline(always)]
    pub fn get(&self, name: &str) -> Option<&str> {
        let (word, bit) = name_bit(name);
        if self.name_bits[word] & bit == 0 {
            return None;
        }
        let mut start = 0;
        for &(name_end, end) in &self.ends {
            let (name_end, end) = (name_end as usize, end as usize);
            if name_end - start == name.len()
                && self.text.as_bytes()[start..name_end] == *name.as_bytes()
            {
                return Some(&self.text[name_end..end]);
            }
            start = end;
        }
        None
    }

    /// A tag's value, trimmed, unless it is missing or one of the ways to write "unknown".
    #[inline(always)]
    pub fn known(&self, name: &str) -> Option<&str> {
        let mut value = self.get(name)?;
        if !matches!(value.as_bytes(), [b'!'..=b'~', .., b'!'..=b'~']) {
            value = value.trim();
        }
        (!value.bytes().all(|byte| matches!(byte, b'?' | b'-' | b'.'))).then_some(value)
    }

    /// Adds a tag. A second value for a name is kept too, as `Name_2`.
    #[inline(always)]
    pub fn push(&mut self, name: &str, value: &str) {
        if let Some(first) = self.get(name) {
            if first != value {
                self.push_repeat(name, value);
            }
            return;
        }
        if self.is_empty() {
            self.text.reserve(512);
            self.ends.reserve(24);
        }
        let (word, bit) = name_bit(name);
        self.name_bits[word] |= bit;
        self.text.push_str(name);
        let name_end = self.text.len() as u32;
        self.text.push_str(value);
        self.ends.push((name_end, self.text.len() as u32));
    }

    #[cold]
    fn push_repeat(&mut self, name: &str, value: &str) {
        let first = self.iter().filter(|(other, _)| other.starts_with(name)).count() + 1;
        let mut names = (first..).map(|count| format!("{name}_{count}"));
        if let Some(free) = names.find(|name| self.get(name).is_none()) {
            self.push(&free, value);
        }
    }

    /// Adds a tag unless its value is blank, as other formats' unused fields are.
    pub fn push_filled(&mut self, name: &str, value: &str) {
        if !value.trim().is_empty() {
            self.push(name, value.trim());
        }
    }

    /// Gives a tag a value, in its old place if it has one.
    pub fn set(&mut self, name: &str, value: &str) {
        if self.get(name).is_some() {
            *self =
                self.iter().map(|tag| if tag.0 == name { (name, value) } else { tag }).collect();
        } else if self.len() < Tags::LIMIT {
            self.push(name, value);
        }
    }

    /// Takes a tag out, and gives its value.
    pub fn remove(&mut self, name: &str) -> Option<String> {
        let value = self.get(name)?.to_owned();
        *self = self.iter().filter(|tag| tag.0 != name).collect();
        Some(value)
    }

    /// Appends the tags as a JSON object.
    pub(crate) fn write_json(&self, out: &mut Vec<u8>) {
        // One look at all the text is several times as quick as one at each name and value.
        let is_special = |byte: u8| (byte < b' ') | (byte == b'"') | (byte == b'\\');
        if self.is_empty() || self.text.bytes().fold(false, |any, byte| any | is_special(byte)) {
            return serde_json::to_writer(out, self).expect("tags are text, and memory takes any");
        }
        out.extend_from_slice(b"{\"");
        for (name, value) in split(self.text.as_bytes(), self.ends.iter().copied()) {
            out.extend_from_slice(name);
            out.extend_from_slice(b"\":\"");
            out.extend_from_slice(value);
            out.extend_from_slice(b"\",\"");
        }
        out.truncate(out.len() - ",\"".len());
        out.push(b'}');
    }

    /// Appends the tags in the form that is quickest to write and to read. It is never stored.
    pub(crate) fn pack(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(&(self.len() as u32).to_le_bytes());
        for &(name_end, end) in &self.ends {
            out.extend_from_slice(&(u64::from(name_end) << 32 | u64::from(end)).to_le_bytes());
        }
        out.extend_from_slice(self.text.as_bytes());
    }

    /// Each name with its value, from what [`Tags::pack`] wrote.
    pub(crate) fn unpack(packed: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
        let (count, rest) = packed.split_first_chunk().unwrap_or((&[0; 4], &[]));
        let (ends, text) = rest.split_at(u32::from_le_bytes(*count) as usize * 8);
        let ends = ends.as_chunks().0.iter().map(|&both| u64::from_le_bytes(both));
        split(text, ends.map(|both| ((both >> 32) as u32, both as u32)))
    }

    /// A player's name, under any of the tags that files use for it.
    pub fn player(&self, side: Side) -> Option<&str> {
        match side {
            Side::Red => self
                .known("Red")
                .or_else(|| self.known("White"))
                .or_else(|| self.known("RedName"))
                .or_else(|| self.known("RedPlayer")),
            Side::Black => self
                .known("Black")
                .or_else(|| self.known("BlackName"))
                .or_else(|| self.known("BlackPlayer")),
        }
    }

    /// A player's FIDE id.
    pub fn fide_id(&self, side: Side) -> Option<u32> {
        let text = FIDE_ID_TAGS[side as usize].iter().find_map(|name| self.get(name))?;
        text.trim().parse().ok().filter(|&id| id > 0)
    }

    pub(crate) fn remove_fide_id(&mut self, side: Side) {
        FIDE_ID_TAGS[side as usize].iter().for_each(|name| drop(self.remove(name)));
    }

    /// What names a game beside its event and title: a Lichess study and its chapter, and `Event_2`,
    /// `Title_2` and so on, in which a merged game keeps those of its copies.
    pub(crate) fn other_events(&self) -> impl Iterator<Item = &str> {
        let has_any = self.get("Event_2").or(self.get("Title_2")).is_some();
        let tags = has_any.then(|| self.iter()).into_iter().flatten();
        let of_copies =
            tags.filter(|(name, _)| name.starts_with("Event_") || name.starts_with("Title_"));
        of_copies.map(|tag| tag.1).chain(self.get("StudyName")).chain(self.get("ChapterName"))
    }

    /// A player's rating.
    pub fn rating(&self, side: Side) -> Option<u16> {
        let text = match side {
            Side::Red => self.known("WhiteElo").or_else(|| self.known("RedElo"))?,
            Side::Black => self.known("BlackElo")?,
        };
        let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        let rating = match rest {
            // A spreadsheet may write 2400 as `2,400`, `2.400`, `2 400` or `2.4E+03`.
            _ if digits.len() != 1 || rest.is_empty() => digits.parse().ok()?,
            _ if rest.contains(['e', 'E']) => text.parse::<f32>().ok()?.round() as u16,
            _ => text
                .replace(|mark: char| ",.'".contains(mark) || mark.is_whitespace(), "")
                .parse()
                .ok()?,
        };
        (rating > 0).then_some(rating)
    }

    /// The date of the game, else of its event.
    pub fn date(&self) -> Option<Date> {
        let other =
            || ["UTCDate", "EventDate"].iter().find_map(|name| Date::parse(self.get(name)?));
        self.get("Date").and_then(Date::parse).or_else(other)
    }
}

impl<'a> FromIterator<(&'a str, &'a str)> for Tags {
    fn from_iter<I: IntoIterator<Item = (&'a str, &'a str)>>(pairs: I) -> Tags {
        let mut tags = Tags::default();
        pairs.into_iter().for_each(|(name, value)| tags.push(name, value));
        tags
    }
}

impl fmt::Debug for Tags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

impl Serialize for Tags {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl<'de> Deserialize<'de> for Tags {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Tags, D::Error> {
        deserializer.deserialize_map(Tags::default())
    }
}

/// Text that is borrowed from the JSON unless it holds an escape.
#[derive(Deserialize)]
struct BorrowedText<'a>(#[serde(borrow)] std::borrow::Cow<'a, str>);

impl<'de> Visitor<'de> for Tags {
    type Value = Tags;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "an object of at most {} texts", Tags::LIMIT)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Tags, A::Error> {
        while let Some((BorrowedText(name), BorrowedText(value))) = map.next_entry()? {
            if self.len() == Tags::LIMIT {
                return Err(serde::de::Error::invalid_length(self.len() + 1, &self));
            }
            self.push(&name, &value);
        }
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use super::Tags;

    #[test]
    fn the_quick_json_is_serdes() {
        let values = (0..=0x7F).map(char::from).chain(['许', '\u{2028}']).map(String::from);
        let pairs = values.map(|value| Tags::from_iter([("Site", ""), ("Event", value.as_str())]));
        for tags in pairs.chain([Tags::default()]) {
            let mut json = Vec::new();
            tags.write_json(&mut json);
            assert_eq!(json, serde_json::to_vec(&tags).unwrap());
        }
    }
}
