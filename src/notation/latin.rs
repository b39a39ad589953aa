//! The four-part move in Latin letters: WXF (`C2.5`) and Vietnamese (`P2-5`).

use super::language::Letters;
use super::letters::{LINE_ABOVE, LINE_BELOW, Window};
use super::relative::{Direction, Disambiguation, Relative, Tandem};
use crate::rules::Role;

/// A move whose piece letter and direction sign are kept as written, since their meaning depends on
/// the dialect: `P` is a pawn in WXF and a cannon in Vietnamese.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Spelt {
    /// A capital, or [`UNNAMED_PAWN`] or [`VIETNAMESE_KING`].
    piece: u8,
    file: Option<u8>,
    tandem: Option<Tandem>,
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

/// A digit, or the `l` that scanned pages have for 1.
fn scanned_digit(letter: u8) -> Option<u8> {
    if letter == b'l' { Some(1) } else { digit(letter) }
}

fn is_sign(letter: u8) -> bool {
    b"+-.=/".contains(&letter)
}

/// Which piece moves: the first two parts of a move.
struct Mover {
    piece: u8,
    file: Option<u8>,
    tandem: Option<Tandem>,
}

/// The mover that the first two characters name, in each of the schemes that are in use.
fn mover(first: u8, second: u8) -> Option<Mover> {
    let signed = |sign: u8| match sign {
        b'+' => Some(Tandem::NearFront),
        b'-' => Some(Tandem::NearRear),
        b'=' => Some(Tandem::Middle),
        _ => None,
    };
    let pawn = |file, tandem| Some(Mover { piece: UNNAMED_PAWN, file, tandem: Some(tandem) });
    let named =
        |letter, tandem| Some(Mover { piece: piece(letter)?, file: None, tandem: Some(tandem) });
    let may_be_tandem = b"CHNRP".contains(&second.to_ascii_uppercase());
    match (first.to_ascii_uppercase(), second) {
        (b'+', b'+') => pawn(None, Tandem::Front),
        (b'-', b'-') => pawn(None, Tandem::Rear),
        (b'1'..=b'5', b'1'..=b'9') => pawn(digit(second), Tandem::Nth(first - b'0')),
        (b'1'..=b'5', b'P' | b'p') => pawn(None, Tandem::Nth(first - b'0')),
        (b'P', b'a'..=b'e') => pawn(None, Tandem::Nth(second - b'a' + 1)),
        (b'1'..=b'9', b'+' | b'-') => pawn(digit(first), signed(second)?),
        (b'+' | b'-', b'1'..=b'9') => pawn(digit(second), signed(first)?),
        (b'+' | b'-' | b'=', _) => named(second, signed(first)?),
        // English initials: front, middle, and rear or back.
        (b'F', _) => named(second, Tandem::Front),
        (b'M', b'P' | b'p') => named(second, Tandem::Middle),
        (b'R' | b'B', _) if may_be_tandem => named(second, Tandem::Rear),
        (_, b'1'..=b'9' | b'l') => {
            Some(Mover { piece: piece(first)?, file: scanned_digit(second), tandem: None })
        }
        // Vietnamese initials: trước, giữa and sau.
        (_, b't' | b'T') => named(first, Tandem::Front),
        (_, b'g' | b'G' | b'.') => named(first, Tandem::Middle),
        (_, b's' | b'S') => named(first, Tandem::Rear),
        _ => named(first, signed(second)?),
    }
}

/// Takes a move, whatever follows it.
fn take(window: &mut Window) -> Option<Spelt> {
    let (first, second) = (window.peek(0), window.peek(1));
    let Mover { piece, mut file, tandem } = match *window.rest() {
        [b'T' | b't', b'g' | b'G', file @ b'1'..=b'9', ..] => {
            window.skip(1);
            Mover { piece: VIETNAMESE_KING, file: digit(file), tandem: None }
        }
        [_, _, ..] => mover(first, second)?,
        _ => return None,
    };
    window.skip(2);
    // After a leading sign the file may be given as well, as in `+C5=4`.
    let has_leading_sign = is_sign(first) && piece != UNNAMED_PAWN;
    if has_leading_sign && is_sign(window.peek(1)) && digit(window.peek(2)).is_some() {
        file = Some(window.take(digit)?);
    }
    if let Some(sign) = window.take(|sign| is_sign(sign).then_some(sign)) {
        return Some(Spelt { piece, file, tandem, sign, number: window.take(scanned_digit)? });
    }
    // With no sign the move is sideways, as in `C25` and `+C5`, unless its last digit has a line.
    if tandem.is_some() && !has_leading_sign || second == b'l' {
        return None;
    }
    let number = window.take(digit)?;
    let line = window.take(|line| [LINE_BELOW, LINE_ABOVE].contains(&line).then_some(line));
    Some(Spelt { piece, file, tandem, sign: line.unwrap_or(b'='), number })
}

pub(super) fn read(mut window: Window) -> Option<(Spelt, usize)> {
    let spelt = take(&mut window)?;
    // The next move or its number may follow with no space, but `12.1-0` and `12.13.4` are no moves.
    let runs_on = match *window.rest() {
        [next, ..] if spelt.piece == UNNAMED_PAWN => {
            next.is_ascii_alphanumeric() || b"-/.".contains(&next)
        }
        [b'0'..=b'9', b'.', ..] | [b'0'..=b'9', b'0'..=b'9', b'.', ..] => false,
        [next, ..] if next.is_ascii_alphabetic() => {
            window.length() < 4 || take(&mut { window }).is_none()
        }
        _ => window.peek(0).is_ascii_digit(),
    };
    (!runs_on).then(|| (spelt, window.length()))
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
        let Spelt { file, tandem, number, .. } = self;
        Some(Relative { role, file, tandem, direction, number, numerals: None })
    }
}

pub(super) fn wxf_letter(role: Role) -> char {
    match role {
        Role::Knight => 'H',
        Role::Bishop => 'E',
        _ => role.letter(),
    }
}

pub(super) fn write(
    plain: Relative,
    disambiguation: Option<Disambiguation>,
    vietnamese: bool,
    out: &mut String,
) {
    // The three places, then the three directions.
    let (tandems, signs) = if vietnamese {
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
    match disambiguation {
        Some(Disambiguation { nth, size, one_of_two })
            if one_of_two || size > if vietnamese { 3 } else { 2 } =>
        {
            out.extend([digit(nth), file]);
        }
        Some(Disambiguation { nth, size, .. }) => {
            out.push_str(piece);
            out.push(tandems[usize::from(nth > 1) + usize::from(nth == size)]);
        }
        None => {
            out.push_str(piece);
            out.push(file);
        }
    }
    out.push(signs[plain.direction as usize]);
    out.push(digit(plain.number));
}
