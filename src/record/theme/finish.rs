//! The end of a game in which the side to move has no legal move.

use super::{Moment, Theme, ThemeTest};
use crate::rules::{Board, Move, Piece, Position, Replay, Role, Rules, Setup, Side, Square};

/// The final attack is the winner's last so many moves.
const ATTACK_MOVES: usize = 5;

pub(super) struct Finish {
    pub position: Position,
    /// The side that moved last.
    pub winner: Side,
    /// The king of the other side.
    pub king: Square,
    pub checkers: Vec<Square>,
    /// The position after each move of the final attack, the last one first.
    pub attack: Vec<Moment>,
}

impl Finish {
    fn of(start: &Setup, moves: &[Move]) -> Option<Finish> {
        let mut moment = Moment { position: start.position().ok()?, ..Moment::at_start(start) };
        let mut attack = Vec::new();
        for (later, &played) in (0..moves.len()).rev().zip(moves) {
            moment.play(played);
            if later % 2 == 0 && later < 2 * ATTACK_MOVES {
                attack.insert(0, moment.clone());
            }
        }
        let (position, loser) = (moment.position.clone(), moment.position.turn());
        let (king, _) =
            position.board().pieces().find(|&(_, piece)| piece == Role::King.of(loser))?;
        let checkers = position.checkers();
        (!position.can_move()).then_some(Finish {
            position,
            winner: !loser,
            king,
            checkers,
            attack,
        })
    }

    pub fn board(&self) -> &Board {
        self.position.board()
    }

    /// The squares of the pieces of one kind that give the mate.
    pub fn checkers_of(&self, role: Role) -> impl Iterator<Item = Square> {
        self.checkers.iter().copied().filter(move |&at| self.board()[at] == role.of(self.winner))
    }

    /// The squares of the winner's pieces of one kind.
    pub fn winners(&self, role: Role) -> impl Iterator<Item = Square> {
        let piece = role.of(self.winner);
        self.board().pieces().filter(move |&(_, own)| own == piece).map(|(square, _)| square)
    }

    /// Whether this is a mate that would be none without the piece on a square.
    pub fn needs(&self, square: Square) -> bool {
        let mut board = self.board().clone();
        board[square] = Piece::NONE;
        let without = Position::of_board(self.position.game(), &board, !self.winner, Move::PASS);
        !self.checkers.is_empty() && !without.is_mate()
    }
}

/// How a game ends, as bits that the index stores. It is 0 if the side to move still has a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Ending(pub u32);

impl Ending {
    /// The side to move has lost: by mate, or in xiangqi also by having no move.
    pub const MATE: u32 = 1;
    const BLACK_MOVED_LAST: u32 = 2;

    /// The bit of the theme at a place among those of a finish.
    pub(super) fn bit_of_theme(place: usize) -> u32 {
        4 << place
    }

    pub fn of(start: &Setup, moves: &[Move]) -> Ending {
        let mut board = start.board.clone();
        moves.iter().for_each(|&played| board.play(played));
        Ending::on_board(start, moves, &board)
    }

    /// As [`Ending::of`], for a caller who has the last board already.
    pub fn on_board(start: &Setup, moves: &[Move], board: &Board) -> Ending {
        let turn = if moves.len().is_multiple_of(2) { start.turn } else { !start.turn };
        let last = moves.last().copied().unwrap_or(Move::PASS);
        if Position::of_board(start.game, board, turn, last).can_move() {
            return Ending(0);
        }
        let Some(finish) = Finish::of(start, moves) else { return Ending(0) };
        let is_shown = |theme: &Theme| {
            theme.is_of(start.game)
                && matches!(theme.definition().test, ThemeTest::Finish(test) if test(&finish))
        };
        let themes: u32 = Theme::all().filter(is_shown).filter_map(Theme::ending_bit).sum();
        let mate = if finish.position.has_lost() { Ending::MATE } else { 0 };
        Ending(themes | mate | finish.winner.pick(0, Ending::BLACK_MOVED_LAST))
    }

    /// The side that must have moved last for a bit to count. A theme is the named player's own,
    /// whereas a mate may be either side's.
    pub fn side_for(bit: u32, subject: Option<Side>) -> Option<Side> {
        subject.filter(|_| bit != Ending::MATE)
    }

    /// Whether it has a bit, and if a side is given, whether that side moved last.
    #[inline]
    pub fn has(self, bit: u32, side: Option<Side>) -> bool {
        self.0 & bit != 0
            && side.is_none_or(|side| {
                (side == Side::Black) == (self.0 & Ending::BLACK_MOVED_LAST != 0)
            })
    }
}
