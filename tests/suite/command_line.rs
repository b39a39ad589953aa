//! Exit statuses, messages and the shapes of output.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::Shelf;

const GAMES: &str = "[Red \"许银川\"]\n[Black \"A\x1b[31m\"]\n1. h2e2 h9g7 1-0\n[Red \"Bo\"]\n[Black \"C\"]\n1. h2e2 h9h8 0-1\n";

fn json(shelf: &Shelf, arguments: &[&str]) -> Value {
    shelf.json(arguments).remove(0)
}

#[test]
fn a_mistake_gets_a_message_that_says_what_to_do() {
    let shelf = Shelf::new();
    shelf.assert_says(&["search"], 1, "qiku index FOLDER");
    assert!(!shelf.path("qiku.db").exists());
    shelf.put("a", GAMES);
    shelf.assert_says(&["index", "games", "missing"], 1, "Stored 2 games");
    let mistakes: [(&[&str], i32, &str); _] = [
        (&["search", "--tag", "WhiteElo=>2700"], 2, "--tag: `WhiteElo=>2700` is not"),
        (&["search", "--tag", "Rde=Bo"], 0, "No record has a tag called Rde"),
        (&["search", "--opening", "sicilain"], 2, "try Sicilian"),
        (
            &["search", "--from", "2001", "--to", "1999"],
            2,
            "--from: it is greater or later than `to`",
        ),
        (&["convert", "games", "--unique"], 2, "`qiku export` with this filter"),
        (&["export", "-o", "a.cbl"], 2, "does not write .cbl"),
        (&["export", "-o", "a.bin"], 2, "qiku book"),
        (&["remove", "--moves", "1.", "--yes"], 2, "no filter"),
        (
            &["search", "--moves", "炮二平五 马８进８"],
            2,
            "  炮二平五 马８进８\n           ^^^^^^^^",
        ),
        (&["search", "--fen", "4k4/9/9/9/9/9/9/9/8/4K4"], 2, "`8` covers 8 files"),
        (&["search", "--pattern", "Ce2 Zc7"], 2, "`Zc7`"),
        (&["search", "--material", "KRP"], 2, "KRP v KR"),
        (&["search", "--from", "2-8-2009"], 2, "1999-05-22"),
        (&["export", "--notation", "chinse"], 2, "'chinese'"),
        (&["show", "9"], 1, "no game 9"),
        (&["show", "1", "--ply", "3"], 2, "only 2 plies"),
        (&["remove", "--yes", "--intact", "--event", ""], 2, "--id"),
        (&["remove", "--id", "1"], 1, "1 record; pass --yes"),
    ];
    mistakes
        .into_iter()
        .for_each(|(arguments, status, words)| shelf.assert_says(arguments, status, words));
    assert_eq!(shelf.stdout(&["search", "--count"]), "2\n");
}

#[test]
fn strict_fails_on_any_problem() {
    let shelf = Shelf::new();
    shelf.put("a", GAMES);
    shelf.assert_says(
        &["index", "games", "--strict"],
        1,
        "a:6: game 2: illegal move `h9h8` at ply 2",
    );
    shelf.assert_says(&["index", "games", "--strict"], 1, "1 problem under --strict");
}

#[test]
fn json_has_the_documented_shapes() {
    let shelf = Shelf::new();
    shelf.put("a", GAMES);
    shelf.put("b", "notes");
    let intake = json(&shelf, &["index", "games"]);
    assert_eq!(
        ["files", "unchanged", "skipped", "games", "damaged", "rejected"]
            .map(|name| intake[name].clone()),
        [1, 0, 1, 2, 1, 0]
    );
    let hit = json(&shelf, &["search", "--moves", "C2.5"]);
    assert_eq!(
        (&hit["id"], &hit["ply"], &hit["tags"]["Red"]),
        (&json!(1), &json!(1), &json!("许银川"))
    );
    let explored = json(&shelf, &["explore", "--depth", "2"]);
    assert_eq!((&explored["games"], &explored["moves"][0]["move"]), (&json!(2), &json!("h2e2")));
    assert_eq!(explored["moves"][0]["results"], json!({"1-0": 1, "1/2-1/2": 0, "0-1": 1, "*": 0}));
    assert_eq!(explored["moves"][0]["moves"][0]["move"], "h9g7");
    let problem = json(&shelf, &["problems"]);
    assert_eq!(
        json!([problem["id"], problem["line"], problem["ply"], problem["text"]]),
        json!([2, 6, 2, "h9h8"])
    );
    assert_eq!(json(&shelf, &["stats"])["by_game"], json!({"xiangqi": 2}));
}

#[test]
fn tables_line_up_and_names_cannot_steer_a_terminal() {
    let shelf = Shelf::of(GAMES);
    let table = "Id  Red     Black   Result       Date  Plies  Event  Opening\n 1  许银川  A [31m  1-0                    2         B05 中炮对进左马\n 2  Bo      C       0-1 damaged            1         B00 中炮局\n";
    assert_eq!(shelf.stdout(&["search"]), table);
    assert!(!shelf.stdout(&["show", "1"]).contains('\x1b'));
    assert_eq!(shelf.stdout(&["show", "1", "--svg"]).matches("<use href=\"#xiangqi-").count(), 33);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let shelf = Shelf::of(GAMES.repeat(3_000));
    for arguments in [
        &["search"][..],
        &["search", "--json"],
        &["export"],
        &["export", "--format", "parquet"],
        &["problems"],
        &["convert", "games"],
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output =
            shelf.command(arguments).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!(
            (output.status.code(), String::from_utf8_lossy(&output.stderr).as_ref()),
            (Some(0), ""),
            "{arguments:?}"
        );
    }
}

#[test]
fn every_command_has_help_that_ends_in_examples_and_is_in_the_man_page() {
    let shelf = Shelf::new();
    let (man, completions) = (shelf.stdout(&["man"]), shelf.stdout(&["completions", "bash"]));
    for command in [
        "index", "search", "explore", "show", "export", "convert", "problems", "stats", "check",
        "remove", "players", "copies", "edit", "sql", "serve",
    ] {
        assert!(
            shelf
                .stdout(&[command, "--help"])
                .lines()
                .last()
                .unwrap()
                .starts_with(&format!("  qiku {command}"))
        );
        assert!(
            man.contains(&format!("QIKU {}", command.to_uppercase()))
                && completions.contains(command)
        );
    }
}
