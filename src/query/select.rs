//! Finds the records that match a plan, in all segments at once.
//!
//! In each segment the postings give the candidates for a position, the columns narrow them, and a
//! replay confirms what is left. For `unique`, one record of each game is then kept.

use std::collections::BTreeSet;
use std::ops::{Deref, Range};

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::facts::{Mask, TextMatches, TextTest, keep};
use super::matcher::{MatchPoint, SearchedGame};
use super::members::members_of;
use super::plan::{Plan, Stage};
use super::reader::{RecordReader, ranks_in};
use super::tally::TalliedGame;
use crate::error::Result;
use crate::index::{Column, Duplicate, Flags, Segment};
use crate::record::GameId;
use crate::record::theme::Ending;
use crate::rules::{Move, Side};
use crate::store::Snapshot;

/// The games of one segment that match: those in a run that the mask has not ruled out.
pub(super) struct SegmentSelection {
    pub runs: Vec<RankRun>,
    mask: Mask,
    /// For each rank, the side of the one player whom the filters name. Empty if there is none.
    subjects: Vec<Option<Side>>,
    /// How many games would match if they had a date.
    pub undated: usize,
    /// The records that match, but were left out as copies of another that does.
    pub merged_away: Vec<Duplicate>,
}

/// A selection with its segment.
pub(super) struct SegmentMatches<'a> {
    /// Nothing is loaded through this one: the columns of all segments would not fit in memory.
    segment: Segment<'a>,
    pub selection: SegmentSelection,
}

impl Deref for SegmentMatches<'_> {
    type Target = SegmentSelection;

    fn deref(&self) -> &SegmentSelection {
        &self.selection
    }
}

/// Neighbours that match at the same ply and go on with the same move.
#[derive(Clone, Debug)]
pub(super) struct RankRun {
    pub ranks: Range<usize>,
    pub point: MatchPoint,
}

impl SegmentSelection {
    /// The ranks of a run's games that match.
    pub fn ranks(&self, run: &RankRun) -> impl Iterator<Item = usize> {
        run.ranks.clone().filter(|&rank| self.mask[rank])
    }

    pub fn matches(&self) -> impl Iterator<Item = (usize, &MatchPoint)> {
        self.runs.iter().flat_map(|run| self.ranks(run).map(move |rank| (rank, &run.point)))
    }

    pub fn count(&self) -> usize {
        self.mask.iter().filter(|&&is_left| is_left).count()
    }

    pub fn merge_away(&mut self, copies: Vec<Duplicate>) {
        copies.iter().for_each(|copy| self.mask[copy.rank()] = false);
        self.merged_away = copies;
    }

    /// The side of the player whom the filters name, in the game at a rank.
    pub fn subject(&self, rank: usize) -> Option<Side> {
        subject_at(&self.subjects, rank)
    }

    /// Where a record matches. It may be one that was merged away.
    pub fn point(&self, rank: usize) -> MatchPoint {
        self.runs[self.runs.partition_point(|run| run.ranks.end <= rank)].point
    }

    /// The matching records among some copies.
    pub fn among(&self, mut copies: Vec<Duplicate>) -> Vec<Duplicate> {
        copies.retain(|copy| self.mask[copy.rank()]);
        copies
    }

