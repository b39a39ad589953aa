//! A set of games from files or from a database, given to a program as tables or tensors.

use encoding_rs::Encoding;
use foldhash::HashSet;

use super::batches::{Batcher, Batching};
use super::convert::FileSearch;
use super::render::{self, ReadyGame};
use super::thinning::position_hashes;
use super::{Destination, ExportOptions, Exported};
use crate::error::Result;
use crate::filters::Filters;
use crate::format::write::{Format, Losses, Rows, Style, StyleError, Table, Tensors};
use crate::progress::{Observer, Progress};
use crate::query::{Hit, Plan};
use crate::record::Entry;
use crate::source::{FilePiece, ReadSummary, Shard};
use crate::store::Database;

/// Where a set's games are.
pub enum GameSource {
    /// In files, folders and archives, with the encoding that overrides the guess.
    Files(Vec<FilePiece>, Option<&'static Encoding>),
    /// In a database.
    Database(Database),
}

/// The games that match some filters. Each method reads them anew, on all threads and in bounded
/// memory, and gives an account of the files that it read.
///
/// ```
/// use qiku::{Cell, Column, GameSet, GameSource, Rows};
///
/// let mut set = GameSet::new(GameSource::Files(vec!["sample_data/chess".into()], None), Default::default())?;
/// (set.options.style.rows, set.options.style.columns) = (Rows::Positions, vec![Column::Ply, Column::Move]);
/// let mut tables = Vec::new();
/// set.tables(&(), |table| Ok(tables.push(table)))?;
/// assert_eq!(tables[0].row(1).next(), Some((Column::Ply, Cell::Integer(1))));
/// # Ok::<(), qiku::Error>(())
/// ```
pub struct GameSet {
    source: GameSource,
    filters: Filters,
    /// The rows, the columns and the notation, and what is left out, as for an export. What orders
    /// or merges games across the whole of an export, such as `merge`, applies only to that.
    pub options: ExportOptions,
}

impl GameSet {
    /// Fails if the games are in files and a filter needs a database, or makes no sense.
    pub fn new(source: GameSource, filters: Filters) -> Result<GameSet> {
        match &source {
            GameSource::Files(..) => drop(Plan::without_database(&filters)?),
            GameSource::Database(database) => {
                drop(database.read(|snapshot| Plan::new(&filters, &snapshot))?)
            }
        }
        Ok(GameSet { source, filters, options: ExportOptions::default() })
    }

    /// Writes the games, as [`Database::export`] and [`convert`](super::convert()) do.
    pub fn export(
        &self,
        destination: Destination<'_>,
        observer: &dyn Observer,
    ) -> Result<(ReadSummary, Exported)> {
        match &self.source {
            GameSource::Files(pieces, encoding) => {
                self.options.check(&self.filters, &destination)?;
                FileSearch::new(pieces, *encoding, &self.filters)?.export(
                    &self.options,
                    destination,
                    observer,
                )
            }
            GameSource::Database(database) => Ok((
                ReadSummary::default(),
                database.export(&self.filters, &self.options, destination, observer)?,
            )),
        }
    }

    /// How many games there are.
    pub fn count(&self, observer: &dyn Observer) -> Result<(ReadSummary, usize)> {
        if let GameSource::Database(database) = &self.source
            && self.options.thinning == Default::default()
        {
            let count =
                database.count(&self.filters)?.min(self.options.limit.unwrap_or(usize::MAX));
            return Ok((ReadSummary::default(), count));
        }
        let mut count = 0;
        let add = |games| {
            count += games;
            Ok(())
        };
        let summary =
            self.stream(&self.options, Shard::WHOLE, observer, |games| Ok(games.len()), add)?;
        Ok((summary, count))
    }

    /// The options for rows of some kind, if they go together.
    fn row_options(&self, rows: Rows) -> Result<ExportOptions> {
        let style = Style { format: Format::Jsonl, rows, ..self.options.style.clone() };
        let options = ExportOptions { style, ..self.options.clone() };
        options.check(&self.filters, &Destination::Stream(&mut std::io::sink())).map(|()| options)
    }

    /// Fails if [`GameSet::tables`] would, because of its options.
    pub fn check(&self) -> Result<()> {
        self.row_options(self.options.style.rows).map(drop)
    }

    /// Gives the rows in order, those of a few hundred games at a time.
    pub fn tables(
        &self,
        observer: &dyn Observer,
        mut consume: impl FnMut(Table) -> Result<()>,
    ) -> Result<ReadSummary> {
        let options = self.row_options(self.options.style.rows)?;
        let render = |games: Vec<ReadyGame>| {
            let mut table = Table::new(options.style.table_columns());
            for game in &games {
                table.add(&game.entry, &options.style, game.kept(), &mut Losses::default());
            }
            Ok(table)
        };
        let consume = |table: Table| if table.is_empty() { Ok(()) } else { consume(table) };
        self.stream(&options, Shard::WHOLE, observer, render, consume)
    }

