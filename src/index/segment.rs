//! Reads a stored segment, loading each part when it is first wanted.

use std::sync::OnceLock;

use strum::VariantArray;

use super::column::Texts;
use super::copies::Patches;
use super::{
    Column, CopyKeys, Dictionary, Duplicate, Numbers, Part, Signature, SignatureKind,
    SpellingColumn, postings,
};
use crate::error::{Error, Fault, Result};
use crate::record::{Fact, GameId};
use crate::rules::{Game, Key, Move, Setup};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

/// Where segments and their games are kept.
pub trait Storage: Sync {
    /// `None` if the part is missing.
    fn part(&self, segment: SegmentId, extent: &Extent, part: Part) -> Result<Option<Vec<u8>>>;
    /// A record's start, and its main line.
    fn main_line(&self, id: GameId) -> Result<(Setup, Vec<Move>)>;
    /// When a user last edited a fact of a record. A later edit gives a greater number.
    fn edit_time(&self, id: GameId, fact: Fact) -> Result<i128>;
}

pub struct Segment<'a> {
    pub id: SegmentId,
    pub extent: Extent,
    pub(super) storage: &'a dyn Storage,
    columns: [OnceLock<Numbers>; Column::COUNT],
    dictionaries: [OnceLock<Texts>; Dictionary::VARIANTS.len()],
    /// Present if the columns of numbers are to give each record the facts of its whole game.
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

    pub(super) fn stored_patches(&self) -> Result<Patches> {
        Patches::unpack(&self.part(Part::MergedFacts)?).ok_or_else(|| self.damaged())
    }

    fn patches(&self) -> Result<Option<&Patches>> {
        self.patches.as_ref().map(|cell| cached(cell, || self.stored_patches())).transpose()
    }

    /// Each merged fact that differs from the own one of a game's best record, as its rank, the
    /// column, the number and the text.
    pub fn merged_facts(&self) -> Result<Vec<(usize, Column, u32, String)>> {
        let patches = self.stored_patches()?;
        let of_column = |&column: &Column| {
            let patches = &patches;
            let text =
                move |number| column.dictionary().map_or("", |_| patches.texts().get(number));
            patches
                .of(column)
                .map(move |(rank, number)| (rank, column, number, text(number).to_owned()))
        };
        Ok(Column::VARIANTS.iter().flat_map(of_column).collect())
    }

    pub fn column(&self, column: Column) -> Result<&Numbers> {
        cached(&self.columns[column as usize], || {
            let own = Numbers::unpack(self.part(Part::Column(column))?, self.games());
            let mut numbers = own.ok_or_else(|| self.damaged())?;
            // A game is found by the texts of any of its records, so those stay as they are.
            let patches = if column.dictionary().is_none() { self.patches()? } else { None };
            for (rank, number) in patches.into_iter().flat_map(|patches| patches.of(column)) {
                if rank >= self.games() {
                    return Err(self.damaged());
                }
                numbers.set(rank, number, self.games());
            }
            Ok(numbers)
        })
    }

    pub fn texts(&self, dictionary: Dictionary) -> Result<&Texts> {
        cached(&self.dictionaries[dictionary as usize], || {
            self.part(Part::Dictionary(dictionary)).map(Texts::unpack)
        })
    }

    /// Gives the signature of the game at a rank.
    pub fn signatures(&self, signed: SignatureKind) -> Result<impl Fn(usize) -> Signature + use<>> {
        let bytes = self.part(Part::Signatures(signed))?;
        if bytes.len() != self.games() * Signature::BYTES {
            return Err(self.damaged());
        }
        Ok(move |rank: usize| Signature::read(&bytes.as_chunks().0[rank]))
    }

    /// A number for each place in the players' dictionary. The list is empty if all are 0.
    pub fn spelling_column(&self, column: SpellingColumn) -> Result<Vec<u32>> {
        let bytes = self.part(Part::Spellings(column))?;
        Ok(bytes.as_chunks().0.iter().map(|&number| u32::from_le_bytes(number)).collect())
    }

    pub fn letter_pairs(&self) -> Result<Vec<u64>> {
        let bytes = self.part(Part::LetterPairs)?;
        Ok(bytes.as_chunks().0.iter().map(|&bits| u64::from_le_bytes(bits)).collect())
    }

    pub fn is_grouped(&self) -> Result<bool> {
        Ok(self.part(Part::Copies)? != Duplicate::NOT_GROUPED)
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
        let bytes = self.part(Part::Copies)?;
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
            let block =
                self.part(Part::Postings(postings::block_of(key, self.extent.blocks) as u16))?;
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
