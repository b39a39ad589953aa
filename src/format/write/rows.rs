//! Games and positions as rows of a table, and those rows as CSV.

use super::movetext::{self, Layout};
use super::pgn;
use crate::format::loss::{Loss, Losses};
use crate::format::style::{Rows, Style};
use crate::notation::Notation;
use crate::opening::Opening;
use crate::record::commands::MoveFigures;
use crate::record::{Entry, Facts, GameId, Outcome, Parts, Record};
use crate::rules::{Game, Replay, Rules, Setup, Side};

#[derive(Clone, Copy, Debug)]
pub(super) enum RowValue<'a> {
    Number(i64),
    /// A number that some rows lack.
    Optional(Option<i64>),
    Text(&'a str),
    Flag(bool),
}

/// Cells with the names of their columns.
pub(super) type TableRow<'a> = &'a [(&'static str, RowValue<'a>)];

/// Gives a game's rows. `kept` says for each ply whether its position is wanted, if not all are.
pub(super) fn each(
    entry: &Entry,
    style: &Style,
    kept: Option<&[bool]>,
    losses: &mut Losses,
    take: impl FnMut(TableRow<'_>),
) {
    match style.rows {
        Rows::Games => game_row(entry, style, losses, take),
        Rows::Positions => position_rows(entry, style, kept, take),
    }
}

fn ratings(facts: &Facts<'_>) -> [(&'static str, RowValue<'static>); 2] {
    let [red, black] = facts.ratings.map(|rating| RowValue::Optional(rating.map(i64::from)));
    [("red_elo", red), ("black_elo", black)]
}

fn position_rows(
    entry: &Entry,
    style: &Style,
    kept: Option<&[bool]>,
    mut take: impl FnMut(TableRow<'_>),
) {
    let (record, facts) = (&entry.record, entry.facts());
    let Ok(mut position) = record.start.position() else { return };
    let (notation, key) = (style.notation_for(record.game()), format!("{:016x}", record.key()));
    let (figures, [red_elo, black_elo]) = (MoveFigures::of_main_line(record), ratings(&facts));
    let (mut fen, mut text) = (String::new(), String::new());
    for (ply, &played) in record.tree.main_line().iter().enumerate() {
        match kept.map_or(Some(true), |kept| kept.get(ply).copied()) {
            None => break,
            Some(false) => {
                position.play(played);
                continue;
            }
            Some(true) => (),
        }
        fen.clear();
        text.clear();
        position.setup().write_fen(&mut fen);
        notation.write_and_play(&mut position, played, &mut text);
        let MoveFigures { eval, mate, clock } = figures.get(ply).copied().unwrap_or_default();
        take(&[
            ("id", RowValue::Number(entry.id.0.into())),
            ("key", RowValue::Text(&key)),
            ("ply", RowValue::Number(ply as i64)),
            ("fen", RowValue::Text(&fen)),
            ("move", RowValue::Text(&text)),
            ("result", RowValue::Text(facts.result.token())),
            ("eval", RowValue::Optional(eval)),
            ("mate", RowValue::Optional(mate)),
            ("clock", RowValue::Optional(clock.map(|seconds| seconds as i64))),
            red_elo,
            black_elo,
        ]);
    }
}

fn game_row(entry: &Entry, style: &Style, losses: &mut Losses, mut take: impl FnMut(TableRow<'_>)) {
    let (record, facts) = (&entry.record, entry.facts());
    let notation = style.notation_for(record.game());
    let mut moves = String::new();
    if let Ok(mut position) = record.start.position() {
        for &played in record.tree.main_line() {
            moves.push_str(if moves.is_empty() { "" } else { " " });
            notation.write_and_play(&mut position, played, &mut moves);
        }
    }
    let mut annotated = String::new();
    if !record.tree.notes().is_empty() {
        movetext::write(entry, notation, Layout::RowValue, &mut annotated, losses);
    }
    // A spreadsheet takes the result `1-0` for a date, so it is given in words as well.
    let winner = match facts.result {
        Outcome::RedWon => record.game().side_name(Side::Red),
        Outcome::BlackWon => record.game().side_name(Side::Black),
        Outcome::Draw => "Draw",
        Outcome::Unknown => "",
    };
    let date = facts.date.map(|date| date.to_string());
    let (opening, [red_elo, black_elo]) = (Opening::of_record(record), ratings(&facts));
    let code = opening.map(|opening| opening.code().to_string());
    fn text(value: Option<&str>) -> RowValue<'_> {
        RowValue::Text(value.unwrap_or_default())
    }
    take(&[
        ("id", RowValue::Number(entry.id.0.into())),
        ("key", RowValue::Text(&format!("{:016x}", record.key()))),
        ("game", RowValue::Text(record.game().name())),
        ("red", text(facts.players[0])),
        ("black", text(facts.players[1])),
        ("result", RowValue::Text(facts.result.token())),
        ("date", text(date.as_deref())),
        ("event", text(facts.event)),
        ("site", text(facts.site)),
        ("plies", RowValue::Number(record.tree.main_line().len() as i64)),
        ("variation_plies", RowValue::Number(record.tree.variation_plies().into())),
        ("damaged", RowValue::Flag(record.damage.is_some())),
        ("source", RowValue::Text(&entry.source)),
        ("index", RowValue::Number(entry.index.into())),
        ("start", RowValue::Text(&pgn::fen(record))),
        ("moves", RowValue::Text(&moves)),
        ("annotated", RowValue::Text(annotated.trim_end())),
        ("tags", RowValue::Text(&serde_json::to_string(&record.tags).unwrap_or_default())),
        ("winner", RowValue::Text(winner)),
        red_elo,
        black_elo,
        ("title", text(facts.title_or_event())),
        ("opening_code", text(code.as_deref())),
        ("opening", text(opening.map(Opening::name))),
    ]);
}

/// Shows `take` a row of a made-up game, from which to learn the columns' names and types.
pub(super) fn sample(rows: Rows, take: impl FnMut(TableRow<'_>)) {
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
    each(&entry, &style, None, &mut Losses::default(), take);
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

pub(super) fn write_csv(
    entry: &Entry,
    style: &Style,
    kept: Option<&[bool]>,
    out: &mut String,
    losses: &mut Losses,
) {
    let mut csv = csv::WriterBuilder::new().buffer_capacity(1024).from_writer(Vec::new());
    let mut has_formula = false;
    each(entry, style, kept, losses, |row| {
        // Writing to memory cannot fail.
        for &(_, cell) in row {
            let _ = match cell {
                RowValue::Text(text)
                    if text
                        .trim_start_matches(' ')
                        .starts_with(['=', '+', '-', '@', '\t', '\r', '\n']) =>
                {
                    has_formula = true;
                    csv.write_field(format!("'{text}"))
                }
                RowValue::Text(text) => csv.write_field(text),
                RowValue::Optional(None) => csv.write_field(""),
                RowValue::Number(number) | RowValue::Optional(Some(number)) => {
                    csv.write_field(itoa::Buffer::new().format(number))
                }
                RowValue::Flag(flag) => csv.write_field(if flag { "true" } else { "false" }),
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
