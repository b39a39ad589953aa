//! Resolves a written move to the one legal move it means, looking ahead where it must.

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::algebraic::Spelt;
use super::dialect::Dialect;
use super::written::{MoveSpelling, Written};
use crate::rules::{Game, Move, Rules};
use crate::words::{Message, ToMessage, message};

/// The most ways to play a line that are followed at once before it counts as ambiguous.
const MAX_WAYS: usize = 64;

/// Why a written move gives no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[error("{}", self.message())]
pub enum MoveError {
    /// It is no move in the dialect.
    Unreadable,
    /// No legal move fits.
    Illegal,
    /// Several fit, and the rest of the line does not decide.
    Ambiguous,
    /// Its numerals, and the next move's, show that a move before it is missing.
    OutOfTurn,
    /// It starts a variation, and there is no move for it to replace.
    NothingToReplace,
    /// A whole line of moves comes twice.
    Repeated,
    /// The number before this one has only one of its two moves.
    Missing,
    /// The score begins in the middle of a game.
    MidGame,
}

impl ToMessage for MoveError {
    fn message(&self) -> Message {
        match self {
            Self::Unreadable => message!("problem-move-unreadable"),
            Self::Illegal => message!("problem-move-illegal"),
            Self::Ambiguous => message!("problem-move-ambiguous"),
            Self::OutOfTurn => message!("problem-move-out-of-turn"),
            Self::NothingToReplace => message!("problem-move-nothing-to-replace"),
            Self::Repeated => message!("problem-move-repeated"),
            Self::Missing => message!("problem-move-missing"),
            Self::MidGame => message!("problem-move-mid-game"),
        }
    }
}

/// How many legal moves fit a description, and the last of them.
#[derive(Clone, Copy)]
struct Fitting {
    count: u16,
    last: Move,
}

impl Fitting {
    const NONE: Fitting = Fitting { count: 0, last: Move::PASS };

    #[inline(always)]
    fn add(&mut self, legal: Move) {
        *self = Fitting { count: self.count + 1, last: legal };
    }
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
        // When the type of the position is known, `game()` is a constant, and the compiler leaves
        // out the other game's code.
        let dialect = Dialect { game: position.game(), ..self };
        let mut fitting = Fitting::NONE;
        match &written.0 {
            MoveSpelling::Algebraic(Spelt { in_english: Some(aim), .. })
                if dialect == Dialect::CHESS =>
            {
                aim.find(position, |legal| fitting.add(legal));
            }
            MoveSpelling::Words(relative) if dialect.game == Game::Xiangqi => {
                relative.find(position, |legal| fitting.add(legal));
            }
            _ => fitting = self.fitting(position, written).ok_or(MoveError::Unreadable)?,
        }
        match fitting.count {
            1 => Ok(fitting.last),
            0 => Err(MoveError::Illegal),
            _ => self.look_ahead(position, written, following).ok_or(MoveError::Ambiguous),
        }
    }

    #[inline(never)]
    fn fitting(self, position: &impl Rules, written: &Written) -> Option<Fitting> {
        let mut fitting = Fitting::NONE;
        let description = Dialect { game: position.game(), ..self }.describe(written)?;
        description.find(position, |legal| fitting.add(legal));
        Some(fitting)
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
        // Each way to play the line so far: the candidate that it began with, and where it has led.
        let mut ways: Vec<_> =
            candidates.iter().map(|&first| (first, position.after(first))).collect();
        for written in following {
            let description = self.describe(&written)?;
            let mut longer = Vec::new();
            for (first, position) in &ways {
                for next in description.candidates(position) {
                    let way = (*first, position.after(next));
                    if !longer.contains(&way) {
                        longer.push(way);
                    }
                }
            }
            let &(first, _) = longer.first().filter(|_| longer.len() <= MAX_WAYS)?;
            if longer.iter().all(|&(other, _)| other == first) {
                return Some(first);
            }
            ways = longer;
        }
        None
    }
}
