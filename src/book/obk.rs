//! Writes an OBK book, the SQLite file of the Binghe GUI (兵河五四), which most xiangqi programs read.

use std::fs::File;
use std::path::Path;

use rusqlite::types::Value;
use rusqlite::{Connection, OpenFlags, params};

use super::moves::BookPositions;
use super::{BookError, BookSummary};
use crate::rules::{Move, Square};

/// A half-written book is thrown away, so it needs no journal.
const BEGIN: &str = "
    PRAGMA journal_mode = OFF;
    BEGIN;
    CREATE TABLE bhobk (
        id INTEGER PRIMARY KEY AUTOINCREMENT, vkey INTEGER, vmove INTEGER, vscore INTEGER,
        vwin INTEGER, vdraw INTEGER, vlost INTEGER, vvalid INTEGER, vmemo BLOB, vindex INTEGER
    );";
const INSERT: &str = "
    INSERT INTO bhobk (vkey, vmove, vscore, vwin, vdraw, vlost, vvalid) VALUES (?, ?, ?, ?, ?, ?, 1)";
const END: &str = "CREATE INDEX idxkey ON bhobk (vkey); COMMIT;";

pub(super) fn write(positions: BookPositions, path: &Path) -> Result<BookSummary, BookError> {
    // SQLite takes an empty file for a new database.
    File::create(path)?;
    let book = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    book.execute_batch(BEGIN)?;
    let (mut insert, mut summary) = (book.prepare(INSERT)?, BookSummary::default());
    positions.visit(|key, moves| {
        let Some(key) = stored(key) else {
            summary.unwritable_positions += 1;
            return Ok(());
        };
        for one in &*moves {
            let [won, drawn, lost] = one.results().map(u64::cast_signed);
            let score = one.weight().cast_signed();
            insert.execute(params![key, encode(one.played), score, won, drawn, lost])?;
        }
        summary.positions += 1;
        summary.moves += moves.len() as u64;
        Ok(())
    })?;
    book.execute_batch(END)?;
    Ok(summary)
}

/// A key with its top bit set is stored as the REAL that has its bits. SQLite holds no NaN.
fn stored(key: u64) -> Option<Value> {
    let real = f64::from_bits(key);
    match i64::try_from(key) {
        Ok(integer) => Some(Value::Integer(integer)),
        Err(_) if real.is_nan() => None,
        Err(_) => Some(Value::Real(real)),
    }
}

/// `from << 8 | to`, on a board of sixteen by sixteen with Black's back rank at the top.
fn encode(played: Move) -> u16 {
    let number = |square: Square| u16::from(0x33 + square.file() + 16 * (9 - square.rank()));
    number(played.from()) << 8 | number(played.to())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_an_integer_a_real_or_unwritable() {
        assert_eq!(stored(0x7FF8_0000_0000_0001), Some(Value::Integer(0x7FF8_0000_0000_0001)));
        assert_eq!(stored(0xBFF8_0000_0000_0000), Some(Value::Real(-1.5)));
        assert_eq!(stored(0xFFF8_0000_0000_0001), None);
    }
}
