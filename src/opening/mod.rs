//! Openings by code and name: ECCO for xiangqi and ECO for chess.
//!
//! ```
//! use qiku::opening::Opening;
//! use qiku::rules::{Game, Move, Square};
//!
//! let central_cannon = Move::new(Square::new(7, 2), Square::new(4, 2));
//! let opening = Opening::of_moves(Game::Xiangqi, &[central_cannon]).unwrap();
//! assert_eq!(opening.to_string(), "B00 中炮局");
//! assert_eq!(opening.english_name(), "Central Cannon Opening");
//! ```
//!
//! The tables are text, compiled on first use. `docs/opening-names.md` says how to correct them.

mod code;
mod ecco;
mod eco;
mod names;
mod polyglot;
mod search;
#[cfg(test)]
pub(crate) mod tests;

use std::fmt;

use serde::ser::{Serialize, SerializeStruct, Serializer};

pub use code::Code;
pub(crate) use names::name_in;
use names::{NamedOpening, Names};
pub(crate) use polyglot::PolyglotBoard;

use crate::record::Record;
use crate::rules::{Game, Move, Setup};
use crate::words::Language;

/// A named opening of one game. Several can share a code. They sort by game and then by code.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Opening {
    game: Game,
    row: u16,
}

impl Opening {
    /// The opening of a record from the usual start.
    ///
    /// A code in the record's tags wins, unless the game's system leaves that code unused. The
    /// name then comes from the moves if they pass through that code, and is otherwise the
    /// code's general name.
    pub fn of_record(record: &Record) -> Option<Opening> {
        if !record.start.is_usual() {
            return None;
        }
        let (game, moves) = (record.game(), record.tree.main_line());
        let Some(tagged) =
            Code::of_tags(&record.tags).and_then(|code| Opening::of_code(game, code))
        else {
            return Opening::of_moves(game, moves);
        };
        let code = tagged.code();
        let played = match game {
            Game::Xiangqi => Opening::of_moves(game, moves).filter(|played| played.code() == code),
            Game::Chess => eco::classify(moves, Some(code)).map(|row| Opening { game, row }),
        };
        Some(played.unwrap_or(tagged))
    }

    /// The opening of legal moves from the usual start, which may be a game or only its beginning.
    pub fn of_moves(game: Game, moves: &[Move]) -> Option<Opening> {
        if moves.is_empty() {
            return None;
        }
        let row = match game {
            Game::Xiangqi => ecco::classify(moves),
            Game::Chess => eco::classify(moves, None),
        };
        Some(Opening { game, row: row? })
    }

    /// The chess opening that has exactly this position. ECCO names move orders, not positions.
    pub fn of_position(position: &Setup) -> Option<Opening> {
        match position.game {
            Game::Xiangqi => None,
            Game::Chess => Some(Opening { game: Game::Chess, row: eco::find(position)? }),
        }
    }

    /// The opening that stands for a code as a whole. ECCO leaves 240 of the 500 codes unused.
    pub fn of_code(game: Game, code: Code) -> Option<Opening> {
        Some(Opening { game, row: Names::of(game).general(code)? })
    }

    /// Every opening of a game, in order.
    pub fn all(game: Game) -> impl ExactSizeIterator<Item = Opening> {
        (0..Names::of(game).rows.len() as u16).map(move |row| Opening { game, row })
    }

    /// The openings of both games that have `part` in a name of theirs or of their family.
    /// Case, accents, punctuation and the Chinese script do not matter.
    pub fn named(part: &str) -> Vec<Opening> {
        search::named(part)
    }

    /// A few names that resemble a text, the likeliest first, as a hint when none matches it.
    pub fn nearest(text: &str) -> Vec<&'static str> {
        search::nearest(text)
    }

    /// The opening's place among its game's, from 1. It changes if a table gains or loses a row.
    pub fn number(self) -> u16 {
        self.row + 1
    }

    /// The opening that has this [`number`](Opening::number).
    pub fn from_number(game: Game, number: u16) -> Option<Opening> {
        let row = number.checked_sub(1)?;
        (usize::from(row) < Names::of(game).rows.len()).then_some(Opening { game, row })
    }

    /// Xiangqi or chess.
    pub fn game(self) -> Game {
        self.game
    }

    /// The ECCO or ECO code.
    pub fn code(self) -> Code {
        self.row().code
    }

    /// The name: in simplified Chinese for xiangqi, in English for chess.
    pub fn name(self) -> &'static str {
        self.row().name
    }

    /// The name in English.
    pub fn english_name(self) -> &'static str {
        self.row().english_name
    }

    /// The name for a reader of this language. Chess openings have only English names.
    pub fn name_in(self, language: Language) -> String {
        name_in(language, self.name(), self.english_name())
    }

    /// The name of the group under which a repertoire lists it: 顺炮局, or Sicilian Defense.
    pub fn family(self) -> &'static str {
        match self.row().family {
            Some(family) => family.name,
            None => self.name().split([':', ',']).next().unwrap_or_default(),
        }
    }

    /// The [`family`](Opening::family) in English.
    pub fn english_family(self) -> &'static str {
        match self.row().family {
            Some(family) => family.english_name,
            None => self.family(),
        }
    }

    fn row(self) -> &'static NamedOpening {
        &Names::of(self.game).rows[usize::from(self.row)]
    }
}

/// The code and the name: `B20 Sicilian Defense`.
impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.code(), self.name())
    }
}

impl fmt::Debug for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Opening({self})")
    }
}

impl Serialize for Opening {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Opening", 2)?;
        object.serialize_field("code", &self.code())?;
        object.serialize_field("name", self.name())?;
        object.end()
    }
}
