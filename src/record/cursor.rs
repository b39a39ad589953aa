//! Follows a move tree into and out of its variations.

use super::Step;
use crate::rules::{Move, Replay};

/// The state reached at one point of a tree.
#[derive(Clone, Debug)]
pub struct Cursor<S> {
    line: LineState<S>,
    outer: Vec<LineState<S>>,
    /// Remembering the state before each move costs a copy, so trees with no variations skip it.
    remembers: bool,
}

#[derive(Clone, Debug)]
struct LineState<S> {
    now: S,
    before: Option<S>,
    ply: u32,
}

impl<S: Clone> Cursor<S> {
    /// A cursor at the start of a tree. It can enter variations only if it is told of them.
    pub fn new(start: S, has_variations: bool) -> Cursor<S> {
        let line = LineState { now: start, before: None, ply: 0 };
        Cursor { line, outer: Vec::new(), remembers: has_variations }
    }

    /// The state here.
    pub fn now(&self) -> &S {
        &self.line.now
    }

    /// The state from which a variation opened here would start, if the line has a move yet.
    pub fn before(&self) -> Option<&S> {
        self.line.before.as_ref()
    }

    /// How many moves lead here from the start.
    pub fn ply(&self) -> u32 {
        self.line.ply
    }

    /// How many variations are open.
    pub fn depth(&self) -> usize {
        self.outer.len()
    }

    /// Goes one move on, by whatever `play` does to the state.
    #[inline(always)]
    pub fn advance(&mut self, play: impl FnOnce(&mut S)) {
        if self.remembers {
            self.line.before = Some(self.line.now.clone());
        }
        play(&mut self.line.now);
        self.line.ply += 1;
    }

    /// Enters a variation, which takes back the last move.
    pub fn open(&mut self) {
        let now = self.before().unwrap_or(self.now()).clone();
        let variation = LineState { now, before: None, ply: self.line.ply.saturating_sub(1) };
        self.outer.push(std::mem::replace(&mut self.line, variation));
    }

    /// Returns to the line that the variation left.
    pub fn close(&mut self) {
        if let Some(outer) = self.outer.pop() {
            self.line = outer;
        }
    }

    /// Takes one step of a tree. `play` makes the move, if the step is one.
    #[inline]
    pub fn follow_with(&mut self, step: Step<'_>, play: impl FnOnce(&mut S, Move)) {
        match step {
            Step::Move(played) => self.advance(|state| play(state, played)),
            Step::Open => self.open(),
            Step::Close => self.close(),
            Step::Comment(_) | Step::Glyph(_) => (),
        }
    }
}

impl<S: Replay> Cursor<S> {
    /// Takes one step of a tree.
    pub fn follow(&mut self, step: Step<'_>) {
        self.follow_with(step, S::play);
    }
}
