//! Which records are copies of one game, and what merging them keeps.

use fastrand::Rng;
use qiku::rules::{Game, Position, Replay, Rules};
use qiku::{Field, Filters};
use serde_json::json;

use crate::support::{Shelf, filters, game, records};

/// The first moves of one long xiangqi game, or of its mirror image.
pub fn line(plies: usize, is_mirrored: bool) -> String {
    let (mut rng, mut position) = (Rng::with_seed(2), Position::usual(Game::Xiangqi));
    let mut text = String::new();
    for _ in 0..plies {
        let played = rng.choice(position.legal_moves()).unwrap();
        text += &format!("{} ", played.coordinates(Game::Xiangqi));
        position.play(played);
    }
    let mirror = |c: char| {
        if is_mirrored && c.is_alphabetic() { (b'a' + b'i' - c as u8) as char } else { c }
    };
    text.chars().map(mirror).collect()
}

fn played(red: &str, black: &str, year: &str, plies: usize) -> String {
    game(red, black, year, "*", &line(plies, false))
}

/// Each record's group.
pub fn groups(shelf: &Shelf) -> Vec<u64> {
    shelf.json(&["search"]).iter().map(|hit| hit["group"].as_u64().unwrap()).collect()
}

#[test]
fn the_evidence_must_fit_the_length() {
    let games = |plies| {
        [
            ("廣東 許銀川", "呂欽", "1990"),
            ("许银川", "Lu Qin", ""),
            ("许银川", "吕钦", "1995"),
            ("张甲", "李乙", "1990"),
        ]
        .map(|(red, black, year)| played(red, black, year, plies))
        .concat()
    };
    // The undated record fits two games, and joins neither.
    assert_eq!(groups(&Shelf::of(games(20))), [1, 2, 3, 4]);
    assert_eq!(groups(&Shelf::of(games(64))), [1, 1, 1, 4]);
    assert_eq!(groups(&Shelf::of(games(80))), [1, 1, 1, 1]);
    assert_eq!(
        groups(&Shelf::of(
            played("廣東 許銀川", "呂欽", "1990", 6) + &played("许银川", "Lu Qin", "", 6)
        )),
        [1, 1]
    );
}

#[test]
fn shortened_and_mirrored_copies_are_found_in_any_order_of_indexing() {
    let mut records = [
        played("张甲", "李乙", "1990", 90),
        played("?", "?", "", 82),
        game("张甲", "李乙", "1990", "*", &line(50, true)),
        played("张甲", "李乙", "1990", 12),
        played("王丙", "赵丁", "1990", 12),
        played("?", "?", "", 12),
    ];
    let mut rng = Rng::with_seed(1);
    for _ in 0..6 {
        let shelf = Shelf::new();
        for (file, record) in records.iter().enumerate() {
            shelf.put(file.to_string(), record);
            shelf.index();
        }
        let sizes: Vec<_> = shelf
            .json(&["copies"])
            .iter()
            .map(|game| game["records"].as_array().unwrap().len())
            .collect();
        assert_eq!((sizes, shelf.count(&filters(&[(Field::Unique, "")]))), (vec![4], 3));
        shelf.assert_sound();
        rng.shuffle(&mut records);
    }
}

#[test]
fn a_nameless_record_joins_no_pairings_however_many_played_its_line() {
    let crowd = (0..12_000).map(|number| {
        played(&format!("Player {}", number % 6_000), &format!("Rival {}", number % 6_000), "", 4)
    });
    let shelf = Shelf::of(crowd.collect::<String>() + &played("", "", "", 4));
    assert_eq!(shelf.count(&filters(&[(Field::Unique, "")])), 6_001);
}

#[test]
fn a_removed_record_no_longer_keeps_others_apart() {
    let shelf =
        Shelf::of(["1990", "", "1995"].map(|year| played("张甲", "李乙", year, 10)).concat());
    assert_eq!(groups(&shelf), [1, 2, 3]);
    shelf.remove([3]);
    assert_eq!(groups(&shelf), [1, 1]);
    shelf.assert_sound();
}

