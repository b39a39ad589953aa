//! Tables with a `movetext` column: CSV, JSON Lines and Parquet.

use std::sync::Arc;

use parquet::data_type::{ByteArrayType, Int32Type};
use parquet::file::writer::SerializedFileWriter;

use crate::archives::gzip;
use crate::support::Shelf;

const CSV: &str = "white,white_elo,UTCDate,movetext\n\"Hölm, \"\"E\"\"\",1800,2024.03.02,\"1. e4 {a,\nb} e5 1-0\"\n";

fn parquet(moves_column: &str) -> Vec<u8> {
    let schema = format!(
        "message t {{ required binary White (STRING); required binary {moves_column} (STRING); \
         optional int32 WhiteElo; required int32 UTCDate (DATE); }}"
    );
    let schema = Arc::new(parquet::schema::parser::parse_message_type(&schema).unwrap());
    let mut file = SerializedFileWriter::new(Vec::new(), schema, Default::default()).unwrap();
    let mut group = file.next_row_group().unwrap();
    for text in ["Hölm, \"E\"", "1. e4 {a,\nb} e5 1-0"] {
        let mut column = group.next_column().unwrap().unwrap();
        column.typed::<ByteArrayType>().write_batch(&[text.into()], None, None).unwrap();
        column.close().unwrap();
    }
    for number in [1800, 19_784] {
        let mut column = group.next_column().unwrap().unwrap();
        column.typed::<Int32Type>().write_batch(&[number], Some(&[1]), None).unwrap();
        column.close().unwrap();
    }
    group.close().unwrap();
    file.into_inner().unwrap()
}

#[test]
fn a_row_is_the_same_game_however_its_table_is_saved() {
    let json = r#"{"White":"Hölm, \"E\"","WhiteElo":1800,"BlackElo":null,"UTCDate":"2024.03.02","movetext":"1. e4 {a,\nb} e5 1-0"}"#;
    let semicolons = CSV.replace(',', ";").replace("m;", "m,").replace("a;", "a,");
    let tables = [
        CSV.into(),
        format!("\u{feff}My games\r\n\r\n{}\r\n,,,\r\n", CSV.replace('\n', "\r\n")).into(),
        encoding_rs::WINDOWS_1252.encode(&semicolons).0.into_owned(),
        format!("\u{feff}{CSV}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        gzip(CSV.as_bytes()),
        json.into(),
        parquet("movetext"),
        gzip(&parquet("movetext")),
    ];
    for (number, table) in tables.into_iter().enumerate() {
        let shelf = Shelf::of(table);
        assert_eq!(
            (shelf.lines(), shelf.problems()),
            (vec!["e2e4 e7e5".to_owned()], vec![]),
            "{number}"
        );
        let record = &shelf.entries()[0].record;
        let mut tags: Vec<_> = record.tags.iter().collect();
        tags.sort_unstable();
        assert_eq!(
            tags,
            [("UTCDate", "2024.03.02"), ("White", "Hölm, \"E\""), ("WhiteElo", "1800")],
            "{number}"
        );
        assert_eq!(record.tree.comments().collect::<Vec<_>>(), ["a,\nb"], "{number}");
    }
}

#[test]
fn a_bad_row_is_located_and_spoils_no_other() {
    let shelf = Shelf::of(
        "White,movetext\nA,1. e4 {open\nB,C,1. c4 *\nD,1. d4 Ke3 *\nWhite,movetext\nE,1. 炮二平五 *\n",
    );
    assert_eq!(shelf.lines(), ["e2e4", "d2d4", "h2e2"]);
    let lines: Vec<_> =
        shelf.json(&["problems"]).iter().map(|problem| problem["line"].as_u64()).collect();
    assert_eq!(lines, [2, 3, 4].map(Some));
}

#[test]
fn another_table_is_skipped_and_one_that_is_cut_off_is_reported() {
    let shelf = Shelf::new();
    shelf.put("other", parquet("remark"));
    shelf.put("cut", &parquet("movetext")[..90]);
    assert_eq!(shelf.index().read.skipped, 1);
    assert!(matches!(&shelf.problems()[..], [problem] if problem.contains("cut off or corrupt")));
}

#[test]
fn the_habits_of_programs_that_write_tables_change_no_game() {
    let tables = [
        r#"{ "White": "Ann", "WhiteElo": 2400.0, "Date": 1709337600000, "MoveText": ["e4", "e5"] }"#,
        "{\n \"White\": \"Ann\", \"WhiteElo\": \"2,400\",\n \"Date\": \"2024.03.02\", \"move_text\": \"e4 e5\"\n}\n[]",
        r#"{"White":{"0":"Ann"},"WhiteElo":{"0":"2.4E+03"},"Date":{"0":"2024-03-02"},"movetext":{"0":"e4 e5"}}"#,
        r#"{"game":"chess","moves":["e2e4"],"pgn":"","White":"Ann","WhiteElo":2400,"Date":"2024.03.02","movetext":"e4 e5"}"#,
        "White,WhiteElo,Date,FEN,move_text\nAnn,2 400,2024.03.02,NA,\"['e4', 'e5']\"",
        "movetext,Black\nDate,WhiteElo,White,movetext\n2024.03.02,2.400,Bob,\"[White \"\"Ann\"\"]\n\n1. e4 e5\"\n",
    ];
    for table in tables {
        let shelf = Shelf::of(table);
        assert_eq!(
            (shelf.lines(), shelf.problems()),
            (vec!["e2e4 e7e5".to_owned()], vec![]),
            "{table}"
        );
        let entry = &shelf.entries()[0];
        let facts = entry.facts();
        let read = (facts.players[0], facts.ratings[0], facts.date.map(|date| date.to_pgn()));
        assert_eq!(read, (Some("Ann"), Some(2400), Some("2024.03.02".to_owned())), "{table}");
    }
}

#[test]
fn an_open_quote_is_reported_and_gives_nobody_the_moves_of_another_row() {
    let tables = [
        (
            "White\tEvent\tmovetext\na\t\"Big Open\t1. e4\nb\tx\t1. d4\nc\t\"Air\" Open\t1. c4\n",
            "3 lines",
        ),
        ("White,movetext\na,\"1. e4 {good} e5\nb,1. d4 d5\n", "2 lines"),
        ("White,movetext\na,\"1. e4 e5 2. N", "so it is not read"),
    ];
    for (table, words) in tables {
        let shelf = Shelf::of(table);
        assert_eq!(shelf.lines(), [""; 0]);
        assert!(matches!(&shelf.problems()[..], [problem] if problem.contains(words)), "{table}");
    }
}

#[test]
fn the_code_page_of_a_late_row_is_its_own() {
    let table = format!("Red,movetext\n{}谢军,1. 炮二平五\n", "Ann,1. h2e2 h9g7\n".repeat(80_000));
    let shelf = Shelf::new();
    shelf.put("a.csv", encoding_rs::GBK.encode(&table).0);
    assert_eq!(
        shelf.stdout(&["convert", "games", "--player", "谢军"]).matches("炮二平五").count(),
        1
    );
}
