//! The people with the most games. Finding them reads every segment, so each write stores them.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::people::{People, SEGMENTS_AT_ONCE};
use crate::error::Result;
use crate::index::{Part, Segment, SpellingColumn};
use crate::store::Snapshot;

const LEADERS: usize = 10;

/// Each name, with its number of games.
type TopPlayers = Vec<(String, u64)>;

/// Only those people are looked at whose surname is on enough records. A FIDE id or a user's join
/// can spread a person's records over several surnames, so half of a leader's count is enough, and
/// all who were joined are looked at.
fn find(snapshot: &Snapshot) -> Result<TopPlayers> {
    // Surnames that share a pile only make it look more promising.
    let (segments, aliases) = (snapshot.segments()?, snapshot.aliases()?);
    let count = (segments.iter().map(Segment::games).sum::<usize>() / 8).clamp(1 << 10, 1 << 21);
    let pile = |surname: u32| ((u64::from(surname) * count as u64) >> u32::BITS) as usize;
    let mut piles = vec![0; count];
    let read = |segment: &Segment<'_>| {
        Ok([
            segment.spelling_column(SpellingColumn::SurnameHash)?,
            segment.spelling_column(SpellingColumn::Records)?,
        ])
    };
    for segments in segments.chunks(SEGMENTS_AT_ONCE) {
        for [surnames, records] in segments.par_iter().map(read).collect::<Result<Vec<_>>>()? {
            surnames
                .into_iter()
                .zip(records)
                .for_each(|(surname, records)| piles[pile(surname)] += u64::from(records));
        }
    }
    let joined = Vec::from_iter(aliases.joined().map(|(spelling, _)| spelling));
    let mut least =
        *piles.clone().select_nth_unstable_by_key(LEADERS * 20, |&records| Reverse(records)).1;
    loop {
        let mut people =
            People::some(snapshot, &joined, Some(&|surname| piles[pile(surname)] >= least))?;
        people.count_games(&segments)?;
        let leaders: Vec<_> =
            people.list(None).page(0..LEADERS).map(|player| (player.name, player.games)).collect();
        let needed = leaders.get(LEADERS - 1).map_or(0, |&(_, games)| games / 2);
        if needed >= least {
            return Ok(leaders);
        }
        least = needed;
    }
}

/// What to store as [`Part::TopPlayers`].
pub(crate) fn top_players_to_store(snapshot: &Snapshot) -> Result<Vec<u8>> {
    Ok(serde_json::to_vec(&find(snapshot)?).expect("a list has no keys"))
}

pub(super) fn load(snapshot: &Snapshot) -> Result<TopPlayers> {
    let whole = snapshot.whole_index()?;
    match whole.part_if_stored(Part::TopPlayers)? {
        Some(json) => serde_json::from_slice(&json).map_err(|_| whole.damaged()),
        None => find(snapshot),
    }
}
