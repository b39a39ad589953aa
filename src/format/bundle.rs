//! Games that were gathered from a base or a table, ready to be read on any thread.
//!
//! Text can be cut between games, and each piece read by itself. A game of a base is spread over
//! several files, and a row of a table needs the table's header. So one thread copies everything
//! that a run of games needs into a [`Bundle`], without decoding any move. The bundle's bytes then
//! change exactly when one of those games does.

use std::io;
use std::ops::Range;

use encoding_rs::Encoding;

use super::finding::{FileType, Finding, Reading, Sink};
use super::text::TagTest;
use super::{base, table};
use crate::record::{Problem, Skip};

/// A bundle is closed once it has this many bytes: a few hundred games.
const BUNDLE_BYTES: usize = 96 << 10;

/// What the games of a bundle came from, which decides what their fields mean.
#[derive(Clone, Copy, Debug)]
pub(crate) enum BundleKind {
    /// With the encoding of strings that are not UTF-8.
    ChessBase(&'static Encoding),
    /// With the format's name, and that encoding.
    Scid(&'static str, &'static Encoding),
    /// With the format's name.
    Table(&'static str),
}

/// Some games, each as a list of fields, and the problems that were met between them.
pub(crate) struct Bundle {
    kind: BundleKind,
    /// Each field, after its length in four bytes.
    bytes: Vec<u8>,
    items: Vec<BundleItem>,
    /// See [`Bundler::share_read`].
    pub share_read: Option<f64>,
}

enum BundleItem {
    /// Where its fields lie, and its line or row if the file has such.
    Game(Range<usize>, Option<u32>),
    Rejected(Problem),
    FileProblem(Problem),
}

/// The fields of one game.
pub(super) struct Fields<'a>(&'a [u8]);

impl<'a> Iterator for Fields<'a> {
    type Item = &'a [u8];

    fn next(&mut self) -> Option<&'a [u8]> {
        let length = u32::from_le_bytes(*self.0.split_off(..4)?.first_chunk()?);
        self.0.split_off(..length as usize)
    }
}

impl<'a> Fields<'a> {
    /// The next `N` fields.
    pub fn take_array<const N: usize>(&mut self) -> [&'a [u8]; N] {
        std::array::from_fn(|_| self.next().unwrap_or_default())
    }
}

/// A base or a table that is being read from start to end.
pub(crate) trait Bundler {
    fn kind(&self) -> BundleKind;

    /// How much has been read, from 0 to 1, if the bytes read from the file do not show that.
    fn share_read(&self) -> Option<f64> {
        None
    }

    /// Adds the next game or problem to a bundle, and says whether more may follow.
    fn add_next(&mut self, bundle: &mut Bundle) -> io::Result<bool>;
}

/// The bundles of a base or a table: at least one, and then the error that ended it, if one did.
pub(crate) fn bundles(bundler: &mut dyn Bundler) -> impl Iterator<Item = io::Result<Bundle>> {
    let mut state = Ok(true);
    std::iter::from_fn(move || {
        if !matches!(state, Ok(true)) {
            return std::mem::replace(&mut state, Ok(false)).err().map(Err);
        }
        let bytes = Vec::with_capacity(BUNDLE_BYTES + 4096);
        let mut bundle =
            Bundle { kind: bundler.kind(), bytes, items: Vec::new(), share_read: None };
        while matches!(state, Ok(true)) && bundle.bytes.len() < BUNDLE_BYTES {
            state = bundler.add_next(&mut bundle);
        }
        Some(Ok(Bundle { share_read: bundler.share_read(), ..bundle }))
    })
}

impl Bundle {
    pub(super) fn add_game<'a>(
        &mut self,
        line: Option<u32>,
        fields: impl IntoIterator<Item = &'a [u8]>,
    ) {
        let start = self.bytes.len();
        for field in fields {
            self.bytes.extend((field.len() as u32).to_le_bytes());
            self.bytes.extend_from_slice(field);
        }
        self.items.push(BundleItem::Game(start..self.bytes.len(), line));
    }

    /// Adds a game that cannot be read.
    pub(super) fn reject(&mut self, problem: Problem) {
        self.bytes.extend(serde_json::to_vec(&problem).unwrap_or_default());
        self.items.push(BundleItem::Rejected(problem));
    }

    /// Adds a problem that belongs to no one game.
    pub(super) fn report(&mut self, problem: Problem) {
        self.bytes.extend(serde_json::to_vec(&problem).unwrap_or_default());
        self.items.push(BundleItem::FileProblem(problem));
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// How many games and problems it has.
    pub fn len(&self) -> usize {
        self.items.len()
    }

    /// Reads the games. One whose tags fail `is_wanted` may be skipped.
    pub fn read(&self, reading: Reading, is_wanted: Option<TagTest<'_>>, found: Sink<'_>) {
        if self.items.is_empty() {
            return found(Finding::Skipped(Skip::EmptyLibrary), FileType::NONE);
        }
        let mut bases = base::GameReader::new(reading, is_wanted);
        for item in &self.items {
            let (fields, line) = match item {
                BundleItem::Game(range, line) => (Fields(&self.bytes[range.clone()]), *line),
                BundleItem::Rejected(problem) => {
                    found(Finding::Rejected(problem.clone()), FileType::NONE);
                    continue;
                }
                BundleItem::FileProblem(problem) => {
                    found(Finding::Problem(problem.clone()), FileType::NONE);
                    continue;
                }
            };
            match self.kind {
                BundleKind::ChessBase(code_page) => bases.read_chessbase(fields, code_page, found),
                BundleKind::Scid(format, code_page) => {
                    bases.read_scid(fields, format, code_page, found)
                }
                BundleKind::Table(format) => {
                    table::read_row(fields, line, format, is_wanted, found)
                }
            }
        }
    }
}
