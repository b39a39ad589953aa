//! What could not be read, as kinds with data. A kind's JSON is a stored format.

use std::fmt;

use serde::{Deserialize, Serialize};
use thiserror::Error;

/// Something that could not be read, and where.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    /// What is wrong.
    pub kind: ProblemKind,
    /// The line of the file, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// The ply at which a move failed, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ply: Option<u32>,
    /// The words at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
}

/// What is wrong. Its `Display` is plain English, and names no option of any program.
#[derive(Clone, Debug, PartialEq, Eq, Error, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ProblemKind {
    /// Known only by its words, from a `Damaged` tag or from a database of format 1.
    #[error("{0}")]
    Verbatim(String),
    /// The text ends before the game does.
    #[error("the file stops inside this game")]
    StopsInsideGame,
}

impl<T: Into<String>> From<T> for ProblemKind {
    fn from(words: T) -> ProblemKind {
        ProblemKind::Verbatim(words.into())
    }
}

impl Problem {
    /// A problem that has no place yet.
    pub fn new(kind: impl Into<ProblemKind>) -> Problem {
        Problem { kind: kind.into(), line: None, ply: None, text: None }
    }
}

/// The kind with its words and ply. The line is left for whoever names the file.
impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind.fmt(f)?;
        if let Some(text) = &self.text {
            write!(f, " `{text}`")?;
        }
        self.ply.map_or(Ok(()), |ply| write!(f, " at ply {ply}"))
    }
}
