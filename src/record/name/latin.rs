//! Names in Latin letters: `Nakamura,Hi`, `Hikaru Nakamura`, `XU YinChuan`.

use arrayvec::ArrayVec;

use super::letters::{self, agree, begins};
use super::pinyin;
use crate::record::fold::fold;

/// The most words of a name that are compared, which bounds the work for a text that is no name.
const MAX_WORDS: usize = 12;

/// Words that belong to a surname, although lists often put them last: `Dalen, Pieter van`.
const PARTICLES: [&str; 17] = [
    "van", "von", "de", "der", "den", "del", "della", "di", "da", "dos", "du", "la", "le", "ten",
    "ter", "het", "vd",
];

const TITLES: [&str; 13] =
    ["GM", "IM", "FM", "CM", "NM", "WGM", "WIM", "WFM", "WCM", "Dr", "DR", "Prof", "PROF"];

/// A name as words in lower case, the surname first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LatinName {
    /// The words, with a space between each two.
    key: String,
    /// Where the surname ends.
    surname_length: usize,
    /// A bit for each given name that has a full stop after it.
    stops: u16,
    /// The spelling shows which words are the surname. Otherwise the last is taken for it.
    is_order_known: bool,
    is_pinyin: bool,
    /// It names several who played together, as `Burn,A/Mieses,J` does.
    is_team: bool,
    pairs: NamePairs,
}

/// Bits for the pairs of letters that follow each other, by which most different names are told
/// apart at once. A name can be a form of another only if that has every pair of its surname.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct NamePairs {
    /// Those inside the words of the surname.
    of_surname: u64,
    /// Those of all the words, across spaces too, and from the last letter round to the first.
    of_name: u64,
}

impl NamePairs {
    fn of(key: &str, surname_length: usize) -> NamePairs {
        // An accented letter may stand for one or two others, so such a name rules nothing out.
        if !key.is_ascii() {
            return NamePairs { of_surname: 0, of_name: u64::MAX };
        }
        let (mut pairs, bytes) = (NamePairs::default(), key.trim_end().as_bytes());
        let mut before = bytes.last().copied().unwrap_or(0);
        for (at, &letter) in bytes.iter().enumerate().filter(|&(_, &letter)| letter != b' ') {
            let bit = 1 << ((usize::from(before) * 11 + usize::from(letter)) % 64);
            pairs.of_name |= bit;
            if (1..surname_length).contains(&at) && bytes[at - 1] != b' ' {
                pairs.of_surname |= bit;
            }
            before = letter;
        }
        pairs
    }

    fn may_be_in(self, other: NamePairs) -> bool {
        self.of_surname & !other.of_name == 0
    }
}

/// A word as it is written, and whether a full stop follows it.
#[derive(Clone, Copy)]
struct NameWord<'a> {
    text: &'a str,
    has_stop: bool,
}

type Words<'a> = ArrayVec<NameWord<'a>, { 2 * MAX_WORDS }>;

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric()
        || matches!(letter, '_' | '\'' | '`' | '’' | '´' | '\u{300}'..='\u{36F}')
}

fn words(text: &str) -> Words<'_> {
    let words = text.split_inclusive(|letter| !is_in_word(letter)).map(|piece| NameWord {
        text: piece.trim_end_matches(|letter| !is_in_word(letter)),
        has_stop: piece.ends_with('.'),
    });
    words.filter(|word| word.text.contains(char::is_alphanumeric)).take(MAX_WORDS).collect()
}

impl NameWord<'_> {
    fn is_title(&self) -> bool {
        TITLES.contains(&self.text)
    }

    fn is_particle(&self) -> bool {
        PARTICLES.iter().any(|particle| particle.eq_ignore_ascii_case(self.text))
    }

    fn is_in_capitals(&self) -> bool {
        self.text.len() > 1 && self.text.chars().all(char::is_uppercase)
    }

    fn is_initial(&self) -> bool {
        self.text.chars().count() == 1 && !self.text.contains(char::is_numeric)
    }
}

