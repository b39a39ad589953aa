//! `qiku show`.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use qiku::diagram::Diagram;
use qiku::format::decode_entities;
use qiku::notation::Notation;
use qiku::opening::Opening;
use qiku::record::{Entry, FactOrigin, GameId, Outcome};
use qiku::rules::{Replay, Rules, Side};
use qiku::{BadRequest, Database, Error, Format, Style};

use super::board;
use super::choice::choice;
use super::output::Out;
use super::words::{one_line, printable};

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

/// The facts that the tags do not give, each with where it was found.
fn inferred(entry: &Entry) -> Vec<String> {
    let (facts, game) = (entry.facts(), entry.record.game());
    let (text, origins) = (|text: Option<&str>| text.map(str::to_owned), facts.origins);
    let all = [
        (game.side_name(Side::Red), text(facts.players[0]), origins.players[0]),
        ("Black", text(facts.players[1]), origins.players[1]),
        ("Date", facts.date.map(|date| date.to_string()), origins.date),
        (
            "Result",
            (facts.result != Outcome::Unknown).then(|| facts.result.to_string()),
            origins.result,
        ),
        ("Title", text(facts.title), origins.title),
        ("Site", text(facts.site), origins.site),
    ];
    let line = |(name, value, origin): (&str, Option<String>, FactOrigin)| {
        let origin = match origin {
            FactOrigin::Tag => return None,
            FactOrigin::Title => "the title",
            FactOrigin::Event => "the event",
            FactOrigin::Heading => "the lines above the moves",
            FactOrigin::FileName => "the file's name",
        };
        Some(format!("{name}: {} (from {origin})", value?))
    };
    all.into_iter().filter_map(line).collect()
}

fn describe(database: &Database, entry: &Entry, out: Out<'_>) -> anyhow::Result<()> {
    let mut lines = vec![format!("Game {}, from {}", entry.id, entry.source)];
    lines.extend(Opening::of_record(&entry.record).map(|opening| format!("Opening: {opening}")));
    lines.extend(inferred(entry));
    lines.extend(
        database
            .edits_of(entry.id)?
            .iter()
            .map(|(name, value)| format!("{name}: {value} (edited)")),
    );
    for line in lines {
        writeln!(out, "{}", one_line(&line))?;
    }
    Ok(writeln!(out)?)
}

pub fn run(database: &Database, args: &Arguments, out: Out<'_>) -> anyhow::Result<()> {
    let entry = database.entry(GameId(args.id))?;
    let (record, moves) = (&entry.record, entry.record.tree.main_line());
    let too_far = || Error::from(BadRequest::NoSuchPly { id: entry.id, plies: moves.len() });
    let played = moves.get(..args.ply.unwrap_or(moves.len())).ok_or_else(too_far)?;
    let setup = record.start.position().map_or(record.start.clone(), |mut position| {
        played.iter().for_each(|&played| position.play(played));
        position.setup()
    });
    let last = played.last().copied();
    if let Some(path) = &args.svg {
        let svg = Diagram { setup: &setup, last, flip: args.flip }.file();
        if path.as_os_str() == "-" {
            return Ok(out.write_all(svg.as_bytes())?);
        }
        let written = File::create_new(path).and_then(|mut file| file.write_all(svg.as_bytes()));
        return Ok(written.map_err(|cause| Error::File { path: path.clone(), cause })?);
    }

    let style = Style { format: Format::Text, notation: args.notation, ..Style::default() };
    let (score, _) = qiku::format::write::to_bytes([&entry], &style)?;
    describe(database, &entry, out)?;
    write!(out, "{}", printable(&decode_entities(&String::from_utf8_lossy(&score))))?;
    writeln!(out, "After ply {} of {}:\n", played.len(), moves.len())?;
    Ok(board::draw(&setup, last, args.flip, out)?)
}
