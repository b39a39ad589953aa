//! Sides, roles and pieces.

use std::ops::Not;

use super::Game;

/// One of the two players. White in chess is `Red`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// The side that moves first.
    Red,
    /// The side that moves second.
    Black,
}

impl Side {
    /// Both sides, Red first.
    pub const ALL: [Side; 2] = [Side::Red, Side::Black];

    /// The step in ranks towards the enemy.
    pub const fn forward(self) -> i8 {
        match self {
            Side::Red => 1,
            Side::Black => -1,
        }
    }

    /// Chooses between Red's value and Black's.
    pub fn pick<T>(self, red: T, black: T) -> T {
        if self == Side::Red { red } else { black }
    }
}

impl Not for Side {
    type Output = Side;

    fn not(self) -> Side {
        self.pick(Side::Black, Side::Red)
    }
}

/// A kind of piece, named for its FEN letter: in xiangqi `Knight` is the horse, `Bishop` the
/// elephant and `Rook` the chariot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// The pawn or soldier.
    Pawn = 1,
    /// The knight or horse.
    Knight,
    /// The bishop or elephant.
    Bishop,
    /// The rook or chariot.
    Rook,
    /// The queen, in chess only.
    Queen,
    /// The king or general.
    King,
    /// The advisor, in xiangqi only.
    Advisor,
    /// The cannon, in xiangqi only.
    Cannon,
}

impl Role {
    /// The roles of both games.
    pub const ALL: [Role; 8] = {
        use Role::*;
        [Pawn, Knight, Bishop, Rook, Queen, King, Advisor, Cannon]
    };

    /// The capital FEN letter.
    pub const fn letter(self) -> char {
        b"PNBRQKAC"[self as usize - 1] as char
    }

    /// Reads a capital FEN letter. `H` and `E` are the other spellings of horse and elephant.
    pub const fn from_letter(letter: u8) -> Option<Role> {
        Some(match letter {
            b'P' => Role::Pawn,
            b'N' | b'H' => Role::Knight,
            b'B' | b'E' => Role::Bishop,
            b'R' => Role::Rook,
            b'Q' => Role::Queen,
            b'K' => Role::King,
            b'A' => Role::Advisor,
            b'C' => Role::Cannon,
            _ => return None,
        })
    }

    /// Reads any of the characters written for a xiangqi piece. They do not tell the side.
    pub const fn from_character(character: char) -> Option<Role> {
        Some(match character {
            '帅' | '将' | '帥' | '將' => Role::King,
            '仕' | '士' => Role::Advisor,
            '相' | '象' => Role::Bishop,
            '马' | '馬' | '傌' | '㐷' => Role::Knight,
            '车' | '車' | '俥' | '硨' | '伡' | '砗' => Role::Rook,
            '炮' | '砲' | '包' => Role::Cannon,
            '兵' | '卒' => Role::Pawn,
            _ => return None,
        })
    }

    /// A side's piece of this role.
    pub const fn of(self, side: Side) -> Piece {
        Piece((self as u8) << 1 | side as u8)
    }
}

/// What stands on a square: a side's piece, or [`Piece::NONE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece(u8);

impl Piece {
    /// An empty square.
    pub const NONE: Piece = Piece(0);
    /// The length of a table that [`Piece::index`] can index without a bounds check.
    pub(crate) const TABLE: usize = 32;

    /// The kind of piece, unless the square is empty.
    pub const fn role(self) -> Option<Role> {
        const ROLES: [Option<Role>; Piece::TABLE] = {
            let (mut roles, mut piece) = ([None; Piece::TABLE], 0);
            while piece < 16 {
                roles[piece + 2] = Some(Role::ALL[piece / 2]);
                piece += 1;
            }
            roles
        };
        ROLES[self.index()]
    }

    /// Whose piece it is. An empty square gives Red.
    pub const fn side(self) -> Side {
        if self.0 & 1 == 0 { Side::Red } else { Side::Black }
    }

    /// Whether there is a piece, and it is this side's.
    pub(super) const fn belongs_to(self, side: Side) -> bool {
        (self.0 != 0) & (self.0 & 1 == side as u8)
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize % Self::TABLE
    }

    /// Reads a FEN letter: capitals are Red or White.
    pub fn from_letter(letter: char) -> Option<Piece> {
        let role = Role::from_letter(u8::try_from(letter).ok()?.to_ascii_uppercase())?;
        Some(role.of(if letter.is_ascii_uppercase() { Side::Red } else { Side::Black }))
    }

    /// The FEN letter, or a dot for no piece.
    pub fn letter(self) -> char {
        self.letter_byte().into()
    }

    #[inline(always)]
    pub(super) fn letter_byte(self) -> u8 {
        b"..PpNnBbRrQqKkAaCc.............."[self.index()]
    }

    /// The piece as a diagram shows it: a Chinese character or a chess figurine.
    pub fn symbol(self, game: Game) -> Option<char> {
        let symbols = match (game, self.side()) {
            (Game::Xiangqi, Side::Red) => ['兵', '马', '相', '车', '？', '帅', '仕', '炮'],
            (Game::Xiangqi, Side::Black) => ['卒', '马', '象', '车', '？', '将', '士', '炮'],
            (Game::Chess, Side::Red) => ['♙', '♘', '♗', '♖', '♕', '♔', '?', '?'],
            (Game::Chess, Side::Black) => ['♟', '♞', '♝', '♜', '♛', '♚', '?', '?'],
        };
        Some(symbols[self.role()? as usize - 1])
    }

    /// The same piece of the other side.
    pub fn swapped(self) -> Piece {
        self.role().map_or(self, |role| role.of(!self.side()))
    }
}
