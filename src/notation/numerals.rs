//! Chinese numerals, for moves, move numbers and dates.

/// The everyday numerals from 0 to 9.
const DIGITS: [char; 10] = ['〇', '一', '二', '三', '四', '五', '六', '七', '八', '九'];

/// The numeral for a number from 0 to 9.
pub fn write(digit: u8) -> char {
    DIGITS[usize::from(digit) % 10]
}

/// The number from 0 to 9 that an everyday or a formal numeral stands for.
pub fn digit(character: char) -> Option<u8> {
    const FORMAL: [char; 10] = ['零', '壹', '贰', '叁', '肆', '伍', '陆', '柒', '捌', '玖'];
    // A circle is often typed for 〇.
    let character = if character == '○' { '〇' } else { character };
    let place = DIGITS.iter().chain(&FORMAL).position(|&numeral| numeral == character)?;
    Some(place as u8 % 10)
}

/// Reads the number with which a text starts, as 二十一 or as 一九八六, and gives its length.
pub fn read(text: &str) -> Option<(u32, usize)> {
    // The tens and hundreds that have been named, and the digits since.
    let (mut named, mut digits, mut length) = (0, 0, 0);
    for character in text.chars().take(6) {
        match (character, digit(character)) {
            (_, Some(digit)) => digits = digits * 10 + u32::from(digit),
            ('十', _) => named += std::mem::take(&mut digits).max(1) * 10,
            ('百', _) => named += std::mem::take(&mut digits).max(1) * 100,
            _ => break,
        }
        length += character.len_utf8();
    }
    (length > 0).then_some((named + digits, length))
}
