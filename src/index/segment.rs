//! Reads a stored segment, loading each part when it is first wanted.

use std::sync::OnceLock;

use super::{Column, Dictionary, Duplicate, Numbers, Texts, postings};
use crate::error::{Error, Result};
use crate::record::GameId;
use crate::rules::{Game, Key};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SegmentId(pub u32);

/// What a segment covers. Segments' ranges of ids never overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    pub first: GameId,
    pub last: GameId,
    pub games: u32,
    pub xiangqi_games: u32,
    pub positions: u32,
    pub blocks: u32,
}

/// The number of one of a segment's blobs: the columns, the dictionaries, the copies, the blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part(pub u16);

impl Part {
    pub const COPIES: Part = Part(63);

    pub(super) fn of_dictionary(dictionary: Dictionary) -> Part {
        Part(48 + dictionary as u16)
    }

    pub(super) fn of_block(block: u32) -> Part {
        Part((block as u16).wrapping_add(64))
    }
}

/// Where segments are kept.
pub trait Parts: Sync {
    fn part(&self, segment: SegmentId, part: Part) -> Result<Option<Vec<u8>>>;
}

pub struct Segment<'a> {
    pub id: SegmentId,
    pub extent: Extent,
    parts: &'a dyn Parts,
    columns: [OnceLock<Numbers>; Column::COUNT],
    dictionaries: [OnceLock<Texts>; 3],
}

fn cached<T>(cell: &OnceLock<T>, load: impl FnOnce() -> Result<T>) -> Result<&T> {
    cell.get().map_or_else(|| load().map(|loaded| cell.get_or_init(|| loaded)), Ok)
}

impl<'a> Segment<'a> {
    pub fn new(id: SegmentId, extent: Extent, parts: &'a dyn Parts) -> Segment<'a> {
        Segment { id, extent, parts, columns: Default::default(), dictionaries: Default::default() }
    }

    pub fn games(&self) -> usize {
        self.extent.games as usize
    }

    /// How many of its games are of these kinds.
    pub fn games_of(&self, kinds: &[Game]) -> usize {
        let xiangqi = self.extent.xiangqi_games as usize;
        kinds
            .iter()
            .map(
                |&game| {
                    if game == Game::Xiangqi {
                        xiangqi
                    } else {
                        self.games().saturating_sub(xiangqi)
                    }
                },
            )
            .sum()
    }

    fn corrupt(&self, part: Part) -> Error {
        Error::Corrupt(format!(
            "part {} of index segment {} is missing or malformed",
            part.0, self.id.0
        ))
    }

    fn load(&self, part: Part) -> Result<Vec<u8>> {
        self.parts.part(self.id, part)?.ok_or_else(|| self.corrupt(part))
    }

    pub fn column(&self, column: Column) -> Result<&Numbers> {
        let part = Part(column as u16);
        let load =
            || Numbers::unpack(self.load(part)?, self.games()).ok_or_else(|| self.corrupt(part));
        cached(&self.columns[column as usize], load)
    }

    pub fn texts(&self, dictionary: Dictionary) -> Result<&Texts> {
        let load = || self.load(Part::of_dictionary(dictionary)).map(Texts::unpack);
        cached(&self.dictionaries[dictionary as usize], load)
    }

    /// Gives the id of the game at a rank.
    pub fn ids(&self) -> Result<impl Fn(usize) -> GameId + Copy> {
        let (offsets, first) = (self.column(Column::Id)?, self.extent.first);
        Ok(move |rank| GameId(first.0.wrapping_add(offsets.get(rank))))
    }

    /// The games of this segment that have copies anywhere, in order of rank.
    pub fn copies(&self) -> Result<Vec<Duplicate>> {
        let copies =
            Duplicate::unpack(&self.parts.part(self.id, Part::COPIES)?.unwrap_or_default());
        if copies.iter().all(|copy| copy.rank < self.extent.games) {
            Ok(copies)
        } else {
            Err(self.corrupt(Part::COPIES))
        }
    }

    /// The ranks, in order, of the games that may be the first to reach a position with a key.
    pub fn candidates(&self, keys: &[Key]) -> Result<Vec<usize>> {
        let mut ranks = Vec::new();
        for &key in keys {
            let part = Part::of_block(postings::block_of(key, self.extent.blocks));
            ranks.extend(postings::ranks(&self.load(part)?, key));
            if ranks.last().is_some_and(|&rank| rank >= self.games()) {
                return Err(self.corrupt(part));
            }
        }
        ranks.sort_unstable();
        ranks.dedup();
        Ok(ranks)
    }
}
