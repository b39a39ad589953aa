//! The database among other programs, other processes and other versions.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use qiku::{Destination, ExportOptions, Field, Filters, Order};
use rusqlite::Connection;
use rusqlite::types::Value;

use crate::support::{Shelf, filters, game, moves, wait_for};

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
fn check_finds_each_kind_of_damage_and_repair_mends_it_from_the_files() {
    let damages = [
        "UPDATE parts SET data = zeroblob(length(data)) WHERE id % 65536 = 64",
        "DELETE FROM parts WHERE id % 65536 = 52",
        "DELETE FROM segments",
        "UPDATE records SET result = 2 WHERE id = 3",
        "UPDATE records SET moves = x'0001' WHERE id = 1",
        "UPDATE records SET notes = x'ff' WHERE id = 1",
        "UPDATE records SET tags = '{\"Red\":\"Eve\"}' WHERE id = 2",
        "UPDATE records SET tags = '{' WHERE id = 2",
    ];
    for damage in damages {
        let shelf = Shelf::of(GAMES);
        let before = shelf.stdout(&["export"]);
        Connection::open(shelf.path("qiku.db")).unwrap().execute_batch(damage).unwrap();
        shelf.assert_says(&["check"], 1, "--repair");
        shelf.stdout(&["check", "--repair"]);
        assert_eq!((shelf.stdout(&["export"]), shelf.count(&moves("e4"))), (before, 1), "{damage}");
    }
}

#[test]
fn a_damaged_record_whose_file_is_gone_is_set_aside_and_never_adopted() {
    let shelf = Shelf::of(GAMES);
    fs::remove_file(shelf.path("games/a")).unwrap();
    let connection = Connection::open(shelf.path("qiku.db")).unwrap();
    connection.execute_batch("UPDATE records SET tags = '{\"Red\":\"Eve\"}' WHERE id = 2").unwrap();
    shelf.assert_says(&["check", "--repair"], 0, "Game 2 is damaged");
    assert_eq!(shelf.ids(&Filters::default()), [1, 3]);
    assert!(shelf.stdout(&["sql", "SELECT tags FROM set_aside"]).contains("Eve"));
}

#[test]
fn no_stored_bytes_cause_a_panic() {
    let shelf = Shelf::of(format!(
        "[Red \"甲\"]\n[Date \"2001\"]\n1. h2e2 {{注}} (1. c3c4) h9g7 h0h9 *\n{GAMES}"
    ));
    let connection = Connection::open(shelf.path("qiku.db")).unwrap();
    connection.execute_batch("PRAGMA synchronous = OFF").unwrap();
    let columns = [
        (
            "records",
            "game start moves digest source member chunk place format encoding superseded result damage tags facts edited notes",
        ),
        ("segments", "first last games xiangqi_games old_versions positions blocks"),
        ("parts", "data data data data"),
        ("sources", "path chunks spans encoding"),
        ("findings", "kind problem"),
    ];
    let mut rng = fastrand::Rng::with_seed(13);
    for (table, column) in columns
        .into_iter()
        .flat_map(|(table, names)| names.split(' ').map(move |column| (table, column)))
    {
        for _ in 0..6 {
            let nth = format!(
                "SELECT rowid, {column} FROM {table} LIMIT 1 OFFSET ? % (SELECT count(*) FROM {table})"
            );
            let (row, whole): (i64, Value) = connection
                .query_row(&nth, [rng.u16(..)], |row| Ok((row.get(0)?, row.get(1)?)))
                .unwrap();
            let mut garble = |mut bytes: Vec<u8>| {
                let place = rng.usize(..=bytes.len());
                if place == bytes.len() {
                    bytes.truncate(place / 2)
                } else {
                    bytes[place] ^= 1 << rng.u8(..7)
                }
                bytes
            };
            let broken = match whole.clone() {
                Value::Blob(bytes) => Value::Blob(garble(bytes)),
                Value::Text(text) => {
                    Value::Text(String::from_utf8_lossy(&garble(text.into())).into())
                }
                _ => Value::Integer(rng.choice([-1, 0, 7, 1 << 20, i64::MAX]).unwrap()),
            };
            let store = |value: &Value| {
                connection
                    .execute(
                        &format!("UPDATE {table} SET {column} = ? WHERE rowid = ?"),
                        (value, row),
                    )
                    .unwrap()
            };
            store(&broken);
            let database = shelf.database();
            let everything = [
                Filters::default(),
                moves("h2e2"),
                filters(&[(Field::Sequence, "h2e2"), (Field::Variations, ""), (Field::Unique, "")]),
            ];
            for filters in everything {
                let _ = database.export(
                    &filters,
                    &ExportOptions::default(),
                    Destination::Stream(&mut std::io::sink()),
                    &(),
                );
                let _ = database.explore(&filters);
            }
            let _ = (database.stats(), database.problems(|_| Ok(())), database.check());
            store(&whole);
        }
    }
    shelf.assert_sound();
}

