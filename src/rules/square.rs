//! Squares of either board.

use super::Game;

/// A square, numbered `9 * rank + file` from Red's left corner in both games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(pub(super) u8);

impl Square {
    /// The length of a table that [`Square::index`] can index without a bounds check.
    pub(super) const TABLE: usize = 128;

    pub const fn new(file: u8, rank: u8) -> Square {
        Square(rank * 9 + file)
    }

    pub const fn file(self) -> u8 {
        self.0 % 9
    }

    pub const fn rank(self) -> u8 {
        self.0 / 9
    }

    pub(super) const fn index(self) -> usize {
        self.0 as usize % Self::TABLE
    }

    /// From the usual numbering of a chess board, `8 * rank + file`.
    pub(super) const fn from_octal(number: u8) -> Square {
        Square(number + number / 8)
    }

    pub(super) const fn octal(self) -> u8 {
        self.0 - self.rank()
    }

    /// The two characters of the square's name, such as `e` and `2`.
    pub fn name(self, game: Game) -> [char; 2] {
        [char::from(b'a' + self.file()), char::from(b'0' + game.first_rank() + self.rank())]
    }
}
