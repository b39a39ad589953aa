//! Cuts a stream of text into chunks of whole games, in bounded memory.

use std::borrow::Cow;
use std::convert::Infallible;
use std::io;

use super::utf16::Utf8Stream;
use crate::format::bundle::Bundle;
use crate::format::{self, Finding, Reading, limits};
use crate::record::{Limit, Problem, ProblemKind};

pub(super) const CHUNK_BYTES: usize = 256 << 10;

/// About what one game takes, as text or as a record.
pub(super) const USUAL_GAME_BYTES: usize = 640;

/// What one thread is given to read.
pub(super) enum Chunk {
    Bytes {
        bytes: Vec<u8>,
        reading: Reading,
        lines: u32,
        was_utf16: bool,
        /// The stream broke off inside the last game.
        is_torn: bool,
        /// Nothing follows it in its file.
        is_last: bool,
    },
    /// Games of a base or a table.
    Bundle(Bundle, Reading),
    /// There is nothing to read, only this to report.
    Verdict(Finding<Infallible>),
}

impl Chunk {
    pub fn whole(bytes: Vec<u8>, reading: Reading) -> Chunk {
        Chunk::Bytes { bytes, reading, lines: 0, was_utf16: false, is_torn: false, is_last: true }
    }

    /// A chunk that only reports why a file or member is skipped, or cannot be read.
    pub fn verdict(kind: ProblemKind) -> Chunk {
        Chunk::Verdict(match kind {
            ProblemKind::Skipped(reason) => Finding::Skipped(reason),
            kind => Finding::Problem(Problem::new(kind)),
        })
    }

    /// The bytes that are hashed to tell whether the chunk has changed since the last run.
    pub fn identity(&self) -> Cow<'_, [u8]> {
        match self {
            Chunk::Bytes { bytes, .. } => bytes.into(),
            Chunk::Bundle(bundle, _) => bundle.bytes().into(),
            Chunk::Verdict(Finding::Problem(problem) | Finding::Rejected(problem)) => {
                serde_json::to_vec(&problem.kind).unwrap_or_default().into()
            }
            Chunk::Verdict(_) => Cow::default(),
        }
    }

    /// Roughly the memory that its records take. Each short line may be a game of its own.
    pub fn weight(&self) -> usize {
        match self {
            Chunk::Bytes { bytes, lines, .. } => bytes.len().max(*lines as usize * 32),
            Chunk::Bundle(bundle, _) => bundle.bytes().len().max(bundle.len() * USUAL_GAME_BYTES),
            Chunk::Verdict(_) => 0,
        }
    }
}

pub(super) struct Chunks<'a> {
    text: Utf8Stream<'a>,
    buffer: Vec<u8>,
    reading: Reading,
    failure: Option<io::Error>,
    is_done: bool,
}

impl<'a> Chunks<'a> {
    pub fn new(text: Utf8Stream<'a>, reading: Reading) -> Chunks<'a> {
        Chunks { text, buffer: Vec::new(), reading, failure: None, is_done: false }
    }

    /// Takes the first bytes out of the buffer, and counts their lines.
    fn take(&mut self, length: usize) -> (Vec<u8>, u32) {
        let mut rest =
            Vec::with_capacity(if self.is_done { 0 } else { CHUNK_BYTES * 5 / 4 + 1024 });
        rest.extend_from_slice(&self.buffer[length..]);
        let mut bytes = std::mem::replace(&mut self.buffer, rest);
        bytes.truncate(length);
        let lines = format::count_lines(&bytes);
        self.reading.lines_before = self.reading.lines_before.saturating_add(lines);
        (bytes, lines)
    }

    fn chunk(&mut self, length: usize) -> Chunk {
        let was_utf16 = self.text.has_met_utf16;
        let reading =
            Reading { encoding: self.reading.encoding.filter(|_| !was_utf16), ..self.reading };
        let (bytes, lines) = self.take(length);
        let is_torn = self.failure.is_some() && !format::ends_game(&bytes);
        let is_last = self.is_done && self.buffer.is_empty();
        Chunk::Bytes { is_torn, is_last, bytes, reading, lines, was_utf16 }
    }

    fn fill(&mut self, length: usize) {
        self.is_done = self.text.fill(&mut self.buffer, length).unwrap_or_else(|error| {
            self.failure = Some(error);
            true
        });
    }

    /// Drops a game that is too long, up to the next tagged game or the end of an endless line.
    fn refuse(&mut self) -> Chunk {
        let line = self.reading.lines_before.saturating_add(1);
        let problem = Problem::new(Limit::GameBytes(limits::GAME_BYTES)).on_line(line);
        let is_one_line =
            !format::starts_with_tag(&self.buffer) && format::count_lines(&self.buffer) < 2;
        loop {
            self.take(self.buffer.len().saturating_sub(64));
            if self.is_done {
                self.buffer.clear();
                break;
            }
            self.fill(CHUNK_BYTES);
            let next = if is_one_line {
                memchr::memchr(b'\n', &self.buffer)
            } else {
                format::first_cut(&self.buffer)
            };
            if let Some(next) = next {
                self.take(next);
                break;
            }
        }
        Chunk::Verdict(Finding::Rejected(problem))
    }

    /// The next chunk. After the last comes the error that ended the stream, if one did.
    pub fn next(&mut self, is_first: bool) -> io::Result<Option<Chunk>> {
        let mut length = CHUNK_BYTES;
        while !self.is_done {
            self.fill(length);
            if self.is_done {
                break;
            } else if let Some(cut) = format::cut(&self.buffer, self.reading).filter(|&cut| cut > 0)
            {
                return Ok(Some(self.chunk(cut)));
            } else if self.buffer.len() > limits::GAME_BYTES {
                return Ok(Some(self.refuse()));
            }
            length = (self.buffer.len() * 2).min(limits::GAME_BYTES + 1);
        }
        let is_too_much =
            self.failure.as_ref().is_some_and(|error| error.kind() == io::ErrorKind::QuotaExceeded);
        if !is_too_much && (!self.buffer.is_empty() || is_first && self.failure.is_none()) {
            return Ok(Some(self.chunk(self.buffer.len())));
        }
        self.failure.take().map_or(Ok(None), Err)
    }

    pub fn lines_read(&self) -> u32 {
        self.reading.lines_before
    }
}
