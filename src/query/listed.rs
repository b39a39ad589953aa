//! The rows of a search within a list: one for each of its items, in the list's order.

use foldhash::HashMap;

use super::hit::Hit;
use super::members::members_of;
use crate::error::{Error, Result};
use crate::log::lists::is_same_name;
use crate::record::own::find_step;
use crate::record::{Cursor, GameId, GameLine, ListItem, Record, Step, Tree};
use crate::store::Snapshot;

pub(super) fn items_of(snapshot: &Snapshot, name: &str) -> Result<Vec<ListItem>> {
    let list = snapshot.lists()?.into_iter().find(|list| is_same_name(&list.name, name));
    Ok(list.ok_or_else(|| Error::NoSuchList(name.to_owned()))?.items)
}

/// How the hits of a search are made into rows.
#[derive(Clone, Copy)]
pub(super) struct RowRules {
    /// The user has asked for an order, which then comes before the list's.
    pub is_sorted: bool,
    /// Each hit stands for all the copies of its game.
    pub is_merged: bool,
    /// The other filters say where in a game the match is, so a game has one row.
    pub has_own_place: bool,
}

/// The rows for the hits among a list's records, each with the position that it is to point at.
pub(super) fn rows(
    snapshot: &Snapshot,
    items: Vec<ListItem>,
    hits: &[Hit],
    rules: RowRules,
) -> Result<(Vec<Hit>, Vec<Option<GameLine>>)> {
    let mut place_of: HashMap<GameId, usize> = hits.iter().map(|hit| hit.id).zip(0..).collect();
    if rules.is_merged {
        let with_copies = hits.iter().zip(0..).filter(|(hit, _)| hit.has_copies);
        let groups: HashMap<GameId, usize> =
            with_copies.map(|(hit, place)| (hit.group, place)).collect();
        let members = members_of(snapshot, &groups.keys().copied().collect())?;
        place_of.extend(members.iter().map(|member| (member.id, groups[&member.group])));
    }
    let mut seen = foldhash::HashSet::default();
    let row = |item: ListItem| {
        Some((*place_of.get(&item.id)?, item.position.filter(|_| !rules.has_own_place)))
    };
    let mut rows =
        Vec::from_iter(items.into_iter().filter_map(row).filter(|row| seen.insert(row.clone())));
    if rules.is_sorted {
        rows.sort_by_key(|&(place, _)| place);
    }
    let numbered = rows.into_iter().zip(0..);
    Ok(numbered
        .map(|((place, position), place_in_order)| {
            (Hit { place_in_order, ..hits[place] }, position)
        })
        .unzip())
}

/// Points a hit at an item's position. If the game no longer has that, it points at the last
/// position that they share.
pub(super) fn point_at(hit: &mut Hit, position: &GameLine, record: &Record) {
    let as_added = || position.read(record.game()).map(|(_, moves)| moves);
    let moves = position.find_in(record).or_else(as_added).unwrap_or_default();
    let (ply, step) = find_step(record.tree.steps(), &moves);
    let main_line = record.tree.main_line();
    let step = if moves == main_line {
        continuation(&record.tree, step)
    } else {
        step.filter(|_| !main_line.starts_with(&moves[..ply]))
    };
    (hit.ply, hit.step) = (ply as u32, step.map(|step| step as u32));
}

/// Moves after a game's end are a variation that repeats its last move. Given the number of the
/// main line's last step that is a move, this finds that of its repetition.
fn continuation(tree: &Tree, last: Option<usize>) -> Option<usize> {
    let (mut cursor, played) = (Cursor::new((), false), Step::Move(*tree.main_line().last()?));
    tree.steps().enumerate().position(|(number, step)| {
        cursor.follow_with(step, |(), _| ());
        let is_at_end = cursor.depth() == 1 && cursor.ply() as usize == tree.main_line().len();
        Some(number) > last && is_at_end && step == played
    })
}
