//! Boards that keep the key under which a book stores their position: Polyglot's for chess, and
//! OBK's for xiangqi.
//!
//! `obk-keys.tsv` holds the Zobrist values of the Binghe GUI's (兵河五四) OBK format, as open
//! readers such as public-Xiangqi have them.

use std::sync::LazyLock;

use crate::opening::PolyglotBoard;
use crate::rules::{Board, Game, Move, Piece, Replay, Setup, Square};

/// A position as a book sees it.
pub(super) trait BookBoard: Replay {
    /// The usual start.
    fn start() -> Self;

    fn key(&self) -> u64;

    /// Converts between a move as it is played here and as the book stores it. The two differ where
    /// the book stores this position's mirror image.
    fn orient(&self, played: Move) -> Move;

    /// Whether the position is its own mirror image, so that each move could be played on either wing.
    fn is_symmetric(&self) -> bool {
        false
    }
}

impl BookBoard for PolyglotBoard {
    fn start() -> PolyglotBoard {
        PolyglotBoard::usual()
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        PolyglotBoard::key(self)
    }

    #[inline(always)]
    fn orient(&self, played: Move) -> Move {
        played
    }
}

const RED_TO_MOVE: u64 = 0xA0CE_2AF9_0C45_2F58;

/// OBK's values by role (0 for no piece), side, rank and file.
struct ObkValues([[[[u64; 9]; 10]; 2]; 9]);

static OBK_VALUES: LazyLock<ObkValues> = LazyLock::new(|| {
    let mut values = ObkValues([[[[0; 9]; 10]; 2]; 9]);
    for line in include_str!("obk-keys.tsv").lines().skip(1) {
        let piece = line.chars().next().and_then(Piece::from_letter).expect("a row names a piece");
        let role = piece.role().map_or(0, |role| role as usize);
        let squares = values.0[role][piece.side() as usize].as_flattened_mut();
        for (value, text) in squares.iter_mut().zip(line.split('\t').skip(1)) {
            *value = u64::from_str_radix(text, 16).expect("a value is hexadecimal");
        }
    }
    values
});

/// A xiangqi position with the OBK keys of itself and of its mirror image.
#[derive(Clone)]
pub(super) struct ObkBoard {
    values: &'static ObkValues,
    board: Board,
    key: u64,
    mirror_key: u64,
}

impl ObkBoard {
    #[inline(always)]
    fn toggle(&mut self, piece: Piece, square: Square) {
        let role = piece.role().map_or(0, |role| role as usize);
        let rank = &self.values.0[role][piece.side() as usize][usize::from(square.rank())];
        self.key ^= rank[usize::from(square.file())];
        self.mirror_key ^= rank[usize::from(8 - square.file())];
    }
}

impl BookBoard for ObkBoard {
    fn start() -> ObkBoard {
        let board = &Setup::usual(Game::Xiangqi).board;
        let (values, key) = (&*OBK_VALUES, RED_TO_MOVE);
        let mut start = ObkBoard { values, board: board.clone(), key, mirror_key: key };
        for (square, piece) in board.pieces() {
            start.toggle(piece, square);
        }
        start
    }

    /// The lesser of the two keys. Those that OBK cannot store are the greatest of all, so a
    /// position is lost only if its mirror image would be too.
    #[inline(always)]
    fn key(&self) -> u64 {
        self.key.min(self.mirror_key)
    }

    #[inline(always)]
    fn orient(&self, played: Move) -> Move {
        let is_mirrored = if self.is_symmetric() {
            // Of two moves that come to the same, books give the one on Red's right: 炮二平五.
            (played.from().file(), played.to().file()) < (4, 4)
        } else {
            self.mirror_key < self.key
        };
        if is_mirrored { played.mirrored() } else { played }
    }

    #[inline(always)]
    fn is_symmetric(&self) -> bool {
        self.key == self.mirror_key
    }
}

impl Replay for ObkBoard {
    fn board(&self) -> &Board {
        &self.board
    }

    #[inline(always)]
    fn play(&mut self, played: Move) {
        let (from, to) = (played.from(), played.to());
        let (mover, taken) = (self.board[from], self.board[to]);
        self.toggle(mover, from);
        self.toggle(taken, to);
        self.toggle(mover, to);
        self.key ^= RED_TO_MOVE;
        self.mirror_key ^= RED_TO_MOVE;
        self.board.play(played);
    }
}
