//! Whether a name is one that somebody has begun to type.

use super::pinyin;
use crate::record::fold::{fold, is_han};

/// The first letters of a name, folded.
pub(crate) struct Beginning {
    words: Vec<String>,
    joined: String,
}

fn words(folded: &str) -> impl Iterator<Item = &str> {
    folded.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Whether some letters begin the sound of some characters. Any syllable may be cut to its initial,
/// as input methods allow: `xuyin` and `xyc` both begin 许银川.
fn begins_sound(letters: &str, characters: &str) -> bool {
    let mut rest = characters.chars();
    let Some(first) = rest.next() else { return false };
    pinyin::readings(first).any(|syllable| {
        let spellings = [syllable, &syllable[..syllable.ceil_char_boundary(1)]];
        let mut later = spellings.into_iter().filter_map(|spelt| letters.strip_prefix(spelt));
        syllable.starts_with(letters) || later.any(|later| begins_sound(later, rest.as_str()))
    })
}

impl Beginning {
    pub fn new(typed: &str) -> Beginning {
        let words: Vec<String> = words(&fold(typed)).map(str::to_owned).collect();
        Beginning { joined: words.concat(), words }
    }

    /// Characters may be any part of the name. Latin words must each begin one of its words.
    pub fn fits(&self, name: &str) -> bool {
        let name = fold(name);
        if self.joined.contains(is_han) {
            return name.contains(&self.joined);
        }
        self.words.iter().all(|typed| words(&name).any(|word| word.starts_with(typed)))
            || begins_sound(&self.joined, &name)
    }
}
