//! Games and positions as rows of a table, and those rows as CSV.

use super::movetext::{self, Layout};
use super::pgn;
use crate::format::loss::{Loss, Losses};
use crate::format::style::{Rows, Style};
use crate::notation::Notation;
use crate::record::{Entry, GameId, Outcome, Parts, Record};
use crate::rules::{Game, Rules, Setup, Side};

#[derive(Clone, Copy, Debug)]
pub(super) enum Cell<'a> {
    Number(i64),
    Text(&'a str),
    Flag(bool),
}

/// Cells with the names of their columns.
pub(super) type Row<'a> = &'a [(&'static str, Cell<'a>)];

pub(super) fn each(
    entry: &Entry,
    style: &Style,
    losses: &mut Losses,
    mut take: impl FnMut(Row<'_>),
) {
    let record = &entry.record;
    let notation = style.notation_for(record.game());
    let key = format!("{:016x}", record.key());
    let (id, key) = (("id", Cell::Number(entry.id.0.into())), ("key", Cell::Text(&key)));
    let result = ("result", Cell::Text(record.result.token()));
    let (mut fen, mut moves) = (String::new(), String::new());
    if let Ok(mut position) = record.start.position() {
        for (ply, &played) in (0..).zip(record.tree.main_line()) {
            if style.rows == Rows::Positions {
                fen.clear();
                moves.clear();
                position.setup().write_fen(&mut fen);
                notation.write_and_play(&mut position, played, &mut moves);
                take(&[
                    id,
                    key,
                    ("ply", Cell::Number(ply)),
                    ("fen", Cell::Text(&fen)),
                    ("move", Cell::Text(&moves)),
                    result,
                ]);
            } else {
                moves.push_str(if ply > 0 { " " } else { "" });
                notation.write_and_play(&mut position, played, &mut moves);
            }
        }
    }
    if style.rows == Rows::Positions {
        return;
    }
    let mut annotated = String::new();
    if !record.tree.notes().is_empty() {
        movetext::write(entry, notation, Layout::Cell, &mut annotated, losses);
    }
    // A spreadsheet takes the result `1-0` for a date, so it is given in words as well.
    let winner = match record.result {
        Outcome::RedWon => record.game().side_name(Side::Red),
        Outcome::BlackWon => record.game().side_name(Side::Black),
        Outcome::Draw => "Draw",
        Outcome::Unknown => "",
    };
    let tags = &record.tags;
    let date = tags.date().map(|date| date.to_string());
    fn text(value: Option<&str>) -> Cell<'_> {
        Cell::Text(value.unwrap_or_default())
    }
    take(&[
        id,
        key,
        ("game", Cell::Text(record.game().name())),
        ("red", text(tags.player(Side::Red))),
        ("black", text(tags.player(Side::Black))),
        result,
        ("date", text(date.as_deref())),
        ("event", text(tags.known("Event"))),
        ("site", text(tags.known("Site"))),
        ("plies", Cell::Number(record.tree.main_line().len() as i64)),
        ("variation_plies", Cell::Number(record.tree.variation_plies().into())),
        ("damaged", Cell::Flag(record.damage.is_some())),
        ("source", Cell::Text(&entry.source)),
        ("index", Cell::Number(entry.index.into())),
        ("start", Cell::Text(&pgn::fen(record))),
        ("moves", Cell::Text(&moves)),
        ("annotated", Cell::Text(annotated.trim_end())),
        ("tags", Cell::Text(&serde_json::to_string(tags).unwrap_or_default())),
        ("winner", Cell::Text(winner)),
    ]);
}

/// Shows `take` a row of a made-up game, from which to learn the columns' names and types.
pub(super) fn sample(rows: Rows, take: impl FnMut(Row<'_>)) {
    let start = Setup::usual(Game::Xiangqi).clone();
    let tree = [crate::record::Step::Move(crate::rules::Move::PASS)].into_iter().collect();
    let record = Record(Parts {
        tags: Default::default(),
        start,
        tree,
        result: Default::default(),
        damage: None,
    });
    let entry = Entry { id: GameId(0), source: String::new(), index: 0, record };
    let style = Style { rows, notation: Some(Notation::Iccs), ..Style::default() };
    each(&entry, &style, &mut Losses::default(), take);
}

pub(super) fn write_csv_header(style: &Style, out: &mut Vec<u8>) {
    // Excel takes a file with no mark for the system's code page, which garbles names.
    if style.rows == Rows::Games && style.output_encoding() == encoding_rs::UTF_8 {
        out.extend_from_slice("\u{feff}".as_bytes());
    }
    sample(style.rows, |row| {
        out.extend_from_slice(
            row.iter().map(|&(name, _)| name).collect::<Vec<_>>().join(",").as_bytes(),
        );
        out.push(b'\n');
    });
}

pub(super) fn write_csv(entry: &Entry, style: &Style, out: &mut String, losses: &mut Losses) {
    let mut csv = csv::WriterBuilder::new().buffer_capacity(1024).from_writer(Vec::new());
    let mut has_formula = false;
    each(entry, style, losses, |row| {
        // Writing to memory cannot fail.
        for &(_, cell) in row {
            let _ = match cell {
                Cell::Text(text)
                    if text
                        .trim_start_matches(' ')
                        .starts_with(['=', '+', '-', '@', '\t', '\r', '\n']) =>
                {
                    has_formula = true;
                    csv.write_field(format!("'{text}"))
                }
                Cell::Text(text) => csv.write_field(text),
                Cell::Number(number) => csv.write_field(itoa::Buffer::new().format(number)),
                Cell::Flag(flag) => csv.write_field(if flag { "true" } else { "false" }),
            };
        }
        let _ = csv.write_record(None::<&[u8]>);
    });
    if has_formula {
        losses.note(entry.id, Loss::Formula);
    }
    *out =
        csv.into_inner().ok().and_then(|bytes| String::from_utf8(bytes).ok()).unwrap_or_default();
}
