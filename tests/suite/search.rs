//! Every filter, alone and combined, finds what a plain replay of every game finds.
//!
//! The index stores one byte of each key, so several candidates of every lookup here are
//! collisions that the search has to see through.

mod ideas;
mod themes;

use std::collections::BTreeMap;

use fastrand::Rng;
use qiku::notation::Notation;
use qiku::opening::Opening;
use qiku::record::{Cursor, Entry, GameId, Record, Step};
use qiku::rules::{
    Board, Fen, Game, Material, Move, Position, Replay, Rules, Setup, Side, Square, Symmetry,
};
use qiku::{Destination, ExportOptions, Field, Filters, Order, Sort, Style};

use crate::generate::{self, PLAYERS, Shape};
use crate::support::{Shelf, filters, moves};

/// A position of a game, with the moves that lead to it.
#[derive(Clone)]
struct Node {
    setup: Setup,
    path: Vec<Move>,
    is_main: bool,
}

/// The main line's positions first, as a search takes them.
fn nodes(record: &Record) -> Vec<Node> {
    let mut cursor = Cursor::new((record.start.position().unwrap(), Vec::new()), true);
    let mut nodes = vec![Node { setup: record.start.clone(), path: Vec::new(), is_main: true }];
    for step in record.tree.steps() {
        cursor.follow_with(step, |(position, path), played| {
            position.play(played);
            path.push(played);
        });
        if let Step::Move(_) = step {
            nodes.push(Node {
                setup: cursor.now().0.setup(),
                path: cursor.now().1.clone(),
                is_main: cursor.depth() == 0,
            });
        }
    }
    nodes.sort_by_key(|node| !node.is_main);
    nodes
}

type NodeTest = Box<dyn Fn(&Node, Symmetry) -> bool>;
type EntryTest = Box<dyn Fn(&Entry) -> bool>;

/// Filters, and the same conditions as plain tests.
#[derive(Default)]
struct Query {
    filters: Filters,
    at_one_ply: Vec<NodeTest>,
    from_start: Vec<NodeTest>,
    anywhere: Vec<NodeTest>,
    of_entry: Vec<EntryTest>,
}

fn coordinates(moves: &[Move], game: Game) -> String {
    moves.iter().map(|played| played.coordinates(game)).collect::<Vec<_>>().join(" ")
}

fn turned(moves: &[Move], game: Game, symmetry: Symmetry) -> Vec<Move> {
    moves.iter().map(|&played| symmetry.moved(game, played)).collect()
}

