//! Vietnamese spelt out: `Pháo 2 bình 5`, `Mã hai tấn ba`, `Xe trước tấn 1`, `Tiền pháo thoái 2`.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::relative::{Direction, Relative, Tandem};
use crate::rules::Role;

/// What a word of a move means.
#[derive(Clone, Copy)]
enum VietnameseWord {
    Piece(Role),
    Tandem(Tandem),
    Direction(Direction),
    Number(u8),
}

#[rustfmt::skip]
const WORDS: [(VietnameseWord, &[&str]); 22] = [
    (VietnameseWord::Piece(Role::King), &["tướng", "soái"]),
    (VietnameseWord::Piece(Role::Advisor), &["sĩ", "sỹ"]),
    (VietnameseWord::Piece(Role::Bishop), &["tượng", "tịnh"]),
    (VietnameseWord::Piece(Role::Rook), &["xe", "xa"]),
    (VietnameseWord::Piece(Role::Cannon), &["pháo"]),
    (VietnameseWord::Piece(Role::Knight), &["mã"]),
    (VietnameseWord::Piece(Role::Pawn), &["tốt", "binh", "chốt"]),
    (VietnameseWord::Tandem(Tandem::Front), &["trước", "tiền"]),
    (VietnameseWord::Tandem(Tandem::Middle), &["giữa", "trung"]),
    (VietnameseWord::Tandem(Tandem::Rear), &["sau", "hậu"]),
    (VietnameseWord::Direction(Direction::Forward), &["tấn", "tiến"]),
    (VietnameseWord::Direction(Direction::Back), &["thoái", "thối", "lùi"]),
    (VietnameseWord::Direction(Direction::Sideways), &["bình"]),
    (VietnameseWord::Number(1), &["1", "một", "nhất"]),
    (VietnameseWord::Number(2), &["2", "hai", "nhị"]),
    (VietnameseWord::Number(3), &["3", "ba", "tam"]),
    (VietnameseWord::Number(4), &["4", "bốn", "tư", "tứ"]),
    (VietnameseWord::Number(5), &["5", "năm", "ngũ"]),
    (VietnameseWord::Number(6), &["6", "sáu", "lục"]),
    (VietnameseWord::Number(7), &["7", "bảy", "bẩy", "thất"]),
    (VietnameseWord::Number(8), &["8", "tám", "bát"]),
    (VietnameseWord::Number(9), &["9", "chín", "cửu"]),
];

/// No word is longer than this, even with its accents written apart.
const MAX_WORD_BYTES: usize = 16;

/// Takes the next word or digit, and gives its meaning if it has one.
fn take(rest: &mut &str) -> Option<VietnameseWord> {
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
        (VietnameseWord::Piece(role), VietnameseWord::Number(file)) => (role, Some(file), None),
        (VietnameseWord::Piece(role), VietnameseWord::Tandem(tandem))
        | (VietnameseWord::Tandem(tandem), VietnameseWord::Piece(role)) => {
            (role, None, Some(tandem))
        }
        _ => return None,
    };
    let (VietnameseWord::Direction(direction), VietnameseWord::Number(number)) =
        (take(rest)?, take(rest)?)
    else {
        return None;
    };
    let relative = Relative { role, file, tandem, direction, number, numerals: None };
    Some((relative, text.len() - rest.len()))
}

/// Whether three of the first few words of a text are those of a move, and not all are numbers.
pub(super) fn resembles_move(text: &str) -> bool {
    let words = text.split_whitespace().take(5).filter_map(|mut word| take(&mut word));
    let is_number: Vec<bool> =
        words.map(|word| matches!(word, VietnameseWord::Number(_))).collect();
    is_number.len() >= 3 && is_number.contains(&false)
}
