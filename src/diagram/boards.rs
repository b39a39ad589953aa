//! The empty boards, with their coordinates.

use std::fmt::Write;

use super::{CELL, Frame, KAI, label};
use crate::rules::{Game, Side, Square};

const INK: &str = "#5b3d1a";

pub(super) fn define(frame: Frame, out: &mut String) {
    let ((width, height), id) = (frame.size(), frame.id());
    let (font, ground) = match frame.game {
        Game::Xiangqi => (KAI, "#f8ebcd"),
        Game::Chess => ("sans-serif", "#faf3e6"),
    };
    _ = write!(
        out,
        r#"<g id="{id}" font-family="{font}" fill="{INK}"><rect width="{width}" height="{height}" rx="8" fill="{ground}"/>"#
    );
    match frame.game {
        Game::Xiangqi => grid(frame, out),
        Game::Chess => squares(frame, out),
    }
    out.push_str("</g>\n");
}

fn grid(frame: Frame, out: &mut String) {
    let (left, top) = frame.margin();
    let mut path = String::new();
    let mut line = |from: (i32, i32), to: (i32, i32)| {
        for (command, (column, row)) in [('M', from), ('L', to)] {
            _ = write!(path, "{command}{} {}", left + column * CELL, top + row * CELL);
        }
    };
    for row in 0..10 {
        line((0, row), (8, row));
    }
    for column in 0..9 {
        line((column, 0), (column, if column % 8 == 0 { 5 } else { 4 }));
        line((column, 5), (column, 9));
    }
    for row in [0, 7] {
        line((3, row), (5, row + 2));
        line((5, row), (3, row + 2));
    }
    _ = write!(
        out,
        r#"<path d="{path}" stroke="{INK}" stroke-width="1.5" stroke-linecap="square"/>"#
    );
    border((left - 6, top - 6), (8 * CELL + 12, 9 * CELL + 12), out);
    for (column, word) in [(2, "楚　河"), (6, "汉　界")] {
        label((left + column * CELL, top + 9 * CELL / 2), 30, word, out);
    }
    for (side, numerals) in [(Side::Red, "九八七六五四三二一"), (Side::Black, "123456789")]
    {
        for (file, numeral) in (0..).zip(numerals.chars()) {
            let (x, y) = frame.centre(Square::new(file, side.pick(0, 9)));
            label((x, if y == top { y - 46 } else { y + 46 }), 21, numeral, out);
        }
    }
}

fn squares(frame: Frame, out: &mut String) {
    let (left, top) = frame.margin();
    let mut path = String::new();
    for square in (0..64).map(|number| Square::new(number % 8, number / 8)) {
        if (square.file() + square.rank()).is_multiple_of(2) {
            let (x, y) = frame.centre(square);
            _ = write!(path, "M{} {}h{CELL}v{CELL}h-{CELL}z", x - CELL / 2, y - CELL / 2);
        }
    }
    _ = write!(out, r##"<path d="{path}" fill="#cfa97e"/>"##);
    border((left - CELL / 2, top - CELL / 2), (8 * CELL, 8 * CELL), out);
    for diagonal in (0..8).map(|line| Square::new(line, line)) {
        let ((x, y), [file, rank]) = (frame.centre(diagonal), diagonal.name(Game::Chess));
        label((x, top + 7 * CELL + 42), 18, file, out);
        label((left - 43, y), 18, rank, out);
    }
}

fn border((x, y): (i32, i32), (width, height): (i32, i32), out: &mut String) {
    _ = write!(
        out,
        r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="none" stroke="{INK}" stroke-width="3"/>"#
    );
}
