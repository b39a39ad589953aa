//! Writes records in every format. What a format cannot hold is refused or noted as a loss, never just dropped.

mod column;
mod comment;
mod csv;
mod jsonl;
mod movetext;
#[cfg_attr(not(feature = "parquet"), path = "no_parquet.rs")]
mod parquet;
#[cfg(feature = "parquet")]
mod parquet_pages;
mod pgn;
mod rows;
mod sheet;
mod table;
mod tensors;
mod text;

pub use self::column::{Column, ColumnType};
pub(crate) use self::parquet::{ParquetFile, RowGroup};
pub(crate) use self::sheet::{Exercise, SheetFile};
pub use self::table::{Cell, Table, TableColumn, Values};
pub use self::tensors::{RowDetails, TensorRow, Tensors, Vocabulary};
pub use super::loss::{Affected, Loss, Losses, Obstacle, WriteError};
pub use super::notes::glyph_text;
pub use super::style::{Format, Rows, Style, StyleError};

use super::encode;
use super::native::{dhtmlxq, xqf};
use crate::record::Entry;

/// The bytes of a whole file that holds these games, and what had to be changed in them.
pub fn to_bytes<'a>(
    entries: impl IntoIterator<Item = &'a Entry>,
    style: &Style,
) -> Result<(Vec<u8>, Losses), WriteError> {
    style.check()?;
    let mut writer = GameWriter::new(style);
    writer.write_header();
    for entry in entries {
        if style.format == Format::Xqf && !writer.bytes.is_empty() {
            let reason = Obstacle::SecondGame;
            return Err(WriteError::Unfit { id: entry.id, format: style.format, reason });
        }
        writer.write(entry)?;
    }
    if style.format == Format::Parquet {
        let rows = writer.take_row_group()?;
        let mut file = ParquetFile::new(&mut writer.bytes, style)?;
        if let Some(rows) = rows {
            file.append(rows)?;
        }
        file.finish()?;
    }
    if style.format == Format::Html {
        let mut file = SheetFile::new(&mut writer.bytes)?;
        file.append(writer.exercises)?;
        file.finish()?;
    }
    Ok((writer.bytes, writer.losses))
}

/// Writes part of a file, so that threads can share the work. Parquet comes out as a row group,
/// a sheet as `exercises`, and every other format as `bytes`.
pub(crate) struct GameWriter<'a> {
    style: &'a Style,
    /// One game's text, before it is encoded.
    text: String,
    /// One game's rows, or in Parquet those of the next row group.
    table: Table,
    pub bytes: Vec<u8>,
    pub exercises: Vec<Exercise>,
    pub losses: Losses,
    /// For each ply of the next game, whether its position gets a row. `None` if all do.
    pub kept_plies: Option<Vec<bool>>,
}

impl<'a> GameWriter<'a> {
    pub fn new(style: &'a Style) -> GameWriter<'a> {
        let has_repeats = (style.format, style.rows) == (Format::Parquet, Rows::Positions);
        GameWriter {
            style,
            text: String::new(),
            table: Table {
                rows_of_games: has_repeats.then(Vec::new),
                ..Table::new(style.table_columns())
            },
            bytes: Vec::new(),
            exercises: Vec::new(),
            losses: Losses::default(),
            kept_plies: None,
        }
    }

    /// Writes what comes once at the top of a file.
    pub fn write_header(&mut self) {
        if self.style.format == Format::Csv {
            csv::write_header(self.style, &mut self.bytes);
        }
    }

    pub fn write(&mut self, entry: &Entry) -> Result<(), WriteError> {
        let (style, text, losses) = (self.style, &mut self.text, &mut self.losses);
        let (game, kept) = (entry.record.game(), self.kept_plies.as_deref());
        if let Some(asked) = style.notation.filter(|notation| !notation.fits(game)) {
            losses.note(entry.id, Loss::Notation { asked, game, used: style.notation_for(game) });
        }
        text.clear();
        match (style.format, style.rows) {
            (Format::Pgn, _) => pgn::write(entry, style, text, losses),
            (Format::Text, _) => text::write(entry, style, text, losses),
            (Format::Dhtmlxq, _) => dhtmlxq::write(entry, text, losses)?,
            (Format::Jsonl, Rows::Games) if style.columns.is_empty() => {
                jsonl::write(entry, style, text)
            }
            (Format::Parquet, _) => self.table.add(entry, style, kept, losses),
            (format @ (Format::Jsonl | Format::Csv), _) => {
                self.table.clear();
                self.table.add(entry, style, kept, losses);
                match format {
                    Format::Csv => csv::write(&self.table, entry.id, text, losses),
                    _ => jsonl::write_rows(&self.table, text),
                }
            }
            (Format::Html, _) => self.exercises.push(Exercise::of(entry, style, losses)),
            (Format::Xqf, _) => return xqf::write(entry, style, &mut self.bytes, losses),
        }
        encode::append(text, entry.id, style, &mut self.bytes, losses)
    }

    /// Compresses the Parquet rows written so far.
    pub fn take_row_group(&mut self) -> Result<Option<RowGroup>, WriteError> {
        let group =
            if self.style.format == Format::Parquet { RowGroup::of(&self.table)? } else { None };
        self.table.clear();
        Ok(group)
    }
}
