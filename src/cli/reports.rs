//! `qiku problems`, `qiku stats` and `qiku check`.

use std::collections::BTreeMap;

use anyhow::bail;
use clap::Args;
use qiku::{Database, Error, FindingKind, Report};

use super::progress::Bar;
use super::table::Table;
use super::words::{counted, grouped, one_line};
use super::{Out, say, write_json};

/// With more years than this, `stats` counts by decade.
const MAX_YEARS: usize = 12;

#[derive(Args)]
pub struct ProblemsArguments {
    /// List instead the files that were skipped for holding no games
    #[arg(long)]
    skipped: bool,
    /// A line of JSON for each
    #[arg(long)]
    json: bool,
}

#[derive(Args)]
pub struct StatsArguments {
    /// Print JSON, with every year
    #[arg(long)]
    json: bool,
}

#[derive(Args)]
pub struct CheckArguments {
    /// Build the index again from the stored games first
    #[arg(long)]
    repair: bool,
}

/// `file:line: game 7: message`, the form that editors can jump to.
pub fn describe(report: &Report) -> String {
    let line = report.problem.line.map(|line| format!(":{line}")).unwrap_or_default();
    let subject = match (report.id, report.kind) {
        (Some(id), _) => format!("game {id}: "),
        (None, FindingKind::Rejected) => "rejected: ".to_owned(),
        (None, _) => String::new(),
    };
    one_line(&format!("{}{line}: {subject}{}", report.source, report.problem))
}

pub fn problems(database: &Database, args: &ProblemsArguments, out: Out<'_>) -> anyhow::Result<()> {
    let mut count = 0u64;
    let print = |report: Report| {
        count += 1;
        if args.json { write_json(&report, out) } else { writeln!(out, "{}", describe(&report)) }
            .map_err(Error::Output)
    };
    if args.skipped {
        database.skipped(print)?
    } else {
        database.problems(print)?
    }
    out.flush()?;
    say(counted(count, if args.skipped { "skipped file" } else { "problem" }));
    Ok(())
}

pub fn stats(database: &Database, args: &StatsArguments, out: Out<'_>) -> anyhow::Result<()> {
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

pub fn check(database: &Database, args: &CheckArguments, out: Out<'_>) -> anyhow::Result<()> {
    if args.repair {
        database.repair(&Bar::new())?;
        say("The index was built again");
    }
    let faults = database.check()?;
    faults.iter().try_for_each(|fault| writeln!(out, "{}", one_line(fault)))?;
    out.flush()?;
    match (faults.len(), args.repair) {
        (0, _) => Ok(writeln!(out, "The database is sound")?),
        (faults, false) => bail!(
            "{} found; `qiku check --repair` builds the index again",
            counted(faults, "fault")
        ),
        (faults, true) => bail!(
            "{} left in the stored games; restore a backup, or index into a new database",
            counted(faults, "fault")
        ),
    }
}
