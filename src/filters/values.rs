//! The values of the filters on texts, tags, sources and openings.

use std::cmp::Ordering;
use std::path::{Path, PathBuf, is_separator};
use std::str::FromStr;

use super::{Field, FilterError, FilterErrorKind};
use crate::format::source_name;
use crate::opening::{Code, Opening};
use crate::paths;
use crate::record::{Date, MoveFigures, Outcome, Tags, fold};
use crate::rules::{Game, Side};

/// A date of which no part had to be dropped as unclear.
pub(crate) fn whole_date(text: &str) -> Option<Date> {
    let parts = text.split(|c: char| !c.is_numeric()).filter(|part| !part.is_empty()).count();
    Date::parse(text)
        .filter(|date| 1 + usize::from(date.month > 0) + usize::from(date.day > 0) >= parts)
}

pub(super) fn result(text: &str) -> Option<Outcome> {
    match text.to_ascii_lowercase().as_str() {
        "red" | "white" => Some(Outcome::RedWon),
        "black" => Some(Outcome::BlackWon),
        "draw" => Some(Outcome::Draw),
        "unknown" => Some(Outcome::Unknown),
        _ => Outcome::parse(text),
    }
}

/// A result as the player whom the filters name sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayerResult {
    /// That player won.
    Won,
    /// That player lost.
    Lost,
}

impl PlayerResult {
    pub(super) fn parse(text: &str) -> Option<PlayerResult> {
        match fold(text).as_str() {
            "won" | "win" | "wins" | "胜" | "赢" => Some(PlayerResult::Won),
            "lost" | "loss" | "lose" | "负" | "输" => Some(PlayerResult::Lost),
            _ => None,
        }
    }

    /// The game's result if the player has this side.
    pub(crate) fn with(self, side: Side) -> Outcome {
        let winner = if self == PlayerResult::Won { side } else { !side };
        winner.pick(Outcome::RedWon, Outcome::BlackWon)
    }
}

/// A test of an evaluation in pawns, such as `>=3` or `<-1.5`. A forced mate is beyond every number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EvalFilter {
    centipawns: i64,
    /// The evaluation must compare with that in one of these ways.
    orders: [Ordering; 2],
}

impl FromStr for EvalFilter {
    type Err = FilterError;

    fn from_str(text: &str) -> Result<EvalFilter, FilterError> {
        use Ordering::{Equal, Greater, Less};
        let signs = [
            (">=", [Greater, Equal]),
            ("≥", [Greater, Equal]),
            ("<=", [Less, Equal]),
            ("≤", [Less, Equal]),
            (">", [Greater; 2]),
            ("<", [Less; 2]),
            ("==", [Equal; 2]),
            ("=", [Equal; 2]),
        ];
        let read = |(sign, orders): (&str, _)| {
            let pawns = number(&text.strip_prefix(sign)?.replace('−', "-").replace(',', "."))?;
            Some(EvalFilter { centipawns: (pawns * 100.0).round() as i64, orders })
        };
        let malformed = || FilterErrorKind::NotAnEvalTest(text.to_owned()).of(Field::Eval, text);
        signs.into_iter().find_map(read).ok_or_else(malformed)
    }
}

impl EvalFilter {
    /// Whether a move's evaluation passes, as a side sees it. A mate in 0 is the mover's.
    pub(crate) fn holds(&self, figures: &MoveFigures, viewer: Side, mover: Side) -> bool {
        let of_mate = |moves: i64| if moves == 0 { mover.forward().into() } else { moves.signum() } * i64::MAX;
        let centipawns = figures.mate.map(of_mate).or(figures.eval);
        centipawns.is_some_and(|for_red| {
            self.orders
                .contains(&for_red.saturating_mul(viewer.forward().into()).cmp(&self.centipawns))
        })
    }
}

/// Reads `true` or `false`, or `1` or `0`. A switch that is given with no text is on.
pub fn read_switch(text: &str) -> Option<bool> {
    match text {
        "" | "true" | "1" => Some(true),
        "false" | "0" => Some(false),
        _ => None,
    }
}

