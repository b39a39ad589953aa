//! The moves played from one position, with their results.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::filters::{Field, Filters};
use super::overview::Overview;
use super::plan::{Plan, whole_fen};
use super::select::{self, SegmentMatches, select, select_best};
use super::tally::Tally;
use super::tree::{self, Continuation, Exploration, ExploreOptions, Games};
use crate::error::Result;
use crate::index::{Part, Segment};
use crate::record::Outcome;
use crate::rules::{Game, Move, Position, Rules, Setup};
use crate::store::{Database, Snapshot};

/// The games of a selection by their next move. Those that end in the position have none.
fn tally(
    selection: &SegmentMatches<'_>,
    here: &Exploration,
) -> Result<BTreeMap<Option<Move>, Tally>> {
    let segment = selection.segment();
    let played = selection.played(&segment)?;
    let mut tallies: BTreeMap<Option<Move>, Tally> = BTreeMap::new();
    for run in &selection.runs {
        let point = run.point;
        let next = point
            .next
            .map(|played| here.one_of_twins(point.symmetry.moved(here.position.game, played)));
        let (mover, mut tally) = (here.mover(next), Tally::default());
        for mut game in selection.ranks(run).map(&played) {
            // A move in a variation carries no result.
            if point.step.is_some() {
                game.result = Outcome::Unknown;
            }
            tally.add(if point.symmetry.swapped { game.swapped() } else { game }, mover);
        }
        if tally.games() > 0 {
            *tallies.entry(next).or_default() += tally;
        }
    }
    Ok(tallies)
}

/// For xiangqi and for chess, the games from the usual start by their first move, copies aside.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct FirstMoves([Vec<(Option<u16>, [u64; 8])>; 2]);

impl Overview for FirstMoves {
    const PART: Part = Part::OVERVIEWS[2];

    fn of(snapshot: &Snapshot, segment: &Segment<'_>) -> Result<FirstMoves> {
        let mut moves = FirstMoves::default();
        for game in Game::ALL.into_iter().filter(|&game| segment.games_of(&[game]) > 0) {
            let start = Setup::usual(game);
            let filters =
                Filters { game: Some(game), fen: Some(whole_fen(start)), ..Filters::default() };
            if let Some(found) = select_best(snapshot, &Plan::new(&filters, snapshot)?, segment)? {
                let tallies =
                    tally(&found, &Exploration::at(start.clone(), None, false))?.into_iter();
                moves.0[game as usize] =
                    tallies.map(|(next, tally)| (next.map(Move::bits), tally.pack())).collect();
            }
        }
        Ok(moves)
    }
}

/// Whether the best record of each game has the same start as the others. Only a user's word makes
/// copies of two that do not.
fn copies_start_alike(snapshot: &Snapshot) -> Result<bool> {
    let start =
        |id| snapshot.with_record(id, |stored| Ok(stored.written()?.into_parts().start)).ok();
    let rulings = snapshot.rulings()?;
    let mut joined = rulings.iter().filter_map(|ruling| Some((ruling.record, ruling.other?)));
    Ok(joined.all(|(one, other)| start(one) == start(other)))
}

/// The position that the filters name, or else the start of the game with more records.
fn root(snapshot: &Snapshot, filters: &Filters) -> Result<Setup> {
    let (plan, segments) = (Plan::new(filters, snapshot)?, snapshot.segments()?);
    let records =
        |game: Game| segments.iter().map(|segment| segment.games_of(&[game])).sum::<usize>();
    let mut fitting: Vec<(Game, Option<Setup>)> =
        plan.games.iter().copied().zip(plan.positions).collect();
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

fn explore(
    snapshot: &Snapshot,
    filters: &Filters,
    options: &ExploreOptions,
) -> Result<Exploration> {
    let position = root(snapshot, filters)?;
    let mut here =
        Exploration::at(position.clone(), line_to_root(filters, position.game), filters.mirror);
    if filters.is_bare() && !options.copies && options.depth <= 1 && copies_start_alike(snapshot)? {
        let stored = FirstMoves::all(snapshot)?;
        let tallies = stored.iter().flat_map(|moves| &moves.0[position.game as usize]);
        let unpack = |&(next, tally): &(Option<u16>, _)| {
            (next.map(|bits| here.one_of_twins(Move::from_bits(bits))), Tally::unpack(tally))
        };
        here.set_moves(
            tallies.map(unpack).collect::<Vec<_>>(),
            options.min_games,
            options.first_moves,
        );
        return Ok(here);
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
    if filters.has_material_apart() {
        // The position is then the first stage, and it is the last that gives the next move.
        plan.stages.rotate_left(1);
    }
    let selections = select(snapshot, &plan)?;
    let by_segment = selections.par_iter().map(|selection| tally(selection, &here));
    here.set_moves(
        by_segment.collect::<Result<Vec<_>>>()?.into_iter().flatten(),
        options.min_games,
        options.first_moves,
    );
    here.names = select::names(&selections)?;
    here.subject = plan.names.subject().map(|name| name.text().to_owned());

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
                    ..filters.clone()
                };
                here.moves[at].further = Some(Box::new(explore(snapshot, &there, &deeper)?));
            }
        }
    } else if options.depth > 1 {
        tree::grow(&mut here, &Games::load(snapshot, &selections, options.depth)?, options);
    }
    Ok(here)
}

impl Database {
    /// The moves played from the filters' position, or from the usual start if they name none.
    /// Each game counts once, unless `copies` asks for every record.
    pub fn explore(&self, filters: &Filters, copies: bool) -> Result<Exploration> {
        self.explore_tree(filters, &ExploreOptions { copies, ..ExploreOptions::default() })
    }

    /// As [`Database::explore`], with what follows each move as deep as the options ask.
    pub fn explore_tree(&self, filters: &Filters, options: &ExploreOptions) -> Result<Exploration> {
        self.read(|snapshot| explore(&snapshot, filters, options))
    }
}
