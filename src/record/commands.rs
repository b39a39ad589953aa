//! Reads the evaluations, clocks, arrows and marked squares that programs write into comments.
//!
//! | Program | Comment | Evaluation |
//! |---|---|---|
//! | Lichess, Chess.com | `[%eval 0.31] [%clk 0:02:59.9]` | Pawns, for White |
//! | ChessBase | `[%eval 31,22]`, and `[%evp 0,2,15,31,20]` for a whole game | Centipawns, for White |
//! | cutechess | `+0.31/22 1.2s` | Pawns, for the mover |
//! | TCEC | `d=22, tl=01:54:13, wv=0.31` | Pawns, for White |

use serde::Serialize;

use super::{Parts, Step};
use crate::rules::{Game, Side, Square};

/// ChessBase's `[%eval]` gives a mate as this number, less the plies to it.
const CHESSBASE_MATE: i64 = 32_767;
/// Its `[%evp]` gives a mate as this number less the plies, and no value as anything greater.
const PROFILE_MATE: i64 = 30_000;
/// A value further than this from those is an ordinary evaluation.
const MAX_MATE_PLIES: i64 = 1_000;

/// What the comments on one move say in numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(optional_fields))]
pub struct MoveFigures {
    /// Centipawns for Red or White.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub eval: Option<i64>,
    /// Moves to mate, negative if Black gives it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mate: Option<i64>,
    /// Seconds left to the mover.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock: Option<f64>,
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

/// A comment, split into its text, its figures and its drawings.
#[derive(Clone, Debug, PartialEq)]
pub struct Annotation {
    /// The text without its commands.
    pub words: String,
    /// The evaluation and the clock.
    pub figures: MoveFigures,
    /// The arrows and the marked squares.
    pub drawings: Vec<Drawing>,
}

/// One evaluation. Positive numbers favour the side from whose view it is written.
#[derive(Clone, Copy)]
enum Evaluation {
    Centipawns(i64),
    MateInMoves(i64),
}

/// The name and the value of each command in a comment.
fn commands(comment: &str) -> impl Iterator<Item = (&str, &str)> {
    let starts = comment.split("[%").skip(1);
    starts.filter_map(|rest| rest.split_once(']')?.0.split_once(char::is_whitespace))
}

fn finite(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

/// Reads `1:02:03.4`, `2:03` or `123`, to the nearest thousandth.
fn seconds(text: &str) -> Option<f64> {
    let sum = text.split(':').try_fold(0.0, |sum, part| Some(sum * 60.0 + finite(part)?))?;
    Some((sum * 1000.0).round() / 1000.0).filter(|seconds| seconds.is_finite())
}

impl Evaluation {
    fn of_pawns(text: &str) -> Option<Evaluation> {
        finite(text).map(|pawns| Evaluation::Centipawns((pawns * 100.0).round() as i64))
    }

    fn mate_in_plies(sign: i64, plies: i64) -> Evaluation {
        Evaluation::MateInMoves(sign * ((plies + 1) / 2).max(1))
    }

    /// Reads the `M5` of `+M5` or `-M5`, as its sign and its number.
    fn split_mate(text: &str) -> Option<(i64, i64)> {
        let (sign, number) = text.split_once('M')?;
        let sign = match sign {
            "" | "+" => 1,
            "-" => -1,
            _ => return None,
        };
        Some((sign, number.parse::<i32>().ok()?.into()))
    }

    /// Reads `+0.35` or `-M4`, as cutechess and TCEC write them. They count a mate in plies.
    fn of_engine_match(text: &str) -> Option<Evaluation> {
        match Evaluation::split_mate(text) {
            Some((sign, plies)) => {
                Some(Evaluation::mate_in_plies(sign * plies.signum(), plies.abs()))
            }
            None => Evaluation::of_pawns(text).filter(|_| text.contains('.')),
        }
    }

    /// Reads one of ChessBase's numbers, where `mate` is the value of a mate on the board.
    fn of_chessbase(value: i32, mate: i64) -> Option<Evaluation> {
        let value = i64::from(value);
        match mate - value.abs() {
            ..0 => None,
            plies @ 0..MAX_MATE_PLIES => Some(Evaluation::mate_in_plies(value.signum(), plies)),
            _ => Some(Evaluation::Centipawns(value)),
        }
    }

    /// Reads the value of an `[%eval]`. The depth of the search may follow a comma.
    fn of_command(text: &str) -> Option<Evaluation> {
        let (value, depth) = text.split_once(',').unwrap_or((text, ""));
        let value = value.trim();
        if let Some(moves) = value.strip_prefix('#') {
            moves.parse().ok().map(Evaluation::MateInMoves)
        } else if let Some((sign, moves)) = Evaluation::split_mate(value) {
            Some(Evaluation::MateInMoves(sign * moves))
        } else if let (Ok(centipawns), false) = (value.parse(), depth.is_empty()) {
            Evaluation::of_chessbase(centipawns, CHESSBASE_MATE)
        } else {
            Evaluation::of_pawns(value)
        }
    }

    /// Reads a comment that starts as cutechess's do: `+0.35/12 1.2s`. Some versions put the
    /// expected line in front, in brackets.
    fn of_cutechess(comment: &str) -> Option<Evaluation> {
        let line_end = comment.strip_prefix('(').and_then(|rest| rest.split_once(')'));
        let comment = line_end.map_or(comment, |(_, rest)| rest).trim_start();
        let (score, rest) = comment.split([' ', ',', '\n']).next()?.split_once('/')?;
        let is_depth = !rest.is_empty() && rest.bytes().all(|byte| byte.is_ascii_digit());
        // `5.5/9` is a score in a tournament: cutechess has a sign or two decimals.
        let has_two_decimals = score.split_once('.').is_some_and(|(_, end)| end.len() == 2);
        let is_score = score.starts_with(['+', '-']) || has_two_decimals;
        Evaluation::of_engine_match(score).filter(|_| is_depth && is_score)
    }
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
    /// Reads a comment on a move of `mover`. Commands that qiku does not know are for other
    /// programs, and are left out.
    pub fn read(comment: &str, game: Game, mover: Side) -> Annotation {
        let mut parts = comment.split("[%");
        let mut words = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            match part.split_once(']') {
                Some((_, after)) => words.push_str(after),
                None => words.extend(["[%", part]),
            }
        }
        let mut figures = MoveFigures::default();
        figures.read(comment, mover);
        let lists = commands(comment).filter(|(name, _)| matches!(*name, "cal" | "csl"));
        let items = lists.flat_map(|(_, list)| list.split(','));
        let drawings = items.filter_map(|item| Drawing::read(item.trim(), game)).collect();
        Annotation { words: words.trim().to_owned(), figures, drawings }
    }
}

impl MoveFigures {
    /// Takes an evaluation, if there is one, that is written from the view of one side.
    fn set(&mut self, evaluation: Option<Evaluation>, view: Side) {
        let for_red = |number: i64| Some(number.saturating_mul(view.forward().into()));
        (self.eval, self.mate) = match evaluation {
            Some(Evaluation::Centipawns(centipawns)) => (for_red(centipawns), None),
            Some(Evaluation::MateInMoves(moves)) => (None, for_red(moves)),
            None => return,
        };
    }

