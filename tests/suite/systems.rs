//! Where Windows and Unix differ: wildcards, locks, paths, file times, and databases that change systems.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use qiku::{Field, Filters};
use rusqlite::Connection;

use crate::support::{Shelf, filters, wait_for};

const GAMES: &str = "1. h2e2 h9g7 1-0\n1. c3c4 *\n";

#[test]
fn a_filter_is_never_taken_for_a_pattern_of_file_names() {
    let shelf = Shelf::of(GAMES);
    assert_eq!(shelf.stdout(&["search", "--result", "*", "--count"]), "1\n");
}

#[cfg(windows)]
#[test]
fn wildcards_in_paths_are_expanded() {
    let shelf = Shelf::new();
    for name in ["[古谱] 1.pgn", "[古谱] 2.PGN", "古 3.pgn"] {
        shelf.put(name, GAMES);
    }
    shelf.assert_says(&["index", r"games\[古谱] ?.pgn"], 0, "from 2 files");
    assert_eq!(shelf.stdout(&["convert", r"games\*", "--format", "jsonl"]).lines().count(), 6);
    assert_eq!(shelf.json(&["novelty", "games/古*"]).len(), 2);
    shelf.assert_says(&["index", r"games\*.xqf"], 1, "*.xqf");
}

#[test]
fn a_waiting_writer_names_the_one_that_it_waits_for() {
    let shelf = Shelf::of(GAMES);
    // This one writes for as long as its input is open.
    let mut first =
        shelf.command(&["index", "-"]).stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    wait_for(|| fs::read(shelf.path("qiku.db-lock")).ok().filter(|id| !id.is_empty()));
    let mut second = shelf.command(&["index", "games"]).stderr(Stdio::piped()).spawn().unwrap();
    let mut said = String::new();
    BufReader::new(second.stderr.as_mut().unwrap()).read_line(&mut said).unwrap();
    assert!(said.contains(&format!("process {}", first.id())), "{said}");
    assert!(first.wait().unwrap().success() && second.wait().unwrap().success());
    assert!(!shelf.path("qiku.db-lock").exists());
}

#[test]
fn a_database_from_another_system_answers_and_finds_its_moved_files() {
    let shelf = Shelf::new();
    shelf.put("橘中秘.txt", GAMES);
    shelf.index();
    // Under Wine, the path of the second kind even leads to the file.
    let here = shelf.path("games").to_str().unwrap()[2..].replace('\\', "/");
    let (folder, separator) = if cfg!(windows) {
        (here, '/')
    } else {
        (format!(r"D:\{}", r"棋谱\".repeat(40) + "a"), '\\')
    };
    let path = format!("{folder}{separator}橘中秘.txt");
    let connection = Connection::open(shelf.path("qiku.db")).unwrap();
    connection.execute("UPDATE sources SET path = ?", [path.as_bytes()]).unwrap();

    shelf.assert_sound();
    assert_eq!(shelf.json(&["search"])[0]["title"], "橘中秘");
    shelf.assert_says(&["remove", "--source", &folder], 1, "2 records");
    shelf.stdout(&["export", "--keep-folders", "-o", "kept/"]);
    assert!(shelf.path("kept/橘中秘").is_dir());
    let summary = shelf.index();
    assert_eq!((summary.moved, shelf.ids(&Filters::default())), (1, vec![1, 2]));
}

#[test]
fn a_change_of_letter_case_doubles_nothing() {
    let shelf = Shelf::of(GAMES);
    fs::rename(shelf.path("games/a"), shelf.path("games/b")).unwrap();
    fs::rename(shelf.path("games/b"), shelf.path("games/A")).unwrap();
    assert_eq!((shelf.index().moved, shelf.ids(&Filters::default())), (1, vec![1, 2]));
    assert!(shelf.entries()[0].source.ends_with('A'));
    if cfg!(windows) {
        assert_eq!(shelf.json(&["index", "GAMES"])[0]["games"], 0);
        fs::remove_file(shelf.path("games/A")).unwrap();
        shelf.assert_says(&["remove", "--source", r"GAMES\a"], 1, "2 records");
    }
}

#[test]
fn a_long_path_has_one_spelling() {
    let shelf = Shelf::new();
    let deep = shelf.path("games").join(vec!["x".repeat(90); 3].join("/"));
    fs::create_dir_all(&deep).unwrap();
    fs::write(deep.join("a.pgn"), GAMES).unwrap();
    let [folder, database, copy] =
        ["", "q.db", "b.pgn"].map(|name| deep.join(name).to_str().unwrap().to_owned());
    for path in ["games", &folder] {
        shelf.stdout(&["index", path, "--db", &database]);
    }
    assert_eq!(shelf.stdout(&["search", "--count", "--db", &database]), "2\n");
    shelf.assert_says(
        &["export", "--source", &folder, "--db", &database, "-o", &copy],
        0,
        "2 games",
    );
}

#[test]
fn an_exported_file_never_has_the_name_of_a_device() {
    let shelf = Shelf::new();
    let titles = ["con", "NUL .old", "COM¹", "Conquest"];
    for (number, title) in titles.iter().enumerate() {
        shelf.put(number.to_string(), format!("[Title \"{title}\"]\n1. h2e2 *"));
    }
    shelf.index();
    shelf.stdout(&["export", "--keep-folders", "-o", "kept/"]);
    let mut names: Vec<_> =
        fs::read_dir(shelf.path("kept")).unwrap().map(|file| file.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, ["Conquest.pgn", "_COM¹.pgn", "_NUL .old.pgn", "_con.pgn"]);
    shelf.assert_says(
        &["export", "-o", if cfg!(windows) { "NUL" } else { "/dev/null" }],
        0,
        "4 games",
    );
    // Windows 11 allows this name, and older ones throw away what is written to it.
    let is_written = shelf.run(&["export", "-o", "nul.pgn"]).status.success();
    assert_eq!(is_written, fs::read(shelf.path("nul.pgn")).is_ok_and(|bytes| !bytes.is_empty()));
}

#[test]
fn a_change_that_keeps_the_size_and_the_time_is_read() {
    let shelf = Shelf::of("[Red \"甲\"]\n1. h2e2 *");
    let file = || fs::File::options().write(true).open(shelf.path("games/a")).unwrap();
    let time = file().metadata().unwrap().modified().unwrap();
    shelf.put("a", "[Red \"乙\"]\n1. h2e2 *");
    file().set_modified(time).unwrap();
    assert_eq!((shelf.index().corrected, shelf.count(&filters(&[(Field::Red, "乙")]))), (1, 1));
}
