//! Books of a few short games, read back.

use rusqlite::Connection;
use tempfile::NamedTempFile;

use super::*;
use crate::format::{self, Finding, Reading};
use crate::opening::tests::line;

const POLYGLOT_START: u64 = 0x463B_9618_1691_FC9C;
const OBK_START: i64 = 0x628D_04D7_C9C1_44AE;

fn options(format: BookFormat, game: Game) -> BookOptions {
    BookOptions { format, game, depth: 20, min_games: 1, side: None, language: Language::English }
}

/// Makes a book of games written as moves and then a result.
fn make(options: BookOptions, games: &[&str]) -> Result<(NamedTempFile, BookSummary), BookError> {
    let (book, file) = (BookBuilder::new(options)?, NamedTempFile::new()?);
    for game in games {
        let (moves, result) = game.rsplit_once(' ').unwrap();
        book.add([(line(options.game, moves), Outcome::parse(result).unwrap())])?;
    }
    let summary = book.finish(file.path())?;
    Ok((file, summary))
}

/// The key, move and weight of each entry.
fn polyglot(options: BookOptions, games: &[&str]) -> Vec<(u64, u16, u16)> {
    let bytes = std::fs::read(make(options, games).unwrap().0).unwrap();
    let entries = bytes.as_chunks().0.iter().map(|&entry| u128::from_be_bytes(entry));
    entries
        .map(|entry| ((entry >> 64) as u64, (entry >> 48) as u16, (entry >> 32) as u16))
        .collect()
}

