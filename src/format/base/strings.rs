//! Decodes the names and comments of a base, which may mix UTF-8 with its author's code page.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use crate::format::encoding;
use crate::record::Tags;

/// Collects strings from a base, since any one of them is too short to show its code page.
#[derive(Default)]
pub(super) struct StringSample(Vec<u8>);

impl StringSample {
    const ENOUGH_BYTES: usize = 16 << 10;

    pub fn add(&mut self, string: &[u8]) {
        if self.0.len() < Self::ENOUGH_BYTES && str::from_utf8(string).is_err() {
            self.0.extend_from_slice(string);
            self.0.push(b'\n');
        }
    }

    /// Windows-1252, unless most of the letters outside ASCII come three or more in a row, as in
    /// Russian or Chinese. Only then is chardetng asked, because chess signs mislead it.
    pub fn code_page(&self) -> &'static Encoding {
        let runs = self.0.split(|&byte| byte < 0xB0).map(<[u8]>::len);
        let lead: isize =
            runs.map(|run| if run >= 3 { run as isize } else { -(run as isize) }).sum();
        if lead > 0 { encoding::guess([self.0.as_slice()]) } else { WINDOWS_1252 }
    }
}

/// Decodes the strings of one game.
pub(super) struct StringDecoder {
    code_page: &'static Encoding,
    has_used_code_page: bool,
}

impl StringDecoder {
    pub fn new(code_page: &'static Encoding) -> StringDecoder {
        StringDecoder { code_page, has_used_code_page: false }
    }

    pub fn code_page(&mut self) -> &'static Encoding {
        self.has_used_code_page = true;
        self.code_page
    }

    pub fn encoding_of(&mut self, bytes: &[u8]) -> &'static Encoding {
        match str::from_utf8(bytes) {
            Ok(_) => UTF_8,
            // A name that fills its field may be cut inside a character.
            Err(cut) if cut.error_len().is_none() && !bytes[..cut.valid_up_to()].is_ascii() => {
                UTF_8
            }
            Err(_) => self.code_page(),
        }
    }

    /// The encoding to report for the game.
    pub fn encoding_used(&self) -> &'static Encoding {
        if self.has_used_code_page { self.code_page } else { UTF_8 }
    }

    #[inline]
    pub fn decode<'a>(&mut self, bytes: &'a [u8]) -> Cow<'a, str> {
        if let Ok(text) = str::from_utf8(bytes) {
            return text.into();
        }
        let text = self.encoding_of(bytes).decode_without_bom_handling(bytes).0;
        text.trim_end_matches(char::REPLACEMENT_CHARACTER).to_owned().into()
    }

    /// Adds a string as a tag, unless it is blank.
    pub fn add_tag(&mut self, tags: &mut Tags, name: &str, bytes: &[u8]) {
        tags.push_filled(name, &self.decode(bytes));
    }
}
