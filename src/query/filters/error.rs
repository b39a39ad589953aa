//! Why a filter makes no sense, and which part of its text is at fault.

use std::ops::Range;

use thiserror::Error;
use unicode_width::UnicodeWidthStr;

use super::Field;
use crate::notation::MoveError;
use crate::rules::{FenError, Game, SetupError, Side};

/// A filter that cannot be understood.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{field}: {kind}")]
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

/// What is wrong with a filter.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what it is")]
pub enum FilterErrorKind {
    #[error("it can be given only once")]
    Repeated,
    #[error("it is true or false, not `{0}`")]
    NotASwitch(String),
    #[error("`{0}` is not a whole number such as 20")]
    NotANumber(String),
    #[error("`{0}` is not a name")]
    NotAName(String),
    #[error("`{0}` is not a date such as 1999, 1999-05 or 1999-05-22")]
    NotADate(String),
    #[error("`{0}` is not 1-0, 0-1, 1/2-1/2 or *")]
    NotAResult(String),
    #[error("`{0}` is not xiangqi or chess")]
    NotAGame(String),
    #[error("`{0}` is not ultrabullet, bullet, blitz, rapid, classical or correspondence")]
    NotASpeed(String),
    #[error("`{0}` is not a tag with a test, as in Event=Cup, Round==1 or WhiteElo>=2700")]
    NotATagTest(String),
    #[error("`{0}` is not a range of codes such as B20-B99")]
    NotACodeRange(String),
    #[error("no opening has `{name}` in its name{}", nearest.iter().map(|name| format!("; try {name}")).collect::<String>())]
    NoSuchOpening { name: String, nearest: Vec<&'static str> },
    #[error("it is greater or later than `{0}`, so nothing can match")]
    EmptyRange(Field),
    #[error("it needs a position, a pattern or material")]
    NeedsPosition,
    #[error("it needs a database")]
    NeedsDatabase,
    #[error("it is not {0}, which the other filters ask for")]
    OtherGame(Game),
    #[error(transparent)]
    Fen(FenError),
    #[error("`{0}` is no side, castling right, square or counter")]
    FenField(String),
    #[error("no move can be played, as {0}")]
    Impossible(SetupError),
    #[error("no move can be played from this set-up")]
    NoStart,
    #[error("`{0}` is not a move in any notation that qiku reads")]
    NotAMove(String),
    #[error("{error} `{word}` for {} at ply {ply}, read as {game}", game.side_name(*side))]
    Unplayable { error: MoveError, word: String, side: Side, ply: usize, game: Game },
    #[error("`{word}` is no move of {game}")]
    NoSuchMove { word: String, game: Game },
    #[error("give from 1 to {0} moves")]
    SequenceLength(usize),
    #[error("name a piece and its square, as in `Ne4`")]
    EmptyPattern,
    #[error("`{word}` does not start with the FEN letter of a {game} piece")]
    PatternPiece { word: String, game: Game },
    #[error("`{word}` does not end in a {game} square, as `Ne4` and `Pc?` do")]
    PatternSquare { word: String, game: Game },
    #[error("two pieces are on this square")]
    SquareTaken,
    #[error("give both sides, as in `KRP v KR`")]
    OneSide,
    #[error("`{letter}` is not a {game} piece")]
    NotAPiece { letter: char, game: Game },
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

/// What a text means in each game, unless it means nothing in either.
pub(super) fn in_each_game<T>(
    read: impl Fn(Game) -> Result<T, FilterError>,
) -> Result<[Result<T, FilterError>; 2], FilterError> {
    match Game::ALL.map(read) {
        [Err(xiangqi), Err(chess)] => Err(chess.or_further(Some(xiangqi))),
        meanings => Ok(meanings),
    }
}
