//! SQLite: the schema, the records and the index's blobs. The only place with SQL text.

mod bin;
mod connect;
mod console;
mod database;
mod disk;
mod findings;
mod interest;
mod journal;
mod lock;
mod migrate;
mod missing;
mod records;
mod row;
mod segments;
mod snapshot;
mod sources;
mod statements;
mod stored;
mod syncing;
mod writer;

pub(crate) use console::TableFunction;
pub use console::Value;
pub use database::Database;
pub use interest::Interest;
pub use journal::ChangeId;
pub(crate) use journal::Difference;
pub(crate) use missing::Missing;
pub(crate) use records::Location;
pub(crate) use row::{Derived, Digest, Origin, Row};
pub(crate) use snapshot::Snapshot;
pub(crate) use sources::{Source, SourceId};
pub(crate) use statements::{Edit, Ruling};
pub(crate) use stored::{Detail, StoredGame};
pub(crate) use syncing::Next;
pub(crate) use writer::Writer;
