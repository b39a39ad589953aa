//! Rows for training, and filters on games that come straight from a dump.

use std::collections::BTreeSet;
use std::fs;

use fastrand::Rng;
use qiku::rules::{Game, Setup};
use qiku::{Field, Filters, Style};
use serde_json::{Value, json};

use crate::generate::{self, Shape};
use crate::support::{Shelf, filters, records};

fn generated(games: usize) -> Shelf {
    let mut rng = Rng::with_seed(18);
    let game = |_| {
        generate::record(
            &mut rng,
            Setup::usual(Game::Chess),
            Shape { plies: 12, breadth: 3, annotated: false },
        )
    };
    Shelf::of(generate::write(&(0..games).map(game).collect::<Vec<_>>(), &Style::default()))
}

fn rows(shelf: &Shelf, command: &[&str], options: &[&str]) -> Vec<Value> {
    let printed =
        shelf.stdout(&[command, &["--rows", "positions", "--format", "jsonl"], options].concat());
    printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_row_has_the_figures_of_its_own_move() {
    let shelf = Shelf::of(
        "[WhiteElo \"2100\"]\n{[%eval 9]} 1. e4 {[%eval -0.29,22] [%clk 1:00:58.7]} (1. d4 {[%eval 5]}) e5 2. Qh5 {good} {[%eval #-3]} *",
    );
    let figures = |row: &Value| {
        json!([row["eval"], row["mate"], row["clock"], row["red_elo"], row["black_elo"]])
    };
    assert_eq!(
        json!(rows(&shelf, &["export"], &[]).iter().map(figures).collect::<Vec<_>>()),
        json!([
            [-29, null, 3658.7, 2100, null],
            [null, null, null, 2100, null],
            [null, -3, null, 2100, null]
        ])
    );
    assert!(
        shelf
            .stdout(&["export", "--rows", "positions", "--format", "csv"])
            .ends_with(",d1h5,*,,-3,,2100,\n")
    );
}

#[test]
fn thinned_rows_are_the_right_part_of_all_rows() {
    let shelf = generated(700);
    let all = rows(&shelf, &["export"], &[]);
    let position =
        |row: &Value| row["fen"].as_str().unwrap().rsplitn(3, ' ').last().unwrap().to_owned();
    let mut seen = BTreeSet::new();
    let in_range = all.iter().filter(|row| (3..=6).contains(&row["ply"].as_u64().unwrap()));
    let distinct: Vec<Value> = in_range.filter(|row| seen.insert(position(row))).cloned().collect();
    for command in [&["export"][..], &["convert", "games"]] {
        assert!(rows(&shelf, command, &["--plies", "3-6", "--distinct"]) == distinct);
    }

    let keys =
        |rows: &[Value]| rows.iter().map(|row| row["key"].to_string()).collect::<BTreeSet<_>>();
    let sample = rows(&shelf, &["export"], &["--sample", "25%"]);
    let sampled = keys(&sample);
    assert!((130..220).contains(&sampled.len()), "{}", sampled.len());
    assert!(sample.iter().eq(all.iter().filter(|row| sampled.contains(&row["key"].to_string()))));
    assert_ne!(keys(&rows(&shelf, &["export"], &["--sample", "25%", "--seed", "1"])), sampled);
    assert!((700..980).contains(&rows(&shelf, &["export"], &["--sample-positions", "0.1"]).len()));
    shelf.assert_says(&["export", "--distinct"], 2, "--rows positions");
}

#[test]
fn split_files_keep_to_their_size_and_together_are_the_whole() {
    let shelf = generated(300);
    shelf.stdout(&["export", "--split", "20KB", "-o", "a.pgn"]);
    let pieces: Vec<_> = (1..)
        .map_while(|number| fs::read_to_string(shelf.path(format!("a-{number:05}.pgn"))).ok())
        .collect();
    assert!(pieces.len() > 2 && pieces.iter().all(|piece| piece.len() <= 20_000));
    assert_eq!(pieces.concat(), shelf.stdout(&["export"]));
    shelf.assert_says(
        &["export", "--split", "1MB", "-o", "a.pgn", "--force"],
        1,
        "a-00002.pgn is left from",
    );
}

#[test]
fn passing_over_a_game_by_its_tags_loses_none_of_its_neighbours() {
    let weak = "[Event \"a\"]\n[WhiteElo \"900\"]\n\n";
    let shelf = Shelf::of(
        [
            &format!("{weak}1. e4 {{a \"quote\"}} e5 1-0\n\n"),
            &format!("{weak}1. e4 e5 1-0\n1. d4 d5 0-1\n\n"),
            &format!("[Variant \"Atomic\"]\n{weak}1. e4 e5 1-0\n\n"),
            &format!("{weak}1. e4 {{ [%clk 0:01:00] }}\ne5 1-0\n\n"),
            "[Event \"b\"]\n[WhiteElo \"2500\"]\n\n1. c4 *\n\n",
            &format!("{weak}1. g3 *"),
        ]
        .concat(),
    );
    let options = ["--tag", "Event!=a", "--format", "jsonl"];
    let converted = shelf.stdout(&[&["convert", "games"], &options[..]].concat());
    assert_eq!(
        (converted.lines().count(), &converted),
        (2, &shelf.stdout(&[&["export"], &options[..]].concat()))
    );
}

#[test]
fn index_remembers_its_filters_and_never_drops_a_stored_game_for_them() {
    let rated = |ratings: &[u32]| {
        ratings
            .iter()
            .map(|elo| {
                format!(
                    "[White \"A{elo}\"]\n[WhiteElo \"{elo}\"]\n[BlackElo \"{elo}\"]\n\n1. e4 *\n\n"
                )
            })
            .collect::<String>()
    };
    let shelf = Shelf::new();
    let stored = || {
        shelf
            .entries()
            .iter()
            .map(|entry| (entry.index, entry.record.tags.get("WhiteElo").unwrap().parse().unwrap()))
            .collect::<Vec<(u32, u32)>>()
    };
    shelf.put("a", rated(&[900, 2500, 1500]));
    shelf.assert_says(&["index", "games", "--min-elo", "2000"], 0, "Left out: 2 games");
    shelf.put("a", rated(&[900, 2500, 1500, 1000, 2100]));
    shelf.prune();
    assert_eq!(stored(), [(1, 2500), (4, 2100)]);
    shelf.stdout(&["index", "games", "--max-elo", "950", "--prune"]);
    assert_eq!(stored(), [(1, 2500), (4, 2100), (0, 900)]);
    shelf.stdout(&["index", "games", "--no-filters"]);
    assert_eq!(shelf.count(&Filters::default()), 5);
    shelf.assert_says(&["index", "games", "--unique"], 2, "--unique");
    shelf.assert_sound();
}

#[test]
fn mates_lasting_positions_speeds_and_the_players_own_terms() {
    let shelf = Shelf::of(
        "[TimeControl \"120+1\"]\n[UTCDate \"2013.05.02\"]\n1. f3 e5 2. g4 Qh4# 0-1\n[TimeControl \"120+2\"]\n1. e4 d5 2. exd5 Qxd5 3. Nc3 Qa5 *\n\
         [FEN \"2baka3/9/4b4/9/9/9/9/9/R8/3K5 w\"]\n1. a1a2 *\n",
    );
    let found: [(&[_], &[u32]); _] = [
        (&[(Field::Mate, "")], &[1]),
        (&[(Field::Tag, "UTCDate>=2013"), (Field::Tag, "UTCDate<2013-06")], &[1]),
        (&[(Field::Tag, "UTCDate>2013")], &[]),
        (&[(Field::Speed, "bullet")], &[1]),
        (&[(Field::Speed, "bullet"), (Field::Speed, "Blitz")], &[1, 2]),
        (&[(Field::Pattern, "Pd5")], &[2]),
        (&[(Field::Pattern, "Pd5"), (Field::Lasting, "1")], &[]),
        (&[(Field::Pattern, "qd5"), (Field::Lasting, "1")], &[2]),
        (&[(Field::Pattern, "qd5"), (Field::Lasting, "2")], &[]),
        (&[(Field::Pattern, "qa5"), (Field::Lasting, "9")], &[2]),
        (&[(Field::Material, "单车胜士象全")], &[3]),
        (&[(Field::Material, "單車 對 單缺士")], &[]),
    ];
    for (typed, ids) in found {
        assert_eq!(shelf.ids(&filters(typed)), ids, "{typed:?}");
    }
}

#[test]
fn clocks_and_evaluations_are_stored_small_and_come_back_exactly_as_they_were_spelt() {
    let evals = [
        "0.0", "-0.0", "0.3", "0.30", "-12.05", "00.5", "1", "999.99", "1000.1", "#3", "#-12",
        "#0", "#03", "#1.5", "-#3", "",
    ];
    let clocks = [
        "0:01:00",
        "12:59:59",
        "0:00:07.3",
        "0:00:07.0",
        "0:00:07.35",
        "00:01:00",
        "0:60:00",
        "0:1:00",
        "1000:00:00",
    ];
    let mut comments: Vec<String> = evals.iter().map(|eval| format!("[%eval {eval}]")).collect();
    for clock in clocks.map(|clock| format!("[%clk {clock}]")) {
        comments.extend(
            evals
                .iter()
                .flat_map(|eval| ["", " ", "  "].map(|gap| format!("[%eval {eval}]{gap}{clock}"))),
        );
        comments.extend([format!("{clock} good"), clock]);
    }
    let text: String = comments.iter().map(|text| format!("[Event \"a\"]\n{{{text}}} 1. e4 {{{text}}} {{{text}}} (1. d4 {{{text}}}) e5 Nf3 $1 {{{text}}} Nc6 {{{text}}} *\n")).collect();
    assert!(Shelf::of(&text).entries().iter().map(|entry| &entry.record).eq(&records(&text)));

    let online =
        Shelf::of("1. e4 { [%eval 0.3] [%clk 0:01:00] } e5 { [%eval -0.12] [%clk 0:00:58] } *");
    assert_eq!(online.json(&["sql", "SELECT length(notes) AS bytes FROM records"])[0]["bytes"], 6);
}

#[test]
fn chosen_columns_come_in_their_order_in_every_table() {
    let shelf = Shelf::of(
        "[BlackElo \"1900\"]\n[TimeControl \"60\"]\n1. e4 {[%eval 0.2] [%clk 0:01:00]} e5 2. f4 {[%clk 0:00:57.5]} *",
    );
    let columns = [
        "export",
        "--rows",
        "positions",
        "--columns",
        "turn,mover_elo,eval_before,clock_before,clock,speed",
    ];
    assert_eq!(
        shelf.stdout(&[&columns[..], &["--format", "csv"]].concat()),
        "turn,mover_elo,eval_before,clock_before,clock,speed\n\
         White,,,,60,bullet\nBlack,1900,20,,,bullet\nWhite,,,60,57.5,bullet\n"
    );
    let games = shelf.stdout(&["export", "--format", "jsonl", "--columns", "plies,variant"]);
    assert_eq!(games, "{\"plies\":3,\"variant\":\"standard\"}\n");
    shelf.assert_says(
        &["export", "--format", "csv", "--columns", "fen"],
        2,
        "only in rows of positions",
    );
    shelf.assert_says(&["export", "--format", "csv", "--columns", "id,id"], 2, "named twice");
    shelf.assert_says(&["export", "--columns", "id"], 2, "pgn has no columns");
}
