//! Names a xiangqi opening by running the rules in `ecco-rules.txt`, whose first lines explain
//! their language.
//!
//! Every move that the table names gets a bit, so a condition is a test of sets.

mod spelling;
mod table;

use std::sync::LazyLock;

use spelling::{EccoMove, MoveSet, Vocabulary};

use super::names::Names;
use crate::rules::{Game, Move, Replay, Setup, Side, Symmetry};

/// How many moves of each side are looked at. The longest lines of ECCO have nine.
const HORIZON: usize = 12;

/// The compiled table.
struct EccoTable {
    vocabulary: Vocabulary,
    /// The lines that are not indented.
    rules: Vec<Rule>,
}

/// One line of the table, with the lines under it.
struct Rule {
    /// The opening's row among the names, unless the line only gathers variations.
    row: Option<u16>,
    conditions: Vec<Condition>,
    variations: Vec<Rule>,
}

enum Condition {
    /// The side's move with this index is one of these.
    At { side: Side, index: usize, moves: MoveSet },
    /// Within its first `limit` moves, and before any that is not `allowed`, the side plays a move
    /// from each set that is `needed`.
    AnyOrder { side: Side, limit: usize, allowed: MoveSet, needed: Vec<MoveSet> },
}

/// The first moves of each side, each as a set of one, or of none if the table never names it.
struct FirstMoveSets([[MoveSet; HORIZON]; 2]);

static TABLE: LazyLock<EccoTable> = LazyLock::new(|| {
    table::compile(include_str!("../ecco-rules.txt"), Names::of(Game::Xiangqi))
        .unwrap_or_else(|error| panic!("ecco-rules.txt: {error}"))
});

/// The row of the opening that these moves from the usual start belong to.
pub(super) fn classify(moves: &[Move]) -> Option<u16> {
    let table = &*TABLE;
    choose(&table.rules, &FirstMoveSets::new(moves, &table.vocabulary))
}

/// The deepest variation of the last rule that fits.
fn choose(rules: &[Rule], line: &FirstMoveSets) -> Option<u16> {
    for rule in rules.iter().rev() {
        if rule.conditions.iter().all(|condition| line.meets(condition))
            && let Some(row) = choose(&rule.variations, line).or(rule.row)
        {
            return Some(row);
        }
    }
    None
}

impl FirstMoveSets {
    fn new(moves: &[Move], vocabulary: &Vocabulary) -> FirstMoveSets {
        let mirrored = moves.first().is_some_and(|first| first.from().file() < 4);
        let symmetry = Symmetry { mirrored, swapped: false };
        let mut line = FirstMoveSets([[spelling::ENDED; HORIZON]; 2]);
        let mut board = Setup::usual(Game::Xiangqi).board.clone();
        for (ply, &played) in moves.iter().take(2 * HORIZON).enumerate() {
            line.0[ply % 2][ply / 2] = match EccoMove::of_move(&board, played, symmetry) {
                Some(spelling) => vocabulary.find(Side::ALL[ply % 2], spelling),
                None => 0,
            };
            board.play(played);
        }
        line
    }

    fn meets(&self, condition: &Condition) -> bool {
        match *condition {
            Condition::At { side, index, moves } => self.0[side as usize][index] & moves != 0,
            Condition::AnyOrder { side, limit, allowed, ref needed } => {
                let mut played = 0;
                for &next in &self.0[side as usize][..limit] {
                    if next & allowed == 0 {
                        break;
                    }
                    played |= next;
                }
                needed.iter().all(|&moves| played & moves != 0)
            }
        }
    }
}
