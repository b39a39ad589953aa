//! One game, with its tree as a flat list of steps.

use serde::Serialize;

use super::failure::Failure;
use super::library::Library;
use super::lists::ThemeChoice;
use super::own::notes::{self, OwnNote};
use super::parameters::{Parameters, Query, required};
use super::problem_words;
use crate::format::decode_entities;
use crate::json::{self, BoardJson, GameJson, StepJson};
use crate::notation::Notation;
use crate::record::{GameId, Theme, ThemeSighting};
use crate::rules::Side;
use crate::{CopiesWanted, Filters, Order};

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
    /// If the record has copies, their game as a list shows it, with the facts of them all.
    merged: Option<GameJson>,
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
    /// The numbers of the steps that are the user's own, counted from 0.
    own_steps: Vec<usize>,
    notes: Vec<OwnNote>,
    /// The other records of this game on which the user has made notes.
    annotated_copies: Vec<GameId>,
    themes: Vec<ShownTheme>,
}

/// Where the main line first shows a theme for one side.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ShownTheme {
    #[serde(flatten)]
    theme: ThemeChoice,
    side: Side,
    ply: u32,
}

fn annotated_copies(library: &Library, id: GameId) -> crate::Result<Vec<GameId>> {
    let mut others = Vec::new();
    let game = Filters { id: Some(vec![id]), ..Filters::default() };
    library.database.copies(&game, CopiesWanted::All, 0..1, |copies| {
        others.extend(copies.entries.iter().map(|entry| entry.id).filter(|&other| other != id));
        Ok(())
    })?;
    let annotated =
        others.into_iter().map(|id| Ok((!library.database.notes(id)?.is_empty()).then_some(id)));
    annotated.filter_map(Result::transpose).collect()
}

fn merged(library: &Library, query: &GameQuery) -> Result<Option<GameJson>, Failure> {
    let game = Filters { id: Some(vec![query.id]), unique: true, ..Filters::default() };
    let found = library.database.search(&game, Order::default())?.page(0..1)?.pop();
    let Some((_, entry)) = found.filter(|(hit, _)| hit.has_copies) else { return Ok(None) };
    let people = library.people_in([&entry])?;
    Ok(Some(library.describer(&people, query.notation).game(&entry)))
}

pub fn game(library: &Library, query: GameQuery) -> Result<GameAnswer, Failure> {
    let entry = library.database.entry(query.id)?;
    let (record, people) = (&entry.record, library.people_in([&entry])?);
    let tags = record.tags.iter().map(|(name, text)| (name.into(), decode_entities(text).into()));
    let BoardJson { fen: start, pieces, turn, .. } = (&record.start).into();
    let notes = library.database.notes(query.id)?;
    let are_own =
        if notes.is_empty() { Vec::new() } else { library.database.own_steps(query.id)? };
    let shown = |ThemeSighting { theme, side, ply }| ShownTheme {
        theme: ThemeChoice::new(theme, library.language),
        side,
        ply,
    };
    Ok(GameAnswer {
        own_steps: (0..are_own.len()).filter(|&step| are_own[step]).collect(),
        notes: notes.into_iter().map(|note| notes::describe(note, record)).collect(),
        annotated_copies: annotated_copies(library, query.id)?,
        themes: Theme::sightings(record).into_iter().map(shown).collect(),
        game: library.describer(&people, query.notation).game(&entry),
        merged: merged(library, &query)?,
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
