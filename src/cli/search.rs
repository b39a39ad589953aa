//! `qiku search`.

use crate::json::{Describer, HitJson};
use crate::notation::Notation;
use crate::opening::Opening;
use crate::record::Entry;
use crate::rules::{Game, Side};
use crate::{Database, Error, Filters, Hit, Matches, People, message};
use clap::Args;
use serde::Serialize;

use super::choice::choice;
use super::filters::{FilterOptions, tell_what_is_unknown};
use super::language::language;
use super::listing::{Listing, shown, total};
use super::output::{Out, write_json};
use super::table::Table;
use super::words::{self, cell, counted, headings, opening, say, side_heading, tell_names, text};

/// How many games are read at a time. The first batch sets the widths of the columns.
const BATCH: usize = 512;

#[derive(Args)]
pub struct SearchArguments {
    #[command(flatten)]
    filters: FilterOptions,
    #[command(flatten)]
    listing: Listing,
    #[arg(long, help_heading = "output", conflicts_with_all = ["sort", "reverse", "limit", "notation"])]
    count: bool,
    #[arg(long, ignore_case = true, value_parser = choice::<Notation>(), help_heading = "output", conflicts_with = "json")]
    notation: Option<Notation>,
    #[arg(long, help_heading = "output")]
    json: bool,
}

/// So many characters of a comment are shown on either side of the words that were sought.
const AROUND_WORDS: usize = 20;

/// A hit as JSON, with what only some searches have.
#[derive(Serialize)]
struct FoundJson {
    #[serde(flatten)]
    hit: HitJson,
    #[serde(skip_serializing_if = "Option::is_none")]
    distance: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    comment: Option<String>,
}

/// The row says where the game matched, if the filters make that a place.
fn cells(
    hit: &Hit,
    entry: &Entry,
    people: &People,
    filters: &Filters,
    notation: Option<Notation>,
) -> Vec<String> {
    let (record, facts) = (&entry.record, entry.facts());
    let [red, black] = people.shown_in(&facts, language()).map(cell);
    let result = match record.damage {
        Some(_) => text(message!("cli-damaged", result = facts.result)),
        None => facts.result.to_string(),
    };
    let mut cells = vec![
        entry.id.to_string(),
        red,
        black,
        result,
        cell(facts.date),
        record.tree.main_line().len().to_string(),
    ];
    if filters.has_moves() {
        let played = match hit.last_move(record, words::notation(notation, record.game())) {
            Some(text) if hit.step.is_some() => format!("({text})"),
            Some(text) => text,
            None => text(message!("cli-start")),
        };
        cells.extend([hit.ply.to_string(), played]);
    }
    cells.extend(filters.near.map(|_| hit.distance.to_string()));
    cells.push(cell(facts.heading()));
    cells.push(match filters.comment {
        Some(_) => cell(filters.comment_in(record, AROUND_WORDS)),
        None => cell(Opening::of_record(record).map(opening)),
    });
    cells
}

/// Prints the first `limit` games, each by `line`. Unless those that are `loaded` are all of them,
/// they are read on all threads.
fn print_lines(
    matches: &mut Matches,
    limit: usize,
    loaded: Vec<(Hit, Entry)>,
    line: impl Fn(&Hit, &Entry, &mut Vec<u8>) -> std::io::Result<()> + Sync,
    out: Out<'_>,
) -> crate::Result<()> {
    let render = |games: Vec<(Hit, Entry)>| {
        let mut lines = Vec::new();
        for (hit, entry) in &games {
            line(hit, entry, &mut lines).map_err(Error::Output)?;
        }
        Ok(lines)
    };
    let mut print = |lines: Vec<u8>| out.write_all(&lines).map_err(Error::Output);
    if loaded.len() == limit.min(matches.len()) {
        print(render(loaded)?)
    } else {
        matches.stream(limit, BATCH, render, print)
    }
}

