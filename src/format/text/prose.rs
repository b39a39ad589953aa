//! Words that are not move text. Prose is kept as a comment and never becomes moves; a word that
//! stands in a move's place ends the line. Move numbers tell the two apart.

use super::lines::opening;
use super::marks::{self, Number};
use super::scanner::{Flow, GO_ON, Scanner};
use super::tag_pair;
use crate::format::score::{Kind, Score};
use crate::notation::{Written, narrow};

/// How far on a move number is looked for, to see whether prose is only quoting it.
const MAX_QUOTE_GAP: usize = 400;

/// Whether a word is most likely a misspelt move: `Nf9`, `h2e`, `炮二平十`.
pub(super) fn resembles_move(word: &str) -> bool {
    let letters: Vec<char> =
        word.trim_end_matches(['+', '#', '!', '?']).chars().take(9).map(narrow).collect();
    let has = |set: &str| letters.iter().any(|&letter| set.contains(letter));
    if letters.iter().all(char::is_ascii) {
        let has_digit = letters.iter().any(char::is_ascii_digit);
        letters.len() <= 7 && has_digit && letters.first().is_some_and(char::is_ascii_alphabetic)
            || has("@") && letters.len() <= 4
    } else {
        if let [_, .., 'a'..='i', '0'..='9'] = letters[..]
            && letters.len() <= 5
        {
            return true;
        }
        let names_piece = letters
            .iter()
            .take(2)
            .any(|&letter| crate::rules::Role::from_character(letter).is_some());
        let goes = letters.get(2).is_some_and(|&third| "平进進退".contains(third));
        letters.len() <= 4
            && (names_piece || goes)
            && (has("平进進退") || has("一二三四五六七八九123456789"))
            || has("\u{fffd}") && letters.len() <= 5
    }
}

