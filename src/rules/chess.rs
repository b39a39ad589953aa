//! The rules of chess and Chess960, on qiku's own board. The attack tables are shakmaty's.

use std::hint::select_unpredictable;

use shakmaty::{Bitboard, Color, Rank, attacks};

use super::chess_setup::usable_rights;
use super::{
    Area, Board, Game, Move, MoveKind, Piece, Replay, Rights, Role, Rules, Setup, SetupError, Side,
    Square, Wing,
};

/// A legal chess position.
#[derive(Clone, Debug, Eq)]
pub struct Chess {
    board: Board,
    /// The squares of each piece, and the empty ones, by [`Piece::index`].
    placed: [Bitboard; 16],
    turn: Side,
    /// The rooks that may still castle.
    rooks: Bitboard,
    /// The square that a pawn has just passed, if one has.
    passed: Bitboard,
    quiet_plies: u32,
    move_number: u32,
    /// Castling is then coded as the king taking its rook.
    chess960: bool,
}

/// The counters make no difference to what can be played.
impl PartialEq for Chess {
    fn eq(&self, other: &Chess) -> bool {
        (&self.board, self.turn, self.rooks, self.chess960)
            == (&other.board, other.turn, other.rooks, other.chess960)
            && self.en_passant() == other.en_passant()
    }
}

const ROLES: [Role; 6] =
    [Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn];
const PROMOTIONS: [Role; 4] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight];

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

#[inline(always)]
fn bit(square: Square) -> Bitboard {
    their_square(square).into()
}

/// The squares from which a piece would attack one on an empty board. This table stays in the
/// cache, where shakmaty's for blocked boards, at 700 KB, does not.
#[inline(always)]
fn reach(piece: Piece, to: shakmaty::Square) -> Bitboard {
    static REACH: [[Bitboard; 16]; 64] = {
        let (mut reach, mut entry) = ([[Bitboard::EMPTY; 16]; 64], 0);
        while entry < 64 * 12 {
            let (square, role, is_black) = (entry / 12, entry % 6, entry / 6 % 2 == 1);
            let opposite = shakmaty::Role::ALL[role].of(Color::from_white(is_black));
            let piece = Role::ALL[role].of(if is_black { Side::Black } else { Side::Red });
            reach[square][piece.index()] =
                attacks::attacks(shakmaty::Square::ALL[square], opposite, Bitboard::EMPTY);
            entry += 1;
        }
        reach
    };
    REACH[to as usize][piece.index() % 16]
}

fn all_squares() -> impl Iterator<Item = Square> {
    (0..64).map(Square::from_octal)
}

impl Chess {
    /// Codes castling the Chess960 way even where kings and rooks stand as usual.
    pub fn use_chess960(&mut self) {
        self.chess960 = true;
    }

    #[inline(always)]
    fn squares(&self, piece: Piece) -> Bitboard {
        self.placed[piece.index() % 16]
    }

    #[inline(always)]
    fn occupied(&self) -> Bitboard {
        !self.squares(Piece::NONE)
    }

    #[inline(always)]
    fn king(&self) -> Option<shakmaty::Square> {
        self.squares(Role::King.of(self.turn)).first()
    }

    /// The squares one step back, as the side to move sees them.
    #[inline(always)]
    fn behind(&self, squares: Bitboard) -> Bitboard {
        Bitboard(squares.0.rotate_left(self.turn.pick(56, 8)))
    }

    /// Whether the other side would attack a square, with these occupied and those pieces taken.
    #[inline(always)]
    fn is_attacked(&self, square: shakmaty::Square, occupied: Bitboard, taken: Bitboard) -> bool {
        let threats = ROLES
            .map(|role| role.of(!self.turn))
            .map(|piece| reach(piece, square) & self.squares(piece));
        let threats = threats.into_iter().fold(Bitboard::EMPTY, |all, some| all | some) & !taken;
        threats.into_iter().any(|enemy| (attacks::between(enemy, square) & occupied).is_empty())
    }

