//! Splits text into games, and fills a scoresheet with each game's tags, moves and notes. It takes
//! tokens from the lexer, and decides where one game ends and the next begins.

use std::cell::Cell;
use std::ops::ControlFlow;

use super::boundaries::first_cut;
use super::branches;
use super::draft::{Draft, Phase, ScoreLayout};
use super::fen_line::FenLine;
use super::glance::{MAX_LOOK, holds_moves};
use super::lexer::{Lead, Lexer, Token};
use super::lines::{self, Line};
use super::move_number::Number;
use super::passing::{self, TagTest};
use super::prose::{self, WordKind};
use crate::format::headers::Header;
use crate::format::scoresheet::{Item, Kind};
use crate::notation::{MoveError, Written};
use crate::record::{Outcome, Problem, ProblemKind, Unsupported};
use crate::rules::Fen;

/// `Break` ends the game. The lexer is then where the next one starts.
type Flow = ControlFlow<()>;
const GO_ON: Flow = ControlFlow::Continue(());

pub(super) struct Parser<'a> {
    lexer: Lexer<'a>,
    draft: Draft<'a>,
    pub is_wanted: Option<TagTest<'a>>,
}

thread_local! {
    /// Kept between files, as most hold a single game.
    static SPARE: Cell<Vec<Item>> = const { Cell::new(Vec::new()) };
}

