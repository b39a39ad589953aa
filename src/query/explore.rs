//! The moves played from one position, with their results.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::{Serialize, Serializer};

use super::facts::{AS_BLACK, AS_RED};
use super::plan::Plan;
use super::select::{Selection, select};
use super::{Filters, search};
use crate::error::Result;
use crate::index::{Column, Flags};
use crate::notation::Notation;
use crate::record::Outcome;
use crate::rules::{Game, Move, Position, Setup, Side};
use crate::store::Database;

/// What was played from a position.
#[derive(Clone, Debug)]
pub struct Exploration {
    pub position: Setup,
    /// Every game that reaches it, with those that end there.
    pub total: Tally,
    /// The most played first.
    pub moves: Vec<Continuation>,
    /// The spellings that the filters on names found.
    pub names: Vec<String>,
}

#[derive(Clone, Copy, Debug)]
pub struct Continuation {
    pub played: Move,
    pub tally: Tally,
}

/// The results of some games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// In the order of [`Outcome::ALL`].
    pub results: [u64; 4],
    half_points: u64,
}

impl Tally {
    pub fn games(&self) -> u64 {
        self.results.iter().sum()
    }

    /// From 0 to 1, for `--player` or else for the side to move. `None` if no result is known.
    pub fn score(&self) -> Option<f64> {
        let finished = self.games() - self.results[Outcome::Unknown as usize];
        (finished > 0).then(|| self.half_points as f64 / 2.0 / finished as f64)
    }

    fn add(&mut self, other: Tally) {
        self.results.iter_mut().zip(other.results).for_each(|(sum, more)| *sum += more);
        self.half_points += other.half_points;
    }
}

/// As `{"games": 7, "results": {"1-0": 4, …}, "score": 0.71}`.
impl Serialize for Tally {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Shape {
            games: u64,
            results: BTreeMap<Outcome, u64>,
            score: Option<f64>,
        }
        let results = Outcome::ALL.into_iter().zip(self.results).collect();
        Shape { games: self.games(), results, score: self.score() }.serialize(serializer)
    }
}

impl Exploration {
    /// The position in which a move is played. A FEN that names no side matches both sides' moves.
    pub fn position_for(&self, played: Move) -> Option<Position> {
        let turn = if played == Move::PASS {
            self.position.turn
        } else {
            self.position.board[played.from()].side()
        };
        Setup { turn, ..self.position.clone() }.position().ok()
    }

    /// One of the moves as text.
    pub fn write(&self, played: Move, notation: Notation) -> String {
        let position = self.position_for(played);
        position.map_or_else(
            || played.coordinates(self.position.game),
            |position| notation.write(&position, played),
        )
    }
}

fn tally(
    selection: &Selection<'_>,
    position: &Setup,
    has_player: bool,
) -> Result<BTreeMap<Option<Move>, Tally>> {
    let flags = selection.segment.column(Column::Flags)?;
    let mut tallies: BTreeMap<Option<Move>, Tally> = BTreeMap::new();
    for run in &selection.runs {
        let mut counts = [[0; 4]; 4];
        for rank in run.ranks() {
            counts[usize::from(selection.mask[rank] & 3)]
                [Flags(flags.get(rank)).result() as usize] += 1;
        }
        let symmetry = run.place.symmetry;
        let next = run.place.next.map(|played| symmetry.moved(position.game, played));
        let mover = next
            .filter(|&played| played != Move::PASS)
            .map_or(position.turn, |played| position.board[played.from()].side());
        for sides in [AS_RED, AS_BLACK, AS_RED | AS_BLACK] {
            let [mut won, drawn, mut lost, unknown] = counts[usize::from(sides)];
            if symmetry.swapped {
                (won, lost) = (lost, won);
            }
            let scorer = match sides {
                AS_RED if has_player => symmetry.side(Side::Red),
                AS_BLACK if has_player => symmetry.side(Side::Black),
                _ => mover,
            };
            let mut tally = Tally {
                results: [won, drawn, lost, unknown],
                half_points: 2 * scorer.pick(won, lost) + drawn,
            };
            // A move in a variation carries no result.
            if run.place.step.is_some() {
                tally = Tally { results: [0, 0, 0, tally.games()], half_points: 0 };
            }
            if tally.games() > 0 {
                tallies.entry(next).or_default().add(tally);
            }
        }
    }
    Ok(tallies)
}

impl Database {
    /// The moves played from the filters' position, or from the usual start if they name none.
    /// Each game counts once, unless `copies` asks for every record.
    pub fn explore(&self, filters: &Filters, copies: bool) -> Result<Exploration> {
        let snapshot = self.snapshot()?;
        let plan = Plan::new(filters)?;
        let segments = snapshot.segments()?;
        let records =
            |game: Game| segments.iter().map(|segment| segment.games_of(&[game])).sum::<usize>();
        let fitting =
            plan.games.iter().zip(plan.positions).rev().max_by_key(|(game, _)| records(**game));
        let (game, named) =
            fitting.map_or((Game::Xiangqi, None), |(game, position)| (*game, position));
        let position = named.unwrap_or_else(|| Setup::usual(game).clone());

        let mut filters =
            Filters { game: Some(game), unique: filters.unique || !copies, ..filters.clone() };
        if filters.fen.is_none() && filters.moves.is_none() {
            filters.fen = Some(position.to_string());
        }
        let plan = Plan::new(&filters)?;
        let selections = select(&snapshot, &plan)?;
        let by_segment = selections
            .par_iter()
            .map(|selection| tally(selection, &position, plan.facts.has_player()));
        let (mut total, mut by_move) = (Tally::default(), BTreeMap::<Move, Tally>::new());
        for (next, tally) in by_segment.collect::<Result<Vec<_>>>()?.into_iter().flatten() {
            total.add(tally);
            next.into_iter().for_each(|played| by_move.entry(played).or_default().add(tally));
        }
        let mut moves: Vec<Continuation> =
            by_move.into_iter().map(|(played, tally)| Continuation { played, tally }).collect();
        moves.sort_by_key(|next| std::cmp::Reverse(next.tally.games()));
        Ok(Exploration { position, total, moves, names: search::names(&selections)? })
    }
}
