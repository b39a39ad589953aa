//! Writes numbered moves with their comments and variations, for PGN and for printed scores.

use super::comment;
use crate::format::loss::Losses;
use crate::format::notes::glyph_text;
use crate::notation::Notation;
use crate::record::{Cursor, Entry, Step};
use crate::rules::{Game, Move, Side};

/// PGN's export form keeps lines under 80 characters.
const MAX_LINE: usize = 79;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    /// Chess PGN: as many moves to a line as fit.
    Filled,
    /// Xiangqi PGN: a move of each side to a line. A variation is never broken, since vschess
    /// looks for its closing bracket on the same line.
    Paired,
    /// A move of each side to a line, with numbers lined up, `!` for `$1`, and notes on lines of
    /// their own.
    Printed,
    /// A table's cell: as `Filled`, with comments of any width.
    TableCell,
}

/// Puts words on lines. Each word goes straight into the text after a space, which becomes a
/// line break if the word turns out not to fit.
struct LineWrapper<'a> {
    out: &'a mut String,
    line_start: usize,
    /// The next word follows with no space.
    is_glued: bool,
    /// The next word stays on this line, however long that is.
    is_unbroken: bool,
}

impl LineWrapper<'_> {
    #[inline(always)]
    fn word(&mut self, write: impl FnOnce(&mut String)) {
        let gap = self.out.len();
        let is_spaced = !std::mem::take(&mut self.is_glued);
        if is_spaced {
            self.out.push(' ');
        }
        write(self.out);
        if is_spaced && self.width() > MAX_LINE && !self.is_unbroken {
            self.out.replace_range(gap..=gap, "\n");
            self.line_start = gap + 1;
        }
    }

    fn width(&self) -> usize {
        self.out.len() - self.line_start
    }

    fn new_line(&mut self, indent: usize) {
        if self.width() > 0 {
            self.out.push('\n');
        }
        self.line_start = self.out.len();
        self.out.extend(std::iter::repeat_n(' ', indent));
        self.is_glued = true;
    }

    fn open_bracket(&mut self) {
        // The bracket is glued to the next word, so it must leave room for one.
        if self.width() > MAX_LINE - 20 && !self.is_unbroken {
            self.new_line(0);
        }
        self.word(|out| out.push('('));
        self.is_glued = true;
    }

    fn close_bracket(&mut self) {
        self.is_glued = self.width() < MAX_LINE || self.is_unbroken;
        self.word(|out| out.push(')'));
    }
}

/// Appends a move as `H2-E2`, the only form of ICCS that ElephantEye and vschess read.
fn write_dashed(played: Move, out: &mut String) {
    let [from, to] = [played.from(), played.to()].map(|square| square.name(Game::Xiangqi));
    out.extend([from[0], from[1], '-', to[0], to[1]].map(|letter| letter.to_ascii_uppercase()));
}

/// Appends `12. ` or `12... `. Characters are quicker to add one by one than so short a text.
#[inline(always)]
fn write_number(ply: u32, out: &mut String) {
    let (number, digit) = (ply / 2, |value: u32| char::from(b'0' + (value % 10) as u8));
    match number {
        ..10 => (),
        10..100 => out.push(digit(number / 10)),
        _ => out.push_str(itoa::Buffer::new().format(number / 10)),
    }
    out.push(digit(number));
    if !ply.is_multiple_of(2) {
        out.push_str("..");
    }
    out.push_str(". ");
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
    let mut lines = LineWrapper { line_start: out.len(), out, is_glued: true, is_unbroken: false };
    let mut cursor = Cursor::new(record.start.position().ok(), record.tree.variation_plies() > 0);
    let first_ply = record.start.move_number * 2 + u32::from(record.start.turn == Side::Black);
    let is_printed = layout == Layout::Printed;
    let is_dashed = layout == Layout::Paired && notation == Notation::Iccs;
    let (mut needs_number, mut follows_move) = (true, false);
    for step in record.tree.steps() {
        let in_main_line = cursor.depth() == 0;
        lines.is_unbroken = layout == Layout::Paired && !in_main_line;
        if is_printed && in_main_line && matches!(step, Step::Comment(_) | Step::Open) {
            lines.new_line(5);
        }
        match step {
            Step::Move(played) => {
                let ply = first_ply + cursor.ply();
                let is_numbered = ply.is_multiple_of(2) || needs_number;
                match layout {
                    _ if !in_main_line || !is_numbered => (),
                    Layout::Paired => lines.new_line(0),
                    Layout::Printed => {
                        lines.new_line(2usize.saturating_sub((ply / 2).max(1).ilog10() as usize))
                    }
                    Layout::Filled | Layout::TableCell => (),
                }
                lines.word(
                    #[inline(always)]
                    |out| {
                        if is_numbered {
                            write_number(ply, out);
                        }
                        cursor.advance(
                            #[inline(always)]
                            |position| match position {
                                _ if is_dashed && played != Move::PASS => write_dashed(played, out),
                                _ if is_dashed => played.write_coordinates(Game::Xiangqi, out),
                                Some(position) => notation.write_and_play(position, played, out),
                                None => (),
                            },
                        );
                    },
                );
                needs_number = false;
            }
            Step::Open => {
                cursor.open();
                lines.open_bracket();
                needs_number = true;
            }
            Step::Close => {
                cursor.close();
                lines.close_bracket();
                needs_number = true;
            }
            Step::Comment(text) => {
                let column = if lines.is_glued { lines.width() } else { 0 };
                let text = match layout {
                    Layout::Paired => comment::with_paired_brackets(text, entry.id, losses),
                    _ => text.into(),
                };
                let text = match layout {
                    Layout::Filled | Layout::Paired if !lines.is_unbroken => {
                        comment::wrapped(&text, column, entry.id, losses)
                    }
                    _ => text.as_ref().into(),
                };
                lines.word(|out| comment::write(&text, entry.id, out, losses));
                needs_number = true;
            }
            Step::Glyph(glyph @ 1..=6) if is_printed && follows_move => {
                lines.out.push_str(&glyph_text(glyph))
            }
            Step::Glyph(glyph) => lines.word(|out| out.push_str(&format!("${glyph}"))),
        }
        follows_move = matches!(step, Step::Move(_));
    }
    lines.is_unbroken = false;
    if is_printed {
        lines.new_line(0);
    }
    lines.word(|out| out.push_str(record.result.token()));
    out.push('\n');
}
