//! A set of games as Python describes it, and the jobs that read it.

use std::ffi::OsString;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use qiku::{
    Batching, Database, Destination, ExportOptions, Field, FilePiece, Filters, Format, GameSource,
    Observer, Order, Shard, SplitPart,
};
use serde_json::{Value, json};

use crate::arrow::TablePart;
use crate::errors::{bad_request, choice, raised};
use crate::job::{Item, Job, Worker, outcome};

/// A path, with the bytes of it that are read if not all are.
type Piece = (PathBuf, Option<(u64, u64)>);

/// Finds the filters with these Python names, such as `min_elo` and `from_`.
pub fn fields(named: Vec<(String, String)>) -> PyResult<Vec<(Field, String)>> {
    let field =
        |(name, text): (String, String)| match name.trim_end_matches('_').replace('_', "-").parse()
        {
            Ok(field) => Ok((field, text)),
            Err(_) => Err(PyTypeError::new_err(format!("there is no filter called {name:?}"))),
        };
    let mut fields = named.into_iter().map(field).collect::<PyResult<Vec<_>>>()?;
    // The game decides what the letters of a pattern mean.
    fields.sort_by_key(|&(field, _)| field != Field::Game);
    Ok(fields)
}

pub fn filters(named: Vec<(String, String)>) -> PyResult<Filters> {
    fields(named)?
        .iter()
        .try_fold(Filters::default(), |all, (field, text)| all.with(*field, text))
        .map_err(raised)
}

/// The fields of Python's `_Source`.
#[derive(FromPyObject)]
struct Source {
    pieces: Vec<Piece>,
    encoding: Option<String>,
    database: Option<PathBuf>,
    filters: Vec<(String, String)>,
    sort: String,
    reverse: bool,
    limit: Option<usize>,
    /// The share, the seed and the side of each split.
    splits: Vec<(f64, u64, usize)>,
}

/// A set of games that has not been read.
#[pyclass(frozen, from_py_object)]
#[derive(Clone)]
pub struct GameSet {
    pieces: Vec<FilePiece>,
    encoding: Option<String>,
    database: Option<PathBuf>,
    filters: Filters,
    options: ExportOptions,
    /// The set whose positions are left out.
    excluded: Option<Arc<GameSet>>,
    words: Vec<OsString>,
}

/// Passes on what an export writes.
struct Lines<'a>(&'a Worker);

