//! Folds text for comparison: `Réti` and `RETI` become `reti`, and 許銀川 becomes 许银川.

use std::sync::LazyLock;

use foldhash::HashMap;
use hanconv::RawDictionary;
use unicode_normalization::char::decompose_canonical;

use crate::notation::narrow;
use crate::words::Language;

/// Variants that turn up in names and titles, and that OpenCC leaves apart, each before its usual form.
const VARIANTS: &str =
    "锺钟鍾钟陜陕峯峰喆哲堃坤甯宁昇升陞升濬浚淸清靑青吳吴呉吴戸户徳德恵惠榮荣栄荣邨村姸妍著着";

/// OpenCC's table of single characters. Its rules for phrases are not used, since a name and a part
/// of that name could then be folded differently.
static SIMPLIFIED: LazyLock<Simplified> = LazyLock::new(|| {
    let mut simplified = Simplified { common: vec![0; 1 << 16], rare: HashMap::default() };
    let traditional = RawDictionary::TSCharacters
        .iter()
        .filter_map(|(from, to)| from.chars().next().zip(to.chars().next()));
    let variants = VARIANTS.chars().step_by(2).zip(VARIANTS.chars().skip(1).step_by(2));
    for (from, to) in traditional.chain(variants) {
        match simplified.common.get_mut(from as usize) {
            Some(slot) => *slot = to.into(),
            None => _ = simplified.rare.insert(from, to),
        }
    }
    simplified
});

/// A search folds every event's name, so the common characters are looked up without a hash.
struct Simplified {
    common: Vec<u32>,
    rare: HashMap<char, char>,
}

pub(crate) fn is_han(character: char) -> bool {
    matches!(character, '\u{3400}'..='\u{9FFF}' | '\u{F900}'..='\u{FAFF}' | '\u{20000}'..='\u{3FFFF}')
}

/// The simplified form of a traditional Chinese character; other characters are unchanged.
#[inline]
pub fn simplify(mut character: char) -> char {
    if !is_han(character) {
        return character;
    }
    // Unicode has a second code for some characters, such as U+F9E1 for 李.
    if character >= '\u{F900}' {
        decompose_canonical(character, |usual| character = usual);
    }
    match SIMPLIFIED.common.get(character as usize) {
        Some(0) => character,
        Some(&simple) => char::from_u32(simple).unwrap_or(character),
        None => SIMPLIFIED.rare.get(&character).copied().unwrap_or(character),
    }
}

/// Text without its case, accents, width or traditional script.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let mut folded = String::with_capacity(text.len());
    for character in text.chars().map(narrow) {
        if character.is_ascii() || is_han(character) {
            folded.push(simplify(character));
        } else {
            match deunicode::deunicode_char(character) {
                // A combining accent has no letters of its own.
                Some(ascii) => folded.push_str(ascii),
                None => folded.push(character),
            }
        }
    }
    folded.make_ascii_lowercase();
    folded
}

/// For each simplified character that traditional text never has, its usual traditional form.
/// Surnames such as 于, 余 and 范 are characters in both scripts, and so stay.
static TRADITIONAL: LazyLock<HashMap<char, char>> = LazyLock::new(|| {
    let entries = RawDictionary::STCharacters.var_iter().filter(|(from, to)| !to.contains(from));
    entries.filter_map(|(from, to)| from.chars().next().zip(to.first()?.chars().next())).collect()
});

/// A name in the script of a reader's language. For a reader of English it stays as it is stored.
pub fn name_in_script(name: &str, language: Language) -> String {
    let traditional = |character| TRADITIONAL.get(&character).copied().unwrap_or(character);
    match language {
        Language::SimplifiedChinese => name.chars().map(simplify).collect(),
        Language::TraditionalChinese if !name.is_ascii() => name.chars().map(traditional).collect(),
        _ => name.to_owned(),
    }
}