    /// Calls `found` with each of some origins from which a piece can safely go to a square,
    /// taking what stands on `taken`.
    #[inline(always)]
    fn find_origins(
        &self,
        role: Role,
        origins: Bitboard,
        to: Square,
        taken: Bitboard,
        mut found: impl FnMut(Square),
    ) {
        let (target, standing) = (their_square(to), self.board[to]);
        let king = select_unpredictable(
            role == Role::King,
            bit(to),
            self.squares(Role::King.of(self.turn)),
        );
        let Some(king) =
            king.first().filter(|_| (standing == Piece::NONE) | (standing.side() != self.turn))
        else {
            return;
        };
        for origin in origins & self.squares(role.of(self.turn)) {
            let after = self.occupied().without(origin) & !taken | bit(to);
            if (attacks::between(origin, target) & after).is_empty()
                && !self.is_attacked(king, after, taken)
            {
                found(our_square(origin));
            }
        }
    }

    /// The square on which a pawn can be taken in passing.
    fn en_passant(&self) -> Option<Square> {
        let to = our_square(self.passed.first()?);
        let mut is_legal = false;
        self.find_moves(Role::Pawn, Area::ANYWHERE, to, |_| is_legal = true);
        is_legal.then_some(to)
    }

    /// The moves to a square where promotion, en passant or castling may be among them.
    #[inline(never)]
    fn find_special_moves(
        &self,
        role: Role,
        origins: Bitboard,
        from: Area,
        to: Square,
        found: &mut dyn FnMut(Move),
    ) {
        if role == Role::King {
            self.find_origins(role, origins, to, bit(to), |from| found(Move::new(from, to)));
            // Castling is written both as the king's leap and as the king taking its rook.
            let from = Square::new(from.file, from.rank);
            let (wing, lands) = if to > from { (Wing::King, 6) } else { (Wing::Queen, 2) };
            let leaps = to == Square::new(lands, from.rank()) && from.file().abs_diff(lands) > 1;
            let is_meant =
                |castle: &Move| castle.from() == from && (leaps || castle.castling_rook() == to);
            if leaps || self.rooks.contains(their_square(to)) {
                self.castling(wing).filter(is_meant).into_iter().for_each(found);
            }
        } else if self.passed == bit(to) {
            self.find_origins(role, origins, to, self.behind(self.passed), |from| {
                found(Move::with_kind(from, to, MoveKind::EnPassant))
            });
        } else {
            self.find_origins(role, origins, to, bit(to), |from| {
                for promoted in PROMOTIONS {
                    found(Move::with_kind(from, to, MoveKind::Promotion(promoted)));
                }
            });
        }
    }

    fn home_rank(&self) -> Bitboard {
        self.turn.pick(Rank::First, Rank::Eighth).into()
    }
}

impl Replay for Chess {
    fn board(&self) -> &Board {
        &self.board
    }

    #[inline(always)]
    fn play(&mut self, played: Move) {
        let (mut resets_count, mut passed) = (false, Bitboard::EMPTY);
        if played != Move::PASS {
            let (from, to) = (bit(played.from()), bit(played.to()));
            let (mover, standing) = (self.board[played.from()], self.board[played.to()]);
            let (is_pawn, is_king) =
                (mover == Role::Pawn.of(self.turn), mover == Role::King.of(self.turn));
            resets_count = is_pawn | (standing != Piece::NONE) & (standing.side() != self.turn);
            passed = select_unpredictable(
                is_pawn & (self.behind(self.behind(to)) == from),
                self.behind(to),
                passed,
            );
            self.rooks &=
                !(from | to | select_unpredictable(is_king, self.home_rank(), Bitboard::EMPTY));
            let placed = &mut self.placed;
            self.board.play_observed(played, |square, lost, got| {
                placed[lost.index() % 16] ^= bit(square);
                placed[got.index() % 16] ^= bit(square);
            });
        }
        self.quiet_plies =
            select_unpredictable(resets_count, 0, self.quiet_plies.saturating_add(1));
        self.move_number = self.move_number.saturating_add((self.turn == Side::Black).into());
        (self.turn, self.passed) = (!self.turn, passed);
    }
}

impl Rules for Chess {
    fn from_setup(setup: &Setup) -> Result<Chess, SetupError> {
        let rights = usable_rights(setup)?;
        let mut placed = [Bitboard::EMPTY; 16];
        for square in all_squares() {
            placed[setup.board[square].index() % 16] |= bit(square);
        }
        Ok(Chess {
            board: setup.board.clone(),
            placed,
            turn: setup.turn,
            rooks: Bitboard(rights.castling),
            passed: rights.en_passant.map_or(Bitboard::EMPTY, bit),
            quiet_plies: setup.quiet_plies,
            move_number: setup.move_number.max(1),
            chess960: Setup { rights, ..setup.clone() }.needs_chess960(),
        })
    }

