//! `qiku copies`.

use std::io;

use crate::json::Describer;
use crate::notation::Notation;
use crate::record::{Entry, GameId};
use crate::rules::Side;
use crate::words::ToArgument;
use crate::{Conflict, Copies, CopiesWanted, Database, Error, message};
use clap::Args;

use super::failure::Usage;
use super::filters::FilterOptions;
use super::language::language;
use super::listing::{shown, total};
use super::output::{Out, write_json};
use super::progress::Bar;
use super::table::Table;
use super::words::{cell, counted, headings, line, one_line, say, side_heading};

#[derive(Args)]
pub struct CopiesArguments {
    #[arg(long, num_args = 2, value_name = "ID", conflicts_with_all = ["split", "conflicts", "limit", "json"])]
    join: Vec<u32>,
    #[arg(long, value_name = "ID", conflicts_with_all = ["conflicts", "limit", "json"])]
    split: Option<u32>,
    #[command(flatten)]
    filters: FilterOptions,
    #[arg(long, help_heading = "output")]
    conflicts: bool,
    #[arg(long, value_name = "N", help_heading = "output")]
    limit: Option<usize>,
    #[arg(long, help_heading = "output")]
    json: bool,
}

fn print_table(copies: &Copies, out: Out<'_>) -> io::Result<()> {
    let row = |(entry, &is_mirrored): (&Entry, &bool)| {
        let (facts, tree) = (entry.facts(), &entry.record.tree);
        let extras = [
            is_mirrored.then(|| message!("cli-mirrored")),
            Some(tree.comments().count())
                .filter(|&count| count > 0)
                .map(|count| message!("cli-comments", count = counted(count))),
            Some(tree.variation_plies())
                .filter(|&plies| plies > 0)
                .map(|plies| message!("cli-variation-plies", count = counted(plies))),
        ];
        let [red, black] = facts.players.map(cell);
        let extras = extras.into_iter().flatten().collect::<Vec<_>>().to_argument().say(language());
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
    let conflict = |fact: &Conflict| message!("cli-conflict", fact = fact.to_string());
    let conflicts: Vec<_> = copies.conflicts.iter().map(conflict).collect();
    let (id, count) = (copies.group, counted(copies.entries.len()));
    let title = if conflicts.is_empty() {
        message!("cli-copies", id, count)
    } else {
        message!("cli-copies-disagree", id, count, conflicts)
    };
    writeln!(out, "{}", line(title))?;
    let mut headings = headings(&[
        ">column-id",
        "column-result",
        "column-date",
        ">column-plies",
        "column-notes",
        "column-source",
    ]);
    headings
        .splice(1..1, Side::ALL.map(|side| side_heading(copies.entries[0].record.game(), side)));
    let rows: Vec<_> = copies.entries.iter().zip(&copies.mirrored).map(row).collect();
    Table::print(&headings, &rows, out)?;
    writeln!(out)
}

fn list(database: &Database, args: &CopiesArguments, out: Out<'_>) -> anyhow::Result<()> {
    let limit = shown(args.limit, args.json);
    let wanted = if args.conflicts { CopiesWanted::Conflicting } else { CopiesWanted::All };
    let people = args.json.then(|| database.people()).transpose()?;
    let describer = people.as_ref().map(|people| Describer::new(people, Notation::Iccs));
    let games = database.copies(&args.filters.read()?, wanted, 0..limit, |copies| {
        match describer {
            Some(describer) => write_json(&describer.copies(&copies), out),
            None => print_table(&copies, out),
        }
        .map_err(Error::Output)
    })?;
    out.flush()?;
    say(total(limit, games, "cli-games"));
    Ok(())
}

pub fn run(database: &Database, args: &CopiesArguments, out: Out<'_>) -> anyhow::Result<()> {
    if args.join.is_empty() && args.split.is_none() {
        return list(database, args, out);
    } else if args.filters.is_given() {
        return Err(Usage(message!("usage-copies-filters")).into());
    }
    for &[one, other] in args.join.as_chunks().0 {
        database.join_copies(GameId(one), GameId(other), &Bar::new())?;
        say(message!("cli-now-copies", one, other));
    }
    if let Some(id) = args.split {
        database.split_copy(GameId(id), &Bar::new())?;
        say(message!("cli-now-apart", id));
    }
    Ok(())
}
