//! The two parts of a segment that say which of its games have copies, and what those agree on.

use strum::VariantArray;

use crate::index::Column;
use crate::index::column::Texts;
use crate::index::interner::Interner;
use crate::record::GameId;

/// A record that has copies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Duplicate {
    pub(super) rank: u16,
    /// 0 for the record that best stands for the game: the longest, intact, the most annotated.
    pub standing: u8,
    /// For how many plies from the start its main line only repeats that of a better record of its
    /// game. [`u8::MAX`] says that all of it does. The best record has the least of the others'
    /// numbers, which is for how long all of them agree.
    pub repeated_plies: u8,
    /// The lowest id of its group.
    pub group: GameId,
}

impl Duplicate {
    /// What a new segment has in the place of its copies. It reads as none.
    pub const NOT_GROUPED: &[u8] = &[0];
    /// Bounds the work for a game with very many different lines.
    pub(super) const MAX_LINES_COMPARED: usize = 16;

    /// Whether a better record of its game has the same move after so many plies. For the best
    /// one, whether all of them have.
    pub fn repeats_move_after(self, plies: u32) -> bool {
        self.repeated_plies == u8::MAX || u32::from(self.repeated_plies) > plies
    }
    /// Its place in its segment.
    pub fn rank(self) -> usize {
        self.rank.into()
    }

    pub(super) fn pack(copies: &[Duplicate]) -> Vec<u8> {
        let number = |copy: &Duplicate| {
            u64::from(copy.group.0) << 32
                | u64::from(copy.repeated_plies) << 24
                | u64::from(copy.standing) << 16
                | u64::from(copy.rank)
        };
        copies.iter().flat_map(|copy| number(copy).to_le_bytes()).collect()
    }

    pub(in crate::index) fn unpack(bytes: &[u8]) -> impl Iterator<Item = Duplicate> {
        let numbers = bytes.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes));
        let copy = |number: u64| Duplicate {
            rank: number as u16,
            standing: (number >> 16) as u8,
            repeated_plies: (number >> 24) as u8,
            group: GameId((number >> 32) as u32),
        };
        numbers.map(copy)
    }
}

/// A merged fact that differs from a record's own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Patch<'a> {
    pub column: Column,
    pub rank: u16,
    pub value: PatchValue<'a>,
}

impl<'a> Patch<'a> {
    /// In a column of texts, the number is a place whose text `text` gives.
    pub fn new(column: Column, rank: u16, number: u32, text: impl Fn(u32) -> &'a str) -> Patch<'a> {
        let value = column
            .dictionary()
            .map_or(PatchValue::Number(number), |_| PatchValue::Text(text(number)));
        Patch { column, rank, value }
    }

    /// They are stored in this order.
    pub fn order(&self) -> (u8, u16) {
        (self.column as u8, self.rank)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum PatchValue<'a> {
    Number(u32),
    Text(&'a str),
}

/// A segment's patches. They are stored as their count, then a column's number, a rank and a
/// value for each, then a dictionary of their texts.
pub struct Patches {
    entries: Vec<[u8; 7]>,
    texts: Texts,
}

impl Patches {
    pub(super) fn pack(patches: &mut [Patch<'_>]) -> Vec<u8> {
        if patches.is_empty() {
            return Vec::new();
        }
        patches.sort_unstable_by_key(Patch::order);
        let mut texts = Interner::new();
        let mut bytes = (patches.len() as u32).to_le_bytes().to_vec();
        for patch in patches {
            let number = match patch.value {
                PatchValue::Number(number) => number,
                PatchValue::Text(text) => texts.place(text.as_bytes()),
            };
            bytes.push(patch.column as u8);
            bytes.extend(patch.rank.to_le_bytes());
            bytes.extend(number.to_le_bytes());
        }
        bytes.extend(texts.bytes);
        bytes
    }

    pub fn unpack(mut bytes: &[u8]) -> Option<Patches> {
        let count = bytes
            .split_off(..4)
            .and_then(<[u8]>::first_chunk)
            .map_or(0, |&count| u32::from_le_bytes(count));
        let entries = bytes.split_off(..count as usize * 7)?.as_chunks().0.to_vec();
        Some(Patches { entries, texts: Texts::unpack(bytes.to_vec()) })
    }

    pub fn texts(&self) -> &Texts {
        &self.texts
    }

    /// Each patched rank of a column, with its number or its place among [`Patches::texts`].
    pub fn of(&self, column: Column) -> impl Iterator<Item = (usize, u32)> {
        let before = |limit: u8| self.entries.partition_point(|entry| entry[0] < limit);
        let entries = self.entries[before(column as u8)..before(column as u8 + 1)].iter();
        entries.map(|&[_, low, high, ref number @ ..]| {
            (u16::from_le_bytes([low, high]).into(), u32::from_le_bytes(*number))
        })
    }

    /// Those of some ranks, by column and then by rank.
    pub(super) fn among(
        &self,
        is_wanted: impl Fn(usize) -> bool + Copy,
    ) -> impl Iterator<Item = Patch<'_>> {
        Column::VARIANTS.iter().flat_map(move |&column| {
            self.of(column).filter(move |&(rank, _)| is_wanted(rank)).map(move |(rank, number)| {
                Patch::new(column, rank as u16, number, |place| self.texts.get(place))
            })
        })
    }
}
