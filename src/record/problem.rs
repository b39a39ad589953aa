//! What could not be read, as kinds with data. A kind's JSON is a stored format.

use std::fmt;

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::Outcome;
use crate::notation::MoveError;
use crate::rules::{FenError, SetupError};
use crate::words::{Message, ToMessage, message};

/// Something that could not be read, and where.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    /// What is wrong.
    pub kind: ProblemKind,
    /// The line of the file, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// The ply at which a move failed, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ply: Option<u32>,
    /// The words at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
}

/// What is wrong. Its message names no option of any program.
#[derive(Clone, Debug, PartialEq, Eq, Error, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[error("{}", self.message())]
pub enum ProblemKind {
    /// Known only by its words, from a `Damaged` tag or from a database of format 1.
    Verbatim(String),
    /// The game has a `Damaged` tag, with these words.
    MarkedDamaged(String),
    /// A JSON record says that it is damaged, but not how.
    UnexplainedDamage,
    /// The text ends before the game does.
    StopsInsideGame,
    /// A move cannot be played, which ends its line.
    Move(MoveError),
    /// The moves are legal in two dialects, and differ.
    TwoReadings,
    /// A `{` has no `}`.
    UnclosedComment,
    /// A `(` has no `)`.
    UnclosedVariation,
    /// A variation that is stored apart from its line leaves it at a move that it lacks.
    LooseVariation,
    /// A line of DhtmlXQ has digits left over.
    PartOfMove,
    /// The move numbers skip or go back. The game is kept whole.
    NumberJump {
        /// The number before the jump.
        last: u32,
        /// The number after it.
        next: u32,
    },
    /// The game has two results. It is kept whole.
    ResultsDiffer {
        /// What the tag says.
        tagged: Outcome,
        /// What follows the moves.
        ending: Outcome,
    },
    /// Copies of one game have these results, each in these records or more.
    CopiesDisagree(Vec<(Outcome, Vec<u32>)>),
    /// Some text is not in the encoding of this name. The game is kept whole.
    BadBytes(String),
    /// An XQF file of this version has an odd header. The game is kept whole.
    OddXqfHeader(u8),

    /// The board of a FEN cannot be read.
    UnreadableFen(FenError),
    /// A set-up in some other form cannot be read.
    UnreadableSetup,
    /// A list of pieces puts two on the square of this name.
    SharedSquare(String),
    /// No game can be played from the set-up.
    ImpossibleSetup(SetupError),

    /// The `Variant` tag has this name.
    Variant(String),
    /// A list has no tags to name its game, and its moves fit neither game.
    IllegalList,
    /// There are headers or a title, and nothing to store.
    NoMoves,
    /// A JSON record names no game and no start position.
    NoStart,
    /// The JSON is malformed or of another shape, in the parser's words.
    BadJson(String),
    /// The XML is malformed.
    BadXml {
        /// Where, from 0.
        byte: u64,
        /// The parser's words.
        cause: String,
    },
    /// An entry of a library holds something else than a whole game.
    BadEntry,
    /// A binary file ends inside its header or directory, at this length.
    StopsInsideHeader(u64),
    /// A binary game promises more than this many moves, and ends.
    StopsAfterMoves(u64),
    /// A library lists this many more games than it holds.
    GamesMissing(u64),
    /// A base lacks the file of this name, without which no game can be read.
    MissingPart(String),
    /// A base lacks the file of this name, so its games lack their names or their notes.
    ReadWithoutPart(String),
    /// The file of this name, which is part of a base, is cut off or corrupt.
    CorruptPart(String),
    /// The index of a base is all that there is, as on standard input.
    LoneIndex,
    /// The index of a base points outside one of the other files.
    OutsidePart {
        /// The game's number in the base, from 1.
        game: u64,
        /// The extension of that file.
        extension: String,
    },
    /// Some of a stored game's notes cannot be read.
    CorruptNotes,
    /// A cell of a table starts with a quote that it never closes.
    OpenQuote {
        /// How many lines that has drawn into one row.
        lines: u64,
    },
    /// A row of a table does not fit its header.
    RowWidth {
        /// How many cells the row has.
        cells: u64,
        /// How many the header has.
        columns: u64,
    },
    /// An archive or a compressed stream breaks off.
    Broken {
        /// How far it was read.
        at: Reached,
        /// The words of the decompressor.
        cause: String,
    },
    /// A tar file ends after this many members, without the blocks that close one.
    UnclosedTar(u64),
    /// A zip file lists a name twice.
    DuplicateMembers,
    /// The input is recognised, and qiku cannot read it.
    Unsupported(Unsupported),
    /// The input is larger than qiku reads.
    OverLimit(Limit),
    /// The file holds no games.
    Skipped(Skip),
}