    /// Gives what the game at a rank brings to a tally.
    pub fn played(&self, segment: &Segment<'_>) -> Result<impl Fn(usize) -> TalliedGame> {
        let column = |column| segment.column(column);
        let (flags, dates, ratings) = (
            column(Column::Flags)?,
            column(Column::Date)?,
            [column(Column::RedRating)?, column(Column::BlackRating)?],
        );
        Ok(move |rank| TalliedGame {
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
    let likely = segments.filter(|one| plan.may_hold_in(one));
    Ok(likely.map(|segment| if plan.unique { segment.merged() } else { segment }).collect())
}

/// Whether any record matches. The segment at `first` is tried before the others, and `first` is
/// left at the one that answered: a game that has one position of a line is likely to have the next.
pub(super) fn any(snapshot: &Snapshot, plan: &Plan, first: &mut usize) -> Result<bool> {
    let segments = likely_segments(snapshot, plan)?;
    let answer_of = |at: usize| match select_in(snapshot, plan, segments[at].unloaded(), &[]) {
        Ok(found) => found.filter(|found| found.count() > 0).map(|_| Ok(at)),
        Err(error) => Some(Err(error)),
    };
    let likeliest = Some(*first).filter(|&at| at < segments.len()).and_then(answer_of);
    let others = || (0..segments.len()).into_par_iter().filter(|at| at != first);
    let answering = likeliest.or_else(|| others().find_map_any(answer_of)).transpose()?;
    Ok(answering.inspect(|&at| *first = at).is_some())
}

/// What a test finds in each game that has copies, by its group: the marks of all its records.
fn marks_of_games(snapshot: &Snapshot, test: &TextTest) -> Result<Vec<TextMatches>> {
    let marks_in = |segment: Segment<'_>| {
        let segment = segment.merged();
        let may_find = !matches!(test, TextTest::Names(names) if !names.may_hold_in(segment.id));
        let mut copies = if may_find { segment.copies()? } else { Vec::new() };
        if copies.is_empty() {
            return Ok(Vec::new());
        }
        let (mut mask, mut marks) = (vec![false; segment.games()], vec![0; segment.games()]);
        copies.iter().for_each(|copy| mask[copy.rank()] = true);
        test.mark(&RecordReader { snapshot, segment: &segment }, &mask, &mut marks)?;
        copies.retain(|copy| marks[copy.rank()] != 0);
        Ok(copies.into_iter().map(|copy| (copy.group, marks[copy.rank()])).collect())
    };
    let marked: Vec<Vec<(GameId, TextMatches)>> =
        snapshot.segments()?.into_par_iter().map(marks_in).collect::<Result<_>>()?;
    let mut of_games =
        vec![0; marked.iter().flatten().map(|(group, _)| group.0 as usize + 1).max().unwrap_or(0)];
    marked.into_iter().flatten().for_each(|(group, marks)| of_games[group.0 as usize] |= marks);
    Ok(of_games)
}

/// The selections of the segments in which anything may match.
pub(super) fn select<'a>(snapshot: &'a Snapshot, plan: &Plan) -> Result<Vec<SegmentMatches<'a>>> {
    let tests = plan.text_tests.iter().filter(|_| plan.unique);
    let game_marks: Vec<Vec<TextMatches>> =
        tests.map(|test| marks_of_games(snapshot, test)).collect::<Result<_>>()?;
    let selected = likely_segments(snapshot, plan)?
        .into_par_iter()
        .filter_map(|segment| select_in(snapshot, plan, segment, &game_marks).transpose());
    let mut selections: Vec<SegmentMatches<'a>> = selected.collect::<Result<_>>()?;
    if plan.unique {
        keep_one_of_each(&mut selections)?;
    }
    Ok(selections)
}

/// The records of one segment that match, with the merged facts of their games and with all copies.
pub(super) fn select_with_copies<'a>(
    snapshot: &Snapshot,
    plan: &Plan,
    segment: &Segment<'a>,
) -> Result<Option<SegmentMatches<'a>>> {
    select_in(snapshot, plan, segment.reopened().merged(), &[])
}

/// A segment's part of what [`select`] finds with `unique`, if the best record of each game is
/// sure to match whenever another does.
pub(super) fn select_best<'a>(
    snapshot: &Snapshot,
    plan: &Plan,
    segment: &Segment<'a>,
) -> Result<Option<SegmentMatches<'a>>> {
    let Some(mut found) = select_with_copies(snapshot, plan, segment)? else {
        return Ok(None);
    };
    let mut copies = found.copies()?;
    copies.retain(|copy| copy.standing > 0);
    found.selection.merge_away(copies);
    Ok(Some(found))
}

/// The ids of all the records that match, in order. For merged games, those are all their copies.
pub(super) fn record_ids(snapshot: &Snapshot, plan: &Plan) -> Result<Vec<GameId>> {
    let (mut ids, mut groups) = (Vec::new(), HashSet::default());
    for found in select(snapshot, plan)? {
        ids.extend(ranks_in(&found.mask).map(found.segment().ids()?));
        if plan.unique {
            groups.extend(found.copies()?.iter().map(|copy| copy.group));
        }
    }
    ids.extend(members_of(snapshot, &groups)?.iter().map(|member| member.id));
    ids.par_sort_unstable();
    ids.dedup();
    Ok(ids)
}

/// The spellings that the filters on names found, among the games that match.
pub(super) fn names(plan: &Plan, selections: &[SegmentMatches<'_>]) -> Result<Vec<String>> {
    let (Some(tests), mut names) = (plan.names(), BTreeSet::new()) else { return Ok(Vec::new()) };
    for selection in selections.iter().filter(|selection| tests.may_hold_in(selection.segment.id)) {
        let (segment, mut used) = (selection.segment(), HashSet::default());
        for column in [segment.column(Column::Red)?, segment.column(Column::Black)?] {
            let ranks = ranks_in(&selection.mask)
                .chain(selection.merged_away.iter().map(|copy| copy.rank()));
            used.extend(ranks.map(|rank| column.get(rank)));
        }
        tests.add_found(segment.id, |place| used.contains(&place), &mut names);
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
    let mut runners_up: HashMap<GameId, (u8, usize, usize)> = HashMap::default();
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
        copies.retain(|copy| {
            copy.standing > 0
                && runners_up.get(&copy.group) != Some(&(copy.standing, at, copy.rank()))
        });
        found.selection.merge_away(copies);
    });
    Ok(())
}

