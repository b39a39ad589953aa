//! `qiku report`.

use std::path::PathBuf;

use clap::Args;
use console::style;
use qiku::notation::Notation;
use qiku::report::{Cell, Outline, Topic};
use qiku::{Database, Format, Language};

use super::choice::choice;
use super::failure::Usage;
use super::filters::FilterOptions;
use super::output::Out;
use super::table::Table;
use super::words::{counted, one_line, say};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    filters: FilterOptions,
    /// Write a printable page, with diagrams and a chart
    #[arg(short, long, value_name = "FILE.html", help_heading = "Output")]
    output: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long, help_heading = "Output")]
    force: bool,
    /// The report's language [default: zh for xiangqi, en for chess]
    #[arg(long, help_heading = "Output")]
    lang: Option<Language>,
    /// How to write the moves
    #[arg(long, ignore_case = true, value_parser = choice::<Notation>(), help_heading = "Output")]
    notation: Option<Notation>,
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
            let headings: Vec<&str> = section.columns.iter().map(String::as_str).collect();
            let rows: Vec<_> =
                section.rows.iter().map(|row| row.iter().map(plain).collect()).collect();
            Table::print(&headings, &rows, out)?;
        }
    }
    Ok(())
}

pub fn run(database: &Database, args: &Arguments, out: Out<'_>) -> anyhow::Result<()> {
    if args.output.as_ref().is_some_and(|path| Format::of_path(path) != Some(Format::Html)) {
        let advice = "a report is written as HTML; choose a name that ends in .html, and print it from a browser";
        return Err(Usage(advice.to_owned()).into());
    }
    let report = database.report(&args.filters.read()?)?;
    let language = args.lang.unwrap_or(Language::usual(report.game));
    let Some(path) = &args.output else {
        return Ok(print(&report.outline(language, args.notation), out)?);
    };
    qiku::save(report.html(language, args.notation).as_bytes(), path, args.force)?;
    let games = counted(report.total.games(), "game");
    say(format_args!(
        "Wrote a report on {games} of {} to {}",
        one_line(&report.player),
        path.display()
    ));
    if !report.namesakes.is_empty() {
        let others = counted(report.namesakes.len(), "other player");
        say(format_args!("  Note: the name also finds {others}, whom `qiku players NAME` lists"));
    }
    Ok(())
}
