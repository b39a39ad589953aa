//! What could not be read, as kinds with data. A kind's JSON is a stored format.

use std::fmt;

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::Outcome;
use crate::notation::MoveError;
use crate::rules::{FenError, SetupError};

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

/// What is wrong. Its `Display` is plain English, and names no option of any program.
#[derive(Clone, Debug, PartialEq, Eq, Error, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ProblemKind {
    /// Known only by its words, from a `Damaged` tag or from a database of format 1.
    #[error("{0}")]
    Verbatim(String),
    /// The game has a `Damaged` tag, with these words.
    #[error("marked as damaged: {0}")]
    MarkedDamaged(String),
    /// A JSON record says that it is damaged, but not how.
    #[error("marked as damaged, with no reason given")]
    UnexplainedDamage,
    /// The text ends before the game does.
    #[error("the file stops inside this game")]
    StopsInsideGame,
    /// A move cannot be played, which ends its line.
    #[error("{0}")]
    Move(MoveError),
    /// The moves are legal in two dialects, and differ.
    #[error("the moves are legal in two readings")]
    TwoReadings,
    /// A `{` has no `}`.
    #[error("a comment is never closed")]
    UnclosedComment,
    /// A `(` has no `)`.
    #[error("a variation is never closed")]
    UnclosedVariation,
    /// A variation that is stored apart from its line leaves it at a move that it lacks.
    #[error("a variation names a move that its line does not have")]
    LooseVariation,
    /// A line of DhtmlXQ has digits left over.
    #[error("a line ends in part of a move")]
    PartOfMove,
    /// The move numbers skip or go back. The game is kept whole.
    #[error("move number {next} follows {last}, so moves may be missing")]
    NumberJump {
        /// The number before the jump.
        last: u32,
        /// The number after it.
        next: u32,
    },
    /// The game has two results. It is kept whole.
    #[error("the Result tag, which stands, says {tagged}, but the moves end in {ending}")]
    ResultsDiffer {
        /// What the tag says.
        tagged: Outcome,
        /// What follows the moves.
        ending: Outcome,
    },
    /// Copies of one game have these results, each in these records or more.
    #[error("copies disagree about the result: {}", claims(.0))]
    CopiesDisagree(Vec<(Outcome, Vec<u32>)>),
    /// Some text is not in the encoding of this name. The game is kept whole.
    #[error("some bytes are not {0} and were replaced")]
    BadBytes(String),
    /// An XQF file of this version has an odd header. The game is kept whole.
    #[error("XQStudio would refuse this file's version ({0}) or keys")]
    OddXqfHeader(u8),

    /// The board of a FEN cannot be read.
    #[error("unreadable FEN: {0}")]
    UnreadableFen(FenError),
    /// A set-up in some other form cannot be read.
    #[error("the set-up is unreadable")]
    UnreadableSetup,
    /// A list of pieces puts two on the square of this name.
    #[error("the set-up has two pieces on {0}")]
    SharedSquare(String),
    /// No game can be played from the set-up.
    #[error("impossible set-up: {0}")]
    ImpossibleSetup(SetupError),

    /// The `Variant` tag has this name.
    #[error("{0} is a variant that qiku does not play")]
    Variant(String),
    /// A list has no tags to name its game, and its moves fit neither game.
    #[error("nearly every game in this list is illegal, so it is taken for another variant")]
    IllegalList,
    /// There are headers or a title, and nothing to store.
    #[error("headers with no moves")]
    NoMoves,
    /// A JSON record names no game and no start position.
    #[error("the line has neither `start` nor `game`")]
    NoStart,
    /// The JSON is malformed or of another shape, in the parser's words.
    #[error("not a game in JSON: {0}")]
    BadJson(String),
    /// The XML is malformed.
    #[error("the XML is broken at byte {byte}: {cause}")]
    BadXml {
        /// Where, from 0.
        byte: u64,
        /// The parser's words.
        cause: String,
    },
    /// An entry of a library holds something else than a whole game.
    #[error("the library's entry holds no whole game")]
    BadEntry,
    /// A binary file ends inside its header or directory, at this length.
    #[error("the file stops at byte {0}, inside its header")]
    StopsInsideHeader(u64),
    /// A binary game promises more than this many moves, and ends.
    #[error("the file stops after {0} of its moves")]
    StopsAfterMoves(u64),
    /// A library lists this many more games than it holds.
    #[error("the library is cut off or corrupt, with {0} games to come")]
    GamesMissing(u64),
    /// An archive or a compressed stream breaks off.
    #[error("it is cut off or corrupt {at}: {cause}")]
    Broken {
        /// How far it was read.
        at: Reached,
        /// The words of the decompressor.
        cause: String,
    },
    /// A tar file ends after this many members, without the blocks that close one.
    #[error("it is cut off after {0} members")]
    UnclosedTar(u64),
    /// A zip file lists a name twice.
    #[error("several members have one name, and only the last of them was read")]
    DuplicateMembers,
    /// The input is recognised, and qiku cannot read it.
    #[error("{0}")]
    Unsupported(Unsupported),
    /// The input is larger than qiku reads.
    #[error("{0}")]
    OverLimit(Limit),
    /// The file holds no games.
    #[error("{0}")]
    Skipped(Skip),
}

