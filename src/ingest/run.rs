//! Takes the chunks of each file in turn, and stores what the database does not have yet.

use std::sync::Arc;
use std::vec;

use super::commits::Commits;
use super::filter_cache;
use super::follow::changed_file::ChangedFile;
use super::prepared::Prepared;
use super::worklist::{self, Worklist};
use super::{IndexOptions, IndexSummary, READER};
use crate::error::Result;
use crate::format::FileType;
use crate::format::source_name;
use crate::log::{Action, ActionState, ChangeId, Exclusion};
use crate::record::FindingKind;
use crate::record::GameId;
use crate::record::ProblemReport;
use crate::source::{Ending, Event, Found, Input, KnownChunk, ParsedChunk, ReadSummary};
use crate::store::{Location, Origin, Source, SourceId};

/// The reader of format 1, which kept no note of the games that a user removed.
const FORMAT_1_READER: u32 = 1;

pub(super) struct IndexRun<'scope, 'a> {
    commits: Commits<'scope, 'a>,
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
    /// How the file was when it was last read, unless it is new.
    earlier: Option<Source>,
    /// Its earlier reading is out of date even where the bytes are the same.
    is_outdated: bool,
    /// Present once a chunk of a known file has differed from the earlier reading.
    changed: Option<ChangedFile>,
    /// The base that is being read has lost a part since its games were stored.
    lacks_part: bool,
    /// For a file that format 1 read, for as long as its chunks are the very same.
    format_1: Option<Format1Reading>,
}

/// What tells the games that a user removed from a file in format 1: their bytes gave a game then,
/// and yet no record has their place.
struct Format1Reading {
    chunks_with_rejects: Vec<u32>,
    /// The action that stands for those removals, once there is one.
    removal: Option<ChangeId>,
}

impl OpenFile {
    /// Whether its chunks are being stored, as opposed to being the same as before.
    fn is_storing(&self) -> bool {
        self.earlier.is_none() || self.changed.is_some()
    }

    fn earlier_chunks(&self) -> &[KnownChunk] {
        self.earlier.as_ref().map_or(&[], |earlier| &earlier.chunks)
    }

    /// What to store of a file that is only partly read, so that the next run carries on from there.
    /// While some of its records are still to be found, that run must look for them from the start
    /// of the change.
    fn progress(&self) -> Source {
        let source = self.source.clone();
        let (Some(earlier), Some(changed)) = (&self.earlier, &self.changed) else { return source };
        if changed.has_found_all() && self.format_1.is_none() {
            Source { is_whole: true, ..source }
        } else if self.is_outdated {
            // Reader 0 is none that qiku has had, so the reading stays out of date.
            let reader = if earlier.reader == READER { 0 } else { earlier.reader };
            Source { reader, chunks: earlier.chunks.clone(), is_whole: false, ..source }
        } else {
            let same =
                source.chunks.iter().zip(&earlier.chunks).take_while(|(new, old)| new == old);
            Source { chunks: same.map(|(&chunk, _)| chunk).collect(), is_whole: false, ..source }
        }
    }

    fn origin(&self, chunk: usize, place: u32, file_type: FileType) -> Origin {
        Origin::new(self.source.id, self.member.clone(), chunk as u32, place, file_type)
    }
}

