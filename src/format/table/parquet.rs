//! Reads the rows of a Parquet file of games, a page at a time.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, ErrorKind};

use parquet::basic::{ConvertedType, LogicalType, TimeUnit};
use parquet::errors::ParquetError;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field;
use parquet::record::reader::RowIter;
use parquet::schema::types::Type;

use super::Header;
use crate::format::bundle::{Bundle, BundleKind, Bundler};
use crate::parallel;

/// The rows of a Parquet file.
pub(crate) struct ParquetRows {
    rows: RowIter<'static>,
    header: Header,
    /// The type of each column, where it says more than its values do.
    types: Vec<Option<LogicalType>>,
    /// How many rows have been read, and how many there are.
    read: u64,
    total: u64,
}

/// Calls the Parquet library, which panics on some corrupt files and on types that it lacks.
fn guarded<T>(call: impl FnOnce() -> Result<T, ParquetError>) -> io::Result<T> {
    match parallel::catch_expected_panic(call) {
        Ok(Ok(value)) => Ok(value),
        Ok(Err(error @ ParquetError::NYI(_))) => Err(io::Error::new(ErrorKind::Unsupported, error)),
        // That is how it names a compression, such as Brotli, that it was built without.
        Ok(Err(error)) if error.to_string().contains("Disabled feature") => {
            Err(io::Error::new(ErrorKind::Unsupported, error))
        }
        Ok(Err(error)) => Err(io::Error::new(ErrorKind::InvalidData, error)),
        Err(_) => Err(ErrorKind::InvalidData.into()),
    }
}

/// A cell as its tag would have it: a date as `2024.03.02`, and a time as `18:05:00`.
fn cell_text<'a>(cell: &'a Field, logical: Option<&LogicalType>) -> Cow<'a, str> {
    let whole_seconds =
        |time: Field| time.to_string().split('.').next().unwrap_or_default().to_owned();
    match (cell, logical) {
        (Field::Null, _) => Cow::default(),
        (Field::Str(text), _) => text.into(),
        (Field::Bytes(bytes), _) => String::from_utf8_lossy(bytes.data()),
        // pandas makes a column of ratings floating-point as soon as one is missing.
        (Field::Double(number), _) if number.is_nan() => Cow::default(),
        (Field::Double(number), _) => number.to_string().into(),
        (Field::Float(number), _) if number.is_nan() => Cow::default(),
        (Field::Float(number), _) => number.to_string().into(),
        (Field::Date(_), _) => cell.to_string().replace('-', ".").into(),
        (
            Field::TimeMillis(_)
            | Field::TimeMicros(_)
            | Field::TimestampMillis(_)
            | Field::TimestampMicros(_),
            _,
        ) => whole_seconds(cell.clone()).into(),
        // The library gives nanoseconds as plain numbers.
        (&Field::Long(time), Some(LogicalType::Timestamp(kind)))
            if kind.unit == TimeUnit::NANOS =>
        {
            whole_seconds(Field::TimestampMicros(time / 1000)).into()
        }
        (&Field::Long(time), Some(LogicalType::Time(kind))) if kind.unit == TimeUnit::NANOS => {
            whole_seconds(Field::TimeMicros(time / 1000)).into()
        }
        _ => cell.to_string().into(),
    }
}

impl ParquetRows {
    /// `None` if the table has no `movetext` column.
    pub fn open(file: File) -> io::Result<Option<ParquetRows>> {
        let reader = guarded(|| SerializedFileReader::new(file))?;
        let metadata = reader.metadata().file_metadata();
        let (schema, total) = (metadata.schema(), metadata.num_rows().max(1) as u64);
        // The library cannot give a duration, and would fail at every row that has one.
        let mut columns = schema.get_fields().to_vec();
        columns
            .retain(|column| column.get_basic_info().converted_type() != ConvertedType::INTERVAL);
        let Some(header) = Header::of(columns.iter().map(|column| column.name())) else {
            return Ok(None);
        };
        let types = columns
            .iter()
            .map(|column| column.get_basic_info().logical_type_ref().cloned())
            .collect();
        let read =
            guarded(|| Type::group_type_builder(schema.name()).with_fields(columns).build())?;
        let rows = guarded(|| RowIter::from_file_into(Box::new(reader)).project(Some(read)))?;
        Ok(Some(ParquetRows { rows, header, types, read: 0, total }))
    }
}

impl Bundler for ParquetRows {
    fn kind(&self) -> BundleKind {
        BundleKind::Table("parquet")
    }

    fn share_read(&self) -> Option<f64> {
        Some(self.read as f64 / self.total as f64)
    }

    fn add_next(&mut self, bundle: &mut Bundle) -> io::Result<bool> {
        let Some(row) = guarded(|| self.rows.next().transpose())? else { return Ok(false) };
        self.read += 1;
        let cells = row.get_column_iter().zip(&self.types);
        let pgn = self
            .header
            .row_as_pgn(cells.map(|((_, cell), logical)| cell_text(cell, logical.as_ref())));
        bundle.add_game(self.read.try_into().ok(), [pgn.as_bytes(), b"UTF-8"]);
        Ok(true)
    }
}
