//! Legality, FEN, and the keys that are a stored format.

use qiku::notation::Notation;
use qiku::rules::{
    Fen, Game, Key, KeyedBoard, Material, Move, Position, Replay, Rules, Setup, SetupError, Side,
    Square, Symmetry,
};
use shakmaty::Position as _;

use crate::support::records;

fn setup(fen: &str) -> Setup {
    Fen::parse(fen).unwrap().setup
}

fn perft(position: &Position, depth: usize) -> usize {
    let moves = position.legal_moves();
    if depth == 1 {
        moves.len()
    } else {
        moves.iter().map(|&played| perft(&position.after(played), depth - 1)).sum()
    }
}

#[test]
fn xiangqi_perft_gives_the_published_counts() {
    let middle =
        setup("r1ba1a3/4kn3/2n1b4/pNp1p1p1p/4c4/6P2/P1P2R2P/1CcC5/9/2BAKAB2 w").position().unwrap();
    let counts = |position: &Position| [1, 2, 3, 4].map(|depth| perft(position, depth));
    assert_eq!(counts(&Position::usual(Game::Xiangqi)), [44, 1_920, 79_666, 3_290_240]);
    assert_eq!(counts(&middle), [38, 1_128, 43_929, 1_339_047]);
}

#[test]
#[ignore = "slow; run with --release -- --ignored"]
fn xiangqi_perft_five() {
    assert_eq!(perft(&Position::usual(Game::Xiangqi), 5), 133_312_995);
}

#[test]
fn chess_moves_and_their_san_agree_with_shakmaty() {
    let mut rng = fastrand::Rng::with_seed(1);
    let starts = [
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
        "1r2k1r1/PPP3PP/8/Q1Q5/8/Q7/ppp3pp/R3K2R w KQ - 0 1",
        "nrnkbbrq/pppppppp/8/8/8/8/PPPPPPPP/NRNKBBRQ w KQkq - 0 1",
        "rk4r1/8/8/8/8/8/8/RK4R1 w KQkq - 0 1",
        "1r3k1r/8/8/8/8/8/8/qR3KR1 w GBhb - 0 1",
        "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
        "8/pp1p1p1p/8/P1P1P1PK/kp1p1p1p/8/P1P1P1P1/8 w - - 0 1",
    ];
    for fen in starts.iter().cycle().take(64) {
        let mut ours = setup(fen).position().unwrap();
        let theirs = fen
            .parse::<shakmaty::fen::Fen>()
            .unwrap()
            .into_position(shakmaty::CastlingMode::Chess960);
        let mut theirs: shakmaty::Chess =
            theirs.or_else(shakmaty::PositionError::ignore_too_much_material).unwrap();
        for _ in 0..120 {
            let moves = ours.legal_moves();
            let squares = || (0..64).map(|number| Square::new(number % 8, number / 8));
            for played in squares().flat_map(|from| squares().map(move |to| Move::new(from, to))) {
                assert_eq!(
                    ours.is_legal(played),
                    moves.contains(&played),
                    "{} {played:?}",
                    ours.setup()
                );
            }
            let mut our_sans: Vec<String> =
                moves.iter().map(|&played| Notation::San.write(&ours, played)).collect();
            let their_san =
                |their| shakmaty::san::SanPlus::from_move(theirs.clone(), their).to_string();
            let mut their_sans: Vec<String> =
                theirs.legal_moves().into_iter().map(their_san).collect();
            let Some(at) = rng.choice(0..moves.len()) else {
                assert!(their_sans.is_empty());
                break;
            };
            let same = their_sans.iter().position(|san| *san == our_sans[at]);
            our_sans.sort_unstable();
            their_sans.sort_unstable();
            assert_eq!(our_sans, their_sans, "{}", ours.setup());
            ours.play(moves[at]);
            theirs.play_unchecked(theirs.legal_moves()[same.unwrap()]);
            let fen = shakmaty::fen::Fen::from_position(&theirs, shakmaty::EnPassantMode::Legal);
            assert_eq!(ours.setup().to_string(), fen.to_string());
        }
    }
}

