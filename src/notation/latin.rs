//! The four-part move in Latin letters: WXF (`C2.5`) and Vietnamese (`P2-5`).

use super::dialect::Letters;
use super::letters::{LINE_ABOVE, LINE_BELOW, Window};
use super::relative::{Crowd, Direction, Place, Relative};
use crate::rules::Role;

/// A move whose piece letter and direction sign wait for a dialect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Spelt {
    /// A capital, or [`UNNAMED_PAWN`] or [`VIETNAMESE_KING`].
    piece: u8,
    file: Option<u8>,
    place: Option<Place>,
    sign: u8,
    number: u8,
}

const UNNAMED_PAWN: u8 = 0;
/// Stands for the two letters `Tg`.
const VIETNAMESE_KING: u8 = 1;

fn digit(letter: u8) -> Option<u8> {
    matches!(letter, b'1'..=b'9').then(|| letter - b'0')
}

fn piece(letter: u8) -> Option<u8> {
    Some(letter.to_ascii_uppercase()).filter(|capital| b"KAEHRCPBNGMSTVX".contains(capital))
}

/// The piece, file and place that the first two characters give.
fn head(first: u8, second: u8) -> Option<(u8, Option<u8>, Option<Place>)> {
    let signed = |sign: u8| match sign {
        b'+' => Some(Place::NearFront),
        b'-' => Some(Place::NearRear),
        _ => None,
    };
    let pawn = |file, place| Some((UNNAMED_PAWN, file, Some(place)));
    match (first, second) {
        (b'+', b'+') => pawn(None, Place::Front),
        (b'-', b'-') => pawn(None, Place::Rear),
        (b'1'..=b'5', b'1'..=b'9') => pawn(digit(second), Place::Nth(first - b'0')),
        (b'1'..=b'5', b'P' | b'p') => pawn(None, Place::Nth(first - b'0')),
        (b'P' | b'p', b'a'..=b'e') => pawn(None, Place::Nth(second - b'a' + 1)),
        (b'1'..=b'9', _) => pawn(digit(first), signed(second)?),
        (b'+' | b'-', b'1'..=b'9') => pawn(digit(second), signed(first)?),
        (b'+' | b'-', _) => Some((piece(second)?, None, signed(first))),
        (b'f', _) => Some((piece(second)?, None, Some(Place::Front))),
        (b'r', b'c' | b'h' | b'r' | b'p') => Some((piece(second)?, None, Some(Place::Rear))),
        (_, b'1'..=b'9') => Some((piece(first)?, digit(second), None)),
        (_, b't' | b'T') => Some((piece(first)?, None, Some(Place::Front))),
        (_, b'g' | b'G' | b'.' | b'=') => Some((piece(first)?, None, Some(Place::Middle))),
        (_, b's' | b'S') => Some((piece(first)?, None, Some(Place::Rear))),
        _ => Some((piece(first)?, None, Some(signed(second)?))),
    }
}

pub(super) fn read(mut window: Window) -> Option<(Spelt, usize)> {
    let (piece, file, place) = match *window.rest() {
        [b'T' | b't', b'g' | b'G', file @ b'1'..=b'9', ..] => {
            window.skip(1);
            (VIETNAMESE_KING, digit(file), None)
        }
        [first, second, ..] => head(first, second)?,
        _ => return None,
    };
    window.skip(2);
    let sign = window.take(|sign| b"+-.=/".contains(&sign).then_some(sign));
    let number = window.take(digit)?;
    let sign = match sign {
        Some(sign) => sign,
        None if place.is_none() => window
            .take(|line| [LINE_BELOW, LINE_ABOVE].contains(&line).then_some(line))
            .unwrap_or(b'='),
        None => return None,
    };
    // The next move's number may follow with no space, but `12.1-0` and `12.13.4` are no moves.
    let runs_on = match *window.rest() {
        [next, ..] if piece == UNNAMED_PAWN => {
            next.is_ascii_alphanumeric() || b"-/.".contains(&next)
        }
        [b'0'..=b'9', b'.', ..] | [b'0'..=b'9', b'0'..=b'9', b'.', ..] => false,
        _ => window.peek(0).is_ascii_alphanumeric(),
    };
    (!runs_on).then(|| (Spelt { piece, file, place, sign, number }, window.length()))
}

