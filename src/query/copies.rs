//! Lists the games that have copies, and where those differ.

use std::ops::Range;

use rayon::prelude::*;
use serde::Serialize;

use super::members::{GroupMember, LoadedCopy, members_of};
use super::people::SEGMENTS_AT_ONCE;
use super::plan::Plan;
use super::select::{SegmentMatches, select};
use crate::error::Result;
use crate::filters::Filters;
use crate::record::consensus::{CopyFacts, dates_agree};
use crate::record::copies::overlap::meeting_point;
use crate::record::{Entry, Fact, GameId, Outcome};
use crate::store::{Database, Snapshot};

/// How many games' records are looked for in one pass over the segments, and how many are held.
const GROUPS_AT_ONCE: usize = 1 << 14;
const GAMES_AT_ONCE: usize = 128;

/// The records of one game.
#[derive(Clone, Debug)]
pub struct Copies {
    /// The lowest of their ids.
    pub group: GameId,
    /// The records, the one that best stands for the game first.
    pub entries: Vec<Entry>,
    /// For each, whether it is the first one's mirror image.
    pub mirrored: Vec<bool>,
    /// What they disagree about.
    pub conflicts: Vec<Conflict>,
}

/// Which of the games that have copies are to be listed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CopiesWanted {
    /// Every one.
    #[default]
    All,
    /// Those whose copies contradict each other.
    Conflicting,
}

/// A fact on which copies contradict each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Conflict {
    /// The player of Red or White.
    Red,
    /// The player of Black.
    Black,
    /// The date.
    Date,
    /// The result.
    Result,
}

/// Whether any value contradicts the first or the last.
fn differ<T: Copy>(values: impl Iterator<Item = T>, agree: impl Fn(T, T) -> bool) -> bool {
    let values: Vec<T> = values.collect();
    [values.first(), values.last()]
        .into_iter()
        .flatten()
        .any(|&one| values.iter().any(|&other| !agree(one, other)))
}

/// A fact that an edit has settled is in conflict no more.
fn conflicts(copies: &[CopyFacts<'_>]) -> Vec<Conflict> {
    let counting = |fact: Fact| copies.iter().filter(move |copy| !copy.overruled.has(fact));
    let names_differ = |side: usize| {
        let names = counting(Fact::PLAYERS[side]).map(|copy| copy.names[side]);
        differ(names.filter(|name| name.is_known()), |one, other| one.agrees_with(other))
    };
    let results = counting(Fact::Result)
        .map(|copy| copy.facts.result)
        .filter(|&result| result != Outcome::Unknown);
    let found = [
        (names_differ(0), Conflict::Red),
        (names_differ(1), Conflict::Black),
        (
            differ(counting(Fact::Date).filter_map(|copy| copy.facts.date), dates_agree),
            Conflict::Date,
        ),
        (differ(results, |one, other| one == other), Conflict::Result),
    ];
    found.into_iter().filter_map(|(is_found, conflict)| is_found.then_some(conflict)).collect()
}

impl Copies {
    /// `members` are those of one game, and `copies` their records.
    fn of(members: &[GroupMember], copies: Vec<LoadedCopy>) -> Copies {
        let mut facts = Vec::from_iter(copies.iter().map(LoadedCopy::facts));
        // With no edit, only swapped players are overruled, and the user has not settled those.
        if copies.iter().all(|copy| copy.edits.is_empty()) {
            facts.iter_mut().for_each(|copy| copy.overruled = Default::default());
        }
        let conflicts = conflicts(&facts);
        let entries: Vec<Entry> = copies.into_iter().map(|copy| copy.entry).collect();
        let lines = Vec::from_iter(
            entries.iter().map(|entry| (&entry.record.start, entry.record.tree.main_line())),
        );
        let mirrored = lines
            .iter()
            .map(|&line| meeting_point(lines[0], line).is_some_and(|(_, turn)| turn.mirrored))
            .collect();
        Copies { group: members[0].group, entries, mirrored, conflicts }
    }
}

/// The games of which a matching record has copies, in order.
fn groups(snapshot: &Snapshot, filters: &Filters) -> Result<Vec<GameId>> {
    let mut groups = Vec::new();
    for some in select(snapshot, &Plan::new(filters, snapshot)?)?.chunks(SEGMENTS_AT_ONCE) {
        let copies = some.par_iter().map(SegmentMatches::copies).collect::<Result<Vec<_>>>()?;
        groups.extend(copies.into_iter().flatten().map(|copy| copy.group));
        groups.par_sort_unstable();
        groups.dedup();
    }
    Ok(groups)
}

/// Reads the records of some games on all threads, and calls `each` with every game in order.
fn read(
    snapshot: &Snapshot,
    groups: &[GameId],
    mut each: impl FnMut(Copies) -> Result<()>,
) -> Result<()> {
    let aliases = snapshot.aliases()?;
    let load = |members: &[GroupMember]| {
        let copies = members.iter().map(|member| LoadedCopy::load(snapshot, member, &aliases));
        Ok(Copies::of(members, copies.collect::<Result<_>>()?))
    };
    for groups in groups.chunks(GROUPS_AT_ONCE) {
        let members = members_of(snapshot, &groups.iter().copied().collect())?;
        let games: Vec<_> = members.chunk_by(|one, next| one.group == next.group).collect();
        for some in games.chunks(GAMES_AT_ONCE) {
            for copies in some.par_iter().copied().map(load).collect::<Result<Vec<_>>>()? {
                snapshot.check_interest()?;
                each(copies)?;
            }
        }
    }
    Ok(())
}

impl Database {
    /// Lists the games that have copies of which at least one matches, or only those whose copies
    /// conflict. Calls `each` with those at some places of the list, and says how long it is.
    pub fn copies(
        &self,
        filters: &Filters,
        wanted: CopiesWanted,
        places: Range<usize>,
        mut each: impl FnMut(Copies) -> Result<()>,
    ) -> Result<usize> {
        let (groups, snapshot) =
            self.read(|snapshot| Ok((groups(&snapshot, filters)?, snapshot)))?;
        if wanted == CopiesWanted::All {
            let end = places.end.min(groups.len());
            read(&snapshot, &groups[places.start.min(end)..end], each)?;
            return Ok(groups.len());
        }
        let mut listed = 0;
        read(&snapshot, &groups, |copies| {
            if copies.conflicts.is_empty() {
                return Ok(());
            }
            listed += 1;
            if places.contains(&(listed - 1)) { each(copies) } else { Ok(()) }
        })?;
        Ok(listed)
    }
}
