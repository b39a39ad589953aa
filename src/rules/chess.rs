//! The rules of chess and Chess960, on qiku's own board.
//!
//! A game is replayed through many positions, and few are asked for their castling and en passant
//! rights. So playing a move only notes which kings and rooks have moved, and the rights are worked
//! out on request.

use std::hint::select_unpredictable;
use std::ops::ControlFlow;

use shakmaty::{Bitboard, File, Rank, attacks};

use super::chess_setup::usable_rights;
use super::chess_tables::{between, bit, first, origins, reach, squares_in};
use super::{
    Area, Board, Game, Move, MoveKind, Moves, Piece, Replay, Rights, Role, Rules, Setup,
    SetupError, Side, Square, Wing,
};

/// A legal chess position.
#[derive(Clone, Debug, Eq)]
pub struct Chess {
    board: Board,
    /// The squares of each piece, and the empty ones, by [`Piece::index`].
    placed: [Bitboard; 16],
    turn: Side,
    /// The kings, and the rooks that could castle, for as long as each has not moved.
    unmoved: Bitboard,
    last_move: Move,
    /// Counted from White's move 0, so that half of it is the move number.
    ply: u64,
    quiet_plies: u64,
    /// Castling is then coded as the king taking its rook.
    chess960: bool,
}

/// The counters make no difference to what can be played.
impl PartialEq for Chess {
    fn eq(&self, other: &Chess) -> bool {
        (&self.board, self.turn, self.chess960) == (&other.board, other.turn, other.chess960)
            && self.rights() == other.rights()
    }
}

struct KingSafety {
    /// In check, the checking piece's square and those between it and the king, and in double check
    /// none. Otherwise all.
    targets: Bitboard,
    /// The pieces that stand alone between the king and an enemy that aims at it.
    pinned: Bitboard,
}

const PROMOTIONS: [Role; 4] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight];

fn our_square(square: shakmaty::Square) -> Square {
    Square::from_octal(square as u8)
}

fn all_squares() -> impl Iterator<Item = Square> {
    (0..64).map(Square::from_octal)
}

fn home_rank(side: Side) -> Bitboard {
    side.pick(Rank::First, Rank::Eighth).into()
}

impl Chess {
    pub(super) fn of_board(board: &Board, turn: Side, last_move: Move) -> Chess {
        let mut placed = [Bitboard::EMPTY; 16];
        for square in all_squares() {
            placed[board[square].index() % 16] |= bit(square);
        }
        let (board, unmoved) = (board.clone(), Bitboard::EMPTY);
        let ply = 2 + turn as u64;
        Chess { board, placed, turn, unmoved, last_move, ply, quiet_plies: 0, chess960: false }
    }

    pub(super) fn checkers(&self) -> Vec<Square> {
        let gives_check = |&enemy: &shakmaty::Square| {
            self.is_attacked(self.king(), self.occupied(), !Bitboard::from(enemy))
        };
        self.occupied().into_iter().filter(gives_check).map(our_square).collect()
    }

    /// What the king's safety asks of the mover's other pieces.
    #[inline(always)]
    fn king_safety(&self) -> KingSafety {
        let king = self.king();
        let aiming = |role: Role| {
            let enemy = role.of(!self.turn);
            origins(enemy, king, true) & self.squares(enemy)
        };
        let sliders = aiming(Role::Queen) | aiming(Role::Rook) | aiming(Role::Bishop);
        let (mut targets, mut pinned) = (Bitboard::FULL, Bitboard::EMPTY);
        for enemy in sliders | aiming(Role::Knight) | aiming(Role::Pawn) {
            let path = between(king, enemy);
            let screen = path & self.occupied();
            targets &= select_unpredictable(screen.is_empty(), path.with(enemy), Bitboard::FULL);
            pinned |= select_unpredictable(screen.more_than_one(), Bitboard::EMPTY, screen);
        }
        KingSafety { targets, pinned }
    }

    /// Where some of the mover's pawns could go if the king were safe, by one step, by two, and by
    /// taking to either side. Each set comes with the difference between its squares and the pawns'.
    #[inline(always)]
    fn pawn_targets(&self, pawns: Bitboard, prey: Bitboard) -> [(Bitboard, i32); 4] {
        let ahead = 8 * i32::from(self.turn.forward());
        let forward = |squares: Bitboard| Bitboard(squares.0.rotate_left(ahead as u32));
        let one_step = forward(pawns) & !self.occupied();
        let may_go_on = one_step & forward(forward(home_rank(self.turn)));
        [
            (one_step, ahead),
            (forward(may_go_on) & !self.occupied(), 2 * ahead),
            (forward(pawns & !Bitboard::from(File::A)).shift(-1) & prey, ahead - 1),
            (forward(pawns & !Bitboard::from(File::H)).shift(1) & prey, ahead + 1),
        ]
    }

