//! Patterns: pieces that must, or must not, stand on some squares.

use std::str::FromStr;

use super::error::in_each_game;
use super::material::role_in;
use super::{Field, FilterError, FilterErrorKind};
use crate::rules::{Board, Game, Move, Piece, Replay, Role, Setup, Square, Symmetry};

/// As in `Pd4 !Pc? .d5`: capitals are Red or White, `?` is any file or rank, `!` means that there
/// is no such piece, and `.` is an empty square.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern([Result<Placement, FilterError>; 2]);

/// A pattern on one game's board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Placement {
    /// The plain conditions, which rule out most boards at once.
    pub exact: Vec<(Square, Piece)>,
    wider: Vec<SquareCondition>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct SquareCondition {
    squares: Vec<Square>,
    piece: Piece,
    is_absent: bool,
}

impl FromStr for Pattern {
    type Err = FilterError;

    fn from_str(text: &str) -> Result<Pattern, FilterError> {
        Pattern::read(text, None)
    }
}

impl Pattern {
    pub(super) fn read(text: &str, asked: Option<Game>) -> Result<Pattern, FilterError> {
        in_each_game(asked, |game| Placement::parse(text, game)).map(Pattern)
    }
    pub(crate) fn in_game(&self, game: Game) -> Result<Placement, FilterError> {
        self.0[game as usize].clone()
    }
}

/// The squares that a name such as `e4`, `e?` or `?4` stands for.
fn squares(name: &str, game: Game) -> Vec<Square> {
    let letters: Vec<char> = name.to_ascii_lowercase().chars().collect();
    let is_named = |square: &Square| {
        letters.len() == 2
            && letters
                .iter()
                .zip(square.name(game))
                .all(|(&letter, own)| letter == '?' || letter == own)
    };
    game.squares().filter(is_named).collect()
}

impl Placement {
    fn parse(text: &str, game: Game) -> Result<Placement, FilterError> {
        let mut placement = Placement::default();
        for word in
            text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty())
        {
            let fault = |kind: FilterErrorKind| kind.at(Field::Pattern, text, word);
            let mut letters = word.strip_prefix('!').unwrap_or(word).chars();
            let piece = match letters.next() {
                Some('.') => Some(Piece::NONE),
                letter => letter
                    .filter(|&letter| role_in(game, letter).is_some())
                    .and_then(Piece::from_letter),
            };
            let piece = piece.ok_or_else(|| {
                fault(FilterErrorKind::PatternPiece { word: word.to_owned(), game })
            })?;
            let condition = SquareCondition {
                squares: squares(letters.as_str(), game),
                piece,
                is_absent: word.starts_with('!'),
            };
            match condition.squares[..] {
                [] => {
                    return Err(fault(FilterErrorKind::PatternSquare {
                        word: word.to_owned(),
                        game,
                    }));
                }
                [square] if !condition.is_absent => {
                    if placement
                        .exact
                        .iter()
                        .any(|&(taken, other)| taken == square && other != piece)
                    {
                        return Err(fault(FilterErrorKind::SquareTaken));
                    }
                    placement.exact.push((square, piece));
                }
                _ => placement.wider.push(condition),
            }
        }
        placement.exact.sort_by_key(|&(square, piece)| {
            let may_stay = matches!(piece.role(), None | Some(Role::Pawn | Role::King));
            (Setup::usual(game).board[square] == piece, may_stay)
        });
        if placement.is_empty() {
            Err(FilterErrorKind::EmptyPattern.at(Field::Pattern, text, text))
        } else {
            Ok(placement)
        }
    }

    pub fn is_empty(&self) -> bool {
        self.exact.is_empty() && self.wider.is_empty()
    }

    pub fn turned(&self, game: Game, symmetry: Symmetry) -> Placement {
        let turn = |condition: &SquareCondition| SquareCondition {
            squares: condition
                .squares
                .iter()
                .map(|&square| symmetry.square(game, square))
                .collect(),
            piece: if symmetry.swapped { condition.piece.swapped() } else { condition.piece },
            is_absent: condition.is_absent,
        };
        Placement {
            exact: self.exact.iter().map(|&placed| symmetry.placed(game, placed)).collect(),
            wider: self.wider.iter().map(turn).collect(),
        }
    }

    /// False if it fits no position of a line. That is known as soon as the least likely piece is
    /// not on its square and no later move goes there.
    pub fn may_fit_line(&self, start: &Board, moves: &[Move]) -> bool {
        let Some(&(square, piece)) = self.exact.first() else { return true };
        // Castling and en passant change squares that they do not name, all on the mover's rank.
        let may_arrive = |played: &Move| {
            played.to() == square || !played.is_plain() && played.from().rank() == square.rank()
        };
        let last = match piece {
            Piece::NONE => moves.len(),
            _ => moves.iter().rposition(may_arrive).map_or(0, |last| last + 1),
        };
        let mut board = start.clone();
        for (ply, &played) in moves.iter().enumerate() {
            if board[square] != piece && ply >= last {
                return false;
            } else if board[square] == piece && self.fits(&board) {
                return true;
            }
            board.play(played);
        }
        self.fits(&board)
    }

    #[inline(always)]
    pub fn fits(&self, board: &Board) -> bool {
        let holds = |condition: &SquareCondition| {
            condition.squares.iter().any(|&square| board[square] == condition.piece)
                != condition.is_absent
        };
        let stands = |&(square, piece): &(Square, Piece)| board[square] == piece;
        // The first is the least likely, and spares nearly every position the loops.
        self.exact.first().is_none_or(stands)
            && self.exact.iter().all(stands)
            && self.wider.iter().all(holds)
    }
}
