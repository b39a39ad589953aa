//! Signatures: 256 bits for each game, which rule out most games for a pattern or a sequence with
//! no replay.
//!
//! They are Bloom filters. Each event in a game, such as a white knight landing on d5, sets the bit
//! that it hashes to. A game in which that bit is clear never has that event.

use wide::u8x16;

use crate::rules::{Board, Game, Move, Piece, Role, Square};

/// What a signature records.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SignatureKind {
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
const fn bit(one: u32, other: u32) -> u8 {
    (one.wrapping_mul(0x2C1B_3C6D).wrapping_add(other).wrapping_mul(0x9E37_79B9) >> 24) as u8
}

/// By piece and square, the bit that a landing sets.
type LandingBits = [[u8; Square::TABLE]; Piece::TABLE];

/// By game. Chess patterns are mostly of pawns, so each of the five ranks that a side's pawns land
/// on has bits of its own.
static LANDING_BITS: [LandingBits; 2] = {
    const OF_PAWNS: usize = 2 * 5 * 8;
    let (mut bits, mut entry) = ([[[0; Square::TABLE]; Piece::TABLE]; 2], 0);
    while entry < Piece::TABLE * Square::TABLE {
        let (piece, square) = (entry / Square::TABLE, entry % Square::TABLE);
        let hashed = bit(piece as u32, square as u32);
        let is_pawn = piece / 2 == Role::Pawn as usize;
        bits[Game::Xiangqi as usize][piece][square] = hashed;
        bits[Game::Chess as usize][piece][square] = match is_pawn {
            true => (piece % 2 * 5 + square / 9 % 5) * 8 + square % 9 % 8,
            false => OF_PAWNS + hashed as usize * (256 - OF_PAWNS) / 256,
        } as u8;
        entry += 1;
    }
    bits
};

/// A signature while a game is replayed. It has a byte for each bit, which is quicker to set.
pub(super) struct SignatureBytes {
    marks: [u8; 256],
    landing_bits: &'static LandingBits,
}

impl SignatureBytes {
    pub fn none(game: Game) -> SignatureBytes {
        SignatureBytes { marks: [0; 256], landing_bits: &LANDING_BITS[game as usize] }
    }

    #[inline(always)]
    fn add(&mut self, bit: u8) {
        self.marks[usize::from(bit)] = u8::MAX;
    }

    /// Adds what a move has put on the board, which is as the move left it.
    #[inline(always)]
    pub fn add_landings(&mut self, board: &Board, played: Move) {
        let mut add =
            |square: Square| self.add(self.landing_bits[board[square].index()][square.index()]);
        add(played.to());
        if played.castles().is_some() {
            [2, 3, 5, 6].into_iter().for_each(|file| add(Square::new(file, played.to().rank())));
        }
    }

    pub fn signature(&self) -> Signature {
        let mut signature = Signature::default();
        for (at, &marks) in self.marks.as_chunks().0.iter().enumerate() {
            signature.0[at / 4] |=
                u64::from(u8x16::from_array(marks).to_bitmask()) << (at % 4 * 16);
        }
        signature
    }
}

impl Signature {
    /// For a game that no query may rule out.
    pub const FULL: Signature = Signature([u64::MAX; 4]);
    pub(super) const BYTES: usize = size_of::<Signature>();

    /// Of each two moves in a row.
    pub(super) fn of_pairs(game: Game, moves: &[Move]) -> Signature {
        #[inline(always)]
        fn of_shapes(game: Game, moves: &[Move]) -> Signature {
            let (mut marks, mut before) = (SignatureBytes::none(game), 0);
            for shape in moves.iter().map(|&played| shape(game, played)) {
                marks.add(bit(std::mem::replace(&mut before, shape), shape));
            }
            marks.signature()
        }
        match game {
            Game::Xiangqi => of_shapes(Game::Xiangqi, moves),
            Game::Chess => of_shapes(Game::Chess, moves),
        }
    }

    fn add(&mut self, bit: u8) {
        self.0[usize::from(bit) / 64] |= 1 << (bit % 64);
    }

    pub fn add_landing(&mut self, game: Game, piece: Piece, square: Square) {
        self.add(LANDING_BITS[game as usize][piece.index()][square.index()]);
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
