//! Reads the games of some files with no database. They get the ids that a new database would give
//! them.

use std::path::Path;
use std::sync::mpsc::sync_channel;

use super::events::{self, Event};
use super::inputs::{Input, Inputs};
use super::parse::RecordOrigin;
use super::summary::ReadSummary;
use crate::error::{BadRequest, Error, Result};
use crate::format::source_name;
use crate::progress::Observer;
use crate::record::FindingKind;
use crate::record::ProblemReport;
use crate::record::{Entry, GameId, Record};

/// How many games [`games`] reads ahead of its caller, beyond the chunks being parsed.
const READ_AHEAD: usize = 256;

/// Calls `each` with every game and the result of `judge` for it, and with an error for each game
/// or file that cannot be read. A game for which `judge` gives `None` is only counted.
pub(crate) fn read_entries<T: Send>(
    inputs: &[Input],
    judge: impl Fn(&Record, &str) -> Option<T> + Sync,
    summary: &mut ReadSummary,
    observer: &dyn Observer,
    mut each: impl FnMut(Result<(Entry, T)>) -> Result<()>,
) -> Result<()> {
    let prepare = |record: Record, RecordOrigin { source, .. }: RecordOrigin<'_>| {
        (record.damage.is_some(), judge(&record, source).map(|verdict| (record, verdict)))
    };
    events::read(
        inputs,
        prepare,
        summary,
        observer,
        |input: &Input, event, summary: &mut ReadSummary| {
            let (chunk, found) = match event {
                Event::Chunk(chunk, found) => (chunk, found),
                Event::Unreadable(cause) => {
                    return each(Err(Error::File { path: input.path.clone(), cause }));
                }
                Event::Skipped(_) | Event::End => return Ok(()),
            };
            let source = source_name(&input.path, chunk.member.as_deref());
            for found in found {
                let mut id = None;
                summary.games += u64::from(found.kind == FindingKind::Skipped);
                if let Some((is_damaged, wanted)) = found.game {
                    summary.count_game(found.file_type.encoding, is_damaged);
                    let id = *id.insert(GameId(summary.games as u32));
                    if let Some((record, verdict)) = wanted {
                        each(Ok((
                            Entry { id, source: source.clone(), index: found.place, record },
                            verdict,
                        )))?;
                    }
                }
                for problem in found.problems {
                    let report =
                        ProblemReport { source: source.clone(), kind: found.kind, id, problem };
                    if found.kind != FindingKind::Game {
                        each(Err(Error::Unread(Box::new(report.clone()))))?;
                    }
                    summary.count_problem(report);
                }
            }
            Ok(())
        },
    )
}

/// The games in a file, a folder or an archive, read on all threads and given in order.
///
/// A game or a file that cannot be read is an `Err`, and the others still follow.
pub fn games(path: impl AsRef<Path>) -> impl Iterator<Item = Result<Entry>> {
    let (sender, receiver) = sync_channel(READ_AHEAD);
    let found = Inputs::find(&[path.as_ref().to_owned()], |_| true);
    let unreadable =
        found.unreadable.into_iter().map(|(path, cause)| Err(Error::File { path, cause }));
    // The thread ends at its next game once the iterator is dropped.
    let mut reader = Some(std::thread::spawn(move || {
        let send = |game: Result<(Entry, ())>| {
            sender.send(game.map(|(entry, ())| entry)).map_err(|_| Error::Interrupted)
        };
        let _ =
            read_entries(&found.inputs, |_, _| Some(()), &mut ReadSummary::default(), &(), send);
    }));
    unreadable.chain(std::iter::from_fn(move || {
        let next = receiver.recv().ok();
        if next.is_none()
            && let Some(Err(panic)) = reader.take().map(std::thread::JoinHandle::join)
        {
            std::panic::resume_unwind(panic);
        }
        next
    }))
}

/// The game of a file that must hold just one.
pub fn only_game(path: &Path) -> Result<Record> {
    let first_two = games(path).take(2).collect::<Result<Vec<_>>>()?;
    let [only] =
        <[Entry; 1]>::try_from(first_two).map_err(|_| BadRequest::NotOneGame(path.to_owned()))?;
    Ok(only.record)
}
