//! Reports what an export's format cannot hold. If the game is written without it, that is a loss.
//! If the game cannot be written, that is an error.

use std::collections::BTreeMap;

use thiserror::Error;

use super::style::{Format, StyleError};
use crate::notation::Notation;
use crate::record::GameId;
use crate::rules::Game;
use crate::words::{Message, ToMessage, message};

/// Why a game cannot be written.
#[derive(Debug, Error)]
#[error("{}", self.message())]
pub enum WriteError {
    /// The encoding lacks a character, and the style is not lossy.
    Unencodable {
        /// The game.
        id: GameId,
        /// The first such character in it.
        character: char,
        /// The encoding's name.
        encoding: &'static str,
    },
    /// The format has no way to hold the game.
    Unfit {
        /// The game.
        id: GameId,
        /// The format that was asked for.
        format: Format,
        /// What stands in the way.
        reason: Obstacle,
    },
    /// The style's choices do not go together.
    Style(#[from] StyleError),
    /// The temporary file in which a sheet's moves wait failed.
    Sheet(#[from] std::io::Error),
    /// Parquet could not be encoded or written.
    #[cfg(feature = "parquet")]
    Parquet(#[from] parquet::errors::ParquetError),
}

impl ToMessage for WriteError {
    fn message(&self) -> Message {
        match self {
            Self::Unencodable { id, character, encoding } => message!(
                "error-write-unencodable",
                id,
                character,
                encoding,
                code = format!("{:04X}", u32::from(*character))
            ),
            Self::Unfit { id, format, reason } => message!("error-write-unfit", id, format, reason),
            Self::Style(fault) => fault.message(),
            Self::Sheet(cause) => message!("error-write-sheet", cause),
            #[cfg(feature = "parquet")]
            Self::Parquet(cause) => message!("error-write-parquet", cause = cause.to_string()),
        }
    }
}

/// What keeps a game out of a format of xiangqi programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[error("{}", self.message())]
pub enum Obstacle {
    /// It is not xiangqi.
    Chess,
    /// One side passes.
    NullMove,
    /// The format's list of pieces has no room for them all.
    TooManyPieces,
    /// The file has its game already.
    SecondGame,
}

impl ToMessage for Obstacle {
    fn message(&self) -> Message {
        match self {
            Self::Chess => message!("error-obstacle-chess"),
            Self::NullMove => message!("error-obstacle-null-move"),
            Self::TooManyPieces => message!("error-obstacle-too-many-pieces"),
            Self::SecondGame => message!("error-obstacle-second-game"),
        }
    }
}

/// Something that had to be changed or left out.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Error)]
#[non_exhaustive]
#[error("{}", self.message())]
pub enum Loss {
    /// The notation belongs to the other game.
    Notation {
        /// The style's notation.
        asked: Notation,
        /// The game that it does not fit.
        game: Game,
        /// The notation that was written.
        used: Notation,
    },
    /// The encoding lacks a character.
    Character {
        /// The character.
        character: char,
        /// The encoding's name.
        encoding: &'static str,
    },
    /// Text for a terminal must not be able to command it.
    ControlInComment,
    /// Likewise, but qiku reads this spelling back.
    ControlInTag,
    /// A brace would have ended its comment.
    BraceInComment,
    /// A bracket with no partner would have made ElephantEye misread the moves after its comment.
    UnpairedBracket,
    /// A comment quotes a tag pair where a reader would take it for one.
    TagInComment,
    /// A line of a comment is longer than PGN allows.
    LongComment,
    /// A score that quotes DhtmlXQ would be read back as a forum post.
    QuotedField,
    /// A tag's name has characters that PGN does not allow.
    TagName {
        /// Its name in the record.
        old: String,
        /// The name that was written.
        new: String,
    },
    /// A tag's value must fit on a line.
    LineBreakInTag,
    /// The format has fixed fields.
    Tag {
        /// The format.
        format: Format,
        /// The tag that was left out.
        name: String,
    },
    /// A tag is longer than its field in XQF.
    TagEnd {
        /// The tag.
        name: &'static str,
        /// The size of its field.
        bytes: usize,
    },
    /// This format has comments, but no annotation glyphs.
    Glyphs(Format),
    /// The format has comments only after moves.
    CommentPlace,
    /// DhtmlXQ has no escape for this character.
    Widened(char),
    /// A spreadsheet would have run a cell.
    Formula,
}

impl ToMessage for Loss {
    fn message(&self) -> Message {
        match self {
            Self::Notation { asked, game, used } => message!("loss-notation", asked, game, used),
            Self::Character { character, encoding } => {
                message!("loss-character", character, encoding)
            }
            Self::ControlInComment => message!("loss-control-in-comment"),
            Self::ControlInTag => message!("loss-control-in-tag"),
            Self::BraceInComment => message!("loss-brace-in-comment"),
            Self::UnpairedBracket => message!("loss-unpaired-bracket"),
            Self::TagInComment => message!("loss-tag-in-comment"),
            Self::LongComment => message!("loss-long-comment"),
            Self::QuotedField => message!("loss-quoted-field"),
            Self::TagName { old, new } => message!("loss-tag-name", old, new),
            Self::LineBreakInTag => message!("loss-line-break-in-tag"),
            Self::Tag { format, name } => message!("loss-tag", format, name),
            Self::TagEnd { name, bytes } => message!("loss-tag-end", name, bytes),
            Self::Glyphs(format) => message!("loss-glyphs", format),
            Self::CommentPlace => message!("loss-comment-place"),
            Self::Widened(character) => message!("loss-widened", character),
            Self::Formula => message!("loss-formula"),
        }
    }
}

/// The losses of an export, with the games that suffered each.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Losses(BTreeMap<Loss, Affected>);

/// The games that suffered one loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Affected {
    /// How many they are.
    pub games: u64,
    /// The first of them.
    pub first: GameId,
    last: GameId,
}

impl Losses {
    pub(super) fn note(&mut self, id: GameId, loss: Loss) {
        let affected = self.0.entry(loss).or_insert(Affected { games: 1, first: id, last: id });
        affected.games += u64::from(affected.last != id);
        affected.last = id;
    }

    /// Adds the losses of later games.
    pub fn absorb(&mut self, later: Losses) {
        for (loss, more) in later.0 {
            self.0.entry(loss).and_modify(|affected| affected.games += more.games).or_insert(more);
        }
    }

    /// Each kind of loss once.
    pub fn iter(&self) -> impl Iterator<Item = (&Loss, Affected)> {
        self.0.iter().map(|(loss, affected)| (loss, *affected))
    }
}
