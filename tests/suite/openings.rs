//! `qiku openings`, and the tags that an export can add.

use serde_json::json;

use crate::support::{Shelf, chess_game, game};

const NAJDORF: &str = "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6";

fn shelf() -> Shelf {
    let games = [
        chess_game("Ames", "Berg", "2001", "1-0", NAJDORF),
        chess_game("Ames", "Berg", "2001", "1-0", NAJDORF),
        chess_game("Ames", "Cole", "2005", "1/2-1/2", "e4 c5"),
        chess_game("Berg", "Ames", "2003", "0-1", "e4 e6"),
        chess_game("Berg", "Cole", "2004", "0-1", "e4 c5"),
        "[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 0 1\"]\n\n1. Ra7 *\n".to_owned(),
    ];
    Shelf::of(games.concat())
}

fn rows(shelf: &Shelf, arguments: &[&str], fields: &[&str]) -> serde_json::Value {
    let rows = shelf.json(&[&["openings"], arguments].concat());
    rows.iter()
        .map(|row| json!(fields.iter().map(|&field| &row[field]).collect::<Vec<_>>()))
        .collect()
}

#[test]
fn families_count_each_game_once_and_score_for_the_first_player() {
    let shelf = shelf();
    assert_eq!(
        rows(&shelf, &[], &["name", "code", "last_code", "games", "score", "last_year"]),
        json!([
            ["Sicilian Defense", "B20", "B90", 3, 0.5, 2005],
            ["French Defense", "C00", "C00", 1, 0.0, 2003]
        ])
    );
    assert_eq!(
        rows(&shelf, &["--by", "code"], &["code", "games"]),
        json!([["B20", 2], ["B90", 1], ["C00", 1]])
    );
    shelf.assert_says(&["openings"], 0, "1 game with a set-up start");
}

#[test]
fn a_named_player_has_his_own_scores_by_colour() {
    assert_eq!(
        rows(&shelf(), &["--player", "Ames"], &["side", "name", "games", "score"]),
        json!([["red", "Sicilian Defense", 2, 0.75], ["black", "French Defense", 1, 1.0]])
    );
}

#[test]
fn an_export_adds_only_the_opening_tags_that_are_missing() {
    let tagged = format!(
        "[ECO \"B21\"]\n[Opening \"Mine\"]\n{}",
        chess_game("C", "D", "2001", "*", "e4 c5")
    );
    let shelf = Shelf::of(
        [
            chess_game("A", "B", "2001", "*", "e4 e6"),
            tagged,
            game("甲", "乙", "2001", "*", "炮二平五"),
        ]
        .concat(),
    );
    let pgn = shelf.stdout(&["export", "--add-opening"]);
    let tags: Vec<&str> = pgn
        .lines()
        .filter(|line| line.starts_with("[EC") || line.starts_with("[Opening"))
        .collect();
    assert_eq!(
        tags.concat(),
        r#"[ECO "C00"][Opening "French Defense"][ECO "B21"][Opening "Mine"][ECCO "B00"][Opening "中炮局"]"#
    );
    assert!(!shelf.stdout(&["export"]).contains("C00"));
}
