//! The moves played from one position, with their results.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::matcher::MatchPoint;
use super::next_moves::set_next_moves;
use super::plan::Plan;
use super::select::{self, SegmentMatches, select};
use super::stages::whole_fen;
use super::tally::{TalliedGame, Tally};
use super::tree::{self, Continuation, Exploration, ExploreOptions, GamesAtRoot};
use crate::error::Result;
use crate::filters::{Field, FilterErrorKind, Filters};
use crate::index::Segment;
use crate::record::{GameId, Outcome};
use crate::rules::{Fen, Game, Move, Position, Rules, Setup};
use crate::store::{Database, Snapshot};

/// The move that follows a match, as the exploration lists it.
pub(super) fn next_move(point: MatchPoint, here: &Exploration) -> Option<Move> {
    point.next.map(|played| here.one_of_twins(point.symmetry.moved(here.position.game, played)))
}

/// What a game brings to the tally of the move that follows its match.
pub(super) fn as_matched(mut game: TalliedGame, point: MatchPoint) -> TalliedGame {
    // A move in a variation carries no result.
    if point.step.is_some() {
        game.result = Outcome::Unknown;
    }
    if point.symmetry.swapped { game.swapped() } else { game }
}

/// The games of a selection by their next move. Those that end in the position have none.
pub(super) fn tally(
    selection: &SegmentMatches<'_>,
    segment: &Segment<'_>,
    here: &Exploration,
) -> Result<BTreeMap<Option<Move>, Tally>> {
    let played = selection.played(segment)?;
    let mut tallies: BTreeMap<Option<Move>, Tally> = BTreeMap::new();
    for run in &selection.runs {
        let next = next_move(run.point, here);
        let (mover, mut tally) = (here.mover(next), Tally::default());
        selection.ranks(run).for_each(|rank| tally.add(as_matched(played(rank), run.point), mover));
        if tally.games() > 0 {
            *tallies.entry(next).or_default() += tally;
        }
    }
    Ok(tallies)
}

/// The moves that the other copies of the games have there, where those may differ. A search for the
/// position after such a move finds the game, so the move's row must count it too.
fn other_readings(
    selection: &SegmentMatches<'_>,
    here: &Exploration,
) -> Result<Vec<(GameId, Move, TalliedGame)>> {
    let copies = selection.merged_away.iter().filter(|copy| copy.repeated_plies < u8::MAX);
    let points = copies.map(|copy| (copy, selection.point(copy.rank())));
    let differing =
        Vec::from_iter(points.filter(|(copy, point)| !copy.repeats_move_after(point.ply)));
    if differing.is_empty() {
        return Ok(Vec::new());
    }
    let segment = selection.segment();
    let played = selection.played(&segment)?;
    let readings = differing.into_iter().filter_map(|(copy, point)| {
        Some((copy.group, next_move(point, here)?, as_matched(played(copy.rank()), point)))
    });
    Ok(readings.collect())
}

