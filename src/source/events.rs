//! The one loop over what the inputs hold. It numbers the games and keeps the summary.

use std::io;

use super::inputs::Input;
use super::parse::{self, Parsed, ParsedChunk, Whence};
use super::report::{FindingKind, ReadSummary};
use crate::error::Result;
use crate::format::{FileType, Finding};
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

/// A game or a problem.
pub(crate) struct Found<T> {
    /// `None` if nothing can be stored, or if the game was skipped as unwanted.
    pub game: Option<T>,
    /// The game's place in its file or member, from 0.
    pub place: u32,
    pub file_type: FileType,
    pub kind: FindingKind,
    pub problems: Vec<Problem>,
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
    skip: Option<Problem>,
}

impl FileSoFar {
    fn number<T>(&mut self, finding: Finding<T>, file_type: FileType) -> Option<Found<T>> {
        let place = self.games;
        self.games += u32::from(finding.is_counted());
        let (game, kind, problems) = match finding {
            Finding::Game(game, problems) => (Some(game), FindingKind::Game, problems),
            Finding::Rejected(problem) => (None, FindingKind::Rejected, vec![problem]),
            Finding::Problem(problem) => (None, FindingKind::File, vec![problem]),
            Finding::Skipped(Skip::Unwanted) => (None, FindingKind::Skipped, Vec::new()),
            Finding::Skipped(reason) => {
                self.skip = Some(Problem::new(reason));
                return None;
            }
        };
        self.has_findings = true;
        Some(Found { game, place, file_type, kind, problems })
    }
}

/// Reads every input. `prepare` runs on all threads, and `handle` on this one.
pub(crate) fn read<T: Send>(
    inputs: &[Input],
    prepare: impl Fn(Record, Whence<'_>) -> T + Sync,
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
                handle(input, Event::Skipped(reason), summary)?;
            }
        }
        let (event, progress) = match parsed {
            Parsed::Chunk(chunk, findings) => {
                file.games += if chunk.is_known { chunk.games } else { 0 };
                let mut found = Vec::with_capacity(findings.len());
                for (finding, file_type) in findings {
                    found.extend(file.number(finding, file_type));
                }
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
