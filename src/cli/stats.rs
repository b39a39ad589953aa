//! `qiku stats`.

use std::collections::BTreeMap;

use crate::{Database, message};
use clap::Args;

use super::output::{Out, write_json};
use super::table::Table;
use super::words::{counted, grouped, headings, line, one_line};

/// With more years than this, `stats` counts by decade.
const MAX_YEARS: usize = 12;

#[derive(Args)]
pub struct StatsArguments {
    #[arg(long)]
    json: bool,
}

pub fn run(database: &Database, args: &StatsArguments, out: Out<'_>) -> anyhow::Result<()> {
    let stats = database.stats()?;
    if args.json {
        return Ok(write_json(&stats, out)?);
    }
    let [count, records, damaged, plies] =
        [stats.games - stats.copies, stats.games, stats.damaged, stats.plies].map(counted);
    let records = message!("cli-records", count = records);
    let files = message!("cli-files", count = counted(stats.files));
    let problems = message!("cli-problems", count = counted(stats.problems));
    let size = indicatif::HumanBytes(stats.bytes).to_string();
    for total in [
        message!("cli-stats-games", count, records, damaged, plies),
        message!("cli-stats-files", files, skipped = counted(stats.skipped), problems),
        message!("cli-stats-size", size, path = database.path()),
    ] {
        writeln!(out, "{}", line(total))?;
    }

    let mut periods = BTreeMap::<String, u64>::new();
    for (year, games) in &stats.by_year {
        let period = if stats.by_year.len() > MAX_YEARS {
            line(message!("cli-decade", year = year / 10 * 10))
        } else {
            year.to_string()
        };
        *periods.entry(period).or_default() += games;
    }
    periods
        .extend((stats.undated > 0).then(|| (line(message!("cli-unknown-year")), stats.undated)));
    let named = |(game, games): (&str, u64)| (line(message!("common-game", game)), games);
    let tables: [(&str, Vec<(String, u64)>); 5] = [
        ("column-game", stats.by_game.into_iter().map(named).collect()),
        ("column-format", stats.by_format.into_iter().collect()),
        ("column-encoding", stats.by_encoding.into_iter().collect()),
        ("column-year", periods.into_iter().collect()),
        (
            "column-player",
            stats
                .players
                .into_iter()
                .map(|(name, games)| (super::words::person(&name), games))
                .collect(),
        ),
    ];
    for (heading, counts) in tables.into_iter().filter(|table| !table.1.is_empty()) {
        let rows: Vec<Vec<String>> =
            counts.into_iter().map(|(name, games)| vec![one_line(&name), grouped(games)]).collect();
        writeln!(out)?;
        let unit = if heading == "column-player" { ">column-games" } else { ">column-records" };
        Table::print(&headings(&[heading, unit]), &rows, out)?;
    }
    Ok(())
}
