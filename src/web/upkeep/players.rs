//! People with their spellings, and the names that may be one person.

use qiku::record::name_in_script;
use qiku::rules::Game;
use qiku::{Database, Observer, Player};
use serde_json::{Value, json};

use super::{Page, from_json, noted};
use crate::web::failure::Failure;
use crate::web::library::Library;
use crate::web::parameters::{Parameters, Query, required};

pub struct PeopleQuery {
    name: String,
    page: Page,
}

impl Query for PeopleQuery {
    fn take(parameters: &mut Parameters) -> Result<PeopleQuery, Failure> {
        let name = parameters.text("name")?.unwrap_or_default();
        Ok(PeopleQuery { name, page: Page::take(parameters)? })
    }
}

pub struct Spelling(String);

impl Query for Spelling {
    fn take(parameters: &mut Parameters) -> Result<Spelling, Failure> {
        Ok(Spelling(required("name", parameters.text("name")?)?))
    }
}

fn describe(player: &Player, library: &Library) -> Value {
    let mut shape = json!(player);
    shape["shown"] = name_in_script(&player.name, library.language).into();
    shape["groups"] = json!(player.spelling_groups());
    shape["plays"] =
        Game::ALL.into_iter().filter(|&game| player.plays(game)).map(|game| json!(game)).collect();
    shape
}

pub fn list(
    library: &Library,
    PeopleQuery { name, mut page }: PeopleQuery,
) -> Result<Value, Failure> {
    let people = library.people()?;
    let found = people.completing(&name);
    page.items = found.page(page.places()).map(|player| describe(&player, library)).collect();
    page.total = found.len();
    Ok(page.json())
}

pub fn suggestions(library: &Library, mut page: Page) -> Result<Value, Failure> {
    for suggestion in library.database.suggest_joins()? {
        page.offer(|| {
            let mut shape = json!(suggestion);
            shape["person"] = describe(&suggestion.person, library);
            shape["other"] = describe(&suggestion.other, library);
            shape
        });
    }
    Ok(page.json())
}

/// Makes a change to the pairs of names that a body lists.
fn change_pairs(
    library: &Library,
    body: &[u8],
    change: impl FnOnce(&Database, &[[&str; 2]], &dyn Observer) -> qiku::Result<()>,
) -> Result<Value, Failure> {
    let pairs: Vec<[String; 2]> = from_json(body, r#"[["杨官璘", "杨官磷"]]"#)?;
    let pairs: Vec<_> = pairs.iter().map(|pair| pair.each_ref().map(String::as_str)).collect();
    noted(library, || change(&library.database, &pairs, &()))
}

pub fn join(library: &Library, (): (), body: &[u8]) -> Result<Value, Failure> {
    change_pairs(library, body, Database::join_players)
}

pub fn reject(library: &Library, (): (), body: &[u8]) -> Result<Value, Failure> {
    change_pairs(library, body, Database::reject_joins)
}

pub fn split(library: &Library, Spelling(name): Spelling, _: &[u8]) -> Result<Value, Failure> {
    noted(library, || library.database.split_player(&name, &()))
}
