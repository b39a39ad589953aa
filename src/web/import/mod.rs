//! Brings games in from the page: dropped files, and folders that are followed.
//!
//! One thread does all the indexing, and the page asks how far it is.

mod dropped_base;
mod earlier_files;
pub mod folders;
mod inbox;
mod indexer;
mod status;
pub mod upload;

use std::io;
use std::path::{Path, PathBuf};

use serde::Serialize;

use self::folders::Folder;
pub use self::indexer::Indexer;
use self::indexer::Request;
use self::status::IndexerStatus;
use super::failure::Failure;
use super::handlers::Done;
use super::library::Library;
use super::parameters::{Parameters, Query, required};

/// The name that the page gives to all the uploads of one drop.
pub struct DropName(String);

impl Query for DropName {
    fn take(parameters: &mut Parameters) -> Result<DropName, Failure> {
        Ok(DropName(parameters.text("drop")?.unwrap_or_default()))
    }
}

/// A followed folder, which need not be there any more.
pub struct Followed(PathBuf);

impl Query for Followed {
    fn take(parameters: &mut Parameters) -> Result<Followed, Failure> {
        Ok(Followed(required("path", parameters.text("path")?)?.into()))
    }
}

/// What every view asks again and again, to learn of progress and of changes.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StatusAnswer {
    #[serde(flatten)]
    indexer: IndexerStatus,
    /// It differs after anything has been written to the database.
    revision: i64,
    read_only: bool,
    limits: DropLimits,
}

/// The most that one drop may hold.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct DropLimits {
    bytes: u64,
    files: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ImportAnswer {
    /// How many of the dropped files the library had already.
    known: u64,
}

pub fn status(library: &Library, (): ()) -> Result<StatusAnswer, Failure> {
    // The indexer is asked first, so that a run is never seen to have ended before its games can be seen.
    Ok(StatusAnswer {
        indexer: library.indexer.status(library.language),
        revision: library.database.revision()?,
        read_only: library.is_read_only,
        limits: DropLimits { bytes: inbox::MAX_BYTES, files: inbox::MAX_FILES },
    })
}

pub fn import(
    library: &Library,
    DropName(name): DropName,
    _: &[u8],
) -> Result<ImportAnswer, Failure> {
    Ok(ImportAnswer { known: library.indexer.import(&name)? })
}

pub fn stop(library: &Library, (): (), _: &[u8]) -> Result<Done, Failure> {
    library.indexer.stop();
    Ok(Done {})
}

pub fn discard(library: &Library, DropName(name): DropName, _: &[u8]) -> Result<Done, Failure> {
    library.indexer.inbox.discard(&name);
    Ok(Done {})
}

pub fn follow(library: &Library, Folder(path): Folder, _: &[u8]) -> Result<Done, Failure> {
    let folder = library.indexer.follow(required("path", path)?)?;
    library.indexer.start(Request { known: 0, again: vec![folder] });
    Ok(Done {})
}

pub fn unfollow(library: &Library, Followed(path): Followed, _: &[u8]) -> Result<Done, Failure> {
    library.indexer.unfollow(&path)?;
    Ok(Done {})
}

/// Attaches a path to an error of the file system.
fn at(path: &Path) -> impl FnOnce(io::Error) -> crate::Error {
    move |cause| crate::Error::File { path: path.to_owned(), cause }
}
