//! Compares words that files spell with and without accents: Hübner, Huebner and Hubner.

use crate::notation::narrow;
use crate::record::fold::fold;

/// Text in lower case, with its accents and without apostrophes.
pub(super) fn lower_case(text: &str) -> String {
    use unicode_normalization::UnicodeNormalization;
    let mut lower = match text.is_ascii() {
        true => text.to_ascii_lowercase(),
        false => text.nfc().map(narrow).flat_map(char::to_lowercase).collect(),
    };
    lower.retain(|letter| !matches!(letter, '\'' | '`' | '’' | '´'));
    lower
}

/// What a keyboard that lacks a letter may have for it, besides the letter without its accent.
fn digraph(letter: char) -> Option<&'static str> {
    match letter {
        'ä' => Some("ae"),
        'ö' | 'ø' => Some("oe"),
        'ü' => Some("ue"),
        'å' => Some("aa"),
        _ => None,
    }
}

pub(super) fn has_umlaut(word: &str) -> bool {
    !word.is_ascii() && word.chars().any(|letter| digraph(letter).is_some())
}

/// A rough form of a word that all its spellings share, with or without accents. Some different
/// words share it too, such as Michael and Michal, so it only picks out the names that are worth
/// comparing.
pub(super) fn skeleton(word: &str) -> impl Iterator<Item = char> {
    let folded = (!word.is_ascii()).then(|| fold(word).chars().collect::<Vec<_>>());
    let ascii = word.bytes().filter(move |_| word.is_ascii()).map(char::from);
    let letters =
        ascii.chain(folded.into_iter().flatten()).map(|letter| letter.to_ascii_lowercase());
    let mut before = ' ';
    letters.filter(|letter| letter.is_alphanumeric()).filter(move |&letter| {
        let is_second_half = matches!((before, letter), ('a' | 'o' | 'u', 'e') | ('a', 'a'));
        if !is_second_half {
            before = letter;
        }
        !is_second_half
    })
}

/// What is left of `plain` after each way of writing an accented letter at its start.
fn after_plain_forms(letter: char, plain: &str) -> impl Iterator<Item = &str> {
    let forms = [digraph(letter), deunicode::deunicode_char(letter)].into_iter().flatten();
    forms.filter(move |_| !letter.is_ascii()).filter_map(move |form| {
        let (start, rest) = plain.split_at_checked(form.len())?;
        start.eq_ignore_ascii_case(form).then_some(rest)
    })
}

/// Whether two texts have the same letters, but for spaces and for accents that one of them leaves
/// out. Two different accents never agree. With `may_be_cut`, the first may end early.
fn compare(mut one: &str, mut other: &str, may_be_cut: bool) -> bool {
    loop {
        (one, other) = (one.trim_start_matches(' '), other.trim_start_matches(' '));
        let (Some(own), Some(theirs)) = (one.chars().next(), other.chars().next()) else {
            return one.is_empty() && (may_be_cut || other.is_empty());
        };
        let (own_rest, their_rest) = (&one[own.len_utf8()..], &other[theirs.len_utf8()..]);
        if own != theirs {
            return !(own.is_ascii() && theirs.is_ascii())
                && (after_plain_forms(own, other).any(|rest| compare(own_rest, rest, may_be_cut))
                    || after_plain_forms(theirs, one)
                        .any(|rest| compare(rest, their_rest, may_be_cut)));
        }
        (one, other) = (own_rest, their_rest);
    }
}

/// Hübner agrees with Huebner and with Hubner, but those two do not agree with each other.
pub(super) fn agree(one: &str, other: &str) -> bool {
    compare(one, other, false)
}

/// As [`agree`], where the first text may be only the beginning of the second.
pub(super) fn begins(short: &str, long: &str) -> bool {
    compare(short, long, true)
}
