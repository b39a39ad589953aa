//! Finds words in comments, wherever their lines were broken.

use super::TextFilter;
use crate::format::decode_entities;
use crate::record::{Cursor, Step, Tree, fold};

/// A comment that has the words, and the move that it is on.
pub(crate) struct FoundComment<'a> {
    pub text: &'a str,
    pub ply: u32,
    /// In a variation, the number of that move among the tree's steps.
    pub step: Option<u32>,
}

/// A text as it is shown, on one line. Chinese has no spaces between words, so there a line break
/// leaves none, and neither does one after the hyphen of `well-known`.
pub(crate) fn on_one_line(text: &str) -> String {
    let text = decode_entities(text);
    let ends_in_hyphen =
        |line: &str| line.strip_suffix('-').is_some_and(|word| word.ends_with(char::is_alphabetic));
    let is_chinese = |character: Option<char>| character.is_some_and(|one| one >= '\u{2E80}');
    let mut line = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        if !line.is_empty()
            && !ends_in_hyphen(&line)
            && !is_chinese(line.chars().next_back())
            && !is_chinese(word.chars().next())
        {
            line.push(' ');
        }
        line.push_str(word);
    }
    line
}

impl TextFilter {
    /// The words to look for in comments. A space at either end is kept, to ask for a whole word.
    pub(super) fn of_phrase(text: &str) -> TextFilter {
        let space = |has_one: bool| if has_one && text.is_ascii() { " " } else { "" };
        let (before, after) = (space(text.starts_with(' ')), space(text.ends_with(' ')));
        TextFilter::from(format!("{before}{}{after}", on_one_line(text)).as_str())
    }

    fn is_in_comment(&self, comment: &str) -> bool {
        // Most comments of online games are clocks, which a look at the first word rules out.
        let first_word =
            self.0.split([' ', '-']).find(|word| !word.is_empty()).filter(|word| word.is_ascii());
        let lacks_word = |word: &str| {
            comment.is_ascii()
                && !comment.contains('&')
                && !comment
                    .as_bytes()
                    .windows(word.len())
                    .any(|part| part.eq_ignore_ascii_case(word.as_bytes()))
        };
        !first_word.is_some_and(lacks_word)
            && fold(&format!(" {} ", on_one_line(comment))).contains(&self.0)
    }

    /// The first comment that has these words.
    pub(crate) fn find_comment<'a>(&self, tree: &'a Tree) -> Option<FoundComment<'a>> {
        let mut last_move = Cursor::new(None, tree.variation_plies() > 0);
        for (number, step) in (0..).zip(tree.steps()) {
            let is_side_move = last_move.depth() > 0;
            last_move.follow_with(step, |own, _| *own = is_side_move.then_some(number));
            if let Step::Comment(text) = step
                && self.is_in_comment(text)
            {
                return Some(FoundComment { text, ply: last_move.ply(), step: *last_move.now() });
            }
        }
        None
    }

    /// The part of a comment that has these words, with up to so many characters on either side.
    pub(crate) fn excerpt(&self, comment: &str, around: usize) -> String {
        let line = Vec::from_iter(on_one_line(comment).chars());
        let mut folded = String::new();
        let mut ends = Vec::with_capacity(line.len());
        for character in &line {
            folded.push_str(&fold(character.encode_utf8(&mut [0; 4])));
            ends.push(folded.len());
        }
        let found = folded.find(self.0.trim()).unwrap_or(0);
        let start = ends.partition_point(|&end| end <= found).saturating_sub(around);
        let end = line.len().min(ends.partition_point(|&end| end <= found + self.0.len()) + around);
        let dots = |is_cut: bool| if is_cut { "…" } else { "" };
        format!(
            "{}{}{}",
            dots(start > 0),
            String::from_iter(&line[start..end]),
            dots(end < line.len())
        )
    }
}