#[cfg(unix)]
#[test]
fn reading_a_read_only_database_leaves_nothing_that_stops_a_later_write() {
    use std::os::unix::fs::PermissionsExt;
    let shelf = Shelf::of(GAMES);
    let set_mode = |mode| {
        fs::set_permissions(shelf.path("qiku.db"), fs::Permissions::from_mode(mode)).unwrap()
    };
    set_mode(0o444);
    let run = |arguments| shelf.command_without_privilege(arguments).output().unwrap();
    assert_eq!(run(&["search", "--count"]).stdout, b"3\n");
    assert_eq!(run(&["remove", "--id", "1", "--yes"]).status.code(), Some(1));
    assert_eq!(fs::read_dir(shelf.path("")).unwrap().count(), 2);
    set_mode(0o644);
    shelf.put("b", GAMES);
    assert_eq!(shelf.index().read.games, 3);
}

#[cfg(unix)]
#[test]
fn a_log_that_another_user_has_open_is_never_deleted() {
    use std::os::unix::fs::PermissionsExt;
    let shelf = Shelf::of(GAMES);
    let idle = shelf.database();
    assert_eq!(idle.count(&Filters::default()).unwrap(), 3);
    for (name, mode) in [("qiku.db", 0o666), ("qiku.db-wal", 0o444), ("qiku.db-shm", 0o444)] {
        fs::set_permissions(shelf.path(name), fs::Permissions::from_mode(mode)).unwrap();
    }
    assert!(shelf.command_without_privilege(&["stats"]).output().unwrap().status.success());
    shelf.put("b", "1. d4 *");
    idle.index(&[shelf.path("games/b")], &Default::default(), &()).unwrap();
    assert_eq!(shelf.stdout(&["search", "--count"]), "4\n");
}

#[cfg(unix)]
#[test]
fn a_hard_link_to_the_database_is_never_opened() {
    let shelf = Shelf::of(GAMES);
    let database = shelf.database();
    for name in ["qiku.db", "qiku.db-wal", "qiku.db-shm"] {
        fs::hard_link(shelf.path(name), shelf.path("games").join(name)).unwrap();
    }
    let index = || database.index(&[shelf.path("games")], &Default::default(), &()).unwrap();
    assert_eq!(index().read.skipped, 0);
    // With the locks gone, this process would take itself for the last, and delete the log.
    shelf.stdout(&["stats"]);
    shelf.put("b", "1. d4 *");
    index();
    assert_eq!(shelf.stdout(&["search", "--count"]), "4\n");
}

#[test]
fn searches_go_on_during_a_write_and_a_second_writer_waits() {
    let shelf = Shelf::of(GAMES);
    let mut first =
        shelf.command(&["index", "-"]).stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    wait_for(|| fs::read(shelf.path("qiku.db-lock")).ok().filter(|process| !process.is_empty()));
    let mut earlier = shelf.database().search(&Filters::default(), Order::default()).unwrap();
    let mut second =
        shelf.command(&["remove", "--id", "1", "--yes"]).stderr(Stdio::piped()).spawn().unwrap();
    let mut said = BufReader::new(second.stderr.take().unwrap()).lines();
    let waiting = format!("Waiting for another qiku (process {})", first.id());
    assert!(said.any(|line| line.unwrap().contains(&waiting)));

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
    let opening = "SELECT opening_code || opening FROM games WHERE id = 1";
    assert_eq!(
        connection.query_row(opening, [], |row| row.get::<_, String>(0)).unwrap(),
        "B05中炮对进左马"
    );
    let join = "SELECT red, at.move FROM positions(1) AS p, games_at(p.fen) AS at JOIN games USING (id) WHERE p.ply = 1";
    assert_eq!(shelf.stdout(&["sql", "--json", join]), "{\"move\":\"h9g7\",\"red\":\"甲\"}\n");
}

