//! What users say of their games outlives everything, and never touches a file.

use std::fs;

use qiku::Field;

use crate::support::{Shelf, filters, game};

fn two_games() -> String {
    game("杨甲璘", "李四", "1960", "1-0", "h2e2 h9g7")
        + &game("杨甲麟", "王五", "1961", "1-0", "c3c4 c6c5")
}

fn black_wins(shelf: &Shelf) -> Vec<u32> {
    shelf.ids(&filters(&[(Field::Result, "0-1")]))
}

#[test]
fn an_edit_shows_in_every_interface() {
    let shelf = Shelf::of(two_games());
    shelf.assert_says(&["edit", "--id", "1", "--set", "result=0-1"], 1, "pass --yes");
    shelf.stdout(&[
        "edit",
        "--id",
        "1",
        "--set",
        "result=0-1",
        "--set",
        "Date=1959年3月",
        "--set",
        "Black=赵六",
        "--yes",
    ]);
    assert_eq!(
        shelf.ids(&filters(&[
            (Field::Result, "0-1"),
            (Field::To, "1959"),
            (Field::Black, "Zhao Liu")
        ])),
        [1]
    );
    let exported = shelf.stdout(&["export", "--id", "1"]);
    assert!(
        exported.contains("[Date \"1959.03.??\"]") && exported.trim_end().ends_with("0-1"),
        "{exported}"
    );
    let row = &shelf.json(&["sql", "SELECT black, result, date FROM games WHERE id = 1"])[0];
    assert_eq!([&row["black"], &row["result"], &row["date"]], ["赵六", "0-1", "1959.03.??"]);
    assert!(shelf.stdout(&["show", "1"]).contains("Black: 赵六 (edited)"));
    assert_eq!(fs::read_to_string(shelf.path("games/a")).unwrap(), two_games());
    shelf.assert_sound();
}

#[test]
fn a_slip_is_refused_or_can_be_undone() {
    let shelf = Shelf::of(two_games());
    shelf.assert_says(&["edit", "--set", "Result=0-1", "--yes"], 2, "no filter");
    shelf.assert_says(&["edit", "--id", "1", "--set", "Result=won", "--yes"], 2, "not a result");
    shelf.assert_says(&["edit", "--id", "1", "--set", "FEN=8", "--yes"], 2, "cannot be edited");
    shelf.stdout(&["edit", "--id", "1", "--set", "Result=0-1", "--yes"]);
    shelf.stdout(&["edit", "--from", "1900", "--set", "Result=*", "--yes"]);
    shelf.stdout(&["edit", "--undo"]);
    assert_eq!(black_wins(&shelf), [1]);
    shelf.stdout(&["edit", "--id", "1", "--revert", "--yes"]);
    assert_eq!(shelf.count(&filters(&[(Field::Result, "1-0")])), 2);
}

#[test]
fn edits_outlive_a_correction_a_move_a_repair_and_the_deletion_of_their_file() {
    let shelf = Shelf::of(two_games());
    shelf.stdout(&["edit", "--id", "2", "--set", "Result=0-1", "--yes"]);
    let corrected = two_games().replace("1961", "1962");
    shelf.put("a", &corrected);
    shelf.index();
    fs::rename(shelf.path("games/a"), shelf.path("games/b")).unwrap();
    shelf.stdout(&["index", "games", "--reread", "--prune"]);
    shelf.stdout(&["check", "--repair"]);
    assert_eq!(black_wins(&shelf), [2]);

    fs::write(shelf.path("games/b"), "1. e4 *").unwrap();
    shelf.prune();
    assert_eq!(black_wins(&shelf), [0; 0]);
    shelf.put("c", &corrected);
    shelf.index();
    assert_eq!(black_wins(&shelf), [2]);
}

