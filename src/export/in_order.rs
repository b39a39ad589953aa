//! The part of an export that depends on the games before: which positions are new, the shuffling of
//! a sheet, and merged trees. It runs on one thread, and takes the games in their order.

use std::collections::BTreeMap;

use foldhash::HashSet;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::ExportOptions;
use super::excerpt::start_key;
use super::render::{self, Pending, ReadyGame, RenderedBatch};
use super::trees::Trees;
use crate::error::Result;

pub(super) struct InOrder<'a> {
    options: &'a ExportOptions,
    is_split: bool,
    /// The positions of the rows so far, or else the starts of the games.
    seen: HashSet<u64>,
    /// How many games have been taken, and how many were left out for their start.
    taken: usize,
    repeats: u64,
    /// The games of a shuffled sheet, each under a random number that gives its place. Only the
    /// first `limit` are kept.
    drawn: BTreeMap<u64, ReadyGame>,
    trees: Trees,
}

impl<'a> InOrder<'a> {
    pub fn new(options: &'a ExportOptions, is_split: bool) -> InOrder<'a> {
        let (seen, drawn, trees) = Default::default();
        InOrder { options, is_split, seen, taken: 0, repeats: 0, drawn, trees }
    }

    fn limit(&self) -> usize {
        self.options.limit.unwrap_or(usize::MAX)
    }

    /// Whether no later game would be written.
    pub fn is_full(&self) -> bool {
        !self.options.shuffle && self.taken >= self.limit()
    }

    /// Takes the next batch, and gives what can be written of it now.
    pub fn take(&mut self, pending: Pending) -> Result<RenderedBatch> {
        let games = match pending {
            Pending::Rendered(batch) => return Ok(batch),
            Pending::Waiting(games) => games,
        };
        let mut due = Vec::new();
        for mut game in games {
            if self.is_full() {
                break;
            } else if let Some(plies) = &mut game.plies {
                plies.drop_seen(&mut self.seen);
            } else if self.options.has_distinct_starts()
                && !self.seen.insert(start_key(&game.entry.record))
            {
                self.repeats += 1;
                continue;
            }
            self.taken += 1;
            if self.options.merge {
                self.trees.add(game.entry)?;
            } else if self.options.shuffle {
                let place =
                    xxh3_64_with_seed(&self.taken.to_le_bytes(), self.options.thinning.seed);
                self.drawn.insert(place, game);
                if self.drawn.len() > self.limit() {
                    self.drawn.pop_last();
                }
            } else {
                due.push(game);
            }
        }
        render::batch(due, self.options, self.is_split)
    }

    /// What had to wait for the last game.
    pub fn finish(self) -> Result<RenderedBatch> {
        let trees = self.trees.into_entries().map(|entry| ReadyGame { entry, plies: None });
        let batch = render::batch(
            self.drawn.into_values().chain(trees).collect(),
            self.options,
            self.is_split,
        )?;
        Ok(RenderedBatch { repeats: self.repeats, ..batch })
    }
}
