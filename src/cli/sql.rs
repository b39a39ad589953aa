//! `qiku sql`.

use std::io;

use clap::Args;
use qiku::{Database, Error, Value};

use super::output::{Out, write_json};
use super::table::Table;
use super::words::one_line;

/// How many rows set the widths of the columns.
const SAMPLE: usize = 1_000;

#[derive(Args)]
pub struct Arguments {
    query: String,
    #[arg(long)]
    json: bool,
}

fn json(value: Value) -> serde_json::Value {
    match value {
        Value::Null => serde_json::Value::Null,
        Value::Integer(number) => number.into(),
        Value::Real(number) => number.into(),
        Value::Text(text) => text.into(),
        Value::Blob(bytes) => {
            bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>().into()
        }
    }
}

fn cell(value: Value) -> String {
    match json(value) {
        serde_json::Value::Null => String::new(),
        serde_json::Value::String(text) => one_line(&text),
        number => number.to_string(),
    }
}

pub fn run(database: &Database, args: &Arguments, out: Out<'_>) -> anyhow::Result<()> {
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
            let row: serde_json::Map<_, _> =
                names.iter().cloned().zip(values.into_iter().map(json)).collect();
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