impl Scanner<'_> {
    /// A word that is no move, number, glyph or result.
    pub fn scan_word(&mut self, score: &mut Score) -> Flow {
        let rest = self.rest();
        // In `.wxf` files braces hold the moves.
        if let Some(frame) =
            ["START{", "START {", "}END", "} END", "COM"].into_iter().find(|frame| {
                rest.get(..frame.len()).is_some_and(|word| word.eq_ignore_ascii_case(frame))
                    && (*frame != "COM" || rest[3..].starts_with('{'))
            })
        {
            self.game.has_ended |= frame.ends_with("END");
            self.game.is_framed |= frame.starts_with("START");
            self.take(frame.len());
            return GO_ON;
        }
        if let Some(block) =
            ["SETUP{", "DIAG{", "VAR[", "↓"].into_iter().find(|block| rest.starts_with(block))
            && self.starts_line
        {
            let layout =
                if block == "↓" { "a grid of arrows" } else { "SETUP, DIAG or VAR blocks" };
            score.refusal = Some(format!("it is laid out with {layout}, which qiku cannot read"));
        }
        let rule = marks::run(rest, |c| "=-_*~#—─━>".contains(c));
        if rule > 0 && marks::is_word_end(&rest[rule..]) {
            self.take(rule);
            return GO_ON;
        }

        let length = marks::run(&rest[..rest.floor_char_boundary(MAX_QUOTE_GAP)], |c| {
            !marks::is_separator(c) && !"(){}（）".contains(c)
        });
        let length = length.max(rest.chars().next().map_or(0, char::len_utf8));
        let (word, after) = rest.split_at(length);
        let in_moves = !self.game.has_ended
            && (score.moves > 0 || self.game.is_tagged || self.game.expects_move);
        let is_among_moves = !self.starts_line || self.game.expects_move || self.game.is_tagged;
        let stands_alone = || opening(after).is_whole;
        let hides_move = || {
            word.is_ascii()
                && is_among_moves
                && Written::read(after.trim_start_matches(' ')).is_some()
        };
        if !self.is_query && self.is_between_a_pair(after) && !resembles_move(word) {
            let span = self.take(length);
            score.push(Kind::Comment, span);
            return GO_ON;
        }
        let is_half_a_move =
            self.game.expects_move && self.game.number > 1 && word.chars().count() == 1;
        let is_torn_tag = after.starts_with("\"]");
        let is_garbled = resembles_move(word) && (is_among_moves || stands_alone())
            || hides_move() && score.moves > 0
            || is_torn_tag
            || is_half_a_move;
        if self.is_query || in_moves && is_garbled {
            let span = self.take(length);
            score.push(Kind::UNREADABLE, span);
            self.game.plies_in_number += u32::from(score.depth() == 0);
            self.game.expects_move = false;
            return GO_ON;
        }
        self.scan_prose(score)
    }

    /// Whether a word stands between Red's move and Black's, which only the next number or the end
    /// follows. A quoted move would have the real one after it.
    fn is_between_a_pair(&self, after: &str) -> bool {
        let after = after.trim_start_matches([' ', '\t', '　']);
        let is_open = !self.starts_line
            && !self.game.has_ended
            && self.game.number > 0
            && self.game.plies_in_number == 1;
        Written::read(after).filter(|_| is_open).is_some_and(|(_, length)| {
            let next = after[length..].trim_start();
            let is_next_number = |number: Number| number.value == self.game.number + 1;
            next.is_empty()
                || marks::number(next).is_some_and(is_next_number)
                || marks::result(next).is_some()
        })
    }

    /// A note in brackets other than braces, such as `[%clk 0:01:00]` or `【好棋】`, or a time.
    pub fn scan_aside(&mut self, score: &mut Score) -> Flow {
        let is_own_line = self.starts_line && !self.game.is_tagged;
        let Some(length) = marks::aside(self.rest())
            .filter(|length| !is_own_line || self.holds_moves(self.at + length, 1))
        else {
            return self.scan_prose(score);
        };
        let span = self.take(length);
        score.push(Kind::Comment, span);
        GO_ON
    }

    /// Takes the words from here to the end of the line, or to where the moves go on.
    pub fn scan_prose(&mut self, score: &mut Score) -> Flow {
        let (start, is_own_line) = (self.at, self.starts_line);
        let game = &mut self.game;
        game.has_prose = true;
        if is_own_line
            && score.moves > 0
            && game.handover.is_none()
            && (game.has_ended || self.starts_paragraph)
        {
            game.handover = Some((start, score.items.len()));
        }
        if score.depth() == 0 && score.moves > 0 {
            game.prose.get_or_insert(score.items.len());
        }
        let may_resume = !self.game.has_ended && (!is_own_line || self.game.is_tagged);
        let (mut depth, mut previous) = (0u32, 'a');
        let rest = self.rest();
        let end = rest.char_indices().find(|&(at, character)| {
            let starts_word =
                marks::is_separator(std::mem::replace(&mut previous, character)) && at > 0;
            match character {
                '(' | '（' => depth += 1,
                ')' | '）' if depth > 0 => depth -= 1,
                ')' | '）' => return at > 0 && score.depth() > 0,
                '\r' | '\n' | '{' => return at > 0,
                '}' => return at > 0 && rest[at..].starts_with("}END"),
                '[' => return at > 0 && tag_pair::starts_with_tag(&rest.as_bytes()[at..]),
                '0'..='9' | '*' if starts_word && depth == 0 && may_resume => {
                    return self.resumes(score, &rest[at..]);
                }
                _ => (),
            }
            false
        });
        let span = self.take(end.map_or(rest.len(), |(at, _)| at));
        score.push(Kind::Comment, span);
        self.game.expects_move = false;
        GO_ON
    }

    /// Whether a text is the game's closing result, or its next move with the right number.
    fn resumes(&self, score: &Score, text: &str) -> bool {
        if let Some((_, length)) = marks::result(text) {
            return marks::is_line_end(text[length..].trim_start_matches(' '));
        }
        let Some(number) = marks::number(text).filter(|_| opening(text).moves > 0) else {
            return false;
        };
        let is_next = score.depth() > 0
            || number.value > self.game.number
            || number.value == self.game.number
                && self.game.plies_in_number < 2
                && number.is_blacks;
        let later =
            &text[number.length..text.floor_char_boundary(MAX_QUOTE_GAP).max(number.length)];
        let comes_again = || {
            later.match_indices(&text[..number.length]).any(|(at, _)| {
                later[..at].ends_with(char::is_whitespace)
                    && !later[at + number.length..].starts_with('.')
            })
        };
        is_next && !comes_again()
    }
}
