//! Every legal move survives being written and read again, in every notation.

use fastrand::Rng;
use qiku::notation::{Dialect, Notation, Written};
use qiku::rules::{Board, Fen, Game, Position, Replay, Role, Rules, Setup, Side, Square};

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

/// Pawns, chariots, horses and cannons, all on two files.
fn crowded(rng: &mut Rng) -> Option<Position> {
    let mut board = Board::EMPTY;
    let files = [rng.u8(..9), rng.u8(..9)];
    let side = Side::ALL[rng.usize(..2)];
    for role in [Role::Rook, Role::Knight, Role::Cannon, Role::Pawn] {
        for _ in 0..if role == Role::Pawn { 5 } else { rng.u8(..3) } {
            let depth = rng.u8(if role == Role::Pawn { 3..10 } else { 0..10 });
            board[Square::new(files[usize::from(rng.u8(..4) == 0)], side.pick(depth, 9 - depth))] =
                role.of(side);
        }
    }
    board[Square::new(3, 0)] = Role::King.of(Side::Red);
    board[Square::new(5, 9)] = Role::King.of(Side::Black);
    Setup { turn: side, ..Setup::new(Game::Xiangqi, board) }.position().ok()
}

#[test]
fn moves_of_random_games_survive() {
    let mut rng = Rng::with_seed(2);
    let chess = [Notation::San, Notation::Lan, Notation::Figurine, Notation::Iccs]
        .map(|one| (one, Dialect::CHESS));
    for (game, notations) in [(Game::Xiangqi, &XIANGQI[..]), (Game::Chess, &chess[..])].repeat(12) {
        let mut position = Position::usual(game);
        for _ in 0..200 {
            assert_survives(&position, notations);
            let Some(played) = rng.choice(position.legal_moves()) else { break };
            position.play(played);
        }
    }
}

#[test]
fn moves_on_crowded_files_survive() {
    let mut rng = Rng::with_seed(3);
    let positions: Vec<Position> = (0..6_000).filter_map(|_| crowded(&mut rng)).collect();
    assert!(positions.len() > 2_000);
    positions.iter().for_each(|position| assert_survives(position, &XIANGQI));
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