    /// Gives the positions in batches. All the games must be xiangqi, or all chess.
    pub fn batches(
        &self,
        batching: Batching,
        observer: &dyn Observer,
        mut consume: impl FnMut(Tensors) -> Result<()>,
    ) -> Result<ReadSummary> {
        let render = |games: Vec<ReadyGame>| {
            let Some(kind) = games.first().map(|game| game.entry.record.game()) else {
                return Ok(None);
            };
            let rows = games.iter().map(|game| game.entry.record.tree.main_line().len()).sum();
            let mut tensors = Tensors::with_capacity(kind, rows, batching.with_legal_moves);
            for game in &games {
                if game.entry.record.game() != kind {
                    return Err(StyleError::MixedGames.into());
                }
                tensors.add(&game.entry, game.kept(), batching.with_legal_moves);
            }
            Ok(Some(tensors))
        };
        let (options, mut batcher) = (self.row_options(Rows::Positions)?, Batcher::new(batching));
        let summary = self.stream(&options, batching.shard, observer, render, |tensors| {
            tensors.map_or(Ok(()), |tensors| batcher.add(&tensors, &mut consume))
        })?;
        batcher.finish(&mut consume).map(|()| summary)
    }

    /// The positions of this set that another has too, for [`Thinning::excluded`](super::Thinning::excluded).
    /// It takes 10 to 20 bytes of memory for each position of this set, and none for the other's.
    pub fn shared_positions(
        &self,
        other: &GameSet,
        observer: &dyn Observer,
    ) -> Result<HashSet<u64>> {
        let hashes = |games: Vec<ReadyGame>| {
            Vec::from_iter(games.iter().flat_map(|game| position_hashes(&game.entry.record)))
        };
        let (mut own, mut shared) = (HashSet::default(), HashSet::default());
        let add_own = |found| {
            own.extend(found);
            Ok(())
        };
        self.stream(&self.options, Shard::WHOLE, observer, |games| Ok(hashes(games)), add_own)?;
        let among_own =
            |games| Ok(Vec::from_iter(hashes(games).into_iter().filter(|hash| own.contains(hash))));
        other.stream(&other.options, Shard::WHOLE, observer, among_own, |found| {
            shared.extend(found);
            Ok(())
        })?;
        Ok(shared)
    }

    /// `render` runs on all threads, and `consume` gets its results in order. Which positions are
    /// distinct can be told only in order, so with that option both run on this thread.
    fn stream<T: Send>(
        &self,
        options: &ExportOptions,
        mut shard: Shard,
        observer: &dyn Observer,
        render: impl Fn(Vec<ReadyGame>) -> Result<T> + Sync,
        mut consume: impl FnMut(T) -> Result<()>,
    ) -> Result<ReadSummary> {
        /// A batch that has been rendered, or that waits for its turn.
        enum Batch<T> {
            Rendered(T),
            Waiting(Vec<ReadyGame>),
        }

        let mut files = None;
        if let GameSource::Files(pieces, encoding) = &self.source {
            let search = files.insert(FileSearch::new(pieces, *encoding, &self.filters)?);
            // A filter on ids needs the games of every earlier chunk to be counted.
            if self.filters.id.is_none()
                && self.filters.not.iter().all(|not| not.id.is_none())
                && search.keep_chunks_of(shard)
            {
                shard = Shard::WHOLE;
            }
        }
        let prepare = |mut games: Vec<(Hit, Entry)>| {
            games.retain(|(_, entry)| shard.has(entry.id.0.into()));
            let games = render::prepare(games, options);
            if options.thinning.distinct {
                Ok(Batch::Waiting(games))
            } else {
                render(games).map(Batch::Rendered)
            }
        };
        let mut seen = HashSet::default();
        let mut finish = |batch| match batch {
            Batch::Rendered(rendered) => consume(rendered),
            Batch::Waiting(mut games) => {
                games
                    .iter_mut()
                    .flat_map(|game| &mut game.plies)
                    .for_each(|plies| plies.drop_seen(&mut seen));
                consume(render(games)?)
            }
        };
        if let GameSource::Database(database) = &self.source {
            let mut matches = database.search(&self.filters, options.order)?;
            let (total, mut games) = (matches.len().min(options.limit.unwrap_or(usize::MAX)), 0);
            matches.stream(total, options.batch(), prepare, |batch| {
                games = total.min(games + options.batch());
                finish(batch)?;
                observer.report(Progress::Written { games: games as u64, total: total as u64 })
            })?;
        } else if let Some(search) = &mut files {
            search.stream(options.batch(), observer, prepare, finish)?;
        }
        Ok(files.map(|search| search.summary).unwrap_or_default())
    }
}
