//! `qiku novelty`.

use std::path::PathBuf;

use crate::json::Describer;
use crate::notation::Notation;
use crate::record::{Entry, GameId, Record};
use crate::rules::{Position, Rules};
use crate::{Database, Error, Filters, Format, Novelty, Provenance, Style, message};
use anyhow::ensure;
use clap::Args;

use super::choice::choice;
use super::failure::Usage;
use super::filters::FilterOptions;
use super::language::language_for;
use super::output::{Out, write_json};
use super::table::Table;
use super::wildcards::expand;
use super::words::{self, cell, counted, grouped, headings, line, percent, say};
use super::writing::tell_losses;

/// How many of the known moves are listed.
const KNOWN_MOVES: usize = 5;

#[derive(Args)]
pub struct NoveltyArguments {
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    filters: FilterOptions,
    #[arg(short, long, value_name = "FILE", help_heading = "output")]
    output: Option<PathBuf>,
    #[arg(long, help_heading = "output", requires = "output")]
    force: bool,
    #[arg(long, ignore_case = true, value_parser = choice::<Notation>(), help_heading = "output")]
    notation: Option<Notation>,
    #[arg(long, help_heading = "output")]
    json: bool,
}

type Subjects<'a> = Box<dyn Iterator<Item = crate::Result<Entry>> + 'a>;

/// The line that `--moves` gives, from `--fen` or the usual start, as a game.
fn typed_line(database: &Database, filters: &Filters, moves: &str) -> anyhow::Result<Entry> {
    let start = match &filters.fen {
        Some(fen) => fen.setup.position().map_err(|cause| Usage(message!("usage-fen", cause)))?,
        None => {
            let line =
                Filters { game: filters.game, moves: Some(moves.into()), ..Filters::default() };
            Position::usual(database.game_of(&line, None)?)
        }
    };
    if moves.contains(['(', '（']) {
        return Err(Usage(message!("usage-novelty-typed-variations")).into());
    }
    let (_, moves) =
        crate::resolve_moves(moves, std::slice::from_ref(&start)).map_err(Error::from)?;
    let record = Record::of_line(start.setup(), moves)?;
    Ok(Entry { id: GameId(1), source: String::new(), index: 0, record })
}

/// The games to examine. The filters that name them are taken out, and the rest say what is known.
fn subjects<'a>(
    database: &'a Database,
    paths: &'a [PathBuf],
    filters: &mut Filters,
) -> anyhow::Result<(Provenance, Subjects<'a>)> {
    let usage = |fault| Err(Usage(fault).into());
    if filters.then.is_some()
        || filters.pattern.is_some()
        || filters.material.is_some()
        || filters.near.is_some()
        || filters.fen.is_some() && filters.moves.is_none()
    {
        return usage(message!("usage-novelty-position"));
    }
    Ok(match (paths, filters.moves.take(), filters.id.take()) {
        ([_, ..], None, None) => (Provenance::File, Box::new(paths.iter().flat_map(crate::games))),
        ([], Some(moves), None) => {
            let line = typed_line(database, filters, moves.text())?;
            (Provenance::Line, Box::new([Ok(line)].into_iter()))
        }
        ([], None, Some(ids)) => {
            (Provenance::Stored, Box::new(ids.into_iter().map(|id| database.entry(id))))
        }
        _ => return usage(message!("usage-novelty-games")),
    })
}

fn print(novelty: Option<&Novelty>, notation: Notation, out: Out<'_>) -> std::io::Result<()> {
    let Some(novelty) = novelty else {
        return writeln!(out, "{}\n", line(message!("cli-no-novelty")));
    };
    let (known, played) =
        (&novelty.known, notation.write_line(&novelty.position, &[novelty.played]));
    let count = counted(known.total.games());
    writeln!(out, "{}", line(message!("cli-novelty", played, ply = novelty.ply, count)))?;
    let rows = known.moves.iter().take(KNOWN_MOVES).map(|next| {
        let (written, tally) = (known.write(next.played, notation), next.tally);
        vec![
            format!("  {written}"),
            grouped(tally.games()),
            percent(tally.score()),
            cell(tally.last_year()),
        ]
    });
    if !known.moves.is_empty() {
        let mut headings =
            headings(&["column-instead", ">column-games", ">column-score", ">column-last"]);
        headings[0].insert_str(0, "  ");
        Table::print(&headings, &rows.collect::<Vec<_>>(), out)?;
    }
    for ((hit, _), game) in novelty.nearest.iter().zip(novelty.precedents(notation)) {
        writeln!(out, "  {}", line(message!("cli-compare", id = hit.id, game)))?;
    }
    writeln!(out)
}

