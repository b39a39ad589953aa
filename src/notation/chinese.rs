//! Chinese notation: `炮二平五`, `前车进１`, `前九平八` and the short form `炮25`.

use super::letters::{LINE_ABOVE, LINE_BELOW, narrow, reduce};
use super::numerals;
use super::relative::{Direction, Disambiguation, Relative, Tandem};
use crate::rules::{Game, Role, Side};
use crate::words::traditional_form;

const WIDE_DIGITS: [char; 9] = ['１', '２', '３', '４', '５', '６', '７', '８', '９'];

/// A number from 1 to 9, and the side that writes it that way.
fn number(character: char) -> Option<(u8, Side)> {
    match narrow(character) {
        digit @ '1'..='9' => Some((digit as u8 - b'0', Side::Black)),
        // Scanned pages have this letter for the digit.
        'l' => Some((1, Side::Black)),
        _ => numerals::digit(character).filter(|&digit| digit > 0).map(|digit| (digit, Side::Red)),
    }
}

fn direction(character: char) -> Option<Direction> {
    match character {
        '进' | '進' | '上' => Some(Direction::Forward),
        '退' | '下' => Some(Direction::Back),
        '平' => Some(Direction::Sideways),
        _ => None,
    }
}

fn tandem(character: char) -> Option<Tandem> {
    match character {
        '前' => Some(Tandem::Front),
        '中' => Some(Tandem::Middle),
        '后' | '後' => Some(Tandem::Rear),
        _ => number(character).filter(|&(nth, _)| nth <= 5).map(|(nth, _)| Tandem::Nth(nth)),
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
    let mut tandem = take(rest, self::tandem);
    let is_ordinal = matches!(tandem, Some(Tandem::Nth(_)));
    let role = take(rest, Role::from_character);
    if tandem.is_none() && role.is_some() && take(&mut { *rest }, number).is_none() {
        tandem = take(rest, self::tandem);
    }
    let file = take(rest, number).map(|(file, _)| file);
    let is_whole = match (tandem, role, file) {
        // In `1兵七进一` the 1 is a move number that lacks its dot. So an ordinal before a pawn counts
        // only if no file follows, as in `二兵进一`.
        (Some(_), Some(role), _) if is_ordinal => role == Role::Pawn && file.is_none(),
        (Some(_), None, Some(_)) => !text.starts_with(|first: char| first.is_ascii()),
        (Some(_), Some(_), _) | (None, Some(_), Some(_)) => true,
        _ => false,
    };
    let role = is_whole.then_some(role.unwrap_or(Role::Pawn))?;

    if let Some(direction) = take(rest, direction) {
        let is_spaced_here_only =
            rest.starts_with(' ') && !text[..text.len() - rest.len()].contains(' ');
        let (number, side) = take(rest, number)?;
        // In `炮８进 6. …` the move has lost its end, and the digit belongs to the next one's number.
        if is_spaced_here_only
            && rest.starts_with(|next| matches!(narrow(next), '0'..='9' | '.' | ')' | '、'))
        {
            return None;
        }
        let relative = Relative { role, file, tandem, direction, number, numerals: Some(side) };
        return Some((relative, text.len() - rest.len()));
    }
    // The short form has only digits after the piece, and a line on the last, or a sign after it,
    // for its direction.
    if !text[..text.len() - rest.len()].ends_with(|last| narrow(last).is_ascii_digit()) {
        return None;
    }
    let (file, number) = match tandem {
        Some(_) => (None, file?),
        None if rest.starts_with(' ') => return None,
        None => (file, take(rest, number).filter(|&(_, side)| side == Side::Black)?.0),
    };
    // A dash that another move follows only parts the two.
    let ends_word = rest.chars().nth(1).is_none_or(|next| !next.is_alphanumeric());
    let is_attached = !rest.starts_with(' ');
    let line = take(rest, |mark| match reduce(mark) {
        b'+' if is_attached => Some(Direction::Forward),
        b'-' if is_attached && ends_word => Some(Direction::Back),
        LINE_BELOW => Some(Direction::Forward),
        LINE_ABOVE => Some(Direction::Back),
        _ => None,
    });
    let direction = line.unwrap_or(Direction::Sideways);
    Some((
        Relative { role, file, tandem, direction, number, numerals: None },
        text.len() - rest.len(),
    ))
}

/// Whether a few characters were probably meant as a move, as `炮二平十` was: they have a direction and
/// end in a number, or have a piece with a direction or a number.
pub(super) fn resembles_move(characters: &[char]) -> bool {
    // 上 and 下 are too common in prose to count.
    let is_direction = |one: &char| direction(*one).is_some() && !"上下".contains(*one);
    let is_number = |one: &char| number(*one).is_some();
    let names_piece = characters.iter().take(2).any(|&one| Role::from_character(one).is_some());
    let has_direction = characters.iter().any(is_direction);
    match characters.len() {
        ..=5 if has_direction && characters.last().is_some_and(is_number) => true,
        ..=4 if names_piece => has_direction || characters.iter().any(is_number),

        _ => false,
    }
}

pub(super) fn write(
    plain: Relative,
    disambiguation: Option<Disambiguation>,
    traditional: bool,
    out: &mut String,
) {
    let side = plain.numerals.unwrap_or(Side::Red);
    let numeral =
        |number: u8| side.pick(numerals::write(number), WIDE_DIGITS[usize::from(number - 1) % 9]);
    let piece = plain.role.of(side).symbol(Game::Xiangqi).unwrap_or('？');
    let file = numeral(plain.file.unwrap_or(1));
    let head = match disambiguation {
        None => [piece, file],
        Some(Disambiguation { nth, size, one_of_two }) => {
            let tandem = match (nth, size) {
                (1, _) => '前',
                (2, 3) => '中',
                (_, 2 | 3) => '后',
                _ => numerals::write(nth),
            };
            [tandem, if one_of_two { file } else { piece }]
        }
    };
    let direction = ['进', '退', '平'][plain.direction as usize];
    for character in [head[0], head[1], direction, numeral(plain.number)] {
        out.push(if traditional { traditional_form(character) } else { character });
    }
}
