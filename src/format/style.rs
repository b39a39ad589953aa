//! The options that say how games are written: format, rows, columns, notation and encoding.

use std::path::Path;

use encoding_rs::{BIG5, Encoding, GBK, UTF_8};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use super::write::Column;
use crate::notation::Notation;
use crate::rules::Game;
use crate::words::{Language, Message, ToMessage, message};

/// A format that qiku writes.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Format {
    /// PGN in export form.
    #[default]
    Pgn,
    /// A numbered score to print or paste.
    Text,
    /// JSON, a game or a position to a line.
    Jsonl,
    /// A table for spreadsheets.
    Csv,
    /// A table for data tools. It needs the crate's `parquet` feature.
    Parquet,
    /// XQStudio's format, which holds one xiangqi game.
    Xqf,
    /// The bracketed fields with which forums show a xiangqi board.
    Dhtmlxq,
    /// A page to print: a diagram of each game's start, and the moves at the end.
    Html,
}

crate::words::argument_as_typed!(Format);

/// What a row of JSON Lines, CSV or Parquet stands for.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Rows {
    /// A whole game.
    #[default]
    Games,
    /// A move of the main line, with the position before it.
    Positions,
}

/// How to write games.
#[derive(Clone, Debug, Default)]
pub struct Style {
    /// The kind of file.
    pub format: Format,
    /// What a row stands for, where the format has rows.
    pub rows: Rows,
    /// The columns of those rows, in their order. With none, they are [`Column::usual`].
    pub columns: Vec<Column>,
    /// By default, coordinates in tables and JSON, and each game's usual notation in text.
    pub notation: Option<Notation>,
    /// By default GBK in XQF and UTF-8 elsewhere.
    pub encoding: Option<&'static Encoding>,
    /// Write `?` for a character that the encoding lacks, instead of failing.
    pub lossy: bool,
    /// The language of a sheet's own words. By default it goes by the notation.
    pub language: Option<Language>,
}

impl Format {
    /// The usual extension of such a file, without its dot.
    pub fn extension(self) -> &'static str {
        ["pgn", "txt", "jsonl", "csv", "parquet", "xqf", "ubb", "html"][self as usize]
    }

    /// The format that a file's name asks for.
    pub fn of_path(path: &Path) -> Option<Format> {
        let extension = path.extension()?.to_str()?;
        let named = Format::VARIANTS
            .iter()
            .find(|format| format.extension().eq_ignore_ascii_case(extension));
        let json = extension.eq_ignore_ascii_case("json").then_some(Format::Jsonl);
        let htm = extension.eq_ignore_ascii_case("htm").then_some(Format::Html);
        named.copied().or(json).or(htm).or_else(|| extension.parse().ok())
    }

    /// Whether the format is made of rows.
    pub fn is_table(self) -> bool {
        matches!(self, Format::Jsonl | Format::Csv | Format::Parquet)
    }
}

impl Style {
    /// The columns that are written.
    pub fn table_columns(&self) -> &[Column] {
        if self.columns.is_empty() { Column::usual(self.rows) } else { &self.columns }
    }

    /// The encoding that is written.
    pub fn output_encoding(&self) -> &'static Encoding {
        self.encoding.unwrap_or(if self.format == Format::Xqf { GBK } else { UTF_8 })
    }

    /// The notation in which a game is written. Both kinds of coordinates give `Iccs`.
    pub fn notation_for(&self, game: Game) -> Notation {
        match self.notation {
            Some(Notation::Uci) => Notation::Iccs,
            Some(notation) if notation.fits(game) => notation,
            _ if self.format.is_table() => Notation::Iccs,
            _ if game == Game::Xiangqi && self.encoding == Some(BIG5) => {
                Notation::ChineseTraditional
            }
            _ if let (Format::Html, Some(language)) = (self.format, self.language) => {
                Notation::usual_in(game, language)
            }
            _ => Notation::usual(game),
        }
    }

    /// Whether the choices go together.
    pub fn check(&self) -> Result<(), StyleError> {
        let (format, encoding) = (self.format, self.output_encoding());
        let mut columns = self.columns.iter().copied();
        let is_repeated =
            |column: &Column| self.columns.iter().filter(|&other| other == column).count() > 1;
        if self.rows == Rows::Positions && !format.is_table() {
            Err(StyleError::NoRows(format))
        } else if !self.columns.is_empty() && !format.is_table() {
            Err(StyleError::NoColumns(format))
        } else if let Some(column) = columns.clone().find(is_repeated) {
            Err(StyleError::RepeatedColumn(column))
        } else if let Some(column) =
            columns.find(|column| column.is_of_position() && self.rows == Rows::Games)
        {
            Err(StyleError::PositionColumn(column))
        } else if format == Format::Parquet && !cfg!(feature = "parquet") {
            Err(StyleError::NoParquet)
        } else if encoding.output_encoding() != encoding || !encoding.is_ascii_compatible() {
            Err(StyleError::Unwritable(encoding.name()))
        } else if matches!(format, Format::Jsonl | Format::Parquet | Format::Html)
            && encoding != UTF_8
        {
            Err(StyleError::AlwaysUtf8(format))
        } else {
            Ok(())
        }
    }
}

/// Why the choices of a [`Style`] do not go together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[error("{}", self.message())]
pub enum StyleError {
    /// Rows of positions were asked of a format that is no table.
    NoRows(Format),
    /// Columns were chosen for a format that is no table.
    NoColumns(Format),
    /// A column was chosen twice.
    RepeatedColumn(Column),
    /// A column of positions was chosen for rows of games.
    PositionColumn(Column),
    /// Tensors were asked of a set that has both xiangqi and chess.
    MixedGames,
    /// The encoding of this name can be read but not written.
    Unwritable(&'static str),
    /// Another encoding was asked of a format that has only one.
    AlwaysUtf8(Format),
    /// Parquet was asked of a build that lacks it.
    NoParquet,
}

impl ToMessage for StyleError {
    fn message(&self) -> Message {
        match self {
            Self::NoRows(format) => message!("error-style-no-rows", format),
            Self::Unwritable(encoding) => message!("error-style-unwritable", encoding),
            Self::AlwaysUtf8(format) => message!("error-style-always-utf8", format),
            Self::NoColumns(format) => message!("error-style-no-columns", format),
            Self::RepeatedColumn(column) => message!("error-style-repeated-column", column),
            Self::PositionColumn(column) => message!("error-style-position-column", column),
            Self::MixedGames => message!("error-style-mixed-games"),
            Self::NoParquet => message!("error-style-no-parquet"),
        }
    }
}
