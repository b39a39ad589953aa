//! Why a filter makes no sense, and which part of its text is at fault.

use std::ops::Range;

use thiserror::Error;
use unicode_width::UnicodeWidthStr;

use super::Field;
use crate::notation::MoveError;
use crate::rules::{FenError, Game, SetupError, Side};
use crate::words::{Message, ToMessage, message};

/// A filter that cannot be understood.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{}", self.message())]
pub struct FilterError {
    /// The filter.
    pub field: Field,
    /// What is wrong with it.
    pub kind: Box<FilterErrorKind>,
    /// Its text.
    pub text: String,
    /// The bytes of the text that are at fault, unless it is wrong as a whole.
    pub span: Option<Range<usize>>,
}

impl ToMessage for FilterError {
    fn message(&self) -> Message {
        message!("filter-error", field = self.field, fault = self.kind)
    }
}

/// What is wrong with a filter.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the catalogue has each variant in words")]
#[error("{}", self.message())]
pub enum FilterErrorKind {
    Repeated,
    NotASwitch(String),
    NotANumber(String),
    OutOfRange(String),
    NotAName(String),
    NotADate(String),
    NotAResult(String),
    NotAGame(String),
    NotASpeed(String),
    NotATagTest(String),
    NotACodeRange(String),
    NoSuchOpening { name: String, nearest: Vec<&'static str> },
    NoSuchTheme(String),
    NotAnEvalTest(String),
    NotNegatable(String),
    EmptyRange(Field),
    NeedsEither(Field, Field),
    Needs(Field),
    NeedsMoves,
    NeedsPlayer,
    NotForExploring,
    MateTooLong { game: Game, most: u32 },
    OutOfTurn(String),
    TooManyWildcards(usize),
    NeedsPosition,
    NeedsDatabase,
    OtherGame(Game),
    EitherGame,
    Fen(FenError),
    FenField(String),
    Impossible(SetupError),
    NoStart,
    NotAMove(String),
    Unplayable { error: MoveError, word: String, side: Side, ply: usize, game: Game },
    NoSuchMove { word: String, game: Game },
    SequenceLength(usize),
    EmptyPattern,
    PatternPiece { word: String, game: Game },
    PatternSquare { word: String, game: Game },
    SquareTaken,
    OneSide,
    NotAPiece { letter: char, game: Game },
}

impl ToMessage for FilterErrorKind {
    fn message(&self) -> Message {
        match self {
            Self::Repeated => message!("filter-repeated"),
            Self::NotASwitch(text) => message!("filter-not-a-switch", text),
            Self::NotANumber(text) => message!("filter-not-a-number", text),
            Self::OutOfRange(text) => message!("filter-out-of-range", text),
            Self::NotAName(text) => message!("filter-not-a-name", text),
            Self::NotADate(text) => message!("error-not-a-date", text),
            Self::NotAResult(text) => message!("filter-not-a-result", text),
            Self::NotAGame(text) => message!("filter-not-a-game", text),
            Self::NotASpeed(text) => message!("filter-not-a-speed", text),
            Self::NotATagTest(text) => message!("filter-not-a-tag-test", text),
            Self::NotACodeRange(text) => message!("filter-not-a-code-range", text),
            Self::NoSuchOpening { name, nearest } => {
                nearest.iter().fold(message!("filter-no-such-opening", name), |fault, name| {
                    message!("filter-try-opening", fault, name)
                })
            }
            Self::EmptyRange(field) => message!("filter-empty-range", field),
            Self::NoSuchTheme(text) => message!("filter-no-such-theme", text),
            Self::NotAnEvalTest(text) => message!("filter-not-an-eval-test", text),
            Self::NotNegatable(text) => message!("filter-not-negatable", text),
            Self::NeedsEither(field, other) => message!("filter-needs-either", field, other),
            Self::Needs(field) => message!("filter-needs", field),
            Self::NeedsMoves => message!("filter-needs-moves"),
            Self::NeedsPlayer => message!("filter-needs-player"),
            Self::NotForExploring => message!("filter-not-for-exploring"),
            Self::MateTooLong { game, most } => {
                message!("filter-mate-too-long", game = game.name(), most)
            }
            Self::OutOfTurn(word) => message!("filter-out-of-turn", word),
            Self::TooManyWildcards(most) => message!("filter-too-many-wildcards", most),
            Self::NeedsPosition => message!("filter-needs-position"),
            Self::NeedsDatabase => message!("filter-needs-database"),
            Self::OtherGame(game) => message!("filter-other-game", game),
            Self::EitherGame => message!("filter-either-game"),
            Self::Fen(fault) => fault.message(),
            Self::FenField(text) => message!("filter-fen-field", text),
            Self::Impossible(fault) => message!("filter-impossible", fault),
            Self::NoStart => message!("filter-no-start"),
            Self::NotAMove(word) => message!("filter-not-a-move", word),
            Self::Unplayable { error, word, side, ply, game } => message!(
                "filter-unplayable",
                error,
                word,
                side = game.side_message(*side),
                ply,
                game
            ),
            Self::NoSuchMove { word, game } => message!("filter-no-such-move", word, game),
            Self::SequenceLength(most) => message!("filter-sequence-length", most),
            Self::EmptyPattern => message!("filter-empty-pattern"),
            Self::PatternPiece { word, game } => message!("filter-pattern-piece", word, game),
            Self::PatternSquare { word, game } => message!("filter-pattern-square", word, game),
            Self::SquareTaken => message!("filter-square-taken"),
            Self::OneSide => message!("filter-one-side"),
            Self::NotAPiece { letter, game } => message!("filter-not-a-piece", letter, game),
        }
    }
}

impl FilterErrorKind {
    /// The error of a filter that is wrong as a whole.
    pub(crate) fn of(self, field: Field, text: &str) -> FilterError {
        FilterError { field, kind: Box::new(self), text: text.to_owned(), span: None }
    }

