//! The game record: tags, start position, move tree, and what went wrong in reading it.

pub(crate) mod commands;
pub(crate) mod consensus;
pub(crate) mod copies;
mod cursor;
mod date;
mod facts;
mod figures;
mod fold;
mod heading;
pub(crate) mod line;
pub(crate) mod merge;
pub(crate) mod name;
mod notes;
mod outcome;
pub(crate) mod own;
mod positions;
mod problem;
mod problem_report;
mod speed;
mod tags;
pub(crate) mod theme;
mod tree;
pub(crate) mod varint;

use std::fmt;
use std::ops::Deref;

use serde::{Deserialize, Serialize};
use thiserror::Error;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

pub use commands::{Annotation, Drawing, MoveFigures};
pub use cursor::Cursor;
pub use date::Date;
pub(crate) use facts::{Fact, FactSet};
pub use facts::{FactOrigin, Facts, Origins};
pub use fold::{fold, name_in_script, simplify};
pub use name::NameQuery;
pub use outcome::Outcome;
pub use own::{GameLine, GameList, ListItem, Note, NoteEdit, PlacedNote};
pub use positions::NotedPosition;
pub use problem::{Limit, Problem, ProblemKind, Reached, Skip, Unsupported};
pub(crate) use problem_report::ProblemJson;
pub use problem_report::{FindingKind, ProblemReport};
pub use speed::Speed;
pub use tags::Tags;
pub use theme::{Theme, ThemeSighting};
pub use tree::{Step, Tree};

use crate::rules::{Game, Move, Replay, Rules, Setup, Side};
use crate::words::{Message, ToMessage, message};

/// One game, as read from a file or from the database. Every move in it is legal.
///
/// Its [`Parts`] are read as fields, as in `record.tree`. To change one, take the record apart
/// with [`Record::into_parts`] and put it together again with [`Record::new`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record(pub(crate) Parts);

/// What a [`Record`] is made of, with no promise that the moves are legal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parts {
    /// The players, the event and the rest, as written.
    pub tags: Tags,
    /// The position before the first move.
    pub start: Setup,
    /// The moves, with their variations and notes.
    pub tree: Tree,
    /// The result, from its tag or from the end of the moves.
    pub result: Outcome,
    /// Why part of the game could not be read. That part is kept as a comment.
    pub damage: Option<Box<Problem>>,
}

/// A tree has a move that cannot be played, or variations that do not nest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("{}", self.message())]
pub struct IllegalStep {
    /// Its place among [`Tree::steps`].
    pub step: usize,
}

impl ToMessage for IllegalStep {
    fn message(&self) -> Message {
        message!("error-illegal-step", step = self.step)
    }
}

/// The number of a record in a database. A record keeps it, and it is never used again.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameId(pub u32);

crate::words::argument_as_typed!(GameId);

impl GameId {
    /// `None` after the very last.
    pub(crate) fn next(self) -> Option<GameId> {
        self.0.checked_add(1).map(GameId)
    }
}

/// A record with its id and the place it came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Its number in the database, or in the order of reading.
    pub id: GameId,
    /// The file's path, then for an archive a `/` and the member's.
    pub source: String,
    /// The game's place in its file, from 0, counting rejected games too.
    pub index: u32,
    /// The game, with any edits that the user has made.
    pub record: Record,
}

impl Entry {
    /// Who played, when, and how it ended.
    pub fn facts(&self) -> Facts<'_> {
        Facts::of(&self.record, &self.source)
    }

    /// The players whom the facts name, as they are spelt.
    pub fn spellings(&self) -> impl Iterator<Item = &str> {
        self.facts().players.into_iter().flatten()
    }
}

impl Deref for Record {
    type Target = Parts;

    fn deref(&self) -> &Parts {
        &self.0
    }
}

