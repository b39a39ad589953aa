//! What a written move says, and which moves on a board fit it. Every notation shares this.

use super::relative::Relative;
use crate::rules::{Board, Game, Move, Moves, Position, Replay, Role, Rules, Square, Wing};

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

/// Files and ranks count from 0. Whatever is `None` was left unsaid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Squares {
    pub role: Option<Role>,
    pub from_file: Option<u8>,
    pub from_rank: Option<u8>,
    pub captures: bool,
    pub to_file: u8,
    pub to_rank: Option<u8>,
    pub promotion: Option<Role>,
}

impl Squares {
    #[inline]
    fn fits_origin(self, played: Move) -> bool {
        self.from_file.is_none_or(|file| file == played.from().file())
            && self.from_rank.is_none_or(|rank| rank == played.from().rank())
            && self.promotion.is_none_or(|role| Some(role) == played.promotion())
    }

    /// A pawn's move with no file and no `x`, such as `e5`.
    fn is_push(self) -> bool {
        self.role == Some(Role::Pawn) && self.from_file.is_none() && !self.captures
    }

    #[inline]
    fn candidates(self, position: &Position) -> Moves {
        let game = position.game();
        let to = |rank: u8| Square::new(self.to_file, rank);
        let mut moves = match (self.role, self.from_file.zip(self.from_rank), self.to_rank) {
            (Some(role), None, Some(rank)) => position.moves_to(role, to(rank)),
            (role, Some((from_file, from_rank)), Some(rank)) => game
                .square(from_file, from_rank)
                .filter(|&from| role.is_none() || role == position.board()[from].role())
                .map_or_else(Moves::new, |from| position.moves_between(from, to(rank))),
            _ => (0..game.ranks())
                .flat_map(|rank| position.moves_to(Role::Pawn, to(rank)))
                .filter(|&legal| self.fits_origin(legal))
                .collect(),
        };
        moves.retain(|legal| self.fits_origin(*legal));
        // A xiangqi pawn's sideways step needs no file when no pawn can go straight there.
        let is_straight = |legal: &Move| legal.from().file() == self.to_file;
        let must_be_straight = match game {
            Game::Chess => self.is_push(),
            Game::Xiangqi => {
                self.role == Some(Role::Pawn) && moves.len() > 1 && moves.iter().any(is_straight)
            }
        };
        if must_be_straight {
            moves.retain(|legal| is_straight(legal));
        }
        moves
    }

    #[inline]
    fn fits(self, game: Game, board: &Board, played: Move) -> bool {
        let to = played.to();
        self.to_rank.map_or(to.file() == self.to_file, |rank| to == Square::new(self.to_file, rank))
            && played != Move::PASS
            && self.role.is_none_or(|role| {
                board[played.from()].role() == Some(role) && played.castles().is_none()
            })
            && self.fits_origin(played)
            && (!self.captures || board.is_capture(played))
            && !(game == Game::Chess && self.is_push() && played.from().file() != to.file())
    }
}

impl Description {
    /// The legal moves that fit. A capture mark is not held against a move that is clear without.
    #[inline]
    pub fn candidates(self, position: &Position) -> Moves {
        let mut moves = Moves::new();
        match (self.0, position) {
            (Meaning::Squares(squares), _) => return squares.candidates(position),
            (Meaning::Relative(relative), Position::Xiangqi(xiangqi)) => {
                relative.origins(xiangqi.board(), xiangqi.turn(), |from| {
                    if let Some(to) = relative.destination(xiangqi.turn(), from)
                        && let [legal] = *xiangqi.moves_between(from, to)
                    {
                        moves.push(legal);
                    }
                });
            }
            (Meaning::Castle(wing), Position::Chess(chess)) => moves.extend(chess.castling(wing)),
            (Meaning::Pass, _) if position.is_legal(Move::PASS) => moves.push(Move::PASS),
            _ => (),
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

    /// Whether some position could have a move that fits.
    pub fn is_possible(self) -> bool {
        if let Meaning::Relative(relative) = self.0 { relative.is_possible() } else { true }
    }

    /// The description of the same xiangqi move on the other wing.
    pub fn mirrored(self) -> Description {
        Description(match self.0 {
            Meaning::Squares(squares) => Meaning::Squares(Squares {
                from_file: squares.from_file.map(|file| 8 - file),
                to_file: 8 - squares.to_file,
                ..squares
            }),
            Meaning::Relative(relative) => Meaning::Relative(relative.mirrored()),
            other => other,
        })
    }
}
