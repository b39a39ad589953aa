//! Players' names: which spellings are one person, across teams, scripts and abbreviations.
//!
//! A [`Name`] is what one spelling says. [`Name::is_form_of`] tells whether it may be another name
//! written with less of it, and [`namesakes`] decides with that whose each spelling of a collection
//! is. What only a user can know is added by [`Aliases`].

mod aliases;
mod beginning;
mod chinese;
mod latin;
mod letters;
pub(crate) mod namesakes;
mod pinyin;
mod query;

use xxhash_rust::xxh3::xxh3_64;

pub(crate) use aliases::Aliases;
pub(crate) use beginning::Beginning;
pub(crate) use chinese::{ChineseName, is_team};
pub(crate) use latin::LatinName;
pub use query::NameQuery;
pub(crate) use query::{NameMatch, letter_pairs};

use super::fold::{fold, is_han};

/// What files say where they do not know the player, or where there is none.
const NOBODY: [&str; 24] = [
    "",
    "nn",
    "n n",
    "n a",
    "unknown",
    "anonymous",
    "none",
    "tbd",
    "bye",
    "player",
    "white",
    "black",
    "red",
    "player white",
    "player black",
    "未知",
    "不详",
    "佚名",
    "无名",
    "红方",
    "黑方",
    "白方",
    "轮空",
    "玩家",
];

/// A player as one record gives them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Spelling<'a> {
    pub text: &'a str,
    /// 0 if the record has none.
    pub fide_id: u32,
}

