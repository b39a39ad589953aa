//! Stands in for `parquet.rs` in a build without the `parquet` feature. No file can be opened.

use std::convert::Infallible;
use std::io::Write;
use std::marker::PhantomData;

use super::rows::TableRow;
use crate::format::loss::WriteError;
use crate::format::style::{Rows, StyleError};

#[derive(Default)]
pub(super) struct Columns {}

pub enum RowGroup {}

pub struct ParquetFile<W>(Infallible, PhantomData<W>);

impl Columns {
    pub fn push(&mut self, _: TableRow<'_>) {}

    pub fn into_row_group(self, _: Rows) -> Result<Option<RowGroup>, WriteError> {
        Ok(None)
    }
}

impl RowGroup {
    pub fn bytes(&self) -> usize {
        match *self {}
    }
}

impl<W: Write + Send> ParquetFile<W> {
    pub fn new(_: W, _: Rows) -> Result<ParquetFile<W>, WriteError> {
        Err(StyleError::NoParquet.into())
    }

    pub fn append(&mut self, rows: RowGroup) -> Result<(), WriteError> {
        match rows {}
    }

    pub fn finish(self) -> Result<(), WriteError> {
        match self.0 {}
    }
}
