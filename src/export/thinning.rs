//! Leaves out games and positions, for training sets.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use foldhash::HashSet;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::record::Record;
use crate::record::line::draw_key;
use crate::rules::{Replay, Rules, Setup};

/// Which games and which rows of positions to keep. The default keeps all.
///
/// Samples are drawn by a game's start and first 24 plies, so they agree across shards and copies,
/// and a smaller sample lies within a larger one of the same seed.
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
    /// Only the games on one side of some splits.
    pub part: SplitPart,
    /// Not the positions with these hashes, which [`GameSet::shared_positions`](super::GameSet::shared_positions) gives.
    pub excluded: Option<Arc<HashSet<u64>>>,
}

/// One side of some splits. The default is the whole.
///
/// For each seed, every game has a lot from 0 to 1, and a part keeps a range of lots. Splitting it
/// again with the same seed divides that range, so the shares come out as asked.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SplitPart(Vec<(u64, Range<f64>)>);

/// A number from 0 up to 1 that depends only on a seed and on what is drawn.
fn lot(drawn: [u64; 2], seed: u64) -> f64 {
    (xxh3_64_with_seed(drawn.map(u64::to_le_bytes).as_flattened(), seed) >> 11) as f64
        / (1u64 << 53) as f64
}

impl SplitPart {
    /// This share of the part's games, and the rest of them.
    pub fn split(&self, share: f64, seed: u64) -> [SplitPart; 2] {
        let last = self.0.iter().rfind(|(its_seed, _)| *its_seed == seed);
        let Range { start, end } = last.map_or(0.0..1.0, |(_, lots)| lots.clone());
        let middle = start + share * (end - start);
        [start..middle, middle..end].map(|lots| SplitPart([&self.0[..], &[(seed, lots)]].concat()))
    }

    fn keeps(&self, record: &Record) -> bool {
        self.0.iter().all(|(seed, lots)| lots.contains(&lot([draw_key(record), u64::MAX], *seed)))
    }
}

/// The plies of one game whose positions get rows.
pub(super) struct KeptPlies {
    pub are_kept: Vec<bool>,
    /// If positions must be distinct, a hash of each one that is kept.
    hashes: Vec<u64>,
}

/// A hash of the position before each move of the main line, whatever its counters.
pub(super) fn position_hashes(record: &Record) -> impl Iterator<Item = u64> {
    let (mut position, mut fen) = (record.start.position().ok(), String::new());
    record.tree.main_line().iter().map_while(move |&played| {
        let position = position.as_mut()?;
        fen.clear();
        Setup { quiet_plies: 0, move_number: 1, ..position.setup() }.write_fen(&mut fen);
        position.play(played);
        Some(xxh3_64_with_seed(fen.as_bytes(), 0))
    })
}

impl Thinning {
    pub(super) fn thins_positions(&self) -> bool {
        self.positions.is_some() || self.plies.is_some() || self.distinct || self.excluded.is_some()
    }

    pub(super) fn keeps(&self, record: &Record) -> bool {
        match self.games {
            Some(share) => self.part.split(share, self.seed)[0].keeps(record),
            None => self.part.keeps(record),
        }
    }

    pub(super) fn kept_plies(&self, record: &Record) -> Option<KeptPlies> {
        if !self.thins_positions() {
            return None;
        }
        let (key, plies) = (draw_key(record), self.plies.clone().unwrap_or(0..=u32::MAX));
        let is_drawn =
            |ply: u32| self.positions.is_none_or(|share| lot([key, ply.into()], self.seed) < share);
        let are_kept = (0..=*plies.end()).map(|ply| ply >= *plies.start() && is_drawn(ply));
        let mut are_kept: Vec<bool> = are_kept.take(record.tree.main_line().len()).collect();
        let mut hashes = Vec::new();
        if self.distinct || self.excluded.is_some() {
            for (is_kept, hash) in are_kept.iter_mut().zip(position_hashes(record)) {
                *is_kept &=
                    !self.excluded.as_ref().is_some_and(|excluded| excluded.contains(&hash));
                hashes.extend(is_kept.then_some(hash));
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
