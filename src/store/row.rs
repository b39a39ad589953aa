//! A record in its stored form, with the hashes that identify and guard it.

use std::borrow::Cow;
use std::io::Write;
use std::sync::Arc;

use bytes::Bytes;
use serde::Serializer;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::SourceId;
use crate::arena::{self, Arena};
use crate::format::FileType;
use crate::log::Digest;
use crate::record::{Date, Facts, GameId, Parts, Tags, Tree};
use crate::rules::Game;

thread_local! {
    /// For all that is kept until its row has been written.
    static ARENA: Arena = Arena::default();
}

/// Most records have this format and this encoding, which are stored as empty texts.
pub(super) const USUAL_FORMAT: &str = "pgn";
pub(super) const USUAL_ENCODING: &str = "UTF-8";

/// The columns that come from the game itself, borrowed from a [`Row`] or from SQLite.
#[derive(Clone, Copy)]
pub(super) struct ContentColumns<'a> {
    pub game: i64,
    pub result: i64,
    pub start: &'a [u8],
    pub moves: &'a [u8],
    pub notes: &'a [u8],
    pub damage: &'a [u8],
    pub tags: &'a [u8],
}

/// A record's own columns, ready to store. They are made on the reading threads.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    game: Game,
    result: u8,
    /// The start, the moves, the notes, the damage and the tags, joined, and where each ends.
    bytes: Bytes,
    ends: [u32; 5],
    pub(super) moves_hash: u64,
    pub digest: Digest,
    pub derived: Derived,
}

/// The columns that follow from the record and its edits. They serve the SQL views.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Derived {
    /// These two are JSON, or empty.
    pub facts: Bytes,
    pub edited: Bytes,
    /// The opening's number, or 0.
    pub opening: u32,
    /// If a user has made notes: a checksum, then the tree's notes with the user's among them.
    pub annotated: Option<Box<[u8]>>,
}

/// Where a record was found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Origin {
    pub source: SourceId,
    pub member: Option<Arc<str>>,
    pub chunk: u32,
    /// The game's place in its file or member.
    pub place: u32,
    pub format: Cow<'static, str>,
    pub encoding: Cow<'static, str>,
    /// For an old version of a game, the id that the game has now.
    pub superseded: Option<GameId>,
}

impl Origin {
    /// The format and the encoding, as their columns have them.
    pub(super) fn stored_type(&self) -> [&str; 2] {
        [(&*self.format, USUAL_FORMAT), (&*self.encoding, USUAL_ENCODING)]
            .map(|(own, usual)| if own == usual { "" } else { own })
    }
    pub fn new(
        source: SourceId,
        member: Option<Arc<str>>,
        chunk: u32,
        place: u32,
        file_type: FileType,
    ) -> Origin {
        let (format, encoding) = (file_type.format.into(), file_type.encoding.into());
        Origin { source, member, chunk, place, format, encoding, superseded: None }
    }
}

pub(super) fn moves_hash(game: i64, start: &[u8], moves: &[u8]) -> u64 {
    xxh3_64_with_seed(moves, xxh3_64_with_seed(start, game as u64))
}

impl ContentColumns<'_> {
    pub fn digest(&self, moves_hash: u64) -> Digest {
        let seed = moves_hash ^ (self.result as u64) << 1 ^ u64::from(self.damage.is_empty());
        Digest(xxh3_64_with_seed(self.tags, xxh3_64_with_seed(self.notes, seed)) as i64)
    }
}

/// The high half guards the moves alone, which are all that most searches read. `numbers` and
/// `texts` are the columns that the digest leaves out.
pub(super) fn checksum(
    moves_hash: u64,
    digest: Digest,
    numbers: [i64; 5],
    texts: [&[u8]; 4],
) -> i64 {
    let seed = xxh3_64_with_seed(numbers.map(i64::to_le_bytes).as_flattened(), digest.0 as u64);
    let rest = texts.iter().fold(seed, |seed, text| xxh3_64_with_seed(text, seed));
    (moves_hash & 0xFFFF_FFFF_0000_0000 | rest >> 32) as i64
}

