//! Reads a stored segment, loading each part when it is first wanted.

use std::sync::OnceLock;

use strum::VariantArray;

use super::column::Texts;
use super::copies::Patches;
use super::{Column, CopyKeys, Dictionary, Duplicate, Numbers, Signature, Signed, postings};
use crate::error::{Error, Fault, Result};
use crate::record::GameId;
use crate::record::line::Line;
use crate::rules::{Game, Key};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SegmentId(pub u32);

/// What a segment covers. Segments' ranges of ids never overlap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extent {
    pub first: GameId,
    pub last: GameId,
    pub games: u32,
    pub xiangqi_games: u32,
    pub old_versions: u32,
    pub positions: u32,
    pub blocks: u32,
}

impl Extent {
    /// Whether its range has one of some ids, which are in order.
    pub fn has_any(&self, ids: &[GameId]) -> bool {
        ids.get(ids.partition_point(|&id| id < self.first)).is_some_and(|&id| id <= self.last)
    }
}

/// The number of one of a segment's blobs: the columns, the dictionaries, the copies, the tags,
/// the blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part(pub u16);

/// Some parts of a segment, with their bytes.
pub type Parts = Vec<(Part, Vec<u8>)>;

impl Part {
    /// See `query/overview.rs`.
    pub const OVERVIEWS: [Part; 4] = [Part(53), Part(54), Part(55), Part(56)];
    /// For each place in the players' dictionary, how many current records have it.
    pub(super) const APPEARANCES: Part = Part(57);
    pub(super) const TAG_NAMES: Part = Part(58);
    /// For each place in the players' dictionary, a hash of the surname.
    pub(super) const SURNAMES: Part = Part(61);
    /// A part of the whole index, and of no one segment. See `query/leaders.rs`.
    pub const LEADERS: Part = Part(59);
    /// This and the next two depend on other segments' games too. A segment has it once its
    /// records have been grouped. See `copies/voice.rs`.
    pub const VOICES: Part = Part(52);
    pub const MERGED: Part = Part(62);
    pub const COPIES: Part = Part(63);

    pub(super) fn of_column(column: Column) -> Part {
        Part(column as u16)
    }

    pub(super) fn of_dictionary(dictionary: Dictionary) -> Part {
        Part(48 + dictionary as u16)
    }

    /// The values of the tag at a place among the names, and each game's place among those.
    pub(super) fn of_tag(place: usize) -> [Part; 2] {
        [64, 65].map(|first| Part(first + 2 * place as u16))
    }

    pub(super) fn of_block(block: u32) -> Part {
        Part((block as u16).wrapping_add(128))
    }
}

/// Where segments and their games are kept.
pub trait Storage: Sync {
    /// `None` if the part is missing.
    fn part(&self, segment: SegmentId, extent: &Extent, part: Part) -> Result<Option<Vec<u8>>>;
    /// The main lines of some games, which are in order of id.
    fn lines(&self, ids: &[GameId]) -> Result<Vec<Line>>;
}

pub struct Segment<'a> {
    pub id: SegmentId,
    pub extent: Extent,
    pub(super) storage: &'a dyn Storage,
    columns: [OnceLock<Numbers>; Column::COUNT],
    dictionaries: [OnceLock<Texts>; Dictionary::VARIANTS.len()],
    /// Present if the columns are to give each game the facts that its copies agree on.
    patches: Option<OnceLock<Patches>>,
}

fn cached<T>(cell: &OnceLock<T>, load: impl FnOnce() -> Result<T>) -> Result<&T> {
    cell.get().map_or_else(|| load().map(|loaded| cell.get_or_init(|| loaded)), Ok)
}

impl<'a> Segment<'a> {
    pub fn new(id: SegmentId, extent: Extent, storage: &'a dyn Storage) -> Segment<'a> {
        let (columns, dictionaries) = Default::default();
        Segment { id, extent, storage, columns, dictionaries, patches: None }
    }

    /// The same segment with nothing loaded. What is read through it is freed with it.
    pub fn reopened(&self) -> Segment<'a> {
        Segment::new(self.id, self.extent, self.storage)
    }

