//! Makes a score for a format that has no move text of its own.

use super::{Kind, Score};
use crate::format::Finding;
use crate::format::text::standard_name;
use crate::notation::{Dialect, Written};
use crate::rules::Setup;

/// Writes a score's text as it goes, so that what cannot be played is kept like any other text.
#[derive(Default)]
pub(in crate::format) struct Composer {
    pub score: Score,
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
        self.score.push(whole.map_or(Kind::UNREADABLE, |(written, _)| Kind::Move(written)), span);
    }

    pub fn comment(&mut self, comment: &str) {
        if !comment.trim().is_empty() {
            let span = self.append("{", comment, "} ");
            self.score.push(Kind::Comment, span);
        }
    }

    pub fn glyph(&mut self, glyph: u8) {
        let span = self.append("$", &glyph.to_string(), " ");
        self.score.push(Kind::Glyph(glyph), span);
    }

    pub fn open(&mut self) {
        let span = self.append("", "(", "");
        self.score.open(span);
    }

    pub fn close(&mut self) {
        let span = self.append("", ")", " ");
        self.score.close(span);
    }

    /// Plays the score from a known start. Its problems are put on `line`.
    pub fn finish(mut self, start: Setup, dialect: Dialect, line: Option<u32>) -> Finding {
        // Names are spelt as the PGN reader spells them, or an export could not be read back.
        let standard = self.score.tags.iter().map(|(name, value)| (standard_name(name), value));
        self.score.tags = standard.collect();
        self.score.finish(self.text.len());
        self.score.read_from(&self.text, start, dialect, &mut |_| line)
    }
}
