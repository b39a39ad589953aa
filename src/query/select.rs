//! Carries out a plan on each segment.

use std::ops::{Deref, Range};

use foldhash::HashMap;
use rayon::prelude::*;

use super::facts::Mask;
use super::matcher::MatchPoint;
use super::names::NamesFound;
use super::plan::{Plan, Stage};
use super::tally::Played;
use crate::error::Result;
use crate::index::{Column, Dictionary, Duplicate, Flags, Segment};
use crate::record::{GameId, Tree};
use crate::rules::{Move, Side};
use crate::store::{Detail, Snapshot, StoredGame};

/// How many games one thread reads at a time.
const GAMES_PER_TASK: usize = 2048;

/// The games of one segment that match: those in a run that the mask has not ruled out.
pub(super) struct Selection {
    pub runs: Vec<Run>,
    mask: Mask,
    names: NamesFound,
    /// How many games would match if they had a date.
    pub undated: usize,
    /// The records that match, but were left out as copies of another that does.
    pub merged_away: Vec<Duplicate>,
}

/// A selection with its segment.
pub(super) struct SegmentMatches<'a> {
    /// Nothing is loaded through this one: the columns of all segments would not fit in memory.
    segment: Segment<'a>,
    pub selection: Selection,
}

impl Deref for SegmentMatches<'_> {
    type Target = Selection;

    fn deref(&self) -> &Selection {
        &self.selection
    }
}

/// Neighbours that match at the same ply and go on with the same move.
#[derive(Clone, Debug)]
pub(super) struct Run {
    pub ranks: Range<usize>,
    pub point: MatchPoint,
}

impl Selection {
    /// The ranks of a run's games that match.
    pub fn ranks(&self, run: &Run) -> impl Iterator<Item = usize> {
        run.ranks.clone().filter(|&rank| self.mask[rank])
    }

    pub fn matches(&self) -> impl Iterator<Item = (usize, &MatchPoint)> {
        self.runs.iter().flat_map(|run| self.ranks(run).map(move |rank| (rank, &run.point)))
    }

    pub fn count(&self) -> usize {
        self.mask.iter().filter(|&&is_left| is_left).count()
    }

    /// The side of the player whom the filters name, in the game at a rank.
    pub fn subject(&self, rank: usize) -> Option<Side> {
        self.names.subjects.get(rank).copied().flatten()
    }

    /// The matching records among some copies.
    pub fn among(&self, mut copies: Vec<Duplicate>) -> Vec<Duplicate> {
        copies.retain(|copy| self.mask[copy.rank()]);
        copies
    }

    /// Gives what the game at a rank brings to a tally.
    pub fn played(&self, segment: &Segment<'_>) -> Result<impl Fn(usize) -> Played> {
        let column = |column| segment.column(column);
        let (flags, dates, ratings) = (
            column(Column::Flags)?,
            column(Column::Date)?,
            [column(Column::RedRating)?, column(Column::BlackRating)?],
        );
        Ok(move |rank| Played {
            result: Flags(flags.get(rank)).result(),
            subject: self.subject(rank),
            year: (dates.get(rank) / 10_000) as u16,
            ratings: ratings.map(|ratings| ratings.get(rank) as u16),
        })
    }
}

impl<'a> SegmentMatches<'a> {
    /// What is read through it is freed with it.
    pub fn segment(&self) -> Segment<'a> {
        self.segment.unloaded()
    }

    /// The matching records that have copies anywhere.
    pub fn copies(&self) -> Result<Vec<Duplicate>> {
        Ok(self.among(self.segment.copies()?))
    }
}

fn likely_segments<'a>(snapshot: &'a Snapshot, plan: &Plan) -> Result<Vec<Segment<'a>>> {
    let segments = snapshot.segments()?.into_iter();
    let likely = segments.filter(|one| one.games_of(&plan.games) > 0 && plan.facts.may_hold(one));
    Ok(likely.map(|segment| if plan.unique { segment.merged() } else { segment }).collect())
}

/// Whether any record matches. The segment at `first` is tried before the others, and `first` is
/// left at the one that answered: a game that has one position of a line is likely to have the next.
pub(super) fn any(snapshot: &Snapshot, plan: &Plan, first: &mut usize) -> Result<bool> {
    let segments = likely_segments(snapshot, plan)?;
    let answer_of = |at: usize| match select_in(snapshot, plan, segments[at].unloaded()) {
        Ok(found) => found.filter(|found| found.count() > 0).map(|_| Ok(at)),
        Err(error) => Some(Err(error)),
    };
    let likeliest = Some(*first).filter(|&at| at < segments.len()).and_then(answer_of);
    let others = || (0..segments.len()).into_par_iter().filter(|at| at != first);
    let answering = likeliest.or_else(|| others().find_map_any(answer_of)).transpose()?;
    Ok(answering.inspect(|&at| *first = at).is_some())
}

