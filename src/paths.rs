//! Paths: the one spelling of each, and the stored ones, which another system may have made.

use std::path::{self, Path, PathBuf};
use std::{fs, io};

/// The one spelling of a path that exists: absolute, through no link, in the disk's letter case.
pub fn canonical(path: &Path) -> io::Result<PathBuf> {
    match fs::canonicalize(path) {
        Ok(full) => Ok(without_verbatim_prefix(full)),
        // The drivers of RAM disks and of many virtual disks cannot say what a file is called.
        Err(_) if cfg!(windows) && path.exists() => spell_out(&path::absolute(path)?),
        Err(error) => Err(error),
    }
}

/// Windows puts `\\?\` in front. Users never type it, and the standard library adds it again to
/// a path that is too long without.
fn without_verbatim_prefix(path: PathBuf) -> PathBuf {
    match path.to_str().and_then(|text| text.strip_prefix(r"\\?\")) {
        Some(rest) if let Some(share) = rest.strip_prefix(r"UNC\") => format!(r"\\{share}").into(),
        Some(rest) if rest.get(1..3) == Some(r":\") => rest.into(),
        _ => path,
    }
}

/// Makes an absolute path canonical by looking each name up in its folder.
fn spell_out(path: &Path) -> io::Result<PathBuf> {
    let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
        return Ok(path.as_os_str().to_ascii_uppercase().into());
    };
    if let Ok(target) = path.read_link() {
        return canonical(&folder.join(target));
    }
    let folder = canonical(folder)?;
    let wanted = in_one_case(name.as_ref());
    let mut listed = folder.read_dir().into_iter().flatten().flatten().map(|file| file.file_name());
    let own = listed.find(|own| in_one_case(own.as_ref()) == wanted);
    Ok(folder.join(own.as_deref().unwrap_or(name)))
}

/// Equal for paths that many disks take for one.
pub fn in_one_case(path: &Path) -> String {
    path.to_string_lossy().to_lowercase()
}

/// Whether Windows takes the path for a device, as it does `NUL` and, before Windows 11, `nul.pgn`.
pub fn is_device(path: &Path) -> bool {
    path::absolute(path).is_ok_and(|full| full.as_os_str().as_encoded_bytes().starts_with(br"\\.\"))
}

/// Whether Windows keeps the name for a device, which it does with any extension.
fn is_reserved(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let port = stem.strip_suffix(|last: char| last.is_ascii_digit() || "¹²³".contains(last));
    matches!(port, Some("COM" | "LPT"))
        || matches!(&*stem, "CON" | "PRN" | "AUX" | "NUL" | "CONIN$" | "CONOUT$")
}

/// Text as the name of one file or folder that every system allows. `Con. Smith` becomes
/// `_Con. Smith`, and a name of more than 255 bytes is cut.
pub fn safe_name(text: &str) -> String {
    let options = sanitize_filename::Options { windows: true, truncate: true, replacement: "_" };
    let marked = if is_reserved(text) { format!("_{text}") } else { text.to_owned() };
    let name = sanitize_filename::sanitize_with_options(marked, options);
    if name.is_empty() { "_".to_owned() } else { name }
}

/// Whether a stored path, which is absolute, was made on Windows.
pub fn is_from_windows(stored: &str) -> bool {
    stored.starts_with(r"\\") || stored.get(1..2) == Some(":")
}

fn separators(stored: &str) -> &'static [char] {
    if is_from_windows(stored) { &['/', '\\'] } else { &['/'] }
}

/// The names in a stored path. They are the same on whichever system the database is opened.
pub fn names(stored: &str) -> impl DoubleEndedIterator<Item = &str> {
    stored.split(separators(stored))
}

/// The last name in a stored path, without its extension, nor that of its compression.
pub fn file_stem(stored: &str) -> &str {
    let name = names(stored).next_back().unwrap_or_default();
    let unpacked = [".gz", ".zst", ".bz2", ".xz"].iter().find_map(|end| name.strip_suffix(end));
    let name = unpacked.unwrap_or(name);
    name.rsplit_once('.').filter(|(_, extension)| extension.is_ascii()).map_or(name, |cut| cut.0)
}

/// Whether a stored path is `outer`, or is in that folder or archive.
pub fn is_within(stored: &str, outer: &str) -> bool {
    let is_same = |own: &str, name: &str| {
        own == name || is_from_windows(stored) && own.to_lowercase() == name.to_lowercase()
    };
    let mut own = names(stored);
    names(outer.trim_end_matches(separators(outer)))
        .all(|name| own.next().is_some_and(|own| is_same(own, name)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_spelt_as_the_disk_has_it() {
        let scratch = tempfile::tempdir().unwrap();
        let folder = canonical(scratch.path()).unwrap();
        fs::write(folder.join("Réti.PGN"), "").unwrap();
        assert_eq!(spell_out(&folder.join("RÉTI.pgn")).unwrap(), folder.join("Réti.PGN"));
    }

    #[test]
    fn drives_and_shares_are_spelt_as_users_type_them() {
        for (full, plain) in [
            (r"\\?\C:\棋谱", r"C:\棋谱"),
            (r"\\?\UNC\club\games\a", r"\\club\games\a"),
            (r"\\?\Volume{1}\a", r"\\?\Volume{1}\a"),
        ] {
            assert_eq!(without_verbatim_prefix(full.into()).to_str(), Some(plain));
        }
    }

    #[test]
    fn a_stem_loses_its_extensions_but_no_words() {
        let stems = ["/a/b.pgn.gz", r"D:\a\1.飞相局", "/a.zip/v1.2.xqf"].map(file_stem);
        assert_eq!(stems, ["b", "1.飞相局", "v1.2"]);
    }

    #[test]
    fn a_stored_path_follows_the_rules_of_the_system_that_made_it() {
        assert!(is_within(r"D:\Games\a.zip/2019/b.pgn", r"d:\games\a.zip\2019"));
        assert!(!is_within(r"D:\Games2\a.pgn", r"D:\Games"));
        assert!(!is_within("/Games/a.pgn", "/games"));
        assert_eq!(names(r"/games/a\b.pgn").next_back(), Some(r"a\b.pgn"));
    }
}