#[test]
fn saved_corrections_apply_to_a_new_database_before_or_after_its_games() {
    let old = Shelf::of(two_games());
    old.stdout(&["edit", "--id", "2", "--set", "Result=0-1", "--yes"]);
    old.stdout(&["players", "--join", "杨甲璘", "杨甲麟"]);
    old.stdout(&["edit", "--save", "said.jsonl"]);
    old.assert_says(&["edit", "--save", "said.jsonl"], 1, "exists");
    for first in ["1. e4 *\n".to_owned(), "1. e4 *\n".to_owned() + &two_games()] {
        let new = Shelf::of(first);
        new.stdout(&["edit", "--apply", old.path("said.jsonl").to_str().unwrap()]);
        new.put("a", "1. e4 *\n".to_owned() + &two_games());
        new.index();
        assert_eq!(
            (black_wins(&new), new.ids(&filters(&[(Field::Player, "杨甲璘")]))),
            (vec![3], vec![2, 3])
        );
    }
}

fn notes(shelf: &Shelf) -> Vec<String> {
    let note =
        |entry: &qiku::record::Entry| entry.record.tags.get("Note").unwrap_or("-").to_owned();
    shelf.entries().iter().map(note).collect()
}

fn set_note(shelf: &Shelf, id: &str, note: &str) {
    shelf.stdout(&["edit", "--id", id, "--set", &format!("Note={note}"), "--yes"]);
}

#[test]
fn an_older_edit_never_beats_a_newer_one_and_applying_twice_adds_nothing() {
    let (old, new) = (Shelf::of(two_games()), Shelf::of(two_games()));
    set_note(&old, "1,2", "old");
    set_note(&new, "1", "new");
    old.stdout(&["edit", "--save", "said.jsonl"]);
    for _ in 0..2 {
        new.stdout(&["edit", "--apply", old.path("said.jsonl").to_str().unwrap()]);
        assert_eq!(
            (notes(&new), new.json(&["history"]).len()),
            (vec!["new".into(), "old".into()], 2)
        );
    }
}

#[test]
fn the_saved_removal_of_one_copy_never_takes_the_other() {
    let old = Shelf::of(two_games());
    old.put("b", two_games());
    old.index();
    set_note(&old, "3", "gone");
    old.remove([3]);
    old.stdout(&["edit", "--save", "said.jsonl"]);
    let new = Shelf::of(two_games());
    new.assert_says(
        &["edit", "--apply", old.path("said.jsonl").to_str().unwrap()],
        0,
        "Waiting: 2",
    );
    assert_eq!(notes(&new), ["-", "-"]);
    new.put("b", two_games());
    new.index();
    assert_eq!(notes(&new), ["-", "-", "-"]);
}

#[test]
fn a_damaged_action_is_reported_and_never_applied() {
    let damages = [
        "UPDATE actions SET what = replace(what, 'true', 'trua') WHERE id = 2",
        "UPDATE actions SET state = 1 WHERE id = 2",
        "UPDATE targets SET record = 1 WHERE action = 2",
    ];
    for damage in damages {
        let shelf = Shelf::of(two_games());
        set_note(&shelf, "1", "kept");
        set_note(&shelf, "2", "true");
        rusqlite::Connection::open(shelf.path("qiku.db")).unwrap().execute_batch(damage).unwrap();
        assert!(
            String::from_utf8_lossy(&shelf.run(&["check"]).stdout).contains("action 2"),
            "{damage}"
        );
        shelf.assert_says(&["edit", "--save", "-"], 0, "Action 2 is damaged");
        shelf.assert_says(&["check", "--repair"], 1, "1 action could not be mended");
        assert_eq!(notes(&shelf), ["kept", "-"], "{damage}");
        shelf.assert_sound();
    }
}

#[test]
fn the_edit_of_a_damaged_record_is_saved_and_outlives_a_repair_while_its_file_is_away() {
    let shelf = Shelf::of(two_games());
    set_note(&shelf, "2", "kept");
    let damage = "UPDATE records SET moves = x'0001' WHERE id = 2";
    rusqlite::Connection::open(shelf.path("qiku.db")).unwrap().execute_batch(damage).unwrap();
    assert!(shelf.stdout(&["edit", "--save", "-"]).contains("王五"));
    fs::remove_file(shelf.path("games/a")).unwrap();
    assert!(shelf.stdout(&["check", "--repair"]).contains("The rest"));
    shelf.put("a", two_games());
    shelf.index();
    assert_eq!(notes(&shelf), ["-", "kept"]);
}
