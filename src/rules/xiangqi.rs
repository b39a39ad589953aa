//! The rules of xiangqi. Repetition and chasing are a referee's matter and are not judged.
//!
//! Sets of squares are `u128`s with a bit for each square.

use std::hint::select_unpredictable;
use std::ops::ControlFlow;

use super::xiangqi_tables::{bit, can_stand, lines, near, reaches, steps};
use super::{Area, Board, Game, Move, Piece, Replay, Role, Rules, Setup, SetupError, Side, Square};

/// A legal xiangqi position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Xiangqi {
    board: Board,
    by_side: [u128; 2],
    /// The squares of each role, for both sides. Entry 0 is never read: a move to an empty square
    /// clears a bit there, which saves a branch.
    by_role: [u128; 9],
    turn: Side,
    quiet_plies: u32,
    move_number: u32,
}

fn squares(mut set: u128) -> impl Iterator<Item = Square> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| Square(set.trailing_zeros() as u8));
        set &= set.wrapping_sub(1);
        first
    })
}

impl Xiangqi {
    pub(super) fn of_board(board: &Board, turn: Side) -> Xiangqi {
        let (mut by_side, mut by_role) = ([0; 2], [0; 9]);
        for (square, piece) in board.pieces() {
            by_side[piece.side() as usize] |= bit(square);
            by_role[piece.role().map_or(0, |role| role as usize)] |= bit(square);
        }
        Xiangqi { board: board.clone(), by_side, by_role, turn, quiet_plies: 0, move_number: 1 }
    }
    /// The pieces of a set-up, if each can stand where it does. Either king may be in check.
    pub(super) fn placed(setup: &Setup) -> Result<Xiangqi, SetupError> {
        let Setup { turn, quiet_plies, move_number, .. } = *setup;
        let position =
            Xiangqi { quiet_plies, move_number, ..Xiangqi::of_board(&setup.board, turn) };
        for (square, piece) in setup.board.pieces() {
            let (Some(role), side) = (piece.role(), piece.side()) else { continue };
            if !can_stand(role, side, square) {
                let square = square.name(Game::Xiangqi);
                return Err(SetupError::Misplaced { piece: piece.letter(), square });
            }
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
        let role = |role: Role| self.by_role[role as usize];
        let sliders = lines(king) & (role(Role::Rook) | role(Role::Cannon) | role(Role::King));
        let steppers = near(king) & (role(Role::Knight) | role(Role::Pawn));
        squares((sliders | steppers) & enemies).any(|from| {
            // The other king is as dangerous on an open file as a chariot.
            let enemy = self.board[from];
            let is_king = enemy == Role::King.of(enemy.side());
            let enemy = select_unpredictable(is_king, Role::Rook.of(Side::Red), enemy);
            reaches(enemy, from, king, true, occupied)
        })
    }

    pub(super) fn checkers(&self) -> Vec<Square> {
        let gives_check =
            |&enemy: &Square| self.is_exposed(self.king(self.turn), bit(enemy), self.occupied());
        squares(self.by_side[!self.turn as usize]).filter(gives_check).collect()
    }

    fn is_in_check(&self, side: Side) -> bool {
        self.is_exposed(self.king(side), self.by_side[!side as usize], self.occupied())
    }

    /// Whether the mover's piece on one square may go to another.
    #[inline(never)]
    fn allows(&self, from: Square, to: Square) -> bool {
        let (mover, standing) = (self.board[from], self.board[to]);
        if standing.belongs_to(self.turn)
            || !reaches(mover, from, to, standing != Piece::NONE, self.occupied())
        {
            return false;
        }
        let king = self.king(self.turn);
        let enemies = self.by_side[!self.turn as usize] & !bit(to);
        let occupied = self.occupied() ^ bit(from) | bit(to);
        !self.is_exposed(select_unpredictable(from == king, to, king), enemies, occupied)
    }
}

impl Replay for Xiangqi {
    fn board(&self) -> &Board {
        &self.board
    }

    #[inline(always)]
    fn play(&mut self, played: Move) {
        self.quiet_plies += 1;
        if played.is_plain() {
            let (from, to) = (played.from(), played.to());
            let slot = |piece: Piece| piece.role().map_or(0, |role| role as usize);
            self.quiet_plies *= u32::from(self.board[to] == Piece::NONE);
            self.by_role[slot(self.board[to])] &= !bit(to);
            self.by_side[!self.turn as usize] &= !bit(to);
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

    fn try_each_move<B>(&self, mut each: impl FnMut(Move) -> ControlFlow<B>) -> ControlFlow<B> {
        let ours = self.by_side[self.turn as usize];
        for from in squares(ours) {
            let is_slider = matches!(self.board[from].role(), Some(Role::Rook | Role::Cannon));
            let in_reach = if is_slider { lines(from) } else { steps(self.board[from], from) };
            for to in squares(in_reach & !ours).filter(|&to| self.allows(from, to)) {
                each(Move::new(from, to))?;
            }
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn find_moves(&self, role: Role, from: Area, to: Square, mut found: impl FnMut(Move)) {
        let pieces = self.pieces(self.turn, role);
        if from.is_square() {
            let from = Square::new(from.file, from.rank);
            if pieces & bit(from) != 0 && self.allows(from, to) {
                found(Move::new(from, to));
            }
            return;
        }
        for origin in squares(pieces) {
            if from.contains(origin) && self.allows(origin, to) {
                found(Move::new(origin, to));
            }
        }
    }
}
