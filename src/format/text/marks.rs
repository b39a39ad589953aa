//! Recognises what stands between moves: separators, times and notes in brackets, results, and
//! glyphs such as `!?`.

use crate::notation::{Written, narrow};
use crate::record::Outcome;

pub(super) fn is_separator(character: char) -> bool {
    character.is_whitespace()
        || character.is_control()
        || matches!(
            character,
            ',' | '，'
                | '、'
                | '；'
                | '。'
                | '|'
                | '→'
                | '"'
                | '\u{feff}'
                | '\u{200b}'
                | '\u{fe0e}'
                | '\u{fe0f}'
        )
}

/// The length of the run of characters with which a text starts.
pub(super) fn run(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.find(|character| !belongs(character)).unwrap_or(text.len())
}

pub(super) fn is_dot(character: char) -> bool {
    matches!(character, '.' | '．' | '…' | '·' | '⋯')
}

pub(super) fn is_word_end(rest: &str) -> bool {
    rest.chars().next().is_none_or(|next| is_separator(next) || "(){}[;$（）<".contains(next))
}

pub(super) fn is_line_end(rest: &str) -> bool {
    rest.is_empty() || rest.starts_with(['\r', '\n'])
}

/// The length of the filler with which a text starts: markup, a dash, or a side's name such as
/// `红：`.
fn filler(text: &str) -> Option<usize> {
    const MARKUP: [&str; 10] = [
        "&nbsp;", "<br>", "<br/>", "<br />", "<p>", "</p>", "<html>", "</html>", "<body>",
        "</body>",
    ];
    let before_move = |lead: &&&str| {
        text.strip_prefix(**lead).is_some_and(|rest| {
            !rest.is_empty() && !rest.as_bytes()[0].is_ascii() && Written::read(rest).is_some()
        })
    };
    let leads = ["-", "—", "红：", "黑：", "紅：", "红:", "黑:", "紅:", "红方：", "黑方："];
    MARKUP
        .iter()
        .find(|tag| text.starts_with(**tag))
        .or_else(|| leads.iter().find(before_move))
        .map(|found| found.len())
}

/// The length of the ruled line, such as `=====`, with which a text starts.
pub(super) fn rule(text: &str) -> Option<usize> {
    let length = run(text, |c| "=-_*~#—─━>".contains(c));
    (length > 0 && is_word_end(&text[length..])).then_some(length)
}

/// The length of a `.wxf` file's `DIAG{ #4 RED }`, which asks for a diagram and holds no set-up.
pub(super) fn diagram_request(text: &str) -> Option<usize> {
    let inside = text.strip_prefix("DIAG{")?;
    let (request, _) = inside[..inside.floor_char_boundary(64)].split_once('}')?;
    let is_known = |word: &str| word.starts_with('#') || matches!(word, "RED" | "BLACK");
    request.split_whitespace().all(is_known).then_some("DIAG{}".len() + request.len())
}

/// The length of a note that needs no braces: a time such as `00:05`, or words in other brackets.
pub(super) fn aside(text: &str) -> Option<usize> {
    let look = &text[..text.floor_char_boundary(400)];
    let closer = match look.chars().next()? {
        '[' => ']',
        '【' => '】',
        '｛' => '｝',
        '〔' => '〕',
        '［' => '］',
        '0'..='9' => {
            let time = &look[..run(look, |c| c.is_ascii_digit() || c == ':')];
            return time
                .rsplit_once(':')
                .filter(|(_, seconds)| seconds.len() == 2)
                .map(|_| time.len());
        }
        _ => return None,
    };
    look.find([closer, '\r', '\n'])
        .filter(|&end| look[end..].starts_with(closer))
        .map(|end| end + closer.len_utf8())
}

