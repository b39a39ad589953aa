//! Lists this computer's folders, since a browser never tells a page where one is.

use std::fs;
use std::path::{Path, PathBuf};

use crate::message;
use serde::Serialize;

use crate::web::failure::Failure;
use crate::web::library::Library;
use crate::web::parameters::{Parameters, Query};

/// A folder as it is typed or pasted. Windows copies a path with quotes around it.
pub struct Folder(pub Option<PathBuf>);

impl Query for Folder {
    fn take(parameters: &mut Parameters) -> Result<Folder, Failure> {
        let Some(text) = parameters.text("path")? else { return Ok(Folder(None)) };
        let path = Path::new(text.trim().trim_matches(['"', '“', '”']));
        let from_home = path.strip_prefix("~").ok().zip(dirs::home_dir());
        Ok(Folder(Some(from_home.map_or(path.to_owned(), |(rest, home)| home.join(rest)))))
    }
}

/// The canonical path of a folder that can be read, and what it holds.
pub fn open(path: &Path) -> Result<(PathBuf, fs::ReadDir), Failure> {
    let opened = crate::canonical(path).and_then(|path| Ok((path.clone(), path.read_dir()?)));
    opened.map_err(|cause| match cause.kind() {
        std::io::ErrorKind::PermissionDenied => {
            Failure::of_field("path", message!("serve-closed-folder", path = *path))
        }
        _ => Failure::of_field("path", message!("serve-no-folder", path = *path)),
    })
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FoldersAnswer {
    path: String,
    /// The folders from the root down to this one.
    trail: Vec<NamedFolder>,
    folders: Vec<NamedFolder>,
    files: usize,
    places: Vec<UsualFolder>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct NamedFolder {
    name: String,
    path: String,
}

/// A folder such as the desktop, or a drive.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct UsualFolder {
    kind: &'static str,
    path: String,
}

fn named(path: &Path) -> NamedFolder {
    let name = path.file_name().unwrap_or(path.as_os_str());
    NamedFolder { name: name.to_string_lossy().into(), path: path.to_string_lossy().into() }
}

/// The folders in a folder, which is the user's home unless one is named.
pub fn list(_: &Library, Folder(path): Folder) -> Result<FoldersAnswer, Failure> {
    let (path, entries) = open(&path.or_else(dirs::home_dir).unwrap_or_else(|| ".".into()))?;
    let shown =
        entries.flatten().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let (mut folders, files): (Vec<_>, Vec<_>) =
        shown.map(|entry| entry.path()).partition(|path| path.is_dir());
    folders.sort_by_cached_key(|folder| folder.to_string_lossy().to_lowercase());
    let mut trail: Vec<NamedFolder> = path.ancestors().map(named).collect();
    trail.reverse();
    Ok(FoldersAnswer {
        path: path.to_string_lossy().into(),
        trail,
        folders: folders.iter().map(|folder| named(folder)).collect(),
        files: files.len(),
        places: places(),
    })
}

/// Where people keep things. Only Windows has drives.
fn places() -> Vec<UsualFolder> {
    let usual = [
        ("home", dirs::home_dir()),
        ("desktop", dirs::desktop_dir()),
        ("documents", dirs::document_dir()),
        ("downloads", dirs::download_dir()),
    ];
    let drives = ('C'..='Z').map(|letter| ("drive", Some(PathBuf::from(format!("{letter}:\\")))));
    let place = |(kind, path): (&'static str, Option<PathBuf>)| {
        let path = path.filter(|path| path.is_absolute() && path.is_dir())?;
        Some(UsualFolder { kind, path: path.to_string_lossy().into() })
    };
    usual.into_iter().chain(drives).filter_map(place).collect()
}
