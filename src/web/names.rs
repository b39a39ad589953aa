//! The players and the openings that a half-typed name may be.

use std::cmp::Reverse;

use crate::opening::Opening;
use crate::record::name_in_script;
use crate::rules::Game;
use crate::{Filters, Grouping, Language, OpeningFilter, People};
use serde::Serialize;

use super::failure::Failure;
use super::library::Library;
use super::parameters::{Parameters, Query};

const MOST: usize = 12;

pub struct NamesQuery {
    text: String,
    game: Option<Game>,
}

impl Query for NamesQuery {
    fn take(parameters: &mut Parameters) -> Result<NamesQuery, Failure> {
        Ok(NamesQuery {
            text: parameters.text("text")?.unwrap_or_default().trim().to_owned(),
            game: parameters.choice("game")?,
        })
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PlayerName {
    name: String,
    games: u64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OpeningName {
    name: String,
    /// As in `B20-B99`.
    codes: String,
}

/// Those with the most games come first.
pub fn players(
    library: &Library,
    NamesQuery { text, game }: NamesQuery,
) -> Result<Vec<PlayerName>, Failure> {
    let people = library.people()?;
    let found = people.completing(&text);
    let players =
        found.iter().filter(|player| game.is_none_or(|game| player.plays(game))).take(MOST);
    Ok(players
        .map(|player| PlayerName {
            name: name_in_script(&player.name, library.language),
            games: player.games,
        })
        .collect())
}

/// The people whom a search's spellings stand for, those with the most spellings first. The page
/// lists people and not spellings, because one well-known player can have dozens of spellings, and
/// the reader would not notice a second person among them.
pub fn people_of(spellings: &[String], people: &People, language: Language) -> Vec<String> {
    let mut names: Vec<String> = spellings.iter().filter_map(|name| people.name_of(name)).collect();
    names.sort_unstable();
    let mut runs: Vec<&[String]> = names.chunk_by(PartialEq::eq).collect();
    runs.sort_by_key(|run| Reverse(run.len()));
    runs.into_iter().map(|run| name_in_script(&run[0], language)).collect()
}

/// Only those that the database has games of: the families, and then the variations.
pub fn openings(
    library: &Library,
    NamesQuery { text, game }: NamesQuery,
) -> Result<Vec<OpeningName>, Failure> {
    let mut filters = Filters { game, ..Filters::default() };
    if !text.is_empty() {
        let Ok(opening) = text.parse::<OpeningFilter>() else { return Ok(Vec::new()) };
        filters.opening.push(opening);
    }
    let mut rows = library.database.openings(&filters, Grouping::Family)?.rows;
    if !text.is_empty() {
        rows.truncate(MOST / 3);
        rows.extend(library.database.openings(&filters, Grouping::Name)?.rows);
    }
    // A game of the Najdorf is in the family Sicilian Defense, but choosing that name would list
    // all the other Sicilians too.
    let finds_no_more = |name: &str| {
        let (typed, named) = (filters.opening.first(), Opening::named(name));
        let of_game = named.iter().filter(|opening| game.is_none_or(|game| game == opening.game()));
        typed.is_none_or(|typed| of_game.into_iter().all(|one| typed.openings().contains(one)))
    };
    let mut names: Vec<OpeningName> = Vec::new();
    for row in rows {
        let name = row.name_in(library.language);
        if names.len() < MOST
            && names.iter().all(|listed| listed.name != name)
            && finds_no_more(&name)
        {
            names.push(OpeningName { name, codes: row.codes() });
        }
    }
    Ok(names)
}