/// Adds filters that one position of one game satisfies.
fn add_position_filters(query: &mut Query, rng: &mut Rng, model: &Node, from_usual_start: bool) {
    let (Node { setup, path, .. }, game) = (model.clone(), model.setup.game);
    let Query { filters, at_one_ply, from_start, anywhere, .. } = query;
    let board = move |setup: &Setup, symmetry: Symmetry| symmetry.board(game, &setup.board);
    if rng.bool() {
        let (setup, fields) = (setup.clone(), [1, 2, 6, 6][rng.usize(..4)]);
        match fields {
            6 if from_usual_start && rng.bool() => {
                filters.set(Field::Moves, &coordinates(&path, game)).unwrap()
            }
            _ => filters
                .set(
                    Field::Fen,
                    &setup.to_string().split(' ').take(fields).collect::<Vec<_>>().join(" "),
                )
                .unwrap(),
        }
        at_one_ply.push(Box::new(move |node, symmetry| {
            board(&node.setup, symmetry) == setup.board
                && (fields < 2 || symmetry.side(node.setup.turn) == setup.turn)
                && (fields < 6 || symmetry.rights(game, node.setup.rights) == setup.rights)
        }));
    }
    if rng.u8(..3) == 0 {
        let placed = rng.choose_multiple(setup.board.pieces(), 3);
        let word = |&(square, piece): &(Square, qiku::rules::Piece)| {
            format!("{}{} ", piece.letter(), String::from_iter(square.name(game)))
        };
        // One square is empty, and one file has no pawn of Red's or White's, if the model's has none.
        let files = || 0..game.files();
        let empty = files()
            .map(|file| Square::new(file, 4))
            .find(|&square| setup.board.pieces().all(|piece| piece.0 != square));
        let has_pawn = |board: &Board, file| {
            board.pieces().any(|(square, piece)| square.file() == file && piece.letter() == 'P')
        };
        let open = files().find(|&file| !has_pawn(&setup.board, file));
        let mut pattern: String = placed.iter().map(word).collect();
        pattern.extend(empty.map(|square| format!(".{} ", String::from_iter(square.name(game)))));
        pattern.extend(open.map(|file| format!("!P{}?", char::from(b'a' + file))));
        filters.set(Field::Pattern, &pattern).unwrap();
        at_one_ply.push(Box::new(move |node, symmetry| {
            let board = board(&node.setup, symmetry);
            placed.iter().all(|&(square, piece)| board[square] == piece)
                && board.pieces().all(|(square, _)| Some(square) != empty)
                && open.is_none_or(|file| !has_pawn(&board, file))
        }));
    }
    if rng.u8(..3) == 0 {
        let any_pawns = rng.bool();
        let counts = move |piece: &(Square, qiku::rules::Piece)| {
            !any_pawns || !"Pp".contains(piece.1.letter())
        };
        let letters = |side: Side| -> String {
            let own = setup.board.pieces().filter(counts).filter(|piece| piece.1.side() == side);
            own.map(|piece| piece.1.letter().to_ascii_uppercase())
                .chain(if any_pawns { "P*" } else { "" }.chars())
                .collect()
        };
        filters
            .set(Field::Material, &format!("{} v {}", letters(Side::Red), letters(Side::Black)))
            .unwrap();
        let material = move |board: &Board| Material::of(&board.pieces().filter(counts).collect());
        let wanted = material(&setup.board);
        at_one_ply.push(Box::new(move |node, symmetry| {
            material(&board(&node.setup, symmetry)) == wanted
        }));
    }
    if from_usual_start && !path.is_empty() && rng.u8(..4) == 0 {
        let line = path[..rng.usize(1..=path.len())].to_vec();
        filters.set(Field::Line, &coordinates(&line, game)).unwrap();
        from_start.push(Box::new(move |node, symmetry| {
            let mut replayed = Position::usual(game);
            turned(&node.path, game, symmetry) == line && {
                node.path.iter().for_each(|&played| replayed.play(played));
                replayed.setup().board == node.setup.board
            }
        }));
    }
    if path.len() > 2 && rng.u8(..4) == 0 {
        let sequence = path[path.len() - 2..].to_vec();
        filters.set(Field::Sequence, &coordinates(&sequence, game)).unwrap();
        anywhere.push(Box::new(move |node, symmetry| {
            coordinates(&turned(&node.path, game, symmetry), game)
                .ends_with(&coordinates(&sequence, game))
        }));
    }
}

/// Adds the filter with this number on what a game's tags and length say.
fn add_fact_filter(query: &mut Query, number: u8, rng: &mut Rng) {
    let [name, other] = [(); 2].map(|()| PLAYERS[rng.usize(..PLAYERS.len())]);
    let plays = |entry: &Entry, side, name| entry.record.tags.player(side) == Some(name);
    let takes_part =
        move |entry: &Entry, name| Side::ALL.iter().any(|&side| plays(entry, side, name));
    let tag = |entry: &Entry, name| entry.record.tags.get(name).unwrap_or_default().to_owned();
    let ratings = |entry: &Entry| Side::ALL.map(|side| entry.record.tags.rating(side));
    let (typed, test): (&[(Field, &str)], EntryTest) = match number {
        0 => (
            &[(Field::Player, name), (Field::Player, other)],
            Box::new(move |entry| takes_part(entry, name) || takes_part(entry, other)),
        ),
        1 => (&[(Field::Black, name)], Box::new(move |entry| plays(entry, Side::Black, name))),
        2 => (
            &[(Field::Event, "TED 2")],
            Box::new(move |entry| tag(entry, "Event") == "Generated 2"),
        ),
        3 => (
            &[(Field::From, "1992-06")],
            Box::new(move |entry| tag(entry, "Date").as_str() >= "1992.06"),
        ),
        4 => (
            &[(Field::To, "１９９３")],
            Box::new(move |entry| tag(entry, "Date").as_str() < "1994"),
        ),
        5 => (
            &[(Field::Result, "0-1"), (Field::Result, "*")],
            Box::new(|entry| ["0-1", "*"].contains(&entry.record.result.token())),
        ),
        6 => (
            &[(Field::Opening, "B2-C")],
            Box::new(|entry| {
                Opening::of_record(&entry.record).is_some_and(|opening| {
                    ("B20".."D").contains(&opening.code().to_string().as_str())
                })
            }),
        ),
        7 => (
            &[(Field::Comment, "改走")],
            Box::new(|entry| entry.record.tree.comments().any(|text| text.contains("改走"))),
        ),
        8 => (&[(Field::Source, "file 2")], Box::new(|entry| entry.source.contains("file 2"))),
        9 => (
            &[(Field::MinElo, "2100"), (Field::MaxElo, "2500")],
            Box::new(move |entry| {
                ratings(entry).iter().all(|rating| (Some(2100)..=Some(2500)).contains(rating))
            }),
        ),
        10 => (
            &[(Field::MinPlies, "5"), (Field::MaxPlies, "40")],
            Box::new(|entry| (5..=40).contains(&entry.record.tree.main_line().len())),
        ),
        11 => (
            &[(Field::Tag, "BlackElo>=2300"), (Field::Tag, "Event!=generated 1")],
            Box::new(move |entry| {
                ratings(entry)[1] >= Some(2300) && tag(entry, "Event") != "Generated 1"
            }),
        ),
        _ => (&[(Field::Tag, "date=.1")], Box::new(move |entry| tag(entry, "Date").contains(".1"))),
    };
    for &(field, text) in typed {
        query.filters.set(field, text).unwrap();
    }
    query.of_entry.push(test);
}