    /// Codes castling the Chess960 way even where kings and rooks stand as usual.
    pub fn use_chess960(&mut self) {
        self.chess960 = true;
    }

    #[inline(always)]
    pub(crate) fn squares(&self, piece: Piece) -> Bitboard {
        self.placed[piece.index() % 16]
    }

    #[inline(always)]
    fn occupied(&self) -> Bitboard {
        !self.squares(Piece::NONE)
    }

    #[inline(always)]
    fn king(&self) -> shakmaty::Square {
        first(self.squares(Role::King.of(self.turn)))
    }

    /// The rooks with which a side may still castle.
    fn castling_rooks(&self, side: Side) -> Bitboard {
        let king = self.squares(Role::King.of(side));
        if (self.unmoved & king).any() {
            self.unmoved & home_rank(side) & !king
        } else {
            Bitboard::EMPTY
        }
    }

    /// The square that a pawn has just passed, if one has.
    fn passed(&self) -> Option<Square> {
        let (from, to) = (self.last_move.from(), self.last_move.to());
        (self.board[to] == Role::Pawn.of(!self.turn) && from.rank().abs_diff(to.rank()) == 2)
            .then(|| Square::new(to.file(), from.rank().midpoint(to.rank())))
    }

    fn rights(&self) -> Rights {
        let castling = self.castling_rooks(Side::Red) | self.castling_rooks(Side::Black);
        let en_passant = self.passed().filter(|&to| self.can_reach(Role::Pawn, to));
        Rights { castling: castling.0, en_passant }
    }

    fn can_reach(&self, role: Role, to: Square) -> bool {
        let mut is_found = false;
        self.find_moves(role, Area::ANYWHERE, to, |_| is_found = true);
        is_found
    }

    /// Whether the other side would attack a square, with these occupied and those pieces taken.
    #[inline(always)]
    fn is_attacked(&self, square: shakmaty::Square, occupied: Bitboard, taken: Bitboard) -> bool {
        // Both tables list White's pawn, Black's pawn, White's knight and so on. Starting one entry
        // later therefore turns each index of a white piece into that of the black one.
        let enemy = !self.turn as usize;
        let (reach, placed) = (&reach(square)[enemy..], &self.placed[enemy..]);
        let threat =
            |role: Role| reach[role.of(Side::Red).index()] & placed[role.of(Side::Red).index()];
        let steppers = threat(Role::Pawn) | threat(Role::Knight) | threat(Role::King);
        let threats =
            (steppers | threat(Role::Bishop) | threat(Role::Rook) | threat(Role::Queen)) & !taken;
        for enemy in threats {
            if (between(square, enemy) & occupied).is_empty() {
                return true;
            }
        }
        false
    }

    /// Whether the way from one square to another is free, and the move leaves the king safe.
    #[inline(always)]
    fn is_safe(&self, from: Bitboard, to: Bitboard, taken: Bitboard) -> bool {
        let king = self.squares(Role::King.of(self.turn));
        let king = select_unpredictable(king == from, to, king);
        let after = (self.occupied() ^ from) & !taken | to;
        (between(first(to), first(from)) & after).is_empty()
            && !self.is_attacked(first(king), after, taken)
    }

    #[inline(never)]
    fn safe_among(&self, origins: Bitboard, to: Bitboard, taken: Bitboard) -> Bitboard {
        origins.into_iter().filter(|&from| self.is_safe(from.into(), to, taken)).collect()
    }

