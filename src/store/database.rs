//! Opens a database, and refuses a file that is not one.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use rusqlite::ErrorCode;

use super::connect::{Access, OpenConnection, connect};
use super::disk::{self, DiskKind, beside};
use crate::error::{Error, Result};
use crate::source::FileId;

/// "qiku" in ASCII.
pub(super) const APPLICATION_ID: u32 = 0x7169_6B75;
/// The number of the stored format, which is also how many migrations there are.
pub(super) const FORMAT: u32 = 3;

const SIDE_FILES: [&str; 4] = ["-wal", "-shm", "-journal", "-lock"];
const FILES_FOLDER: &str = "-files";
const PAGE_FOLDER: &str = "-page";

/// A database of games. Clones share their connections, and can be used from any thread.
#[derive(Clone, Debug)]
pub struct Database {
    path: Arc<Path>,
    idle: Arc<Mutex<Vec<OpenConnection>>>,
    pub(super) disk: DiskKind,
    pub(super) interest: Option<Weak<()>>,
    pub(super) hides_own_notes: bool,
}

impl Database {
    /// Opens a file that is qiku's or, with `may_create`, empty or absent. Gives the version of
    /// its index too, unless it first needs migrating.
    pub(crate) fn open_file(given: &Path, may_create: bool) -> Result<(Database, Option<i64>)> {
        if !given.exists() {
            if !may_create {
                return Err(Error::NoDatabase(given.to_owned()));
            }
            std::fs::File::options()
                .append(true)
                .create(true)
                .open(given)
                .map_err(Error::at(given))?;
        }
        let path = crate::paths::canonical(given).map_err(Error::at(given))?;
        let foreign = || Error::Foreign(given.to_owned());
        if !path.is_file() {
            return Err(foreign());
        }
        let link = connect(&path).map_err(|error| match error {
            Error::Sqlite(cause)
                if cause.0.sqlite_error_code() == Some(ErrorCode::NotADatabase) =>
            {
                foreign()
            }
            error => error,
        })?;
        let (id, format, is_empty): (u32, u32, bool) = link.connection.query_row(
            "SELECT *, NOT EXISTS (SELECT 1 FROM sqlite_schema) FROM pragma_application_id, pragma_user_version",
            [],
            |row| Ok((row.get::<_, i64>(0)? as u32, row.get::<_, i64>(1)? as u32, row.get(2)?)),
        )?;
        // SQLite takes a file of one byte for an empty database.
        let is_new =
            id == 0 && format == 0 && is_empty && path.metadata().is_ok_and(|file| file.len() != 1);
        if is_new && !may_create {
            return Err(Error::NoDatabase(given.to_owned()));
        } else if !is_new && id != APPLICATION_ID {
            return Err(foreign());
        } else if format > FORMAT {
            return Err(Error::Newer { path: given.to_owned(), found: format });
        }
        let index_version = || {
            link.connection.query_row("SELECT index_version FROM counters", [], |row| row.get(0))
        };
        let index_version = (format == FORMAT).then(index_version).transpose()?;
        let disk = disk::kind_of(&path);
        let database = Database {
            path: path.into(),
            idle: Arc::default(),
            disk,
            interest: None,
            hides_own_notes: false,
        };
        database.release(link.accept(disk)?);
        Ok((database, index_version))
    }

    /// The same database, whose searches and exports see only the notes that the files have, and
    /// none that a user has added with [`Database::annotate`].
    pub fn without_own_notes(&self) -> Database {
        Database { hides_own_notes: true, ..self.clone() }
    }

    /// The database's canonical path.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The folder beside the database for files that are handed to it, and have no other home.
    pub(crate) fn files_folder(&self) -> PathBuf {
        beside(&self.path, FILES_FOLDER)
    }

    /// Whether a path may be that folder of some database.
    pub(crate) fn is_files_folder(path: &Path) -> bool {
        path.as_os_str().as_encoded_bytes().ends_with(FILES_FOLDER.as_bytes())
    }

    /// The folder beside the database for what the page keeps. Nothing in it is ever indexed.
    pub(crate) fn page_folder(&self) -> PathBuf {
        beside(&self.path, PAGE_FOLDER)
    }

    /// Whether a canonical path leads to the database or to one of the files kept beside it.
    pub(crate) fn owns(&self, path: &Path) -> bool {
        self.has_name(path) || FileId::of(path).is_some_and(|file| self.files().contains(&file))
    }

    /// The database and the files beside it, under whatever names they have. This process must
    /// never open one of them: on Unix, closing it again drops all of SQLite's locks on it.
    pub(crate) fn files(&self) -> Vec<FileId> {
        let suffixes = [""].into_iter().chain(SIDE_FILES);
        suffixes.filter_map(|suffix| FileId::of(&beside(&self.path, suffix))).collect()
    }

    /// Whether a canonical path is the database's own, or that of a file kept beside it.
    pub(crate) fn has_name(&self, path: &Path) -> bool {
        let suffix = path
            .as_os_str()
            .as_encoded_bytes()
            .strip_prefix(self.path.as_os_str().as_encoded_bytes());
        suffix.is_some_and(|suffix| {
            suffix.is_empty()
                || SIDE_FILES.iter().any(|side| side.as_bytes() == suffix)
                || path.starts_with(self.page_folder())
        })
    }

    /// The bytes on disk, the log included.
    pub fn size(&self) -> u64 {
        let files = ["", "-wal"]
            .into_iter()
            .filter_map(|suffix| beside(&self.path, suffix).metadata().ok());
        files.map(|file| file.len()).sum()
    }

    /// Deletes the file if nothing was ever stored in it, as after a first run that failed.
    pub(crate) fn discard_if_unused(self) -> Result<()> {
        let lock = self.lock(&())?;
        if self.snapshot()?.is_unused()? {
            self.close_idle_connections();
            std::fs::remove_file(&self.path).map_err(Error::at(&self.path))?;
        }
        drop(lock);
        Ok(())
    }

    pub(super) fn acquire(&self) -> Result<OpenConnection> {
        let idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner).pop();
        idle.map_or_else(|| connect(&self.path)?.accept(self.disk), Ok)
    }

    pub(super) fn close_idle_connections(&self) {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }

    /// Keeps a connection for the next job. One that cannot write is closed: it would miss changes,
    /// or keep the owner's writer from tidying its log. So is any on a network disk, where it would
    /// keep a writer from giving up the log.
    pub(super) fn release(&self, link: OpenConnection) {
        let connection = &link.connection;
        if link.access == Access::ReadWrite
            && self.disk == DiskKind::Local
            && (connection.is_autocommit() || connection.execute_batch("ROLLBACK").is_ok())
        {
            self.idle.lock().unwrap_or_else(PoisonError::into_inner).push(link);
        }
    }
}
