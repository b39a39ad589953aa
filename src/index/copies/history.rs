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

/// With more new records under a key, or more old ones to be heard, little would be saved.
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

/// The earlier records of one line, if they are all one game.
pub(super) struct Game {
    pub group: GameId,
    pub records: usize,
    pub spokesman: Option<Seat>,
    /// All that must be heard, but for the `last`.
    heard: Vec<Seat>,
    /// The one with the lowest standing.
    last: (u16, Seat),
    pub echoes: usize,
    pub has_strangers: bool,
}

/// Some new records with one line, and what went before them.
#[derive(Default)]
pub(super) struct History {
    pub newcomers: Vec<Outline>,
    game: Option<Game>,
    /// Its earlier records are several games, or too many of them must be heard.
    is_tangled: bool,
    /// How many earlier records have its key, whatever their lines.
    pub under_key: usize,
    /// It is one record, and no other has its key.
    pub is_only: bool,
    /// Another record with its key may have a player of one of the newcomers.
    pub has_namesake: bool,
    /// A short line has the pairing of one of the newcomers, which are long.
    pub meets_short: bool,
}

/// The new lines under one key.
#[derive(Default)]
struct Bucket {
    lines: Vec<History>,
    earlier: usize,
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
    /// The records that stand for all, each once.
    pub fn heard(&self) -> impl Iterator<Item = Seat> {
        self.heard.iter().copied().filter(|&seat| seat != self.last.1).chain([self.last.1])
    }
}

impl History {
    fn of(newcomer: Outline) -> History {
        History { newcomers: vec![newcomer], ..History::default() }
    }

    /// The one game that its earlier records are, if a few of them can speak for it.
    pub fn game(&self) -> Option<&Game> {
        self.game.as_ref().filter(|game| !self.is_tangled && game.spokesman.is_some())
    }

    /// Counts an earlier record with its key.
    fn meet(&mut self, earlier: &Outline, copy: Option<Duplicate>, voice: Voice) {
        self.has_namesake |= self.newcomers.iter().any(|one| one.may_share_player(earlier));
        if self.is_tangled || earlier.line != self.newcomers[0].line {
            return;
        }
        let Some(Duplicate { group, standing, .. }) = copy else { return self.is_tangled = true };
        let last = (standing, earlier.seat);
        let game = self.game.get_or_insert(Game {
            group,
            records: 0,
            spokesman: None,
            heard: Vec::new(),
            last,
            echoes: 0,
            has_strangers: false,
        });
        (game.records, game.last) = (game.records + 1, game.last.max(last));
        game.spokesman = game.spokesman.or((voice == Voice::Spokesman).then_some(earlier.seat));
        game.has_strangers |= voice == Voice::Stranger;
        match voice {
            Voice::Echo => game.echoes += 1,
            Voice::Stranger if !self.newcomers.iter().any(|one| one.shares_surname(earlier)) => (),
            _ => game.heard.push(earlier.seat),
        }
        self.is_tangled =
            group != game.group || standing == u16::MAX || game.heard.len() > MOST_HEARD;
    }
}

impl Bucket {
    fn of(newcomers: &[Outline]) -> Bucket {
        let mut lines: Vec<History> = Vec::with_capacity(1);
        for newcomer in newcomers {
            match lines.iter_mut().find(|line| line.newcomers[0].line == newcomer.line) {
                Some(line) => line.newcomers.push(*newcomer),
                None => lines.push(History::of(*newcomer)),
            }
        }
        for line in &mut lines {
            let has_namesake = |one: &Outline| {
                newcomers.iter().any(|other| other.seat != one.seat && one.may_share_player(other))
            };
            line.has_namesake = line.newcomers.iter().any(has_namesake);
        }
        Bucket { lines, earlier: 0 }
    }
}

/// Counts the records of a segment that has been grouped, into the buckets that have their keys.
fn count(at: usize, segment: &Segment<'_>, buckets: &HashMap<u32, Mutex<Bucket>>) -> Result<()> {
    let segment = segment.reopened();
    let keys = segment.copy_keys()?;
    let bucket_of = |rank| Some((rank, buckets.get(&keys(rank).own())?));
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
            let mut bucket = bucket.lock().unwrap_or_else(PoisonError::into_inner);
            bucket.earlier += 1;
            bucket.lines.iter_mut().for_each(|line| line.meet(&earlier, copy, voices[rank]));
        }
    }
    Ok(())
}

/// The histories of the records in the segments at some places, in the order of their seats, and
/// the keys of those records that come in too great numbers to have one.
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
    let (mut buckets, mut too_many) = (HashMap::<u32, Mutex<Bucket>>::default(), Vec::new());
    for alike in newcomers.chunk_by(|one, next| one.keys.own() == next.keys.own()) {
        if alike.len() > MOST_HEARD {
            too_many.extend(alike.iter().map(|one| one.keys));
        } else {
            buckets.insert(alike[0].keys.own(), Mutex::new(Bucket::of(alike)));
        }
    }
    // A short line's own key is its pairing, so these buckets count those.
    for newcomer in newcomers {
        buckets.entry(newcomer.keys.pairing).or_default();
    }
    let earlier = segments.par_iter().enumerate().filter(|(at, _)| !new.contains(at));
    earlier.try_for_each(|(at, segment)| count(at, segment, &buckets))?;

    let open = |bucket: &Mutex<Bucket>| {
        let mut bucket = bucket.lock().unwrap_or_else(PoisonError::into_inner);
        (std::mem::take(&mut bucket.lines), bucket.earlier)
    };
    let is_taken = |pairing| buckets[&pairing].lock().is_ok_and(|bucket| bucket.earlier > 0);
    let mut histories = Vec::new();
    for (lines, under_key) in buckets.values().map(open) {
        let is_only = under_key == 0 && lines.len() == 1 && lines[0].newcomers.len() == 1;
        histories.extend(lines.into_iter().map(|line| History {
            under_key,
            is_only,
            meets_short: line.newcomers.iter().any(|one| is_taken(one.keys.pairing)),
            ..line
        }));
    }
    histories.par_sort_unstable_by_key(|history| history.newcomers[0].seat);
    Ok((histories, too_many))
}
