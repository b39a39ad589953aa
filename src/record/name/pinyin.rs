//! How names are read aloud, and which Latin words are pinyin.

use std::sync::LazyLock;

use foldhash::HashSet;
use pinyin::ToPinyin;

/// Characters that names read in their own way, or in more than one. The surname's reading is first.
#[rustfmt::skip]
const NAME_READINGS: &[(char, &[&str])] = &[
    ('曾', &["zeng"]), ('单', &["shan", "dan"]), ('解', &["xie", "jie"]), ('区', &["ou"]),
    ('仇', &["qiu"]), ('朴', &["piao", "pu"]), ('查', &["zha", "cha"]), ('乐', &["yue", "le"]),
    ('缪', &["miao"]), ('翟', &["zhai", "di"]), ('盖', &["ge", "gai"]), ('覃', &["qin", "tan"]),
    ('种', &["chong"]), ('尉', &["wei", "yu"]), ('卜', &["bu"]), ('沈', &["shen"]),
    ('柏', &["bai", "bo"]), ('都', &["du"]), ('重', &["chong", "zhong"]), ('长', &["chang", "zhang"]),
    ('朝', &["chao", "zhao"]), ('行', &["xing", "hang"]), ('茜', &["qian", "xi"]), ('地', &["di"]),
    ('晟', &["sheng", "cheng"]), ('薄', &["bo"]), ('员', &["yun"]), ('隗', &["wei", "kui"]),
    ('秘', &["bi"]), ('召', &["shao", "zhao"]), ('藏', &["zang"]), ('莘', &["shen", "xin"]),
];

const LONGEST_SYLLABLE: usize = 6;

static SYLLABLES: LazyLock<HashSet<&'static str>> = LazyLock::new(|| {
    let readings = ('\u{4E00}'..='\u{9FA5}').filter_map(|character| character.to_pinyin());
    // The readings without a vowel are interjections, and would make pinyin of most words.
    let has_vowel = |syllable: &&str| syllable.contains(['a', 'e', 'i', 'o', 'u']);
    readings.map(|reading| plain(reading.plain())).filter(has_vowel).collect()
});

/// Names are compared without accents, so Lü is Lu.
fn plain(syllable: &'static str) -> &'static str {
    match syllable {
        "lü" => "lu",
        "nü" => "nu",
        "lüe" => "lue",
        "nüe" => "nue",
        _ => syllable,
    }
}

/// The ways in which a simplified character is read in a name.
pub(super) fn readings(character: char) -> impl Iterator<Item = &'static str> {
    let own = NAME_READINGS.iter().find(|(listed, _)| *listed == character).map(|entry| entry.1);
    let usual = character.to_pinyin().filter(|_| own.is_none());
    own.unwrap_or_default().iter().copied().chain(usual.map(|reading| plain(reading.plain())))
}

/// Whether some letters are exactly the sound of some characters.
pub(super) fn spells(letters: &str, characters: &str) -> bool {
    let mut rest = characters.chars();
    let Some(first) = rest.next() else { return letters.is_empty() };
    readings(first).any(|syllable| {
        letters.strip_prefix(syllable).is_some_and(|letters| spells(letters, rest.as_str()))
    })
}

pub(super) fn is_syllable(word: &str) -> bool {
    word.len() <= LONGEST_SYLLABLE && SYLLABLES.contains(word)
}

/// Whether a word is one or two syllables, as a Chinese given name is.
pub(super) fn is_given_name(word: &str) -> bool {
    let halves =
        (1..word.len().min(LONGEST_SYLLABLE + 1)).filter_map(|at| word.split_at_checked(at));
    is_syllable(word)
        || halves.into_iter().any(|(one, other)| is_syllable(one) && is_syllable(other))
}