#[test]
fn diagrams_are_copies_only_with_equal_comments() {
    let diagram = |comment: &str| format!("[FEN \"4k3/8/8/8/8/8/8/4K3 w\"]\n{{{comment}}} *\n");
    assert_eq!(groups(&Shelf::of(["a", "b", "a"].map(diagram).concat())), [1, 2, 1]);
}

#[test]
fn a_merge_keeps_the_longest_line_every_note_and_the_fullest_tags() {
    let shelf = Shelf::of(
        [
            format!(
                "[Event \"Cup\"]\n{}",
                game("张甲", "李乙", "1999", "*", "h2e2 {one} h9g7 h0g2 (c3c4 {two}) i9h9")
            ),
            game("张甲", "李乙", "1999.05.22", "1-0", "h2e2 {one} h9g7 h0g2 i9h9 {three} i0h0"),
            game("张甲", "李乙", "1999", "1-0", "b2e2 b9c7 (b7e7) b0c2 a9b9"),
        ]
        .concat(),
    );
    let merged = shelf.stdout(&["export", "--unique", "--notation", "uci"]);
    let expected = "1. h2e2 {one} h9g7 (h7e7) h0g2 (c3c4 {two}) i9h9 {three} i0h0 1-0";
    assert_eq!(records(&merged)[0].tree, records(expected)[0].tree, "{merged}");
    assert!(
        merged.contains("[Event \"Cup\"]") && merged.contains("[Date \"1999.05.22\"]"),
        "{merged}"
    );
}

#[test]
fn where_copies_conflict_an_edit_wins_and_then_the_majority() {
    let shelf = Shelf::of(
        ["0-1", "1-0", "1-0"]
            .map(|result| game("张甲", "李乙", "1999", result, "h2e2 h9g7"))
            .concat(),
    );
    let result = || {
        let unique = Filters { unique: true, ..Filters::default() };
        let tally = shelf.database().explore(&unique).unwrap().total.results;
        (shelf.json(&["search", "--unique"])[0]["result"].clone(), tally)
    };
    assert_eq!(result(), (json!("1-0"), [1, 0, 0, 0]));
    assert_eq!(shelf.json(&["copies"])[0]["conflicts"], json!(["result"]));
    assert_eq!(shelf.problems(), ["copies disagree about the result: 1-0 in 2, 3; 0-1 in 1"]);
    shelf.stdout(&["edit", "--id", "1", "--set", "Result=1/2-1/2", "--yes"]);
    assert_eq!((result(), shelf.problems().len()), ((json!("1/2-1/2"), [0, 1, 0, 0]), 0));
}

#[test]
fn a_user_overrules_the_rule_for_good() {
    let shelf = Shelf::of(
        [("张甲", 10), ("张甲", 10), ("王丙", 14)]
            .map(|(red, plies)| played(red, "李乙", "1999", plies))
            .concat(),
    );
    shelf.stdout(&["copies", "--split", "2"]);
    shelf.stdout(&["copies", "--join", "1", "3"]);
    shelf.stdout(&["index", "games", "--reread"]);
    shelf.stdout(&["check", "--repair"]);
    assert_eq!(groups(&shelf), [1, 2, 1]);
}

#[test]
fn a_long_record_shows_that_two_endings_are_one_game_unless_they_conflict() {
    let start = "h0g2 h9g7 g2h0 g7h9 ".repeat(12);
    let version =
        |ending: &str, result| game("张甲", "李乙", "1999", result, &format!("{start}{ending}"));
    let shelf = Shelf::of(version("c3c4", "1-0") + &version("g3g4", "1-0") + &version("", "*"));
    assert_eq!(groups(&shelf), [1, 1, 1]);
    assert_eq!(shelf.json(&["search", "--unique"]).len(), 1);
    assert_eq!(records(shelf.stdout(&["export", "--unique"]))[0].tree.variation_plies(), 1);
    // These part for too long to be miscopies of each other.
    let ending = |first: &str| format!("{first} {}", "b9c7 b0c2 c7b9 c2b0 ".repeat(3));
    let [one, other] =
        [ending("c3c4"), ending("g3g4").replace("b9c7", "b9a7").replace("c7b9", "a7b9")];
    let with_results = |result| version(&one, "1-0") + &version(&other, result) + &version("", "*");
    assert_eq!(groups(&Shelf::of(with_results("1-0"))), [1, 1, 1]);
    assert_eq!(groups(&Shelf::of(with_results("0-1"))), [1, 2, 3]);
}

