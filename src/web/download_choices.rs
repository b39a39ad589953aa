//! Lists the formats, encodings and notations that work together, for the download dialog's menus.

use crate::book::BookFormat;
use crate::notation::Notation;
use crate::rules::{Game, Position, Rules};
use crate::{Format, Style};
use encoding_rs::{BIG5, Encoding, GB18030, GBK, UTF_8};
use serde::Serialize;
use strum::VariantArray;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Downloads {
    formats: Vec<FormatChoice>,
    books: Vec<BookChoice>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct FormatChoice {
    name: String,
    is_table: bool,
    /// The usual one comes first.
    encodings: Vec<EncodingChoice>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct EncodingChoice {
    name: &'static str,
    /// Whether some names and comments cannot be written in it.
    lacks_characters: bool,
    notations: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct BookChoice {
    name: &'static str,
    has_moves: bool,
}

/// Whether an encoding has the characters of a notation, going by the first moves of a game.
fn can_spell(encoding: &'static Encoding, notation: Notation, game: Game) -> bool {
    let start = Position::usual(game);
    let moves = start.legal_moves().into_iter();
    let text: String = moves.map(|played| notation.write(&start, played)).collect();
    let (_, _, lacks_some) = encoding.encode(&text);
    !lacks_some
}

fn encodings(format: Format, game: Game, notations: &[Notation]) -> Vec<EncodingChoice> {
    let usual = Style { format, ..Style::default() }.output_encoding();
    // The programs that read XQF take its text for one of the Chinese code pages.
    let mut encodings = vec![UTF_8, GBK, GB18030, BIG5];
    encodings.retain(|&encoding| {
        Style { format, encoding: Some(encoding), ..Style::default() }.check().is_ok()
            && (format, encoding) != (Format::Xqf, UTF_8)
    });
    encodings.sort_by_key(|&encoding| encoding != usual);
    let describe = |encoding: &'static Encoding| {
        let fits =
            |&&notation: &&Notation| !is_native(format) && can_spell(encoding, notation, game);
        EncodingChoice {
            name: encoding.name(),
            lacks_characters: encoding == GBK || encoding == BIG5,
            notations: notations.iter().filter(fits).map(Notation::to_string).collect(),
        }
    };
    encodings.into_iter().map(describe).collect()
}

/// The formats of xiangqi programs, which hold squares and no notation.
fn is_native(format: Format) -> bool {
    matches!(format, Format::Xqf | Format::Dhtmlxq)
}

impl Downloads {
    pub fn of(game: Game, notations: &[Notation]) -> Downloads {
        let formats =
            Format::VARIANTS.iter().filter(|&&format| game == Game::Xiangqi || !is_native(format));
        let format_choice = |&format: &Format| FormatChoice {
            name: format.to_string(),
            is_table: format.is_table(),
            encodings: encodings(format, game, notations),
        };
        let books = BookFormat::VARIANTS
            .iter()
            .filter(|book| book.only_game().is_none_or(|only| only == game));
        let book_choice = |&book: &BookFormat| BookChoice {
            name: book.extension(),
            has_moves: book != BookFormat::Epd,
        };
        Downloads {
            formats: formats.map(format_choice).collect(),
            books: books.map(book_choice).collect(),
        }
    }
}
