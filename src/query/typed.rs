//! Positions and moves as users type them, with messages that point at the bad part.

use unicode_width::UnicodeWidthStr;

use crate::error::Error;
use crate::format;
use crate::notation::{Description, Dialect, Family, MoveError, Written};
use crate::rules::{Fen, FenError, Game, Move, Position, Replay, Rules};

/// The most plies in a sequence: one bit follows each.
const MAX_SEQUENCE: usize = u128::BITS as usize;

/// Why a filter makes no sense in one game. Of several, the one that got furthest is told.
#[derive(Debug)]
pub(super) struct Misfit {
    progress: usize,
    message: String,
}

impl Misfit {
    /// The one that got further, or the earlier one if they are level.
    pub fn or_further(self, earlier: Option<Misfit>) -> Misfit {
        earlier.filter(|earlier| earlier.progress >= self.progress).unwrap_or(self)
    }

    /// A message with the option's text below it and a mark under `part`.
    pub fn at(option: &str, text: &str, part: &str, message: impl std::fmt::Display) -> Misfit {
        let inside = (part.as_ptr() as usize)
            .checked_sub(text.as_ptr() as usize)
            .filter(|&start| start <= text.len());
        let start = inside.or_else(|| text.find(part)).unwrap_or(0);
        let flat = |text: &str| text.replace(char::is_control, " ");
        let (indent, mark) =
            (" ".repeat(flat(&text[..start]).width()), "^".repeat(part.width().max(1)));
        Misfit {
            progress: start + 1,
            message: format!("--{option}: {message}\n  {}\n  {indent}{mark}", flat(text)),
        }
    }

    /// The filter is plainly another game's.
    pub fn other_game(option: &str, game: Game) -> Misfit {
        Misfit {
            progress: 0,
            message: format!("--{option} is not {game}, which the other filters ask for"),
        }
    }
}

impl From<Misfit> for Error {
    fn from(misfit: Misfit) -> Error {
        Error::Usage(misfit.message)
    }
}

pub(super) fn fen(text: &str) -> Result<Fen, Misfit> {
    let fen = Fen::parse(text).map_err(|error| {
        let part = match &error {
            FenError::Ranks(_) => text,
            FenError::Width { rank, .. } | FenError::Letter { rank, .. } => {
                let mut ranks = text.split(['/', ' ']);
                ranks.find(|written| written == rank).unwrap_or(rank)
            }
        };
        Misfit::at("fen", text, part, &error)
    })?;
    match &fen.unread {
        Some(field) => {
            let part = text.rfind(field).map_or(text, |at| &text[at..at + field.len()]);
            Err(Misfit::at(
                "fen",
                text,
                part,
                format_args!("`{field}` is no side, castling right, square or counter"),
            ))
        }
        None => Ok(fen),
    }
}

/// The moves typed for one option.
pub(super) struct Typed<'a> {
    option: &'a str,
    text: &'a str,
    moves: Vec<(Written, &'a str)>,
}

impl<'a> Typed<'a> {
    pub fn read(option: &'a str, text: &'a str) -> Result<Typed<'a>, Misfit> {
        let unreadable = |word| {
            Misfit::at(
                option,
                text,
                word,
                format_args!("`{word}` is not a move in any notation that qiku reads"),
            )
        };
        Ok(Typed { option, text, moves: format::moves_in(text).map_err(unreadable)? })
    }

    pub fn is_empty(&self) -> bool {
        self.moves.is_empty()
    }

    /// Whether the moves are SAN, which is chess unless it cannot be.
    pub fn is_san(&self) -> bool {
        self.family() == Family::Algebraic
    }

    fn family(&self) -> Family {
        self.moves
            .iter()
            .find(|typed| !typed.0.is_pass())
            .map_or(Family::Coordinates, |typed| typed.0.family())
    }

    /// The first reading that works in one of a game's dialects, or the misfit that came latest.
    fn in_some_dialect<T>(
        &self,
        game: Game,
        read: impl Fn(Dialect) -> Result<T, Misfit>,
    ) -> Result<T, Misfit> {
        let mut worst = Misfit::other_game(self.option, game);
        for &dialect in Dialect::of(game, self.family()) {
            match read(dialect) {
                Ok(read) => return Ok(read),
                Err(misfit) => worst = misfit.or_further(Some(worst)),
            }
        }
        Err(worst)
    }

    /// The moves played from a position, and the position they reach.
    pub fn play(&self, start: &Position) -> Result<(Vec<Move>, Position), Misfit> {
        self.in_some_dialect(start.game(), |dialect| {
            let mut position = start.clone();
            let mut line = Vec::new();
            for (at, &(written, word)) in self.moves.iter().enumerate() {
                let following = || self.moves[at + 1..].iter().map(|typed| typed.0);
                let is_out_of_turn = written.numerals() == Some(!position.turn())
                    && following()
                        .next()
                        .is_some_and(|next| next.numerals() == Some(position.turn()));
                let resolved = if is_out_of_turn {
                    Err(MoveError::OutOfTurn)
                } else {
                    dialect.resolve(&position, &written, following())
                };
                let played = resolved.map_err(|error| {
                    let (game, mover) = (start.game(), start.game().side_name(position.turn()));
                    let message =
                        format!("{error} `{word}` for {mover} at ply {}, read as {game}", at + 1);
                    Misfit::at(self.option, self.text, word, message)
                })?;
                position.play(played);
                line.push(played);
            }
            Ok((line, position))
        })
    }

    /// What the moves describe, with no position to resolve them in.
    pub fn describe(&self, game: Game) -> Result<Vec<Description>, Misfit> {
        if !(1..=MAX_SEQUENCE).contains(&self.moves.len()) {
            return Err(Misfit::at(
                self.option,
                self.text,
                self.text,
                format_args!("give from 1 to {MAX_SEQUENCE} moves"),
            ));
        }
        self.in_some_dialect(game, |dialect| {
            let describe = |&(written, word): &(Written, &str)| {
                let description =
                    dialect.describe(&written).filter(|description| description.is_possible());
                description.ok_or_else(|| {
                    Misfit::at(
                        self.option,
                        self.text,
                        word,
                        format_args!("`{word}` is no move of {game}"),
                    )
                })
            };
            self.moves.iter().map(describe).collect()
        })
    }
}
