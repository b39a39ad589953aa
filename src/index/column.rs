//! A segment's facts about each game, packed by rank.

use strum::VariantArray;

use crate::record::copies::StartKind;
use crate::record::name::Spelling;
use crate::record::{Fact, Outcome};
use crate::rules::Game;

/// A number for each game. A column's own number is that of the part in which it is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Column {
    /// The id, less the segment's first.
    Id,
    /// How many positions, from the start on, the main line shares with the one ranked before.
    Shared,
    /// The move by which it then parts from that one, or 0 if it ends there.
    Branch,
    /// See [`Ending`](crate::record::theme::Ending).
    Ending,

    // The rest can be built again on their own, as when a user edits a tag.
    /// See [`Flags`].
    Flags,
    Plies,
    /// `yyyymmdd`, with 0 for what is unknown.
    Date,
    RedRating,
    BlackRating,
    /// The opening's number, or 0.
    Opening,
    Speed,
    Round,
    /// The game's address on a playing site.
    GameLink,
    /// The facts that a user has set in this record.
    Edited,
    /// The facts that a user has set in a copy of it. This is 0 unless the segment is merged.
    Overruled,
    /// The size of the comments and variations, and a hash of them.
    NotesSize,
    NotesHash,
    /// These five and the pairing are described in `copies/keys.rs`.
    Line,
    Beginning,
    MovesLow,
    MovesHigh,
    Stem,
    Pairing,
    /// Places in a [`Dictionary`].
    Red,
    Black,
    Event,
    Title,
    /// The events and titles that a merged game has kept from its copies, a line for each.
    OtherEvents,
    Site,
    /// The format of the game's file, a space, and its encoding.
    FileType,
}

/// The distinct texts of a segment. The first is always empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Dictionary {
    Players = 0,
    /// Titles too.
    Events = 1,
    Sites = 2,
    FileTypes = 3,
}

impl Column {
    pub const COUNT: usize = Column::VARIANTS.len();
    pub const PLAYERS: [Column; 2] = [Column::Red, Column::Black];
    pub const RATINGS: [Column; 2] = [Column::RedRating, Column::BlackRating];
    /// The columns that hold texts.
    pub const TEXTS: [Column; 7] = [
        Column::Red,
        Column::Black,
        Column::Event,
        Column::Title,
        Column::OtherEvents,
        Column::Site,
        Column::FileType,
    ];

    /// Where a column's texts are, if it holds texts.
    pub fn dictionary(self) -> Option<Dictionary> {
        match self {
            Column::Red | Column::Black => Some(Dictionary::Players),
            Column::Event | Column::Title | Column::OtherEvents => Some(Dictionary::Events),
            Column::Site => Some(Dictionary::Sites),
            Column::FileType => Some(Dictionary::FileTypes),
            _ => None,
        }
    }

    /// The fact whose text a column holds.
    pub fn fact(self) -> Option<Fact> {
        match self {
            Column::Red => Some(Fact::Red),
            Column::Black => Some(Fact::Black),
            Column::Event => Some(Fact::Event),
            Column::Title => Some(Fact::Title),
            Column::Site => Some(Fact::Site),
            _ => None,
        }
    }
}

/// A game's result and kind, and a bit for each of the constants here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flags(pub u32);

impl Flags {
    pub const DAMAGED: u32 = 1 << 3;
    /// A correction in its file has replaced it.
    pub const OLD_VERSION: u32 = 1 << 4;
    /// It starts from a set-up.
    pub const SET_UP: u32 = 1 << 5;
    /// That set-up is far from any game's start, so it hardly recurs by chance.
    pub const COMPOSED: u32 = 1 << 6;
    /// Its title is only its file's name.
    pub const UNTITLED: u32 = 1 << 7;

    pub fn new(result: Outcome, game: Game) -> Flags {
        Flags(result as u32 | (game as u32) << 2)
    }

    pub fn with(self, flag: u32, is_set: bool) -> Flags {
        Flags(self.0 | if is_set { flag } else { 0 })
    }

    pub fn with_result(self, result: Outcome) -> Flags {
        Flags(self.0 & !3 | result as u32)
    }

    pub fn result(self) -> Outcome {
        Outcome::ALL[self.0 as usize & 3]
    }

    pub fn game(self) -> Game {
        Game::ALL[self.0 as usize >> 2 & 1]
    }

    pub fn start(self) -> StartKind {
        match (self.has(Flags::COMPOSED), self.has(Flags::SET_UP)) {
            (true, _) => StartKind::Composed,
            (_, true) => StartKind::SetUp,
            _ => StartKind::Usual,
        }
    }

    pub fn has(self, flag: u32) -> bool {
        self.0 & flag != 0
    }
}

/// In the players' dictionary, a FIDE id follows its spelling after this byte, which UTF-8 never holds.
pub(super) const FIDE_ID_MARK: u8 = 0xFE;

/// Whether an entry of a dictionary has this text, with or without a FIDE id.
#[inline]
pub(super) fn is_text_of(entry: &[u8], text: &[u8]) -> bool {
    matches!(entry.strip_prefix(text), Some([] | [FIDE_ID_MARK, ..]))
}

/// Reads one text of the players' dictionary.
pub(super) fn spelling(bytes: &[u8]) -> Spelling<'_> {
    if let Ok(text) = str::from_utf8(bytes) {
        return Spelling { text, fide_id: 0 };
    }
    let mut halves = bytes.split(|&byte| byte == FIDE_ID_MARK).flat_map(str::from_utf8);
    let text = halves.next().unwrap_or_default();
    Spelling { text, fide_id: halves.next().and_then(|id| id.parse().ok()).unwrap_or(0) }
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
        self.spelling(place).text
    }

    pub(crate) fn spelling(&self, place: u32) -> Spelling<'_> {
        spelling(self.bytes_at(place))
    }

    pub(super) fn bytes_at(&self, place: u32) -> &[u8] {
        let place = place as usize;
        let start = place
            .checked_sub(1)
            .and_then(|before| self.ends.get(before))
            .map_or(0, |&end| end as usize + 1);
        self.ends.get(place).map_or(&[], |&end| &self.bytes[start..end as usize])
    }

    pub fn places(&self) -> usize {
        self.ends.len()
    }
}