    /// The moves to a square that are not plain: castling, en passant and promotions.
    #[inline(never)]
    fn special_moves(&self, role: Role, from: Area, to: Square) -> Moves {
        let (pawn, landing, standing) = (Role::Pawn.of(self.turn), bit(to), self.board[to]);
        let pawns =
            |takes| origins(pawn, first(landing), takes) & self.squares(pawn) & squares_in(from);
        let mut moves = Moves::new();
        if role == Role::King && from.is_square() {
            // Castling is written both as the king's leap and as the king taking its rook.
            let from = Square::new(from.file, from.rank);
            let (wing, lands) = if to > from { (Wing::King, 6) } else { (Wing::Queen, 2) };
            let leaps = to == Square::new(lands, from.rank()) && from.file().abs_diff(lands) > 1;
            let is_meant =
                |castle: &Move| castle.from() == from && (leaps || castle.castling_rook() == to);
            if leaps || (self.unmoved & landing).any() {
                moves.extend(self.castling(wing).filter(is_meant));
            }
        } else if role == Role::Pawn && self.passed() == Some(to) {
            let takers = self.safe_among(pawns(true), landing, bit(self.last_move.to()));
            let take = |from| Move::with_kind(our_square(from), to, MoveKind::EnPassant);
            moves.extend(takers.into_iter().map(take));
        } else if role == Role::Pawn
            && (landing & home_rank(!self.turn)).any()
            && !standing.belongs_to(self.turn)
        {
            for from in self.safe_among(pawns(standing != Piece::NONE), landing, landing) {
                let promote =
                    |role| Move::with_kind(our_square(from), to, MoveKind::Promotion(role));
                moves.extend(PROMOTIONS.map(promote));
            }
        }
        moves
    }
}

impl Replay for Chess {
    fn board(&self) -> &Board {
        &self.board
    }

    #[inline(always)]
    fn play(&mut self, played: Move) {
        self.ply += 1;
        let mut is_quiet = true;
        if played.is_plain() {
            let (mover, taken) = (self.board[played.from()], self.board[played.to()]);
            is_quiet = (mover != Role::Pawn.of(self.turn)) & (taken == Piece::NONE);
        } else if played != Move::PASS {
            is_quiet = played.castles().is_some();
        }
        let (placed, unmoved) = (&mut self.placed, &mut self.unmoved);
        self.board.play_observed(played, |square, lost, got| {
            placed[lost.index() % 16] ^= bit(square);
            placed[got.index() % 16] ^= bit(square);
            *unmoved &= !bit(square);
        });
        self.quiet_plies = (self.quiet_plies + 1) * u64::from(is_quiet);
        (self.turn, self.last_move) = (!self.turn, played);
    }
}

impl Rules for Chess {
    fn from_setup(setup: &Setup) -> Result<Chess, SetupError> {
        let rights = usable_rights(setup)?;
        let bare = Chess::of_board(&setup.board, setup.turn, Move::PASS);
        let kings = Side::ALL.map(|side| bare.squares(Role::King.of(side)));
        let step = |passed: Square| {
            let ranks =
                [1, -1].map(|way| passed.rank().wrapping_add_signed(way * setup.turn.forward()));
            Move::new(Square::new(passed.file(), ranks[0]), Square::new(passed.file(), ranks[1]))
        };
        let ply = u64::from(setup.move_number.max(1)) * 2 + setup.turn as u64;
        Ok(Chess {
            unmoved: Bitboard(rights.castling) | kings[0] | kings[1],
            last_move: rights.en_passant.map_or(Move::PASS, step),
            ply,
            quiet_plies: setup.quiet_plies.into(),
            chess960: Setup { rights, ..setup.clone() }.needs_chess960(),
            ..bare
        })
    }

    fn setup(&self) -> Setup {
        let count = |count: u64| count.try_into().unwrap_or(u32::MAX);
        Setup {
            game: Game::Chess,
            board: self.board.clone(),
            turn: self.turn,
            rights: self.rights(),
            quiet_plies: count(self.quiet_plies),
            move_number: count(self.ply / 2),
        }
    }

    fn game(&self) -> Game {
        Game::Chess
    }

    fn turn(&self) -> Side {
        self.turn
    }

    #[inline(always)]
    fn is_check(&self) -> bool {
        self.is_attacked(self.king(), self.occupied(), Bitboard::EMPTY)
    }

    #[inline(always)]
    fn find_rivals(&self, played: Move, found: impl FnMut(Square)) {
        let (piece, landing) = (self.board[played.from()], bit(played.to()));
        let alike =
            self.squares(piece) & !bit(played.from()) & !self.squares(Role::Pawn.of(self.turn));
        let rivals = origins(piece, first(landing), true) & alike;
        if rivals.any() {
            self.safe_among(rivals, landing, landing).into_iter().map(our_square).for_each(found);
        }
    }

