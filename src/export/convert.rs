//! Exports straight from files. Games get the ids that a new database would give them.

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
use crate::source::{self, Inputs, ReadSummary};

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
    let plan = Arc::new(Plan::without_database(filters)?);
    let Inputs { mut inputs, unreadable, .. } = Inputs::find(paths, |_| true);
    for input in &mut inputs {
        (input.encoding, input.may_skip_moves) = (encoding, true);
        input.sieve = (!filters.is_empty()).then(|| Arc::clone(&plan) as _);
    }
    let (mut summary, mut first_failure) = (ReadSummary::default(), None);
    for (path, cause) in unreadable {
        summary.count_unreadable(&path, &cause);
        first_failure.get_or_insert(Error::File { path, cause });
    }
    let (is_split, is_stream) =
        (destination.is_folder(), matches!(destination, Destination::Stream(_)));
    let is_input = |path: &Path| {
        let mut files = inputs.iter().flat_map(|input| input.parts.iter().chain([&input.path]));
        !is_split && files.any(|file| file.as_os_str() == path.as_os_str())
    };

    let exported = destination.write(options, &is_input, |put| {
        let (mut read, mut in_order) = (Ok(()), InOrder::new(options, is_split));
        parallel::in_order(
            rayon::current_num_threads() * 2,
            |queue| {
                let render = |games: Vec<(Hit, Entry)>| {
                    queue.push(1, move || render::start(games, options, is_split))
                };
                let (mut games, mut bytes) = (Vec::new(), 0);
                let judge = |record: &_, source: &str| plan.judge(record, source);
                read = source::read_entries(&inputs, judge, &mut summary, observer, |found| {
                    match found {
                        Ok((entry, hit)) if plan.wants_id(entry.id) => {
                            bytes += entry.record.tree.notes().len()
                                + entry.record.tree.main_line().len() * 2;
                            games.push((hit, entry));
                        }
                        Ok(_) => (),
                        Err(failure) => _ = first_failure.get_or_insert(failure),
                    }
                    if games.len() == options.batch() || bytes > MAX_BATCH_BYTES {
                        bytes = 0;
                        render(std::mem::take(&mut games)).map_err(|Stopped| Error::Interrupted)?;
                    }
                    Ok(())
                });
                render(games)
            },
            |pending| put(in_order.take(pending?)?),
        )?;
        put(in_order.finish()?)?;
        // An empty file must not replace a good one for the sake of a mistyped path.
        read.and(if summary.games > 0 || is_stream {
            Ok(())
        } else {
            Err(Error::NothingRead(first_failure.map(Box::new)))
        })
    })?;
    Ok((summary, exported))
}