impl Spelt {
    pub fn meaning(self, letters: Letters) -> Option<Relative> {
        let vietnamese = letters == Letters::Vietnamese;
        let role = match (self.piece, vietnamese) {
            (UNNAMED_PAWN, _) | (b'B' | b'C', true) => Role::Pawn,
            (VIETNAMESE_KING, true) => Role::King,
            (b'S', true) | (b'G', false) => Role::Advisor,
            (b'T' | b'V', true) | (b'M', false) => Role::Bishop,
            (b'X', true) => Role::Rook,
            (b'P', true) => Role::Cannon,
            (b'M', true) => Role::Knight,
            (_, true) => return None,
            (letter, false) => Role::from_letter(letter)?,
        };
        let direction = match (self.sign, vietnamese) {
            (b'+' | LINE_BELOW, false) | (b'.', true) => Direction::Forward,
            (b'-' | LINE_ABOVE, false) | (b'/', true) => Direction::Back,
            (b'.' | b'=', false) | (b'-', true) => Direction::Sideways,
            _ => return None,
        };
        let Spelt { file, place, number, .. } = self;
        Some(Relative { role, file, place, direction, number, numerals: None })
    }
}

/// Reads Vietnamese spelt out, as in `Pháo 2 bình 5` or `Xe trước tấn 1`.
pub(super) fn read_vietnamese_words(text: &str) -> Option<(Relative, usize)> {
    if !text.starts_with(['P', 'X', 'M', 'T', 'S', 'B', 'p', 'x', 'm', 't', 's', 'b']) {
        return None;
    }
    let mut rest = text;
    let mut word = || {
        let end = rest.bytes().take(12).position(|byte| byte == b' ')?;
        let word = rest[..end].to_lowercase();
        rest = &rest[end + 1..];
        Some(word)
    };
    let role = match word()?.as_str() {
        "tướng" | "soái" => Role::King,
        "sĩ" | "sỹ" => Role::Advisor,
        "tượng" | "tịnh" => Role::Bishop,
        "xe" => Role::Rook,
        "pháo" => Role::Cannon,
        "mã" => Role::Knight,
        "tốt" | "binh" => Role::Pawn,
        _ => return None,
    };
    let (file, place) = match word()?.as_str() {
        "trước" => (None, Some(Place::Front)),
        "giữa" => (None, Some(Place::Middle)),
        "sau" => (None, Some(Place::Rear)),
        file if file.len() == 1 => (Some(digit(file.as_bytes()[0])?), None),
        _ => return None,
    };
    let direction = match word()?.as_str() {
        "tấn" | "tiến" => Direction::Forward,
        "thoái" | "lùi" => Direction::Back,
        "bình" => Direction::Sideways,
        _ => return None,
    };
    let number = digit(rest.bytes().next()?)?;
    let relative = Relative { role, file, place, direction, number, numerals: None };
    Some((relative, text.len() - rest.len() + 1))
}

pub(super) fn wxf_letter(role: Role) -> char {
    match role {
        Role::Knight => 'H',
        Role::Bishop => 'E',
        _ => role.letter(),
    }
}

pub(super) fn write(plain: Relative, crowd: Option<Crowd>, vietnamese: bool, out: &mut String) {
    // The three places, then the three directions.
    let (places, signs) = if vietnamese {
        (['t', 'g', 's'], ['.', '/', '-'])
    } else {
        (['+', '.', '-'], ['+', '-', '.'])
    };
    let mut letter = [0; 4];
    let piece = match vietnamese {
        true => ["B", "M", "T", "X", "", "Tg", "S", "P"][plain.role as usize - 1],
        false => wxf_letter(plain.role).encode_utf8(&mut letter),
    };
    let digit = |number: u8| char::from(b'0' + number);
    let file = digit(plain.file.unwrap_or(0));
    match crowd {
        Some(Crowd { nth, size, one_of_two })
            if one_of_two || size > if vietnamese { 3 } else { 2 } =>
        {
            out.extend([digit(nth), file]);
        }
        Some(Crowd { nth, size, .. }) => {
            out.push_str(piece);
            out.push(places[usize::from(nth > 1) + usize::from(nth == size)]);
        }
        None => {
            out.push_str(piece);
            out.push(file);
        }
    }
    out.push(signs[plain.direction as usize]);
    out.push(digit(plain.number));
}