/// The selections of the segments in which anything may match.
pub(super) fn select<'a>(snapshot: &'a Snapshot, plan: &Plan) -> Result<Vec<SegmentMatches<'a>>> {
    let selected = likely_segments(snapshot, plan)?
        .into_par_iter()
        .filter_map(|segment| select_in(snapshot, plan, segment).transpose());
    let mut selections: Vec<SegmentMatches<'a>> = selected.collect::<Result<_>>()?;
    if plan.unique {
        keep_one_of_each(&mut selections)?;
    }
    Ok(selections)
}

/// A segment's part of what [`select`] finds with `unique`, if the best record of each game is
/// sure to match whenever another does.
pub(super) fn select_best<'a>(
    snapshot: &Snapshot,
    plan: &Plan,
    segment: &Segment<'a>,
) -> Result<Option<SegmentMatches<'a>>> {
    let Some(mut found) = select_in(snapshot, plan, segment.reopened().merged())? else {
        return Ok(None);
    };
    for copy in segment.copies()?.into_iter().filter(|copy| copy.standing > 0) {
        found.selection.mask[copy.rank()] = false;
    }
    Ok(Some(found))
}

/// The spellings that the filters on names found, among the games that match.
pub(super) fn names(selections: &[SegmentMatches<'_>]) -> Result<Vec<String>> {
    let mut names = std::collections::BTreeSet::new();
    for selection in selections.iter().filter(|selection| !selection.names.spellings.is_empty()) {
        let (segment, mut unlisted) = (selection.segment(), selection.names.spellings.clone());
        for column in [segment.column(Column::Red)?, segment.column(Column::Black)?] {
            let ranks = selection
                .matches()
                .map(|(rank, _)| rank)
                .chain(selection.merged_away.iter().map(|copy| copy.rank()));
            for place in ranks.map(|rank| column.get(rank)) {
                if unlisted.get_mut(place as usize).is_some_and(std::mem::take) {
                    names.insert(segment.texts(Dictionary::Players)?.get(place).to_owned());
                }
            }
        }
    }
    Ok(names.into_iter().collect())
}

/// Of each game's matching records, leaves the one that stands for it best.
fn keep_one_of_each(selections: &mut [SegmentMatches<'_>]) -> Result<()> {
    let copies: Vec<Vec<Duplicate>> =
        selections.par_iter().map(SegmentMatches::copies).collect::<Result<_>>()?;
    // Mostly a game's very best record matches, and a bit for each game is enough to say so.
    let highest = copies.iter().flatten().map(|copy| copy.group.0 as usize).max().unwrap_or(0);
    let mut has_best = vec![0u64; highest / 64 + 1];
    let bit = |copy: &Duplicate| (copy.group.0 as usize / 64, 1 << (copy.group.0 % 64));
    for (word, bit) in copies.iter().flatten().filter(|copy| copy.standing == 0).map(bit) {
        has_best[word] |= bit;
    }
    let mut runners_up: HashMap<GameId, (u16, usize, usize)> = HashMap::default();
    for (at, copies) in copies.iter().enumerate() {
        for copy in copies.iter().filter(|copy| has_best[bit(copy).0] & bit(copy).1 == 0) {
            let entrant = (copy.standing, at, copy.rank());
            runners_up
                .entry(copy.group)
                .and_modify(|best| *best = entrant.min(*best))
                .or_insert(entrant);
        }
    }
    selections.par_iter_mut().zip(copies).enumerate().for_each(|(at, (found, mut copies))| {
        let selection = &mut found.selection;
        copies.retain(|copy| {
            copy.standing > 0
                && runners_up.get(&copy.group) != Some(&(copy.standing, at, copy.rank()))
        });
        for copy in &copies {
            selection.mask[copy.rank()] = false;
        }
        selection.merged_away = copies;
    });
    Ok(())
}

fn select_in<'a>(
    snapshot: &Snapshot,
    plan: &Plan,
    segment: Segment<'a>,
) -> Result<Option<SegmentMatches<'a>>> {
    let detail = if plan.variations { Detail::Everything } else { Detail::Moves };
    let reader = Reader { snapshot, segment: &segment };
    let mut found: Vec<Option<Vec<Run>>> = Vec::new();
    for stage in &plan.stages {
        let candidates = stage.keys.as_ref().map(|keys| segment.candidates(keys)).transpose()?;
        let runs = candidates
            .map(|ranks| extend_runs(&segment, reader.replay(ranks, stage, detail)?))
            .transpose()?;
        if runs.as_ref().is_some_and(Vec::is_empty) {
            return Ok(None);
        }
        found.push(runs);
    }

    let mut mask = vec![true; segment.games()];
    for runs in found.iter().flatten() {
        confine(&mut mask, runs);
    }
    plan.facts.narrow(&segment, &plan.games, &mut mask)?;
    let needs_records =
        !plan.facts.narrow_by_tags(&segment, &mut mask)? || plan.facts.needs_comments();
    let names = plan.names.narrow(&segment, &mut mask)?;
    let left = |mask: &Mask| (0..mask.len()).filter(|&rank| mask[rank]).collect();
    for (stage, runs) in plan.stages.iter().zip(&mut found).filter(|(_, runs)| runs.is_none()).rev()
    {
        for (game, screen) in
            stage.screens.iter().filter(|(game, _)| segment.games_of(&[*game]) > 0)
        {
            screen.narrow(*game, &segment, &mut mask)?;
        }
        let matches = reader.replay(left(&mask), stage, detail)?.into_iter();
        confine(
            &mut mask,
            runs.insert(
                matches.map(|(rank, point)| Run { ranks: rank..rank + 1, point }).collect(),
            ),
        );
    }
    if needs_records || plan.facts.needs_source() {
        let failures = reader.read(left(&mask), Detail::Everything, |game, _| {
            let holds = if needs_records {
                game.entry().map(|entry| plan.facts.hold_in_record(&entry.record, &entry.source))?
            } else {
                plan.facts.wants_source(&game.source()?)
            };
            Ok((!holds).then_some(()))
        })?;
        for (rank, ()) in failures {
            mask[rank] = false;
        }
    }
    let undated = plan.facts.drop_undated(&segment, &mut mask)?;
    let everything = || vec![Run { ranks: 0..segment.games(), point: MatchPoint::default() }];
    let runs = found.pop().flatten().unwrap_or_else(everything);
    let selection = Selection { runs, mask, names, undated, merged_away: Vec::new() };
    Ok(Some(SegmentMatches { segment: segment.unloaded(), selection }))
}

