//! Reads one record of a Scid index, in either version.

use crate::format::base::{big_endian, little_endian};

const DELETED: u32 = 1 << 3;

pub(super) struct IndexRecord {
    /// Where the game lies in the file of games.
    pub offset: u64,
    pub length: usize,
    pub is_deleted: bool,
    /// The numbers of White, Black, the event, the site and the round in their lists of names.
    pub names: [u32; 5],
    pub facts: IndexFacts,
}

/// The tags that the index holds as numbers.
#[derive(Clone, Copy)]
pub(super) struct IndexFacts {
    pub result: u32,
    pub date: u32,
    pub event_date: u32,
    pub eco: u32,
    /// White's and Black's, each in bits 0 to 11, with its kind above them.
    pub ratings: [u32; 2],
    pub is_chess960: bool,
}

/// `count` bits of a number, from bit `first` up.
fn bits(number: u32, first: u32, count: u32) -> u32 {
    number >> first & ((1 << count) - 1)
}

impl IndexRecord {
    /// Reads 47 bytes.
    pub fn of_si4(bytes: &[u8]) -> IndexRecord {
        let number = |at: usize, length: usize| big_endian(&bytes[at..at + length]);
        let name = |at, high_at, first, count| {
            bits(number(high_at, 1), first, count) << 16 | number(at, 2)
        };
        let (date, event) = (bits(number(25, 4), 0, 20), bits(number(25, 4), 20, 12));
        // The event's year is stored as 4 more than its distance from the game's.
        let event_date = match event >> 9 {
            0 => 0,
            year => ((date >> 9) + year).saturating_sub(4) << 9 | bits(event, 0, 9),
        };
        IndexRecord {
            offset: number(0, 4).into(),
            length: (bits(number(6, 1), 7, 1) << 16 | number(4, 2)) as usize,
            is_deleted: number(7, 2) & DELETED != 0,
            names: [
                name(10, 9, 4, 4),
                name(12, 9, 0, 4),
                name(15, 14, 5, 3),
                name(17, 14, 2, 3),
                name(19, 14, 0, 2),
            ],
            facts: IndexFacts {
                result: bits(number(21, 1), 4, 4),
                date,
                event_date,
                eco: number(23, 2),
                ratings: [number(29, 2), number(31, 2)],
                is_chess960: false,
            },
        }
    }

    /// Reads 56 bytes.
    pub fn of_si5(bytes: &[u8]) -> IndexRecord {
        let word = |number: usize| little_endian(bytes, number * 4);
        let rating = |number, kind_at| bits(word(11), kind_at, 3) << 12 | word(number) >> 20;
        IndexRecord {
            offset: u64::from(bits(word(8), 0, 15)) << 32 | u64::from(word(9)),
            length: (word(8) >> 15) as usize,
            is_deleted: word(7) & DELETED != 0,
            names: [
                bits(word(0), 0, 28),
                bits(word(1), 0, 28),
                bits(word(2), 0, 28),
                word(3),
                bits(word(4), 0, 31),
            ],
            facts: IndexFacts {
                result: bits(word(11), 16, 2),
                date: bits(word(5), 0, 20),
                event_date: bits(word(6), 0, 20),
                eco: bits(word(11), 0, 16),
                ratings: [rating(5, 21), rating(6, 18)],
                is_chess960: word(4) >> 31 == 1,
            },
        }
    }
}

impl IndexFacts {
    /// The form that they have in a bundle.
    pub fn to_bytes(self) -> [[u8; 4]; 7] {
        let IndexFacts { result, date, event_date, eco, ratings: [white, black], is_chess960 } =
            self;
        [result, date, event_date, eco, white, black, is_chess960.into()].map(u32::to_le_bytes)
    }

    pub fn from_bytes(bytes: &[u8]) -> IndexFacts {
        let [result, date, event_date, eco, white, black, chess960] =
            std::array::from_fn(|number| little_endian(bytes, number * 4));
        IndexFacts {
            result,
            date,
            event_date,
            eco,
            ratings: [white, black],
            is_chess960: chess960 == 1,
        }
    }
}
