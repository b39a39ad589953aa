//! A name that a user is looking for.

use super::letters::{self, agree};
use super::{LatinName, Name, NameForm, Spelling};
use crate::record::fold::{fold, is_han};

/// The bit of [`letter_pairs`] that stands for Chinese characters of any kind.
const HAS_CHARACTERS: u64 = 1;

/// A bit for each Chinese character of a text, and for each two letters that follow each other. A
/// spelling can have a word only if it has all the word's bits, which rules out most unread.
pub(crate) fn letter_pairs(text: &str) -> u64 {
    let bit = |value: u32| 2 << ((value.wrapping_mul(0x9E37_79B9) >> 16) % 63);
    let words = text.split(|letter: char| letter.is_ascii() && !letter.is_alphanumeric());
    // Lü is also written Lv and Lyu.
    let is_lu = |word: &str| ["lv", "lyu"].iter().any(|own| own.eq_ignore_ascii_case(word));
    let words = words.map(|word| if is_lu(word) { "lu" } else { word });
    let (mut bits, mut before) = (0, None);
    for letter in words.flat_map(letters::skeleton) {
        if is_han(letter) {
            bits |= HAS_CHARACTERS | bit(letter.into());
        } else if let Some(before) = before.replace(letter) {
            bits |= bit(u32::from(before) << 8 ^ u32::from(letter));
        }
    }
    bits
}

/// A name that is being looked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NameQuery {
    text: String,
    name: Name,
    reach: Reach,
    /// 0 unless it asks for one of several people who are spelt alike.
    fide_id: u32,
    /// The [`letter_pairs`] of its words.
    pairs: u64,
}

/// How much a name is to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Reach {
    /// This one spelling.
    Spelling,
    /// The person who has this name.
    Person,
    /// All who have this surname, team or other part of a name.
    Part,
}

/// What a query has found in a spelling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum NameMatch {
    /// Something that the person's other spellings need not have, such as a team.
    Spelling,
    /// The person, under whatever spelling.
    Person,
}

impl NameQuery {
    /// A whole name finds its person, and a surname or other part all who have it. In quotes, any
    /// name is whole. With `=` in front it finds this one spelling, whatever its letter case or
    /// script, and with `#` and a FIDE id after it only the person who has that id. `None` if the
    /// text has no letters or digits.
    pub fn new(text: &str) -> Option<NameQuery> {
        let text = text.trim();
        let exact = text.strip_prefix(['=', '＝']);
        let with_id = text.rsplit_once(" #").and_then(|(name, id)| Some((name, id.parse().ok()?)));
        let (text, fide_id) = exact.map(|text| (text, 0)).or(with_id).unwrap_or((text, 0));
        let quoted = text
            .strip_prefix('"')
            .and_then(|text| text.strip_suffix('"'))
            .filter(|_| exact.is_none());
        let text = quoted.unwrap_or(text).trim();
        let form = NameForm::of(text);
        let is_part = match &form {
            NameForm::Chinese(name) => name.is_place() || name.person().chars().count() == 1,
            NameForm::Latin(name) => name.is_surname_alone(),
            NameForm::Nobody | NameForm::Handle(_) => false,
        };
        let reach = match &form {
            NameForm::Chinese(name) if name.is_place() && exact.is_none() => Reach::Part,
            // `NN` is nobody's name, but records do have it.
            _ if exact.is_some() || form.is_nobody() => Reach::Spelling,
            _ if is_part && quoted.is_none() && fide_id == 0 => Reach::Part,
            _ => Reach::Person,
        };
        let words = if reach == Reach::Spelling { text } else { form.key() };
        let pairs = words.split([' ', '-']).map(letter_pairs).fold(0, |all, bits| all | bits);
        let name = Name::with_form(form);
        let query = NameQuery { text: text.to_owned(), name, reach, fide_id, pairs };
        text.contains(char::is_alphanumeric).then_some(query)
    }

    /// The text that asks for just the person who has a name, and a FIDE id unless that is 0.
    pub(crate) fn text_for(name: &str, fide_id: u32) -> String {
        match NameQuery::new(name) {
            _ if fide_id != 0 => format!("{name} #{fide_id}"),
            Some(query) if query.text == name && query.reach == Reach::Person => name.to_owned(),
            _ => format!("\"{name}\""),
        }
    }

