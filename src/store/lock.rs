//! Keeps writers out of each other's way for a whole run, not just for one transaction.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Write};
use std::path::PathBuf;

use same_file::Handle;

/// A locked file that holds the writer's process id. The system unlocks it if the process dies.
pub(super) struct WriteLock {
    path: PathBuf,
    _file: File,
}

impl WriteLock {
    /// Takes the lock. If it must wait, it first tells `waiting` who holds it.
    pub fn take(path: PathBuf, waiting: &dyn Fn(Option<u32>)) -> io::Result<WriteLock> {
        loop {
            let mut file =
                OpenOptions::new().write(true).create(true).truncate(false).open(&path)?;
            match file.try_lock() {
                Ok(()) => (),
                Err(TryLockError::WouldBlock) => {
                    waiting(
                        fs::read_to_string(&path)
                            .ok()
                            .and_then(|process| process.trim().parse().ok()),
                    );
                    file.lock()?;
                }
                Err(TryLockError::Error(error)) => return Err(error),
            }
            // The writer before removes its file, and a lock on a removed file keeps nobody out.
            if Handle::from_path(&path).ok() == Some(Handle::from_file(file.try_clone()?)?) {
                write!(file, "{:<10}", std::process::id())?;
                return Ok(WriteLock { path, _file: file });
            }
        }
    }
}

impl Drop for WriteLock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
