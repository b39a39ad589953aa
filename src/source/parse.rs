//! Parses the chunks of the inputs on all threads.

use std::fs::File;
use std::io::{self, Read};
use std::sync::Arc;

use memchr::memmem;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::chunks::{CHUNK_BYTES, Chunk, USUAL_GAME_BYTES};
use super::found::Found;
use super::inputs::Input;
use super::unpack;
use crate::format::source_name;
use crate::format::{self, FileType, Finding};
use crate::parallel::{self, Queue, Stopped};
use crate::record::{Problem, ProblemKind, Record, Skip, Tags};

/// How many chunks may be read ahead: enough to go on while a batch is being committed.
const READ_AHEAD: usize = 128;
/// How many small files are opened at once.
const FILES_AT_ONCE: usize = 1024;

/// What parsing the inputs gives, in order. Each input ends in `End` or `Unreadable`.
pub(super) enum Parsed<T> {
    /// Places count from the start of the chunk.
    Chunk(ParsedChunk, Vec<Found<T>>),
    End,
    Unreadable(io::Error),
}

/// A small file, a small member of an archive, or a run of games from a large one.
#[derive(Debug)]
pub(crate) struct ParsedChunk {
    /// The path inside the archive.
    pub member: Option<Arc<str>>,
    /// Whether the chunk is the first of its file or member.
    pub is_first: bool,
    /// A hash of the member's name and the chunk's bytes.
    pub digest: u64,
    /// How many games it holds, rejected ones included.
    pub games: u32,
    /// How the file or member ends, if this is its last chunk.
    pub ending: Option<Ending>,
    /// Its text has a stretch of zeros, as a download that was not finished leaves.
    pub has_hole: bool,
    /// How many bytes of the input have been read.
    pub(super) progress: u64,
    /// Why it seems to hold no games.
    pub(super) skip: Option<Skip>,
}

impl ParsedChunk {
    #[inline(always)]
    fn add<T>(&mut self, finding: Finding<T>, file_type: FileType, found: &mut Vec<Found<T>>) {
        let place = self.games;
        self.games += u32::from(finding.is_counted());
        match Found::of(finding, place, file_type) {
            Ok(one) => found.push(one),
            Err(reason) => self.skip = Some(reason),
        }
    }
}

/// What a file's last bytes are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Result,
    LineEnd,
    Other,
}

/// Where a record was read.
#[derive(Clone, Copy)]
pub(crate) struct RecordOrigin<'a> {
    pub input: &'a Input,
    /// The name of its file or member.
    pub source: &'a str,
    pub file_type: FileType,
}