impl ProblemKind {
    /// The file of a base that is missing or corrupt, so that the games after it may lack names or notes.
    pub(crate) fn lacking_part(&self) -> Option<&String> {
        match self {
            Self::ReadWithoutPart(name) | Self::CorruptPart(name) => Some(name),
            _ => None,
        }
    }
}

impl ToMessage for ProblemKind {
    fn message(&self) -> Message {
        match self {
            Self::Verbatim(words) => Message::verbatim(words),
            Self::MarkedDamaged(words) => message!("problem-marked-damaged", words),
            Self::UnexplainedDamage => message!("problem-unexplained-damage"),
            Self::StopsInsideGame => message!("problem-stops-inside-game"),
            Self::Move(fault) => fault.message(),
            Self::TwoReadings => message!("problem-two-readings"),
            Self::UnclosedComment => message!("problem-unclosed-comment"),
            Self::UnclosedVariation => message!("problem-unclosed-variation"),
            Self::LooseVariation => message!("problem-loose-variation"),
            Self::PartOfMove => message!("problem-part-of-move"),
            Self::NumberJump { last, next } => message!("problem-number-jump", last, next),
            Self::ResultsDiffer { tagged, ending } => {
                message!("problem-results-differ", tagged, ending)
            }
            Self::CopiesDisagree(results) => {
                message!("problem-copies-disagree", claims = claims(results))
            }
            Self::BadBytes(encoding) => message!("problem-bad-bytes", encoding),
            Self::OddXqfHeader(version) => message!("problem-odd-xqf-header", version),
            Self::UnreadableFen(fault) => message!("problem-unreadable-fen", fault),
            Self::UnreadableSetup => message!("problem-unreadable-setup"),
            Self::SharedSquare(square) => message!("problem-shared-square", square),
            Self::ImpossibleSetup(fault) => message!("problem-impossible-setup", fault),
            Self::Variant(name) => message!("problem-variant", name),
            Self::IllegalList => message!("problem-illegal-list"),
            Self::NoMoves => message!("problem-no-moves"),
            Self::NoStart => message!("problem-no-start"),
            Self::BadJson(cause) => message!("problem-bad-json", cause),
            Self::BadXml { byte, cause } => message!("problem-bad-xml", byte, cause),
            Self::BadEntry => message!("problem-bad-entry"),
            Self::StopsInsideHeader(byte) => message!("problem-stops-inside-header", byte),
            Self::StopsAfterMoves(moves) => message!("problem-stops-after-moves", moves),
            Self::GamesMissing(games) => message!("problem-games-missing", games),
            Self::MissingPart(file) => message!("problem-missing-part", file),
            Self::ReadWithoutPart(file) => message!("problem-read-without-part", file),
            Self::CorruptPart(file) => message!("problem-corrupt-part", file),
            Self::LoneIndex => message!("problem-lone-index"),
            Self::OutsidePart { game, extension } => {
                message!("problem-outside-part", game, extension)
            }
            Self::CorruptNotes => message!("problem-corrupt-notes"),
            Self::OpenQuote { lines } => message!("problem-open-quote", lines),
            Self::RowWidth { cells, columns } => message!("problem-row-width", cells, columns),
            Self::Broken { at, cause } => message!("problem-broken", at, cause),
            Self::UnclosedTar(members) => message!("problem-unclosed-tar", members),
            Self::DuplicateMembers => message!("problem-duplicate-members"),
            Self::Unsupported(what) => what.message(),
            Self::OverLimit(limit) => limit.message(),
            Self::Skipped(reason) => reason.message(),
        }
    }
}

