//! Reads moves that name squares: SAN of both games, long algebraic, UCI and ICCS.

use super::description::SquareMove;
use super::language;
use super::letters::{RUSSIAN_KING, RUSSIAN_KNIGHT, Window};
use crate::rules::{Area, Game, Move, Role, Square, Wing};

#[derive(Clone, Copy)]
pub(super) enum Algebraic {
    Squares(Spelt),
    Castle(Wing),
    Pass,
}

/// Files count from 0. Ranks are the numbers written, and letters are capitals or 0 for none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Spelt {
    pub piece: u8,
    pub from: Area,
    pub captures: bool,
    pub to: Area,
    pub promotion: u8,
    /// A bit for each of [`BOARDS`] that has these squares, worked out once for each spelling.
    pub boards: u8,
    /// What it means in English SAN, likewise. Most moves in the world are read so.
    pub in_english: Option<SquareMove>,
}

/// Each game with each number for its first rank.
const BOARDS: [(Game, u8); 4] =
    [(Game::Xiangqi, 0), (Game::Xiangqi, 1), (Game::Chess, 0), (Game::Chess, 1)];

const ICCS_BOARD: u8 = 0b0001;
const CHESS_BOARDS: u8 = 0b1100;

impl Spelt {
    /// A xiangqi move in ICCS.
    pub fn iccs(played: Move) -> Spelt {
        let (from, to) = (Area::of(played.from()), Area::of(played.to()));
        Spelt {
            piece: 0,
            from,
            captures: false,
            to,
            promotion: 0,
            boards: ICCS_BOARD,
            in_english: None,
        }
    }

    /// A chess piece's move between two squares, in long algebraic.
    #[inline]
    pub fn chess_step(role: Role, from: Square, to: Square) -> Spelt {
        let numbered = |square: Square| Area { file: square.file(), rank: square.rank() + 1 };
        Spelt {
            piece: role.letter() as u8,
            from: numbered(from),
            captures: false,
            to: numbered(to),
            promotion: 0,
            boards: CHESS_BOARDS,
            in_english: Some(SquareMove { role, from: Area::of(from), to }),
        }
    }

    pub fn is_on_board(&self, game: Game, first_rank: u8) -> bool {
        self.boards >> (game as u8 * 2 + first_rank % 2) & 1 == 1
    }

    pub fn is_coordinates(&self) -> bool {
        (self.piece == 0) & self.from.is_square()
    }
}

/// The promotions that are also written in small letters.
const SMALL_PROMOTIONS: &[u8] = b"qrbnsltd";

pub(super) fn read(start: Window) -> Option<(Algebraic, usize)> {
    let forms = [named, in_small_letters, in_capitals];
    forms.into_iter().find_map(|form| {
        let mut window = start;
        let spelling = form(&mut window)?;
        let _ = window.eat(b"e.p.") || window.eat(b"e.p") || window.eat(b"ep");
        // In `Nf3+-` the plus belongs to the assessment.
        while matches!(window.rest(), [b'+' | b'#', next, ..] if !b"-/=".contains(next)) {
            window.skip(1);
        }
        let is_coordinates =
            matches!(spelling, Algebraic::Squares(spelt) if spelt.is_coordinates());
        let has_ended = match *window.rest() {
            [b'a'..=b'i', b'0'..=b'9', b'a'..=b'i', b'0'..=b'9', ..] => is_coordinates,
            // The mark of a novelty.
            [b'N', next, ..] => !next.is_ascii_alphanumeric(),
            _ => !window.peek(0).is_ascii_alphanumeric(),
        };
        has_ended.then(|| (spelling, window.length()))
    })
}

/// Castling and the null move.
fn named(window: &mut Window) -> Option<Algebraic> {
    if window.eat(b"--") || window.eat(b"Z0") || window.eat(b"0000") {
        return (window.peek(0) != b'-').then_some(Algebraic::Pass);
    }
    let ring = window.take(|letter| b"O0o".contains(&letter).then_some(letter))?;
    let mut another = || window.eat(&[b'-', ring]) || ring == b'O' && window.eat(b"O");
    let wing = another().then(|| if another() { Wing::Queen } else { Wing::King })?;
    // `O-O-` is long castling that has lost its end, unless the dash begins the assessment `-+`.
    let is_cut_short = matches!(window.rest(), [b'-', next, ..] if !b"+/".contains(next));
    (!is_cut_short).then_some(Algebraic::Castle(wing))
}

