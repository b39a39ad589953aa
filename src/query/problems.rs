//! What could not be read, and copies that contradict each other.

use std::collections::BTreeMap;

use crate::error::Result;
use crate::index::{Column, Flags};
use crate::record::consensus::Edited;
use crate::record::{GameId, Outcome, Problem, ProblemKind};
use crate::source::{FindingKind, Report};
use crate::store::{Database, Snapshot};

/// How many of a group's records a message names.
const NAMED: usize = 6;

/// The groups of copies that hold different results, each as its records that have one.
pub(super) fn disagreements(snapshot: &Snapshot) -> Result<Vec<Vec<(GameId, Outcome)>>> {
    let mut groups: BTreeMap<GameId, Vec<(GameId, Outcome)>> = BTreeMap::new();
    let mut settled = Vec::new();
    for segment in snapshot.segments()? {
        let (flags, ids) = (segment.column(Column::Flags)?, segment.ids()?);
        for copy in segment.copies()? {
            let result = Flags(flags.get(copy.rank())).result();
            if Edited(segment.column(Column::Edited)?.get(copy.rank()) as u8).has(Edited::RESULT) {
                settled.push(copy.group);
            } else if result != Outcome::Unknown {
                groups.entry(copy.group).or_default().push((ids(copy.rank()), result));
            }
        }
    }
    // A user who has set a result has settled the matter.
    for group in settled {
        groups.remove(&group);
    }
    let mut groups: Vec<_> = groups
        .into_values()
        .filter(|group| group.iter().any(|copy| copy.1 != group[0].1))
        .collect();
    for group in &mut groups {
        group.sort_unstable();
    }
    Ok(groups)
}

impl Database {
    /// Calls `each` with every problem: those of reading, then those of copies.
    pub fn problems(&self, mut each: impl FnMut(Report) -> Result<()>) -> Result<()> {
        let snapshot = self.snapshot()?;
        snapshot.for_each_report(false, &mut each)?;
        for group in disagreements(&snapshot)? {
            let claims = Outcome::ALL.into_iter().filter_map(|result| {
                let agreeing = group.iter().filter(|copy| copy.1 == result);
                let ids: Vec<u32> = agreeing.take(NAMED).map(|copy| copy.0.0).collect();
                (!ids.is_empty()).then_some((result, ids))
            });
            let problem = Problem::new(ProblemKind::CopiesDisagree(claims.collect()));
            let (id, source) = (Some(group[0].0), snapshot.entry(group[0].0)?.source);
            each(Report { source, kind: FindingKind::Copies, id, problem })?;
        }
        Ok(())
    }

    /// Calls `each` with every file that was skipped for holding no games.
    pub fn skipped(&self, each: impl FnMut(Report) -> Result<()>) -> Result<()> {
        self.snapshot()?.for_each_report(true, each)
    }
}
