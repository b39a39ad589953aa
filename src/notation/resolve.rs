//! Resolves a written move to the one legal move it means, looking ahead where it must.

use thiserror::Error;

use super::{Dialect, Written};
use crate::rules::{Move, Moves, Position};

/// The most readings of a line that are followed at once before it counts as ambiguous.
const MAX_READINGS: usize = 64;

/// Why a written move gives no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum MoveError {
    #[error("unreadable move")]
    Unreadable,
    #[error("illegal move")]
    Illegal,
    #[error("ambiguous move")]
    Ambiguous,
    #[error("move of the side not to move")]
    OutOfTurn,
    #[error("variation with no move before it")]
    NothingToReplace,
}

impl Dialect {
    /// The move that `written` means. If several fit, the moves that follow it decide.
    #[inline]
    pub fn resolve(
        self,
        position: &Position,
        written: Written,
        following: impl Iterator<Item = Written>,
    ) -> Result<Move, MoveError> {
        let candidates = self.describe(written).ok_or(MoveError::Unreadable)?.candidates(position);
        match *candidates {
            [only] => Ok(only),
            [] => Err(MoveError::Illegal),
            _ => self.look_ahead(position, &candidates, following).ok_or(MoveError::Ambiguous),
        }
    }

    /// The one candidate after which the line can be played furthest.
    #[cold]
    fn look_ahead(
        self,
        position: &Position,
        candidates: &Moves,
        following: impl Iterator<Item = Written>,
    ) -> Option<Move> {
        let mut readings: Vec<(Move, Position)> =
            candidates.iter().map(|&first| (first, position.after(first))).collect();
        for written in following {
            let description = self.describe(written)?;
            let mut longer = Vec::new();
            for (first, position) in &readings {
                for next in description.candidates(position) {
                    let reading = (*first, position.after(next));
                    if !longer.contains(&reading) {
                        longer.push(reading);
                    }
                }
            }
            let first = longer.first().filter(|_| longer.len() <= MAX_READINGS)?.0;
            if longer.iter().all(|reading| reading.0 == first) {
                return Some(first);
            }
            readings = longer;
        }
        None
    }
}