impl NoveltyArguments {
    /// How the annotated games are to be written, if they are.
    fn style(&self) -> Result<Option<Style>, Usage> {
        let Some(path) = &self.output else { return Ok(None) };
        let resolved = |path: &PathBuf| crate::canonical(path).ok();
        let mut inputs = expand(&self.paths).into_iter().filter_map(|path| resolved(&path));
        if resolved(path).is_some_and(|file| inputs.any(|input| file.starts_with(input))) {
            return Err(Usage(message!("usage-being-read", path)));
        }
        let format = Format::of_path(path).ok_or_else(|| Usage(message!("usage-novelty-name")))?;
        Ok(Some(Style { format, notation: self.notation, ..Style::default() }))
    }
}

pub fn run(database: &Database, args: &NoveltyArguments, out: Out<'_>) -> anyhow::Result<()> {
    let (mut practice, style) = (args.filters.read_with_position()?, args.style()?);
    // Here it is about the games that are examined. What others only analysed is not known play.
    let answers_each_line = std::mem::take(&mut practice.variations);
    let paths = expand(&args.paths);
    let (provenance, games) = subjects(database, &paths, &mut practice)?;
    let (mut annotated, mut examined, mut failure) = (Vec::new(), 0, None);
    for game in games {
        let mut entry = match game {
            Ok(entry) => entry,
            // One bad game does not stop the others, but a path that cannot be read fails the run.
            Err(Error::Unread(report)) => {
                say(message!("cli-skipped-game", problem = super::problems::describe(&report)));
                continue;
            }
            Err(error) => {
                failure.get_or_insert(error);
                continue;
            }
        };
        examined += 1;
        let answers = match answers_each_line {
            true => database.novelties(&entry, provenance, &practice)?,
            false => vec![(Vec::new(), database.novelty(&entry, provenance, &practice)?)],
        };
        let game = entry.record.game();
        let notation = words::notation(args.notation, game);
        if !args.json && provenance != Provenance::Line {
            let caption = entry.facts().caption();
            writeln!(out, "{}", line(message!("cli-game-caption", id = entry.id, caption)))?;
        }
        for (moves, novelty) in &answers {
            if args.json {
                let notation = args.notation.unwrap_or(Notation::Iccs);
                let people = database
                    .people_in(novelty.iter().flat_map(Novelty::entries).chain([&entry]))?;
                let mut answer =
                    Describer::new(&people, notation).novelty(&entry, novelty.as_ref());
                let coordinates = moves.iter().map(|played| played.coordinates(game));
                answer.line = answers_each_line.then(|| coordinates.collect());
                write_json(&answer, out)?;
                continue;
            }
            if let (Ok(start), 2..) = (entry.record.start.position(), answers.len()) {
                let shown = novelty.as_ref().map_or(moves, |novelty| &novelty.line);
                writeln!(out, "{}", notation.write_line(&start, shown))?;
            }
            print(novelty.as_ref(), notation, out)?;
        }
        if style.is_some() {
            for novelty in answers.iter().flat_map(|(_, novelty)| novelty) {
                novelty.annotate(&mut entry.record, notation, language_for(game));
            }
            annotated.push(entry);
        }
    }
    out.flush()?;
    if let Some(error) = failure {
        return Err(error.into());
    }
    ensure!(examined > 0, message!("cli-no-game-read"));
    if let Some((path, style)) = args.output.as_ref().zip(style) {
        let (bytes, losses) =
            crate::format::write::to_bytes(&annotated, &style).map_err(Error::from)?;
        crate::save(&bytes, path, crate::IfExists::forced(args.force))?;
        say(message!("cli-wrote", count = counted(examined), path));
        tell_losses(&losses);
    }
    Ok(())
}