impl Write for Lines<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.send(Item::Bytes(bytes.to_vec())).map(|()| bytes.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl GameSet {
    fn open(&self, observer: &dyn Observer) -> qiku::Result<qiku::GameSet> {
        let source = match &self.database {
            Some(path) => GameSource::Database(Database::open_observed(path, observer)?),
            None => {
                let encoding = self
                    .encoding
                    .as_deref()
                    .and_then(|label| qiku::format::parse_label(label).ok());
                GameSource::Files(self.pieces.clone(), encoding)
            }
        };
        let mut set = qiku::GameSet::new(source, self.filters.clone())?;
        set.options = self.options.clone();
        Ok(set)
    }

    fn start(
        &self,
        work: impl FnOnce(qiku::GameSet, &Worker) -> qiku::Result<Value> + Send + 'static,
    ) -> PyResult<Job> {
        let this = self.clone();
        Job::start(move |worker| {
            let mut set = this.open(worker)?;
            if let Some(other) = &this.excluded {
                let shared = set.shared_positions(&other.open(worker)?, worker)?;
                set.options.thinning.excluded = Some(Arc::new(shared));
            }
            work(set, worker)
        })
    }
}

#[pymethods]
impl GameSet {
    /// `words` are options of `qiku export`.
    #[new]
    fn new(source: Source, words: Vec<OsString>, excluded: Option<GameSet>) -> PyResult<GameSet> {
        let Source { pieces, encoding, database, limit, reverse, .. } = source;
        if let Some(label) = &encoding {
            qiku::format::parse_label(label)
                .map_err(|fault| bad_request(format!("{label}: {fault}")))?;
        }
        let (mut options, _) = qiku::read_export_options(&words).map_err(bad_request)?;
        (options.order, options.limit) =
            (Order { by: choice("sort", &source.sort)?, reverse }, limit);
        let split = |part: SplitPart, &(share, seed, side): &(f64, u64, usize)| {
            part.split(share, seed)[side % 2].clone()
        };
        options.thinning.part = source.splits.iter().fold(SplitPart::default(), split);
        let piece =
            |(path, bytes): Piece| FilePiece { path, bytes: bytes.map(|(start, end)| start..end) };
        let (pieces, excluded) = (pieces.into_iter().map(piece).collect(), excluded.map(Arc::new));
        Ok(GameSet {
            pieces,
            encoding,
            database,
            filters: filters(source.filters)?,
            options,
            excluded,
            words,
        })
    }

    /// Finds what is wrong with the filters and the options, without reading any game.
    fn check(&self) -> PyResult<Job> {
        let this = self.clone();
        Job::start(move |worker| {
            this.open(worker)?.check().map(|()| outcome(Value::Null, &Default::default()))
        })
    }

    fn count(&self) -> PyResult<Job> {
        self.start(|set, worker| {
            set.count(worker).map(|(read, count)| outcome(json!(count), &read))
        })
    }

    /// Gives the bytes of JSON Lines.
    fn lines(&self) -> PyResult<Job> {
        self.start(|mut set, worker| {
            set.options.style.format = Format::Jsonl;
            let (read, _) = set.export(Destination::Stream(&mut Lines(worker)), worker)?;
            Ok(outcome(Value::Null, &read))
        })
    }

    fn export(&self) -> PyResult<Job> {
        let words = self.words.clone();
        self.start(move |set, worker| {
            let Ok((_, Some(destination))) = qiku::read_export_options(&words) else {
                return Err(qiku::Error::Output(io::ErrorKind::InvalidFilename.into()));
            };
            let (read, exported) = set.export(destination, worker)?;
            let losses = exported
                .losses
                .iter()
                .map(|(loss, affected)| (loss.to_string(), affected.games, affected.first));
            Ok(outcome(json!({ "games": exported.games, "losses": Vec::from_iter(losses) }), &read))
        })
    }

    /// A table with the right columns and no rows.
    fn empty_table(&self) -> PyResult<TablePart> {
        TablePart::of(qiku::Table::new(self.options.style.table_columns()), 0).map_err(raised)
    }

    /// The name of each column, and its type as Spark's SQL has it.
    fn columns(&self) -> Vec<(String, &'static str)> {
        let sql = |column: &qiku::Column| match column.value_type() {
            qiku::ColumnType::Integer | qiku::ColumnType::OptionalInteger => "bigint",
            qiku::ColumnType::OptionalReal => "double",
            qiku::ColumnType::Text => "string",
            qiku::ColumnType::Flag => "boolean",
        };
        self.options
            .style
            .table_columns()
            .iter()
            .map(|column| (column.to_string(), sql(column)))
            .collect()
    }

    /// Gives parts of the table. `id_offset` is added to every id.
    fn tables(&self, id_offset: i64) -> PyResult<Job> {
        self.start(move |set, worker| {
            let read = set.tables(worker, |table| {
                worker.send(Item::Table(TablePart::of(table, id_offset)?))
            })?;
            Ok(outcome(Value::Null, &read))
        })
    }

    fn batches(
        &self,
        size: usize,
        legal: bool,
        shuffle: usize,
        seed: u64,
        shard: (u64, u64),
    ) -> PyResult<Job> {
        let size = NonZeroUsize::new(size).ok_or_else(|| bad_request("size must be at least 1"))?;
        let shard = Shard::new(shard.0, shard.1).ok_or_else(|| {
            bad_request("shard is (number, count), with number from 0 to count - 1")
        })?;
        let batching = Batching { size, with_legal_moves: legal, shuffle, seed, shard };
        self.start(move |set, worker| {
            let send = |tensors| worker.send(Item::Batch(tensors));
            Ok(outcome(Value::Null, &set.batches(batching, worker, send)?))
        })
    }
}

/// Divides files into groups of about `size`, such as `32MB`.
#[pyfunction]
pub fn divide(py: Python<'_>, paths: Vec<PathBuf>, size: &str) -> PyResult<Vec<Vec<Piece>>> {
    let bytes = size
        .parse::<bytesize::ByteSize>()
        .ok()
        .map(|size| size.as_u64())
        .filter(|&bytes| bytes > 0);
    let bytes =
        bytes.ok_or_else(|| bad_request(format!("{size:?} is not a size such as 128MB")))?;
    let piece = |piece: FilePiece| (piece.path, piece.bytes.map(|bytes| (bytes.start, bytes.end)));
    let groups = py.detach(|| qiku::divide(&paths, bytes)).map_err(raised)?;
    Ok(groups.into_iter().map(|group| group.into_iter().map(piece).collect()).collect())
}
