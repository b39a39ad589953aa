//! What was played from a position, and where a game leaves it.

use serde::Serialize;

use super::{Describer, GameJson, HitJson, MoveJson, OpeningJson, TallyJson};
use crate::notation::Notation;
use crate::query::{Exploration, Novelty};
use crate::record::Entry;
use crate::rules::Game;
use crate::words::Language;

/// The answer of `explore --json`.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ExplorationJson {
    pub game: Game,
    pub fen: String,
    #[serde(flatten)]
    pub opening: OpeningJson,
    #[serde(flatten)]
    pub total: TallyJson,
    pub moves: Vec<ContinuationJson>,
    /// The spellings that the filters on names found.
    pub names: Vec<String>,
    /// The player whose scores these are. Without one, they are the mover's.
    pub subject: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ContinuationJson {
    #[serde(rename = "move")]
    pub text: String,
    pub coordinates: String,
    #[serde(flatten)]
    pub opening: OpeningJson,
    #[serde(flatten)]
    pub tally: TallyJson,
    /// The replies, if the answer goes deeper than one ply.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub moves: Option<Vec<ContinuationJson>>,
}

impl ExplorationJson {
    /// With a language, the opening after each move also has its name in that language.
    pub fn new(
        tree: &Exploration,
        notation: Notation,
        language: Option<Language>,
    ) -> ExplorationJson {
        ExplorationJson {
            game: tree.position.game,
            fen: tree.position.to_string(),
            opening: OpeningJson::new(tree.opening(), None),
            total: tree.total.into(),
            moves: continuations(tree, notation, language),
            names: tree.names.clone(),
            subject: tree.subject.clone(),
        }
    }
}

fn continuations(
    tree: &Exploration,
    notation: Notation,
    language: Option<Language>,
) -> Vec<ContinuationJson> {
    let described = tree.moves.iter().map(|next| ContinuationJson {
        text: tree.write(next.played, notation),
        coordinates: next.played.coordinates(tree.position.game),
        opening: OpeningJson::new(tree.opening_after(next.played), language),
        tally: next.tally.into(),
        moves: next.further.as_ref().map(|further| continuations(further, notation, language)),
    });
    described.collect()
}

/// A line of `novelty --json`. If the game never leaves known practice, `nearest` is empty and
/// the other findings are null.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NoveltyJson {
    #[serde(flatten)]
    pub game: GameJson,
    pub ply: Option<u32>,
    #[serde(rename = "move")]
    pub text: Option<String>,
    pub written: Option<MoveJson>,
    pub known: Option<ExplorationJson>,
    pub nearest: Vec<HitJson>,
    /// Where each line of a game gets an answer, the moves of this one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub line: Option<Vec<String>>,
}

impl Describer<'_> {
    /// What was found for a game.
    pub fn novelty(&self, entry: &Entry, novelty: Option<&Novelty>) -> NoveltyJson {
        let written =
            novelty.map(|found| MoveJson::new(&found.position, found.played, self.notation));
        let nearest = novelty.iter().flat_map(|found| &found.nearest);
        NoveltyJson {
            game: self.game(entry),
            ply: novelty.map(|found| found.ply),
            text: written.as_ref().map(|written| written.text.clone()),
            written,
            known: novelty
                .map(|found| ExplorationJson::new(&found.known, self.notation, self.language)),
            nearest: nearest.map(|(hit, entry)| self.hit(hit, entry)).collect(),
            line: None,
        }
    }
}
