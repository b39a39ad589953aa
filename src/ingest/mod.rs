//! Puts games into the database, and keeps it in step with the files they came from.
//!
//! Games are stored in batches. A batch, its index segment and the note of how far its files
//! have been read are one transaction, so whatever stops a run, the next one carries on.

pub(crate) mod actions;
mod batch;
pub(crate) mod binding;
mod changes;
mod check;
mod commits;
mod filter_cache;
mod follow;
pub(crate) mod keep_out;
mod look;
mod open;
mod pairing;
mod prepared;
mod profiles;
pub(crate) mod reindex;
mod repair;
mod restore;
mod run;
mod worklist;

use std::path::PathBuf;

use encoding_rs::Encoding;
use serde::Serialize;

pub use self::changes::SummaryLine;
use self::commits::Commits;
use self::follow::prune;
pub use self::follow::prune::{Doubt, Spared};
use self::pairing::Sharing;
use self::prepared::Prepared;
pub use self::repair::Repaired;
use self::run::IndexRun;
use self::worklist::Worklist;
use crate::error::{Error, Result};
use crate::filters::Field;
use crate::log::Action;
use crate::progress::Observer;
use crate::record::GameId;
use crate::source::{self, Input, ReadSummary};
use crate::store::{Database, SourceId, Writer};
use foldhash::HashSet;

/// Raised whenever a file could be read differently than before, which has it read again.
const READER: u32 = 3;

/// How to index.
#[derive(Clone, Debug, Default)]
pub struct IndexOptions {
    /// Overrides the guess, and is remembered for these files.
    pub encoding: Option<&'static Encoding>,
    /// Read unchanged files too. This forgets their encodings.
    pub reread: bool,
    /// Bring back the removed games that these files hold.
    pub restore: bool,
    /// Delete the games that are proved to be no longer in the files under the paths given.
    pub prune: bool,
    /// Add only the games that match these, as [`Filters::set`](crate::Filters::set) reads them.
    /// They are remembered for these files until others are given, and an empty list keeps every
    /// game again. Games that are already stored stay.
    pub filters: Option<Vec<(Field, String)>>,
}

/// What one run of [`Database::index`] did.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct IndexSummary {
    /// What it read.
    #[serde(flatten)]
    pub read: ReadSummary,
    /// Files that are as they were.
    pub unchanged: u64,
    /// Files found at a new path.
    pub moved: u64,
    /// Those of the moved files that are as they were, and so count as unchanged too.
    #[serde(skip)]
    renamed: u64,
    /// The highest id before the run. Only later records are among the games that it counts.
    #[serde(skip)]
    last_old_id: GameId,
    /// Games that were found in another file than before, as when files are joined or split.
    pub moved_games: u64,
    /// Games in the files read that a user has removed, and that stay out.
    pub kept_out: u64,
    /// Removed games that were brought back.
    pub restored: u64,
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
        let mut summary = IndexSummary { last_old_id: writer.last_id, ..IndexSummary::default() };
        let mut worklist = Worklist::make(self, &writer, paths, options, observer, &mut summary)?;
        let (inputs, known): (Vec<Input>, Vec<_>) =
            std::mem::take(&mut worklist.files).into_iter().unzip();

        writer.last_id = std::thread::scope(|scope| {
            let commits = Commits::new(scope, &writer, std::mem::take(&mut worklist.stale))?;
            let mut run = IndexRun::new(commits, known, options)?;
            let take = |input: &Input, event, read: &mut ReadSummary| run.take(input, event, read);
            let read = source::read(&inputs, Prepared::new, &mut summary.read, observer, take);
            // A run that is stopped keeps every batch that it has filled.
            if let Err(Error::Interrupted) = read {
                run.stop()?;
            }
            read?;
            run.finish(&mut worklist, &mut summary)
        })?;

        let gone = prune::gone_files(&writer, &worklist)?;
        settle(&writer, &gone, &mut summary)?;
        account_for_removed(&writer, &worklist, options.restore, &mut summary)?;
        prune::conclude(&writer, &worklist, &gone, options.prune, &mut summary)?;
        reindex::finish(&writer)?;
        Ok(summary)
    }
}

impl IndexSummary {
    /// Takes a record out of the count of new games.
    fn uncount(&mut self, writer: &Writer, id: GameId) -> Result<()> {
        if id > self.last_old_id {
            let (encoding, is_damaged) = writer
                .with_row(id, |stored| Ok((stored.origin().encoding, stored.is_damaged())))?;
            self.read.uncount_game(&encoding, is_damaged);
        }
        Ok(())
    }
}

/// Relates the new records, of this run and of any that was stopped, to the old ones and to the log.
fn settle(writer: &Writer, gone: &[prune::GoneFile], summary: &mut IndexSummary) -> Result<()> {
    let settled = writer.settled()?;
    follow::pair_new_records(writer, settled, gone, summary)?;
    actions::readmit_returned(writer)?;
    if settled < writer.last_id {
        binding::bind(writer, writer.waiting_targets()?, settled, Sharing::OneEach)?;
        keep_out::remove_returning_games(writer, settled, |_| true)?;
        binding::pass_on_own_work(writer, settled)?;
        for id in writer.removed_rows()?.into_iter().filter(|&id| id > settled) {
            summary.uncount(writer, id)?;
        }
    }
    writer.settle()
}

/// Counts the removed games of the files that were read, or brings back those of all the files given.
fn account_for_removed(
    writer: &Writer,
    worklist: &Worklist,
    restore: bool,
    summary: &mut IndexSummary,
) -> Result<()> {
    let sources: HashSet<SourceId> =
        if restore { worklist.seen.clone() } else { worklist.read.iter().copied().collect() };
    let removed = writer.kept_out()?.into_iter().filter(|(_, source)| sources.contains(source));
    let removed = actions::plain(removed.map(|(id, _)| id));
    if !restore {
        summary.kept_out = removed.len() as u64;
    } else if actions::add(writer, Action::RESTORE, &removed)?.is_some() {
        summary.restored = removed.len() as u64;
        keep_out::spare_games_with_copies(writer, |_| true)?;
    }
    Ok(())
}