impl Query {
    /// The first position at which a game matches.
    fn find<'a>(&self, entry: &Entry, nodes: &'a [Node]) -> Option<(&'a Node, Symmetry)> {
        let (filters, game) = (&self.filters, entry.record.game());
        (filters.game == Some(game) && self.of_entry.iter().all(|test| test(entry)))
            .then_some(())?;
        let first = |tests: &[NodeTest], swap: bool| {
            let searched = nodes.iter().filter(|node| node.is_main || filters.variations);
            let mut pairs = searched.flat_map(|node| {
                Symmetry { mirrored: filters.mirror, swapped: swap }
                    .combinations(game)
                    .map(move |turn| (node, turn))
            });
            pairs.find(|&(node, turn)| tests.iter().all(|test| test(node, turn)))
        };
        let mut found = (&nodes[0], Symmetry::default());
        for (tests, swap) in [(&self.from_start, false), (&self.anywhere, filters.either_colour)] {
            found = if tests.is_empty() { found } else { first(tests, swap)? };
        }
        if self.at_one_ply.is_empty() {
            Some(found)
        } else {
            first(&self.at_one_ply, filters.either_colour)
        }
    }
}

/// Straight from the files, the same games match at the same plies, unless some were deleted.
fn assert_convert_agrees(shelf: &Shelf, filters: &Filters) {
    if !shelf.path("games/file 1").exists() {
        return;
    }
    let options = ExportOptions {
        mark: filters.has_moves().then(|| "here".to_owned()),
        ..ExportOptions::default()
    };
    let (mut exported, mut converted) = (Vec::new(), Vec::new());
    shelf.database().export(filters, &options, Destination::Stream(&mut exported), &()).unwrap();
    qiku::convert(
        &[shelf.path("games")],
        None,
        filters,
        &options,
        Destination::Stream(&mut converted),
        &(),
    )
    .unwrap();
    assert!(exported == converted, "{filters:?}");
}

fn assert_answers_like_a_replay(shelf: &Shelf, rng: &mut Rng) {
    let database = shelf.database();
    let games: Vec<(Entry, Vec<Node>)> =
        shelf.entries().into_iter().map(|entry| (entry.clone(), nodes(&entry.record))).collect();
    for _ in 0..80 {
        let (entry, model) = &games[rng.usize(..games.len())];
        let mut query = Query::default();
        let depth = if rng.bool() { model.len().min(5) } else { model.len() };
        let node = &model[rng.usize(..depth)];
        add_position_filters(&mut query, rng, node, entry.record.start.is_usual());
        let count = rng.usize(..3);
        for number in rng.choose_multiple(0..13, count) {
            add_fact_filter(&mut query, number, rng);
        }
        let filters = &mut query.filters;
        (filters.mirror, filters.either_colour, filters.variations) =
            (rng.bool(), rng.u8(..3) == 0, rng.bool());
        filters.game = Some(entry.record.game());

        let filters = &query.filters;
        let expected: Vec<_> = games
            .iter()
            .filter_map(|(entry, nodes)| Some((entry, query.find(entry, nodes)?)))
            .collect();
        let plies: Vec<(GameId, usize)> =
            expected.iter().map(|(entry, (node, _))| (entry.id, node.path.len())).collect();
        let mut matches = database.search(filters, Order::default()).unwrap();
        let hits: Vec<(GameId, usize)> = matches
            .hits(0..usize::MAX)
            .unwrap()
            .iter()
            .map(|hit| (hit.id, hit.ply as usize))
            .collect();
        assert_eq!(hits, plies, "{filters:?}");
        assert_eq!(database.count(filters).unwrap(), plies.len());
        assert_convert_agrees(shelf, filters);

        // An exploration makes one row of a move and its mirror image.
        if (filters.fen.is_some() || filters.moves.is_some())
            && !filters.variations
            && !filters.mirror
        {
            let mut next = BTreeMap::new();
            for (entry, (node, symmetry)) in expected {
                let played = entry.record.tree.main_line().get(node.path.len());
                played.into_iter().for_each(|&played| {
                    *next.entry(symmetry.moved(node.setup.game, played)).or_default() += 1
                });
            }
            let explored = database
                .explore_tree(filters, &qiku::ExploreOptions { copies: true, ..Default::default() })
                .unwrap();
            assert_eq!(
                explored
                    .moves
                    .iter()
                    .map(|one| (one.played, one.tally.games()))
                    .collect::<BTreeMap<_, u64>>(),
                next,
                "{filters:?}"
            );
            assert_eq!(explored.total.games(), plies.len() as u64);
        }
    }
}

