//! Finds a player by name, across scripts, word orders and initials.

use std::ops::Range;

use pinyin::ToPinyinMulti;

use super::fold;
use super::fold::is_han;

/// The most words of a name that are compared, which bounds the work for a text that is no name.
const MAX_WORDS: usize = 12;

/// A folded name, in words: runs of Chinese characters, or of letters and digits.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Name {
    /// The words with nothing between them.
    joined: String,
    words: Vec<Range<usize>>,
}

/// A name that is being looked for.
#[derive(Clone, Debug)]
pub struct NameQuery {
    name: Name,
    /// The words joined, starting from each in turn, so that a surname may come first or last.
    rotations: Vec<String>,
}

impl Name {
    pub fn new(text: &str) -> Name {
        let mut name = Name::default();
        let mut script = None;
        for character in fold(text).chars().filter(|&c| c != '\'') {
            let previous = std::mem::replace(
                &mut script,
                character.is_alphanumeric().then(|| is_han(character)),
            );
            if script.is_none() {
                continue;
            }
            if script != previous {
                name.words.push(name.joined.len()..name.joined.len());
            }
            name.joined.push(character);
            if let Some(word) = name.words.last_mut() {
                word.end = name.joined.len();
            }
        }
        name.words.truncate(MAX_WORDS);
        // Keyboards spell the ü of Lü and Nü as v.
        for word in name.words.clone() {
            if matches!(&name.joined[word.clone()], "lv" | "nv") {
                name.joined.replace_range(word.end - 1..word.end, "u");
            }
        }
        name
    }

    /// A Chinese name without the team that is set off in front of it, as in `廣東 許銀川`.
    pub fn without_team(text: &str) -> &str {
        let last = text.split_whitespace().next_back();
        last.filter(|last| last.chars().count() > 1 && last.chars().all(is_han)).unwrap_or(text)
    }

    pub fn is_unknown(&self) -> bool {
        matches!(self.joined.as_str(), "" | "nn" | "unknown" | "未知" | "佚名")
    }

    pub(crate) const UNKNOWN_DIGEST: u64 = 0;

    /// Equal for names that fold to the same letters.
    pub(crate) fn digest(&self) -> u64 {
        if self.is_unknown() {
            Name::UNKNOWN_DIGEST
        } else {
            xxhash_rust::xxh3::xxh3_64(self.joined.as_bytes())
        }
    }

    fn word(&self, at: usize) -> &str {
        &self.joined[self.words[at].clone()]
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        (0..self.words.len()).map(|at| self.word(at))
    }

    /// Every run of whole words, joined.
    fn runs(&self) -> impl Iterator<Item = &str> {
        let from = move |first: usize| {
            self.words[first..]
                .iter()
                .map(move |last| &self.joined[self.words[first].start..last.end])
        };
        (0..self.words.len()).flat_map(from)
    }

    /// Whether two records may name one player by these. Teams in front of a name may differ.
    pub fn agrees_with(&self, other: &Name) -> bool {
        let finds = |one: &Name, other: &Name| NameQuery::of(one.clone()).finds_name(other);
        let shared_end = self.joined.chars().rev().zip(other.joined.chars().rev());
        let shared_han = shared_end.take_while(|&(one, other)| one == other && is_han(one)).count();
        self.is_unknown()
            || other.is_unknown()
            || self == other
            || shared_han >= 3
            || shared_han == 2 && self.words().last() == other.words().last()
            || finds(self, other)
            || finds(other, self)
    }
}

