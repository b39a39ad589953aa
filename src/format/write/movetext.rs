//! Numbered moves with their comments and variations, as PGN and printed scores have them.

use std::borrow::Cow;

use super::Losses;
use crate::format::{ends_game, starts_with_tag};
use crate::notation::Notation;
use crate::record::{Cursor, Entry, Step};
use crate::rules::Side;

/// PGN's export form keeps lines under 80 characters.
const MAX_LINE: usize = 79;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    /// As many moves to a line as fit.
    Filled,
    /// A move of each side to a line, as xiangqi programs expect.
    Paired,
    /// Paired, with numbers lined up, `!` for `$1`, and notes on lines of their own.
    Printed,
}

/// A glyph as annotators write it, or as `$n` if it has no such mark.
pub fn glyph_text(glyph: u8) -> Cow<'static, str> {
    let marks = ["!", "?", "!!", "??", "!?", "?!"];
    marks
        .get(usize::from(glyph).wrapping_sub(1))
        .map_or_else(|| format!("${glyph}").into(), |&mark| mark.into())
}

/// Puts words on lines. Each word goes straight into the text after a space, which becomes a
/// line break if the word turns out not to fit.
struct Lines<'a> {
    out: &'a mut String,
    line_start: usize,
    /// The next word follows with no space.
    is_glued: bool,
}

impl Lines<'_> {
    #[inline(always)]
    fn word(&mut self, write: impl FnOnce(&mut String)) {
        let gap = self.out.len();
        let is_spaced = !std::mem::take(&mut self.is_glued);
        if is_spaced {
            self.out.push(' ');
        }
        write(self.out);
        if is_spaced && self.out.len() - self.line_start > MAX_LINE {
            self.out.replace_range(gap..=gap, "\n");
            self.line_start = gap + 1;
        }
    }

    fn new_line(&mut self, indent: usize) {
        if self.out.len() > self.line_start {
            self.out.push('\n');
        }
        self.line_start = self.out.len();
        self.out.extend(std::iter::repeat_n(' ', indent));
        self.is_glued = true;
    }
}

/// A comment as it can stand between braces without ending them or starting a game.
fn write_comment(text: &str, entry: &Entry, out: &mut String, losses: &mut Losses) {
    out.push('{');
    let mut copied = 0;
    for at in memchr::memchr2_iter(b'}', b'[', text.as_bytes()) {
        let (before, rest) = (text[..at].trim_end_matches([' ', '\t']), &text.as_bytes()[at..]);
        let follows_game =
            || before.ends_with(['\n', '\r', '\u{feff}']) || ends_game(before.as_bytes());
        let (substitute, loss) = match text.as_bytes()[at] {
            b'}' => (')', "a `}` in a comment became `)`"),
            _ if (starts_with_tag(rest) || rest.starts_with(b"[DhtmlXQ]")) && follows_game() => {
                ('(', "a `[` in a comment that would have started a game became `(`")
            }
            _ => continue,
        };
        out.push_str(&text[copied..at]);
        out.push(substitute);
        copied = at + 1;
        losses.note(entry.id, loss);
    }
    out.push_str(&text[copied..]);
    out.push('}');
}

/// Appends the moves and the result, ending the last line.
pub(super) fn write(
    entry: &Entry,
    notation: Notation,
    layout: Layout,
    out: &mut String,
    losses: &mut Losses,
) {
    let record = &entry.record;
    let mut lines = Lines { line_start: out.len(), out, is_glued: true };
    let mut cursor = Cursor::new(record.start.position().ok(), record.tree.variation_plies() > 0);
    let first_ply = record.start.move_number * 2 + u32::from(record.start.turn == Side::Black);
    let is_printed = layout == Layout::Printed;
    let (mut needs_number, mut follows_move) = (true, false);
    for step in record.tree.steps() {
        let in_main_line = cursor.depth() == 0;
        if is_printed && in_main_line && matches!(step, Step::Comment(_) | Step::Open) {
            lines.new_line(5);
        }
        match step {
            Step::Move(played) => {
                let ply = first_ply + cursor.ply();
                let is_numbered = ply.is_multiple_of(2) || needs_number;
                let mut number = itoa::Buffer::new();
                let number = if is_numbered { number.format(ply / 2) } else { "" };
                if in_main_line && is_numbered && layout != Layout::Filled {
                    lines.new_line(if is_printed {
                        3usize.saturating_sub(number.len())
                    } else {
                        0
                    });
                }
                lines.word(|out| {
                    if is_numbered {
                        out.push_str(number);
                        out.push_str(if ply.is_multiple_of(2) { ". " } else { "... " });
                    }
                    cursor.advance(|position| {
                        position
                            .iter_mut()
                            .for_each(|now| notation.write_and_play(now, played, out))
                    });
                });
                needs_number = false;
            }
            Step::Open => {
                cursor.open();
                // The bracket is glued to the next word, so it must leave room for one.
                if lines.out.len() - lines.line_start > MAX_LINE - 20 {
                    lines.new_line(0);
                }
                lines.word(|out| out.push('('));
                (lines.is_glued, needs_number) = (true, true);
            }
            Step::Close => {
                cursor.close();
                lines.is_glued = lines.out.len() - lines.line_start < MAX_LINE;
                lines.word(|out| out.push(')'));
                needs_number = true;
            }
            Step::Comment(text) => {
                lines.word(|out| write_comment(text, entry, out, losses));
                needs_number = true;
            }
            Step::Glyph(glyph @ 1..=6) if is_printed && follows_move => {
                lines.out.push_str(&glyph_text(glyph))
            }
            Step::Glyph(glyph) => lines.word(|out| out.push_str(&format!("${glyph}"))),
        }
        follows_move = matches!(step, Step::Move(_));
    }
    if is_printed {
        lines.new_line(0);
    }
    lines.word(|out| out.push_str(record.result.token()));
    out.push('\n');
}
