//! A table in memory, stored column by column. CSV, JSON Lines, Parquet and Arrow are all made from it.

use super::column::{Column, ColumnType};

/// Some rows of games or of positions.
#[derive(Clone, Debug)]
pub struct Table {
    /// Each has a value for every row.
    pub columns: Vec<TableColumn>,
    pub(super) rows: usize,
    /// Only in a table that is bound for Parquet: how many rows each game has. A game's texts and
    /// numbers are then held once, and not for each of its rows.
    pub(super) rows_of_games: Option<Vec<usize>>,
}

/// One column of a [`Table`].
#[derive(Clone, Debug)]
pub struct TableColumn {
    /// Which it is.
    pub column: Column,
    /// Its values. A row that has none holds a zero.
    pub values: Values,
    /// In a column of an optional type, whether each row has a value.
    pub present: Option<Vec<bool>>,
}

/// The values of a column, in the order of the rows.
#[derive(Clone, Debug)]
pub enum Values {
    /// Whole numbers.
    Integers(Vec<i64>),
    /// Numbers that may have a fraction.
    Reals(Vec<f64>),
    /// True or false.
    Flags(Vec<bool>),
    /// Texts, one after another.
    Texts {
        /// All of them.
        joined: String,
        /// Where each starts, and then where the last ends.
        offsets: Vec<usize>,
    },
}

/// One value of a table.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "as in `Values`")]
pub enum Cell<'a> {
    Null,
    Integer(i64),
    Real(f64),
    Flag(bool),
    Text(&'a str),
}

impl Table {
    /// A table with no rows.
    pub fn new(columns: &[Column]) -> Table {
        Table {
            columns: columns.iter().copied().map(TableColumn::new).collect(),
            rows: 0,
            rows_of_games: None,
        }
    }

    /// How many rows it has.
    pub fn len(&self) -> usize {
        self.rows
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.rows == 0
    }

    /// The cells of a row, counted from 0.
    pub fn row(&self, row: usize) -> impl Iterator<Item = (Column, Cell<'_>)> {
        self.columns.iter().map(move |column| (column.column, column.cell(row)))
    }

    /// Removes the rows, and keeps their memory.
    pub(super) fn clear(&mut self) {
        self.rows = 0;
        self.rows_of_games.iter_mut().for_each(Vec::clear);
        for TableColumn { values, present, .. } in &mut self.columns {
            present.iter_mut().for_each(Vec::clear);
            match values {
                Values::Integers(numbers) => numbers.clear(),
                Values::Reals(numbers) => numbers.clear(),
                Values::Flags(flags) => flags.clear(),
                Values::Texts { joined, offsets } => {
                    joined.clear();
                    offsets.truncate(1);
                }
            }
        }
    }
}

impl TableColumn {
    fn new(column: Column) -> TableColumn {
        let (values, is_optional) = match column.value_type() {
            ColumnType::Integer => (Values::Integers(Vec::new()), false),
            ColumnType::OptionalInteger => (Values::Integers(Vec::new()), true),
            ColumnType::OptionalReal => (Values::Reals(Vec::new()), true),
            ColumnType::Flag => (Values::Flags(Vec::new()), false),
            ColumnType::Text => (Values::Texts { joined: String::new(), offsets: vec![0] }, false),
        };
        TableColumn { column, values, present: is_optional.then(Vec::new) }
    }

    /// The value in a row, counted from 0.
    #[inline]
    pub fn cell(&self, row: usize) -> Cell<'_> {
        match &self.values {
            _ if self.present.as_ref().is_some_and(|present| !present[row]) => Cell::Null,
            Values::Integers(numbers) => Cell::Integer(numbers[row]),
            Values::Reals(numbers) => Cell::Real(numbers[row]),
            Values::Flags(flags) => Cell::Flag(flags[row]),
            Values::Texts { joined, offsets } => {
                Cell::Text(&joined[offsets[row]..offsets[row + 1]])
            }
        }
    }

    /// Adds a value to so many rows.
    #[inline(always)]
    pub(super) fn push(&mut self, cell: Cell<'_>, rows: usize) {
        if let Some(present) = &mut self.present {
            present.resize(present.len() + rows, cell != Cell::Null);
        }
        match (&mut self.values, cell) {
            (Values::Integers(numbers), Cell::Integer(number)) => {
                numbers.resize(numbers.len() + rows, number)
            }
            (Values::Integers(numbers), Cell::Null) => numbers.resize(numbers.len() + rows, 0),
            (Values::Reals(numbers), Cell::Real(number)) => {
                numbers.resize(numbers.len() + rows, number)
            }
            (Values::Reals(numbers), Cell::Null) => numbers.resize(numbers.len() + rows, 0.0),
            (Values::Flags(flags), Cell::Flag(flag)) => flags.resize(flags.len() + rows, flag),
            (Values::Texts { joined, offsets }, Cell::Text(text)) => {
                offsets.extend((0..rows).map(|_| {
                    joined.push_str(text);
                    joined.len()
                }))
            }
            _ => unreachable!("`{}` was given a value of another type", self.column),
        }
    }

    /// Adds a row to a column of texts, which `write` appends.
    #[inline]
    pub(super) fn write_text(&mut self, write: impl FnOnce(&mut String)) {
        if let Values::Texts { joined, offsets } = &mut self.values {
            write(joined);
            offsets.push(joined.len());
        }
    }
}
