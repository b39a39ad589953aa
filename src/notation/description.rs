//! What a written move says, and which moves on a board fit it. Every notation shares this.

use std::hint::select_unpredictable;

use super::relative::Relative;
use crate::rules::{Area, Board, Game, Move, Moves, Role, Rules, Side, Square, Wing};

/// A move's meaning in one game. It may fit no move, one or several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Description(pub(super) Meaning);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Squares(Squares),
    Relative(Relative),
    Castle(Wing),
    Pass,
}

/// Files and ranks count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Squares {
    /// `None` in coordinates, which move whatever stands on their first square.
    pub role: Option<Role>,
    pub from: Area,
    pub captures: bool,
    /// A short pawn capture leaves the rank open.
    pub to: Area,
    pub promotion: Option<Role>,
}

/// What most moves that name squares come to, in the terms that the rules take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SquareMove {
    pub role: Role,
    pub from: Area,
    pub to: Square,
}

impl SquareMove {
    #[inline(always)]
    pub fn find(&self, position: &impl Rules, found: impl FnMut(Move)) {
        position.find_moves(self.role, self.from, self.to, found);
    }
}

impl Squares {
    /// `None` for coordinates, promotions and short captures.
    #[inline(always)]
    pub fn aim(self, game: Game) -> Option<SquareMove> {
        let (role, from) = (self.role?, self.origin(game));
        (self.to.is_square() & self.promotion.is_none()).then(|| SquareMove {
            role,
            from,
            to: Square::new(self.to.file, self.to.rank),
        })
    }

    /// Where the move may start. A chess pawn's move with no file and no `x` is straight ahead.
    #[inline(always)]
    fn origin(self, game: Game) -> Area {
        let is_push =
            (self.role == Some(Role::Pawn)) & (self.from.file == Area::OPEN) & !self.captures;
        Area {
            file: select_unpredictable(
                is_push & (game == Game::Chess),
                self.to.file,
                self.from.file,
            ),
            ..self.from
        }
    }

    fn fits_promotion(self, played: Move) -> bool {
        self.promotion.is_none() || self.promotion == played.promotion()
    }

    #[inline(always)]
    fn find(self, position: &impl Rules, found: impl FnMut(Move)) {
        let from = self.origin(position.game());
        let standing = || position.board()[Square::new(from.file, from.rank)].role();
        let role = self.role.or_else(standing);
        match (Squares { role, ..self }).aim(position.game()) {
            Some(aim) => aim.find(position, found),
            None if role.is_none() => (),
            None => self.find_odd_pawn_moves(position, from).into_iter().for_each(found),
        }
    }

    /// Promotions, and short captures, which name no rank.
    #[inline(never)]
    fn find_odd_pawn_moves(self, position: &impl Rules, from: Area) -> Moves {
        let mut moves = Moves::new();
        let file = (0..position.game().ranks()).map(|rank| Square::new(self.to.file, rank));
        for to in file.filter(|&to| self.to.contains(to)) {
            position.find_moves(Role::Pawn, from, to, |legal| {
                if self.fits_promotion(legal) {
                    let _ = moves.try_push(legal);
                }
            });
        }
        moves
    }

    #[inline(always)]
    fn fits(self, game: Game, board: &Board, played: Move) -> bool {
        let (to, lands) = (self.to, played.to());
        (if to.is_square() { lands == Square::new(to.file, to.rank) } else { to.contains(lands) })
            && played != Move::PASS
            && self.role.is_none_or(|role| {
                board[played.from()].role() == Some(role) && played.castles().is_none()
            })
            && self.origin(game).contains(played.from())
            && self.fits_promotion(played)
            && (!self.captures || board.is_capture(played))
    }
}

impl Description {
    /// Calls `found` with each legal move that fits. A needless capture mark is not held against it.
    #[inline(always)]
    pub(super) fn find(self, position: &impl Rules, mut found: impl FnMut(Move)) {
        match self.0 {
            Meaning::Squares(squares) => squares.find(position, found),
            Meaning::Relative(relative) if position.game() == Game::Xiangqi => {
                relative.find(position, found);
            }
            Meaning::Castle(wing) => position.castling(wing).into_iter().for_each(found),
            Meaning::Pass if position.is_legal(Move::PASS) => found(Move::PASS),
            _ => (),
        }
    }

    /// The legal moves that fit.
    pub fn candidates(self, position: &impl Rules) -> Moves {
        let mut moves = Moves::new();
        self.find(position, |legal| _ = moves.try_push(legal));
        // A xiangqi pawn that can go straight to a square is meant before one that steps across.
        let is_straight = |legal: &Move| legal.from().file() == legal.to().file();
        if matches!(self.0, Meaning::Squares(Squares { role: Some(Role::Pawn), .. }))
            && position.game() == Game::Xiangqi
            && moves.iter().any(is_straight)
        {
            moves.retain(|legal| is_straight(legal));
        }
        moves
    }

    /// Whether a move about to be played on this board fits, whichever side plays it, except
    /// that the numerals of a Chinese move name its side.
    #[inline]
    pub fn fits(self, game: Game, board: &Board, played: Move) -> bool {
        match self.0 {
            Meaning::Squares(squares) => squares.fits(game, board, played),
            Meaning::Relative(relative) => {
                let (from, piece) = (played.from(), board[played.from()]);
                let side = relative.numerals.unwrap_or(piece.side());
                let mut is_meant = false;
                if piece == relative.role.of(side)
                    && relative.destination(side, from) == Some(played.to())
                {
                    relative.origins(board, side, |origin| is_meant |= origin == from);
                }
                is_meant && played != Move::PASS
            }
            Meaning::Castle(wing) => played.castles() == Some(wing),
            Meaning::Pass => played == Move::PASS,
        }
    }

    /// The role of the piece that moves, if the notation tells it.
    pub(crate) fn role(self) -> Option<Role> {
        match self.0 {
            Meaning::Squares(squares) => squares.role,
            Meaning::Relative(relative) => Some(relative.role),
            Meaning::Castle(_) | Meaning::Pass => None,
        }
    }

    /// False only if the move fits on no board.
    #[inline]
    pub(crate) fn may_fit(self, played: Move) -> bool {
        match self.0 {
            Meaning::Squares(Squares { from, to, .. }) => {
                to.contains(played.to()) && from.contains(played.from())
            }
            Meaning::Castle(wing) => played.castles() == Some(wing),
            Meaning::Relative(relative) => {
                Side::ALL.into_iter().any(|side| relative.may_fit(side, played))
            }
            Meaning::Pass => played == Move::PASS,
        }
    }

    /// Whether some position could have a move that fits.
    pub fn is_possible(self) -> bool {
        if let Meaning::Relative(relative) = self.0 { relative.is_possible() } else { true }
    }

    /// The description of the same xiangqi move on the other wing.
    pub fn mirrored(self) -> Description {
        Description(match self.0 {
            Meaning::Squares(squares) => {
                let turn = |area: Area| Area {
                    file: 8u8.checked_sub(area.file).unwrap_or(Area::OPEN),
                    ..area
                };
                Meaning::Squares(Squares {
                    from: turn(squares.from),
                    to: turn(squares.to),
                    ..squares
                })
            }
            Meaning::Relative(relative) => Meaning::Relative(relative.mirrored()),
            other => other,
        })
    }
}
