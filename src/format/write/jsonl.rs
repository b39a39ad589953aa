//! Writes JSON Lines: a whole record to a line, or a row to a line.

use std::fmt::Write;

use super::pgn;
use super::table::{Cell, Table};
use crate::format::style::Style;
use crate::notation::Notation;
use crate::opening::Opening;
use crate::record::{Cursor, Entry, Record, Step};

fn write_string(text: &str, out: &mut String) {
    if text
        .bytes()
        .fold(false, |found, byte| found | (byte < b' ' || byte == b'"' || byte == b'\\'))
    {
        out.push_str(&serde_json::Value::from(text).to_string());
    } else {
        out.extend(["\"", text, "\""]);
    }
}

fn write_members<'a>(members: impl IntoIterator<Item = (&'a str, Cell<'a>)>, out: &mut String) {
    for (name, cell) in members {
        if !out.ends_with('{') {
            out.push(',');
        }
        write_string(name, out);
        out.push(':');
        match cell {
            Cell::Text(text) => write_string(text, out),
            Cell::Null => out.push_str("null"),
            Cell::Real(number) => drop(write!(out, "{number}")),
            Cell::Integer(number) => out.push_str(itoa::Buffer::new().format(number)),
            Cell::Flag(flag) => out.push_str(if flag { "true" } else { "false" }),
        }
    }
}

pub(super) fn write_rows(table: &Table, out: &mut String) {
    for row in 0..table.len() {
        out.push('{');
        write_members(table.row(row).map(|(column, cell)| (column.into(), cell)), out);
        out.push_str("}\n");
    }
}

/// A flat list, so that readers which limit nesting can take variations of any depth.
fn write_steps<'a>(
    record: &Record,
    steps: impl Iterator<Item = Step<'a>>,
    notation: Notation,
    out: &mut String,
) {
    let start = if notation == Notation::Iccs { None } else { record.start.position().ok() };
    let mut cursor = Cursor::new(start, record.tree.variation_plies() > 0);
    let mut braced = String::new();
    out.push('[');
    for step in steps {
        match step {
            Step::Move(played) => {
                out.push('"');
                cursor.advance(|position| match position {
                    Some(position) => notation.write_and_play(position, played, out),
                    None => played.write_coordinates(record.game(), out),
                });
                out.push('"');
            }
            Step::Open => {
                cursor.open();
                out.push_str("\"(\"");
            }
            Step::Close => {
                cursor.close();
                out.push_str("\")\"");
            }
            Step::Comment(text) => {
                braced.clear();
                braced.extend(["{", text, "}"]);
                write_string(&braced, out);
            }
            Step::Glyph(glyph) => drop(write!(out, "\"${glyph}\"")),
        }
        out.push(',');
    }
    out.truncate(out.trim_end_matches(',').len());
    out.push(']');
}

pub(super) fn write(entry: &Entry, style: &Style, out: &mut String) {
    let record = &entry.record;
    let notation = style.notation_for(record.game());
    let (start, key) = (pgn::fen(record), format!("{:016x}", record.key()));
    let start = if record.start.board == crate::rules::Board::EMPTY {
        record.start.to_string().into()
    } else {
        start
    };
    out.push('{');
    let head = [
        ("id", Cell::Integer(entry.id.0.into())),
        ("game", Cell::Text(record.game().name())),
        ("source", Cell::Text(&entry.source)),
        ("index", Cell::Integer(entry.index.into())),
        ("key", Cell::Text(&key)),
        ("start", Cell::Text(&start)),
        ("result", Cell::Text(record.result.token())),
        ("variation_plies", Cell::Integer(record.tree.variation_plies().into())),
        ("damaged", Cell::Flag(record.damage.is_some())),
    ];
    write_members(head, out);
    let damage = record.damage.as_ref().map(ToString::to_string);
    write_members(damage.as_deref().map(|damage| ("damage", Cell::Text(damage))), out);
    if notation != Notation::Iccs {
        write_members([("notation", Cell::Text(&notation.to_string()))], out);
    }
    if let Some(opening) = Opening::of_record(record) {
        out.push_str(",\"opening\":{");
        write_members(
            [
                ("code", Cell::Text(&opening.code().to_string())),
                ("name", Cell::Text(opening.name())),
            ],
            out,
        );
        out.push('}');
    }
    out.push_str(",\"tags\":{");
    write_members(record.tags.iter().map(|(name, value)| (name, Cell::Text(value))), out);
    out.push_str("},\"moves\":");
    write_steps(record, record.tree.main_line().iter().copied().map(Step::Move), notation, out);
    if !record.tree.notes().is_empty() {
        out.push_str(",\"tree\":");
        write_steps(record, record.tree.steps(), notation, out);
    }
    out.push_str("}\n");
}