/// One segment's records on their way through the tests of texts.
struct TextRound<'a> {
    reader: &'a RecordReader<'a>,
    /// Those that take their marks from their whole games.
    copies: &'a [Duplicate],
    subjects: Vec<Option<Side>>,
}

impl TextRound<'_> {
    fn narrow(
        &mut self,
        test: &TextTest,
        game_marks: Option<&Vec<TextMatches>>,
        mask: &mut Mask,
    ) -> Result<()> {
        let mut marks = vec![0; mask.len()];
        let mut unknown = mask.clone();
        self.copies.iter().for_each(|copy| unknown[copy.rank()] = false);
        test.mark(self.reader, &unknown, &mut marks)?;
        let own_marks = marks.clone();
        for copy in self.copies {
            marks[copy.rank()] =
                game_marks.and_then(|all| all.get(copy.group.0 as usize)).copied().unwrap_or(0);
        }
        let passes_unmarked = test.holds(0);
        keep(mask, |rank| if marks[rank] == 0 { passes_unmarked } else { test.holds(marks[rank]) });
        if let TextTest::Names(names) = test
            && names.subject().is_some()
        {
            self.subjects = vec![None; mask.len()];
            for rank in ranks_in(mask) {
                // Where one copy has the colours the other way round, the record's own are taken.
                self.subjects[rank] = [marks[rank], own_marks[rank]]
                    .into_iter()
                    .find_map(|marks| names.judge(marks)?);
            }
        }
        Ok(())
    }
}

/// `game_marks` has what each test of texts has found in whole games. Without it, each record is
/// judged by itself.
fn select_in<'a>(
    snapshot: &Snapshot,
    plan: &Plan,
    segment: Segment<'a>,
    game_marks: &[Vec<TextMatches>],
) -> Result<Option<SegmentMatches<'a>>> {
    let copies = if game_marks.is_empty() { Vec::new() } else { segment.copies()? };
    // The names are always the first test.
    let is_named = |copy: &Duplicate| {
        game_marks[0].get(copy.group.0 as usize).is_some_and(|&marks| marks != 0)
    };
    if plan.names().is_some_and(|names| !names.may_hold_in(segment.id))
        && !copies.iter().any(is_named)
    {
        return Ok(None);
    }
    let reader = RecordReader { snapshot, segment: &segment };
    let mut found: Vec<Option<Vec<RankRun>>> = Vec::new();
    for stage in &plan.stages {
        let candidates = stage.keys.as_ref().map(|keys| segment.candidates(keys)).transpose()?;
        let runs = candidates
            .map(|ranks| extend_runs(&segment, replay(&reader, ranks, plan, stage, &[])?))
            .transpose()?;
        if runs.as_ref().is_some_and(Vec::is_empty) {
            return Ok(None);
        }
        found.push(runs);
    }

    let mut mask = vec![true; segment.games()];
    found.iter().flatten().for_each(|runs| confine(&mut mask, runs));
    if segment.extent.old_versions > 0 || segment.games_of(&plan.games) < segment.games() {
        let flags = segment.column(Column::Flags)?;
        let is_wanted = |flags: Flags| {
            plan.games.contains(&flags.game())
                && flags.has(Flags::OLD_VERSION) == plan.is_for_old_versions
        };
        keep(&mut mask, |rank| is_wanted(Flags(flags.get(rank))));
    }
    plan.number_tests.iter().try_for_each(|test| test.narrow(&reader, &mut mask))?;
    let mut round = TextRound { reader: &reader, copies: &copies, subjects: Vec::new() };
    let mut test_texts = |are_slow: bool, mask: &mut Mask| {
        let mut due =
            plan.text_tests.iter().enumerate().filter(|(_, test)| test.is_slow() == are_slow);
        due.try_for_each(|(at, test)| round.narrow(test, game_marks.get(at), mask))?;
        Result::<_>::Ok(std::mem::take(&mut round.subjects))
    };
    let subjects = test_texts(false, &mut mask)?;
    if plan.has_player_results() {
        let flags = segment.column(Column::Flags)?;
        keep(&mut mask, |rank| {
            plan.wants_result(Flags(flags.get(rank)).result(), subject_at(&subjects, rank))
        });
    }
    for (stage, runs) in plan.stages.iter().zip(&mut found).filter(|(_, runs)| runs.is_none()).rev()
    {
        for (game, screen) in
            stage.screens.iter().filter(|(game, _)| segment.games_of(&[*game]) > 0)
        {
            screen.narrow(*game, &segment, &mut mask)?;
        }
        let matches = match stage.ending_bit() {
            Some(bit) => with_ending(&segment, &mask, bit, &subjects)?,
            None => replay(&reader, ranks_in(&mask).collect(), plan, stage, &subjects)?,
        };
        let matches = matches.into_iter();
        confine(
            &mut mask,
            runs.insert(
                matches.map(|(rank, point)| RankRun { ranks: rank..rank + 1, point }).collect(),
            ),
        );
    }
    test_texts(true, &mut mask)?;
    let undated = if plan.has_dates() { drop_undated(&segment, &mut mask)? } else { Vec::new() };
    let everything = || vec![RankRun { ranks: 0..segment.games(), point: MatchPoint::default() }];
    let mut runs = found.pop().flatten().unwrap_or_else(everything);
    // A near position is found by replay, so the runs of its stage are single games.
    for near in found.iter().flatten().flatten().filter(|run| run.point.distance > 0) {
        if let Ok(at) = runs.binary_search_by_key(&near.ranks.start, |run| run.ranks.start) {
            runs[at].point = runs[at].point.after(&near.point);
        }
    }
    // Undated copies of one game count once, as those with a date do.
    let repeats = if plan.unique && !undated.is_empty() { segment.copies()? } else { Vec::new() };
    let repeats = repeats
        .iter()
        .filter(|copy| copy.standing > 0 && undated.binary_search(&copy.rank()).is_ok());
    let undated = undated.len() - repeats.count();
    let selection = SegmentSelection { runs, mask, subjects, undated, merged_away: Vec::new() };
    Ok(Some(SegmentMatches { segment: segment.unloaded(), selection }))
}

