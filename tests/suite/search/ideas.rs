//! Wildcards, moves tied to positions, near positions, forced mates and the filters about one player.

use std::collections::HashSet;

use fastrand::Rng;
use qiku::record::{Entry, Theme};
use qiku::rules::{Board, Game, Move, Position, Replay, Rules, Setup, Symmetry};
use qiku::{Field, Filters, Order, Sort};

use super::{Node, assert_convert_agrees, coordinates, nodes};
use crate::support::{Shelf, chess_game, filters, game};

fn distance(one: &Board, other: &Board) -> usize {
    let [one, other] = [one, other].map(|board| board.pieces().collect::<HashSet<_>>());
    one.difference(&other).count().max(other.difference(&one).count())
}

/// A move as a search may describe it, with the same description as a plain test.
struct Described {
    text: String,
    /// The coordinates, of which `?` is any.
    squares: String,
    is_check: bool,
}

fn describe(rng: &mut Rng, before: &Setup, played: Move) -> Described {
    if played == Move::PASS || rng.u8(..5) == 0 {
        return Described { text: "*".to_owned(), squares: String::new(), is_check: false };
    }
    let mut squares = played.coordinates(before.game);
    let place = rng.usize(..5);
    if place < 4 {
        squares.replace_range(place..=place, "?");
    }
    let is_check = before.position().unwrap().after(played).is_check();
    Described { text: format!("{squares}{}", if is_check { "+" } else { "" }), squares, is_check }
}

/// Whether the last moves that lead to a node are the described ones.
fn ends_with(entry: &Entry, node: &Node, moves: &[Described], turn: Symmetry) -> bool {
    let (game, Some(first)) = (node.setup.game, node.path.len().checked_sub(moves.len())) else {
        return false;
    };
    let has_squares = |(described, &played): (&Described, &Move)| {
        let own = coordinates(&[turn.moved(game, played)], game);
        described
            .squares
            .chars()
            .zip(own.chars())
            .all(|(wanted, own)| wanted == '?' || wanted == own)
    };
    moves.iter().zip(&node.path[first..]).all(has_squares) && {
        let mut position = entry.record.start.position().unwrap();
        node.path.iter().enumerate().all(|(ply, &played)| {
            position.play(played);
            ply < first || !moves[ply - first].is_check || position.is_check()
        })
    }
}

