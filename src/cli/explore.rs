//! `qiku explore`.

use clap::Args;
use console::style;
use qiku::notation::Notation;
use qiku::rules::{Move, Rules, Side};
use qiku::{Database, Exploration, Filters, Tally};
use serde_json::Value;

use super::choice::choice;
use super::table::Table;
use super::words::{grouped, one_line, tell_names};
use super::{Out, board, write_json};

const BAR_WIDTH: u64 = 24;
/// How many moves of each position a tree follows unless `--limit` says otherwise.
const BRANCHES: usize = 3;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    filters: Filters,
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
    /// How to write the moves
    #[arg(long, ignore_case = true, value_parser = choice::<Notation>(), help_heading = "Output")]
    notation: Option<Notation>,
    /// Print JSON
    #[arg(long, help_heading = "Output")]
    json: bool,
}

/// An exploration, and that of each of its moves as far as the depth goes.
struct Branch {
    here: Exploration,
    further: Vec<Option<Branch>>,
}

fn grow(
    database: &Database,
    filters: &Filters,
    args: &Arguments,
    level: u8,
) -> qiku::Result<Branch> {
    let mut here = database.explore(filters, args.copies)?;
    here.moves.truncate(args.limit.unwrap_or(if level == 1 { usize::MAX } else { BRANCHES }));
    let follow = |played: Move| {
        let position = here.position_for(played).filter(|_| level < args.depth)?.after(played);
        let fen = Some(position.setup().to_string());
        let deeper = Filters { fen, moves: None, pattern: None, material: None, ..filters.clone() };
        Some(grow(database, &deeper, args, level + 1))
    };
    let further =
        here.moves.iter().map(|next| follow(next.played).transpose()).collect::<Result<_, _>>()?;
    Ok(Branch { here, further })
}

fn json(branch: &Branch, notation: Notation) -> serde_json::Result<Value> {
    let mut value = serde_json::to_value(branch.here.json(notation))?;
    for (at, further) in branch.further.iter().enumerate() {
        if let Some(further) = further {
            value["moves"][at]["moves"] = json(further, notation)?["moves"].take();
        }
    }
    Ok(value)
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

fn row(label: String, tally: Tally) -> Vec<String> {
    let mut cells = vec![label, grouped(tally.games())];
    cells.extend(tally.results[..3].iter().map(|&games| grouped(games)));
    cells.extend([
        tally.score().map(|score| format!("{:.1}%", score * 100.0)).unwrap_or_default(),
        bar(tally.results),
    ]);
    cells
}

fn add_rows(
    branch: &Branch,
    notation: Notation,
    indent: Option<&str>,
    rows: &mut Vec<Vec<String>>,
) {
    for (at, (next, further)) in branch.here.moves.iter().zip(&branch.further).enumerate() {
        let (twig, trunk) = match indent {
            None => (String::new(), String::new()),
            Some(indent) if at + 1 == branch.further.len() => {
                (format!("{indent}└ "), format!("{indent}  "))
            }
            Some(indent) => (format!("{indent}├ "), format!("{indent}│ ")),
        };
        rows.push(row(twig + &branch.here.write(next.played, notation), next.tally));
        further.iter().for_each(|further| add_rows(further, notation, Some(&trunk), rows));
    }
}

pub fn run(database: &Database, args: &Arguments, out: Out<'_>) -> anyhow::Result<()> {
    let tree = grow(database, &args.filters, args, 1)?;
    let (position, game) = (&tree.here.position, tree.here.position.game);
    if args.json {
        return Ok(write_json(&json(&tree, args.notation.unwrap_or(Notation::Iccs))?, out)?);
    }
    board::draw(position, None, false, out)?;
    let mut rows = Vec::new();
    add_rows(&tree, args.notation.unwrap_or(Notation::usual(game)), None, &mut rows);
    rows.push(row("All".to_owned(), tree.here.total));
    let [red, black] = Side::ALL.map(|side| format!(">{}", game.side_name(side)));
    Table::print(&["Move", ">Games", &red, ">Draw", &black, ">Score", ""], &rows, out)?;
    let scorer = args
        .filters
        .player
        .as_deref()
        .map_or_else(|| "the side that makes the move".to_owned(), one_line);
    writeln!(out, "\nScores are for {scorer}.")?;
    out.flush()?;
    tell_names(&tree.here.names);
    Ok(())
}
