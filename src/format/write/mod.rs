//! Records to bytes. What a format cannot hold is refused or noted as a loss, never just dropped.

mod dhtmlxq;
mod encode;
mod jsonl;
mod movetext;
mod parquet;
mod pgn;
mod rows;
mod style;
mod text;
mod xqf;

use std::collections::BTreeMap;

use thiserror::Error;

pub(crate) use self::parquet::{ParquetFile, RowGroup};
pub use movetext::glyph_text;
pub use style::{Format, Rows, Style, StyleError};

use crate::record::{Entry, GameId};

/// Why a game cannot be written.
#[derive(Debug, Error)]
pub enum WriteError {
    #[error(
        "game {id} has `{character}` (U+{:04X}), which {encoding} lacks; pass --lossy to write `?` instead, \
         or choose another --output-encoding (gb18030 has every character). `qiku show {id}` shows the game",
        u32::from(*character)
    )]
    Unencodable { id: GameId, character: char, encoding: &'static str },
    #[error("game {id} cannot be written as {format}: {reason}")]
    Unfit { id: GameId, format: Format, reason: &'static str },
    #[error("cannot write Parquet: {0}")]
    Parquet(#[from] ::parquet::errors::ParquetError),
}

/// What had to be changed or left out, with the games to which that happened.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Losses(BTreeMap<String, Affected>);

/// How many games suffered a loss, and the first and last of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Affected {
    pub games: u64,
    pub first: GameId,
    last: GameId,
}

impl Losses {
    fn note(&mut self, id: GameId, what: &str) {
        match self.0.get_mut(what) {
            Some(affected) => {
                affected.games += u64::from(affected.last != id);
                affected.last = id;
            }
            None => _ = self.0.insert(what.to_owned(), Affected { games: 1, first: id, last: id }),
        }
    }

    /// Adds the losses of later games.
    pub fn absorb(&mut self, later: Losses) {
        for (what, more) in later.0 {
            self.0.entry(what).and_modify(|affected| affected.games += more.games).or_insert(more);
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, Affected)> {
        self.0.iter().map(|(what, affected)| (what.as_str(), *affected))
    }
}

/// Writes games one after another, in one style.
pub struct Writer<'a> {
    style: &'a Style,
    /// One game's text, before it is encoded.
    text: String,
    columns: parquet::Columns,
    pub bytes: Vec<u8>,
    pub losses: Losses,
}

impl<'a> Writer<'a> {
    pub fn new(style: &'a Style) -> Writer<'a> {
        let columns = parquet::Columns::default();
        Writer { style, text: String::new(), columns, bytes: Vec::new(), losses: Losses::default() }
    }

    /// Writes what comes once at the top of a file.
    pub fn write_header(&mut self) {
        if self.style.format == Format::Csv {
            rows::write_csv_header(self.style, &mut self.bytes);
        }
    }

    pub fn write(&mut self, entry: &Entry) -> Result<(), WriteError> {
        let (style, text, losses) = (self.style, &mut self.text, &mut self.losses);
        if let Some(notation) =
            style.notation.filter(|notation| !notation.fits(entry.record.game()))
        {
            let (game, used) = (entry.record.game(), style.notation_for(entry.record.game()));
            losses.note(
                entry.id,
                &format!("{notation} is not a notation of {game}, so {used} was used"),
            );
        }
        text.clear();
        match (style.format, style.rows) {
            (Format::Pgn, _) => pgn::write(entry, style, text, losses),
            (Format::Text, _) => text::write(entry, style, text, losses),
            (Format::Dhtmlxq, _) => dhtmlxq::write(entry, text, losses)?,
            (Format::Jsonl, Rows::Games) => jsonl::write(entry, style, text),
            (Format::Jsonl, Rows::Positions) => {
                rows::each(entry, style, losses, |row| jsonl::write_row(row, text))
            }
            (Format::Csv, _) => rows::write_csv(entry, style, text, losses),
            (Format::Parquet, _) => rows::each(entry, style, losses, |row| self.columns.push(row)),
            (Format::Xqf, _) => return xqf::write(entry, style, &mut self.bytes, losses),
        }
        encode::append(text, entry.id, style, &mut self.bytes, losses)
    }

    /// Compresses the Parquet rows written so far.
    pub(crate) fn take_row_group(&mut self) -> Result<Option<RowGroup>, WriteError> {
        Ok(std::mem::take(&mut self.columns).encode(self.style.rows)?)
    }
}
