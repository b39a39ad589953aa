//! Adds pasted moves to the line on the board, or finds that they are a game of their own.

use super::sides;
use crate::notation::MoveError;
use crate::record::Record;
use crate::rules::{Game, Move, Position, Rules, Setup, Side};
use crate::web::position::BoardLine;
use crate::{FilterError, FilterErrorKind, resolve_moves};

/// A run of this many legal moves is no accident, so it shows where the moves start from.
pub const CONVINCING_PLIES: usize = 6;

/// The number before a text's first move, and whether it is marked as Black's.
pub type FirstNumber = Option<(u32, bool)>;
pub const MOVE_ONE: (u32, bool) = (1, false);

/// The line on the board.
pub struct ShownLine {
    pub fen: Option<String>,
    moves: Vec<Move>,
    /// Each position from which pasted moves may go on, with the number of the line's moves that
    /// lead to it. There are none if the set-up is impossible.
    positions: Vec<(usize, Position)>,
}

/// The board's line with pasted moves added.
pub struct JoinedLine<'a> {
    pub game: Game,
    pub moves: Vec<Move>,
    /// A move with the other side's numerals, and the side for which it was played.
    pub doubtful: Option<(&'a str, Side)>,
}

impl ShownLine {
    pub fn of(line: BoardLine) -> ShownLine {
        // A board that shows an error must not keep the user from pasting another.
        let Ok((start, moves)) = line.resolve() else {
            return ShownLine { fen: None, moves: Vec::new(), positions: Vec::new() };
        };
        let positions = if moves.is_empty() && line.fen.is_some() {
            line.possible_starts().into_iter().flatten().map(|start| (0, start)).collect()
        } else {
            let mut rest = moves.iter();
            let next = |position: &Position| Some(position.clone().after(*rest.next()?));
            std::iter::successors(start.position().ok(), next).enumerate().collect()
        };
        ShownLine { fen: line.fen, moves, positions }
    }

    /// Where pasted moves may start: where their first number belongs, or else at the line's end.
    pub fn starts_for(&self, number: FirstNumber) -> Vec<&(usize, Position)> {
        let ends = self.positions.iter().filter(|(ply, _)| *ply == self.moves.len());
        let Some((number, is_blacks)) = number else { return ends.collect() };
        let has_side =
            |(_, position): &&(usize, Position)| !is_blacks || position.turn() == Side::Black;
        let has_number =
            |(_, position): &&(usize, Position)| position.setup().move_number == number;
        let starts = Vec::from_iter(self.positions.iter().filter(has_number).filter(has_side));
        // A set-up seldom knows the number that its move has in a book.
        let is_unnumbered = starts.is_empty() && self.fen.is_some() && number > 1;
        if is_unnumbered { ends.filter(has_side).collect() } else { starts }
    }

    /// Plays the text from the first start at which it is legal and each move is its own side's.
    /// `None` if the text has no moves. The error is that of the start from which it got furthest.
    pub fn join<'a>(
        &self,
        text: &'a str,
        starts: &[&(usize, Position)],
    ) -> Result<Option<JoinedLine<'a>>, FilterError> {
        let mut furthest = None;
        for (ply, start) in starts {
            let played = resolve_moves(text, std::slice::from_ref(start));
            match (played, sides::check(text, start)) {
                (Ok((_, more)), Ok(doubtful)) => {
                    let moves = [&self.moves[..*ply], &more].concat();
                    let joined = JoinedLine { game: start.game(), moves, doubtful };
                    return Ok((!more.is_empty()).then_some(joined));
                }
                (Err(illegal), Err(wrong_side)) => {
                    let first = [illegal, wrong_side]
                        .into_iter()
                        .min_by_key(|error| error.span.clone().map(|span| span.start));
                    furthest = first.map(|error| error.or_further(furthest));
                }
                (Err(error), _) | (_, Err(error)) => furthest = Some(error.or_further(furthest)),
            }
        }
        furthest.map_or_else(|| resolve_moves(text, &[]).map(|_| None), Err)
    }

    /// Whether moves that begin with Black's are a reply to the board's line. By themselves they
    /// read as a game in which Black moves first, which is meant only on an untouched board.
    pub fn is_answered_by(&self, record: &Record) -> bool {
        let (tags, start) = (&record.tags, &record.start);
        let usual = Setup::usual(start.game);
        let is_untouched = matches!(&self.positions[..], [(_, only)] if only.setup() == *usual);
        tags.is_empty() && start.board == usual.board && start.turn == Side::Black && !is_untouched
    }

    /// Whether moves that make a whole game are meant as one, although they may fit the board too.
    /// `1. e4 e5` is legal in xiangqi's algebraic notation, but it is chess.
    pub fn is_replaced_by(&self, record: &Record, number: FirstNumber) -> bool {
        let is_other_game =
            self.positions.iter().all(|(_, position)| position.game() != record.game());
        record.damage.is_none()
            && match number {
                Some(number) => number == MOVE_ONE && (self.fen.is_none() || is_other_game),
                None => is_other_game && self.fen.is_none() && self.moves.is_empty(),
            }
    }

    /// Whether moves that do not fit the board are a new game, and not a mistyped continuation.
    /// `record` is how they read as a game, and `refusal` is why they do not fit.
    pub fn is_new_game(&self, record: &Record, refusal: &FilterError, number: FirstNumber) -> bool {
        use FilterErrorKind::{NotAMove, Unplayable};
        let (plies, is_whole) = (record.tree.main_line().len(), record.damage.is_none());
        match (number, &*refusal.kind) {
            (Some(number), _) if number != MOVE_ONE => false,
            (_, Unplayable { error: MoveError::Unreadable, .. }) => plies > 0,
            (Some(_), Unplayable { ply, .. }) => plies >= *ply,
            // One move is often legal at the start of one game or the other.
            (None, Unplayable { .. }) => is_whole && plies > 1,
            // Only the reader of files passes over prose, and it knows nothing of the board.
            (Some(_), NotAMove(_)) if self.fen.is_none() => true,
            (_, NotAMove(_)) => is_whole && plies >= CONVINCING_PLIES,
            _ => true,
        }
    }
}
