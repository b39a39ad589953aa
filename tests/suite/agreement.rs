//! On random libraries, every figure equals the count of the list that it stands for, and merging
//! twice changes nothing.

use fastrand::Rng;
use qiku::record::GameId;
use qiku::rules::{Game, Move, Position, Replay, Rules, Side, Symmetry};
use qiku::{Database, Field, Filters, Grouping, Order, TagEdit};

use crate::support::{Shelf, filters};

/// Each person's spellings. Some are short forms that fit two, slips, handles or nobody's.
const PEOPLE: [&[&str]; 6] = [
    &["许甲川", "廣東 許甲川", "XU JiaChuan", "许甲州", "快乐在路上"],
    &["吕乙", "廣東呂  乙", "Lv Yi", "小吕乙"],
    &["Holm, Erik", "Holm,E", "Erik Holm", "GM Holm, Erik", "DrOtter"],
    &["Holm, Eva", "Holm,Ev", "Holm,E", "?"],
    &["Hübner, Rolf", "Huebner,R", "Hubner, Rolf", "blue_fox"],
    &["Van Dalen, Pieter", "Dalen, Pieter van", "Van Dalen", "NN"],
];
const EVENTS: [&str; 4] = ["五羊杯", "银荔杯", "Open", ""];

struct Played {
    players: [usize; 2],
    moves: Vec<Move>,
    date: String,
    result: &'static str,
}

/// The first moves come from few, so that games share openings and transpose.
fn random_game(rng: &mut Rng) -> Played {
    let (mut position, mut moves) = (Position::usual(Game::Xiangqi), Vec::new());
    for ply in 0..rng.choice([1, 6, 20, 45, 65, 90]).unwrap() {
        let legal = position.legal_moves();
        let Some(&played) = legal.get(rng.usize(..if ply < 6 { 3 } else { legal.len().max(1) }))
        else {
            break;
        };
        moves.push(played);
        position.play(played);
    }
    let red = rng.usize(..PEOPLE.len());
    Played {
        players: [red, (red + rng.usize(1..PEOPLE.len())) % PEOPLE.len()],
        moves,
        date: format!("{}.0{}.11", rng.u32(1990..1993), rng.u32(1..4)),
        result: rng.choice(["1-0", "0-1", "1/2-1/2"]).unwrap(),
    }
}

/// One record of a game, perhaps shortened, miscopied, mirrored, excerpted or wrongly labelled.
fn random_copy(game: &Played, rng: &mut Rng) -> String {
    let (mut moves, mut start) = (game.moves.clone(), Position::usual(Game::Xiangqi));
    match rng.u8(..10) {
        0 => moves.truncate(rng.usize(..=moves.len())),
        1 => moves.iter_mut().for_each(|played| {
            *played = Symmetry { mirrored: true, swapped: false }.moved(Game::Xiangqi, *played)
        }),
        2 => moves.drain(..moves.len() / 2).for_each(|played| start.play(played)),
        3 => {
            moves.pop();
            let end = moves.iter().fold(start.clone(), |position, &played| position.after(played));
            moves.extend(rng.choice(end.legal_moves()));
        }
        _ => (),
    }
    // Black keeps the surname. A game whose two real names are in different copies is compared only
    // with those that share a key with one of the copies.
    let mut spelling =
        |person: usize, among: usize| PEOPLE[person][rng.usize(..among) * rng.usize(..2)];
    let mut names =
        [spelling(game.players[0], PEOPLE[game.players[0]].len()), spelling(game.players[1], 2)];
    if rng.u8(..15) == 0 {
        names.reverse();
    }
    let date = rng.choice([&game.date, &game.date, &game.date[..4], "", "1991"]).unwrap();
    let result = rng.choice([game.result, game.result, game.result, "*", "1-0"]).unwrap();
    let moves = Vec::from_iter(moves.iter().map(|played| played.coordinates(Game::Xiangqi)));
    let (event, note) =
        (rng.choice(EVENTS).unwrap(), rng.choice(["", "", "{好棋}", "{疑问}"]).unwrap());
    format!(
        "[Event \"{event}\"]\n[Red \"{}\"]\n[Black \"{}\"]\n[Date \"{date}\"]\n[Result \"{result}\"]\n[FEN \"{}\"]\n\n{} {note} {result}\n\n",
        names[0],
        names[1],
        start.setup(),
        moves.join(" ")
    )
}

fn random_library(rng: &mut Rng) -> Shelf {
    let games = Vec::from_iter((0..40).map(|_| random_game(rng)));
    let shelf = Shelf::new();
    for file in ["a", "b", "c"] {
        shelf.put(
            file,
            (0..40).map(|_| random_copy(&games[rng.usize(..games.len())], rng)).collect::<String>(),
        );
        shelf.index();
    }
    let database = shelf.database();
    for (name, value) in
        [("Red", "Holm, Eva"), ("Result", "0-1"), ("Event", "Open"), ("Red", "吕乙")]
    {
        let id = Some(Vec::from_iter((0..4).map(|_| GameId(rng.u32(1..=120)))));
        let selection = database.select(&Filters { id, ..Filters::default() }).unwrap();
        database.edit(&selection, &[TagEdit::new(name, value).unwrap()], &()).unwrap();
    }
    if rng.bool() {
        // The name may be in no record of this library.
        let _ = database.join_players(&[["Holm, Erik", "DrOtter"]], &());
    }
    shelf.assert_sound();
    shelf
}