/// Reads the result with which a text starts. Words must end their line, or they are prose.
pub(super) fn result(text: &str) -> Option<(Outcome, usize)> {
    let mut standard = Outcome::ALL.into_iter();
    if let Some(outcome) =
        standard.find(|outcome| text.strip_prefix(outcome.token()).is_some_and(is_word_end))
    {
        return Some((outcome, outcome.token().len()));
    }
    let short = &text[..text.floor_char_boundary(24)];
    if let Some((words, _)) = short.strip_prefix('（').and_then(|inner| inner.split_once('）')) {
        let length = words.len() + "（）".len();
        let is_last = is_line_end(text[length..].trim_start_matches(' '));
        return Outcome::parse(words).filter(|_| is_last).map(|outcome| (outcome, length));
    }
    let word = &short[..run(short, |c| !is_separator(c) && !"(){}[;（）".contains(c))];
    let ends_line = || is_line_end(text[word.len()..].trim_start_matches([' ', '\t', '。', '　']));
    let is_plain = word.chars().all(|c| narrow(c).is_ascii() || c == '½') && !word.contains('2')
        || word.contains('/');
    let outcome = Outcome::parse(word).filter(|_| is_plain || ends_line());
    outcome.map(|outcome| (outcome, word.len())).or_else(|| {
        let spaced = ["1 - 0", "0 - 1", "1/2 - 1/2", "½ - ½"]
            .into_iter()
            .find(|spaced| text.starts_with(spaced))?;
        Some((Outcome::parse(spaced)?, spaced.len()))
    })
}

/// Each mark with the number of its glyph, the longest first. Marks with 0, such as a check sign,
/// are dropped.
#[rustfmt::skip]
const MARKS: &[(&str, u8)] = &[
    ("e.p.", 0), ("e.p", 0), ("ep", 0), ("(ep)", 0), ("(e.p.)", 0), ("ch", 0), ("mate", 0),
    ("+/-", 16), ("-/+", 17), ("+/=", 14), ("=/+", 15), ("+--", 20), ("--+", 21),
    ("+-", 18), ("-+", 19), ("+=", 14), ("=+", 15), ("=", 10), ("∞", 13), ("~", 13),
    ("⩲", 14), ("⩱", 15), ("±", 16), ("∓", 17), ("□", 7), ("N", 146), ("TN", 146),
    ("‼", 3), ("⁇", 4), ("⁉", 5), ("⁈", 6), ("++", 0), ("+", 0), ("#", 0),
];

/// Reads a glyph, as `$14`, `!?` or `+-`, or a mark that adds nothing, which gives `None`.
pub(super) fn glyph(text: &str) -> Option<(Option<u8>, usize)> {
    if let Some(number) = text.strip_prefix('$') {
        let digits = run(number, |c| c.is_ascii_digit());
        return Some((Some(number[..digits].parse().ok()?), digits + 1));
    }
    if !text.starts_with(['(', ')'])
        && let Some(length) = filler(text)
    {
        return Some((None, length));
    }
    let length = run(text, |c| matches!(narrow(c), '!' | '?'));
    let mut signs = text[..length].chars().map(narrow);
    let glyph = match (signs.next(), signs.next()) {
        (Some('!'), None) => 1,
        (Some(_), None) => 2,
        (Some('!'), Some('!')) => 3,
        (Some('?'), Some('?')) => 4,
        (Some('!'), _) => 5,
        (Some(_), _) => 6,
        (None, _) if text.starts_with(|first: char| first.is_ascii_digit() || first == ')') => {
            return None;
        }
        (None, _) if text.starts_with('(') && !text.starts_with("(e") => return None,
        (None, _) => {
            let ends =
                |rest: &str| is_word_end(rest) || rest.starts_with(['!', '?', '‼', '⁇', '⁉', '⁈']);
            let &(mark, glyph) =
                MARKS.iter().find(|(mark, _)| text.strip_prefix(mark).is_some_and(ends))?;
            return Some(((glyph > 0).then_some(glyph), mark.len()));
        }
    };
    Some((Some(glyph), length))
}
