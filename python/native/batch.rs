//! Hands a batch of tensors to NumPy.

use numpy::IntoPyArray;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use qiku::rules::Game;
use qiku::{TensorRow, Tensors, Vocabulary};

use crate::errors::choice;

/// A batch with one flat array for each field. It is made on the job's thread, and NumPy then takes
/// over its memory.
pub struct Arrays {
    game: Game,
    board: Vec<i8>,
    key: Vec<u64>,
    ply: Vec<i32>,
    played: Vec<i64>,
    turn: Vec<i8>,
    en_passant: Vec<i8>,
    castling: Vec<bool>,
    ratings: Vec<f32>,
    numbers: [(&'static str, Vec<f32>); 7],
    legal: Vec<u16>,
    legal_offsets: Vec<i64>,
}

fn column<T>(rows: &[TensorRow], value: impl Fn(&TensorRow) -> T) -> Vec<T> {
    rows.iter().map(value).collect()
}

impl Arrays {
    pub fn of(Tensors { game, board, rows, legal, legal_offsets }: Tensors) -> Arrays {
        Arrays {
            game,
            board,
            key: column(&rows, |row| row.key),
            ply: column(&rows, |row| row.ply as i32),
            played: column(&rows, |row| row.played.into()),
            turn: column(&rows, |row| row.turn as i8),
            en_passant: column(&rows, |row| row.en_passant),
            castling: column(&rows, |row| row.castling).into_flattened(),
            ratings: column(&rows, |row| row.ratings).into_flattened(),
            numbers: [
                ("result", column(&rows, |row| row.result)),
                ("eval", column(&rows, |row| row.after[0])),
                ("mate", column(&rows, |row| row.after[1])),
                ("clock", column(&rows, |row| row.after[2])),
                ("eval_before", column(&rows, |row| row.before[0])),
                ("mate_before", column(&rows, |row| row.before[1])),
                ("clock_before", column(&rows, |row| row.before[2])),
            ],
            legal,
            legal_offsets: legal_offsets.into_iter().map(|offset| offset as i64).collect(),
        }
    }

    /// The arguments of Python's `Batch`.
    pub fn into_dict(self, py: Python<'_>) -> PyResult<Bound<'_, PyDict>> {
        let (fields, rows) = (PyDict::new(py), self.key.len());
        let board_shape = (rows, self.game.ranks(), self.game.files());
        fields.set_item("game", self.game.name())?;
        fields
            .set_item("board", self.board.into_pyarray(py).call_method1("reshape", board_shape)?)?;
        fields.set_item("key", self.key.into_pyarray(py))?;
        fields.set_item("ply", self.ply.into_pyarray(py))?;
        fields.set_item("move", self.played.into_pyarray(py))?;
        fields.set_item("turn", self.turn.into_pyarray(py))?;
        fields.set_item("en_passant", self.en_passant.into_pyarray(py))?;
        fields.set_item(
            "castling",
            self.castling.into_pyarray(py).call_method1("reshape", (rows, 4))?,
        )?;
        fields.set_item(
            "ratings",
            self.ratings.into_pyarray(py).call_method1("reshape", (rows, 2))?,
        )?;
        for (name, numbers) in self.numbers {
            fields.set_item(name, numbers.into_pyarray(py))?;
        }
        if self.legal_offsets.len() > rows {
            fields.set_item("legal", self.legal.into_pyarray(py))?;
            fields.set_item("legal_offsets", self.legal_offsets.into_pyarray(py))?;
        }
        Ok(fields)
    }
}

/// A game's pieces and moves, in the order of their numbers.
#[pyfunction]
pub fn vocabulary(game: &str) -> PyResult<(&'static str, Vec<String>)> {
    let vocabulary = Vocabulary::of(choice("game", game)?);
    Ok((vocabulary.pieces, vocabulary.moves.clone()))
}