fn claims(results: &[(Outcome, Vec<u32>)]) -> String {
    let claim = |(result, ids): &(Outcome, Vec<u32>)| {
        format!("{result} in {}", ids.iter().map(u32::to_string).collect::<Vec<_>>().join(", "))
    };
    results.iter().map(claim).collect::<Vec<_>>().join("; ")
}

/// How far a stream was read before it broke off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reached {
    /// Nothing was read.
    #[error("at its start")]
    Start,
    /// This many lines of text were.
    #[error("after line {0}")]
    Line(u32),
    /// This many bytes were.
    #[error("after byte {0}")]
    Byte(u64),
    /// This many members of an archive were.
    #[error("after {0} members")]
    Members(u64),
}

/// Something that qiku can name but not read.
#[derive(Clone, Debug, PartialEq, Eq, Error, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Unsupported {
    /// The game format of this name, such as `CHN`.
    #[error("the {0} format is not supported")]
    Format(String),
    /// The kind of archive of this name.
    #[error("{0} archives are not supported")]
    Archive(String),
    /// A compression method or another feature of an archive, in the unpacker's words.
    #[error("it is packed in a way that is not supported: {0}")]
    Packing(String),
    /// An archive needs a password.
    #[error("it is encrypted, which is not supported")]
    Encryption,
    /// UTF-16 whose byte order is not given.
    #[error("it is UTF-16 with no byte order mark")]
    UnmarkedUtf16,
    /// A CBR record of this version.
    #[error("CBR version {0} is not known")]
    CbrVersion(u8),
    /// DhtmlXQ from before its moves were digits.
    #[error("the old DhtmlXQ move list, with letters, is not supported")]
    LetteredDhtmlxq,
    /// A set-up drawn with characters.
    #[error("its set-up is drawn as a diagram, which qiku cannot read")]
    Diagram,
    /// Variations drawn with arrows.
    #[error("it is laid out with a grid of arrows, which qiku cannot read")]
    ArrowGrid,
    /// The set-ups and variations of a `.wxf` file.
    #[error("it is laid out with SETUP, DIAG or VAR blocks, which qiku cannot read")]
    WxfBlocks,
    /// Text that has moves, but no game.
    #[error("it has many moves, but in no layout that qiku can follow")]
    Layout,
}

/// A limit that was passed, with the most that it allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Limit {
    /// The bytes of one game's text.
    #[error("the game is longer than {} MiB", .0 >> 20)]
    GameBytes(usize),
    /// The moves of one game.
    #[error("it has more than {0} moves")]
    Moves(usize),
    /// Its moves, comments, glyphs and brackets together.
    #[error("it has more than {0} moves and notes")]
    Items(usize),
    /// Its tags.
    #[error("it has more than {0} tags")]
    Tags(usize),
    /// Variations inside variations.
    #[error("its variations are more than {0} deep")]
    VariationDepth(usize),
    /// The bytes of a file that must be held in memory.
    #[error("it must be read whole, and is larger than {} MiB", .0 >> 20)]
    WholeFileBytes(usize),
    /// Archives inside archives.
    #[error("archives are read {0} deep, and this one lies deeper")]
    ArchiveDepth(usize),
    /// How many times its size an archive unpacks to.
    #[error("it unpacks to more than {0} times its size, so the rest was not read")]
    Expansion(u64),
}

/// Why a file holds no games. Nothing is wrong with such a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Skip {
    /// It has nothing but white space.
    #[error("it is empty")]
    Empty,
    /// It is text of some other kind.
    #[error("it is text with no games in it")]
    Text,
    /// It is a picture, a program or the like.
    #[error("it is not text, nor a game format that qiku knows")]
    Binary,
    /// It is a word processor's or a spreadsheet's file.
    #[error("it is an office document")]
    Document,
    /// It is a collection of games that has none.
    #[error("it is a library with no games in it")]
    EmptyLibrary,
    /// It is an archive with no files.
    #[error("it is an empty archive")]
    EmptyArchive,
    /// One game, which a filter ruled out before its moves were read.
    #[error("a filter leaves the game out")]
    Unwanted,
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
impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind.fmt(f)?;
        if let Some(text) = &self.text {
            write!(f, " `{text}`")?;
        }
        if let Some(ply) = self.ply {
            write!(f, " at ply {ply}")?;
        }
        Ok(())
    }
}
