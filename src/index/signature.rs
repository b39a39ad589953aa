//! A few bits for each game, which rule out most games for a pattern or a sequence with no replay.
//!
//! Each thing that happens in a game sets one bit. A game that lacks a bit cannot have that thing.

use wide::u8x16;

use super::Part;
use crate::rules::{Board, Game, Move, Piece, Square};

/// What a signature records.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signed {
    /// Each piece with each square that it moves to.
    Landings,
    /// Each two moves in a row, by their [`shape`].
    Pairs,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Signature([u64; 4]);

/// As much of a move as every notation tells without a board: in chess where it ends, and in
/// xiangqi its two files and how far it advances.
#[inline(always)]
pub fn shape(game: Game, played: Move) -> u32 {
    match game {
        Game::Chess => played.to().index() as u32,
        Game::Xiangqi => {
            let (from, to) = (played.from(), played.to());
            u32::from_le_bytes([from.file(), to.file(), to.rank().wrapping_sub(from.rank()), 0])
        }
    }
}

#[inline(always)]
fn bit(one: u32, other: u32) -> u8 {
    (one.wrapping_mul(0x2C1B_3C6D).wrapping_add(other).wrapping_mul(0x9E37_79B9) >> 24) as u8
}

/// A signature while a game is replayed. It has a byte for each bit, which is quicker to set.
pub(super) struct Marks([u8; 256]);

impl Marks {
    pub const NONE: Marks = Marks([0; 256]);

    #[inline(always)]
    fn add(&mut self, one: u32, other: u32) {
        self.0[usize::from(bit(one, other))] = u8::MAX;
    }

    /// Adds what a move has put on the board, which is as the move left it.
    #[inline(always)]
    pub fn add_landings(&mut self, board: &Board, played: Move) {
        let mut add =
            |square: Square| self.add(board[square].index() as u32, square.index() as u32);
        add(played.to());
        if played.castles().is_some() {
            [2, 3, 5, 6].into_iter().for_each(|file| add(Square::new(file, played.to().rank())));
        }
    }

    pub fn signature(&self) -> Signature {
        let mut signature = Signature::default();
        for (at, &marks) in self.0.as_chunks().0.iter().enumerate() {
            signature.0[at / 4] |=
                u64::from(u8x16::from_array(marks).to_bitmask()) << (at % 4 * 16);
        }
        signature
    }
}

impl Signed {
    pub(super) fn part(self) -> Part {
        Part(59 + self as u16)
    }
}

impl Signature {
    /// For a game that no query may rule out.
    pub const FULL: Signature = Signature([u64::MAX; 4]);
    pub(super) const BYTES: usize = size_of::<Signature>();

    /// Of each two moves in a row.
    pub(super) fn of_pairs(game: Game, moves: &[Move]) -> Signature {
        #[inline(always)]
        fn of_shapes(shapes: impl Iterator<Item = u32>) -> Signature {
            let (mut marks, mut before) = (Marks::NONE, 0);
            for shape in shapes {
                marks.add(std::mem::replace(&mut before, shape), shape);
            }
            marks.signature()
        }
        match game {
            Game::Xiangqi => of_shapes(moves.iter().map(|&played| shape(Game::Xiangqi, played))),
            Game::Chess => of_shapes(moves.iter().map(|&played| shape(Game::Chess, played))),
        }
    }

    fn add(&mut self, bit: u8) {
        self.0[usize::from(bit) / 64] |= 1 << (bit % 64);
    }

    pub fn add_landing(&mut self, piece: Piece, square: Square) {
        self.add(bit(piece.index() as u32, square.index() as u32));
    }

    pub fn add_pair(&mut self, first_shape: u32, second_shape: u32) {
        self.add(bit(first_shape, second_shape));
    }

    /// Whether the two have a bit in common.
    #[inline(always)]
    pub fn meets(self, other: Signature) -> bool {
        self.0.iter().zip(other.0).fold(0, |common, (one, other)| common | one & other) != 0
    }

    pub(super) fn to_bytes(self) -> [u8; Signature::BYTES] {
        let mut bytes = [0; Signature::BYTES];
        bytes.copy_from_slice(self.0.map(u64::to_le_bytes).as_flattened());
        bytes
    }

    #[inline(always)]
    pub(super) fn read(bytes: &[u8; Signature::BYTES]) -> Signature {
        Signature(std::array::from_fn(|word| u64::from_le_bytes(bytes.as_chunks().0[word])))
    }
}
