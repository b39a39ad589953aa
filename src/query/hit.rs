//! Where in a game a search matched.

use super::matcher::MatchPoint;
use crate::notation::Notation;
use crate::record::{Cursor, GameId, Record, Step};
use crate::rules::{Rules, Side};

/// A game that matches, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit {
    /// The record.
    pub id: GameId,
    /// Equal for copies of one game: the lowest id among them.
    pub group: GameId,
    /// The first ply that matches; 0 is the start. For moves, it is the ply of the last one.
    pub ply: u32,
    /// For a match in a variation, the number of its move among [`Tree::steps`](crate::record::Tree::steps).
    pub step: Option<u32>,
    /// The side of the player whom the filters name, if they name one.
    pub subject: Option<Side>,
    /// In a search for near positions, how many pieces differ. Otherwise it is 0.
    pub distance: u8,
    pub(crate) has_copies: bool,
    pub(super) place_in_order: u32,
}

impl Hit {
    pub(super) fn new(id: GameId, point: &MatchPoint) -> Hit {
        Hit {
            id,
            group: id,
            ply: point.ply,
            step: point.step,
            subject: None,
            distance: point.distance,
            has_copies: false,
            place_in_order: 0,
        }
    }

    pub(super) fn order(&self) -> u64 {
        u64::from(self.place_in_order) << 32 | u64::from(self.id.0)
    }

    /// How many steps of the game's tree lead up to the match.
    pub fn steps(&self, record: &Record) -> usize {
        let mut cursor = Cursor::new((), false);
        let reaches = |step| {
            cursor.follow_with(step, |(), _| ());
            cursor.depth() == 0 && cursor.ply() == self.ply
        };
        match (self.step, self.ply) {
            (Some(step), _) => step as usize + 1,
            (None, 0) => 0,
            (None, _) => record.tree.steps().position(reaches).map_or(0, |step| step + 1),
        }
    }

    /// The move that leads to the match, with its number: `12. Nf3` or `12... Nf6`.
    pub fn last_move(&self, record: &Record, notation: Notation) -> Option<String> {
        let mut cursor =
            Cursor::new(record.start.position().ok()?, record.tree.variation_plies() > 0);
        let mut steps = record.tree.steps();
        for step in steps.by_ref().take(self.steps(record).checked_sub(1)?) {
            cursor.follow(step);
        }
        let (Step::Move(played), position) = (steps.next()?, cursor.now()) else { return None };
        let dots = if position.turn() == Side::Red { "." } else { "..." };
        Some(format!("{}{dots} {}", position.setup().move_number, notation.write(position, played)))
    }
}