/// The [`Name::key`] of a name for which another may stand.
pub(crate) enum LikelyKey<'a> {
    /// 胡荣华 for 卢湾胡荣华, whose front may be a team.
    Whole(&'a str),
    /// Any key that begins so, for `Volokitin,And`. Lists that write no space also cut names.
    Beginning(&'a str),
}

/// What a spelling says of who is meant.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Name {
    form: NameForm,
    surname_hash: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
enum NameForm {
    #[default]
    Nobody,
    Chinese(ChineseName),
    Latin(LatinName),
    /// An account or an engine, such as `blue_fox` or `Marlin 1.2`, in lower case.
    Handle(String),
}

/// A name without the country or rank that follows it in brackets.
fn without_remark(text: &str) -> &str {
    let before = text.split(['(', '（']).next().unwrap_or(text);
    if before.chars().any(char::is_alphanumeric) { before } else { text }
}

/// Never 0, which stands for nobody.
fn hash_of(letters: impl Iterator<Item = char>) -> u32 {
    let mut bytes = arrayvec::ArrayString::<64>::new();
    letters.take_while(|&letter| bytes.try_push(letter).is_ok()).for_each(drop);
    xxh3_64(bytes.as_bytes()) as u32 | 1
}

impl NameForm {
    fn of(text: &str) -> NameForm {
        let text = without_remark(text).trim();
        // In `德國 SCHOLZ` the Chinese is only the team.
        let text = match text.split_once(char::is_whitespace) {
            Some((team, rest)) if !team.is_ascii() && rest.is_ascii() && is_team(&fold(team)) => {
                rest.trim()
            }
            _ => text,
        };
        // `Fedoseev,Vl3` is no handle: lists tell namesakes apart by such numbers.
        let is_handle = text.contains(|letter: char| letter == '_' || letter.is_numeric());
        if !text.is_ascii() && text.contains(is_han) {
            NameForm::Chinese(ChineseName::new(&fold(text)))
        } else if is_handle && !text.contains([',', '，']) {
            NameForm::Handle(Vec::from_iter(letters::lower_case(text).split_whitespace()).join(" "))
        } else {
            NameForm::Latin(LatinName::new(text))
        }
    }

    fn key(&self) -> &str {
        match self {
            NameForm::Nobody => "",
            NameForm::Chinese(name) => name.person(),
            NameForm::Latin(name) => name.key(),
            NameForm::Handle(handle) => handle,
        }
    }

    fn is_nobody(&self) -> bool {
        // Programs number the players whom they do not know: `Player1`, `Player 2`, `NN1`.
        let is_numbered = |front: &str| {
            self.key().strip_prefix(front).is_some_and(|rest| {
                rest.trim_start_matches([' ', '_']).parse::<u8>().is_ok_and(|number| number < 10)
            })
        };
        let words = self.key().trim_matches(|letter: char| !letter.is_alphanumeric());
        matches!(self, NameForm::Chinese(name) if name.is_place())
            || NOBODY.contains(&words)
            || ["player", "nn", "玩家"].into_iter().any(is_numbered)
    }
}

impl Name {
    pub fn new(text: &str) -> Name {
        let form = NameForm::of(text);
        if form.is_nobody() { Name::default() } else { Name::with_form(form) }
    }

    fn with_form(form: NameForm) -> Name {
        let surname_hash = match &form {
            NameForm::Nobody => 0,
            NameForm::Chinese(name) => hash_of(letters::skeleton(&name.surname_sound())),
            NameForm::Latin(name) => {
                hash_of(letters::skeleton(name.surname().rsplit(' ').next().unwrap_or_default()))
            }
            NameForm::Handle(handle) => hash_of(handle.chars()),
        };
        Name { form, surname_hash }
    }

    pub fn is_known(&self) -> bool {
        !matches!(self.form, NameForm::Nobody)
    }

    pub fn is_chinese(&self) -> bool {
        matches!(self.form, NameForm::Chinese(_))
    }

    /// Whether it has a surname and a given name, as handles and engines have not.
    pub fn is_real(&self) -> bool {
        match &self.form {
            NameForm::Chinese(name) => name.is_personal(),
            NameForm::Latin(name) => !name.is_surname_alone(),
            NameForm::Nobody | NameForm::Handle(_) => false,
        }
    }

    /// Equal for spellings that differ only in team, script, letter case, title or punctuation.
    pub fn key(&self) -> &str {
        self.form.key()
    }

    /// A hash of how the surname sounds, which a name shares with its short forms and its pinyin.
    pub fn surname_hash(&self) -> u32 {
        self.surname_hash
    }

    /// The [`Name::surname_hash`] of each way to read it: any word may be the surname of
    /// `Caruana Fabiano`.
    pub fn possible_surname_hashes(&self) -> impl Iterator<Item = u32> {
        let words = match &self.form {
            NameForm::Latin(name) if !name.is_order_known() => Some(name.words()),
            _ => None,
        };
        words
            .into_iter()
            .flatten()
            .map(|word| hash_of(letters::skeleton(word)))
            .chain([self.surname_hash])
    }

    /// A hash of the letters in no order, which a name shares with its words in any other order.
    pub fn letters_hash(&self) -> u32 {
        let mixed = |letter: char| {
            let bits = u64::from(letter).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            (bits ^ bits >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 32
        };
        let letters = self.key().split(' ').flat_map(letters::skeleton);
        letters.fold(0, |sum, letter| sum.wrapping_add(mixed(letter) as u32))
    }

    /// As [`Name::surname_hash`], with the given name's initial where the surname is a Chinese one.
    /// Those are so few that the surname alone tells little.
    pub fn short_hash(&self) -> u32 {
        let initial = match &self.form {
            NameForm::Chinese(name) => name.given_initials().next(),
            NameForm::Latin(name) if pinyin::is_syllable(name.surname()) => {
                letters::skeleton(name.given()).next()
            }
            _ => None,
        };
        self.surname_hash.wrapping_add(initial.map_or(0, u32::from) << 1)
    }

    /// Of two names for one person, the fuller is the greater: characters beat pinyin, and more
    /// letters beat fewer. With as many letters, a known order and accents say more.
    pub fn fullness(&self) -> (bool, usize, bool, usize, bool) {
        let letters = self.key().split(' ').flat_map(letters::skeleton).count();
        let accents = self.key().chars().filter(|letter| !letter.is_ascii()).count();
        match &self.form {
            NameForm::Latin(name) => {
                (false, letters, name.is_order_known(), accents, !name.has_stops())
            }
            _ => (self.is_chinese(), letters, true, 0, true),
        }
    }

    /// One of this name's spellings, without the team in front of it.
    pub fn without_team(&self, spelling: &str) -> String {
        let NameForm::Chinese(name) = &self.form else { return spelling.to_owned() };
        let characters: Vec<char> =
            without_remark(spelling).chars().filter(|&c| is_han(c)).collect();
        let start = characters.len().saturating_sub(name.person().chars().count());
        let own = String::from_iter(&characters[start..]);
        if Name::new(&own).key() == self.key() { own } else { spelling.to_owned() }
    }

    /// Whether this may be another name, written with less of it: cut short, without accents, in
    /// another order, or in pinyin.
    pub fn is_form_of(&self, fuller: &Name) -> bool {
        match (&self.form, &fuller.form) {
            (NameForm::Latin(short), NameForm::Latin(fuller)) => short.is_form_of(fuller),
            (NameForm::Latin(latin), NameForm::Chinese(chinese)) => {
                !latin.is_surname_alone() && chinese.is_spelt_by(latin)
            }
            _ => self.is_known() && self.key() == fuller.key(),
        }
    }

    /// Whether two records with the same moves may mean one player by these. The moves are evidence
    /// too, so a surname alone will do here, and so will a name behind an unknown team.
    pub fn agrees_with(&self, other: &Name) -> bool {
        let is_within = |part: &Name, whole: &Name| match (&part.form, &whole.form) {
            (NameForm::Latin(part), NameForm::Latin(whole)) => part.is_surname_of(whole),
            (NameForm::Latin(part), NameForm::Chinese(whole)) => whole.is_spelt_by(part),
            (NameForm::Chinese(part), NameForm::Chinese(whole)) => part.is_within(whole),
            _ => false,
        };
        self.is_known()
            && (self.key() == other.key()
                || self.is_form_of(other)
                || other.is_form_of(self)
                || is_within(self, other)
                || is_within(other, self))
    }

    /// The name that this one may well stand for, although that is not plain enough to join them.
    pub fn likely_meaning(&self, spelling: &str) -> Option<LikelyKey<'_>> {
        match &self.form {
            NameForm::Chinese(name) if !name.is_personal() => {
                let (start, _) =
                    name.person().char_indices().nth_back(2).filter(|&(start, _)| start > 3)?;
                Some(LikelyKey::Whole(&name.person()[start..]))
            }
            NameForm::Latin(name) if !name.is_pinyin() && (3..=4).contains(&name.given().len()) => {
                (spelling.contains(',') && !spelling.contains(", "))
                    .then(|| LikelyKey::Beginning(self.key()))
            }
            _ => None,
        }
    }

    /// Whether one may be a slip of the pen for the other, as 楊官磷 is for 楊官璘, or may have been
    /// cut off by a short field. One letter makes another handle, so those never are.
    pub fn resembles(&self, other: &Name) -> bool {
        fn differ_by_one<T: Eq>(
            [one, other]: [impl DoubleEndedIterator<Item = T> + Clone; 2],
        ) -> bool {
            let (length, other_length) = (one.clone().count(), other.clone().count());
            let same_start = one.clone().zip(other.clone()).take_while(|(a, b)| a == b).count();
            let same_end = one.rev().zip(other.rev()).take_while(|(a, b)| a == b).count();
            length.min(other_length) >= 2 && same_start + same_end + 1 >= length.max(other_length)
        }
        let [one, theirs] = [self.key(), other.key()];
        match (&self.form, &other.form) {
            (NameForm::Chinese(_), NameForm::Chinese(_)) => {
                differ_by_one([one, theirs].map(str::chars))
            }
            (NameForm::Latin(_), NameForm::Latin(_)) if one.is_ascii() && theirs.is_ascii() => {
                let is_cut_off = one.starts_with(theirs) || theirs.starts_with(one);
                differ_by_one([one, theirs].map(str::bytes))
                    || is_cut_off && self.surname_hash == other.surname_hash
            }
            (NameForm::Latin(_), NameForm::Latin(_)) => {
                let [one, theirs] = [one, theirs].map(|key| Vec::from_iter(letters::skeleton(key)));
                differ_by_one([one.iter(), theirs.iter()])
            }
            _ => false,
        }
    }
}
