//! The rules of xiangqi. Repetition and chasing are a referee's matter and are not judged.
//!
//! Sets of squares are `u128`s with a bit for each square.

use super::{Area, Board, Game, Move, Piece, Replay, Role, Rules, Setup, SetupError, Side, Square};

/// A legal xiangqi position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Xiangqi {
    board: Board,
    by_side: [u128; 2],
    /// Indexed by role; entry 0 takes the changes to empty squares.
    by_role: [u128; 9],
    turn: Side,
    quiet_plies: u32,
    move_number: u32,
}

fn bit(square: Square) -> u128 {
    SETS[square.index()].own
}

fn squares(mut set: u128) -> impl Iterator<Item = Square> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| Square(set.trailing_zeros() as u8));
        set &= set.wrapping_sub(1);
        first
    })
}

/// The rank as a side counts it, from its own back rank.
fn own_rank(side: Side, square: Square) -> u8 {
    side.pick(square.rank(), 9 - square.rank())
}

fn in_palace(side: Side, square: Square) -> bool {
    own_rank(side, square) <= 2 && (3..=5).contains(&square.file())
}

/// The pieces between two squares that share a file or a rank.
#[inline(always)]
fn screens(from: Square, to: Square, occupied: u128) -> u128 {
    let line = if from.file() == to.file() { SETS[from.index()].file } else { u128::MAX };
    bit(from.max(to)).wrapping_sub(bit(from.min(to)) << 1) & line & occupied
}

/// Whether a chariot or a cannon on one square of a line can go to another.
#[inline(always)]
fn slides(is_cannon: bool, from: Square, to: Square, occupied: u128) -> bool {
    let screens = screens(from, to, occupied);
    let must_jump = is_cannon & (occupied & bit(to) != 0);
    (screens & screens.wrapping_sub(1) == 0) & ((screens != 0) == must_jump)
}

/// Whether a piece's way of moving takes it from one square to the other.
#[inline(always)]
fn reaches(piece: Piece, from: Square, to: Square, occupied: u128) -> bool {
    let side = piece.side();
    let across = to.file() as i8 - from.file() as i8;
    let along = to.rank() as i8 - from.rank() as i8;
    let steps = (across.abs(), along.abs());
    // Halving towards zero finds both the horse's leg and the elephant's eye.
    let unblocked =
        || occupied & bit(Square(from.0.wrapping_add_signed(along / 2 * 9 + across / 2))) == 0;
    match piece.role() {
        Some(role @ (Role::Rook | Role::Cannon)) => {
            across * along == 0 && slides(role == Role::Cannon, from, to, occupied)
        }
        Some(Role::Knight) => matches!(steps, (1, 2) | (2, 1)) && unblocked(),
        Some(Role::Bishop) => steps == (2, 2) && own_rank(side, to) <= 4 && unblocked(),
        Some(Role::Advisor) => steps == (1, 1) && in_palace(side, to),
        Some(Role::King) => steps.0 + steps.1 == 1 && in_palace(side, to),
        Some(Role::Pawn) => {
            (across, along) == (0, side.forward()) || steps == (1, 0) && own_rank(side, from) >= 5
        }
        Some(Role::Queen) | None => false,
    }
}

fn can_stand(role: Role, side: Side, square: Square) -> bool {
    let (file, rank) = (square.file(), own_rank(side, square));
    match role {
        Role::King => in_palace(side, square),
        Role::Advisor => in_palace(side, square) && (file + rank) % 2 == 1,
        Role::Bishop => rank <= 4 && rank % 2 == 0 && (file + rank) % 4 == 2,
        Role::Pawn => rank >= 5 || rank >= 3 && file % 2 == 0,
        _ => true,
    }
}

/// The sets that belong to one square.
#[derive(Clone, Copy)]
struct Sets {
    own: u128,
    file: u128,
    /// Its file and its rank.
    lines: u128,
    /// The squares within two steps, which is as far as any piece goes that does not slide.
    near: u128,
}

static SETS: [Sets; Square::TABLE] = {
    let mut table = [Sets { own: 0, file: 0, lines: 0, near: 0 }; Square::TABLE];
    let mut pair = 0;
    while pair < 90 * 90 {
        let (one, other) = (Square((pair / 90) as u8), Square((pair % 90) as u8));
        let (files, ranks) = (one.file().abs_diff(other.file()), one.rank().abs_diff(other.rank()));
        let sets = &mut table[one.index()];
        sets.own = 1 << one.index();
        sets.file |= ((files == 0) as u128) << other.index();
        sets.lines |= ((files == 0 || ranks == 0) as u128) << other.index();
        sets.near |= ((files <= 2 && ranks <= 2) as u128) << other.index();
        pair += 1;
    }
    table
};

impl Xiangqi {
    /// The pieces of a set-up, if each can stand where it does. Either king may be in check.
    pub(super) fn placed(setup: &Setup) -> Result<Xiangqi, SetupError> {
        let Setup { turn, quiet_plies, move_number, .. } = *setup;
        let board = setup.board.clone();
        let mut position =
            Xiangqi { board, by_side: [0; 2], by_role: [0; 9], turn, quiet_plies, move_number };
        for (square, piece) in setup.board.pieces() {
            let (Some(role), side) = (piece.role(), piece.side()) else { continue };
            if !can_stand(role, side, square) {
                let square = square.name(Game::Xiangqi);
                return Err(SetupError::Misplaced { piece: piece.letter(), square });
            }
            position.by_side[side as usize] |= bit(square);
            position.by_role[role as usize] |= bit(square);
            if position.pieces(side, role).count_ones() > if role == Role::Pawn { 5 } else { 2 } {
                return Err(SetupError::TooMany(piece.letter()));
            }
        }
        if Side::ALL.iter().any(|&side| position.pieces(side, Role::King).count_ones() != 1) {
            return Err(SetupError::Kings);
        }
        Ok(position)
    }

