//! SQLite: the schema, the records and the index's blobs. The only place with SQL text.

mod console;
mod findings;
mod lock;
mod open;
mod records;
mod segments;
mod snapshot;
mod sources;
mod writer;

pub use console::{TableFunction, Value};
pub use findings::{FindingKind, Report};
pub use open::Database;
pub(crate) use records::{Detail, Origin, Row, StoredGame};
pub(crate) use snapshot::Snapshot;
pub(crate) use sources::{KnownPiece, Source, SourceId, Stray};
pub(crate) use writer::Writer;
