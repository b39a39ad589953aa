//! What each byte means in ChessBase's compact coding of moves.

use std::sync::LazyLock;

use crate::rules::{Role, Wing};

#[derive(Clone, Copy)]
pub(super) enum MoveCode {
    /// The piece in a slot goes so many files and ranks on, each modulo 8. Both are negated for a
    /// black pawn.
    Step {
        role: Role,
        slot: u8,
        files: u8,
        ranks: u8,
    },
    Castle(Wing),
    Pass,
    /// The next two bytes give the squares of the move.
    TwoBytes,
    /// Stands for nothing.
    Padding,
    /// The position here has another continuation, which comes after the next `EndOfLine`.
    Branch,
    EndOfLine,
    Unused,
}

const KING_STEPS: [(u8, u8); 8] = [(0, 1), (1, 1), (1, 0), (1, 7), (0, 7), (7, 7), (7, 0), (7, 1)];
const KNIGHT_STEPS: [(u8, u8); 8] =
    [(2, 1), (1, 2), (7, 2), (6, 1), (6, 7), (7, 6), (1, 6), (2, 7)];
const PAWN_STEPS: [(u8, u8); 4] = [(0, 1), (0, 2), (1, 1), (7, 1)];
/// A rook has the first two of these directions, a bishop the last two, and a queen all.
const DIRECTIONS: [(u8, u8); 4] = [(0, 1), (1, 0), (1, 1), (1, 7)];

/// The codes of the piece in one slot, in their order.
fn steps(role: Role, slot: u8) -> impl Iterator<Item = MoveCode> {
    let along = |directions: &[(u8, u8)]| {
        let line =
            |&(files, ranks): &(u8, u8)| (1..8).map(move |far| (files * far % 8, ranks * far % 8));
        directions.iter().flat_map(line).collect()
    };
    let steps: Vec<(u8, u8)> = match role {
        Role::King => KING_STEPS.into(),
        Role::Knight => KNIGHT_STEPS.into(),
        Role::Rook => along(&DIRECTIONS[..2]),
        Role::Bishop => along(&DIRECTIONS[2..]),
        Role::Queen => along(&DIRECTIONS),
        _ => PAWN_STEPS.into(),
    };
    steps.into_iter().map(move |(files, ranks)| MoveCode::Step { role, slot, files, ranks })
}

pub(super) static MOVE_CODES: LazyLock<[MoveCode; 256]> = LazyLock::new(|| {
    use Role::{Bishop, King, Knight, Pawn, Queen, Rook};
    let usual =
        [(Queen, 0), (Rook, 0), (Rook, 1), (Bishop, 0), (Bishop, 1), (Knight, 0), (Knight, 1)];
    let promoted = [(Queen, 1), (Queen, 2), (Rook, 2), (Bishop, 2), (Knight, 2)];
    let slots = usual.into_iter().chain((0..8).map(|slot| (Pawn, slot))).chain(promoted);

    let mut codes = vec![MoveCode::Pass];
    codes.extend(steps(King, 0));
    codes.extend([Wing::King, Wing::Queen].map(MoveCode::Castle));
    codes.extend(slots.flat_map(|(role, slot)| steps(role, slot)));
    codes.extend([MoveCode::TwoBytes, MoveCode::Padding]);
    codes.resize(254, MoveCode::Unused);
    codes.extend([MoveCode::Branch, MoveCode::EndOfLine]);
    std::array::from_fn(|byte| codes[byte])
});
