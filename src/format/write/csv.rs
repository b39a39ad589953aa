//! Writes a table as CSV that a spreadsheet can open safely.

use super::table::{Cell, Table};
use crate::format::loss::{Loss, Losses};
use crate::format::style::{Rows, Style};
use crate::record::GameId;

pub(super) fn write_header(style: &Style, out: &mut Vec<u8>) {
    // Without a byte order mark Excel assumes the system's code page, which garbles names.
    if style.rows == Rows::Games && style.output_encoding() == encoding_rs::UTF_8 {
        out.extend_from_slice("\u{feff}".as_bytes());
    }
    let names: Vec<&str> = style.table_columns().iter().map(Into::into).collect();
    out.extend_from_slice(names.join(",").as_bytes());
    out.push(b'\n');
}

fn is_formula(text: &str) -> bool {
    text.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r', '\n'])
}

/// Replaces `out` with the rows of one game.
pub(super) fn write(table: &Table, id: GameId, out: &mut String, losses: &mut Losses) {
    let mut csv = csv::WriterBuilder::new().buffer_capacity(1024).from_writer(Vec::new());
    // Writing to memory cannot fail.
    for row in 0..table.len() {
        for (_, cell) in table.row(row) {
            let _ = match cell {
                Cell::Text(text) if is_formula(text) => {
                    losses.note(id, Loss::Formula);
                    csv.write_field(format!("'{text}"))
                }
                Cell::Text(text) => csv.write_field(text),
                Cell::Null => csv.write_field(""),
                Cell::Integer(number) => csv.write_field(itoa::Buffer::new().format(number)),
                Cell::Real(number) => csv.write_field(number.to_string()),
                Cell::Flag(flag) => csv.write_field(if flag { "true" } else { "false" }),
            };
        }
        let _ = csv.write_record(None::<&[u8]>);
    }
    *out =
        csv.into_inner().ok().and_then(|bytes| String::from_utf8(bytes).ok()).unwrap_or_default();
}
