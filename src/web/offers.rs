//! The choices of a download that go together, so that the page offers no others.

use encoding_rs::{BIG5, Encoding, GB18030, GBK, UTF_8};
use qiku::book::BookFormat;
use qiku::notation::Notation;
use qiku::rules::{Game, Position, Rules};
use qiku::{Format, Style};
use serde_json::{Value, json};
use strum::VariantArray;

/// Whether an encoding has the characters of a notation, going by the first moves of a game.
fn can_spell(encoding: &'static Encoding, notation: Notation, game: Game) -> bool {
    let start = Position::usual(game);
    let moves = start.legal_moves().into_iter();
    let text: String = moves.map(|played| notation.write(&start, played)).collect();
    let (_, _, lacks_some) = encoding.encode(&text);
    !lacks_some
}

/// A format's encodings, the usual one first, each with its notations.
fn encodings(format: Format, game: Game, notations: &[Notation]) -> Vec<Value> {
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
        json!({
            "name": encoding.name(),
            "lacks_characters": encoding == GBK || encoding == BIG5,
            "notations": notations.iter().filter(fits).map(Notation::to_string).collect::<Vec<_>>(),
        })
    };
    encodings.into_iter().map(describe).collect()
}

/// The formats of xiangqi programs, which hold squares and no notation.
fn is_native(format: Format) -> bool {
    matches!(format, Format::Xqf | Format::Dhtmlxq)
}

pub fn of(game: Game, notations: &[Notation]) -> Value {
    let formats =
        Format::VARIANTS.iter().filter(|&&format| game == Game::Xiangqi || !is_native(format));
    let describe = |&format: &Format| {
        json!({
            "name": format.to_string(),
            "is_table": format.is_table(),
            "encodings": encodings(format, game, notations),
        })
    };
    let books =
        BookFormat::VARIANTS.iter().filter(|book| book.only_game().is_none_or(|only| only == game));
    let describe_book = |&book: &BookFormat| json!({ "name": book.extension(), "has_moves": book != BookFormat::Epd });
    json!({
        "formats": formats.map(describe).collect::<Vec<_>>(),
        "books": books.map(describe_book).collect::<Vec<_>>(),
    })
}
