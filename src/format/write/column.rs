//! The columns that a table of games or of positions can have.

use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use crate::format::style::Rows;

/// A column of `--rows`. Those of a game can also stand in its rows of positions.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
#[non_exhaustive]
#[allow(missing_docs, reason = "`docs/export.md` describes each")]
pub enum Column {
    Id,
    Key,
    Game,
    Red,
    Black,
    Result,
    Date,
    Event,
    Site,
    Plies,
    VariationPlies,
    Damaged,
    Source,
    Index,
    Start,
    Moves,
    Annotated,
    Tags,
    Winner,
    RedElo,
    BlackElo,
    Title,
    OpeningCode,
    Opening,
    Variant,
    Speed,
    SplitKey,
    // From here on, each position has its own value.
    Ply,
    Fen,
    Move,
    Turn,
    MoverElo,
    Eval,
    Mate,
    Clock,
    EvalBefore,
    MateBefore,
    ClockBefore,
}

crate::words::argument_as_typed!(Column);

/// The type of a column's values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnType {
    /// A whole number in every row.
    Integer,
    /// A whole number, or null.
    OptionalInteger,
    /// A number that may have a fraction, or null.
    OptionalReal,
    /// Text, which is empty if it is unknown.
    Text,
    /// True or false.
    Flag,
}

impl Column {
    /// The columns of a table for which none were chosen.
    pub fn usual(rows: Rows) -> &'static [Column] {
        use Column::*;
        match rows {
            Rows::Games => &Column::VARIANTS[..=Opening as usize],
            Rows::Positions => {
                &[Id, Key, Ply, Fen, Move, Result, Eval, Mate, Clock, RedElo, BlackElo]
            }
        }
    }

    /// Whether its value changes from one position of a game to the next.
    pub fn is_of_position(self) -> bool {
        self >= Column::Ply
    }

    /// The type of its values.
    pub fn value_type(self) -> ColumnType {
        use Column::*;
        match self {
            Id | Plies | VariationPlies | Index | Ply => ColumnType::Integer,
            RedElo | BlackElo | MoverElo | Eval | Mate | EvalBefore | MateBefore => {
                ColumnType::OptionalInteger
            }
            Clock | ClockBefore => ColumnType::OptionalReal,
            Damaged => ColumnType::Flag,
            _ => ColumnType::Text,
        }
    }
}