/// Pinyin has no accents that tell names apart, and keyboards have their own ways with the ü of Lü.
fn as_pinyin(words: &[NameWord<'_>]) -> String {
    let mut letters: String = words.iter().map(|word| fold(word.text)).collect();
    letters.retain(|letter| letter.is_ascii_alphanumeric());
    match letters.as_str() {
        "lv" | "lyu" => "lu".to_owned(),
        "nv" => "nu".to_owned(),
        _ => letters,
    }
}

/// The surname and the given name, if they are pinyin.
fn pinyin_name(surname: &[NameWord<'_>], given: &[NameWord<'_>]) -> Option<[String; 2]> {
    let [word] = surname else { return None };
    let surname = (word.text.len() <= 8 && !given.is_empty()).then(|| as_pinyin(surname))?;
    let given = pinyin::is_syllable(&surname).then(|| as_pinyin(given))?;
    pinyin::is_given_name(&given).then_some([surname, given])
}

/// Whether a word that the shorter of two names lacks marks another person: `Karolyi, Tibor Jr`.
fn is_distinguishing(word: &str) -> bool {
    matches!(word, "jr" | "sr" | "ii" | "iii") || word.contains(char::is_numeric)
}

impl LatinName {
    pub fn new(text: &str) -> LatinName {
        let name = LatinName::divide(text);
        let pairs = NamePairs::of(&name.key, name.surname_length);
        LatinName { is_team: text.contains(['/', ':', '&', '+']), pairs, ..name }
    }

    fn divide(text: &str) -> LatinName {
        if let Some((surname, given)) = text.split_once([',', '，']) {
            return LatinName::around_comma(words(surname), words(given));
        }
        let mut words = words(text);
        if words.len() > 2 {
            words.retain(|word| !word.is_title());
        }
        // An account such as `blue-fox` is one word, and so is a surname that stands alone.
        if words.len() < 2 || !text.contains([' ', '.', '/', '&', '+', ':', '\u{3000}']) {
            return LatinName::of(&[NameWord { text, has_stop: false }], &[], true);
        }
        let first_stands_out = words[0].is_in_capitals() && text.contains(char::is_lowercase);
        let initials = words.iter().rev().take_while(|word| word.is_initial()).count();
        if first_stands_out || pinyin_name(&words[..1], &words[1..]).is_some() {
            LatinName::of(&words[..1], &words[1..], true)
        } else if (1..words.len()).contains(&initials) {
            let (surname, given) = words.split_at(words.len() - initials);
            LatinName::of(surname, given, true)
        } else {
            // In `Milan Vidmar Sr`, the last word goes with the given name, as in `Vidmar, Milan Sr`.
            let is_suffix = |word: &NameWord<'_>| {
                ["jr", "sr"].iter().any(|suffix| suffix.eq_ignore_ascii_case(word.text))
            };
            if let [_, .., surname, suffix] = &mut words[..]
                && is_suffix(suffix)
            {
                std::mem::swap(surname, suffix);
            }
            let last = words.len() - 1;
            let particles = words[..last].iter().rev().take_while(|word| word.is_particle());
            let (given, surname) = words.split_at(last - particles.count());
            LatinName::of(surname, given, false)
        }
    }

    fn around_comma<'a>(mut surname: Words<'a>, mut given: Words<'a>) -> LatinName {
        // If such a word is all that stands on its side of the comma, it is initials and no title:
        // `Holm,GM`.
        for half in [&mut surname, &mut given] {
            if !half.iter().all(NameWord::is_title) {
                half.retain(|word| !word.is_title());
            }
        }
        if pinyin_name(&surname, &given).is_none() {
            while given.len() > 1
                && let Some(particle) = given.last().copied().filter(NameWord::is_particle)
            {
                given.pop();
                surname.insert(0, particle);
            }
        }
        LatinName::of(&surname, &given, true)
    }

    fn of(surname: &[NameWord<'_>], given: &[NameWord<'_>], is_order_known: bool) -> LatinName {
        let mut name = LatinName {
            key: String::with_capacity(32),
            surname_length: 0,
            stops: 0,
            is_order_known,
            is_pinyin: false,
            is_team: false,
            pairs: NamePairs::default(),
        };
        if let Some([surname, given]) = pinyin_name(surname, given) {
            let (key, surname_length) = (format!("{surname} {given}"), surname.len());
            return LatinName {
                key,
                surname_length,
                is_order_known: true,
                is_pinyin: true,
                ..name
            };
        }
        surname.iter().for_each(|word| name.push(word.text));
        name.surname_length = name.key.len();
        let has_small_letters = surname.iter().any(|word| !word.is_in_capitals());
        for word in given {
            // `Nunn, John DM` has two initials, where `Nakamura,Hi` has the start of one name.
            if has_small_letters && word.text.len() <= 3 && word.is_in_capitals() {
                word.text.split_inclusive(|_| true).for_each(|initial| name.push(initial));
            } else {
                let place = name.given_words().count().min(15);
                name.stops |= u16::from(word.has_stop) << place;
                name.push(word.text);
            }
        }
        name
    }

    fn push(&mut self, word: &str) {
        self.key.extend((!self.key.is_empty()).then_some(' '));
        self.key.push_str(&letters::lower_case(word));
    }

    pub fn key(&self) -> &str {
        &self.key
    }

    pub fn surname(&self) -> &str {
        &self.key[..self.surname_length]
    }

    pub fn given(&self) -> &str {
        self.key[self.surname_length..].trim_start()
    }

    fn given_words(&self) -> impl Iterator<Item = &str> {
        self.given().split_ascii_whitespace()
    }

    pub(super) fn words(&self) -> impl Iterator<Item = &str> {
        self.key.split([' ', '-']).filter(|word| !word.is_empty())
    }

    pub(super) fn is_order_known(&self) -> bool {
        self.is_order_known
    }

    pub(super) fn is_pinyin(&self) -> bool {
        self.is_pinyin
    }

    pub(super) fn has_stops(&self) -> bool {
        self.stops != 0
    }

    /// Whether it is no more than a surname or an account.
    pub(super) fn is_surname_alone(&self) -> bool {
        self.key.len() == self.surname_length
    }

    /// Takes over the umlauts of another name's surname, if it has that surname without them.
    pub(super) fn take_umlauts_of(&mut self, other: &LatinName) {
        if !letters::has_umlaut(self.surname()) && agree(self.surname(), other.surname()) {
            self.key.replace_range(..self.surname_length, other.surname());
            self.surname_length = other.surname_length;
            self.pairs = NamePairs::of(&self.key, self.surname_length);
        }
    }

    /// Whether this name's given names are those of a fuller one, plainly cut or with the later ones
    /// left out. A name is plainly cut if it has one or two letters, or a full stop after it.
    fn has_given_names_of<'a>(&self, mut fuller: impl Iterator<Item = &'a str>) -> bool {
        let fits = |(place, word): (usize, &str)| {
            let is_cut = word.chars().count() <= 2 || self.stops >> place.min(15) & 1 == 1;
            fuller.next().is_some_and(|whole| {
                agree(word, whole) || is_cut && begins(word, whole) && !is_distinguishing(whole)
            })
        };
        self.given_words().enumerate().all(fits) && !fuller.any(is_distinguishing)
    }

    /// Each way to read the words that starts at another of them, as `Tran Quang Khiem` may be read
    /// from `Tran` on. There are none if the spelling shows its order.
    fn rotations(&self) -> impl Iterator<Item = String> {
        let spaces = self.key.match_indices(' ').filter(|_| !self.is_order_known);
        spaces.map(|(at, _)| format!("{} {}", &self.key[at + 1..], &self.key[..at]))
    }

    /// Whether the two have the same words, once those of a name with no known order are turned.
    pub(super) fn has_words_of(&self, other: &LatinName) -> bool {
        let turns_into = |one: &LatinName, other: &LatinName| {
            one.rotations().any(|words| agree(&words, &other.key))
        };
        self.is_surname_alone() == other.is_surname_alone()
            && (agree(&self.key, &other.key) || turns_into(self, other) || turns_into(other, self))
    }

    /// Whether this may be another name, written with less of it.
    pub(super) fn is_form_of(&self, fuller: &LatinName) -> bool {
        if !self.pairs.may_be_in(fuller.pairs) {
            return false;
        }
        // Wang Yu is not short for Wang Yue.
        if self.is_pinyin && fuller.is_pinyin && self.given().len() > 1
            || self.is_team
            || fuller.is_team
        {
            return self.key == fuller.key;
        }
        let is_cut_from = |words: &str| {
            let ends = words.match_indices(' ').map(|(at, _)| words.split_at(at));
            let mut with_surname = ends.filter(|(surname, _)| agree(self.surname(), surname));
            with_surname.any(|(_, given)| self.has_given_names_of(given.split_ascii_whitespace()))
        };
        let has_same_surname = || agree(self.surname(), fuller.surname());
        self.has_words_of(fuller)
            || !self.is_surname_alone()
                && match fuller.is_order_known {
                    true => has_same_surname() && self.has_given_names_of(fuller.given_words()),
                    false => {
                        is_cut_from(&fuller.key)
                            || fuller.rotations().any(|words| is_cut_from(&words))
                    }
                }
    }

    /// Whether this is only the surname of another name, as old books give it.
    pub(super) fn is_surname_of(&self, other: &LatinName) -> bool {
        self.is_surname_alone()
            && self.pairs.may_be_in(other.pairs)
            && agree(&self.key, other.surname())
    }
}
