//! Chess: the last position of the ECO table that a line reaches, by any move order.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::names::Names;
use super::{Code, PolyglotBoard};
use crate::notation::{Dialect, Written};
use crate::rules::{Chess, Game, Move, Replay, Rules, Setup};

/// The positions of the table.
struct Positions {
    /// The row and the code of each, by its key.
    rows: HashMap<u64, (u16, Code)>,
    /// For each set of pawns at home, the fewest men in any position of the table that has no
    /// other pawn at home. Neither pawns nor men come back, so a game with fewer can stop looking.
    fewest_men: Vec<u8>,
}

static POSITIONS: LazyLock<Positions> = LazyLock::new(Positions::new);

impl Positions {
    fn new() -> Positions {
        let names = &Names::of(Game::Chess).rows;
        let mut rows = HashMap::with_capacity_and_hasher(names.len(), Default::default());
        let mut fewest_men = vec![u8::MAX; 1 << 16];
        let start = Chess::from_setup(Setup::usual(Game::Chess)).expect("the start is possible");
        for (index, row) in names.iter().enumerate() {
            let (mut position, mut keyed) = (start.clone(), PolyglotBoard::usual());
            for word in row.moves.split_ascii_whitespace().filter(|word| !word.ends_with('.')) {
                let Some(played) = resolve(&position, word) else {
                    panic!("eco.tsv: {word} cannot be played in {}", row.name);
                };
                position.play(played);
                keyed.play(played);
            }
            rows.insert(keyed.key(), (index as u16, row.code));
            let fewest = &mut fewest_men[usize::from(keyed.home_pawns())];
            *fewest = keyed.men().min(*fewest);
        }
        // A pawn at home can still leave, so each set inherits from the set without that pawn.
        for pawn in 0..16 {
            for sets in fewest_men.chunks_mut(2 << pawn) {
                let (without, with) = sets.split_at_mut(1 << pawn);
                for (fewest, inherited) in with.iter_mut().zip(without) {
                    *fewest = (*fewest).min(*inherited);
                }
            }
        }
        Positions { rows, fewest_men }
    }
}

fn resolve(position: &Chess, word: &str) -> Option<Move> {
    let (written, _) = Written::read(word)?;
    Dialect::CHESS.resolve(position, &written, std::iter::empty()).ok()
}

/// The row of the last position that the moves reach, of those with the code if one is given.
pub(super) fn classify(moves: &[Move], only: Option<Code>) -> Option<u16> {
    let positions = &*POSITIONS;
    let mut keyed = PolyglotBoard::usual();
    let mut keys = Vec::with_capacity(64);
    for &played in moves {
        keyed.play(played);
        if keyed.men() < positions.fewest_men[usize::from(keyed.home_pawns())] {
            break;
        }
        keys.push(keyed.key());
    }
    for key in keys.iter().rev() {
        if let Some(&(row, code)) = positions.rows.get(key)
            && only.is_none_or(|only| only == code)
        {
            return Some(row);
        }
    }
    None
}

/// The row that has exactly this position.
pub(super) fn find(position: &Setup) -> Option<u16> {
    POSITIONS.rows.get(&PolyglotBoard::new(position).key()).map(|&(row, _)| row)
}
