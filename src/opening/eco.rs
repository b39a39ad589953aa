//! Names a chess opening by the last position of the ECO table that a game reaches, by any move
//! order.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::names::Names;
use super::{Code, PolyglotBoard};
use crate::rules::{Game, Move, Replay, Setup};

/// The positions of the table by their Polyglot keys, which `build.rs` works out.
struct EcoPositions {
    rows: HashMap<u64, u16>,
    /// A Bloom filter of the table's keys. It rules out most positions of a game without a look-up.
    bloom_filter: [u64; 1024],
}

/// A key's place in the Bloom filter: a word, and two of its bits.
#[inline(always)]
fn marks(key: u64) -> (usize, u64) {
    ((key >> 54) as usize, 1 << (key % 64) | 1 << (key / 64 % 64))
}

static POSITIONS: LazyLock<EcoPositions> = LazyLock::new(|| {
    let (keys, _) = include_bytes!(concat!(env!("OUT_DIR"), "/eco-keys")).as_chunks();
    let (keys, mut bloom_filter) = (keys.iter().copied().map(u64::from_le_bytes), [0; 1024]);
    for (word, bits) in keys.clone().map(marks) {
        bloom_filter[word] |= bits;
    }
    EcoPositions { rows: keys.zip(0..).collect(), bloom_filter }
});

/// For each set of pawns at home, the fewest men in any position of the table that has no other
/// pawn at home. Neither pawns nor men come back, so a game with fewer can stop looking.
static FEWEST_MEN: &[u8; 1 << 16] = include_bytes!(concat!(env!("OUT_DIR"), "/eco-fewest-men"));

const PLIES_AT_ONCE: usize = 32;

/// The row of the last position that the moves reach, of those with the code if one is given.
pub(super) fn classify(moves: &[Move], only: Option<Code>) -> Option<u16> {
    let (EcoPositions { rows, bloom_filter }, names) = (&*POSITIONS, &Names::of(Game::Chess).rows);
    let mut keyed = PolyglotBoard::usual();
    let (mut found, mut is_out_of_table) = (None, false);
    for some in moves.chunks(PLIES_AT_ONCE) {
        // Every key is written to the list, whose length grows only if the key passes the filter.
        // That avoids a branch that the processor cannot predict.
        let (mut keys, mut kept) = ([0; PLIES_AT_ONCE], 0);
        for &played in some {
            keyed.play(played);
            is_out_of_table = keyed.men() < FEWEST_MEN[usize::from(keyed.home_pawns())];
            if is_out_of_table {
                break;
            }
            let (word, bits) = marks(keyed.key());
            keys[kept % PLIES_AT_ONCE] = keyed.key();
            kept += usize::from(bloom_filter[word] & bits == bits);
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
