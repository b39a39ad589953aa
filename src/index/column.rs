//! A segment's facts about each game, packed by rank.

use foldhash::HashMap;

use crate::record::Outcome;
use crate::rules::Game;

/// A number for each game. The order is a stored format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    /// See [`Flags`].
    Flags,
    Plies,
    /// `yyyymmdd`, with 0 for what is unknown.
    Date,
    RedRating,
    BlackRating,
    /// One more than the opening's number, or 0.
    Opening,
    /// The size of the comments and variations, by which the best of some copies is chosen.
    Notes,
    /// The halves of a hash that copies share.
    LineLow,
    LineHigh,
    /// Places in a [`Dictionary`].
    Red,
    Black,
    Event,
    Site,
    /// The id, less the segment's first.
    Id,
    /// How many positions, from the start on, the main line shares with the one ranked before.
    Shared,
    /// The move by which it then parts from that one, or 0 if it ends there.
    Branch,
}

/// The distinct texts of a segment. The first is always empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dictionary {
    Players,
    Events,
    Sites,
}

impl Column {
    pub const COUNT: usize = Column::Branch as usize + 1;
    /// The columns before this hold a game's own numbers.
    pub(super) const OWN: usize = Column::Red as usize;
    /// The columns that hold texts, with their dictionaries.
    pub(super) const TEXTS: [(Column, Dictionary); 4] = [
        (Column::Red, Dictionary::Players),
        (Column::Black, Dictionary::Players),
        (Column::Event, Dictionary::Events),
        (Column::Site, Dictionary::Sites),
    ];
}

/// A game's result, its kind and whether it is damaged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flags(pub u32);

impl Flags {
    pub(super) fn new(result: Outcome, game: Game, is_damaged: bool) -> Flags {
        Flags(result as u32 | (game as u32) << 2 | u32::from(is_damaged) << 3)
    }

    pub fn result(self) -> Outcome {
        Outcome::ALL[self.0 as usize & 3]
    }

    pub fn game(self) -> Game {
        Game::ALL[self.0 as usize >> 2 & 1]
    }

    pub fn is_damaged(self) -> bool {
        self.0 & 8 != 0
    }
}

/// Numbers of one, two or four bytes each, little-endian, whichever holds the largest.
#[derive(Clone, Debug)]
pub struct Numbers {
    bytes: Vec<u8>,
    width: usize,
}

impl Numbers {
    pub(super) fn pack(numbers: &[u32]) -> Vec<u8> {
        match numbers.iter().max() {
            None | Some(0..0x100) => numbers.iter().map(|&number| number as u8).collect(),
            Some(0..0x1_0000) => {
                numbers.iter().flat_map(|&number| (number as u16).to_le_bytes()).collect()
            }
            Some(_) => numbers.iter().flat_map(|number| number.to_le_bytes()).collect(),
        }
    }

    /// `None` unless the bytes hold exactly `count` numbers.
    pub(super) fn unpack(bytes: Vec<u8>, count: usize) -> Option<Numbers> {
        [1, 2, 4]
            .into_iter()
            .find(|width| width * count == bytes.len())
            .map(|width| Numbers { bytes, width })
    }

    /// The number at a rank of the segment.
    #[inline]
    pub fn get(&self, rank: usize) -> u32 {
        match self.width {
            1 => self.bytes[rank].into(),
            2 => u16::from_le_bytes(self.bytes.as_chunks().0[rank]).into(),
            _ => u32::from_le_bytes(self.bytes.as_chunks().0[rank]),
        }
    }
}

/// A dictionary's texts, stored with the byte 0xFF after each, which UTF-8 never holds.
#[derive(Clone, Debug)]
pub struct Texts {
    bytes: Vec<u8>,
    ends: Vec<u32>,
}

impl Texts {
    pub(super) fn unpack(bytes: Vec<u8>) -> Texts {
        Texts { ends: memchr::memchr_iter(0xFF, &bytes).map(|end| end as u32).collect(), bytes }
    }

    pub fn get(&self, place: u32) -> &str {
        let place = place as usize;
        let start = place
            .checked_sub(1)
            .and_then(|before| self.ends.get(before))
            .map_or(0, |&end| end as usize + 1);
        let text =
            self.ends.get(place).map(|&end| str::from_utf8(&self.bytes[start..end as usize]));
        text.and_then(Result::ok).unwrap_or_default()
    }

    pub fn places(&self) -> usize {
        self.ends.len()
    }
}

/// Builds a dictionary.
pub(super) struct Interner<'a> {
    places: HashMap<&'a str, u32>,
    pub bytes: Vec<u8>,
}

impl<'a> Interner<'a> {
    pub fn new() -> Interner<'a> {
        Interner { places: [("", 0)].into_iter().collect(), bytes: vec![0xFF] }
    }

    pub fn place(&mut self, text: &'a str) -> u32 {
        let next = self.places.len() as u32;
        *self.places.entry(text).or_insert_with(|| {
            self.bytes.extend_from_slice(text.as_bytes());
            self.bytes.push(0xFF);
            next
        })
    }
}