/// Makes what the caller wants of a record.
pub(super) trait Prepare<T>: Fn(Record, RecordOrigin<'_>) -> T + Sync {}

impl<T, F: Fn(Record, RecordOrigin<'_>) -> T + Sync> Prepare<T> for F {}

/// Parses every input. `prepare` runs on all threads, and `consume` on this one.
pub(super) fn parse<T: Send, E>(
    inputs: &[Input],
    prepare: impl Prepare<T>,
    mut consume: impl FnMut(&Input, Parsed<T>) -> Result<(), E>,
) -> Result<(), E> {
    let prepare = &prepare;
    parallel::in_order(
        READ_AHEAD.max(rayon::current_num_threads() * 4),
        |queue| {
            let mut jobs = Jobs { queue, prepare, waiting: Vec::new(), weight: 0, chunks: 0 };
            for inputs in inputs.chunks(FILES_AT_ONCE) {
                let small = parallel::map_files(inputs.iter().collect(), read_if_small);
                for (input, bytes) in inputs.iter().zip(small) {
                    jobs.add_input(input, bytes)?;
                }
            }
            jobs.flush()
        },
        |parsed: Vec<(&Input, Parsed<T>)>| {
            parsed.into_iter().try_for_each(|(input, parsed)| consume(input, parsed))
        },
    )
}

fn digest(member: Option<&str>, chunk: &Chunk) -> u64 {
    xxh3_64_with_seed(&chunk.identity(), member.map_or(0, |name| xxh3_64(name.as_bytes())))
}

/// The digests of an input's chunks, without reading its games. `None` if it cannot be read.
pub(crate) fn chunk_digests(input: &Input) -> Option<Vec<u64>> {
    let mut digests = Vec::new();
    let mut note = |member: Option<&str>, _, _, chunk: Chunk| {
        digests.push(digest(member, &chunk));
        Ok(())
    };
    unpack::unpack(input, read_if_small(input), &mut note).ok().map(|()| digests)
}

/// The size is known from the walk, which saves the two system calls that would find it.
fn read_if_small(input: &Input) -> Option<Vec<u8>> {
    if !input.is_file
        || !input.parts.is_empty()
        || input.offset.is_some()
        || input.size >= CHUNK_BYTES as u64 / 4
    {
        return None;
    }
    let mut bytes = vec![0; input.size as usize + 1];
    let length = File::open(&input.path).and_then(|mut file| file.read(&mut bytes)).ok()?;
    bytes.truncate(length);
    (length as u64 == input.size).then_some(bytes)
}

/// Gathers small chunks into jobs that are worth handing to a thread.
struct Jobs<'a, 'scope, T, F> {
    queue: &'a Queue<'a, 'scope, Vec<(&'scope Input, Parsed<T>)>>,
    prepare: &'scope F,
    waiting: Vec<(&'scope Input, Parsed<T>, Option<Chunk>)>,
    weight: usize,
    /// How many chunks have been met, in all inputs.
    chunks: u64,
}

impl<'scope, T: Send + 'scope, F: Prepare<T>> Jobs<'_, 'scope, T, F> {
    fn add_input(&mut self, input: &'scope Input, small: Option<Vec<u8>>) -> Result<(), Stopped> {
        let mut earlier = input.known_chunks.iter();
        let outcome = unpack::unpack(input, small, &mut |member, is_first, progress, chunk| {
            let digest = digest(member, &chunk);
            let known = earlier.next().filter(|known| known.digest == digest);
            if known.is_none() {
                earlier = [].iter();
            }
            let parsed = ParsedChunk {
                member: member.map(Arc::from),
                is_first,
                digest,
                games: known.map_or(0, |known| known.games),
                ending: None,
                has_hole: false,
                progress,
                skip: None,
            };
            self.chunks += 1;
            let is_due = known.is_none() && input.shard.is_none_or(|shard| shard.has(self.chunks));
            self.add(input, Parsed::Chunk(parsed, Vec::new()), Some(chunk).filter(|_| is_due))
        });
        match outcome {
            Ok(()) => self.add(input, Parsed::End, None),
            Err(unpack::Halt::Unreadable(error)) => {
                self.add(input, Parsed::Unreadable(error), None)
            }
            Err(_) => Err(Stopped),
        }
    }

    fn add(
        &mut self,
        input: &'scope Input,
        parsed: Parsed<T>,
        chunk: Option<Chunk>,
    ) -> Result<(), Stopped> {
        self.weight += 64 + chunk.as_ref().map_or(0, Chunk::weight);
        self.waiting.push((input, parsed, chunk));
        if self.weight >= CHUNK_BYTES * 3 / 4 { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<(), Stopped> {
        let (waiting, prepare) = (std::mem::take(&mut self.waiting), self.prepare);
        self.queue.push(std::mem::take(&mut self.weight) / CHUNK_BYTES, move || {
            let read = |(input, mut parsed, chunk): (&'scope Input, Parsed<T>, Option<Chunk>)| {
                if let (Parsed::Chunk(about, found), Some(chunk)) = (&mut parsed, chunk) {
                    read_chunk(chunk, about, input, prepare, found);
                }
                (input, parsed)
            };
            waiting.into_iter().map(read).collect()
        })
    }
}

fn read_chunk<T>(
    chunk: Chunk,
    about: &mut ParsedChunk,
    input: &Input,
    prepare: &impl Prepare<T>,
    found: &mut Vec<Found<T>>,
) {
    let source = source_name(&input.path, about.member.as_deref());
    let prepare = |finding: Finding, file_type| {
        finding.map(|record| prepare(record, RecordOrigin { input, source: &source, file_type }))
    };
    let filter = input.filter.as_ref().filter(|_| input.may_skip_moves);
    let may_keep = filter.map(|filter| |tags: &Tags| filter.may_keep(tags));
    let is_wanted = may_keep.as_ref().map(|test| test as _);
    let (bytes, reading, was_utf16, is_torn, is_last) = match chunk {
        Chunk::Bundle(bundle, reading) => {
            found.reserve_exact(bundle.len());
            let keep =
                &mut |finding, file_type| about.add(prepare(finding, file_type), file_type, found);
            return bundle.read(reading, is_wanted, keep);
        }
        Chunk::Bytes { bytes, reading, was_utf16, is_torn, is_last, .. } => {
            (bytes, reading, was_utf16, is_torn, is_last)
        }
        Chunk::Verdict(finding) => {
            return about.add(finding.map(|never| match never {}), FileType::NONE, found);
        }
    };
    about.ending = is_last.then(|| match bytes.last() {
        _ if format::ends_game(&bytes) => Ending::Result,
        Some(b'\n' | b'\r') => Ending::LineEnd,
        _ => Ending::Other,
    });
    found.reserve_exact(1 + bytes.len() / USUAL_GAME_BYTES);
    let mut last: Option<(Finding, FileType)> = None;
    let mut keep = |(finding, file_type): (Finding, FileType)| {
        about.add(prepare(finding, file_type), file_type, found)
    };
    format::read_wanted(&bytes, reading, is_wanted, |finding, mut file_type| {
        if was_utf16 && file_type.encoding == "UTF-8" {
            file_type.encoding = "UTF-16";
        }
        if let Some(earlier) = last.replace((finding, file_type)) {
            keep(earlier);
        }
    });
    if let Some((mut finding, file_type)) = last {
        if let (Finding::Game(record, problems), true) = (&mut finding, is_torn) {
            let problem = Problem::new(ProblemKind::StopsInsideGame);
            record.0.damage.get_or_insert_with(|| Box::new(problem.clone()));
            problems.push(problem);
        }
        let is_text = matches!(file_type.format, "pgn" | "text" | "jsonl" | "dhtmlxq");
        keep((finding, file_type));
        about.has_hole = is_text
            && memchr::memchr(0, &bytes).is_some()
            && memmem::find(&bytes, &[0; 16]).is_some();
    }
}
