//! A position in a game, with as much of its past as themes ask about.

use crate::rules::{
    Board, Move, MoveKind, Piece, Position, Replay, Role, Rules, Setup, Side, Wing,
};

#[derive(Clone, Debug)]
pub(crate) struct Moment {
    pub position: Position,
    /// The move that led here. At the start it is a pass.
    pub played: Move,
    /// What that move took, and what the one before it took.
    pub(super) taken: [Piece; 2],
    /// By side.
    pub(super) castled: [Option<Wing>; 2],
}

impl Moment {
    pub fn at_start(start: &Setup) -> Moment {
        let position = Position::of_board(start.game, &start.board, start.turn, Move::PASS);
        Moment { position, played: Move::PASS, taken: [Piece::NONE; 2], castled: [None; 2] }
    }

    pub(super) fn was_played_by(&self, side: Side) -> bool {
        self.position.turn() != side && self.played != Move::PASS
    }

    /// What the move took, if anything.
    pub fn taken(&self) -> Option<Role> {
        self.taken[0].role()
    }

    /// The piece that the move has put on its square.
    pub(super) fn moved(&self) -> Piece {
        self.board()[self.played.to()]
    }
}

impl Replay for Moment {
    #[inline(always)]
    fn board(&self) -> &Board {
        self.position.board()
    }

    #[inline(always)]
    fn play(&mut self, played: Move) {
        let side = self.position.turn();
        let taken = match played.kind() {
            MoveKind::Plain | MoveKind::Promotion(_) => self.board()[played.to()],
            MoveKind::EnPassant => Role::Pawn.of(!side),
            MoveKind::Castle | MoveKind::Castle960 => {
                self.castled[side as usize] = played.castles();
                Piece::NONE
            }
            MoveKind::Pass => Piece::NONE,
        };
        (self.played, self.taken) = (played, [taken, self.taken[0]]);
        self.position.play(played);
    }
}
