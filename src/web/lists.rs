//! What the database holds, the moves played from a position, and the games that match.

use serde::Serialize;
use strum::VariantArray;

use super::download_choices::Downloads;
use super::failure::Failure;
use super::library::Library;
use super::names::people_of;
use super::parameters::{Parameters, Query};
use crate::json::{ExplorationJson, HitJson, OpeningJson};
use crate::notation::Notation;
use crate::opening::Opening;
use crate::record::{Entry, Theme, name_in_script};
use crate::rules::{Game, longest_mate};
use crate::{ExploreOptions, Filters, Format, Hit, Language, Order, Sort, Stats, message};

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
    /// The names of the user's lists.
    lists: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ThemeChoice {
    /// What the filter takes.
    name: &'static str,
    /// Its name and its definition in the reader's language.
    label: String,
    meaning: String,
    /// It is a way to end a game, so its match is the last move.
    is_finish: bool,
}

impl ThemeChoice {
    pub fn new(theme: Theme, language: Language) -> ThemeChoice {
        let (label, meaning) =
            (theme.name_in(language).replace('-', " "), theme.meaning().say(language));
        ThemeChoice { name: theme.name(), label, meaning, is_finish: theme.ending_bit().is_some() }
    }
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
    /// Copies count once here.
    games: usize,
    /// The usual one comes first.
    notations: Vec<String>,
    downloads: Downloads,
    themes: Vec<ThemeChoice>,
    /// The most that `mate-in` takes.
    longest_mate: u32,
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
    /// With `near`, how many pieces differ.
    pieces_apart: u8,
    /// With `comment`, the words that were found.
    quotation: Option<String>,
}

/// In this order, the count of all games is stored and need not be worked out.
const NEWEST_FIRST: Order = Order { by: Sort::Date, reverse: false };

pub fn database(
    Library { database, language, .. }: &Library,
    (): (),
) -> Result<DatabaseAnswer, Failure> {
    let choices = |game: Game| -> crate::Result<GameChoices> {
        let mut notations = Notation::VARIANTS.to_vec();
        notations.retain(|&notation| notation.fits(game));
        notations.sort_by_key(|&notation| notation != Notation::usual(game));
        Ok(GameChoices {
            records: database.count(&Filters { game: Some(game), ..Filters::default() })?,
            games: database
                .search(
                    &Filters { game: Some(game), unique: true, ..Filters::default() },
                    NEWEST_FIRST,
                )?
                .len(),
            notations: notations.iter().map(Notation::to_string).collect(),
            downloads: Downloads::of(game, &notations),
            themes: Theme::all()
                .filter(|theme| theme.is_of(game))
                .map(|theme| ThemeChoice::new(theme, *language))
                .collect(),
            longest_mate: longest_mate(game),
        })
    };
    Ok(DatabaseAnswer {
        name: database.path().file_name().unwrap_or_default().to_string_lossy().into_owned(),
        games: ByGame { xiangqi: choices(Game::Xiangqi)?, chess: choices(Game::Chess)? },
        lists: database.lists()?.into_iter().map(|list| list.name).collect(),
        formats: Format::VARIANTS.iter().map(Format::to_string).collect(),
    })
}

pub fn stats(library: &Library, (): ()) -> Result<Stats, Failure> {
    Ok(library.database.stats()?)
}

pub fn explore(library: &Library, query: ExploreQuery) -> Result<ExplorationJson, Failure> {
    let options = ExploreOptions { copies: query.copies, ..ExploreOptions::default() };
    let exploration = library.database.explore_tree(&query.filters, &options)?;
    let mut answer = ExplorationJson::new(&exploration, query.notation, Some(library.language));
    if answer.opening.opening.is_none()
        && query.filters.fen.is_some()
        && exploration.total.games() > 0
    {
        let opening = opening_that_reaches(library, &query.filters)?;
        answer.opening = OpeningJson::new(opening, Some(library.language));
    }
    Ok(answer)
}

/// The commonest opening among the first games that reach a FEN. ECCO names move orders and not
/// positions, so the FEN alone cannot tell.
fn opening_that_reaches(library: &Library, filters: &Filters) -> crate::Result<Option<Opening>> {
    const GAMES_READ: usize = 20;
    let Filters { game, fen, moves, mirror, .. } = filters.clone();
    let position = Filters { game, fen, moves, mirror, ..Filters::default() };
    let games = library.database.search(&position, Order::default())?.page(0..GAMES_READ)?;
    let opening_of = |(hit, Entry { record, .. }): &(Hit, Entry)| {
        let line =
            record.tree.main_line().get(..hit.ply as usize).filter(|_| record.start.is_usual())?;
        Opening::of_moves(record.game(), line)
    };
    let openings = Vec::from_iter(games.iter().filter_map(opening_of));
    let count = |opening: &&Opening| openings.iter().filter(|other| other == opening).count();
    Ok(openings.iter().rev().max_by_key(count).copied())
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
        pieces_apart: hit.distance,
        quotation: query.filters.comment_in(&entry.record, 24),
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
