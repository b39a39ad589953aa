//! Hands full batches to a thread that stores and commits them, so that reading goes on while the
//! disk is busy.

use std::sync::Arc;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::{Scope, ScopedJoinHandle};

use super::batch::{Batch, ClosedBatch};
use super::reindex::Stale;
use crate::error::{Error, Result};
use crate::parallel;
use crate::record::GameId;
use crate::record::name::Aliases;
use crate::store::Writer;

/// How many batches may wait beside the one that is being stored. Each takes some 50 MB.
const MAX_WAITING_BATCHES: usize = 2;

/// The writer, and all that is on its way there.
pub(super) struct Commits<'scope, 'a> {
    scope: &'scope Scope<'scope, 'a>,
    writer: &'a Writer,
    aliases: Arc<Aliases>,
    pub batch: Batch,
    last_id: GameId,
    /// While this thread runs, the writer is its alone.
    storing: Option<(SyncSender<ClosedBatch>, ScopedJoinHandle<'scope, Result<()>>)>,
    pub stale: Stale,
}

impl<'scope, 'a> Commits<'scope, 'a> {
    pub fn new(
        scope: &'scope Scope<'scope, 'a>,
        writer: &'a Writer,
        stale: Stale,
    ) -> Result<Commits<'scope, 'a>> {
        let (aliases, batch) = (Arc::new(writer.aliases()?), Batch::default());
        Ok(Commits { scope, writer, aliases, batch, last_id: writer.last_id, storing: None, stale })
    }

    pub fn next_id(&mut self) -> Result<GameId> {
        self.last_id = self.last_id.next().ok_or(Error::OutOfIds)?;
        Ok(self.last_id)
    }

    /// The writer, once every full batch is committed.
    pub fn writer(&mut self) -> Result<&'a Writer> {
        if let Some((batches, thread)) = self.storing.take() {
            drop(batches);
            parallel::finished(thread.join())?;
        }
        Ok(self.writer)
    }

    /// The writer, once it has all the rows so far.
    pub fn writer_with_all_rows(&mut self) -> Result<&'a Writer> {
        let writer = self.writer()?;
        self.batch.write_rows(writer).map(|()| writer)
    }

    fn close_batch(&mut self) -> ClosedBatch {
        self.batch.close(self.last_id, Arc::clone(&self.aliases))
    }

    /// Has the batch committed, and starts the next.
    pub fn commit_batch(&mut self) -> Result<()> {
        if !self.stale.is_empty() {
            return self.store_here()?.commit_up_to(self.last_id);
        }
        let (closed, writer) = (self.close_batch(), self.writer);
        let (batches, _) = self.storing.get_or_insert_with(|| {
            let waiting = (rayon::current_num_threads() / 4).min(MAX_WAITING_BATCHES);
            let (sender, batches) = sync_channel::<ClosedBatch>(waiting);
            let store_all = move || {
                for batch in batches {
                    writer.commit_batch(batch.last_id, || batch.store(writer))?;
                }
                writer.end_batches()
            };
            (sender, self.scope.spawn(store_all))
        });
        // Only a thread that has failed takes no more, and waiting for it gives its error.
        batches.send(closed).or_else(|_| self.writer().map(drop))
    }

    /// Stores the batch in the open transaction. Records that have moved must be indexed again in
    /// the one that moved them.
    fn store_here(&mut self) -> Result<&'a Writer> {
        let (closed, writer) = (self.close_batch(), self.writer()?);
        closed.store(writer)?;
        self.stale.reindex(writer).map(|()| writer)
    }

    /// Stores the last batch, and gives the last id. The caller commits.
    pub fn finish(mut self) -> Result<GameId> {
        if self.storing.is_some() {
            self.commit_batch()?;
            self.writer()?;
        } else {
            self.store_here()?;
        }
        Ok(self.last_id)
    }
}
