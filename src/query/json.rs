//! The JSON forms of answers, which the command line and the page share.

use serde::Serialize;

use super::{Exploration, Hit, Tally};
use crate::notation::Notation;
use crate::record::{Entry, GameId, Outcome, Tags};
use crate::rules::Game;

#[derive(Serialize)]
struct HitShape<'a> {
    id: GameId,
    game: Game,
    source: &'a str,
    tags: &'a Tags,
    result: Outcome,
    plies: usize,
    damaged: bool,
    ply: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<u32>,
}

#[derive(Serialize)]
struct ExplorationShape<'a> {
    game: Game,
    fen: String,
    #[serde(flatten)]
    total: Tally,
    moves: Vec<MoveShape>,
    names: &'a [String],
}

#[derive(Serialize)]
struct MoveShape {
    #[serde(rename = "move")]
    text: String,
    coordinates: String,
    #[serde(flatten)]
    tally: Tally,
}

impl Hit {
    /// The hit with its game, as `search --json` gives it.
    pub fn json<'a>(&self, entry: &'a Entry) -> impl Serialize + use<'a> {
        let record = &entry.record;
        HitShape {
            id: entry.id,
            game: record.game(),
            source: &entry.source,
            tags: &record.tags,
            result: record.result,
            plies: record.tree.main_line().len(),
            damaged: record.damage.is_some(),
            ply: self.ply,
            step: self.step,
        }
    }
}

impl Exploration {
    /// The answer as `explore --json` gives it.
    pub fn json(&self, notation: Notation) -> impl Serialize + use<'_> {
        let game = self.position.game;
        let moves = self.moves.iter().map(|next| MoveShape {
            text: self.write(next.played, notation),
            coordinates: next.played.coordinates(game),
            tally: next.tally,
        });
        let fen = self.position.to_string();
        ExplorationShape {
            game,
            fen,
            total: self.total,
            moves: moves.collect(),
            names: &self.names,
        }
    }
}
