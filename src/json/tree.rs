//! A game's moves and notes as a flat list of steps, in the order of PGN.

use std::collections::BTreeMap;

use serde::Serialize;

use super::board::{MoveJson, checked_king, square_name};
use super::glyphs;
use crate::format::decode_entities;
use crate::notation::Notation;
use crate::record::{Annotation, Cursor, Drawing, MoveFigures, Record, Step};
use crate::rules::{Game, Move, Piece, Position, Replay, Rules, Setup, Side};

/// One item of a game's tree. A *place* in a game is the number of steps up to a move, as in
/// [`Hit::steps`](crate::Hit::steps), and 0 is the start.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum StepJson {
    Move {
        #[serde(flatten)]
        written: MoveJson,
        /// The place from which the move is played.
        parent: usize,
        /// The position after the move.
        fen: String,
        /// The squares that the move changes, with their FEN letters. One that it empties is null.
        #[cfg_attr(test, ts(type = "Record<string, string | null>"))]
        changes: BTreeMap<String, Option<char>>,
        /// The square of the king that the move checks.
        check: Option<String>,
    },
    /// A variation begins, as an alternative to the last move.
    Open,
    /// The variation ends.
    Close,
    Comment {
        text: String,
        /// The text without commands such as `[%eval 0.3]`.
        words: String,
        figures: MoveFigures,
        drawings: Vec<DrawingJson>,
    },
    Glyph {
        /// The sign that books print.
        text: String,
        meaning: &'static str,
        glyph: u8,
    },
}

/// An arrow, or with no end a marked square.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DrawingJson {
    pub colour: char,
    pub from: String,
    pub to: Option<String>,
}

/// Every step of a game, with enough about each move to show the board without knowing the rules.
pub fn steps(record: &Record, notation: Notation) -> Vec<StepJson> {
    // A game whose set-up is impossible has no moves, but may have comments.
    let start = record.start.position().ok();
    let mut cursor = Cursor::new((start, 0), record.tree.variation_plies() > 0);
    let describe = |(step, place): (Step<'_>, usize)| {
        let mut described = match step {
            Step::Move(_) => None,
            Step::Open => Some(StepJson::Open),
            Step::Close => Some(StepJson::Close),
            Step::Comment(text) => {
                let mover = cursor.now().0.as_ref().map_or(Side::Black, |now| !now.turn());
                Some(comment(text, record.game(), mover))
            }
            Step::Glyph(glyph) => {
                let (text, meaning) = glyphs::sign(glyph);
                Some(StepJson::Glyph { text: text.into_owned(), meaning, glyph })
            }
        };
        cursor.follow_with(step, |(position, reached), played| {
            let parent = std::mem::replace(reached, place);
            described = position.as_mut().map(|position| play(position, played, parent, notation));
        });
        described
    };
    record.tree.steps().zip(1..).filter_map(describe).collect()
}

fn play(position: &mut Position, played: Move, parent: usize, notation: Notation) -> StepJson {
    let (written, before) = (MoveJson::new(position, played, notation), position.setup());
    position.play(played);
    let after = position.setup();
    StepJson::Move {
        written,
        parent,
        fen: after.to_string(),
        changes: changes(&before, &after),
        check: checked_king(position),
    }
}

fn changes(before: &Setup, after: &Setup) -> BTreeMap<String, Option<char>> {
    let squares = before.board.pieces().chain(after.board.pieces()).map(|(square, _)| square);
    let changed = squares.filter(|&square| before.board[square] != after.board[square]);
    let letter = |piece: Piece| piece.role().map(|_| piece.letter());
    changed.map(|square| (square_name(square, after.game), letter(after.board[square]))).collect()
}

fn comment(text: &str, game: Game, mover: Side) -> StepJson {
    let text = decode_entities(text).into_owned();
    let Annotation { words, figures, drawings } = Annotation::read(&text, game, mover);
    let name = |square| square_name(square, game);
    let describe =
        |Drawing { colour, from, to }| DrawingJson { colour, from: name(from), to: to.map(name) };
    StepJson::Comment {
        text,
        words,
        figures,
        drawings: drawings.into_iter().map(describe).collect(),
    }
}