impl Drop for Parser<'_> {
    fn drop(&mut self) {
        SPARE.set(std::mem::take(&mut self.draft.sheet.items));
    }
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str) -> Parser<'a> {
        let mut draft = Draft::default();
        draft.sheet.items = SPARE.take();
        Parser { lexer: Lexer::new(text), draft, is_wanted: None }
    }

    /// Reads the next game. Text with nothing of a game in it is passed over.
    pub fn next_game(&mut self) -> Option<&mut Draft<'a>> {
        while self.lexer.byte().is_some() {
            self.draft.restart(self.lexer.at);
            self.take_tokens();
            self.draft.finish(self.lexer.text, self.lexer.at);
            if self.draft.is_game() {
                return Some(&mut self.draft);
            }
        }
        None
    }

    #[inline(never)]
    fn take_tokens(&mut self) {
        let mut next = self.lexer.lead();
        while let Some(lead) = next {
            if self.take_token(lead).is_break() {
                return;
            }
            next = self.lexer.next_lead();
        }
        if self.draft.is_cut_off(self.lexer.text) {
            self.draft.sheet.fault(self.lexer.at, Problem::new(ProblemKind::StopsInsideGame));
        }
    }

    #[inline(always)]
    fn take_token(&mut self, lead: Lead) -> Flow {
        if self.lexer.starts_line
            && (!self.draft.is_tagged() || self.draft.has_ended())
            && !matches!(self.lexer.byte(), Some(b'[' | b'{' | b'('))
            && let Some(flow) = self.take_line()
        {
            flow
        } else if let Some(number) = self.lexer.number(lead) {
            self.take_number(number)
        } else if let (at, Some((written, length))) = (self.lexer.at, self.lexer.written_move(lead))
        {
            if self.draft.phase != Phase::Moves {
                return self.take_first_move(lead);
            }
            self.draft.add_move(written, at..at + length);
            self.lexer.take(length);
            GO_ON
        } else if let Some(words) = self.lexer.short_comment() {
            // Online games have a clock after every move.
            self.lexer.take(words.len() + "{}".len());
            self.draft.sheet.push(Kind::Comment, words);
            GO_ON
        } else if self.lexer.byte() == Some(b'[') {
            self.take_bracket()
        } else {
            self.take_other()
        }
    }

    #[inline(never)]
    fn take_bracket(&mut self) -> Flow {
        match self.lexer.plain_tag() {
            Some((name, value, length)) => self.take_tag(name, value, length),
            None => self.take_other(),
        }
    }

    #[inline(never)]
    fn take_other(&mut self) -> Flow {
        let first = self.lexer.byte().unwrap_or_default();
        let (token, length) = self.lexer.other_token(first);
        let draft = &mut self.draft;
        match token {
            Token::Number(number) => return self.take_number(number),
            Token::Move(written) => return self.take_move(written, length),
            Token::Tag(pair) => return self.take_tag(pair.name, &pair.value, length),
            Token::Open => return self.open_variation(length),
            Token::Result(outcome) => return self.take_result(outcome, length),
            Token::Word => return self.take_word(length),
            // A `?` where a move is due is a garbled move, not a glyph.
            Token::Glyph(_) if draft.expects_move && first != b'$' && draft.is_in_main_line() => {
                return self.take_word(length);
            }
            Token::Glyph(glyph) => draft.sheet.push(Kind::Glyph(glyph), self.lexer.span(length)),
            Token::Comment { words, is_closed } => {
                if !is_closed {
                    draft.sheet.fault(words.start, Problem::new(ProblemKind::UnclosedComment));
                    draft.phase = Phase::Ended;
                }
                draft.sheet.push(Kind::Comment, words);
            }
            Token::Semicolon if draft.is_tagged() || !holds_moves(self.lexer.rest(), 0) => {
                self.lexer.take(length);
                draft.sheet.push(Kind::Comment, self.lexer.take(self.lexer.line_length()));
                return GO_ON;
            }
            Token::Aside => {
                let is_own_line = self.lexer.starts_line && !draft.is_tagged();
                if is_own_line && !holds_moves(&self.lexer.rest()[length..], 1) {
                    return self.take_prose();
                }
                draft.sheet.push(Kind::Comment, self.lexer.span(length));
            }
            Token::Close => draft.close_variation(self.lexer.span(length)),
            Token::Ellipsis => draft.add_ellipsis(),
            Token::FrameStart if !draft.is_tagged() => draft.form = ScoreLayout::Framed,
            Token::FrameEnd => draft.phase = Phase::Ended,
            Token::Layout(layout) => draft.sheet.refuse(layout),
            Token::Filler | Token::Semicolon | Token::FrameStart => (),
        }
        self.lexer.take(length);
        GO_ON
    }

    /// Ends the game. Lines that were marked as a possible heading become the start of the next
    /// game.
    fn hand_over(&mut self) -> Flow {
        if self.draft.is_in_main_line()
            && let Some(heading) = self.draft.next_heading.take()
        {
            self.draft.sheet.items.truncate(heading.items);
            self.lexer.go_to(heading.offset);
        }
        ControlFlow::Break(())
    }

    /// Takes the move that comes next, where the moves have not begun or have broken off.
    #[inline(never)]
    fn take_first_move(&mut self, lead: Lead) -> Flow {
        match self.lexer.written_move(lead) {
            Some((&written, length)) => self.take_move(written, length),
            None => self.take_other(),
        }
    }

    /// Takes a move in any phase of the game.
    #[inline(never)]
    fn take_move(&mut self, written: Written, length: usize) -> Flow {
        if self.draft.phase != Phase::Moves
            && let Some(flow) = self.weigh_move()
        {
            return flow;
        }
        self.draft.add_move(&written, self.lexer.take(length));
        GO_ON
    }

    /// Handles a move after a result or a header, where it may be part of prose or begin the next
    /// game. `None` if it simply continues this game.
    #[inline(never)]
    fn weigh_move(&mut self) -> Option<Flow> {
        let draft = &mut self.draft;
        if draft.has_ended() && !self.lexer.starts_line && !holds_moves(self.lexer.rest(), 2) {
            Some(self.take_prose())
        } else if draft.has_ended() || draft.numbering.current == 0 && draft.has_late_headers() {
            Some(self.hand_over())
        } else {
            draft.resume();
            None
        }
    }

    #[inline(always)]
    fn take_number(&mut self, number: Number) -> Flow {
        let draft = &self.draft;
        let is_in_doubt =
            draft.phase != Phase::Moves || draft.numbering.prose.is_some() || number.value <= 1;
        if is_in_doubt
            && draft.is_in_main_line()
            && let Some(flow) = self.weigh_number(number)
        {
            return flow;
        }
        self.draft.add_number(number, self.lexer.take(number.length));
        GO_ON
    }

    /// Handles a main-line move number that is not the expected one. It may be part of prose, begin
    /// a new game, or show that the score is damaged. `None` if it simply continues this game.
    #[cold]
    fn weigh_number(&mut self, number: Number) -> Option<Flow> {
        let (draft, numbering) = (&self.draft, &self.draft.numbering);
        let after = &self.lexer.rest()[number.length..];
        let is_sure = !draft.has_ended()
            && (draft.is_tagged() && numbering.prose.is_none()
                || numbering.is_due(number)
                || holds_moves(after, 0));
        if !is_sure && !prose::may_start_with_move(after) {
            return Some(self.take_prose());
        }
        let restarts = number.value == 1
            && draft.main_moves >= 2
            && self.lexer.starts_line
            && !draft.branches.is_open();
        if draft.has_ended() || restarts && (!number.is_blacks || draft.has_late_headers()) {
            return Some(self.hand_over());
        }
        if numbering.prose.is_some() && numbering.is_past(number) {
            // A whole line of moves has come twice. It is unknown which copy the game continues, so
            // it is damaged.
            let is_line = self.lexer.starts_line && holds_moves(self.lexer.rest(), 1);
            return Some(if is_line {
                self.stop_at(number, MoveError::Repeated)
            } else {
                self.take_prose()
            });
        }
        let has_start = draft.is_tagged() || draft.branches.is_open() || draft.has_fen();
        if numbering.current == 0 && number.value > 1 && !draft.has_moves() && !has_start {
            return Some(self.stop_at(number, MoveError::MidGame));
        }
        None
    }

    /// Ends the main line at a number.
    fn stop_at(&mut self, number: Number, error: MoveError) -> Flow {
        let draft = &mut self.draft;
        draft.sheet.push(Kind::Garbled(error), self.lexer.take(number.length));
        (draft.numbering.current, draft.numbering.prose) = (number.value, None);
        draft.resume();
        GO_ON
    }

    #[inline(always)]
    fn take_tag(&mut self, name: &str, value: &str, length: usize) -> Flow {
        let draft = &mut self.draft;
        let tags = &draft.sheet.tags;
        let is_first_again =
            || tags.len() > 1 && tags.iter().next().is_some_and(|(first, _)| first == name);
        let is_repeat = tags.get(name).is_some()
            && (self.lexer.starts_paragraph || name == "FEN" || is_first_again());
        if draft.phase != Phase::Heading || draft.numbering.current > 0 || is_repeat {
            return if draft.has_late_headers() {
                self.hand_over()
            } else {
                ControlFlow::Break(())
            };
        }
        draft.sheet.tag(name, value);
        draft.form = ScoreLayout::Tagged;
        self.lexer.take(length);
        if let Some(is_wanted) = self.is_wanted
            && let Some(moves) =
                passing::unwanted_moves(&draft.sheet.tags, self.lexer.rest().as_bytes(), is_wanted)
        {
            (draft.is_unwanted, draft.phase) = (true, Phase::Ended);
            self.lexer.go_to(self.lexer.at + moves);
            return ControlFlow::Break(());
        }
        GO_ON
    }

    fn open_variation(&mut self, length: usize) -> Flow {
        let (lexer, draft) = (&mut self.lexer, &mut self.draft);
        if draft.has_ended() || !draft.has_moves() && !draft.is_tagged() {
            return self.take_prose();
        }
        let bracket = lexer.take(length);
        if let Some(remark) = prose::remark_length(lexer.rest()) {
            draft.sheet.push(Kind::Comment, lexer.take(remark));
            lexer.take(lexer.rest().ceil_char_boundary(1));
            return GO_ON;
        }
        if draft.phase == Phase::Interlude {
            draft.resume();
        }
        draft.sheet.open(bracket);
        if draft.sheet.refusal.is_some() && draft.is_tagged() {
            let rest = lexer.rest().as_bytes();
            lexer.take(first_cut(rest).unwrap_or(rest.len()));
            draft.phase = Phase::Ended;
        }
        GO_ON
    }

    fn take_result(&mut self, outcome: Outcome, length: usize) -> Flow {
        let span = self.lexer.take(length);
        let draft = &mut self.draft;
        let closes_variation = !draft.is_in_main_line()
            && self.lexer.rest().trim_start().starts_with([')', '{', '（', '(', '）']);
        let is_in_title = !draft.has_moves() && !draft.is_tagged() && !draft.has_fen();
        if !closes_variation && !is_in_title && draft.sheet.ending.is_none() {
            draft.end(outcome);
        } else if outcome != Outcome::Unknown && draft.sheet.ending != Some(outcome) {
            draft.sheet.push(Kind::Comment, span);
        }
        GO_ON
    }

    fn take_word(&mut self, length: usize) -> Flow {
        match prose::judge_word(&self.lexer, length, &self.draft) {
            WordKind::Garbled => self.draft.add_garbled(self.lexer.take(length)),
            WordKind::Remark => self.draft.sheet.push(Kind::Comment, self.lexer.take(length)),
            WordKind::Prose => return self.take_prose(),
        }
        GO_ON
    }

    fn take_prose(&mut self) -> Flow {
        let (lexer, draft) = (&mut self.lexer, &mut self.draft);
        if lexer.starts_line && draft.has_moves() && (draft.has_ended() || lexer.starts_paragraph) {
            draft.pause(lexer.at);
        }
        let length = prose::length(lexer, draft);
        let may_be_move = draft.numbering.is_half_full()
            && draft.numbering.prose.is_none()
            && prose::is_lost_move(
                &lexer.rest()[..length],
                !lexer.starts_line || draft.is_tagged(),
            );
        draft.add_prose(lexer.take(length));
        draft.numbering.prose_may_be_move |= may_be_move && draft.numbering.prose.is_some();
        GO_ON
    }

    /// Takes the line that starts here, unless it is to be read token by token.
    #[inline(never)]
    fn take_line(&mut self) -> Option<Flow> {
        let line = lines::first(self.lexer.rest());
        Some(match lines::judge(line, &self.draft) {
            Line::Tokens => return None,
            Line::Prose => self.take_prose(),
            Line::Headers(headers) => self.take_headers(line, headers),
            Line::Branch(title) => self.start_branch(title, line.len()),
            Line::Position(_) | Line::Label { .. } if self.draft.phase != Phase::Heading => {
                self.hand_over()
            }
            Line::Position(_) if self.draft.has_fen() => self.hand_over(),
            Line::Position(position) => self.take_position(&position),
            Line::Label { title, length } => {
                self.draft.sheet.tag_if_filled("Title", title);
                self.draft.form = ScoreLayout::Labelled;
                self.lexer.take(length);
                GO_ON
            }
        })
    }

    fn take_position(&mut self, position: &FenLine<'_>) -> Flow {
        let sheet = &mut self.draft.sheet;
        sheet.tag_if_filled("FEN", position.fen.unwrap_or_default());
        sheet.tag_if_filled("Title", position.label);
        for (name, value) in position.tags() {
            sheet.tag(name, value);
        }
        self.lexer.take(position.length);
        GO_ON
    }

    fn take_headers(&mut self, line: &str, headers: Vec<Header<'a>>) -> Flow {
        let draft = &mut self.draft;
        let first = headers[0].name;
        let is_repeat = draft.sheet.tags.get(first).is_some();
        // A result right after the moves ends this game, and is not a header of the next.
        let stands_apart =
            draft.has_late_headers() || draft.has_ended() && self.lexer.starts_paragraph;
        let is_own_result = first == "Result" && !is_repeat && !stands_apart;
        if draft.phase == Phase::Heading || is_own_result {
            if first == "FEN" && is_repeat {
                return ControlFlow::Break(());
            }
            for Header { name, value } in headers {
                if name == "FEN" && value.is_empty() && line.contains("初始") {
                    draft.sheet.refuse(Unsupported::Diagram);
                }
                draft.sheet.tag_if_filled(name, value);
            }
            self.lexer.take(line.len());
            return GO_ON;
        }
        // Prose before the next game's first header is more likely a closing comment on this game
        // than a title.
        if !draft.has_late_headers() {
            draft.next_heading = None;
        }
        draft.pause(self.lexer.at).headers.extend(headers);
        if draft.has_ended() && (first == "FEN" || is_repeat) {
            return self.hand_over();
        }
        draft.sheet.push(Kind::Comment, self.lexer.take(line.len()));
        GO_ON
    }

    fn start_branch(&mut self, title: branches::Title<'_>, length: usize) -> Flow {
        self.draft.start_branch(title);
        self.lexer.take(length);
        // A FEN after a branch's heading repeats the position from which the branch starts, so it
        // is skipped.
        let rest = self.lexer.rest().trim_start();
        let look = &rest[..rest.floor_char_boundary(MAX_LOOK)];
        if let Some((fen, _)) = look.strip_prefix('{').and_then(|inside| inside.split_once('}'))
            && Fen::parse(fen).is_ok()
        {
            self.lexer.take(self.lexer.rest().len() - rest.len() + fen.len() + "{}".len());
        }
        GO_ON
    }
}
