//! Keeps dropped files beside the database, since they are its sources.
//!
//! A file goes to `1/PATH`, or to `2/PATH` and so on if another is there, so that it keeps its name,
//! which may be its game's only title. The files of a drop are held apart until all have come.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use axum::http::StatusCode;
use qiku::message;
use sanitize_filename::{Options, sanitize_with_options};
use tempfile::{NamedTempFile, TempPath};
use walkdir::WalkDir;

use super::at;
use crate::web::failure::Failure;

/// The most that one drop may hold.
pub const MAX_BYTES: u64 = 4 << 30;
pub const MAX_FILES: usize = 200_000;

pub struct Inbox {
    pub folder: PathBuf,
    /// Where files are until they are kept. It is never indexed.
    incoming: PathBuf,
    drops: Mutex<HashMap<String, Arrivals>>,
}

/// What has come of one drop.
#[derive(Default)]
struct Arrivals {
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

/// A relative path that stays inside a folder, and is legal on every system.
fn harmless(name: &str) -> PathBuf {
    let options = || Options { windows: true, truncate: true, replacement: "_" };
    let parts = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | ".."));
    let path: PathBuf = parts.map(|part| sanitize_with_options(part, options())).collect();
    if path.as_os_str().is_empty() { "_".into() } else { path }
}

/// Whether a file has all the bytes of another at its start.
fn begins_with(whole: &Path, start: &Path) -> io::Result<bool> {
    if whole.metadata()?.len() < start.metadata()?.len() {
        return Ok(false);
    }
    let (mut whole, mut start) = (File::open(whole)?, BufReader::new(File::open(start)?));
    let mut same_place = Vec::new();
    while let piece @ [_, ..] = start.fill_buf()? {
        same_place.resize(piece.len(), 0);
        whole.read_exact(&mut same_place)?;
        if same_place != piece {
            return Ok(false);
        }
        start.consume(same_place.len());
    }
    Ok(true)
}

impl Inbox {
    pub fn new(folder: PathBuf, incoming: PathBuf) -> Inbox {
        Inbox { folder, incoming, drops: Mutex::default() }
    }

    /// Deletes what an earlier server was still receiving when it stopped.
    pub fn sweep(&self) {
        let _ = fs::remove_dir_all(&self.incoming);
    }

    fn drops(&self) -> MutexGuard<'_, HashMap<String, Arrivals>> {
        self.drops.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn new_file(&self) -> qiku::Result<NamedTempFile> {
        let made = fs::create_dir_all(&self.incoming);
        made.and_then(|()| NamedTempFile::new_in(&self.incoming)).map_err(at(&self.incoming))
    }

    /// Fails if so many more bytes, in one more file, would make the drop too large.
    pub fn count(&self, drop: &str, bytes: u64) -> Result<(), Failure> {
        let mut drops = self.drops();
        let arrivals = drops.entry(drop.to_owned()).or_default();
        arrivals.bytes += bytes;
        check_limits(arrivals.bytes, arrivals.files.len() + 1)
    }

    pub fn add(&self, drop: &str, name: &str, file: TempPath) {
        self.drops().entry(drop.to_owned()).or_default().files.push((harmless(name), file));
    }

    pub fn discard(&self, drop: &str) {
        self.drops().remove(drop);
    }

    /// Moves the files of a drop into the folder. Says how many of them it had already.
    pub fn keep(&self, drop: &str) -> qiku::Result<u64> {
        let arrivals = self.drops().remove(drop).unwrap_or_default();
        let mut namesakes: HashMap<OsString, Vec<PathBuf>> = HashMap::new();
        for entry in WalkDir::new(&self.folder).min_depth(2).into_iter().flatten() {
            if entry.file_type().is_file() {
                namesakes.entry(entry.file_name().to_owned()).or_default().push(entry.into_path());
            }
        }
        let mut known = 0;
        for (path, file) in arrivals.files {
            let namesakes = path.file_name().and_then(|name| namesakes.get(name));
            let is_new = self.place(&path, file, namesakes.map_or(&[], Vec::as_slice));
            known += u64::from(!is_new.map_err(at(&self.folder.join(&path)))?);
        }
        Ok(known)
    }

    /// Keeps a file unless it is known, and says whether it was new.
    fn place(&self, path: &Path, file: TempPath, namesakes: &[PathBuf]) -> io::Result<bool> {
        // The same file may be dropped once by itself and once inside its folder.
        let may_be_same = |kept: &&PathBuf| {
            let inner = kept.iter().skip(self.folder.iter().count() + 1);
            kept.ends_with(path) || path.ends_with(inner.collect::<PathBuf>())
        };
        let earlier: Vec<&PathBuf> = namesakes.iter().filter(may_be_same).collect();
        for kept in &earlier {
            if begins_with(kept, &file)? {
                return Ok(false);
            }
        }
        for kept in earlier {
            // A file that has only grown takes its old self's place, once it is safely on disk.
            if begins_with(&file, kept)? {
                File::options().write(true).open(&file)?.sync_all()?;
                return Ok(file.persist(kept).map(|()| true)?);
            }
        }
        let mut layer = 1;
        loop {
            let place = self.folder.join(layer.to_string()).join(path);
            if !place.exists() && !place.ancestors().any(Path::is_file) {
                fs::create_dir_all(place.parent().unwrap_or(&self.folder))?;
                return Ok(file.persist_noclobber(place).map(|()| true)?);
            }
            layer += 1;
        }
    }
}
