//! Bytes to records and records to bytes.
//!
//! Content decides a file's format. Every reader reduces its games to a score, so that
//! legality, ambiguity and damage are dealt with in one place.

mod encoding;
mod jsonl;
pub mod limits;
mod native;
mod score;
mod text;
pub mod write;

use encoding_rs::Encoding;

pub use encoding::{parse_label, sniff_name};
pub(crate) use native::is_whole_file;
pub(crate) use text::{count_lines, ends_game, first_cut, moves_in, starts_with_tag};

use crate::record::{Problem, Record};

/// One thing that a file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding<T = Record> {
    /// A game, perhaps damaged, with whatever was wrong with it.
    Game(T, Vec<Problem>),
    /// A game that cannot be stored at all.
    Rejected(Problem),
    /// A fault of the file that belongs to no one game.
    Problem(Problem),
    /// The file holds no games, for this reason.
    Skipped(String),
}

/// The format and the encoding in which a game was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileType {
    pub format: &'static str,
    pub encoding: &'static str,
}

impl FileType {
    /// For a finding that is not a game.
    pub(crate) const NONE: FileType = FileType { format: "", encoding: "" };
}

/// How to read some bytes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reading {
    /// The encoding of text that is not marked as Unicode. By default it is worked out.
    pub encoding: Option<&'static Encoding>,
    /// How many lines of the file come before these bytes.
    pub lines_before: u32,
}

/// Receives what a reader finds, in order.
type Sink<'a> = &'a mut dyn FnMut(Finding, FileType);

impl<T> Finding<T> {
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Finding<U> {
        match self {
            Finding::Game(game, problems) => Finding::Game(convert(game), problems),
            Finding::Rejected(problem) => Finding::Rejected(problem),
            Finding::Problem(problem) => Finding::Problem(problem),
            Finding::Skipped(reason) => Finding::Skipped(reason),
        }
    }

    /// Whether this takes a place in its file's count of games.
    pub fn is_counted(&self) -> bool {
        matches!(self, Finding::Game(..) | Finding::Rejected(_))
    }
}

/// Reads the games in a file's bytes, whatever their format. At least one thing is found.
///
/// Archives and UTF-16 are streams, and must be undone before this.
pub fn read(bytes: &[u8], reading: Reading, mut found: impl FnMut(Finding, FileType)) {
    let mut has_found = false;
    let sink = &mut |finding, file_type| {
        has_found = true;
        found(finding, file_type);
    };
    let (mut rest, mut reading) = (bytes, reading);
    let reason = loop {
        let change = if is_whole_file(rest) { None } else { native::dhtmlxq::first_change(rest) };
        let (stretch, later) = rest.split_at(change.unwrap_or(rest.len()));
        let reason = read_stretch(stretch, reading, sink);
        if later.is_empty() {
            break reason;
        }
        (rest, reading.lines_before) =
            (later, reading.lines_before.saturating_add(count_lines(stretch)));
    };
    if !has_found {
        found(Finding::Skipped(reason.to_owned()), FileType::NONE);
    }
}

/// Reads bytes that are all in one format, and says why they would hold no games.
fn read_stretch(bytes: &[u8], reading: Reading, sink: Sink<'_>) -> &'static str {
    if native::read(bytes, reading, sink) {
        "it is a library with no games in it"
    } else if jsonl::recognises(bytes) {
        jsonl::read(bytes, reading, sink);
        "it has no games in it"
    } else if is_binary(bytes) {
        "it is not text, nor a game format that qiku knows"
    } else {
        text::read(bytes, reading, sink);
        if bytes.trim_ascii().is_empty() { "it is empty" } else { "it is text with no games in it" }
    }
}

/// A place near the end of some text where it can be cut without splitting a game.
pub(crate) fn cut(bytes: &[u8], reading: Reading) -> Option<usize> {
    if jsonl::recognises(bytes) {
        memchr::memrchr(b'\n', bytes).map(|end| end + 1)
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
    let controls =
        usize::from(head.iter().fold(0u16, |count, &byte| count + u16::from(is_control(byte))));
    head.starts_with(b"%PDF")
        || controls > 2 && controls * 50 > head.len() && !starts_with_tag(head)
}
