//! The two keys under which a record meets those that may be its copies.
//!
//! A long line is compared with all that begin with the same forty plies, whoever played them. A
//! short one proves little, so it is compared only with games of the same players that open
//! alike, or, if it lacks a name, with the very same line.

use std::cell::Cell;

use foldhash::HashSet;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::error::Result;
use crate::index::{Column, Flags, Segment};
use crate::record::GameId;
use crate::record::copies::{Details, Profile, StartKind};
use crate::record::line::Line;
use crate::rules::{Move, Setup};

/// From this length on, equal moves are evidence by themselves.
pub(super) const LONG: u32 = 40;
/// The plies that a shortened copy of a short game must have.
const OPENING: u32 = 2;

/// How many plies a line is worth as evidence. A composed position is as good as a long opening.
pub(super) fn weight(plies: u32, flags: Flags) -> u32 {
    plies + if flags.has(Flags::COMPOSED) { LONG - OPENING } else { 0 }
}

/// Hashes of a main line and of its beginnings.
#[derive(Clone, Copy, Debug)]
pub struct LineHashes {
    pub whole: u64,
    opening: u64,
    /// 0 for a short line.
    pub stem: u32,
}

/// A record's keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CopyKeys {
    /// A hash of the beginning of a long line, or 0 for a short one.
    pub stem: u32,
    /// A hash of the surnames and the first moves, or of the whole line if a name is lacking.
    pub pairing: u32,
}

impl LineHashes {
    pub fn of(start: &Setup, moves: &[Move]) -> LineHashes {
        thread_local!(static SPARE: Cell<Line> = Cell::default());
        let mut line = SPARE.take();
        line.load(start, moves);
        let head_start = Details { start: StartKind::of(start), ..Details::default() }.weight();
        let stem_plies = (LONG - head_start) as usize;
        let stem =
            if moves.len() >= stem_plies { (line.hash(stem_plies) >> 32) as u32 | 1 } else { 0 };
        let [whole, opening] = [moves.len(), OPENING as usize].map(|plies| line.hash(plies));
        SPARE.set(line);
        LineHashes { whole, opening, stem }
    }

    /// The keys, given the hashes of the players' surnames. That of an unknown one is 0.
    pub fn keys(self, surnames: [u32; 2]) -> CopyKeys {
        let pairing = match surnames {
            [0, _] | [_, 0] => self.whole,
            _ => xxh3_64_with_seed(surnames.map(u32::to_le_bytes).as_flattened(), self.opening),
        };
        CopyKeys { stem: self.stem, pairing: (pairing >> 32) as u32 & !1 }
    }
}

impl CopyKeys {
    pub(super) fn is_long(self) -> bool {
        self.stem != 0
    }

    /// The key under which it is compared first.
    pub(super) fn own(self) -> u32 {
        if self.is_long() { self.stem } else { self.pairing }
    }

    pub fn pack(keys: &[CopyKeys]) -> Vec<u8> {
        keys.iter().flat_map(|keys| [keys.stem, keys.pairing]).flat_map(u32::to_le_bytes).collect()
    }

    pub fn unpack(bytes: &[u8]) -> Vec<CopyKeys> {
        let pairs = bytes.as_chunks::<4>().0.as_chunks().0.iter();
        pairs
            .map(|pair| pair.map(u32::from_le_bytes))
            .map(|[stem, pairing]| CopyKeys { stem, pairing })
            .collect()
    }
}

/// The keys that a game's stored copies have one of.
pub fn keys_of(game: &Profile) -> impl Iterator<Item = u32> + use<> {
    let hashes = LineHashes::of(&game.start, &game.moves);
    let keys = hashes.keys(game.names.each_ref().map(|name| name.surname_hash()));
    [hashes.whole as u32, keys.pairing].into_iter().chain(keys.is_long().then_some(keys.stem))
}

