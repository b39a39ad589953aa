//! Hands a batch of tensors to NumPy.

use numpy::{Element, IntoPyArray};
use pyo3::exceptions::PyAttributeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use qiku::{RowDetails, TensorRow, Tensors, Vocabulary};

use crate::errors::choice;

/// The fields of a batch other than its boards and legal moves. A model uses few of them, so each is
/// made an array when it is first asked for.
#[pyclass(frozen)]
pub struct BatchRows {
    rows: Vec<TensorRow>,
    details: Vec<RowDetails>,
}

impl BatchRows {
    fn values<T>(&self, value: impl Fn(&TensorRow, &RowDetails) -> T) -> Vec<T> {
        self.rows.iter().map(|row| value(row, &self.details[row.details as usize])).collect()
    }

    fn array<'py, T: Element>(
        &self,
        py: Python<'py>,
        value: impl Fn(&TensorRow, &RowDetails) -> T,
    ) -> Bound<'py, PyAny> {
        self.values(value).into_pyarray(py).into_any()
    }

    fn matrix<'py, T: Element, const N: usize>(
        &self,
        py: Python<'py>,
        values: impl Fn(&TensorRow, &RowDetails) -> [T; N],
    ) -> PyResult<Bound<'py, PyAny>> {
        let flat = self.values(values).into_flattened();
        flat.into_pyarray(py).call_method1("reshape", (self.rows.len(), N))
    }
}

#[pymethods]
impl BatchRows {
    fn field<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        Ok(match name {
            "key" => self.array(py, |_, details| details.key),
            "ply" => self.array(py, |row, _| row.ply as i32),
            "move" => self.array(py, |row, _| i64::from(row.played)),
            "turn" => self.array(py, |row, _| row.turn as i8),
            "en_passant" => self.array(py, |row, _| row.en_passant),
            "castling" => self.matrix(py, |row, _| row.castling)?,
            "ratings" => self.matrix(py, |_, details| details.ratings)?,
            "result" => self.array(py, |_, details| details.result),
            "eval" => self.array(py, |_, details| details.after[0]),
            "mate" => self.array(py, |_, details| details.after[1]),
            "clock" => self.array(py, |_, details| details.after[2]),
            "eval_before" => self.array(py, |_, details| details.before[0]),
            "mate_before" => self.array(py, |_, details| details.before[1]),
            "clock_before" => self.array(py, |_, details| details.before[2]),
            _ => return Err(PyAttributeError::new_err(format!("a batch has no field {name:?}"))),
        })
    }
}

/// The arguments of Python's `Batch`. NumPy takes over the memory of the boards and the moves.
pub fn arguments(py: Python<'_>, tensors: Tensors) -> PyResult<Bound<'_, PyDict>> {
    let (Tensors { game, board, rows, details, legal, legal_offsets }, fields) =
        (tensors, PyDict::new(py));
    let shape = (rows.len(), game.ranks(), game.files());
    fields.set_item("game", game.name())?;
    fields.set_item("board", board.into_pyarray(py).call_method1("reshape", shape)?)?;
    if legal_offsets.len() > rows.len() {
        let offsets = Vec::from_iter(legal_offsets.into_iter().map(|offset| offset as i64));
        fields.set_item("legal", legal.into_pyarray(py))?;
        fields.set_item("legal_offsets", offsets.into_pyarray(py))?;
    }
    fields.set_item("_rows", BatchRows { rows, details })?;
    Ok(fields)
}

/// A game's pieces and moves, in the order of their numbers.
#[pyfunction]
pub fn vocabulary(game: &str) -> PyResult<(&'static str, Vec<String>)> {
    let vocabulary = Vocabulary::of(choice("game", game)?);
    Ok((vocabulary.pieces, vocabulary.moves.clone()))
}
