//! Builds a scoresheet for a format that stores moves as numbers or as JSON, and so has no move
//! text.

use super::sheet::{Kind, Scoresheet};
use crate::format::finding::Finding;
use crate::format::headers::standard_name;
use crate::notation::{Dialect, Written};
use crate::rules::{Game, Move, Setup};

/// Spells out each item as it is added. If a move turns out to be illegal, that text becomes the
/// comment that holds the rest of the line.
#[derive(Default)]
pub(in crate::format) struct Composer {
    pub sheet: Scoresheet,
    text: String,
}

/// The node of a stored tree that stands for the start. No move links to it, so as a link it means
/// "none".
pub(in crate::format) const ROOT: usize = 0;

/// The nodes that a move of a stored tree leads to.
#[derive(Clone, Copy, Default)]
pub(in crate::format) struct Links {
    /// The main reply.
    pub child: usize,
    /// The next move that can be played instead of this one.
    pub sibling: usize,
}

impl Composer {
    /// Starts another game in the same memory.
    pub fn clear(&mut self) {
        self.sheet = self.sheet.next(0);
        self.text.clear();
    }
    fn append(&mut self, before: &str, words: &str, after: &str) -> std::ops::Range<usize> {
        self.text.push_str(before);
        let start = self.text.len();
        self.text.push_str(words);
        self.text.push_str(after);
        start..start + words.len()
    }

    pub fn play(&mut self, written: &str) {
        let whole = Written::read(written).filter(|&(_, length)| length == written.len());
        let span = self.append("", written, " ");
        self.sheet.push(whole.map_or(Kind::UNREADABLE, |(written, _)| Kind::Move(written)), span);
    }

    /// Adds a move that a file gives as two squares. `written` must mean those squares.
    #[inline(always)]
    pub fn play_squares(&mut self, game: Game, squares: Move, written: &Written) {
        let start = self.text.len();
        let ([from_file, from_rank], [to_file, to_rank]) =
            (squares.from().name(game), squares.to().name(game));
        // The mask shows the compiler that each character is one byte, and the room is made once.
        self.text.reserve(5);
        for character in [from_file, from_rank, to_file, to_rank, ' '] {
            self.text.push(char::from(character as u8 & 0x7F));
        }
        self.sheet.push_move(written, start..start + 4);
    }

    /// Adds a stored tree in the order of PGN: a move, its alternatives in brackets, then its reply.
    /// `add_move` adds one node's move with its notes.
    #[inline]
    pub fn add_tree(
        &mut self,
        first: usize,
        links: impl Fn(usize) -> Links,
        mut add_move: impl FnMut(&mut Composer, usize),
    ) {
        enum Task {
            /// A move and all that follows it, without its alternatives if they are being added already.
            Line {
                node: usize,
                has_alternatives: bool,
            },
            Variation(usize),
            Close,
        }

        let mut tasks = vec![Task::Line { node: first, has_alternatives: true }];
        while let Some(task) = tasks.pop() {
            match task {
                Task::Variation(ROOT) => (),
                Task::Close => self.close(),
                Task::Variation(node) => {
                    self.open();
                    let line = Task::Line { node, has_alternatives: false };
                    tasks.extend([Task::Variation(links(node).sibling), Task::Close, line]);
                }
                Task::Line { mut node, mut has_alternatives } => {
                    while node != ROOT {
                        add_move(self, node);
                        let Links { child, sibling } = links(node);
                        if has_alternatives && sibling != ROOT {
                            tasks.extend([
                                Task::Line { node: child, has_alternatives },
                                Task::Variation(sibling),
                            ]);
                            break;
                        }
                        (node, has_alternatives) = (child, true);
                    }
                }
            }
        }
    }

    pub fn comment(&mut self, comment: &str) {
        if !comment.trim().is_empty() {
            let span = self.append("{", comment, "} ");
            self.sheet.push(Kind::Comment, span);
        }
    }

    pub fn glyph(&mut self, glyph: u8) {
        let span = self.append("$", &glyph.to_string(), " ");
        self.sheet.push(Kind::Glyph(glyph), span);
    }

    pub fn open(&mut self) {
        let span = self.append("", "(", "");
        self.sheet.open(span);
    }

    pub fn close(&mut self) {
        let span = self.append("", ")", " ");
        self.sheet.close(span);
    }

    /// Plays the game from the start that its tags give. Its problems are put on `line`.
    pub fn finish_by_tags(mut self, line: u32) -> Finding {
        self.sheet.finish(self.text.len());
        self.sheet.read(&self.text, &mut |_| Some(line))
    }

    /// Plays the game from a known start. Its problems are put on `line`.
    pub fn finish(&mut self, start: Setup, dialect: Dialect, line: Option<u32>) -> Finding {
        // Names are spelt as the PGN reader spells them, or an export could not be read back.
        if self.sheet.tags.iter().any(|(name, _)| standard_name(name) != name) {
            let standard = self.sheet.tags.iter().map(|(name, value)| (standard_name(name), value));
            self.sheet.tags = standard.collect();
        }
        self.sheet.finish(self.text.len());
        self.sheet.read_from(&self.text, start, dialect, &mut |_| line)
    }
}