/// Part of a text, whatever its letter case, accents, width and Chinese script.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextFilter(pub(super) String);

impl From<&str> for TextFilter {
    fn from(part: &str) -> TextFilter {
        TextFilter(fold(part))
    }
}

impl TextFilter {
    pub(crate) fn is_blank(&self) -> bool {
        self.0.trim().is_empty()
    }

    pub(crate) fn any_finds(parts: &[TextFilter], text: &str) -> bool {
        let folded = fold(text);
        parts.iter().any(|part| folded.contains(&part.0))
    }
}

/// A test of one tag: `Event=Cup` for part of its text, `Round==1` and `Round!=1` for the whole,
/// and `<`, `<=`, `>` or `>=` for a number or a date.
#[derive(Clone, Debug, PartialEq)]
pub struct TagFilter {
    name: String,
    test: Test,
}

#[derive(Clone, Debug, PartialEq)]
enum Test {
    Contains(String),
    Is(String),
    IsNot(String),
    /// The value must compare with the limit in one of these ways.
    Compares(TagBound, [Ordering; 2]),
}

/// `2013` is both a number and a date.
#[derive(Clone, Copy, Debug, PartialEq)]
struct TagBound {
    number: Option<f64>,
    date: Option<Date>,
}

impl TagBound {
    fn order_of(self, value: &str) -> Option<Ordering> {
        if let Some((value, limit)) = number(value).zip(self.number) {
            return value.partial_cmp(&limit);
        }
        let (date, limit) = Date::parse(value).zip(self.date)?;
        Some(limit.is_before(date).cmp(&date.is_before(limit)))
    }
}

fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

impl FromStr for TagFilter {
    type Err = FilterError;

    fn from_str(text: &str) -> Result<TagFilter, FilterError> {
        use Ordering::{Equal, Greater, Less};
        let malformed = || FilterErrorKind::NotATagTest(text.to_owned()).of(Field::Tag, text);
        let (name, rest) = text.split_at(text.find(['=', '!', '<', '>']).ok_or_else(malformed)?);
        let signs = ["==", "!=", "<=", ">=", "=", "<", ">"].into_iter();
        let (sign, value) = signs
            .into_iter()
            .find_map(|sign| Some((sign, rest.strip_prefix(sign)?.trim())))
            .ok_or_else(malformed)?;
        let compares = |orders| match (TagBound { number: number(value), date: whole_date(value) })
        {
            limit if limit.number.is_some() || limit.date.is_some() => {
                Ok(Test::Compares(limit, orders))
            }
            _ => Err(FilterErrorKind::NotANumber(value.to_owned()).at(Field::Tag, text, value)),
        };
        let test = match sign {
            // `=>` is a slip for `>=`, and would quietly find nothing.
            "=" if value.strip_prefix(['<', '>']).and_then(number).is_some() => {
                return Err(malformed());
            }
            "=" => Test::Contains(fold(value)),
            "==" => Test::Is(fold(value)),
            "!=" => Test::IsNot(fold(value)),
            "<" => compares([Less, Less])?,
            "<=" => compares([Less, Equal])?,
            ">" => compares([Greater, Greater])?,
            _ => compares([Greater, Equal])?,
        };
        if name.trim().is_empty() {
            Err(malformed())
        } else {
            Ok(TagFilter { name: name.trim().to_owned(), test })
        }
    }
}

impl TagFilter {
    /// The tag's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it holds for any value at all.
    pub(crate) fn is_blank(&self) -> bool {
        self.test == Test::Contains(String::new())
    }

    pub(crate) fn finds_in(&self, tags: &Tags) -> bool {
        let mut named = tags.iter().filter(|(name, _)| name.eq_ignore_ascii_case(&self.name));
        named.any(|(_, value)| self.finds(value))
    }

