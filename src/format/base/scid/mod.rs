//! Reads Scid's si4 and si5 formats. Both store a game alike, and differ in index and names.
//!
//! | Part | Holds |
//! |---|---|
//! | `.si4`, `.si5` | The index: 47 or 56 bytes for each game |
//! | `.sg4`, `.sg5` | Each game's further tags, start, moves and comments |
//! | `.sn4`, `.sn5` | Players, events, sites and rounds |

mod game;
mod index;
mod moves;
mod names;

use std::io;

use encoding_rs::Encoding;

pub(super) use self::game::StoredGame;
use self::index::IndexRecord;
use self::names::Names;
use super::strings::StringSample;
use super::{BaseFormat, IndexReader, OpenError, Opener, Part, big_endian, outside_part};
use crate::format::bundle::{Bundle, BundleKind};
use crate::format::limits;
use crate::record::{Limit, Problem, ProblemKind, Unsupported};

pub(super) const INDEX_SIGNATURE: &[u8] = b"Scid.si\0";
/// How many games are looked at to guess the code page.
const SAMPLED_GAMES: u64 = 1_000;

/// What sets the two versions apart.
struct Version {
    /// Of the index, the games and the names.
    extensions: [&'static str; 3],
    header_bytes: usize,
    record_bytes: usize,
    read_record: fn(&[u8]) -> IndexRecord,
    /// Says whether the file was whole.
    read_names: fn(&mut Names, &[u8]) -> bool,
}

const SI4: Version = Version {
    extensions: ["si4", "sg4", "sn4"],
    header_bytes: 182,
    record_bytes: 47,
    read_record: IndexRecord::of_si4,
    read_names: Names::read_sn4,
};

const SI5: Version = Version {
    extensions: ["si5", "sg5", "sn5"],
    header_bytes: 0,
    record_bytes: 56,
    read_record: IndexRecord::of_si5,
    read_names: Names::read_sn5,
};

pub(super) struct Base {
    version: &'static Version,
    index: Part,
    records: u64,
    games: Part,
    names: Names,
    /// See [`Opener::lack_of_names`].
    lack_of_names: Option<Problem>,
    code_page: &'static Encoding,
    /// The bytes of the last record of the index that was read, and then of its game.
    buffer: Vec<u8>,
}

impl Base {
    pub fn open(format: BaseFormat, opener: &mut Opener<'_>) -> Result<Base, OpenError> {
        let version = if format == BaseFormat::Si4 { &SI4 } else { &SI5 };
        let [index_extension, games_extension, names_extension] = version.extensions;
        let (mut index, mut buffer) = (opener.required(index_extension)?, Vec::new());
        let has_header = index.read(0, version.header_bytes, &mut buffer)?;
        let record_bytes = index.len().saturating_sub(version.header_bytes as u64);
        let mut records = record_bytes / version.record_bytes as u64;
        if format == BaseFormat::Si4 {
            if !has_header || !buffer.starts_with(INDEX_SIGNATURE) {
                return Err(OpenError::Problem(ProblemKind::CorruptPart(
                    opener.file_name(index_extension),
                )));
            }
            let (number, promised) =
                (big_endian(&buffer[8..10]), big_endian(&buffer[14..17]).into());
            if number != 400 {
                return Err(OpenError::Problem(
                    Unsupported::Format(format!("Scid {number}")).into(),
                ));
            } else if promised > records {
                opener.problems.push(ProblemKind::GamesMissing(promised - records));
            }
            records = records.min(promised);
        } else if !record_bytes.is_multiple_of(version.record_bytes as u64) {
            opener.report_corrupt(index_extension);
        }
        let (games, mut names) = (opener.required(games_extension)?, Names::default());
        if let Some(mut part) = opener.expected(names_extension)? {
            // Names are packed against each other, so they cannot be looked up in place.
            if part.len() > limits::WHOLE_FILE_BYTES as u64 {
                return Err(OpenError::Problem(
                    Limit::WholeFileBytes(limits::WHOLE_FILE_BYTES).into(),
                ));
            }
            let mut bytes = Vec::new();
            part.read(0, part.len() as usize, &mut bytes)?;
            if !(version.read_names)(&mut names, &bytes) {
                opener.report_corrupt(names_extension);
            }
        }
        let code_page = encoding_rs::WINDOWS_1252;
        let lack_of_names = opener.lack_of_names(names_extension);
        let mut base =
            Base { version, index, records, games, names, lack_of_names, code_page, buffer };
        base.code_page = base.guess_code_page()?;
        Ok(base)
    }

    fn guess_code_page(&mut self) -> io::Result<&'static Encoding> {
        let mut sample = StringSample::default();
        for number in 0..self.records.min(SAMPLED_GAMES) {
            let record = self.record(number)?;
            self.names.of(&record).into_iter().for_each(|name| sample.add(name));
            self.games.read(record.offset, record.length, &mut self.buffer)?;
            game::comments(&self.buffer).for_each(|comment| sample.add(comment));
        }
        Ok(sample.code_page())
    }

    fn record(&mut self, number: u64) -> io::Result<IndexRecord> {
        let &Version { header_bytes, record_bytes, read_record, .. } = self.version;
        self.index.read(
            header_bytes as u64 + number * record_bytes as u64,
            record_bytes,
            &mut self.buffer,
        )?;
        Ok(read_record(&self.buffer))
    }
}

impl IndexReader for Base {
    fn kind(&self) -> BundleKind {
        BundleKind::Scid(self.version.extensions[0], self.code_page)
    }

    fn records(&self) -> u64 {
        self.records
    }

    fn add_record(&mut self, number: u64, bundle: &mut Bundle) -> io::Result<()> {
        let record = self.record(number)?;
        if record.is_deleted {
            return Ok(());
        }
        if let Some(problem) = self.lack_of_names.take_if(|_| !self.names.has_all_of(&record)) {
            bundle.report(problem);
        }
        if self.games.read(record.offset, record.length, &mut self.buffer)? {
            let facts = record.facts.to_bytes();
            let fields = [facts.as_flattened(), &self.buffer].into_iter();
            bundle.add_game(None, fields.chain(self.names.of(&record)));
        } else {
            bundle.reject(outside_part(number, self.version.extensions[1]));
        }
        Ok(())
    }
}
