//! Move numbers never say whose move it is, but they show where a game starts, what prose is only
//! quoting, and where moves are missing.

use super::lines::opening;
use super::marks::{self, Number};
use super::prose::resembles_move;
use super::scanner::{Flow, GO_ON, Scanner};
use crate::format::score::{Kind, Score};
use crate::notation::MoveError;

impl Scanner<'_> {
    /// Numbers are often just mistyped, so a jump in them is reported and the game kept whole.
    #[inline(never)]
    pub fn note_gap(&self, score: &mut Score, number: Number) {
        let (last, next) = (self.game.number, number.value);
        if last > 0 && next != last + 1 {
            score.warn(
                self.at,
                format!("move number {next} follows {last}, so moves may be missing"),
            );
        } else if last > 0 && self.game.has_pairs {
            score.warn(
                self.at,
                format!("move number {last} lacks a move, so the rest may be the other side's"),
            );
        }
    }

    /// Ends the line at a number.
    fn stop_at(&mut self, score: &mut Score, number: Number, error: MoveError) -> Flow {
        let span = self.take(number.length);
        score.push(Kind::Garbled(error), span);
        (self.game.prose, self.game.handover, self.game.number) = (None, None, number.value);
        GO_ON
    }

    /// Decides what a main-line move number means where it may not simply be the next: it can
    /// start a game, belong to prose, or show that prose has swallowed a move.
    #[cold]
    pub fn weigh_number(&mut self, score: &mut Score, number: Number) -> Option<Flow> {
        let game = &self.game;
        let is_plain = self.is_query || game.is_tagged && !game.has_ended && game.prose.is_none();
        if !is_plain && !self.begins_moves(number) {
            return Some(self.scan_prose(score));
        }
        let restarts = number.value == 1
            && game.main_moves >= 2
            && self.starts_line
            && !game.branches.is_open();
        if !self.is_query
            && (game.has_ended || restarts && (!number.is_blacks || !game.late_headers.is_empty()))
        {
            return Some(self.hand_over(score));
        }
        if let Some(prose) = game.prose.filter(|_| game.number > 0) {
            let is_complete = game.plies_in_number >= 2
                || game.number == game.first_number && game.plies_in_number == 1;
            let is_repeat = number.value == game.number && game.plies_in_number >= 2;
            if number.value < game.number || is_repeat {
                // After a whole line of moves, nothing tells which of the two the game goes on from.
                let is_line = self.starts_line && self.holds_moves(self.at, 1);
                return Some(if is_line {
                    self.stop_at(score, number, MoveError::Repeated)
                } else {
                    self.scan_prose(score)
                });
            }
            if number.value > game.number + u32::from(is_complete)
                && let Some(item) = score.items.get_mut(prose)
            {
                item.kind = Kind::UNREADABLE;
            }
        }
        self.game.prose = None;
        if self.game.number == 0 {
            self.game.first_number = number.value;
            let has_start = self.is_query
                || self.game.is_tagged
                || self.game.branches.is_open()
                || score.tags.get("FEN").is_some();
            if number.value > 1 && score.moves == 0 && !has_start {
                return Some(self.stop_at(score, number, MoveError::MidGame));
            }
        }
        None
    }

    /// Whether a number is followed by a move, a misspelt one, or nothing more on its line.
    fn begins_moves(&self, number: Number) -> bool {
        let after = &self.rest()[number.length..];
        let seen = opening(after);
        let word = after
            .trim_start_matches([' ', '\t'])
            .split(marks::is_separator)
            .next()
            .unwrap_or_default();
        seen.moves > 0 || seen.is_whole && !self.game.has_ended || resembles_move(word)
    }
}
