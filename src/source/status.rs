//! Asks the system which file a path names and when it last changed, without reading the file.

use std::fs::Metadata;
use std::io;
use std::path::Path;
use std::time::{Duration, UNIX_EPOCH};

/// What is the same under each of a file's hard links.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FileId {
    pub device: i64,
    number: u64,
    pub has_links: bool,
}

impl FileId {
    pub fn of(path: &Path) -> Option<FileId> {
        Status::of(path).ok()?.identity
    }
}

pub(super) struct Status {
    pub metadata: Metadata,
    pub identity: Option<FileId>,
    /// When the system last changed the file. Programs that set the time of modification back
    /// leave this one alone.
    changed: Duration,
}

impl Status {
    #[cfg(unix)]
    pub fn of(path: &Path) -> io::Result<Status> {
        use std::os::unix::fs::MetadataExt;
        let metadata = path.metadata()?;
        let (device, number) = (metadata.dev() as i64, metadata.ino());
        let identity = Some(FileId { device, number, has_links: metadata.nlink() > 1 });
        let changed = Duration::new(metadata.ctime().max(0) as u64, metadata.ctime_nsec() as u32);
        Ok(Status { metadata, identity, changed })
    }

    #[cfg(windows)]
    pub fn of(path: &Path) -> io::Result<Status> {
        use std::os::windows::fs::OpenOptionsExt;
        use windows_sys::Win32::Storage::FileSystem::FILE_FLAG_BACKUP_SEMANTICS;
        // Asking for no access wakes no virus scanner, and fetches nothing from a cloud folder.
        // The flag lets a folder be opened.
        let file = std::fs::File::options()
            .access_mode(0)
            .custom_flags(FILE_FLAG_BACKUP_SEMANTICS)
            .open(path)?;
        let identity = winapi_util::file::information(&file).ok().map(|file| FileId {
            device: file.volume_serial_number() as i64,
            number: file.file_index(),
            has_links: file.number_of_links() > 1,
        });
        Ok(Status { metadata: file.metadata()?, identity, changed: change_time(&file) })
    }

    /// A number that differs once the file has changed.
    pub fn stamp(&self, now: Duration) -> i64 {
        /// FAT keeps times to two seconds.
        const TICK: Duration = Duration::from_secs(2);
        let modified = self.metadata.modified().ok();
        let modified = modified.and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        let times = [modified.unwrap_or_default(), self.changed];
        // A file that was only just written can change again and keep its time, so it must be
        // looked at once more.
        let is_unsteady = times.iter().any(|time| time.abs_diff(now) < TICK);
        let times = times.into_iter().chain(is_unsteady.then_some(now));
        times.fold(0i64, |sum, time| sum.wrapping_add(time.as_nanos() as i64))
    }
}

/// Zero on a disk that keeps no such time.
#[cfg(windows)]
fn change_time(file: &std::fs::File) -> Duration {
    use std::os::windows::io::AsRawHandle;
    use windows_sys::Win32::Storage::FileSystem::{
        FILE_BASIC_INFO, FileBasicInfo, GetFileInformationByHandleEx,
    };
    /// Windows counts in tenths of a microsecond from the year 1601.
    const TICKS_TO_1970: i64 = 116_444_736_000_000_000;
    let mut times = FILE_BASIC_INFO::default();
    // SAFETY: the handle is open, and the buffer has the type and size that this class asks for.
    unsafe {
        let (buffer, size) = ((&raw mut times).cast(), size_of::<FILE_BASIC_INFO>() as u32);
        GetFileInformationByHandleEx(file.as_raw_handle(), FileBasicInfo, buffer, size)
    };
    Duration::from_micros(times.ChangeTime.saturating_sub(TICKS_TO_1970).max(0) as u64 / 10)
}
