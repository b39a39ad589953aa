//! What a spelling's letters and numbers mean. One dialect holds for a whole game.

use super::algebraic::Spelt;
use super::description::{Description, Meaning, Squares};
use super::language::{CHESS_ROLES, Letters, NATIONAL, XIANGQI_ROLES};
use super::written::{Family, MoveSpelling, Written};
use crate::rules::{Area, Game};

/// A way of reading moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dialect {
    /// The game whose board and pieces are meant.
    pub game: Game,
    /// The number written for Red's or White's back rank.
    pub first_rank: u8,
    /// The language of the piece letters.
    pub letters: Letters,
}

impl Dialect {
    /// SAN and UCI.
    pub const CHESS: Dialect =
        Dialect { game: Game::Chess, first_rank: 1, letters: Letters::English };
    /// SAN with German letters.
    pub const GERMAN: Dialect = Dialect { letters: Letters::German, ..Dialect::CHESS };
    /// Chinese, WXF, ICCS and WinBoard's SAN.
    pub const XIANGQI: Dialect = Dialect { game: Game::Xiangqi, first_rank: 0, ..Dialect::CHESS };
    /// The coordinates of Fairy-Stockfish and the SAN of pychess.
    pub const RANKS_FROM_ONE: Dialect = Dialect { first_rank: 1, ..Dialect::XIANGQI };
    /// The Vietnamese letters and signs, which clash with WXF's.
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

    /// Chess in each language besides English. They share letters with English and with xiangqi,
    /// so only a whole game can tell them apart, and [`Dialect::of`] lists none but German.
    pub fn national() -> impl Iterator<Item = Dialect> {
        NATIONAL.into_iter().map(|(letters, _)| Dialect { letters, ..Dialect::CHESS })
    }

    /// What a spelling means in this dialect, if anything.
    #[inline(always)]
    pub fn describe(self, written: &Written) -> Option<Description> {
        let is_xiangqi = self.game == Game::Xiangqi;
        Some(Description(match written.0 {
            MoveSpelling::Algebraic(ref spelt) => Meaning::Squares(self.squares(spelt)?),
            MoveSpelling::Words(relative) if is_xiangqi => Meaning::Relative(relative),
            MoveSpelling::Latin(spelt) if is_xiangqi => {
                Meaning::Relative(spelt.meaning(self.letters)?)
            }
            MoveSpelling::Castle(wing) if !is_xiangqi => Meaning::Castle(wing),
            MoveSpelling::Pass => Meaning::Pass,
            _ => return None,
        }))
    }

    /// Translates piece letters and rank numbers. It does not branch on whether a pawn or a piece
    /// moves, as the processor could not predict that.
    #[inline(always)]
    pub(super) fn squares(self, spelt: &Spelt) -> Option<Squares> {
        let roles = match self.game {
            Game::Xiangqi => &XIANGQI_ROLES,
            Game::Chess => &CHESS_ROLES[self.letters as usize],
        };
        let role = |letter: u8| roles[usize::from(letter % 32)];
        let rank =
            |number: u8| number.wrapping_sub(self.first_rank * u8::from(number != Area::OPEN));
        let [from, to] = [spelt.from, spelt.to].map(|area| Area { rank: rank(area.rank), ..area });
        if !spelt.is_on_board(self.game, self.first_rank) {
            return None;
        }
        Some(Squares {
            role: Some(role(spelt.piece)?).filter(|_| !spelt.is_coordinates()),
            from,
            captures: spelt.captures,
            to,
            promotion: if spelt.promotion == 0 { None } else { Some(role(spelt.promotion)?) },
        })
    }
}
