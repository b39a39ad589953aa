//! Decodes ChessBase's comments, in which some bytes are chess signs and not letters.

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use crate::format::base::strings::StringDecoder;

/// Each sign's byte in an old comment, its private code point in a UTF-8 one, and its text.
const SIGNS: [(u8, Option<char>, &str); 37] = [
    (0x82, Some('\u{E013}'), "→"),
    (0x83, Some('\u{E012}'), "↑"),
    (0x84, Some('\u{E017}'), "⇆"),
    (0x85, Some('\u{E00D}'), "∆"),
    (0x86, Some('\u{E023}'), "○"),
    (0x87, Some('\u{E01D}'), "⨀"),
    (0x89, Some('\u{E02D}'), "⟳"),
    (0x91, Some('\u{E018}'), "⇔"),
    (0x92, Some('\u{E019}'), "⇗"),
    (0x93, Some('\u{E01C}'), "⨁"),
    (0x94, Some('\u{E01E}'), "⊞"),
    (0x99, Some('\u{E021}'), "□"),
    (0x9E, Some('\u{E005}'), "[#]"),
    (0xA2, Some('\u{E024}'), "K"),
    (0xA3, Some('\u{E025}'), "Q"),
    (0xA4, Some('\u{E028}'), "N"),
    (0xA5, Some('\u{E027}'), "B"),
    (0xA6, Some('\u{E026}'), "R"),
    (0xA7, Some('\u{E029}'), "P"),
    (0xA9, Some('\u{E000}'), "=/∞"),
    (0xAA, Some('\u{E01B}'), "∟"),
    (0xAB, Some('\u{E00E}'), "≪"),
    (0xAC, Some('\u{E01F}'), "⊥"),
    (0xAD, Some('\u{E001}'), "^^"),
    (0xAE, Some('\u{E002}'), "^_"),
    (0xAF, Some('\u{E003}'), "^="),
    (0xB0, Some('\u{E000}'), "=/∞"),
    (0xB1, Some('\u{E00A}'), "±"),
    (0xB2, Some('\u{E02F}'), "⩲"),
    (0xB3, Some('\u{E02E}'), "⩱"),
    (0xB5, Some('\u{E01A}'), "∓"),
    (0xB9, Some('\u{E020}'), "⌓"),
    (0xBA, None, "⌟"),
    (0xBB, Some('\u{E00F}'), "≫"),
    (0xD7, None, "×"),
    (0xF7, Some('\u{E009}'), "∞"),
    (0xFE, Some('\u{E008}'), "o^"),
];

/// The byte with which some old comments ask for a diagram.
const DIAGRAM: u8 = 4;

/// The text of a comment, with its signs spelt out: `¤f3` becomes `Nf3`.
pub(super) fn comment(bytes: &[u8], decoder: &mut StringDecoder) -> String {
    // `D7 A4` is valid UTF-8 for a Hebrew letter, but means "the knight is weak".
    let encoding = match decoder.encoding_of(bytes) {
        encoding if encoding == UTF_8 && bytes.contains(&0xD7) => decoder.code_page(),
        encoding => encoding,
    };
    let mut text = String::with_capacity(bytes.len());
    if encoding.is_single_byte() {
        let mut copied = 0;
        for at in 0..bytes.len() {
            if let Some(sign) = sign_at(bytes, at, encoding) {
                text.extend([&encoding.decode_without_bom_handling(&bytes[copied..at]).0, sign]);
                copied = at + 1;
            }
        }
        text.push_str(&encoding.decode_without_bom_handling(&bytes[copied..]).0);
    } else {
        for character in encoding.decode_without_bom_handling(bytes).0.chars() {
            let mut signs = SIGNS.iter().filter(|_| !character.is_ascii());
            match signs.find(|&&(_, private, _)| private == Some(character)) {
                Some((_, _, sign)) => text.push_str(sign),
                None if character == char::from(DIAGRAM) => text.push_str("[#]"),
                None => text.push(character),
            }
        }
    }
    text
}

/// The sign that a byte stands for, unless it is plainly a letter or a mark of punctuation.
fn sign_at(bytes: &[u8], at: usize, encoding: &'static Encoding) -> Option<&'static str> {
    let is_letter =
        |byte: Option<&u8>| byte.is_some_and(|&byte| byte.is_ascii_alphabetic() || byte >= 0xC0);
    let has_quotation = |open: u8, close: u8| {
        let start = bytes.iter().position(|&byte| byte == open);
        start
            .is_some_and(|start| is_letter(bytes.get(start + 1)) && bytes[start..].contains(&close))
    };
    let is_text = match bytes[at] {
        DIAGRAM => return Some("[#]"),
        ..0x80 => true,
        // An apostrophe, as in "White’s".
        0x92 => is_letter(bytes[..at].last()) && is_letter(bytes.get(at + 1)),
        0x93 | 0x94 => has_quotation(0x93, 0x94),
        0xAB | 0xBB => has_quotation(0xAB, 0xBB),
        // In Windows-1251 these are … № Ч ч ю.
        0x85 | 0xB9 | 0xD7 | 0xF7 | 0xFE => encoding != WINDOWS_1252,
        _ => false,
    };
    let mut signs = SIGNS.iter().filter(|_| !is_text);
    signs.find(|&&(byte, ..)| byte == bytes[at]).map(|&(_, _, sign)| sign)
}
