//! A chess board that keeps its Polyglot key, by which both the ECO table and books find positions.
//!
//! The index's own key is too short to trust without a replay, and leaves out the turn and the
//! rights. shakmaty has the Polyglot values, but would compute each key from the whole board.

use std::sync::LazyLock;

use shakmaty::zobrist::{Zobrist64, ZobristValue};
use shakmaty::{CastlingSide, Color, File};

use crate::rules::{Board, Game, Move, Piece, Replay, Role, Setup, Side, Square};

/// The bits of [`PolyglotBoard::unmoved`] below this are pawns; the four above, castling rights.
const CASTLING_SHIFT: u32 = 16;

/// The castling rights in the order of their bits, each with its rook's file.
const RIGHTS: [(Side, CastlingSide, u8); 4] = [
    (Side::Red, CastlingSide::KingSide, 7),
    (Side::Red, CastlingSide::QueenSide, 0),
    (Side::Black, CastlingSide::KingSide, 7),
    (Side::Black, CastlingSide::QueenSide, 0),
];

/// Polyglot's random numbers, laid out for qiku's squares and pieces.
struct PolyglotValues {
    /// By piece and square.
    placed: [[u64; 128]; 16],
    castling: [u64; 16],
    en_passant: [u64; 8],
    white_to_move: u64,
    /// The bits of `unmoved` that a move from or to each square clears.
    disturbed: [u32; 128],
}

static VALUES: LazyLock<PolyglotValues> = LazyLock::new(PolyglotValues::new);

fn color(side: Side) -> Color {
    side.pick(Color::White, Color::Black)
}

impl PolyglotValues {
    fn new() -> PolyglotValues {
        let mut values = PolyglotValues {
            placed: [[0; 128]; 16],
            castling: [0; 16],
            en_passant: File::ALL.map(|file| Zobrist64::zobrist_for_en_passant_file(file).0),
            white_to_move: Zobrist64::zobrist_for_white_turn().0,
            disturbed: [0; 128],
        };
        for side in Side::ALL {
            // Both crates number the roles from the pawn to the king.
            for role in shakmaty::Role::ALL {
                for theirs in shakmaty::Square::ALL {
                    let square = Square::new(theirs.file() as u8, theirs.rank() as u8);
                    values.placed[Role::ALL[role as usize - 1].of(side).index()][square.index()] =
                        Zobrist64::zobrist_for_piece(theirs, role.of(color(side))).0;
                }
            }
            for file in 0..8 {
                let home = Square::new(file, side.pick(1, 6));
                values.disturbed[home.index()] = 1 << (file + side.pick(0, 8));
            }
        }
        for (bit, (side, wing, rook_file)) in RIGHTS.into_iter().enumerate() {
            for file in [4, rook_file] {
                let home = Square::new(file, side.pick(0, 7));
                values.disturbed[home.index()] |= 1 << CASTLING_SHIFT << bit;
            }
            for (rights, value) in values.castling.iter_mut().enumerate() {
                if rights >> bit & 1 == 1 {
                    *value ^= Zobrist64::zobrist_for_castling_right(color(side), wing).0;
                }
            }
        }
        values
    }

    #[inline(always)]
    fn of(&self, piece: Piece, square: Square) -> u64 {
        self.placed[piece.index() % 16][square.index()]
    }
}

/// A chess position that follows legal moves and knows its key.
#[derive(Clone)]
pub(crate) struct PolyglotBoard {
    values: &'static PolyglotValues,
    board: Board,
    /// The part of the key that comes from the pieces and the turn.
    placement: u64,
    /// The part of the key that comes from the last move having been a double step.
    en_passant: u64,
    /// The pawns still at home and the castling rights still held, a bit for each.
    unmoved: u32,
    men: u8,
}

impl PolyglotBoard {
    /// The usual start.
    pub fn usual() -> PolyglotBoard {
        static USUAL: LazyLock<PolyglotBoard> =
            LazyLock::new(|| PolyglotBoard::new(Setup::usual(Game::Chess)));
        USUAL.clone()
    }

