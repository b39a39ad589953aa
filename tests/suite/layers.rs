//! The source's folders form layers, and each imports only those before it.

use std::path::Path;

use regex_lite::Regex;

/// The modules of `src`, the lowest first. `docs/architecture.md` says what each is for.
const LAYERS: &[&str] = &[
    "arena", "parallel", "words", "rules", "diagram", "notation", "paths", "record", "opening",
    "page", "format", "book", "filters", "log", "error", "progress", "source", "index", "store",
    "query", "report", "json", "ingest", "curate", "export", "web", "cli",
];

/// These are users of the library, and may name whatever `lib.rs` exports.
const PROGRAMS: &[&str] = &["web", "cli"];

/// The names that follow `crate::` in some code, outside its comments.
fn imports(code: &str) -> Vec<String> {
    let path = Regex::new(r"\bcrate::(\w+|\{[^;]*)").unwrap();
    let first_name = Regex::new(r"(?:^|[{,])\s*(\w+)").unwrap();
    let lines: Vec<&str> =
        code.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let code = lines.join("\n");
    let paths = path.captures_iter(&code).map(|found| found.get(1).unwrap().as_str());
    paths.flat_map(|path| first_name.captures_iter(path).map(|name| name[1].to_owned())).collect()
}

/// What a module's code imports that it must not.
fn upward_imports(module: &str, code: &str) -> Vec<String> {
    let rank = |name: &str| LAYERS.iter().position(|&layer| layer == name);
    let own = rank(module).unwrap_or_else(|| panic!("src/{module} is not among the layers"));
    let is_allowed = |name: &String| match rank(name) {
        Some(other) => other <= own,
        // Macros are exported at the root. Any other name there could hide a higher layer.
        None => PROGRAMS.contains(&module) || ["message", "say"].contains(&name.as_str()),
    };
    imports(code).into_iter().filter(|name| !is_allowed(name)).collect()
}

#[test]
fn no_folder_imports_one_above_it() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut faults = Vec::new();
    for file in walkdir::WalkDir::new(&source) {
        let path = file.unwrap().into_path();
        let relative = path.strip_prefix(&source).unwrap();
        let Some(top) = relative.iter().next().and_then(|name| name.to_str()) else { continue };
        let module = top.trim_end_matches(".rs");
        if path.extension().is_some_and(|end| end == "rs") && !["lib", "main"].contains(&module) {
            let names = upward_imports(module, &std::fs::read_to_string(&path).unwrap());
            faults
                .extend(names.iter().map(|name| format!("{} imports {name}", relative.display())));
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn an_upward_import_is_found_however_it_is_written() {
    let code =
        "use crate::{rules::Game, store};\nlet a = crate::Database::open(p); // crate::words";
    assert_eq!(upward_imports("record", code), ["store", "Database"]);
}