/// The first batch of games, and the people whom the first `limit` games name.
fn first_games(
    database: &Database,
    matches: &mut Matches,
    limit: usize,
) -> crate::Result<(Vec<(Hit, Entry)>, People)> {
    let games = matches.page(0..limit.min(BATCH))?;
    // Working out who everybody is takes longer than a small search.
    let people = match limit.min(matches.len()) {
        ..=BATCH => database.people_in(games.iter().map(|(_, entry)| entry))?,
        _ => database.people()?,
    };
    Ok((games, people))
}

fn print_json(
    database: &Database,
    matches: &mut Matches,
    limit: usize,
    filters: &Filters,
    out: Out<'_>,
) -> crate::Result<()> {
    let (loaded, people) = first_games(database, matches, limit)?;
    let line = |hit: &Hit, entry: &Entry, lines: &mut Vec<u8>| {
        let found = FoundJson {
            hit: Describer::new(&people, Notation::Iccs).hit(hit, entry),
            distance: filters.near.map(|_| hit.distance),
            comment: filters.comment_in(&entry.record, AROUND_WORDS),
        };
        write_json(&found, lines)
    };
    print_lines(matches, limit, loaded, line, out)
}

fn print_table(
    database: &Database,
    matches: &mut Matches,
    limit: usize,
    filters: &Filters,
    notation: Option<Notation>,
    out: Out<'_>,
) -> anyhow::Result<()> {
    let (first_games, people) = first_games(database, matches, limit)?;
    let has = |game: &Game| first_games.iter().any(|(_, entry)| entry.record.game() == *game);
    let red = Game::ALL
        .into_iter()
        .filter(has)
        .map(|game| side_heading(game, Side::Red))
        .collect::<Vec<_>>()
        .join("/");
    let mut ids = vec![">column-id", "column-result", "column-date", ">column-plies"];
    if filters.has_moves() {
        ids.extend([">column-at", "column-move"]);
    }
    ids.extend(filters.near.map(|_| ">column-distance"));
    ids.extend([
        "column-event",
        if filters.comment.is_some() { "column-comment" } else { "column-opening" },
    ]);
    let mut headings = headings(&ids);
    headings.splice(1..1, [red, side_heading(Game::Xiangqi, Side::Black)]);
    let rows: Vec<_> = first_games
        .iter()
        .map(|(hit, entry)| cells(hit, entry, &people, filters, notation))
        .collect();
    let (table, is_cut) = (Table::fitting(&headings, &rows, true), console::user_attended());
    table.write_headings(out)?;
    Ok(print_lines(
        matches,
        limit,
        first_games,
        |hit, entry, lines| {
            table.write_row(&cells(hit, entry, &people, filters, notation), is_cut, lines)
        },
        out,
    )?)
}

fn tell_undated(undated: usize) {
    if undated > 0 {
        say(message!("cli-undated", count = counted(undated)));
    }
}

pub fn run(database: &Database, args: &SearchArguments, out: Out<'_>) -> anyhow::Result<()> {
    let filters = args.filters.read()?;
    if args.count && filters.from.is_none() && filters.to.is_none() {
        let count = database.count(&filters)?;
        writeln!(out, "{count}")?;
        return Ok(tell_what_is_unknown(database, &filters, count)?);
    }
    let mut matches = database.search(&filters, args.listing.order())?;
    tell_what_is_unknown(database, &filters, matches.len())?;
    let limit = shown(args.listing.limit, args.json);
    if args.count {
        writeln!(out, "{}", matches.len())?;
        tell_undated(matches.undated);
        return Ok(());
    } else if args.json {
        print_json(database, &mut matches, limit, &filters, out)?;
    } else if !matches.is_empty() {
        print_table(database, &mut matches, limit, &filters, args.notation, out)?;
    }
    out.flush()?;

    tell_names(&matches.names);
    tell_undated(matches.undated);
    let mut total = total(limit, matches.len(), "cli-games");
    if matches.copies > 0 {
        total = message!("cli-with-copies", total, count = counted(matches.copies));
    }
    say(total);
    Ok(())
}
