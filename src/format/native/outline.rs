//! Converts a record to what XQF and DhtmlXQ store: a list of 32 pieces and a tree of linked moves.

use super::nodes::{Node, Nodes, ROOT, SLOTS};
use crate::format::loss::{Loss, Losses, Obstacle, WriteError};
use crate::format::notes::glyph_text;
use crate::format::style::Format;
use crate::format::tags::own_tags;
use crate::record::{Entry, Step, Tree};
use crate::rules::{Board, Game, Move, Piece, Square};

/// What the writers of XQF and DhtmlXQ write.
pub(super) struct NativeGame {
    /// The square of each piece in [`SLOTS`], if it is on the board.
    pub slots: [Option<Square>; 32],
    pub nodes: Vec<Node>,
}

impl NativeGame {
    /// `fields` names the tags that the format can hold.
    pub fn of(
        entry: &Entry,
        format: Format,
        fields: &[&str],
        losses: &mut Losses,
    ) -> Result<NativeGame, WriteError> {
        let (id, record) = (entry.id, &entry.record);
        let unfit = |reason| WriteError::Unfit { id, format, reason };
        if record.game() == Game::Chess {
            return Err(unfit(Obstacle::Chess));
        }
        let mut previous = Step::Close;
        for step in record.tree.steps() {
            match step {
                Step::Move(Move::PASS) => return Err(unfit(Obstacle::NullMove)),
                Step::Glyph(_) => losses.note(id, Loss::Glyphs(format)),
                Step::Comment(_) if previous == Step::Open => losses.note(id, Loss::CommentPlace),
                _ => (),
            }
            previous = step;
        }
        for (name, value) in own_tags(record) {
            let is_blank = value.trim_matches([' ', '?', '-', '.']).is_empty();
            if !is_blank && !fields.contains(&name) && !matches!(name, "White" | "Variant") {
                losses.note(id, Loss::Tag { format, name: name.to_owned() });
            }
        }
        let slots = slots(&record.start.board).ok_or_else(|| unfit(Obstacle::TooManyPieces))?;
        Ok(NativeGame { slots, nodes: nodes(&record.tree) })
    }
}

/// A tag's text, taking White for Red.
pub(super) fn tag_text<'a>(entry: &'a Entry, name: &str) -> &'a str {
    let tags = &entry.record.tags;
    let white = || tags.get("White").filter(|_| name == "Red");
    tags.get(name).or_else(white).unwrap_or_default().trim()
}

/// The square of each slot's piece, unless the board has more of a piece than there are slots.
fn slots(board: &Board) -> Option<[Option<Square>; 32]> {
    let mut slots = [None; 32];
    let mut pieces: Vec<(Square, Piece)> = board.pieces().collect();
    // Each side's pieces fill their slots from its own right, as in XQStudio's files.
    pieces.sort_by_key(|&(square, piece)| piece.side().pick(8 - square.file(), square.file()));
    for (square, piece) in pieces {
        let free = SLOTS
            .chars()
            .zip(&mut slots)
            .find(|(letter, slot)| *letter == piece.letter() && slot.is_none());
        *free?.1 = Some(square);
    }
    Some(slots)
}

/// The nodes of a tree. A node has one comment, so its glyphs and comments are joined.
fn nodes(tree: &Tree) -> Vec<Node> {
    let mut game = Nodes::new();
    // The line's last node, and that node's parent, from which a variation would start.
    let (mut last, mut parent) = (ROOT, ROOT);
    let mut outer_lines = Vec::new();
    // The comments that come before a variation's first move.
    let mut preface: Option<String> = None;
    for step in tree.steps() {
        let mut note = |text: &str| {
            let comment = preface.as_mut().unwrap_or(&mut game.nodes[last].comment);
            if !comment.is_empty() {
                comment.push('\n');
            }
            comment.push_str(text);
        };
        match step {
            Step::Move(played) => {
                parent = last;
                last = game.add(parent, Some(played), preface.take().unwrap_or_default());
            }
            Step::Open => {
                outer_lines.push((last, parent));
                (last, preface) = (parent, Some(String::new()));
            }
            Step::Close => (last, parent) = outer_lines.pop().unwrap_or((last, parent)),
            Step::Comment(text) => note(text),
            Step::Glyph(glyph) => note(&glyph_text(glyph)),
        }
    }
    game.nodes
}
