//! Positions and moves as users type them.

use super::sequence::TypedSequence;
use super::{Field, FilterError, FilterErrorKind};
use crate::format;
use crate::notation::{Dialect, Family, MoveError, Written};
use crate::rules::{Fen, FenError, Game, Move, Position, Replay, Rules};

/// Moves in any notation, with or without numbers. What they mean depends on the game and the
/// position, so they are resolved with the other filters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveText(String);

impl<T: Into<String>> From<T> for MoveText {
    fn from(text: T) -> MoveText {
        MoveText(text.into())
    }
}

impl MoveText {
    /// The moves as they were typed.
    pub fn text(&self) -> &str {
        &self.0
    }

    /// The number before the first move, and whether an ellipsis marks that move as Black's.
    pub fn first_number(&self) -> Option<(u32, bool)> {
        format::first_number(&self.0)
    }

    /// Whether the moves are SAN, which is chess unless it cannot be.
    pub fn is_san(&self) -> bool {
        self.read(Field::Moves).is_ok_and(|moves| moves.is_san())
    }

    pub(crate) fn read_sequence(&self, field: Field) -> Result<TypedSequence<'_>, FilterError> {
        TypedSequence::read(field, &self.0)
    }

    pub(crate) fn is_blank(&self) -> bool {
        format::moves_in(&self.0).is_ok_and(|moves| moves.is_empty())
    }

    pub(crate) fn read(&self, field: Field) -> Result<WrittenMoves<'_>, FilterError> {
        let text = &self.0;
        let unreadable =
            |word: &str| FilterErrorKind::NotAMove(word.to_owned()).at(field, text, word);
        Ok(WrittenMoves { field, text, moves: format::moves_in(text).map_err(unreadable)? })
    }
}

/// Reads a FEN that a user typed. Unlike in a file, a field that means nothing is an error.
pub fn read_fen(text: &str) -> Result<Fen, FilterError> {
    let mut fen = Fen::parse_repaired(text, false).map_err(|error| {
        let part = match &error {
            FenError::Width { rank, .. } | FenError::Letter { rank, .. } => {
                text.split(['/', ' ']).find(|written| written == rank).unwrap_or(rank)
            }
            _ => text,
        };
        FilterErrorKind::Fen(error.clone()).at(Field::Fen, text, part)
    })?;
    // Rights that only Chess960 allows may be meant or stale, and a file's tags decide which.
    fen.has_castling &=
        Fen::parse_repaired(text, true).is_ok_and(|other| other.setup.rights == fen.setup.rights);
    let Some(field) = &fen.unread else { return Ok(fen) };
    let part = text.rfind(field).map_or(text, |at| &text[at..at + field.len()]);
    Err(FilterErrorKind::FenField(field.clone()).at(Field::Fen, text, part))
}

/// Reads moves as the filter of that name does, and plays them from the first of `starts` that
/// allows them all. Gives that start's place in the list, and the moves. If none does, the error
/// is that of the start from which they got furthest.
pub fn resolve_moves(text: &str, starts: &[Position]) -> Result<(usize, Vec<Move>), FilterError> {
    let typed = MoveText::from(text);
    let written = typed.read(Field::Moves)?;
    let mut furthest = None;
    for (place, start) in starts.iter().enumerate() {
        match written.play(start) {
            Ok((line, _)) => return Ok((place, line)),
            Err(error) => furthest = Some(error.or_further(furthest)),
        }
    }
    Err(furthest.unwrap_or_else(|| FilterErrorKind::NoStart.of(Field::Moves, text)))
}

/// The positions from which typed moves may start, the likeliest first.
pub(crate) fn possible_starts(
    moves: &str,
    fen: Option<&str>,
    game: Option<Game>,
) -> Result<Vec<Position>, FilterError> {
    Ok(match (fen, game) {
        (Some(text), _) => read_fen(text)?.possible_starts(),
        (None, Some(game)) => vec![Position::usual(game)],
        (None, None) if MoveText::from(moves).is_san() => {
            [Game::Chess, Game::Xiangqi].map(Position::usual).into()
        }
        (None, None) => Game::ALL.map(Position::usual).into(),
    })
}

