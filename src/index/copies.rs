//! Groups the records that are copies of one game.
//!
//! Copies have the same start and main line. Under 40 plies their players must agree; from 40
//! on, the players or the year. What is unknown agrees with anything, and a copy of a copy is a
//! copy.

use foldhash::{HashMap, HashSet};

use super::{Column, Dictionary, Segment};
use crate::error::Result;
use crate::record::{GameId, Name};

/// From this length on, equal moves are hardly ever a coincidence.
const LONG_GAME: u32 = 40;
/// Up to this many pairings of one line are each compared with each. Beyond it, as for a short
/// draw that thousands have played, names must be equal once folded.
const MAX_COMPARED: usize = 200;

/// A game that has copies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Duplicate {
    pub rank: u32,
    /// The lowest id of its group.
    pub group: GameId,
}

impl Duplicate {
    pub fn pack(copies: &[Duplicate]) -> Vec<u8> {
        copies
            .iter()
            .flat_map(|copy| [copy.rank, copy.group.0])
            .flat_map(u32::to_le_bytes)
            .collect()
    }

    pub(super) fn unpack(bytes: &[u8]) -> Vec<Duplicate> {
        let pairs =
            bytes.as_chunks::<4>().0.as_chunks().0.iter().map(|pair| pair.map(u32::from_le_bytes));
        pairs.map(|[rank, group]| Duplicate { rank, group: GameId(group) }).collect()
    }
}

/// A game whose line another has too. The order of the fields is the order of sorting.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Suspect {
    line: [u32; 3],
    id: GameId,
    year: u32,
    segment: usize,
    rank: usize,
}

/// Disjoint sets, each named by its lowest member.
struct Groups(Vec<usize>);

impl Groups {
    fn find(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.find(one), self.find(other));
        self.0[one.max(other)] = one.min(other);
    }

    fn is_one(&mut self) -> bool {
        (0..self.0.len()).all(|member| self.find(member) == 0)
    }
}

/// What regrouping found.
#[derive(Debug, Default)]
pub struct Regrouping {
    /// Each segment whose list of copies changes, as its place among those given, with the new list.
    pub changes: Vec<(usize, Vec<Duplicate>)>,
    /// The lines that had too many games, and were left ungrouped.
    pub put_off: Vec<u32>,
}

/// Works out again the groups of the games with these lines, wherever they are, unless more than
/// `most` games have the line.
pub fn regroup(segments: &[Segment<'_>], lines: &[u32], most: usize) -> Result<Regrouping> {
    let lines: HashSet<u32> = lines.iter().copied().collect();
    let mut suspects = Vec::new();
    let mut lists = Vec::new();
    for (at, segment) in segments.iter().enumerate() {
        let low = segment.column(Column::LineLow)?;
        let ranks: Vec<usize> =
            (0..segment.games()).filter(|&rank| lines.contains(&low.get(rank))).collect();
        if ranks.is_empty() {
            continue;
        }
        let (ids, high) = (segment.ids()?, segment.column(Column::LineHigh)?);
        let (plies, dates) = (segment.column(Column::Plies)?, segment.column(Column::Date)?);
        suspects.extend(ranks.into_iter().map(|rank| {
            let line = [low.get(rank), high.get(rank), plies.get(rank)];
            Suspect { line, id: ids(rank), year: dates.get(rank) / 10_000, segment: at, rank }
        }));
        let old = segment.copies()?;
        let kept: Vec<Duplicate> = old
            .iter()
            .filter(|copy| !lines.contains(&low.get(copy.rank as usize)))
            .copied()
            .collect();
        lists.push((at, old, kept));
    }
    suspects.sort_unstable();
    let mut put_off = Vec::new();

    for alike in
        suspects.chunk_by(|one, next| one.line == next.line).filter(|alike| alike.len() > 1)
    {
        if alike.len() > most {
            put_off.push(alike[0].line[0]);
            continue;
        }
        let mut groups = group(alike, segments)?;
        let mut sizes = vec![0; alike.len()];
        (0..alike.len()).for_each(|member| sizes[groups.find(member)] += 1);
        for (member, suspect) in alike.iter().enumerate() {
            let first = groups.find(member);
            if let (2.., Ok(list)) =
                (sizes[first], lists.binary_search_by_key(&suspect.segment, |list| list.0))
            {
                lists[list].2.push(Duplicate { rank: suspect.rank as u32, group: alike[first].id });
            }
        }
    }
    lists.iter_mut().for_each(|(_, _, new)| new.sort_unstable_by_key(|copy| copy.rank));
    let changed = lists.into_iter().filter(|(_, old, new)| old != new);
    Ok(Regrouping { changes: changed.map(|(at, _, new)| (at, new)).collect(), put_off })
}

fn group(alike: &[Suspect], segments: &[Segment<'_>]) -> Result<Groups> {
    let mut groups = Groups((0..alike.len()).collect());
    if alike[0].line[2] >= LONG_GAME {
        let is_any_unknown = alike.iter().any(|suspect| suspect.year == 0);
        let mut first_of_year = HashMap::default();
        for (member, suspect) in alike.iter().enumerate() {
            let is_first_year = is_any_unknown || suspect.year == alike[0].year;
            groups.join(
                member,
                if is_first_year {
                    0
                } else {
                    *first_of_year.entry(suspect.year).or_insert(member)
                },
            );
        }
        if groups.is_one() {
            return Ok(groups);
        }
    }

    let mut pairings: HashMap<[u64; 2], usize> = HashMap::default();
    let mut compared: Vec<([Name; 2], usize)> = Vec::new();
    let mut previous = None;
    for (member, suspect) in alike.iter().enumerate() {
        let segment = &segments[suspect.segment];
        let texts = segment.texts(Dictionary::Players)?;
        let written = [segment.column(Column::Red)?, segment.column(Column::Black)?]
            .map(|names| texts.get(names.get(suspect.rank)));
        if previous.replace(written) == Some(written) {
            groups.join(member, member - 1);
            continue;
        }
        let names = written.map(Name::new);
        let first = *pairings.entry(names.each_ref().map(Name::digest)).or_insert(member);
        groups.join(member, first);
        if first == member && compared.len() < MAX_COMPARED {
            compared.push((names, member));
        }
    }
    if pairings.len() > MAX_COMPARED {
        join_through_unknown_names(&pairings, &mut groups);
        return Ok(groups);
    }
    for (at, (one, first)) in compared.iter().enumerate() {
        for (other, second) in &compared[..at] {
            if groups.find(*first) != groups.find(*second)
                && one[0].agrees_with(&other[0])
                && one[1].agrees_with(&other[1])
            {
                groups.join(*first, *second);
            }
        }
    }
    Ok(groups)
}

/// Joins each pairing to those that are the same but for a name that they do not know.
fn join_through_unknown_names(pairings: &HashMap<[u64; 2], usize>, groups: &mut Groups) {
    const UNKNOWN: u64 = Name::UNKNOWN_DIGEST;
    for (&[red, black], &member) in pairings {
        for vaguer in [[red, UNKNOWN], [UNKNOWN, black], [UNKNOWN, UNKNOWN]] {
            pairings.get(&vaguer).into_iter().for_each(|&other| groups.join(member, other));
        }
    }
    // One that knows only Red and one that knows only Black cannot disagree.
    let lacking = |side: usize| {
        pairings.iter().filter(move |pairing| pairing.0[side] == UNKNOWN).map(|pairing| *pairing.1)
    };
    if let Some(first) = lacking(0).next().filter(|_| lacking(1).next().is_some()) {
        lacking(0).chain(lacking(1)).for_each(|member| groups.join(member, first));
    }
}
