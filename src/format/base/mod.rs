//! Reads the bases of ChessBase and Scid.
//!
//! A base is several files with one name and different extensions, which are its *parts*. The index
//! has a record of fixed size for each game, which points into the parts that hold moves, notes and
//! names. [`open`] walks the index and copies those pieces into bundles, and a [`GameReader`] turns
//! them into scoresheets. No offset or length in a file is trusted.

mod board;
mod chessbase;
mod file_names;
mod part;
mod scid;
mod strings;

use std::io;

use encoding_rs::Encoding;

pub(crate) use self::file_names::{BaseFormat, PartName, PartRole};
pub(crate) use self::part::Part;
use self::strings::StringDecoder;
use super::bundle::{Bundle, BundleKind, Bundler, Fields};
use super::finding::{FileType, Finding, Reading, Sink};
use super::scoresheet::Composer;
use super::text::TagTest;
use crate::notation::Dialect;
use crate::record::{Date, Outcome, Problem, ProblemKind, Skip, Tags, Unsupported};
use crate::rules::Setup;

/// The files of one base.
pub(crate) trait Parts {
    /// The base's name, without its folder and extension.
    fn name(&self) -> &str;

    /// The part with this extension, if the base has one.
    fn open(&mut self, extension: &str) -> io::Result<Option<Part>>;
}

/// Why none of a base can be read.
pub(crate) enum OpenError {
    Io(io::Error),
    Problem(ProblemKind),
}

impl From<io::Error> for OpenError {
    fn from(error: io::Error) -> OpenError {
        OpenError::Io(error)
    }
}

/// Opens a base, to be read from its first game to its last.
pub(crate) fn open(
    format: BaseFormat,
    parts: &mut dyn Parts,
) -> Result<Box<dyn Bundler>, OpenError> {
    let mut opener = Opener { parts, problems: Vec::new() };
    let unsupported = |what: Unsupported| Err(OpenError::Problem(what.into()));
    let games: Box<dyn IndexReader> = match format {
        BaseFormat::Cbh => Box::new(chessbase::Base::open(&mut opener)?),
        BaseFormat::Si4 | BaseFormat::Si5 => Box::new(scid::Base::open(format, &mut opener)?),
        BaseFormat::Cbh2 => return unsupported(Unsupported::Format("2CBH".to_owned())),
        BaseFormat::Si3 => return unsupported(Unsupported::Format("si3".to_owned())),
        BaseFormat::Cbz => return unsupported(Unsupported::Encryption),
    };
    Ok(Box::new(OpenBase { games, problems: opener.problems, next: 0 }))
}

/// Whether a file starts as the index of a base does. An index of si5 has no signature.
pub(crate) fn is_index(head: &[u8]) -> bool {
    chessbase::has_signature(head) || head.starts_with(scid::INDEX_SIGNATURE)
}

/// Opens the parts of a base, and notes those that are missing or cut off.
struct Opener<'a> {
    parts: &'a mut dyn Parts,
    problems: Vec<ProblemKind>,
}

impl Opener<'_> {
    fn file_name(&self, extension: &str) -> String {
        format!("{}.{extension}", self.parts.name())
    }

    /// A part without which no game can be read.
    fn required(&mut self, extension: &str) -> Result<Part, OpenError> {
        let part = self.parts.open(extension)?;
        part.ok_or_else(|| OpenError::Problem(ProblemKind::MissingPart(self.file_name(extension))))
    }

    /// A part without which the games lack their names or their notes.
    fn expected(&mut self, extension: &str) -> io::Result<Option<Part>> {
        let part = self.parts.open(extension)?;
        if part.is_none() {
            self.problems.push(ProblemKind::ReadWithoutPart(self.file_name(extension)));
        }
        Ok(part)
    }

    /// The problem to report if a game turns out to have a name that a part lacks. There is none if
    /// that part has been reported already.
    fn lack_of_names(&self, extension: &str) -> Option<Problem> {
        let name = self.file_name(extension);
        let is_reported = self.problems.iter().any(|kind| kind.lacking_part() == Some(&name));
        (!is_reported).then(|| Problem::new(ProblemKind::CorruptPart(name)))
    }

    fn report_corrupt(&mut self, extension: &str) {
        self.problems.push(ProblemKind::CorruptPart(self.file_name(extension)));
    }
}

/// The index of a base, with the parts that it points into.
trait IndexReader {
    fn kind(&self) -> BundleKind;

    /// How many records the index has, deleted ones included.
    fn records(&self) -> u64;

    /// Adds the game of a record, counted from 0, unless it is deleted or is no game.
    fn add_record(&mut self, number: u64, bundle: &mut Bundle) -> io::Result<()>;
}

struct OpenBase {
    games: Box<dyn IndexReader>,
    problems: Vec<ProblemKind>,
    next: u64,
}