/// Plays typed moves from a FEN, or else from the usual start of the game in which they are legal,
/// and gives that start and the moves. Coordinates such as `b2b4` are legal in both, and need `game`.
pub fn read_line(
    moves: &str,
    fen: Option<&str>,
    game: Option<Game>,
) -> Result<(Position, Vec<Move>), FilterError> {
    let mut starts = possible_starts(moves, fen, game)?;
    if let Some(text) = fen {
        let setup = read_fen(text)?.setup;
        if let Some(game) = game.filter(|&game| game != setup.game) {
            return Err(FilterErrorKind::OtherGame(game).of(Field::Fen, text));
        } else if let (true, Err(fault)) = (starts.is_empty(), setup.position()) {
            return Err(FilterErrorKind::Impossible(fault).of(Field::Fen, text));
        }
    }
    let (place, line) = resolve_moves(moves, &starts)?;
    let is_coordinates = MoveText::from(moves).read(Field::Moves)?.family() == Family::Coordinates;
    let has_rival = fen.is_none() && resolve_moves(moves, &starts[place + 1..]).is_ok();
    if is_coordinates && has_rival && !line.is_empty() {
        return Err(FilterErrorKind::EitherGame.of(Field::Moves, moves));
    }
    Ok((starts.swap_remove(place), line))
}

/// The first reading of a filter's text that works in one of a game's dialects, or else the error
/// of the one that got furthest.
pub(super) fn in_some_dialect<T>(
    game: Game,
    family: Family,
    (field, text): (Field, &str),
    read: impl Fn(Dialect) -> Result<T, FilterError>,
) -> Result<T, FilterError> {
    let mut furthest = FilterErrorKind::OtherGame(game).of(field, text);
    for &dialect in Dialect::of(game, family) {
        match read(dialect) {
            Ok(read) => return Ok(read),
            Err(error) => furthest = error.or_further(Some(furthest)),
        }
    }
    Err(furthest)
}

/// The moves typed for one filter, each with its words.
pub(crate) struct WrittenMoves<'a> {
    field: Field,
    text: &'a str,
    moves: Vec<(Written, &'a str)>,
}

impl WrittenMoves<'_> {
    pub fn is_empty(&self) -> bool {
        self.moves.is_empty()
    }

    /// Whether the moves are SAN, which is chess unless it cannot be.
    pub fn is_san(&self) -> bool {
        self.family() == Family::Algebraic
    }

    fn family(&self) -> Family {
        let first =
            self.moves.iter().map(|&(written, _)| written).find(|written| !written.is_pass());
        first.map_or(Family::Coordinates, |written| written.family())
    }

    /// The moves played from a position, and the position they reach.
    pub fn play(&self, start: &Position) -> Result<(Vec<Move>, Position), FilterError> {
        in_some_dialect(start.game(), self.family(), (self.field, self.text), |dialect| {
            let mut position = start.clone();
            let mut line = Vec::new();
            for (at, &(written, word)) in self.moves.iter().enumerate() {
                let (side, following) =
                    (position.turn(), || self.moves[at + 1..].iter().map(|&(written, _)| written));
                let is_out_of_turn = written.numerals() == Some(!side)
                    && following().next().is_some_and(|next| next.numerals() == Some(side));
                let resolved = if is_out_of_turn {
                    Err(MoveError::OutOfTurn)
                } else {
                    dialect.resolve(&position, &written, following())
                };
                let played = resolved.map_err(|error| {
                    let kind = FilterErrorKind::Unplayable {
                        error,
                        word: word.to_owned(),
                        side,
                        ply: at + 1,
                        game: start.game(),
                    };
                    kind.at(self.field, self.text, word)
                })?;
                position.play(played);
                line.push(played);
            }
            Ok((line, position))
        })
    }
}