/// With no filter, answers come from stored overviews. A filter that every game passes avoids them.
fn assert_overviews_agree(shelf: &Shelf) {
    for (game, first_moves) in [("xiangqi", "a0a1"), ("chess", "a2a3")] {
        let answers = |more: &[&str]| {
            let commands: [&[&str]; 4] = [
                &["search", "--unique", "--sort=date"],
                &["explore"],
                &["explore", "--mirror"],
                &["explore", "--moves", first_moves],
            ];
            commands.map(|command| shelf.json(&[command, &["--game", game][..], more].concat()))
        };
        assert!(answers(&[]).iter().all(|answer| !answer.is_empty()));
        assert_eq!(answers(&[]), answers(&["--max-plies", "9999"]));
    }
}

#[test]
fn filters_find_what_a_replay_finds_through_additions_merges_and_deletions() {
    let mut rng = Rng::with_seed(5);
    let endings = [
        "3ak4/9/4b4/9/2p3p2/9/2P3P2/9/9/R3K3N w",
        "r3k2r/1p4p1/8/2P2P2/2p2p2/8/1P4P1/R3K2R b KQkq",
    ];
    let mut starts: Vec<Setup> = endings.iter().map(|fen| Fen::parse(fen).unwrap().setup).collect();
    starts.extend(Game::ALL.repeat(2).into_iter().map(|game| Setup::usual(game).clone()));
    let shelf = Shelf::new();
    for (file, games) in [200, 60, 20, 20, 3].into_iter().enumerate() {
        let game = |_| {
            let (start, plies, annotated) =
                (&starts[rng.usize(..starts.len())], rng.usize(..60), rng.bool());
            generate::record(&mut rng, start, Shape { plies, breadth: 2, annotated })
        };
        shelf.put(
            format!("file {file}"),
            generate::write(&(0..games).map(game).collect::<Vec<_>>(), &Style::default()),
        );
        shelf.index();
    }
    assert_answers_like_a_replay(&shelf, &mut rng);
    ideas::assert_answers_like_a_replay(&shelf, &mut rng);
    assert_overviews_agree(&shelf);
    shelf.remove((0..300).step_by(3));
    std::fs::remove_file(shelf.path("games/file 1")).unwrap();
    shelf.prune();
    assert_answers_like_a_replay(&shelf, &mut rng);
    assert_overviews_agree(&shelf);
    shelf.assert_sound();
}

#[test]
fn games_that_agree_for_hundreds_of_plies_still_part() {
    let shuffle = "h0g2 h9g7 g2h0 g7h9 ".repeat(80);
    let shelf = Shelf::of(
        ["c3c4 c6c5", "c3c4 g6g5", "c3c4 g6g5"]
            .map(|end| format!("1. {shuffle}{end} *\n"))
            .concat(),
    );
    let explored = shelf
        .database()
        .explore_tree(&moves("c3c4"), &qiku::ExploreOptions { copies: true, ..Default::default() })
        .unwrap();
    let counts: Vec<_> = explored
        .moves
        .iter()
        .map(|next| (explored.write(next.played, Notation::Iccs), next.tally.games()))
        .collect();
    assert_eq!(counts, [("g6g5".to_owned(), 2), ("c6c5".to_owned(), 1)]);
}

