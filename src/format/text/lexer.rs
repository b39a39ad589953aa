//! Splits text into tokens: tag pairs, move numbers, moves, comments, brackets and results. Only a
//! token's own spelling decides its kind. What it means in its place is for the parser to decide.

use std::ops::Range;

use memchr::{memchr, memchr2, memchr3_iter};

use super::marks;
use super::memo::Memo;
use super::move_number::{self, Number};
use super::tag_pair::{self, TagPair};
use crate::format::scan;
use crate::notation::Written;
use crate::record::{Outcome, Unsupported};

/// The longest word that is taken in one piece.
const MAX_WORD: usize = 400;
/// How far on, and over how many braces, the end of a comment with braces inside is looked for.
const MAX_NESTED_BYTES: usize = 1 << 14;
const MAX_NESTED_BRACES: usize = 64;

pub(super) enum Token<'a> {
    Number(Number),
    Move(Written),
    Tag(TagPair<'a>),
    /// `{…}` or `/*…*/`, with the span of its words in the text.
    Comment {
        words: Range<usize>,
        is_closed: bool,
    },
    /// In PGN the start of a comment, and in a list a separator.
    Semicolon,
    /// A note in other brackets, such as `[%clk 0:01:00]` or `【好棋】`, or a time.
    Aside,
    Glyph(u8),
    Result(Outcome),
    Open,
    Close,
    Ellipsis,
    /// `START{`, after which a `.wxf` file has its moves.
    FrameStart,
    /// `}END`.
    FrameEnd,
    /// Text that is ignored: markup, a ruled line, or a check mark that stands apart from its move.
    Filler,
    /// The start of a layout that qiku cannot read.
    Layout(Unsupported),
    /// None of these.
    Word,
}

/// What a token's first byte tells of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lead {
    /// A move, or a rarer token.
    Letter,
    /// A move number too.
    Digit,
    /// Neither.
    Bracket,
    /// It may be no token at all, but a separator.
    Unsure,
}

static LEADS: [Lead; 256] = {
    let (mut leads, mut byte) = ([Lead::Unsure; 256], 0);
    while byte < 256 {
        leads[byte] = match byte as u8 {
            b'0'..=b'9' => Lead::Digit,
            b'[' | b'{' | b'(' | b')' => Lead::Bracket,
            // 0xE4 to 0xE9 begin Chinese characters, of which none is a separator.
            b'-'..=b'z' | 0xE4..=0xE9 => Lead::Letter,
            _ => Lead::Unsure,
        };
        byte += 1;
    }
    leads
};

