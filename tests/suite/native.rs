//! The formats of xiangqi programs, in files made here from their descriptions.

use std::io::Write;

use qiku::Style;
use qiku::format::Finding;
use qiku::notation::Notation;

use crate::generate;
use crate::support::{findings, main_line, records};

/// Every file holds this tree.
const TREE: &str = "1. h2e2 h7e7 (1... h9g7 2. h0g2 (2. c3c4)) 2. h0g2";
/// Its moves in pre-order: ply, origin and destination as (file, row), has a child, has a sibling.
const STREAM: [(u8, [u8; 4], bool, bool); 6] = [
    (1, [7, 7, 4, 7], true, false),
    (2, [7, 2, 4, 2], true, true),
    (3, [7, 9, 6, 7], false, false),
    (2, [7, 0, 6, 2], true, false),
    (3, [7, 9, 6, 7], false, true),
    (3, [2, 6, 2, 5], false, false),
];
const SLOTS: [u8; 32] = [
    80, 70, 60, 50, 40, 30, 20, 10, 0, 72, 12, 83, 63, 43, 23, 3, 9, 19, 29, 39, 49, 59, 69, 79,
    89, 17, 77, 6, 26, 46, 66, 86,
];

fn assert_holds_the_tree(bytes: &[u8]) {
    let games = records(bytes);
    let style = Style { notation: Some(Notation::Uci), ..Style::default() };
    let pgn = String::from_utf8(generate::write(&games, &style)).unwrap().replace('\n', " ");
    assert!(games.len() == 1 && games[0].damage.is_none() && pgn.contains(TREE), "{pgn}");
    assert_eq!((games[0].tags.get("Red"), games[0].result.token()), (Some("甲"), "1-0"));
    // Wherever the file is cut, it is reported or skipped and never taken for whole.
    for length in (0..bytes.len() - 24).step_by(bytes.len() / 600 + 1) {
        let is_taken_for_whole =
            |game: &qiku::record::Record| game.damage.is_none() && game.tree != games[0].tree;
        // An XQF file that stops just after its set-up is how one converter writes a diagram.
        let may_seem_whole = bytes[0] == b'[' || bytes[0] == b'X' && length <= 1032;
        assert!(
            may_seem_whole || !records(&bytes[..length]).iter().any(is_taken_for_whole),
            "cut at {length}"
        );
    }
}

fn put(bytes: &mut [u8], at: usize, part: &[u8]) {
    bytes[at..at + part.len()].copy_from_slice(part);
}

fn xqf_header(version: &[u8]) -> Vec<u8> {
    let mut file = vec![0; 1024];
    put(&mut file, 0, version);
    put(&mut file, 304, b"\x02\xBC\xD7");
    file[51] = 1;
    file
}

#[test]
fn plain_xqf() {
    let mut file = xqf_header(b"XQ\x0A");
    put(&mut file, 16, &SLOTS);
    let stream: [u32; 7] =
        [0x1820F0FF, 0x604AF000, 0x654FFF00, 0x5E5E0000, 0x6763F000, 0x5E5E0F00, 0x2F380000];
    file.extend(stream.iter().flat_map(|record| [record.to_be_bytes(), [0; 4]]).flatten());
    assert_holds_the_tree(&file);
}

#[test]
fn obfuscated_xqf() {
    let mut file = xqf_header(b"XQ\x12\x77\0\0\0\0\xd8\x66\x2e\x94\x2c\x6b\x5e\x0b");
    let (piece_key, origin_key, destination_key) = (225, 21, 31);
    (0..32).for_each(|at| {
        file[16 + at] = SLOTS[(at + usize::from(piece_key) + 1) % 32].wrapping_add(piece_key)
    });
    let mut stream = vec![b'X', b'Q', 0x80, 0];
    for (_, [file, row, to_file, to_row], child, sibling) in STREAM {
        let flags = u8::from(child) << 7 | u8::from(sibling) << 6;
        stream.extend([
            file * 10 + 9 - row + 24 + origin_key,
            to_file * 10 + 9 - to_row + 32 + destination_key,
            flags,
            0,
        ]);
    }
    let pad = |at: usize| {
        b"[(C) Copyright Mr. Dong Shiwei.]"[at % 32]
            & (file[12 + at % 4] & file[3] | file[8 + at % 4])
    };
    let padded: Vec<u8> =
        stream.iter().enumerate().map(|(at, byte)| byte.wrapping_add(pad(at))).collect();
    assert_holds_the_tree(&[file, padded].concat());
}

