//! Copies among the games that match.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};

use super::select::Selection;
use crate::error::Result;
use crate::index::{Column, Duplicate, Flags};

fn matching(selection: &Selection<'_>) -> Result<Vec<Duplicate>> {
    let mut copies = selection.segment.copies()?;
    copies.retain(|copy| selection.mask[copy.rank as usize] != 0);
    Ok(copies)
}

/// Leaves one record of each game: an intact one, then the most annotated, then the lowest id.
pub(super) fn keep_best(selections: &mut [Selection<'_>]) -> Result<()> {
    let mut best = HashMap::default();
    for (at, selection) in selections.iter_mut().enumerate() {
        let copies = matching(selection)?;
        if copies.is_empty() {
            continue;
        }
        let segment = &selection.segment;
        let (flags, notes, ids) =
            (segment.column(Column::Flags)?, segment.column(Column::Notes)?, segment.ids()?);
        for Duplicate { rank, group } in copies {
            let rank = rank as usize;
            let merit = (Flags(flags.get(rank)).is_damaged(), Reverse(notes.get(rank)), ids(rank));
            let entrant =
                (merit, at as u32, rank as u32, std::mem::take(&mut selection.mask[rank]));
            best.entry(group).and_modify(|held| *held = entrant.min(*held)).or_insert(entrant);
        }
    }
    best.into_values()
        .for_each(|(_, at, rank, sides)| selections[at as usize].mask[rank as usize] = sides);
    Ok(())
}

/// How many of the matching records repeat another that matches.
pub(super) fn count(selections: &[Selection<'_>]) -> Result<usize> {
    let (mut groups, mut records) = (HashSet::default(), 0);
    for selection in selections {
        let copies = matching(selection)?;
        records += copies.len();
        groups.extend(copies.into_iter().map(|copy| copy.group));
    }
    Ok(records - groups.len())
}
