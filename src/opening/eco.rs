//! Chess: the last position of the ECO table that a line reaches, by any move order.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::names::Names;
use super::{Code, PolyglotBoard};
use crate::rules::{Game, Move, Replay, Setup};

/// The row of each position of the table, by its Polyglot key. `build.rs` works the keys out.
static ROWS: LazyLock<HashMap<u64, u16>> = LazyLock::new(|| {
    let (keys, _) = include_bytes!(concat!(env!("OUT_DIR"), "/eco-keys")).as_chunks();
    keys.iter().copied().map(u64::from_le_bytes).zip(0..).collect()
});

/// For each set of pawns at home, the fewest men in any position of the table that has no other
/// pawn at home. Neither pawns nor men come back, so a game with fewer can stop looking.
static FEWEST_MEN: &[u8; 1 << 16] = include_bytes!(concat!(env!("OUT_DIR"), "/eco-fewest-men"));

/// The row of the last position that the moves reach, of those with the code if one is given.
pub(super) fn classify(moves: &[Move], only: Option<Code>) -> Option<u16> {
    let mut keyed = PolyglotBoard::usual();
    let mut keys = Vec::with_capacity(64);
    for &played in moves {
        keyed.play(played);
        if keyed.men() < FEWEST_MEN[usize::from(keyed.home_pawns())] {
            break;
        }
        keys.push(keyed.key());
    }
    let (rows, names) = (&*ROWS, &Names::of(Game::Chess).rows);
    let mut reached = keys.iter().rev().filter_map(|key| rows.get(key).copied());
    reached.find(|&row| only.is_none_or(|only| only == names[usize::from(row)].code))
}

/// The row that has exactly this position.
pub(super) fn find(position: &Setup) -> Option<u16> {
    ROWS.get(&PolyglotBoard::new(position).key()).copied()
}
