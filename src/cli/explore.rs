//! `qiku explore`.

use crate::notation::Notation;
use crate::opening::Opening;
use crate::rules::{Game, Setup, Side};
use crate::{Continuation, Database, Exploration, ExploreOptions, Tally, message};
use clap::Args;
use console::style;
use rayon::prelude::*;

use super::board;
use super::choice::{choice, within};
use super::filters::FilterOptions;
use super::output::{Out, write_json};
use super::table::Table;
use super::words::{self, cell, grouped, headings, line, opening, percent, tell_names, text};

const BAR_WIDTH: u64 = 20;

#[derive(Args)]
pub struct ExploreArguments {
    #[command(flatten)]
    filters: FilterOptions,
    #[arg(long, help_heading = "output", conflicts_with = "unique")]
    copies: bool,
    #[arg(long, default_value_t = 1, value_name = "N", help_heading = "output")]
    #[arg(value_parser = within(1..=40))]
    depth: u16,
    #[arg(long, value_name = "N", help_heading = "output")]
    limit: Option<usize>,
    #[arg(long, default_value_t = 1, value_name = "N", help_heading = "output")]
    min_games: u64,
    #[arg(long, ignore_case = true, value_parser = choice::<Notation>(), help_heading = "output")]
    notation: Option<Notation>,
    #[arg(long, help_heading = "output")]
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

fn rows(here: &Exploration, notation: Notation, indent: Option<&str>) -> Vec<Vec<String>> {
    let rows_of = |(at, next): (usize, &Continuation)| {
        let (twig, trunk) = match indent {
            None => (String::new(), String::new()),
            Some(indent) if at + 1 == here.moves.len() => {
                (format!("{indent}└ "), format!("{indent}  "))
            }
            Some(indent) => (format!("{indent}├ "), format!("{indent}│ ")),
        };
        let label = twig + &here.write(next.played, notation);
        let own = row(label, next.tally, cell(here.opening_after(next.played).map(opening)));
        let later = next.further.as_ref().map(|further| rows(further, notation, Some(&trunk)));
        [own].into_iter().chain(later.into_iter().flatten())
    };
    // A deep tree has hundreds of thousands of rows, so they are made on all threads. One level has
    // too few for that to pay.
    if here.moves.iter().any(|next| next.further.is_some()) && here.total.games() > 100 {
        here.moves.par_iter().enumerate().flat_map_iter(rows_of).collect()
    } else {
        here.moves.iter().enumerate().flat_map(rows_of).collect()
    }
}

/// Has another thread read the words and the names of the table while the database is opened.
pub fn prepare() {
    rayon::spawn(|| {
        headings(&["column-move", "cli-all"]);
        Opening::of_position(Setup::usual(Game::Chess));
        Game::ALL.into_iter().for_each(|game| drop(Opening::all(game)));
    });
}

pub fn run(database: &Database, args: &ExploreArguments, out: Out<'_>) -> anyhow::Result<()> {
    let usual = ExploreOptions::default();
    let options = ExploreOptions {
        copies: args.copies,
        depth: args.depth.into(),
        first_moves: args.limit.unwrap_or(usual.first_moves),
        later_moves: args.limit.unwrap_or(usual.later_moves),
        min_games: args.min_games,
    };
    let filters = args.filters.read_with_position()?;
    let tree = database.explore_tree(&filters, &options)?;
    let game = tree.position.game;
    if args.json {
        let notation = args.notation.unwrap_or(Notation::Iccs);
        return Ok(write_json(&crate::json::ExplorationJson::new(&tree, notation, None), out)?);
    }
    board::draw(&tree.position, None, false, out)?;
    if let Some(opening) = tree.opening().map(opening) {
        writeln!(out, "{opening}\n")?;
    }
    let mut rows = rows(&tree, words::notation(args.notation, game), None);
    rows.push(row(text(message!("cli-all")), tree.total, String::new()));
    let wins = |side| format!(">{}", text(message!("column-wins", side = game.side_message(side))));
    let mut headings = headings(&[
        "column-move",
        ">column-games",
        ">column-draw",
        ">column-score",
        "",
        ">column-last",
        ">column-elo",
        "column-opening",
    ]);
    headings.insert(2, wins(Side::Red));
    headings.insert(4, wins(Side::Black));
    Table::print(&headings, &rows, out)?;
    let scores = match &tree.subject {
        Some(player) => message!("cli-scores-for", player),
        None => message!("cli-scores-for-mover"),
    };
    writeln!(out, "\n{}", line(scores))?;
    out.flush()?;
    tell_names(&tree.names);
    super::filters::tell_what_is_unknown(database, &filters, tree.total.games() as usize)?;
    Ok(())
}
