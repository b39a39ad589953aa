//! Leaves out games and positions, for training sets.

use std::ops::RangeInclusive;

use foldhash::HashSet;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::record::Record;
use crate::record::line::draw_key;
use crate::rules::{Replay, Rules, Setup};

/// Which games and which rows of positions to keep. The default keeps all.
///
/// Samples are drawn by a game's start and first 24 plies, so they agree across shards
/// and copies, and a smaller sample lies within a larger one of the same seed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Thinning {
    /// This share of the games, from 0 to 1.
    pub games: Option<f64>,
    /// This share of the positions.
    pub positions: Option<f64>,
    /// Chooses among the possible samples.
    pub seed: u64,
    /// Only the positions after this many plies.
    pub plies: Option<RangeInclusive<u32>>,
    /// Each position once, with the first game that has it. This takes 10 to 20 bytes of memory for each.
    pub distinct: bool,
}

/// The plies of one game whose positions get rows.
pub(super) struct KeptPlies {
    pub are_kept: Vec<bool>,
    /// If positions must be distinct, a hash of each one that is kept.
    hashes: Vec<u64>,
}

impl Thinning {
    pub(super) fn thins_positions(&self) -> bool {
        self.positions.is_some() || self.plies.is_some() || self.distinct
    }

    fn draws(&self, share: Option<f64>, lot: [u64; 2]) -> bool {
        let hash = || xxh3_64_with_seed(lot.map(u64::to_le_bytes).as_flattened(), self.seed);
        share.is_none_or(|share| ((hash() >> 11) as f64) < share * (1u64 << 53) as f64)
    }

    pub(super) fn keeps(&self, record: &Record) -> bool {
        self.games.is_none() || self.draws(self.games, [draw_key(record), u64::MAX])
    }

    pub(super) fn kept_plies(&self, record: &Record) -> Option<KeptPlies> {
        if !self.thins_positions() {
            return None;
        }
        let (key, moves, plies) =
            (draw_key(record), record.tree.main_line(), self.plies.clone().unwrap_or(0..=u32::MAX));
        let is_kept =
            |ply: u32| ply >= *plies.start() && self.draws(self.positions, [key, ply.into()]);
        let are_kept: Vec<bool> = (0..=*plies.end()).take(moves.len()).map(is_kept).collect();
        let (mut hashes, mut fen) = (Vec::new(), String::new());
        if let Some(mut position) = self.distinct.then(|| record.start.position().ok()).flatten() {
            for (&played, &is_kept) in moves.iter().zip(&are_kept) {
                if is_kept {
                    fen.clear();
                    Setup { quiet_plies: 0, move_number: 1, ..position.setup() }
                        .write_fen(&mut fen);
                    hashes.push(xxh3_64_with_seed(fen.as_bytes(), 0));
                }
                position.play(played);
            }
        }
        Some(KeptPlies { are_kept, hashes })
    }
}

impl KeptPlies {
    /// Drops the positions that have been seen, and adds the others to those.
    pub fn drop_seen(&mut self, seen: &mut HashSet<u64>) {
        for (is_kept, &hash) in
            self.are_kept.iter_mut().filter(|is_kept| **is_kept).zip(&self.hashes)
        {
            *is_kept = seen.insert(hash);
        }
    }
}
