//! What the index already holds under the keys of some new records. It is counted from a few
//! columns of numbers, with no look at any name or move.

use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;
use rayon::prelude::*;

use super::Seat;
use super::claim::LineId;
use super::keys::CopyKeys;
use super::stored::Duplicate;
use super::voice::Voice;
use crate::error::Result;
use crate::index::{Column, Flags, Segment};
use crate::record::GameId;

/// With more new records under a key, or more earlier records or games of a line to be heard,
/// little would be saved.
const MOST_HEARD: usize = 16;

/// A record, as far as its numbers tell.
#[derive(Clone, Copy)]
pub(super) struct Outline {
    pub seat: Seat,
    pub keys: CopyKeys,
    pub line: LineId,
    pub flags: Flags,
    /// The hash of each player's surname, or 0.
    surnames: [u32; 2],
}

/// The earlier copies of one game.
pub(super) struct Game {
    pub group: GameId,
    pub records: usize,
    pub spokesman: Option<Seat>,
    /// The one that stands last, with its standing.
    last: (u16, Seat),
    pub echoes: usize,
    pub has_strangers: bool,
}

/// Some new records with one line, and what went before them.
#[derive(Default)]
pub(super) struct History {
    pub newcomers: Vec<Outline>,
    /// Those of the line that have copies.
    pub games: Vec<Game>,
    /// The earlier records that must be heard, each with its group if it has copies.
    heard: Vec<(Seat, Option<GameId>)>,
    /// An earlier record with its key has another line.
    pub has_other_line: bool,
    /// It is one record, and no other has its key.
    pub is_only: bool,
    /// Another record with its key may have a player of one of the newcomers.
    pub has_namesake: bool,
    /// A short line has the pairing of one of the newcomers.
    pub meets_short: bool,
}

/// The new lines under one key.
#[derive(Default)]
struct Bucket {
    lines: Vec<History>,
    has_earlier: bool,
}

/// Gives the outline of the record at a rank.
fn outlines<'a>(at: usize, segment: &'a Segment<'_>) -> Result<impl Fn(usize) -> Outline + 'a> {
    let (keys, surnames) = (segment.copy_keys()?, segment.surnames()?);
    let [hashes, plies, flags, red, black] =
        [Column::Line, Column::Plies, Column::Flags, Column::Red, Column::Black]
            .map(|column| segment.column(column));
    let (hashes, plies, flags, sides) = (hashes?, plies?, flags?, [red?, black?]);
    Ok(move |rank| Outline {
        seat: Seat { segment: at as u32, rank: rank as u16 },
        keys: keys(rank),
        line: LineId::new(hashes.get(rank), plies.get(rank), keys(rank)),
        flags: Flags(flags.get(rank)),
        surnames: sides.map(|side| surnames.get(side.get(rank) as usize).map_or(0, |one| one.0)),
    })
}

impl Outline {
    fn shares_surname(&self, other: &Outline) -> bool {
        self.surnames.iter().any(|surname| other.surnames.contains(surname))
    }

    fn may_share_player(&self, other: &Outline) -> bool {
        self.shares_surname(other) || self.surnames.contains(&0) || other.surnames.contains(&0)
    }
}

impl Game {
    fn of(group: GameId, last: (u16, Seat)) -> Game {
        Game { group, records: 0, spokesman: None, last, echoes: 0, has_strangers: false }
    }

    fn count(&mut self, seat: Seat, standing: u16, voice: Voice) {
        self.records += 1;
        self.last = self.last.max((standing, seat));
        self.spokesman = self.spokesman.or((voice == Voice::Spokesman).then_some(seat));
        self.echoes += usize::from(voice == Voice::Echo);
        self.has_strangers |= voice == Voice::Stranger;
    }
}

impl History {
    fn is_too_long(&self) -> bool {
        self.heard.len().max(self.games.len()) > MOST_HEARD
    }

    /// The few earlier records that stand for all, each with its group. `None` if there are no
    /// such few, or no game that they could speak for.
    pub fn heard(&self) -> Option<impl Iterator<Item = (Seat, Option<GameId>)>> {
        let last = self.games.iter().map(|game| (game.last.1, Some(game.group)));
        let all = self.heard.iter().copied().chain(last.filter(|last| !self.heard.contains(last)));
        let has_spokesman = self.games.iter().any(|game| game.spokesman.is_some());
        (has_spokesman && !self.is_too_long()).then_some(all)
    }

    /// Counts an earlier record with its key.
    fn meet(&mut self, earlier: &Outline, copy: Option<Duplicate>, voice: Voice) {
        self.has_namesake |= self.newcomers.iter().any(|one| one.may_share_player(earlier));
        if earlier.line != self.newcomers[0].line {
            self.has_other_line = true;
            return;
        } else if self.is_too_long() {
            return;
        }
        if let Some(Duplicate { group, standing, .. }) = copy {
            let at = self.games.iter().position(|game| game.group == group).unwrap_or_else(|| {
                self.games.reserve_exact(1);
                self.games.push(Game::of(group, (standing, earlier.seat)));
                self.games.len() - 1
            });
            self.games[at].count(earlier.seat, standing, voice);
        }
        let is_heard = match voice {
            Voice::Witness | Voice::Spokesman => true,
            Voice::Stranger => self.newcomers.iter().any(|one| one.shares_surname(earlier)),
            Voice::Echo => false,
        };
        self.heard.extend(is_heard.then(|| (earlier.seat, copy.map(|copy| copy.group))));
    }
}

