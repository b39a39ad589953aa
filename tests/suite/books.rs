//! `qiku book`. The formats themselves are tested beside their writers.

use std::fs;

use crate::support::{Shelf, chess_game, game};

fn shelf() -> Shelf {
    let games = [
        chess_game("Ames", "Berg", "2001", "1-0", "e4 e5 Nf3"),
        chess_game("Ames", "Berg", "2001", "1-0", "e4 e5 Nf3"),
        chess_game("Cole", "Dunn", "2002", "1/2-1/2", "e4 c5"),
        chess_game("Dunn", "Cole", "2003", "1-0", "d4 d5"),
        "[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 0 1\"]\n\n1. Ra7 *\n".to_owned(),
        game("甲", "乙", "2001", "1-0", "炮二平五 马８进７"),
    ];
    Shelf::of(games.concat())
}

#[test]
fn a_polyglot_book_counts_copies_once() {
    let shelf = shelf();
    shelf.assert_says(
        &["book", "--min-games", "2", "-o", "a.bin"],
        0,
        "1 move in 1 position from 3 chess games",
    );
    // The start's key, e2e4, and a weight of two for the win and one for the draw.
    let entry = [0x46, 0x3b, 0x96, 0x18, 0x16, 0x91, 0xfc, 0x9c, 0x03, 0x1c, 0, 3, 0, 0, 0, 0];
    assert_eq!(fs::read(shelf.path("a.bin")).unwrap(), entry);
}

#[test]
fn filters_depth_and_side_narrow_a_book() {
    let shelf = shelf();
    shelf.assert_says(
        &["book", "--player", "Cole", "-o", "a.bin"],
        0,
        "4 moves in 3 positions from 2",
    );
    shelf.assert_says(&["book", "--side", "black", "-o", "b.bin"], 0, "3 moves in 2 positions");
    shelf.stdout(&["book", "--depth", "1", "-o", "a.epd"]);
    assert_eq!(fs::read_to_string(shelf.path("a.epd")).unwrap().lines().count(), 2);
}

#[test]
fn the_game_follows_from_the_extension_or_the_filters() {
    let shelf = shelf();
    shelf.assert_says(&["book", "-o", "a.obk"], 0, "from 1 xiangqi game");
    shelf.assert_says(&["book", "-o", "a.pgn"], 0, "from 3 chess games");
    shelf.assert_says(&["book", "--player", "甲", "-o", "b.pgn"], 0, "from 1 xiangqi game");
    shelf.assert_says(&["book", "--player", "甲", "-o", "a.bin"], 2, "cannot hold xiangqi");
    shelf.assert_says(&["book", "-o", "a.txt"], 2, "must end in");
    shelf.assert_says(&["book", "--min-games", "9", "-o", "a.bin"], 1, "would be empty");
    assert!(!shelf.path("a.bin").exists());
}

#[test]
fn a_book_replaces_a_book_only_by_force_and_a_database_never() {
    let shelf = shelf();
    shelf.stdout(&["book", "-o", "a.obk"]);
    shelf.assert_says(&["book", "-o", "a.obk"], 1, "--force");
    shelf.assert_says(&["book", "-o", "a.obk", "--force", "--depth", "1"], 0, "1 move in");

    fs::copy(shelf.path("qiku.db"), shelf.path("other.obk")).unwrap();
    shelf.assert_says(&["book", "-o", "other.obk", "--force"], 1, "never replaced");
    assert_eq!(
        fs::read(shelf.path("other.obk")).unwrap(),
        fs::read(shelf.path("qiku.db")).unwrap()
    );
}

#[test]
fn a_tree_shows_the_wing_that_most_games_played() {
    let shelf = Shelf::of("1. c3c4 g6g5 *\n\n1. c3c4 b7c7 *\n\n1. g3g4 h9g7 *\n");
    shelf.stdout(&["book", "-o", "book.pgn"]);
    let book = crate::support::records(std::fs::read(shelf.path("book.pgn")).unwrap());
    assert!(crate::support::main_line(&book[0]).starts_with("c3c4 "));
}
