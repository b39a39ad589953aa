//! Reads the notes of a ChessBase game: comments, glyphs, marked squares, arrows and clocks.

use super::signs;
use super::start::square;
use crate::format::base::big_endian;
use crate::format::base::strings::StringDecoder;
use crate::format::scoresheet::{Composer, ROOT};
use crate::record::{Problem, ProblemKind, Tags};
use crate::rules::Game;

const HEADER_BYTES: usize = 14;
const TEXT_AFTER: u8 = 0x02;
const TEXT_BEFORE: u8 = 0x82;
const GLYPHS: u8 = 0x03;
const SQUARES: u8 = 0x04;
const ARROWS: u8 = 0x05;
const WHITE_CLOCK: u8 = 0x16;
const BLACK_CLOCK: u8 = 0x17;

struct Note<'a> {
    /// The node of its move in the tree, or the root for the game as a whole.
    node: usize,
    kind: u8,
    data: &'a [u8],
}

impl<'a> Note<'a> {
    /// Takes a note: three bytes for its move, one for its kind, two for its size, and its data.
    fn take(stream: &mut &'a [u8]) -> Option<Note<'a>> {
        let size = big_endian(stream.get(4..6)?) as usize;
        let (header, data) = stream.get(..size)?.split_at_checked(6)?;
        *stream = &stream[size..];
        // Moves count from 0, and the game is `FFFFFF`.
        let node = (big_endian(&header[..3]) + 1) as usize % (1 << 24);
        Some(Note { node, kind: header[3], data })
    }

    /// The bytes of a comment, which follow the number of its language.
    fn text(&self) -> Option<&'a [u8]> {
        self.data.get(2..).filter(|_| matches!(self.kind, TEXT_AFTER | TEXT_BEFORE))
    }

    /// Marked squares or arrows, as PGN has them. Each is a colour and `squares` squares from 1.
    fn drawings(&self, command: &str, squares: usize) -> String {
        let item = |bytes: &[u8]| {
            let colour = match bytes[0] {
                3 => 'Y',
                4 => 'R',
                7 => 'B',
                _ => 'G',
            };
            let names = bytes[1..]
                .iter()
                .flat_map(|number| square(number.wrapping_sub(1)).name(Game::Chess));
            [colour].into_iter().chain(names).collect()
        };
        let items: Vec<String> = self.data.chunks_exact(1 + squares).map(item).collect();
        if items.is_empty() { String::new() } else { format!("[%{command} {}]", items.join(",")) }
    }

    fn add_to(&self, composer: &mut Composer, decoder: &mut StringDecoder) {
        match (self.kind, self.text()) {
            (_, Some(text)) => composer.comment(&signs::comment(text, decoder)),
            (GLYPHS, _) => self
                .data
                .iter()
                .filter(|&&glyph| glyph > 0)
                .for_each(|&glyph| composer.glyph(glyph)),
            (SQUARES, _) => composer.comment(&self.drawings("csl", 1)),
            (ARROWS, _) => composer.comment(&self.drawings("cal", 2)),
            _ => (),
        }
    }
}

fn each(record: &[u8]) -> impl Iterator<Item = Note<'_>> {
    let mut stream = record.get(HEADER_BYTES..).unwrap_or_default();
    std::iter::from_fn(move || Note::take(&mut stream))
}

/// The undecoded comments in a game's record of notes.
pub(super) fn texts(record: &[u8]) -> impl Iterator<Item = &[u8]> {
    each(record).filter_map(|note| note.text())
}

/// Adds the players' last clock readings, which are stored in hundredths of a second.
pub(super) fn add_clock_tags(record: &[u8], tags: &mut Tags) {
    for note in each(record) {
        let name = match (note.kind, note.data.len()) {
            (WHITE_CLOCK, 4) => "WhiteClock",
            (BLACK_CLOCK, 4) => "BlackClock",
            _ => continue,
        };
        let seconds = big_endian(note.data) / 100;
        tags.set(name, &format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60));
    }
}

/// The notes of one game, in the order of their moves.
pub(super) struct Notes<'a> {
    notes: Vec<Note<'a>>,
    /// The node that is given to notes which point past the last move.
    end: usize,
    is_corrupt: bool,
}

impl<'a> Notes<'a> {
    pub fn read(record: &'a [u8], moves: usize) -> Notes<'a> {
        let (mut stream, end) = (record.get(HEADER_BYTES..).unwrap_or_default(), moves + 1);
        let notes = std::iter::from_fn(|| Note::take(&mut stream));
        let mut notes: Vec<_> =
            notes.map(|note| Note { node: note.node.min(end), ..note }).collect();
        // In PGN a move's glyphs come before its comments.
        notes.sort_by_key(|note| (note.node, note.kind != GLYPHS));
        Notes { notes, end, is_corrupt: !stream.is_empty() }
    }

    #[inline]
    fn of(&self, node: usize) -> impl Iterator<Item = &Note<'a>> {
        let first = self.notes.partition_point(|note| note.node < node);
        self.notes[first..].iter().take_while(move |note| note.node == node)
    }

    pub fn add_to_start(&self, composer: &mut Composer, decoder: &mut StringDecoder) {
        self.of(ROOT).for_each(|note| note.add_to(composer, decoder));
    }

    #[inline]
    pub fn add_before(&self, node: usize, composer: &mut Composer, decoder: &mut StringDecoder) {
        self.of(node)
            .filter(|note| note.kind == TEXT_BEFORE)
            .for_each(|note| note.add_to(composer, decoder));
    }

    #[inline]
    pub fn add_after(&self, node: usize, composer: &mut Composer, decoder: &mut StringDecoder) {
        self.of(node)
            .filter(|note| note.kind != TEXT_BEFORE)
            .for_each(|note| note.add_to(composer, decoder));
    }

    pub fn add_to_end(&self, composer: &mut Composer, decoder: &mut StringDecoder) {
        self.of(self.end).for_each(|note| note.add_to(composer, decoder));
        if self.is_corrupt {
            composer.sheet.fault(usize::MAX, Problem::new(ProblemKind::CorruptNotes));
        }
    }
}