    /// Whether this is a value that the filter looks for, to keep its game or to rule it out.
    pub(crate) fn finds(&self, value: &str) -> bool {
        match &self.test {
            Test::Contains(part) => fold(value).contains(part),
            Test::Is(whole) | Test::IsNot(whole) => fold(value.trim()) == *whole,
            Test::Compares(limit, orders) => {
                limit.order_of(value).is_some_and(|order| orders.contains(&order))
            }
        }
    }

    /// Whether it holds for a game in which it finds a value, or none.
    pub(crate) fn holds_if(&self, is_found: bool) -> bool {
        is_found != matches!(self.test, Test::IsNot(_))
    }
}

/// A file, or all that is in a folder or an archive. A text that is no path is part of one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceFilter {
    /// The canonical path, as far as it still exists.
    path: PathBuf,
    /// That as text, and the text as typed, which may be a path of another system.
    names: [String; 2],
    part: Option<TextFilter>,
}

fn canonical(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let existing = absolute.ancestors().find_map(|known| {
        Some(paths::canonical(known).ok()?.join(absolute.strip_prefix(known).ok()?))
    });
    existing.unwrap_or(absolute).components().collect()
}

impl From<&str> for SourceFilter {
    fn from(text: &str) -> SourceFilter {
        let given = Path::new(text);
        // `/2019/` names a folder anywhere; a longer path that is gone is still a path.
        let is_path = text.contains(is_separator) && given.exists()
            || given.is_absolute() && given.components().count() > 2;
        let path =
            if text == "-" || text.trim().is_empty() { given.to_owned() } else { canonical(given) };
        let names = [source_name(&path, None), text.to_owned()];
        SourceFilter { path, names, part: (!is_path).then(|| text.into()) }
    }
}

impl SourceFilter {
    /// Takes the text for a path even if nothing is there, and never for part of a name.
    pub(crate) fn insist_on_path(&mut self) {
        self.part = None;
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.path.to_str().is_some_and(|text| text.trim().is_empty())
    }

    pub(crate) fn holds(&self, source: &str) -> bool {
        self.names.iter().any(|name| paths::is_within(source, name))
            || self
                .part
                .as_ref()
                .is_some_and(|part| TextFilter::any_finds(std::slice::from_ref(part), source))
    }
}

/// Some openings: by a code, prefix or range (`C42`, `C`, `B20-B99`), or by part of a name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpeningFilter(Vec<Opening>);

impl FromIterator<Opening> for OpeningFilter {
    fn from_iter<I: IntoIterator<Item = Opening>>(openings: I) -> OpeningFilter {
        OpeningFilter(openings.into_iter().collect())
    }
}

impl FromStr for OpeningFilter {
    type Err = FilterError;

    fn from_str(text: &str) -> Result<OpeningFilter, FilterError> {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        let (first, last) = (first.trim(), last.trim());
        let is_code = |code: &str| {
            code.len() <= 3
                && code.starts_with(char::is_alphabetic)
                && code.bytes().skip(1).all(|byte| byte.is_ascii_digit())
        };
        if is_code(first) && is_code(last) && text.is_ascii() {
            let codes =
                Code::parse(&format!("{first:0<3}")).zip(Code::parse(&format!("{last:9<3}")));
            let (first, last) = codes.filter(|(first, last)| first <= last).ok_or_else(|| {
                FilterErrorKind::NotACodeRange(text.to_owned()).of(Field::Opening, text)
            })?;
            let all = Game::ALL.into_iter().flat_map(Opening::all);
            return Ok(all.filter(|opening| (first..=last).contains(&opening.code())).collect());
        }
        match Opening::named(text) {
            named if !named.is_empty() && !text.is_empty() => Ok(OpeningFilter(named)),
            _ => Err(FilterErrorKind::NoSuchOpening {
                name: text.to_owned(),
                nearest: Opening::nearest(text),
            }
            .of(Field::Opening, text)),
        }
    }
}

impl OpeningFilter {
    pub(crate) fn openings(&self) -> &[Opening] {
        &self.0
    }
}
