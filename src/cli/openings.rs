//! `qiku openings`.

use clap::Args;
use qiku::{Database, Grouping, Language, OpeningRow};

use super::choice::choice;
use super::filters::FilterOptions;
use super::listing;
use super::output::{Out, write_json};
use super::table::Table;
use super::words::{cell, counted, grouped, one_line, percent, say, tell_names};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    filters: FilterOptions,
    /// What a row stands for
    #[arg(long, default_value = "family", help_heading = "Output")]
    #[arg(ignore_case = true, value_parser = choice::<Grouping>())]
    by: Grouping,
    /// At most this many rows, for each colour if a player is named
    #[arg(long, value_name = "N", help_heading = "Output")]
    limit: Option<usize>,
    /// The language of xiangqi openings' names
    #[arg(long, default_value = "zh", help_heading = "Output")]
    lang: Language,
    /// Print JSON, a row to a line
    #[arg(long, help_heading = "Output")]
    json: bool,
}

fn cells(row: &OpeningRow, all_games: u64, language: Language) -> Vec<String> {
    let name = if language == Language::English { row.english_name } else { row.name };
    let games = row.tally.games();
    let mut cells = vec![cell(row.side.map(|side| row.game.side_name(side))), row.codes()];
    cells.extend([name.to_owned(), grouped(games), percent(Some(games as f64 / all_games as f64))]);
    cells.extend(row.tally.record().map(grouped));
    cells.extend([percent(row.tally.score()), cell(row.tally.last_year())]);
    cells
}

pub fn run(database: &Database, args: &Arguments, out: Out<'_>) -> anyhow::Result<()> {
    let repertoire = database.openings(&args.filters.read()?, args.by)?;
    let (most, mut rows) = (listing::shown(args.limit, args.json), Vec::new());
    for colour in repertoire.rows.chunk_by(|one, next| one.side == next.side) {
        let games = colour.iter().map(|row| row.tally.games()).sum();
        for row in colour.iter().take(most) {
            if args.json {
                write_json(row, out)?;
            }
            rows.push(cells(row, games, args.lang));
        }
    }
    if args.json {
        return Ok(());
    }
    if !rows.is_empty() {
        let headings = [
            "With", "Codes", "Opening", ">Games", ">Share", ">Won", ">Drawn", ">Lost", ">Score",
            ">Last",
        ];
        Table::print(&headings, &rows, out)?;
        let scorer = repertoire.subject.as_deref().unwrap_or("the side that moves first");
        writeln!(out, "\nScores are for {}.", one_line(scorer))?;
        out.flush()?;
    }
    say(listing::total(rows.len(), repertoire.rows.len(), "opening"));
    if repertoire.unnamed > 0 {
        say(format_args!(
            "Left out: {} with a set-up start or no moves",
            counted(repertoire.unnamed, "game")
        ));
    }
    tell_names(&repertoire.names);
    Ok(())
}
