//! Follows the pieces through a stored game.
//!
//! A base writes a move as "the second knight goes two files right", so decoding needs to know
//! where each piece stands. Whether a move is legal is judged later, by the scoresheet.

use crate::format::scoresheet::Composer;
use crate::notation::Written;
use crate::rules::{Board, Game, Move, Piece, Role, Setup, Side, Square, Wing};

/// A move as a base stores it.
#[derive(Clone, Copy)]
pub(super) enum StoredMove {
    Step {
        role: Role,
        from: Square,
        to: Square,
        promotion: Option<Role>,
    },
    Castle(Wing),
    Pass,
    /// Bytes that stand for no move here.
    Unreadable,
}

/// What a move did, for the lists of pieces to follow.
pub(super) enum Effect {
    /// With the role and the square of the piece that was taken.
    Step {
        taken: Option<(Role, Square)>,
    },
    /// Where the king and the rook came from and went to.
    Castle {
        king: [Square; 2],
        rook: [Square; 2],
    },
    None,
}

#[derive(Clone)]
pub(super) struct StoredBoard {
    board: Board,
    pub turn: Side,
    /// The rooks that could castle at the start, a bit for each square from a1 to h8.
    castling: u64,
}

impl StoredBoard {
    pub fn new(start: &Setup) -> StoredBoard {
        StoredBoard {
            board: start.board.clone(),
            turn: start.turn,
            castling: start.rights.castling,
        }
    }

    #[inline]
    pub fn piece_at(&self, square: Square) -> Piece {
        self.board[square]
    }

    /// The role of the mover's piece on a square.
    #[inline]
    pub fn role_at(&self, square: Square) -> Option<Role> {
        self.board[square].role().filter(|_| self.board[square].side() == self.turn)
    }

    /// Makes a move, and gives the turn to the other side.
    #[inline(always)]
    pub fn play(&mut self, stored: StoredMove) -> Effect {
        let effect = match stored {
            StoredMove::Step { role, from, to, promotion } => {
                let is_en_passant = (role == Role::Pawn)
                    & (from.file() != to.file())
                    & (self.board[to] == Piece::NONE);
                let target = if is_en_passant { Square::new(to.file(), from.rank()) } else { to };
                let taken = self.board[target].role().map(|role| (role, target));
                (self.board[from], self.board[target]) = (Piece::NONE, Piece::NONE);
                self.board[to] = promotion.unwrap_or(role).of(self.turn);
                Effect::Step { taken }
            }
            StoredMove::Castle(wing) => self.castle(wing).unwrap_or(Effect::None),
            StoredMove::Pass | StoredMove::Unreadable => Effect::None,
        };
        self.turn = !self.turn;
        effect
    }

    #[inline(never)]
    fn castle(&mut self, wing: Wing) -> Option<Effect> {
        let (rank, is_short) = (self.turn.pick(0, 7), wing == Wing::King);
        let at = |file| Square::new(file, rank);
        let king = (0..8).find(|&file| self.role_at(at(file)) == Some(Role::King))?;
        let may_castle =
            |&file: &u8| self.castling >> (rank * 8 + file) & 1 == 1 && (file > king) == is_short;
        let rook = (0..8).find(may_castle).unwrap_or(if is_short { 7 } else { 0 });
        let (king, rook) = match wing {
            Wing::King => ([king, 6].map(at), [rook, 5].map(at)),
            Wing::Queen => ([king, 2].map(at), [rook, 3].map(at)),
        };
        (self.board[king[0]], self.board[rook[0]]) = (Piece::NONE, Piece::NONE);
        self.board[king[1]] = Role::King.of(self.turn);
        self.board[rook[1]] = Role::Rook.of(self.turn);
        Some(Effect::Castle { king, rook })
    }
}

impl StoredMove {
    #[inline(always)]
    pub fn add_to(self, composer: &mut Composer) {
        match self {
            StoredMove::Step { role, from, to, promotion: None } => {
                let written = Written::chess_step(role, from, to);
                composer.play_squares(Game::Chess, Move::new(from, to), &written)
            }
            StoredMove::Step { from, to, promotion: Some(role), .. } => {
                let squares = Move::new(from, to).coordinates(Game::Chess);
                composer.play(&format!("{squares}={}", role.letter()))
            }
            StoredMove::Castle(Wing::King) => composer.play("O-O"),
            StoredMove::Castle(Wing::Queen) => composer.play("O-O-O"),
            StoredMove::Pass => composer.play("--"),
            StoredMove::Unreadable => composer.play("(corrupt)"),
        }
    }
}
