//! Follows the move numbers of a game's main line. The board decides whose move it is. The numbers
//! are used to tell real moves from those that prose only quotes, and to notice a missing move.

use std::ops::Range;

use super::move_number::Number;
use crate::format::scoresheet::{Item, Kind, Scoresheet};
use crate::notation::MoveError;
use crate::record::ProblemKind;

#[derive(Default)]
pub(super) struct Numbering {
    /// The first number, or 0 while there has been none.
    pub first: u32,
    /// The latest number, or 0.
    pub current: u32,
    /// How many plies have been read since that number. An ellipsis counts as one.
    pub plies: u32,
    /// The index of the first item of prose since that number.
    pub prose: Option<usize>,
    /// That prose stands where Black's move is due, and looks like a misspelt move.
    pub prose_may_be_move: bool,
    /// The most plies under any earlier number. Some scores number each ply.
    most_plies: u32,
    /// For each number that has only one move: the index of a placeholder for the other, and the
    /// error that replaces the placeholder if the score turns out to number pairs of moves.
    gaps: Vec<(usize, Item)>,
}

impl Numbering {
    /// Whether both sides have moved under the latest number.
    pub fn is_full(&self) -> bool {
        self.plies >= 2
    }

    /// Whether Black's move is the next thing due.
    pub fn is_half_full(&self) -> bool {
        self.current > 0 && self.plies == 1
    }

    /// Whether this is the number of the move that is due. If Black began, the first has one move.
    pub fn is_due(&self, number: Number) -> bool {
        let may_go_on = self.is_full() || self.current == self.first;
        self.current > 0
            && (number.value == self.current + 1 && may_go_on
                || number.value == self.current && !self.is_full())
    }

    /// Whether the moves of this number have all been read.
    pub fn is_past(&self, number: Number) -> bool {
        number.value < self.current || number.value == self.current && self.is_full()
    }

    /// Takes the next number, which stands at `span`.
    #[inline(always)]
    pub fn advance(&mut self, number: Number, span: Range<usize>, sheet: &mut Scoresheet) {
        if number.value != self.current {
            if !self.is_full() | (number.value != self.current + 1) {
                self.note_irregular(number.value, number.is_blacks, span, sheet);
            }
            self.most_plies = self.most_plies.max(self.plies);
            (self.current, self.plies) = (number.value, 0);
        }
        (self.prose, self.prose_may_be_move) = (None, false);
    }

    #[inline(never)]
    fn note_irregular(
        &mut self,
        next: u32,
        is_blacks: bool,
        span: Range<usize>,
        sheet: &mut Scoresheet,
    ) {
        let last = self.current;
        if last == 0 {
            // Moves before the first number are not counted.
            (self.first, self.plies) = (next, 0);
            return;
        }
        // One move under a number is no fault if Black began, or an earlier number had three.
        let may_be_blacks = last == self.first || self.most_plies > 2;
        let lost = |error| match next == last + 1 && self.plies == 1 && may_be_blacks {
            true => Kind::GarbledIfBlackToMove(error),
            false => Kind::Garbled(error),
        };
        if let Some(prose) = self.prose.and_then(|item| sheet.items.get_mut(item)) {
            prose.kind = lost(MoveError::Unreadable);
        } else if self.plies == 0 || self.plies == 1 && !is_blacks {
            self.gaps.push((sheet.items.len(), Item::new(lost(MoveError::Missing), span.clone())));
            sheet.push(Kind::Comment, span.start..span.start);
        }
        // Numbers are often just mistyped, so a jump alone is reported and the game kept whole.
        if next != last + 1 {
            sheet.warn(span.start, ProblemKind::NumberJump { last, next });
        }
    }

    /// Marks the moves that are missing, now that the whole line has been seen.
    pub fn finish(&mut self, sheet: &mut Scoresheet) {
        if self.prose_may_be_move
            && self.is_half_full()
            && let Some(prose) = self.prose.and_then(|item| sheet.items.get_mut(item))
        {
            prose.kind = Kind::GarbledIfBlackToMove(MoveError::Unreadable);
        }
        if self.gaps.is_empty() || self.most_plies.max(self.plies) < 2 {
            return;
        }
        // A printed form may have more numbers than the game had moves.
        let last_move = sheet.items.iter().rposition(|item| matches!(item.kind, Kind::Move(_)));
        for (at, missing) in self.gaps.drain(..) {
            if Some(at) < last_move {
                sheet.items[at] = missing;
            }
        }
    }
}
