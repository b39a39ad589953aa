//! Dismisses problems that a user has looked at, so that the list can be brought to an end.

use crate::error::Result;
use crate::log::{Action, ActionState, Mention};
use crate::progress::Observer;
use crate::record::ProblemReport;
use crate::store::Database;

/// How many of the problems' files the history names.
const FILES_NAMED: usize = 3;

impl Database {
    /// Takes the problems and skipped files that `is_wanted` passes off their lists, as one action,
    /// and says how many they are. Their games stay as they are. Copies that disagree cannot be
    /// dismissed: an edit of the result settles those.
    pub fn dismiss_problems(
        &self,
        is_wanted: impl Fn(&ProblemReport) -> bool,
        observer: &dyn Observer,
    ) -> Result<u64> {
        let writer = self.writer(observer)?;
        let (mut keys, mut files) = (Vec::new(), Vec::new());
        for skipped in [false, true] {
            writer.for_each_report(skipped, |report| {
                if is_wanted(&report) {
                    keys.push(report.key());
                    let file = Mention::file_of(&report.source);
                    if files.len() < FILES_NAMED && !files.contains(&file) {
                        files.push(file);
                    }
                }
                Ok(())
            })?;
        }
        let count = keys.len() as u64;
        if count > 0 {
            keys.dedup();
            let action = Action::DismissProblems { count, files, keys };
            writer.add_action(writer.next_time()?, ActionState::Live, action)?;
            writer.commit()?;
        }
        Ok(count)
    }
}
