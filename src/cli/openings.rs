//! `qiku openings`.

use crate::{Database, Grouping, OpeningRow, message};
use clap::Args;

use super::choice::choice;
use super::filters::FilterOptions;
use super::language::language_for;
use super::listing;
use super::output::{Out, write_json};
use super::table::Table;
use super::words::{cell, counted, grouped, headings, line, percent, say, tell_names, text};

#[derive(Args)]
pub struct OpeningsArguments {
    #[command(flatten)]
    filters: FilterOptions,
    #[arg(long, default_value = "family", help_heading = "output")]
    #[arg(ignore_case = true, value_parser = choice::<Grouping>())]
    by: Grouping,
    #[arg(long, value_name = "N", help_heading = "output")]
    limit: Option<usize>,
    #[arg(long, help_heading = "output")]
    json: bool,
}

fn cells(row: &OpeningRow, all_games: u64) -> Vec<String> {
    let name = row.name_in(language_for(row.game));
    let games = row.tally.games();
    let mut cells = vec![cell(row.side.map(|side| text(row.game.side_message(side)))), row.codes()];
    cells.extend([name, grouped(games), percent(Some(games as f64 / all_games as f64))]);
    cells.extend(row.tally.record().map(grouped));
    cells.extend([percent(row.tally.score()), cell(row.tally.last_year())]);
    cells
}

pub fn run(database: &Database, args: &OpeningsArguments, out: Out<'_>) -> anyhow::Result<()> {
    let filters = args.filters.read()?;
    let repertoire = database.openings(&filters, args.by)?;
    let (most, mut rows) = (listing::shown(args.limit, args.json), Vec::new());
    for colour in repertoire.rows.chunk_by(|one, next| one.side == next.side) {
        let games = colour.iter().map(|row| row.tally.games()).sum();
        for row in colour.iter().take(most) {
            if args.json {
                write_json(row, out)?;
            }
            rows.push(cells(row, games));
        }
    }
    if args.json {
        return Ok(());
    }
    if !rows.is_empty() {
        let headings = headings(&[
            "column-with",
            "column-codes",
            "column-opening",
            ">column-games",
            ">column-share",
            ">column-won",
            ">column-drawn",
            ">column-lost",
            ">column-score",
            ">column-last",
        ]);
        Table::print(&headings, &rows, out)?;
        let scores = match &repertoire.subject {
            Some(player) => message!("cli-scores-for", player),
            None => message!("cli-scores-for-first"),
        };
        writeln!(out, "\n{}", line(scores))?;
        out.flush()?;
    }
    say(listing::total(rows.len(), repertoire.rows.len(), "cli-openings"));
    if repertoire.unnamed > 0 {
        say(message!("cli-no-opening", count = counted(repertoire.unnamed)));
    }
    tell_names(&repertoire.names);
    super::filters::tell_what_is_unknown(
        database,
        &filters,
        rows.len() + repertoire.unnamed as usize,
    )?;
    Ok(())
}