    /// The error of one part of a filter's text.
    pub(crate) fn at(self, field: Field, text: &str, part: &str) -> FilterError {
        let inside = (part.as_ptr() as usize).checked_sub(text.as_ptr() as usize);
        let start =
            inside.filter(|&start| start + part.len() <= text.len()).or_else(|| text.find(part));
        FilterError { span: start.map(|start| start..start + part.len()), ..self.of(field, text) }
    }
}

impl FilterError {
    /// Two lines, each after a line break: the text, and a mark under the part that is at fault.
    /// Empty if the text is wrong as a whole.
    pub fn pointer(&self) -> String {
        let Some(span) = self.span.clone() else { return String::new() };
        let flat = |text: &str| text.replace(char::is_control, " ");
        let width = |bytes: Range<usize>| flat(self.text.get(bytes).unwrap_or_default()).width();
        format!(
            "\n  {}\n  {}{}",
            flat(&self.text),
            " ".repeat(width(0..span.start)),
            "^".repeat(width(span).max(1))
        )
    }

    /// Of two readings that both fail, the one that got further, or the earlier if they are level.
    pub(crate) fn or_further(self, earlier: Option<FilterError>) -> FilterError {
        let reached = |error: &FilterError| error.span.as_ref().map(|span| span.start);
        earlier.filter(|earlier| reached(earlier) >= reached(&self)).unwrap_or(self)
    }
}

/// What a text means in each game, unless it means nothing in either. The error is then that of the
/// game that is asked for, if one is.
pub(super) fn in_each_game<T>(
    asked: Option<Game>,
    read: impl Fn(Game) -> Result<T, FilterError>,
) -> Result<[Result<T, FilterError>; 2], FilterError> {
    match Game::ALL.map(read) {
        [Err(xiangqi), Err(chess)] => Err(match asked {
            Some(Game::Xiangqi) => xiangqi,
            Some(Game::Chess) => chess,
            None => chess.or_further(Some(xiangqi)),
        }),
        meanings => Ok(meanings),
    }
}
