//! Stands in for `parquet.rs` in a build without the `parquet` feature. No file can be opened.

use std::convert::Infallible;
use std::io::Write;
use std::marker::PhantomData;

use super::table::Table;
use crate::format::loss::WriteError;
use crate::format::style::{Style, StyleError};

pub enum RowGroup {}

pub struct ParquetFile<W>(Infallible, PhantomData<W>);

impl RowGroup {
    pub fn of(_: &Table) -> Result<Option<RowGroup>, WriteError> {
        Ok(None)
    }
    pub fn bytes(&self) -> usize {
        match *self {}
    }
}

impl<W: Write + Send> ParquetFile<W> {
    pub fn new(_: W, _: &Style) -> Result<ParquetFile<W>, WriteError> {
        Err(StyleError::NoParquet.into())
    }

    pub fn append(&mut self, rows: RowGroup) -> Result<(), WriteError> {
        match rows {}
    }

    pub fn finish(self) -> Result<(), WriteError> {
        match self.0 {}
    }
}
