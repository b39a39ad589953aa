//! Lists the games that have copies, and where those differ.

use serde::Serialize;

use super::filters::Filters;
use super::merged::{self, Witness};
use super::order::Order;
use crate::error::Result;
use crate::record::consensus::{Testimony, dates_agree};
use crate::record::{Entry, GameId, Outcome};
use crate::store::Database;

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

/// A fact on which copies contradict each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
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

fn conflicts(copies: &[Testimony<'_>]) -> Vec<Conflict> {
    let names_differ = |side: usize| {
        differ(
            copies.iter().map(|copy| copy.names[side]).filter(|name| name.is_known()),
            |one, other| one.agrees_with(other),
        )
    };
    let results =
        copies.iter().map(|copy| copy.facts.result).filter(|&result| result != Outcome::Unknown);
    let found = [
        (names_differ(0), Conflict::Red),
        (names_differ(1), Conflict::Black),
        (differ(copies.iter().filter_map(|copy| copy.facts.date), dates_agree), Conflict::Date),
        (differ(results, |one, other| one == other), Conflict::Result),
    ];
    found.into_iter().filter_map(|(is_found, conflict)| is_found.then_some(conflict)).collect()
}

impl Database {
    /// Calls `each` with every game that has copies of which at least one matches.
    pub fn copies(
        &self,
        filters: &Filters,
        mut each: impl FnMut(Copies) -> Result<()>,
    ) -> Result<()> {
        let mut matches = self.search(filters, Order::default())?;
        let groups = matches
            .hits(0..usize::MAX)?
            .iter()
            .filter(|hit| hit.has_copies)
            .map(|hit| hit.group)
            .collect();
        let (snapshot, aliases) = (&matches.snapshot, matches.snapshot.aliases()?);
        for members in merged::members_of(snapshot, &groups, |_, _| true)?
            .chunk_by(|one, next| one.group == next.group)
        {
            let copies: Vec<Witness> = members
                .iter()
                .map(|member| Witness::load(snapshot, member.id, &aliases))
                .collect::<Result<_>>()?;
            let conflicts = conflicts(&copies.iter().map(Witness::testimony).collect::<Vec<_>>());
            let entries: Vec<Entry> = copies.into_iter().map(|copy| copy.entry).collect();
            let mirrored = entries
                .iter()
                .map(|entry| merged::symmetry_between(&entries[0].record, &entry.record).mirrored)
                .collect();
            each(Copies { group: members[0].group, entries, mirrored, conflicts })?;
        }
        Ok(())
    }
}