#[test]
fn an_index_of_another_version_is_built_again() {
    let shelf = Shelf::of(GAMES);
    let outdate = "UPDATE counters SET index_version = 999; UPDATE parts SET data = x'00'";
    Connection::open(shelf.path("qiku.db")).unwrap().execute_batch(outdate).unwrap();
    assert_eq!(shelf.count(&moves("h2e2")), 2);
    shelf.assert_sound();
}

#[test]
fn a_query_stops_once_nobody_wants_its_answer() {
    let line = |moves: &str| game("甲", "乙", "1990", "1-0", moves).repeat(2);
    let shelf = Shelf::of(line("h2e2 h9g7") + &line("c3c4 c6c5"));
    let (database, interest) = shelf.database().interruptible();
    let (mut interest, mut groups) = (Some(interest), 0);
    let listed = database.copies(&Filters::default(), qiku::CopiesWanted::All, 0..2, |_| {
        (interest, groups) = (None, groups + 1);
        Ok(())
    });
    assert!(matches!((listed, groups), (Err(qiku::Error::Interrupted), 1)));
    assert!(matches!(database.count(&Filters::default()), Err(qiku::Error::Interrupted)));
}

/// More games than one batch takes, each with players and a line of its own.
fn many_games() -> String {
    let moves = ["a0a1", "a0a2", "i0i1", "i0i2", "h2e2"];
    String::from_iter(
        (0..70_000).map(|at| format!("[Red \"R{at}\"]\n[Black \"B\"]\n1. {} *\n\n", moves[at % 5])),
    )
}

#[test]
fn a_search_that_is_held_open_during_a_long_run_neither_waits_nor_holds_it_up() {
    let shelf = Shelf::of("1. c3c4 *\n");
    shelf.put("many.pgn", many_games());
    let mut run = shelf.command(&["index", "games"]).spawn().unwrap();
    let mut held = crate::support::wait_for(|| {
        let matches =
            shelf.database().search(&qiku::Filters::default(), qiku::Order::default()).unwrap();
        (matches.len() > 1).then_some(matches)
    });
    assert!(run.wait().unwrap().success());
    assert_eq!(held.hits(0..usize::MAX).unwrap().len(), held.len());
    drop(held);
    assert_eq!(shelf.count(&qiku::Filters::default()), 70_001);
    let mode = shelf.json(&["sql", "SELECT * FROM pragma_journal_mode"]);
    assert_eq!(mode[0]["journal_mode"], "wal");
}

#[test]
fn the_log_that_a_killed_run_has_left_is_turned_on_again_unless_the_disk_is_shared() {
    for (uses_log, mode) in [(1, "wal"), (0, "delete")] {
        let shelf = Shelf::of("1. c3c4 *\n");
        let left =
            format!("PRAGMA journal_mode = DELETE; UPDATE counters SET uses_log = {uses_log}");
        rusqlite::Connection::open(shelf.path("qiku.db")).unwrap().execute_batch(&left).unwrap();
        assert_eq!(
            shelf.json(&["sql", "SELECT * FROM pragma_journal_mode"])[0]["journal_mode"],
            mode
        );
    }
}

#[test]
fn shared_tags_read_the_same_in_sql_and_go_with_their_last_record() {
    let odd = r#"a \"b\", \\ [c]"#;
    let shelf = Shelf::of(format!(
        "[Red \"Secret\"]\n[Event \"{odd}\"]\n1. c3c4 *\n\n[Event \"{odd}\"]\n[Red \"Kept\"]\n[Site \"\"]\n1. h2e2 *\n\n1. g3g4 *\n"
    ));
    let assert_agree = || {
        let in_sql = shelf.json(&["sql", "SELECT tags FROM games ORDER BY id"]);
        let read = shelf
            .entries()
            .into_iter()
            .map(|entry| serde_json::to_string(&entry.record.tags).unwrap());
        assert!(in_sql.iter().map(|row| row["tags"].as_str().unwrap()).eq(read), "{in_sql:?}");
    };
    assert_agree();
    shelf.remove([1]);
    shelf.database().clear_history(&()).unwrap();
    assert_agree();
    let texts = shelf.json(&["sql", "SELECT texts FROM tag_blocks"])[0]["texts"].to_string();
    assert!(texts.contains("Kept") && !texts.contains("Secret"), "{texts}");
    shelf.assert_sound();
}
