//! Splits text into games, and each game into tags and items.
//!
//! This file has the grammar of PGN. What only a whole line can tell is in [`super::lines`], and
//! words that are not PGN at all are in [`super::prose`].

use std::ops::{ControlFlow, Range};

use memchr::{memchr2, memchr3_iter};

use super::branches::Branches;
use super::marks::{self, Number};
use super::memo::Memo;
use super::{headers, tag_pair};
use crate::format::score::{Kind, Score, line_moves};
use crate::notation::{Family, Written};
use crate::record::{Outcome, Tags};

/// `Break` ends the game. The scanner is then where the next one starts.
pub(super) type Flow = ControlFlow<()>;
pub(super) const GO_ON: Flow = ControlFlow::Continue(());

pub(super) struct Scanner<'a> {
    pub text: &'a str,
    pub at: usize,
    /// Nothing but spaces comes before `at` on its line.
    pub starts_line: bool,
    /// An empty line comes before that.
    pub starts_paragraph: bool,
    /// In a query every word must be a move, and the text is one game.
    pub is_query: bool,
    pub game: Progress,
    memo: Memo,
}

/// How far the scanning of one game has come.
#[derive(Default)]
pub(super) struct Progress {
    pub is_tagged: bool,
    /// It began with a label, as a list's games do.
    pub is_labelled: bool,
    /// Its result has been read.
    pub has_ended: bool,
    /// The main line's last move number, or 0.
    pub number: u32,
    /// The plies written under that number, an ellipsis counting as one.
    pub plies_in_number: u32,
    pub first_number: u32,
    pub main_moves: u32,
    /// The last thing read was a move number.
    pub expects_move: bool,
    /// The first prose since the main line's last number, as an item.
    pub prose: Option<usize>,
    /// Where the next game would start if one follows: an offset and a count of items.
    pub handover: Option<(usize, usize)>,
    /// Headers met after the moves, and their items. They are this game's if no other follows.
    pub late_headers: Vec<(usize, &'static str, String)>,
    pub has_prose: bool,
    /// Some number has had both sides' moves under it.
    pub has_pairs: bool,
    /// A `.wxf` file's `START{` has been read.
    pub is_framed: bool,
    pub branches: Branches,
}

/// What the caller must know of a game beyond its score.
pub(super) struct Shape {
    pub is_tagged: bool,
    /// Moves with no tags, labels or numbers, which may be several games.
    pub is_bare: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Scanner<'a> {
        let (game, memo) = (Progress::default(), Memo::new());
        Scanner {
            text,
            at: 0,
            starts_line: true,
            starts_paragraph: true,
            is_query: false,
            game,
            memo,
        }
    }