pub fn assert_answers_like_a_replay(shelf: &Shelf, rng: &mut Rng) {
    let games =
        Vec::from_iter(shelf.entries().into_iter().map(|entry| (nodes(&entry.record), entry)));
    let mut found = 0;
    for _ in 0..60 {
        let (model, entry) = &games[rng.usize(..games.len())];
        let (end, game) = (&model[rng.usize(..model.len())], entry.record.game());
        let (length, gap, near) = (rng.usize(1..=2), rng.usize(..3), rng.usize(..4));
        let Some(ply) = end.path.len().checked_sub(length + gap) else { continue };
        let node_at = |ply: usize| model.iter().find(|node| node.path == end.path[..ply]).unwrap();
        let moves = (ply + gap..end.path.len())
            .map(|ply| describe(rng, &node_at(ply).setup, end.path[ply]));
        let (moves, wanted) = (Vec::from_iter(moves), &node_at(ply).setup);
        let text = Vec::from_iter(moves.iter().map(|one| one.text.as_str())).join(" ");

        let (has_then, has_near) = [(true, true), (true, false), (false, true)][rng.usize(..3)];
        let mut query = Filters {
            mirror: rng.bool(),
            either_colour: rng.bool(),
            variations: rng.bool(),
            game: Some(game),
            ..Filters::default()
        };
        if has_near {
            query = query
                .with(Field::Fen, &wanted.to_string())
                .unwrap()
                .with(Field::Near, &near.to_string())
                .unwrap();
        }
        if has_then {
            query = query.with(Field::Then, &text).unwrap();
        }
        if has_then && has_near {
            query = query.with(Field::Within, &gap.to_string()).unwrap();
        }
        let turns = Vec::from_iter(
            Symmetry { mirrored: query.mirror, swapped: query.either_colour }.combinations(game),
        );
        let nearest = |(nodes, entry): &(Vec<Node>, Entry)| {
            let searched =
                Vec::from_iter(nodes.iter().filter(|node| node.is_main || query.variations));
            let pairs =
                searched.iter().flat_map(|node| turns.iter().map(move |&turn| (node, turn)));
            let distances =
                pairs.filter(|_| entry.record.game() == game).filter_map(|(node, turn)| {
                    let apart = if has_near {
                        distance(&turn.board(game, &node.setup.board), &wanted.board)
                    } else {
                        0
                    };
                    let goes_on = |end: &&Node| {
                        (node.path.len() + length..=node.path.len() + length + gap)
                            .contains(&end.path.len())
                            && end.path.starts_with(&node.path)
                            && ends_with(entry, end, &moves, turn)
                    };
                    (apart <= near && (!has_then || searched.iter().any(goes_on)))
                        .then_some(apart as u8)
                });
            Some((distances.min()?, entry.id))
        };
        let mut expected = Vec::from_iter(games.iter().filter_map(nearest));
        expected.sort_unstable();
        let order = Order { by: if has_near { Sort::Near } else { Sort::Id }, reverse: false };
        let mut matches = shelf.database().search(&query, order).unwrap();
        let hits = Vec::from_iter(
            matches.hits(0..usize::MAX).unwrap().iter().map(|hit| (hit.distance, hit.id)),
        );
        assert_eq!(hits, expected, "{query:?}");
        assert_convert_agrees(shelf, &query);
        found += hits.len();
    }
    assert!(found > 60);

    // The index must agree with a look at each game by itself, and `not` must leave just the others.
    for theme in Theme::all() {
        let shows =
            |entry: &Entry| Theme::sightings(&entry.record).iter().any(|seen| seen.theme == theme);
        let ids = |is_shown| {
            Vec::from_iter(
                games
                    .iter()
                    .filter(|(_, entry)| shows(entry) == is_shown)
                    .map(|(_, entry)| entry.id.0),
            )
        };
        assert_eq!(shelf.ids(&filters(&[(Field::Theme, theme.name())])), ids(true), "{theme}");
        let without = filters(&[(Field::Not, &format!("theme={theme}"))]);
        assert_eq!(shelf.ids(&without), ids(false), "{theme}");
        assert_convert_agrees(shelf, &without);
    }
}

/// Tries every move of both sides, in no order and with no short cuts.
fn is_lost_in(position: &Position, moves: u32) -> bool {
    let replies = position.legal_moves();
    if replies.is_empty() || moves == 0 {
        return replies.is_empty() && (position.is_check() || position.game() == Game::Xiangqi);
    }
    replies.into_iter().map(|reply| position.after(reply)).all(|position| {
        position
            .legal_moves()
            .into_iter()
            .any(|attack| is_lost_in(&position.after(attack), moves - 1))
    })
}

#[test]
fn a_mate_in_so_many_is_found_just_where_a_plain_search_proves_it() {
    let mut rng = Rng::with_seed(3);
    let starts =
        ["7k/8/5K2/8/8/8/8/R7 w", "3k5/9/9/9/9/9/9/9/9/R3K4 w", "4k4/4a4/9/9/2N6/9/9/9/9/R2K5 w"];
    let (mut text, mut expected) = (String::new(), [Vec::new(), Vec::new(), Vec::new()]);
    let mut games = 0;
    while games < 45 {
        let fen = starts[games as usize % starts.len()];
        let mut positions = vec![qiku::read_fen(fen).unwrap().setup.position().unwrap()];
        let mut moves = Vec::new();
        while let Some(here) = positions.last().filter(|here| here.can_move() && moves.len() < 12) {
            let legal = here.legal_moves();
            let mate = legal.iter().find(|&&played| here.after(played).has_lost());
            moves.push(*mate.unwrap_or(&legal[rng.usize(..legal.len())]));
            positions.push(here.after(moves[moves.len() - 1]));
        }
        if positions[moves.len()].has_lost() {
            games += 1;
            text +=
                &format!("[FEN \"{fen}\"]\n1. {} *\n\n", coordinates(&moves, positions[0].game()));
            for (length, found) in (1..).zip(&mut expected) {
                let after_first =
                    moves.len().checked_sub(2 * length as usize - 1).map(|ply| &positions[ply + 1]);
                found.extend(
                    after_first.filter(|position| is_lost_in(position, length - 1)).map(|_| games),
                );
            }
        }
    }
    let shelf = Shelf::of(text);
    assert_eq!(
        ["1", "2", "3"].map(|length| shelf.ids(&filters(&[(Field::MateIn, length)]))),
        expected
    );
    assert!(expected[1].len() > 3 && expected[1].len() < 40);
}

