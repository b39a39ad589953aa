//! The game record: tags, start position, move tree, and what went wrong in reading it.

mod cursor;
mod date;
mod fold;
mod name;
mod outcome;
mod tags;
mod tree;
pub(crate) mod varint;

use std::fmt;

use serde::Serialize;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

pub use cursor::Cursor;
pub use date::Date;
pub use fold::{fold, simplify};
pub use name::{Name, NameQuery};
pub use outcome::Outcome;
pub use tags::{Opening, Tags};
pub use tree::{Step, Tree};

use crate::rules::{Game, Setup};

/// One game, as read from a file or from the database.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub tags: Tags,
    pub start: Setup,
    /// Every move in it is legal.
    pub tree: Tree,
    pub result: Outcome,
    /// Why part of the game could not be read. That part is kept as a comment.
    pub damage: Option<String>,
}

/// The number of a record in a database. A record keeps it, and it is never used again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct GameId(pub u32);

/// A record with its id and the place it came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub id: GameId,
    /// The file's path, then for an archive a `/` and the member's.
    pub source: String,
    /// The game's place in its file, from 0, counting rejected games too.
    pub index: u32,
    pub record: Record,
}

/// Something that could not be read, and where.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Problem {
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ply: Option<u32>,
    /// The words at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
}

impl Record {
    pub fn game(&self) -> Game {
        self.start.game
    }

    /// A hash of the start position and the main line, the same in every database.
    pub fn key(&self) -> u64 {
        let start = Setup { quiet_plies: 0, move_number: 1, ..self.start.clone() };
        let seed = if start.is_usual() {
            start.game as u64
        } else {
            xxh3_64(start.to_string().as_bytes())
        };
        let mut moves = Vec::new();
        self.tree.write_main_line(&mut moves);
        xxh3_64_with_seed(&moves, seed)
    }
}

impl Problem {
    pub fn new(message: impl Into<String>) -> Problem {
        Problem { message: message.into(), ..Problem::default() }
    }
}

/// The message with its words and ply. The line is left for whoever names the file.
impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        if let Some(text) = &self.text {
            write!(f, " `{text}`")?;
        }
        self.ply.map_or(Ok(()), |ply| write!(f, " at ply {ply}"))
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
