//! `qiku sql`.

use std::io;

use crate::{Database, Error, Value};
use clap::Args;

use super::output::{Out, write_json};
use super::table::Table;
use super::words::one_line;

/// How many rows set the widths of the columns.
const SAMPLE: usize = 1_000;

#[derive(Args)]
pub struct SqlArguments {
    query: String,
    #[arg(long)]
    json: bool,
}

fn cell(value: Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::Integer(number) => number.to_string(),
        Value::Real(number) => format!("{number:?}"),
        Value::Text(text) => one_line(&text),
        Value::Blob(bytes) => hex::encode(bytes),
    }
}

pub fn run(database: &Database, args: &SqlArguments, out: Out<'_>) -> anyhow::Result<()> {
    let mut table: Option<Table> = None;
    let mut rows = Vec::new();
    let mut flush =
        |names: &[String], rows: &mut Vec<Vec<String>>, out: Out<'_>| -> io::Result<()> {
            let table = match &table {
                Some(table) => table,
                None => {
                    let table = table.insert(Table::fitting(names, rows, false));
                    table.write_headings(out)?;
                    table
                }
            };
            rows.drain(..).try_for_each(|row| table.write_row(&row, false, out))
        };
    let names = database.sql(&args.query, |names, values| {
        if args.json {
            let row = std::collections::BTreeMap::from_iter(names.iter().zip(values));
            return write_json(&row, out).map_err(Error::Output);
        }
        rows.push(values.into_iter().map(cell).collect());
        if rows.len() < SAMPLE {
            Ok(())
        } else {
            flush(names, &mut rows, out).map_err(Error::Output)
        }
    })?;
    if args.json { Ok(()) } else { Ok(flush(&names, &mut rows, out)?) }
}
