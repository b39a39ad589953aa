//! Puts games into the database, and keeps it in step with the files they came from.
//!
//! Games are stored in batches. A batch, its index segment and the note of how far its files
//! have been read are one transaction, so whatever stops a run, the next one carries on.

mod batch;
mod changes;
mod check;
mod commits;
mod corrections;
mod look;
mod moved;
mod open;
mod prepared;
pub(crate) mod prune;
pub(crate) mod reindex;
mod repair;
pub(crate) mod restore;
mod run;
pub(crate) mod saved;
mod sieves;
mod worklist;

use std::path::PathBuf;

use encoding_rs::Encoding;
use serde::Serialize;

pub use self::changes::Change;
use self::prepared::Prepared;
pub use self::prune::{Doubt, Spared};
pub use self::repair::Repaired;
use self::run::Run;
pub use self::saved::Applied;
use self::worklist::Worklist;
use crate::error::{Error, Result};
use crate::progress::Observer;
use crate::query::Field;
use crate::source::{self, Input, ReadSummary};
use crate::store::Database;

/// Raised whenever a file could be read differently than before, which has it read again.
const READER: u32 = 2;

/// How to index.
#[derive(Clone, Debug, Default)]
pub struct IndexOptions {
    /// Overrides the guess, and is remembered for these files.
    pub encoding: Option<&'static Encoding>,
    /// Read unchanged files too. This forgets their encodings, and which of their games were removed.
    pub reread: bool,
    /// Delete the games that are proved to be no longer in the files under the paths given.
    pub prune: bool,
    /// Add only the games that match these, as [`Filters::set`](crate::Filters::set) reads them.
    /// They are remembered for these files until others are given, and an empty list keeps every
    /// game again. Games that are already stored stay.
    pub filters: Option<Vec<(Field, String)>>,
}

/// What one run of [`Database::index`] did.
#[derive(Clone, Debug, Default, Serialize)]
pub struct IndexSummary {
    /// What it read.
    #[serde(flatten)]
    pub read: ReadSummary,
    /// Files that are as they were.
    pub unchanged: u64,
    /// Files found at a new path.
    pub moved: u64,
    /// Games that have changed in their files, and whose new versions took their ids.
    pub corrected: u64,
    /// Games that the filters left out.
    pub left_out: u64,
    /// The problems of all the files given, the unchanged ones included.
    pub standing_problems: u64,
    /// Games that stay although their files no longer hold them.
    pub missing: u64,
    /// Files that are gone, and whose games stay.
    pub gone: u64,
    /// Games that pruning deleted, old versions included.
    pub removed: u64,
    /// The games that pruning would not delete, and why.
    pub spared: Vec<Spared>,
}

impl Database {
    /// Reads files, folders and archives into the database. `-` is standard input.
    pub fn index(
        &self,
        paths: &[PathBuf],
        options: &IndexOptions,
        observer: &dyn Observer,
    ) -> Result<IndexSummary> {
        let mut writer = self.writer(observer)?;
        let mut summary = IndexSummary::default();
        let mut worklist = Worklist::make(self, &writer, paths, options, observer, &mut summary)?;
        let (inputs, known): (Vec<Input>, Vec<_>) =
            std::mem::take(&mut worklist.files).into_iter().unzip();

        let mut run = Run::new(&mut writer, known, options, std::mem::take(&mut worklist.stale))?;
        let handle = |input: &Input, event, read: &mut ReadSummary| run.take(input, event, read);
        let read = source::read(&inputs, Prepared::new, &mut summary.read, observer, handle);
        // A run that is stopped keeps every batch that it has filled.
        if let Err(Error::Interrupted) = read {
            run.stop()?;
        }
        read?;
        run.finish(&mut worklist, &mut summary)?;

        prune::conclude(&writer, &worklist, options.prune, &mut summary)?;
        if summary.read.games + summary.corrected + summary.removed > 0 {
            saved::apply_waiting(&writer)?;
        }
        reindex::finish(&writer)?;
        Ok(summary)
    }
}
