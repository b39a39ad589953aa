//! Dates as people write them. Only what is certain is kept.

use std::fmt;

use arrayvec::{ArrayString, ArrayVec};

use crate::notation::{narrow, numerals};

/// A year, perhaps with a month, perhaps with a day. An unknown part is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date {
    /// From 1000 to 2199.
    pub year: u16,
    /// From 1.
    pub month: u8,
    /// From 1.
    pub day: u8,
}

/// A run of digits, or of question marks standing for digits.
#[derive(Clone, Copy, Default)]
struct DigitRun {
    value: u32,
    digits: u8,
    /// The character after it, which may name its unit.
    unit: char,
}

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

fn groups(text: &str) -> ArrayVec<DigitRun, 6> {
    let mut groups = ArrayVec::new();
    let (mut group, mut is_known) = (DigitRun::default(), true);
    for character in text.chars().map(narrow).chain(['\n']) {
        if character.is_ascii_digit() || character == '?' {
            is_known &= character != '?';
            group.value =
                group.value.wrapping_mul(10).wrapping_add(character.to_digit(10).unwrap_or(0));
            group.digits = group.digits.saturating_add(1);
        } else if group.digits > 0 {
            let value = if is_known { group.value } else { 0 };
            let _ = groups.try_push(DigitRun { value, unit: character, ..group });
            (group, is_known) = (DigitRun::default(), true);
        }
    }
    groups
}

/// Rewrites `一九八六年十一月` in digits.
fn with_digits(text: &str) -> String {
    let mut digits = String::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        match numerals::read(rest) {
            Some((number, length)) => {
                digits.push_str(&number.to_string());
                rest = &rest[length..];
            }
            None => {
                // 元月 is January.
                digits.push(if first == '元' { '1' } else { first });
                rest = &rest[first.len_utf8()..];
            }
        }
    }
    digits
}

fn month_named(text: &str) -> Option<u32> {
    text.bytes().find(u8::is_ascii_alphabetic)?;
    let words = text.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| word.len() >= 3);
    let mut months =
        words.filter_map(|word| MONTHS.iter().position(|m| word[..3].eq_ignore_ascii_case(m)));
    months.next().map(|month| month as u32 + 1)
}

impl Date {
    /// Reads a date. A two-digit year gives none, as it may count from 1900, 2000 or 1911.
    pub fn parse(text: &str) -> Option<Date> {
        let groups = if text.is_ascii() || !text.contains(['十', '九', '二', '元']) {
            groups(text)
        } else {
            groups(&with_digits(text))
        };
        let is_year = |value: u32| (1000..=2199).contains(&value);
        let first = *groups.first()?;
        if first.digits == 8 && is_year(first.value / 10_000) {
            return Some(Date::checked(
                first.value / 10_000,
                first.value / 100 % 100,
                first.value % 100,
            ));
        }
        if first.digits == 6 && (1900..2100).contains(&(first.value / 100)) {
            // `200105` might as well be 5 January 2020, but `198608` has no other reading.
            return (first.value / 100 % 100 > 12)
                .then(|| Date::checked(first.value / 100, first.value % 100, 0));
        }
        let at = groups.iter().position(|group| group.digits == 4 && is_year(group.value))?;
        let part =
            |at: usize| groups.get(at).filter(|group| group.digits <= 2 && group.unit != ':');
        let value = |at: usize| part(at).map_or(0, |group| group.value);
        let (month, day) = match (month_named(text), at) {
            (Some(month), 0) => (month, value(1)),
            (Some(month), _) => (month, value(0)),
            // In `1986年s月12日` the month is unreadable, and 12 is not it.
            (None, 0)
                if text.contains('月')
                    && part(1).is_some_and(|group| !"月 ".contains(group.unit)) =>
            {
                (0, 0)
            }
            (None, 0) => (
                value(1),
                if part(2).is_some_and(|group| group.unit == 'l') { 0 } else { value(2) },
            ),
            (None, 1) => (value(0), 0),
            (None, 2) if value(0) > 12 || value(0) == value(1) => (value(1), value(0)),
            (None, 2) if value(1) > 12 || first.unit == '月' => (value(0), value(1)),
            _ => (0, 0),
        };
        Some(Date::checked(groups[at].value, month, day))
    }

    /// Drops a month or day that no calendar has.
    fn checked(year: u32, month: u32, day: u32) -> Date {
        let month = if month <= 12 { month } else { 0 };
        let days = [0, 31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month as usize];
        Date { year: year as u16, month: month as u8, day: if day <= days { day as u8 } else { 0 } }
    }

    /// The date as `yyyymmdd`.
    pub fn number(self) -> u32 {
        u32::from(self.year) * 10_000 + u32::from(self.month) * 100 + u32::from(self.day)
    }

    /// The date as PGN writes it, such as `1999.05.??`.
    pub fn to_pgn(self) -> String {
        self.spell_pgn().to_string()
    }

    /// As [`Date::to_pgn`], with no allocation.
    pub(crate) fn spell_pgn(self) -> ArrayString<16> {
        let mut text = ArrayString::new();
        text.push_str(itoa::Buffer::new().format(self.year));
        for part in [self.month, self.day] {
            let digits = [part / 10 % 10, part % 10].map(|digit| char::from(b'0' + digit));
            text.push('.');
            for digit in if part == 0 { ['?'; 2] } else { digits } {
                text.push(digit);
            }
        }
        text
    }

    /// The day, in UTC, that is this many seconds after the start of 1970.
    pub fn from_unix_time(seconds: u64) -> Option<Date> {
        let day = time::UtcDateTime::from_unix_timestamp(seconds.try_into().ok()?).ok()?;
        Some(Date { year: day.year().try_into().ok()?, month: day.month().into(), day: day.day() })
    }

    /// The inverse of [`Date::number`]. 0 is no date.
    pub fn from_number(number: u32) -> Option<Date> {
        (number > 0).then(|| Date::checked(number / 10_000, number / 100 % 100, number % 100))
    }

    /// Whether this is certainly earlier, comparing only the parts that both dates have.
    pub fn is_before(self, other: Date) -> bool {
        let shared = |one: u8, other: u8| if other == 0 { 0 } else { one };
        (self.year, shared(self.month, other.month), shared(self.day, other.day))
            < (other.year, shared(other.month, self.month), shared(other.day, self.day))
    }
}

/// `1999`, `1999-05` or `1999-05-22`.
impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.year)?;
        [self.month, self.day]
            .iter()
            .filter(|&&part| part > 0)
            .try_for_each(|part| write!(f, "-{part:02}"))
    }
}
