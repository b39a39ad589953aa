//! `qiku explore`.

use clap::Args;
use console::style;
use qiku::notation::Notation;
use qiku::rules::Side;
use qiku::{Database, Exploration, ExploreOptions, Tally};

use super::board;
use super::choice::choice;
use super::filters::FilterOptions;
use super::output::{Out, write_json};
use super::table::Table;
use super::words::{cell, grouped, one_line, percent, tell_names};

const BAR_WIDTH: u64 = 20;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    filters: FilterOptions,
    /// Count every record, not each game once
    #[arg(long, help_heading = "Output")]
    copies: bool,
    /// Print a tree this many plies deep
    #[arg(long, default_value_t = 1, value_name = "N", help_heading = "Output")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=40))]
    depth: u8,
    /// At most this many moves of each position [default: all, but 3 further down a tree]
    #[arg(long, value_name = "N", help_heading = "Output")]
    limit: Option<usize>,
    /// Only the moves that were played in at least this many games
    #[arg(long, default_value_t = 1, value_name = "N", help_heading = "Output")]
    min_games: u64,
    /// How to write the moves
    #[arg(long, ignore_case = true, value_parser = choice::<Notation>(), help_heading = "Output")]
    notation: Option<Notation>,
    /// Print JSON
    #[arg(long, help_heading = "Output")]
    json: bool,
}

/// Wins, draws and losses side by side. The shades tell them apart where there is no colour.
fn bar([won, drawn, lost, _]: [u64; 4]) -> String {
    let finished = won + drawn + lost;
    let Some(edges) = [won, won + drawn]
        .into_iter()
        .map(|games| (games * BAR_WIDTH + finished / 2).checked_div(finished))
        .collect::<Option<Vec<_>>>()
    else {
        return String::new();
    };
    let part = |shade: &str, width: u64| style(shade.repeat(width as usize));
    format!(
        "{}{}{}",
        part("█", edges[0]).red(),
        part("░", edges[1] - edges[0]),
        part("▓", BAR_WIDTH - edges[1]).blue()
    )
}

fn row(label: String, tally: Tally, opening: String) -> Vec<String> {
    let mut cells = vec![label, grouped(tally.games())];
    cells.extend(tally.results[..3].iter().map(|&games| grouped(games)));
    cells.extend([
        percent(tally.score()),
        bar(tally.results),
        cell(tally.last_year()),
        cell(tally.mean_rating()),
        opening,
    ]);
    cells
}

fn add_rows(
    here: &Exploration,
    notation: Notation,
    indent: Option<&str>,
    rows: &mut Vec<Vec<String>>,
) {
    for (at, next) in here.moves.iter().enumerate() {
        let (twig, trunk) = match indent {
            None => (String::new(), String::new()),
            Some(indent) if at + 1 == here.moves.len() => {
                (format!("{indent}└ "), format!("{indent}  "))
            }
            Some(indent) => (format!("{indent}├ "), format!("{indent}│ ")),
        };
        rows.push(row(
            twig + &here.write(next.played, notation),
            next.tally,
            cell(here.opening_after(next.played)),
        ));
        if let Some(further) = &next.further {
            add_rows(further, notation, Some(&trunk), rows);
        }
    }
}

pub fn run(database: &Database, args: &Arguments, out: Out<'_>) -> anyhow::Result<()> {
    let usual = ExploreOptions::default();
    let options = ExploreOptions {
        copies: args.copies,
        depth: args.depth.into(),
        first_moves: args.limit.unwrap_or(usual.first_moves),
        later_moves: args.limit.unwrap_or(usual.later_moves),
        min_games: args.min_games,
    };
    let tree = database.explore_tree(&args.filters.read()?, &options)?;
    let game = tree.position.game;
    if args.json {
        return Ok(write_json(&tree.json(args.notation.unwrap_or(Notation::Iccs)), out)?);
    }
    board::draw(&tree.position, None, false, out)?;
    if let Some(opening) = tree.opening() {
        writeln!(out, "{opening}\n")?;
    }
    let mut rows = Vec::new();
    add_rows(&tree, args.notation.unwrap_or(Notation::usual(game)), None, &mut rows);
    rows.push(row("All".to_owned(), tree.total, String::new()));
    let [red, black] = Side::ALL.map(|side| format!(">{}", game.side_name(side)));
    Table::print(
        &["Move", ">Games", &red, ">Draw", &black, ">Score", "", ">Last", ">Elo", "Opening"],
        &rows,
        out,
    )?;
    let scorer =
        tree.subject.as_deref().map_or_else(|| "the side that makes the move".to_owned(), one_line);
    writeln!(out, "\nScores are for {scorer}.")?;
    out.flush()?;
    tell_names(&tree.names);
    Ok(())
}
