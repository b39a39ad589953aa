//! `qiku report`.

use std::path::PathBuf;

use crate::json::Describer;
use crate::notation::Notation;
use crate::report::{Cell, Outline, Topic};
use crate::{Database, Format, message};
use clap::Args;
use console::style;

use super::choice::choice;
use super::failure::Usage;
use super::filters::FilterOptions;
use super::language::language_for;
use super::output::{Out, write_json};
use super::table::Table;
use super::words::{counted, note, one_line, say};

#[derive(Args)]
pub struct ReportArguments {
    #[command(flatten)]
    filters: FilterOptions,
    #[arg(short, long, value_name = "FILE.html", help_heading = "output")]
    output: Option<PathBuf>,
    #[arg(long, help_heading = "output", requires = "output")]
    force: bool,
    #[arg(long, ignore_case = true, value_parser = choice::<Notation>(), help_heading = "output")]
    notation: Option<Notation>,
    #[arg(long, conflicts_with = "output", help_heading = "output")]
    json: bool,
}

fn plain(cell: &Cell) -> String {
    match cell {
        Cell::Text(text) => one_line(text),
        Cell::Moves(depth, moves) => "· ".repeat(*depth) + moves,
        Cell::Results([won, drawn, lost]) => format!("+{won} ={drawn} -{lost}"),
    }
}

fn print(outline: &Outline, out: Out<'_>) -> std::io::Result<()> {
    writeln!(out, "{}", style(one_line(&outline.title)).bold())?;
    for note in &outline.notes {
        writeln!(out, "{}", one_line(note))?;
    }
    for section in &outline.sections {
        let rule = if matches!(section.topic, Topic::Meetings | Topic::Colour(_)) {
            "══"
        } else {
            "──"
        };
        writeln!(out, "\n{rule} {} {rule}", style(one_line(&section.heading)).bold())?;
        if !section.note.is_empty() {
            writeln!(out, "{}", one_line(&section.note))?;
        }
        if !section.rows.is_empty() {
            let rows: Vec<Vec<_>> =
                section.rows.iter().map(|row| row.iter().map(plain).collect()).collect();
            Table::print(&section.columns, &rows, out)?;
        }
    }
    Ok(())
}

pub fn run(database: &Database, args: &ReportArguments, out: Out<'_>) -> anyhow::Result<()> {
    if args.output.as_ref().is_some_and(|path| Format::of_path(path) != Some(Format::Html)) {
        return Err(Usage(message!("usage-report-name")).into());
    }
    let filters = args.filters.read()?;
    let report = database.report(&filters);
    if matches!(report, Err(crate::Error::NoGamesOf(_))) {
        super::filters::tell_what_is_unknown(database, &filters, 0)?;
    }
    let report = report?;
    if args.json {
        let people = database.people_in(report.entries())?;
        let describer = Describer::new(&people, args.notation.unwrap_or(Notation::Iccs));
        return Ok(write_json(&describer.report(&report), out)?);
    }
    let language = language_for(report.game);
    let Some(path) = &args.output else {
        return Ok(print(&report.outline(language, args.notation), out)?);
    };
    crate::save(
        report.html(language, args.notation).as_bytes(),
        path,
        crate::IfExists::forced(args.force),
    )?;
    let count = counted(report.total.games());
    say(message!("cli-wrote-report", count, player = report.player, path));
    if !report.namesakes.is_empty() {
        note(message!("cli-namesakes", count = counted(report.namesakes.len())));
    }
    Ok(())
}
