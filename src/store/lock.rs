//! Keeps writers out of each other's way for a whole run, not just for one transaction.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::Duration;

const PAUSE: Duration = Duration::from_millis(20);

/// A file that holds the writer's process id. The system lets go of it if the process dies.
pub(super) struct WriteLock {
    path: PathBuf,
    _file: File,
}

impl WriteLock {
    /// Takes the lock. If it must wait, it first tells `waiting` who holds it.
    pub fn take(path: PathBuf, waiting: &dyn Fn(Option<u32>)) -> io::Result<WriteLock> {
        let mut has_told = false;
        loop {
            if let Some(mut file) = claim(&path)? {
                // The id is only for the message, and another user's file may not take it.
                let _ = write!(file, "{:<10}", std::process::id());
                return Ok(WriteLock { path, _file: file });
            }
            if !has_told {
                waiting(fs::read_to_string(&path).ok().and_then(|id| id.trim().parse().ok()));
                has_told = true;
            }
            sleep(PAUSE);
        }
    }
}

/// The file, unless another writer has it.
#[cfg(unix)]
fn claim(path: &Path) -> io::Result<Option<File>> {
    use same_file::Handle;
    loop {
        let file = match File::options().write(true).create(true).truncate(false).open(path) {
            // Another user's file can be locked without being written.
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied && path.exists() => {
                match File::open(path) {
                    Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
                    file => file?,
                }
            }
            file => file?,
        };
        match file.try_lock() {
            Ok(()) => (),
            Err(fs::TryLockError::WouldBlock) => return Ok(None),
            Err(fs::TryLockError::Error(error)) => return Err(error),
        }
        // The writer before removes its file, and a lock on a removed file keeps nobody out.
        if Handle::from_path(path).ok() == Some(Handle::from_file(file.try_clone()?)?) {
            return Ok(Some(file));
        }
    }
}

/// A lock on Windows would keep others from reading the id, so the file is opened in a way that
/// shares only reading.
#[cfg(windows)]
fn claim(path: &Path) -> io::Result<Option<File>> {
    use std::os::windows::fs::OpenOptionsExt;
    use windows_sys::Win32::Foundation::ERROR_SHARING_VIOLATION;
    use windows_sys::Win32::Storage::FileSystem::{FILE_FLAG_DELETE_ON_CLOSE, FILE_SHARE_READ};
    let mut options = File::options();
    options.write(true).create(true).truncate(false);
    options.share_mode(FILE_SHARE_READ).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    let mut opened = options.open(path);
    // A file refuses everyone for the moment in which it is being deleted.
    if opened.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::PermissionDenied) {
        sleep(PAUSE);
        opened = options.open(path);
    }
    match opened {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION as i32) => Ok(None),
        opened => opened.map(Some),
    }
}

impl Drop for WriteLock {
    fn drop(&mut self) {
        // Windows deletes the file as it is closed.
        if cfg!(unix) {
            let _ = fs::remove_file(&self.path);
        }
    }
}