/// The current records after an id that have one of some keys, in order.
pub fn records_with_keys(
    segments: &[Segment<'_>],
    keys: &HashSet<u32>,
    after: GameId,
) -> Result<Vec<GameId>> {
    let found_in = |segment: &Segment<'_>| {
        let segment = segment.reopened();
        let columns =
            [Column::Line, Column::Stem, Column::Pairing].map(|column| segment.column(column));
        let columns = columns.into_iter().collect::<Result<Vec<_>>>()?;
        let (id_at, flags) = (segment.ids()?, segment.column(Column::Flags)?);
        let is_found = |&rank: &usize| {
            columns.iter().any(|column| keys.contains(&column.get(rank)))
                && !Flags(flags.get(rank)).has(Flags::OLD_VERSION)
        };
        Ok((0..segment.games()).filter(is_found).map(id_at).filter(|&id| id > after).collect())
    };
    let later =
        segments.par_iter().filter(|segment| !keys.is_empty() && segment.extent.last > after);
    let mut ids = later.map(found_in).collect::<Result<Vec<Vec<_>>>>()?.concat();
    ids.sort_unstable();
    Ok(ids)
}

/// The records of one segment that take part in a grouping.
pub(super) enum Ranks {
    /// It has this many.
    All(usize),
    /// In order.
    Some(Vec<u16>),
}

impl Ranks {
    pub fn all_of(segments: &[Segment<'_>]) -> Vec<Ranks> {
        segments.iter().map(|segment| Ranks::All(segment.games())).collect()
    }

    pub fn len(&self) -> usize {
        match self {
            Ranks::All(games) => *games,
            Ranks::Some(ranks) => ranks.len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn for_each(&self, each: impl FnMut(u16)) {
        match self {
            Ranks::All(games) => (0..*games).map(|rank| rank as u16).for_each(each),
            Ranks::Some(ranks) => ranks.iter().copied().for_each(each),
        }
    }
}

/// The keys whose records must be grouped again.
#[derive(Default)]
struct Wanted {
    /// Stems, which are odd, and the pairings of short lines, which are even.
    all: HashSet<u32>,
    /// The pairings of long lines, which matter only if a short line has them too.
    short_only: HashSet<u32>,
}

impl Wanted {
    /// Adds a record's keys, and those of them that were lacking to `new` as well.
    fn add(&mut self, keys: CopyKeys, new: &mut Wanted) {
        if self.all.insert(keys.own()) {
            new.all.insert(keys.own());
        }
        if keys.is_long() && self.short_only.insert(keys.pairing) {
            new.short_only.insert(keys.pairing);
        }
    }

    fn is_empty(&self) -> bool {
        self.all.is_empty() && self.short_only.is_empty()
    }

    fn has(&self, keys: CopyKeys) -> bool {
        self.all.contains(&keys.pairing)
            || if keys.is_long() {
                self.all.contains(&keys.stem)
            } else {
                self.short_only.contains(&keys.pairing)
            }
    }
}

/// For each segment, the ranks of the records whose groups may depend on records with these keys.
pub(super) fn affected(segments: &[Segment<'_>], changed: &[CopyKeys]) -> Result<Vec<Ranks>> {
    let (mut wanted, mut new) = (Wanted::default(), Wanted::default());
    changed.iter().for_each(|&keys| wanted.add(keys, &mut new));
    let mut ranks = vec![Vec::new(); segments.len()];
    while !new.is_empty() {
        let sought = std::mem::take(&mut new);
        let found_in = |(segment, ranks): (&Segment<'_>, &mut Vec<u16>)| {
            let segment = segment.reopened();
            let keys = segment.copy_keys()?;
            let mut found: Vec<u16> = (0..segment.games()).map(|rank| rank as u16).collect();
            found.retain(|rank| {
                sought.has(keys((*rank).into())) && ranks.binary_search(rank).is_err()
            });
            ranks.extend(&found);
            ranks.sort();
            Ok(found.iter().map(|&rank| keys(rank.into())).collect())
        };
        let found: Vec<Vec<CopyKeys>> =
            segments.par_iter().zip(&mut ranks).map(found_in).collect::<Result<_>>()?;
        // To find the few that can be left out would cost more than it saves.
        if ranks.iter().map(Vec::len).sum::<usize>()
            > segments.iter().map(Segment::games).sum::<usize>() / 2
        {
            return Ok(Ranks::all_of(segments));
        }
        found.into_iter().flatten().for_each(|keys| wanted.add(keys, &mut new));
    }
    Ok(ranks.into_iter().map(Ranks::Some).collect())
}
