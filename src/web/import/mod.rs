//! Brings games in from the page: dropped files, and folders that are followed.
//!
//! One thread does all the indexing, and the page asks how far it is.

mod folders;
mod inbox;
mod indexer;
mod namesakes;
mod upload;

use std::io;
use std::path::{Path, PathBuf};

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::routing::post;
use serde_json::{Value, json};

use self::folders::Folder;
pub use self::indexer::Indexer;
use self::indexer::Request;
use super::failure::Failure;
use super::handlers::{json, posted};
use super::library::Library;
use super::parameters::{Parameters, Query, required};
use super::workers::{Lane, Workers};

/// The routes that `--read-only` turns off. Folders are listed only so that one can be followed.
pub fn changes() -> Router<Workers> {
    Router::new()
        .route("/api/upload", post(upload::upload).layer(DefaultBodyLimit::disable()))
        .route("/api/import", posted(Lane::Upload, import))
        .route("/api/discard", posted(Lane::Upload, discard))
        .route("/api/stop", posted(Lane::Board, stop))
        .route("/api/folders", json(Lane::Upload, folders::list))
        .route("/api/follow", posted(Lane::Upload, follow))
        .route("/api/unfollow", posted(Lane::Board, unfollow))
}

/// The name that the page gives to all the uploads of one drop.
struct DropName(String);

impl Query for DropName {
    fn take(parameters: &mut Parameters) -> Result<DropName, Failure> {
        Ok(DropName(parameters.text("drop")?.unwrap_or_default()))
    }
}

/// A followed folder, which need not be there any more.
struct Followed(PathBuf);

impl Query for Followed {
    fn take(parameters: &mut Parameters) -> Result<Followed, Failure> {
        Ok(Followed(required("path", parameters.text("path")?)?.into()))
    }
}

/// What every view asks again and again, to learn of progress and of changes.
pub fn status(library: &Library, (): ()) -> Result<Value, Failure> {
    // In this order, a run is never seen to have ended before its games can be seen.
    let mut status = library.indexer.status(library.language);
    status["revision"] = library.database.revision()?.into();
    status["read_only"] = library.is_read_only.into();
    status["limits"] = json!({ "bytes": inbox::MAX_BYTES, "files": inbox::MAX_FILES });
    Ok(status)
}

fn import(library: &Library, DropName(name): DropName, _: &[u8]) -> Result<Value, Failure> {
    let known = library.indexer.inbox.keep(&name)?;
    let count = known.len() as u64;
    library.indexer.start(Request { known: count, again: known });
    Ok(json!({ "known": count }))
}

fn stop(library: &Library, (): (), _: &[u8]) -> Result<Value, Failure> {
    library.indexer.stop();
    Ok(json!({}))
}

fn discard(library: &Library, DropName(name): DropName, _: &[u8]) -> Result<Value, Failure> {
    library.indexer.inbox.discard(&name);
    Ok(json!({}))
}

fn follow(library: &Library, Folder(path): Folder, _: &[u8]) -> Result<Value, Failure> {
    let folder = library.indexer.follow(required("path", path)?)?;
    library.indexer.start(Request { known: 0, again: vec![folder] });
    Ok(json!({}))
}

fn unfollow(library: &Library, Followed(path): Followed, _: &[u8]) -> Result<Value, Failure> {
    library.indexer.unfollow(&path)?;
    Ok(json!({}))
}

/// Attaches a path to an error of the file system.
fn at(path: &Path) -> impl FnOnce(io::Error) -> qiku::Error {
    move |cause| qiku::Error::File { path: path.to_owned(), cause }
}
