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

/// Works out again the groups of the games with these lines, wherever they are. Returns each
/// segment whose list of copies changes, as its place in `segments`, with the new list.
pub fn regroup(segments: &[Segment<'_>], lines: &[u32]) -> Result<Vec<(usize, Vec<Duplicate>)>> {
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

    for alike in
        suspects.chunk_by(|one, next| one.line == next.line).filter(|alike| alike.len() > 1)
    {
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
    Ok(lists.into_iter().filter(|(_, old, new)| old != new).map(|(at, _, new)| (at, new)).collect())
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

    let mut first_as_written = HashMap::default();
    let mut pairings: HashMap<[Name; 2], usize> = HashMap::default();
    for (member, suspect) in alike.iter().enumerate() {
        let segment = &segments[suspect.segment];
        let name = |column| {
            segment
                .texts(Dictionary::Players)
                .and_then(|names| Ok(names.get(segment.column(column)?.get(suspect.rank))))
        };
        let written = [name(Column::Red)?, name(Column::Black)?];
        let folded =
            |text| Some(Name::new(text)).filter(|name| !name.is_unknown()).unwrap_or_default();
        let first = first_as_written
            .entry(written)
            .or_insert_with(|| *pairings.entry(written.map(folded)).or_insert(member));
        groups.join(member, *first);
    }
    if pairings.len() <= MAX_COMPARED {
        for (one, &first) in &pairings {
            for (other, &second) in pairings.iter().filter(|pairing| *pairing.1 < first) {
                if one[0].agrees_with(&other[0]) && one[1].agrees_with(&other[1]) {
                    groups.join(first, second);
                }
            }
        }
    } else {
        join_through_unknown_names(&pairings, &mut groups);
    }
    Ok(groups)
}

/// Joins each pairing to those that are the same but for a name that they do not know.
fn join_through_unknown_names(pairings: &HashMap<[Name; 2], usize>, groups: &mut Groups) {
    let unknown = Name::default;
    let only = |known: usize| {
        let is_half_known =
            move |names: &[Name; 2]| !names[known].is_unknown() && names[1 - known].is_unknown();
        pairings.iter().filter(move |(names, _)| is_half_known(names)).map(|(_, &member)| member)
    };
    if only(0).chain(only(1)).next().is_none() && !pairings.contains_key(&[unknown(), unknown()]) {
        return;
    }
    for ([red, black], &member) in pairings {
        for vaguer in [[red.clone(), unknown()], [unknown(), black.clone()], [unknown(), unknown()]]
        {
            pairings.get(&vaguer).into_iter().for_each(|&other| groups.join(member, other));
        }
    }
    if let Some(first) = only(0).next().filter(|_| only(1).next().is_some()) {
        only(0).chain(only(1)).for_each(|member| groups.join(member, first));
    }
}
