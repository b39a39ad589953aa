//! What could not be read, and copies that contradict each other.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::members::members_of;
use super::overview::Overview;
use crate::error::Result;
use crate::index::{Column, Flags, OverviewKind, Segment};
use crate::record::FindingKind;
use crate::record::ProblemReport;
use crate::record::{Fact, FactSet};
use crate::record::{GameId, Outcome, Problem, ProblemKind};
use crate::store::{Database, Snapshot};

/// How many of a group's records a message names.
const NAMED: usize = 6;

/// The groups of copies whose results may differ.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct ResultConflicts {
    /// Those with a record whose result was overruled.
    overruled: BTreeSet<u32>,
    /// Those with a result that a user has set, which settles the matter.
    settled: BTreeSet<u32>,
}

impl Overview for ResultConflicts {
    const KIND: OverviewKind = OverviewKind::ResultConflicts;

    fn of(_: &Snapshot, segment: &Segment<'_>) -> Result<ResultConflicts> {
        let (mut disputes, merged) = (ResultConflicts::default(), segment.reopened().merged());
        for copy in segment.copies()? {
            let result_in = |segment: &Segment<'_>| {
                segment.column(Column::Flags).map(|flags| Flags(flags.get(copy.rank())).result())
            };
            if FactSet(segment.column(Column::Edited)?.get(copy.rank()) as u8).has(Fact::Result) {
                disputes.settled.insert(copy.group.0);
            } else if ![Outcome::Unknown, result_in(&merged)?].contains(&result_in(segment)?) {
                disputes.overruled.insert(copy.group.0);
            }
        }
        Ok(disputes)
    }
}

/// The groups of copies that hold different results.
pub(super) fn disputed(snapshot: &Snapshot) -> Result<foldhash::HashSet<GameId>> {
    let all = ResultConflicts::all(snapshot)?;
    let mut groups: foldhash::HashSet<_> =
        all.iter().flat_map(|disputes| &disputes.overruled).copied().map(GameId).collect();
    for &group in all.iter().flat_map(|disputes| &disputes.settled) {
        groups.remove(&GameId(group));
    }
    Ok(groups)
}

impl Database {
    /// Calls `each` with every problem: those of reading, then those of copies.
    pub fn problems(&self, mut each: impl FnMut(ProblemReport) -> Result<()>) -> Result<()> {
        let snapshot = self.snapshot()?;
        snapshot.for_each_report(false, &mut each)?;
        let members = members_of(&snapshot, &disputed(&snapshot)?)?;
        for members in members.chunk_by(|one, next| one.group == next.group) {
            let mut group = Vec::new();
            for member in members {
                let entry = snapshot.entry(member.id)?;
                group.push((entry.id, entry.facts().result));
            }
            group.retain(|copy| copy.1 != Outcome::Unknown);
            group.sort_unstable();
            let Some(&(first, _)) = group.first() else { continue };
            let claims = Outcome::ALL.into_iter().filter_map(|result| {
                let agreeing = group.iter().filter(|copy| copy.1 == result);
                let ids: Vec<u32> = agreeing.take(NAMED).map(|copy| copy.0.0).collect();
                (!ids.is_empty()).then_some((result, ids))
            });
            let problem = Problem::new(ProblemKind::CopiesDisagree(claims.collect()));
            let (id, source) = (Some(first), snapshot.entry(first)?.source);
            each(ProblemReport { source, kind: FindingKind::Copies, id, problem })?;
        }
        Ok(())
    }

    /// Calls `each` with every file that was skipped for holding no games.
    pub fn skipped(&self, each: impl FnMut(ProblemReport) -> Result<()>) -> Result<()> {
        self.snapshot()?.for_each_report(true, each)
    }
}
