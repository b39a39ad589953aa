//! The two games, and the facts about them that need no position.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

use super::{Role, Side, Square};
use crate::words::{Language, Message, ToMessage, message};

/// Which game is played.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Game {
    /// Chinese chess.
    Xiangqi,
    /// Chess and Chess960.
    Chess,
}

impl Game {
    /// Every square of its board, rank by rank.
    pub(crate) fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.ranks())
            .flat_map(move |rank| (0..self.files()).map(move |file| Square::new(file, rank)))
    }

    /// Both games.
    pub const ALL: [Game; 2] = [Game::Xiangqi, Game::Chess];

    /// `xiangqi` or `chess`.
    pub const fn name(self) -> &'static str {
        match self {
            Game::Xiangqi => "xiangqi",
            Game::Chess => "chess",
        }
    }

    /// The width of the board.
    pub const fn files(self) -> u8 {
        match self {
            Game::Xiangqi => 9,
            Game::Chess => 8,
        }
    }

    /// The depth of the board.
    pub const fn ranks(self) -> u8 {
        match self {
            Game::Xiangqi => 10,
            Game::Chess => 8,
        }
    }

    /// The number that coordinates give to Red's or White's back rank.
    pub const fn first_rank(self) -> u8 {
        match self {
            Game::Xiangqi => 0,
            Game::Chess => 1,
        }
    }

    /// Whether the game has this kind of piece.
    pub const fn has_role(self, role: Role) -> bool {
        match self {
            Game::Xiangqi => !matches!(role, Role::Queen),
            Game::Chess => !matches!(role, Role::Advisor | Role::Cannon),
        }
    }

    /// What players call a side, which is also the name of its PGN tag.
    pub const fn side_name(self, side: Side) -> &'static str {
        match (self, side) {
            (Game::Xiangqi, Side::Red) => "Red",
            (Game::Chess, Side::Red) => "White",
            (_, Side::Black) => "Black",
        }
    }

    /// The same for a reader, in any language: `Red` or `红`.
    pub fn side_message(self, side: Side) -> Message {
        message!("common-side", side = self.side_name(side))
    }

    /// The square at a file and rank counted from 0, if it is on this game's board.
    pub fn square(self, file: u8, rank: u8) -> Option<Square> {
        (file < self.files() && rank < self.ranks()).then(|| Square::new(file, rank))
    }

    /// Reads a square such as `e2`, in either letter case.
    pub fn parse_square(self, name: &str) -> Option<Square> {
        let &[file, rank] = name.as_bytes() else { return None };
        let file = file.to_ascii_lowercase().checked_sub(b'a')?;
        self.square(file, rank.checked_sub(b'0' + self.first_rank())?)
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl ToMessage for Game {
    fn message(&self) -> Message {
        message!("common-game", game = self.name())
    }
}

impl Language {
    /// Chinese for xiangqi, and English for chess.
    pub fn usual(game: Game) -> Language {
        match game {
            Game::Xiangqi => Language::SimplifiedChinese,
            Game::Chess => Language::English,
        }
    }
}