    fn castling(&self, wing: Wing) -> Option<Move> {
        let (king, is_short) = (self.king(), wing == Wing::King);
        let rook =
            self.castling_rooks(self.turn).into_iter().find(|&rook| (rook > king) == is_short)?;
        let from = our_square(king);
        let [lands, rook_lands] =
            if is_short { [6, 5] } else { [2, 3] }.map(|file| Square::new(file, from.rank()));
        let path = |from, to: Square| between(from, first(bit(to))).with(from) | bit(to);
        let others = self.occupied().without(king).without(rook);
        let is_clear = ((path(king, lands) | path(rook, rook_lands)) & others).is_empty();
        let is_safe = |square, occupied| !self.is_attacked(square, occupied, Bitboard::EMPTY);
        let is_legal = is_clear
            && path(king, lands).into_iter().all(|square| is_safe(square, others.with(rook)))
            && is_safe(first(bit(lands)), others | bit(rook_lands));
        let (to, kind) = if self.chess960 {
            (our_square(rook), MoveKind::Castle960)
        } else {
            (lands, MoveKind::Castle)
        };
        is_legal.then(|| Move::with_kind(from, to, kind))
    }

    #[inline(always)]
    fn try_each_move<B>(&self, mut each: impl FnMut(Move) -> ControlFlow<B>) -> ControlFlow<B> {
        let (occupied, safety) = (self.occupied(), self.king_safety());
        let pawns = self.squares(Role::Pawn.of(self.turn));
        let pieces = [Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight];
        let ours = pieces.iter().fold(pawns, |all, role| all | self.squares(role.of(self.turn)));
        // The king is the likeliest to have a move when it is in check, so it comes first.
        let king = self.king();
        for to in attacks::king_attacks(king) & !ours {
            if !self.is_attacked(to, occupied.without(king), to.into()) {
                each(Move::new(our_square(king), our_square(to)))?;
            }
        }
        // One loop over the other pieces, with no branch on their kind, is mispredicted least.
        let of_role = |role: Role| self.squares(role.of(self.turn));
        let straight = of_role(Role::Rook) | of_role(Role::Queen);
        let diagonal = of_role(Role::Bishop) | of_role(Role::Queen);
        for from in (ours ^ pawns).without(king) {
            let only_if = |pieces: Bitboard, reach: Bitboard| {
                select_unpredictable(pieces.contains(from), reach, Bitboard::EMPTY)
            };
            let mut targets = !ours
                & safety.targets
                & (only_if(straight, attacks::rook_attacks(from, occupied))
                    | only_if(diagonal, attacks::bishop_attacks(from, occupied))
                    | only_if(of_role(Role::Knight), attacks::knight_attacks(from)));
            if safety.pinned.contains(from) {
                targets &= attacks::ray(king, from);
            }
            for to in targets {
                each(Move::new(our_square(from), our_square(to)))?;
            }
        }
        // Only the pawns that are pinned, or may promote or take en passant, need a closer look.
        let (prey, passed) = (occupied & !ours, self.passed().map_or(Bitboard::EMPTY, bit));
        let beside_passed = passed.first().map(|to| origins(Role::Pawn.of(self.turn), to, true));
        let last_rank_but_one = Bitboard::from(self.turn.pick(Rank::Seventh, Rank::Second));
        let special = safety.pinned | last_rank_but_one | beside_passed.unwrap_or_default();
        for (targets, offset) in self.pawn_targets(pawns & !special, prey) {
            for to in targets & safety.targets {
                each(Move::new(Square::from_octal((to as i32 - offset) as u8), our_square(to)))?;
            }
        }
        for from in pawns & special {
            let mut moves = Moves::new();
            for to in
                self.pawn_targets(from.into(), prey | passed).into_iter().flat_map(|(to, _)| to)
            {
                let from = Area::of(our_square(from));
                self.find_moves(Role::Pawn, from, our_square(to), |legal| moves.push(legal));
            }
            for legal in moves {
                each(legal)?;
            }
        }
        if self.castling_rooks(self.turn).any() {
            for legal in
                [Wing::King, Wing::Queen].into_iter().filter_map(|wing| self.castling(wing))
            {
                each(legal)?;
            }
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn find_moves(&self, role: Role, from: Area, to: Square, mut found: impl FnMut(Move)) {
        let (piece, landing, standing) = (role.of(self.turn), bit(to), self.board[to]);
        if role as u8 > Role::King as u8 || landing.is_empty() {
            return;
        }
        let origins = origins(piece, first(landing), standing != Piece::NONE)
            & self.squares(piece)
            & squares_in(from);
        let promotes = (role == Role::Pawn) & (landing & Bitboard::BACKRANKS).any();
        if origins.is_empty() | promotes | standing.belongs_to(self.turn) {
            return self.special_moves(role, from, to).into_iter().for_each(found);
        }
        if origins.more_than_one() {
            let safe = self.safe_among(origins, landing, landing);
            safe.into_iter().for_each(|from| found(Move::new(our_square(from), to)));
        } else if self.is_safe(origins, landing, landing) {
            found(Move::new(our_square(first(origins)), to));
        }
    }
}
