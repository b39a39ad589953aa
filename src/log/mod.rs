//! The log of what users have said: edits, removals, joins, splits, notes and lists. No file can
//! rebuild it.
//!
//! Each command that changes the library adds one [`Action`]. An action about games has a
//! [`Target`] for each record, which names the record by its content as well as by its id. The
//! library's state is what the actions give when they are taken in order of time, leaving out those
//! that were undone: [`state`] works that out. Undoing only marks an action, and saving writes the
//! log as [`saved`] lines.

mod action;
pub(crate) mod lists;
pub(crate) mod saved;
pub(crate) mod state;
mod target;

pub(crate) use self::action::LoggedAction;
pub use self::action::{Action, ActionState, ChangeId};
pub(crate) use self::target::{Digest, Exclusion, Mention, Target};