impl Row {
    pub fn of(record: &Parts, derived: Derived) -> Row {
        let mut ends = [0; 5];
        let write = |bytes: &mut Vec<u8>| {
            if !record.start.is_usual() {
                write!(bytes, "{}", record.start).expect("memory takes any text");
            }
            ends[0] = bytes.len() as u32;
            record.tree.write_main_line(bytes);
            ends[1] = bytes.len() as u32;
            record.tree.write_notes(bytes);
            ends[2] = bytes.len() as u32;
            if let Some(damage) = &record.damage {
                serde_json::to_writer(&mut *bytes, damage).expect("a problem has no odd keys");
            }
            ends[3] = bytes.len() as u32;
            record.tags.write_json(bytes);
            ends[4] = bytes.len() as u32;
        };
        let bytes = ARENA.with(|arena| arena.keep(write));

        let (game, result) = (record.start.game, record.result as u8);
        let mut row = Row { game, result, bytes, ends, moves_hash: 0, digest: Digest(0), derived };
        let content = row.content();
        let moves_hash = moves_hash(content.game, content.start, content.moves);
        (row.digest, row.moves_hash) = (content.digest(moves_hash), moves_hash);
        row
    }

    /// A hash of the start and the main line alone.
    pub fn moves_key(&self) -> u32 {
        (self.moves_hash >> 32) as u32
    }

    /// Stops sharing memory with the rows that were made beside it.
    pub fn detach(&mut self) {
        [&mut self.bytes, &mut self.derived.facts].into_iter().for_each(arena::detach);
    }

    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    pub fn tags(&self) -> Tags {
        serde_json::from_slice(self.content().tags).unwrap_or_default()
    }

    pub(super) fn content(&self) -> ContentColumns<'_> {
        let [start, moves, notes, damage, tags] = self.ends.map(|end| end as usize);
        ContentColumns {
            game: self.game as i64,
            result: self.result.into(),
            start: &self.bytes[..start],
            moves: &self.bytes[start..moves],
            notes: &self.bytes[moves..notes],
            damage: &self.bytes[notes..damage],
            tags: &self.bytes[damage..tags],
        }
    }

    pub(super) fn checksum(&self, id: GameId, origin: &Origin) -> i64 {
        let superseded = origin.superseded.map_or(0, |id| id.0);
        let numbers =
            [id.0, origin.source.0, origin.chunk, origin.place, superseded].map(i64::from);
        let member = origin.member.as_deref().unwrap_or_default();
        let texts = [
            member.as_bytes(),
            origin.format.as_bytes(),
            origin.encoding.as_bytes(),
            self.content().damage,
        ];
        checksum(self.moves_hash, self.digest, numbers, texts)
    }
}

pub(super) fn annotated_checksum(moves: &[u8], notes: &[u8]) -> [u8; 8] {
    xxh3_64_with_seed(notes, xxh3_64_with_seed(moves, 0)).to_le_bytes()
}

impl Derived {
    /// From a record as its file has it, the edits in force, and the facts after those edits.
    pub fn of(written: &Parts, edits: &Tags, facts: &Facts<'_>, opening: u32) -> Derived {
        let tags = &written.tags;
        let ([red, black], date) = (facts.players, facts.date.map(Date::spell_pgn));
        let compared = [
            ("red", red, tags.get("Red").or_else(|| tags.get("White"))),
            ("black", black, tags.get("Black")),
            ("result", Some(facts.result.token()), Some(written.result.token())),
            ("date", date.as_deref(), tags.get("Date")),
            ("event", facts.event, tags.get("Event")),
            ("site", facts.site, tags.get("Site")),
            ("title", facts.title, tags.get("Title")),
        ];
        let differing = compared.into_iter().filter_map(|(name, fact, plain)| {
            let (fact, plain) = (fact.unwrap_or_default(), plain.unwrap_or_default());
            // Most facts are the very text of their tag.
            (!std::ptr::eq(fact, plain) && fact != plain).then_some((name, fact))
        });
        Derived { facts: json(differing), edited: json(edits.iter()), opening, annotated: None }
    }

    /// The same for a record whose tree, with a user's notes in it, is this one.
    pub fn with_annotated(self, tree: &Tree) -> Derived {
        let (mut moves, mut notes) = (Vec::new(), Vec::new());
        tree.write_main_line(&mut moves);
        tree.write_notes(&mut notes);
        let annotated = [&annotated_checksum(&moves, &notes)[..], &notes].concat();
        Derived { annotated: Some(annotated.into()), ..self }
    }
}

/// Some names with their values as an object, unless there are none.
fn json<'a>(pairs: impl Iterator<Item = (&'a str, &'a str)>) -> Bytes {
    let mut pairs = pairs.peekable();
    if pairs.peek().is_none() {
        return Bytes::new();
    }
    let write = |bytes: &mut Vec<u8>| {
        serde_json::Serializer::new(bytes).collect_map(pairs).expect("memory takes any text")
    };
    ARENA.with(|arena| arena.keep(write))
}
