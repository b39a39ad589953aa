//! Takes the chunks of each file in turn, and stores what the database does not have yet.

use std::sync::Arc;
use std::vec;

use super::commits::Commits;
use super::corrections::{self, Changed};
use super::prepared::Prepared;
use super::reindex::Stale;
use super::sieves;
use super::worklist::{self, Worklist};
use super::{IndexOptions, IndexSummary, READER};
use crate::error::Result;
use crate::format::FileType;
use crate::record::GameId;
use crate::source::{
    Ending, Event, FindingKind, Found, Input, KnownChunk, ParsedChunk, ReadSummary, Report,
    source_name,
};
use crate::store::{Missing, Origin, Source, SourceId, Writer};

pub(super) struct Run<'a> {
    commits: Commits<'a>,
    options: &'a IndexOptions,
    /// For each input in turn, how it was when last read.
    known: vec::IntoIter<Option<Box<Source>>>,
    last_source: SourceId,
    file: Option<OpenFile>,
    /// The sources that were read, and those that could not be.
    read: Vec<SourceId>,
    unreadable: Vec<SourceId>,
    unchanged: u64,
    left_out: u64,
}

/// The file whose chunks are coming in.
struct OpenFile {
    source: Source,
    /// How many of its chunks have come.
    chunks: usize,
    member: Option<Arc<str>>,
    is_new: bool,
    /// Its earlier reading is out of date even where the bytes are the same.
    is_outdated: bool,
    /// Other filters chose the games of its earlier reading.
    has_new_filters: bool,
    /// The earlier reading's chunks, for as long as the new ones are the very same.
    same_chunks: Vec<KnownChunk>,
    chunks_with_rejects: Vec<u32>,
    /// Present once a chunk has differed from the earlier reading.
    changed: Option<Changed>,
}

impl OpenFile {
    fn origin(&self, chunk: usize, place: u32, file_type: FileType) -> Origin {
        Origin::new(self.source.id, self.member.clone(), chunk as u32, place, file_type)
    }
}

