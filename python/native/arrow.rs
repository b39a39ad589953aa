//! Hands tables to other libraries through Arrow's C stream interface.

use std::sync::Arc;

use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_array::{
    ArrayRef, BooleanArray, Float64Array, Int64Array, RecordBatch, RecordBatchReader, StringArray,
};
use arrow_buffer::{NullBuffer, OffsetBuffer};
use arrow_schema::{ArrowError, SchemaRef};
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use pyo3::types::{PyCapsule, PyIterator};
use qiku::{Column, Table, TableColumn, Values};

/// Some rows, in Arrow's form.
#[pyclass(frozen)]
pub struct TablePart(RecordBatch);

/// Gives a column's memory to an array. `id_offset` is added to ids.
fn array(
    TableColumn { column, values, present }: TableColumn,
    id_offset: i64,
) -> Result<ArrayRef, ArrowError> {
    let nulls = present.map(NullBuffer::from);
    Ok(match values {
        Values::Integers(mut numbers) => {
            if column == Column::Id {
                numbers.iter_mut().for_each(|id| *id += id_offset);
            }
            Arc::new(Int64Array::try_new(numbers.into(), nulls)?)
        }
        Values::Reals(numbers) => Arc::new(Float64Array::try_new(numbers.into(), nulls)?),
        Values::Flags(flags) => Arc::new(BooleanArray::from(flags)),
        Values::Texts { joined, offsets } => {
            i32::try_from(joined.len())
                .map_err(|_| ArrowError::OffsetOverflowError(joined.len()))?;
            let offsets =
                OffsetBuffer::new(offsets.into_iter().map(|offset| offset as i32).collect());
            Arc::new(StringArray::try_new(offsets, joined.into_bytes().into(), nulls)?)
        }
    })
}

impl TablePart {
    pub fn of(table: Table, id_offset: i64) -> qiku::Result<TablePart> {
        let field = |column: TableColumn| {
            let (name, is_optional) = (column.column.to_string(), column.present.is_some());
            Ok((name, array(column, id_offset)?, is_optional))
        };
        let fields: Result<Vec<_>, ArrowError> = table.columns.into_iter().map(field).collect();
        let batch = fields.and_then(RecordBatch::try_from_iter_with_nullable);
        batch.map(TablePart).map_err(|error| qiku::Error::Output(std::io::Error::other(error)))
    }
}

/// Takes the parts from a Python iterator, which shows progress and warns of problems as any other does.
struct Parts {
    schema: SchemaRef,
    parts: Option<Py<PyIterator>>,
}

impl Iterator for Parts {
    type Item = Result<RecordBatch, ArrowError>;

    fn next(&mut self) -> Option<Self::Item> {
        Python::try_attach(|py| {
            let part = self.parts.as_ref()?.bind(py).clone().next()?;
            let batch = part.and_then(|part| Ok(part.cast::<TablePart>()?.get().0.clone()));
            Some(batch.map_err(|error| {
                // The stream can pass on only a text, so Ctrl-C is raised again for the caller.
                if error.is_instance_of::<PyKeyboardInterrupt>(py) {
                    let _ = py
                        .import("_thread")
                        .and_then(|thread| thread.call_method0("interrupt_main"));
                }
                ArrowError::ExternalError(error.to_string().into())
            }))
        })?
    }
}

impl RecordBatchReader for Parts {
    fn schema(&self) -> SchemaRef {
        Arc::clone(&self.schema)
    }
}

/// A reader that stops early must end the job now, and not whenever qiku is next called.
impl Drop for Parts {
    fn drop(&mut self) {
        Python::try_attach(|_| drop(self.parts.take()));
    }
}

/// The capsule that `__arrow_c_stream__` gives. `empty` has the columns of the parts.
#[pyfunction]
pub fn arrow_stream<'py>(
    empty: &TablePart,
    parts: Bound<'py, PyIterator>,
) -> PyResult<Bound<'py, PyCapsule>> {
    let py = parts.py();
    let reader = Parts { schema: empty.0.schema(), parts: Some(parts.unbind()) };
    PyCapsule::new_with_value(
        py,
        FFI_ArrowArrayStream::new(Box::new(reader)),
        c"arrow_array_stream",
    )
}
