//! Which records are copies of one game.

use qiku::Filters;
use qiku::record::GameId;

use crate::support::Shelf;

fn game(red: &str, black: &str, year: &str, plies: usize) -> String {
    format!(
        "[Red \"{red}\"]\n[Black \"{black}\"]\n[Date \"{year}\"]\n{} *\n",
        "h0g2 h9g7 g2h0 g7h9 ".repeat(plies / 4)
    )
}

fn unique(shelf: &Shelf) -> Vec<u32> {
    let mut matches = shelf
        .database()
        .search(&Filters { unique: true, ..Filters::default() }, Default::default())
        .unwrap();
    matches.hits(0..usize::MAX).iter().map(|hit| hit.id.0).collect()
}

#[test]
fn short_games_need_the_players_and_long_ones_the_players_or_the_year() {
    let games = |plies| {
        [
            ("廣東 許銀川", "呂欽", "1990"),
            ("许银川", "Lu Qin", "1991"),
            ("甲", "乙", "1990"),
            ("丙", "丁", "1992"),
        ]
        .map(|(red, black, year)| game(red, black, year, plies))
        .concat()
    };
    assert_eq!(unique(&Shelf::of(games(36))), [1, 3, 4]);
    assert_eq!(unique(&Shelf::of(games(40))), [1, 4]);
}

#[test]
fn a_copy_of_a_copy_is_a_copy_until_the_link_is_removed() {
    let shelf = Shelf::of(game("甲", "乙", "", 4) + &game("丙", "乙", "", 4));
    assert_eq!(unique(&shelf), [1, 2]);
    shelf.put("b", game("?", "乙", "", 4));
    shelf.index();
    assert_eq!(unique(&shelf), [1]);
    shelf.database().remove(vec![GameId(3)], &()).unwrap();
    assert_eq!(unique(&shelf), [1, 2]);
    shelf.assert_sound();
}

#[test]
fn a_line_that_hundreds_played_is_still_grouped_by_name() {
    let games: String = (0..600)
        .map(|number| {
            game(&format!("Player {}", number % 300), &format!("Rival {}", number % 300), "", 4)
        })
        .collect();
    assert_eq!(unique(&Shelf::of(games.clone())).len(), 300);
    assert_eq!(
        unique(&Shelf::of(games + &game("Player 1", "", "", 4) + &game("", "", "", 8))).len(),
        301
    );
}

#[test]
fn the_best_copy_is_intact_and_then_the_most_annotated() {
    assert_eq!(
        unique(&Shelf::of(
            "1. e4 {a very long note} Ke3 *\n1. e4 *\n1. e4 {note} *\n1. e4 {note} *\n"
        )),
        [3]
    );
}

#[test]
fn diagrams_are_copies_only_with_equal_comments() {
    let diagram = |comment: &str| format!("[FEN \"4k3/8/8/8/8/8/8/4K3 w\"]\n{{{comment}}} *\n");
    assert_eq!(unique(&Shelf::of(["a", "b", "a"].map(diagram).concat())), [1, 2]);
}

#[test]
fn copies_that_disagree_about_the_result_are_a_problem() {
    let problems = Shelf::of("1. e4 1-0\n1. e4 *\n1. e4 0-1\n1. d4 1-0\n1. d4 *\n").problems();
    assert_eq!(problems, ["copies disagree about the result: 1-0 in 1; 0-1 in 3"]);
}
