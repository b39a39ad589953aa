//! Reads games from the bytes of every format, and writes them.
//!
//! Content decides a file's format. Every reader reduces its games to a scoresheet, so that
//! legality, ambiguity and damage are dealt with in one place.

pub(crate) mod base;
pub(crate) mod bundle;
mod encode;
mod encoding;
mod file_names;
mod finding;
mod headers;
mod json;
pub mod limits;
mod loss;
mod native;
mod notes;
mod scan;
mod scoresheet;
mod style;
pub(crate) mod table;
mod tags;
mod text;
pub mod write;

pub use encoding::{UnknownEncoding, parse_label, sniff_name};
pub(crate) use file_names::{path_text, source_name};
pub use finding::{FileType, Finding, Reading};
pub(crate) use native::is_whole_file;
pub use notes::decode_entities;
pub(crate) use text::{count_lines, ends_game, first_cut, first_number, moves_in, starts_with_tag};

use self::finding::Sink;
use self::table::{CsvLayout, CsvRows};
pub(crate) use self::text::TagTest;
use crate::record::Skip;

/// Reads the games in a file's bytes, whatever their format. At least one thing is found.
///
/// Archives, UTF-16, Parquet and the bases of ChessBase and Scid are read only from paths, by
/// [`games`](crate::games).
pub fn read(bytes: &[u8], reading: Reading, found: impl FnMut(Finding, FileType)) {
    read_wanted(bytes, reading, None, found);
}

/// As [`read`], but a game of PGN whose tags fail a test may be skipped.
pub(crate) fn read_wanted(
    bytes: &[u8],
    reading: Reading,
    is_wanted: Option<TagTest<'_>>,
    mut found: impl FnMut(Finding, FileType),
) {
    let mut has_found = false;
    let sink = &mut |finding, file_type| {
        has_found = true;
        found(finding, file_type);
    };
    let (mut rest, mut reading) = (bytes, reading);
    let reason = loop {
        let change = if is_whole_file(rest) { None } else { native::dhtmlxq::first_change(rest) };
        let (stretch, later) = rest.split_at(change.unwrap_or(rest.len()));
        let reason = read_stretch(stretch, reading, is_wanted, sink);
        if later.is_empty() {
            break reason;
        }
        (rest, reading.lines_before) =
            (later, reading.lines_before.saturating_add(count_lines(stretch)));
    };
    if !has_found {
        found(Finding::Skipped(reason), FileType::NONE);
    }
}

/// Reads bytes that are all in one format, and says why they would hold no games.
fn read_stretch(
    bytes: &[u8],
    reading: Reading,
    is_wanted: Option<TagTest<'_>>,
    sink: Sink<'_>,
) -> Skip {
    if native::read(bytes, reading, sink) {
        Skip::EmptyLibrary
    } else if json::recognises(bytes) {
        json::read(bytes, reading, sink);
        Skip::EmptyLibrary
    } else if is_binary(bytes) {
        Skip::Binary
    } else if let Some(Ok(mut rows)) =
        CsvLayout::find(bytes, reading).map(|layout| CsvRows::new(layout, bytes))
    {
        bundle::bundles(&mut rows)
            .flatten()
            .for_each(|bundle| bundle.read(reading, is_wanted, sink));
        Skip::EmptyLibrary
    } else {
        text::read(bytes, reading, is_wanted, sink);
        if bytes.trim_ascii().is_empty() { Skip::Empty } else { Skip::Text }
    }
}

/// A place near the end of some text where it can be cut without splitting a game.
pub(crate) fn cut(bytes: &[u8], reading: Reading) -> Option<usize> {
    if json::recognises(bytes) {
        json::cut(bytes)
    } else if native::dhtmlxq::recognises(bytes) {
        native::dhtmlxq::cut(bytes).or_else(|| native::dhtmlxq::first_change(bytes))
    } else {
        text::cut(bytes, reading)
    }
}

/// Whether the start of a file shows a picture, a program or the like. A few stray control bytes
/// do occur in real games.
pub(crate) fn is_binary(bytes: &[u8]) -> bool {
    let head = &bytes[..bytes.len().min(1024)];
    let is_control = |byte: u8| (byte < b'\t') | (0x0E..0x1A).contains(&byte);
    let has_many =
        || head.iter().filter(|&&byte| is_control(byte)).count() * 50 > head.len().max(100);
    head.starts_with(b"%PDF") || !starts_with_tag(head) && has_many()
}
