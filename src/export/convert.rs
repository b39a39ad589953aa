//! Finds and exports games straight from files. They get the ids that a new database would give them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::Encoding;

use super::in_order::InOrder;
use super::{Destination, ExportOptions, Exported, render};
use crate::error::{Error, Result};
use crate::filters::Filters;
use crate::parallel::{self, Stopped};
use crate::progress::Observer;
use crate::query::{Hit, Plan};
use crate::record::Entry;
use crate::source::{self, FilePiece, Input, Inputs, ReadSummary, Shard};

/// Ends a batch early where games are very large.
const MAX_BATCH_BYTES: usize = 8 << 20;

/// Writes the matching games in files, folders and archives, with no database. `encoding`
/// overrides the guess for the input.
pub fn convert(
    paths: &[PathBuf],
    encoding: Option<&'static Encoding>,
    filters: &Filters,
    options: &ExportOptions,
    destination: Destination<'_>,
    observer: &dyn Observer,
) -> Result<(ReadSummary, Exported)> {
    options.check(filters, &destination)?;
    let pieces = Vec::from_iter(paths.iter().cloned().map(FilePiece::from));
    FileSearch::new(&pieces, encoding, filters)?.export(options, destination, observer)
}

/// One pass over some files, for the games that match.
pub(super) struct FileSearch {
    inputs: Vec<Input>,
    plan: Arc<Plan>,
    pub summary: ReadSummary,
    /// The first file or game that could not be read.
    first_failure: Option<Error>,
}

impl FileSearch {
    pub fn new(
        pieces: &[FilePiece],
        encoding: Option<&'static Encoding>,
        filters: &Filters,
    ) -> Result<FileSearch> {
        let plan = Arc::new(Plan::without_database(filters)?);
        let Inputs { mut inputs, unreadable, .. } = Inputs::of_pieces(pieces);
        for input in &mut inputs {
            (input.encoding, input.may_skip_moves) = (encoding, true);
            input.filter = (!filters.is_empty()).then(|| Arc::clone(&plan) as _);
        }
        let (mut summary, mut first_failure) = (ReadSummary::default(), None);
        for (path, cause) in unreadable {
            summary.count_unreadable(&path, &cause);
            first_failure.get_or_insert(Error::File { path, cause });
        }
        Ok(FileSearch { inputs, plan, summary, first_failure })
    }

    /// Has only a shard's chunks parsed, if the files have enough chunks for that to divide them
    /// evenly. Says whether they do.
    pub fn keep_chunks_of(&mut self, shard: Shard) -> bool {
        let has_enough = shard.suits(self.inputs.iter().map(|input| input.size).sum());
        if has_enough {
            self.inputs.iter_mut().for_each(|input| input.shard = Some(shard));
        }
        has_enough
    }

    /// Reads the games in batches. `render` runs on all threads, and `consume` gets its results in order.
    pub fn stream<T: Send>(
        &mut self,
        batch: usize,
        observer: &dyn Observer,
        render: impl Fn(Vec<(Hit, Entry)>) -> Result<T> + Sync,
        mut consume: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let (FileSearch { inputs, plan, summary, first_failure }, render) = (self, &render);
        let mut read = Ok(());
        parallel::in_order(
            rayon::current_num_threads() * 2,
            |queue| {
                let render = |games: Vec<(Hit, Entry)>| queue.push(1, move || render(games));
                let (mut games, mut bytes) = (Vec::new(), 0);
                let judge = |record: &_, source: &str| plan.judge(record, source);
                read = source::read_entries(inputs, judge, summary, observer, |found| {
                    match found {
                        Ok((entry, hit)) if plan.wants_id(entry.id) => {
                            bytes += entry.record.tree.notes().len()
                                + entry.record.tree.main_line().len() * 2;
                            games.push((hit, entry));
                        }
                        Ok(_) => (),
                        Err(failure) => _ = first_failure.get_or_insert(failure),
                    }
                    if games.len() == batch || bytes > MAX_BATCH_BYTES {
                        bytes = 0;
                        render(std::mem::take(&mut games)).map_err(|Stopped| Error::Interrupted)?;
                    }
                    Ok(())
                });
                render(games)
            },
            |rendered| consume(rendered?),
        )?;
        read
    }

    pub fn export(
        mut self,
        options: &ExportOptions,
        destination: Destination<'_>,
        observer: &dyn Observer,
    ) -> Result<(ReadSummary, Exported)> {
        let (is_split, is_stream) =
            (destination.is_folder(), matches!(destination, Destination::Stream(_)));
        let files = self.inputs.iter().flat_map(|input| input.parts.iter().chain([&input.path]));
        let files: Vec<PathBuf> = files.filter(|_| !is_split).cloned().collect();
        let is_input = |path: &Path| files.iter().any(|file| file.as_os_str() == path.as_os_str());

        let exported = destination.write(options, &is_input, |put| {
            let mut in_order = InOrder::new(options, is_split);
            let render = |games| render::start(games, options, is_split);
            self.stream(options.batch(), observer, render, |pending| put(in_order.take(pending)?))?;
            put(in_order.finish()?)?;
            // An empty file must not replace a good one for the sake of a mistyped path.
            if self.summary.games > 0 || is_stream {
                Ok(())
            } else {
                Err(Error::NothingRead(self.first_failure.take().map(Box::new)))
            }
        })?;
        Ok((self.summary, exported))
    }
}
