//! A move in sixteen bits.

use arrayvec::ArrayVec;

use super::{Game, Role, Square};

/// The few legal moves that fit one description.
pub type Moves = ArrayVec<Move, 16>;

/// A move of either game. The bits are a stored format (see `docs/database.md`).
///
/// A plain move is `from << 7 | to`. The special moves of chess set the top bit and hold
/// `kind << 12 | from << 6 | to`, with squares numbered from 0 to 63.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(u16);

/// What a move does besides carrying one piece to a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveKind {
    /// Nothing, except to take what stands there.
    Plain,
    /// A pawn becomes this piece.
    Promotion(Role),
    /// A pawn takes one that has just passed it.
    EnPassant,
    /// Goes to the king's new square.
    Castle,
    /// Goes to the rook's old square, as Chess960 writes it.
    Castle960,
    /// The null move, which only gives up the turn.
    Pass,
}

/// The side of the board on which a king castles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wing {
    /// Towards the h-file.
    King,
    /// Towards the a-file.
    Queen,
}

const SPECIAL: u16 = 1 << 15;
const SPECIAL_KINDS: [MoveKind; 8] = [
    MoveKind::Promotion(Role::Knight),
    MoveKind::Promotion(Role::Bishop),
    MoveKind::Promotion(Role::Rook),
    MoveKind::Promotion(Role::Queen),
    MoveKind::EnPassant,
    MoveKind::Castle,
    MoveKind::Castle960,
    MoveKind::Pass,
];

impl Move {
    /// The null move of annotators.
    pub const PASS: Move = Move(0xF000);

    /// A plain move.
    pub const fn new(from: Square, to: Square) -> Move {
        Move((from.0 as u16) << 7 | to.0 as u16)
    }

    pub(super) fn with_kind(from: Square, to: Square, kind: MoveKind) -> Move {
        match SPECIAL_KINDS.iter().position(|&special| special == kind) {
            Some(number) => {
                let squares = u16::from(from.octal()) << 6 | u16::from(to.octal());
                Move(SPECIAL | (number as u16) << 12 | squares)
            }
            None => Move::new(from, to),
        }
    }

    /// The move with this stored form.
    pub const fn from_bits(bits: u16) -> Move {
        Move(bits)
    }

    /// The stored form.
    pub const fn bits(self) -> u16 {
        self.0
    }

    /// Whether the kind is [`MoveKind::Plain`].
    pub const fn is_plain(self) -> bool {
        self.0 & SPECIAL == 0
    }

    /// What else the move does.
    pub const fn kind(self) -> MoveKind {
        if self.is_plain() { MoveKind::Plain } else { SPECIAL_KINDS[(self.0 >> 12 & 7) as usize] }
    }

    /// The square that the piece leaves.
    pub const fn from(self) -> Square {
        if self.is_plain() {
            Square((self.0 >> 7 & 127) as u8)
        } else {
            std::hint::cold_path();
            Square::from_octal((self.0 >> 6 & 63) as u8)
        }
    }

    /// The square that it goes to.
    pub const fn to(self) -> Square {
        if self.is_plain() {
            Square((self.0 & 127) as u8)
        } else {
            std::hint::cold_path();
            Square::from_octal((self.0 & 63) as u8)
        }
    }

    /// The same xiangqi move on the other wing.
    #[inline(always)]
    pub(crate) fn mirrored(self) -> Move {
        let turned = |square: u16| square + 8 - 2 * (square % 9);
        if self.is_plain() { Move(turned(self.0 >> 7) << 7 | turned(self.0 & 127)) } else { self }
    }

    /// What a pawn becomes, if it promotes.
    pub const fn promotion(self) -> Option<Role> {
        if let MoveKind::Promotion(role) = self.kind() { Some(role) } else { None }
    }

    /// The wing on which this move castles, if it does.
    pub fn castles(self) -> Option<Wing> {
        matches!(self.kind(), MoveKind::Castle | MoveKind::Castle960)
            .then(|| if self.to() > self.from() { Wing::King } else { Wing::Queen })
    }

    /// The square on which a castling rook starts.
    pub fn castling_rook(self) -> Square {
        match (self.kind(), self.castles()) {
            (MoveKind::Castle, Some(Wing::King)) => Square::new(7, self.from().rank()),
            (MoveKind::Castle, _) => Square::new(0, self.from().rank()),
            _ => self.to(),
        }
    }

    /// Appends the move as ICCS or UCI: `h2e2`, `e7e8q`, or `0000` for a pass.
    pub fn write_coordinates(self, game: Game, out: &mut String) {
        if self == Move::PASS {
            return out.push_str("0000");
        }
        for character in [self.from().name(game), self.to().name(game)].as_flattened() {
            out.push(*character);
        }
        if let Some(role) = self.promotion() {
            out.push(role.letter().to_ascii_lowercase());
        }
    }

    /// The move as ICCS or UCI.
    pub fn coordinates(self, game: Game) -> String {
        let mut text = String::new();
        self.write_coordinates(game, &mut text);
        text
    }
}
