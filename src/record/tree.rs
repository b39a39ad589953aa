//! The moves of a game, with its variations, comments and glyphs in the order PGN writes them.

use std::cell::Cell;

use super::figures::{FIGURES, Figures};
use super::varint;
use crate::rules::Move;

/// A move tree. It is flat, so nothing recurses however deep the variations go.
///
/// The main line is a plain list, which is all that most searches read. Everything else is in
/// `notes`, which is nearly its stored form: a run of codes, each with its operand.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tree {
    main_line: Vec<Move>,
    notes: Vec<u8>,
    /// How many main-line moves come before the last note.
    noted: u32,
    depth: u32,
    variation_plies: u32,
}

/// One item of a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step<'a> {
    /// The next move of the line.
    Move(Move),
    /// Starts a variation, played instead of the move before.
    Open,
    /// Ends the innermost variation.
    Close,
    /// Text about the move before it, or about the start.
    Comment(&'a str),
    /// A numeric annotation glyph: 1 is `!`, 2 is `?`.
    Glyph(u8),
}

thread_local! {
    /// Empty, with the memory of a tree that is done with.
    static SPARE: Cell<Tree> = Cell::default();
}

const MAIN_MOVES: u8 = 0;
const SIDE_MOVE: u8 = 1;
const OPEN: u8 = 2;
const CLOSE: u8 = 3;
const COMMENT: u8 = 4;
const GLYPH: u8 = 5;
const ONE_MAIN_MOVE: [u8; 2] = [MAIN_MOVES, 1];

enum PackedNote<'a> {
    MainMoves(u32),
    /// Not checked for UTF-8 until someone wants the text.
    Comment(&'a [u8]),
    Step(Step<'a>),
}

#[inline(always)]
fn next_note<'a>(notes: &mut &'a [u8]) -> Option<PackedNote<'a>> {
    Some(match *notes.split_off_first()? {
        MAIN_MOVES => PackedNote::MainMoves(varint::read(notes)?),
        SIDE_MOVE => {
            let bits = notes.split_off(..2)?;
            PackedNote::Step(Step::Move(Move::from_bits(u16::from_be_bytes([bits[0], bits[1]]))))
        }
        OPEN => PackedNote::Step(Step::Open),
        CLOSE => PackedNote::Step(Step::Close),
        COMMENT => {
            let length = varint::read(notes)? as usize;
            PackedNote::Comment(notes.split_off(..length)?)
        }
        GLYPH => PackedNote::Step(Step::Glyph(*notes.split_off_first()?)),
        _ => return None,
    })
}

struct Steps<'a> {
    main_line: std::slice::Iter<'a, Move>,
    notes: &'a [u8],
    /// How many moves of the main line come before the next note.
    due: u32,
}

impl<'a> Iterator for Steps<'a> {
    type Item = Step<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Step<'a>> {
        while self.due == 0 {
            self.due = match next_note(&mut self.notes) {
                Some(PackedNote::Step(step)) => return Some(step),
                Some(PackedNote::Comment(text)) => {
                    return str::from_utf8(text).ok().map(Step::Comment);
                }
                Some(PackedNote::MainMoves(count)) => count,
                None => u32::MAX,
            };
        }
        self.due -= 1;
        self.main_line.next().copied().map(Step::Move)
    }
}

impl Tree {
    /// An empty tree with room for a main line of this length.
    pub fn with_capacity(plies: usize) -> Tree {
        Tree { main_line: Vec::with_capacity(plies), ..Tree::default() }
    }

    /// As [`Tree::with_capacity`], in the memory of the tree that this thread last recycled.
    pub(crate) fn spare(plies: usize) -> Tree {
        let mut tree = SPARE.take();
        tree.main_line.reserve_exact(plies);
        tree
    }

    pub(crate) fn recycle(mut self) {
        self.load(&[], &[]);
        SPARE.set(self);
    }

    /// The moves that were played, without variations.
    pub fn main_line(&self) -> &[Move] {
        &self.main_line
    }

    /// How many moves lie outside the main line.
    pub fn variation_plies(&self) -> u32 {
        self.variation_plies
    }

    /// Appends a step. Each `Open` must follow a move of its line and be matched by a `Close`.
    #[inline]
    pub fn push(&mut self, step: Step<'_>) {
        match step {
            Step::Move(played) => self.push_move(played),
            _ => self.push_note(step),
        }
    }

    #[inline(always)]
    pub(crate) fn push_move(&mut self, played: Move) {
        #[inline(never)]
        fn push_side_move(tree: &mut Tree, played: Move) {
            tree.push_note(Step::Move(played));
        }
        if self.depth == 0 { self.main_line.push(played) } else { push_side_move(self, played) }
    }

    #[inline(always)]
    pub(crate) fn push_comment(&mut self, text: &str) {
        self.note_main_moves();
        varint::write_after(COMMENT, text.len() as u32, &mut self.notes);
        self.notes.extend_from_slice(text.as_bytes());
    }

