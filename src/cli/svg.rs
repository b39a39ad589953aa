//! A board as an SVG diagram.

use std::io::{self, Write};

use qiku::rules::{Game, Move, Setup, Side, Square};

use super::board::drawing_order;

/// The distance between neighbouring points or squares.
const CELL: i32 = 60;
const INK: &str = "#5b3d1a";
const KAI: &str = "'Kaiti SC', KaiTi, STKaiti, 'Noto Serif CJK SC', 'Noto Sans CJK SC', serif";
const FIGURINES: &str =
    "'Segoe UI Symbol', 'DejaVu Sans', 'Noto Sans Symbols 2', 'Apple Symbols', serif";

struct Diagram<'a> {
    files: Vec<u8>,
    ranks: Vec<u8>,
    /// From the picture's edge to the centre of the first point or square.
    margin: (i32, i32),
    out: &'a mut dyn Write,
}

impl Diagram<'_> {
    fn centre(&self, square: Square) -> (i32, i32) {
        let place = |order: &[u8], line: u8| {
            order.iter().position(|&drawn| drawn == line).unwrap_or(0) as i32 * CELL
        };
        (
            self.margin.0 + place(&self.files, square.file()),
            self.margin.1 + place(&self.ranks, square.rank()),
        )
    }

    /// Centres text by its baseline, since not every renderer knows `dominant-baseline`.
    fn text(
        &mut self,
        (x, y): (i32, i32),
        size: i32,
        attributes: &str,
        text: impl std::fmt::Display,
    ) -> io::Result<()> {
        writeln!(
            self.out,
            r#"<text x="{x}" y="{}" font-size="{size}" {attributes}>{text}</text>"#,
            y + size * 36 / 100
        )
    }

    fn xiangqi_grid(&mut self) -> io::Result<()> {
        let (left, top) = self.margin;
        let mut lines = String::new();
        let mut line = |from: (i32, i32), to: (i32, i32)| {
            lines += &format!(
                "M{} {}L{} {}",
                left + from.0 * CELL,
                top + from.1 * CELL,
                left + to.0 * CELL,
                top + to.1 * CELL
            );
        };
        (0..10).for_each(|row| line((0, row), (8, row)));
        for column in 0..9 {
            line((column, 0), (column, if column % 8 == 0 { 5 } else { 4 }));
            line((column, 5), (column, 9));
        }
        for row in [0, 7] {
            line((3, row), (5, row + 2));
            line((5, row), (3, row + 2));
        }
        writeln!(
            self.out,
            r#"<path d="{lines}" stroke="{INK}" stroke-width="1.5" stroke-linecap="square"/>"#
        )?;
        let (x, y, width, height) = (left - 6, top - 6, 8 * CELL + 12, 9 * CELL + 12);
        writeln!(
            self.out,
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="none" stroke="{INK}" stroke-width="3"/>"#
        )?;
        for (column, word) in [(2, "楚　河"), (6, "汉　界")] {
            self.text((left + column * CELL, top + 9 * CELL / 2), 30, "", word)?;
        }
        for (side, numerals) in [(Side::Red, "九八七六五四三二一"), (Side::Black, "123456789")]
        {
            for (file, numeral) in (0..).zip(numerals.chars()) {
                let (x, y) = self.centre(Square::new(file, side.pick(0, 9)));
                self.text((x, if y == top { y - 44 } else { y + 44 }), 17, "", numeral)?;
            }
        }
        Ok(())
    }

    fn chess_squares(&mut self) -> io::Result<()> {
        for square in (0..64).map(|number| Square::new(number % 8, number / 8)) {
            let (x, y) = self.centre(square);
            let colour = if (square.file() + square.rank()).is_multiple_of(2) {
                "#b58863"
            } else {
                "#f0d9b5"
            };
            writeln!(
                self.out,
                r#"<rect x="{}" y="{}" width="{CELL}" height="{CELL}" fill="{colour}"/>"#,
                x - CELL / 2,
                y - CELL / 2
            )?;
        }
        for line in 0..8 {
            let diagonal = Square::new(line, line);
            let ((x, y), [file, rank]) = (self.centre(diagonal), diagonal.name(Game::Chess));
            self.text((x, self.margin.1 + 7 * CELL + 42), 15, "", file)?;
            self.text((self.margin.0 - 43, y), 15, "", rank)?;
        }
        Ok(())
    }

    fn pieces(&mut self, setup: &Setup) -> io::Result<()> {
        for (square, piece) in setup.board.pieces() {
            let (x, y) = self.centre(square);
            let Some((symbol, role)) = piece.symbol(setup.game).zip(piece.role()) else { continue };
            if setup.game == Game::Xiangqi {
                let colour = piece.side().pick("#b71c1c", "#1c1c1c");
                writeln!(
                    self.out,
                    r##"<circle cx="{x}" cy="{y}" r="27" fill="#fff6e0" stroke="{INK}" stroke-width="1.5"/>"##
                )?;
                writeln!(
                    self.out,
                    r#"<circle cx="{x}" cy="{y}" r="23" fill="none" stroke="{colour}"/>"#
                )?;
                self.text((x, y), 30, &format!(r#"fill="{colour}" font-weight="bold""#), symbol)?;
                continue;
            }
            // A white piece is the solid figurine in white under the outlined one.
            let solid =
                role.of(Side::Black).symbol(Game::Chess).filter(|_| piece.side() == Side::Red);
            for (glyph, colour) in
                solid.map(|solid| (solid, "#fff")).into_iter().chain([(symbol, "#111")])
            {
                self.text(
                    (x, y),
                    52,
                    &format!(r#"fill="{colour}""#),
                    format_args!("{glyph}\u{fe0e}"),
                )?;
            }
        }
        Ok(())
    }
}

pub fn draw(setup: &Setup, last: Option<Move>, flip: bool, out: &mut dyn Write) -> io::Result<()> {
    let (files, ranks) = drawing_order(setup.game, flip);
    let is_xiangqi = setup.game == Game::Xiangqi;
    let (margin, font, ground) =
        if is_xiangqi { ((42, 64), KAI, "#f1d9a7") } else { ((56, 56), FIGURINES, "#faf3e6") };
    let size = |lines: &[u8], margin: i32| (lines.len() as i32 - 1) * CELL + 2 * margin;
    let (width, height) = (size(&files, margin.0), size(&ranks, margin.1));
    write!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" "#
    )?;
    writeln!(out, r#"font-family="{font}" text-anchor="middle" fill="{INK}">"#)?;
    writeln!(
        out,
        r#"<title>{setup}</title><rect width="{width}" height="{height}" rx="8" fill="{ground}"/>"#
    )?;

    let mut diagram = Diagram { files, ranks, margin, out };
    if is_xiangqi {
        diagram.xiangqi_grid()?
    } else {
        diagram.chess_squares()?
    }
    for square in last
        .filter(|&played| played != Move::PASS)
        .into_iter()
        .flat_map(|played| [played.from(), played.to()])
    {
        let ((x, y), round) = (diagram.centre(square), if is_xiangqi { 14 } else { 0 });
        let (x, y) = (x - CELL / 2, y - CELL / 2);
        writeln!(
            diagram.out,
            r##"<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" rx="{round}" fill="#7cb342" opacity=".45"/>"##
        )?;
    }
    diagram.pieces(setup)?;
    writeln!(diagram.out, "</svg>")
}