fn claims(results: &[(Outcome, Vec<u32>)]) -> Message {
    Message::clauses(results.iter().map(|(result, ids)| message!("problem-claim", result, ids)))
}

/// How far a stream was read before it broke off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[error("{}", self.message())]
pub enum Reached {
    /// Nothing was read.
    Start,
    /// This many lines of text were.
    Line(u32),
    /// This many bytes were.
    Byte(u64),
    /// This many games of a base or a table were.
    Games(u64),
    /// This many members of an archive were.
    Members(u64),
}

impl ToMessage for Reached {
    fn message(&self) -> Message {
        match self {
            Self::Start => message!("problem-reached-start"),
            Self::Line(line) => message!("problem-reached-line", line),
            Self::Byte(byte) => message!("problem-reached-byte", byte),
            Self::Games(games) => message!("problem-reached-games", games),
            Self::Members(members) => message!("problem-reached-members", members),
        }
    }
}

/// Something that qiku can name but not read.
#[derive(Clone, Debug, PartialEq, Eq, Error, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[error("{}", self.message())]
pub enum Unsupported {
    /// The game format of this name, such as `CHN`.
    Format(String),
    /// The kind of archive of this name.
    Archive(String),
    /// A compression method or another feature of an archive, in the unpacker's words.
    Packing(String),
    /// An archive needs a password.
    Encryption,
    /// UTF-16 whose byte order is not given.
    UnmarkedUtf16,
    /// A CBR record of this version.
    CbrVersion(u8),
    /// A ChessBase game whose moves are coded in the mode of this number.
    ChessBaseMode(u8),
    /// DhtmlXQ from before its moves were digits.
    LetteredDhtmlxq,
    /// A set-up drawn with characters.
    Diagram,
    /// Variations drawn with arrows.
    ArrowGrid,
    /// The set-ups and variations of a `.wxf` file.
    WxfBlocks,
    /// Text that has moves, but no game.
    Layout,
}

impl ToMessage for Unsupported {
    fn message(&self) -> Message {
        match self {
            Self::Format(name) => message!("problem-unsupported-format", name),
            Self::Archive(name) => message!("problem-unsupported-archive", name),
            Self::Packing(method) => message!("problem-unsupported-packing", method),
            Self::Encryption => message!("problem-unsupported-encryption"),
            Self::UnmarkedUtf16 => message!("problem-unsupported-unmarked-utf16"),
            Self::CbrVersion(version) => message!("problem-unsupported-cbr-version", version),
            Self::ChessBaseMode(mode) => message!("problem-unsupported-chessbase-mode", mode),
            Self::LetteredDhtmlxq => message!("problem-unsupported-lettered-dhtmlxq"),
            Self::Diagram => message!("problem-unsupported-diagram"),
            Self::ArrowGrid => message!("problem-unsupported-arrow-grid"),
            Self::WxfBlocks => message!("problem-unsupported-wxf-blocks"),
            Self::Layout => message!("problem-unsupported-layout"),
        }
    }
}

/// A limit that was passed, with the most that it allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[error("{}", self.message())]
pub enum Limit {
    /// The bytes of one game's text.
    GameBytes(usize),
    /// The moves of one game.
    Moves(usize),
    /// Its moves, comments, glyphs and brackets together.
    Items(usize),
    /// Its tags.
    Tags(usize),
    /// Variations inside variations.
    VariationDepth(usize),
    /// The bytes of a file that must be held in memory.
    WholeFileBytes(usize),
    /// Archives inside archives.
    ArchiveDepth(usize),
    /// How many times its size an archive unpacks to.
    Expansion(u64),
    /// The bytes of the window or dictionary that unpacking needs.
    WindowBytes(usize),
}

