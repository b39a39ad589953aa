//! The records that an action is about.

use serde::{Deserialize, Serialize};
use strum::FromRepr;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::ChangeId;
use crate::record::copies::Identity;
use crate::record::line::Line;
use crate::record::{GameId, GameLine, Record};

/// A hash of all that a file says of a game. It leaves out where the game lies, and the words
/// in which its damage is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Digest(pub i64);

/// One record of an action.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Target {
    pub action: ChangeId,
    /// Its place among the action's targets.
    pub number: u32,
    /// The record on which the action takes effect. With `None` it waits for its game to be indexed.
    pub record: Option<GameId>,
    /// The record that it was made on, if that has been pruned, or for a note or a list's item also
    /// removed. It goes back there if the record returns.
    pub pruned: Option<GameId>,
    pub exclusion: Exclusion,
    /// `None` for a target that is never saved and never waits, such as that of a pruning.
    pub mention: Option<Mention>,
}

/// What a removal keeps out of the library when files are read later. The numbers are stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, FromRepr)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Exclusion {
    /// The record comes back if a file holds it again.
    #[default]
    Nothing = 0,
    /// This record of this file. It is what `remove --source` asks for.
    InItsFile = 1,
    /// This record, wherever it moves to. Its game still has other records.
    ThisRecord = 2,
    /// Every record of the game that has no more moves than this one.
    WholeGame = 3,
}

/// A record, named so that it can be found without its id. The fields and their order are a stored
/// format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Mention {
    /// The id that it had. This only tells the mentions of two identical records apart.
    pub id: GameId,
    /// Its file's folder and name, and its place in the file, which choose among identical records.
    pub file: String,
    pub index: u32,
    pub digest: Option<Digest>,
    pub identity: Option<Identity>,
    /// All that the saved files of qiku 0.2.0 tell: see [`Mention::hashes_of`].
    pub hashes: Option<[u64; 2]>,
    /// For an item of a list, the position within the game.
    #[serde(default)]
    pub position: Option<GameLine>,
    /// For a removal that was saved: the library still had a record that says just the same.
    #[serde(default)]
    pub has_twin: bool,
}

impl Mention {
    /// The last two names of a source's path. More would not outlive the move of a collection.
    pub fn file_of(source: &str) -> String {
        let mut names: Vec<&str> = crate::paths::names(source).rev().take(2).collect();
        names.reverse();
        names.join("/")
    }

    pub fn file_name(&self) -> &str {
        self.file.rsplit('/').next().unwrap_or_default()
    }

    /// Hashes of a record's main line and of its tags.
    pub fn hashes_of(record: &Record) -> [u64; 2] {
        let line = Line::new(&record.start, record.tree.main_line()).hash(usize::MAX);
        let texts = record.tags.iter().flat_map(|(name, value)| [name, value]);
        [line, texts.fold(0, |hash, text| xxh3_64_with_seed(text.as_bytes(), hash))]
    }
}