impl Record {
    /// Checks every move against the rules. An impossible start may have comments, but no moves.
    pub fn new(parts: Parts) -> Result<Record, IllegalStep> {
        let mut cursor = Cursor::new(parts.start.position().ok(), parts.tree.variation_plies() > 0);
        let (mut steps, mut moves) = (0, 0);
        for step in parts.tree.steps() {
            let is_sound = match step {
                Step::Move(played) => cursor.now().as_ref().is_some_and(|now| now.is_legal(played)),
                Step::Open => cursor.before().is_some(),
                Step::Close => cursor.depth() > 0,
                Step::Comment(_) | Step::Glyph(_) => true,
            };
            if !is_sound {
                return Err(IllegalStep { step: steps });
            }
            steps += 1;
            moves += usize::from(matches!(step, Step::Move(_)));
            cursor.follow_with(step, |position, played| {
                if let Some(position) = position {
                    position.play(played);
                }
            });
        }
        let plies = parts.tree.main_line().len() + parts.tree.variation_plies() as usize;
        if cursor.depth() > 0 || moves != plies {
            return Err(IllegalStep { step: steps });
        }
        Ok(Record(parts))
    }

    /// Some moves as a game with no tags and no result.
    pub fn of_line(start: Setup, moves: Vec<Move>) -> Result<Record, IllegalStep> {
        let (tags, tree) = (Tags::default(), moves.into_iter().map(Step::Move).collect());
        Record::new(Parts { tags, start, tree, result: Outcome::Unknown, damage: None })
    }

    /// The tag in which a player's name stands, or would.
    pub(crate) fn player_tag(&self, side: Side) -> &'static str {
        let written = side
            .pick(["Red", "White"], ["Black"; 2])
            .into_iter()
            .find(|name| self.tags.get(name).is_some());
        written.unwrap_or(self.game().side_name(side))
    }

    /// Some edits under the names that this record has for their tags: `Red` for `White`, say, or
    /// `round` for `Round`. Of two for one tag, the later stays.
    pub(crate) fn own_edits(&self, edits: &[(String, String)]) -> Tags {
        let mut own = Tags::default();
        for (name, value) in edits {
            let names = self.tags.iter().chain(own.iter()).map(|(name, _)| name);
            let written = names.into_iter().find(|written| written.eq_ignore_ascii_case(name));
            let name = match name.as_str() {
                "Red" | "White" => self.player_tag(Side::Red),
                name => written.unwrap_or(name),
            };
            let name = name.to_owned();
            own.set(&name, value);
        }
        own
    }

    /// Puts a user's tags in the place of the file's. `source` is where the record was read from.
    ///
    /// An edit changes only the fact that it names. A new name for Black contradicts a title that
    /// named both players, and Red would be lost with it. Such facts are kept by giving them tags.
    pub(crate) fn apply_edits(&mut self, edits: &Tags, source: &str) {
        if edits.is_empty() {
            return;
        }
        let written = self.clone();
        for (name, value) in edits.iter() {
            self.set_tag(name, value);
        }
        let edited = FactSet::of_tags(edits.iter().map(|(name, _)| name));
        let (before, after) = (Facts::of(&written, source), self.clone());
        let after = Facts::of(&after, source);
        for fact in Fact::ALL.into_iter().filter(|&fact| !edited.has(fact)) {
            if let Some(value) =
                before.text(fact).filter(|value| after.text(fact).as_ref() != Some(value))
            {
                self.set_tag(self.tag_for(fact), &value);
            }
        }
    }

    /// The tag in which a fact stands, or would.
    pub(crate) fn tag_for(&self, fact: Fact) -> &'static str {
        match fact {
            Fact::Red => self.player_tag(Side::Red),
            Fact::Black => "Black",
            Fact::Date => "Date",
            Fact::Result => "Result",
            Fact::Event => "Event",
            Fact::Title => "Title",
            Fact::Site => "Site",
        }
    }

    pub(crate) fn set_tag(&mut self, name: &str, value: &str) {
        self.0.tags.set(name, value);
        if name == "Result" {
            self.0.result = Outcome::parse(value).unwrap_or_default();
        }
    }

    /// Takes the record apart.
    pub fn into_parts(self) -> Parts {
        self.0
    }

    /// Leaves its memory to the next record that this thread reads.
    pub(crate) fn recycle(self) {
        self.0.tags.recycle();
        self.0.tree.recycle();
    }

    /// Xiangqi or chess.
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

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
