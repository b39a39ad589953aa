//! The records that make up some games.

use foldhash::HashSet;
use rayon::prelude::*;

use crate::error::Result;
use crate::index::{Column, Duplicate, Segment};
use crate::record::consensus::CopyFacts;
use crate::record::name::{Aliases, Name};
use crate::record::{Entry, FactSet, GameId, Tags};
use crate::store::Snapshot;

/// A record among the copies of a game.
#[derive(Clone, Copy)]
pub(crate) struct GroupMember {
    pub group: GameId,
    standing: u8,
    pub id: GameId,
    overruled: FactSet,
}

/// The records of the games with these groups, game by game and the best first.
pub(crate) fn members_of(
    snapshot: &Snapshot,
    groups: &HashSet<GameId>,
) -> Result<Vec<GroupMember>> {
    let Some(lowest) = groups.iter().min() else { return Ok(Vec::new()) };
    // A page's few groups are sought among millions, and their low bits rule out nearly all.
    let mut is_possible = vec![false; 1 << u16::BITS];
    let low_bits = |group: GameId| usize::from(group.0 as u16);
    groups.iter().for_each(|&group| is_possible[low_bits(group)] = true);
    let members_in = |segment: Segment<'_>| {
        let segment = segment.merged();
        let copies =
            segment.copies_in(|group| is_possible[low_bits(group)] && groups.contains(&group))?;
        let member = |copy: Duplicate| {
            let overruled = FactSet(segment.column(Column::Overruled)?.get(copy.rank()) as u8);
            Ok(GroupMember {
                group: copy.group,
                standing: copy.standing,
                id: segment.ids()?(copy.rank()),
                overruled,
            })
        };
        copies.into_iter().map(member).collect()
    };
    // A group is named for its lowest id.
    let segments =
        snapshot.segments()?.into_par_iter().filter(|segment| segment.extent.last >= *lowest);
    let mut members = segments.map(members_in).collect::<Result<Vec<Vec<_>>>>()?.concat();
    members.sort_unstable_by_key(|member| (member.group, member.standing, member.id));
    Ok(members)
}

/// One of a game's records, with what is needed to weigh its facts.
pub(super) struct LoadedCopy {
    pub entry: Entry,
    pub edits: Tags,
    names: [Name; 2],
    overruled: FactSet,
}

impl LoadedCopy {
    pub fn load(
        snapshot: &Snapshot,
        member: &GroupMember,
        aliases: &Aliases,
    ) -> Result<LoadedCopy> {
        let (entry, edits) =
            snapshot.with_row(member.id, |stored| Ok((stored.entry()?, stored.edits()?)))?;
        let names = entry.facts().players.map(|name| aliases.resolve(name.unwrap_or_default()));
        Ok(LoadedCopy { entry, edits, names, overruled: member.overruled })
    }

    pub fn facts(&self) -> CopyFacts<'_> {
        CopyFacts {
            facts: self.entry.facts(),
            names: self.names.each_ref(),
            overruled: self.overruled,
        }
    }
}
