//! The positions of a game's main line, each with its notes.

use super::{Record, Step};
use crate::rules::{Move, Position, Replay};

/// One position of a main line, with what the game says about the move that led to it.
#[derive(Clone, Debug)]
pub struct NotedPosition<'a> {
    /// How many moves lead here. 0 is the start.
    pub ply: u32,
    /// The position.
    pub position: Position,
    /// The move that led here. `None` at the start.
    pub played: Option<Move>,
    /// The comments after that move.
    pub comments: Vec<&'a str>,
    /// Its annotation glyphs: 1 is `!`, 2 is `?`.
    pub glyphs: Vec<u8>,
}

impl Record {
    /// Each position of the main line, from the start on. An impossible set-up has none.
    pub fn positions(&self) -> impl Iterator<Item = NotedPosition<'_>> {
        let unnoted = |ply, position, played| NotedPosition {
            ply,
            position,
            played,
            comments: Vec::new(),
            glyphs: Vec::new(),
        };
        let mut next = self.start.position().ok().map(|start| unnoted(0, start, None));
        let mut steps = self.tree.steps();
        std::iter::from_fn(move || {
            let mut here = next.take()?;
            let mut depth = 0;
            for step in steps.by_ref() {
                match step {
                    Step::Open => depth += 1,
                    Step::Close => depth -= 1,
                    _ if depth > 0 => (),
                    Step::Comment(text) => here.comments.push(text),
                    Step::Glyph(glyph) => here.glyphs.push(glyph),
                    Step::Move(played) => {
                        let mut position = here.position.clone();
                        position.play(played);
                        next = Some(unnoted(here.ply + 1, position, Some(played)));
                        break;
                    }
                }
            }
            Some(here)
        })
    }
}