fn cbr(version: u8) -> Vec<u8> {
    let (red, tail) = if version == 1 { (948, 1780) } else { (1076, 2036) };
    let mut file = vec![0; tail + 182];
    put(&mut file, 0, b"CCBridge Record");
    put(&mut file, red, &0x7532u16.to_le_bytes());
    (file[19], file[tail + 40]) = (version, 1);
    for (slot, square) in SLOTS.into_iter().enumerate() {
        let piece = [1, 2, 3, 4, 5, 4, 3, 2, 1, 6, 6, 7, 7, 7, 7, 7][slot % 16]
            + if slot < 16 { 0x10 } else { 0x20 };
        file[tail + 84 + usize::from(9 * (9 - square % 10) + square / 10)] = piece;
    }
    let square = |file: u8, row: u8| if version == 1 { 16 * file + row } else { 9 * row + file };
    for (_, [a, b, c, d], child, sibling) in STREAM {
        file.extend([u8::from(!child) | u8::from(sibling) << 1, 0, square(a, b), square(c, d)]);
    }
    file
}

#[test]
fn both_versions_of_cbr() {
    [1, 2].into_iter().for_each(|version| assert_holds_the_tree(&cbr(version)));
}

#[test]
fn a_deleted_game_stays_deleted_in_a_new_cbl() {
    let (game, blocks) = (cbr(2), 66_624 + 3 * 276);
    let mut file = vec![0; blocks + 4096 + game.len()];
    put(&mut file, 0, b"CCBridgeLibrary");
    file[60] = 3;
    for (entry, flags) in [5, 7].into_iter().enumerate() {
        put(&mut file, 66_624 + entry * 276, &[flags, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0]);
        put(&mut file, 66_636 + entry * 276, &(game.len() as u32).to_le_bytes());
        put(&mut file, blocks + entry * 4096, &game);
    }
    assert_holds_the_tree(&file);
}

#[test]
fn old_cbl() {
    let empty = |texts: usize| vec![0; 4 * texts];
    let number = |number: usize| (number as u32).to_le_bytes().to_vec();
    let slots = SLOTS.map(|square| 16 * (square / 10 + 1) + 10 - square % 10).to_vec();
    let moves = STREAM
        .iter()
        .flat_map(|&(ply, [a, b, c, d], ..)| [ply, 0, 16 * a + b, 16 * c + d, 0, 0])
        .collect();
    let red = b"\x02\0\0\0\xBC\xD7".to_vec();
    let game = [
        slots,
        number(1),
        empty(1),
        number(1),
        empty(5),
        red,
        empty(1),
        number(1),
        empty(5),
        vec![1],
        vec![b' '; 38],
    ];
    let game = [game.concat(), number(6), moves, b"\r\n".repeat(6)].concat();
    let body =
        [empty(5), vec![b' '; 38], number(1), empty(1), number(game.len() + 4), game].concat();
    let header = [b"CCBridge\x15\0\0\0".to_vec(), number(1), number(body.len())].concat();
    let mut packed = flate2::write::ZlibEncoder::new(header, flate2::Compression::default());
    packed.write_all(&body).unwrap();
    assert_holds_the_tree(&packed.finish().unwrap());
}

#[test]
fn cbf() {
    let moves = STREAM.map(|(_, [a, b, c, d], child, sibling)| {
        format!(
            r#"<Move value="{a}{b}-{c}{d}" end="{}" branch="{}"/>"#,
            u8::from(!child),
            u8::from(sibling)
        )
    });
    let head = "<Head><Red>&#x7532;</Red><RecordResult>1</RecordResult></Head>";
    let list = format!(
        r#"<MoveList><Move value="00-00"><![CDATA[a < b]]></Move>{}</MoveList>"#,
        moves.concat()
    );
    let xml =
        format!("<?xml version=\"1.0\"?><ChineseChessRecord>{head}{list}</ChineseChessRecord>");
    assert_holds_the_tree(xml.as_bytes());
    assert_eq!(records(&xml)[0].tree.comments().collect::<Vec<_>>(), ["a < b"]);
}

