//! The moves of a game, with its variations, comments and glyphs in the order PGN writes them.

use super::varint;
use crate::rules::Move;

/// A move tree. It is flat, so nothing recurses however deep the variations go.
///
/// The main line is a plain list, which is all that most searches read. Everything else is in
/// `notes`, already in its stored form: a run of codes, each with its operand.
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

const MAIN_MOVES: u8 = 0;
const SIDE_MOVE: u8 = 1;
const OPEN: u8 = 2;
const CLOSE: u8 = 3;
const COMMENT: u8 = 4;
const GLYPH: u8 = 5;

enum Note<'a> {
    MainMoves(u32),
    /// Not checked for UTF-8 until someone wants the text.
    Comment(&'a [u8]),
    Step(Step<'a>),
}

fn next_note<'a>(notes: &mut &'a [u8]) -> Option<Note<'a>> {
    Some(match *notes.split_off_first()? {
        MAIN_MOVES => Note::MainMoves(varint::read(notes)?),
        SIDE_MOVE => {
            let bits = notes.split_off(..2)?;
            Note::Step(Step::Move(Move::from_bits(u16::from_be_bytes([bits[0], bits[1]]))))
        }
        OPEN => Note::Step(Step::Open),
        CLOSE => Note::Step(Step::Close),
        COMMENT => {
            let length = varint::read(notes)? as usize;
            Note::Comment(notes.split_off(..length)?)
        }
        GLYPH => Note::Step(Step::Glyph(*notes.split_off_first()?)),
        _ => return None,
    })
}

impl Tree {
    /// An empty tree with room for a main line of this length.
    pub fn with_capacity(plies: usize) -> Tree {
        Tree { main_line: Vec::with_capacity(plies), ..Tree::default() }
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
            Step::Move(played) if self.depth == 0 => self.main_line.push(played),
            _ => self.push_note(step),
        }
    }

    fn push_note(&mut self, step: Step<'_>) {
        let unnoted = self.main_line.len() as u32 - self.noted;
        if unnoted > 0 {
            self.notes.push(MAIN_MOVES);
            varint::write(unnoted, &mut self.notes);
        }
        match step {
            Step::Move(played) => {
                self.notes.push(SIDE_MOVE);
                self.notes.extend(played.bits().to_be_bytes());
            }
            Step::Open => self.notes.push(OPEN),
            Step::Close => self.notes.push(CLOSE),
            Step::Comment(text) => {
                self.notes.push(COMMENT);
                varint::write(text.len() as u32, &mut self.notes);
                self.notes.extend(text.as_bytes());
            }
            Step::Glyph(glyph) => self.notes.extend([GLYPH, glyph]),
        }
        self.noted += unnoted;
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
        let (mut main_line, mut notes) = (self.main_line.iter(), self.notes.as_slice());
        let mut due = 0;
        std::iter::from_fn(move || {
            while due == 0 {
                due = match next_note(&mut notes) {
                    Some(Note::Step(step)) => return Some(step),
                    Some(Note::Comment(text)) => {
                        return str::from_utf8(text).ok().map(Step::Comment);
                    }
                    Some(Note::MainMoves(count)) => count,
                    None => u32::MAX,
                };
            }
            due -= 1;
            main_line.next().copied().map(Step::Move)
        })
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

    /// The stored form of everything but the main line.
    pub(crate) fn notes(&self) -> &[u8] {
        &self.notes
    }

    /// Becomes the tree with this stored form, keeping its allocations.
    pub(crate) fn load(&mut self, main_line: &[u8], mut notes: &[u8]) {
        let moves =
            main_line.as_chunks().0.iter().map(|&bits| Move::from_bits(u16::from_be_bytes(bits)));
        self.main_line.clear();
        self.main_line.extend(moves);
        notes.clone_into(&mut self.notes);
        (self.noted, self.depth, self.variation_plies) = (0, 0, 0);
        while let Some(note) = next_note(&mut notes) {
            match note {
                Note::MainMoves(count) => self.noted = self.noted.saturating_add(count),
                Note::Step(step) => self.count(step),
                Note::Comment(_) => (),
            }
        }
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
