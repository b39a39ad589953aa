//! Finds a player by name.

use super::{ChineseName, LatinName, Name, pinyin};
use crate::record::fold::{fold, is_han, simplify};

/// A name that is being looked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NameQuery {
    text: String,
    name: Name,
    is_exact: bool,
    /// The first two letters of each word with which a Latin spelling could match.
    beginnings: Vec<[u8; 2]>,
}

impl NameQuery {
    /// Finds the person by any spelling. With `=` in front, it finds this one spelling, whatever
    /// its letter case or script. `None` if the text has no letters or digits.
    pub fn new(text: &str) -> Option<NameQuery> {
        let exact = text.trim_start().strip_prefix(['=', '＝']);
        let text = exact.unwrap_or(text).trim();
        let name = Name::new(text);
        let words: Vec<&str> = match &name {
            Name::Unknown => Vec::new(),
            Name::Chinese(name) => {
                name.person().chars().take(1).flat_map(pinyin::readings).collect()
            }
            Name::Latin(name) => name.words().collect(),
        };
        let beginning =
            |word: &&str| [0, 1].map(|at| word.as_bytes().get(at).copied().unwrap_or(b' '));
        let beginnings = words.iter().map(beginning).collect();
        // `NN` is nobody's name, but records do have it.
        let is_exact = exact.is_some() || !name.is_known();
        let query = NameQuery { text: text.to_owned(), name, is_exact, beginnings };
        text.contains(char::is_alphanumeric).then_some(query)
    }

    /// The name as it was asked for.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// A surname or a team alone asks for all who have it.
    pub(crate) fn is_part(&self) -> bool {
        match &self.name {
            Name::Chinese(name) => !name.is_personal(),
            name => name.key().ends_with(','),
        }
    }

    pub(crate) fn key(&self) -> &str {
        self.name.key()
    }

    /// Whether this is the player, or one of those, that a record names.
    pub fn finds(&self, spelling: &str) -> bool {
        if self.name.is_known() && !self.may_find(spelling) {
            return false;
        }
        if self.is_exact {
            let [wanted, found] = [&self.text, spelling].map(fold);
            return wanted.split_whitespace().eq(found.split_whitespace());
        }
        match (&self.name, &Name::new(spelling)) {
            (Name::Chinese(wanted), Name::Chinese(found)) => finds_chinese(wanted, found),
            (Name::Chinese(wanted), Name::Latin(found)) => wanted.is_spelt_by(found),
            (Name::Latin(wanted), Name::Chinese(found)) => {
                let word = Some(wanted.surname()).filter(|_| wanted.given().is_empty());
                found.is_spelt_by(wanted)
                    || found.mentions(wanted)
                    || word.is_some_and(|word| {
                        found.has_part_spelt(word) || found.letters().contains(word)
                    })
            }
            (Name::Latin(wanted), Name::Latin(found)) => finds_latin(wanted, found),
            _ => false,
        }
    }

    /// Rules out most spellings without reading them as names.
    fn may_find(&self, spelling: &str) -> bool {
        if !spelling.is_ascii() {
            let Name::Chinese(wanted) = &self.name else { return true };
            let last = wanted.person().chars().rfind(|&character| is_han(character));
            return !spelling.contains(is_han)
                || spelling.chars().any(|c| Some(simplify(c)) == last);
        }
        let words =
            spelling.as_bytes().split(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_');
        words.into_iter().any(|word| {
            self.beginnings.iter().any(|&[first, second]| match *word {
                [] => false,
                [only] => {
                    only.eq_ignore_ascii_case(&first)
                        && (second == b' ' || !spelling.ends_with(char::from(only)))
                }
                // The second letter may be the `v` of Lv, the `y` of Lyu or the `e` of Oe.
                [one, two, ..] => {
                    one.eq_ignore_ascii_case(&first)
                        && (two.eq_ignore_ascii_case(&second)
                            || b"aou".contains(&first)
                            || second == b'u')
                }
            })
        })
    }
}

/// A whole name finds only that person: 金波 is not 王金波. Anything else may be any part.
fn finds_chinese(wanted: &ChineseName, found: &ChineseName) -> bool {
    if wanted.is_personal() && found.is_personal() {
        wanted.person() == found.person()
    } else {
        found.letters().contains(wanted.person())
    }
}

fn finds_latin(wanted: &LatinName, found: &LatinName) -> bool {
    if wanted.is_pinyin() && found.is_pinyin() {
        return wanted.agrees_with(found);
    }
    let has_every_word = wanted.words().all(|word| found.words().any(|own| own == word));
    let is_joined = found.is_spelt(&wanted.words().collect::<String>());
    has_every_word || is_joined || !found.given().is_empty() && wanted.agrees_with(found)
}
