//! Prepares glyphs and comments for display: `$5` becomes `!?`, and `&nbsp;` a space.

use std::borrow::Cow;

/// A glyph as annotators write it, or as `$n` if it has no such mark.
pub fn glyph_text(glyph: u8) -> Cow<'static, str> {
    const MARKS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];
    match glyph {
        1..=6 => MARKS[usize::from(glyph) - 1].into(),
        _ => format!("${glyph}").into(),
    }
}

/// A comment or a tag with `&nbsp;`, `&quot;` and HTML's other character references decoded, for
/// display. Games copied from web pages are full of them, and records keep them as written.
///
/// The result is plain text, and may hold any character: escape it for a terminal or a page.
///
/// ```
/// assert_eq!(qiku::format::decode_entities("R&D:&nbsp;&lt;1&gt;"), "R&D:\u{a0}<1>");
/// ```
pub fn decode_entities(text: &str) -> Cow<'_, str> {
    html_escape::decode_html_entities(text)
}
