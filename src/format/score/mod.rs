//! A score: one game as written, split into items but not yet played on a board.

mod compose;
mod replay;
mod settle;
mod start;

use std::ops::Range;

pub(super) use compose::Composer;
pub(super) use start::names_xiangqi;

use super::limits;
use crate::notation::{MoveError, Written};
use crate::record::{Outcome, Problem, Tags};

/// The tags and items of one game. Items point into a text that the reader holds.
#[derive(Debug, Default)]
pub(super) struct Score {
    pub tags: Tags,
    pub items: Vec<Item>,
    /// The result written after the moves.
    pub ending: Option<Outcome>,
    /// The first move's number is followed by an ellipsis.
    pub black_begins: bool,
    pub has_variations: bool,
    pub moves: usize,
    /// Where the game starts in the text.
    pub start: usize,
    /// Why the game cannot be stored.
    pub refusal: Option<String>,
    /// Damage that no move shows.
    pub faults: Vec<Fault>,
    /// Something odd that leaves the game intact.
    pub warning: Option<Fault>,
    /// The items that opened the variations now open.
    open: Vec<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Item {
    pub kind: Kind,
    start: u32,
    end: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Move(Written),
    /// Stands where a move should, and is none.
    Garbled(MoveError),
    /// Its `Close` is this many items on.
    Open(u32),
    Close,
    Comment,
    Glyph(u8),
}

/// A problem, at a place in the text.
#[derive(Clone, Debug)]
pub(super) struct Fault {
    pub offset: usize,
    pub problem: Problem,
}

impl Kind {
    pub const UNREADABLE: Kind = Kind::Garbled(MoveError::Unreadable);
}

impl Item {
    pub fn new(kind: Kind, span: Range<usize>) -> Item {
        Item { kind, start: span.start as u32, end: span.end as u32 }
    }

    pub fn span(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl Score {
    /// Empties the score for the game that starts here, keeping its allocations.
    pub fn restart(&mut self, start: usize) {
        let mut items = std::mem::take(&mut self.items);
        items.clear();
        *self = Score { items, start, ..Score::default() };
    }

    pub fn depth(&self) -> usize {
        self.open.len()
    }

    #[inline]
    pub fn push(&mut self, kind: Kind, span: Range<usize>) {
        if self.items.len() < limits::GAME_ITEMS {
            self.items.push(Item::new(kind, span));
        }
        self.moves += usize::from(matches!(kind, Kind::Move(_)));
    }

    pub fn open(&mut self, span: Range<usize>) {
        if self.depth() == limits::VARIATION_DEPTH {
            let limit = limits::VARIATION_DEPTH;
            self.refusal
                .get_or_insert_with(|| format!("its variations are more than {limit} deep"));
            return;
        }
        self.has_variations = true;
        self.open.push(self.items.len());
        self.push(Kind::Open(0), span);
    }

    /// Closes the innermost variation, if one is open.
    pub fn close(&mut self, span: Range<usize>) {
        let Some(open) = self.open.pop() else { return };
        let length = (self.items.len() - open) as u32;
        if let Some(item) = self.items.get_mut(open) {
            item.kind = Kind::Open(length);
        }
        self.push(Kind::Close, span);
    }

    pub fn fault(&mut self, offset: usize, message: impl Into<String>) {
        if self.faults.len() < replay::MAX_FAULTS {
            self.faults.push(Fault { offset, problem: Problem::new(message) });
        }
    }

    pub fn warn(&mut self, offset: usize, message: String) {
        self.warning.get_or_insert(Fault { offset, problem: Problem::new(message) });
    }

    /// Closes what is still open where the game's text ends, and applies the limits.
    pub fn finish(&mut self, end: usize) {
        if let Some(unclosed) = self.open.first().and_then(|&open| self.items.get(open)) {
            self.fault(unclosed.span().start, "a variation is never closed");
        }
        while self.depth() > 0 {
            self.close(end..end);
        }
        if self.moves > limits::GAME_MOVES {
            self.refusal = Some(format!("it has more than {} moves", limits::GAME_MOVES));
        } else if self.items.len() == limits::GAME_ITEMS {
            self.refusal = Some(format!("it has more than {} moves and notes", limits::GAME_ITEMS));
        }
    }
}

/// The moves of the line in which `items` start, passing over its variations.
pub(super) fn line_moves(mut items: &[Item]) -> impl Iterator<Item = Written> {
    std::iter::from_fn(move || {
        loop {
            match items.split_off_first()?.kind {
                Kind::Move(written) => return Some(written),
                Kind::Open(length) => items = items.get(length as usize..)?,
                Kind::Close | Kind::Garbled(_) => return None,
                Kind::Comment | Kind::Glyph(_) => (),
            }
        }
    })
}
