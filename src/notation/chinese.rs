//! Chinese notation: `炮二平五`, `前车进１`, `前九平八` and the short form `炮25`.

use super::letters::{LINE_ABOVE, LINE_BELOW, narrow, reduce};
use super::relative::{Crowd, Direction, Place, Relative};
use crate::rules::{Game, Role, Side};

const NUMERALS: [char; 9] = ['一', '二', '三', '四', '五', '六', '七', '八', '九'];
const FORMAL_NUMERALS: [char; 9] = ['壹', '贰', '叁', '肆', '伍', '陆', '柒', '捌', '玖'];
const WIDE_DIGITS: [char; 9] = ['１', '２', '３', '４', '５', '６', '７', '８', '９'];

/// A number from 1 to 9, and the side that writes it that way.
fn number(character: char) -> Option<(u8, Side)> {
    if let digit @ '1'..='9' = narrow(character) {
        return Some((digit as u8 - b'0', Side::Black));
    }
    let place =
        NUMERALS.iter().chain(&FORMAL_NUMERALS).position(|&numeral| numeral == character)?;
    Some((place as u8 % 9 + 1, Side::Red))
}

fn direction(character: char) -> Option<Direction> {
    match character {
        '进' | '進' | '上' => Some(Direction::Forward),
        '退' | '下' => Some(Direction::Back),
        '平' => Some(Direction::Sideways),
        _ => None,
    }
}

fn place(character: char) -> Option<Place> {
    match character {
        '前' => Some(Place::Front),
        '中' => Some(Place::Middle),
        '后' | '後' => Some(Place::Rear),
        _ => number(character).filter(|&(nth, _)| nth <= 5).map(|(nth, _)| Place::Nth(nth)),
    }
}

/// Takes the next character if it has this meaning. Typists put a space around digits.
fn take<T>(rest: &mut &str, meaning: impl FnOnce(char) -> Option<T>) -> Option<T> {
    let mut characters = rest.strip_prefix(' ').unwrap_or(rest).chars();
    let taken = meaning(characters.next()?)?;
    *rest = characters.as_str();
    Some(taken)
}

pub(super) fn read(text: &str) -> Option<(Relative, usize)> {
    if !text.starts_with(|first: char| !first.is_ascii() || first.is_ascii_digit()) {
        return None;
    }
    let rest = &mut { text };
    let mut place = take(rest, self::place);
    let is_ordinal = matches!(place, Some(Place::Nth(_)));
    let role = take(rest, Role::from_character);
    if place.is_none() && role.is_some() && take(&mut { *rest }, number).is_none() {
        place = take(rest, self::place);
    }
    let file = take(rest, number).map(|(file, _)| file);
    let is_whole = match (place, role, file) {
        // An ordinal with a file would misread a move number with no dot, as in `1兵七进一`.
        (Some(_), Some(role), _) if is_ordinal => role == Role::Pawn && file.is_none(),
        (Some(_), None, Some(_)) => !text.starts_with(|first: char| first.is_ascii()),
        (Some(_), Some(_), _) | (None, Some(_), Some(_)) => true,
        _ => false,
    };
    let role = is_whole.then_some(role.unwrap_or(Role::Pawn))?;

    if let Some(direction) = take(rest, direction) {
        let (number, side) = take(rest, number)?;
        let relative = Relative { role, file, place, direction, number, numerals: Some(side) };
        return Some((relative, text.len() - rest.len()));
    }
    // The short form has only digits after the piece, and a line on the last for its direction.
    if !text[..text.len() - rest.len()].ends_with(|last| narrow(last).is_ascii_digit()) {
        return None;
    }
    let (file, number) = match place {
        Some(_) => (None, file?),
        None if rest.starts_with(' ') => return None,
        None => (file, take(rest, number).filter(|&(_, side)| side == Side::Black)?.0),
    };
    let line = take(rest, |mark| match reduce(mark) {
        LINE_BELOW => Some(Direction::Forward),
        LINE_ABOVE => Some(Direction::Back),
        _ => None,
    });
    let direction = line.unwrap_or(Direction::Sideways);
    Some((
        Relative { role, file, place, direction, number, numerals: None },
        text.len() - rest.len(),
    ))
}

pub(super) fn write(plain: Relative, crowd: Option<Crowd>, traditional: bool, out: &mut String) {
    let side = plain.numerals.unwrap_or(Side::Red);
    let numeral = |number: u8| side.pick(&NUMERALS, &WIDE_DIGITS)[usize::from(number - 1) % 9];
    let piece = plain.role.of(side).symbol(Game::Xiangqi).unwrap_or('？');
    let file = numeral(plain.file.unwrap_or(1));
    let head = match crowd {
        None => [piece, file],
        Some(Crowd { nth, size, one_of_two }) => {
            let place = match (nth, size) {
                (1, _) => '前',
                (2, 3) => '中',
                (_, 2 | 3) => '后',
                _ => NUMERALS[usize::from(nth - 1) % 9],
            };
            [place, if one_of_two { file } else { piece }]
        }
    };
    let direction = ['进', '退', '平'][plain.direction as usize];
    for character in [head[0], head[1], direction, numeral(plain.number)] {
        out.push(if traditional { traditional_form(character) } else { character });
    }
}

fn traditional_form(character: char) -> char {
    match character {
        '车' => '車',
        '马' => '馬',
        '帅' => '帥',
        '将' => '將',
        '进' => '進',
        '后' => '後',
        _ => character,
    }
}