#[test]
fn a_sequence_describes_moves_of_either_side_unless_its_numerals_tell() {
    let shelf = Shelf::of("1. 炮二平五 炮２平５ 2. 马二进三 *\n1. e4 d5 2. exd5 Qxd5 *\n");
    let count = |text: &str| shelf.count(&filters(&[(Field::Sequence, text)]));
    assert_eq!(
        ["C2.5 C2.5", "炮２平５ 马二进三", "炮二平五 马８进７", "P2-5 M2.3"].map(count),
        [1, 1, 0, 1]
    );
    assert_eq!(["ed5 Qd5", "exd5 Qxd5", "d5 Qxd5", "Qxd5 e4"].map(count), [1, 1, 0, 0]);
}

#[test]
fn an_en_passant_square_counts_only_if_the_capture_is_legal() {
    let shelf = Shelf::of("1. e4 a6 2. e5 d5 *\n1. e4 d5 2. e5 a6 *\n");
    let count = |fen: &str| shelf.count(&filters(&[(Field::Fen, fen)]));
    let board = "rnbqkbnr/1pp1pppp/p7/3pP3/8/8/PPPP1PPP/RNBQKBNR w KQkq";
    assert_eq!(["", " d6", " -"].map(|field| count(&format!("{board}{field}"))), [2, 1, 1]);
    assert_eq!(count("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 5 9"), 2);
}

#[test]
fn the_score_is_the_players_and_lists_sort_with_the_unknown_last() {
    let game = |red, black, date, result| {
        format!("[Red \"{red}\"]\n[Black \"{black}\"]\n[Date \"{date}\"]\n1. h2e2 {result}\n")
    };
    let shelf = Shelf::of(
        [
            game("甲", "乙", "2001", "1-0"),
            game("丙", "甲", "", "0-1"),
            game("甲", "丁", "2005", "1/2-1/2"),
        ]
        .concat(),
    );
    let score = |player: Option<&str>| {
        shelf
            .database()
            .explore(&filters(player.map(|name| (Field::Player, name)).as_slice()))
            .unwrap()
            .total
            .score()
    };
    assert_eq!(
        [score(None), score(Some("甲")), score(Some("乙"))],
        [Some(0.5), Some(2.5 / 3.0), Some(0.0)]
    );
    let against = filters(&[(Field::Player, "甲"), (Field::Opponent, "丙")]);
    assert_eq!(shelf.count(&against), 1);
    let ids = |reverse| -> Vec<u32> {
        let mut matches = shelf
            .database()
            .search(&Filters::default(), Order { by: Sort::Date, reverse })
            .unwrap();
        matches.page(0..3).unwrap().iter().map(|(hit, _)| hit.id.0).collect()
    };
    assert_eq!([ids(false), ids(true)], [[3, 1, 2], [1, 3, 2]]);
}

#[test]
fn a_game_is_found_by_its_own_fen_whatever_its_castling_rights() {
    let fens = ["4k3/8/8/8/8/8/8/R3K3 w KQkq -", "r5kr/8/8/8/8/8/8/1R2K2R w KQkq -"];
    for (fen, variant) in fens.into_iter().flat_map(|fen| [(fen, "Standard"), (fen, "Chess960")]) {
        let shelf = Shelf::of(format!("[Variant \"{variant}\"]\n[FEN \"{fen}\"]\n1. Kd2 *"));
        assert_eq!(shelf.count(&filters(&[(Field::Fen, fen)])), 1, "{fen} {variant}");
    }
}

#[test]
fn matches_can_be_walked_one_by_one_past_any_page() {
    let shelf = Shelf::of(String::from_iter(
        (0..70).map(|at| format!("[Date \"{}\"]\n1. h2e2 *\n\n", 1900 + at)),
    ));
    let matches =
        shelf.database().search(&moves("h2e2"), Order { by: Sort::Date, reverse: false }).unwrap();
    let ids = matches.into_iter().map(|found| found.unwrap().1.id.0);
    assert!(ids.eq((1..=70).rev()));
}

#[test]
fn each_kind_of_error_keeps_its_code() {
    use strum::VariantArray;
    let codes = Vec::from_iter(qiku::ErrorCode::VARIANTS.iter().map(ToString::to_string)).join(" ");
    assert_eq!(
        codes,
        "bad-filter bad-request not-found no-database wrong-database read-only busy disk-full damaged \
         unreadable refused file interrupted failed"
    );
    let shelf = Shelf::of("1. h2e2 *\n");
    let errors = [
        shelf.database().count(&moves("h2h9 zz")).unwrap_err(),
        shelf.database().entry(GameId(2)).unwrap_err(),
        qiku::Database::open(shelf.path("none.db")).unwrap_err(),
    ];
    assert_eq!(
        errors.map(|error| error.code().to_string()),
        ["bad-filter", "not-found", "no-database"]
    );
}
