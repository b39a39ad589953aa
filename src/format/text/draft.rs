//! The game that the parser is reading: its scoresheet so far, whether it is in its heading, its
//! moves or after them, and the move numbers that it has seen.

use std::ops::Range;

use super::branches::{self, Branches};
use super::move_number::Number;
use super::numbering::Numbering;
use crate::format::headers::{self, Header};
use crate::format::scoresheet::{Item, Kind, Scoresheet, line_moves};
use crate::notation::{Family, Written};
use crate::record::Outcome;

/// Which part of a game is being read. The parts come in this order, but prose between moves can be
/// followed by more moves.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Phase {
    /// Tags, headers and titles, before any move.
    #[default]
    Heading,
    Moves,
    /// A paragraph of prose or a header has followed the moves. It is this game's if more of its
    /// moves come, and otherwise the heading of the next.
    Interlude,
    /// The result has been read.
    Ended,
}

/// How a game is set out, as far as that changes what its words mean.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum ScoreLayout {
    #[default]
    Plain,
    /// It has PGN's tag pairs, so its line breaks mean nothing.
    Tagged,
    /// It began with a label, as the games of a list do.
    Labelled,
    /// Its moves stand between a `.wxf` file's `START{` and `}END`.
    Framed,
}

/// Lines after a game's moves that may be the heading of the next game. If no game follows, they
/// are comments on this one.
pub(super) struct NextHeading<'a> {
    /// Where they start in the text.
    pub offset: usize,
    /// How many items come before them.
    pub items: usize,
    pub headers: Vec<Header<'a>>,
}

#[derive(Default)]
pub(super) struct Draft<'a> {
    pub sheet: Scoresheet,
    pub phase: Phase,
    pub form: ScoreLayout,
    pub numbering: Numbering,
    /// The last thing read was a move number, in whichever line.
    pub expects_move: bool,
    pub main_moves: u32,
    pub has_prose: bool,
    /// Its tags ruled it out, so its moves were not read.
    pub is_unwanted: bool,
    pub next_heading: Option<NextHeading<'a>>,
    pub branches: Branches,
}

impl<'a> Draft<'a> {
    /// Empties the draft for the game that starts at an offset, keeping its allocations.
    pub fn restart(&mut self, offset: usize) {
        *self = Draft { sheet: self.sheet.next(offset), ..Draft::default() };
    }

    pub fn is_tagged(&self) -> bool {
        self.form == ScoreLayout::Tagged
    }

    pub fn has_ended(&self) -> bool {
        self.phase == Phase::Ended
    }

    pub fn has_moves(&self) -> bool {
        self.sheet.moves > 0
    }

    pub fn has_fen(&self) -> bool {
        self.sheet.tags.get("FEN").is_some()
    }

    pub fn is_in_main_line(&self) -> bool {
        self.sheet.depth() == 0
    }

    pub fn has_late_headers(&self) -> bool {
        self.next_heading.as_ref().is_some_and(|heading| !heading.headers.is_empty())
    }

    /// Another move has come, so any prose since the last move was a comment and not a new heading.
    pub fn resume(&mut self) {
        (self.phase, self.next_heading) = (Phase::Moves, None);
    }

    pub fn end(&mut self, outcome: Outcome) {
        (self.phase, self.expects_move) = (Phase::Ended, false);
        self.sheet.ending = Some(outcome);
        // Headers before the result are this game's.
        self.adopt_late_headers();
    }

