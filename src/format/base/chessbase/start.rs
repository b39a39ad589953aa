//! Reads the set-up position that comes before the moves of a ChessBase game.

use crate::rules::{Board, Game, Role, Setup, Side, Square};

/// The square with this number. ChessBase counts up the files: a1 is 0, a2 is 1 and b1 is 8.
pub(super) fn square(number: u8) -> Square {
    Square::new(number / 8 % 8, number % 8)
}

/// Takes a set-up from the front of a game's bytes.
pub(super) fn take(stream: &mut &[u8], is_chess960: bool) -> Option<Setup> {
    let bytes = stream.split_off(..if is_chess960 { 36 } else { 28 })?;
    let mut setup = Setup::new(Game::Chess, board(&bytes[4..28])?);
    setup.turn = if bytes[1] & 16 == 0 { Side::Red } else { Side::Black };
    setup.move_number = bytes[3].max(1).into();
    let passed_file = (bytes[1] & 15).checked_sub(1);
    setup.rights.en_passant =
        passed_file.and_then(|file| Game::Chess.square(file, setup.turn.pick(5, 2)));

    // The rook for each bit of the castling byte: White's long and short, then Black's.
    let rooks =
        if is_chess960 { [bytes[31], bytes[30], bytes[33], bytes[32]] } else { [0, 56, 7, 63] };
    for (bit, rook) in rooks.map(square).into_iter().enumerate() {
        setup.rights.castling |= u64::from(bytes[2] >> bit & 1) << (rook.rank() * 8 + rook.file());
    }
    if !is_chess960 {
        setup.keep_orthodox_castling();
    }
    Some(setup)
}

/// An empty square is a 0 bit. A piece is a 1, a bit for its colour, and three bits for its role.
fn board(bytes: &[u8]) -> Option<Board> {
    const ROLES: [Role; 6] =
        [Role::King, Role::Queen, Role::Knight, Role::Bishop, Role::Rook, Role::Pawn];
    let mut bits =
        bytes.iter().flat_map(|byte| (0..8).rev().map(move |bit| usize::from(byte >> bit & 1)));
    let mut board = Board::EMPTY;
    for number in 0..64 {
        if bits.next()? == 1 {
            let side = Side::ALL[bits.next()?];
            let role = bits.next()? << 2 | bits.next()? << 1 | bits.next()?;
            board[square(number)] = ROLES.get(role.checked_sub(1)?)?.of(side);
        }
    }
    Some(board)
}
