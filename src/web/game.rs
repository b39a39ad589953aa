//! One game, with its tree as a flat list of steps.

use serde::Serialize;

use super::failure::Failure;
use super::library::Library;
use super::parameters::{Parameters, Query, required};
use super::problem_words;
use crate::format::decode_entities;
use crate::json::{self, BoardJson, GameJson, StepJson};
use crate::notation::Notation;
use crate::record::GameId;
use crate::rules::Side;

pub struct GameQuery {
    id: GameId,
    notation: Notation,
}

impl Query for GameQuery {
    fn take(parameters: &mut Parameters) -> Result<GameQuery, Failure> {
        Ok(GameQuery {
            id: GameId(required("id", parameters.number("id")?)?),
            notation: parameters.notation()?,
        })
    }
}

/// A whole game.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameAnswer {
    #[serde(flatten)]
    game: GameJson,
    tags: Vec<(String, String)>,
    /// Why the game could be read only in part.
    damage: Option<String>,
    /// The FEN, the pieces and the side to move before the first step.
    start: String,
    #[cfg_attr(test, ts(type = "Record<string, string>"))]
    pieces: std::collections::BTreeMap<String, char>,
    turn: Side,
    usual_start: bool,
    steps: Vec<StepJson>,
}

pub fn game(library: &Library, query: GameQuery) -> Result<GameAnswer, Failure> {
    let entry = library.database.entry(query.id)?;
    let (record, people) = (&entry.record, library.people_in([&entry])?);
    let tags = record.tags.iter().map(|(name, text)| (name.into(), decode_entities(text).into()));
    let BoardJson { fen: start, pieces, turn, .. } = (&record.start).into();
    Ok(GameAnswer {
        game: library.describer(&people, query.notation).game(&entry),
        tags: tags.collect(),
        damage: record
            .damage
            .as_ref()
            .map(|damage| problem_words::describe(damage, Some(record)).say(library.language)),
        start,
        pieces,
        turn,
        usual_start: record.start.is_usual(),
        steps: json::steps(record, query.notation),
    })
}