impl Bucket {
    fn of(newcomers: &[Outline]) -> Bucket {
        let mut lines: Vec<History> = Vec::with_capacity(newcomers.len());
        for newcomer in newcomers {
            match lines.iter_mut().find(|line| line.newcomers[0].line == newcomer.line) {
                Some(line) => line.newcomers.push(*newcomer),
                None => lines.push(History { newcomers: vec![*newcomer], ..History::default() }),
            }
        }
        for line in &mut lines {
            let has_namesake = |one: &Outline| {
                newcomers.iter().any(|other| other.seat != one.seat && one.may_share_player(other))
            };
            line.has_namesake = line.newcomers.iter().any(has_namesake);
        }
        Bucket { lines, has_earlier: false }
    }
}

/// A bucket for each key of a newcomer, in the order of their seats. Collections repeat each other
/// in stretches, so that is much the order in which earlier records then meet them.
#[derive(Default)]
struct Buckets {
    all: Vec<Mutex<Bucket>>,
    by_key: HashMap<u32, u32>,
}

impl Buckets {
    /// Adds one for a key that has none.
    fn add(&mut self, key: u32, newcomers: &[Outline]) {
        self.by_key.entry(key).or_insert_with(|| {
            self.all.push(Mutex::new(Bucket::of(newcomers)));
            self.all.len() as u32 - 1
        });
    }
}

/// Counts the records of a segment that has been grouped, into the buckets that have their keys.
fn count(at: usize, segment: &Segment<'_>, buckets: &Buckets) -> Result<()> {
    let segment = segment.reopened();
    let keys = segment.copy_keys()?;
    let bucket_of = |rank| Some((rank, *buckets.by_key.get(&keys(rank).own())?));
    let found: Vec<_> = (0..segment.games()).filter_map(bucket_of).collect();
    let Some(voices) = (!found.is_empty()).then(|| Voice::all_in(&segment)).transpose()?.flatten()
    else {
        return Ok(());
    };
    let (outline_at, mut copies) =
        (outlines(at, &segment)?, segment.copies()?.into_iter().peekable());
    for (rank, bucket) in found {
        while copies.next_if(|copy| copy.rank() < rank).is_some() {}
        let (earlier, copy) = (outline_at(rank), copies.next_if(|copy| copy.rank() == rank));
        if !earlier.flags.has(Flags::OLD_VERSION) {
            let bucket = &buckets.all[bucket as usize];
            let mut bucket = bucket.lock().unwrap_or_else(PoisonError::into_inner);
            bucket.has_earlier = true;
            bucket.lines.iter_mut().for_each(|line| line.meet(&earlier, copy, voices[rank]));
        }
    }
    Ok(())
}

/// The histories of the records in the segments at some places, and the keys of those records that
/// come in too great numbers to have one.
pub(super) fn gather(
    segments: &[Segment<'_>],
    new: &[usize],
) -> Result<(Vec<History>, Vec<CopyKeys>)> {
    let mut newcomers = Vec::new();
    for &at in new {
        let segment = segments[at].reopened();
        newcomers.extend((0..segment.games()).map(outlines(at, &segment)?));
    }
    newcomers.par_sort_unstable_by_key(|one| (one.keys.own(), one.seat));
    let mut by_key: Vec<_> =
        newcomers.chunk_by(|one, next| one.keys.own() == next.keys.own()).collect();
    by_key.par_sort_unstable_by_key(|alike| alike[0].seat);
    let (mut buckets, mut too_many) = (Buckets::default(), Vec::new());
    for alike in by_key {
        if alike.len() > MOST_HEARD {
            too_many.extend(alike.iter().map(|one| one.keys));
        } else {
            buckets.add(alike[0].keys.own(), alike);
        }
    }
    // No stem equals a pairing, so only short lines fall into these buckets.
    newcomers.into_iter().for_each(|newcomer| buckets.add(newcomer.keys.pairing, &[]));
    let earlier = segments.par_iter().enumerate().filter(|(at, _)| !new.contains(at));
    earlier.try_for_each(|(at, segment)| count(at, segment, &buckets))?;

    let open = |bucket: Mutex<Bucket>| bucket.into_inner().unwrap_or_else(PoisonError::into_inner);
    let (mut all, mut histories) = (Vec::from_iter(buckets.all.into_iter().map(open)), Vec::new());
    for at in 0..all.len() {
        let lines = std::mem::take(&mut all[at].lines);
        let is_only = !all[at].has_earlier && lines.len() == 1 && lines[0].newcomers.len() == 1;
        let meets_short =
            |one: &Outline| all[buckets.by_key[&one.keys.pairing] as usize].has_earlier;
        histories.extend(lines.into_iter().map(|line| History {
            is_only,
            meets_short: line.newcomers.iter().any(meets_short),
            ..line
        }));
    }
    Ok((histories, too_many))
}
