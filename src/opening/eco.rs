//! Chess: the last position of the ECO table that a line reaches, by any move order.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::names::Names;
use super::{Code, PolyglotBoard};
use crate::rules::{Game, Move, Replay, Setup};

/// The positions of the table by their Polyglot keys, which `build.rs` works out.
struct EcoPositions {
    rows: HashMap<u64, u16>,
    /// Has the [`marks`] of each key. Most positions of a game lack one, and need no look-up.
    sieve: [u64; 1024],
}

/// A word of the sieve, and two of its bits.
#[inline(always)]
fn marks(key: u64) -> (usize, u64) {
    ((key >> 54) as usize, 1 << (key % 64) | 1 << (key / 64 % 64))
}

static POSITIONS: LazyLock<EcoPositions> = LazyLock::new(|| {
    let (keys, _) = include_bytes!(concat!(env!("OUT_DIR"), "/eco-keys")).as_chunks();
    let (keys, mut sieve) = (keys.iter().copied().map(u64::from_le_bytes), [0; 1024]);
    for (word, bits) in keys.clone().map(marks) {
        sieve[word] |= bits;
    }
    EcoPositions { rows: keys.zip(0..).collect(), sieve }
});

/// For each set of pawns at home, the fewest men in any position of the table that has no other
/// pawn at home. Neither pawns nor men come back, so a game with fewer can stop looking.
static FEWEST_MEN: &[u8; 1 << 16] = include_bytes!(concat!(env!("OUT_DIR"), "/eco-fewest-men"));

const PLIES_AT_ONCE: usize = 32;

/// The row of the last position that the moves reach, of those with the code if one is given.
pub(super) fn classify(moves: &[Move], only: Option<Code>) -> Option<u16> {
    let (EcoPositions { rows, sieve }, names) = (&*POSITIONS, &Names::of(Game::Chess).rows);
    let mut keyed = PolyglotBoard::usual();
    let (mut found, mut is_out_of_table) = (None, false);
    for some in moves.chunks(PLIES_AT_ONCE) {
        // Each key is written and only a likely one kept, as a branch would be guessed wrongly.
        let (mut keys, mut kept) = ([0; PLIES_AT_ONCE], 0);
        for &played in some {
            keyed.play(played);
            is_out_of_table = keyed.men() < FEWEST_MEN[usize::from(keyed.home_pawns())];
            if is_out_of_table {
                break;
            }
            let (word, bits) = marks(keyed.key());
            keys[kept % PLIES_AT_ONCE] = keyed.key();
            kept += usize::from(sieve[word] & bits == bits);
        }
        let mut reached = keys[..kept].iter().rev().filter_map(|key| rows.get(key).copied());
        let has_code = |&row: &u16| only.is_none_or(|only| only == names[usize::from(row)].code);
        found = reached.find(has_code).or(found);
        if is_out_of_table {
            break;
        }
    }
    found
}

/// The row that has exactly this position.
pub(super) fn find(position: &Setup) -> Option<u16> {
    POSITIONS.rows.get(&PolyglotBoard::new(position).key()).copied()
}