#[test]
fn a_merged_library_can_keep_its_folders_and_titles() {
    let shelf = Shelf::new();
    std::fs::create_dir(shelf.path("games/古谱")).unwrap();
    shelf.put("古谱/气吞关右.pgn", "[Title \"适情雅趣\"]\n1. h2e2 *");
    shelf.put("古谱/0002.pgn", "[Title \"../con\"]\n1. c3c4 *");
    shelf.put("古谱/0003.pgn", "[Title \"../CON\"]\n1. a3a4 *");
    shelf.put(
        "cup.pgn",
        played("张甲", "李乙", "1999", 4).repeat(2) + "[Event \"Final?\"]\n1. b2e2 *",
    );
    shelf.index();
    shelf.stdout(&["export", "--unique", "--keep-folders", "--format", "xqf", "-o", "out/"]);
    let files = walkdir::WalkDir::new(shelf.path("out"))
        .sort_by_file_name()
        .into_iter()
        .map(Result::unwrap);
    let inside = |file: walkdir::DirEntry| {
        file.path().strip_prefix(shelf.path("out")).unwrap().to_string_lossy().replace('\\', "/")
    };
    assert_eq!(
        files.filter(|file| file.file_type().is_file()).map(inside).collect::<Vec<_>>(),
        [
            "cup/001 1999 张甲 - 李乙.xqf",
            "cup/003 Final_.xqf",
            "古谱/.._CON (2).xqf",
            "古谱/.._con.xqf",
            "古谱/气吞关右.xqf"
        ]
    );
    shelf.assert_says(&["export", "--keep-folders", "-o", "a.pgn"], 2, "-o FOLDER/");
}

#[test]
fn copies_with_the_colours_reversed_keep_both_players() {
    let shelf = Shelf::of(played("张甲", "李乙", "1990", 80) + &played("李乙", "张甲", "1990", 80));
    let merged = &shelf.json(&["search", "--unique"])[0];
    assert_eq!([&merged["red"], &merged["black"]], ["张甲", "李乙"]);
}

/// `check` groups everything afresh, and holds that against what the changes have left.
#[test]
fn changes_that_regroup_only_their_own_records_leave_the_groups_of_a_fresh_start() {
    const REDS: [&str; 4] = ["张甲", "王丙", "赵丁", "张戊"];
    let told = |at: usize| {
        played(REDS[at % 4], "李乙", ["1999", "2001"][at / 4 % 2], [10, 14, 50, 90, 95][at % 5])
    };
    let others = (0..300).map(|at| game(&format!("Other{at}"), "Rival", "1990", "*", "a0a1"));
    let text: String = (0..20).map(told).chain(others).collect();
    for seed in 0..4 {
        let (shelf, mut rng) = (Shelf::of(&text), Rng::with_seed(seed));
        let database = shelf.database();
        for step in 0..25 {
            let [one, other] = [(); 2].map(|()| rng.u32(1..26).to_string());
            let (red, tag) = (REDS[rng.usize(..4)], format!("Red={}", REDS[rng.usize(..4)]));
            let command: &[&str] = match rng.u8(..8) {
                0 => &["edit", "--id", &one, "--set", &tag, "--yes"],
                1 => &["remove", "--id", &one, "--yes"],
                2 | 3 => &["copies", "--join", &one, &other],
                4 => &["copies", "--split", &one],
                5 => &["players", "--join", red, REDS[rng.usize(..4)]],
                6 => &["players", "--split", red],
                _ => &[],
            };
            // A command fails if its record has been removed, and must then change nothing.
            match database.history().unwrap().first() {
                Some(latest) if command.is_empty() => drop(database.undo(latest.id, &()).unwrap()),
                _ => drop(shelf.run(command)),
            }
            assert_eq!(database.check().unwrap(), [], "seed {seed}, step {step}: {command:?}");
        }
        assert!(database.history().unwrap().len() > 5);
    }
}
