//! Whether two records are copies of one game.
//!
//! The answer has two parts. [`Overlap`] says how the two main lines meet, and [`weigh`] whether
//! the players, dates and other details are enough for lines of that length. Grouping copies,
//! recognising a correction and finding the game that an action names all ask these two.

mod details;
mod identity;
pub(crate) mod overlap;
mod rule;

pub(crate) use self::details::{Details, GameLink, Round, StartKind};
pub(crate) use self::identity::{Identity, Profile};
pub(crate) use self::overlap::Overlap;
pub(crate) use self::rule::{
    CERTAIN_PLIES, Evidence, Fit, LONG_PLIES, Likeness, SHORTEST_BEGINNING, weigh,
};
