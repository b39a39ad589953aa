//! `qiku search`.

use clap::Args;
use qiku::notation::Notation;
use qiku::record::Entry;
use qiku::rules::{Game, Side};
use qiku::{Database, Error, Filters, Hit};

use super::args::Listing;
use super::choice::choice;
use super::table::Table;
use super::words::{counted, grouped, one_line, tell_names};
use super::{Out, say, write_json};

/// How many games a terminal is shown unless `--limit` says otherwise.
const PAGE: usize = 20;
/// How many games are read at a time. The first batch sets the widths of the columns.
const BATCH: usize = 512;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    filters: Filters,
    #[command(flatten)]
    listing: Listing,
    /// Print only how many records match
    #[arg(long, help_heading = "Output")]
    count: bool,
    /// How to write the matching move
    #[arg(long, ignore_case = true, value_parser = choice::<Notation>(), help_heading = "Output")]
    notation: Option<Notation>,
    /// A line of JSON for each game
    #[arg(long, help_heading = "Output")]
    json: bool,
}

fn cells(hit: &Hit, entry: &Entry, args: &Arguments) -> Vec<String> {
    let (record, tags) = (&entry.record, &entry.record.tags);
    let text = |text: Option<&str>| one_line(text.unwrap_or_default());
    let mut cells = vec![
        entry.id.to_string(),
        text(tags.player(Side::Red)),
        text(tags.player(Side::Black)),
        format!("{}{}", record.result, if record.damage.is_some() { " damaged" } else { "" }),
        tags.date().map(|date| date.to_string()).unwrap_or_default(),
        record.tree.main_line().len().to_string(),
        text(tags.known("Event").or_else(|| tags.known("Title"))),
    ];
    if args.filters.has_moves() {
        let played = hit.last_move(record, args.notation.unwrap_or(Notation::usual(record.game())));
        let played = played.map_or_else(
            || "start".to_owned(),
            |text| if hit.step.is_some() { format!("({text})") } else { text },
        );
        cells.splice(6..6, [hit.ply.to_string(), played]);
    }
    cells
}

pub fn run(database: &Database, args: &Arguments, out: Out<'_>) -> anyhow::Result<()> {
    if args.count {
        return Ok(writeln!(out, "{}", database.count(&args.filters)?)?);
    }
    let mut matches = database.search(&args.filters, args.listing.order())?;
    let is_paged = console::user_attended() && !args.json;
    let limit = args.listing.limit.unwrap_or(if is_paged { PAGE } else { usize::MAX });
    if args.json {
        let render = |games: Vec<(Hit, Entry)>| {
            let mut lines = Vec::new();
            games
                .iter()
                .try_for_each(|(hit, entry)| write_json(&hit.json(entry), &mut lines))
                .map_err(Error::Output)?;
            Ok(lines)
        };
        matches
            .stream(limit, BATCH, render, |lines| out.write_all(&lines).map_err(Error::Output))?;
    } else if !matches.is_empty() {
        let first_games = matches.page(0..limit.min(BATCH))?;
        let has = |game: &Game| first_games.iter().any(|(_, entry)| entry.record.game() == *game);
        let red = Game::ALL
            .into_iter()
            .filter(has)
            .map(|game| game.side_name(Side::Red))
            .collect::<Vec<_>>()
            .join("/");
        let mut headings = vec![">Id", &red, "Black", "Result", "Date", ">Plies", "Event"];
        if args.filters.has_moves() {
            headings.splice(6..6, [">At", "Move"]);
        }
        let rows = |games: &[(Hit, Entry)]| {
            games.iter().map(|(hit, entry)| cells(hit, entry, args)).collect::<Vec<_>>()
        };
        let table = Table::fitting(&headings, &rows(&first_games), true);
        table.write_headings(out)?;
        let render = |games: Vec<(Hit, Entry)>| {
            let mut lines = Vec::new();
            rows(&games)
                .iter()
                .try_for_each(|row| table.write_row(row, is_paged, &mut lines))
                .map_err(Error::Output)?;
            Ok(lines)
        };
        matches
            .stream(limit, BATCH, render, |lines| out.write_all(&lines).map_err(Error::Output))?;
    }
    out.flush()?;

    tell_names(&matches.names);
    let mut total = counted(matches.len(), "game");
    if limit < matches.len() {
        total = format!("The first {} of {total}; --limit shows more", grouped(limit));
    }
    if matches.copies > 0 {
        total += &format!(
            ". With {} among them, which --unique leaves out",
            counted(matches.copies, "copy")
        );
    }
    say(total);
    Ok(())
}
