//! Writes games out, from the database or straight from files. Batches are rendered on all
//! threads and written in order.

mod batches;
mod book;
mod convert;
mod destination;
mod excerpt;
mod files;
mod game_set;
mod in_order;
mod names;
mod render;
mod thinning;
mod trees;

pub use batches::Batching;
pub use convert::convert;
pub use destination::Destination;
pub use files::{IfExists, save};
pub use game_set::{GameSet, GameSource};
pub use thinning::{SplitPart, Thinning};

use self::in_order::InOrder;
use crate::error::{BadRequest, Error, Result};
use crate::filters::Filters;
use crate::format::write::{Format, Losses, Rows, Style};
use crate::progress::{Observer, Progress};
use crate::query::Order;
use crate::store::Database;

/// How to export.
#[derive(Clone, Debug, Default)]
pub struct ExportOptions {
    /// The format, notation and encoding.
    pub style: Style,
    /// Leave out comments and glyphs. A damaged game keeps its comments, which hold its rest.
    pub no_comments: bool,
    /// Leave out variations.
    pub no_variations: bool,
    /// A comment to put at the ply that matched.
    pub mark: Option<String>,
    /// In a folder, keep the sources' folders and the games' titles, and number no files.
    pub keep_folders: bool,
    /// Start each game at the ply that matched, as a set-up. A sheet always does.
    pub from_match: bool,
    /// Start this many plies before that ply. Any but 0 implies `from_match`.
    pub before: u32,
    /// Write one tree for each start, with the moves and notes of all its games.
    pub merge: bool,
    /// Put a sheet's exercises in a random order, which the seed of `thinning` chooses.
    pub shuffle: bool,
    /// Name a sheet's games only among its solutions.
    pub hide_captions: bool,
    /// The games are a lesson: a sheet prints each even if its diagram repeats, and files are numbered
    /// in their order. The export of a list always is one.
    pub is_lesson: bool,
    /// Add the opening's code and name where the tags lack them.
    pub add_opening: bool,
    /// Which games and positions to leave out.
    pub thinning: Thinning,
    /// In place of one file, write numbered ones of at most this many bytes: `a-00001.pgn`. A game,
    /// or in Parquet a row group, that is larger has a file to itself.
    pub split: Option<u64>,
    /// The order of the games, if they come from a database.
    pub order: Order,
    /// At most this many of those, once repeated starts have been left out.
    pub limit: Option<usize>,
}

/// What an export wrote.
#[derive(Clone, Debug, Default)]
pub struct Exported {
    /// How many games.
    pub games: u64,
    /// How many files they were split into, if they were.
    pub files: u64,
    /// How many games were left out because an earlier one starts from the same position.
    pub repeats: u64,
    /// What the format could not hold.
    pub losses: Losses,
}

impl ExportOptions {
    fn check(&self, filters: &Filters, destination: &Destination<'_>) -> Result<()> {
        if self.keep_folders && !destination.is_folder() {
            return Err(BadRequest::NoFolder.into());
        }
        if self.split.is_some()
            && (!matches!(destination, Destination::File { .. })
                || matches!(self.style.format, Format::Xqf | Format::Html))
        {
            return Err(BadRequest::NoFileToSplit.into());
        }
        let Style { format, rows, .. } = self.style;
        let distinct = self.thinning.distinct && !self.starts_at_match();
        if (Thinning { distinct, ..self.thinning.clone() }).thins_positions()
            && rows != Rows::Positions
        {
            return Err(BadRequest::NoPositionRows.into());
        }
        if (self.shuffle || self.hide_captions)
            && (format != Format::Html || self.shuffle && self.merge)
        {
            return Err(BadRequest::NoSheet.into());
        }
        let Thinning { games, positions, seed, .. } = self.thinning;
        if seed != 0 && games.is_none() && positions.is_none() && !self.shuffle {
            return Err(BadRequest::NothingToDraw.into());
        }
        if self.merge
            && (rows == Rows::Positions || matches!(format, Format::Csv | Format::Parquet))
        {
            return Err(BadRequest::MergeInto(format).into());
        }
        if (self.mark.is_some() || self.from_match || self.before > 0) && !filters.has_moves() {
            return Err(BadRequest::NoPly.into());
        }
        Ok(self.style.check()?)
    }

    fn starts_at_match(&self) -> bool {
        self.from_match || self.before > 0 || self.style.format == Format::Html
    }

    /// Whether only the first game from each position is written. A merged tree takes them all.
    fn has_distinct_starts(&self) -> bool {
        let is_sheet = self.style.format == Format::Html && !self.merge && !self.is_lesson;
        is_sheet || self.thinning.distinct && self.style.rows != Rows::Positions
    }

    fn depends_on_order(&self) -> bool {
        self.thinning.distinct || self.merge || self.shuffle || self.has_distinct_starts()
    }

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
        options.check(filters, &destination)?;
        let is_lesson = options.is_lesson || filters.list.is_some();
        let options = &ExportOptions { is_lesson, ..options.clone() };
        let mut matches = self.search(filters, options.order)?;
        matches.each_folder_of = options.keep_folders.then(|| filters.source.clone());
        let limit = options.limit.filter(|_| !options.has_distinct_starts() && !options.shuffle);
        let total = matches.len().min(limit.unwrap_or(usize::MAX));
        let is_split = destination.is_folder();
        destination.write(options, &|path| self.owns(path), |put| {
            let (mut in_order, mut games) = (InOrder::new(options, is_split), 0);
            let streamed = matches.stream(
                total,
                options.batch(),
                |games| render::start(games, options, is_split),
                |pending| {
                    put(in_order.take(pending)?)?;
                    games = total.min(games + options.batch());
                    observer
                        .report(Progress::Written { games: games as u64, total: total as u64 })?;
                    if in_order.is_full() { Err(Error::Interrupted) } else { Ok(()) }
                },
            );
            match streamed {
                Err(Error::Interrupted) if in_order.is_full() => (),
                streamed => streamed?,
            }
            put(in_order.finish()?)
        })
    }
}
