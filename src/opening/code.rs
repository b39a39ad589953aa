//! An opening's code, from `A00` to `E99`. ECO (chess) and ECCO (xiangqi) both have this form.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::record::Tags;

/// An ECO or ECCO code, numbered from 0 for `A00` to 499 for `E99`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Code(pub u16);

impl Code {
    /// How many codes there can be.
    pub const COUNT: usize = 500;

    /// Reads the code with which a text starts, in either letter case.
    pub fn parse(text: &str) -> Option<Code> {
        let &[letter, tens @ b'0'..=b'9', units @ b'0'..=b'9', ..] = text.trim().as_bytes() else {
            return None;
        };
        let volume = letter.to_ascii_uppercase().checked_sub(b'A').filter(|&volume| volume < 5)?;
        Some(Code(u16::from(volume) * 100 + u16::from((tens - b'0') * 10 + (units - b'0'))))
    }

    /// The code in an `ECO` or `ECCO` tag, or at the start of an `Opening` tag.
    pub fn of_tags(tags: &Tags) -> Option<Code> {
        let code_in = |name| tags.get(name).and_then(Code::parse);
        code_in("ECO").or_else(|| code_in("ECCO")).or_else(|| code_in("Opening"))
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let volume = ('A'..='E').nth(usize::from(self.0 / 100)).unwrap_or('?');
        f.pad(&format!("{volume}{:02}", self.0 % 100))
    }
}

impl Serialize for Code {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
