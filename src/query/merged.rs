//! Makes one game of its copies: the longest line, every variation and note once, the best facts.

use foldhash::HashSet;
use rayon::prelude::*;

use super::hit::Hit;
use crate::error::Result;
use crate::index::{Duplicate, Segment};
use crate::record::consensus::{Consensus, Edited, Testimony};
use crate::record::line::{Line, MIRROR};
use crate::record::merge::MergedTree;
use crate::record::name::{Aliases, Name};
use crate::record::{Cursor, Entry, Facts, GameId, Outcome, Record, Step, Tags, Tree};
use crate::rules::{Move, Side, Symmetry};
use crate::store::Snapshot;

/// Tags that describe one record's text or moves, or that are set from the facts.
const OWN_TAGS: [&str; 12] = [
    "FEN", "SetUp", "Format", "Game", "Variant", "PlyCount", "Result", "Date", "Red", "White",
    "Black", "Damaged",
];

/// A record among the copies of a game.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct GroupMember {
    pub group: GameId,
    standing: u16,
    pub id: GameId,
    is_matching: bool,
}

/// The records of the games with these groups, game by game and the best first.
pub(super) fn members_of(
    snapshot: &Snapshot,
    groups: &HashSet<GameId>,
    is_matching: impl Fn(&Segment<'_>, usize) -> bool + Sync,
) -> Result<Vec<GroupMember>> {
    let Some(lowest) = groups.iter().min() else { return Ok(Vec::new()) };
    // A page's few groups are sought among millions, and their low bits rule out nearly all.
    let mut is_possible = Box::new([false; 1 << u16::BITS]);
    let low_bits = |group: GameId| usize::from(group.0 as u16);
    groups.iter().for_each(|&group| is_possible[low_bits(group)] = true);
    let members_in = |segment: Segment<'_>| {
        let copies =
            segment.copies_in(|group| is_possible[low_bits(group)] && groups.contains(&group))?;
        let member = |copy: Duplicate| {
            let (id, is_matching) =
                (segment.ids()?(copy.rank()), is_matching(&segment, copy.rank()));
            Ok(GroupMember { group: copy.group, standing: copy.standing, id, is_matching })
        };
        copies.into_iter().map(member).collect()
    };
    // A group is named for its lowest id.
    let segments =
        snapshot.segments()?.into_par_iter().filter(|segment| segment.extent.last >= *lowest);
    let mut members = segments.map(members_in).collect::<Result<Vec<Vec<_>>>>()?.concat();
    members.sort_unstable();
    Ok(members)
}

/// A record with what is needed to weigh its facts.
pub(super) struct Witness {
    pub entry: Entry,
    names: [Name; 2],
    edited: Edited,
}

impl Witness {
    pub fn load(snapshot: &Snapshot, id: GameId, aliases: &Aliases) -> Result<Witness> {
        let (entry, edits) =
            snapshot.with_record(id, |stored| Ok((stored.entry()?, stored.edits()?)))?;
        let names = entry.facts().players.map(|name| aliases.resolve(name.unwrap_or_default()));
        Ok(Witness { entry, names, edited: Edited::of(edits.iter().map(|(name, _)| name)) })
    }

    pub fn testimony(&self) -> Testimony<'_> {
        Testimony { facts: self.entry.facts(), names: self.names.each_ref(), edited: self.edited }
    }
}

pub(super) struct Merger {
    members: Vec<GroupMember>,
    aliases: Aliases,
}