    /// Any chess position.
    pub fn new(setup: &Setup) -> PolyglotBoard {
        let values = &*VALUES;
        let (mut placement, mut unmoved) = (setup.turn.pick(values.white_to_move, 0), 0);
        for (square, piece) in setup.board.pieces() {
            placement ^= values.of(piece, square);
            if piece.role() == Some(Role::Pawn) && square.rank() == piece.side().pick(1, 6) {
                unmoved |= values.disturbed[square.index()];
            }
        }
        for (bit, (side, _, rook_file)) in RIGHTS.into_iter().enumerate() {
            if setup.rights.castling >> (rook_file + side.pick(0, 56)) & 1 == 1 {
                unmoved |= 1 << CASTLING_SHIFT << bit;
            }
        }
        let (board, men) = (setup.board.clone(), setup.board.pieces().count() as u8);
        let mut keyed = PolyglotBoard { values, board, placement, en_passant: 0, unmoved, men };
        if let Some(passed) = setup.rights.en_passant {
            let pawn = Square::new(passed.file(), setup.turn.pick(4, 3));
            if keyed.is_beside(pawn, setup.turn) {
                keyed.en_passant = values.en_passant[usize::from(pawn.file()) % 8];
            }
        }
        keyed
    }

    /// The Polyglot key.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        let rights = (self.unmoved >> CASTLING_SHIFT) as usize % 16;
        self.placement ^ self.en_passant ^ self.values.castling[rights]
    }

    /// The pawns that have not moved, a bit for each.
    pub fn home_pawns(&self) -> u16 {
        self.unmoved as u16
    }

    /// How many pieces and pawns are on the board.
    pub fn men(&self) -> u8 {
        self.men
    }

    /// Polyglot counts en passant whenever a pawn stands beside the one that moved, pinned or not.
    #[inline(always)]
    fn is_beside(&self, pawn: Square, taker: Side) -> bool {
        // Squares are numbered nine to a rank, so beside either edge lies an empty ninth file.
        let number = pawn.index() as u8;
        let is_taker = |number| self.board[Square::new(number, 0)] == Role::Pawn.of(taker);
        is_taker(number.wrapping_sub(1)) | is_taker(number + 1)
    }

    /// Castling, promotion and en passant change only the destination and the mover's own rank.
    #[inline(never)]
    fn play_special(&mut self, played: Move) {
        let (rank, to) = (played.from().rank(), played.to());
        let changing = |keyed: &PolyglotBoard| {
            let value_at = |square| keyed.values.of(keyed.board[square], square);
            let mut sum = if to.rank() == rank { 0 } else { value_at(to) };
            for file in 0..8 {
                sum ^= value_at(Square::new(file, rank));
            }
            sum
        };
        let before = changing(self);
        self.men = self.men.wrapping_sub(u8::from(self.board.is_capture(played)));
        self.board.play(played);
        self.placement ^= before ^ changing(self);
    }
}

impl Replay for PolyglotBoard {
    fn board(&self) -> &Board {
        &self.board
    }

    #[inline(always)]
    fn play(&mut self, played: Move) {
        let values = self.values;
        self.placement ^= values.white_to_move;
        self.en_passant = 0;
        if played == Move::PASS {
            return;
        }
        let (from, to) = (played.from(), played.to());
        self.unmoved &= !(values.disturbed[from.index()] | values.disturbed[to.index()]);
        if !played.is_plain() {
            return self.play_special(played);
        }
        let (mover, taken) = (self.board[from], self.board[to]);
        self.placement ^= values.of(mover, from) ^ values.of(mover, to) ^ values.of(taken, to);
        self.board.play(played);
        self.men = self.men.wrapping_sub(u8::from(taken != Piece::NONE));
        let is_double_step =
            (from.index().abs_diff(to.index()) == 18) & (mover == Role::Pawn.of(mover.side()));
        if is_double_step & self.is_beside(to, !mover.side()) {
            self.en_passant = values.en_passant[usize::from(to.file()) % 8];
        }
    }
}
