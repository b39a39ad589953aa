//! Carries out a plan on each segment.

use std::ops::Range;

use rayon::prelude::*;

use super::copies;
use super::facts::{AS_BLACK, AS_RED, Mask};
use super::matcher::Place;
use super::plan::{Plan, Stage};
use crate::error::Result;
use crate::index::{Column, Segment};
use crate::record::{GameId, Tree};
use crate::rules::Move;
use crate::store::{Detail, Snapshot, StoredGame};

/// How many games one thread reads at a time.
const GAMES_PER_TASK: usize = 2048;

/// The games of one segment that match: those in a run that the mask has not ruled out.
pub(super) struct Selection<'a> {
    pub segment: Segment<'a>,
    pub runs: Vec<Run>,
    pub mask: Mask,
    /// For each name in the segment, whether a filter on names found it.
    pub names_found: Vec<bool>,
}

/// Neighbours that match at the same place and go on with the same move.
#[derive(Clone, Debug)]
pub(super) struct Run {
    pub ranks: Range<usize>,
    pub place: Place,
}

impl Selection<'_> {
    pub fn matches(&self) -> impl Iterator<Item = (usize, &Place)> {
        let of_run = |run| {
            Run::ranks(run).filter(|&rank| self.mask[rank] != 0).map(move |rank| (rank, &run.place))
        };
        self.runs.iter().flat_map(of_run)
    }

    pub fn count(&self) -> usize {
        self.runs
            .iter()
            .map(|run| self.mask[run.ranks()].iter().filter(|&&sides| sides != 0).count())
            .sum()
    }
}

impl Run {
    pub fn ranks(&self) -> Range<usize> {
        self.ranks.clone()
    }
}

/// The selections of the segments in which anything may match.
pub(super) fn select<'a>(snapshot: &'a Snapshot, plan: &Plan) -> Result<Vec<Selection<'a>>> {
    let mut segments = snapshot.segments()?;
    segments.retain(|segment| segment.games_of(&plan.games) > 0);
    let selected = segments
        .into_par_iter()
        .filter_map(|segment| select_in(snapshot, plan, segment).transpose());
    let mut selections: Vec<Selection<'a>> = selected.collect::<Result<_>>()?;
    if plan.unique {
        copies::keep_best(&mut selections)?;
    }
    Ok(selections)
}

fn select_in<'a>(
    snapshot: &Snapshot,
    plan: &Plan,
    segment: Segment<'a>,
) -> Result<Option<Selection<'a>>> {
    let detail = if plan.variations { Detail::Tree } else { Detail::Moves };
    let reader = Reader { snapshot, segment: &segment };
    let mut found: Vec<Option<Vec<Run>>> = Vec::new();
    for stage in &plan.stages {
        let candidates = stage.keys.as_ref().map(|keys| segment.candidates(keys)).transpose()?;
        found.push(
            candidates
                .map(|ranks| extend_runs(&segment, reader.replay(ranks, stage, detail)?))
                .transpose()?,
        );
        if found.last().is_some_and(|runs| runs.as_ref().is_some_and(Vec::is_empty)) {
            return Ok(None);
        }
    }

    let mut mask = vec![AS_RED | AS_BLACK; segment.games()];
    found.iter().flatten().for_each(|runs| confine(&mut mask, runs));
    plan.facts.narrow(&segment, &plan.games, &mut mask)?;
    let names_found = plan.facts.narrow_by_names(&segment, &mut mask)?;
    let left = |mask: &Mask| (0..mask.len()).filter(|&rank| mask[rank] != 0).collect();
    for (stage, runs) in plan.stages.iter().zip(&mut found).filter(|(_, runs)| runs.is_none()) {
        let matches = reader.replay(left(&mask), stage, detail)?.into_iter();
        confine(
            &mut mask,
            runs.insert(
                matches.map(|(rank, place)| Run { ranks: rank..rank + 1, place }).collect(),
            ),
        );
    }
    if plan.facts.needs_records() {
        let misfits = reader.read(left(&mask), Detail::Everything, |game, _| {
            Ok((!plan.facts.fits_record(game)?).then_some(()))
        })?;
        misfits.into_iter().for_each(|(rank, ())| mask[rank] = 0);
    }
    let runs = found
        .pop()
        .flatten()
        .unwrap_or_else(|| vec![Run { ranks: 0..segment.games(), place: Place::default() }]);
    Ok(Some(Selection { segment, runs, mask, names_found }))
}

/// Rules out every game that is in none of some runs, which are in order.
fn confine(mask: &mut Mask, runs: &[Run]) {
    let mut end = 0;
    for run in runs {
        mask[std::mem::replace(&mut end, run.ranks.end)..run.ranks.start].fill(0);
    }
    mask[end..].fill(0);
}

/// Extends each match to the games ranked after it that share their moves up to its place.
fn extend_runs(segment: &Segment<'_>, matches: Vec<(usize, Place)>) -> Result<Vec<Run>> {
    let mut runs: Vec<Run> = Vec::new();
    for (first, mut place) in matches {
        if runs.last().is_some_and(|run| first < run.ranks.end) {
            continue;
        }
        let (shared, mut start) = (segment.column(Column::Shared)?, first);
        loop {
            // Those that share the next position too go on with the same move.
            let limit = if place.step.is_none() { segment.games() } else { start + 1 };
            let end =
                (start + 1..limit).find(|&rank| shared.get(rank) <= place.ply + 1).unwrap_or(limit);
            runs.push(Run { ranks: start..end, place });
            if end == limit || shared.get(end) <= place.ply {
                break;
            }
            let branch = segment.column(Column::Branch)?.get(end) as u16;
            (start, place.next) = (end, (branch != 0).then_some(Move::from_bits(branch)));
        }
    }
    Ok(runs)
}

struct Reader<'a> {
    snapshot: &'a Snapshot,
    segment: &'a Segment<'a>,
}

impl Reader<'_> {
    fn replay(
        &self,
        ranks: Vec<usize>,
        stage: &Stage,
        detail: Detail,
    ) -> Result<Vec<(usize, Place)>> {
        self.read(ranks, detail, |game, tree| {
            let Some(matcher) = &stage.matchers[game.game()? as usize] else { return Ok(None) };
            game.load_tree(tree, detail)?;
            Ok(matcher.find(&*game.start()?, tree))
        })
    }

    /// Reads the games at some ranks on all threads, and gives what `find` finds, in order of rank.
    fn read<T: Send>(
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
