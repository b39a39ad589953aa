//! A board and a move, described for a program that knows no rules.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::notation::Notation;
use crate::rules::{Game, Move, Position, Role, Rules, Setup, Side, Square};

/// A position, with all that is needed to draw it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BoardJson {
    pub game: Game,
    pub fen: String,
    pub turn: Side,
    /// FEN letters by square, as in `{"e0": "K"}`.
    #[cfg_attr(test, ts(type = "Record<string, string>"))]
    pub pieces: BTreeMap<String, char>,
    /// The square of the king that is in check.
    pub check: Option<String>,
    /// The legal moves, as coordinates. An impossible set-up has none.
    pub legal: Vec<String>,
}

impl From<&Setup> for BoardJson {
    fn from(setup: &Setup) -> BoardJson {
        let (game, position) = (setup.game, setup.position().ok());
        let pieces = setup.board.pieces();
        let legal = position.iter().flat_map(Position::legal_moves);
        BoardJson {
            game,
            fen: setup.to_string(),
            turn: setup.turn,
            pieces: pieces
                .map(|(square, piece)| (square_name(square, game), piece.letter()))
                .collect(),
            check: position.as_ref().and_then(checked_king),
            legal: legal.map(|played| played.coordinates(game)).collect(),
        }
    }
}

/// A move with what a score sheet shows of it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MoveJson {
    #[serde(rename = "move")]
    pub text: String,
    pub coordinates: String,
    pub number: u32,
    pub side: Side,
}

impl MoveJson {
    /// `position` is the one before the move.
    pub fn new(position: &Position, played: Move, notation: Notation) -> MoveJson {
        MoveJson {
            text: notation.write(position, played),
            coordinates: played.coordinates(position.game()),
            number: position.setup().move_number,
            side: position.turn(),
        }
    }
}

pub(super) fn square_name(square: Square, game: Game) -> String {
    String::from_iter(square.name(game))
}

/// The square of the king that is in check.
pub(super) fn checked_king(position: &Position) -> Option<String> {
    let setup = position.is_check().then(|| position.setup())?;
    let (square, _) =
        setup.board.pieces().find(|&(_, piece)| piece == Role::King.of(setup.turn))?;
    Some(square_name(square, setup.game))
}
