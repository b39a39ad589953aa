//! What a game's rules must answer, and a position of either game.

use std::ops::ControlFlow;

use super::{
    Area, Board, Chess, Game, Move, Replay, Role, Setup, SetupError, Side, Square, Wing, Xiangqi,
};

/// A legal position of one game. Everything outside this folder is written once, against this.
pub trait Rules: Replay + PartialEq {
    /// Checks that a game can be played from a set-up.
    fn from_setup(setup: &Setup) -> Result<Self, SetupError>;
    /// The position as a FEN holds it.
    fn setup(&self) -> Setup;
    /// Xiangqi or chess.
    fn game(&self) -> Game;
    /// The side to move.
    fn turn(&self) -> Side;
    /// Whether the side to move is in check.
    fn is_check(&self) -> bool;
    /// Calls `each` with every legal move but the pass, until it breaks.
    fn try_each_move<B>(&self, each: impl FnMut(Move) -> ControlFlow<B>) -> ControlFlow<B>;

    /// Every legal move but the pass.
    fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        let _ = self.try_each_move(|legal| {
            moves.push(legal);
            ControlFlow::<()>::Continue(())
        });
        moves
    }

    /// Whether any legal move passes a test.
    fn any_move(&self, mut passes: impl FnMut(Move) -> bool) -> bool {
        let test =
            |legal| if passes(legal) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        self.try_each_move(test).is_break()
    }

    /// Whether the side to move has a legal move.
    fn can_move(&self) -> bool {
        self.any_move(|_| true)
    }

    /// Whether the side to move has lost: by mate, or in xiangqi also by having no move.
    fn has_lost(&self) -> bool {
        (self.game() == Game::Xiangqi || self.is_check()) && !self.can_move()
    }
    /// Calls `found` with each legal move that takes a piece of this role from an area to a
    /// square. Castling counts only if the area is the king's own square, as coordinates have it.
    fn find_moves(&self, role: Role, from: Area, to: Square, found: impl FnMut(Move));

    /// Calls `found` with the square of each other piece of its kind that could go where a legal
    /// move goes. Chess pawns are always told apart by their files, so they have no rivals.
    fn find_rivals(&self, played: Move, mut found: impl FnMut(Square)) {
        let Some(role) = self.board()[played.from()].role() else { return };
        self.find_moves(role, Area::ANYWHERE, played.to(), |rival| {
            if rival != played {
                found(rival.from());
            }
        });
    }

    /// The move that castles on a wing, if it is legal.
    fn castling(&self, _wing: Wing) -> Option<Move> {
        None
    }

    /// This position after a legal move.
    fn after(&self, played: Move) -> Self {
        let mut next = self.clone();
        next.play(played);
        next
    }

    /// Whether the side to move is in check with no way out.
    fn is_mate(&self) -> bool {
        self.is_check() && !self.can_move()
    }

    /// Whether the move can be played. A pass can, except out of check.
    fn is_legal(&self, played: Move) -> bool {
        if played == Move::PASS {
            return !self.is_check();
        }
        let on_board = |at: Square| self.game().square(at.file(), at.rank()).is_some();
        let mut is_found = false;
        if let Some(role) = self.board()[played.from()].role().filter(|_| on_board(played.to())) {
            self.find_moves(role, Area::of(played.from()), played.to(), |legal| {
                is_found |= legal == played
                    || legal.castles().is_some() && legal.castles() == played.castles();
            });
        }
        is_found
    }
}

/// A legal position of xiangqi or chess.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Position {
    /// A xiangqi position.
    Xiangqi(Xiangqi),
    /// A chess position.
    Chess(Chess),
}

macro_rules! either {
    ($position:expr, $rules:ident => $answer:expr) => {
        match $position {
            Position::Xiangqi($rules) => $answer,
            Position::Chess($rules) => $answer,
        }
    };
}

impl Position {
    /// The usual start of a game.
    pub fn usual(game: Game) -> Position {
        Setup::usual(game).position().expect("the usual start is possible")
    }

    /// The position on a board that a legal move has led to, in which nobody may castle.
    pub(crate) fn of_board(game: Game, board: &Board, turn: Side, last_move: Move) -> Position {
        match game {
            Game::Xiangqi => Position::Xiangqi(Xiangqi::of_board(board, turn)),
            Game::Chess => Position::Chess(Chess::of_board(board, turn, last_move)),
        }
    }

    /// The squares of the pieces that give check.
    pub(crate) fn checkers(&self) -> Vec<Square> {
        either!(self, rules => rules.checkers())
    }
}

impl Replay for Position {
    #[inline(always)]
    fn board(&self) -> &Board {
        either!(self, rules => rules.board())
    }

    #[inline(always)]
    fn play(&mut self, played: Move) {
        either!(self, rules => rules.play(played))
    }
}

impl Rules for Position {
    fn from_setup(setup: &Setup) -> Result<Position, SetupError> {
        setup.position()
    }

    fn setup(&self) -> Setup {
        either!(self, rules => rules.setup())
    }

    #[inline(always)]
    fn game(&self) -> Game {
        either!(self, rules => rules.game())
    }

    #[inline(always)]
    fn turn(&self) -> Side {
        either!(self, rules => rules.turn())
    }

    fn find_rivals(&self, played: Move, found: impl FnMut(Square)) {
        either!(self, rules => rules.find_rivals(played, found))
    }

    fn is_check(&self) -> bool {
        either!(self, rules => rules.is_check())
    }

    fn castling(&self, wing: Wing) -> Option<Move> {
        either!(self, rules => rules.castling(wing))
    }

    fn try_each_move<B>(&self, each: impl FnMut(Move) -> ControlFlow<B>) -> ControlFlow<B> {
        either!(self, rules => rules.try_each_move(each))
    }

    #[inline(always)]
    fn find_moves(&self, role: Role, from: Area, to: Square, found: impl FnMut(Move)) {
        either!(self, rules => rules.find_moves(role, from, to, found))
    }
}
