//! What a spelling's letters and numbers mean. One dialect holds for a whole game.

use super::algebraic::Spelt;
use super::description::{Description, Meaning, Squares};
use super::written::{Family, Spelling, Written};
use crate::rules::{Game, Role};

/// A way of reading moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dialect {
    pub game: Game,
    /// The number written for Red's or White's back rank.
    pub first_rank: u8,
    pub letters: Letters,
}

/// The language of the piece letters. English covers WXF.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Letters {
    English,
    German,
    Vietnamese,
}

impl Dialect {
    /// SAN and UCI.
    pub const CHESS: Dialect =
        Dialect { game: Game::Chess, first_rank: 1, letters: Letters::English };
    pub const GERMAN: Dialect = Dialect { letters: Letters::German, ..Dialect::CHESS };
    /// Chinese, WXF, ICCS and WinBoard's SAN.
    pub const XIANGQI: Dialect = Dialect { game: Game::Xiangqi, first_rank: 0, ..Dialect::CHESS };
    /// The coordinates of Fairy-Stockfish and the SAN of pychess.
    pub const RANKS_FROM_ONE: Dialect = Dialect { first_rank: 1, ..Dialect::XIANGQI };
    pub const VIETNAMESE: Dialect = Dialect { letters: Letters::Vietnamese, ..Dialect::XIANGQI };

    /// The dialect in which qiku writes a game's coordinates.
    pub fn usual(game: Game) -> Dialect {
        if game == Game::Chess { Dialect::CHESS } else { Dialect::XIANGQI }
    }

    /// The dialects of a game in which this family of moves is written, the likeliest first.
    pub fn of(game: Game, family: Family) -> &'static [Dialect] {
        match (game, family) {
            (Game::Chess, Family::Coordinates | Family::Algebraic) => &[Self::CHESS, Self::GERMAN],
            (Game::Chess, Family::Words | Family::Latin) => &[],
            (Game::Xiangqi, Family::Coordinates) => &[Self::XIANGQI, Self::RANKS_FROM_ONE],
            (Game::Xiangqi, Family::Algebraic) => &[Self::RANKS_FROM_ONE, Self::XIANGQI],
            (Game::Xiangqi, Family::Latin) => &[Self::XIANGQI, Self::VIETNAMESE],
            (Game::Xiangqi, Family::Words) => &[Self::XIANGQI],
        }
    }

    /// What a spelling means in this dialect, if anything.
    #[inline]
    pub fn describe(self, written: Written) -> Option<Description> {
        let is_xiangqi = self.game == Game::Xiangqi;
        Some(Description(match written.0 {
            Spelling::Algebraic(spelt) => Meaning::Squares(self.squares(spelt)?),
            Spelling::Words(relative) if is_xiangqi => Meaning::Relative(relative),
            Spelling::Latin(spelt) if is_xiangqi => Meaning::Relative(spelt.meaning(self.letters)?),
            Spelling::Castle(wing) if !is_xiangqi => Meaning::Castle(wing),
            Spelling::Pass => Meaning::Pass,
            _ => return None,
        }))
    }

    #[inline]
    fn squares(self, spelt: Spelt) -> Option<Squares> {
        let file = |file: u8| (file < self.game.files()).then_some(file);
        let rank = |written: Option<u8>| match written {
            Some(number) => number
                .checked_sub(self.first_rank)
                .filter(|&rank| rank < self.game.ranks())
                .map(Some),
            None => Some(None),
        };
        Some(Squares {
            role: match spelt.piece {
                0 if spelt.is_coordinates() => None,
                0 => Some(Role::Pawn),
                letter => Some(self.role(letter)?),
            },
            from_file: spelt.from_file,
            from_rank: rank(spelt.from_rank)?,
            captures: spelt.captures,
            to_file: file(spelt.to_file)?,
            to_rank: rank(spelt.to_rank)?,
            promotion: if spelt.promotion == 0 { None } else { Some(self.role(spelt.promotion)?) },
        })
    }

    #[inline]
    fn role(self, letter: u8) -> Option<Role> {
        match (self.letters, letter) {
            (Letters::German, b'S') => Some(Role::Knight),
            (Letters::German, b'L') => Some(Role::Bishop),
            (Letters::German, b'T') => Some(Role::Rook),
            (Letters::German, b'D') => Some(Role::Queen),
            (Letters::German, b'K') => Some(Role::King),
            (Letters::German, _) => None,
            (_, b'H' | b'E') if self.game == Game::Chess => None,
            _ => Role::from_letter(letter).filter(|&role| self.game.has_role(role)),
        }
    }
}
