//! What the database holds, the moves played from a position, and the games that match.

use serde::Serialize;
use strum::VariantArray;

use super::download_choices::Downloads;
use super::failure::Failure;
use super::library::Library;
use super::names::people_of;
use super::parameters::{Parameters, Query};
use crate::json::{ExplorationJson, HitJson};
use crate::notation::Notation;
use crate::record::{Entry, name_in_script};
use crate::rules::Game;
use crate::{ExploreOptions, Filters, Format, Hit, Order, Stats, message};

pub struct ExploreQuery {
    filters: Filters,
    copies: bool,
    notation: Notation,
}

impl Query for ExploreQuery {
    fn take(parameters: &mut Parameters) -> Result<ExploreQuery, Failure> {
        Ok(ExploreQuery {
            filters: parameters.filters()?,
            copies: parameters.switch("copies")?,
            notation: parameters.notation()?,
        })
    }
}

pub struct SearchQuery {
    filters: Filters,
    order: Order,
    offset: usize,
    limit: usize,
    notation: Notation,
}

impl Query for SearchQuery {
    fn take(parameters: &mut Parameters) -> Result<SearchQuery, Failure> {
        let (offset, limit) = parameters.paging()?;
        Ok(SearchQuery {
            filters: parameters.filters()?,
            order: parameters.order()?,
            offset,
            limit,
            notation: parameters.notation()?,
        })
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DatabaseAnswer {
    name: String,
    games: ByGame,
    formats: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ByGame {
    xiangqi: GameChoices,
    chess: GameChoices,
}

/// How many records of xiangqi or of chess there are, and how they can be written.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct GameChoices {
    records: usize,
    /// The usual one comes first.
    notations: Vec<String>,
    downloads: Downloads,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SearchAnswer {
    total: usize,
    copies: usize,
    undated: usize,
    /// The spellings that matched.
    names: Vec<String>,
    /// The people whom those spellings stand for.
    people: Vec<String>,
    /// A sentence for each name that finds nobody.
    unknown_names: Vec<String>,
    games: Vec<SearchRow>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SearchRow {
    #[serde(flatten)]
    hit: HitJson,
    /// The move that leads to the match, with its number.
    last_move: Option<String>,
}

pub fn database(Library { database, .. }: &Library, (): ()) -> Result<DatabaseAnswer, Failure> {
    let choices = |game: Game| -> crate::Result<GameChoices> {
        let mut notations = Notation::VARIANTS.to_vec();
        notations.retain(|&notation| notation.fits(game));
        notations.sort_by_key(|&notation| notation != Notation::usual(game));
        Ok(GameChoices {
            records: database.count(&Filters { game: Some(game), ..Filters::default() })?,
            notations: notations.iter().map(Notation::to_string).collect(),
            downloads: Downloads::of(game, &notations),
        })
    };
    Ok(DatabaseAnswer {
        name: database.path().file_name().unwrap_or_default().to_string_lossy().into_owned(),
        games: ByGame { xiangqi: choices(Game::Xiangqi)?, chess: choices(Game::Chess)? },
        formats: Format::VARIANTS.iter().map(Format::to_string).collect(),
    })
}

pub fn stats(library: &Library, (): ()) -> Result<Stats, Failure> {
    Ok(library.database.stats()?)
}

pub fn explore(library: &Library, query: ExploreQuery) -> Result<ExplorationJson, Failure> {
    let options = ExploreOptions { copies: query.copies, ..ExploreOptions::default() };
    let exploration = library.database.explore_tree(&query.filters, &options)?;
    Ok(ExplorationJson::new(&exploration, query.notation, Some(library.language)))
}

pub fn search(library: &Library, query: SearchQuery) -> Result<SearchAnswer, Failure> {
    let mut matches = library.database.search(&query.filters, query.order)?;
    let page = matches.page(query.offset..query.offset.saturating_add(query.limit))?;
    let listed = page.iter().flat_map(|(_, entry)| entry.spellings());
    let people = library.people_spelt(listed.chain(matches.names.iter().map(String::as_str)))?;
    let describer = library.describer(&people, query.notation);
    let row = |(hit, entry): &(Hit, Entry)| SearchRow {
        hit: describer.hit(hit, entry),
        last_move: hit.last_move(&entry.record, query.notation),
    };
    Ok(SearchAnswer {
        total: matches.len(),
        copies: matches.copies,
        undated: matches.undated,
        people: people_of(&matches.names, &people, library.language),
        unknown_names: if matches.is_empty() {
            unknown_names(library, &query.filters)?
        } else {
            Vec::new()
        },
        names: matches.names,
        games: page.iter().map(row).collect(),
    })
}

fn unknown_names(library: &Library, filters: &Filters) -> crate::Result<Vec<String>> {
    let sentence = |(name, nearest): (String, Vec<String>)| {
        let names = name_in_script(&nearest.join("; "), library.language);
        let words = if nearest.is_empty() {
            message!("common-nobody", name)
        } else {
            message!("common-nobody-but", name, names)
        };
        words.say(library.language)
    };
    if [&filters.player, &filters.opponent, &filters.red, &filters.black]
        .iter()
        .all(|names| names.is_empty())
    {
        return Ok(Vec::new());
    }
    let unknown = library.with_own_people(|database| database.unknown_names(filters))?;
    Ok(unknown.into_iter().map(sentence).collect())
}
