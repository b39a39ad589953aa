//! Takes numbers and text from the front of untrusted bytes.

use encoding_rs::{Encoding, GB18030, UTF_16LE};

use crate::format::encoding;
use crate::format::finding::Reading;
use crate::record::{Problem, ProblemKind};

pub(super) fn take_u32(bytes: &mut &[u8]) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.split_off(..4)?.first_chunk()?))
}

pub(super) fn u32_at(bytes: &[u8], offset: usize) -> Option<usize> {
    take_u32(&mut bytes.get(offset..)?).map(|number| number as usize)
}

/// Takes a four-byte length and then that many bytes.
pub(super) fn take_counted<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = take_u32(bytes)?;
    bytes.split_off(..length as usize)
}

/// The problem of a file that is shorter than its header.
pub(super) fn cut_off(file: &[u8]) -> Problem {
    Problem::new(ProblemKind::StopsInsideHeader(file.len() as u64))
}

/// Decodes the texts of a format that has its author's code page and does not say which.
pub(super) struct CodePage {
    encoding: &'static Encoding,
    /// The texts so far that are not ASCII, a line each.
    sample: Vec<u8>,
}

impl CodePage {
    /// Parses a game with the code page that its texts show, and gives that code page's name.
    /// The texts are found only by parsing, so a game that is not in GB18030 is parsed twice.
    pub fn settle<T>(reading: Reading, parse: impl Fn(&mut CodePage) -> T) -> (T, &'static str) {
        let chosen = reading.encoding.filter(|encoding| encoding.is_ascii_compatible());
        let mut page = CodePage { encoding: chosen.unwrap_or(GB18030), sample: Vec::new() };
        let mut parsed = parse(&mut page);
        if chosen.is_none() && !page.sample.is_empty() {
            page.encoding = encoding::of_chinese(&page.sample);
            if page.encoding != GB18030 {
                parsed = parse(&mut page);
            }
        }
        (parsed, page.encoding.name())
    }

    pub fn text(&mut self, bytes: &[u8]) -> String {
        if !bytes.is_ascii() {
            self.sample.extend_from_slice(bytes);
            self.sample.push(b'\n');
        }
        self.encoding.decode_without_bom_handling(bytes).0.into_owned()
    }

    /// Text that ends at a zero byte. A field cut by byte count may end in half a character.
    pub fn field(&mut self, bytes: &[u8]) -> String {
        self.text(before_zero(bytes)).trim_end_matches(char::REPLACEMENT_CHARACTER).to_owned()
    }
}

pub(in crate::format) fn before_zero(bytes: &[u8]) -> &[u8] {
    &bytes[..memchr::memchr(0, bytes).unwrap_or(bytes.len())]
}

/// UTF-16 that ends at a zero unit.
pub(super) fn wide_text(bytes: &[u8]) -> String {
    let units = bytes.as_chunks::<2>().0.iter().take_while(|&&unit| unit != [0, 0]).count();
    UTF_16LE.decode_without_bom_handling(&bytes[..units * 2]).0.into_owned()
}
