//! Writes the log as text, and applies such a text to any database.

use std::io::{BufRead, Write};

use foldhash::HashSet;

use super::TagEdit;
use crate::error::{Error, Result};
use crate::ingest::{actions, binding, keep_out, reindex};
use crate::log::saved::{self, SavedActions};
use crate::log::{Action, ActionState, ChangeId, Digest, Exclusion, LoggedAction, Target};
use crate::progress::Observer;
use crate::record::GameId;
use crate::store::{Database, Snapshot};

/// How many targets are held in memory at once.
const TARGETS_AT_ONCE: u32 = 4096;

/// What [`Database::apply_edits`] did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Applied {
    /// The lines that took effect, or were in effect already.
    pub applied: u64,
    /// Those whose games are not stored. They take effect when those games are indexed.
    pub waiting: u64,
}

/// Whether a target would say the same in another database.
fn is_worth_saving(snapshot: &Snapshot, logged: &LoggedAction, target: &Target) -> Result<bool> {
    let Some(record) = target.record else { return Ok(true) };
    Ok(match snapshot.removal_of(record)? {
        // A removal whose record is back has been overruled.
        None => !logged.action.deletes(),
        // Such a removal is not saved, and without it the record's edits would go to a copy.
        Some(Exclusion::Nothing) => false,
        Some(_) => true,
    })
}

/// Calls `each` with the lines of one action.
fn save_action(
    snapshot: &Snapshot,
    logged: &LoggedAction,
    twins: &HashSet<Digest>,
    mut each: impl FnMut(String) -> Result<()>,
) -> Result<()> {
    if logged.action.has_no_targets() {
        return each(saved::line(logged, None));
    }
    let mut first = 0;
    loop {
        let targets = snapshot.targets_of(logged.id, first, TARGETS_AT_ONCE)?;
        let Some(last) = targets.last() else { return Ok(()) };
        first = last.number + 1;
        for target in &targets {
            if is_worth_saving(snapshot, logged, target)?
                && let Some(mut mention) = actions::current_mention(snapshot, target)?
            {
                let has_twin = mention.digest.is_some_and(|digest| twins.contains(&digest));
                mention.has_twin |= has_twin && target.exclusion != Exclusion::Nothing;
                each(saved::line(logged, Some((mention, target.exclusion))))?;
            }
        }
    }
}

impl Database {
    /// Writes the actions that are in force, a line for each record or list of names that one
    /// concerns, and says how many lines those are. A damaged entry of the log is left out.
    pub fn save_edits(&self, out: &mut dyn Write) -> Result<u64> {
        let (snapshot, mut lines) = (self.snapshot()?, 0);
        let twins = snapshot.digests_removed_and_kept()?;
        for logged in
            snapshot.actions()?.iter().filter(|logged| logged.state != ActionState::Undone)
        {
            save_action(&snapshot, logged, &twins, |line| {
                lines += 1;
                writeln!(out, "{line}").map_err(Error::Output)
            })?;
        }
        Ok(lines)
    }

    /// The actions of which all or a part is damaged. That part has no effect, and is not saved.
    pub(crate) fn damaged_actions(&self) -> Result<Vec<ChangeId>> {
        self.read(|snapshot| snapshot.damaged_actions())
    }

    /// Applies lines that [`Database::save_edits`] wrote. If one is malformed, none is applied. Each
    /// action keeps its time, and one that the log has already is not added again.
    pub fn apply_edits(&self, saved: impl BufRead, observer: &dyn Observer) -> Result<Applied> {
        let saved = SavedActions::read(saved).map_err(|bad| {
            crate::error::BadRequest::SavedLine { line: bad.line, cause: bad.cause }
        })?;
        for saved in &saved {
            if let Action::Edit { tags, .. } = &saved.action {
                tags.iter().try_for_each(|(name, value)| TagEdit::new(name, value).map(drop))?;
            }
        }
        let writer = self.writer(observer)?;
        let (aliases, known) = (writer.aliases()?, writer.actions()?);
        let known =
            known.iter().filter(|logged| logged.time != 0 && logged.state != ActionState::Undone);
        let known: HashSet<(i64, &Action)> =
            known.map(|logged| (logged.time, &logged.action)).collect();
        let (mut added, mut lines) = (HashSet::default(), 0);
        for saved in saved {
            lines += saved.games.len().max(1) as u64;
            if !known.contains(&(saved.time, &saved.action)) {
                added.insert(writer.add_saved_action(saved, ActionState::Live)?);
            }
        }
        let waiting = || {
            let mut targets = writer.waiting_targets()?;
            targets.retain(|target| added.contains(&target.action));
            Ok::<_, Error>(targets)
        };
        actions::enforce_names(&writer, &aliases)?;
        binding::bind_applied(&writer, waiting)?;
        keep_out::remove_returning_games(&writer, GameId(0), |action| added.contains(&action))?;
        let waiting = waiting()?.len() as u64;
        reindex::finish(&writer)?;
        Ok(Applied { applied: lines - waiting, waiting })
    }
}
