//! Archives, streams, and files that are cut into chunks.

use std::io::{Cursor, Write};
use std::process::Stdio;

use qiku::rules::{Game, Setup};
use qiku::{Format, Style};
use zip::write::SimpleFileOptions;

use crate::generate::{self, Shape};
use crate::support::{Shelf, main_line};

const GAME: &[u8] = b"[Event \"A\"]\n\n1. h2e2 h9g7 *\n\n";

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(bytes).and_then(|()| packed.finish()).unwrap()
}

pub fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn every_kind_of_archive_is_opened_by_its_content() {
    let mut bzip2 = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    bzip2.write_all(GAME).unwrap();

    let shelf = Shelf::new();
    shelf.put("1", [gzip(GAME), gzip(GAME)].concat());
    shelf.put("2", zstd::encode_all(GAME, 1).unwrap());
    shelf.put("3", bzip2.finish().unwrap());
    shelf.put("4", gzip(&tar(GAME)));
    shelf.put(
        "5",
        zip(&[("z/b.pgn", GAME), ("notes", b"nothing"), ("a.zip", &zip(&[("c", GAME)]))]),
    );
    let intake = shelf.index();
    assert_eq!((intake.read.games, intake.read.skipped, intake.read.problems), (7, 1, 0));
    let sources: Vec<String> = shelf
        .entries()
        .iter()
        .map(|entry| entry.source.rsplit("games").next().unwrap()[1..].to_owned())
        .collect();
    assert_eq!(sources, ["1", "1", "2", "3", "4/t.pgn", "5/a.zip/c", "5/z/b.pgn"]);
}

#[test]
fn a_member_may_be_named_in_any_code_page() {
    use encoding_rs::{BIG5, GBK};
    let chinese =
        [(GBK, "棋谱"), (GBK, "实战"), (GBK, "許銀川"), (BIG5, "殘局"), (BIG5, "象棋大師")];
    let names = chinese.map(|(encoding, name)| (encoding.encode(name).0.into_owned(), name));
    for (raw, name) in names.into_iter().chain([(b"M\x81ller".to_vec(), "Müller")]) {
        let stand_in = "N".repeat(raw.len());
        let mut bytes = zip(&[(&stand_in, GAME)]);
        while let Some(at) = bytes.windows(raw.len()).position(|word| word == stand_in.as_bytes()) {
            bytes[at..at + raw.len()].copy_from_slice(&raw);
        }
        assert_eq!(Shelf::of(bytes).entries()[0].source.rsplit('/').next(), Some(name));
    }
}

#[test]
fn a_cut_off_archive_keeps_what_was_whole_and_says_so() {
    let whole = zip(&[("a", GAME), ("b", GAME), ("c", GAME)]);
    let third =
        whole.windows(4).enumerate().filter(|word| word.1 == b"PK\x03\x04").nth(2).unwrap().0;
    let shelf = Shelf::of(&whole[..third + 10]);
    assert_eq!(shelf.lines(), ["h2e2 h9g7"; 2]);
    assert!(shelf.problems()[0].contains("cut off or corrupt after 2 members"));

    let games: String =
        (0..3_000).map(|round| format!("[Round \"{round}\"]\n1. h2e2 h9g7 2. h0g2 *\n")).collect();
    let packed = gzip(games.as_bytes());
    let shelf = Shelf::of(&packed[..packed.len() / 2]);
    let intact: Vec<_> =
        shelf.entries().into_iter().filter(|entry| entry.record.damage.is_none()).collect();
    assert!(
        intact.len() > 1_000
            && intact.iter().all(|entry| main_line(&entry.record) == "h2e2 h9g7 h0g2")
    );
    assert!(
        shelf.problems().iter().any(|problem| problem.contains("cut off or corrupt after line"))
    );
}

