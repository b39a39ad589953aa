//! Keeps each record with its game while the files change.
//!
//! Reading a changed file leaves *new* records, and marks as *missing* those that were not found
//! again ([`changed_file`]). At the end of the run, [`candidates`] gathers the records that have lost
//! their place and the new ones that may have taken it. [`plan`] pairs them, and [`apply`] gives each
//! new record of a pair the id of the old. What is left can be deleted by [`prune`].

mod apply;
mod candidates;
pub(super) mod changed_file;
mod plan;
pub(super) mod prune;
pub(super) mod renamed;

use std::cell::RefCell;

use self::plan::Readings;
use self::prune::GoneFile;
use super::IndexSummary;
use super::profiles::Profiles;
use crate::error::Result;
use crate::record::GameId;
use crate::store::Writer;

/// Finds out which of the records after `settled` are old ones that have moved or been corrected.
pub(super) fn pair_new_records(
    writer: &Writer,
    settled: GameId,
    gone: &[GoneFile],
    summary: &mut IndexSummary,
) -> Result<()> {
    let (old, new) = candidates::gather(writer, settled, gone)?;
    let stopped_run = GameId(settled.0 + 1)..=summary.last_old_id;
    let profiles = RefCell::new(Profiles::new(writer)?);
    let readings = Readings {
        written: &|id| profiles.borrow_mut().get(id),
        edited: &|id| profiles.borrow().edited(id),
    };
    let steps = plan::plan(old, new, stopped_run, &readings)?;
    apply::apply(writer, &steps, summary)
}
