//! Counts the moves played in each position of a book, with the results of their games.

use std::cmp::Reverse;

use foldhash::HashSet;

use super::board::BookBoard;
use super::sorter::{CountedRow, Merged, Sorter};
use super::{BookError, BookOptions, counted};
use crate::record::Outcome;
use crate::rules::{Move, Side};

/// How many rows a thread gathers before it takes the sorter's lock.
const ROWS_PER_LOCK: usize = 4096;

/// How a game ended for the side that made a move.
#[derive(Clone, Copy)]
enum MoverResult {
    Won,
    Drawn,
    Lost,
    Unknown,
}

impl MoverResult {
    fn of(outcome: Outcome, mover: Side) -> MoverResult {
        match outcome {
            Outcome::RedWon => mover.pick(MoverResult::Won, MoverResult::Lost),
            Outcome::BlackWon => mover.pick(MoverResult::Lost, MoverResult::Won),
            Outcome::Draw => MoverResult::Drawn,
            Outcome::Unknown => MoverResult::Unknown,
        }
    }
}

/// A move of the book, and its games from the mover's side.
#[derive(Clone, Copy, Debug)]
pub(super) struct BookMove {
    /// In the orientation of its position's key.
    pub played: Move,
    /// The games of each [`MoverResult`].
    games_by_result: [u64; 4],
    /// In a symmetric position, the games that played the mirror image of `played`.
    mirrored_games: u64,
}

impl BookMove {
    /// Whether most games played it on the other wing than `played` has it.
    pub fn is_usually_mirrored(&self) -> bool {
        self.mirrored_games * 2 > self.games()
    }
    pub fn games(&self) -> u64 {
        self.games_by_result.iter().sum()
    }

    /// Wins, draws and losses.
    pub fn results(&self) -> [u64; 3] {
        [MoverResult::Won, MoverResult::Drawn, MoverResult::Lost]
            .map(|result| self.games_by_result[result as usize])
    }

    /// Two for a win and one for a draw. An unknown result counts as a draw, or a repertoire that
    /// has no results would make a book from which no engine plays.
    pub fn weight(&self) -> u64 {
        let [won, drawn, _, unknown] = self.games_by_result;
        2 * won + drawn + unknown
    }
}

/// Gathers a row for each position of each game.
pub(super) struct MoveTable {
    options: BookOptions,
    sorter: Sorter<0>,
}

impl MoveTable {
    pub fn new(options: BookOptions) -> MoveTable {
        MoveTable { options, sorter: Sorter::new() }
    }

    pub fn add<B: BookBoard>(
        &self,
        games: impl Iterator<Item = (impl AsRef<[Move]>, Outcome)>,
    ) -> Result<(), BookError> {
        let (start, mut rows, mut seen) = (B::start(), Vec::new(), HashSet::default());
        for (line, outcome) in games {
            let mut board = start.clone();
            seen.clear();
            for (ply, &played) in counted(line.as_ref(), self.options.depth).iter().enumerate() {
                let (mover, key) = (Side::ALL[ply % 2], board.key());
                if self.options.side.is_none_or(|side| side == mover) && seen.insert(key) {
                    let filed = board.orient(played);
                    let is_mirrored = board.is_symmetric() && filed != played;
                    let detail = u32::from(filed.bits()) << 3
                        | u32::from(is_mirrored) << 2
                        | MoverResult::of(outcome, mover) as u32;
                    rows.push(CountedRow::new(key, detail, []));
                }
                board.play(played);
            }
            if rows.len() >= ROWS_PER_LOCK {
                self.sorter.add(&rows).map_err(BookError::Scratch)?;
                rows.clear();
            }
        }
        self.sorter.add(&rows).map_err(BookError::Scratch)
    }

    /// The positions, of which there is at least one.
    pub fn finish(self) -> Result<BookPositions, BookError> {
        let rows = self.sorter.finish().map_err(BookError::Scratch)?;
        let min_games = self.options.min_games;
        let mut positions = BookPositions { rows, min_games, key: 0, moves: Vec::new() };
        if positions.advance()? { Ok(positions) } else { Err(BookError::Empty) }
    }
}

/// The positions that have a move played often enough, in the order of their keys.
pub(super) struct BookPositions {
    rows: Merged<0>,
    min_games: u64,
    key: u64,
    moves: Vec<BookMove>,
}

impl BookPositions {
    /// Calls `visit` with each position's key and its moves, the commonest first.
    pub fn visit(
        mut self,
        mut visit: impl FnMut(u64, &mut [BookMove]) -> Result<(), BookError>,
    ) -> Result<(), BookError> {
        loop {
            visit(self.key, &mut self.moves)?;
            if !self.advance()? {
                return Ok(());
            }
        }
    }

    /// Reads the next position, and says whether there is one.
    fn advance(&mut self) -> Result<bool, BookError> {
        self.moves.clear();
        while let Some(row) = self.rows.next().map_err(BookError::Scratch)? {
            let played = Move::from_bits((row.detail() >> 3) as u16);
            let (is_mirrored, result) = (row.detail() & 4 != 0, row.detail() % 4);
            if self.moves.last().is_none_or(|last| last.played != played) {
                self.moves.push(BookMove { played, games_by_result: [0; 4], mirrored_games: 0 });
            }
            let last = self.moves.len() - 1;
            self.moves[last].games_by_result[result as usize] += row.games();
            self.moves[last].mirrored_games += if is_mirrored { row.games() } else { 0 };
            if self.rows.next_key() == Some(row.key()) {
                continue;
            }
            self.moves.retain(|one| one.games() >= self.min_games);
            if !self.moves.is_empty() {
                self.moves.sort_by_key(|one| Reverse((one.games(), one.weight())));
                self.key = row.key();
                return Ok(true);
            }
        }
        Ok(false)
    }
}
