//! Lists the files under some paths: each once, by its canonical path, in sorted order. The files
//! of a ChessBase or Scid base are listed as one.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};
use std::{fs, io};

use encoding_rs::Encoding;
use rayon::prelude::*;
use walkdir::WalkDir;

use super::bases::LooseBases;
use super::status::{FileId, Status};
use crate::parallel;
use crate::paths::canonical;
use crate::record::{Record, Tags};

/// A file or a stream to read.
#[derive(Clone, Default)]
pub struct Input {
    /// Canonical, or `-` for standard input.
    pub path: PathBuf,
    /// A stream can be read only once, and has no size or time.
    pub is_file: bool,
    /// For a base, that of all its parts. So is `modified`.
    pub size: u64,
    /// Changes whenever the file does.
    pub modified: i64,
    /// The disk that it is on, and its number there.
    pub identity: Option<FileId>,
    /// Its other names among the paths given.
    pub links: Vec<PathBuf>,
    /// If the file stands for a base, those of the base's files that are read.
    pub parts: Vec<PathBuf>,
    /// If only `size` bytes of the file's text are read, where they start.
    pub offset: Option<u64>,
    /// If only some of the chunks are parsed, which.
    pub shard: Option<super::Shard>,
    /// Overrides the guess.
    pub encoding: Option<&'static Encoding>,
    /// The chunks read before. Those that still come first are not parsed again.
    pub known_chunks: Vec<KnownChunk>,
    /// Which of its games are wanted, if not all.
    pub filter: Option<Arc<dyn GameFilter>>,
    /// A game that its tags rule out need not be read.
    pub may_skip_moves: bool,
}

/// Tells the wanted games from the rest.
pub trait GameFilter: Send + Sync {
    /// False only if no game with these tags is wanted, whatever its moves.
    fn may_keep(&self, tags: &Tags) -> bool;

    fn keeps(&self, record: &Record, source: &str) -> bool;
}

/// A chunk as it was when last read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KnownChunk {
    pub digest: u64,
    /// How many games it holds, rejected ones included.
    pub games: u32,
}

/// What a walk found.
#[derive(Default)]
pub struct Inputs {
    pub inputs: Vec<Input>,
    /// The canonical form of each path given, and of each that a link leads out to.
    pub roots: Vec<PathBuf>,
    pub unreadable: Vec<(PathBuf, io::Error)>,
}

impl Inputs {
    /// Walks the paths, following links. Files for which `is_wanted` is false are left out.
    pub fn find(paths: &[PathBuf], is_wanted: impl Fn(&Path) -> bool) -> Inputs {
        let mut found = Inputs::default();
        let mut streams = Vec::new();
        for path in paths {
            let is_stream = path.as_os_str() == "-"
                || fs::metadata(path).is_ok_and(|m| !m.is_file() && !m.is_dir());
            match canonical(path) {
                _ if is_stream => streams.push(Input { path: path.clone(), ..Input::default() }),
                Ok(root) => found.roots.push(root),
                Err(error) => found.unreadable.push((path.clone(), error)),
            }
        }
        let mut files = found.walk();
        files.retain(|path| is_wanted(path));
        let bases = found.replace_parts(&mut files);
        files.par_sort_unstable_by(|one, other| one.as_os_str().cmp(other.as_os_str()));
        files.dedup_by(|one, other| one.as_os_str() == other.as_os_str());

        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        let described = parallel::map_files(files, |path| {
            let parts = bases.parts(&path);
            describe(path, parts, now)
        });
        let mut linked = foldhash::HashMap::default();
        for file in described {
            match file {
                Ok(input) => {
                    let next = found.inputs.len();
                    let shared = input.identity.filter(|identity| identity.has_links);
                    match shared.map_or(next, |identity| *linked.entry(identity).or_insert(next)) {
                        first if first < next => found.inputs[first].links.push(input.path),
                        _ => found.inputs.push(input),
                    }
                }
                Err(failure) => found.unreadable.push(failure),
            }
        }
        streams.dedup_by(|one, other| one.path == other.path);
        found.inputs.append(&mut streams);
        found
    }

    /// Replaces each part of a base by the file that stands for the base, even if that was not among
    /// the paths given.
    fn replace_parts(&mut self, files: &mut [PathBuf]) -> LooseBases {
        let mut bases = LooseBases::default();
        for file in files.iter_mut().chain(&mut self.roots) {
            if let Some(head) = bases.head_of(file) {
                file.clone_from(head);
            }
        }
        bases
    }

    /// A link's target is walked as a root of its own and only once, so loops end.
    fn walk(&mut self) -> Vec<PathBuf> {
        let mut files = Vec::new();
        let mut pending = std::mem::take(&mut self.roots);
        let mut walked = foldhash::HashSet::<PathBuf>::default();
        while let Some(root) = pending.pop() {
            if root.ancestors().any(|folder| walked.contains(folder)) {
                continue;
            }
            for entry in WalkDir::new(&root) {
                match entry {
                    Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
                    // A link that leads nowhere has no games behind it.
                    Ok(entry) if entry.path_is_symlink() => {
                        pending.extend(canonical(entry.path()));
                    }
                    Ok(_) => (),
                    Err(error) => {
                        let path = error.path().unwrap_or(&root).to_owned();
                        self.unreadable.extend(error.into_io_error().map(|cause| (path, cause)));
                    }
                }
            }
            self.roots.push(root.clone());
            walked.insert(root);
        }
        files
    }
}

fn describe(
    path: PathBuf,
    parts: Vec<PathBuf>,
    now: Duration,
) -> Result<Input, (PathBuf, io::Error)> {
    let status = |path: &PathBuf| Status::of(path).map_err(|error| (path.clone(), error));
    let file = status(&path)?;
    let (mut size, mut modified) = (file.metadata.len(), file.stamp(now));
    for part in parts.iter().filter(|&part| *part != path) {
        let part = status(part)?;
        size += part.metadata.len();
        modified = modified.rotate_left(7) ^ part.stamp(now);
    }
    Ok(Input {
        path,
        is_file: true,
        size,
        modified,
        identity: file.identity,
        parts,
        ..Input::default()
    })
}