#[test]
fn standard_input_only_adds() {
    let shelf = Shelf::new();
    for bytes in [&gzip(GAME)[..], b"1. c3c4 *", &gzip(GAME)] {
        let mut child = shelf
            .command(&["index", "-", "--prune"])
            .stdin(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all(bytes).unwrap();
        assert!(child.wait().unwrap().success());
    }
    assert_eq!(shelf.lines(), ["h2e2 h9g7", "c3c4"]);
}

#[test]
fn a_large_file_of_any_kind_is_cut_only_between_games() {
    let mut rng = fastrand::Rng::with_seed(4);
    let shape = Shape { plies: 40, breadth: 40, annotated: true };
    let games: Vec<_> =
        (0..900).map(|_| generate::record(&mut rng, Setup::usual(Game::Xiangqi), shape)).collect();
    let lines: Vec<String> = games.iter().map(main_line).collect();
    let written = |format| generate::write(&games, &Style { format, ..Style::default() });
    let listed = |before: &str| {
        lines
            .iter()
            .map(|line| format!("{before}{line}\n"))
            .collect::<String>()
            .repeat(4)
            .into_bytes()
    };
    let utf16 = crate::encodings::utf16(str::from_utf8(&written(Format::Pgn)).unwrap());
    let files = [Format::Pgn, Format::Text, Format::Jsonl, Format::Dhtmlxq].map(written);
    for bytes in files.into_iter().chain([utf16, listed(""), listed("id;")]) {
        assert!(bytes.len() > 600_000);
        let entries = Shelf::of(&bytes).entries();
        assert!(
            !entries.is_empty() && entries.len().is_multiple_of(lines.len()),
            "{} games",
            entries.len()
        );
        for (index, entry) in entries.iter().enumerate() {
            assert_eq!(
                (entry.index as usize, &main_line(&entry.record)),
                (index, &lines[index % lines.len()])
            );
            assert_eq!(entry.record.damage, None);
        }
    }
}

#[test]
fn a_problem_far_into_a_file_has_its_line() {
    let shelf =
        Shelf::of([GAME.repeat(20_000), b"[Event \"B\"]\n1. h2e2\nh9h8 *".to_vec()].concat());
    assert!(
        shelf.stdout(&["problems"]).ends_with(":80003: game 20001: illegal move `h9h8` at ply 2\n")
    );
}

fn tar(bytes: &[u8]) -> Vec<u8> {
    let (mut tar, mut header) = (tar::Builder::new(Vec::new()), tar::Header::new_ustar());
    header.set_size(bytes.len() as u64);
    tar.append_data(&mut header, "t.pgn", bytes).unwrap();
    tar.into_inner().unwrap()
}

#[test]
fn a_tar_file_is_read_to_its_very_end() {
    assert_eq!(
        Shelf::of(zip(&[("both.tgz", &gzip(&[tar(GAME), tar(GAME)].concat()))])).lines().len(),
        2
    );
    assert!(Shelf::of(&tar(GAME)[..512 + 20]).entries()[0].record.damage.is_some());
    let mut packed = gzip(&tar(GAME));
    *packed.iter_mut().nth_back(5).unwrap() ^= 1;
    assert!(Shelf::of(packed).problems()[0].contains("cut off or corrupt"));
}

#[test]
fn a_tar_file_that_stops_between_members_says_so() {
    let shelf = Shelf::of(&tar(GAME)[..1024]);
    assert_eq!(
        (shelf.lines().len(), shelf.problems()),
        (1, vec!["it is cut off after 1 members".to_owned()])
    );
}

#[test]
fn zeros_may_pad_a_tar_file_or_its_compression() {
    let padded = |bytes: Vec<u8>| [bytes, vec![0; 777]].concat();
    let zstd = zstd::encode_all(&tar(GAME)[..], 1).unwrap();
    for bytes in [tar(GAME), gzip(&tar(GAME)), zstd, xz(&tar(GAME))].map(padded) {
        let shelf = Shelf::of(bytes);
        assert_eq!((shelf.lines().len(), shelf.problems()), (1, Vec::new()));
    }
}

fn xz(bytes: &[u8]) -> Vec<u8> {
    let mut packed =
        lzma_rust2::XzWriter::new(Vec::new(), lzma_rust2::XzOptions::with_preset(1)).unwrap();
    packed.write_all(bytes).and_then(|()| packed.finish()).unwrap()
}

#[test]
fn seven_zip_xz_and_long_zstd_are_read_and_known_to_be_cut_off() {
    let mut seven = sevenz_rust2::ArchiveWriter::new(Cursor::new(Vec::new())).unwrap();
    for name in ["a.pgn", "b.pgn"] {
        seven.push_archive_entry(sevenz_rust2::ArchiveEntry::new_file(name), Some(GAME)).unwrap();
    }
    let mut long = zstd::Encoder::new(Vec::new(), 1).unwrap();
    long.window_log(28).and_then(|()| long.write_all(&GAME.repeat(2))).unwrap();
    for bytes in [seven.finish().unwrap().into_inner(), xz(GAME).repeat(2), long.finish().unwrap()]
    {
        let whole = Shelf::of(&bytes);
        assert_eq!((whole.lines().len(), whole.problems()), (2, Vec::new()));
        let problems = Shelf::of(&bytes[..bytes.len() - 9]).problems();
        assert!(
            problems.iter().any(|problem| problem.contains("cut off or corrupt")),
            "{problems:?}"
        );
    }
}

#[test]
fn an_unknown_method_is_unsupported_and_a_document_is_skipped() {
    let mut bytes = zip(&[("a", GAME)]);
    let directory = bytes.windows(4).position(|word| word == b"PK\x01\x02").unwrap();
    (bytes[8], bytes[directory + 10]) = (96, 96);
    assert!(Shelf::of(bytes).problems()[0].contains("not supported"));

    let shelf = Shelf::new();
    shelf.put("a.docx", zip(&[("[Content_Types].xml", b"<Types/>"), ("word/document.xml", GAME)]));
    let summary = shelf.index();
    assert_eq!((summary.read.games, summary.read.skipped, summary.read.problems), (0, 1, 0));
}

#[test]
fn a_zip_is_read_after_a_program_or_a_marker_and_when_streamed_and_cut_off() {
    for front in [&b"PK\x07\x08"[..], &[b"MZ".as_slice(), &[0; 70_000]].concat()] {
        assert_eq!(Shelf::of([front, &zip(&[("a", GAME)])].concat()).lines().len(), 1);
    }
    for method in [zip::CompressionMethod::Deflated, zip::CompressionMethod::Stored] {
        let mut streamed = zip::ZipWriter::new_stream(Vec::new());
        for name in ["a", "b", "c"] {
            streamed
                .start_file(name, SimpleFileOptions::default().compression_method(method))
                .unwrap();
            streamed.write_all(GAME).unwrap();
        }
        let bytes = streamed.finish().unwrap().into_inner();
        let third = bytes.windows(4).rposition(|word| word == b"PK\x03\x04").unwrap();
        let shelf = Shelf::of(&bytes[..third + 35]);
        assert_eq!(shelf.lines().len(), 2);
        assert!(shelf.problems().iter().any(|problem| problem.contains("cut off")));
    }
}

#[test]
fn old_and_sparse_tars_are_read() {
    let mut sparse = ::tar::Header::new_gnu();
    sparse.set_entry_type(::tar::EntryType::GNUSparse);
    let fields = sparse.as_gnu_mut().unwrap();
    fields.sparse[0].set_offset(0);
    fields.sparse[0].set_length(GAME.len() as u64);
    fields.set_real_size(GAME.len() as u64);
    for mut header in [::tar::Header::new_old(), sparse] {
        let mut archive = ::tar::Builder::new(Vec::new());
        header.set_size(GAME.len() as u64);
        archive.append_data(&mut header, "a.pgn", GAME).unwrap();
        let shelf = Shelf::of(archive.into_inner().unwrap());
        assert_eq!((shelf.lines().len(), shelf.problems()), (1, Vec::new()));
    }
}

#[test]
fn a_window_over_the_limit_is_refused_by_name() {
    let packed = |window_log| {
        let mut long = zstd::Encoder::new(Vec::new(), 1).unwrap();
        long.window_log(window_log).and_then(|()| long.write_all(GAME)).unwrap();
        long.finish().unwrap()
    };
    assert!(Shelf::of(packed(29)).problems()[0].contains("window of more than 256 MiB"));
    assert!(Shelf::of(gzip(&packed(27))).problems()[0].contains("window of more than 64 MiB"));
}

#[test]
fn a_cut_zip_is_not_taken_for_the_zip_that_it_holds() {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, bytes) in [("1", GAME), ("a.zip", &zip(&[("2", GAME)])), ("3", GAME)] {
        archive.start_file(name, stored).unwrap();
        archive.write_all(bytes).unwrap();
    }
    let whole = archive.finish().unwrap().into_inner();
    let shelf = Shelf::of(&whole[..whole.len() - 100]);
    assert_eq!((shelf.lines().len(), shelf.problems().len()), (3, 1));
}