impl ToMessage for Limit {
    fn message(&self) -> Message {
        match self {
            Self::GameBytes(bytes) => message!("problem-limit-game-bytes", mib = bytes >> 20),
            Self::Moves(most) => message!("problem-limit-moves", most),
            Self::Items(most) => message!("problem-limit-items", most),
            Self::Tags(most) => message!("problem-limit-tags", most),
            Self::VariationDepth(most) => message!("problem-limit-variation-depth", most),
            Self::WholeFileBytes(bytes) => {
                message!("problem-limit-whole-file-bytes", mib = bytes >> 20)
            }
            Self::ArchiveDepth(most) => message!("problem-limit-archive-depth", most),
            Self::WindowBytes(bytes) => message!("problem-limit-window-bytes", mib = bytes >> 20),
            Self::Expansion(most) => message!("problem-limit-expansion", most),
        }
    }
}

/// Why a file holds no games. Nothing is wrong with such a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[error("{}", self.message())]
pub enum Skip {
    /// It has nothing but white space.
    Empty,
    /// It is text of some other kind.
    Text,
    /// It is a picture, a program or the like.
    Binary,
    /// It is a word processor's or a spreadsheet's file.
    Document,
    /// It is a collection of games that has none.
    EmptyLibrary,
    /// It is a Parquet table with no `movetext` column.
    OtherTable,
    /// It is an archive with no files.
    EmptyArchive,
    /// One game, which a filter ruled out before its moves were read.
    Unwanted,
}

impl ToMessage for Skip {
    fn message(&self) -> Message {
        match self {
            Self::Empty => message!("problem-skip-empty"),
            Self::Text => message!("problem-skip-text"),
            Self::Binary => message!("problem-skip-binary"),
            Self::Document => message!("problem-skip-document"),
            Self::EmptyLibrary => message!("problem-skip-empty-library"),
            Self::OtherTable => message!("problem-skip-other-table"),
            Self::EmptyArchive => message!("problem-skip-empty-archive"),
            Self::Unwanted => message!("problem-skip-unwanted"),
        }
    }
}

impl From<MoveError> for ProblemKind {
    fn from(error: MoveError) -> ProblemKind {
        ProblemKind::Move(error)
    }
}

impl From<Unsupported> for ProblemKind {
    fn from(what: Unsupported) -> ProblemKind {
        ProblemKind::Unsupported(what)
    }
}

impl From<Limit> for ProblemKind {
    fn from(limit: Limit) -> ProblemKind {
        ProblemKind::OverLimit(limit)
    }
}

impl From<Skip> for ProblemKind {
    fn from(reason: Skip) -> ProblemKind {
        ProblemKind::Skipped(reason)
    }
}

impl Problem {
    /// A problem that has no place yet.
    pub fn new(kind: impl Into<ProblemKind>) -> Problem {
        Problem { kind: kind.into(), line: None, ply: None, text: None }
    }

    /// This problem on a line of its file.
    pub(crate) fn on_line(self, line: impl Into<Option<u32>>) -> Problem {
        Problem { line: line.into(), ..self }
    }

    /// This problem with the words at fault.
    pub(crate) fn quoting(self, words: &str) -> Problem {
        Problem { text: Some(words.to_owned()), ..self }
    }
}

/// The kind with its words and ply. The line is left for whoever names the file.
impl ToMessage for Problem {
    fn message(&self) -> Message {
        let mut problem = self.kind.message();
        if let Some(text) = &self.text {
            problem = message!("problem-quoting", problem, text);
        }
        if let Some(ply) = self.ply {
            problem = message!("problem-at-ply", problem, ply);
        }
        problem
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}
