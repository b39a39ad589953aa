//! The loop that `index` and `convert` share. It passes on each chunk's games in order, numbers
//! them within their file, and keeps the summary and the progress.

use std::io;

use super::found::Found;
use super::inputs::Input;
use super::parse::{self, Parsed, ParsedChunk, RecordOrigin};
use super::summary::ReadSummary;
use crate::error::Result;
use crate::progress::{Observer, Progress};
use crate::record::{Problem, Record, Skip};

/// What the inputs hold, in order. Each input ends in `End` or `Unreadable`.
pub(crate) enum Event<T> {
    Chunk(ParsedChunk, Vec<Found<T>>),
    /// The file or member of the last chunk holds no games.
    Skipped(Problem),
    End,
    Unreadable(io::Error),
}

/// Takes each event, and counts in the summary the games and problems that it keeps.
pub(crate) trait Handler<T>:
    FnMut(&Input, Event<T>, &mut ReadSummary) -> Result<()>
{
}

impl<T, F: FnMut(&Input, Event<T>, &mut ReadSummary) -> Result<()>> Handler<T> for F {}

/// What has been seen of the file or member that is being read.
#[derive(Default)]
struct FileSoFar {
    games: u32,
    has_findings: bool,
    /// Why it seems to hold no games. A later chunk may still have some.
    skip: Option<Skip>,
}

/// Reads every input. `prepare` runs on all threads, and `handle` on this one.
pub(crate) fn read<T: Send>(
    inputs: &[Input],
    prepare: impl Fn(Record, RecordOrigin<'_>) -> T + Sync,
    summary: &mut ReadSummary,
    observer: &dyn Observer,
    mut handle: impl Handler<T>,
) -> Result<()> {
    let total = inputs.iter().map(|input| input.size).sum();
    let (mut finished, mut file) = (0, FileSoFar::default());
    parse::parse(inputs, prepare, |input, parsed| {
        if !matches!(&parsed, Parsed::Chunk(chunk, _) if !chunk.is_first) {
            let ended = std::mem::take(&mut file);
            summary.files += u64::from(ended.has_findings);
            if let Some(reason) = ended.skip.filter(|_| !ended.has_findings && ended.games == 0) {
                summary.skipped += 1;
                handle(input, Event::Skipped(Problem::new(reason)), summary)?;
            }
        }
        let (event, progress) = match parsed {
            Parsed::Chunk(chunk, mut found) => {
                found.iter_mut().for_each(|found| found.place += file.games);
                file.games += chunk.games;
                file.has_findings |= !found.is_empty();
                file.skip = chunk.skip.or(file.skip);
                let progress = chunk.progress;
                (Event::Chunk(chunk, found), Some(progress))
            }
            Parsed::End => (Event::End, None),
            Parsed::Unreadable(cause) => {
                summary.count_unreadable(&input.path, &cause);
                (Event::Unreadable(cause), None)
            }
        };
        handle(input, event, summary)?;
        finished += if progress.is_none() { input.size } else { 0 };
        observer.report(Progress::Read {
            bytes: finished + progress.unwrap_or(0),
            total,
            games: summary.games,
        })
    })
}
