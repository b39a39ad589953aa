//! A problem together with the file and the game that have it.

use serde::{Serialize, Serializer};
use strum::{EnumString, IntoStaticStr};

use super::{GameId, Problem, ProblemKind};

/// What a problem cost.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumString, IntoStaticStr, Serialize,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum FindingKind {
    /// The game is stored, perhaps as damaged.
    Game,
    /// A game is not stored.
    Rejected,
    /// All or part of a file was not read.
    File,
    /// The file holds no games, which is no fault.
    Skipped,
    /// Copies of one game disagree.
    Copies,
}

/// A problem, with the file and the game that have it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProblemReport {
    /// The file, and the member in an archive.
    pub source: String,
    /// What the problem cost.
    pub kind: FindingKind,
    /// The game, if it was stored.
    pub id: Option<GameId>,
    /// What is wrong, and where.
    pub problem: Problem,
}

impl ProblemReport {
    /// Names the problem in any database: a hash of what is wrong, its line, and the last two names
    /// of its file's path. It stays the same when the collection is moved.
    pub fn key(&self) -> String {
        let place = Vec::from_iter(crate::paths::names(&self.source).rev().take(2));
        let text = serde_json::to_vec(&(place, &self.problem)).expect("it is text and numbers");
        format!("{:016x}", xxhash_rust::xxh3::xxh3_64(&text))
    }
}

/// A line of `problems --json`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(crate) struct ProblemJson {
    source: String,
    kind: FindingKind,
    /// In English, unless the page has asked in another language.
    pub message: String,
    /// The kind of problem, with its data.
    #[cfg_attr(test, ts(type = "unknown"))]
    problem: ProblemKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<GameId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ply: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
}

impl From<ProblemReport> for ProblemJson {
    fn from(ProblemReport { source, kind, id, problem }: ProblemReport) -> ProblemJson {
        let Problem { kind: problem, line, ply, text } = problem;
        let message = problem.to_string();
        ProblemJson { source, kind, message, problem, id, line, ply, text }
    }
}

impl Serialize for ProblemReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ProblemJson::from(self.clone()).serialize(serializer)
    }
}
