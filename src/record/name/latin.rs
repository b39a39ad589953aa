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
fn are_cut_alike(one: &[&str], other: &[&str]) -> bool {
    let is_cut =
        |short: &str, long: &str| long.starts_with(short) && !long.contains(char::is_numeric);
    let mut pairs = one.iter().zip(other);
    pairs.all(|(one, other)| one == other || is_cut(one, other) || is_cut(other, one))
}

/// The words of a name, with the given names first.
struct Parted<'a> {
    words: ArrayVec<&'a str, { 2 * MAX_WORDS }>,
    /// Where the surname starts, if the spelling shows it.
    surname_at: Option<usize>,
}

impl Parted<'_> {
    /// Each way to divide the words into surname and given names.
    fn divisions(&self) -> impl Iterator<Item = (&[&str], &[&str])> {
        let (cuts, orders) = self.surname_at.map_or((1..self.words.len(), 2), |at| (at..at + 1, 1));
        let halves = cuts.map(|at| self.words.split_at(at));
        halves
            .flat_map(move |(front, back)| [(back, front), (front, back)].into_iter().take(orders))
    }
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

    fn parted(&self) -> Parted<'_> {
        let mut words: ArrayVec<_, _> = self.given().split(' ').collect();
        let surname_at = self.is_order_known.then_some(words.len());
        words.extend(self.surname().split(' '));
        Parted { words, surname_at }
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
        fn letters(words: &[&str]) -> impl Iterator<Item = u8> {
            words.iter().flat_map(|word| word.bytes())
        }
        let (own, theirs) = (self.parted(), other.parted());
        own.divisions().any(|(surname, given)| {
            theirs.divisions().any(|(their_surname, their_given)| {
                letters(surname).eq(letters(their_surname))
                    && letters(surname).nth(1).is_some()
                    && are_cut_alike(given, their_given)
            })
        })
    }
}
