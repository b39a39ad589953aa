//! Reads the games in files, folders, archives and streams, in parallel and in order.
//!
//! One thread opens the inputs and cuts them into chunks at the starts of games. Rayon's threads
//! parse the chunks, and the caller gets them back in order. Where the cuts fall depends only on
//! the bytes, so results never depend on the number of threads.

mod bases;
mod chunks;
mod entries;
mod events;
mod found;
mod inputs;
mod parse;
mod passage;
mod shares;
mod status;
mod streams;
mod summary;
mod unpack;
mod utf16;

pub(crate) use bases::{files_of_base, sets as file_sets};
pub(crate) use entries::read_entries;
pub use entries::{games, only_game};
pub(crate) use events::{Event, read};
pub(crate) use found::Found;
pub(crate) use inputs::{GameFilter, Input, Inputs, KnownChunk};

pub(crate) use parse::{Ending, ParsedChunk, RecordOrigin, chunk_digests};
pub use passage::Passage;
pub(crate) use passage::passage;
pub use shares::{FilePiece, Shard, divide};
pub use summary::ReadSummary;

pub(crate) use status::FileId;
