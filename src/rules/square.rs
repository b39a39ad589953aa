//! Squares of either board.

use super::Game;

/// A square, numbered `9 * rank + file` from Red's left corner in both games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(pub(super) u8);

impl Square {
    /// The length of a table that [`Square::index`] can index without a bounds check.
    pub(crate) const TABLE: usize = 128;

    /// The square at a file and a rank, both from 0.
    pub const fn new(file: u8, rank: u8) -> Square {
        Square(rank * 9 + file)
    }

    /// From 0 at Red's left.
    pub const fn file(self) -> u8 {
        self.0 - self.rank() * 9
    }

    /// From 0 at Red's back rank.
    pub const fn rank(self) -> u8 {
        // Exact for every number that seven bits hold, and quicker than dividing.
        ((self.0 as u16 * 57) >> 9) as u8
    }

    pub(crate) const fn index(self) -> usize {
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

/// A file and a rank, either of which may be left open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    /// From 0, or [`Area::OPEN`].
    pub file: u8,
    /// From 0, or [`Area::OPEN`].
    pub rank: u8,
}

impl Area {
    /// Stands for any file or rank. A number, unlike an `Option`, can index a table with no branch.
    pub const OPEN: u8 = 15;
    /// The whole board.
    pub const ANYWHERE: Area = Area { file: Area::OPEN, rank: Area::OPEN };

    /// One square.
    pub const fn of(square: Square) -> Area {
        Area { file: square.file(), rank: square.rank() }
    }

    /// Whether neither the file nor the rank is open.
    pub fn is_square(self) -> bool {
        (self.file != Area::OPEN) & (self.rank != Area::OPEN)
    }

    /// Whether a square lies in the area.
    pub fn contains(self, square: Square) -> bool {
        [Area::OPEN, square.file()].contains(&self.file)
            && [Area::OPEN, square.rank()].contains(&self.rank)
    }
}
