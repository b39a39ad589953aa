//! Parquet. Each thread encodes and compresses whole row groups; the file only joins them.

use std::io::Write;
use std::sync::Arc;

use bytes::Bytes;
use parquet::basic::{Compression, ZstdLevel};
use parquet::column::writer::{ColumnCloseResult, ColumnWriter, get_column_writer};
use parquet::data_type::ByteArray;
use parquet::errors::Result;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::{SerializedFileWriter, SerializedPageWriter, TrackedWrite};
use parquet::schema::parser::parse_message_type;
use parquet::schema::types::{SchemaDescriptor, Type};

use super::rows::{self, RowValue, TableRow};
use crate::format::loss::WriteError;
use crate::format::style::Rows;

/// Rows that are waiting to be encoded.
#[derive(Default)]
pub(super) struct Columns(Vec<ColumnBuffer>);

/// The cells of one column. Texts are joined, and `numbers` then holds where each ends.
#[derive(Default)]
struct ColumnBuffer {
    numbers: Vec<i64>,
    text: Vec<u8>,
    /// In a column that may lack values, 1 for each row that has one and else 0.
    presence: Vec<i16>,
}

/// Some rows, ready for a file.
pub struct RowGroup(Vec<(Bytes, ColumnCloseResult)>);

/// A Parquet file that is being written.
pub struct ParquetFile<W: Write + Send>(SerializedFileWriter<W>);

fn schema(rows: Rows) -> Result<Arc<Type>> {
    let mut fields = String::new();
    rows::sample(rows, |row| {
        fields.extend(row.iter().map(|(name, cell)| match cell {
            RowValue::Number(_) => format!("required int64 {name};"),
            RowValue::Optional(_) => format!("optional int64 {name};"),
            RowValue::Text(_) => format!("required binary {name} (STRING);"),
            RowValue::Flag(_) => format!("required boolean {name};"),
        }));
    });
    parse_message_type(&format!("message qiku {{ {fields} }}")).map(Arc::new)
}

fn properties() -> Arc<WriterProperties> {
    let mut properties = WriterProperties::builder()
        .set_compression(Compression::ZSTD(ZstdLevel::default()))
        .set_statistics_enabled(EnabledStatistics::Chunk);
    for rarely_repeated in ["fen", "moves", "annotated", "tags"] {
        properties = properties
            .set_column_dictionary_enabled(rarely_repeated.into(), false)
            .set_column_statistics_enabled(rarely_repeated.into(), EnabledStatistics::None);
    }
    Arc::new(properties.build())
}

impl Columns {
    pub fn push(&mut self, row: TableRow<'_>) {
        self.0.resize_with(row.len(), ColumnBuffer::default);
        for (column, &(_, cell)) in self.0.iter_mut().zip(row) {
            let number = match cell {
                RowValue::Number(number) => number,
                RowValue::Optional(number) => {
                    column.presence.push(number.is_some().into());
                    let Some(number) = number else { continue };
                    number
                }
                RowValue::Flag(flag) => flag.into(),
                RowValue::Text(text) => {
                    column.text.extend_from_slice(text.as_bytes());
                    column.text.len() as i64
                }
            };
            column.numbers.push(number);
        }
    }

    pub fn into_row_group(self, rows: Rows) -> Result<Option<RowGroup>, WriteError> {
        if self.0.is_empty() {
            return Ok(None);
        }
        let (schema, properties) = (SchemaDescriptor::new(schema(rows)?), properties());
        let encode = |(column, descriptor): (ColumnBuffer, &Arc<_>)| {
            let mut sink = TrackedWrite::new(Vec::new());
            let pages = Box::new(SerializedPageWriter::new(&mut sink));
            let mut writer =
                get_column_writer(Arc::clone(descriptor), Arc::clone(&properties), pages);
            match &mut writer {
                ColumnWriter::ByteArrayColumnWriter(writer) => {
                    let (text, mut start) = (Bytes::from(column.text), 0);
                    let cell = |&end: &i64| {
                        text.slice(std::mem::replace(&mut start, end as usize)..end as usize).into()
                    };
                    writer.write_batch(
                        &column.numbers.iter().map(cell).collect::<Vec<ByteArray>>(),
                        None,
                        None,
                    )?
                }
                ColumnWriter::BoolColumnWriter(writer) => writer.write_batch(
                    &column.numbers.iter().map(|&flag| flag != 0).collect::<Vec<_>>(),
                    None,
                    None,
                )?,
                ColumnWriter::Int64ColumnWriter(writer) => {
                    let presence =
                        Some(&column.presence[..]).filter(|presence| !presence.is_empty());
                    writer.write_batch(&column.numbers, presence, None)?
                }
                _ => unreachable!("the schema has no other type"),
            };
            let closed = writer.close()?;
            Ok((Bytes::from(sink.into_inner()?), closed))
        };
        let columns = self.0.into_iter().zip(schema.columns()).map(encode);
        Ok(Some(RowGroup(columns.collect::<Result<_>>()?)))
    }
}

impl RowGroup {
    /// Its size in a file.
    pub fn bytes(&self) -> usize {
        self.0.iter().map(|(bytes, _)| bytes.len()).sum()
    }
}

impl<W: Write + Send> ParquetFile<W> {
    pub fn new(out: W, rows: Rows) -> Result<ParquetFile<W>, WriteError> {
        Ok(ParquetFile(SerializedFileWriter::new(out, schema(rows)?, properties())?))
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
