//! Fuzzes the parser that `QIKU_FUZZ` names. One binary serves them all, to be built only once.

#![no_main]

use std::sync::LazyLock;

use qiku::format::write;
use qiku::format::{self, Finding, Reading};
use qiku::notation::{Dialect, Family, Written};
use qiku::record::{Date, Entry, GameId, Record, Step};
use qiku::rules::{Fen, Game, Position, Rules};
use qiku::{Database, Field, Filters, IndexOptions, Order, Style};
use strum::VariantArray;

static PARSER: LazyLock<String> = LazyLock::new(|| std::env::var("QIKU_FUZZ").unwrap_or_default());

static SAMPLES: LazyLock<(tempfile::TempDir, Database)> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    let database = Database::create(folder.path().join("fuzz.db")).unwrap();
    let samples = concat!(env!("CARGO_MANIFEST_DIR"), "/../sample_data");
    database.index(&[samples.into()], &IndexOptions::default(), &()).unwrap();
    (folder, database)
});

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let text = || String::from_utf8_lossy(data);
    match PARSER.as_str() {
        "text" => file(b"", data),
        "jsonl" => file(br#"{"moves":"#, data),
        "xqf" => file(b"XQ", data),
        "cbr" => file(b"CCBridge Record\0", data),
        "cbl" => library(data),
        "cbf" => file(b"<ChineseChessRecord", data),
        "dhtmlxq" => file(b"[DhtmlXQ_", data),
        "servers" => {
            file(b"\0\0\0\0\0\0\0\0\0\0\0\x05Moves", data);
            file(b"1 3 21 32 1 0 1 2 2 0 1 0 ", data);
        }
        "csv" => file(b"White,movetext\n", data),
        "cbh" => base(&["cbh", "cbg", "cba", "cbp", "cbt", "cbc"], b"\0\0\x2C\0\x2E\x01", data),
        "cbv" => base(&["cbv"], b"\x08\0\x01\0\xAD\0\x03\0", data),
        "si4" => base(&["si4", "sg4", "sn4"], b"Scid.si\0\x01\x90", data),
        "si5" => base(&["si5", "sg5", "sn5"], b"", data),
        "notation" => notation(&text()),
        "fen" => fen(&text()),
        "query" => query(&text()),
        "index" => index(data),
        other => panic!("QIKU_FUZZ={other} names no parser; see docs/architecture.md"),
    }
});

fn records(bytes: &[u8]) -> Vec<Record> {
    let mut records = Vec::new();
    format::read(bytes, Reading::default(), |finding, _| {
        if let Finding::Game(record, _) = finding {
            records.push(record);
        }
    });
    records
}

/// Whatever is read must come back from PGN as one game with the same moves.
fn file(signature: &[u8], data: &[u8]) {
    let essence = |record: &Record| {
        let moves = record.tree.steps().filter(|step| !matches!(step, Step::Comment(_)));
        (
            moves.map(|step| format!("{step:?}")).collect::<Vec<_>>(),
            record.result,
            record.damage.is_some(),
        )
    };
    for record in records(&[signature, data].concat()) {
        let expected = [essence(&record)];
        let entry = Entry { id: GameId(1), source: String::new(), index: 0, record };
        let (pgn, _) = write::to_bytes([&entry], &Style::default()).unwrap();
        let reread: Vec<_> = records(&pgn).iter().map(essence).collect();
        assert_eq!(reread, expected, "{}", String::from_utf8_lossy(&pgn));
    }
}

/// The new format's directory lies too far in for a fuzzer to find it.
fn library(data: &[u8]) {
    file(b"CCBridge\x15\0\0\0", data);
    let mut header = b"CCBridgeLibrary\0".to_vec();
    header.resize(66_624, 0);
    header[60] = data.first().map_or(0, |entries| entries % 4);
    file(&header, data);
}

/// Cuts the data into the files of a base at each `||`, and reads them.
fn base(extensions: &[&str], signature: &[u8], data: &[u8]) {
    let (folder, bytes) = (tempfile::tempdir().unwrap(), [signature, data].concat());
    let mut rest = bytes.as_slice();
    for extension in extensions {
        let end = rest.windows(2).position(|pair| pair == b"||").unwrap_or(rest.len());
        std::fs::write(folder.path().join(format!("a.{extension}")), &rest[..end]).unwrap();
        rest = rest.get(end + 2..).unwrap_or_default();
    }
    for entry in qiku::games(folder.path()).flatten() {
        Record::new(entry.record.into_parts()).unwrap();
    }
}

fn notation(text: &str) {
    let Some((written, length)) = Written::read(text) else { return };
    assert!(length > 0 && text.is_char_boundary(length));
    for game in Game::ALL {
        let position = Position::usual(game);
        for dialect in [Family::Coordinates, Family::Latin]
            .iter()
            .flat_map(|&family| Dialect::of(game, family))
        {
            if let Ok(played) = dialect.resolve(&position, &written, std::iter::empty()) {
                assert!(position.is_legal(played));
            }
        }
    }
}

fn fen(text: &str) {
    let Ok(fen) = Fen::parse(text) else { return };
    assert_eq!(Fen::parse(&fen.setup.to_string()).unwrap().setup.board, fen.setup.board);
    if let Ok(position) = fen.setup.position() {
        assert_eq!(Fen::parse(&position.setup().to_string()).unwrap().setup, position.setup());
        assert!(position.legal_moves().into_iter().all(|played| position.is_legal(played)));
    }
}

/// Each line is one filter, chosen by its first character.
fn query(text: &str) {
    Date::parse(text);
    let mut filters =
        Filters { mirror: true, either_colour: true, variations: true, ..Filters::default() };
    for line in text.lines() {
        let mut characters = line.chars();
        let field = Field::VARIANTS
            [characters.next().map_or(0, |first| first as usize % Field::VARIANTS.len())];
        if let Err(fault) = filters.set(field, characters.as_str()) {
            fault.pointer();
        }
    }
    let _ = SAMPLES.1.count(&filters);
}

/// Overwrites some of one stored part of the index, runs queries, and puts the part back.
fn index(data: &[u8]) {
    let Some((&[part, offset, cut], patch)) = data.split_first_chunk() else { return };
    let database = &SAMPLES.1;
    let connection = rusqlite::Connection::open(database.path()).unwrap();
    connection.execute_batch("PRAGMA synchronous = OFF").unwrap();
    let nth = "SELECT id, data FROM parts LIMIT 1 OFFSET ? % (SELECT count(*) FROM parts)";
    let (id, whole): (i64, Vec<u8>) =
        connection.query_row(nth, [part], |row| Ok((row.get(0)?, row.get(1)?))).unwrap();
    let mut broken = whole.clone();
    broken.iter_mut().skip(offset.into()).zip(patch).for_each(|(byte, patch)| *byte = *patch);
    broken.truncate(if cut < 32 { cut.into() } else { usize::MAX });
    let store = |bytes: &[u8]| {
        connection.execute("UPDATE parts SET data = ? WHERE id = ?", (bytes, id)).unwrap()
    };

    store(&broken);
    let mut narrow = Filters::default();
    for (field, text) in [(Field::Player, "a"), (Field::From, "1600"), (Field::Event, "")] {
        narrow.set(field, text).unwrap();
    }
    for filters in [Filters::default(), narrow] {
        let _ = database.explore(&filters).map(|found| {
            found.moves.iter().for_each(|next| {
                found.write(next.played, qiku::notation::Notation::usual(found.position.game));
            })
        });
        let _ = database.search(&filters, Order::default()).and_then(|mut found| found.page(0..3));
    }
    let _ = database.stats();
    store(&whole);
}
