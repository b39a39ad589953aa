//! The blobs that make up a segment, and the numbers under which they are stored.

use strum::VariantArray;

use super::{Column, Dictionary, SignatureKind};

/// Some parts of a segment, with their bytes.
pub type SegmentParts = Vec<(Part, Vec<u8>)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Column(Column),
    Dictionary(Dictionary),
    Signatures(SignatureKind),
    /// A number for each place in the players' dictionary.
    Spellings(SpellingColumn),
    /// The [`letter_pairs`](crate::record::name::letter_pairs) of each of those places.
    LetterPairs,
    TagNames,
    /// The values of the tag at a place among the names, and each record's place among those.
    TagValues(u8),
    TagPlaces(u8),
    /// This and the next depend on other segments' records too, and are filled in when the records are grouped.
    Copies,
    MergedFacts,
    Overview(OverviewKind),
    /// A part of the whole index, and of no one segment. See `query/top_players.rs`.
    TopPlayers,
    Postings(u16),
}

/// What is known of each spelling of a player without reading it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpellingColumn {
    /// 0 for a spelling that names nobody.
    SurnameHash,
    LettersHash,
    FideId,
    /// How many current records have it.
    Records,
}

/// See `query/overview.rs`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum OverviewKind {
    Counts,
    ResultConflicts,
    CommonPositions,
    Newest,
    /// The SQL view `unique_games` reads this one by its number.
    Repeats,
}

impl Part {
    pub fn number(self) -> u16 {
        match self {
            Part::Column(column) => column as u16,
            Part::Dictionary(dictionary) => 40 + dictionary as u16,
            Part::Signatures(signed) => 44 + signed as u16,
            Part::Spellings(column) => 46 + column as u16,
            Part::LetterPairs => 50,
            Part::TagNames => 51,
            Part::Copies => 52,
            Part::MergedFacts => 53,
            Part::TopPlayers => 54,
            Part::Overview(kind) => 56 + kind as u16,
            Part::TagValues(place) => 64 + 2 * u16::from(place),
            Part::TagPlaces(place) => 65 + 2 * u16::from(place),
            Part::Postings(block) => block.wrapping_add(128),
        }
    }
}
