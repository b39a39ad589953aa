//! A move as spelt, before the game and the dialect are known.

use super::algebraic::{self, Algebraic, Spelt};
use super::dialect::Dialect;
use super::letters::Window;
use super::relative::Relative;
use super::{chinese, latin, vietnamese};
use crate::rules::{Game, Move, Role, Side, Square, Wing};

/// The spelling of a move in any notation that qiku reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(4))]
pub struct Written(pub(super) MoveSpelling);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MoveSpelling {
    Algebraic(Spelt),
    /// In Chinese or Vietnamese words, which mean the same in every dialect.
    Words(Relative),
    /// In the letters and signs that WXF and Vietnamese share and disagree on.
    Latin(latin::Spelt),
    Castle(Wing),
    Pass,
}

/// A kind of spelling, which limits the games and dialects that a move can belong to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Two squares: ICCS or UCI.
    Coordinates,
    /// SAN or long algebraic.
    Algebraic,
    /// Chinese, or Vietnamese spelt out.
    Words,
    /// WXF or Vietnamese.
    Latin,
}

impl Written {
    pub(crate) const PASS: Written = Written(MoveSpelling::Pass);

    /// Reads the move with which a text starts, and says how many bytes it takes.
    pub fn read(text: &str) -> Option<(Written, usize)> {
        let found = |spelling, length| Some((Written(spelling), length));
        if let Some((relative, length)) = chinese::read(text) {
            return found(MoveSpelling::Words(relative), length);
        }
        let window = Window::new(text);
        if let Some((spelt, length)) = latin::read(window) {
            return found(MoveSpelling::Latin(spelt), length);
        }
        match algebraic::read(window) {
            Some((Algebraic::Squares(spelt), length)) => {
                let in_english =
                    Dialect::CHESS.squares(&spelt).and_then(|squares| squares.aim(Game::Chess));
                found(MoveSpelling::Algebraic(Spelt { in_english, ..spelt }), length)
            }
            Some((Algebraic::Castle(wing), length)) => found(MoveSpelling::Castle(wing), length),
            Some((Algebraic::Pass, length)) => found(MoveSpelling::Pass, length),
            None => {
                let (relative, length) = vietnamese::read(text)?;
                found(MoveSpelling::Words(relative), length)
            }
        }
    }

    /// The ICCS spelling of a xiangqi move, which may not be legal.
    pub(crate) fn iccs(played: Move) -> Written {
        Written(MoveSpelling::Algebraic(Spelt::iccs(played)))
    }

    /// A chess piece's move between two squares, in long algebraic. It may not be legal.
    #[inline]
    pub(crate) fn chess_step(role: Role, from: Square, to: Square) -> Written {
        Written(MoveSpelling::Algebraic(Spelt::chess_step(role, from, to)))
    }

    /// Whether the same words could begin a longer move, as `前车2` begins `前车2 进1`.
    pub(crate) fn may_go_on(self) -> bool {
        matches!(self.0, MoveSpelling::Words(Relative { numerals: None, .. }))
    }

    /// The kind of spelling.
    pub fn family(self) -> Family {
        match self.0 {
            MoveSpelling::Algebraic(spelt) if spelt.is_coordinates() => Family::Coordinates,
            MoveSpelling::Words(_) => Family::Words,
            MoveSpelling::Latin(_) => Family::Latin,
            _ => Family::Algebraic,
        }
    }

    /// Whether this is the null move.
    pub fn is_pass(self) -> bool {
        self.0 == MoveSpelling::Pass
    }

    /// The side that a Chinese move's numerals point to: 一 to 九 for Red, digits for Black.
    pub fn numerals(&self) -> Option<Side> {
        if let MoveSpelling::Words(relative) = self.0 { relative.numerals } else { None }
    }
}
