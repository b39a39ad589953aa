//! `qiku copies`.

use std::io;

use clap::Args;
use qiku::record::{Entry, GameId};
use qiku::{Copies, Database, Error};
use serde_json::json;

use super::failure::Usage;
use super::filters::FilterOptions;
use super::listing::{shown, total};
use super::output::{Out, write_json};
use super::progress::Bar;
use super::table::Table;
use super::words::{cell, counted, one_line, say};

#[derive(Args)]
pub struct Arguments {
    /// Say that two records are copies of one game
    #[arg(long, num_args = 2, value_name = "ID", conflicts_with = "split")]
    join: Vec<u32>,
    /// Say that a record is a copy of no other
    #[arg(long, value_name = "ID")]
    split: Option<u32>,
    #[command(flatten)]
    filters: FilterOptions,
    /// Only the games whose copies disagree about a player, the date or the result
    #[arg(long, help_heading = "Output")]
    conflicts: bool,
    /// At most this many games
    #[arg(long, value_name = "N", help_heading = "Output")]
    limit: Option<usize>,
    /// A line of JSON for each game
    #[arg(long, help_heading = "Output")]
    json: bool,
}

fn print_json(copies: &Copies, out: Out<'_>) -> io::Result<()> {
    let record = |(entry, &is_mirrored): (&Entry, &bool)| {
        let (mut shape, tree) = (entry.json(), &entry.record.tree);
        shape["plies"] = tree.main_line().len().into();
        shape["variation_plies"] = tree.variation_plies().into();
        shape["comments"] = tree.comments().count().into();
        shape["mirrored"] = is_mirrored.into();
        shape
    };
    let records: Vec<_> = copies.entries.iter().zip(&copies.mirrored).map(record).collect();
    write_json(
        &json!({ "group": copies.group, "conflicts": copies.conflicts, "records": records }),
        out,
    )
}

fn print_table(copies: &Copies, out: Out<'_>) -> io::Result<()> {
    let row = |(entry, &is_mirrored): (&Entry, &bool)| {
        let (facts, tree) = (entry.facts(), &entry.record.tree);
        let extras = [
            is_mirrored.then(|| "mirrored".to_owned()),
            Some(tree.comments().count())
                .filter(|&count| count > 0)
                .map(|count| counted(count, "comment")),
            Some(tree.variation_plies())
                .filter(|&plies| plies > 0)
                .map(|plies| format!("{} in variations", counted(plies, "ply"))),
        ];
        let [red, black] = facts.players.map(cell);
        let extras = extras.into_iter().flatten().collect::<Vec<_>>().join(", ");
        vec![
            entry.id.to_string(),
            red,
            black,
            facts.result.to_string(),
            cell(facts.date),
            tree.main_line().len().to_string(),
            extras,
            one_line(&entry.source),
        ]
    };
    let conflicts: Vec<String> = copies.conflicts.iter().map(ToString::to_string).collect();
    let conflicts = if conflicts.is_empty() {
        String::new()
    } else {
        format!(", which disagree: {}", conflicts.join(", "))
    };
    writeln!(
        out,
        "Game {} has {}{conflicts}",
        copies.group,
        counted(copies.entries.len(), "record")
    )?;
    let red = copies.entries[0].record.game().side_name(qiku::rules::Side::Red);
    let rows: Vec<_> = copies.entries.iter().zip(&copies.mirrored).map(row).collect();
    Table::print(
        &[">Id", red, "Black", "Result", "Date", ">Plies", "Notes", "Source"],
        &rows,
        out,
    )?;
    writeln!(out)
}

fn list(database: &Database, args: &Arguments, out: Out<'_>) -> anyhow::Result<()> {
    let (limit, mut games) = (shown(args.limit, args.json), 0);
    database.copies(&args.filters.read()?, |copies| {
        if args.conflicts && copies.conflicts.is_empty() {
            return Ok(());
        }
        games += 1;
        let print = if args.json { print_json } else { print_table };
        if games > limit { Ok(()) } else { print(&copies, out).map_err(Error::Output) }
    })?;
    out.flush()?;
    say(total(limit, games, "game"));
    Ok(())
}

pub fn run(database: &Database, args: &Arguments, out: Out<'_>) -> anyhow::Result<()> {
    if args.join.is_empty() && args.split.is_none() {
        return list(database, args, out);
    } else if args.filters.is_given() {
        return Err(Usage("--join and --split take ids, and no filters".to_owned()).into());
    }
    for &[one, other] in args.join.as_chunks().0 {
        database.join_copies(GameId(one), GameId(other), &Bar::new())?;
        say(format_args!("Games {one} and {other} are now copies"));
    }
    if let Some(id) = args.split {
        database.split_copy(GameId(id), &Bar::new())?;
        say(format_args!("Game {id} is now a copy of no other"));
    }
    Ok(())
}
