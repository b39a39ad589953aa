//! Groups the records that are copies of one game, and works out the facts of those games.
//!
//! [`passes`] picks the records that a change can affect. For each pass, [`rows`] reads what the
//! columns say of them, [`grouping`] sorts them by their [`keys`], and [`matching`] applies the rule
//! for copies to those that share one. [`settle`] then works out what is to be [`stored`].

mod earlier;
mod grouping;
mod keys;
mod lines;
mod matching;
mod passes;
mod rows;
mod settle;
mod stored;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

pub use self::earlier::EarlierSegment;
use self::grouping::GameGroups;
pub(super) use self::keys::LineHashes;
pub use self::keys::{CopyKeys, keys_of, records_with_keys};
use self::passes::Passes;
use self::rows::SegmentRows;
use self::settle::Settlement;
pub use self::stored::Duplicate;
pub(super) use self::stored::Patches;
use super::{Segment, SegmentParts};
use crate::error::Result;
use crate::log::state::Ruling;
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

/// Where a record is in the index.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct RecordAddress {
    /// The segment's place in the list of all.
    segment: u32,
    rank: u16,
}

/// Calls `changed` with each segment whose copies have changed, and with its new parts.
pub(crate) fn regroup(
    segments: &[Segment<'_>],
    scope: Scope<'_>,
    aliases: &Aliases,
    rulings: &[Ruling],
    mut changed: impl FnMut(&Segment<'_>, SegmentParts) -> Result<()>,
) -> Result<()> {
    let Some(Segment { storage, .. }) = segments.first() else { return Ok(()) };
    let ids = rulings.iter().flat_map(|ruling| [Some(ruling.record), ruling.other]).flatten();
    let addresses = find(segments, ids.collect())?;
    let (mut apart, mut ruled) = (Vec::new(), Vec::new());
    for ruling in rulings {
        let [one, other] =
            [Some(ruling.record), ruling.other].map(|id| addresses.get(&id?).copied());
        apart.extend(one.filter(|_| ruling.other.is_none()));
        ruled.extend(one.or(other).zip(other.or(one)).map(<[RecordAddress; 2]>::from));
    }

    let passes = Passes::plan(segments, scope, &ruled)?;
    let mut settlement = Settlement::new(segments.len());
    for pass in 0..passes.count {
        let read = |(at, segment)| SegmentRows::read(segment, at, &passes.ranks(at, pass), aliases);
        let rows: Vec<SegmentRows> =
            segments.par_iter().enumerate().map(read).collect::<Result<_>>()?;
        let mut grouping = GameGroups::new(&rows, *storage);
        grouping.apply_rule(&apart)?;
        grouping.join(&ruled);
        settlement.add(&grouping.games(), aliases, *storage)?;
    }
    for some in Vec::from_iter(0..segments.len()).chunks(SEGMENTS_AT_ONCE) {
        let parts = some
            .par_iter()
            .map(|&at| settlement.changed_parts(at, &segments[at], &passes.regrouped(at)));
        for (&at, parts) in some.iter().zip(parts.collect::<Result<Vec<_>>>()?) {
            if !parts.is_empty() {
                changed(&segments[at], parts)?;
            }
        }
    }
    Ok(())
}

fn find(segments: &[Segment<'_>], ids: HashSet<GameId>) -> Result<HashMap<GameId, RecordAddress>> {
    let mut found = HashMap::default();
    for (at, segment) in (0..).zip(segments.iter().map(Segment::reopened)) {
        if ids.iter().any(|id| (segment.extent.first..=segment.extent.last).contains(id)) {
            let id_at = segment.ids()?;
            for rank in (0..segment.games()).filter(|&rank| ids.contains(&id_at(rank))) {
                found.insert(id_at(rank), RecordAddress { segment: at, rank: rank as u16 });
            }
        }
    }
    Ok(found)
}
