//! Whatever qiku writes as a game, it reads back as the same game.

use fastrand::Rng;
use qiku::notation::Notation;
use qiku::record::{ProblemKind, Record, Step};
use qiku::rules::{Fen, Game, Setup};
use qiku::{Format, Style};

use crate::generate::{self, Shape};
use crate::support::records;

const AWKWARD: [&str; 6] =
    ["say \"hi\"]", "C:\\games\\", "甲  Site: 乙", "[x] {y} (z)", "=1+1", "1. e4 1-0"];

fn games(game: Game) -> Vec<Record> {
    let mut rng = Rng::with_seed(6);
    let fens = match game {
        Game::Xiangqi => {
            ["3k5/9/9/P1P6/P1P6/P8/9/9/9/R3K4 w", "r2k5/9/9/9/9/9/p8/9/9/R3K4 b - - 0 1"]
        }
        Game::Chess => [
            "nrnkbbrq/pppppppp/8/8/8/8/PPPPPPPP/NRNKBBRQ w KQkq",
            "r3k3/1P6/8/8/8/8/6p1/4K2R b Kq - 3 40",
        ],
    };
    let starts = [
        Setup::usual(game).clone(),
        Fen::parse(fens[0]).unwrap().setup,
        Fen::parse(fens[1]).unwrap().setup,
    ];
    let game = |number: usize| {
        let plies = rng.usize(..50).saturating_sub(4);
        let mut record = generate::record(
            &mut rng,
            &starts[number % 3],
            Shape { plies, breadth: 50, annotated: true },
        )
        .into_parts();
        record.tags.push("Site", AWKWARD[number % AWKWARD.len()]);
        record.damage = number.is_multiple_of(7).then(|| {
            Box::new(qiku::record::Problem::new(ProblemKind::Verbatim("illegal move".to_owned())))
        });
        Record::new(record).unwrap()
    };
    (0..150).map(game).collect()
}

fn assert_same(before: &Record, after: &Record, tags: &[&str], context: &str) {
    assert_eq!(
        (&after.start, after.result, &after.damage),
        (&before.start, before.result, &before.damage),
        "{context}"
    );
    tags.iter()
        .for_each(|name| assert_eq!(after.tags.get(name), before.tags.get(name), "{context}"));
}

#[test]
fn pgn_text_and_jsonl_hold_the_tags_and_the_whole_tree_in_every_notation() {
    for game in Game::ALL {
        let games = games(game);
        for notation in <Notation as strum::VariantArray>::VARIANTS
            .iter()
            .filter(|notation| notation.fits(game))
        {
            for format in [Format::Pgn, Format::Text, Format::Jsonl] {
                let style = Style { format, notation: Some(*notation), ..Style::default() };
                let read = records(generate::write(&games, &style));
                for (before, after) in games.iter().zip(&read) {
                    let context =
                        String::from_utf8(generate::write(std::slice::from_ref(before), &style))
                            .unwrap();
                    assert_same(
                        before,
                        after,
                        &before.tags.iter().map(|tag| tag.0).collect::<Vec<_>>(),
                        &context,
                    );
                    assert_eq!(
                        after.tree.steps().collect::<Vec<_>>(),
                        before.tree.steps().collect::<Vec<_>>(),
                        "{context}"
                    );
                }
                assert_eq!(read.len(), games.len(), "{format} in {notation}");
            }
        }
    }
}

/// Every line of a tree with the comments at its end. Formats made of nodes keep these, though
/// not whether alternatives were nested or listed.
fn lines(record: &Record) -> Vec<(Vec<u16>, String)> {
    let mut cursor = qiku::record::Cursor::new(Vec::new(), true);
    let mut lines = vec![(Vec::new(), String::new())];
    for step in record.tree.steps() {
        cursor.follow_with(step, |path, played| path.push(played.bits()));
        match step {
            Step::Move(_) => lines.push((cursor.now().clone(), String::new())),
            Step::Comment(text) => lines.last_mut().unwrap().1.extend([text, "\n"]),
            Step::Glyph(glyph) => {
                lines.last_mut().unwrap().1.extend([&qiku::glyph_text(glyph), "\n"])
            }
            Step::Open | Step::Close => (),
        }
    }
    lines.sort();
    lines
}

#[test]
fn xqf_and_dhtmlxq_hold_their_fields_and_every_line_with_its_comments() {
    for format in [Format::Xqf, Format::Dhtmlxq] {
        for before in games(Game::Xiangqi) {
            let read = records(generate::write(
                std::slice::from_ref(&before),
                &Style { format, ..Style::default() },
            ));
            assert_same(
                &before,
                &read[0],
                &["Event", "Date", "Red", "Black", "Site"],
                &format.to_string(),
            );
            assert_eq!(
                (read[0].tree.main_line(), lines(&read[0])),
                (before.tree.main_line(), lines(&before))
            );
        }
    }
}

#[test]
fn text_cannot_end_a_comment_or_start_a_game() {
    let mut game = records("1. h2e2 h9g7 *").remove(0).into_parts();
    game.tree.push(Step::Comment(
        "} 2. c3c4 1-0 [Event \"x\"]\n[Event \"y\"]\n[/DhtmlXQ][DhtmlXQ_movelist]7747",
    ));
    let game = Record::new(game).unwrap();
    for format in [Format::Pgn, Format::Text, Format::Jsonl, Format::Xqf, Format::Dhtmlxq] {
        let read = records(generate::write(
            std::slice::from_ref(&game),
            &Style { format, ..Style::default() },
        ));
        let essence: Vec<_> = read
            .iter()
            .map(|read| (read.tree.main_line(), read.tree.comments().count(), &read.damage))
            .collect();
        assert_eq!(essence, [(game.tree.main_line(), 1, &None)], "{format}");
    }
}

/// Found by fuzzing: `game` came back as a second `Game` tag, which starts another game.
#[test]
fn a_tag_from_json_in_another_case_does_not_split_the_game() {
    let games = records(r#"{"moves":["h2e2"],"game":"xiangqi","tags":{"a":"b","game":"c"}}"#);
    let read = records(generate::write(&games, &Style::default()));
    assert_eq!((read.len(), read[0].tags.get("GameText")), (1, Some("c")));
}
