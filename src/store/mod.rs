//! SQLite: the schema, the records and the index's blobs. Every statement that qiku runs by itself
//! is here or in `migrations/`.

mod connect;
mod console;
mod database;
mod disk;
mod findings;
mod interest;
mod journal;
mod lock;
mod log;
mod migrate;
mod missing;
mod records;
mod removed;
mod row;
mod segments;
mod snapshot;
mod sources;
mod stored;
mod tag_blocks;
mod writer;

pub(crate) use console::TableFunction;
pub use console::Value;
pub use database::Database;
pub use interest::Interest;
pub(crate) use missing::{Absence, Location, Missing};
pub(crate) use row::{Derived, Origin, Row};
pub(crate) use snapshot::Snapshot;
pub(crate) use sources::{Source, SourceId};
pub(crate) use stored::{Detail, StoredGame};
pub(crate) use tag_blocks::SharedRows;
pub(crate) use writer::Writer;
