//! A move as spelt, before the game and the dialect are known.

use super::algebraic::{self, Spelt};
use super::letters::Window;
use super::relative::Relative;
use super::{chinese, latin};
use crate::rules::{Side, Wing};

/// The spelling of a move in any notation that qiku reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Written(pub(super) Spelling);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spelling {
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
    /// Reads the move with which a text starts, and says how many bytes it takes.
    pub fn read(text: &str) -> Option<(Written, usize)> {
        let words = |(relative, length)| (Spelling::Words(relative), length);
        let (spelling, length) = chinese::read(text).map(words).or_else(|| {
            let window = Window::new(text);
            latin::read(window)
                .map(|(spelt, length)| (Spelling::Latin(spelt), length))
                .or_else(|| algebraic::read(window))
                .or_else(|| latin::read_vietnamese_words(text).map(words))
        })?;
        Some((Written(spelling), length))
    }

    pub fn family(self) -> Family {
        match self.0 {
            Spelling::Algebraic(spelt) if spelt.is_coordinates() => Family::Coordinates,
            Spelling::Words(_) => Family::Words,
            Spelling::Latin(_) => Family::Latin,
            _ => Family::Algebraic,
        }
    }

    pub fn is_pass(self) -> bool {
        self.0 == Spelling::Pass
    }

    /// The side that a Chinese move's numerals point to: 一 to 九 for Red, digits for Black.
    pub fn numerals(&self) -> Option<Side> {
        if let Spelling::Words(relative) = self.0 { relative.numerals } else { None }
    }
}
