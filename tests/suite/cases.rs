//! Runs `cases.toml`.

mod properties;

use std::collections::BTreeMap;

use qiku::Style;
use qiku::notation::Notation;
use qiku::record::Step;
use serde::Deserialize;

use crate::generate;
use crate::support::{Shelf, main_line, records};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    name: String,
    fen: Option<String>,
    #[serde(default)]
    encodings: Vec<String>,
    texts: Vec<String>,
    games: Vec<Expected>,
    #[serde(default)]
    exports: BTreeMap<String, String>,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Expected {
    moves: String,
    damaged: bool,
    variation_plies: u32,
    tags: BTreeMap<String, String>,
}

fn fault(case: &Case, text: &str, encoding: &str) -> Option<String> {
    let games = match encoding {
        "utf-8-sig" => records(format!("\u{feff}{text}")),
        "utf-16" => Shelf::of(crate::encodings::utf16(text))
            .entries()
            .into_iter()
            .map(|entry| entry.record)
            .collect(),
        label => records(qiku::format::parse_label(label).unwrap().encode(text).0),
    };
    let read = games.iter().enumerate().map(|(at, game)| {
        let wanted = case.games.get(at).into_iter().flat_map(|expected| expected.tags.keys());
        Expected {
            moves: main_line(game),
            damaged: game.damage.is_some(),
            variation_plies: game.tree.variation_plies(),
            tags: wanted
                .filter_map(|name| Some((name.clone(), game.tags.get(name)?.to_owned())))
                .collect(),
        }
    });
    let read: Vec<Expected> = read.collect();
    if read != case.games {
        return Some(format!("read as {read:?}"));
    }
    case.exports.iter().find_map(|(notation, part)| {
        let style = Style { notation: notation.parse::<Notation>().ok(), ..Style::default() };
        let pgn = String::from_utf8(generate::write(&games, &style)).unwrap().replace('\n', " ");
        (!pgn.contains(part)).then(|| format!("exported as {pgn}"))
    })
}

#[test]
fn every_case_reads_as_it_should() {
    let file: BTreeMap<String, Vec<Case>> = toml::from_str(include_str!("cases.toml")).unwrap();
    let mut faults = Vec::new();
    for case in &file["case"] {
        let header = case.fen.as_ref().map_or(String::new(), |fen| format!("[FEN \"{fen}\"]\n\n"));
        for encoding in case.encodings.iter().map(String::as_str).chain(["utf-8"]) {
            for (text, line_end) in case
                .texts
                .iter()
                .flat_map(|text| ["\n", "\r\n", "\r", " \n"].map(|end| (text, end)))
            {
                let text = format!("{header}{text}").replace("\r\n", "\n").replace('\n', line_end);
                faults.extend(
                    fault(case, &text, encoding)
                        .map(|fault| format!("{}: {text:?} in {encoding}: {fault}", case.name)),
                );
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn what_is_odd_but_readable_is_reported() {
    assert_eq!(
        Shelf::of("1. e4 e5\n3. Bc4 Nf6 *").problems(),
        ["move number 3 follows 1, so moves may be missing"]
    );
    assert!(
        Shelf::of("1. C2.5 h8+7\n2. H2+3\n3. P7+1 p7+1 *").problems()[0]
            .contains("a move is missing before move number `3.`")
    );
    assert_eq!(
        Shelf::of("[Event \"a\"]\n1. e4 e5 1-0 2. Nf3 Nc6").problems(),
        ["no start position for move number `2.` at ply 1"]
    );
    assert!(Shelf::of("先炮二平五再马８进７".repeat(4)).problems()[0].contains("many moves"));
}

#[test]
fn a_magazines_heading_stays_as_the_first_comments() {
    let heading = ["甲队 张甲（先胜）乙队 李乙", "（2010年3月4日弈于某地）"];
    let games = records(format!("{}\n\n1. 炮二平五 马８进７", heading.join("\n")));
    assert_eq!(games[0].tree.steps().take(2).collect::<Vec<_>>(), heading.map(Step::Comment));
}

#[test]
fn problems_keep_their_stored_form() {
    let stored = |text: &str| serde_json::to_string(&records(text)[0].damage).unwrap();
    assert_eq!(stored("1. e4 e4"), r#"{"kind":{"move":"illegal"},"ply":2,"text":"e4"}"#);
    assert_eq!(stored("1. e4 {"), r#"{"kind":"unclosed-comment"}"#);
    assert_eq!(stored("8/8/8/8/8/8/8/8 w"), r#"{"kind":{"impossible-setup":"empty"}}"#);
}
