//! All that one transaction stores: games, their segment, their problems, and how far their files
//! have been read.

use std::path::PathBuf;
use std::sync::Arc;
use std::thread::JoinHandle;

use super::prepared::Prepared;
use super::reindex;
use crate::error::Result;
use crate::index::{self, Built, IndexedGame, SEGMENT_GAMES, SEGMENT_PLIES};
use crate::parallel;
use crate::record::name::Aliases;
use crate::record::{FindingKind, GameId, Problem};
use crate::store::{Origin, Row, SharedRows, Source, SourceId, Writer};

/// Bounds the memory of a batch of heavily annotated games, and of one with nothing but problems.
const MAX_BYTES: usize = 24 << 20;
const PROBLEM_BYTES: usize = 256;
/// A batch that has so many is likely to fill.
const MANY_GAMES: usize = 1024;

/// What a batch says of files.
#[derive(Default)]
pub(super) struct FileRows {
    findings: Vec<(Origin, Option<GameId>, FindingKind, Problem)>,
    pub sources: Vec<Source>,
    pub links: Vec<(SourceId, PathBuf)>,
}

impl FileRows {
    fn write(&mut self, writer: &Writer) -> Result<()> {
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
    pub files: FileRows,
    /// Those of its records that are still to be written.
    records: Vec<(GameId, Row, Origin)>,
    games: Vec<IndexedGame>,
    positions: usize,
    bytes: usize,
}

/// A batch whose rows and segment are being made on other threads.
pub(super) struct ClosedBatch {
    pub last_id: GameId,
    files: FileRows,
    records: JoinHandle<SharedRows>,
    segments: JoinHandle<Vec<Built>>,
}

impl ClosedBatch {
    /// Writes all of it, and waits for each part if need be.
    pub fn store(mut self, writer: &Writer) -> Result<()> {
        self.files.write(writer)?;
        writer.add_records(&parallel::finished(self.records.join()))?;
        let built = parallel::finished(self.segments.join());
        built.into_iter().try_for_each(|segment| reindex::store_segment(writer, segment))
    }
}

impl Batch {
    pub fn push(&mut self, id: GameId, mut game: Prepared, origin: Origin) {
        if self.games.len() == MANY_GAMES {
            // Growing step by step would copy them, and touch twice the memory.
            self.games.reserve(SEGMENT_GAMES);
            self.records.reserve(SEGMENT_GAMES);
        }
        self.positions += game.indexed.positions();
        self.bytes += game.row.size();
        self.records.push((id, game.row, origin));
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
        self.files.findings.push((at, id, kind, problem));
    }

    pub fn is_full(&self) -> bool {
        self.games.len() >= SEGMENT_GAMES
            || self.positions >= SEGMENT_PLIES
            || self.bytes >= MAX_BYTES
    }

    /// Writes the rows that it has so far, and stays open.
    pub fn write_rows(&mut self, writer: &Writer) -> Result<()> {
        self.files.write(writer)?;
        if self.records.is_empty() {
            return Ok(());
        }
        writer.add_records(&SharedRows::of(std::mem::take(&mut self.records)))
    }

    /// Starts to make its rows and its segment, and is then empty.
    pub fn close(&mut self, last_id: GameId, aliases: Arc<Aliases>) -> ClosedBatch {
        let Batch { files, records, games, .. } = std::mem::take(self);
        let records = parallel::start(|| SharedRows::of(records));
        let segments = parallel::start(move || {
            // A chunk of very short games can overfill a batch several times over.
            let segments = games.len().div_ceil(SEGMENT_GAMES * 3 / 2).max(1);
            let each = games.chunks(games.len().div_ceil(segments).max(1));
            each.map(|games| index::build(games, &aliases)).collect()
        });
        ClosedBatch { last_id, files, records, segments }
    }
}
