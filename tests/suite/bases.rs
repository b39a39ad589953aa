//! The bases of ChessBase and Scid, made here byte by byte.

use crate::archives::zip;
use crate::support::Shelf;

type Files = Vec<(String, Vec<u8>)>;

/// The stored bytes of `1. d4 d5 2. c4 c6`, in the usual mode.
const SLAV: [u8; 4] = [0x0B, 0x0C, 0xDC, 0x7E];

fn padded(bytes: &[u8], length: usize) -> Vec<u8> {
    let mut field = bytes.to_vec();
    field.resize(length, 0);
    field
}

fn name_file(records: &[Vec<u8>]) -> Vec<u8> {
    let header = [records.len() as u32, 0, 1_234_567_890, records[0].len() as u32, 0, 0, 0];
    let mut file = header.map(u32::to_le_bytes).concat();
    records.iter().for_each(|record| file.extend([&[0; 9], &record[..]].concat()));
    file
}

/// A base with a game for each `(flags, mode)`. Every game is the Slav, with the same notes.
fn chessbase(white: &[u8], comment: &[u8], games: &[(u8, u8)]) -> Files {
    let mut index = padded(&[0, 0, 0x2C, 0, 0x2E, 1, 0, 0, 0, games.len() as u8 + 1], 46);
    let mut moves = vec![0; 26];
    for (round, &(flags, mode)) in (1..).zip(games) {
        let mut record = padded(&[flags, 0, 0, 0, moves.len() as u8, 0, 0, 0, 26], 46);
        record[14] = 1;
        record[24..27].copy_from_slice(&(2001u32 << 9 | 5 << 5 | 17).to_be_bytes()[1..]);
        (record[27], record[29]) = (2, round);
        record[31..33].copy_from_slice(&2650u16.to_be_bytes());
        record[35..37].copy_from_slice(&(311u16 << 7).to_be_bytes());
        index.extend(record);
        moves.extend([&[mode, 0, 0, 8], &SLAV[..]].concat());
    }
    let note = |kind, data: &[u8]| [&[0, 0, 2, kind, 0, 6 + data.len() as u8], data].concat();
    let notes =
        [note(2, &[&[0, 0], comment].concat()), note(3, &[1]), note(5, &[4, 20, 29])].concat();
    let notes = [vec![0; 26 + 13], vec![14 + notes.len() as u8], notes].concat();
    let player = |last, first| [padded(last, 30), padded(first, 20)].concat();
    let parts = [
        ("cbh", index),
        ("cbg", moves),
        ("cba", notes),
        ("cbp", name_file(&[player(white, b"E"), player(b"Varga", b"")])),
        ("cbt", name_file(&[[padded(b"Open", 40), padded(b"Oslo", 50)].concat()])),
        ("cbc", name_file(&[vec![0; 45]])),
        ("ini", b"[DescrCBG]\n".to_vec()),
    ];
    parts.map(|(extension, bytes)| (format!("club.{extension}"), bytes)).into()
}

fn one_game() -> Files {
    chessbase(b"H\xF6lm", b"\xA4f3 is White\x92s idea", &[(1, 0)])
}

/// One game with a variation, a null move, a glyph and a comment, and then a deleted one.
fn scid(version: u8) -> Files {
    let tags = b"\xF3\x03Ann\x04Note\x01x\0\0";
    let moves = [0xCF, 11, 1, 0xCF, 12, 13, 0xAF, 0x00, 14, 0x43, 64 + 39, 15];
    let game = [&tags[..], &moves, b"solid\0"].concat();
    let (date, length) = (2001u32 << 9 | 5 << 5 | 17, game.len() as u32);
    let lists: [&[&str]; 4] = [&["Holm, E", "Holz"], &["Open"], &["Oslo"], &["3"]];
    let (mut index, mut names) = (Vec::new(), Vec::new());
    if version == 4 {
        index = padded(b"Scid.si\0\x01\x90\0\0\0\0\0\0\x02", 182);
        for flags in [0, 8] {
            let mut record = vec![0; 47];
            (record[5], record[8], record[13], record[21]) = (length as u8, flags, 1, 1 << 4);
            record[25..29].copy_from_slice(&date.to_be_bytes());
            record[29..31].copy_from_slice(&2650u16.to_be_bytes());
            index.extend(record);
        }
        names = padded(b"Scid.sn\0\0\0\0\0\0\0\x02\0\0\x01\0\0\x01\0\0\x01", 36);
        names.extend(b"\0\0\0\x07Holm, E\0\x01\0\x04\x03z\0\0\0\x04Open\0\0\0\x04Oslo\0\0\0\x013");
    } else {
        for flags in [0, 8] {
            let words =
                [0, 1, 0, 0, 0, 2650 << 20 | date, 0, flags, length << 15, 0, 0, 1 << 16, 0, 0];
            index.extend(words.map(u32::to_le_bytes).concat());
        }
        for (list, entries) in (0..).zip(lists) {
            for name in entries {
                names.extend([&[(name.len() as u8) << 3 | list], name.as_bytes()].concat());
            }
        }
    }
    [("si", index), ("sg", game), ("sn", names)]
        .map(|(part, bytes)| (format!("club.{part}{version}"), bytes))
        .into()
}

