//! Decides when batches are closed, stored and committed, so that the writer is seldom idle.

use std::collections::VecDeque;

use super::batch::{Batch, ClosedBatch};
use super::reindex::Stale;
use crate::error::Result;
use crate::store::{Next, Writer};

/// Each takes some 40 MB while it is built. More than this would only wait for the writer.
const MAX_CLOSED_BATCHES: usize = 4;
/// Rows are written so many at a time, while they are still in the processor's cache.
const ROWS_AT_ONCE: usize = 256;

/// The writer, and all that is on its way there.
pub(super) struct Commits<'a> {
    pub writer: &'a mut Writer,
    pub batch: Batch,
    /// The batches before it that are still to be committed, the oldest first.
    closed: VecDeque<ClosedBatch>,
    has_filled_batch: bool,
    next: Next,
    pub stale: Stale,
}

impl<'a> Commits<'a> {
    pub fn new(writer: &'a mut Writer, stale: Stale) -> Commits<'a> {
        Commits {
            writer,
            batch: Batch::default(),
            closed: VecDeque::new(),
            has_filled_batch: false,
            next: Next::Batches,
            stale,
        }
    }

    pub fn close_full_batch(&mut self) -> Result<()> {
        self.has_filled_batch = true;
        self.closed.push_back(self.batch.close(self.writer)?);
        // Records that have moved must be indexed again in the transaction that moved them.
        if !self.stale.is_empty() {
            self.store_and_reindex()?;
            self.writer.commit()?;
        }
        Ok(())
    }

    /// Stores and commits the oldest of the closed batches, until so many are left.
    pub fn commit_all_but(&mut self, left: usize) -> Result<()> {
        while self.closed.len() > left
            && let Some(batch) = self.closed.pop_front()
        {
            let last_id = batch.last_id;
            batch.store(self.writer)?;
            self.writer.commit_batch(last_id, self.next)?;
        }
        Ok(())
    }

    pub fn write_all(&mut self) -> Result<()> {
        self.commit_all_but(0)?;
        self.batch.rows.write(self.writer)
    }

    /// Keeps the writer busy, and waits for a segment only if too many are being built.
    pub fn write_what_is_ready(&mut self) -> Result<()> {
        let built = self.closed.iter().take_while(|batch| batch.is_built()).count();
        let most = rayon::current_num_threads().div_ceil(2).min(MAX_CLOSED_BATCHES);
        self.commit_all_but(most.min(self.closed.len() - built))?;
        let rows = self.closed.front_mut().map_or(&mut self.batch.rows, |oldest| &mut oldest.rows);
        if rows.len() >= ROWS_AT_ONCE { rows.write(self.writer) } else { Ok(()) }
    }

    /// Stores the closed batches, the last one with the stale records' index and still to be committed.
    fn store_and_reindex(&mut self) -> Result<()> {
        self.commit_all_but(1)?;
        self.closed.drain(..).try_for_each(|batch| batch.store(self.writer))?;
        self.stale.reindex(self.writer)
    }

    /// Stores the last batch. The caller commits.
    pub fn finish(mut self) -> Result<()> {
        self.next = Next::Little;
        self.closed.push_back(self.batch.close(self.writer)?);
        self.store_and_reindex()?;
        // The disk can be busy with it while the copies are grouped.
        if self.has_filled_batch {
            self.writer.commit_batch(self.writer.last_id, self.next)?;
        }
        Ok(())
    }
}
