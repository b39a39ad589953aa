//! `qiku show`.

use std::path::PathBuf;

use clap::Args;
use qiku::notation::Notation;
use qiku::record::GameId;
use qiku::rules::{Replay, Rules};
use qiku::{Database, Destination, Error, ExportOptions, Filters, Format, Style};

use super::choice::choice;
use super::words::{counted, one_line, printable};
use super::{Out, board, svg};

#[derive(Args)]
pub struct Arguments {
    /// The game's id, as search lists it
    id: u32,
    /// The board after this many plies; 0 is the start [default: the end]
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
    /// How to write the moves
    #[arg(long, ignore_case = true, value_parser = choice::<Notation>())]
    notation: Option<Notation>,
    /// Put Black at the bottom
    #[arg(long)]
    flip: bool,
    /// Draw only the board, as SVG, to standard output or to a new file
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    svg: Option<PathBuf>,
}

pub fn run(database: &Database, args: &Arguments, out: Out<'_>) -> anyhow::Result<()> {
    let entry = database.entry(GameId(args.id))?;
    let (record, moves) = (&entry.record, entry.record.tree.main_line());
    let too_far = || {
        Error::Usage(format!("--ply: game {} has only {}", args.id, counted(moves.len(), "ply")))
    };
    let played = moves.get(..args.ply.unwrap_or(moves.len())).ok_or_else(too_far)?;
    let setup = record.start.position().map_or(record.start.clone(), |mut position| {
        played.iter().for_each(|&played| position.play(played));
        position.setup()
    });
    let last = played.last().copied();
    match &args.svg {
        Some(path) if path.as_os_str() == "-" => {
            return Ok(svg::draw(&setup, last, args.flip, out)?);
        }
        Some(path) => {
            let mut file = std::fs::File::create_new(path)
                .map_err(|cause| Error::File { path: path.clone(), cause })?;
            return Ok(svg::draw(&setup, last, args.flip, &mut file)?);
        }
        None => (),
    }

    let mut score = Vec::new();
    let style = Style { format: Format::Text, notation: args.notation, ..Style::default() };
    let this_game = Filters { id: vec![args.id], ..Filters::default() };
    database.export(
        &this_game,
        &ExportOptions { style, ..ExportOptions::default() },
        Destination::Stream(&mut score),
        &(),
    )?;
    writeln!(out, "Game {}, from {}\n", entry.id, one_line(&entry.source))?;
    write!(out, "{}", printable(&String::from_utf8_lossy(&score)))?;
    writeln!(out, "After ply {} of {}:\n", played.len(), moves.len())?;
    Ok(board::draw(&setup, last, args.flip, out)?)
}
