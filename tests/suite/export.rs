//! `export` and `convert`, as users run them.

use std::fs;

use parquet::file::reader::{FileReader, SerializedFileReader};
use qiku::{Format, Style};

use crate::generate;
use crate::support::{Shelf, records};

const GAMES: &str = "[Red \"=cmd|x\"]\n[Black \"../../许\"]\n1. h2e2! {note} h9g7 (1... h7e7) 2. h0g2 1-0\n\n[Red \"B\"]\n1. c3c4 *\n";

fn flat(shelf: &Shelf, arguments: &[&str]) -> String {
    shelf.stdout(&[&["export", "--notation", "uci"], arguments].concat()).replace('\n', " ")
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
    assert_eq!(
        (rows[0], rows.len()),
        ("id,key,ply,fen,move,result,eval,mate,clock,red_elo,black_elo", 5)
    );
    assert!(rows[2].ends_with(
        ",1,rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b - - 1 1,h9g7,1-0,,,,,"
    ));

    shelf.stdout(&["export", "--rows", "positions", "-o", "rows.parquet"]);
    let parquet =
        SerializedFileReader::new(fs::File::open(shelf.path("rows.parquet")).unwrap()).unwrap();
    let cells = |row: parquet::record::Row| {
        row.get_column_iter()
            .map(|cell| cell.1.to_string().replace('"', "").replace("null", ""))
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
    shelf.assert_says(&["export", "--format", "dhtmlxq"], 1, "it is a chess game");
}

fn written(text: &str, format: Format) -> String {
    String::from_utf8(generate::write(&records(text), &Style { format, ..Style::default() }))
        .unwrap()
}

#[test]
fn iccs_has_capitals_and_a_dash_in_xiangqi_pgn_alone() {
    let shelf = Shelf::of("1. h2e2 h9g7 *\n\n1. e4 *");
    let export = |format| shelf.stdout(&["export", "--notation", "iccs", "--format", format]);
    assert!(export("pgn").contains("1. H2-E2 H9-G7") && export("pgn").contains("1. e2e4"));
    assert!(export("jsonl").contains(r#"["h2e2","h9g7"]"#) && export("csv").contains("h2e2 h9g7"));
}

#[test]
fn pgn_has_standard_dates_and_keeps_other_spellings() {
    for (date, tags) in [
        ("18-5-2009", "[Date \"2009.05.18\"]\n[Result \"*\"]\n[DateText \"18-5-2009\"]"),
        (
            "一九八六年十一月",
            "[Date \"1986.11.??\"]\n[Result \"*\"]\n[DateText \"一九八六年十一月\"]",
        ),
        ("清代", "[Date \"????.??.??\"]\n[Result \"*\"]\n[DateText \"清代\"]"),
        ("19??.??.??", "[Date \"19??.??.??\"]\n[Result \"*\"]\n[FEN"),
        ("", "[Date \"????.??.??\"]\n[Result \"*\"]\n[FEN"),
    ] {
        let pgn = written(&format!("[Date \"{date}\"]\n1. h2e2 *"), Format::Pgn);
        assert!(pgn.contains(tags), "{pgn}");
        assert_eq!(written(&pgn, Format::Pgn), pgn);
    }
}

#[test]
fn pgn_has_legal_and_distinct_tag_names() {
    let tags = "[My-Tag \"a\"]\n[My_Tag \"b\"]\n[棋社 \"c\"]\n[Résult \"d\"]\n";
    let pgn = written(&format!("{tags}1. e4 *"), Format::Pgn);
    assert!(
        pgn.contains("[My_Tag_2 \"a\"]\n[My_Tag \"b\"]\n[QiShe \"c\"]\n[Result_2 \"d\"]"),
        "{pgn}"
    );
}

#[test]
fn pgn_breaks_long_comments_but_no_xiangqi_variation() {
    for comment in ["word [%clk 0:01:00] ".repeat(60), "红方稍好".repeat(200)] {
        let pgn = written(&format!("1. e4 ({{{comment}}} 1. d4) {{{comment}}} *"), Format::Pgn);
        assert!(pgn.lines().all(|line| line.chars().count() <= 255 && !line.starts_with("[%")));
        let unspaced = |text: &str| text.replace([' ', '\n'], "");
        let comments: Vec<String> = records(pgn)[0].tree.comments().map(unspaced).collect();
        assert_eq!(comments, [unspaced(&comment), unspaced(&comment)]);
    }
    let shuffle = "h0g2 h9g7 g2h0 g7h9 ".repeat(10);
    let pgn = written(&format!("1. h2e2 (1. {shuffle}) h9g7 *"), Format::Pgn);
    assert!(pgn.lines().any(|line| line.contains("(1. 马二进三") && line.ends_with("马７退８)")));
}

#[test]
fn a_printed_score_has_no_control_characters() {
    let shelf = Shelf::of("[Event \"a\u{1b}[2J\"]\n1. e4 {b\u{7}\u{9b}c} *");
    let text = shelf.stdout(&["export", "--format", "text"]);
    assert!(text.contains("a\\u001b[2J") && text.contains("{b??c}"), "{text}");
    assert_eq!(records(text)[0].tags.get("Event"), Some("a\u{1b}[2J"));
    shelf.assert_says(
        &["export", "--format", "text"],
        0,
        "a control character in a comment became `?`",
    );
}

#[test]
fn a_table_names_the_winner_in_a_word_that_is_no_date() {
    let csv = written("1. e4 1-0\n1. h2e2 1/2-1/2", Format::Csv);
    let winners: Vec<_> = csv.lines().filter_map(|row| row.rsplit(',').nth(5)).collect();
    assert_eq!(winners, ["winner", "White", "Draw"]);
}

#[test]
fn the_library_writes_a_whole_parquet_file() {
    let style = Style { format: Format::Parquet, ..Style::default() };
    let bytes = bytes::Bytes::from(generate::write(&records(GAMES), &style));
    assert_eq!(SerializedFileReader::new(bytes).unwrap().metadata().file_metadata().num_rows(), 2);
}

#[test]
fn a_bracket_with_no_partner_is_widened_in_xiangqi_pgn() {
    let exported = Shelf::of("1. h2e2 {1) a (b) (c} h9g7 *").stdout(&["export"]);
    assert!(exported.contains("{1） a (b) （c}"), "{exported}");
}