#[test]
fn a_mate_that_cannot_be_proved_is_refused() {
    let checks = "[FEN \"4k4/9/9/9/9/9/9/9/R8/1R1K5 w\"]\n1. b0b9 e9e8 2. a1a8 e8e7 3. b9b7 *\n";
    let shelf = Shelf::of(format!("{checks}\n1. f3 e5 2. g4 Qh4# 0-1\n"));
    shelf.assert_says(&["search", "--mate-in", "4"], 2, "in chess, mates in 1 to 3");
    shelf.assert_says(&["search", "--mate-in", "6", "--game", "xiangqi"], 2, "1 to 5");
    shelf.assert_says(&["search", "--mate-in", "0"], 2, "can be proved");
    let found = shelf.json(&["search", "--mate-in", "3", "--game", "xiangqi"]);
    assert_eq!((found.len(), &found[0]["ply"]), (1, &0.into()));
    assert_eq!(shelf.stdout(&["search", "--count", "--mate-in", "5", "--game", "xiangqi"]), "0\n");
}

#[test]
fn every_part_of_a_sequence_holds() {
    let shelf = Shelf::of(
        [
            "1. f3 e5 2. g4 Qh4# 0-1",
            "1. e4 e5 2. Nc3 Qh4 3. Nf3 Qxe4+ 4. Nxe4 *",
            "1. e4 a6 2. e5 d5 3. exd6 b6 4. dxc7 b5 5. cxb8=N *",
            "1. 炮二平五 炮８平５ 2. 车一进一 车９进１ 3. 车一平四 *",
        ]
        .join("\n\n"),
    );
    let cases: [(&str, &[u32]); 39] = [
        ("Qh4", &[1, 2]),
        ("Qh4+", &[1]),
        ("Qh4#", &[1]),
        ("Qe4#", &[]),
        ("Qh4?", &[1, 2]),
        ("Qh4＃", &[1]),
        ("Qh4＋", &[1]),
        ("Qh4!#", &[1]),
        ("Qh4 #", &[1]),
        ("Qh4 mate", &[1]),
        ("Qh4 +-", &[1, 2]),
        ("dxc7 e.p.", &[]),
        ("dxc7 (e.p.)", &[]),
        ("e4 ＊ Nc3", &[2]),
        ("e4* Nc3", &[2]),
        ("?? ?? Nc3", &[2]),
        ("R?.4", &[4]),
        ("?0i1", &[4]),
        ("R?.4+", &[]),
        ("1. e5", &[3]),
        ("1... e5", &[1, 2]),
        ("7...Q?4", &[1, 2]),
        ("e4 * Nc3", &[2]),
        ("NxQe4", &[2]),
        ("NxQ", &[2]),
        ("NxRe4", &[]),
        ("QxPe?+ {why?} Nx??", &[2]),
        ("exPd6", &[3]),
        ("exd6 e.p.", &[3]),
        ("cxb8=N", &[3]),
        ("cxb8=Q", &[]),
        ("?xb8=?", &[3]),
        ("b?", &[3]),
        ("N?3", &[2]),
        ("Q??#", &[1]),
        ("c?=N", &[]),
        ("车?平四", &[4]),
        ("车？平４", &[]),
        ("R?+1 R?+1", &[4]),
    ];
    for (text, ids) in cases {
        assert_eq!(shelf.ids(&filters(&[(Field::Sequence, text)])), ids, "{text}");
    }
    let either = |text| shelf.ids(&filters(&[(Field::Sequence, text), (Field::EitherColour, "")]));
    assert_eq!(
        [either("Qh5#"), either("车１平４"), either("车９平６")],
        [vec![1], vec![4], vec![]]
    );
    shelf.assert_says(&["search", "--sequence", "1. e4 2. Nf3"], 2, "the other's turn");
    shelf.assert_says(&["search", "--sequence", "????"], 2, "stands for any move");
    for text in ["Qh4 1-0", "Qh4 (Qg5)"] {
        shelf.assert_says(&["search", "--sequence", text], 2, "is not a move");
    }
}

