//! What a format cannot hold: a loss if the game is written without it, an error if it is not.

use std::collections::BTreeMap;

use thiserror::Error;

use super::style::{Format, StyleError};
use crate::notation::Notation;
use crate::record::GameId;
use crate::rules::Game;

/// Why a game cannot be written.
#[derive(Debug, Error)]
pub enum WriteError {
    /// The encoding lacks a character, and the style is not lossy.
    #[error("game {id} has `{character}` (U+{:04X}), which {encoding} lacks", u32::from(*character))]
    Unencodable {
        /// The game.
        id: GameId,
        /// The first such character in it.
        character: char,
        /// The encoding's name.
        encoding: &'static str,
    },
    /// The format has no way to hold the game.
    #[error("game {id} cannot be written as {format}: {reason}")]
    Unfit {
        /// The game.
        id: GameId,
        /// The format that was asked for.
        format: Format,
        /// What stands in the way.
        reason: Obstacle,
    },
    /// The style's choices do not go together.
    #[error(transparent)]
    Style(#[from] StyleError),
    /// The temporary file in which a sheet's moves wait failed.
    #[error("cannot write the sheet: {0}")]
    Sheet(#[from] std::io::Error),
    /// Parquet could not be encoded or written.
    #[cfg(feature = "parquet")]
    #[error("cannot write Parquet: {0}")]
    Parquet(#[from] parquet::errors::ParquetError),
}

/// What keeps a game out of a format of xiangqi programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum Obstacle {
    /// It is not xiangqi.
    #[error("it is a chess game")]
    Chess,
    /// One side passes.
    #[error("it has a null move")]
    NullMove,
    /// The format's list of pieces has no room for them all.
    #[error("it has more of a piece than a set has")]
    TooManyPieces,
    /// The file has its game already.
    #[error("a file holds only one game")]
    SecondGame,
}

/// Something that had to be changed or left out.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Error)]
#[non_exhaustive]
pub enum Loss {
    /// The notation belongs to the other game.
    #[error("{asked} is not a notation of {game}, so {used} was used")]
    Notation {
        /// The style's notation.
        asked: Notation,
        /// The game that it does not fit.
        game: Game,
        /// The notation that was written.
        used: Notation,
    },
    /// The encoding lacks a character.
    #[error("`{character}` is not in {encoding} and became `?`")]
    Character {
        /// The character.
        character: char,
        /// The encoding's name.
        encoding: &'static str,
    },
    /// Text for a terminal must not be able to command it.
    #[error("a control character in a comment became `?`")]
    ControlInComment,
    /// Likewise, but qiku reads this spelling back.
    #[error("a control character in a tag was spelt out, as in `\\u001b`")]
    ControlInTag,
    /// A brace would have ended its comment.
    #[error("a `}}` in a comment became `)`")]
    BraceInComment,
    /// A comment quotes a tag pair where a reader would take it for one.
    #[error("a `[` in a comment that would have started a game became `(`")]
    TagInComment,
    /// A line of a comment is longer than PGN allows.
    #[error("a long comment was broken into lines")]
    LongComment,
    /// A score that quotes DhtmlXQ would be read back as a forum post.
    #[error("the `[` of a DhtmlXQ field in a tag or comment became `(`")]
    QuotedField,
    /// A tag's name has characters that PGN does not allow.
    #[error("the tag {old} became {new}, a name that PGN allows")]
    TagName {
        /// Its name in the record.
        old: String,
        /// The name that was written.
        new: String,
    },
    /// A tag's value must fit on a line.
    #[error("a line break in a tag became a space")]
    LineBreakInTag,
    /// The format has fixed fields.
    #[error("{format} has no field for the tag {name}")]
    Tag {
        /// The format.
        format: Format,
        /// The tag that was left out.
        name: String,
    },
    /// A tag is longer than its field in XQF.
    #[error("the tag {name} was cut to the {bytes} bytes that xqf holds")]
    TagEnd {
        /// The tag.
        name: &'static str,
        /// The size of its field.
        bytes: usize,
    },
    /// This format has comments, but no annotation glyphs.
    #[error("{0} has no glyphs, so they became comments")]
    Glyphs(Format),
    /// The format has comments only after moves.
    #[error("a comment before a variation was moved after its first move")]
    CommentPlace,
    /// DhtmlXQ has no escape for this character.
    #[error("a `{0}` that dhtmlxq would misread was made full-width")]
    Widened(char),
    /// A spreadsheet would have run a cell.
    #[error("a cell that a spreadsheet would take for a formula got a `'` in front")]
    Formula,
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