#[test]
fn fen_dialects_give_one_set_up() {
    let board = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR";
    for tail in ["", " w", " r", " r - - 0 0", " w 0 1", " -b", " w---1", " 红 - - 0 1"] {
        assert!(setup(&format!("{board}{tail}")).is_usual(), "{tail}");
    }
    assert!(setup(&board.replace('n', "h").replace('B', "E").replace('/', " / ")).is_usual());
    assert_eq!(
        setup("3将5/9/9/3车5/4車1炮2/9/9/9/9/4帅4 黑").to_string(),
        "3k5/9/9/3r5/4R1C2/9/9/9/9/4K4 b - - 0 1"
    );
    assert_eq!(setup(&format!("{board} b - - 0 22")).turn, Side::Black);
}

#[test]
fn impossible_set_ups_are_named() {
    let error = |fen: &str| setup(fen).position().unwrap_err();
    assert_eq!(error("9/9/9/9/9/9/9/9/9/9"), SetupError::Empty);
    assert_eq!(error("4k4/9/9/9/9/9/9/9/9/9"), SetupError::Kings);
    assert_eq!(error("4k4/9/9/9/9/9/9/9/9/4K4 w"), SetupError::OppositeCheck);
    assert_eq!(error("4k4/9/9/9/9/9/9/9/9/B2K5 w").to_string(), "B can never stand on a0");
    assert_eq!(error("4k3/8/8/8/8/8/8/4K2P w").to_string(), "P can never stand on h1");
}

#[test]
fn a_position_shares_its_key_with_its_mirror_image() {
    let board = setup("r1ba1a3/4kn3/2n1b4/pNp1p1p1p/4c4/6P2/P1P2R2P/1CcC5/9/2BAKAB2 w").board;
    let mirrored = Symmetry { mirrored: true, swapped: false }.board(Game::Xiangqi, &board);
    assert_ne!(board, mirrored);
    assert_eq!(KeyedBoard::new(&board).key(), KeyedBoard::new(&mirrored).key());
}

#[test]
fn keys_change_only_with_the_index_version_and_move_codes_never() {
    let keys = Game::ALL.map(|game| {
        (
            KeyedBoard::at_start(Setup::usual(game)).key(),
            Material::of(&Setup::usual(game).board).key(),
        )
    });
    assert_eq!(
        keys,
        [(Key(2_062_062_583), Key(2_784_465_286)), (Key(464_490_560), Key(3_084_940_391))]
    );
    let games = records("1. h2e2 *\n\n[FEN \"4k3/P7/8/8/8/8/8/4K2R w K\"]\n1. O-O -- 2. a8=Q *");
    let codes: Vec<u16> =
        games.iter().flat_map(|game| game.tree.main_line()).map(|played| played.bits()).collect();
    assert_eq!(codes, [25 << 7 | 22, 0xD000 | 4 << 6 | 6, 0xF000, 0xB000 | 48 << 6 | 56]);
    assert_eq!(
        [games[0].key(), games[1].key()],
        [7_998_999_903_681_818_260, 11_147_290_124_302_007_806]
    );
}

#[test]
fn a_repaired_fen_is_the_start_of_the_game_that_has_it_as_a_tag() {
    for (fen, rights) in [
        ("r4rk1/8/8/8/8/8/8/R3K2R w KQkq e6 0 1", " KQ - "),
        ("r3k3/8/8/8/8/8/8/R4RK1 w", " q - "),
        ("4k3/8/8/8/8/8/8/1R3KR1 w GB - 0 1", " KQ - "),
    ] {
        let repaired = Fen::parse_repaired(fen, false).unwrap().setup;
        assert!(repaired.to_string().contains(rights), "{repaired}");
        assert_eq!(records(format!("[FEN \"{fen}\"]\n*"))[0].start, repaired);
    }
}
