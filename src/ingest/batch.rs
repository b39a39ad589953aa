//! All that one transaction stores: games, their segment, their problems, and how far their files
//! have been read.

use std::path::PathBuf;
use std::thread::JoinHandle;

use super::prepared::Prepared;
use super::reindex;
use crate::error::Result;
use crate::index::{self, Built, IndexedGame, SEGMENT_GAMES, SEGMENT_PLIES};
use crate::parallel;
use crate::record::FindingKind;
use crate::record::{GameId, Problem};
use crate::store::{Origin, Row, Source, SourceId, Writer};

/// Bounds the memory of a batch of heavily annotated games, and of one with nothing but problems.
const MAX_BYTES: usize = 24 << 20;
const PROBLEM_BYTES: usize = 256;
/// A batch that has so many is likely to fill.
const MANY_GAMES: usize = 1024;

/// Rows that wait for the writer, which may still be busy with an earlier batch.
#[derive(Default)]
pub(super) struct Unwritten {
    records: Vec<(GameId, Row, Origin)>,
    findings: Vec<(Origin, Option<GameId>, FindingKind, Problem)>,
    pub sources: Vec<Source>,
    pub links: Vec<(SourceId, PathBuf)>,
}

impl Unwritten {
    pub fn len(&self) -> usize {
        self.records.len() + self.findings.len() + self.sources.len()
    }

    pub fn write(&mut self, writer: &Writer) -> Result<()> {
        writer.add_records(&self.records)?;
        self.records.clear();
        for (origin, record, kind, problem) in self.findings.drain(..) {
            writer.add_finding(&origin, record, kind, &problem)?;
        }
        self.sources.drain(..).try_for_each(|source| writer.put_source(&source))?;
        self.links.drain(..).try_for_each(|(source, path)| writer.add_link(source, &path))
    }
}

/// A batch that takes games.
#[derive(Default)]
pub(super) struct Batch {
    pub rows: Unwritten,
    games: Vec<IndexedGame>,
    positions: usize,
    bytes: usize,
}

/// A batch whose segment is being built.
pub(super) struct ClosedBatch {
    pub rows: Unwritten,
    pub last_id: GameId,
    segments: JoinHandle<Vec<Built>>,
}

impl ClosedBatch {
    pub fn is_built(&self) -> bool {
        self.segments.is_finished()
    }

    /// Writes whatever is left, waiting for the segment if need be.
    pub fn store(mut self, writer: &Writer) -> Result<()> {
        self.rows.write(writer)?;
        let built = self.segments.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        built.into_iter().try_for_each(|segment| reindex::store_segment(writer, segment))
    }
}

impl Batch {
    pub fn push(&mut self, id: GameId, mut game: Prepared, origin: Origin) {
        if self.games.len() == MANY_GAMES {
            // Growing step by step would copy them, and touch twice the memory.
            self.games.reserve(SEGMENT_GAMES);
            self.rows.records.reserve(SEGMENT_GAMES);
        }
        self.positions += game.indexed.positions();
        self.bytes += game.row.size();
        self.rows.records.push((id, game.row, origin));
        game.indexed.id = id;
        self.games.push(game.indexed);
    }

    pub fn add_finding(
        &mut self,
        at: Origin,
        id: Option<GameId>,
        kind: FindingKind,
        problem: Problem,
    ) {
        self.bytes += PROBLEM_BYTES;
        self.rows.findings.push((at, id, kind, problem));
    }

    pub fn is_full(&self) -> bool {
        self.games.len() >= SEGMENT_GAMES
            || self.positions >= SEGMENT_PLIES
            || self.bytes >= MAX_BYTES
    }

    /// Starts to build the segment, and is then empty.
    pub fn close(&mut self, writer: &Writer) -> Result<ClosedBatch> {
        let (Batch { rows, games, .. }, aliases) = (std::mem::take(self), writer.aliases()?);
        let segments = parallel::start(move || {
            // A chunk of very short games can overfill a batch several times over.
            let segments = games.len().div_ceil(SEGMENT_GAMES * 3 / 2).max(1);
            let each = games.chunks(games.len().div_ceil(segments).max(1));
            each.map(|games| index::build(games, &aliases)).collect()
        });
        Ok(ClosedBatch { rows, last_id: writer.last_id, segments })
    }
}