/// The book's text, on one line.
fn text(options: BookOptions, games: &[&str]) -> String {
    let text = std::fs::read_to_string(make(options, games).unwrap().0).unwrap();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn uci(text: &str) -> u16 {
    let square = |name: &[u8]| u16::from(name[0] - b'a') + 8 * u16::from(name[1] - b'1');
    square(text.as_bytes()) << 6 | square(&text.as_bytes()[2..])
}

#[test]
fn polyglot_weighs_wins_twice_and_sorts_by_key() {
    let games = ["d4 d5 0-1", "e4 e5 1-0", "e4 c5 1/2-1/2", "c4 *"];
    let entries = polyglot(options(BookFormat::Polyglot, Game::Chess), &games);
    assert!(entries.is_sorted_by_key(|entry| entry.0));
    let first_moves: Vec<_> = entries.iter().filter(|entry| entry.0 == POLYGLOT_START).collect();
    let expected = [("e2e4", 3), ("c2c4", 1), ("d2d4", 0)];
    assert_eq!(first_moves.len(), expected.len());
    for (&&(_, played, weight), (name, expected)) in first_moves.iter().zip(expected) {
        assert_eq!((played, weight), (uci(name), expected));
    }
}

#[test]
fn polyglot_spells_castling_and_promotion_its_own_way() {
    let games = ["e4 e5 Nf3 Nf6 Bc4 Bc5 O-O 1-0", "a4 b5 axb5 a6 bxa6 Bb7 axb7 Nc6 bxa8=R 1-0"];
    let entries = polyglot(options(BookFormat::Polyglot, Game::Chess), &games);
    for expected in [uci("e1h1"), 3 << 12 | uci("b7a8")] {
        assert!(entries.iter().any(|entry| entry.1 == expected));
    }
}

#[test]
fn a_game_counts_once_in_a_position_under_its_first_move() {
    let entries = polyglot(options(BookFormat::Polyglot, Game::Chess), &["Nf3 Nf6 Ng1 Ng8 e4 1-0"]);
    assert_eq!(entries.len(), 4);
    assert!(entries.contains(&(POLYGLOT_START, uci("g1f3"), 2)));
}

#[test]
fn depth_games_and_side_limit_a_book() {
    let games = ["d4 Nf6 c4 e6 Nc3 Bb4 1-0", "c4 e6 d4 Nf6 Nc3 d5 1-0"];
    let all = options(BookFormat::Polyglot, Game::Chess);
    let moves = |options| Vec::from_iter(polyglot(options, &games).iter().map(|entry| entry.1));
    assert_eq!(moves(all).len(), 11);
    assert_eq!(moves(BookOptions { depth: 2, ..all }).len(), 4);
    assert_eq!(moves(BookOptions { min_games: 2, ..all }), [uci("b1c3")]);
    assert_eq!(moves(BookOptions { side: Some(Side::Black), ..all }).len(), 6);
}

#[test]
fn a_line_stops_at_a_null_move() {
    let book = BookBuilder::new(options(BookFormat::Obk, Game::Xiangqi)).unwrap();
    let moves = line(Game::Xiangqi, "h2e2 h9g7 h0g2");
    book.add([([moves[0], Move::PASS, moves[2]], Outcome::Draw)]).unwrap();
    assert_eq!(book.finish(NamedTempFile::new().unwrap().path()).unwrap().moves, 1);
}

#[test]
fn obk_counts_mirror_images_together() {
    let games = ["h2e2 h9g7 1-0", "b2e2 b9c7 0-1", "b2e2 b9c7 0-1"];
    let (file, summary) = make(options(BookFormat::Obk, Game::Xiangqi), &games).unwrap();
    assert_eq!((summary.games, summary.positions, summary.moves), (3, 2, 2));
    let book = Connection::open(file.path()).unwrap();
    let row = |test: &str| -> [i64; 4] {
        let sql = format!("SELECT vmove, vwin, vdraw, vlost FROM bhobk WHERE vkey {test} ?");
        book.query_row(&sql, [OBK_START], |row| Ok([0, 1, 2, 3].map(|at| row.get_unwrap(at))))
            .unwrap()
    };
    assert_eq!(row("="), [0xAAA7, 1, 0, 2]);
    assert_eq!(row("!=")[1..], [2, 0, 1]);
}

#[test]
fn a_suite_has_each_position_at_its_depth_once() {
    let suite = BookOptions { depth: 3, ..options(BookFormat::Epd, Game::Chess) };
    let games = ["d4 Nf6 c4 e6 *", "c4 Nf6 d4 *", "e4 e5 *"];
    assert_eq!(text(suite, &games), "rnbqkb1r/pppppppp/5n2/8/2PP4/8/PP2PPPP/RNBQKBNR b KQkq -");

    let suite = BookOptions { depth: 1, min_games: 2, game: Game::Xiangqi, ..suite };
    let (_, summary) = make(suite, &["h2e2 *", "b2e2 *", "c3c4 *"]).unwrap();
    assert_eq!(summary.positions, 1);
}

#[test]
fn a_tree_has_the_commonest_move_first_and_each_position_once() {
    let games = ["c4 Nf6 d4 e6 0-1", "d4 Nf6 c4 e6 1-0", "d4 Nf6 c4 g6 1/2-1/2"];
    let tree = text(options(BookFormat::Pgn, Game::Chess), &games);
    assert!(
        tree.contains("1. d4 {2 games, +1 =1 -0, 75%} (1. c4 {1 game, +0 =0 -1, 0%}"),
        "{tree}"
    );
    assert!(tree.contains("2. d4 {1 game, +0 =0 -1, 0%; see 1. d4 Nf6 2. c4})"), "{tree}");
    assert_eq!(tree.matches("e6 {2 games, +1 =0 -1, 50%}").count(), 1, "{tree}");
}

#[test]
fn one_sides_tree_ends_on_that_sides_moves() {
    let white = BookOptions { side: Some(Side::Red), ..options(BookFormat::Pgn, Game::Chess) };
    let tree = text(white, &["e4 e5 Nf3 Nc6 *", "e4 c5 *"]);
    assert!(tree.contains("Nf3") && !tree.contains("Nc6") && !tree.contains("c5"), "{tree}");
}

#[test]
fn a_xiangqi_tree_keeps_to_the_wing_of_most_games_and_reads_back() {
    let games = ["b2e2 b9c7 b0c2 a9b9 1-0", "h2e2 h9g7 h0g2 g6g5 0-1", "b2e2 b9c7 b0c2 a9b9 *"];
    for book_format in [BookFormat::Xqf, BookFormat::Pgn] {
        let bytes = std::fs::read(make(options(book_format, Game::Xiangqi), &games).unwrap().0);
        let mut trees = Vec::new();
        format::read(&bytes.unwrap(), Reading::default(), |finding, _| {
            if let Finding::Game(record, _) = finding {
                trees.push(record.into_parts().tree);
            }
        });
        assert_eq!(trees[0].main_line(), line(Game::Xiangqi, "b2e2 b9c7 b0c2 a9b9"));
        assert_eq!(trees[0].variation_plies(), 1);
    }
}

#[test]
fn options_that_make_no_book_are_refused() {
    let refusal = |options| make(options, &["e4 *"]).unwrap_err();
    let wrong_game = refusal(options(BookFormat::Obk, Game::Chess));
    assert_eq!(wrong_game.to_string(), "OBK books cannot hold chess");
    let suite = BookOptions { side: Some(Side::Red), ..options(BookFormat::Epd, Game::Chess) };
    assert!(matches!(refusal(suite), BookError::SideInSuite));
    for format in [BookFormat::Polyglot, BookFormat::Epd, BookFormat::Pgn] {
        let strict = BookOptions { min_games: 2, ..options(format, Game::Chess) };
        assert!(matches!(refusal(strict), BookError::Empty));
    }
}

#[test]
fn the_extension_chooses_the_format() {
    assert_eq!(BookFormat::of_path(Path::new("a.b/Book.BIN")), Some(BookFormat::Polyglot));
    assert_eq!(BookFormat::of_path(Path::new("book.txt")), None);
}
