//! What the database holds, the moves played from a position, and the games that match.

use clap::Args;
use qiku::notation::Notation;
use qiku::record::{Entry, Record};
use qiku::rules::{Game, Side};
use qiku::{Database, Filters, Format, Hit, Order, Sort};
use serde_json::{Value, json};
use strum::VariantArray;

use super::failure::Failure;

const MAX_PAGE: i64 = 200;

#[derive(Args)]
pub struct DatabaseQuery {}

#[derive(Args)]
pub struct ExploreQuery {
    #[command(flatten)]
    filters: Filters,
    #[arg(long)]
    copies: bool,
    #[arg(long, ignore_case = true, default_value = "iccs")]
    notation: Notation,
}

#[derive(Args)]
pub struct SearchQuery {
    #[command(flatten)]
    filters: Filters,
    #[command(flatten)]
    sorting: Sorting,
    #[arg(long, default_value_t = 0)]
    offset: usize,
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u16).range(0..=MAX_PAGE))]
    limit: u16,
    #[arg(long, ignore_case = true, default_value = "iccs")]
    notation: Notation,
}

#[derive(Args)]
pub struct Sorting {
    #[arg(long, ignore_case = true, default_value = "id")]
    sort: Sort,
    #[arg(long)]
    reverse: bool,
}

impl Sorting {
    pub fn order(&self) -> Order {
        Order { by: self.sort, reverse: self.reverse }
    }
}

pub fn database(database: &Database, _: DatabaseQuery) -> Result<Value, Failure> {
    let describe = |game: Game| -> qiku::Result<Value> {
        let records = database.count(&Filters { game: Some(game), ..Filters::default() })?;
        let mut notations = Notation::VARIANTS.to_vec();
        notations.retain(|notation| notation.fits(game));
        notations.sort_by_key(|&notation| notation != Notation::usual(game));
        let notations: Vec<String> = notations.iter().map(Notation::to_string).collect();
        Ok(json!({ "records": records, "notations": notations }))
    };
    Ok(json!({
        "name": database.path().file_name().unwrap_or_default().to_string_lossy(),
        "games": { "xiangqi": describe(Game::Xiangqi)?, "chess": describe(Game::Chess)? },
        "formats": Format::VARIANTS.iter().map(Format::to_string).collect::<Vec<_>>(),
    }))
}

pub fn explore(database: &Database, query: ExploreQuery) -> Result<Value, Failure> {
    Ok(json!(database.explore(&query.filters, query.copies)?.json(query.notation)))
}

pub fn search(database: &Database, query: SearchQuery) -> Result<Value, Failure> {
    let mut matches = database.search(&query.filters, query.sorting.order())?;
    let page = matches.page(query.offset..query.offset.saturating_add(query.limit.into()))?;
    let row = |(hit, entry): &(Hit, Entry)| {
        let mut row = json!(hit.json(entry));
        row["heading"] = heading(&entry.record);
        row["at"] = json!(hit.steps(&entry.record));
        row["last_move"] = json!(hit.last_move(&entry.record, query.notation));
        row
    };
    Ok(json!({
        "total": matches.len(),
        "copies": matches.copies,
        "names": matches.names,
        "games": page.iter().map(row).collect::<Vec<_>>(),
    }))
}

/// The tags that name a game, whichever way its file spelt them. What is unknown is null.
pub fn heading(record: &Record) -> Value {
    let tags = &record.tags;
    let player = |side| json!({ "name": tags.player(side), "rating": tags.rating(side) });
    json!({
        "red": player(Side::Red),
        "black": player(Side::Black),
        "event": tags.known("Event").or_else(|| tags.known("Title")),
        "date": tags.date().map(|date| date.to_string()),
    })
}
