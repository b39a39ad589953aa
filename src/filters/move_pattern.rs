//! What one ply of a sequence must be, and which moves on a board are that.

use crate::notation::{Description, Dialect, Written};
use crate::rules::{Board, Game, Move, MoveKind, Position, Replay, Role, Rules, Side, Symmetry};

/// What a move must lead to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CheckMark {
    /// `+`, which a mate is too.
    Check,
    /// `++`, which some write for a double check and others for mate.
    DoubleOrMate,
    /// `#`.
    Mate,
}

/// What a word says beside the move itself.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct MoveMarks {
    pub side: Option<Side>,
    pub taken: Option<Role>,
    pub mark: Option<CheckMark>,
    pub is_en_passant: bool,
}

/// What one ply must be, in one game and one orientation.
#[derive(Clone, Debug)]
pub(crate) struct MovePattern {
    game: Game,
    symmetry: Symmetry,
    /// Any one of these must fit. With none, any ply does.
    descriptions: Vec<Description>,
    marks: MoveMarks,
    /// The plain moves that may fit, as a list and as a bit for each move's stored form.
    plain_moves: Vec<Move>,
    may_fit: Box<[u64; 256]>,
}

impl MovePattern {
    /// `None` if no move of the dialect's game is written so.
    pub(super) fn of(
        spellings: &[Written],
        marks: MoveMarks,
        dialect: Dialect,
        symmetry: Symmetry,
    ) -> Option<MovePattern> {
        let game = dialect.game;
        let descriptions = spellings.iter().filter_map(|written| dialect.describe(written));
        let descriptions =
            Vec::<Description>::from_iter(descriptions.filter(|one| one.is_possible()));
        if descriptions.is_empty() != spellings.is_empty()
            || marks.taken.is_some_and(|role| role == Role::King || !game.has_role(role))
        {
            return None;
        }
        let all = game.squares().flat_map(|from| game.squares().map(move |to| Move::new(from, to)));
        let fitting = all.filter(|&played| descriptions.iter().any(|one| one.may_fit(played)));
        let plain_moves = Vec::from_iter(fitting.map(|played| symmetry.moved(game, played)));
        let mut may_fit: Box<[u64; 256]> =
            Box::new([if spellings.is_empty() { u64::MAX } else { 0 }; 256]);
        for bits in plain_moves.iter().map(|played| usize::from(played.bits())) {
            may_fit[bits / 64] |= 1 << (bits % 64);
        }
        Some(MovePattern { game, symmetry, descriptions, marks, plain_moves, may_fit })
    }

    /// The plain moves that may fit. The list is empty for castling, a pass and `*`.
    pub fn plain_moves(&self) -> &[Move] {
        &self.plain_moves
    }

    /// The role of the piece that moves, if it is known.
    pub fn role(&self) -> Option<Role> {
        let role = self.descriptions.first()?.role();
        role.filter(|_| self.descriptions.iter().all(|one| one.role() == role))
    }

    /// False only if the move fits on no board.
    #[inline]
    pub fn may_fit(&self, played: Move) -> bool {
        let bits = usize::from(played.bits());
        if played.is_plain() {
            self.may_fit[bits / 64 % 256] >> (bits % 64) & 1 == 1
        } else {
            self.may_fit_special(played)
        }
    }

    #[cold]
    fn may_fit_special(&self, played: Move) -> bool {
        let turned = self.symmetry.moved(self.game, played);
        self.descriptions.is_empty() || self.descriptions.iter().any(|one| one.may_fit(turned))
    }

    /// Whether a move that a side is about to play on this board fits.
    #[inline]
    pub fn fits(&self, board: &Board, side: Side, played: Move) -> bool {
        self.may_fit(played)
            && self.is_described(board, played)
            && self.has_marks(board, side, played)
    }

    fn is_described(&self, board: &Board, played: Move) -> bool {
        let (game, turned) = (self.game, self.symmetry.moved(self.game, played));
        let mut likely = self.descriptions.iter().filter(|one| one.may_fit(turned)).peekable();
        if self.descriptions.is_empty() || likely.peek().is_none() {
            self.descriptions.is_empty()
        } else if self.symmetry == Symmetry::default() {
            likely.any(|one| one.fits(game, board, played))
        } else {
            let board = self.symmetry.board(game, board);
            likely.any(|one| one.fits(game, &board, turned))
        }
    }

    fn has_marks(&self, board: &Board, side: Side, played: Move) -> bool {
        let MoveMarks { side: wanted, taken, mark, is_en_passant } = self.marks;
        let takes_in_passing = played.kind() == MoveKind::EnPassant;
        let is_taken = |role: Role| {
            if takes_in_passing { role == Role::Pawn } else { board[played.to()] == role.of(!side) }
        };
        let leads_to = |mark| {
            let mut after = board.clone();
            after.play(played);
            let position = Position::of_board(self.game, &after, !side, played);
            match mark {
                CheckMark::Check => position.is_check(),
                CheckMark::DoubleOrMate => position.checkers().len() > 1 || position.is_mate(),
                CheckMark::Mate => position.has_lost(),
            }
        };
        wanted.is_none_or(|wanted| self.symmetry.side(wanted) == side)
            && taken.is_none_or(is_taken)
            && (takes_in_passing || !is_en_passant)
            && mark.is_none_or(leads_to)
    }
}