impl Merger {
    /// Only the copies that match as well have their moves and notes taken in.
    pub fn new(
        snapshot: &Snapshot,
        hits: &[Hit],
        is_matching: impl Fn(&Segment<'_>, usize) -> bool + Sync,
    ) -> Result<Merger> {
        let groups = hits.iter().filter(|hit| hit.has_copies).map(|hit| hit.group).collect();
        Ok(Merger {
            members: members_of(snapshot, &groups, is_matching)?,
            aliases: snapshot.aliases()?,
        })
    }

    /// Turns the record of a hit into its whole game.
    pub fn merge(&self, snapshot: &Snapshot, hit: &mut Hit, entry: &mut Entry) -> Result<()> {
        let first = self.members.partition_point(|member| member.group < hit.group);
        let members = self.members[first..]
            .iter()
            .take_while(|member| hit.has_copies && member.group == hit.group);
        let copies: Vec<Witness> = members
            .clone()
            .map(|member| Witness::load(snapshot, member.id, &self.aliases))
            .collect::<Result<_>>()?;
        let testimonies: Vec<Testimony<'_>> = copies.iter().map(Witness::testimony).collect();
        let own = copies.iter().position(|copy| copy.entry.id == entry.id);
        let facts = own.map_or_else(
            || entry.facts(),
            |own| Consensus::of(&testimonies).apply(&testimonies[own]),
        );

        let mut tags = entry.record.tags.clone();
        let names = facts.players.map(|name| self.aliases.resolve(name.unwrap_or_default()));
        // A copy that has other players would bring their teams and ratings.
        let agrees = |copy: &&Witness| {
            copy.names
                .iter()
                .zip(&names)
                .all(|(own, name)| !own.is_known() || own.agrees_with(name))
        };
        for (name, value) in
            copies.iter().filter(agrees).flat_map(|copy| copy.entry.record.tags.iter())
        {
            if !OWN_TAGS.contains(&name) && tags.known(name).is_none() && !value.trim().is_empty() {
                tags.set(name, value);
            }
        }
        write_facts(&facts, &entry.record, &mut tags);
        let result = facts.result;

        let others =
            members.zip(&copies).filter(|(member, _)| member.is_matching && member.id != entry.id);
        let others = others.map(|(_, copy)| &copy.entry.record);
        if let Some(tree) = merged_tree(&entry.record, others) {
            hit.step = hit.step.and_then(|step| same_step(&entry.record.tree, step, &tree));
            entry.record.0.tree = tree;
        }
        (entry.record.0.tags, entry.record.0.result) = (tags, result);
        Ok(())
    }
}

/// Puts into tags the facts that they lack or contradict.
fn write_facts(facts: &Facts<'_>, record: &Record, tags: &mut Tags) {
    for side in Side::ALL {
        if let Some(name) =
            facts.players[side as usize].filter(|&name| record.tags.player(side) != Some(name))
        {
            tags.set(record.player_tag(side), name);
        }
    }
    if let Some(date) = facts.date.filter(|&date| tags.date() != Some(date)) {
        tags.set("Date", &date.to_pgn());
    }
    if facts.result != record.result
        && (facts.result != Outcome::Unknown || tags.get("Result").is_some())
    {
        tags.set("Result", facts.result.token());
    }
    for (name, value) in [("Title", facts.title), ("Event", facts.event), ("Site", facts.site)] {
        if let Some(value) = value.filter(|_| tags.known(name).is_none()) {
            tags.set(name, value);
        }
    }
}

/// How a copy must be turned to agree with a record.
pub(super) fn symmetry_between(record: &Record, copy: &Record) -> Symmetry {
    let plies = record.tree.main_line().len().min(copy.tree.main_line().len());
    let [own, other] =
        [record, copy].map(|record| Line::new(&record.start, &record.tree.main_line()[..plies]));
    if own.is_mirrored == other.is_mirrored { Symmetry::default() } else { MIRROR }
}

/// A record's tree with those of its copies, unless they add nothing.
fn merged_tree<'a>(record: &'a Record, copies: impl Iterator<Item = &'a Record>) -> Option<Tree> {
    let line = |record: &Record| Line::new(&record.start, record.tree.main_line());
    let adds_something = |copy: &&Record| {
        copy.tree != record.tree
            && (!copy.tree.notes().is_empty() || !line(copy).begins(&line(record)))
    };
    let mut copies = copies.filter(adds_something).peekable();
    copies.peek()?;
    let mut merged = MergedTree::new();
    merged.add(&record.tree, record.game(), Symmetry::default());
    for copy in copies.filter(|copy| line(copy).has_same_start(&line(record))) {
        merged.add(&copy.tree, record.game(), symmetry_between(record, copy));
    }
    Some(merged.finish(record.tree.main_line().len()))
}

/// The step of a merged tree to which the same moves lead as to a step of the original.
fn same_step(original: &Tree, step: u32, merged: &Tree) -> Option<u32> {
    fn paths(tree: &Tree) -> impl Iterator<Item = Option<u64>> {
        let mut cursor = Cursor::new(0, true);
        let extend = |path: &mut u64, played: Move| {
            *path = xxhash_rust::xxh3::xxh3_64_with_seed(&played.bits().to_le_bytes(), *path)
        };
        tree.steps().map(move |step| {
            cursor.follow_with(step, extend);
            matches!(step, Step::Move(_)).then_some(*cursor.now())
        })
    }
    let wanted = paths(original).nth(step as usize)?;
    paths(merged).position(|path| path == wanted).map(|step| step as u32)
}
