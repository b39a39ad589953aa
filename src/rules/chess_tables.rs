//! The sets of squares that the rules of chess look up. shakmaty works them out at compile time.
//!
//! They describe an empty board, and so stay in the cache where shakmaty's own, at 700 KB, do not.

use shakmaty::{Bitboard, Color, Rank, attacks};

use super::{Area, Piece, Role, Side, Square};

/// The squares of each file and of each rank, then of all for [`Area::OPEN`].
const FILES: [u64; 16] = lines(0x0101_0101_0101_0101, 1);
const RANKS: [u64; 16] = lines(0xFF, 8);

const fn lines(first: u64, step: usize) -> [u64; 16] {
    let (mut lines, mut line) = ([0; 16], 0);
    while line < 8 {
        lines[line] = first << (line * step);
        line += 1;
    }
    lines[Area::OPEN as usize] = u64::MAX;
    lines
}

#[inline(always)]
pub(super) fn squares_in(area: Area) -> Bitboard {
    Bitboard(FILES[usize::from(area.file % 16)] & RANKS[usize::from(area.rank % 16)])
}

/// The set of one square, which is empty off the board.
#[inline(always)]
pub(super) fn bit(square: Square) -> Bitboard {
    static BITS: [Bitboard; Square::TABLE] = {
        let (mut bits, mut number) = ([Bitboard::EMPTY; Square::TABLE], 0);
        while number < 64 {
            bits[Square::from_octal(number).index()] = Bitboard(1 << number);
            number += 1;
        }
        bits
    };
    BITS[square.index()]
}

/// The first square of a set that is not empty.
#[inline(always)]
pub(super) fn first(squares: Bitboard) -> shakmaty::Square {
    shakmaty::Square::new(squares.0.trailing_zeros() % 64)
}

/// For each piece, the squares from which it could take on one, if nothing were in the way.
#[inline(always)]
pub(super) fn reach(to: shakmaty::Square) -> &'static [Bitboard; 16] {
    &ORIGINS[1][to as usize]
}

/// The squares from which a piece could go to one by a plain move, if nothing were in the way.
#[inline(always)]
pub(super) fn origins(piece: Piece, to: shakmaty::Square, takes: bool) -> Bitboard {
    ORIGINS[usize::from(takes)][to as usize][piece.index() % 16]
}

/// For moves that take nothing and for captures, by destination and piece.
static ORIGINS: [[[Bitboard; 16]; 64]; 2] = {
    let (mut origins, mut entry) = ([[[Bitboard::EMPTY; 16]; 64]; 2], 0);
    while entry < 64 * 12 {
        let (to, role, is_black) =
            (shakmaty::Square::ALL[entry / 12], entry % 6, entry / 6 % 2 == 1);
        let opposite = shakmaty::Role::ALL[role].of(Color::from_white(is_black));
        let piece = Role::ALL[role].of(if is_black { Side::Black } else { Side::Red });
        let captures = attacks::attacks(to, opposite, Bitboard::EMPTY);
        let (landing, step) = (Bitboard::from_square(to).0, if is_black { 8 } else { 56 });
        let home = Bitboard::from_rank(if is_black { Rank::Seventh } else { Rank::Second });
        let pushes = Bitboard(landing.rotate_left(step) | landing.rotate_left(step * 2) & home.0);
        origins[0][to as usize][piece.index()] = if role == 0 { pushes } else { captures };
        origins[1][to as usize][piece.index()] = captures;
        entry += 1;
    }
    origins
};

/// The squares between two that share a line.
#[inline(always)]
pub(super) fn between(one: shakmaty::Square, other: shakmaty::Square) -> Bitboard {
    /// A number for the step from one square to another, as on a board of sixteen files.
    const fn step(one: usize, other: usize) -> usize {
        (128 + other + (other | 7) - one - (one | 7)) % 256
    }
    /// By that step, and as seen from the first square.
    static BETWEEN: [u64; 256] = {
        let (mut between, mut pair) = ([0; 256], 0);
        while pair < 64 * 64 {
            let (one, other) = (pair / 64, pair % 64);
            let squares =
                attacks::between(shakmaty::Square::ALL[one], shakmaty::Square::ALL[other]);
            between[step(one, other)] = squares.0.rotate_right(one as u32);
            pair += 1;
        }
        between
    };
    Bitboard(BETWEEN[step(one as usize, other as usize)].rotate_left(one as u32))
}
