//! The words at fault in a text, with those around them.

use std::ops::Range;

use serde::Serialize;

/// How many characters are shown on each side.
const CONTEXT: usize = 24;

/// A text in three parts, so that the page can highlight `fault`. The command line puts `^^^` under
/// it instead, which would not line up with Chinese in a browser's fonts.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Excerpt {
    before: String,
    fault: String,
    after: String,
    /// Where the fault starts in the whole text, in the UTF-16 units that a text box counts.
    start: usize,
}

impl Excerpt {
    pub fn of(text: &str, span: Range<usize>) -> Option<Excerpt> {
        let (before, after) = (text.get(..span.start)?, text.get(span.end..)?);
        let before_it = match before.char_indices().nth_back(CONTEXT) {
            Some((cut, _)) => format!("…{}", &before[cut..]),
            None => before.to_owned(),
        };
        let after_it = match after.char_indices().nth(CONTEXT) {
            Some((cut, _)) => format!("{}…", &after[..cut]),
            None => after.to_owned(),
        };
        Some(Excerpt {
            before: before_it,
            fault: text.get(span)?.to_owned(),
            after: after_it,
            start: before.encode_utf16().count(),
        })
    }
}