    fn setup(&self) -> Setup {
        Setup {
            game: Game::Chess,
            board: self.board.clone(),
            turn: self.turn,
            rights: Rights { castling: self.rooks.0, en_passant: self.en_passant() },
            quiet_plies: self.quiet_plies,
            move_number: self.move_number,
        }
    }

    fn game(&self) -> Game {
        Game::Chess
    }

    fn turn(&self) -> Side {
        self.turn
    }

    #[inline]
    fn is_check(&self) -> bool {
        self.king().is_some_and(|king| self.is_attacked(king, self.occupied(), Bitboard::EMPTY))
    }

    fn castling(&self, wing: Wing) -> Option<Move> {
        let (king, is_short) = (self.king()?, wing == Wing::King);
        let rook =
            (self.rooks & self.home_rank()).into_iter().find(|&rook| (rook > king) == is_short)?;
        let from = our_square(king);
        let [lands, rook_lands] =
            if is_short { [6, 5] } else { [2, 3] }.map(|file| Square::new(file, from.rank()));
        let path = |from, to: Square| attacks::between(from, their_square(to)).with(from) | bit(to);
        let others = self.occupied().without(king).without(rook);
        let is_clear = ((path(king, lands) | path(rook, rook_lands)) & others).is_empty();
        let is_safe = |square, occupied| !self.is_attacked(square, occupied, Bitboard::EMPTY);
        let is_legal = is_clear
            && path(king, lands).into_iter().all(|square| is_safe(square, others.with(rook)))
            && is_safe(their_square(lands), others | bit(rook_lands));
        let (to, kind) = if self.chess960 {
            (our_square(rook), MoveKind::Castle960)
        } else {
            (lands, MoveKind::Castle)
        };
        is_legal.then(|| Move::with_kind(from, to, kind))
    }

    fn is_mate(&self) -> bool {
        let can_move = |role: Role, to: shakmaty::Square| {
            let mut is_found = false;
            self.find_moves(role, Area::ANYWHERE, our_square(to), |_| is_found = true);
            is_found
        };
        let Some(king) = self.king().filter(|_| self.is_check()) else { return false };
        // Any other piece must take or block, and so land on a line or a knight's leap from the king.
        let near = reach(Role::Queen.of(self.turn), king)
            | reach(Role::Knight.of(self.turn), king)
            | self.passed;
        !attacks::king_attacks(king).into_iter().any(|to| can_move(Role::King, to))
            && !near.into_iter().any(|to| ROLES[1..].iter().any(|&role| can_move(role, to)))
    }

    fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        for role in ROLES.into_iter().filter(|role| self.squares(role.of(self.turn)).any()) {
            for to in all_squares() {
                self.find_moves(role, Area::ANYWHERE, to, |legal| moves.push(legal));
            }
        }
        moves.extend([Wing::King, Wing::Queen].into_iter().filter_map(|wing| self.castling(wing)));
        moves
    }

    #[inline(always)]
    fn find_moves(&self, role: Role, from: Area, to: Square, mut found: impl FnMut(Move)) {
        if role as u8 > Role::King as u8 {
            return;
        }
        let area =
            Bitboard(FILES[usize::from(from.file % 16)] & RANKS[usize::from(from.rank % 16)]);
        let (landing, is_pawn) = (bit(to), role == Role::Pawn);
        let pushers = self.behind(landing)
            | self.behind(self.behind(landing)) & self.turn.pick(Rank::Second, Rank::Seventh);
        let pushes = is_pawn & ((self.occupied() | self.passed) & landing).is_empty();
        let origins = area
            & select_unpredictable(pushes, pushers, reach(role.of(self.turn), their_square(to)));
        if (role == Role::King) & from.is_square()
            | is_pawn & ((Bitboard::BACKRANKS | self.passed) & landing).any()
        {
            return self.find_special_moves(role, origins, from, to, &mut found);
        }
        self.find_origins(role, origins, to, landing, |from| found(Move::new(from, to)));
    }
}
