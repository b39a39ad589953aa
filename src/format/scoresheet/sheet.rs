//! The tags and items of one game, and the limits on them.

use std::mem;
use std::ops::Range;

use crate::format::limits;
use crate::notation::{MoveError, Written};
use crate::record::{Limit, Outcome, Problem, ProblemKind, Tags};

/// How many faults of one game are reported.
pub(super) const MAX_FAULTS: usize = 100;

/// The tags and items of one game. Items point into a text that the reader holds.
#[derive(Debug, Default)]
pub(in crate::format) struct Scoresheet {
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
    pub refusal: Option<ProblemKind>,
    /// Damage that no move shows.
    pub faults: Vec<Fault>,
    /// Something odd that leaves the game intact.
    pub warning: Option<Fault>,
    /// The items that opened the variations now open.
    open: Vec<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::format) struct Item {
    pub kind: Kind,
    start: u32,
    end: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::format) enum Kind {
    Move(Written),
    /// Stands where a move should, and is none.
    Garbled(MoveError),
    /// Stands where a move number lacks its second move. That is `Garbled` if Black has a move to
    /// make, and a comment if Black began the game or is mated.
    GarbledIfBlackToMove(MoveError),
    /// Its `Close` is this many items on.
    Open(u32),
    Close,
    Comment,
    Glyph(u8),
}

/// A problem, at a place in the text.
#[derive(Clone, Debug)]
pub(in crate::format) struct Fault {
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

impl Scoresheet {
    /// An empty score for the game that starts here, in this one's memory.
    #[inline(always)]
    pub fn next(&mut self, start: usize) -> Scoresheet {
        let (mut items, mut open) = (mem::take(&mut self.items), mem::take(&mut self.open));
        items.clear();
        open.clear();
        Scoresheet { tags: Tags::spare(), items, open, start, ..Scoresheet::default() }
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

    /// As [`Scoresheet::push`], with one plain copy of the move and no look at its kind.
    #[inline(always)]
    pub fn push_move(&mut self, written: &Written, span: Range<usize>) {
        if self.items.len() < limits::GAME_ITEMS {
            // Room is made first, so that the move need not wait on the stack for that.
            self.items.reserve(1);
            self.items.push(Item::new(Kind::Move(*written), span));
        }
        self.moves += 1;
    }

    pub fn open(&mut self, span: Range<usize>) {
        if self.depth() == limits::VARIATION_DEPTH {
            return self.refuse(Limit::VariationDepth(limits::VARIATION_DEPTH));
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

    /// Adds a tag, unless the game has all that it may.
    #[inline]
    pub fn tag(&mut self, name: &str, value: &str) {
        if self.tags.len() < Tags::LIMIT {
            self.tags.push(name, value);
        } else {
            self.refuse(Limit::Tags(Tags::LIMIT));
        }
    }

    /// Adds a tag, unless its value is blank.
    pub fn tag_if_filled(&mut self, name: &str, value: &str) {
        if !value.trim().is_empty() {
            self.tag(name, value.trim());
        }
    }

    /// Notes why the game cannot be stored. The first reason stands.
    pub fn refuse(&mut self, reason: impl Into<ProblemKind>) {
        self.refusal.get_or_insert(reason.into());
    }

    /// Notes damage at an offset into the text.
    pub fn fault(&mut self, offset: usize, problem: Problem) {
        if self.faults.len() < MAX_FAULTS {
            self.faults.push(Fault { offset, problem });
        }
    }

    /// Notes something odd. One warning is enough for a game.
    pub fn warn(&mut self, offset: usize, kind: ProblemKind) {
        self.warning.get_or_insert(Fault { offset, problem: Problem::new(kind) });
    }

    /// Closes what is still open where the game's text ends, and applies the limits.
    pub fn finish(&mut self, end: usize) {
        if let Some(unclosed) = self.open.first().and_then(|&open| self.items.get(open)) {
            self.fault(unclosed.span().start, Problem::new(ProblemKind::UnclosedVariation));
        }
        while self.depth() > 0 {
            self.close(end..end);
        }
        if self.moves > limits::GAME_MOVES {
            self.refuse(Limit::Moves(limits::GAME_MOVES));
        } else if self.items.len() == limits::GAME_ITEMS {
            self.refuse(Limit::Items(limits::GAME_ITEMS));
        }
    }
}

/// The moves of the line in which `items` start, passing over its variations.
pub(in crate::format) fn line_moves(mut items: &[Item]) -> impl Iterator<Item = Written> {
    std::iter::from_fn(move || {
        loop {
            match items.split_off_first()?.kind {
                Kind::Move(written) => return Some(written),
                Kind::Open(length) => items = items.get(length as usize..)?,
                Kind::Close | Kind::Garbled(_) => return None,
                Kind::Comment | Kind::Glyph(_) | Kind::GarbledIfBlackToMove(_) => (),
            }
        }
    })
}
