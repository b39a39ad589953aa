//! Text reduced so that spellings which readers take for the same compare equal.

use std::sync::LazyLock;

use foldhash::HashMap;
use hanconv::RawDictionary;

use crate::notation::narrow;

/// OpenCC's characters alone: its phrase rules would fold a name and a part of it differently.
static SIMPLIFIED: LazyLock<HashMap<char, char>> = LazyLock::new(|| {
    let mut pairs = HashMap::with_capacity_and_hasher(8192, Default::default());
    pairs.extend(
        RawDictionary::TSCharacters
            .iter()
            .filter_map(|(from, to)| from.chars().next().zip(to.chars().next())),
    );
    pairs
});

pub(super) fn is_han(character: char) -> bool {
    matches!(character, '\u{3400}'..='\u{9FFF}' | '\u{F900}'..='\u{FAFF}' | '\u{20000}'..='\u{3FFFF}')
}

/// The simplified form of a traditional Chinese character; other characters are unchanged.
pub fn simplify(character: char) -> char {
    if is_han(character) { *SIMPLIFIED.get(&character).unwrap_or(&character) } else { character }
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
