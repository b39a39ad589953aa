//! Writes a table as Parquet. Each thread compresses whole row groups, and the file only joins them.
//! The library writes the headers of pages and the footer, and `parquet_pages.rs` their contents.

use std::io::Write;
use std::sync::Arc;

use bytes::Bytes;
use parquet::basic::{Compression, Encoding, ZstdLevel};
use parquet::column::page::{CompressedPage, Page, PageWriter};
use parquet::column::writer::ColumnCloseResult;
use parquet::errors::Result;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::statistics::Statistics;
use parquet::file::writer::{SerializedFileWriter, SerializedPageWriter, TrackedWrite};
use parquet::schema::parser::parse_message_type;
use parquet::schema::types::{ColumnDescPtr, SchemaDescriptor, Type};

use super::column::{Column, ColumnType};
use super::parquet_pages::{self, PageKind};
use super::table::{Table, TableColumn, Values};
use crate::format::loss::WriteError;
use crate::format::style::Style;
const ZSTD_LEVEL: i32 = 1;

/// Some rows, ready for a file.
pub struct RowGroup(Vec<(Bytes, ColumnCloseResult)>);

/// A Parquet file that is being written.
pub struct ParquetFile<W: Write + Send>(SerializedFileWriter<W>);

fn schema(columns: impl Iterator<Item = Column>) -> Result<Arc<Type>> {
    let field = |name: Column| match name.value_type() {
        ColumnType::Integer => format!("required int64 {name};"),
        ColumnType::OptionalInteger => format!("optional int64 {name};"),
        ColumnType::OptionalReal => format!("optional double {name};"),
        ColumnType::Text => format!("required binary {name} (STRING);"),
        ColumnType::Flag => format!("required boolean {name};"),
    };
    parse_message_type(&format!("message qiku {{ {} }}", columns.map(field).collect::<String>()))
        .map(Arc::new)
}

/// The least and the greatest of a column of whole numbers, by which readers skip row groups.
fn statistics(column: &TableColumn) -> Option<Statistics> {
    let Values::Integers(numbers) = &column.values else { return None };
    if column.present.as_ref().is_some_and(|present| !present.contains(&true)) {
        return None;
    }
    let is_present =
        |&(row, _): &(usize, &i64)| column.present.as_ref().is_none_or(|present| present[row]);
    let known = numbers.iter().enumerate().filter(is_present);
    let (least, greatest) = known.fold((i64::MAX, i64::MIN), |(least, greatest), (_, &number)| {
        (least.min(number), greatest.max(number))
    });
    Some(Statistics::int64(
        Some(least),
        Some(greatest),
        None,
        column.present.is_none().then_some(0),
        false,
    ))
}

fn page(kind: PageKind, num_values: u32, buf: Bytes) -> Page {
    let encoding = match kind {
        PageKind::Dictionary => {
            return Page::DictionaryPage {
                buf,
                num_values,
                encoding: Encoding::PLAIN,
                is_sorted: false,
            };
        }
        PageKind::Plain => Encoding::PLAIN,
        PageKind::Places => Encoding::RLE_DICTIONARY,
    };
    let levels = Encoding::RLE;
    Page::DataPage {
        buf,
        num_values,
        encoding,
        def_level_encoding: levels,
        rep_level_encoding: levels,
        statistics: None,
    }
}

fn encode(
    table: &Table,
    column: &TableColumn,
    descriptor: &ColumnDescPtr,
    zstd: &mut zstd::bulk::Compressor<'_>,
) -> Result<(Bytes, ColumnCloseResult)> {
    let (mut sink, rows) = (TrackedWrite::new(Vec::new()), table.len());
    let (mut pages, mut uncompressed, mut dictionary_bytes) =
        (SerializedPageWriter::new(&mut sink), 0, None);
    parquet_pages::each(
        column,
        rows,
        table.rows_of_games.as_deref(),
        &mut |kind, values, plain| {
            let page = page(kind, values as u32, zstd.compress(plain)?.into());
            let written = pages.write_page(CompressedPage::new(page, plain.len()))?;
            uncompressed += written.uncompressed_size;
            if let PageKind::Dictionary = kind {
                dictionary_bytes = Some(written.bytes_written as i64);
            }
            Result::<()>::Ok(())
        },
    )?;
    pages.close()?;
    let mut encodings = vec![Encoding::PLAIN, Encoding::RLE];
    encodings.extend(dictionary_bytes.map(|_| Encoding::RLE_DICTIONARY));
    let bytes = Bytes::from(sink.into_inner()?);
    let mut metadata = ColumnChunkMetaData::builder(Arc::clone(descriptor))
        .set_compression(Compression::ZSTD(ZstdLevel::try_new(ZSTD_LEVEL)?))
        .set_encodings(encodings)
        .set_num_values(rows as i64)
        .set_total_compressed_size(bytes.len() as i64)
        .set_total_uncompressed_size(uncompressed as i64)
        .set_dictionary_page_offset(dictionary_bytes.map(|_| 0))
        .set_data_page_offset(dictionary_bytes.unwrap_or(0));
    if let Some(statistics) = statistics(column) {
        metadata = metadata.set_statistics(statistics);
    }
    let closed = ColumnCloseResult {
        bytes_written: bytes.len() as u64,
        rows_written: rows as u64,
        metadata: metadata.build()?,
        bloom_filter: None,
        column_index: None,
        offset_index: None,
    };
    Ok((bytes, closed))
}

impl RowGroup {
    /// `None` if the table has no rows.
    pub fn of(table: &Table) -> Result<Option<RowGroup>, WriteError> {
        if table.is_empty() {
            return Ok(None);
        }
        let schema =
            SchemaDescriptor::new(schema(table.columns.iter().map(|column| column.column))?);
        let mut zstd =
            zstd::bulk::Compressor::new(ZSTD_LEVEL).map_err(parquet::errors::ParquetError::from)?;
        let columns = table.columns.iter().zip(schema.columns());
        let columns =
            columns.map(|(column, descriptor)| encode(table, column, descriptor, &mut zstd));
        Ok(Some(RowGroup(columns.collect::<Result<_>>()?)))
    }

    /// Its size in a file.
    pub fn bytes(&self) -> usize {
        self.0.iter().map(|(bytes, _)| bytes.len()).sum()
    }
}

impl<W: Write + Send> ParquetFile<W> {
    pub fn new(out: W, style: &Style) -> Result<ParquetFile<W>, WriteError> {
        let schema = schema(style.table_columns().iter().copied())?;
        Ok(ParquetFile(SerializedFileWriter::new(out, schema, Arc::default())?))
    }

    pub fn append(&mut self, rows: RowGroup) -> Result<(), WriteError> {
        let mut group = self.0.next_row_group()?;
        for (bytes, closed) in rows.0 {
            group.append_column(&bytes, closed)?;
        }
        group.close()?;
        Ok(())
    }

    pub fn finish(self) -> Result<(), WriteError> {
        self.0.close()?;
        Ok(())
    }
}
