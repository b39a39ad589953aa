//! Converts the UTF-16 in a stream to UTF-8. Other encodings pass unchanged, since the starts of
//! games can be found in their bytes. A joined file may change to and from UTF-16 several times.
//! "Narrow" here means any encoding but UTF-16.

use std::io::{self, Read};

use encoding_rs::{Decoder, Encoding, UTF_16BE, UTF_16LE};
use memchr::memchr_iter;

use crate::format;

const BLOCK: usize = 64 << 10;
/// Kept back from each block, so that a mark or a tag's name is always seen whole.
const LOOK_AHEAD: usize = 96;

pub(super) struct Utf8Stream<'a> {
    rest: &'a mut dyn Read,
    raw: Vec<u8>,
    /// Present inside UTF-16.
    decoder: Option<Decoder>,
    is_at_end: bool,
    /// An error that waits until the bytes before it have been passed on.
    failure: Option<io::Error>,
    pub has_met_utf16: bool,
}

/// Where a byte order mark stands before an ASCII character, as no other encoding's text has it.
fn find_mark(bytes: &[u8], before: usize) -> Option<(usize, &'static Encoding)> {
    memchr_iter(0xFF, bytes)
        .find_map(|at| match (&bytes[..at], &bytes[at + 1..]) {
            (_, [0xFE, 1..0x80, 0, ..]) | ([.., b'\n'], [0xFE, _, 0x4E..=0x9F, ..]) => {
                Some((at, UTF_16LE))
            }
            ([.., 0xFE], [0, 1..0x80, ..]) => Some((at - 1, UTF_16BE)),
            _ => None,
        })
        .filter(|&(at, _)| at < before)
}

/// The kind of UTF-16 in which a stream begins, by its byte order mark or by `--encoding`.
pub(super) fn at_start(
    head: &[u8],
    chosen: Option<&'static Encoding>,
) -> Option<&'static Encoding> {
    let encoding = Encoding::for_bom(head).map(|(encoding, _)| encoding).or(chosen);
    encoding.filter(|&encoding| encoding == UTF_16LE || encoding == UTF_16BE)
}

/// The same text, for a library that wants a plain reader.
pub(super) struct Utf8Reader<'a> {
    text: Utf8Stream<'a>,
    block: io::Cursor<Vec<u8>>,
    /// Whether the stream has ended, or the error with which it did.
    has_ended: io::Result<bool>,
}

impl Read for Utf8Reader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.block.read(buffer)?;
            if length > 0 || buffer.is_empty() || std::mem::replace(&mut self.has_ended, Ok(true))?
            {
                return Ok(length);
            }
            self.block.set_position(0);
            self.block.get_mut().clear();
            self.has_ended = self.text.fill(self.block.get_mut(), BLOCK);
        }
    }
}

impl<'a> Utf8Stream<'a> {
    pub fn into_reader(self) -> Utf8Reader<'a> {
        Utf8Reader { text: self, block: io::Cursor::default(), has_ended: Ok(false) }
    }
    pub fn new(
        head: Vec<u8>,
        rest: &'a mut dyn Read,
        is_at_end: bool,
        wide: Option<&'static Encoding>,
    ) -> Utf8Stream<'a> {
        let decoder = wide.map(Encoding::new_decoder_with_bom_removal);
        Utf8Stream {
            rest,
            raw: head,
            has_met_utf16: decoder.is_some(),
            decoder,
            is_at_end,
            failure: None,
        }
    }

    /// Appends text until `out` has `length` bytes. Returns whether the stream has ended.
    pub fn fill(&mut self, out: &mut Vec<u8>, length: usize) -> io::Result<bool> {
        while out.len() < length {
            if self.decoder.is_some() {
                let mut raw = std::mem::take(&mut self.raw);
                self.read_block(&mut raw);
                self.raw = raw;
            } else {
                // Narrow text is read straight into its place.
                let start = self.put_back(out);
                self.read_block(out);
                self.keep_narrow(out, start);
            }
            while self.pass_stretch(out) {}
            if self.is_at_end {
                return self.failure.take().map_or(Ok(true), Err);
            }
        }
        Ok(false)
    }

    fn read_block(&mut self, into: &mut Vec<u8>) {
        if !self.is_at_end {
            let read = self.rest.take(BLOCK as u64).read_to_end(into);
            self.is_at_end = read.map_err(|error| self.failure = Some(error)) != Ok(BLOCK);
        }
    }

    /// How many of some bytes can be judged without those that follow.
    fn ready(&self, length: usize) -> usize {
        if self.is_at_end { length } else { length.saturating_sub(LOOK_AHEAD) & !1 }
    }

    /// Appends the bytes that were kept back, and says where they start.
    fn put_back(&mut self, out: &mut Vec<u8>) -> usize {
        let start = out.len();
        if out.capacity() == 0 {
            std::mem::swap(out, &mut self.raw)
        } else {
            out.append(&mut self.raw)
        }
        start
    }

    /// Of the bytes from `start` on, takes back those that are not known to be narrow. Says whether
    /// they begin with UTF-16.
    fn keep_narrow(&mut self, out: &mut Vec<u8>, start: usize) -> bool {
        let ready = self.ready(out.len() - start);
        let mark = find_mark(&out[start..], ready);
        self.raw.extend(out.drain(start + mark.map_or(ready, |(at, _)| at)..));
        self.decoder = mark.map(|(_, encoding)| encoding.new_decoder_with_bom_removal());
        self.has_met_utf16 |= mark.is_some();
        mark.is_some()
    }

    /// Passes on the bytes up to the next change of width, and says whether there was one.
    fn pass_stretch(&mut self, out: &mut Vec<u8>) -> bool {
        let ready = self.ready(self.raw.len());
        let Some(decoder) = &mut self.decoder else {
            let start = self.put_back(out);
            return self.keep_narrow(out, start);
        };
        let narrow = memchr_iter(b'[', &self.raw[..ready]).find_map(|bracket| {
            let start =
                self.raw[..bracket].strip_suffix(b"\xEF\xBB\xBF").map_or(bracket, <[u8]>::len);
            let is_narrow = self.raw[bracket..].iter().take(4).all(u8::is_ascii_graphic);
            (start.is_multiple_of(2) && is_narrow && format::starts_with_tag(&self.raw[bracket..]))
                .then_some(start)
        });
        let end = narrow.unwrap_or(ready);
        let mut text = String::with_capacity(decoder.max_utf8_buffer_length(end).unwrap_or(0));
        let _ = decoder.decode_to_string(
            &self.raw[..end],
            &mut text,
            self.is_at_end || narrow.is_some(),
        );
        out.extend_from_slice(text.as_bytes());
        self.raw.drain(..end);
        if narrow.is_some() {
            self.decoder = None;
        }
        narrow.is_some()
    }
}
