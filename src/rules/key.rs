//! Hashes of placements and of material, under which the index files positions.
//!
//! Keys are a stored format. They cover the pieces alone, because a query may leave the side to
//! move and the castling rights open, and every hit is confirmed by replay anyway.

use std::sync::LazyLock;

use super::{Board, Game, Move, Piece, Replay, Setup, Square};

/// A short hash of a placement or of material. Equal keys do not prove equal positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key(pub u32);

/// How many there are of each piece, a byte for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Material(u128);

/// The finaliser of SplitMix64.
const fn scramble(mut value: u64) -> u64 {
    value = (value ^ value >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    value = (value ^ value >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ value >> 31
}

/// Zobrist values: the low half for a piece on a square, the high half for its mirror image.
static PLACED: [[u64; Square::TABLE]; Piece::TABLE] = {
    const fn value(piece: usize, square: Square) -> u64 {
        scramble((piece * Square::TABLE + square.index()) as u64) >> 32
    }
    let mut table = [[0; Square::TABLE]; Piece::TABLE];
    let mut entry = 90;
    while entry < 90 * Piece::TABLE {
        let (piece, square) = (entry / 90, Square((entry % 90) as u8));
        let mirror = Square::new(8 - square.file(), square.rank());
        table[piece][square.index()] = value(piece, mirror) << 32 | value(piece, square);
        entry += 1;
    }
    table
};

/// What each piece adds to the key of the material.
const WEIGHTS: [u32; Piece::TABLE] = {
    let (mut table, mut piece) = ([0; Piece::TABLE], 1);
    while piece < Piece::TABLE {
        table[piece] = scramble(!(piece as u64)) as u32;
        piece += 1;
    }
    table
};

static ONE_OF: [u128; Piece::TABLE] = {
    let mut table = [0; Piece::TABLE];
    let mut kind = 0;
    while kind < 16 {
        table[kind + 2] = 1 << (8 * kind);
        kind += 1;
    }
    table
};

impl Material {
    /// The pieces on a board.
    pub fn of(board: &Board) -> Material {
        board.pieces().fold(Material::default(), |sum, (_, piece)| sum.with(piece, 1))
    }

    /// This material with `count` more of a piece. A count past 255 spills into the next piece's.
    pub fn with(self, piece: Piece, count: u8) -> Material {
        Material(self.0.wrapping_add(ONE_OF[piece.index()] * u128::from(count)))
    }

    /// How many there are of a piece.
    pub fn count(self, piece: Piece) -> u8 {
        self.0.checked_shr(ONE_OF[piece.index()].trailing_zeros()).unwrap_or(0) as u8
    }

    /// This material less every piece that `kinds` has any of.
    pub fn ignoring(self, kinds: Material) -> Material {
        Material(self.0 & !(kinds.0 * 255))
    }

    /// The key under which the index files this material.
    pub fn key(self) -> Key {
        let counts = self.0.to_le_bytes().into_iter().zip(&WEIGHTS[2..]);
        Key(counts
            .fold(0, |sum, (count, weight)| sum.wrapping_add(weight.wrapping_mul(count.into()))))
    }
}

/// A board that keeps the keys of its placement and of its material up to date.
#[derive(Clone, Debug)]
pub struct KeyedBoard {
    board: Board,
    halves: u64,
    material: Key,
}

impl KeyedBoard {
    /// Works out the keys of a board.
    pub fn new(board: &Board) -> KeyedBoard {
        let halves =
            board.pieces().fold(0, |sum, (at, piece)| sum ^ PLACED[piece.index()][at.index()]);
        KeyedBoard { board: board.clone(), halves, material: Material::of(board).key() }
    }

    /// As [`KeyedBoard::new`], but quick for the usual start.
    pub fn at_start(start: &Setup) -> KeyedBoard {
        static USUAL: LazyLock<[KeyedBoard; 2]> =
            LazyLock::new(|| Game::ALL.map(|game| KeyedBoard::new(&Setup::usual(game).board)));
        let usual = &USUAL[start.game as usize];
        if usual.board == start.board { usual.clone() } else { KeyedBoard::new(&start.board) }
    }

    /// The key of the placement, which a xiangqi position shares with its mirror image.
    pub fn key(&self) -> Key {
        let sum = (self.halves >> 32) + (self.halves & 0xFFFF_FFFF);
        // A symmetrical placement has equal halves, so the sum alone would always be even.
        Key((sum.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as u32)
    }

    /// The key of the pieces on the board.
    pub fn material_key(&self) -> Key {
        self.material
    }
}

impl Replay for KeyedBoard {
    fn board(&self) -> &Board {
        &self.board
    }

    #[inline(always)]
    fn play(&mut self, played: Move) {
        let (mut halves, mut material) = (self.halves, self.material.0);
        self.board.play_observed(played, |square, lost, got| {
            halves ^= PLACED[lost.index()][square.index()] ^ PLACED[got.index()][square.index()];
            material =
                material.wrapping_add(WEIGHTS[got.index()]).wrapping_sub(WEIGHTS[lost.index()]);
        });
        (self.halves, self.material) = (halves, Key(material));
    }
}

/// A board that keeps count of its pieces.
#[derive(Clone, Debug)]
pub struct CountedBoard {
    board: Board,
    material: Material,
}

impl CountedBoard {
    /// Counts the pieces of a start, which is quick for the usual one.
    pub fn at_start(start: &Setup) -> CountedBoard {
        static USUAL: LazyLock<[Material; 2]> =
            LazyLock::new(|| Game::ALL.map(|game| Material::of(&Setup::usual(game).board)));
        let material =
            if start.is_usual() { USUAL[start.game as usize] } else { Material::of(&start.board) };
        CountedBoard { board: start.board.clone(), material }
    }

    /// The pieces on the board.
    pub fn material(&self) -> Material {
        self.material
    }
}

impl Replay for CountedBoard {
    fn board(&self) -> &Board {
        &self.board
    }

    #[inline(always)]
    fn play(&mut self, played: Move) {
        let mut counts = self.material.0;
        self.board.play_observed(played, |_, lost, got| {
            counts = counts.wrapping_add(ONE_OF[got.index()]).wrapping_sub(ONE_OF[lost.index()]);
        });
        self.material = Material(counts);
    }
}
