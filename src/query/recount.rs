//! Counts each move of a tree by the position that it leads to, as a search for that position would.
//!
//! A tree follows its games move by move. That leaves out those that come to a position later, or
//! from a move that was too rare to be followed.

use foldhash::HashMap;

use super::matcher::{Matcher, PositionTest, SearchedGame};
use super::plan::Plan;
use super::reader::RecordReader;
use super::select::{SegmentMatches, select};
use super::stages::{position_matcher, whole_fen};
use super::tally::{TalliedGame, Tally};
use super::tree::Exploration;
use crate::error::Result;
use crate::filters::Filters;
use crate::record::{GameId, Tree};
use crate::rules::{KeyedBoard, Replay, Setup, Symmetry};
use crate::store::{Database, Detail, Snapshot};

/// The different positions of a tree.
#[derive(Default)]
struct TreePositions {
    all: Vec<(Setup, Matcher)>,
    by_key: HashMap<u32, Vec<usize>>,
}

impl TreePositions {
    fn place_of(&mut self, setup: Setup, mirror: bool) -> usize {
        let places = self.by_key.entry(KeyedBoard::new(&setup.board).key().0).or_default();
        let is_same = |&&at: &&usize| {
            let known = &self.all[at].0;
            (&known.board, known.turn, known.rights) == (&setup.board, setup.turn, setup.rights)
        };
        places.iter().find(is_same).copied().unwrap_or_else(|| {
            let target = PositionTest { fen: Some(whole_fen(&setup)), ..PositionTest::default() };
            let reflections = Symmetry { mirrored: mirror, swapped: false };
            let matcher = position_matcher(&target, setup.game, reflections, 0);
            places.push(self.all.len());
            self.all.push((setup, matcher));
            self.all.len() - 1
        })
    }

    /// The places of those that a game's main line reaches.
    fn reached_in(&self, start: &Setup, tree: &Tree) -> Vec<usize> {
        let (mut board, mut places) = (KeyedBoard::new(&start.board), Vec::new());
        places.extend(self.by_key.get(&board.key().0).into_iter().flatten());
        for &played in tree.main_line() {
            board.play(played);
            places.extend(self.by_key.get(&board.key().0).into_iter().flatten());
        }
        places.sort_unstable();
        places.dedup();
        let game = SearchedGame { start, tree, in_variations: false, subject: None };
        places.retain(|&at: &usize| self.all[at].1.find(&game).is_some());
        places
    }

    /// Each position with each game of a selection that reaches it in any of its copies.
    fn games_in(
        &self,
        snapshot: &Snapshot,
        selection: &SegmentMatches<'_>,
    ) -> Result<Vec<(usize, GameId, TalliedGame)>> {
        let others = selection.merged_away.iter().filter(|copy| copy.repeated_plies < u8::MAX);
        let ranks = Vec::from_iter(
            selection.matches().map(|(rank, _)| rank).chain(others.map(|copy| copy.rank())),
        );
        if ranks.is_empty() {
            return Ok(Vec::new());
        }
        let segment = &selection.segment();
        let (played, ids, copies) = (selection.played(segment)?, segment.ids()?, segment.copies()?);
        let game_of = |rank| {
            copies
                .binary_search_by_key(&rank, |copy| copy.rank())
                .map_or(ids(rank), |at| copies[at].group)
        };
        let reached =
            RecordReader { snapshot, segment }.read(ranks, Detail::Moves, |_, stored, tree| {
                let start = stored.load_moves(tree)?;
                Ok(Some(self.reached_in(&start, tree)))
            })?;
        let each = |(rank, places): (usize, Vec<usize>)| {
            let (game, played) = (game_of(rank), played(rank));
            places.into_iter().map(move |at| (at, game, played))
        };
        Ok(reached.into_iter().flat_map(each).collect())
    }
}

/// Calls `each` with the tally of every move of a tree and the position after it, and then puts
/// the moves in order again.
fn for_each_move(here: &mut Exploration, each: &mut impl FnMut(&mut Tally, Setup)) {
    for at in 0..here.moves.len() {
        let after = here.after(here.moves[at].played);
        let next = &mut here.moves[at];
        if let Some(after) = after {
            each(&mut next.tally, after.position);
        }
        if let Some(further) = &mut next.further {
            for_each_move(further, each);
        }
    }
    here.moves.sort_by_key(|next| std::cmp::Reverse(next.tally.games()));
}

impl Database {
    /// Gives each move of a tree the games that the filters find in the position after it.
    pub(crate) fn count_by_position(
        &self,
        filters: &Filters,
        tree: &mut Exploration,
    ) -> Result<()> {
        let mut positions = TreePositions::default();
        for_each_move(tree, &mut |_, setup| _ = positions.place_of(setup, filters.mirror));
        let mut games = self.read(|snapshot| {
            let selections = select(&snapshot, &Plan::new(filters, &snapshot)?)?;
            let games = selections.iter().map(|selection| positions.games_in(&snapshot, selection));
            Ok(games.collect::<Result<Vec<_>>>()?.concat())
        })?;
        games.sort_by_key(|&(at, game, _)| (at, game));
        games.dedup_by_key(|&mut (at, game, _)| (at, game));
        let mut tallies = vec![Tally::default(); positions.all.len()];
        games
            .into_iter()
            .for_each(|(at, _, game)| tallies[at].add(game, !positions.all[at].0.turn));
        for_each_move(tree, &mut |tally, setup| {
            *tally = tallies[positions.place_of(setup, filters.mirror)]
        });
        Ok(())
    }
}
