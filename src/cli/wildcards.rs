//! `*` and `?` in paths, which the shells of Windows leave for the program to expand.

use std::path::{Path, PathBuf};

use glob::MatchOptions;

/// Puts the files that each pattern matches in its place. One that matches nothing stays, to be
/// reported as missing.
pub fn expand(paths: &[PathBuf]) -> Vec<PathBuf> {
    let expanded = |path: &PathBuf| {
        matching(path).filter(|files| !files.is_empty()).unwrap_or_else(|| vec![path.clone()])
    };
    paths.iter().flat_map(expanded).collect()
}

fn matching(path: &Path) -> Option<Vec<PathBuf>> {
    let text = path.to_str().filter(|text| cfg!(windows) && text.contains(['*', '?']))?;
    // Brackets are common in file names, and mean nothing to Windows.
    let pattern = text.replace('[', "[[]");
    let options = MatchOptions { case_sensitive: false, ..MatchOptions::new() };
    Some(glob::glob_with(&pattern, options).ok()?.flatten().collect())
}