/// A place in a text. Looking at a token does not move it; [`Lexer::take`] does.
pub(super) struct Lexer<'a> {
    pub text: &'a str,
    pub at: usize,
    /// Nothing but separators comes before `at` on its line.
    pub starts_line: bool,
    /// An empty line comes before that.
    pub starts_paragraph: bool,
    memo: Memo,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Lexer<'a> {
        let mut lexer =
            Lexer { text, at: 0, starts_line: true, starts_paragraph: true, memo: Memo::new() };
        lexer.skip_any_separators();
        lexer
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// The next byte, unless the text has ended.
    #[inline(always)]
    pub fn byte(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    /// How many bytes are left on this line.
    pub fn line_length(&self) -> usize {
        memchr2(b'\n', b'\r', self.rest().as_bytes()).unwrap_or(self.text.len() - self.at)
    }

    /// The span of the next bytes.
    #[inline(always)]
    pub fn span(&self, length: usize) -> Range<usize> {
        self.at..self.at + length
    }

    /// Moves on past some bytes, and gives their span.
    #[inline(always)]
    pub fn take(&mut self, length: usize) -> Range<usize> {
        self.starts_line = false;
        self.at += length;
        self.at - length..self.at
    }

    /// Goes to the first token of a line.
    pub fn go_to(&mut self, line_start: usize) {
        (self.at, self.starts_line) = (line_start, true);
    }

    /// Skips the separators after a token.
    pub fn skip_separators(&mut self) {
        self.next_lead();
    }

    /// Goes on to the next token, which mostly follows one space, unless the text ends first.
    #[inline(always)]
    pub fn next_lead(&mut self) -> Option<Lead> {
        let lead = |at: usize| self.text.as_bytes().get(at).map(|&byte| LEADS[usize::from(byte)]);
        match (lead(self.at)?, lead(self.at + 1)) {
            (Lead::Unsure, Some(next)) if next != Lead::Unsure && self.byte() == Some(b' ') => {
                self.at += 1;
                Some(next)
            }
            (Lead::Unsure, _) => {
                self.skip_any_separators();
                self.lead()
            }
            (lead, _) => Some(lead),
        }
    }

    #[inline(always)]
    pub fn lead(&self) -> Option<Lead> {
        self.byte().map(|byte| LEADS[usize::from(byte)])
    }

    fn skip_any_separators(&mut self) {
        let bytes = self.text.as_bytes();
        while let Some(&byte) = bytes.get(self.at) {
            match byte {
                b' ' | b',' => self.at += 1,
                // Quoted mail has `>` at the start of each line.
                b'>' if self.starts_line => self.at += 1,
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

    /// The next token and its length. The parser asks for the three kinds one by one, which keeps
    /// numbers and moves, nine tokens in ten, out of the large enum.
    pub fn token(&mut self) -> Option<(Token<'a>, usize)> {
        let (first, lead) = (self.byte()?, self.lead()?);
        Some(if let Some(number) = self.number(lead) {
            (Token::Number(number), number.length)
        } else if let Some((&written, length)) = self.written_move(lead) {
            (Token::Move(written), length)
        } else {
            self.other_token(first)
        })
    }

    /// The move number in ASCII digits that comes next.
    #[inline(always)]
    pub fn number(&self, lead: Lead) -> Option<Number> {
        if lead == Lead::Digit { move_number::read_at(self.text, self.at) } else { None }
    }

    /// The move that comes next, and its length.
    #[inline(always)]
    pub fn written_move(&mut self, lead: Lead) -> Option<(&Written, usize)> {
        if lead == Lead::Bracket { None } else { self.memo.read(self.text, self.at) }
    }

    /// The name, the value and the length of the next tag pair, if it is written in the standard
    /// way.
    #[inline(always)]
    pub fn plain_tag(&self) -> Option<(&'a str, &'a str, usize)> {
        tag_pair::read_plain(self.rest())
    }

    /// The words of the comment that comes next, if it is in braces and on one line.
    #[inline(always)]
    pub fn short_comment(&self) -> Option<Range<usize>> {
        let words = self.text.as_bytes()[self.at..].strip_prefix(b"{")?;
        let length = scan::find([b'}', b'{', b'\n', b'\r'], words)?;
        (words[length] == b'}').then(|| self.at + 1..self.at + 1 + length)
    }

    /// The next token and its length, once it is known not to be a move number or a move.
    #[inline(always)]
    pub fn other_token(&self, first: u8) -> (Token<'a>, usize) {
        let rest = self.rest();
        match first {
            b'[' => match tag_pair::read(rest) {
                Some((pair, length)) => (Token::Tag(pair), length),
                None => marks::aside(rest).map_or_else(|| self.word(), |end| (Token::Aside, end)),
            },
            b'{' => self.comment("{", "}"),
            b'/' if rest.starts_with("/*") => self.comment("/*", "*/"),
            b';' => (Token::Semicolon, 1),
            b'%' if self.starts_line => (Token::Filler, self.line_length()),
            _ => self.mark().unwrap_or_else(|| self.word()),
        }
    }

    fn mark(&self) -> Option<(Token<'a>, usize)> {
        let rest = self.rest();
        let first = rest.chars().next()?;
        Some(if let Some((glyph, length)) = marks::glyph(rest) {
            (glyph.map_or(Token::Filler, Token::Glyph), length)
        } else if let Some((outcome, length)) = marks::result(rest) {
            (Token::Result(outcome), length)
        } else if let Some(number) = move_number::read(rest) {
            (Token::Number(number), number.length)
        } else if matches!(first, '(' | '（') {
            (Token::Open, first.len_utf8())
        } else if matches!(first, ')' | '）') {
            (Token::Close, first.len_utf8())
        } else if marks::is_dot(first) {
            (Token::Ellipsis, marks::run(rest, marks::is_dot))
        } else if let Some(length) = marks::aside(rest) {
            (Token::Aside, length)
        } else if let Some(length) = marks::rule(rest) {
            (Token::Filler, length)
        } else {
            self.block()?
        })
    }

    /// The words that frame the parts of a `.wxf` file, and the arrows of a drawn tree.
    fn block(&self) -> Option<(Token<'a>, usize)> {
        let rest = self.rest();
        let length_of = |spellings: &[&str]| {
            let comes = |word: &&&str| {
                rest.get(..word.len()).is_some_and(|next| next.eq_ignore_ascii_case(word))
            };
            spellings.iter().find(comes).map(|word| word.len())
        };
        Some(if let Some(length) = length_of(&["START{", "START {"]) {
            (Token::FrameStart, length)
        } else if let Some(length) = length_of(&["}END", "} END"]) {
            (Token::FrameEnd, length)
        } else if length_of(&["COM{"]).is_some() {
            (Token::Filler, "COM".len())
        } else if let Some(length) = marks::diagram_request(rest) {
            (Token::Filler, length)
        } else if self.starts_line
            && ["SETUP{", "DIAG{", "VAR["].iter().any(|word| rest.starts_with(word))
        {
            (Token::Layout(Unsupported::WxfBlocks), self.word_length())
        } else if self.starts_line && rest.starts_with('↓') {
            (Token::Layout(Unsupported::ArrowGrid), self.word_length())
        } else {
            return None;
        })
    }

    fn word(&self) -> (Token<'a>, usize) {
        (Token::Word, self.word_length())
    }

    /// The length of what comes before the next separator or bracket, and at least a character.
    pub fn word_length(&self) -> usize {
        let rest = self.rest();
        let look = &rest[..rest.floor_char_boundary(MAX_WORD)];
        let length = marks::run(look, |c| !marks::is_separator(c) && !"(){}（）".contains(c));
        length.max(rest.ceil_char_boundary(1))
    }

    /// A comment that is never closed ends where a line starts with a tag pair.
    #[inline(always)]
    fn comment(&self, opener: &str, closer: &str) -> (Token<'a>, usize) {
        let start = self.at + opener.len();
        let bytes = &self.text.as_bytes()[start..];
        let closes = |at: usize| bytes[at..].starts_with(closer.as_bytes());
        let end = memchr3_iter(closer.as_bytes()[0], b'\n', b'\r', bytes)
            .find(|&at| closes(at) || starts_game(&bytes[at..]));
        let is_closed = end.is_some_and(closes);
        let mut end = end.unwrap_or(bytes.len());
        if is_closed && opener == "{" && memchr(b'{', &bytes[..end]).is_some() {
            end = matching_brace(bytes).unwrap_or(end);
        }
        let length = opener.len() + end + if is_closed { closer.len() } else { 0 };
        (Token::Comment { words: start..start + end, is_closed }, length)
    }
}

/// Whether some bytes are a line's end and then a tag pair.
fn starts_game(bytes: &[u8]) -> bool {
    matches!(bytes, [b'\n' | b'\r', line @ ..] if tag_pair::starts_with_tag(line))
}

/// The end of a comment that has pairs of braces inside it, as in `{see {12} below}`. `None` if the
/// braces do not pair up: the comment then ends at its first `}`, as PGN says.
#[cold]
fn matching_brace(comment: &[u8]) -> Option<usize> {
    let look = &comment[..comment.len().min(MAX_NESTED_BYTES)];
    let mut depth = 0;
    for at in memchr::memchr2_iter(b'{', b'}', look).take(MAX_NESTED_BRACES) {
        match &look[at..] {
            [b'{', ..] => depth += 1,
            [_, b'E', b'N', b'D', ..] => return None,
            _ if depth > 0 => depth -= 1,
            _ => {
                let mut line_ends = memchr::memchr2_iter(b'\n', b'\r', &look[..at]);
                return (!line_ends.any(|end| starts_game(&look[end..]))).then_some(at);
            }
        }
    }
    None
}
