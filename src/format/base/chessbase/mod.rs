//! Reads ChessBase's CBH format. Numbers are big-endian, except in the files of names.
//!
//! | Part | Holds |
//! |---|---|
//! | `.cbh` | The index: 46 bytes for each game |
//! | `.cbg`, `.cba` | Each game's moves, and its notes |
//! | `.cbp`, `.cbt`, `.cbc`, `.cbs` | Players, tournaments, annotators and sources |
//! | `.cbj` | Longer offsets, for parts of more than 4 GiB |

mod byte_tables;
mod game;
mod move_codes;
mod moves;
mod notes;
mod signs;
mod start;

use std::io;

use encoding_rs::Encoding;

pub(super) use self::game::StoredGame;
pub(super) use self::moves::MoveTree;
use super::strings::StringSample;
use super::{IndexReader, OpenError, Opener, Part, big_endian, little_endian, outside_part};
use crate::format::bundle::{Bundle, BundleKind};
use crate::format::limits;
use crate::format::native::before_zero;
use crate::record::{Problem, ProblemKind};

/// The size of the index's header, and of each of its records.
const RECORD_BYTES: usize = 46;
const TEXT_ENTRY: u8 = 1 << 1;
const DELETED: u8 = 1 << 7;
/// How many games are looked at to guess the code page.
const SAMPLED_GAMES: u64 = 1_000;

pub(super) fn has_signature(head: &[u8]) -> bool {
    matches!(head, [0, 0, 0x2C | 0x24, 0, 0x2E, 1 | 5, ..])
}

/// A file of names, whose records all have one size.
struct NameFile {
    part: Part,
    first: u64,
    record_bytes: u64,
}

impl NameFile {
    const SIGNATURE: u32 = 1_234_567_890;
    /// Each record starts with the links of a search tree.
    const LINK_BYTES: u64 = 9;

    /// Opens a part whose records have at least `data_bytes`.
    fn open(
        opener: &mut Opener<'_>,
        extension: &str,
        data_bytes: u32,
        part: Option<Part>,
    ) -> io::Result<Option<NameFile>> {
        let Some(mut part) = part.map(Part::for_names) else { return Ok(None) };
        let mut header = Vec::new();
        part.read(0, 28, &mut header)?;
        let [records, signature, size, padding] =
            [0, 8, 12, 24].map(|at| little_endian(&header, at));
        let (first, record_bytes) = (28 + u64::from(padding), Self::LINK_BYTES + u64::from(size));
        let has_header = signature == Self::SIGNATURE && size >= data_bytes && size < 1 << 16;
        if !has_header || part.len() < first + u64::from(records) * record_bytes {
            opener.report_corrupt(extension);
        }
        Ok(has_header.then_some(NameFile { part, first, record_bytes }))
    }

    /// Reads the start of a record's data. `out` is left empty if there is no such record.
    fn read(
        file: &mut Option<NameFile>,
        number: &[u8],
        length: usize,
        out: &mut Vec<u8>,
    ) -> io::Result<()> {
        out.clear();
        if let Some(NameFile { part, first, record_bytes }) = file {
            let offset = *first + u64::from(big_endian(number)) * *record_bytes + Self::LINK_BYTES;
            part.read(offset, length, out)?;
        }
        Ok(())
    }
}

/// The bytes that the parts hold for one game.
#[derive(Default)]
struct Pieces {
    record: Vec<u8>,
    moves: Vec<u8>,
    notes: Vec<u8>,
    players: [Vec<u8>; 2],
    tournament: Vec<u8>,
    annotator: Vec<u8>,
    source: Vec<u8>,
    /// The index points to notes that the `.cba` does not hold.
    lacks_notes: bool,
}

impl Pieces {
    /// White's last and first name, Black's, the event, the site, the annotator and the source.
    fn names(&self) -> [&[u8]; 8] {
        let [white, black] = &self.players;
        let fields = [
            (white, 0..30),
            (white, 30..50),
            (black, 0..30),
            (black, 30..50),
            (&self.tournament, 0..40),
            (&self.tournament, 40..70),
            (&self.annotator, 0..45),
            (&self.source, 0..25),
        ];
        fields.map(|(data, range)| before_zero(data.get(range).unwrap_or_default()))
    }
}

/// What a record of the index turned out to be.
enum RecordKind {
    Game,
    NoGame,
    /// Its moves lie outside the `.cbg`.
    Lost,
}

pub(super) struct Base {
    index: Part,
    moves: Part,
    notes: Option<Part>,
    long_offsets: Option<Part>,
    players: Option<NameFile>,
    tournaments: Option<NameFile>,
    annotators: Option<NameFile>,
    sources: Option<NameFile>,
    /// For the players. See [`Opener::lack_of_names`].
    lack_of_names: Option<Problem>,
    code_page: &'static Encoding,
    pieces: Pieces,
}