/// Rules out the games with no date, and gives their ranks.
fn drop_undated(segment: &Segment<'_>, mask: &mut Mask) -> Result<Vec<usize>> {
    let dates = segment.column(Column::Date)?;
    let undated = Vec::from_iter(ranks_in(mask).filter(|&rank| dates.get(rank) == 0));
    undated.iter().for_each(|&rank| mask[rank] = false);
    Ok(undated)
}

/// Rules out every game that is in none of some runs, which are in order.
fn confine(mask: &mut Mask, runs: &[RankRun]) {
    let mut end = 0;
    for run in runs {
        mask[std::mem::replace(&mut end, run.ranks.end)..run.ranks.start].fill(false);
    }
    mask[end..].fill(false);
}

/// Only the first of the games that share an opening is posted, so each match is extended to the
/// games ranked after it that have the same moves up to its ply. They are split into runs by their
/// next move.
fn extend_runs(segment: &Segment<'_>, matches: Vec<(usize, MatchPoint)>) -> Result<Vec<RankRun>> {
    let mut runs: Vec<RankRun> = Vec::new();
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
            runs.push(RankRun { ranks: start..end, point });
            if end == limit || shared.get(end) <= point.ply {
                break;
            }
            let branch = segment.column(Column::Branch)?.get(end) as u16;
            (start, point.next) = (end, (branch != 0).then_some(Move::from_bits(branch)));
        }
    }
    Ok(runs)
}

fn subject_at(subjects: &[Option<Side>], rank: usize) -> Option<Side> {
    subjects.get(rank).copied().flatten()
}

/// The last ply of each game that is left and whose [`Ending`] has a bit. No record is read.
fn with_ending(
    segment: &Segment<'_>,
    mask: &[bool],
    bit: u32,
    subjects: &[Option<Side>],
) -> Result<Vec<(usize, MatchPoint)>> {
    // A merged segment has the length of each game's best record, and not the record's own.
    let (own, endings) = (segment.reopened(), segment.column(Column::Ending)?);
    let has_bit = |&rank: &usize| {
        Ending(endings.get(rank)).has(bit, Ending::side_for(bit, subject_at(subjects, rank)))
    };
    let at_end = |rank| {
        Ok((
            rank,
            MatchPoint { ply: own.column(Column::Plies)?.get(rank), ..MatchPoint::default() },
        ))
    };
    ranks_in(mask).filter(has_bit).map(at_end).collect()
}

/// Where each of the games at some ranks meets a stage's condition, in order of rank.
fn replay(
    reader: &RecordReader<'_>,
    ranks: Vec<usize>,
    plan: &Plan,
    stage: &Stage,
    subjects: &[Option<Side>],
) -> Result<Vec<(usize, MatchPoint)>> {
    reader.read(ranks, plan.detail_for(stage), |rank, game, tree| {
        let (start, subject) = (game.load_moves(tree)?, subject_at(subjects, rank));
        let game = SearchedGame { start: &start, tree, in_variations: plan.variations, subject };
        Ok(stage.find(&game).filter(|_| plan.games.contains(&start.game)))
    })
}
