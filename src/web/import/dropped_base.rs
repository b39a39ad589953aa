//! Keeps a dropped base of ChessBase or Scid. Its files can be read only while they lie together,
//! so they are compared with earlier drops, and moved, as one.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::{TempDir, TempPath};

use super::earlier_files::{EarlierFiles, Relation, games_in, hash_of_bytes};
use super::inbox::NumberedFolders;
use crate::source::files_of_base;

/// The files of one base, under their own names in a temporary folder.
pub struct DroppedBase {
    folder: TempDir,
    /// Their paths within the drop. The first stands for the base.
    paths: Vec<PathBuf>,
}

fn move_into(folder: &Path, file: &Path) -> io::Result<()> {
    fs::rename(file, folder.join(file.file_name().unwrap_or_default()))
}

impl DroppedBase {
    pub fn gather(files: Vec<(PathBuf, TempPath)>, incoming: &Path) -> io::Result<DroppedBase> {
        let mut base = DroppedBase { folder: TempDir::new_in(incoming)?, paths: Vec::new() };
        for (path, file) in files {
            file.persist(base.file(&path))?;
            base.paths.push(path);
        }
        base.paths.dedup();
        Ok(base)
    }

    fn file(&self, path: &Path) -> PathBuf {
        self.folder.path().join(path.file_name().unwrap_or_default())
    }

    /// Takes the parts that were not dropped from an earlier drop that has the same index.
    fn complete_from(&mut self, old_files: &[PathBuf]) -> io::Result<()> {
        let Some(old_index) = old_files.first() else { return Ok(()) };
        if hash_of_bytes(old_index, u64::MAX)?
            != hash_of_bytes(&self.file(&self.paths[0]), u64::MAX)?
        {
            return Ok(());
        }
        let extension = |path: &PathBuf| path.extension().map(OsStr::to_ascii_lowercase);
        for old in old_files {
            if !self.paths.iter().any(|path| extension(path) == extension(old)) {
                fs::copy(old, self.file(old))?;
                self.paths.push(self.paths[0].with_file_name(old.file_name().unwrap_or_default()));
            }
        }
        Ok(())
    }

    /// Moves the base to its place, or gives the earlier one that has all of its games.
    pub fn keep(
        mut self,
        earlier: &mut EarlierFiles,
        kept_folders: &mut NumberedFolders<'_>,
        replaced: &mut NumberedFolders<'_>,
    ) -> io::Result<Option<PathBuf>> {
        let head = self.file(&self.paths[0]);
        let folder = match earlier.compare(&self.paths[0], &head)? {
            Relation::Unrelated => kept_folders.free_folder(&self.paths)?,
            // An index can be the same while the names or the notes differ, or were missing.
            Relation::Known(kept) | Relation::Newer { kept, .. } => {
                let old_files = files_of_base(&kept);
                self.complete_from(&old_files)?;
                let (games, kept_games) = (games_in(&head), games_in(&kept));
                if games.is_subset(&kept_games) {
                    return Ok(Some(kept));
                }
                for path in &self.paths {
                    File::options().write(true).open(self.file(path))?.sync_all()?;
                }
                if kept_games.is_subset(&games) {
                    old_files.iter().try_for_each(fs::remove_file)?;
                } else {
                    let folder = replaced.free_folder(&self.paths)?;
                    old_files.iter().try_for_each(|file| move_into(&folder, file))?;
                }
                kept.with_file_name("")
            }
        };
        self.paths.iter().try_for_each(|path| move_into(&folder, &self.file(path)))?;
        Ok(None)
    }
}