fn shelf_with(files: &Files) -> Shelf {
    let shelf = Shelf::new();
    files.iter().for_each(|(name, bytes)| shelf.put(name, bytes));
    shelf
}

fn pgn(shelf: &Shelf) -> String {
    shelf.stdout(&["convert", "games"]).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A CBV whose members are each one block of LZ: two flags, and bytes that stand for themselves.
fn cbv(files: &Files) -> Vec<u8> {
    let (mut list, mut data) = (vec![8, 0, files.len() as u8, 0, 0xAD, 0, 3, 0], Vec::new());
    for (name, bytes) in files {
        let packed: Vec<u8> =
            bytes.chunks(16).flat_map(|plain| [&[0, 0], plain].concat()).collect();
        let block = [&(packed.len() as u16 + 1).to_le_bytes()[..], &[0, 0, 1], &packed].concat();
        let numbers = [8 + files.len() * 173 + data.len(), block.len(), bytes.len()];
        list.extend(padded(name.as_bytes(), 149));
        list.extend(numbers.map(|number| (number as u64).to_le_bytes()).concat());
        data.extend(block);
    }
    [list, data].concat()
}

#[test]
fn a_chessbase_game_has_its_tags_moves_and_notes() {
    assert_eq!(
        pgn(&shelf_with(&one_game())),
        "[Event \"Open\"] [Site \"Oslo\"] [Date \"2001.05.17\"] [Round \"1\"] [White \"Hölm, E\"] \
         [Black \"Varga\"] [Result \"1-0\"] [WhiteElo \"2650\"] [ECO \"D10\"] \
         1. d4 d5 2. c4 $1 {Nf3 is White’s idea} {[%cal Rc4d5]} 2... c6 1-0"
    );
}

#[test]
fn a_russian_base_is_told_by_all_of_its_text() {
    let cyrillic = |text| encoding_rs::WINDOWS_1251.encode(text).0;
    let comment =
        [&cyrillic("Черные хотят сыграть лучше, чем в первой партии: ")[..], b"\xA4f6"].concat();
    let read = pgn(&shelf_with(&chessbase(&cyrillic("Чигорин"), &comment, &[(1, 0)])));
    assert!(
        read.contains("Чигорин, E") && read.contains("{Черные хотят") && read.contains(": Nf6}"),
        "{read}"
    );
}

#[test]
fn both_versions_of_scid_give_the_same_game() {
    for version in [4, 5] {
        assert_eq!(
            pgn(&shelf_with(&scid(version))),
            "[Event \"Open\"] [Site \"Oslo\"] [Date \"2001.05.17\"] [Round \"3\"] [White \"Holm, E\"] \
             [Black \"Holz\"] [Result \"1-0\"] [WhiteElo \"2650\"] [Annotator \"Ann\"] [Note \"x\"] \
             1. e4 $1 e5 {solid} (1... c5 2. --) 2. Qh5 1-0"
        );
    }
}

#[test]
fn a_base_is_one_source_and_is_read_again_when_any_part_changes() {
    let mut files = chessbase(b"Holm", b"x", &[(1, 0), (0x81, 0), (3, 0), (1, 0)]);
    files[3].0 = "CLUB.CBP".to_owned();
    let shelf = shelf_with(&files);
    let read = shelf.index().read;
    assert_eq!((read.files, read.games, read.skipped, read.problems), (1, 2, 0, 0));
    assert!(shelf.entries()[0].source.ends_with("club.cbh"));
    assert_eq!(shelf.stdout(&["convert", "games/club.cbg"]), shelf.stdout(&["convert", "games"]));

    shelf.put("CLUB.CBP", &chessbase(b"Holst", b"x", &[])[3].1);
    shelf.index();
    let white = |entry: &qiku::record::Entry| {
        (entry.id.0, entry.record.tags.get("White").unwrap().to_owned())
    };
    let expected = [1, 2].map(|id| (id, "Holst, E".to_owned()));
    assert_eq!(shelf.entries().iter().map(white).collect::<Vec<_>>(), expected);
}

#[test]
fn a_base_reads_the_same_from_an_archive() {
    let files = [one_game(), scid(4)].concat();
    let members: Vec<_> =
        files.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice())).collect();
    for archive in [zip(&members), cbv(&files), zip(&[("a.cbv", &cbv(&files))])] {
        let shelf = Shelf::new();
        shelf.put("a", archive);
        assert_eq!(pgn(&shelf), pgn(&shelf_with(&files)));
        assert_eq!(shelf.index().read.skipped, 0);
    }
}