/// Whether `latin` spells the first characters of `han`, and all of them if `whole`.
fn spells(latin: &str, han: &str, whole: bool) -> bool {
    let mut characters = han.chars();
    if latin.is_empty() {
        return !whole || !han.starts_with(is_han);
    }
    let Some(readings) = characters.next().and_then(|first| first.to_pinyin_multi()) else {
        return false;
    };
    // Readings that differ only in tone would each search the rest again.
    let plain = |at: usize| readings.get(at).plain();
    (0..readings.count())
        .filter(|&at| (0..at).all(|earlier| plain(earlier) != plain(at)))
        .map(plain)
        .any(|syllable| {
            let rest_spells = |spelling: &str| {
                latin
                    .strip_prefix(spelling)
                    .is_some_and(|rest| spells(rest, characters.as_str(), whole))
            };
            if syllable.contains('ü') {
                ["u", "v", "yu"].iter().any(|typed| rest_spells(&syllable.replace('ü', typed)))
            } else {
                rest_spells(syllable)
            }
        })
}

impl NameQuery {
    /// `None` if the text has no letters or digits.
    pub fn new(text: &str) -> Option<NameQuery> {
        Some(Name::new(text)).filter(|name| !name.joined.is_empty()).map(NameQuery::of)
    }

    fn of(name: Name) -> NameQuery {
        let rotate =
            |word: &Range<usize>| [&name.joined[word.start..], &name.joined[..word.start]].concat();
        let short_enough = name.joined.len() <= 64;
        NameQuery {
            rotations: name.words.iter().filter(|_| short_enough).map(rotate).collect(),
            name,
        }
    }

    /// Whether this is the player, or one of those, that a record names.
    pub fn finds(&self, text: &str) -> bool {
        self.may_find(text) && self.finds_name(&Name::new(text))
    }

    /// Rules out most Latin names without folding them: a match shares the start of some word.
    fn may_find(&self, text: &str) -> bool {
        if !text.is_ascii() || !self.name.joined.is_ascii() {
            return true;
        }
        let words = text.as_bytes().split(|byte| !byte.is_ascii_alphanumeric() && *byte != b'\'');
        words.filter(|word| !word.is_empty()).any(|word| {
            self.name.words().any(|wanted| {
                let shared = word.len().min(wanted.len());
                word[..shared].eq_ignore_ascii_case(&wanted.as_bytes()[..shared])
                    || word.contains(&b'\'')
                    || word.eq_ignore_ascii_case(b"lv")
                    || word.eq_ignore_ascii_case(b"nv")
            })
        })
    }

    fn finds_name(&self, name: &Name) -> bool {
        let wanted = &self.name.joined;
        if !wanted.is_ascii() {
            return name.joined.contains(wanted.as_str())
                || name
                    .runs()
                    .any(|run| run.is_ascii() && run.len() <= 64 && spells(run, wanted, true));
        }
        // Spaces pad short Chinese names, so words do not count here. A surname typed last must
        // match to the name's end, or a team's last character would pass for the given name.
        let in_pinyin = |latin: &str, is_turned: bool| {
            let mut starts = name.joined.char_indices().filter(|&(_, character)| is_han(character));
            starts.any(|(at, _)| spells(latin, &name.joined[at..], is_turned))
        };
        self.has_words_in(name)
            || self.rotations.iter().enumerate().any(|(turns, latin)| {
                name.runs().any(|run| run == latin) || in_pinyin(latin, turns > 0)
            })
    }

    /// Each word is a word of the name or shares an initial with one, and one is there in full.
    fn has_words_in(&self, name: &Name) -> bool {
        let mut unused: Vec<&str> = name.words().collect();
        let mut take = |fits: &dyn Fn(&str) -> bool| {
            unused.iter().position(|word| fits(word)).map(|at| unused.remove(at)).is_some()
        };
        let is_initial = |short: &str, long: &str| {
            short.len() == 1 && long.starts_with(short) && !short.as_bytes()[0].is_ascii_digit()
        };
        let inexact: Vec<&str> =
            self.name.words().filter(|&wanted| !take(&|word| word == wanted)).collect();
        let has_full_word =
            self.name.words().any(|word| word.len() > 1 && !inexact.contains(&word));
        (inexact.is_empty() || has_full_word)
            && inexact
                .iter()
                .all(|wanted| take(&|word| is_initial(word, wanted) || is_initial(wanted, word)))
    }
}