    pub fn for_query(text: &'a str) -> Scanner<'a> {
        Scanner { is_query: true, ..Scanner::new(text) }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn line_end(&self) -> usize {
        memchr2(b'\n', b'\r', self.rest().as_bytes()).map_or(self.text.len(), |end| self.at + end)
    }

    /// Scans the next game into `score`. Text with nothing of a game in it is passed over.
    pub fn next(&mut self, score: &mut Score) -> Option<Shape> {
        loop {
            self.skip_separators();
            if self.at == self.text.len() {
                return None;
            }
            score.restart(self.at);
            self.game = Progress::default();
            self.scan_items(score);
            self.note_cut_off(score);
            self.adopt_late_headers(score);
            score.finish(self.at);
            std::mem::take(&mut self.game.branches).graft(score);
            if self.is_query || self.is_game(score) {
                let Progress { is_tagged, is_labelled, number, .. } = self.game;
                return Some(Shape {
                    is_tagged,
                    is_bare: !is_tagged && !is_labelled && number == 0,
                });
            }
        }
    }

    /// A missing result alone proves nothing, as many whole files have none.
    fn note_cut_off(&self, score: &mut Score) {
        let Progress { has_ended, expects_move, is_framed, is_tagged, .. } = self.game;
        let last = self.text.as_bytes()[self.text.len() - 1];
        let is_inside_tag = is_tagged && score.items.is_empty() && last != b']';
        let is_inside_line =
            !b"\r\n".contains(&last) && (expects_move || is_inside_tag && last != b' ');
        if self.at == self.text.len() && !has_ended && (is_framed || is_inside_line) {
            score.fault(self.at, "the file stops inside this game");
        }
    }

    /// Notes can hold a stray `a1`, and settings files lines such as `[remote "origin"]`.
    fn is_game(&self, score: &Score) -> bool {
        let has = |name: &str| score.tags.get(name).is_some();
        let is_garbled = || score.items.iter().any(|item| matches!(item.kind, Kind::Garbled(_)));
        let is_lone_move_meant =
            self.game.has_ended || !self.game.has_prose || !score.tags.is_empty() || {
                let is_no_word = |written: Written| written.family() != Family::Algebraic;
                self.game.number > 0 && line_moves(&score.items).any(is_no_word)
            };
        score.moves > 1
            || score.moves == 1 && is_lone_move_meant
            || has("FEN")
            || has("Black") && (has("Red") || has("White"))
            || self.game.is_tagged
                && score.tags.iter().any(|tag| headers::tag_named(tag.0).is_some())
            || self.game.first_number == 1 && is_garbled()
    }

    #[inline(always)]
    fn skip_separators(&mut self) {
        let bytes = self.text.as_bytes();
        match bytes[self.at..] {
            [b' ', b'-'..=b'{' | 0xE4..=0xE9, ..] => self.at += 1,
            [b'-'..=b'{', ..] => (),
            _ => self.skip_any_separators(),
        }
    }

    fn skip_any_separators(&mut self) {
        let bytes = self.text.as_bytes();
        while let Some(&byte) = bytes.get(self.at) {
            match byte {
                b' ' | b',' => self.at += 1,
                b'#'..=b'{' => return,
                b'\r' if bytes.get(self.at + 1) == Some(&b'\n') => self.at += 1,
                b'\n' | b'\r' => {
                    self.starts_paragraph = self.starts_line;
                    self.starts_line = true;
                    self.at += 1;
                }
                // These bytes begin Chinese characters, of which none is a separator.
                0xE4..=0xE9 => return,
                _ => match self.rest().chars().next().filter(|&next| marks::is_separator(next)) {
                    Some(separator) => self.at += separator.len_utf8(),
                    None => return,
                },
            }
        }
    }

    #[inline(never)]
    fn scan_items(&mut self, score: &mut Score) {
        while self.at < self.text.len() && self.scan_item(score).is_continue() {
            self.skip_separators();
        }
    }

    #[inline(always)]
    fn scan_item(&mut self, score: &mut Score) -> Flow {
        let byte = self.text.as_bytes()[self.at];
        if self.starts_line
            && (!self.game.is_tagged || self.game.has_ended)
            && !matches!(byte, b'[' | b'{' | b'(')
            && !self.is_query
            && let Some(flow) = self.scan_line(score)
        {
            return flow;
        }
        if byte.is_ascii_digit()
            && let Some(number) = marks::number(self.rest())
        {
            return self.take_number(score, number);
        }
        if !matches!(byte, b'[' | b'{' | b'(' | b')')
            && let Some((written, length)) = self.memo.read(self.text, self.at)
        {
            return self.take_move(score, written, length);
        }
        self.scan_other(score, byte)
    }

    /// Moves on past some bytes, and gives their span.
    #[inline(always)]
    pub fn take(&mut self, length: usize) -> Range<usize> {
        self.starts_line = false;
        self.at += length;
        self.at - length..self.at
    }

    /// Ends the game, handing to the next one whatever was read since its heading began.
    pub fn hand_over(&mut self, score: &mut Score) -> Flow {
        if let Some((offset, items)) = self.game.handover.filter(|_| score.depth() == 0) {
            score.items.truncate(items);
            self.game.late_headers.retain(|header| header.0 < items);
            (self.at, self.starts_line) = (offset, true);
        }
        ControlFlow::Break(())
    }

    /// After a result, a header or a paragraph of prose, a move may be prose or the next game's.
    #[inline(never)]
    fn weigh_move(&mut self, score: &mut Score) -> Option<Flow> {
        let is_headed = self.game.number == 0 && !self.game.late_headers.is_empty();
        if self.game.has_ended && !self.starts_line && !self.holds_moves(self.at, 2) {
            return Some(self.scan_prose(score));
        } else if self.game.has_ended || is_headed {
            return Some(self.hand_over(score));
        }
        self.game.handover = None;
        self.game.late_headers.clear();
        None
    }

    #[inline(always)]
    fn take_move(&mut self, score: &mut Score, written: Written, length: usize) -> Flow {
        if self.game.has_ended | self.game.handover.is_some()
            && let Some(flow) = self.weigh_move(score)
        {
            return flow;
        }
        let span = self.take(length);
        score.push(Kind::Move(written), span);
        let in_main_line = u32::from(score.depth() == 0);
        self.game.main_moves += in_main_line;
        self.game.plies_in_number += in_main_line;
        self.game.expects_move = false;
        GO_ON
    }

    #[inline(always)]
    fn take_number(&mut self, score: &mut Score, number: Number) -> Flow {
        if score.depth() == 0 {
            let game = &self.game;
            let is_in_doubt =
                game.has_ended || game.prose.is_some() || number.value <= 1 || game.number == 0;
            if is_in_doubt && let Some(flow) = self.weigh_number(score, number) {
                return flow;
            }
            if number.value != self.game.number {
                let is_whole = self.game.plies_in_number >= 2;
                if !is_whole | (number.value != self.game.number + 1) {
                    self.note_gap(score, number);
                }
                self.game.has_pairs |= is_whole;
                (self.game.number, self.game.plies_in_number) = (number.value, 0);
            }
            if !self.game.is_tagged {
                self.game.branches.note_number(number.value, score.items.len());
            }
        }
        self.take(number.length);
        self.game.expects_move = true;
        if number.is_blacks {
            self.take_ellipsis(score);
        }
        GO_ON
    }

    fn take_ellipsis(&mut self, score: &mut Score) {
        if self.game.expects_move && score.depth() == 0 {
            self.game.plies_in_number = self.game.plies_in_number.max(1);
            self.game.branches.note_ellipsis();
            score.black_begins |= self.game.main_moves == 0;
        }
    }

    #[inline(never)]
    fn scan_other(&mut self, score: &mut Score, byte: u8) -> Flow {
        let rest = self.rest();
        match byte {
            b'[' => return self.scan_bracket(score),
            b'{' => self.take_comment(score, 1, "}"),
            b'/' if rest.starts_with("/*") => self.take_comment(score, 2, "*/"),
            b';' if !self.game.is_tagged && self.holds_only_moves(self.at + 1) => _ = self.take(1),
            b';' => {
                let span = self.take(self.line_end() - self.at);
                score.push(Kind::Comment, span.start + 1..span.end);
            }
            b'%' if self.starts_line => _ = self.take(self.line_end() - self.at),
            _ => {
                let is_mark = |_: &_| !(self.game.expects_move && byte == b'N');
                if let Some((glyph, length)) = marks::glyph(rest).filter(is_mark) {
                    let span = self.take(length);
                    glyph
                        .into_iter()
                        .for_each(|glyph| score.push(Kind::Glyph(glyph), span.clone()));
                } else if let Some((outcome, length)) = marks::result(rest) {
                    self.take_result(score, outcome, length);
                } else if let Some(number) = marks::number(rest) {
                    return self.take_number(score, number);
                } else if let Some(bracket) =
                    ["(", "（"].into_iter().find(|bracket| rest.starts_with(bracket))
                {
                    return self.open_variation(score, bracket.len());
                } else if let Some(bracket) =
                    [")", "）"].into_iter().find(|bracket| rest.starts_with(bracket))
                {
                    let span = self.take(bracket.len());
                    score.close(span);
                    self.game.expects_move = false;
                } else if rest.starts_with(marks::is_dot) {
                    self.take(marks::run(rest, marks::is_dot));
                    self.take_ellipsis(score);
                } else if marks::aside(rest).is_some() {
                    return self.scan_aside(score);
                } else {
                    return self.scan_word(score);
                }
            }
        }
        GO_ON
    }

    fn open_variation(&mut self, score: &mut Score, length: usize) -> Flow {
        if self.game.has_ended || score.moves == 0 && !self.game.is_tagged {
            return self.scan_prose(score);
        }
        self.game.handover = None;
        let span = self.take(length);
        score.open(span);
        if score.refusal.is_some() && self.game.is_tagged {
            let rest = self.rest().as_bytes();
            self.take(super::first_cut(rest).unwrap_or(rest.len()));
            self.game.has_ended = true;
        }
        GO_ON
    }

    fn take_result(&mut self, score: &mut Score, outcome: Outcome, length: usize) {
        let span = self.take(length);
        let closes_variation = self.rest().trim_start().starts_with([')', '{', '（', '(', '）']);
        let is_heading =
            score.moves == 0 && !self.game.is_tagged && score.tags.get("FEN").is_none();
        if score.depth() > 0 && closes_variation || score.ending.is_some() || is_heading {
            if outcome != Outcome::Unknown && score.ending != Some(outcome) {
                score.push(Kind::Comment, span);
            }
        } else if !self.is_query {
            (score.ending, self.game.has_ended) = (Some(outcome), true);
            self.game.expects_move = false;
            self.game.handover = None;
        }
    }

    /// A comment that is never closed ends where a line starts with a tag pair.
    pub fn take_comment(&mut self, score: &mut Score, opener: usize, closer: &str) {
        let start = self.take(opener).end;
        let bytes = self.rest().as_bytes();
        let closes = |at: usize| bytes[at..].starts_with(closer.as_bytes());
        let starts_game =
            |at: usize| bytes[at] <= b'\r' && tag_pair::starts_with_tag(&bytes[at + 1..]);
        let end = memchr3_iter(closer.as_bytes()[0], b'\n', b'\r', bytes)
            .find(|&at| closes(at) || starts_game(at));
        let is_closed = end.is_some_and(closes);
        let span = self.take(end.unwrap_or(bytes.len()));
        score.push(Kind::Comment, span);
        if is_closed {
            self.take(closer.len());
        } else {
            score.fault(start, "a comment is never closed");
            self.game.has_ended = true;
        }
    }

    fn scan_bracket(&mut self, score: &mut Score) -> Flow {
        let Some(pair) = tag_pair::read(self.rest()) else { return self.scan_aside(score) };
        let is_first_again = || {
            score.tags.len() > 1 && score.tags.iter().next().is_some_and(|tag| tag.0 == pair.name)
        };
        let is_repeat = score.tags.get(pair.name).is_some()
            && (self.starts_paragraph || pair.name == "FEN" || is_first_again());
        if score.moves > 0 || self.game.has_ended || self.game.number > 0 || is_repeat {
            let has_heading = !self.game.late_headers.is_empty();
            return if has_heading { self.hand_over(score) } else { ControlFlow::Break(()) };
        }
        if score.tags.len() < Tags::LIMIT {
            score.tags.push(pair.name, &pair.value);
        } else {
            score.refusal.get_or_insert_with(|| format!("it has more than {} tags", Tags::LIMIT));
        }
        self.game.is_tagged = true;
        self.game.prose = None;
        self.take(pair.length);
        GO_ON
    }
}
