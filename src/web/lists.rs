//! What the database holds, the moves played from a position, and the games that match.

use qiku::format::decode_entities;
use qiku::notation::Notation;
use qiku::opening::Opening;
use qiku::record::Entry;
use qiku::record::name_in_script;
use qiku::rules::{Game, Side};
use qiku::{Filters, Format, Hit, Order};
use qiku::{Language, People, message};
use serde_json::{Value, json};
use strum::VariantArray;

use super::failure::Failure;
use super::library::Library;
use super::names::people_of;
use super::offers;
use super::openings::name_of;
use super::parameters::{Parameters, Query};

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

pub fn database(Library { database, .. }: &Library, (): ()) -> Result<Value, Failure> {
    let describe = |game: Game| -> qiku::Result<Value> {
        let records = database.count(&Filters { game: Some(game), ..Filters::default() })?;
        let mut notations = Notation::VARIANTS.to_vec();
        notations.retain(|&notation| notation.fits(game));
        notations.sort_by_key(|&notation| notation != Notation::usual(game));
        let names: Vec<String> = notations.iter().map(Notation::to_string).collect();
        Ok(
            json!({ "records": records, "notations": names, "downloads": offers::of(game, &notations) }),
        )
    };
    Ok(json!({
        "name": database.path().file_name().unwrap_or_default().to_string_lossy(),
        "games": { "xiangqi": describe(Game::Xiangqi)?, "chess": describe(Game::Chess)? },
        "formats": Format::VARIANTS.iter().map(Format::to_string).collect::<Vec<_>>(),
    }))
}

pub fn explore(library: &Library, query: ExploreQuery) -> Result<Value, Failure> {
    let exploration = library.database.explore(&query.filters, query.copies)?;
    let mut answer = json!(exploration.json(query.notation));
    for (at, next) in exploration.moves.iter().enumerate() {
        if let Some(name) = name_of(exploration.opening_after(next.played), library.language) {
            answer["moves"][at]["opening_name"] = json!(name);
        }
    }
    Ok(answer)
}

pub fn search(library: &Library, query: SearchQuery) -> Result<Value, Failure> {
    let mut matches = library.database.search(&query.filters, query.order)?;
    let page = matches.page(query.offset..query.offset.saturating_add(query.limit))?;
    let listed = page.iter().flat_map(|(_, entry)| entry.spellings());
    let people = library.people_spelt(listed.chain(matches.names.iter().map(String::as_str)))?;
    let row = |(hit, entry): &(Hit, Entry)| {
        let mut row = json!(hit.json(entry, &people));
        row["heading"] = heading(entry, &people, library.language);
        row["at"] = json!(hit.steps(&entry.record));
        row["last_move"] = json!(hit.last_move(&entry.record, query.notation));
        row["opening_name"] = json!(name_of(Opening::of_record(&entry.record), library.language));
        row
    };
    Ok(json!({
        "total": matches.len(),
        "copies": matches.copies,
        "undated": matches.undated,
        "names": matches.names,
        "people": people_of(&matches.names, &people, library.language),
        "unknown_names": if matches.is_empty() { unknown_names(library, &query.filters)? } else { Vec::new() },
        "games": page.iter().map(row).collect::<Vec<_>>(),
    }))
}

/// A sentence for each name that finds nobody.
fn unknown_names(library: &Library, filters: &Filters) -> qiku::Result<Vec<String>> {
    let sentence = |(name, nearest): (String, Vec<String>)| {
        let names = name_in_script(&nearest.join("; "), library.language);
        let words = if nearest.is_empty() {
            message!("common-nobody", name)
        } else {
            message!("common-nobody-but", name, names)
        };
        words.say(library.language)
    };
    Ok(library.database.unknown_names(filters)?.into_iter().map(sentence).collect())
}

/// The facts that name a game. What is unknown is null.
pub fn heading(entry: &Entry, people: &People, language: Language) -> Value {
    let facts = entry.facts();
    let names = people.shown_in(&facts, language);
    let player = |side: Side| json!({ "name": names[side as usize].as_deref().map(decode_entities), "rating": facts.ratings[side as usize] });
    json!({
        "red": player(Side::Red),
        "black": player(Side::Black),
        "event": facts.heading().map(decode_entities),
        "date": facts.date.map(|date| date.to_string()),
    })
}
