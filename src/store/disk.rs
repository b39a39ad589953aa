//! What must be known of the disk that a database is on.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// The path of a file that SQLite or qiku keeps beside a database.
pub(super) fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// SQLite's write-ahead log, and the memory that its users share.
pub(super) fn log_files(path: &Path) -> [PathBuf; 2] {
    ["-wal", "-shm"].map(|suffix| beside(path, suffix))
}

/// Windows opens a path of 260 characters only in the form that `canonicalize` gives, and SQLite
/// passes on what it is given, with a few letters more for the files beside the database.
pub(super) fn for_sqlite(path: &Path) -> PathBuf {
    let is_long = cfg!(windows) && path.as_os_str().len() > 240;
    is_long.then(|| path.canonicalize().ok()).flatten().unwrap_or_else(|| path.to_owned())
}

/// Changes whenever a file's bytes do.
pub(super) type Stamp = Option<(u64, SystemTime)>;

pub(super) fn stamp(path: &Path) -> Stamp {
    let file = path.metadata().ok()?;
    Some((file.len(), file.modified().ok()?))
}

/// Asks without opening the file: closing it again would drop SQLite's locks on it.
#[cfg(unix)]
pub(super) fn is_writable(path: &Path) -> bool {
    use rustix::fs::{Access, AtFlags, CWD, accessat};
    accessat(CWD, path, Access::WRITE_OK, AtFlags::EACCESS).is_ok()
}

#[cfg(not(unix))]
pub(super) fn is_writable(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_dir() || !file.permissions().readonly())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DiskKind {
    Local,
    /// Other computers may reach the file too. SQLite's log needs memory that all who use the
    /// database share, so it is not safe there.
    Network,
}

pub(super) fn kind_of(path: &Path) -> DiskKind {
    if is_on_network(path) { DiskKind::Network } else { DiskKind::Local }
}

#[cfg(target_os = "linux")]
fn is_on_network(path: &Path) -> bool {
    // From statfs(2): NFS, SMB, CIFS, SMB2, AFS, Coda, 9p, Ceph, Lustre, GFS2, OCFS2, VirtualBox's
    // shared folders, and FUSE, which may be any of these.
    const SHARED: [u32; 13] = [
        0x6969,
        0x517B,
        0xFF53_4D42,
        0xFE53_4D42,
        0x5346_414F,
        0x7375_7245,
        0x0102_1997,
        0x00C3_6400,
        0x0BD0_0BD0,
        0x0116_1970,
        0x7461_636F,
        0x786F_4256,
        0x6573_5546,
    ];
    rustix::fs::statfs(path).is_ok_and(|disk| SHARED.contains(&(disk.f_type as u32)))
}

#[cfg(any(target_os = "macos", target_os = "freebsd"))]
fn is_on_network(path: &Path) -> bool {
    const MNT_LOCAL: u64 = 0x1000;
    rustix::fs::statfs(path).is_ok_and(|disk| disk.f_flags as u64 & MNT_LOCAL == 0)
}

/// The canonical path of a mapped drive names its server.
#[cfg(not(any(target_os = "linux", target_os = "macos", target_os = "freebsd")))]
fn is_on_network(path: &Path) -> bool {
    use std::path::{Component, Prefix};
    let Some(Component::Prefix(prefix)) = path.components().next() else { return false };
    matches!(prefix.kind(), Prefix::UNC(..) | Prefix::VerbatimUNC(..))
}