    /// Marks an offset as the possible start of the next game, unless an earlier one is marked
    /// already.
    pub fn pause(&mut self, offset: usize) -> &mut NextHeading<'a> {
        if self.phase == Phase::Moves {
            self.phase = Phase::Interlude;
        }
        let items = self.sheet.items.len();
        self.next_heading.get_or_insert(NextHeading { offset, items, headers: Vec::new() })
    }

    #[inline(always)]
    pub fn add_move(&mut self, written: &Written, span: Range<usize>) {
        self.sheet.push_move(written, span);
        self.count_ply();
    }

    /// Adds a word that is written where a move is due, whether or not it can be read.
    pub fn add_garbled(&mut self, span: Range<usize>) {
        self.sheet.push(Kind::UNREADABLE, span);
        self.count_ply();
    }

    #[inline(always)]
    fn count_ply(&mut self) {
        let in_main_line = u32::from(self.is_in_main_line());
        self.main_moves += in_main_line;
        self.numbering.plies += in_main_line;
        self.expects_move = false;
    }

    #[inline(always)]
    pub fn add_number(&mut self, number: Number, span: Range<usize>) {
        if self.is_in_main_line() {
            self.numbering.advance(number, span, &mut self.sheet);
            if !self.is_tagged() {
                self.branches.note_number(number.value, self.sheet.items.len());
            }
        }
        self.expects_move = true;
        if number.is_blacks {
            self.add_ellipsis();
        }
    }

    /// Dots after a number stand for Red's or White's move. Others mean nothing.
    pub fn add_ellipsis(&mut self) {
        if self.expects_move && self.is_in_main_line() {
            self.numbering.plies = self.numbering.plies.max(1);
            self.branches.note_ellipsis();
            self.sheet.black_begins |= self.main_moves == 0;
        }
    }

    pub fn close_variation(&mut self, bracket: Range<usize>) {
        // No game begins inside a variation.
        if !self.is_in_main_line() {
            self.next_heading = None;
        }
        self.sheet.close(bracket);
        self.expects_move = false;
    }

    pub fn add_prose(&mut self, span: Range<usize>) {
        if self.is_in_main_line() && self.has_moves() && !self.has_ended() {
            self.numbering.prose.get_or_insert(self.sheet.items.len());
        }
        self.sheet.push(Kind::Comment, span);
        (self.has_prose, self.expects_move) = (true, false);
    }

    /// Starts a variation that is printed after the game, with numbers of its own.
    pub fn start_branch(&mut self, title: branches::Title<'_>) {
        self.resume();
        std::mem::take(&mut self.numbering).finish(&mut self.sheet);
        self.branches.start(title, &self.sheet);
    }

    /// Whether a text that ends here was cut off. A missing result alone proves nothing, as many
    /// whole files have none.
    pub fn is_cut_off(&self, text: &str) -> bool {
        let is_inside_tag =
            self.is_tagged() && self.sheet.items.is_empty() && !text.ends_with([']', ' ']);
        let is_inside_line = !text.ends_with(['\r', '\n']) && (self.expects_move || is_inside_tag);
        !self.has_ended() && (self.form == ScoreLayout::Framed || is_inside_line)
    }

    /// Completes the scoresheet of a game that ends at an offset of its text.
    pub fn finish(&mut self, text: &str, end: usize) {
        self.take_back_double_loss(text);
        self.adopt_late_headers();
        self.numbering.finish(&mut self.sheet);
        self.sheet.finish(end);
        std::mem::take(&mut self.branches).move_into_place(&mut self.sheet);
    }

    /// Headers after the last move, such as a closing `地点：北京`, fill tags that are missing.
    fn adopt_late_headers(&mut self) {
        let Some(heading) = self.next_heading.take() else { return };
        for Header { name, value } in heading.headers {
            if name != "FEN" && self.sheet.tags.get(name).is_none() {
                self.sheet.tag_if_filled(name, value);
            }
        }
    }

    /// `0-0` is both castling and the result of a game that both sides lost. It is the result if
    /// it comes last, and either the `Result` tag says so or it cannot be a move where it stands.
    fn take_back_double_loss(&mut self, text: &str) {
        let items = &mut self.sheet.items;
        let Some(last) = items.iter().rposition(|item| item.kind != Kind::Comment) else { return };
        if self.sheet.ending.is_some() || &text[items[last].span()] != "0-0" {
            return;
        }
        let follows_number = self.numbering.is_half_full();
        let lacks_number = self.numbering.current > 1 && self.numbering.plies == 3;
        let is_tagged_so =
            self.sheet.tags.get("Result").is_some_and(|result| result.trim() == "0-0");
        let has_no_castling = line_moves(items)
            .next()
            .is_some_and(|first| matches!(first.family(), Family::Words | Family::Latin));
        if matches!(items[last].kind, Kind::Move(_))
            && (lacks_number || !follows_number && (is_tagged_so || has_no_castling))
        {
            let start = items[last].span().start;
            items[last] = Item::new(Kind::Comment, start..start);
            self.sheet.moves -= 1;
            self.end(Outcome::Unknown);
        }
    }

    /// Whether what was read is a game at all. Notes can hold a stray `a1`, and settings files
    /// lines such as `[remote "origin"]`.
    pub fn is_game(&self) -> bool {
        let sheet = &self.sheet;
        let has = |name: &str| sheet.tags.get(name).is_some();
        let is_lone_move_meant = || {
            let is_no_word = |written: Written| written.family() != Family::Algebraic;
            self.has_ended()
                || !self.has_prose
                || !sheet.tags.is_empty()
                || self.numbering.current > 0 && line_moves(&sheet.items).any(is_no_word)
        };
        sheet.moves > 1
            || sheet.moves == 1 && is_lone_move_meant()
            || has("FEN")
            || has("Black") && (has("Red") || has("White"))
            || self.is_tagged()
                && sheet.tags.iter().any(|(name, _)| headers::tag_named(name).is_some())
            || self.numbering.first == 1
                && sheet.items.iter().any(|item| matches!(item.kind, Kind::Garbled(_)))
    }
}