    fn pieces(&self, side: Side, role: Role) -> u128 {
        self.by_side[side as usize] & self.by_role[role as usize]
    }

    fn occupied(&self) -> u128 {
        self.by_side[0] | self.by_side[1]
    }

    fn king(&self, side: Side) -> Square {
        Square(self.pieces(side, Role::King).trailing_zeros() as u8)
    }

    /// Whether a king on this square is attacked by one of `enemies`, or faces the other king.
    #[inline(always)]
    fn is_exposed(&self, king: Square, enemies: u128, occupied: u128) -> bool {
        let (sets, role) = (&SETS[king.index()], |role: Role| self.by_role[role as usize]);
        // The other king is as dangerous on an open file as a chariot.
        let sliders = sets.lines & (role(Role::Rook) | role(Role::Cannon) | role(Role::King));
        let steppers = sets.near & (role(Role::Knight) | role(Role::Pawn));
        squares(sliders & enemies)
            .any(|from| slides(role(Role::Cannon) & bit(from) != 0, from, king, occupied))
            || steppers & enemies != 0 && self.is_attacked_by(steppers & enemies, king, occupied)
    }

    #[inline(never)]
    fn is_attacked_by(&self, pieces: u128, king: Square, occupied: u128) -> bool {
        squares(pieces).any(|from| reaches(self.board[from], from, king, occupied))
    }

    fn moves(&self) -> impl Iterator<Item = Move> {
        let ours = self.by_side[self.turn as usize];
        squares(ours).flat_map(move |from| {
            let targets = squares((SETS[from.index()].lines | SETS[from.index()].near) & !ours);
            targets.filter(move |&to| self.allows(from, to)).map(move |to| Move::new(from, to))
        })
    }

    fn is_in_check(&self, side: Side) -> bool {
        self.is_exposed(self.king(side), self.by_side[!side as usize], self.occupied())
    }

    /// Whether the mover's piece on one square may go to another.
    #[inline(never)]
    fn allows(&self, from: Square, to: Square) -> bool {
        let ours = self.by_side[self.turn as usize];
        if ours & bit(to) != 0 || !reaches(self.board[from], from, to, self.occupied()) {
            return false;
        }
        let king = self.king(self.turn);
        let enemies = self.by_side[!self.turn as usize] & !bit(to);
        let occupied = self.occupied() & !bit(from) | bit(to);
        !self.is_exposed(if from == king { to } else { king }, enemies, occupied)
    }
}

impl Replay for Xiangqi {
    fn board(&self) -> &Board {
        &self.board
    }

    #[inline]
    fn play(&mut self, played: Move) {
        self.quiet_plies += 1;
        if played.is_plain() {
            let (from, to) = (played.from(), played.to());
            let slot = |piece: Piece| piece.role().map_or(0, |role| role as usize);
            if self.board[to] != Piece::NONE {
                self.quiet_plies = 0;
                self.by_role[slot(self.board[to])] ^= bit(to);
                self.by_side[!self.turn as usize] ^= bit(to);
            }
            self.by_role[slot(self.board[from])] ^= bit(from) | bit(to);
            self.by_side[self.turn as usize] ^= bit(from) | bit(to);
            self.board.play(played);
        }
        self.move_number += u32::from(self.turn == Side::Black);
        self.turn = !self.turn;
    }
}

impl Rules for Xiangqi {
    fn from_setup(setup: &Setup) -> Result<Xiangqi, SetupError> {
        let position = Xiangqi::placed(setup)?;
        if position.is_in_check(!setup.turn) {
            return Err(SetupError::OppositeCheck);
        }
        Ok(position)
    }

    fn setup(&self) -> Setup {
        let Xiangqi { turn, quiet_plies, move_number, .. } = *self;
        Setup { turn, quiet_plies, move_number, ..Setup::new(Game::Xiangqi, self.board.clone()) }
    }

    fn game(&self) -> Game {
        Game::Xiangqi
    }

    fn turn(&self) -> Side {
        self.turn
    }

    fn is_check(&self) -> bool {
        self.is_in_check(self.turn)
    }

    fn is_mate(&self) -> bool {
        self.is_check() && self.moves().next().is_none()
    }

    fn legal_moves(&self) -> Vec<Move> {
        self.moves().collect()
    }

    #[inline(always)]
    fn find_moves(&self, role: Role, from: Area, to: Square, mut found: impl FnMut(Move)) {
        let pieces = self.pieces(self.turn, role);
        let origins =
            if from.is_square() { pieces & bit(Square::new(from.file, from.rank)) } else { pieces };
        for origin in squares(origins) {
            if (from.is_square() || from.contains(origin)) && self.allows(origin, to) {
                found(Move::new(origin, to));
            }
        }
    }
}
