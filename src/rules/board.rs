//! Where the pieces stand, and what a move does to them.

use std::ops::{Index, IndexMut};

use super::{Move, MoveKind, Piece, Role, Square, Wing};

/// Something that follows a game from move to move, trusting that each is legal.
pub trait Replay: Clone {
    /// Where the pieces stand now.
    fn board(&self) -> &Board;
    /// Makes a move.
    fn play(&mut self, played: Move);
}

/// The placement of the pieces, in either game.
#[derive(Clone, Debug, Eq)]
pub struct Board([Piece; Square::TABLE]);

/// Compares all squares without stopping at the first difference. That compiles to a few vector
/// instructions, where the derived comparison takes hundreds.
impl PartialEq for Board {
    fn eq(&self, other: &Board) -> bool {
        self.0.iter().zip(&other.0).fold(true, |is_same, (one, other)| is_same & (one == other))
    }
}

impl Board {
    /// No pieces at all.
    pub const EMPTY: Board = Board([Piece::NONE; Square::TABLE]);

    /// Every piece with its square, from Red's left corner.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        (0..90)
            .map(|number| (Square(number), self[Square(number)]))
            .filter(|&(_, piece)| piece != Piece::NONE)
    }

    /// A bit for each rank on which a file has this piece.
    #[inline(always)]
    pub(crate) fn ranks_with(&self, piece: Piece, file: u8) -> u16 {
        let has = |rank: usize| self.0[usize::from(file % 16) + 9 * rank] == piece;
        (0..10).rev().fold(0, |ranks, rank| ranks * 2 + u16::from(has(rank)))
    }

    /// How many pieces must be moved, added or taken away to make one board the other.
    #[inline]
    pub fn distance(&self, other: &Board) -> u8 {
        let (mut only_here, mut only_there) = (0, 0);
        for (&here, &there) in self.0[..96].iter().zip(&other.0[..96]) {
            only_here += u8::from((here != there) & (here != Piece::NONE));
            only_there += u8::from((here != there) & (there != Piece::NONE));
        }
        only_here.max(only_there)
    }

    /// Whether a move about to be played here takes a piece.
    #[inline]
    pub fn is_capture(&self, played: Move) -> bool {
        match played.kind() {
            MoveKind::Plain | MoveKind::Promotion(_) => self[played.to()] != Piece::NONE,
            kind => kind == MoveKind::EnPassant,
        }
    }

    /// Plays a move, telling `changed` of each square with the piece it lost and the one it got.
    #[inline(always)]
    pub(super) fn play_observed(
        &mut self,
        played: Move,
        mut changed: impl FnMut(Square, Piece, Piece),
    ) {
        let mut put = |square: Square, piece: Piece| {
            let old = std::mem::replace(&mut self[square], piece);
            changed(square, old, piece);
            old
        };
        if played.is_plain() {
            let mover = put(played.from(), Piece::NONE);
            put(played.to(), mover);
        } else if played != Move::PASS {
            play_special(played, put);
        }
    }
}

#[inline(always)]
fn play_special(played: Move, mut put: impl FnMut(Square, Piece) -> Piece) {
    let (to, rank) = (played.to(), played.from().rank());
    let mover = put(played.from(), Piece::NONE);
    if let Some(wing) = played.castles() {
        let (king_file, rook_file) = if wing == Wing::King { (6, 5) } else { (2, 3) };
        put(played.castling_rook(), Piece::NONE);
        put(Square::new(king_file, rank), mover);
        put(Square::new(rook_file, rank), Role::Rook.of(mover.side()));
    } else if let Some(role) = played.promotion() {
        put(to, role.of(mover.side()));
    } else {
        put(Square::new(to.file(), rank), Piece::NONE);
        put(to, mover);
    }
}

impl Replay for Board {
    fn board(&self) -> &Board {
        self
    }

    #[inline(always)]
    fn play(&mut self, played: Move) {
        self.play_observed(played, |_, _, _| ());
    }
}

impl FromIterator<(Square, Piece)> for Board {
    fn from_iter<I: IntoIterator<Item = (Square, Piece)>>(pieces: I) -> Board {
        let mut board = Board::EMPTY;
        for (square, piece) in pieces {
            board[square] = piece;
        }
        board
    }
}

impl Index<Square> for Board {
    type Output = Piece;

    fn index(&self, square: Square) -> &Piece {
        &self.0[square.index()]
    }
}

impl IndexMut<Square> for Board {
    fn index_mut(&mut self, square: Square) -> &mut Piece {
        &mut self.0[square.index()]
    }
}
