//! The database among other programs, other processes and other versions.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use qiku::{Filters, Order};
use rusqlite::Connection;

use crate::support::{Shelf, moves};

const GAMES: &str = "1. h2e2 h9g7 1-0\n1. h2e2 h9g7 1-0\n1. e4 e5 *\n";

#[test]
fn another_programs_file_and_a_newer_qikus_are_left_alone() {
    let shelf = Shelf::of(GAMES);
    Connection::open(shelf.path("notes.db"))
        .unwrap()
        .execute_batch("CREATE TABLE notes(text)")
        .unwrap();
    Connection::open(shelf.path("qiku.db"))
        .unwrap()
        .execute_batch("PRAGMA user_version = 99")
        .unwrap();
    fs::write(shelf.path("byte"), "x").unwrap();
    for (name, words) in [
        ("notes.db", "not a qiku"),
        ("games/a", "not a qiku"),
        ("byte", "not a qiku"),
        ("qiku.db", "newer qiku"),
    ] {
        let before = fs::read(shelf.path(name)).unwrap();
        shelf.assert_says(&["index", "games", "--db", name], 1, words);
        assert!(fs::read(shelf.path(name)).unwrap() == before);
    }
}

#[test]
fn check_finds_each_kind_of_damage_and_repair_mends_the_index() {
    let damages = [
        ("UPDATE parts SET data = zeroblob(length(data)) WHERE id % 65536 = 64", true),
        ("DELETE FROM parts WHERE id % 65536 = 14", true),
        ("DELETE FROM parts WHERE id % 65536 = 63", true),
        ("DELETE FROM segments", true),
        ("DELETE FROM records WHERE id = 2", true),
        ("UPDATE records SET result = 2 WHERE id = 3", true),
        ("UPDATE records SET moves = x'0001' WHERE id = 1", false),
    ];
    for (damage, is_repairable) in damages {
        let shelf = Shelf::of(GAMES);
        Connection::open(shelf.path("qiku.db")).unwrap().execute_batch(damage).unwrap();
        shelf.assert_says(&["check"], 1, "--repair");
        assert_eq!(shelf.run(&["check", "--repair"]).status.success(), is_repairable, "{damage}");
        assert_eq!(shelf.count(&moves("e4")), 1);
    }
}

#[test]
fn searches_go_on_during_a_write_and_a_second_writer_waits() {
    let shelf = Shelf::of(GAMES);
    let mut first =
        shelf.command(&["index", "-"]).stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    while !fs::read(shelf.path("qiku.db-lock")).is_ok_and(|process| !process.is_empty())
        && first.try_wait().unwrap().is_none()
    {
        std::thread::yield_now();
    }
    let mut earlier = shelf.database().search(&Filters::default(), Order::default()).unwrap();
    let mut second =
        shelf.command(&["remove", "--id", "1", "--yes"]).stderr(Stdio::piped()).spawn().unwrap();
    let mut said = BufReader::new(second.stderr.take().unwrap()).lines();
    assert!(
        said.next()
            .unwrap()
            .unwrap()
            .contains(&format!("Waiting for another qiku (process {})", first.id()))
    );

    first.stdin.take().unwrap().write_all(b"1. d4 *").unwrap();
    assert!(first.wait().unwrap().success() && second.wait().unwrap().success());
    assert_eq!(shelf.lines(), ["h2e2 h9g7", "e2e4 e7e5", "d2d4"]);
    assert_eq!(
        earlier.page(0..9).unwrap().iter().map(|(hit, _)| hit.id.0).collect::<Vec<_>>(),
        [1, 2, 3]
    );
}

#[test]
fn sql_only_reads() {
    let shelf = Shelf::of(GAMES);
    for statement in [
        "DELETE FROM records",
        "DROP VIEW games",
        "VACUUM INTO 'copy.db'",
        "ATTACH 'new.db' AS new",
        "PRAGMA user_version = 9",
    ] {
        assert_eq!(shelf.run(&["sql", statement]).status.code(), Some(1), "{statement}");
    }
    assert_eq!(fs::read_dir(shelf.path("")).unwrap().count(), 2);
    shelf.assert_sound();
}

#[test]
fn the_views_need_nothing_but_sqlite_and_the_functions_join_them() {
    let shelf = Shelf::of(
        "[Red \"甲\"]\n1. h2e2 h9g7 1-0\n[FEN \"r3k3/1P6/8/3pP3/8/8/8/4K2R w K d6\"]\n1. exd6 -- 2. O-O Kd7 3. bxa8=N *",
    );
    let connection = Connection::open(shelf.path("qiku.db")).unwrap();
    let mut rows = connection.prepare("SELECT moves FROM games").unwrap();
    assert_eq!(
        rows.query_map([], |row| row.get(0)).unwrap().collect::<Result<Vec<String>, _>>().unwrap(),
        shelf.lines()
    );
    let join = "SELECT red, at.move FROM positions(1) AS p, games_at(p.fen) AS at JOIN games USING (id) WHERE p.ply = 1";
    assert_eq!(shelf.stdout(&["sql", "--json", join]), "{\"move\":\"h9g7\",\"red\":\"甲\"}\n");
}

/// Each file was written by the release of its format, from the sample data of that time.
#[test]
fn a_database_of_each_format_opens_whole() {
    let shelf = Shelf::new();
    let packed = include_bytes!("../databases/format-1.db.zst");
    fs::write(shelf.path("qiku.db"), zstd::decode_all(&packed[..]).unwrap()).unwrap();
    shelf.assert_sound();
    assert_eq!(
        shelf.stdout(&["export"]),
        include_str!("../databases/format-1.pgn").replace('\r', "")
    );
    assert_eq!(shelf.count(&moves("炮二平五 马８进７")), 3);
    shelf.put("a", GAMES);
    assert_eq!((shelf.index().games, shelf.entries().last().unwrap().id.0), (3, 15));
}