fn games(database: &Database, typed: &[(Field, &str)]) -> u64 {
    let filters = Filters { unique: true, ..filters(typed) };
    let listed =
        database.search(&filters, Order::default()).unwrap().page(0..usize::MAX).unwrap().len();
    assert_eq!(database.count(&filters).unwrap(), listed);
    listed as u64
}

fn check_people(database: &Database) {
    for player in database.people().unwrap().list(None).iter() {
        assert_eq!(games(database, &[(Field::Player, &player.filter)]), player.games, "{player:?}");
        let selection =
            database.select(&filters(&[(Field::Player, &player.filter), (Field::Unique, "")]));
        assert_eq!(selection.unwrap().games as u64, player.games);
    }
    for player in
        database.suggest_joins().unwrap().into_iter().flat_map(|one| [one.person, one.other])
    {
        assert_eq!(games(database, &[(Field::Player, &player.filter)]), player.games, "{player:?}");
    }
    let stats = database.stats().unwrap();
    assert_eq!(stats.games - stats.copies, games(database, &[]));
    let leaders = Vec::from_iter(
        database.people().unwrap().list(None).page(0..10).map(|one| (one.name, one.games)),
    );
    assert_eq!(stats.players, leaders);
}

fn check_moves(database: &Database, typed: &[(Field, &str)]) {
    let with = |field, text: &str| games(database, &[typed, &[(field, text)]].concat());
    let start = database.explore(&filters(typed)).unwrap();
    assert_eq!(start.total.games(), with(Field::Fen, &start.position.to_string()));
    for first in &start.moves {
        let line = first.played.coordinates(Game::Xiangqi);
        assert_eq!(first.tally.games(), with(Field::Line, &line), "{line} {typed:?}");
        let there = database.explore(&filters(typed).with(Field::Line, &line).unwrap()).unwrap();
        for second in &there.moves {
            let line = format!("{line} {}", second.played.coordinates(Game::Xiangqi));
            assert_eq!(second.tally.games(), with(Field::Line, &line), "{line} {typed:?}");
        }
    }
}

fn check_report(database: &Database, name: &str) {
    let Ok(report) = database.report(&filters(&[(Field::Player, name)])) else { return };
    assert_eq!(report.total.games(), games(database, &[(Field::Player, name)]));
    for (year, tally) in &report.years {
        let year = year.to_string();
        assert_eq!(
            tally.games(),
            games(database, &[(Field::Player, name), (Field::From, &year), (Field::To, &year)])
        );
    }
    for colour in &report.colours {
        let side = if colour.side == Side::Red { Field::Red } else { Field::Black };
        assert_eq!(colour.total.games(), games(database, &[(side, name)]));
        for line in colour.repertoire.iter().map(|branch| &branch.line).chain(&colour.weak_lines) {
            let fen = line.end().setup().to_string();
            assert_eq!(
                line.tally.games(),
                games(database, &[(side, name), (Field::Fen, &fen), (Field::Mirror, "")])
            );
        }
    }
}

fn for_each_library(check: impl Fn(&Shelf)) {
    let count = std::env::var("QIKU_LIBRARIES").map_or(12, |text| text.parse().unwrap());
    for seed in 0..count {
        println!("seed {seed}");
        check(&random_library(&mut Rng::with_seed(seed)));
    }
}

#[test]
fn every_figure_is_the_count_of_the_list_behind_it() {
    for_each_library(|shelf| {
        let database = shelf.database();
        check_people(&database);
        for typed in
            [&[][..], &[(Field::Mirror, "")], &[(Field::Player, "吕乙")], &[(Field::Event, "杯")]]
        {
            check_moves(&database, typed);
        }
        ["许甲川", "Holm, Erik", "Holm"].into_iter().for_each(|name| check_report(&database, name));
        for row in database.openings(&Filters::default(), Grouping::Code).unwrap().rows {
            assert_eq!(row.tally.games(), games(&database, &[(Field::Opening, &row.codes())]));
        }
        for result in ["1-0", "0-1", "*"] {
            let sql = format!("SELECT id FROM unique_games WHERE result = '{result}'");
            assert_eq!(
                shelf.json(&["sql", &sql]).len() as u64,
                games(&database, &[(Field::Result, result)])
            );
        }
    });
}

#[test]
fn merging_twice_changes_nothing() {
    for_each_library(|shelf| {
        let once = shelf.stdout(&["export", "--unique"]);
        let merged = Shelf::of(&once);
        assert_eq!(merged.stdout(&["copies"]), "");
        assert_eq!(merged.stdout(&["export", "--unique"]), once);
        for event in &EVENTS[..3] {
            let typed = [(Field::Event, *event)];
            assert_eq!(merged.count(&filters(&typed)) as u64, games(&shelf.database(), &typed));
        }
    });
}