impl<'a> Run<'a> {
    pub fn new(
        writer: &'a mut Writer,
        known: Vec<Option<Box<Source>>>,
        options: &'a IndexOptions,
        stale: Stale,
    ) -> Result<Run<'a>> {
        Ok(Run {
            last_source: writer.last_source()?,
            commits: Commits::new(writer, stale),
            options,
            known: known.into_iter(),
            file: None,
            read: Vec::new(),
            unreadable: Vec::new(),
            unchanged: 0,
            left_out: 0,
        })
    }

    pub fn take(
        &mut self,
        input: &Input,
        event: Event<Prepared>,
        summary: &mut ReadSummary,
    ) -> Result<()> {
        let first_digest = if let Event::Chunk(chunk, _) = &event { chunk.digest } else { 0 };
        let mut file = self.file.take().map_or_else(|| self.open(input, first_digest), Ok)?;
        // What becomes of a known file's games depends on what the database holds.
        if !file.is_new {
            self.commits.write_all()?;
        }
        match event {
            Event::Chunk(chunk, found) => {
                self.take_chunk(&mut file, input, chunk, found, summary)?;
                if self.commits.batch.is_full() {
                    // A new file's games correct nothing, even if the run is stopped here.
                    if file.is_new {
                        file.source.settled = self.commits.writer.last_id;
                    }
                    self.commits.batch.rows.sources.push(file.source.clone());
                    self.commits.close_full_batch()?;
                }
                self.file = Some(file);
            }
            Event::Skipped(reason) => {
                let origin = file.origin(file.chunks.saturating_sub(1), 0, FileType::NONE);
                if file.changed.is_some() {
                    self.commits.batch.add_finding(origin, None, FindingKind::Skipped, reason);
                }
                self.file = Some(file);
            }
            Event::End => self.close(file, input)?,
            Event::Unreadable(_) => {
                self.unreadable.push(file.source.id);
                if file.changed.is_some() && file.chunks > 0 {
                    self.commits.batch.rows.sources.push(file.source);
                }
            }
        }
        self.commits.write_what_is_ready()
    }

    /// Commits the full batches of a run that is stopped.
    pub fn stop(&mut self) -> Result<()> {
        self.commits.commit_all_but(0)
    }

    /// Stores what is left. The caller commits.
    pub fn finish(self, worklist: &mut Worklist, summary: &mut IndexSummary) -> Result<()> {
        let corrected = self.commits.finish()?;
        worklist.seen.extend(self.read);
        for source in &self.unreadable {
            worklist.seen.remove(source);
        }
        summary.unchanged += self.unchanged;
        (summary.corrected, summary.left_out) = (corrected, self.left_out);
        summary.read.games = summary.read.games.saturating_sub(corrected);
        Ok(())
    }

    fn open(&mut self, input: &Input, first_digest: u64) -> Result<OpenFile> {
        let mut path = input.path.as_os_str().as_encoded_bytes().to_vec();
        let mut known = self.known.next().flatten().map(|source| *source);
        if !input.is_file {
            // Each different stream is a source of its own, so that one never displaces another.
            path.extend(format!("\0{first_digest:016x}").bytes());
            self.commits.write_all()?;
            known = self.commits.writer.source_at(&path)?;
        }
        let is_new = known.is_none();
        let is_outdated =
            known.as_ref().is_some_and(|source| !worklist::is_current(source, self.options));
        let filters = sieves::filters_for(known.as_ref(), self.options);
        let mut source = known.unwrap_or_else(|| {
            self.last_source.0 += 1;
            Source { id: self.last_source, is_whole: true, ..Source::default() }
        });
        if is_new || is_outdated {
            source.encoding = input.encoding.map(|encoding| encoding.name().to_owned());
        }
        (source.path, source.size, source.modified, source.reader) =
            (path, input.size, None, READER);
        source.device = input.identity.map(|identity| identity.device);
        Ok(OpenFile {
            has_new_filters: std::mem::replace(&mut source.filters, filters) != source.filters,
            changed: is_new.then(|| Changed::new(source.id)),
            source,
            chunks: 0,
            member: None,
            is_new,
            is_outdated,
            same_chunks: Vec::new(),
            chunks_with_rejects: Vec::new(),
        })
    }

    /// Marks the records of the chunks that have not come again as missing. Each loses its mark if
    /// it is found further on, so a stopped run and a finished one leave the same kind of state.
    fn diverge(&mut self, file: &mut OpenFile) -> Result<()> {
        let (writer, source) = (&*self.commits.writer, &mut file.source);
        let mut changed = Changed::new(source.id);
        changed.note_earlier_reading(writer, source.is_whole || self.options.reread)?;
        let mut after = None;
        for location in
            writer.locations(source.id, &source.spans, (file.chunks as u32).saturating_sub(1))?
        {
            if location.is_missing {
                continue;
            } else if (location.chunk as usize) < file.chunks {
                after = Some(location.id);
                continue;
            }
            let missing = Missing {
                record: location.id,
                digest: location.digest,
                chunk_digest: source
                    .chunks
                    .get(location.chunk as usize)
                    .map_or(0, |chunk| chunk.digest),
                place: location.place,
                after: after.replace(location.id),
                is_outdated: file.is_outdated,
                successor: None,
            };
            writer.add_missing(source.id, missing)?;
        }
        if self.options.reread {
            writer.forget_removed(source.id)?;
        }
        if file.is_outdated && !file.has_new_filters {
            file.same_chunks = source.chunks.clone();
            file.chunks_with_rejects = writer.chunks_with_rejects(source.id)?;
        }
        writer.delete_findings_from(source.id, file.chunks as u32)?;
        source.chunks.truncate(file.chunks);
        source.is_whole = false;
        file.changed = Some(changed);
        Ok(())
    }

    fn take_chunk(
        &mut self,
        file: &mut OpenFile,
        input: &Input,
        chunk: ParsedChunk,
        found: Vec<Found<Prepared>>,
        summary: &mut ReadSummary,
    ) -> Result<()> {
        let known = KnownChunk { digest: chunk.digest, games: chunk.games };
        file.member = chunk.member;
        if file.changed.is_none() {
            if !file.is_outdated && file.source.chunks.get(file.chunks) == Some(&known) {
                file.chunks += 1;
                return Ok(());
            }
            self.diverge(file)?;
        }
        if file.same_chunks.get(file.chunks) != Some(&known) {
            file.same_chunks.clear();
        }
        let last = found.len().saturating_sub(1);
        let mut seems_cut = chunk.has_hole;
        for (at, Found { game, place, file_type, kind, problems }) in found.into_iter().enumerate()
        {
            let origin = file.origin(file.chunks, place, file_type);
            let finding_origin = (!problems.is_empty()).then(|| origin.clone());
            let ending = chunk.ending.filter(|&ending| at == last && ending != Ending::Result);
            let mut id = None;
            self.left_out += u64::from(kind == FindingKind::Skipped);
            if let Some(mut game) = game {
                if input.sieve.is_some() || !file.is_new {
                    game.detach();
                }
                match self.take_game(file, game, origin, ending, chunk.digest)? {
                    Taken::New(new, is_damaged) => {
                        summary.count_game(file_type.encoding, is_damaged);
                        id = Some(new);
                    }
                    Taken::Known(known) => id = Some(known),
                    Taken::Removed => continue,
                    Taken::Unwanted => {
                        self.left_out += 1;
                        continue;
                    }
                    Taken::Fragment => {
                        seems_cut = true;
                        continue;
                    }
                }
            }
            for problem in problems {
                let Some(origin) = &finding_origin else { break };
                self.commits.batch.add_finding(origin.clone(), id, kind, problem.clone());
                summary.count_problem(Report {
                    source: source_name(&input.path, file.member.as_deref()),
                    kind,
                    id,
                    problem,
                });
            }
        }
        if let Some(changed) = &mut file.changed {
            changed.seems_cut |= seems_cut;
        }
        file.source.chunks.push(known);
        file.chunks += 1;
        Ok(())
    }

    /// `ending` is given for the last game of a file that does not end in a result.
    fn take_game(
        &mut self,
        file: &mut OpenFile,
        game: Prepared,
        origin: Origin,
        ending: Option<Ending>,
        chunk_digest: u64,
    ) -> Result<Taken> {
        let (writer, source) = (&mut *self.commits.writer, file.source.id);
        let mut predecessor = None;
        if !file.is_new {
            if let Some(id) = writer.find_again(source, game.row.digest)? {
                if writer.relocate_record(id, &game.row, &origin)? {
                    self.commits.stale.facts.push(id);
                }
                writer.delete_findings_of(id)?;
                return Ok(Taken::Known(id));
            }
            if writer.is_removed(source, game.row.digest)? {
                return Ok(Taken::Removed);
            }
            predecessor = writer.outdated_at(source, chunk_digest, origin.place)?;
            if let Some(ending) = ending.filter(|_| predecessor.is_none())
                && corrections::is_fragment(writer, &game, &origin, ending)?
            {
                return Ok(Taken::Fragment);
            }
            // These very bytes were read before and gave a game, so only a user can have taken it out.
            let was_stored =
                !file.same_chunks.is_empty() && !file.chunks_with_rejects.contains(&origin.chunk);
            if was_stored && game.is_wanted && predecessor.is_none() && !self.options.reread {
                writer.note_removed(source, game.row.digest)?;
                return Ok(Taken::Removed);
            }
        }
        if !game.is_wanted && predecessor.is_none() {
            return Ok(Taken::Unwanted);
        }
        let id = writer.next_id()?;
        if let Some(predecessor) = predecessor.filter(|_| !file.same_chunks.is_empty()) {
            writer.set_successor(predecessor, id)?;
        }
        match file.source.spans.last_mut() {
            Some(span) if span.end().0 + 1 == id.0 => *span = *span.start()..=id,
            _ => file.source.spans.push(id..=id),
        }
        let is_damaged = game.is_damaged;
        self.commits.batch.push(id, game, origin);
        Ok(Taken::New(id, is_damaged))
    }

    fn close(&mut self, mut file: OpenFile, input: &Input) -> Result<()> {
        // A file that is shorter, or whose last reading was stopped at its very end, has changed too.
        let is_unsettled =
            file.source.spans.last().is_some_and(|span| *span.end() > file.source.settled);
        if file.changed.is_none() && (file.chunks < file.source.chunks.len() || is_unsettled) {
            self.diverge(&mut file)?;
        }
        file.source.modified = Some(input.modified);
        match file.changed {
            None => self.unchanged += 1,
            Some(_) if file.is_new => file.source.settled = self.commits.writer.last_id,
            Some(changed) => self.commits.changed.push(changed),
        }
        self.read.push(file.source.id);
        self.commits
            .batch
            .rows
            .links
            .extend(input.links.iter().map(|link| (file.source.id, link.clone())));
        self.commits.batch.rows.sources.push(file.source);
        Ok(())
    }
}

/// What became of a game in a file.
enum Taken {
    /// It is stored under this id, and is damaged or not.
    New(GameId, bool),
    Known(GameId),
    /// A user has removed it.
    Removed,
    /// A filter leaves it out.
    Unwanted,
    /// It is what is left of a stored game where the file was cut off.
    Fragment,
}
