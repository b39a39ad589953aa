//! `qiku novelty`.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Shelf, chess_game, records};

const OWN: &str = "e4 e5 Nf3 Nc6 Bc4 Bc5";

fn shelf() -> Shelf {
    let games = [
        chess_game("Ames", "Berg", "2001", "1-0", OWN),
        chess_game("Ames", "Berg", "2001", "1-0", "e4 e5 Nf3 Nc6 Bc4"),
        chess_game("Cole", "Dunn", "1990", "1-0", "e4 e5 Nf3 Nc6 Bb5"),
        chess_game("Dunn", "Eden", "1995", "0-1", "Nf3 Nc6 e4 e5 Bb5"),
        chess_game("Eden", "Ford", "2010", "1/2-1/2", "e4 e5 Nf3 Nc6 d4"),
    ];
    Shelf::of(games.concat())
}

fn finding(shelf: &Shelf, arguments: &[&str]) -> Value {
    let found = shelf.json(&[&["novelty"], arguments].concat()).remove(0);
    json!([found["ply"], found["move"], found["known"]["games"]])
}

#[test]
fn a_line_is_known_while_any_game_reaches_its_positions() {
    let shelf = shelf();
    assert_eq!(finding(&shelf, &["--moves", "e4 e5 Nf3 Nc6 c3"]), json!([5, "c2c3", 4]));
    assert_eq!(finding(&shelf, &["--moves", "Nf3 Nc6 e4 e5 Bc4 Bc5"]), json!([null, null, null]));
    assert_eq!(finding(&shelf, &["--moves", OWN, "--to", "1999"]), json!([5, "f1c4", 2]));
}

#[test]
fn a_stored_games_copies_do_not_count() {
    let shelf = shelf();
    let found = shelf.json(&["novelty", "--id", "1"]).remove(0);
    assert_eq!(json!([found["ply"], found["known"]["games"]]), json!([5, 3]));
    let instead = &found["known"]["moves"][0];
    assert_eq!(
        json!([instead["move"], instead["games"], instead["score"]]),
        json!(["f1b5", 2, 0.5])
    );
    let nearest: Vec<_> =
        found["nearest"].as_array().unwrap().iter().map(|game| &game["id"]).collect();
    assert_eq!(nearest, [4, 3]);
}

#[test]
fn stored_copies_of_a_files_game_do_not_count_but_other_players_games_do() {
    let shelf = shelf();
    let files = [
        ("same.pgn", chess_game("Ames", "Berg", "2001", "1-0", OWN), json!([5, "f1c4", 3])),
        (
            "longer.pgn",
            chess_game("Ames", "Berg", "2001", "1-0", &format!("{OWN} c3")),
            json!([5, "f1c4", 3]),
        ),
        (
            "other.pgn",
            chess_game("Gray", "Hunt", "2020", "1-0", &format!("{OWN} c3")),
            json!([7, "c2c3", 1]),
        ),
    ];
    for (name, pgn, expected) in files {
        fs::write(shelf.path(name), pgn).unwrap();
        assert_eq!(finding(&shelf, &[name]), expected, "{name}");
    }
}

#[test]
fn games_are_written_back_with_the_finding_after_the_new_move() {
    let shelf = shelf();
    let pgn = chess_game("Gray", "Hunt", "1992", "*", "e4 e5 Nf3 Nc6 c3! {mine} (3. a3) Nf6");
    fs::write(shelf.path("pupil.pgn"), &pgn).unwrap();
    shelf.stdout(&["novelty", "pupil.pgn", "-o", "out.pgn"]);
    let record = records(fs::read(shelf.path("out.pgn")).unwrap()).remove(0);
    let here = record.positions().nth(5).unwrap();
    let comment = "Novelty. Known: Bb5 (2 games, 50%), Bc4 (1 game, 100%), d4 (1 game, 50%). \
                   Compare 3. Bb5, Cole – Dunn, 1990, 1-0. mine";
    assert_eq!(here.comments.join(" ").replace('\n', " "), comment);
    assert_eq!((here.glyphs, record.tree.variation_plies()), (vec![1], 1));

    shelf.assert_says(&["novelty", "pupil.pgn", "-o", "out.pgn"], 1, "--force");
    shelf.assert_says(&["novelty", "pupil.pgn", "-o", "pupil.pgn", "--force"], 2, "never replaced");
    assert_eq!(fs::read_to_string(shelf.path("pupil.pgn")).unwrap(), pgn);
}

#[test]
fn the_games_must_be_named_in_one_way() {
    let shelf = shelf();
    shelf.assert_says(&["novelty"], 2, "in one way");
    shelf.assert_says(&["novelty", "--id", "1", "--moves", "e4"], 2, "in one way");
    shelf.assert_says(&["novelty", "--moves", "e4 e4"], 2, "e4");
    shelf.assert_says(&["novelty", "--id", "99"], 1, "no game 99");
    shelf.assert_says(&["novelty", "absent.pgn"], 1, "absent.pgn");
}

#[test]
fn games_are_merged_into_a_repertoire_whose_lines_are_each_held_against_practice() {
    let shelf = Shelf::of(
        "[White \"Ann\"]\n[Black \"Bob\"]\n1. e4 e5 {open} 2. Nf3 1-0\n\n[White \"Ann\"]\n[Black \"Cy\"]\n1. e4 c5 {sharp} 2. c3 0-1\n",
    );
    let merged = shelf.stdout(&["export", "--merge"]);
    assert!(merged.contains("1. e4 e5 {open} (1... c5 {sharp} 2. c3) 2. Nf3 *"), "{merged}");
    assert!(merged.contains("[White \"Ann\"]") && !merged.contains("Bob"), "{merged}");

    std::fs::write(
        shelf.path("mine.pgn"),
        "1. e4 e5 (1... c5 2. Nc3 Nc6 (2... d6)) (1... c5 2. c3) 2. Nf3 Nc6 *",
    )
    .unwrap();
    let answers = shelf.json(&["novelty", "mine.pgn", "--variations", "-o", "marked.pgn"]);
    let plies = Vec::from_iter(answers.iter().map(|answer| answer["ply"].as_u64()));
    assert_eq!(plies, [Some(4), Some(3), None]);
    let marked = std::fs::read_to_string(shelf.path("marked.pgn")).unwrap();
    assert_eq!(marked.matches('{').count(), 2, "{marked}");
}