#[test]
fn what_keeps_a_base_from_being_read_is_named() {
    let without = |mut files: Files, part: usize| {
        files.remove(part);
        files
    };
    let lone = |name: &str| vec![(name.to_owned(), vec![0; 99])];
    let cases = [
        (without(one_game(), 0), 0, "without club.cbh"),
        (without(one_game(), 1), 0, "without club.cbg"),
        (without(one_game(), 3), 1, "club.cbp is missing"),
        (without(scid(4), 1), 0, "without club.sg4"),
        (without(scid(5), 2), 1, "club.sn5 is missing"),
        ([without(scid(5), 2), vec![("club.sn5".to_owned(), vec![])]].concat(), 1, "club.sn5"),
        (chessbase(b"Holm", b"x", &[(1, 6), (1, 0)]), 1, "mode 6"),
        (lone("new.2cbh"), 0, "2CBH"),
        (lone("secret.cbz"), 0, "encrypted"),
        (vec![("renamed".to_owned(), one_game().remove(0).1)], 0, "only the index"),
    ];
    for (files, games, words) in cases {
        let shelf = shelf_with(&files);
        let (read, problems) = (shelf.index().read, shelf.problems());
        assert_eq!(
            (read.games, read.skipped, problems.len()),
            (games, 0, 1),
            "{words}: {problems:?}"
        );
        assert!(problems[0].contains(words), "{problems:?}");
    }
}

#[test]
fn no_damage_to_a_part_causes_a_panic_and_every_cut_is_reported() {
    let mut random = fastrand::Rng::with_seed(32);
    for files in [one_game(), scid(4), scid(5), vec![("a.cbv".to_owned(), cbv(&scid(4)))]] {
        let shelf = shelf_with(&files);
        for (name, bytes) in files.iter().filter(|(name, _)| !name.ends_with("ini")) {
            for _ in 0..150 {
                let mut damaged = bytes.clone();
                (0..3).for_each(|_| damaged[random.usize(..bytes.len())] = random.u8(..));
                shelf.put(name, damaged);
                assert!(qiku::games(shelf.path("games")).count() < 20);
            }
            shelf.put(name, &bytes[..bytes.len() - 1]);
            assert!(qiku::games(shelf.path("games")).any(|game| game.is_err()), "{name}");
            shelf.put(name, bytes);
        }
    }
}

#[test]
fn a_base_that_loses_any_part_keeps_its_games_as_they_were() {
    for (files, parts) in [(one_game(), 5), (scid(5), 3)] {
        for (name, bytes) in &files[..parts] {
            let shelf = shelf_with(&files);
            shelf.put("other.pgn", "1. c4 *");
            shelf.index();
            let whole = shelf.entries();
            std::fs::remove_file(shelf.path("games").join(name)).unwrap();
            let summary = shelf.prune();
            assert_eq!(
                (summary.corrected, summary.removed, summary.read.games),
                (0, 0, 0),
                "{name}"
            );
            assert_eq!((shelf.entries(), shelf.problems().len()), (whole.clone(), 1), "{name}");
            shelf.put(name, bytes);
            shelf.index();
            assert_eq!((shelf.entries(), shelf.problems()), (whole, vec![]), "{name}");
            assert_eq!(shelf.stdout(&["search", "--missing", "--count"]), "0\n");
        }
    }
}
