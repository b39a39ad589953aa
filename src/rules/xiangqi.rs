//! The rules of xiangqi. Repetition and chasing are a referee's matter and are not judged.
//!
//! Sets of squares are `u128`s with a bit for each square.

use super::{
    Board, Game, Move, Moves, Piece, Replay, Role, Rules, Setup, SetupError, Side, Square,
};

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

const FIRST_RANK: u128 = 0x1FF;
const FIRST_FILE: u128 = ((1 << 90) - 1) / FIRST_RANK;

fn bit(square: Square) -> u128 {
    1 << square.index()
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

/// How many pieces stand between two squares, if they share a file or a rank.
fn screens(from: Square, to: Square, occupied: u128) -> Option<u32> {
    let between = (bit(from.max(to)) - 1) & !(bit(from.min(to)) * 2 - 1) & occupied;
    if from.file() == to.file() {
        Some((between & FIRST_FILE << from.file()).count_ones())
    } else {
        (from.rank() == to.rank()).then(|| between.count_ones())
    }
}

/// Whether a piece's way of moving takes it from one square to the other.
#[inline]
fn reaches(piece: Piece, from: Square, to: Square, occupied: u128) -> bool {
    let side = piece.side();
    let across = to.file() as i8 - from.file() as i8;
    let along = to.rank() as i8 - from.rank() as i8;
    let steps = (across.abs(), along.abs());
    // Halving towards zero finds both the horse's leg and the elephant's eye.
    let unblocked =
        || occupied & bit(Square(from.0.wrapping_add_signed(along / 2 * 9 + across / 2))) == 0;
    match piece.role() {
        Some(Role::Rook) => screens(from, to, occupied) == Some(0),
        Some(Role::Cannon) => screens(from, to, occupied) == Some((occupied & bit(to) != 0).into()),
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

/// For each square, those within two steps: where a horse or pawn must be to attack it.
static NEAR: [u128; Square::TABLE] = {
    let mut table = [0; Square::TABLE];
    let mut pair = 0;
    while pair < 90 * 90 {
        let (one, other) = (Square((pair / 90) as u8), Square((pair % 90) as u8));
        if one.file().abs_diff(other.file()) <= 2 && one.rank().abs_diff(other.rank()) <= 2 {
            table[one.index()] |= 1 << other.index();
        }
        pair += 1;
    }
    table
};

impl Xiangqi {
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
    fn is_exposed(&self, king: Square, enemies: u128, occupied: u128) -> bool {
        let roles =
            |one: Role, other: Role| self.by_role[one as usize] | self.by_role[other as usize];
        let file = FIRST_FILE << king.file();
        let lines = file | FIRST_RANK << (king.0 - king.file());
        let threats = lines & roles(Role::Rook, Role::Cannon)
            | NEAR[king.index()] & roles(Role::Knight, Role::Pawn);
        squares(threats & enemies).any(|from| reaches(self.board[from], from, king, occupied))
            || squares(file & enemies & self.by_role[Role::King as usize])
                .any(|other| screens(other, king, occupied) == Some(0))
    }

    fn is_in_check(&self, side: Side) -> bool {
        self.is_exposed(self.king(side), self.by_side[!side as usize], self.occupied())
    }

    #[inline]
    fn allows(&self, from: Square, to: Square) -> bool {
        let ours = self.by_side[self.turn as usize];
        if ours & bit(from) == 0
            || ours & bit(to) != 0
            || !reaches(self.board[from], from, to, self.occupied())
        {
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
        if position.is_in_check(!turn) {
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

    fn legal_moves(&self) -> Vec<Move> {
        let ours = self.by_side[self.turn as usize];
        let moves_from = |from: Square| {
            let lines = FIRST_FILE << from.file() | FIRST_RANK << (from.0 - from.file());
            squares((lines | NEAR[from.index()]) & !ours)
                .filter(move |&to| self.allows(from, to))
                .map(move |to| Move::new(from, to))
        };
        squares(ours).flat_map(moves_from).collect()
    }

    fn moves_to(&self, role: Role, to: Square) -> Moves {
        let origins = squares(self.pieces(self.turn, role)).filter(|&from| self.allows(from, to));
        origins.map(|from| Move::new(from, to)).collect()
    }

    #[inline]
    fn moves_between(&self, from: Square, to: Square) -> Moves {
        let mut moves = Moves::new();
        if self.allows(from, to) {
            moves.push(Move::new(from, to));
        }
        moves
    }
}
