//! Players' names: which spellings are one person, across teams, scripts and abbreviations.
//!
//! Everything here is decided from the spellings alone, so the answer is the same in every
//! collection. What only a user can know is added by [`Aliases`].

mod aliases;
mod beginning;
mod chinese;
mod latin;
mod pinyin;
mod query;

use xxhash_rust::xxh3::xxh3_64;

pub(crate) use aliases::Aliases;
pub(crate) use beginning::Beginning;
pub(crate) use chinese::{ChineseName, is_team};
pub(crate) use latin::LatinName;
pub use query::NameQuery;

use super::fold::{fold, is_han};

/// What files say where they do not know the player.
const UNKNOWN: [&str; 12] = [
    "",
    "nn",
    "unknown",
    "anonymous",
    "white",
    "black",
    "red",
    "未知",
    "佚名",
    "无名",
    "红方",
    "黑方",
];

/// The person that a spelling names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Name {
    #[default]
    Unknown,
    Chinese(ChineseName),
    Latin(LatinName),
}

/// A name without the country or rank that follows it in brackets.
fn without_remark(text: &str) -> &str {
    let before = text.split(['(', '（']).next().unwrap_or(text);
    if before.chars().any(char::is_alphanumeric) { before } else { text }
}

impl Name {
    pub fn new(text: &str) -> Name {
        let text = without_remark(text).trim();
        // In `德國 SCHOLZ` the Chinese is only the team.
        let text = match text.split_once(char::is_whitespace) {
            Some((team, rest)) if !team.is_ascii() && rest.is_ascii() && is_team(&fold(team)) => {
                rest
            }
            _ => text,
        };
        let name = if !text.is_ascii() && text.contains(is_han) {
            Name::Chinese(ChineseName::new(&fold(text)))
        } else {
            Name::Latin(LatinName::new(text))
        };
        let is_unknown = match &name {
            Name::Chinese(name) => UNKNOWN.contains(&name.person()),
            Name::Latin(name) => UNKNOWN.iter().any(|word| name.is_spelt(word)),
            Name::Unknown => true,
        };
        if is_unknown { Name::Unknown } else { name }
    }

    pub fn is_known(&self) -> bool {
        !matches!(self, Name::Unknown)
    }

    /// Equal for spellings that differ only in team, script, letter case or punctuation.
    pub fn key(&self) -> &str {
        match self {
            Name::Unknown => "",
            Name::Chinese(name) => name.person(),
            Name::Latin(name) => name.key(),
        }
    }

    /// A hash of the surname's sound, which is equal for names that agree.
    pub fn surname_hash(&self) -> u32 {
        match self {
            Name::Unknown => 0,
            Name::Chinese(name) => xxh3_64(name.surname_sound().as_bytes()) as u32,
            Name::Latin(name) => xxh3_64(name.surname().as_bytes()) as u32,
        }
    }

    /// The letters with which the given name may begin.
    pub fn given_initials(&self) -> Vec<char> {
        match self {
            Name::Unknown => Vec::new(),
            Name::Chinese(name) => name.given_initials(),
            Name::Latin(name) => name.given().chars().take(1).collect(),
        }
    }

    /// One of this name's spellings, without the team in front of it.
    pub fn without_team(&self, spelling: &str) -> String {
        let Name::Chinese(name) = self else { return spelling.to_owned() };
        let characters: Vec<char> =
            without_remark(spelling).chars().filter(|&c| is_han(c)).collect();
        match characters.len().checked_sub(name.person().chars().count()) {
            Some(start) if name.person().chars().all(is_han) => {
                characters[start..].iter().collect()
            }
            _ => spelling.to_owned(),
        }
    }

    /// Whether two records of one line may mean the same player by these.
    pub fn agrees_with(&self, other: &Name) -> bool {
        match (self, other) {
            (Name::Unknown, _) | (_, Name::Unknown) => false,
            (Name::Chinese(one), Name::Chinese(other)) => one.agrees_with(other),
            (Name::Latin(one), Name::Latin(other)) => one.agrees_with(other),
            (Name::Chinese(chinese), Name::Latin(latin))
            | (Name::Latin(latin), Name::Chinese(chinese)) => chinese.is_spelt_by(latin),
        }
    }

    /// Whether this is the pinyin of another name, or what is left of it when cut short.
    pub fn is_short_for(&self, fuller: &Name) -> bool {
        match (self, fuller) {
            (Name::Latin(short), Name::Latin(fuller)) => short.is_cut_from(fuller),
            (Name::Latin(latin), Name::Chinese(chinese)) => chinese.is_spelt_by(latin),
            _ => false,
        }
    }

    /// Whether one may be a slip of the pen for the other, as 楊官磷 is for 楊官璘.
    pub fn resembles(&self, other: &Name) -> bool {
        fn differ_by_one<T: Eq>(
            [one, other]: [impl DoubleEndedIterator<Item = T> + Clone; 2],
        ) -> bool {
            let (length, other_length) = (one.clone().count(), other.clone().count());
            let same_start = one.clone().zip(other.clone()).take_while(|(a, b)| a == b).count();
            let same_end = one.rev().zip(other.rev()).take_while(|(a, b)| a == b).count();
            length.min(other_length) >= 2 && same_start + same_end + 1 >= length.max(other_length)
        }
        match [self.key(), other.key()] {
            [one, other] if one.len().abs_diff(other.len()) > char::MAX_LEN_UTF8 => false,
            keys if keys.iter().all(|key| key.is_ascii()) => differ_by_one(keys.map(str::bytes)),
            keys => differ_by_one(keys.map(str::chars)),
        }
    }
}