/// Rules out every game that is in none of some runs, which are in order.
fn confine(mask: &mut Mask, runs: &[Run]) {
    let mut end = 0;
    for run in runs {
        mask[std::mem::replace(&mut end, run.ranks.end)..run.ranks.start].fill(false);
    }
    mask[end..].fill(false);
}

/// Extends each match to the games ranked after it that share their moves up to its ply.
fn extend_runs(segment: &Segment<'_>, matches: Vec<(usize, MatchPoint)>) -> Result<Vec<Run>> {
    let mut runs: Vec<Run> = Vec::new();
    for (first, mut point) in matches {
        if runs.last().is_some_and(|run| first < run.ranks.end) {
            continue;
        }
        let (shared, mut start) = (segment.column(Column::Shared)?, first);
        loop {
            // Those that share the next position too go on with the same move.
            let limit = if point.step.is_none() { segment.games() } else { start + 1 };
            let end =
                (start + 1..limit).find(|&rank| shared.get(rank) <= point.ply + 1).unwrap_or(limit);
            runs.push(Run { ranks: start..end, point });
            if end == limit || shared.get(end) <= point.ply {
                break;
            }
            let branch = segment.column(Column::Branch)?.get(end) as u16;
            (start, point.next) = (end, (branch != 0).then_some(Move::from_bits(branch)));
        }
    }
    Ok(runs)
}

/// Reads the records of a segment's games.
pub(super) struct Reader<'a> {
    pub snapshot: &'a Snapshot,
    pub segment: &'a Segment<'a>,
}

impl Reader<'_> {
    fn replay(
        &self,
        ranks: Vec<usize>,
        stage: &Stage,
        detail: Detail,
    ) -> Result<Vec<(usize, MatchPoint)>> {
        self.read(ranks, detail, |game, tree| {
            let start = game.load_moves(tree)?;
            Ok(stage.matchers[start.game as usize]
                .as_ref()
                .and_then(|matcher| matcher.find(&start, tree)))
        })
    }

    /// Reads the games at some ranks on all threads, and gives what `find` finds, in order of rank.
    pub fn read<T: Send>(
        &self,
        ranks: Vec<usize>,
        detail: Detail,
        find: impl Fn(&StoredGame<'_>, &mut Tree) -> Result<Option<T>> + Sync,
    ) -> Result<Vec<(usize, T)>> {
        if ranks.is_empty() {
            return Ok(Vec::new());
        }
        let ids = self.segment.ids()?;
        let mut games: Vec<u64> =
            ranks.into_iter().map(|rank| u64::from(ids(rank).0) << 32 | rank as u64).collect();
        games.sort_unstable();
        let read_some = |games: &[u64]| {
            let (mut found, mut tree) = (Vec::new(), Tree::default());
            self.snapshot.for_each_of(
                games,
                |game| GameId((game >> 32) as u32),
                detail,
                |&rank, game| {
                    find(&game, &mut tree)
                        .map(|one| found.extend(one.map(|one| (rank as u32 as usize, one))))
                },
            )?;
            Ok(found)
        };
        let found: Vec<Vec<(usize, T)>> =
            games.par_chunks(GAMES_PER_TASK).map(read_some).collect::<Result<_>>()?;
        let mut found: Vec<(usize, T)> = found.into_iter().flatten().collect();
        found.sort_unstable_by_key(|one| one.0);
        Ok(found)
    }
}
