//! Keeps dropped files beside the database, since they are its sources.
//!
//! A file goes to `1/PATH`, or to `2/PATH` and so on if another is there, so that it keeps its name,
//! which may be its game's only title. The files of a drop are held apart until all have come.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::message;
use axum::http::StatusCode;
use tempfile::{NamedTempFile, TempPath};
use walkdir::WalkDir;

use super::at;
use super::dropped_base::DroppedBase;
use super::earlier_files::{EarlierFiles, Relation};
use crate::web::failure::Failure;

/// The most that one drop may hold.
pub const MAX_BYTES: u64 = 4 << 30;
pub const MAX_FILES: usize = 200_000;

/// With the folder in front, a longer path might be more than the system takes.
const MAX_PATH_BYTES: usize = 700;

pub struct Inbox {
    pub folder: PathBuf,
    /// Where files are until they are kept. It is never indexed.
    incoming: PathBuf,
    /// Where a file goes that a newer version has replaced, if it has games that the newer lacks.
    replaced: PathBuf,
    drops: Mutex<HashMap<String, ReceivedFiles>>,
}

/// The files of one drop that have been uploaded so far.
#[derive(Default)]
struct ReceivedFiles {
    files: Vec<(PathBuf, TempPath)>,
    bytes: u64,
}

pub fn check_limits(bytes: u64, files: usize) -> Result<(), Failure> {
    if bytes <= MAX_BYTES && files <= MAX_FILES {
        return Ok(());
    }
    let message = message!("serve-large-drop", gigabytes = MAX_BYTES >> 30, files = MAX_FILES);
    Err(Failure::new(StatusCode::PAYLOAD_TOO_LARGE, message))
}

/// A relative path that stays inside a folder, and is legal on every system. One that is too long
/// loses its outer folders.
fn safe_relative_path(name: &str) -> PathBuf {
    let parts = name.rsplit(['/', '\\']).filter(|part| !matches!(*part, "" | "." | ".."));
    let mut bytes = 0;
    let fits = |part: &String| {
        bytes += part.len() + 1;
        bytes <= MAX_PATH_BYTES
    };
    let parts: Vec<String> = parts.map(crate::safe_name).take_while(fits).collect();
    if parts.is_empty() { "_".into() } else { parts.iter().rev().collect() }
}

/// Finds each file a place in the first of the folders `1`, `2` and so on that has room for its path.
pub struct NumberedFolders<'a> {
    folder: &'a Path,
    /// For each path, the highest folder number that is known to be taken.
    taken: HashMap<PathBuf, u32>,
}

impl<'a> NumberedFolders<'a> {
    fn new(folder: &'a Path) -> NumberedFolders<'a> {
        NumberedFolders { folder, taken: HashMap::new() }
    }

    /// A path at which nothing is yet, in a folder that exists.
    fn free_place(&mut self, path: &Path) -> io::Result<PathBuf> {
        Ok(self.free_folder(&[path.to_owned()])?.join(path.file_name().unwrap_or_default()))
    }

    /// A folder that exists, and has room for some files that belong in one folder.
    pub fn free_folder(&mut self, paths: &[PathBuf]) -> io::Result<PathBuf> {
        let number = self.taken.entry(paths[0].clone()).or_default();
        loop {
            *number += 1;
            let root = self.folder.join(number.to_string());
            let is_free = |place: PathBuf| !place.exists() && !place.ancestors().any(Path::is_file);
            if paths.iter().all(|path| is_free(root.join(path))) {
                let folder = root.join(&paths[0]).with_file_name("");
                return fs::create_dir_all(&folder).map(|()| folder);
            }
        }
    }
}

impl Inbox {
    /// `own` is the page's folder.
    pub fn new(folder: PathBuf, own: &Path) -> Inbox {
        Inbox {
            folder,
            incoming: own.join("incoming"),
            replaced: own.join("replaced"),
            drops: Mutex::default(),
        }
    }

    /// Deletes what an earlier server was still receiving when it stopped.
    pub fn delete_partial_uploads(&self) {
        let _ = fs::remove_dir_all(&self.incoming);
    }

    fn drops(&self) -> MutexGuard<'_, HashMap<String, ReceivedFiles>> {
        self.drops.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn new_file(&self) -> crate::Result<NamedTempFile> {
        let made = fs::create_dir_all(&self.incoming);
        made.and_then(|()| NamedTempFile::new_in(&self.incoming)).map_err(at(&self.incoming))
    }

    /// Fails if so many more bytes, in one more file, would make the drop too large.
    pub fn count(&self, drop: &str, bytes: u64) -> Result<(), Failure> {
        let mut drops = self.drops();
        let received = drops.entry(drop.to_owned()).or_default();
        received.bytes += bytes;
        check_limits(received.bytes, received.files.len() + 1)
    }

    pub fn add(&self, drop: &str, name: &str, file: TempPath) {
        self.drops()
            .entry(drop.to_owned())
            .or_default()
            .files
            .push((safe_relative_path(name), file));
    }

    pub fn discard(&self, drop: &str) {
        self.drops().remove(drop);
    }

    /// Moves the files of a drop into the folder. Gives those of them that it had already.
    pub fn keep(&self, drop: &str) -> crate::Result<Vec<PathBuf>> {
        let received = self.drops().remove(drop).unwrap_or_default();
        let mut earlier_files = EarlierFiles::default();
        let walk = WalkDir::new(&self.folder).min_depth(2).into_iter().flatten();
        for kept in walk.filter(|entry| entry.file_type().is_file()) {
            let inner = kept.path().iter().skip(self.folder.iter().count() + 1);
            earlier_files.add(&inner.collect::<PathBuf>(), kept.path());
        }
        let (mut kept_folders, mut replaced) =
            (NumberedFolders::new(&self.folder), NumberedFolders::new(&self.replaced));
        let mut known = Vec::new();
        for mut set in crate::source::file_sets(received.files, |(path, _)| path) {
            if set.len() > 1 {
                let name = self.folder.join(&set[0].0);
                let base = DroppedBase::gather(set, &self.incoming);
                let kept = base.and_then(|base| {
                    base.keep(&mut earlier_files, &mut kept_folders, &mut replaced)
                });
                known.extend(kept.map_err(at(&name))?);
                continue;
            }
            let Some((path, file)) = set.pop() else { continue };
            let place = || {
                match earlier_files.compare(&path, &file)? {
                    Relation::Known(kept) => known.push(kept),
                    Relation::Newer { kept, lacks_games } => {
                        File::options().write(true).open(&file)?.sync_all()?;
                        if lacks_games {
                            fs::rename(&kept, replaced.free_place(&path)?)?;
                        }
                        file.persist(kept)?;
                    }
                    Relation::Unrelated => {
                        file.persist_noclobber(kept_folders.free_place(&path)?)?
                    }
                }
                io::Result::Ok(())
            };
            place().map_err(at(&self.folder.join(&path)))?;
        }
        Ok(known)
    }
}