#[test]
fn dhtmlxq_alone_and_in_a_saved_page() {
    let head = "[DhtmlXQ][DhtmlXQ_red]北京 甲[/DhtmlXQ_red][dhtmlxq_redname]甲[/DhtmlXQ_time][DhtmlXQ_result]紅先勝[/DhtmlXQ_result]";
    let lines = "[DhtmlXQ_movelist]774772427967[/DhtmlXQ_movelist][DhtmlXQ_move_1_3_2]2625[/DhtmlXQ_move_1_3_2]\
                 [DhtmlXQ_move_0_2_1]70627967[/DhtmlXQ_move_0_2_1]";
    assert_holds_the_tree(format!("{head}{lines}[/DhtmlXQ]").as_bytes());
    let script = "var DhtmlXQ_movelist = '[0_1_0]774772427967[/0_1_0][0_2_1]70627967[/0_2_1][1_3_2]2625[/1_3_2]';";
    let comment = "[DhtmlXQ_comment0]a &amp; b<br>c||d[/DhtmlXQ_comment0][DhtmlXQ_movelist][/DhtmlXQ_movelist]";
    let page = records(
        encoding_rs::GBK
            .encode(&format!(
                "<html><div>{head}<br>{comment}[/DhtmlXQ]</div><script>{script}</script>"
            ))
            .0,
    );
    assert_eq!(
        (page.len(), main_line(&page[0]).as_str(), page[0].tree.variation_plies()),
        (1, "h2e2 h7e7 h0g2", 3)
    );
    assert_eq!(page[0].tree.comments().collect::<Vec<_>>(), ["a & b\nc\nd"]);
}

#[test]
fn server_formats() {
    let texts = [
        "site",
        "2016",
        "a-b-负-c",
        "1",
        "2",
        "",
        "",
        "",
        "",
        "",
        "",
        "Moves",
        "7C-4C",
        "7J-6H",
        "Ends",
    ];
    let mxq: Vec<u8> = texts
        .iter()
        .map(|text| encoding_rs::GBK.encode(text).0)
        .flat_map(|text| [&[text.len() as u8], &*text].concat())
        .collect();
    let game = &records(mxq)[0];
    assert_eq!(
        (main_line(game).as_str(), game.tags.get("Red"), game.result.token()),
        ("h2e2 h9g7", Some("a-b"), "0-1")
    );
    assert_eq!(
        main_line(&records("1 2 26 32 1 2 7 2 4 0 1 0 8 32 0 9 7 7 6 0 2 0")[0]),
        "h2e2 h9g7"
    );

    let ccm = [vec![0; 8], vec![1, 0, 0, 0], vec![0; 9]].concat();
    assert!(
        matches!(&findings(ccm)[..], [Finding::Problem(problem)] if problem.to_string().contains("CCM"))
    );
}

#[test]
fn pictures_and_notes_are_skipped() {
    for bytes in [
        &b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01"[..],
        "Notes\n1. Buy milk\n2. 如改走炮２平１再说".as_bytes(),
        b"",
    ] {
        assert!(matches!(findings(bytes)[..], [Finding::Skipped(_)]), "{:?}", findings(bytes));
    }
}

#[test]
fn a_list_that_is_nearly_all_illegal_is_taken_for_another_variant() {
    let list = "x;a0a6,b7g7\n".repeat(60) + "y;a0a1,b7g7\n";
    assert_eq!((findings(&list).len(), records(&list).len()), (61, 0));
}

#[test]
fn pgn_and_dhtmlxq_may_be_joined() {
    let (pgn, dhtmlxq) = (
        "[Red \"a\"]\n1. c3c4 *\n",
        "[DhtmlXQ]\n[DhtmlXQ_movelist]7747[/DhtmlXQ_movelist]\n[/DhtmlXQ]\n",
    );
    let lines: Vec<String> =
        records([dhtmlxq, pgn, dhtmlxq].concat()).iter().map(main_line).collect();
    assert_eq!(lines, ["h2e2", "c3c4", "h2e2"]);
}
