//! The files that some paths stand for: each once, by its canonical path, in sorted order.

use std::fs::{self, Metadata};
use std::io;
use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};
use std::time::UNIX_EPOCH;

use encoding_rs::Encoding;
use rayon::prelude::*;
use walkdir::WalkDir;

use crate::format;

/// A file or a stream to read.
#[derive(Clone, Debug, Default)]
pub struct Input {
    /// Canonical, or `-` for standard input.
    pub path: PathBuf,
    /// A stream can be read only once, and has no size or time.
    pub is_file: bool,
    pub size: u64,
    /// Nanoseconds since 1970.
    pub modified: i64,
    /// Overrides the guess.
    pub encoding: Option<&'static Encoding>,
    /// The digests of pieces read before. Those that still come first are not read again.
    pub known_pieces: Vec<u64>,
}

/// What a walk found.
#[derive(Debug, Default)]
pub struct Inputs {
    pub inputs: Vec<Input>,
    /// The canonical form of each path given, and of each that a link leads out to.
    pub roots: Vec<PathBuf>,
    pub unreadable: Vec<(PathBuf, io::Error)>,
}

/// A file, or a member of it, as text. Names that are not UTF-8 are read as GBK.
pub fn source_name(path: &Path, member: Option<&str>) -> String {
    let mut name = path.to_str().map(str::to_owned).unwrap_or_else(|| {
        let names = path
            .as_os_str()
            .as_encoded_bytes()
            .split(|&byte| byte == MAIN_SEPARATOR_STR.as_bytes()[0]);
        names.map(format::sniff_name).collect::<Vec<_>>().join(MAIN_SEPARATOR_STR)
    });
    name.extend(member.into_iter().flat_map(|member| ["/", member]));
    name
}

/// What makes a file with several hard links the same under each of its names.
#[cfg(unix)]
fn shared_identity(metadata: &Metadata) -> Option<(u64, u64)> {
    use std::os::unix::fs::MetadataExt;
    (metadata.nlink() > 1).then(|| (metadata.dev(), metadata.ino()))
}

#[cfg(not(unix))]
fn shared_identity(_: &Metadata) -> Option<(u64, u64)> {
    None
}

impl Inputs {
    /// Walks the paths, following links. Files for which `is_wanted` is false are left out.
    pub fn find(paths: &[PathBuf], is_wanted: impl Fn(&Path) -> bool) -> Inputs {
        let mut found = Inputs::default();
        let mut streams = Vec::new();
        for path in paths {
            let is_stream = path.as_os_str() == "-"
                || fs::metadata(path).is_ok_and(|m| !m.is_file() && !m.is_dir());
            match dunce::canonicalize(path) {
                _ if is_stream => streams.push(Input { path: path.clone(), ..Input::default() }),
                Ok(root) => found.roots.push(root),
                Err(error) => found.unreadable.push((path.clone(), error)),
            }
        }
        let mut files = found.walk();
        files.retain(|path| is_wanted(path));
        files.par_sort_unstable_by(|one, other| one.as_os_str().cmp(other.as_os_str()));
        files.dedup_by(|one, other| one.as_os_str() == other.as_os_str());

        let described: Vec<_> = files.into_par_iter().with_min_len(256).map(describe).collect();
        let mut linked = foldhash::HashSet::default();
        for file in described {
            match file {
                Ok((input, identity))
                    if identity.is_none_or(|identity| linked.insert(identity)) =>
                {
                    found.inputs.push(input)
                }
                Ok(_) => (),
                Err(failure) => found.unreadable.push(failure),
            }
        }
        streams.dedup_by(|one, other| one.path == other.path);
        found.inputs.append(&mut streams);
        found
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
                        pending.extend(dunce::canonicalize(entry.path()));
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

type Described = (Input, Option<(u64, u64)>);

fn describe(path: PathBuf) -> Result<Described, (PathBuf, io::Error)> {
    let metadata = match fs::metadata(&path) {
        Ok(metadata) => metadata,
        Err(error) => return Err((path, error)),
    };
    let age = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    let modified = age.map_or(0, |age| age.as_nanos() as i64);
    let input = Input { path, is_file: true, size: metadata.len(), modified, ..Input::default() };
    Ok((input, shared_identity(&metadata)))
}
