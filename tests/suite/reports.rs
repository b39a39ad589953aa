//! `qiku report`.

use std::fs;

use qiku::Field;
use qiku::notation::Notation;
use qiku::report::{OpeningLine, Report};
use serde_json::json;

use crate::support::{Shelf, chess_game, filters, game};

/// Ames wins with 1. e4 until 2006, then takes up 1. d4, and loses whenever 1... f5 answers it.
fn shelf() -> Shelf {
    let runs = [
        (20, 2001, "1-0", "e4 e5 Nf3"),
        (12, 2010, "1-0", "d4 d5 c4"),
        (8, 2010, "0-1", "d4 f5 g3"),
    ];
    let (mut pgn, mut opponents) = (
        String::new(),
        ('a'..='z').flat_map(|one| ['o', 'u'].map(|two| format!("Zed{one}{two}n"))),
    );
    for (games, year, result, moves) in runs {
        for number in 0..games {
            pgn += &chess_game(
                "Ames, Anna",
                &opponents.next().unwrap(),
                &(year + number % 3).to_string(),
                result,
                moves,
            );
        }
    }
    Shelf::of(pgn + &chess_game("Berg, Bo", "Ames, Anna", "2013", "0-1", "c4 e5").repeat(2))
}

fn report(shelf: &Shelf, typed: &[(Field, &str)]) -> Report {
    shelf.database().report(&filters(typed)).unwrap()
}

fn written(line: &OpeningLine) -> String {
    let moves =
        Notation::usual(qiku::rules::Rules::game(&line.start)).write_line(&line.start, &line.moves);
    format!("{moves}: {:?}", line.tally.record())
}

#[test]
fn a_report_has_the_repertoire_its_changes_and_its_worst_lines() {
    let report = report(&shelf(), &[(Field::Player, "Ames"), (Field::Opponent, "Berg")]);
    assert_eq!((report.player.as_str(), report.total.record()), ("Ames, Anna", [33, 0, 8]));
    assert_eq!(report.years[&2010].record(), [4, 0, 3]);
    let [white, black] = &report.colours;
    let mut tree: Vec<_> = white
        .repertoire
        .iter()
        .map(|branch| format!("{} {}", branch.depth, written(&branch.line)))
        .collect();
    tree.sort();
    assert_eq!(
        tree,
        [
            "0 1. d4: [12, 0, 8]",
            "0 1. e4 e5 2. Nf3: [20, 0, 0]",
            "1 1... d5 2. c4: [12, 0, 0]",
            "1 1... f5 2. g3: [0, 0, 8]"
        ]
    );
    assert_eq!(white.weak_lines.iter().map(written).collect::<Vec<_>>(), ["1. d4 f5: [0, 0, 8]"]);

    let lately = white.lately.as_ref().unwrap();
    assert_eq!(lately.periods, [2001..=2009, 2010..=2012]);
    let shares: Vec<_> =
        lately.changes.iter().map(|change| (change.family.name, change.shares)).collect();
    assert_eq!(
        shares,
        [
            ("King's Knight Opening", [1.0, 0.0]),
            ("Queen's Gambit", [0.0, 0.6]),
            ("Dutch Defense", [0.0, 0.4])
        ]
    );

    assert_eq!((black.total.record(), black.lately.is_none()), ([1, 0, 0], true));
    assert_eq!(black.recent[0].opponent.as_deref(), Some("Berg, Bo"));
    let meetings = report.meetings.unwrap();
    assert_eq!(
        (meetings.opponent.as_str(), meetings.tallies.map(|tally| tally.record())),
        ("Berg, Bo", [[0; 3], [1, 0, 0]])
    );
}

#[test]
fn json_has_what_the_page_shows() {
    let report = &shelf().json(&["report", "--player", "Ames", "--opponent", "Berg"])[0];
    for (place, value) in [
        ("/player", json!("Ames, Anna")),
        ("/record", json!([33, 0, 8])),
        ("/years/2010/games", json!(7)),
        ("/red/repertoire/0/depth", json!(0)),
        ("/red/worst_lines/0/moves", json!(["d2d4", "f7f5"])),
        ("/red/worst_lines/0/record", json!([0, 0, 8])),
        ("/red/lately/periods", json!([[2001, 2009], [2010, 2012]])),
        ("/red/lately/changes/2/opening/name", json!("Dutch Defense")),
        ("/black/recent/0/opponent", json!("Berg, Bo")),
        ("/meetings/black/record", json!([1, 0, 0])),
    ] {
        assert_eq!(report.pointer(place), Some(&value), "{place}");
    }
}

#[test]
fn mirror_images_are_one_line_on_the_wing_that_is_played_more() {
    let games =
        [("乙", "兵七进一 炮２平３"), ("丙", "兵七进一 炮２平３"), ("丁", "兵三进一 炮８平７")];
    let shelf =
        Shelf::of(games.map(|(black, moves)| game("甲", black, "2001", "1-0", moves)).concat());
    let report = report(&shelf, &[(Field::Player, "甲")]);
    let lines: Vec<_> =
        report.colours[0].repertoire.iter().map(|branch| written(&branch.line)).collect();
    assert_eq!(lines, ["1. 兵七进一 炮２平３: [3, 0, 0]"]);
    assert!(shelf.stdout(&["report", "--player", "甲"]).contains("3 局，3胜 0和 0负"));
    assert!(shelf.stdout(&["report", "--player", "甲", "--lang", "en"]).contains("1. P7+1 C2.3"));
}

#[test]
fn the_page_has_its_diagram_and_chart_and_keeps_names_as_text() {
    let shelf = shelf();
    let event = "[Event \"<script>alert(1)</script>\"]\n";
    shelf
        .put("b", event.to_owned() + &chess_game("Ames, Anna", "<img src=x>", "2020", "1-0", "b3"));
    shelf.index();
    shelf.stdout(&["report", "--player", "Ames", "-o", "a.html"]);
    let page = fs::read_to_string(shelf.path("a.html")).unwrap();
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script") && !page.contains("<img"));
    assert_eq!([page.matches("<figure>").count(), page.matches("class=\"chart\"").count()], [1, 1]);
    shelf.assert_says(&["report", "--player", "Ames", "-o", "a.html"], 1, "--force");
}

#[test]
fn no_games_give_a_message_and_no_file() {
    let shelf = shelf();
    shelf.assert_says(&["report", "--player", "Nobody", "-o", "a.html"], 1, "no game of `Nobody`");
    assert!(!shelf.path("a.html").exists());
    shelf.assert_says(&["report"], 2, "--player");
    shelf.assert_says(&["report", "--player", "Ames", "-o", "a.pdf"], 2, ".html");
}
