//! Names in Latin letters: `Nakamura,Hi`, `Hikaru Nakamura`, `XU YinChuan`.

use std::borrow::Cow;

use arrayvec::ArrayVec;

use super::pinyin;
use crate::record::fold::fold;

/// The most words of a name that are compared, which bounds the work for a text that is no name.
const MAX_WORDS: usize = 12;

/// A folded name, as `surname,given names`. Words are parted by spaces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LatinName {
    key: String,
    /// Where the comma is.
    surname_length: usize,
    /// The spelling shows which words are the surname. Otherwise the last is taken for it.
    is_order_known: bool,
    is_pinyin: bool,
    /// It names several who played together, as `Burn,A/Mieses,J` does.
    is_team: bool,
}

/// Spells ü, ö and ä one way, whether a file has `Hübner`, `Huebner` or `Hubner`.
fn one_spelling(word: &str) -> Cow<'_, str> {
    match word {
        // Keyboards and passports have their own ways with the ü of Lü.
        "lv" | "lyu" => "lu".into(),
        "nv" => "nu".into(),
        _ if !word.as_bytes().windows(2).any(|pair| matches!(pair, [b'a' | b'o' | b'u', b'e'])) => {
            word.into()
        }
        // Xue and Xu are different names.
        _ if word.contains("ue") && pinyin::is_given_name(word) => word.into(),
        _ => word.replace("ue", "u").replace("oe", "o").replace("ae", "a").into(),
    }
}

fn folded(text: &str) -> String {
    let mut folded = fold(text);
    if folded.bytes().any(|byte| matches!(byte, b'\'' | b'`')) {
        folded.retain(|character| !matches!(character, '\'' | '`'));
    }
    folded
}

fn words(folded: &str) -> ArrayVec<Cow<'_, str>, MAX_WORDS> {
    // Online names differ by such marks: `a_b` and `ab` are two accounts.
    let words =
        folded.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    words.take(MAX_WORDS).map(one_spelling).collect()
}

fn is_pinyin(surname: &[Cow<'_, str>], given: &[Cow<'_, str>]) -> bool {
    matches!(surname, [word] if pinyin::is_syllable(word)) && pinyin::is_given_name(&given.concat())
}

/// Whether given names may be cut from the same ones. Either may leave out middle names.
fn are_cut_alike(one: &str, other: &str) -> bool {
    let is_cut =
        |short: &str, long: &str| long.starts_with(short) && !long.contains(char::is_numeric);
    let mut pairs = one.split(' ').zip(other.split(' '));
    pairs.all(|(one, other)| one == other || is_cut(one, other) || is_cut(other, one))
}

impl LatinName {
    pub fn new(text: &str) -> LatinName {
        LatinName { is_team: text.contains(['/', ':', '&', '+']), ..LatinName::divide(text) }
    }

    fn divide(text: &str) -> LatinName {
        if let Some((surname, given)) = text.split_once([',', '，']) {
            return LatinName::of(&words(&folded(surname)), &words(&folded(given)), true);
        }
        let folded = folded(text);
        let words = words(&folded);
        let Some(last) = words.len().checked_sub(1).filter(|&last| last > 0) else {
            return LatinName::of(&words, &[], true);
        };
        let is_shouted = |word: &str| word.len() > 1 && !word.contains(char::is_lowercase);
        let first_stands_out =
            text.split_whitespace().next().is_some_and(is_shouted) && !is_shouted(text);
        let is_initial = |word: &Cow<'_, str>| word.len() == 1 && !word.contains(char::is_numeric);
        let initials = words.iter().rev().take_while(|word| is_initial(word)).count();
        if first_stands_out || is_pinyin(&words[..1], &words[1..]) {
            LatinName::of(&words[..1], &words[1..], true)
        } else if (1..words.len()).contains(&initials) {
            let (surname, given) = words.split_at(words.len() - initials);
            LatinName::of(surname, given, true)
        } else {
            LatinName::of(&words[last..], &words[..last], false)
        }
    }

    fn of(surname: &[Cow<'_, str>], given: &[Cow<'_, str>], is_order_known: bool) -> LatinName {
        let is_pinyin = is_pinyin(surname, given);
        let mut key = String::with_capacity(32);
        let join = |key: &mut String, words: &[Cow<'_, str>], gap: &str| {
            for (at, word) in words.iter().enumerate() {
                key.extend([if at == 0 { "" } else { gap }, word]);
            }
        };
        join(&mut key, surname, " ");
        let surname_length = key.len();
        key.push(',');
        join(&mut key, given, if is_pinyin { "" } else { " " });
        let is_order_known = is_order_known || is_pinyin;
        LatinName { key, surname_length, is_order_known, is_pinyin, is_team: false }
    }

    pub fn key(&self) -> &str {
        &self.key
    }

    pub fn surname(&self) -> &str {
        &self.key[..self.surname_length]
    }

    pub fn given(&self) -> &str {
        &self.key[self.surname_length + 1..]
    }

    pub fn is_pinyin(&self) -> bool {
        self.is_pinyin
    }

    pub(super) fn words(&self) -> impl Iterator<Item = &str> {
        self.key.split([',', ' ']).filter(|word| !word.is_empty())
    }

    pub(super) fn is_spelt(&self, letters: &str) -> bool {
        self.key.bytes().filter(|byte| !matches!(byte, b',' | b' ')).eq(letters.bytes())
    }

    /// Each way to divide the words into surname and given names.
    fn divisions(&self) -> Vec<(String, String)> {
        if self.is_order_known {
            return vec![(self.surname().replace(' ', ""), self.given().to_owned())];
        }
        let words: Vec<&str> = self.given().split(' ').chain([self.surname()]).collect();
        let halves = (1..words.len()).map(|at| words.split_at(at));
        let either_order = halves.flat_map(|(front, back)| [(back, front), (front, back)]);
        either_order.map(|(surname, given)| (surname.concat(), given.join(" "))).collect()
    }

    /// Whether another name is one person's, and has each of these given names or more of it.
    pub(super) fn is_cut_from(&self, fuller: &LatinName) -> bool {
        let mut theirs = fuller.given().split(' ');
        let is_within = self
            .given()
            .split(' ')
            .all(|word| theirs.next().is_some_and(|full| full.starts_with(word)));
        is_within && !fuller.is_team && self.key != fuller.key && self.agrees_with(fuller)
    }

    /// Whether the surnames are equal and the given names are, as far as each is written.
    pub fn agrees_with(&self, other: &LatinName) -> bool {
        // Wang Yu is not short for Wang Yue.
        if self.key == other.key
            || self.is_pinyin && other.is_pinyin && self.given().len().min(other.given().len()) > 1
        {
            return self.key == other.key;
        }
        // Most names that are compared differ, and this tells so without dividing them.
        let [own, theirs] = [self, other].map(|name| name.surname().bytes().filter(|&b| b != b' '));
        if self.is_order_known && other.is_order_known && !own.eq(theirs) {
            return false;
        }
        let theirs = other.divisions();
        self.divisions().iter().any(|(surname, given)| {
            let mut same_surname =
                theirs.iter().filter(|(their_surname, _)| their_surname == surname);
            surname.len() > 1
                && same_surname.any(|(_, their_given)| are_cut_alike(given, their_given))
        })
    }
}