fn in_small_letters(window: &mut Window) -> Option<Algebraic> {
    // A small `b` is a file, but no file is called n, r, q or k.
    let piece = piece(window, |letter| language::is_piece(letter) || b"nrqk".contains(&letter));
    squares(window, piece, b'a').map(Algebraic::Squares)
}

/// As in `H2-E2` or `NF3`: a first letter is a file if a rank or a pawn's capture follows it.
fn in_capitals(window: &mut Window) -> Option<Algebraic> {
    let names_piece = window.peek(1).is_ascii_uppercase();
    let piece = piece(window, |letter| b"KQRN".contains(&letter) || letter == b'B' && names_piece);
    let mut spelt = squares(window, piece, b'A').filter(|spelt| spelt.to.is_square())?;
    // Only chess has SAN in capitals. In xiangqi `C4` is half of a WXF move.
    if !spelt.is_coordinates() {
        spelt.boards &= CHESS_BOARDS;
    }
    Some(Algebraic::Squares(spelt))
}

fn piece(window: &mut Window, is_piece: impl Fn(u8) -> bool) -> u8 {
    if window.eat(b"Kt") {
        return b'N';
    } else if window.eat(&[RUSSIAN_KNIGHT, b'p']) || window.eat(b"Kp") {
        return RUSSIAN_KING;
    }
    window.take(|letter| is_piece(letter).then(|| letter.to_ascii_uppercase())).unwrap_or(0)
}

fn squares(window: &mut Window, piece: u8, first_file: u8) -> Option<Spelt> {
    let file = |window: &mut Window| window.take(|l| l.checked_sub(first_file).filter(|&f| f < 9));
    let rank = |window: &mut Window| {
        if window.eat(b"10") {
            Some(10)
        } else {
            window.take(|l| l.is_ascii_digit().then(|| l - b'0'))
        }
    };
    let (from_file, from_rank) = (file(window), rank(window));
    let after_first = *window;
    let captures = window.eat(b"x") || window.eat(b"X") || window.eat(b":");
    let dashed = !captures && window.eat(b"-");
    let area = |file: Option<u8>, rank: Option<u8>| Area {
        file: file.unwrap_or(Area::OPEN),
        rank: rank.unwrap_or(Area::OPEN),
    };
    let first = area(from_file, from_rank);
    let (from, captures, to) = match (file(window), rank(window)) {
        (to_file @ Some(_), to_rank @ Some(_)) => (first, captures, area(to_file, to_rank)),
        // The short pawn capture, `cd` or `cxd`.
        (Some(to_file), None) if piece == 0 && from_rank.is_none() && !dashed => {
            from_file.filter(|file| file.abs_diff(to_file) == 1 && to_file.max(*file) < 8)?;
            (first, true, area(Some(to_file), None))
        }
        _ => {
            *window = after_first;
            (Area::ANYWHERE, false, first.is_square().then_some(first)?)
        }
    };
    let may_promote = matches!(piece, 0 | b'P') && matches!(to.rank, Area::OPEN | 1 | 8);
    let promotion = if may_promote { promotion(window, to.is_square()) } else { 0 };
    let fits = |&(game, first_rank): &(Game, u8)| {
        let has =
            |line: u8, first: u8, lines: u8| line == Area::OPEN || line.wrapping_sub(first) < lines;
        [from, to]
            .iter()
            .all(|area| has(area.file, 0, game.files()) && has(area.rank, first_rank, game.ranks()))
    };
    let boards = BOARDS.iter().rev().fold(0, |boards, board| boards << 1 | u8::from(fits(board)));
    Some(Spelt { piece, from, captures, to, promotion, boards, in_english: None })
}

/// Small letters need a rank before them, or words such as "bad" and "der" would be promotions.
fn promotion(window: &mut Window, any_case: bool) -> u8 {
    let (letter, length) = match *window.rest() {
        [b'(', letter, b')', ..] => (letter, 3),
        [b'+' | b'#', b'=', letter, ..] => (letter, 3),
        [b'=' | b'/', letter, ..] => (letter, 2),
        // The next move may follow with no space, as in `e2e1b9c7`.
        [_, b'0'..=b'9', b'a'..=b'i' | b'-', ..] => return 0,
        [letter, ..] => (letter, 1),
        [] => return 0,
    };
    let is_capital = language::is_piece(letter) && !b"KE".contains(&letter);
    if !(is_capital || any_case && SMALL_PROMOTIONS.contains(&letter)) {
        return 0;
    }
    window.skip(length);
    letter.to_ascii_uppercase()
}