impl Base {
    pub fn open(opener: &mut Opener<'_>) -> Result<Base, OpenError> {
        let (mut index, mut header) = (opener.required("cbh")?, Vec::new());
        if !index.read(0, RECORD_BYTES, &mut header)? || !has_signature(&header) {
            return Err(OpenError::Problem(ProblemKind::CorruptPart(opener.file_name("cbh"))));
        }
        let (moves, notes) = (opener.required("cbg")?, opener.expected("cba")?);
        let mut names = |extension, data_bytes, is_expected| {
            let part = if is_expected {
                opener.expected(extension)?
            } else {
                opener.parts.open(extension)?
            };
            NameFile::open(opener, extension, data_bytes, part)
        };
        let (players, tournaments) = (names("cbp", 50, true)?, names("cbt", 74, true)?);
        let (annotators, sources) = (names("cbc", 45, true)?, names("cbs", 25, false)?);
        let longest = moves.len().max(notes.as_ref().map_or(0, Part::len));
        let long_offsets =
            if longest > u32::MAX.into() { Some(opener.required("cbj")?) } else { None };
        let mut base = Base {
            index,
            moves,
            notes,
            long_offsets,
            players,
            tournaments,
            annotators,
            sources,
            lack_of_names: opener.lack_of_names("cbp"),
            code_page: encoding_rs::WINDOWS_1252,
            pieces: Pieces::default(),
        };
        let promised = u64::from(big_endian(&header[6..10])).saturating_sub(1);
        if promised > base.records() {
            opener.problems.push(ProblemKind::GamesMissing(promised - base.records()));
        }
        base.code_page = base.guess_code_page()?;
        Ok(base)
    }

    fn guess_code_page(&mut self) -> io::Result<&'static Encoding> {
        let mut sample = StringSample::default();
        for number in 0..self.records().min(SAMPLED_GAMES) {
            if let RecordKind::Game = self.load(number)? {
                self.pieces.names().into_iter().for_each(|name| sample.add(name));
                notes::texts(&self.pieces.notes).for_each(|text| sample.add(text));
            }
        }
        Ok(sample.code_page())
    }

    /// Where the moves and the notes of the record that was just read begin.
    fn offsets(&mut self, number: u64) -> io::Result<[u64; 2]> {
        if let Some(part) = &mut self.long_offsets {
            let mut bytes = Vec::new();
            part.read(0, 32, &mut bytes)?;
            let size = u64::from(little_endian(&bytes, 4));
            if size >= 38 && part.read(32 + number.saturating_mul(size), 38, &mut bytes)? {
                let half = |at: usize| u64::from(big_endian(&bytes[at..at + 4]));
                return Ok([30, 12].map(|at| half(at) << 32 | half(at + 4)));
            }
        }
        Ok([1, 5].map(|at| big_endian(&self.pieces.record[at..at + 4]).into()))
    }

    /// Reads everything about a record into `pieces`.
    fn load(&mut self, number: u64) -> io::Result<RecordKind> {
        self.index.read(
            (number + 1) * RECORD_BYTES as u64,
            RECORD_BYTES,
            &mut self.pieces.record,
        )?;
        if self.pieces.record[0] & (TEXT_ENTRY | DELETED) != 0 {
            return Ok(RecordKind::NoGame);
        }
        let [moves_at, notes_at] = self.offsets(number)?;
        let Pieces { record, moves, notes, players, tournament, annotator, source, lacks_notes } =
            &mut self.pieces;
        if !read_sized(&mut self.moves, moves_at, 1..4, moves)? {
            return Ok(RecordKind::Lost);
        }
        notes.clear();
        *lacks_notes = match &mut self.notes {
            Some(part) if notes_at > 0 => !read_sized(part, notes_at, 10..14, notes)?,
            _ => false,
        };
        NameFile::read(&mut self.players, &record[9..12], 50, &mut players[0])?;
        NameFile::read(&mut self.players, &record[12..15], 50, &mut players[1])?;
        NameFile::read(&mut self.tournaments, &record[15..18], 74, tournament)?;
        NameFile::read(&mut self.annotators, &record[18..21], 45, annotator)?;
        NameFile::read(&mut self.sources, &record[21..24], 25, source)?;
        Ok(RecordKind::Game)
    }
}

/// Reads a record whose header ends with the size of the whole record, in the bytes `size`.
fn read_sized(
    part: &mut Part,
    offset: u64,
    size: std::ops::Range<usize>,
    out: &mut Vec<u8>,
) -> io::Result<bool> {
    if !part.read(offset, size.end, out)? {
        return Ok(false);
    }
    let length = big_endian(&out[size.clone()]) as usize;
    out.clear();
    Ok((size.end..=limits::GAME_BYTES).contains(&length) && part.read(offset, length, out)?)
}

impl IndexReader for Base {
    fn kind(&self) -> BundleKind {
        BundleKind::ChessBase(self.code_page)
    }

    fn records(&self) -> u64 {
        self.index.len() / RECORD_BYTES as u64 - 1
    }

    fn add_record(&mut self, number: u64, bundle: &mut Bundle) -> io::Result<()> {
        match self.load(number)? {
            RecordKind::NoGame => (),
            RecordKind::Lost => bundle.reject(outside_part(number, "cbg")),
            RecordKind::Game => {
                let pieces = &self.pieces;
                if let Some(problem) =
                    self.lack_of_names.take_if(|_| pieces.players.iter().any(Vec::is_empty))
                {
                    bundle.report(problem);
                }
                if pieces.lacks_notes {
                    bundle.report(outside_part(number, "cba"));
                }
                let game = StoredGame {
                    facts: &pieces.record[24..37],
                    event_date: pieces.tournament.get(70..74).unwrap_or_default(),
                    moves: &pieces.moves,
                    notes: &pieces.notes,
                    names: pieces.names(),
                };
                bundle.add_game(None, game.fields());
            }
        }
        Ok(())
    }
}
