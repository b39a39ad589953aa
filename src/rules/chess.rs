//! The rules of chess and Chess960, from shakmaty.

use std::num::NonZeroU32;

use shakmaty::san::San;
use shakmaty::{
    Bitboard, CastlingMode, CastlingSide, Color, EnPassantMode, Position as _, PositionError,
    PositionErrorKinds, fen,
};

use super::{
    Board, Game, Move, MoveKind, Moves, Replay, Rights, Role, Rules, Setup, SetupError, Side,
    Square, Wing,
};

/// A legal chess position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chess {
    rules: shakmaty::Chess,
    board: Board,
    /// Castling is then coded as the king taking its rook.
    chess960: bool,
}

fn their_square(square: Square) -> shakmaty::Square {
    shakmaty::Square::new(u32::from(square.octal() % 64))
}

fn our_square(square: shakmaty::Square) -> Square {
    Square::from_octal(square as u8)
}

/// The six chess roles come first in both enums, in the same order.
fn their_role(role: Role) -> Option<shakmaty::Role> {
    shakmaty::Role::try_from(role as u8).ok()
}

fn our_role(role: shakmaty::Role) -> Role {
    Role::ALL[role as usize - 1]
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
        let held =
            CORNERS.iter().filter(|corner| setup.rights.castling >> corner.0.octal() & 1 == 1);
        out.extend(held.map(|corner| corner.2));
    }
}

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
    at_home.fold(0, |rooks, corner| rooks | 1 << corner.0.octal()) & setup.rights.castling
}

impl Chess {
    /// Codes castling the Chess960 way even where kings and rooks stand as usual.
    pub fn use_chess960(&mut self) {
        self.chess960 = true;
    }

    /// The move that castles on a wing, if it is legal.
    pub fn castling(&self, wing: Wing) -> Option<Move> {
        let side = CastlingSide::from_king_side(wing == Wing::King);
        self.rules.castling_moves(side).first().map(|&castle| self.our_move(castle))
    }

    /// Appends a legal move in SAN, without its check mark.
    pub fn write_san(&self, played: Move, out: &mut String) {
        let their = self.their_move(played);
        their.map_or(San::Null, |their| San::from_move(&self.rules, their)).append_to_string(out);
    }

    #[inline]
    fn our_move(&self, their: shakmaty::Move) -> Move {
        let from = our_square(their.from().unwrap_or(their.to()));
        let to = our_square(their.to());
        match their {
            shakmaty::Move::Normal { promotion: None, .. } | shakmaty::Move::Put { .. } => {
                Move::new(from, to)
            }
            shakmaty::Move::Normal { promotion: Some(role), .. } => {
                Move::with_kind(from, to, MoveKind::Promotion(our_role(role)))
            }
            shakmaty::Move::EnPassant { .. } => Move::with_kind(from, to, MoveKind::EnPassant),
            shakmaty::Move::Castle { .. } if self.chess960 => {
                Move::with_kind(from, to, MoveKind::Castle960)
            }
            shakmaty::Move::Castle { .. } => {
                let lands = Square::new(if to > from { 6 } else { 2 }, from.rank());
                Move::with_kind(from, lands, MoveKind::Castle)
            }
        }
    }

    #[inline]
    fn their_move(&self, played: Move) -> Option<shakmaty::Move> {
        let role_on = |square: Square| self.board[square].role().and_then(their_role);
        let (from, to) = (their_square(played.from()), their_square(played.to()));
        Some(match played.kind() {
            MoveKind::Plain | MoveKind::Promotion(_) => shakmaty::Move::Normal {
                role: role_on(played.from())?,
                from,
                capture: role_on(played.to()),
                to,
                promotion: played.promotion().and_then(their_role),
            },
            MoveKind::EnPassant => shakmaty::Move::EnPassant { from, to },
            MoveKind::Castle | MoveKind::Castle960 => {
                shakmaty::Move::Castle { king: from, rook: their_square(played.castling_rook()) }
            }
            MoveKind::Pass => return None,
        })
    }

    #[cold]
    fn pass(&mut self) {
        let mut setup = self.setup();
        setup.move_number += u32::from(setup.turn == Side::Black);
        setup.quiet_plies += 1;
        (setup.turn, setup.rights.en_passant) = (!setup.turn, None);
        if let Ok(passed) = Chess::from_setup(&setup) {
            self.rules = passed.rules;
        }
    }
}

impl Replay for Chess {
    fn board(&self) -> &Board {
        &self.board
    }

    #[inline]
    fn play(&mut self, played: Move) {
        match self.their_move(played) {
            Some(their) => {
                self.rules.play_unchecked(their);
                self.board.play(played);
            }
            None => self.pass(),
        }
    }
}

impl Rules for Chess {
    fn from_setup(setup: &Setup) -> Result<Chess, SetupError> {
        let stranded = |&(square, piece): &(Square, super::Piece)| {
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
        let mut chess = Chess { rules, board: setup.board.clone(), chess960: false };
        chess.chess960 = chess.setup().needs_chess960();
        Ok(chess)
    }

    fn setup(&self) -> Setup {
        Setup {
            game: Game::Chess,
            board: self.board.clone(),
            turn: self.turn(),
            rights: Rights {
                castling: self.rules.castles().castling_rights().0,
                en_passant: self.rules.ep_square(EnPassantMode::Legal).map(our_square),
            },
            quiet_plies: self.rules.halfmoves(),
            move_number: self.rules.fullmoves().get(),
        }
    }

    fn game(&self) -> Game {
        Game::Chess
    }

    fn turn(&self) -> Side {
        self.rules.turn().fold_wb(Side::Red, Side::Black)
    }

    fn is_check(&self) -> bool {
        self.rules.is_check()
    }

    fn is_mate(&self) -> bool {
        self.rules.is_checkmate()
    }

    fn legal_moves(&self) -> Vec<Move> {
        self.rules.legal_moves().into_iter().map(|their| self.our_move(their)).collect()
    }

    #[inline]
    fn moves_to(&self, role: Role, to: Square) -> Moves {
        let mut moves = Moves::new();
        if let Some(role) = their_role(role) {
            for &their in &self.rules.san_candidates(role, their_square(to)) {
                moves.push(self.our_move(their));
            }
        }
        moves
    }

    fn moves_between(&self, from: Square, to: Square) -> Moves {
        let Some(role) = self.board[from].role() else { return Moves::new() };
        let mut moves = self.moves_to(role, to);
        moves.retain(|legal| legal.from() == from);
        if moves.is_empty() && role == Role::King && from.rank() == to.rank() {
            // Castling is written both as the king's leap and as the king taking its rook.
            let (wing, lands) = if to > from { (Wing::King, 6) } else { (Wing::Queen, 2) };
            let leaps = to.file() == lands && from.file().abs_diff(lands) > 1;
            let named =
                |castle: &Move| castle.from() == from && (leaps || castle.castling_rook() == to);
            moves.extend(self.castling(wing).filter(named));
        }
        moves
    }
}
