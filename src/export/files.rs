//! Files that appear only once they are complete, and never in the place of a database.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::error::{Error, Refusal, Result};
use crate::paths::{canonical, is_device};

/// What to do if there is already a file at the path. A database is never replaced.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum IfExists {
    /// Fail, and leave the file.
    #[default]
    Refuse,
    /// Replace it, once the new file is complete.
    Replace,
}

impl IfExists {
    /// What `--force` asks for.
    pub(crate) fn forced(force: bool) -> IfExists {
        if force { IfExists::Replace } else { IfExists::Refuse }
    }
}

/// Whether a file is SQLite's, and not an OBK book, which is one too.
fn is_database(path: &Path) -> bool {
    const FIRST_PAGE: u64 = 4096;
    let mut head = Vec::new();
    let is_read = File::open(path).and_then(|file| file.take(FIRST_PAGE).read_to_end(&mut head));
    let is_book = || memchr::memmem::find(&head, b"CREATE TABLE bhobk").is_some();
    is_read.is_ok() && head.starts_with(b"SQLite format 3\0") && !is_book()
}

/// Refuses to replace a database at all, and any other file without `force`.
pub(super) fn check_free(
    path: &Path,
    force: bool,
    is_protected: &dyn Fn(&Path) -> bool,
) -> Result<()> {
    if is_protected(path) || is_database(path) {
        Err(Refusal::Protected(path.to_owned()).into())
    } else if !force && path.symlink_metadata().is_ok() {
        Err(Refusal::Exists(path.to_owned()).into())
    } else {
        Ok(())
    }
}

/// The canonical form of a path that need not exist yet, and its folder.
pub(super) fn locate(path: &Path) -> Result<(PathBuf, PathBuf)> {
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let in_folder =
        |_| canonical(folder).map(|folder| folder.join(path.file_name().unwrap_or_default()));
    let target = canonical(path).or_else(in_folder).map_err(Error::at(folder))?;
    Ok((target.parent().unwrap_or(folder).to_owned(), target))
}

pub(super) fn staging(folder: &Path) -> Result<tempfile::TempDir> {
    tempfile::Builder::new().prefix(".qiku-").tempdir_in(folder).map_err(Error::at(folder))
}

/// Has `write` make a file under another name, and then moves that to `path`.
pub(super) fn replace_file<T>(
    path: &Path,
    force: bool,
    is_protected: &dyn Fn(&Path) -> bool,
    write: impl FnOnce(&Path) -> Result<T>,
) -> Result<T> {
    let (folder, target) = locate(path)?;
    if is_device(path) || target.metadata().is_ok_and(|old| !old.is_file()) {
        return Err(Refusal::NotAFile(path.to_owned()).into());
    }
    check_free(&target, force, is_protected)?;
    let staging = staging(&folder)?;
    let staged = staging.path().join("export");
    let written = write(&staged)?;
    if let Ok(old) = target.metadata() {
        // The old file goes only once the new one is safely on the disk.
        let file = File::options().write(true).open(&staged).map_err(Error::at(path))?;
        file.set_permissions(old.permissions())
            .and_then(|()| file.sync_all())
            .map_err(Error::at(path))?;
    }
    check_free(&target, force, is_protected)?;
    fs::rename(staged, target).map_err(Error::at(path)).map(|()| written)
}

/// Writes a file as exports are written: whole or not at all, and never over a database.
pub fn save(bytes: &[u8], path: &Path, if_exists: IfExists) -> Result<()> {
    replace_file(path, if_exists == IfExists::Replace, &|_| false, |staged| {
        fs::write(staged, bytes).map_err(Error::at(path))
    })
}
