//! Boards as SVG. A diagram only places shapes that are defined once, in its own file or at the
//! top of the page that holds it, so a page of many stays small.
//!
//! ```
//! use qiku::Language;
//! use qiku::diagram::Diagram;
//! use qiku::rules::{Game, Setup};
//!
//! let diagram = Diagram { setup: Setup::usual(Game::Chess), last: None, flip: false };
//! let svg = diagram.file(Language::English);
//! assert_eq!(svg.matches(r##"<use href="#chess-P""##).count(), 8);
//! ```

mod boards;
mod pieces;

pub(crate) use self::pieces::CHESS_FIGURES;

use std::fmt::Write;

use crate::rules::{Game, Move, Setup, Square};
use crate::words::Language;

/// The distance between neighbouring points or squares.
const CELL: i32 = 60;
const KAI: &str = "'Kaiti SC', KaiTi, STKaiti, 'Noto Serif CJK SC', 'Noto Sans CJK SC', serif";

/// A position to draw.
#[derive(Clone, Copy, Debug)]
pub struct Diagram<'a> {
    /// The pieces.
    pub setup: &'a Setup,
    /// A move whose squares are marked.
    pub last: Option<Move>,
    /// Black is at the bottom.
    pub flip: bool,
}

/// Where a game's squares lie in its picture.
#[derive(Clone, Copy)]
struct Frame {
    game: Game,
    flip: bool,
}

impl Frame {
    /// From the picture's edge to the centre of the first point or square.
    fn margin(self) -> (i32, i32) {
        match self.game {
            Game::Xiangqi => (42, 64),
            Game::Chess => (56, 56),
        }
    }

    fn size(self) -> (i32, i32) {
        let across = |lines: u8, margin: i32| (i32::from(lines) - 1) * CELL + 2 * margin;
        (across(self.game.files(), self.margin().0), across(self.game.ranks(), self.margin().1))
    }

    fn centre(self, square: Square) -> (i32, i32) {
        let (column, row) = if self.flip {
            (self.game.files() - 1 - square.file(), square.rank())
        } else {
            (square.file(), self.game.ranks() - 1 - square.rank())
        };
        (self.margin().0 + i32::from(column) * CELL, self.margin().1 + i32::from(row) * CELL)
    }

    /// The name under which the empty board is defined.
    fn id(self) -> String {
        format!("{}-board{}", self.game.name(), if self.flip { "-flipped" } else { "" })
    }
}

/// Centres text by its baseline, since not every renderer knows `dominant-baseline`.
fn label((x, y): (i32, i32), size: i32, text: impl std::fmt::Display, out: &mut String) {
    let y = y + size * 36 / 100;
    _ = write!(
        out,
        r#"<text x="{x}" y="{y}" font-size="{size}" text-anchor="middle">{text}</text>"#
    );
}

fn define(game: Game, flips: &[bool], language: Language) -> String {
    let mut shapes = String::new();
    for &flip in flips {
        boards::define(Frame { game, flip }, &mut shapes);
    }
    pieces::define(game, &mut shapes);
    format!("<defs>\n{}</defs>\n", language.in_script(&shapes))
}

impl Diagram<'_> {
    /// A whole SVG file. The language chooses the script of xiangqi's pieces.
    pub fn file(&self, language: Language) -> String {
        self.draw(&define(self.setup.game, &[self.flip], language))
    }

    /// An element for an HTML page that also has the game's [`shapes`](Diagram::shapes).
    pub fn element(&self) -> String {
        self.draw("")
    }

    /// An unseen element with the boards and pieces of a game, which a page needs once.
    pub fn shapes(game: Game, language: Language) -> String {
        let shapes = define(game, &[false, true], language);
        format!("<svg width=\"0\" height=\"0\" style=\"position:absolute\">{shapes}</svg>\n")
    }

    fn draw(&self, shapes: &str) -> String {
        let (setup, game) = (self.setup, self.setup.game);
        let frame = Frame { game, flip: self.flip };
        let (width, height) = frame.size();
        let mut out = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\"><title>{setup}</title>\n{shapes}<use href=\"#{}\"/>",
            frame.id()
        );
        let last = self.last.filter(|&played| played != Move::PASS);
        for square in last.into_iter().flat_map(|played| [played.from(), played.to()]) {
            let ((x, y), round) =
                (frame.centre(square), if game == Game::Xiangqi { 14 } else { 0 });
            let (x, y) = (x - CELL / 2, y - CELL / 2);
            _ = write!(
                out,
                r##"<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" rx="{round}" fill="#7cb342" opacity=".55"/>"##
            );
        }
        for (square, piece) in setup.board.pieces() {
            let ((x, y), id) = (frame.centre(square), pieces::id(game, piece));
            _ = write!(out, r##"<use href="#{id}" x="{x}" y="{y}"/>"##);
        }
        out + "</svg>\n"
    }
}
