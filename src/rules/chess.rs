//! The rules of chess and Chess960, from shakmaty.

use std::hint::select_unpredictable;
use std::num::NonZeroU32;

use shakmaty::Role::{Bishop, King, Knight, Pawn, Queen, Rook};
use shakmaty::{
    Bitboard, CastlingMode, CastlingSide, Color, EnPassantMode, Position as _, PositionError,
    PositionErrorKinds, Rank, attacks, fen,
};

use super::{
    Area, Board, Game, Move, MoveKind, Moves, Piece, Replay, Rights, Role, Rules, Setup,
    SetupError, Side, Square, Wing,
};

/// A legal chess position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chess {
    rules: shakmaty::Chess,
    board: Board,
    /// Castling is then coded as the king taking its rook.
    chess960: bool,
}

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

fn their_square(square: Square) -> shakmaty::Square {
    const SQUARES: [shakmaty::Square; Square::TABLE] = {
        let (mut squares, mut number) = ([shakmaty::Square::A1; Square::TABLE], 0);
        while number < 64 {
            squares[Square::from_octal(number).index()] = shakmaty::Square::ALL[number as usize];
            number += 1;
        }
        squares
    };
    SQUARES[square.index()]
}

fn our_square(square: shakmaty::Square) -> Square {
    Square::from_octal(square as u8)
}

fn their_role(role: Role) -> Option<shakmaty::Role> {
    THEIR_ROLES[role as usize]
}

/// Entry 0 is for an empty square, so that a capture costs no branch.
const THEIR_ROLES: [Option<shakmaty::Role>; 9] = {
    [None, Some(Pawn), Some(Knight), Some(Bishop), Some(Rook), Some(Queen), Some(King), None, None]
};

/// The squares from which a piece would attack one on an empty board. This table stays in the
/// cache, where shakmaty's for blocked boards, at 700 KB, does not.
#[inline(always)]
fn reach(role: shakmaty::Role, color: Color, to: shakmaty::Square) -> Bitboard {
    static REACH: [[[Bitboard; 6]; 2]; 64] = {
        let (mut reach, mut entry) = ([[[Bitboard::EMPTY; 6]; 2]; 64], 0);
        while entry < 64 * 12 {
            let (square, color, role) =
                (entry / 12, Color::from_white(entry / 6 % 2 == 1), entry % 6);
            let opposite = shakmaty::Role::ALL[role].of(color.other());
            reach[square][color as usize][role] =
                attacks::attacks(shakmaty::Square::ALL[square], opposite, Bitboard::EMPTY);
            entry += 1;
        }
        reach
    };
    REACH[to as usize][color as usize][role as usize - 1]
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

impl Chess {
    /// Codes castling the Chess960 way even where kings and rooks stand as usual.
    pub fn use_chess960(&mut self) {
        self.chess960 = true;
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

    #[inline(always)]
    fn their_move(&self, played: Move) -> Option<shakmaty::Move> {
        let role_on =
            |square: Square| THEIR_ROLES[self.board[square].role().map_or(0, |role| role as usize)];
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

    /// The moves to a square where promotion, en passant or castling may be among them.
    #[inline(never)]
    fn special_moves(&self, role: shakmaty::Role, area: Bitboard, to: shakmaty::Square) -> Moves {
        let starts_in_area =
            |their: &shakmaty::Move| their.from().is_some_and(|from| area.contains(from));
        let candidates = self.rules.san_candidates(role, to);
        let mut moves: Moves = candidates
            .iter()
            .copied()
            .filter(starts_in_area)
            .map(|their| self.our_move(their))
            .collect();
        let king = (self.rules.our(role) & area).first().filter(|_| role == shakmaty::Role::King);
        if let Some(king) = king.filter(|king| moves.is_empty() && king.rank() == to.rank()) {
            // Castling is written both as the king's leap and as the king taking its rook.
            let (from, to) = (our_square(king), our_square(to));
            let (wing, lands) = if to > from { (Wing::King, 6) } else { (Wing::Queen, 2) };
            let leaps = to.file() == lands && from.file().abs_diff(lands) > 1;
            moves
                .extend(self.castling(wing).filter(|castle| leaps || castle.castling_rook() == to));
        }
        moves
    }

    #[inline(never)]
    fn play_special(&mut self, played: Move) {
        let Some(their) = self.their_move(played) else { return self.pass() };
        self.rules.play_unchecked(their);
        self.board.play(played);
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

    #[inline(always)]
    fn play(&mut self, played: Move) {
        if !played.is_plain() {
            return self.play_special(played);
        }
        if let Some(their) = self.their_move(played) {
            self.rules.play_unchecked(their);
            self.board.play(played);
        }
    }
}

impl Rules for Chess {
    fn from_setup(setup: &Setup) -> Result<Chess, SetupError> {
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

    fn castling(&self, wing: Wing) -> Option<Move> {
        let side = CastlingSide::from_king_side(wing == Wing::King);
        self.rules.castling_moves(side).first().map(|&castle| self.our_move(castle))
    }

    fn is_mate(&self) -> bool {
        self.rules.is_checkmate()
    }

    fn legal_moves(&self) -> Vec<Move> {
        self.rules.legal_moves().into_iter().map(|their| self.our_move(their)).collect()
    }

    /// Finds plain moves from shakmaty's attack tables, which is much quicker than its move lists.
    #[inline(always)]
    fn find_moves(&self, role: Role, from: Area, to: Square, mut found: impl FnMut(Move)) {
        let Some(role) = their_role(role) else { return };
        let (board, us, target) = (self.rules.board(), self.rules.turn(), their_square(to));
        let (ours, occupied, landing) =
            (board.by_color(us), board.occupied(), Bitboard::from(target));
        let area =
            Bitboard(FILES[usize::from(from.file % 16)] & RANKS[usize::from(from.rank % 16)]);
        let is_pawn = role == shakmaty::Role::Pawn;
        let is_leap = (role == shakmaty::Role::King) & from.is_square();
        let is_odd_for_pawn =
            Bitboard::BACKRANKS.contains(target) | (self.rules.maybe_ep_square() == Some(target));
        if is_leap | is_pawn & is_odd_for_pawn {
            return self.special_moves(role, area, target).into_iter().for_each(found);
        }

        let behind = |squares: Bitboard| Bitboard(squares.0.rotate_left(us.fold_wb(56, 8)));
        let pushers =
            behind(landing) | behind(behind(landing)) & us.fold_wb(Rank::Second, Rank::Seventh);
        let pushes = is_pawn & !occupied.contains(target);
        let in_reach = select_unpredictable(pushes, pushers, reach(role, us, target));
        let pieces = [
            board.pawns(),
            board.knights(),
            board.bishops(),
            board.rooks(),
            board.queens(),
            board.kings(),
        ];
        let king =
            select_unpredictable(role == shakmaty::Role::King, landing, board.kings() & ours);
        let Some(king) = king.first().filter(|_| !ours.contains(target)) else { return };
        for origin in in_reach & ours & pieces[role as usize - 1] & area {
            let (enemies, after) =
                (board.by_color(!us) & !landing, occupied.without(origin) | landing);
            let is_open = |from, to| (attacks::between(from, to) & after).is_empty();
            let threats = [Pawn, Knight, Bishop, Rook, Queen, King]
                .map(|role| reach(role, !us, king) & board.by_role(role));
            let mut threats = (threats.into_iter().fold(Bitboard::EMPTY, |all, some| all | some)
                & enemies)
                .into_iter();
            if is_open(origin, target) && !threats.any(|enemy| is_open(enemy, king)) {
                found(Move::new(our_square(origin), to));
            }
        }
    }
}
