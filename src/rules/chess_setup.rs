//! Chess set-ups: which are possible, and their castling rights, as shakmaty judges them.

use std::num::NonZeroU32;

use shakmaty::{
    Bitboard, CastlingMode, Color, EnPassantMode, Position as _, PositionError, PositionErrorKinds,
    fen,
};

use super::{Game, Piece, Rights, Role, Setup, SetupError, Side, Square};

fn their_square(square: Square) -> shakmaty::Square {
    shakmaty::Square::ALL[usize::from(square.octal()) % 64]
}

fn their_role(role: Role) -> Option<shakmaty::Role> {
    shakmaty::Role::ALL.get(role as usize - 1).copied()
}

fn their_setup(setup: &Setup) -> shakmaty::Setup {
    let colour = |side: Side| side.pick(Color::White, Color::Black);
    let pieces = setup.board.pieces().filter_map(|(square, piece)| {
        Some((their_square(square), their_role(piece.role()?)?.of(colour(piece.side()))))
    });
    shakmaty::Setup {
        board: pieces.collect(),
        turn: colour(setup.turn),
        castling_rights: Bitboard(setup.rights.castling),
        ep_square: setup.rights.en_passant.map(their_square),
        halfmoves: setup.quiet_plies,
        fullmoves: NonZeroU32::new(setup.move_number).unwrap_or(NonZeroU32::MIN),
        ..shakmaty::Setup::empty()
    }
}

/// The rooks that a FEN's castling field names, in its usual, X-FEN or Shredder spelling.
pub(super) fn read_castling(setup: &Setup, field: &str) -> Option<u64> {
    let board = (setup.game == Game::Chess).then(|| their_setup(setup).board)?;
    let fen: fen::Fen = format!("{board} w {field}").parse().ok()?;
    Some(fen.as_setup().castling_rights.0)
}

pub(super) fn write_castling(setup: &Setup, out: &mut String) {
    if setup.rights.castling == 0 {
        out.push('-');
    } else if setup.needs_chess960() {
        let fen =
            fen::Fen::try_from_setup(their_setup(setup)).unwrap_or_else(|lossy| lossy.ignore());
        out.push_str(fen.to_string().split(' ').nth(2).unwrap_or("-"));
    } else {
        for (corner, _, letter) in CORNERS {
            if setup.rights.castling >> corner.octal() & 1 == 1 {
                out.push(letter);
            }
        }
    }
}

/// Each rook's usual square, its side, and the FEN letter for castling with it.
const CORNERS: [(Square, Side, char); 4] = [
    (Square::new(7, 0), Side::Red, 'K'),
    (Square::new(0, 0), Side::Red, 'Q'),
    (Square::new(7, 7), Side::Black, 'k'),
    (Square::new(0, 7), Side::Black, 'q'),
];

/// Those of a set-up's castling rights whose king and rook stand on their usual squares.
pub(super) fn orthodox_castling(setup: &Setup) -> u64 {
    let at_home = CORNERS.iter().filter(|&&(corner, side, _)| {
        setup.board[corner] == Role::Rook.of(side)
            && setup.board[Square::new(4, corner.rank())] == Role::King.of(side)
    });
    at_home.fold(0, |rooks, (corner, ..)| rooks | 1 << corner.octal()) & setup.rights.castling
}

/// Those of a set-up's rights that can be used, unless no game can be played from it.
pub(super) fn usable_rights(setup: &Setup) -> Result<Rights, SetupError> {
    let stranded = |&(square, piece): &(Square, Piece)| {
        piece.role() == Some(Role::Pawn) && matches!(square.rank(), 0 | 7)
    };
    if let Some((square, piece)) = setup.board.pieces().find(stranded) {
        let square = square.name(Game::Chess);
        return Err(SetupError::Misplaced { piece: piece.letter(), square });
    }
    // Composed problems need not be reachable, so only what stops play is refused.
    let rules = their_setup(setup)
        .position::<shakmaty::Chess>(CastlingMode::Chess960)
        .or_else(PositionError::ignore_invalid_castling_rights)
        .or_else(PositionError::ignore_invalid_ep_square)
        .or_else(PositionError::ignore_too_much_material)
        .or_else(PositionError::ignore_impossible_check)
        .map_err(|error| match error.kinds() {
            PositionErrorKinds::OPPOSITE_CHECK => SetupError::OppositeCheck,
            _ => SetupError::Kings,
        })?;
    let en_passant =
        rules.ep_square(EnPassantMode::Legal).map(|square| Square::from_octal(square as u8));
    Ok(Rights { castling: rules.castles().castling_rights().0, en_passant })
}
