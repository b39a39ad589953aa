//! The user's own notes, lists and games.

pub mod games;
pub mod lists;
pub mod notes;
