//! Resolves a written move to the one legal move it means, looking ahead where it must.

use thiserror::Error;

use super::{Dialect, Written};
use crate::rules::{Move, Rules};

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
    #[error("move number that has been used already")]
    Repeated,
    #[error("no start position for move number")]
    MidGame,
}

impl Dialect {
    /// The move that `written` means. If several fit, the moves that follow it decide.
    #[inline(always)]
    pub fn resolve(
        self,
        position: &impl Rules,
        written: &Written,
        following: impl Iterator<Item = Written>,
    ) -> Result<Move, MoveError> {
        let (mut count, mut last) = (0, Move::PASS);
        // The position's own game is a constant where its type is known, which prunes the code.
        let dialect = Dialect { game: position.game(), ..self };
        let description = dialect.describe(written).ok_or(MoveError::Unreadable)?;
        description.find(position, |legal| (count, last) = (count + 1, legal));
        match count {
            0 => Err(MoveError::Illegal),
            1 => Ok(last),
            _ => self.look_ahead(position, written, following).ok_or(MoveError::Ambiguous),
        }
    }

    /// The one candidate after which the line can be played furthest.
    #[cold]
    fn look_ahead(
        self,
        position: &impl Rules,
        written: &Written,
        following: impl Iterator<Item = Written>,
    ) -> Option<Move> {
        let candidates = self.describe(written)?.candidates(position);
        if let [only] = *candidates {
            return Some(only);
        }
        let mut readings: Vec<_> =
            candidates.iter().map(|&first| (first, position.after(first))).collect();
        for written in following {
            let description = self.describe(&written)?;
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
