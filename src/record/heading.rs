//! Reads players, result and date from a Chinese heading, such as `廣東 甲（先勝）河北 乙`, `20050301甲胜乙` or
//! `2003年…`.
//!
//! The titles of studies have the same shape: `马兵胜单象` is "horse and pawn beat one elephant". So a
//! heading gives players only if both halves are plainly names.

use super::fold::{fold, is_han, simplify};
use super::name::{ChineseName, is_team};
use super::{Date, Outcome};
use crate::notation::narrow;

/// The words of endings' titles. Several are surnames too, but no name has only these.
const ENDING_WORDS: &str = "车马炮兵卒士仕象相帅将单双缺全高低底巧例必难守官局残方红黑先正和胜";

/// Words of openings' names. 对 stands between two openings as often as between two players.
const OPENING_WORDS: [&str; 14] = [
    "炮", "卒", "屏风", "反宫", "单提", "飞象", "飞相", "起马", "仙人", "盘河", "过河", "巡河",
    "直车", "横车",
];

/// Masters whose names end in 红. After any other name, the 红 of 红先 means "Red moves first" and is
/// no part of the name.
const NAMES_ENDING_IN_RED: [&str; 3] = ["徐天红", "温满红", "项阳红"];

/// Who played, Red first, and how it ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pairing<'a> {
    pub players: [&'a str; 2],
    pub result: Outcome,
}

/// The words between two players' names.
struct ResultWords<'a> {
    before: &'a str,
    after: &'a str,
    result: Outcome,
    /// It says 先 or stands in brackets, which no name does.
    is_marked: bool,
}

/// The run of characters with which a text starts.
fn leading(text: &str, belongs: impl Fn(char) -> bool) -> &str {
    &text[..text.len() - text.trim_start_matches(belongs).len()]
}

fn trailing(text: &str, belongs: impl Fn(char) -> bool) -> &str {
    &text[text.trim_end_matches(belongs).len()..]
}

fn is_word_character(character: char) -> bool {
    is_han(character) || character.is_whitespace() || "“”".contains(character)
}

fn verdicts(heading: &str) -> impl Iterator<Item = ResultWords<'_>> {
    heading.char_indices().filter_map(|(at, character)| {
        let result = match character {
            '胜' | '勝' => Outcome::RedWon,
            '负' | '負' => Outcome::BlackWon,
            '和' => Outcome::Draw,
            '对' | '對' => Outcome::Unknown,
            _ => return None,
        };
        let whole = heading[..at].trim_end();
        let before = whole.strip_suffix('先').unwrap_or(whole).trim_end();
        let before = before
            .strip_suffix(['红', '紅'])
            .filter(|rest| before != whole || rest.ends_with([' ', '(', '（']))
            .filter(|_| !NAMES_ENDING_IN_RED.iter().any(|name| fold(before).ends_with(name)))
            .unwrap_or(before);
        let before = before.trim_end_matches([' ', '　', '(', '（']);
        let after = heading[at + character.len_utf8()..].trim_start_matches([' ', '　', ')', '）']);
        Some(ResultWords { before, after, result, is_marked: before != whole })
    })
}

/// The person's name with which some words end, without the team.
fn name_ending(words: &str, is_marked: bool) -> Option<&str> {
    let folded = fold(words);
    let mut name = ChineseName::new(&folded);
    if !name.is_personal() {
        // A heading may have the event or an unknown team straight before the name, with no space.
        // A tag does not.
        name = name.personal_ending().unwrap_or(name);
    }
    let length = name.person().chars().count();
    let last_word = folded.split_whitespace().next_back().unwrap_or_default();
    if OPENING_WORDS.iter().any(|word| last_word.contains(word)) {
        return None;
    }
    let is_plausible =
        name.is_personal() || is_marked && (2..=3).contains(&length) && !is_team(name.person());
    if !is_plausible || name.person().chars().all(|character| ENDING_WORDS.contains(character)) {
        return None;
    }
    let (start, _) =
        words.char_indices().filter(|&(_, character)| is_han(character)).nth_back(length - 1)?;
    Some(words[start..].trim_end())
}

