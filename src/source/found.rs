//! One game or problem of a parsed chunk, with its place in its file.

use crate::format::{FileType, Finding};
use crate::record::FindingKind;
use crate::record::{Problem, Skip};

/// A game or a problem.
pub(crate) struct Found<T> {
    /// `None` if nothing can be stored, or if the game was skipped as unwanted.
    pub game: Option<T>,
    /// The game's place in its file or member, from 0.
    pub place: u32,
    pub file_type: FileType,
    pub kind: FindingKind,
    pub problems: Vec<Problem>,
}

impl<T> Found<T> {
    /// The error says why the bytes hold no games.
    #[inline(always)]
    pub(super) fn of(finding: Finding<T>, place: u32, file_type: FileType) -> Result<Self, Skip> {
        let (game, kind, problems) = match finding {
            Finding::Game(game, problems) => (Some(game), FindingKind::Game, problems),
            Finding::Rejected(problem) => (None, FindingKind::Rejected, vec![problem]),
            Finding::Problem(problem) => (None, FindingKind::File, vec![problem]),
            Finding::Skipped(Skip::Unwanted) => (None, FindingKind::Skipped, Vec::new()),
            Finding::Skipped(reason) => return Err(reason),
        };
        Ok(Found { game, place, file_type, kind, problems })
    }
}
