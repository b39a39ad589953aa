//! Tells a misspelt move from a word of prose, by its look alone.

use super::letters::narrow;
use super::{chinese, vietnamese};

/// Whether a word is most likely a misspelt move: `Nf9`, `h2e`, `C2@5`, `炮二平十`.
pub fn resembles_move(word: &str) -> bool {
    let letters: Vec<char> =
        word.trim_end_matches(['+', '#', '!', '?']).chars().take(9).map(narrow).collect();
    match letters[..] {
        [first, ..] if letters.iter().all(char::is_ascii) => {
            let has_digit = letters.iter().any(char::is_ascii_digit);
            letters.len() <= 7 && has_digit && first.is_ascii_alphabetic()
                || letters.len() <= 4 && letters.contains(&'@')
        }
        _ if letters.len() > 5 => false,
        // A square after a piece letter of some other alphabet.
        [_, .., 'a'..='i', '0'..='9'] => true,
        _ => chinese::resembles_move(&letters) || letters.contains(&char::REPLACEMENT_CHARACTER),
    }
}

/// Whether a few words are most likely a misspelt move of a notation that has spaces in it.
pub fn resembles_spaced_move(words: &str) -> bool {
    let letters: Vec<char> = words.chars().filter(|&letter| letter != ' ').take(6).collect();
    chinese::resembles_move(&letters) || vietnamese::resembles_move(words)
}
