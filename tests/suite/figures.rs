//! Evaluations, clocks and speeds, as each program writes them.

use qiku::record::{MoveFigures, Speed, Tags};
use qiku::{Field, Filters};

use crate::support::{Shelf, records};

/// Each move's evaluation in centipawns or as `#n`, and its clock after an `@`.
fn figures(text: &str) -> String {
    let describe = |figures: &MoveFigures| {
        let eval = figures
            .eval
            .map(|eval| eval.to_string())
            .or(figures.mate.map(|moves| format!("#{moves}")));
        let clock = figures.clock.map(|seconds| format!("@{seconds}"));
        eval.unwrap_or("-".to_owned()) + &clock.unwrap_or_default()
    };
    MoveFigures::of_main_line(&records(text)[0]).iter().map(describe).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_evaluation_is_for_white_and_in_centipawns() {
    let cases = [
        ("1. e4 {[%eval 31,22]} e5 {[%eval -1.06,29]} 2. f4 {[%eval 2]} *", "31 -106 200"),
        ("1. e4 {[%eval 32762,9]} e5 {[%eval -32766,1]} 2. f4 {[%eval -M1]} *", "#3 #-1 #-1"),
        (
            "1. e4 {+0.35/12 1.2s} e5 {-0.30/14, 0.9s} 2. f4 {-M4/9 1s} d5 {+M1/2 0s} *",
            "35 30 #-2 #-1",
        ),
        ("1. e4 {d=9, tl=01:54:13, wv=0.02,} e5 {d=9, tl=1500, wv=-M3,} *", "2@6853 #-2@1.5"),
        ("{[%evp 0,3,15,32,32767,-29997]} 1. e4 e5 2. f4 *", "32 - #-2"),
        ("1. e4 {[%clk 0:01:05.3]} e5 {5.5/9 was enough} 2. f4 {1/2 offered} *", "-@65.3 - -"),
    ];
    for (text, expected) in cases {
        assert_eq!(figures(text), expected, "{text}");
    }
    let shelf = Shelf::of(cases.map(|(text, _)| format!("[Event \"?\"]\n{text}\n")).concat());
    assert_eq!(shelf.ids(&Filters::default().with(Field::Eval, "=0.32").unwrap()), [5]);
}

#[test]
fn a_speed_comes_from_the_time_control_or_else_from_the_event() {
    use Speed::*;
    let cases = [
        ("90 minutes for 40 moves, then 30 minutes", "", Some(Classical)),
        ("40 moves in 2 hours", "", Some(Classical)),
        ("3 min + 2 sec", "", Some(Blitz)),
        ("5'+5", "", Some(Rapid)),
        ("2m30s", "", Some(Bullet)),
        ("G/25", "", Some(Classical)),
        ("G90", "", Some(Classical)),
        ("G/30 d5", "", Some(Classical)),
        ("G/5;d/2", "", Some(Blitz)),
        ("300d2", "", Some(Blitz)),
        ("3d", "", Some(Correspondence)),
        ("3|2", "", Some(Blitz)),
        ("180+2s", "", Some(Blitz)),
        ("90’+30”", "", Some(Classical)),
        ("1:30:00", "", Some(Classical)),
        ("5:00", "", Some(Blitz)),
        ("0:05:00+3", "", Some(Blitz)),
        ("2:00", "", None),
        ("40/7200:3600", "", Some(Classical)),
        ("0+0", "Club Blitz", Some(Blitz)),
        ("-1", "", None),
        ("10 seconds per move", "", Some(Blitz)),
        ("1/15", "", Some(Rapid)),
        ("3 days per move", "", Some(Correspondence)),
        ("15分＋5秒", "", Some(Rapid)),
        ("每方5分鐘，每步加3秒", "", Some(Blitz)),
        ("每步30秒", "", Some(Rapid)),
        ("600", "World Blitz", Some(Rapid)),
        ("?", "World Blitz 2019", Some(Blitz)),
        ("-", "Amber-rapid", Some(Rapid)),
        ("", "全国象棋超快棋赛", Some(Blitz)),
        ("", "Paris Rapid & Blitz", None),
        ("", "Cedar Rapids Open", None),
    ];
    for (control, event, speed) in cases {
        let tags = Tags::from_iter([("TimeControl", control), ("Event", event)]);
        assert_eq!(Speed::of_tags(&tags), speed, "{control} {event}");
    }
}

#[test]
fn lichess_json_keeps_imports_tournaments_and_analysis() {
    let imported = r#"{"speed":"correspondence","createdAt":1700000000000,"source":"import","import":{"date":"1972.07.23"},"players":{"white":{"name":"Holm, Erik"}},"moves":"e4 e5"}"#;
    let tags: Vec<_> =
        records(imported)[0].tags.iter().map(|(name, value)| format!("{name}={value}")).collect();
    assert_eq!(tags, ["Date=1972.07.23", "White=Holm, Erik", "Black=Anonymous"]);

    let analysed = r#"{"arenaTour":{"id":"x","name":"Daily Arena"},"daysPerTurn":3,"moves":"e4 f6","clocks":[6003,5987],"analysis":[{"eval":20},{"mate":9,"variation":"e5 Nf3","judgment":{"name":"Blunder"}}]}"#;
    let record = &records(analysed)[0];
    assert_eq!(
        ["Event", "TimeControl"].map(|name| record.tags.get(name)),
        [Some("Daily Arena"), Some("1/259200")]
    );
    assert_eq!((figures(analysed).as_str(), record.tree.variation_plies()), ("20@60 #9@59.8", 2));
}

#[test]
fn bughouse_games_are_named_and_hide_no_others() {
    let bughouse = format!(r#"{{"tcn":"{}","rules":"bughouse"}},"#, "mC".repeat(200)).repeat(60);
    let shelf = Shelf::of(format!("{{\"games\": [\n{bughouse}\n{{\"pgn\":\"1. e4 *\"}}]}}"));
    assert_eq!(shelf.lines(), ["e2e4"]);
    assert_eq!(shelf.problems(), ["bughouse is a variant that qiku does not play"; 60]);
}

#[test]
fn a_shortened_or_mirrored_copy_is_sampled_with_its_game() {
    let line = "h0g2 h9g7 g2h0 g7h9 ".repeat(7);
    let mirrored = line.replace('h', "b").replace('g', "c");
    let shelf = Shelf::of(format!("1. {line} e3e4 *\n\n1. {line} *\n\n1. {mirrored} *\n"));
    let sampled = |seed: u32| {
        let options =
            ["export", "--format", "jsonl", "--sample", "50%", "--seed", &seed.to_string()];
        shelf.stdout(&options).lines().count()
    };
    assert_eq!((0..10).map(sampled).collect::<std::collections::BTreeSet<_>>(), [0, 3].into());
}