impl Bundler for OpenBase {
    fn kind(&self) -> BundleKind {
        self.games.kind()
    }

    fn share_read(&self) -> Option<f64> {
        Some(self.next as f64 / self.games.records().max(1) as f64)
    }

    fn add_next(&mut self, bundle: &mut Bundle) -> io::Result<bool> {
        for kind in self.problems.drain(..) {
            bundle.report(Problem::new(kind));
        }
        if self.next < self.games.records() {
            self.games.add_record(self.next, bundle)?;
            self.next += 1;
        }
        Ok(self.next < self.games.records())
    }
}

/// The problem of a record, counted from 0, that points outside a part.
fn outside_part(number: u64, extension: &str) -> Problem {
    Problem::new(ProblemKind::OutsidePart { game: number + 1, extension: extension.to_owned() })
}

/// Turns the games of a bundle into records. It reuses its memory from game to game.
pub(super) struct GameReader<'a> {
    composer: Composer,
    chosen: Option<&'static Encoding>,
    is_wanted: Option<TagTest<'a>>,
    tree: chessbase::MoveTree,
}

impl<'a> GameReader<'a> {
    pub fn new(reading: Reading, is_wanted: Option<TagTest<'a>>) -> GameReader<'a> {
        let chosen = reading.encoding.filter(|encoding| encoding.is_ascii_compatible());
        GameReader { composer: Composer::default(), chosen, is_wanted, tree: Default::default() }
    }

    pub fn read_chessbase(
        &mut self,
        mut fields: Fields<'_>,
        code_page: &'static Encoding,
        found: Sink<'_>,
    ) {
        let mut decoder = StringDecoder::new(self.chosen.unwrap_or(code_page));
        let game = chessbase::StoredGame::of(&mut fields);
        self.composer.clear();
        game.add_tags(&mut self.composer.sheet.tags, &mut decoder);
        let finding = self
            .finish(|reader| game.compose(&mut reader.composer, &mut reader.tree, &mut decoder));
        found(finding, FileType { format: "cbh", encoding: decoder.encoding_used().name() });
    }

    pub fn read_scid(
        &mut self,
        mut fields: Fields<'_>,
        format: &'static str,
        code_page: &'static Encoding,
        found: Sink<'_>,
    ) {
        let mut decoder = StringDecoder::new(self.chosen.unwrap_or(code_page));
        let mut game = scid::StoredGame::of(&mut fields);
        self.composer.clear();
        game.add_tags(&mut self.composer.sheet, &mut decoder);
        let finding = self.finish(|reader| game.compose(&mut reader.composer, &mut decoder));
        found(finding, FileType { format, encoding: decoder.encoding_used().name() });
    }

    /// Unless the tags rule the game out, adds its moves with `compose`, which gives their start.
    fn finish(&mut self, compose: impl FnOnce(&mut Self) -> Result<Setup, ProblemKind>) -> Finding {
        if self.is_wanted.is_some_and(|is_wanted| !is_wanted(&self.composer.sheet.tags)) {
            return Finding::Skipped(Skip::Unwanted);
        }
        match compose(self) {
            Ok(start) => self.composer.finish(start, Dialect::CHESS, None),
            Err(kind) => Finding::Rejected(Problem::new(kind)),
        }
    }
}

/// A big-endian number of up to four bytes.
fn big_endian(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0, |number, &byte| number << 8 | u32::from(byte))
}

/// The little-endian number in the four bytes at an offset, or 0 if the bytes end before that.
fn little_endian(bytes: &[u8], offset: usize) -> u32 {
    bytes.get(offset..).and_then(<[u8]>::first_chunk).map_or(0, |four| u32::from_le_bytes(*four))
}

/// Adds a date that is stored as `year << 9 | month << 5 | day`, unless its year is unknown.
fn add_date(tags: &mut Tags, name: &str, packed: u32) {
    let (year, month, day) = (packed >> 9 & 0xFFF, packed >> 5 & 15, packed & 31);
    if let Some(date) = Date::from_number(year * 10_000 + month * 100 + day).filter(|_| year > 0) {
        tags.push(name, &date.to_pgn());
    }
}

/// Adds a number, unless it is 0, which stands for none.
fn add_number(tags: &mut Tags, name: &str, number: u32) {
    if number > 0 {
        tags.push(name, itoa::Buffer::new().format(number));
    }
}

fn add_result(tags: &mut Tags, result: Outcome) {
    tags.push("Result", result.token());
}

/// The ECO code with this number, where A00 is 0 and E99 is 499.
fn eco_code(number: u32) -> Option<String> {
    let letter = *b"ABCDE".get(number as usize / 100)?;
    let digit = |value: u32| b'0' + (value % 10) as u8;
    Some([letter, digit(number / 10), digit(number)].map(char::from).into_iter().collect())
}