    /// Makes room for notes of about this many bytes.
    pub(crate) fn reserve_notes(&mut self, bytes: usize) {
        self.notes.reserve(bytes);
    }

    #[inline(always)]
    fn note_main_moves(&mut self) {
        let unnoted = self.main_line.len() as u32 - self.noted;
        if unnoted > 0 {
            varint::write_after(MAIN_MOVES, unnoted, &mut self.notes);
            self.noted += unnoted;
        }
    }

    fn push_note(&mut self, step: Step<'_>) {
        self.note_main_moves();
        match step {
            Step::Move(played) => {
                self.notes.push(SIDE_MOVE);
                self.notes.extend(played.bits().to_be_bytes());
            }
            Step::Open => self.notes.push(OPEN),
            Step::Close => self.notes.push(CLOSE),
            Step::Comment(text) => self.push_comment(text),
            Step::Glyph(glyph) => self.notes.extend([GLYPH, glyph]),
        }
        self.count(step);
    }

    fn count(&mut self, note: Step<'_>) {
        match note {
            Step::Move(_) => self.variation_plies += 1,
            Step::Open => self.depth += 1,
            Step::Close => self.depth = self.depth.saturating_sub(1),
            Step::Comment(_) | Step::Glyph(_) => (),
        }
    }

    /// Every step, in order.
    pub fn steps(&self) -> impl Iterator<Item = Step<'_>> {
        Steps { main_line: self.main_line.iter(), notes: &self.notes, due: 0 }
    }

    /// Every comment, in order.
    pub fn comments(&self) -> impl Iterator<Item = &str> {
        self.steps()
            .filter_map(|step| if let Step::Comment(text) = step { Some(text) } else { None })
    }

    /// Appends the stored form of the main line: two bytes a move, the high one first.
    pub(crate) fn write_main_line(&self, out: &mut Vec<u8>) {
        let start = out.len();
        out.resize(start + self.main_line.len() * 2, 0);
        for (pair, played) in out[start..].as_chunks_mut().0.iter_mut().zip(&self.main_line) {
            *pair = played.bits().to_be_bytes();
        }
    }

    /// Appends the stored form of the comments, glyphs and variations. A comment that is only a
    /// clock and an evaluation is stored as numbers. Nearly every such comment follows exactly one
    /// move of the main line, so one bit of its code stands for that move.
    pub(crate) fn write_notes(&self, out: &mut Vec<u8>) {
        let (mut rest, mut unwritten) = (self.notes.as_slice(), self.notes.as_slice());
        loop {
            let here = rest;
            let follows_move =
                rest.strip_prefix(&ONE_MAIN_MOVE).inspect(|after| rest = after).is_some();
            let Some(note) = next_note(&mut rest) else { return out.extend_from_slice(unwritten) };
            if let PackedNote::Comment(text) = note
                && let Some(figures) = Figures::parse(text)
            {
                if unwritten.len() > here.len() {
                    out.extend_from_slice(&unwritten[..unwritten.len() - here.len()]);
                }
                figures.pack(follows_move, out);
                unwritten = rest;
            }
        }
    }

    /// Everything but the main line, as bytes.
    pub(crate) fn notes(&self) -> &[u8] {
        &self.notes
    }

    /// Becomes the tree with this stored form, keeping its allocations.
    pub(crate) fn load(&mut self, main_line: &[u8], mut notes: &[u8]) {
        let moves =
            main_line.as_chunks().0.iter().map(|&bits| Move::from_bits(u16::from_be_bytes(bits)));
        self.main_line.clear();
        self.main_line.extend(moves);
        self.notes.clear();
        (self.noted, self.depth, self.variation_plies) = (0, 0, 0);
        let mut unread = notes;
        while let Some((&code, mut operands)) = notes.split_first() {
            if code & FIGURES == 0 {
                match next_note(&mut notes) {
                    Some(PackedNote::MainMoves(count)) => {
                        self.noted = self.noted.saturating_add(count)
                    }
                    Some(PackedNote::Step(step)) => self.count(step),
                    Some(PackedNote::Comment(_)) => (),
                    None => break,
                }
                continue;
            }
            let Some(figures) = Figures::unpack(code, &mut operands) else { break };
            self.notes.extend_from_slice(&unread[..unread.len() - notes.len()]);
            (notes, unread) = (operands, operands);
            if code & 1 == 1 {
                self.notes.extend(ONE_MAIN_MOVE);
                self.noted = self.noted.saturating_add(1);
            }
            self.notes.extend([COMMENT, 0]);
            let start = self.notes.len();
            figures.spell(&mut self.notes);
            self.notes[start - 1] = (self.notes.len() - start) as u8;
        }
        self.notes.extend_from_slice(unread);
        self.noted = self.noted.min(self.main_line.len() as u32);
    }
}

impl<'a> FromIterator<Step<'a>> for Tree {
    fn from_iter<I: IntoIterator<Item = Step<'a>>>(steps: I) -> Tree {
        let mut tree = Tree::default();
        for step in steps {
            tree.push(step);
        }
        tree
    }
}
