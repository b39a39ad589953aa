//! The people with the most games. Finding them reads every segment, so each write stores them.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::people::{People, SEGMENTS_AT_ONCE};
use crate::error::Result;
use crate::index::{Part, Segment};
use crate::store::Snapshot;

const LEADERS: usize = 10;

/// Each name, with its number of games.
type Leaders = Vec<(String, u64)>;

/// Only those people are looked at whose surname is on enough records.
fn find(snapshot: &Snapshot) -> Result<Leaders> {
    // Surnames that share a pile only make it look more promising.
    let segments = snapshot.segments()?;
    let count = (segments.iter().map(Segment::games).sum::<usize>() / 8).clamp(1 << 10, 1 << 21);
    let pile = |surname: u32| ((u64::from(surname) * count as u64) >> u32::BITS) as usize;
    let mut piles = vec![0; count];
    for segments in segments.chunks(SEGMENTS_AT_ONCE) {
        let surnames = segments.par_iter().map(Segment::surnames).collect::<Result<Vec<_>>>()?;
        for (surname, records) in surnames.into_iter().flatten() {
            piles[pile(surname)] += u64::from(records);
        }
    }
    let mut least =
        *piles.clone().select_nth_unstable_by_key(LEADERS * 20, |&records| Reverse(records)).1;
    loop {
        let people =
            People::with_surnames(snapshot, &|surname| piles[pile(surname)] >= least, true)?;
        let leaders = people.list(None).into_iter().take(LEADERS);
        let leaders: Vec<_> = leaders.map(|player| (player.name.clone(), player.games)).collect();
        let fewest = leaders.get(LEADERS - 1).map_or(0, |&(_, games)| games);
        if fewest >= least {
            return Ok(leaders);
        }
        least = fewest;
    }
}

/// What to store as [`Part::LEADERS`].
pub(crate) fn leaders_to_store(snapshot: &Snapshot) -> Result<Vec<u8>> {
    Ok(serde_json::to_vec(&find(snapshot)?).expect("a list has no keys"))
}

pub(super) fn load(snapshot: &Snapshot) -> Result<Leaders> {
    let whole = snapshot.whole_index()?;
    match whole.part_if_stored(Part::LEADERS)? {
        Some(json) => serde_json::from_slice(&json).map_err(|_| whole.damaged()),
        None => find(snapshot),
    }
}
