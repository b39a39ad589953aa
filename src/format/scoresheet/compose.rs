//! Makes a scoresheet for a format that has no move text of its own.

use super::sheet::{Kind, Scoresheet};
use crate::format::finding::Finding;
use crate::format::headers::standard_name;
use crate::notation::{Dialect, Written};
use crate::rules::{Game, Move, Setup};

/// Writes a scoresheet's text as it goes, so that what cannot be played is kept like any other text.
#[derive(Default)]
pub(in crate::format) struct Composer {
    pub sheet: Scoresheet,
    text: String,
}

impl Composer {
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

    /// Adds a xiangqi move that a file gives as two squares, for [`Dialect::XIANGQI`].
    pub fn play_squares(&mut self, played: Move) {
        let start = self.text.len();
        played.write_coordinates(Game::Xiangqi, &mut self.text);
        self.sheet.push(Kind::Move(Written::iccs(played)), start..self.text.len());
        self.text.push(' ');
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
    pub fn finish(mut self, start: Setup, dialect: Dialect, line: Option<u32>) -> Finding {
        // Names are spelt as the PGN reader spells them, or an export could not be read back.
        let standard = self.sheet.tags.iter().map(|(name, value)| (standard_name(name), value));
        self.sheet.tags = standard.collect();
        self.sheet.finish(self.text.len());
        self.sheet.read_from(&self.text, start, dialect, &mut |_| line)
    }
}
