//! Reflections of the board that leave the rules as they are.

use super::{Board, Game, Move, Piece, Rights, Side, Square};

/// A reflection of the board: left for right, Red for Black, both or neither. Applying it twice
/// gives the original again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Symmetry {
    /// Left for right, which only xiangqi allows.
    pub mirrored: bool,
    /// Red for Black: ranks are reversed and files stay.
    pub swapped: bool,
}

impl Symmetry {
    /// The identity, then each combination of this one's reflections that the game allows.
    pub fn combinations(self, game: Game) -> impl Iterator<Item = Symmetry> {
        let may_mirror = self.mirrored && game == Game::Xiangqi;
        [(false, false), (true, false), (false, true), (true, true)]
            .into_iter()
            .filter(move |&(mirrored, swapped)| {
                (may_mirror || !mirrored) && (self.swapped || !swapped)
            })
            .map(|(mirrored, swapped)| Symmetry { mirrored, swapped })
    }

    /// The reflected square.
    #[inline]
    pub fn square(self, game: Game, square: Square) -> Square {
        let reflect =
            |on: bool, at: u8, size: u8| if on { (size - 1).saturating_sub(at) } else { at };
        Square::new(
            reflect(self.mirrored, square.file(), game.files()),
            reflect(self.swapped, square.rank(), game.ranks()),
        )
    }

    /// The side that plays this side's pieces after the reflection.
    pub fn side(self, side: Side) -> Side {
        if self.swapped { !side } else { side }
    }

    /// The reflected square, with the piece that then stands on it.
    pub fn placed(self, game: Game, (square, piece): (Square, Piece)) -> (Square, Piece) {
        (self.square(game, square), if self.swapped { piece.swapped() } else { piece })
    }

    /// The reflected board.
    pub fn board(self, game: Game, board: &Board) -> Board {
        board.pieces().map(|placed| self.placed(game, placed)).collect()
    }

    /// The castling and en passant rights of the reflected position.
    pub fn rights(self, game: Game, rights: Rights) -> Rights {
        Rights {
            castling: if self.swapped { rights.castling.swap_bytes() } else { rights.castling },
            en_passant: rights.en_passant.map(|square| self.square(game, square)),
        }
    }

    /// The reflected move.
    #[inline]
    pub fn moved(self, game: Game, played: Move) -> Move {
        if played == Move::PASS || self == Symmetry::default() {
            return played;
        }
        let (from, to) = (self.square(game, played.from()), self.square(game, played.to()));
        if played.is_plain() {
            Move::new(from, to)
        } else {
            Move::with_kind(from, to, played.kind())
        }
    }
}