    fn read(&mut self, comment: &str, mover: Side) {
        if !comment.starts_with("[%") {
            self.set(Evaluation::of_cutechess(comment), mover);
            if comment.contains("wv=") {
                self.read_tcec(comment);
            }
        }
        for (name, value) in commands(comment) {
            match name {
                "eval" => self.set(Evaluation::of_command(value), Side::Red),
                "clk" => self.clock = value.split(',').next().and_then(seconds),
                _ => (),
            }
        }
    }

    fn read_tcec(&mut self, comment: &str) {
        for field in comment.split(',').filter_map(|field| field.trim().split_once('=')) {
            match field {
                ("wv", value) => self.set(Evaluation::of_engine_match(value), Side::Red),
                ("tl", time) if time.contains(':') => self.clock = seconds(time),
                ("tl", milliseconds) => self.clock = finite(milliseconds).map(|ms| ms / 1000.0),
                _ => (),
            }
        }
    }

    /// The figures of each position of the main line: those of the start, then those after each
    /// move. A game with no notes gives an empty list.
    pub(crate) fn of_positions(record: &Parts) -> Vec<MoveFigures> {
        if record.tree.notes().is_empty() {
            return Vec::new();
        }
        let mut figures = vec![MoveFigures::default(); record.tree.main_line().len() + 1];
        let (mut ply, mut depth, mut mover) = (0, 0, !record.start.turn);
        for step in record.tree.steps() {
            match step {
                Step::Open => depth += 1,
                Step::Close => depth -= 1,
                Step::Move(_) if depth == 0 => (ply, mover) = (ply + 1, !mover),
                Step::Comment(text) if depth == 0 => {
                    for (after, evaluation) in profile(if ply == 0 { text } else { "" }) {
                        figures
                            .get_mut(after as usize)
                            .into_iter()
                            .for_each(|place| *place = evaluation);
                    }
                    figures[ply].read(text, mover);
                }
                _ => (),
            }
        }
        figures
    }

    /// What was known before the move at a ply, given [`MoveFigures::of_positions`]: the evaluation
    /// after the other side's move, and the mover's clock after its own last move.
    pub(crate) fn before(positions: &[MoveFigures], ply: usize) -> MoveFigures {
        let clock = if ply > 1 { positions[ply - 1].clock } else { None };
        MoveFigures { clock, ..positions[ply] }
    }

    /// The figures of each move of the main line. A game with no notes gives an empty list.
    pub fn of_main_line(record: &Parts) -> Vec<MoveFigures> {
        MoveFigures::of_positions(record).into_iter().skip(1).collect()
    }
}

/// The evaluations of a whole game, each with the number of plies before its position. They stand
/// before the first move, as the first ply, the last ply and the values: `[%evp 0,2,15,31,20]`.
pub(crate) fn profile(comment: &str) -> impl Iterator<Item = (u32, MoveFigures)> {
    let list = commands(comment).find(|&(name, _)| name == "evp").map_or("", |(_, list)| list);
    let mut numbers = list.split(',').map(str::trim);
    let first = numbers.next().and_then(|ply| ply.parse::<u16>().ok());
    let plies = first.into_iter().flat_map(|first| u32::from(first)..);
    plies.zip(numbers.skip(1)).filter_map(|(ply, value)| {
        let mut figures = MoveFigures::default();
        figures.set(Some(Evaluation::of_chessbase(value.parse().ok()?, PROFILE_MATE)?), Side::Red);
        Some((ply, figures))
    })
}