impl<'scope, 'a> IndexRun<'scope, 'a> {
    pub fn new(
        mut commits: Commits<'scope, 'a>,
        known: Vec<Option<Box<Source>>>,
        options: &'a IndexOptions,
    ) -> Result<IndexRun<'scope, 'a>> {
        Ok(IndexRun {
            last_source: commits.writer()?.last_source()?,
            commits,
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
        if file.earlier.is_some() {
            self.commits.writer_with_all_rows()?;
        }
        match event {
            Event::Chunk(chunk, found) => {
                self.take_chunk(&mut file, input, chunk, found, summary)?;
                if self.commits.batch.is_full() {
                    self.commits.batch.files.sources.push(file.progress());
                    self.commits.commit_batch()?;
                }
                self.file = Some(file);
            }
            Event::Skipped(reason) => {
                let origin = file.origin(file.chunks.saturating_sub(1), 0, FileType::NONE);
                if file.is_storing() {
                    self.commits.batch.add_finding(origin, None, FindingKind::Skipped, reason);
                }
                self.file = Some(file);
            }
            Event::End => self.close(file, input)?,
            Event::Unreadable(_) => {
                self.unreadable.push(file.source.id);
                if file.is_storing() && file.chunks > 0 {
                    self.commits.batch.files.sources.push(file.progress());
                }
            }
        }
        Ok(())
    }

    /// Commits the full batches of a run that is stopped.
    pub fn stop(&mut self) -> Result<()> {
        self.commits.writer().map(drop)
    }

    /// Stores what is left, and gives the last id. The caller commits.
    pub fn finish(self, worklist: &mut Worklist, summary: &mut IndexSummary) -> Result<GameId> {
        let last_id = self.commits.finish()?;
        worklist.seen.extend(&self.read);
        worklist.read = self.read;
        for source in &self.unreadable {
            worklist.seen.remove(source);
        }
        summary.unchanged += self.unchanged;
        summary.left_out = self.left_out;
        Ok(last_id)
    }

    fn open(&mut self, input: &Input, first_digest: u64) -> Result<OpenFile> {
        let mut path = input.path.as_os_str().as_encoded_bytes().to_vec();
        let mut known = self.known.next().flatten().map(|source| *source);
        if !input.is_file {
            // Each different stream is a source of its own, so that one never displaces another.
            path.extend(format!("\0{first_digest:016x}").bytes());
            known = self.commits.writer_with_all_rows()?.source_at(&path)?;
        }
        let is_new = known.is_none();
        let is_outdated =
            known.as_ref().is_some_and(|source| !worklist::is_current(source, self.options));
        let filters = filter_cache::filters_for(known.as_ref(), self.options);
        let mut source = known.clone().unwrap_or_else(|| {
            self.last_source.0 += 1;
            Source { id: self.last_source, is_whole: true, ..Source::default() }
        });
        if is_new || is_outdated {
            source.encoding = input.encoding.map(|encoding| encoding.name().to_owned());
        }
        (source.path, source.size, source.modified, source.reader) =
            (path, input.size, None, READER);
        source.device = input.identity.map(|identity| identity.device);
        (source.filters, source.chunks) = (filters, Vec::new());
        let is_of_format_1 = known.as_ref().is_some_and(|known| known.reader == FORMAT_1_READER);
        let mut format_1 = None;
        if is_of_format_1 && !self.options.restore {
            let chunks_with_rejects = self.commits.writer()?.chunks_with_rejects(source.id)?;
            format_1 = Some(Format1Reading { chunks_with_rejects, removal: None });
        }
        Ok(OpenFile {
            source,
            chunks: 0,
            member: None,
            earlier: known,
            is_outdated,
            changed: None,
            lacks_part: false,
            format_1,
        })
    }

    /// Starts to hold a known file's games against its records, from the chunk that is due.
    fn note_change(&mut self, file: &mut OpenFile) -> Result<()> {
        let (writer, source, chunks) = (self.commits.writer()?, &file.source, file.chunks as u32);
        let trusts_faults = source.is_whole || self.options.reread;
        file.changed = Some(ChangedFile::new(writer, source, chunks, trusts_faults)?);
        writer.delete_findings_from(source.id, chunks)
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
        file.lacks_part &= file.member == chunk.member;
        file.member = chunk.member;
        let earlier = file.earlier_chunks().get(file.chunks).copied();
        if !file.is_storing() {
            if !file.is_outdated && earlier == Some(known) {
                file.source.chunks.push(known);
                file.chunks += 1;
                return Ok(());
            }
            self.note_change(file)?;
        }
        if earlier != Some(known) {
            file.format_1 = None;
        }
        let is_read_anew =
            file.is_outdated && earlier.is_some_and(|old| old.digest == known.digest);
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
                if input.filter.is_some() || file.earlier.is_some() {
                    game.detach();
                }
                match self.take_game(file, game, origin, ending, is_read_anew)? {
                    GameOutcome::New(new, is_damaged) => {
                        summary.count_game(file_type.encoding, is_damaged);
                        id = Some(new);
                    }
                    GameOutcome::Known(known) => id = Some(known),
                    GameOutcome::Removed => continue,
                    GameOutcome::Unwanted => {
                        self.left_out += 1;
                        continue;
                    }
                    GameOutcome::Fragment => {
                        seems_cut = true;
                        continue;
                    }
                }
            }
            for problem in problems {
                let Some(origin) = &finding_origin else { break };
                file.lacks_part |= problem.kind.lacking_part().is_some()
                    && file.changed.as_ref().is_some_and(|changed| !changed.was_lacking);
                self.commits.batch.add_finding(origin.clone(), id, kind, problem.clone());
                summary.count_problem(ProblemReport {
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

    /// `ending` is given for the last game of a file that does not end in a result. `is_read_anew`
    /// says that an earlier reading had the same bytes here.
    fn take_game(
        &mut self,
        file: &mut OpenFile,
        game: Prepared,
        origin: Origin,
        ending: Option<Ending>,
        is_read_anew: bool,
    ) -> Result<GameOutcome> {
        let mut replaces_record = false;
        if let Some(changed) = &mut file.changed {
            if let Some((at, old)) = changed.next_with(game.row.digest) {
                changed.mark_found(at);
                return self.take_known_game(&old, &game, origin);
            }
            if file.lacks_part {
                return Ok(GameOutcome::Fragment);
            }
            replaces_record = is_read_anew && changed.had_record_at(&origin);
            if let Some(ending) = ending.filter(|_| !replaces_record)
                && changed.is_fragment(self.commits.writer()?, &game, &origin, ending)?
            {
                return Ok(GameOutcome::Fragment);
            }
        }
        if !game.is_wanted && !replaces_record {
            return Ok(GameOutcome::Unwanted);
        }
        let id = self.commits.next_id()?;
        file.source.add_span(id..=id);
        if let Some(reading) = file.format_1.as_mut().filter(|_| !replaces_record)
            && !reading.chunks_with_rejects.contains(&origin.chunk)
        {
            let writer = self.commits.writer()?;
            let removal = match reading.removal {
                Some(removal) => removal,
                None => writer.add_action(0, ActionState::Cleared, Action::REMOVE)?,
            };
            reading.removal = Some(removal);
            writer.add_erased(
                removal,
                &file.source.name(),
                &Location::of(id, &game.row, &origin),
            )?;
            return Ok(GameOutcome::Removed);
        }
        let is_damaged = game.is_damaged;
        self.commits.batch.push(id, game, origin);
        Ok(GameOutcome::New(id, is_damaged))
    }

    /// Notes where a record is now, after its file has changed around it.
    fn take_known_game(
        &mut self,
        old: &Location,
        game: &Prepared,
        origin: Origin,
    ) -> Result<GameOutcome> {
        let writer = self.commits.writer()?;
        if old.is_missing {
            writer.clear_missing(old.id)?;
        }
        if old.removal.is_some() && writer.is_erased(old.id)? {
            // One that is about to be brought back needs its row again.
            if !self.options.restore && old.removal != Some(Exclusion::Nothing) {
                return writer
                    .relocate_erased(old.id, origin.chunk, origin.place)
                    .map(|()| GameOutcome::Removed);
            }
            writer.put_records(&[(old.id, game.row.clone(), origin)])?;
            writer.unerase(old.id)?;
        } else if writer.relocate_record(old.id, &game.row, &origin)? {
            self.commits.stale.facts.push(old.id);
        }
        writer.delete_findings_of(old.id)?;
        // A pruned game that has come back is new to the library again.
        Ok(match old.removal {
            Some(Exclusion::Nothing) => GameOutcome::New(old.id, game.is_damaged),
            _ => GameOutcome::Known(old.id),
        })
    }

    fn close(&mut self, mut file: OpenFile, input: &Input) -> Result<()> {
        // A file that is only shorter has changed too.
        if !file.is_storing() && file.chunks < file.earlier_chunks().len() {
            self.note_change(&mut file)?;
        }
        self.unchanged += u64::from(!file.is_storing());
        // A stream only adds.
        if let Some(changed) = file.changed.take().filter(|_| input.is_file) {
            let read_anew = if file.is_outdated { file.earlier_chunks() } else { &[] };
            file.source.is_whole =
                changed.finish(self.commits.writer()?, &file.source, read_anew)?;
        }
        (file.source.modified, file.source.is_forgotten) = (Some(input.modified), false);
        self.read.push(file.source.id);
        self.commits
            .batch
            .files
            .links
            .extend(input.links.iter().map(|link| (file.source.id, link.clone())));
        self.commits.batch.files.sources.push(file.source);
        Ok(())
    }
}

/// What became of a game in a file.
enum GameOutcome {
    /// It is stored under this id, and is damaged or not.
    New(GameId, bool),
    Known(GameId),
    /// A user has removed it.
    Removed,
    /// A filter leaves it out.
    Unwanted,
    /// It is what is left of a stored game where the file was cut off, or a base has lost a part.
    Fragment,
}