fn name_before(text: &str, is_marked: bool) -> Option<&str> {
    name_ending(trailing(text, is_word_character), is_marked)
}

/// The name among the first words: the team may be a word of its own, and other words may follow.
fn name_after(text: &str, is_marked: bool) -> Option<&str> {
    let run = leading(text, is_word_character).trim_end();
    let mut ends = Vec::new();
    let mut words = run.split_whitespace().peekable();
    while let Some(word) = words.next().filter(|_| ends.len() < 2) {
        // A word of one character is the end of a padded name.
        if words.peek().is_none_or(|next| next.chars().count() > 1) {
            ends.push(word.as_ptr() as usize - run.as_ptr() as usize + word.len());
        }
    }
    let ending_at =
        |is_marked: bool| ends.iter().rev().find_map(|&end| name_ending(&run[..end], is_marked));
    ending_at(false).or_else(|| ending_at(is_marked))
}

/// A foreign player's name, which such headings write in capitals.
fn capitals(word: &str) -> Option<&str> {
    (word.len() > 2).then_some(word)
}

impl<'a> ResultWords<'a> {
    fn pairing(self) -> Option<Pairing<'a>> {
        let ResultWords { before, after, result, is_marked } = self;
        let is_marked = is_marked && result != Outcome::Unknown;
        let is_capital = |character: char| character.is_ascii_uppercase();
        let players = match (name_before(before, is_marked), name_after(after, is_marked)) {
            (Some(red), Some(black)) => [red, black],
            (Some(red), None) => [red, capitals(leading(after, is_capital))?],
            (None, Some(black)) => [capitals(trailing(before, is_capital))?, black],
            (None, None) => return None,
        };
        Some(Pairing { players, result })
    }
}

/// The players and the result that a heading gives. In the lines above the moves, which may be
/// ordinary sentences, `must_be_marked` asks for a result that stands out from the text.
pub(super) fn pairing(heading: &str, must_be_marked: bool) -> Option<Pairing<'_>> {
    let marked = verdicts(heading).filter(|verdict| verdict.is_marked);
    let plain = verdicts(heading).filter(|verdict| !verdict.is_marked && !must_be_marked);
    marked.chain(plain).find_map(ResultWords::pairing)
}

/// The date in a heading: eight digits, or a year before 年, or a year that opens an event's name.
pub(super) fn date(heading: &str) -> Option<Date> {
    let is_digit = |character: char| narrow(character).is_ascii_digit();
    let mut best: Option<Date> = None;
    let mut rest = heading;
    while let Some(start) = rest.find(is_digit) {
        let (is_first, from_number) = (rest.len() == heading.len() && start == 0, &rest[start..]);
        rest = from_number.trim_start_matches(is_digit);
        let number = &from_number[..from_number.len() - rest.len()];
        let names_event =
            is_first && rest.chars().map(simplify).any(|character| "赛杯".contains(character));
        let found = match number.chars().count() {
            8 => Date::parse(number).filter(|date| date.day > 0),
            4 if rest.starts_with('年') => {
                let is_part =
                    |character: char| is_digit(character) || "年月日 ".contains(character);
                let words = leading(from_number, is_part);
                Date::parse(words.trim_end_matches(|character| !"年月日".contains(character)))
            }
            4 if names_event && !rest.starts_with(['局', '题', '題', '例']) => {
                Date::parse(number)
            }
            _ => None,
        };
        let found = found.filter(|date| (1800..2100).contains(&date.year));
        if found.is_some_and(|date| best.is_none_or(|best| precision(date) > precision(best))) {
            best = found;
        }
    }
    best
}

/// The date and the place in a magazine's `（2010年3月4日弈于地名）`.
pub(super) fn played_at(line: &str) -> Option<(Option<Date>, &str)> {
    let (when, place) = line.split_once("弈于").or_else(|| line.split_once("弈於"))?;
    let place = place.trim().trim_end_matches([')', '）', '。']);
    place.chars().all(is_han).then(|| (date(when), place))
}

/// How many of a date's year, month and day are known.
pub(super) fn precision(date: Date) -> u8 {
    1 + u8::from(date.month > 0) + u8::from(date.day > 0)
}
