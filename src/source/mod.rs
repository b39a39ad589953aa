//! Paths, archives and streams to records, in parallel and in order.
//!
//! One thread opens the inputs and cuts them into pieces at the starts of games. Rayon's threads
//! read the pieces, and the caller gets them back in order. Where the cuts fall depends only on
//! the bytes, so results never depend on the number of threads.

mod chunks;
mod inputs;
mod streams;
mod unpack;
mod utf16;

use std::fs::File;
use std::io::{self, Read};

use rayon::prelude::*;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

pub use inputs::{Input, Inputs, source_name};

use self::chunks::{CHUNK_BYTES, Chunk};
use crate::format::{self, FileType, Finding};
use crate::parallel::{self, Queue, Stopped};
use crate::record::{Problem, ProblemKind, Record};

/// How many chunks may be read ahead: enough to go on while a batch is being committed.
const READ_AHEAD: usize = 128;
/// How many small files are opened at once.
const FILES_AT_ONCE: usize = 256;

/// What reading the inputs gives, in order. Each input ends in `End` or `Unreadable`.
#[derive(Debug)]
pub enum Event<T> {
    Piece(Piece<T>),
    End,
    Unreadable(io::Error),
}

/// A small file, a small member of an archive, or a run of games from a large one.
#[derive(Debug)]
pub struct Piece<T> {
    /// The path inside the archive.
    pub member: Option<String>,
    /// Whether the piece is the first of its file or member.
    pub is_first: bool,
    /// A hash of the member's name and the piece's bytes.
    pub digest: u64,
    /// How many bytes of the input have been read.
    pub progress: u64,
    /// Empty if the piece was known and was not read again.
    pub findings: Vec<(Finding<T>, FileType)>,
}

/// Follows how many bytes of the inputs have been read.
pub struct Gauge {
    finished: u64,
    total: u64,
}

impl Gauge {
    pub fn new(inputs: &[Input]) -> Gauge {
        Gauge { finished: 0, total: inputs.iter().map(|input| input.size).sum() }
    }

    /// The bytes read once this event has come, and the total.
    pub fn advance<T>(&mut self, input: &Input, event: &Event<T>) -> (u64, u64) {
        if let Event::Piece(piece) = event {
            return (self.finished + piece.progress, self.total);
        }
        self.finished += input.size;
        (self.finished, self.total)
    }
}

/// Reads every input. `prepare` runs on all threads, and `consume` on this one.
pub fn read<T: Send, E>(
    inputs: &[Input],
    prepare: impl Fn(Record) -> T + Sync,
    mut consume: impl FnMut(&Input, Event<T>) -> Result<(), E>,
) -> Result<(), E> {
    let prepare = &prepare;
    let mut current = 0;
    parallel::in_order(
        READ_AHEAD.max(rayon::current_num_threads() * 4),
        |queue| {
            let mut jobs = Jobs { queue, prepare, waiting: Vec::new(), weight: 0 };
            for inputs in inputs.chunks(FILES_AT_ONCE) {
                let small: Vec<_> = inputs.par_iter().with_min_len(64).map(read_if_small).collect();
                inputs
                    .iter()
                    .zip(small)
                    .try_for_each(|(input, bytes)| jobs.add_input(input, bytes))?;
            }
            jobs.flush()
        },
        |events: Vec<Event<T>>| {
            events.into_iter().try_for_each(|event| {
                let input = &inputs[current];
                current += usize::from(!matches!(event, Event::Piece(_)));
                consume(input, event)
            })
        },
    )
}

/// The size is known from the walk, which saves the two system calls that would find it.
fn read_if_small(input: &Input) -> Option<Vec<u8>> {
    if !input.is_file || input.size >= CHUNK_BYTES as u64 / 4 {
        return None;
    }
    let mut bytes = vec![0; input.size as usize + 1];
    let length = File::open(&input.path).and_then(|mut file| file.read(&mut bytes)).ok()?;
    bytes.truncate(length);
    (length as u64 == input.size).then_some(bytes)
}

/// Gathers small pieces into jobs that are worth handing to a thread.
struct Jobs<'a, 'scope, T, F> {
    queue: &'a Queue<'a, 'scope, Vec<Event<T>>>,
    prepare: &'scope F,
    waiting: Vec<(Event<T>, Option<Chunk>)>,
    weight: usize,
}

impl<'scope, T: Send + 'scope, F: Fn(Record) -> T + Sync> Jobs<'_, 'scope, T, F> {
    fn add_input(&mut self, input: &Input, small: Option<Vec<u8>>) -> Result<(), Stopped> {
        let mut known = input.known_pieces.iter();
        let outcome = unpack::unpack(input, small, &mut |member, is_first, progress, chunk| {
            let seed = member.map_or(0, |name| xxh3_64(name.as_bytes()));
            let digest = xxh3_64_with_seed(&chunk.identity(), seed);
            let is_known = known.next() == Some(&digest);
            if !is_known {
                known = [].iter();
            }
            let piece = Piece {
                member: member.map(str::to_owned),
                is_first,
                digest,
                progress,
                findings: Vec::new(),
            };
            self.add(Event::Piece(piece), Some(chunk).filter(|_| !is_known))
        });
        match outcome {
            Ok(()) => self.add(Event::End, None),
            Err(unpack::Halt::Unreadable(error)) => self.add(Event::Unreadable(error), None),
            Err(_) => Err(Stopped),
        }
    }

    fn add(&mut self, event: Event<T>, chunk: Option<Chunk>) -> Result<(), Stopped> {
        self.weight += 64 + chunk.as_ref().map_or(0, Chunk::weight);
        self.waiting.push((event, chunk));
        if self.weight >= CHUNK_BYTES * 3 / 4 { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<(), Stopped> {
        let (waiting, prepare) = (std::mem::take(&mut self.waiting), self.prepare);
        self.queue.push(std::mem::take(&mut self.weight) / CHUNK_BYTES, move || {
            let read = |(mut event, chunk): (Event<T>, Option<Chunk>)| {
                if let (Event::Piece(piece), Some(chunk)) = (&mut event, chunk) {
                    piece.findings = findings(chunk, prepare);
                }
                event
            };
            waiting.into_iter().map(read).collect()
        })
    }
}

fn findings<T>(chunk: Chunk, prepare: impl Fn(Record) -> T) -> Vec<(Finding<T>, FileType)> {
    let (bytes, reading, was_utf16, is_torn, is_last) = match chunk {
        Chunk::Bytes { bytes, reading, was_utf16, is_torn, is_last, .. } => {
            (bytes, reading, was_utf16, is_torn, is_last)
        }
        Chunk::Verdict(finding) => {
            return vec![(finding.map(|never| match never {}), FileType::NONE)];
        }
    };
    let is_torn = is_torn && is_last;
    let mut findings = Vec::new();
    let mut torn: Option<(Finding, FileType)> = None;
    format::read(&bytes, reading, |finding, mut file_type| {
        if was_utf16 && file_type.encoding == "UTF-8" {
            file_type.encoding = "UTF-16";
        }
        let whole =
            if is_torn { torn.replace((finding, file_type)) } else { Some((finding, file_type)) };
        findings.extend(whole.map(|(finding, file_type)| (finding.map(&prepare), file_type)));
    });
    if let Some((mut finding, file_type)) = torn {
        if let Finding::Game(record, problems) = &mut finding {
            let problem = Problem::new(ProblemKind::StopsInsideGame);
            record.0.damage.get_or_insert_with(|| Box::new(problem.clone()));
            problems.push(problem);
        }
        findings.push((finding.map(&prepare), file_type));
    }
    findings
}
