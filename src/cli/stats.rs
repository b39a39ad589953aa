//! `qiku stats`.

use std::collections::BTreeMap;

use clap::Args;
use qiku::Database;

use super::output::{Out, write_json};
use super::table::Table;
use super::words::{counted, grouped, one_line};

/// With more years than this, `stats` counts by decade.
const MAX_YEARS: usize = 12;

#[derive(Args)]
pub struct Arguments {
    /// Print JSON, with every year
    #[arg(long)]
    json: bool,
}

pub fn run(database: &Database, args: &Arguments, out: Out<'_>) -> anyhow::Result<()> {
    let stats = database.stats()?;
    if args.json {
        return Ok(write_json(&stats, out)?);
    }
    let (copies, damaged) = (counted(stats.copies, "copy"), grouped(stats.damaged));
    writeln!(
        out,
        "{} ({copies}, {damaged} damaged), {}",
        counted(stats.games, "game"),
        counted(stats.plies, "ply")
    )?;
    writeln!(
        out,
        "{} ({} skipped), {}",
        counted(stats.files, "file"),
        grouped(stats.skipped),
        counted(stats.problems, "problem")
    )?;
    writeln!(out, "{} in {}", indicatif::HumanBytes(stats.bytes), database.path().display())?;

    let mut periods = BTreeMap::<String, u64>::new();
    for (year, games) in &stats.by_year {
        let period = if stats.by_year.len() > MAX_YEARS {
            format!("{}s", year / 10 * 10)
        } else {
            year.to_string()
        };
        *periods.entry(period).or_default() += games;
    }
    periods.extend((stats.undated > 0).then(|| ("unknown".to_owned(), stats.undated)));
    let tables: [(&str, Vec<(String, u64)>); 5] = [
        ("Game", stats.by_game.into_iter().map(|(game, games)| (game.to_owned(), games)).collect()),
        ("Format", stats.by_format.into_iter().collect()),
        ("Encoding", stats.by_encoding.into_iter().collect()),
        ("Year", periods.into_iter().collect()),
        ("Player (without copies)", stats.players),
    ];
    for (heading, counts) in tables.into_iter().filter(|table| !table.1.is_empty()) {
        let rows: Vec<Vec<String>> =
            counts.into_iter().map(|(name, games)| vec![one_line(&name), grouped(games)]).collect();
        writeln!(out)?;
        Table::print(&[heading, ">Games"], &rows, out)?;
    }
    Ok(())
}
