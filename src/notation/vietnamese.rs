//! Vietnamese spelt out: `Pháo 2 bình 5`, `Mã hai tấn ba`, `Xe trước tấn 1`, `Tiền pháo thoái 2`.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::relative::{Direction, Relative, Tandem};
use crate::rules::Role;

/// What a word of a move means.
#[derive(Clone, Copy)]
enum Word {
    Piece(Role),
    Tandem(Tandem),
    Direction(Direction),
    Number(u8),
}

#[rustfmt::skip]
const WORDS: [(Word, &[&str]); 22] = [
    (Word::Piece(Role::King), &["tướng", "soái"]),
    (Word::Piece(Role::Advisor), &["sĩ", "sỹ"]),
    (Word::Piece(Role::Bishop), &["tượng", "tịnh"]),
    (Word::Piece(Role::Rook), &["xe", "xa"]),
    (Word::Piece(Role::Cannon), &["pháo"]),
    (Word::Piece(Role::Knight), &["mã"]),
    (Word::Piece(Role::Pawn), &["tốt", "binh", "chốt"]),
    (Word::Tandem(Tandem::Front), &["trước", "tiền"]),
    (Word::Tandem(Tandem::Middle), &["giữa", "trung"]),
    (Word::Tandem(Tandem::Rear), &["sau", "hậu"]),
    (Word::Direction(Direction::Forward), &["tấn", "tiến"]),
    (Word::Direction(Direction::Back), &["thoái", "thối", "lùi"]),
    (Word::Direction(Direction::Sideways), &["bình"]),
    (Word::Number(1), &["1", "một", "nhất"]),
    (Word::Number(2), &["2", "hai", "nhị"]),
    (Word::Number(3), &["3", "ba", "tam"]),
    (Word::Number(4), &["4", "bốn", "tư", "tứ"]),
    (Word::Number(5), &["5", "năm", "ngũ"]),
    (Word::Number(6), &["6", "sáu", "lục"]),
    (Word::Number(7), &["7", "bảy", "bẩy", "thất"]),
    (Word::Number(8), &["8", "tám", "bát"]),
    (Word::Number(9), &["9", "chín", "cửu"]),
];

/// No word is longer than this, even with its accents written apart.
const MAX_WORD_BYTES: usize = 16;

/// Takes the next word or digit, and gives its meaning if it has one.
fn take(rest: &mut &str) -> Option<Word> {
    let text = rest.trim_start_matches([' ', '\u{a0}']);
    let look = &text[..text.floor_char_boundary(MAX_WORD_BYTES)];
    let length = match look.find(|c: char| !c.is_alphabetic() && !is_combining_mark(c)) {
        Some(0) => look.chars().next().filter(|first| !first.is_whitespace())?.len_utf8(),
        end => end.unwrap_or(look.len()),
    };
    let word: String = text[..length].nfc().flat_map(char::to_lowercase).collect();
    *rest = &text[length..];
    let (meaning, _) = WORDS.iter().find(|(_, spellings)| spellings.contains(&word.as_str()))?;
    Some(*meaning)
}

pub(super) fn read(text: &str) -> Option<(Relative, usize)> {
    if !text.starts_with(|first: char| "BCGHMPSTX".contains(first.to_ascii_uppercase())) {
        return None;
    }
    let rest = &mut { text };
    let (role, file, tandem) = match (take(rest)?, take(rest)?) {
        (Word::Piece(role), Word::Number(file)) => (role, Some(file), None),
        (Word::Piece(role), Word::Tandem(tandem)) | (Word::Tandem(tandem), Word::Piece(role)) => {
            (role, None, Some(tandem))
        }
        _ => return None,
    };
    let (Word::Direction(direction), Word::Number(number)) = (take(rest)?, take(rest)?) else {
        return None;
    };
    let relative = Relative { role, file, tandem, direction, number, numerals: None };
    Some((relative, text.len() - rest.len()))
}

/// Whether three of the first few words of a text are those of a move, and not all are numbers.
pub(super) fn resembles_move(text: &str) -> bool {
    let words = text.split_whitespace().take(5).filter_map(|mut word| take(&mut word));
    let is_number: Vec<bool> = words.map(|word| matches!(word, Word::Number(_))).collect();
    is_number.len() >= 3 && is_number.contains(&false)
}
