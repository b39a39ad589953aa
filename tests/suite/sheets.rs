//! Games that start at the matching ply, and sheets of diagrams.

use std::fs;

use crate::support::{Shelf, chess_game, main_line, records};

fn shelf() -> Shelf {
    let moves = "e4 e5! {open} (1... c5 2. Nf3 (2. c3 d5) d6) (1... e6) 2. Nf3 (2. f4) Nc6";
    let mate = chess_game("Cole", "<b>Dunn</b>", "2002", "0-1", "f3 e6 g4 {<i>oh</i>} Qh4#");
    Shelf::of(chess_game("Ames", "Berg", "2001", "1-0", moves) + &mate)
}

/// The start, the main line, the plies of the variations, the comments and the result.
fn excerpt(shelf: &Shelf, arguments: &[&str]) -> String {
    let record = records(shelf.stdout(arguments)).remove(0);
    let comments = record.tree.comments().collect::<Vec<_>>().join(",");
    format!(
        "{}; {}; {}; {comments}; {}",
        record.start,
        main_line(&record),
        record.tree.variation_plies(),
        record.result
    )
}

#[test]
fn a_game_starts_at_the_match_without_the_variations_of_earlier_moves() {
    let shelf = shelf();
    let expected =
        "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2; g1f3 b8c6; 1; open; 1-0";
    assert_eq!(excerpt(&shelf, &["export", "--moves", "e4 e5", "--from-match"]), expected);
    assert_eq!(
        excerpt(&shelf, &["convert", "games", "--moves", "e4 e5", "--from-match"]),
        expected
    );
    shelf.assert_says(&["export", "--from-match"], 2, "filter on a position");
}

#[test]
fn a_match_in_a_variation_makes_that_the_main_line_and_has_no_result() {
    assert_eq!(
        excerpt(&shelf(), &["export", "--moves", "e4 c5", "--variations", "--from-match"]),
        "rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2; g1f3 d7d6; 2; ; *"
    );
}

#[test]
fn a_game_can_start_before_the_match_which_keeps_its_mark() {
    let shelf = shelf();
    let pgn = shelf.stdout(&["export", "--mate", "--before", "2", "--mark", "--no-comments"]);
    assert!(pgn.contains("\n2. g4 Qh4# {match} 0-1"), "{pgn}");
    assert_eq!(
        shelf.stdout(&["export", "--mate", "--before", "99"]),
        shelf.stdout(&["export", "--mate"])
    );
}

#[test]
fn a_sheet_has_the_diagram_at_the_match_and_the_moves_at_the_end() {
    let shelf = shelf();
    shelf.stdout(&["export", "--moves", "f3 e6 g4", "-o", "a.html"]);
    let page = fs::read_to_string(shelf.path("a.html")).unwrap();
    let (diagrams, moves) = page.split_once("<h2>Moves</h2>").unwrap();
    assert!(
        diagrams.contains("<title>rnbqkbnr/pppp1ppp/4p3/8/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - 0 2<")
    );
    assert!(
        diagrams.contains("<span>1</span> <span>Black to move</span>") && !diagrams.contains("Qh4")
    );
    assert!(moves.contains("2... Qh4# 0-1") && moves.contains("Cole – &lt;b&gt;Dunn"));
    assert!(!page.contains("<i>") && !page.contains("<b>Dunn"));
}

#[test]
fn a_long_sheet_is_numbered_through_and_defines_its_shapes_once() {
    // Three pieces on nine files each, and the first 600 ways to place them.
    let rank = |file: usize, piece| format!("{file}{piece}{}", 8 - file).replace('0', "");
    let study = |at: usize| {
        let ranks = [rank(at % 9, 'R'), rank(at / 9 % 9, 'N'), rank(at / 81, 'n')].join("/");
        format!("[FEN \"3k5/9/3a5/{ranks}/9/9/9/5K3 b\"]\n*\n\n")
    };
    let shelf = Shelf::of(String::from_iter((0..600).map(study)));
    let page = shelf.stdout(&["export", "--format", "html"]);
    let counts = ["<figure>", "<li>", "<span>600</span> <span>黑方先行", "<defs>"]
        .map(|part| page.matches(part).count());
    assert_eq!(counts, [600, 600, 1, 1]);
}

#[test]
fn a_sheet_has_each_diagram_once_and_gives_no_answer_away() {
    let study = |title: &str, rook: &str| {
        format!(
            "[Title \"{title}\"]\n[FEN \"3k5/9/9/9/9/9/9/9/9/{rook}K4 w\"]\n1. {{&nbsp;妙&lt;b&gt; [%clk 0:01:00]}} *\n\n"
        )
    };
    let played = "[Red \"甲\"]\n[Black \"乙\"]\n[Title \"双车错\"]\n[FEN \"3k5/9/9/9/9/9/9/9/9/2R1K4 w\"]\n*\n";
    let shelf = Shelf::of(
        [study("白脸将", "R3"), study("又一局", "R3"), study("马后炮", "1R2"), played.to_owned()]
            .concat(),
    );
    let sheet = |more: &[&str]| {
        let html = shelf.stdout(&[&["export", "--format", "html"], more].concat());
        let (exercises, solutions) = html.split_once("class=\"solutions\"").unwrap();
        (exercises.to_owned(), solutions.to_owned())
    };
    let (exercises, solutions) = sheet(&[]);
    assert_eq!(exercises.matches("<figure>").count(), 3);
    assert!(
        exercises.contains("甲 – 乙")
            && !exercises.contains("白脸将")
            && !exercises.contains("双车错")
    );
    assert!(
        solutions.contains("白脸将") && solutions.contains("<em>妙&lt;b&gt;</em>"),
        "{solutions}"
    );
    assert!(!sheet(&["--hide-captions"]).0.contains("甲"));
    assert!(sheet(&["--limit", "2"]).1.contains("马后炮"));
    let firsts = ["1", "2", "3", "4", "5", "6"]
        .map(|seed| sheet(&["--shuffle", "--limit", "1", "--seed", seed]).1);
    assert!(
        firsts.iter().any(|one| *one != firsts[0])
            && firsts.iter().all(|one| one.matches("<li>").count() == 1)
    );
    shelf.assert_says(&["export", "--shuffle"], 2, "only a sheet");
}