#[test]
fn results_themes_and_evaluations_are_the_named_players() {
    let shelf = Shelf::of(
        [
            chess_game("Ann", "Bob", "2001", "0-1", "f3 {[%eval 3.5]} e5 g4 {[%eval #-1]} Qh4#"),
            chess_game("Bob", "Ann", "2002", "0-1", "e4 {[%eval 0.2]} Nc6 g3 Nd4 Ne2 Nf3#"),
            game("Ann", "丙", "2003", "1/2-1/2", "h2e2"),
        ]
        .concat(),
    );
    let of = |name, more: &[(Field, &str)]| {
        let query = filters(&[&[(Field::Player, name)], more].concat());
        assert_convert_agrees_on_ids(&shelf, &query)
    };
    assert_eq!(of("Ann", &[(Field::Result, "lost"), (Field::Eval, ">=3")]), [1]);
    assert_eq!(of("Bob", &[(Field::Eval, ">=100")]), [1]);
    assert_eq!(of("Bob", &[(Field::Eval, "<-3"), (Field::Eval, ">3")]), [1]);
    assert_eq!(of("Ann", &[(Field::Result, "won"), (Field::Result, "draw")]), [2, 3]);
    assert_eq!(of("Ann", &[(Field::Not, "result=won")]), [1, 3]);
    assert_eq!(of("Ann", &[(Field::Theme, "smothered mate")]), [2]);
    assert_eq!(of("Bob", &[(Field::Theme, "闷杀")]), [0; 0]);
    assert_eq!(of("Bob", &[(Field::Mate, ""), (Field::Not, "id=1")]), [2]);
    shelf.assert_says(&["search", "--result", "won"], 2, "need one player");
    shelf.assert_says(&["search", "--not", "mirror"], 2, "not a filter with its text");
}

/// The ids that match, once the files alone have given the same.
fn assert_convert_agrees_on_ids(shelf: &Shelf, query: &Filters) -> Vec<u32> {
    let (mut bytes, options) = (Vec::new(), qiku::ExportOptions::default());
    let (_, written) = qiku::convert(
        &[shelf.path("games")],
        None,
        query,
        &options,
        qiku::Destination::Stream(&mut bytes),
        &(),
    )
    .unwrap();
    assert_eq!(written.games as usize, shelf.count(query));
    shelf.ids(query)
}

#[test]
fn a_game_is_left_out_with_all_its_copies() {
    let moves = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6";
    let tagged =
        |event| format!("[Event \"{event}\"]\n{}", chess_game("Ann", "Bob", "2001", "1-0", moves));
    let shelf = Shelf::of(
        [tagged("Blitz"), tagged("?"), chess_game("Cy", "Di", "2002", "*", "d4")].concat(),
    );
    assert_eq!(shelf.ids(&filters(&[(Field::Not, "event=blitz")])), [2, 3]);
    assert_eq!(shelf.ids(&filters(&[(Field::Not, "event=blitz"), (Field::Unique, "")])), [3]);
}

#[test]
fn a_comment_is_found_across_lines_with_its_ply_and_words() {
    let shelf = Shelf::of(
        "[ChapterName \"Dragon\"]\n1. e4 c5 (1... e5 {The\r\n  isolated pawn}) 2. Nf3 *\n\n1. 炮二平五 {抢占\n中路} *\n",
    );
    let found = shelf.json(&["search", "--comment", "the  Isolated"]);
    assert_eq!((&found[0]["ply"], &found[0]["comment"]), (&2.into(), &"The isolated pawn".into()));
    assert_eq!(shelf.ids(&filters(&[(Field::Comment, "搶占中路")])), [2]);
    assert_eq!(shelf.ids(&filters(&[(Field::Comment, "theisolated")])), [0; 0]);
    assert_eq!(shelf.ids(&filters(&[(Field::Event, "dragon")])), [1]);
}