    /// As [`Segment::reopened`], but it stays merged if it is.
    pub fn unloaded(&self) -> Segment<'a> {
        Segment { patches: self.patches.as_ref().map(|_| OnceLock::new()), ..self.reopened() }
    }

    /// The segment with the merged facts of copies in the place of their own.
    pub fn merged(self) -> Segment<'a> {
        Segment { patches: Some(OnceLock::new()), ..self.reopened() }
    }

    pub fn games(&self) -> usize {
        self.extent.games as usize
    }

    /// How many of its games are of these kinds.
    pub fn games_of(&self, kinds: &[Game]) -> usize {
        let xiangqi = self.extent.xiangqi_games as usize;
        let of_kind = |game: &Game| match game {
            Game::Xiangqi => xiangqi,
            Game::Chess => self.games().saturating_sub(xiangqi),
        };
        kinds.iter().map(of_kind).sum()
    }

    pub fn damaged(&self) -> Error {
        Fault::Index { first: self.extent.first, last: self.extent.last }.into()
    }

    pub fn part(&self, part: Part) -> Result<Vec<u8>> {
        self.part_if_stored(part)?.ok_or_else(|| self.damaged())
    }

    pub fn part_if_stored(&self, part: Part) -> Result<Option<Vec<u8>>> {
        self.storage.part(self.id, &self.extent, part)
    }

    fn patches(&self) -> Result<Option<&Patches>> {
        let load = || Patches::unpack(&self.part(Part::MERGED)?).ok_or_else(|| self.damaged());
        self.patches.as_ref().map(|cell| cached(cell, load)).transpose()
    }

    pub fn column(&self, column: Column) -> Result<&Numbers> {
        cached(&self.columns[column as usize], || {
            let own = Numbers::unpack(self.part(Part::of_column(column))?, self.games());
            let mut numbers = own.ok_or_else(|| self.damaged())?;
            let Some(patches) = self.patches()?.filter(|patches| patches.changes(column)) else {
                return Ok(numbers);
            };
            // The patches' texts come after the segment's own.
            let offset = match column.dictionary() {
                Some(dictionary) => self.texts(dictionary)?.places() - patches.texts().places(),
                None => 0,
            };
            for (rank, number) in patches.of(column) {
                if rank >= self.games() {
                    return Err(self.damaged());
                }
                numbers.set(rank, number + offset as u32, self.games());
            }
            Ok(numbers)
        })
    }

    pub fn texts(&self, dictionary: Dictionary) -> Result<&Texts> {
        cached(&self.dictionaries[dictionary as usize], || {
            let mut bytes = self.part(Part::of_dictionary(dictionary))?;
            if let Some(patches) = self.patches()? {
                bytes.extend_from_slice(patches.texts().bytes());
            }
            Ok(Texts::unpack(bytes))
        })
    }

    /// Gives the signature of the game at a rank.
    pub fn signatures(&self, signed: Signed) -> Result<impl Fn(usize) -> Signature + use<>> {
        let bytes = self.part(signed.part())?;
        if bytes.len() != self.games() * Signature::BYTES {
            return Err(self.damaged());
        }
        Ok(move |rank: usize| Signature::read(&bytes.as_chunks().0[rank]))
    }

    /// For each of its own spellings of players, the hash of the surname that it stands for, and
    /// how many records have it.
    pub fn surnames(&self) -> Result<Vec<(u32, u32)>> {
        let hashes = self.part(Part::SURNAMES)?;
        let hashes = hashes.as_chunks().0;
        let counts = Numbers::unpack(self.part(Part::APPEARANCES)?, hashes.len());
        let counts = counts.ok_or_else(|| self.damaged())?;
        Ok((0..)
            .zip(hashes)
            .map(|(at, &hash)| (u32::from_le_bytes(hash), counts.get(at)))
            .collect())
    }

    /// Gives the id of the game at a rank.
    pub fn ids(&self) -> Result<impl Fn(usize) -> GameId + Copy> {
        let (offsets, first) = (self.column(Column::Id)?, self.extent.first);
        Ok(move |rank| GameId(first.0.wrapping_add(offsets.get(rank))))
    }

    /// Gives the keys by which the copies of the game at a rank are found.
    pub fn copy_keys(&self) -> Result<impl Fn(usize) -> CopyKeys + Copy> {
        let (stems, pairings) = (self.column(Column::Stem)?, self.column(Column::Pairing)?);
        Ok(move |rank| CopyKeys { stem: stems.get(rank), pairing: pairings.get(rank) })
    }

    /// The games of this segment that have copies anywhere, in order of rank.
    pub fn copies(&self) -> Result<Vec<Duplicate>> {
        self.copies_in(|_| true)
    }

    /// Those of [`Segment::copies`] whose group is wanted.
    pub fn copies_in(&self, is_wanted: impl Fn(GameId) -> bool) -> Result<Vec<Duplicate>> {
        let bytes = self.part(Part::COPIES)?;
        let mut copies = Vec::with_capacity(bytes.len() / size_of::<Duplicate>());
        copies.extend(Duplicate::unpack(&bytes).filter(|copy| is_wanted(copy.group)));
        if copies.iter().all(|copy| copy.rank() < self.games()) {
            Ok(copies)
        } else {
            Err(self.damaged())
        }
    }

    /// The ranks, in order, of the games that may be the first to reach a position with a key.
    pub fn candidates(&self, keys: &[Key]) -> Result<Vec<usize>> {
        let mut ranks = Vec::new();
        for &key in keys {
            let block = self.part(Part::of_block(postings::block_of(key, self.extent.blocks)))?;
            ranks.extend(postings::ranks(&block, key));
            if ranks.last().is_some_and(|&rank| rank >= self.games()) {
                return Err(self.damaged());
            }
        }
        ranks.sort_unstable();
        ranks.dedup();
        Ok(ranks)
    }
}
