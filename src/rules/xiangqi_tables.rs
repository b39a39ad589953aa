//! Where xiangqi's pieces may stand and go, worked out at compile time.

use super::{Piece, Role, Side, Square};

/// The rank as a side counts it, from its own back rank.
const fn own_rank(side: Side, square: Square) -> u8 {
    if matches!(side, Side::Red) { square.rank() } else { 9 - square.rank() }
}

const fn in_palace(side: Side, square: Square) -> bool {
    own_rank(side, square) <= 2 && matches!(square.file(), 3..=5)
}

pub(super) fn can_stand(role: Role, side: Side, square: Square) -> bool {
    let (file, rank) = (square.file(), own_rank(side, square));
    match role {
        Role::King => in_palace(side, square),
        Role::Advisor => in_palace(side, square) && (file + rank) % 2 == 1,
        Role::Bishop => rank <= 4 && rank % 2 == 0 && (file + rank) % 4 == 2,
        Role::Pawn => rank >= 5 || rank >= 3 && file % 2 == 0,
        _ => true,
    }
}

/// Whether a piece's way of moving takes it from one square to another on an empty board.
const fn may_go(role: Role, side: Side, from: Square, to: Square) -> bool {
    match (role, from.file().abs_diff(to.file()), from.rank().abs_diff(to.rank())) {
        (Role::Rook | Role::Cannon, 0, 1..) | (Role::Rook | Role::Cannon, 1.., 0) => true,
        (Role::Knight, 1, 2) | (Role::Knight, 2, 1) => true,
        (Role::Bishop, 2, 2) => own_rank(side, to) <= 4,
        (Role::Advisor, 1, 1) | (Role::King, 0, 1) | (Role::King, 1, 0) => in_palace(side, to),
        (Role::Pawn, 0, 1) => own_rank(side, to) > own_rank(side, from),
        (Role::Pawn, 1, 0) => own_rank(side, from) >= 5,
        _ => false,
    }
}

/// The squares that a move passes: those of its line, the horse's leg or the elephant's eye.
const fn passed(from: Square, to: Square) -> u128 {
    let (across, along) =
        (to.file() as i8 - from.file() as i8, to.rank() as i8 - from.rank() as i8);
    if across != 0 && along != 0 {
        // Half of the step, rounded towards zero, is the horse's leg or the elephant's eye. For an
        // advisor it is no step at all, so nothing can block it.
        return 1 << (from.0 as i8 + along / 2 * 9 + across / 2) & !(1 << from.0);
    }
    let (step, mut at, mut passed) = (along.signum() * 9 + across.signum(), from.0 as i8, 0);
    while at + step != to.0 as i8 {
        at += step;
        passed |= 1 << at;
    }
    passed
}

/// The sets that belong to one square.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Sets {
    own: u128,
    lines: u128,
    near: u128,
}

static SETS: [Sets; Square::TABLE] = {
    let mut table = [Sets { own: 0, lines: 0, near: 0 }; Square::TABLE];
    let mut pair = 0;
    while pair < 90 * 90 {
        let (one, other) = (Square((pair / 90) as u8), Square((pair % 90) as u8));
        let (files, ranks) = (one.file().abs_diff(other.file()), one.rank().abs_diff(other.rank()));
        let sets = &mut table[one.index()];
        sets.own = 1 << one.index();
        sets.lines |= ((files == 0 || ranks == 0) as u128) << other.index();
        sets.near |= ((files <= 2 && ranks <= 2) as u128) << other.index();
        pair += 1;
    }
    table
};

#[inline(always)]
pub(super) fn bit(square: Square) -> u128 {
    SETS[square.index()].own
}

/// A square's file and its rank.
#[inline(always)]
pub(super) fn lines(square: Square) -> u128 {
    SETS[square.index()].lines
}

/// The squares within two steps, which is as far as any piece goes that does not slide.
#[inline(always)]
pub(super) fn near(square: Square) -> u128 {
    SETS[square.index()].near
}

/// In an entry of [`WAYS`], the bits above the board's stand for pieces from here on.
const FIRST_PIECE: usize = 96;

/// From each square to each, the squares that are [`passed`] and the pieces that [`may_go`].
static WAYS: [[u128; Square::TABLE]; Square::TABLE] = {
    let (mut ways, mut from) = ([[0; Square::TABLE]; Square::TABLE], Square(0));
    while from.0 < 90 {
        let mut left = (SETS[from.index()].lines | SETS[from.index()].near) & !(1 << from.0);
        while left != 0 {
            let (to, mut kind) = (Square(left.trailing_zeros() as u8), 0);
            let mut way = passed(from, to);
            while kind < 16 {
                let (role, side) = (Role::ALL[kind / 2], Side::ALL[kind % 2]);
                if may_go(role, side, from, to) {
                    way |= 1 << (FIRST_PIECE + role.of(side).index());
                }
                kind += 1;
            }
            ways[from.index()][to.index()] = way;
            left &= left - 1;
        }
        from.0 += 1;
    }
    ways
};

/// Whether a piece can go from one square to another. Roles alternate at random, so this is
/// written to have no branch on which it is.
#[inline(always)]
pub(super) fn reaches(piece: Piece, from: Square, to: Square, takes: bool, occupied: u128) -> bool {
    let way = WAYS[from.index()][to.index()];
    let (may_go, screens) = ((way >> FIRST_PIECE) as u32 >> piece.index() & 1 == 1, way & occupied);
    let must_jump = takes & (piece == Role::Cannon.of(piece.side()));
    may_go & (screens & screens.wrapping_sub(1) == 0) & ((screens != 0) == must_jump)
}

/// Where a piece that is no chariot or cannon could go on an empty board.
#[inline(always)]
pub(super) fn steps(piece: Piece, from: Square) -> u128 {
    static STEPS: [[u128; Square::TABLE]; Piece::TABLE] = {
        let (mut steps, mut from) = ([[0; Square::TABLE]; Piece::TABLE], Square(0));
        while from.0 < 90 {
            let mut left = SETS[from.index()].near;
            while left != 0 {
                let (to, mut piece) = (left.trailing_zeros() as usize, 0);
                while piece < Piece::TABLE {
                    steps[piece][from.index()] |=
                        (WAYS[from.index()][to] >> (FIRST_PIECE + piece) & 1) << to;
                    piece += 1;
                }
                left &= left - 1;
            }
            from.0 += 1;
        }
        steps
    };
    STEPS[piece.index()][from.index()]
}