    /// The name as it was asked for.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The name, if it is a whole one.
    pub(crate) fn whole_name(&self) -> Option<&Name> {
        (self.reach == Reach::Person).then_some(&self.name)
    }

    /// Whether a person with this id, or with 0 for none, may be the one who is meant.
    pub(crate) fn allows_id(&self, fide_id: u32) -> bool {
        self.fide_id == 0 || self.fide_id == fide_id
    }

    /// Whether a name is this very one, but for accents that one leaves out or the order of words.
    pub(crate) fn has_words_of(&self, name: &Name) -> bool {
        match (&self.name.form, &name.form) {
            (NameForm::Latin(own), NameForm::Latin(theirs)) => own.has_words_of(theirs),
            _ => self.name.key() == name.key(),
        }
    }

    /// False if a spelling with these [`letter_pairs`] cannot have this as a part.
    pub(crate) fn may_be_part_of(&self, pairs: u64) -> bool {
        let may_be_pinyin = pairs & HAS_CHARACTERS != 0 && !self.name.is_chinese();
        pairs & self.pairs == self.pairs || may_be_pinyin
    }

    /// Whether a spelling has this as a part, or for a query with `=` is this.
    pub(crate) fn find_in(&self, spelling: &str) -> Option<NameMatch> {
        if self.reach == Reach::Spelling {
            let [wanted, found] = [&self.text, spelling].map(fold);
            return wanted
                .split_whitespace()
                .eq(found.split_whitespace())
                .then_some(NameMatch::Spelling);
        }
        let found_if = |is_found: bool, found| is_found.then_some(found);
        match (&self.name.form, &NameForm::of(spelling)) {
            // A whole name is no part of another: 金波 is not 王金波, nor 吕钦 the handle 小吕钦.
            (NameForm::Chinese(wanted), NameForm::Chinese(_)) if wanted.is_personal() => None,
            (NameForm::Chinese(wanted), NameForm::Chinese(found)) => {
                found_if(found.person().contains(wanted.person()), NameMatch::Person)
                    .or(found_if(found.letters().contains(wanted.person()), NameMatch::Spelling))
            }
            (NameForm::Latin(wanted), NameForm::Chinese(found)) if wanted.is_surname_alone() => {
                let is_sound = found.is_spelt_by(wanted) || found.has_part_spelt(wanted.key());
                found_if(is_sound || found.letters().contains(wanted.key()), NameMatch::Person)
            }
            (NameForm::Latin(wanted), NameForm::Latin(found)) if !wanted.is_pinyin() => {
                let is_joined =
                    agree(wanted.key(), found.key()) || agree(wanted.key(), found.surname());
                found_if(is_joined || has_every_word(wanted, found.words()), NameMatch::Person)
            }
            (NameForm::Latin(wanted), NameForm::Handle(found)) => {
                found_if(has_every_word(wanted, found.split([' ', '-'])), NameMatch::Person)
            }
            _ => None,
        }
    }

    /// Whether this may be the player whom a record names. That is all that can be said of one record
    /// by itself. A database knows whose each spelling is.
    pub fn finds(&self, spelling: &str) -> bool {
        self.finds_spelling(Spelling { text: spelling, fide_id: 0 })
    }

    pub(crate) fn finds_spelling(&self, Spelling { text, fide_id }: Spelling<'_>) -> bool {
        let is_form = |whole: &Name| {
            let name = Name::new(text);
            name.is_form_of(whole) || whole.is_form_of(&name)
        };
        let is_part = || self.may_be_part_of(letter_pairs(text)) && self.find_in(text).is_some();
        self.allows_id(fide_id) && (self.whole_name().is_some_and(is_form) || is_part())
    }
}

fn has_every_word<'a>(wanted: &LatinName, words: impl Iterator<Item = &'a str>) -> bool {
    let words: Vec<&str> = words.collect();
    wanted.words().all(|word| words.iter().any(|own| agree(word, own)))
}
