//! `export` and `convert`, as users run them.

use std::fs;

use parquet::file::reader::{FileReader, SerializedFileReader};

use crate::support::Shelf;

const GAMES: &str = "[Red \"=cmd|x\"]\n[Black \"../../许\"]\n1. h2e2! {note} h9g7 (1... h7e7) 2. h0g2 1-0\n\n[Red \"B\"]\n1. c3c4 *\n";

fn flat(shelf: &Shelf, arguments: &[&str]) -> String {
    shelf.stdout(&[&["export", "--notation", "iccs"], arguments].concat()).replace('\n', " ")
}

fn files(shelf: &Shelf, folder: &str) -> Vec<String> {
    let mut names: Vec<String> = fs::read_dir(shelf.path(folder))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn comments_and_variations_can_be_left_out_and_the_match_marked() {
    let shelf = Shelf::of(GAMES);
    assert!(flat(&shelf, &["--no-comments"]).contains("1. h2e2 h9g7 (1... h7e7) 2. h0g2"));
    assert!(flat(&shelf, &["--no-variations"]).contains("1. h2e2 $1 {note} 1... h9g7 2. h0g2"));
    assert!(flat(&shelf, &["--moves", "h2e2 h9g7", "--mark"]).contains("h9g7 {match} (1... h7e7)"));
    assert!(
        flat(&shelf, &["--moves", "h2e2 h7e7", "--variations", "--mark", "here"])
            .contains("(1... h7e7 {here})")
    );
}

#[test]
fn convert_writes_what_export_writes_on_any_number_of_threads() {
    let shelf = Shelf::of(GAMES.repeat(4_000));
    for format in ["pgn", "text", "jsonl", "csv", "parquet", "dhtmlxq"] {
        let exported = shelf.run(&["export", "--format", format]).stdout;
        assert!(exported.len() > 1_000);
        assert!(
            exported
                == shelf.run(&["convert", "games", "--format", format, "--threads", "3"]).stdout,
            "{format}"
        );
    }
}

#[test]
fn training_rows_have_the_position_before_each_move() {
    let shelf = Shelf::of(GAMES);
    let csv = shelf.stdout(&["export", "--format", "csv", "--rows", "positions"]);
    let rows: Vec<&str> = csv.lines().collect();
    assert_eq!((rows[0], rows.len()), ("id,key,ply,fen,move,result", 5));
    assert!(rows[2].ends_with(
        ",1,rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b - - 1 1,h9g7,1-0"
    ));

    shelf.stdout(&["export", "--rows", "positions", "-o", "rows.parquet"]);
    let parquet =
        SerializedFileReader::new(fs::File::open(shelf.path("rows.parquet")).unwrap()).unwrap();
    let cells = |row: parquet::record::Row| {
        row.get_column_iter()
            .map(|cell| cell.1.to_string().replace('"', ""))
            .collect::<Vec<_>>()
            .join(",")
    };
    assert_eq!(
        parquet.get_row_iter(None).unwrap().map(|row| cells(row.unwrap())).collect::<Vec<_>>(),
        rows[1..]
    );
}

#[test]
fn a_cell_is_never_a_formula_and_a_tag_never_a_path() {
    let shelf = Shelf::of(GAMES);
    assert!(shelf.stdout(&["export", "--format", "csv"]).contains(",'=cmd|x,"));
    shelf.stdout(&["export", "--format", "xqf", "-o", "out/"]);
    assert_eq!(files(&shelf, "out"), ["000001-cmd_x-许.xqf", "000002-B.xqf"]);
    shelf.assert_says(&["export", "--format", "xqf", "-o", "out/"], 1, "--force");
    shelf.assert_says(&["export", "-o", "both.xqf"], 1, "-o FOLDER/");
}

#[test]
fn a_character_that_the_encoding_lacks_fails_the_export_and_leaves_nothing() {
    let shelf = Shelf::of(GAMES);
    for target in ["out.pgn", "out/"] {
        shelf.assert_says(
            &["export", "--output-encoding", "big5", "-o", target],
            1,
            "game 1 has `许` (U+8BB8)",
        );
    }
    assert_eq!(files(&shelf, ""), ["games", "qiku.db"]);
    shelf.assert_says(
        &["export", "--output-encoding", "big5", "--lossy", "-o", "out.pgn"],
        0,
        "`许` is not in Big5",
    );
    assert!(
        encoding_rs::BIG5.decode(&fs::read(shelf.path("out.pgn")).unwrap()).0.contains("馬８進７")
    );
}

#[test]
fn a_file_is_replaced_only_by_force_and_a_database_never() {
    let shelf = Shelf::of(GAMES);
    shelf.assert_says(&["export", "-o", "games/a"], 1, "--force");
    shelf.assert_says(&["export", "-o", "games/../qiku.db", "--force"], 1, "never replaced");
    shelf.assert_says(&["convert", "games", "-o", "qiku.db", "--force"], 1, "never replaced");
    shelf.assert_says(&["convert", "missing", "-o", "games/a", "--force"], 1, "missing");
    shelf.assert_says(&["convert", "games", "-o", "games/a", "--force"], 1, "never replaced");
    assert_eq!(fs::read_to_string(shelf.path("games/a")).unwrap(), GAMES);
    shelf.assert_says(&["export", "-o", "games/a", "--force"], 0, "Wrote 2 games");
    shelf.assert_sound();
}

#[test]
fn what_a_format_cannot_hold_is_reported() {
    let shelf =
        Shelf::of("[Round \"3\"]\n[Red \"一二三四五六七八\"]\n1. h2e2 ; a } b\n*\n\n1. e4 *");
    shelf.assert_says(
        &["export", "--notation", "wxf"],
        0,
        "wxf is not a notation of chess, so san was used (1 game, first game 2)",
    );
    shelf.assert_says(&["export"], 0, "a `}` in a comment became `)`");
    shelf.assert_says(&["export", "--format", "xqf", "--id", "1"], 0, "no field for the tag Round");
    shelf.assert_says(&["export", "--format", "xqf", "--id", "1"], 0, "the tag Red was cut");
    shelf.assert_says(&["export", "--format", "dhtmlxq"], 1, "--game xiangqi");
}
