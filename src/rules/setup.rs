//! A position as written down, before anyone has checked that it can arise.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::{Board, Chess, Fen, Game, Position, Rules, Side, Square, Xiangqi, chess_setup};
use crate::words::{Message, ToMessage, message};

/// The pieces, the side to move and the rest of what a FEN holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// Xiangqi or chess.
    pub game: Game,
    /// Where the pieces stand.
    pub board: Board,
    /// The side to move.
    pub turn: Side,
    /// Castling and en passant.
    pub rights: Rights,
    /// Plies since a capture (or, in chess, a pawn move).
    pub quiet_plies: u32,
    /// From 1, and one more after each of Black's moves.
    pub move_number: u32,
}

/// What a chess position allows beyond what its pieces show. Xiangqi has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rights {
    /// The squares of rooks that may castle, a bit for each from a1 to h8.
    pub castling: u64,
    /// The square that a pawn has just passed over.
    pub en_passant: Option<Square>,
}

/// Why no game can be played from a set-up.
#[derive(Clone, Debug, PartialEq, Eq, Error, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[error("{}", self.message())]
pub enum SetupError {
    /// There are no pieces.
    Empty,
    /// A king is missing, or there is one too many.
    Kings,
    /// The side to move could take the king.
    OppositeCheck,
    /// A piece stands where no move could bring it.
    Misplaced {
        /// Its FEN letter.
        piece: char,
        /// The square's name.
        square: [char; 2],
    },
    /// A side has too many of the xiangqi piece with this FEN letter.
    TooMany(char),
}

impl ToMessage for SetupError {
    fn message(&self) -> Message {
        match self {
            Self::Empty => message!("problem-setup-empty"),
            Self::Kings => message!("problem-setup-kings"),
            Self::OppositeCheck => message!("problem-setup-opposite-check"),
            Self::Misplaced { piece, square } => {
                message!("problem-setup-misplaced", piece, square = String::from_iter(square))
            }
            Self::TooMany(piece) => message!("problem-setup-too-many", piece),
        }
    }
}

/// The usual start of each game, as nearly every program spells it.
pub(super) const USUAL_FENS: [&str; 2] = [
    "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1",
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
];

pub(super) static USUAL: LazyLock<[(Fen, Position); 2]> = LazyLock::new(|| {
    USUAL_FENS.map(|text| {
        let fen = Fen::parse(text).expect("the usual start is well formed");
        let position = fen.setup.check().expect("the usual start is possible");
        (fen, position)
    })
});

impl Setup {
    /// The usual start of a game.
    pub fn usual(game: Game) -> &'static Setup {
        &USUAL[game as usize].0.setup
    }

    /// These pieces with Red or White to move and no rights.
    pub fn new(game: Game, board: Board) -> Setup {
        let rights = Rights::default();
        Setup { game, board, turn: Side::Red, rights, quiet_plies: 0, move_number: 1 }
    }

    /// Whether this is the usual start, counters and all.
    pub fn is_usual(&self) -> bool {
        self == Setup::usual(self.game)
    }

    /// The position to play from. Rights that the pieces contradict are dropped.
    pub fn position(&self) -> Result<Position, SetupError> {
        if self.is_usual() { Ok(USUAL[self.game as usize].1.clone()) } else { self.check() }
    }

    /// Whether the castling rights make sense only in Chess960.
    pub fn needs_chess960(&self) -> bool {
        self.rights.castling != chess_setup::orthodox_castling(self)
    }

    /// Drops the castling rights that only Chess960 allows. Some programs write `KQkq` always.
    pub fn keep_orthodox_castling(&mut self) {
        self.rights.castling = chess_setup::orthodox_castling(self);
    }

    /// Mends a xiangqi diagram of a mate that has the winner to move, as many programs save it.
    pub(crate) fn give_turn_to_mated_side(&mut self) {
        if self.is_mated(!self.turn) && !self.is_mated(self.turn) {
            self.turn = !self.turn;
        }
    }

    /// Whether this is a xiangqi diagram in which both sides are mated, as a textbook may print.
    pub(crate) fn shows_two_mates(&self) -> bool {
        Side::ALL.into_iter().all(|side| self.is_mated(side))
    }

    fn is_mated(&self, turn: Side) -> bool {
        self.game == Game::Xiangqi
            && !self.is_usual()
            && Xiangqi::placed(&Setup { turn, ..self.clone() }).is_ok_and(|placed| placed.is_mate())
    }

    fn check(&self) -> Result<Position, SetupError> {
        if self.board == Board::EMPTY {
            return Err(SetupError::Empty);
        }
        Ok(match self.game {
            Game::Xiangqi => Position::Xiangqi(Xiangqi::from_setup(self)?),
            Game::Chess => Position::Chess(Chess::from_setup(self)?),
        })
    }
}
