//! Puts games into the database, and keeps it in step with the files they came from.
//!
//! Games are stored in batches. A batch, its index segment and the note of how far its files
//! have been read are one transaction, so whatever stops a run, the next one carries on.

mod batch;
mod check;
mod intake;
mod prune;
mod renames;
mod run;
mod survey;
mod upkeep;

use std::path::PathBuf;

use encoding_rs::Encoding;

pub use intake::Intake;
pub(crate) use intake::Ledger;

use self::batch::Prepared;
use self::run::Run;
use self::survey::Survey;
use crate::error::Result;
use crate::progress::{Observer, Progress};
use crate::source::{self, Gauge};
use crate::store::Database;

/// Raised whenever a file could be read differently than before, which has it read again.
const READER: u32 = 1;

/// How to index.
#[derive(Clone, Debug, Default)]
pub struct IndexOptions {
    /// Overrides the guess, and is remembered for these files.
    pub encoding: Option<&'static Encoding>,
    /// Read unchanged files too, and forget the encodings remembered for them.
    pub reread: bool,
    /// Delete the games that are no longer in the files under the paths given.
    pub prune: bool,
}

impl Database {
    /// Reads files, folders and archives into the database. `-` is standard input.
    pub fn index(
        &self,
        paths: &[PathBuf],
        options: &IndexOptions,
        observer: &dyn Observer,
    ) -> Result<Intake> {
        let mut writer = self.writer(observer)?;
        let mut survey = Survey::make(self, &writer, paths, options)?;
        let inputs = std::mem::take(&mut survey.inputs);
        let mut gauge = Gauge::new(&inputs);

        let mut run = Run::new(&mut writer, &mut survey, options)?;
        source::read(&inputs, Prepared::new, |input, event| {
            let (bytes, total) = gauge.advance(input, &event);
            run.take(input, event)?;
            observer.report(Progress::Read { bytes, total, games: run.games() })
        })?;
        run.finish()?;
        prune::conclude(&writer, survey, options.prune)
    }
}
