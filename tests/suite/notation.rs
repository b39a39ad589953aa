//! Every legal move survives being written and read again, in every notation.

pub mod strategies;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use qiku::notation::{Dialect, Notation, Written};
use qiku::rules::{Board, Fen, Game, Position, Replay, Role, Rules, Setup, Side, Square};

use self::strategies::{config, line_of};

const XIANGQI: [(Notation, Dialect); 6] = [
    (Notation::Chinese, Dialect::XIANGQI),
    (Notation::ChineseTraditional, Dialect::XIANGQI),
    (Notation::Wxf, Dialect::XIANGQI),
    (Notation::Iccs, Dialect::XIANGQI),
    (Notation::Vietnamese, Dialect::VIETNAMESE),
    (Notation::San, Dialect::RANKS_FROM_ONE),
];

fn assert_survives(position: &Position, notations: &[(Notation, Dialect)]) {
    for played in position.legal_moves() {
        for &(notation, dialect) in notations {
            let text = notation.write(position, played);
            let (written, length) =
                Written::read(&text).unwrap_or_else(|| panic!("{text} is unreadable"));
            let read = (length, dialect.resolve(position, &written, std::iter::empty()));
            assert_eq!(read, (text.len(), Ok(played)), "{text} in {}", position.setup());
            assert!(
                dialect.describe(&written).unwrap().fits(position.game(), position.board(), played),
                "{text}"
            );
        }
    }
}

/// A side's pawns, chariots, horses and cannons, all on two files.
fn crowded() -> impl Strategy<Value = Position> {
    use Role::*;
    const ROLES: [Role; 11] =
        [Pawn, Pawn, Pawn, Pawn, Pawn, Rook, Rook, Knight, Knight, Cannon, Cannon];
    let placings = vec((prop::bool::weighted(0.25), 0..10u8), 2..=ROLES.len());
    (select(&Side::ALL[..]), [0..9u8, 0..9u8], placings).prop_filter_map(
        "impossible",
        |(side, files, placings)| {
            let mut board = Board::EMPTY;
            for (role, (is_on_second_file, depth)) in ROLES.into_iter().zip(placings) {
                let depth = if role == Pawn { 9 - depth % 7 } else { depth };
                let file = files[usize::from(is_on_second_file)];
                board[Square::new(file, side.pick(depth, 9 - depth))] = role.of(side);
            }
            board[Square::new(3, 0)] = King.of(Side::Red);
            board[Square::new(5, 9)] = King.of(Side::Black);
            Setup { turn: side, ..Setup::new(Game::Xiangqi, board) }.position().ok()
        },
    )
}

proptest! {
    #![proptest_config(config(48))]

    #[test]
    fn moves_of_any_game_survive(game in select(&Game::ALL[..]), choices in vec(any::<Index>(), 0..200)) {
        let chess = [Notation::San, Notation::Lan, Notation::Figurine, Notation::Iccs]
            .map(|one| (one, Dialect::CHESS));
        let mut position = Position::usual(game);
        for played in line_of(game, &choices) {
            assert_survives(&position, if game == Game::Chess { &chess } else { &XIANGQI });
            position.play(played);
        }
    }
}

proptest! {
    #![proptest_config(config(3_000))]

    #[test]
    fn moves_on_crowded_files_survive(position in crowded()) {
        assert_survives(&position, &XIANGQI);
    }
}

#[test]
fn five_pawns_on_a_file_are_counted_from_the_front() {
    let position = Fen::parse("P2k5/P8/P8/P8/P8/9/9/9/9/4K4 w").unwrap().setup.position().unwrap();
    let sideways =
        position.legal_moves().into_iter().rev().filter(|played| played.to().file() == 1);
    let written = |notation: Notation| {
        sideways
            .clone()
            .map(|played| notation.write(&position, played))
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(written(Notation::Chinese), "前兵平八 二兵平八 三兵平八 四兵平八 五兵平八");
    assert_eq!(written(Notation::Wxf), "19.8 29.8 39.8 49.8 59.8");
    assert_eq!(written(Notation::Vietnamese), "19-8 29-8 39-8 49-8 59-8");
}