#[test]
fn a_pawn_can_be_high_low_or_at_the_bottom() {
    let shelf =
        Shelf::of("[FEN \"3k5/9/9/6P2/9/9/9/9/9/2C1K4 w\"]\n1. g6g7 d9d8 2. g7g8 d8d9 3. g8g9 *\n");
    let ply = |pawn: &str| {
        shelf
            .json(&["search", "--material", &format!("炮{pawn}对将")])
            .pop()
            .map(|hit| hit["ply"].clone())
    };
    assert_eq!(
        ["高兵", "低兵", "底兵", "双低兵"].map(ply),
        [Some(0.into()), Some(1.into()), Some(5.into()), None]
    );
}

#[test]
fn an_option_that_would_do_nothing_is_wrong_usage() {
    let shelf = Shelf::of("1. e4 e5 *\n");
    let idle: [&[&str]; 13] = [
        &["search", "--then", "e4", "--within", "2"],
        &["search", "--theme", "smothered-mate", "--variations"],
        &["export", "--seed", "7"],
        &["search", "--mirror"],
        &["search", "--line", "e4", "--either-colour"],
        &["export", "--variations"],
        &["search", "--count", "--sort", "date"],
        &["search", "--sort", "near"],
        &["search", "--within", "2"],
        &["explore", "--moves", "e4", "--near", "1"],
        &["explore", "--copies", "--unique"],
        &["players", "--split", "Ann", "--json"],
        &["report", "--player", "Ann", "--force"],
    ];
    for arguments in idle {
        assert_eq!(shelf.run(arguments).status.code(), Some(2), "{arguments:?}");
    }
    shelf.stdout(&["search", "--not", "sequence=e5", "--either-colour"]);
}

#[test]
fn filters_keep_their_meaning_beside_each_other() {
    let shelf = Shelf::of(
        "[White \"Ann\"]\n[Black \"Bob\"]\n[Event \"The smothered mate\"]\n\n\
         1. e4 e5 (1... c6 {side} 2. d4) 2. Nf3 {well-\nknown a&nbsp;b} Nc6 3. Bc4 Nd4 4. Nxe5 Qg5 \
         5. Nxf7 Qxg2 6. Rf1 Qxe4+ 7. Be2 Nf3# 0-1\n\n\
         1. 车九进一 车１进１ 2. 车九平四 车１平６ 3. 车四进七 *\n",
    );
    let ids = |typed: &[(Field, &str)]| assert_convert_agrees_on_ids(&shelf, &filters(typed));
    assert_eq!(ids(&[(Field::Theme, "smothered-mate"), (Field::Then, "Nf3#")]), [1]);
    assert_eq!(ids(&[(Field::Game, "xiangqi"), (Field::Not, "sequence=RxR")]), [0; 0]);
    assert_eq!([ids(&[(Field::Comment, "well-known")]), ids(&[(Field::Comment, "a b")])], [[1]; 2]);

    let near =
        ["search", "--moves", "e4 e5 Nf3 Nc6 Bb5", "--near", "2", "--theme", "smothered-mate"];
    assert_eq!(shelf.json(&near)[0]["distance"], 1);
    let marked =
        shelf.stdout(&["export", "--comment", "side", "--mark", "HERE", "--no-variations"]);
    assert!(!marked.contains("HERE"), "{marked}");
    let sheet = shelf.stdout(&["export", "--mate-in", "1", "--format", "html"]);
    assert!(sheet.contains("<small>Ann – Bob</small></figcaption>"), "{sheet}");

    // Bob analysed 1... c6, but never played it.
    let answer = &shelf.json(&["novelty", "--moves", "e4 c6 d4", "--variations"])[0];
    assert_eq!((&answer["ply"], &answer["line"][1]), (&2.into(), &"c7c6".into()));
}
