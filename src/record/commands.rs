//! The commands that servers, engines and annotators write into comments: `[%eval 0.3]`.

use serde::Serialize;

use super::{Step, Tree};
use crate::rules::{Game, Square};

/// What the comments on one move say in numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(optional_fields))]
pub struct MoveFigures {
    /// Centipawns for Red or White.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub eval: Option<i64>,
    /// Moves to mate, negative if Black gives it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mate: Option<i64>,
    /// Whole seconds left to the mover.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock: Option<i64>,
}

/// An arrow of `[%cal Ge2e4]`, or a square of `[%csl Rd5]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Drawing {
    /// The colour's first letter in English, as a capital.
    pub colour: char,
    /// Where an arrow starts.
    pub from: Square,
    /// Where it ends. A marked square has none.
    pub to: Option<Square>,
}

/// A comment, parted into what is read and what is drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Annotation {
    /// The text without its commands.
    pub words: String,
    /// The evaluation and the clock.
    pub figures: MoveFigures,
    /// The arrows and the marked squares.
    pub drawings: Vec<Drawing>,
}

/// The name and the value of each command in a comment.
fn commands(comment: &str) -> impl Iterator<Item = (&str, &str)> {
    let starts = comment.split("[%").skip(1);
    starts.filter_map(|rest| rest.split_once(']')?.0.split_once(char::is_whitespace))
}

fn finite(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

impl Drawing {
    fn read(text: &str, game: Game) -> Option<Drawing> {
        let colour = text.chars().next()?.to_ascii_uppercase();
        let from = game.parse_square(text.get(1..3)?)?;
        let to = game.parse_square(text.get(3..)?).filter(|&to| to != from);
        Some(Drawing { colour, from, to })
    }
}

impl Annotation {
    /// Reads a comment. Commands that qiku does not know are for other programs, and are left out.
    pub fn read(comment: &str, game: Game) -> Annotation {
        let mut parts = comment.split("[%");
        let mut words = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            match part.split_once(']') {
                Some((_, after)) => words.push_str(after),
                None => words.extend(["[%", part]),
            }
        }
        let mut figures = MoveFigures::default();
        figures.read(comment);
        let lists = commands(comment).filter(|(name, _)| matches!(*name, "cal" | "csl"));
        let items = lists.flat_map(|(_, list)| list.split(','));
        let drawings = items.filter_map(|item| Drawing::read(item.trim(), game)).collect();
        Annotation { words: words.trim().to_owned(), figures, drawings }
    }
}

impl MoveFigures {
    fn read(&mut self, comment: &str) {
        for (name, value) in commands(comment) {
            // The depth of the search may follow a comma.
            let value = value.split(',').next().unwrap_or(value).trim();
            match (name, value.strip_prefix('#')) {
                ("eval", Some(moves)) => self.mate = moves.parse().ok(),
                ("eval", None) => {
                    self.eval = finite(value).map(|pawns| (pawns * 100.0).round() as i64)
                }
                ("clk", _) => {
                    let seconds = value
                        .split(':')
                        .try_fold(0.0, |sum, part| Some(sum * 60.0 + finite(part)?));
                    self.clock = seconds.map(|seconds| seconds as i64);
                }
                _ => (),
            }
        }
    }

    /// The figures of each move of the main line, or none at all for a game with no notes.
    pub(crate) fn of_main_line(tree: &Tree) -> Vec<MoveFigures> {
        let (mut figures, mut depth) = (Vec::<MoveFigures>::new(), 0);
        if tree.notes().is_empty() {
            return figures;
        }
        for step in tree.steps() {
            match (step, figures.last_mut()) {
                (Step::Open, _) => depth += 1,
                (Step::Close, _) => depth -= 1,
                (Step::Move(_), _) if depth == 0 => figures.push(MoveFigures::default()),
                (Step::Comment(text), Some(last)) if depth == 0 => last.read(text),
                _ => (),
            }
        }
        figures
    }
}