/// Adds up the [`other_readings`] whose moves are not yet counted for their games.
fn tally_other_readings(
    selections: &[SegmentMatches<'_>],
    here: &Exploration,
) -> Result<BTreeMap<Move, Tally>> {
    let readings = selections.par_iter().map(|selection| other_readings(selection, here));
    let readings = readings.collect::<Result<Vec<_>>>()?.into_iter().flatten();
    let mut uncounted: HashMap<(GameId, Move), TalliedGame> =
        readings.map(|(group, next, game)| ((group, next), game)).collect();
    let groups = HashSet::from_iter(uncounted.keys().map(|&(group, _)| group));
    for selection in selections.iter().filter(|_| !groups.is_empty()) {
        for copy in selection.among(selection.segment().copies_in(|group| groups.contains(&group))?)
        {
            if let Some(next) = next_move(selection.point(copy.rank()), here) {
                uncounted.remove(&(copy.group, next));
            }
        }
    }
    let mut tallies: BTreeMap<Move, Tally> = BTreeMap::new();
    uncounted.into_iter().for_each(|((_, next), game)| {
        tallies.entry(next).or_default().add(game, here.mover(Some(next)))
    });
    Ok(tallies)
}

/// The position that the filters name, or else the start of the game with more records.
fn root(snapshot: &Snapshot, filters: &Filters) -> Result<Setup> {
    let (plan, segments) = (Plan::new(filters, snapshot)?, snapshot.segments()?);
    let records =
        |game: Game| segments.iter().map(|segment| segment.games_of(&[game])).sum::<usize>();
    let mut fitting: Vec<(Game, Option<Setup>)> = plan
        .games
        .iter()
        .copied()
        .zip(plan.positions.into_iter().map(|named| named.map(|(setup, _)| setup)))
        .collect();
    // A player or an opening may belong to the game with fewer records.
    let mut matching = [0; 2];
    if fitting.len() > 1 && Game::ALL.iter().all(|&game| records(game) > 0) && !filters.is_empty() {
        for game in Game::ALL {
            let of_game = Plan::new(&Filters { game: Some(game), ..filters.clone() }, snapshot)?;
            matching[game as usize] =
                select(snapshot, &of_game)?.iter().map(|found| found.count()).sum();
        }
    }
    fitting.reverse();
    let (game, named) = fitting
        .into_iter()
        .max_by_key(|(game, _)| (matching[*game as usize], records(*game)))
        .unwrap_or((Game::Xiangqi, None));
    Ok(named.unwrap_or_else(|| Setup::usual(game).clone()))
}

/// The moves that lead from the usual start to the filters' position, if they give them.
fn line_to_root(filters: &Filters, game: Game) -> Option<Vec<Move>> {
    let (field, text) = match (&filters.fen, &filters.moves, &filters.line) {
        (None, Some(moves), _) => (Field::Moves, moves),
        (None, None, Some(line)) => (Field::Line, line),
        (None, None, None) => return Some(Vec::new()),
        (Some(_), ..) => return None,
    };
    Some(text.read(field).ok()?.play(&Position::usual(game)).ok()?.0)
}

/// Whether the filters say nothing but which position is meant, and leave no field of it open.
fn names_one_position_alone(filters: &Filters) -> bool {
    let is_whole = |fen: &Fen| {
        fen.has_turn && (fen.setup.game == Game::Xiangqi || fen.has_castling && fen.has_en_passant)
    };
    filters.fen.as_ref().is_none_or(is_whole)
        && Filters { fen: None, moves: None, ..filters.clone() }.is_bare()
}

fn explore(
    snapshot: &Snapshot,
    filters: &Filters,
    options: &ExploreOptions,
) -> Result<Exploration> {
    if filters.near.is_some() {
        return Err(FilterErrorKind::NotForExploring.of(Field::Near, "").into());
    }
    let position = root(snapshot, filters)?;
    let mut here =
        Exploration::at(position.clone(), line_to_root(filters, position.game), filters.mirror);
    if names_one_position_alone(filters) && !options.copies && options.depth <= 1 {
        return set_next_moves(snapshot, &mut here, options).map(|()| here);
    }
    let mut filters = Filters {
        game: Some(position.game),
        unique: filters.unique || !options.copies,
        ..filters.clone()
    };
    if filters.fen.is_none() && filters.moves.is_none() {
        filters.fen = Some(whole_fen(&position));
    }
    let mut plan = Plan::new(&filters, snapshot)?;
    plan.match_at_position();
    let selections = select(snapshot, &plan)?;
    let by_segment =
        selections.par_iter().map(|selection| tally(selection, &selection.segment(), &here));
    here.set_moves(
        by_segment.collect::<Result<Vec<_>>>()?.into_iter().flatten(),
        tally_other_readings(&selections, &here)?,
        options.min_games,
        options.first_moves,
    );
    here.names = select::names(&plan, &selections)?;
    here.subject = plan.subject();

    if options.depth > 1 && filters.variations {
        // A game's variations part and meet again, so each position is looked up on its own.
        let deeper = ExploreOptions {
            depth: options.depth - 1,
            first_moves: options.later_moves,
            ..*options
        };
        for at in 0..here.moves.len() {
            let Continuation { played, .. } = here.moves[at];
            if let Some(position) = here.position_for(played) {
                let fen = Some(whole_fen(&position.after(played).setup()));
                let there = Filters {
                    fen,
                    moves: None,
                    pattern: None,
                    material: None,
                    lasting: None,
                    then: None,
                    within: None,
                    ..filters.clone()
                };
                here.moves[at].further = Some(Box::new(explore(snapshot, &there, &deeper)?));
            }
        }
    } else if options.depth > 1 {
        tree::grow(&mut here, &GamesAtRoot::load(snapshot, &selections, options.depth)?, options);
    }
    Ok(here)
}

impl Database {
    /// The moves played from the filters' position, or from the usual start if they name none.
    /// Each game counts once, however many copies it has.
    pub fn explore(&self, filters: &Filters) -> Result<Exploration> {
        self.explore_tree(filters, &ExploreOptions::default())
    }

    /// As [`Database::explore`], with what follows each move as deep as the options ask.
    pub fn explore_tree(&self, filters: &Filters, options: &ExploreOptions) -> Result<Exploration> {
        self.read(|snapshot| explore(&snapshot, filters, options))
    }
}
