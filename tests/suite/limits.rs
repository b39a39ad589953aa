//! Input past a limit is refused and the run goes on; input below one is read.

use qiku::Field;

use crate::archives::{gzip, zip};
use crate::support::{Shelf, chess_game, filters, records};

const NEXT: &str = "\n\n[Event \"next\"]\n1. d4 *\n";

fn assert_refused(game: String, reason: &str) {
    let shelf = Shelf::of(format!("[Event \"first\"]\n{game}{NEXT}"));
    assert_eq!(shelf.lines(), ["d2d4"]);
    assert_eq!(shelf.entries()[0].index, 1);
    assert!(shelf.problems()[0].contains(reason), "{:?}", shelf.problems());
}

fn nested(depth: usize) -> String {
    format!("1. e4 {}{} *", "(1. d4 ".repeat(depth), ")".repeat(depth))
}

#[test]
fn variations_go_five_thousand_deep_in_every_format() {
    let shelf = Shelf::of(nested(5_000).replace("e4", "h2e2").replace("d4", "c3c4"));
    for format in ["pgn", "text", "jsonl", "xqf", "dhtmlxq"] {
        assert_eq!(
            records(shelf.run(&["export", "--format", format]).stdout)[0].tree.variation_plies(),
            5_000,
            "{format}"
        );
    }
    assert_refused(nested(5_001), "5000 deep");
}

#[test]
fn a_game_may_have_two_million_moves() {
    let shuffle = "Nf3 Nf6 Ng1 Ng8\n".repeat(500_000);
    assert_eq!(records(&shuffle)[0].tree.main_line().len(), 2_000_000);
    assert_refused(shuffle + "e4 *", "2000000 moves");
}

#[test]
fn a_game_longer_than_64_mib_is_refused() {
    assert_refused(format!("1. e4 {{{}}} *", "x".repeat(65 << 20)), "64 MiB");
}

#[test]
fn archives_go_two_deep_and_expand_a_thousandfold() {
    let game = b"1. e4 *";
    assert_eq!(Shelf::of(zip(&[("a", &gzip(game))])).lines(), ["e2e4"]);
    assert!(Shelf::of(gzip(&zip(&[("a", &gzip(game))]))).problems()[0].contains("2 deep"));
    let bomb = zstd::encode_all(&vec![b' '; 8 << 20][..], 1).unwrap();
    assert!(Shelf::of(bomb).problems()[0].contains("1000 times"));
}

#[test]
fn look_ahead_gives_up_on_a_line_that_stays_ambiguous() {
    let game = format!(
        "[FEN \"4k3/8/8/8/8/8/8/R5RK w - - 0 1\"]\n1. Rc1 {}",
        "Kd7 Kh2 Ke8 Kh1 ".repeat(2_000)
    );
    assert!(
        records(game)[0]
            .damage
            .as_ref()
            .unwrap()
            .to_string()
            .contains("ambiguous move `Rc1` at ply 1")
    );
}

#[test]
fn more_tiny_games_than_a_segment_holds_are_all_found() {
    let shelf = Shelf::of("1. e4 *\n".repeat(100_000));
    assert_eq!(shelf.count(&crate::support::moves("e4")), 100_000);
    assert_eq!(shelf.database().explore(&Default::default()).unwrap().total.games(), 1);
}

/// Undated records of so many pairings, and then a dated copy of each.
fn assert_all_are_paired(count: usize, name: impl Fn(usize) -> String) {
    let games = |date| {
        (0..count).map(|at| chess_game(&name(at), "Oak, B", date, "*", "e4")).collect::<String>()
    };
    let shelf = Shelf::of(games("") + &games("1990"));
    assert_eq!(shelf.database().stats().unwrap().copies, count as u64);
    assert_eq!(shelf.count(&filters(&[(Field::Unique, ""), (Field::From, "1990")])), count);
}

fn letters(number: usize) -> String {
    format!("{number:06}").bytes().map(|digit| char::from(digit - b'0' + b'p')).collect()
}

#[test]
fn more_copies_than_one_pass_holds_are_all_grouped() {
    assert_all_are_paired(130_000, |at| format!("{}, Ann", letters(at)));
}

#[test]
fn a_crowd_of_namesakes_with_one_line_is_grouped_by_whole_names() {
    assert_all_are_paired(1_000, |at| format!("Ash, {}", letters(at)));
}

#[test]
fn tags_with_too_many_names_or_values_for_columns_are_still_searched() {
    let others: String = (0..40).map(|number| format!("[Note{number} \"x\"]\n")).collect();
    let one = |n| format!("[Link \"{n}.\"]\n{others}[Last \"{}\"]\n1. e4 *\n\n", n % 2);
    let shelf = Shelf::of((0..5000).map(one).collect::<String>());
    let count = |tag| shelf.count(&filters(&[(Field::Tag, tag)]));
    assert_eq!(["link=4999.", "Last=1", "Note0=x", "Note39!=x"].map(count), [1, 2500, 5000, 0]);
}
