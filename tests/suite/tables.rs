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
