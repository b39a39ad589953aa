//! Encodings are settled game by game.

use encoding_rs::{BIG5, GBK, WINDOWS_1251};
use qiku::{Format, IndexOptions, Style};

use crate::generate;
use crate::support::{Shelf, records};

pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn game(red: &str) -> String {
    format!("[Red \"{red}\"]\n\n1. 炮二平五 馬８進７ *\n")
}

fn reds(shelf: &Shelf) -> Vec<String> {
    shelf.entries().iter().map(|entry| entry.record.tags.get("Red").unwrap().to_owned()).collect()
}

#[test]
fn a_joined_file_changes_encoding_between_games() {
    let parts = [
        GBK.encode(&game("简体")).0.into_owned(),
        BIG5.encode(game("許功蓋").trim_end()).0.into_owned(),
        game("Ngô").into_bytes(),
        utf16(&game("寬")),
        BIG5.encode(&game("繁體")).0.into_owned(),
        format!("\u{feff}{}", game("标记")).into_bytes(),
    ];
    let shelf = Shelf::of(parts.concat());
    assert_eq!(reds(&shelf), ["简体", "許功蓋", "Ngô", "寬", "繁體", "标记"]);
    assert_eq!(shelf.lines(), ["h2e2 h9g7"; 6]);
}

#[test]
fn names_alone_are_read_as_chinese_in_xiangqi_and_by_guess_in_chess() {
    for name in ["王天一", "吕钦", "郑惟桐", "洪智"] {
        let text = format!("[Red \"{name}\"]\n\n1. h2e2 *");
        assert_eq!(records(GBK.encode(&text).0)[0].tags.get("Red"), Some(name));
    }
    for name in ["Иван", "Dương Đức"] {
        assert_eq!(
            records(format!("[Red \"{name}\"]\n\n1. h2e2 *"))[0].tags.get("Red"),
            Some(name)
        );
    }
    let text = "[Event \"Чемпионат города\"]\n[White \"Иванов\"]\n\n1. e4 {Хороший ход} *";
    assert_eq!(records(WINDOWS_1251.encode(text).0)[0].tags.get("White"), Some("Иванов"));
}

#[test]
fn a_file_that_is_ascii_for_a_long_time_may_still_end_in_big5() {
    let mut bytes = "[Red \"A\"]\n\n1. h2e2 *\n".repeat(30_000).into_bytes();
    bytes.extend(BIG5.encode(&game("許")).0.iter());
    assert_eq!(reds(&Shelf::of(bytes)).last().unwrap(), "許");
}

#[test]
fn a_new_encoding_replaces_the_earlier_reading_and_is_remembered() {
    let shelf = Shelf::of(WINDOWS_1251.encode("[Red \"Иван\"]\n\n1. h2e2 *").0);
    assert_ne!(reds(&shelf), ["Иван"]);
    let intake =
        shelf.index_with(&IndexOptions { encoding: Some(WINDOWS_1251), ..IndexOptions::default() });
    assert_eq!((intake.corrected, shelf.entries().len()), (1, 1));
    assert_eq!(shelf.index().unchanged, 1);
    assert_eq!(reds(&shelf), ["Иван"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_name_need_not_be_utf8() {
    use std::os::unix::ffi::OsStrExt;
    let shelf = Shelf::new();
    shelf.put(std::ffi::OsStr::from_bytes(&GBK.encode("棋谱.pgn").0), "1. h2e2 *");
    shelf.index();
    assert!(shelf.entries()[0].source.ends_with("棋谱.pgn"));
    assert_eq!(shelf.prune().unchanged, 1);
}

#[test]
fn xqf_reads_back_in_the_encoding_that_it_was_written_in() {
    let games = records("[Red \"廣東許甲川\"]\n1. 炮二平五 {紅方架中炮} *");
    for encoding in [GBK, BIG5, encoding_rs::UTF_8] {
        let style = Style { format: Format::Xqf, encoding: Some(encoding), ..Style::default() };
        let read = records(generate::write(&games, &style));
        assert_eq!((&read[0].tags, &read[0].tree), (&games[0].tags, &games[0].tree));
    }
}
