//! Spells moves as ECCO's rules do, and gives each move that the rules name a bit, so that a set of
//! moves is one number.

use crate::notation::narrow;
use crate::rules::{Board, Move, Role, Side, Symmetry};

/// Moves of one side, a bit for each.
pub(super) type MoveSet = u128;

/// Stands in the place of a move once a line has ended.
pub(super) const ENDED: MoveSet = 1;

/// The four parts of a move such as 炮二平五, packed into a small number.
///
/// The piece is always named by its file, even where a score would say 前 or 后.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct EccoMove(u16);

#[derive(Clone, Copy)]
enum EccoDirection {
    Forward,
    Sideways,
    Back,
}

impl EccoMove {
    const COUNT: usize = 9 * 10 * 3 * 10;

    fn new(role: Role, file: u8, direction: EccoDirection, number: u8) -> EccoMove {
        let piece = role as u16 * 10 + u16::from(file);
        EccoMove((piece * 3 + direction as u16) * 10 + u16::from(number))
    }

    /// Reads a move of the table. Red's numerals are Chinese and Black's are digits.
    pub fn parse(side: Side, text: &str) -> Option<EccoMove> {
        let &[piece, file, direction, number] = &text.chars().collect::<Vec<_>>()[..] else {
            return None;
        };
        let numeral = |character| {
            let numerals = side.pick("一二三四五六七八九", "123456789");
            Some(numerals.chars().position(|numeral| numeral == narrow(character))? as u8 + 1)
        };
        let direction = match direction {
            '进' => EccoDirection::Forward,
            '平' => EccoDirection::Sideways,
            '退' => EccoDirection::Back,
            _ => return None,
        };
        Some(EccoMove::new(
            Role::from_character(piece)?,
            numeral(file)?,
            direction,
            numeral(number)?,
        ))
    }

    /// Spells a move that is about to be played, as seen in a mirror or not. A pass has no spelling.
    pub fn of_move(board: &Board, played: Move, symmetry: Symmetry) -> Option<EccoMove> {
        if !played.is_plain() {
            return None;
        }
        let (from, to) = (played.from(), played.to());
        let (role, side) = (board[from].role()?, board[from].side());
        let counts_from_right = (side == Side::Red) != symmetry.mirrored;
        let numeral = |file: u8| if counts_from_right { 9 - file } else { file + 1 };
        let direction = if from.rank() == to.rank() {
            EccoDirection::Sideways
        } else if (to.rank() > from.rank()) == (side == Side::Red) {
            EccoDirection::Forward
        } else {
            EccoDirection::Back
        };
        let is_straight = from.file() == to.file();
        let number = if is_straight { from.rank().abs_diff(to.rank()) } else { numeral(to.file()) };
        Some(EccoMove::new(role, numeral(from.file()), direction, number))
    }
}

/// The moves that the table names.
pub(super) struct Vocabulary {
    /// For each side and spelling, the number of its bit. 0, which is [`ENDED`]'s, means none.
    bits: [[u8; EccoMove::COUNT]; 2],
    counts: [u8; 2],
}

impl Vocabulary {
    pub fn new() -> Vocabulary {
        Vocabulary { bits: [[0; EccoMove::COUNT]; 2], counts: [0; 2] }
    }

    /// The set of just this move, which is given a bit if it has none and one is free.
    pub fn add(&mut self, side: Side, spelling: EccoMove) -> Option<MoveSet> {
        let bit = &mut self.bits[side as usize][usize::from(spelling.0)];
        if *bit == 0 {
            self.counts[side as usize] += 1;
            *bit = self.counts[side as usize];
        }
        MoveSet::checked_shl(1, u32::from(*bit))
    }

    /// The set of just this move, or the empty set if the table never names it.
    pub fn find(&self, side: Side, spelling: EccoMove) -> MoveSet {
        let bit = self.bits[side as usize].get(usize::from(spelling.0)).copied().unwrap_or(0);
        (1 << bit) & !ENDED
    }
}
