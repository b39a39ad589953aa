//! Cuts a stream of tensors into batches of one size, and shuffles its rows on the way.

use std::num::NonZeroUsize;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::error::Result;
use crate::format::write::{StyleError, Tensors};
use crate::source::Shard;

/// A batch is given room for at most this many rows at first, since a set may have far fewer.
const MAX_RESERVED_ROWS: usize = 1 << 16;

/// How to cut positions into batches.
#[derive(Clone, Copy, Debug)]
pub struct Batching {
    /// The rows of each batch but the last.
    pub size: NonZeroUsize,
    /// List each position's legal moves.
    pub with_legal_moves: bool,
    /// How many rows are held back to be shuffled. With 0 the rows keep their order.
    pub shuffle: usize,
    /// Chooses among the possible orders.
    pub seed: u64,
    /// Which share of the games is read.
    pub shard: Shard,
}

type Consume<'a> = &'a mut dyn FnMut(Tensors) -> Result<()>;

pub(super) struct Batcher {
    batching: Batching,
    /// The batch that is being filled, and the rows that wait to be shuffled. `None` until the
    /// first rows have shown which game it is.
    held: Option<(Tensors, Tensors)>,
    /// How many random numbers have been drawn.
    draws: u64,
}

impl Batcher {
    pub fn new(batching: Batching) -> Batcher {
        Batcher { batching, held: None, draws: 0 }
    }

    pub fn add(&mut self, rows: &Tensors, consume: Consume<'_>) -> Result<()> {
        let (size, mut start) = (self.batching.size.get(), 0);
        while start < rows.rows.len() {
            let (batch, buffer) = self.held.get_or_insert_with(|| {
                (empty_batch(rows, size), Tensors::with_capacity(rows.game, 0, false))
            });
            if batch.game != rows.game {
                return Err(StyleError::MixedGames.into());
            }
            let (target, limit) = if self.batching.shuffle == 0 {
                (batch, size)
            } else {
                (buffer, self.batching.shuffle)
            };
            let end = rows.rows.len().min(start.saturating_add(limit - target.rows.len()));
            target.extend_from(rows, start..end);
            start = end;
            match (target.rows.len() == limit, self.batching.shuffle) {
                (false, _) => (),
                (true, 0) => consume(std::mem::replace(target, empty_batch(rows, size)))?,
                // Half stays, so that rows from the start of a set can meet those from much later.
                (true, _) => self.shuffle_out(limit / 2, consume)?,
            }
        }
        Ok(())
    }

    pub fn finish(mut self, consume: Consume<'_>) -> Result<()> {
        self.shuffle_out(0, consume)?;
        self.held
            .filter(|(batch, _)| !batch.rows.is_empty())
            .map_or(Ok(()), |(batch, _)| consume(batch))
    }

    /// Moves random rows from the buffer into batches, until so many are left.
    fn shuffle_out(&mut self, left: usize, consume: Consume<'_>) -> Result<()> {
        let Some((batch, buffer)) = &mut self.held else { return Ok(()) };
        let (Batching { size, seed, shard, .. }, mut waiting) =
            (self.batching, Vec::from_iter(0..buffer.rows.len()));
        while waiting.len() > left {
            self.draws += 1;
            let random = xxh3_64_with_seed(
                [self.draws, shard.number()].map(u64::to_le_bytes).as_flattened(),
                seed,
            );
            let row = waiting.swap_remove((random % waiting.len() as u64) as usize);
            batch.extend_from(buffer, row..row + 1);
            if batch.rows.len() == size.get() {
                consume(std::mem::replace(batch, empty_batch(buffer, size.get())))?;
            }
        }
        waiting.sort_unstable();
        let room = if left > 0 { buffer.rows.len() } else { 0 };
        let mut rest = Tensors::with_capacity(buffer.game, room, self.batching.with_legal_moves);
        waiting.into_iter().for_each(|row| rest.extend_from(buffer, row..row + 1));
        *buffer = rest;
        Ok(())
    }
}

fn empty_batch(like: &Tensors, size: usize) -> Tensors {
    Tensors::with_capacity(like.game, size.min(MAX_RESERVED_ROWS), like.legal_offsets.len() > 1)
}
