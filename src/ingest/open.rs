//! Opens a database, and first brings its format and its index up to date.

use std::path::Path;

use super::reindex;
use crate::error::{Error, Result};
use crate::index::VERSION;
use crate::progress::Observer;
use crate::store::Database;

impl Database {
    /// Opens a database that exists. One from an earlier qiku is upgraded first.
    pub fn open(path: impl AsRef<Path>) -> Result<Database> {
        Database::open_observed(path.as_ref(), &())
    }

    /// Opens a database, making it first if there is none.
    pub fn create(path: impl AsRef<Path>) -> Result<Database> {
        Database::create_observed(path.as_ref(), &())
    }

    /// As [`Database::open`], and tells the observer how far an upgrade is.
    pub fn open_observed(path: &Path, observer: &dyn Observer) -> Result<Database> {
        Database::open_upgraded(path, false, observer)
    }

    pub(crate) fn create_observed(path: &Path, observer: &dyn Observer) -> Result<Database> {
        Database::open_upgraded(path, true, observer)
    }

    fn open_upgraded(path: &Path, may_create: bool, observer: &dyn Observer) -> Result<Database> {
        let (database, index_version) = Database::open_file(path, may_create)?;
        if index_version == Some(VERSION) {
            return Ok(database);
        }
        let writer = database.writer(observer).map_err(|error| match error {
            Error::ReadOnly(path) if !may_create => Error::CannotUpgrade(path),
            error => error,
        })?;
        // Another process may have done it while this one waited.
        if writer.index_version()? != VERSION {
            // Negated, the version marks a rebuilding that was begun, and that can be carried on.
            if writer.index_version()? != -VERSION {
                writer.delete_index()?;
                writer.set_index_version(-VERSION)?;
            }
            reindex::build_rest(&writer, observer, || writer.commit())?;
            writer.set_index_version(VERSION)?;
            reindex::finish(&writer)?;
        }
        drop(writer);
        Ok(database)
    }
}
