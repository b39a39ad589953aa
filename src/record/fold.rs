//! Text reduced so that spellings which readers take for the same compare equal.

use std::sync::LazyLock;

use foldhash::HashMap;
use hanconv::RawDictionary;

use crate::notation::narrow;

/// OpenCC's characters alone: its phrase rules would fold a name and a part of it differently.
static SIMPLIFIED: LazyLock<Simplified> = LazyLock::new(|| {
    let mut simplified = Simplified { common: vec![0; 1 << 16], rare: HashMap::default() };
    for (from, to) in RawDictionary::TSCharacters
        .iter()
        .filter_map(|(from, to)| from.chars().next().zip(to.chars().next()))
    {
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

pub(super) fn is_han(character: char) -> bool {
    matches!(character, '\u{3400}'..='\u{9FFF}' | '\u{F900}'..='\u{FAFF}' | '\u{20000}'..='\u{3FFFF}')
}

/// The simplified form of a traditional Chinese character; other characters are unchanged.
#[inline]
pub fn simplify(character: char) -> char {
    if !is_han(character) {
        return character;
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
                Some(ascii) => folded.push_str(ascii),
                None => folded.push(character),
            }
        }
    }
    folded.make_ascii_lowercase();
    folded
}
