//! Writes games out, from the database or straight from files. Batches are rendered on all
//! threads and written in order.

mod convert;
mod destination;
mod render;

pub use convert::convert;
pub use destination::Destination;

use crate::error::{Error, Result};
use crate::format::write::{Format, Losses, Rows, Style};
use crate::progress::{Observer, Progress};
use crate::query::{Filters, Order};
use crate::store::Database;

/// How to export.
#[derive(Clone, Debug, Default)]
pub struct ExportOptions {
    pub style: Style,
    /// Leave out comments and glyphs. A damaged game keeps its comments, which hold its rest.
    pub no_comments: bool,
    pub no_variations: bool,
    /// A comment to put at the ply that matched.
    pub mark: Option<String>,
    pub order: Order,
    pub limit: Option<usize>,
}

/// What an export wrote.
#[derive(Clone, Debug, Default)]
pub struct Exported {
    pub games: u64,
    pub losses: Losses,
}

impl ExportOptions {
    /// How many games one thread renders at a time. In Parquet they are a row group.
    fn batch(&self) -> usize {
        match (self.style.format, self.style.rows) {
            (Format::Parquet, Rows::Games) => 4096,
            (Format::Parquet, Rows::Positions) => 1024,
            _ => 256,
        }
    }
}

impl Database {
    /// Writes the games that match. A file appears only once it is complete.
    pub fn export(
        &self,
        filters: &Filters,
        options: &ExportOptions,
        destination: Destination<'_>,
        observer: &dyn Observer,
    ) -> Result<Exported> {
        options.style.check().map_err(|error| Error::Usage(error.to_string()))?;
        let mut matches = self.search(filters, options.order)?;
        let total = matches.len().min(options.limit.unwrap_or(usize::MAX));
        let is_split = destination.is_folder();
        let mark = options.mark.as_deref().filter(|_| filters.has_moves());
        destination.write(&options.style, &|path| self.owns(path), |put| {
            let render = |games: Vec<(crate::query::Hit, _)>| {
                let marked = games.into_iter().map(|(hit, entry): (_, crate::record::Entry)| {
                    let mark = mark.map(|text| (hit.steps(&entry.record), text));
                    (entry, mark)
                });
                render::batch(marked, options, is_split)
            };
            matches.stream(total, options.batch(), render, |batch| {
                observer.report(Progress::Written { games: put(batch)?, total: total as u64 })
            })
        })
    }
}
