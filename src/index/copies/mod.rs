//! Groups the records that are copies of one game, and works out the facts that they share.
//!
//! New records that disturb nothing are placed first (`newcomers`). Beyond those, only the records
//! that a change can affect are looked at (`keys`), and only so many at a time (`passes`). Each
//! pass is grouped by the `rule`, and its groups then `settle` their facts.

mod claim;
mod earlier;
mod filing;
mod grouping;
mod history;
mod keys;
mod newcomers;
mod pair;
mod passes;
mod rule;
mod settle;
mod stored;
mod voice;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use self::claim::Claims;
pub use self::earlier::Earlier;
use self::grouping::Grouping;
pub(super) use self::keys::LineHashes;
use self::keys::Ranks;
pub use self::keys::{CopyKeys, keys_of, records_with_keys};
pub use self::pair::are_copies;
use self::passes::Passes;
use self::settle::Outcome;
pub use self::stored::Duplicate;
pub(super) use self::stored::Patches;
use super::{Parts, Segment};
use crate::error::Result;
use crate::record::GameId;
use crate::record::name::Aliases;

/// How many segments' new parts are held at once.
const SEGMENTS_AT_ONCE: usize = 16;

/// Which records to group again.
#[derive(Clone, Copy)]
pub enum Scope<'a> {
    Everything,
    /// Those of new segments, and those that may depend on them or on records with these keys.
    Keys(&'a [CopyKeys]),
}

/// A record in the index.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Seat {
    segment: u32,
    rank: u16,
}

/// Calls `changed` with each segment whose copies have changed, and with its new parts. Each
/// ruling names a record and its copy, or with `None` a record that is a copy of none.
pub fn regroup(
    segments: &[Segment<'_>],
    scope: Scope<'_>,
    aliases: &Aliases,
    rulings: &[(GameId, Option<GameId>)],
    mut changed: impl FnMut(&Segment<'_>, Parts) -> Result<()>,
) -> Result<()> {
    let Some(Segment { storage, .. }) = segments.first() else { return Ok(()) };
    let ids = rulings.iter().flat_map(|&(one, other)| [one, other.unwrap_or(one)]);
    let ruled = find(segments, ids.collect())?;
    let (mut apart, mut joined, mut joined_keys) = (Vec::new(), Vec::new(), Vec::new());
    for (one, other) in rulings {
        match (ruled.get(one), other.map(|other| ruled.get(&other))) {
            (Some(&(seat, _)), None) => apart.push(seat),
            (Some(&(seat, keys)), Some(Some(&(other_seat, other_keys)))) => {
                joined.push([seat, other_seat]);
                joined_keys.push([keys, other_keys]);
            }
            _ => (),
        }
    }
    let ranks = match scope {
        Scope::Everything => Ranks::all_of(segments),
        // A ruling can tie together records of any keys, so all of them take part.
        Scope::Keys(keys) => {
            let of_ruled: Vec<_> = ruled.values().map(|&(_, keys)| keys).collect();
            let of_new = newcomers::admit(segments, aliases, &mut changed)?;
            keys::affected(segments, &[keys, &of_ruled, &of_new].concat())?
        }
    };

    let passes = Passes::plan(segments, &ranks, &joined_keys)?;
    let mut outcome = Outcome::new(segments.len());
    for pass in passes.all() {
        let read = |(at, segment)| Claims::read(segment, &passes.ranks(at, pass), aliases);
        let claims = segments.par_iter().enumerate().map(read).collect::<Result<_>>()?;
        let mut grouping = Grouping::new(claims, *storage);
        grouping.group(&apart, &joined)?;
        outcome.add(grouping.settle());
        drop(grouping);

        let done: Vec<usize> =
            passes.done_after(pass).filter(|&at| !ranks[at].is_empty()).collect();
        for some in done.chunks(SEGMENTS_AT_ONCE) {
            let parts =
                some.par_iter().map(|&at| outcome.changed_parts(at, &segments[at], &ranks[at]));
            for (&at, parts) in some.iter().zip(parts.collect::<Result<Vec<_>>>()?) {
                if !parts.is_empty() {
                    changed(&segments[at], parts)?;
                }
                outcome.forget(at);
            }
        }
    }
    Ok(())
}

fn find(
    segments: &[Segment<'_>],
    ids: HashSet<GameId>,
) -> Result<HashMap<GameId, (Seat, CopyKeys)>> {
    let mut found = HashMap::default();
    for (at, segment) in (0..).zip(segments.iter().map(Segment::reopened)) {
        if ids.iter().any(|id| (segment.extent.first..=segment.extent.last).contains(id)) {
            let (id_at, keys_at) = (segment.ids()?, segment.copy_keys()?);
            for rank in (0..segment.games()).filter(|&rank| ids.contains(&id_at(rank))) {
                found.insert(id_at(rank), (Seat { segment: at, rank: rank as u16 }, keys_at(rank)));
            }
        }
    }
    Ok(found)
}
