//! Exports straight from files. Games get the ids that a new database would give them.

use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

use super::{Destination, ExportOptions, Exported, render};
use crate::error::{Error, Result};
use crate::ingest::{Intake, Ledger};
use crate::parallel::{self, Stopped};
use crate::progress::{Observer, Progress};
use crate::record::{Entry, GameId, Record};
use crate::source::{self, Event, Input, Inputs, source_name};

/// Ends a batch early where games are very large.
const MAX_BATCH_BYTES: usize = 8 << 20;

/// Writes the games in files, folders and archives, with no database. `encoding` overrides the
/// guess for the input, and `intact` leaves out damaged games.
pub fn convert(
    paths: &[PathBuf],
    encoding: Option<&'static Encoding>,
    intact: bool,
    options: &ExportOptions,
    destination: Destination<'_>,
    observer: &dyn Observer,
) -> Result<(Intake, Exported)> {
    options.style.check().map_err(|error| Error::Usage(error.to_string()))?;
    let mut found = Inputs::find(paths, |_| true);
    found.inputs.iter_mut().for_each(|input| input.encoding = encoding);
    let mut ledger = Ledger::default();
    found.unreadable.iter().for_each(|(path, cause)| ledger.count_unreadable(path, cause));
    let mut gauge = source::Gauge::new(&found.inputs);
    let (is_split, is_stream) =
        (destination.is_folder(), matches!(destination, Destination::Stream(_)));

    let is_input =
        |path: &Path| found.inputs.iter().any(|input| input.path.as_os_str() == path.as_os_str());
    let protected: &dyn Fn(&Path) -> bool = if is_split { &|_| false } else { &is_input };
    let exported = destination.write(&options.style, protected, |put| {
        let mut is_interrupted = false;
        parallel::in_order(
            rayon::current_num_threads() * 2,
            |queue| {
                let render = |games: Vec<Entry>| {
                    queue.push(1, move || {
                        render::batch(
                            games.into_iter().map(|entry| (entry, None)),
                            options,
                            is_split,
                        )
                    })
                };
                let (mut games, mut bytes) = (Vec::new(), 0);
                source::read(
                    &found.inputs,
                    |record| record,
                    |input, event| {
                        let (read, total) = gauge.advance(input, &event);
                        for entry in entries(&mut ledger, input, event)
                            .into_iter()
                            .filter(|entry| !intact || entry.record.damage.is_none())
                        {
                            bytes += entry.record.tree.notes().len()
                                + entry.record.tree.main_line().len() * 2;
                            games.push(entry);
                            if games.len() == options.batch() || bytes > MAX_BATCH_BYTES {
                                bytes = 0;
                                render(std::mem::take(&mut games))?;
                            }
                        }
                        is_interrupted = observer
                            .report(Progress::Read {
                                bytes: read,
                                total,
                                games: ledger.intake.games,
                            })
                            .is_err();
                        if is_interrupted { Err(Stopped) } else { Ok(()) }
                    },
                )?;
                render(games)
            },
            |batch| put(batch?).map(drop),
        )?;
        // An empty file must not replace a good one for the sake of a mistyped path.
        let intake = &ledger.intake;
        let problem = || {
            intake
                .first_problems
                .first()
                .map(|report| format!("{}: {}", report.source, report.problem))
        };
        match intake.unreadable.first().cloned().or_else(problem) {
            _ if is_interrupted => Err(Error::Interrupted),
            _ if intake.games > 0 || is_stream => Ok(()),
            Some(cause) => {
                Err(Error::Refused(format!("no game was read, so nothing was written; {cause}")))
            }
            None => Err(Error::Refused("no game was read, so nothing was written".to_owned())),
        }
    })?;
    Ok((ledger.intake, exported))
}

/// The games that an event brings, entered in the ledger.
fn entries(ledger: &mut Ledger, input: &Input, event: Event<Record>) -> Vec<Entry> {
    if !matches!(&event, Event::Piece(piece) if !piece.is_first) {
        ledger.end_file();
    }
    let piece = match event {
        Event::Piece(piece) => piece,
        Event::End => return Vec::new(),
        Event::Unreadable(cause) => {
            ledger.count_unreadable(&input.path, &cause);
            return Vec::new();
        }
    };
    let source = source_name(&input.path, piece.member.as_deref());
    let mut entries = Vec::with_capacity(piece.findings.len());
    for (finding, file_type) in piece.findings {
        let (game, kind, problems) = ledger.open(finding);
        let id = game.map(|(record, index)| {
            ledger.count_game(file_type, record.damage.is_some());
            let id = GameId(ledger.intake.games as u32);
            entries.push(Entry { id, source: source.clone(), index, record });
            id
        });
        problems
            .into_iter()
            .for_each(|problem| ledger.count_problem(|| source.clone(), kind, id, problem));
    }
    entries
}
