//! People with their spellings, and the names that may be one person.

use crate::record::GameId;
use crate::record::name_in_script;
use crate::rules::Game;
use crate::{Database, Observer, Player, Suggestion};
use serde::Serialize;

use super::{ChangeAnswer, Page, Paging, from_json, make_change};
use crate::web::failure::Failure;
use crate::web::library::Library;
use crate::web::parameters::{Parameters, Query, required};

pub struct PeopleQuery {
    name: String,
    paging: Paging,
}

impl Query for PeopleQuery {
    fn take(parameters: &mut Parameters) -> Result<PeopleQuery, Failure> {
        let name = parameters.text("name")?.unwrap_or_default();
        Ok(PeopleQuery { name, paging: Paging::take(parameters)? })
    }
}

pub struct SpellingParameter(String);

impl Query for SpellingParameter {
    fn take(parameters: &mut Parameters) -> Result<SpellingParameter, Failure> {
        Ok(SpellingParameter(required("name", parameters.text("name")?)?))
    }
}

/// A line of `players --json`, with what the page shows of it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PlayerAnswer {
    #[serde(flatten)]
    player: Player,
    /// The name in the reader's script.
    shown: String,
    /// The spellings, in groups that differ only in script or team.
    groups: Vec<Vec<String>>,
    plays: Vec<Game>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SuggestionAnswer {
    person: PlayerAnswer,
    other: PlayerAnswer,
    shared_games: u64,
    example: Option<GameId>,
    are_alike: bool,
}

fn describe(player: Player, library: &Library) -> PlayerAnswer {
    let groups = player.spelling_groups().into_iter();
    PlayerAnswer {
        shown: name_in_script(&player.name, library.language),
        groups: groups.map(|group| group.into_iter().map(String::from).collect()).collect(),
        plays: Game::ALL.into_iter().filter(|&game| player.plays(game)).collect(),
        player,
    }
}

pub fn list(library: &Library, query: PeopleQuery) -> Result<Page<PlayerAnswer>, Failure> {
    let people = library.people()?;
    let found = people.completing(&query.name);
    let items = found.page(query.paging.0).map(|player| describe(player, library)).collect();
    Ok(Page { total: found.len(), items })
}

pub fn suggestions(library: &Library, paging: Paging) -> Result<Page<SuggestionAnswer>, Failure> {
    let all = library.with_own_people(Database::suggest_joins)?;
    let describe = |suggestion: &Suggestion| SuggestionAnswer {
        person: describe(suggestion.person.clone(), library),
        other: describe(suggestion.other.clone(), library),
        shared_games: suggestion.shared_games,
        example: suggestion.example,
        are_alike: suggestion.are_alike,
    };
    Ok(Page { total: all.len(), items: paging.of(&all).iter().map(describe).collect() })
}

/// Makes a change to the pairs of names that a body lists.
fn change_pairs(
    library: &Library,
    body: &[u8],
    change: impl FnOnce(&Database, &[[&str; 2]], &dyn Observer) -> crate::Result<()>,
) -> Result<ChangeAnswer, Failure> {
    let pairs: Vec<[String; 2]> = from_json(body, r#"[["杨官璘", "杨官磷"]]"#)?;
    let pairs: Vec<_> = pairs.iter().map(|pair| pair.each_ref().map(String::as_str)).collect();
    make_change(library, || change(&library.database, &pairs, &()))
}

pub fn join(library: &Library, (): (), body: &[u8]) -> Result<ChangeAnswer, Failure> {
    change_pairs(library, body, Database::join_players)
}

pub fn reject(library: &Library, (): (), body: &[u8]) -> Result<ChangeAnswer, Failure> {
    change_pairs(library, body, Database::reject_joins)
}

pub fn split(
    library: &Library,
    SpellingParameter(name): SpellingParameter,
    _: &[u8],
) -> Result<ChangeAnswer, Failure> {
    make_change(library, || library.database.split_player(&name, &()))
}
