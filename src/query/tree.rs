//! The tree of moves from a position. Its games are read once, and then followed in memory.

use std::collections::BTreeMap;

use foldhash::HashMap;
use rayon::prelude::*;

use super::reader::RecordReader;
use super::select::SegmentMatches;
use super::tally::{TalliedGame, Tally};
use crate::error::Result;
use crate::notation::Notation;
use crate::opening::Opening;
use crate::record::line::MIRROR;
use crate::rules::{Game, KeyedBoard, Move, Position, Replay, Rules, Setup, Side};
use crate::store::{Detail, Snapshot};

/// How much of the tree to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExploreOptions {
    /// Count every record, and not each game once.
    pub copies: bool,
    /// How many plies deep.
    pub depth: usize,
    /// At most this many moves from the first position.
    pub first_moves: usize,
    /// At most this many from each later one.
    pub later_moves: usize,
    /// Only the moves that were played in at least this many games.
    pub min_games: u64,
}

impl Default for ExploreOptions {
    fn default() -> ExploreOptions {
        ExploreOptions {
            copies: false,
            depth: 1,
            first_moves: usize::MAX,
            later_moves: 3,
            min_games: 1,
        }
    }
}

/// What was played from a position.
#[derive(Clone, Debug)]
pub struct Exploration {
    /// The position.
    pub position: Setup,
    /// Every game that reaches it, with those that end there.
    pub total: Tally,
    /// The most played first.
    pub moves: Vec<Continuation>,
    /// The spellings that the filters on names found.
    pub names: Vec<String>,
    /// The player whose scores these are. Without one, each is that of the side that moves.
    pub subject: Option<String>,
    /// The moves that lead here from the usual start, if they are known.
    line: Option<Vec<Move>>,
    /// Mirror images count as one, and this position is its own.
    has_twins: bool,
    pub(super) mirror: bool,
}

/// One move from a position.
#[derive(Clone, Debug)]
pub struct Continuation {
    /// The move.
    pub played: Move,
    /// The games in which it was played.
    pub tally: Tally,
    /// What came after it, if the tree goes that deep.
    pub further: Option<Box<Exploration>>,
}

impl Exploration {
    pub(super) fn at(position: Setup, line: Option<Vec<Move>>, mirror: bool) -> Exploration {
        let mirror = mirror && position.game == Game::Xiangqi;
        let has_twins = mirror && MIRROR.board(position.game, &position.board) == position.board;
        Exploration {
            position,
            total: Tally::default(),
            moves: Vec::new(),
            names: Vec::new(),
            subject: None,
            line,
            has_twins,
            mirror,
        }
    }

    /// In a symmetrical position a move and its mirror image are the same move, as 炮二平五 and 炮八平五
    /// are at the start. If mirror images count as one, this gives the one on the right for both.
    pub(super) fn one_of_twins(&self, played: Move) -> Move {
        let twin = if self.has_twins { played.mirrored() } else { played };
        played.max(twin)
    }

    /// A FEN that names no side matches both sides' moves.
    pub(super) fn mover(&self, played: Option<Move>) -> Side {
        let played = played.filter(|&played| played != Move::PASS);
        played.map_or(self.position.turn, |played| self.position.board[played.from()].side())
    }

    /// `other_readings` has the games of which only another copy plays a move. They count in the
    /// move's row, and are in the total already.
    pub(super) fn set_moves(
        &mut self,
        tallies: impl IntoIterator<Item = (Option<Move>, Tally)>,
        other_readings: impl IntoIterator<Item = (Move, Tally)>,
        min_games: u64,
        most: usize,
    ) {
        let mut by_move: BTreeMap<Move, Tally> = BTreeMap::new();
        for (next, tally) in tallies {
            self.total += tally;
            if let Some(played) = next {
                *by_move.entry(played).or_default() += tally;
            }
        }
        for (played, tally) in other_readings {
            *by_move.entry(played).or_default() += tally;
        }
        let common = by_move.into_iter().filter(|(_, tally)| tally.games() >= min_games);
        self.moves =
            common.map(|(played, tally)| Continuation { played, tally, further: None }).collect();
        self.moves.sort_by_key(|next| std::cmp::Reverse(next.tally.games()));
        self.moves.truncate(most);
        self.moves.shrink_to_fit();
    }

    /// The position in which a move is played.
    pub fn position_for(&self, played: Move) -> Option<Position> {
        Setup { turn: self.mover(Some(played)), ..self.position.clone() }.position().ok()
    }

    /// One of the moves as text.
    pub fn write(&self, played: Move, notation: Notation) -> String {
        let position = self.position_for(played);
        position.map_or_else(
            || played.coordinates(self.position.game),
            |position| notation.write(&position, played),
        )
    }

    /// The opening that the position belongs to.
    pub fn opening(&self) -> Option<Opening> {
        match &self.line {
            Some(line) => Opening::of_moves(self.position.game, line),
            None => Opening::of_position(&self.position),
        }
    }

    /// The opening that a move leads to, if that is another.
    pub fn opening_after(&self, played: Move) -> Option<Opening> {
        self.after(played)?.opening().filter(|&opening| Some(opening) != self.opening())
    }

    /// The position after a move, with no games yet.
    pub(super) fn after(&self, played: Move) -> Option<Exploration> {
        let position = self.position_for(played).filter(|position| position.is_legal(played))?;
        let line = self.line.as_ref().map(|line| [line, &[played][..]].concat());
        Some(Exploration::at(position.after(played).setup(), line, self.mirror))
    }
}

/// The games that reach the root, each with its next moves, turned to the root's side.
pub(super) struct GamesAtRoot(Vec<(TalliedGame, Box<[Move]>)>);

impl GamesAtRoot {
    pub fn load(
        snapshot: &Snapshot,
        selections: &[SegmentMatches<'_>],
        plies: usize,
    ) -> Result<GamesAtRoot> {
        let mut games = Vec::new();
        for selection in selections {
            let segment = &selection.segment();
            let played = selection.played(segment)?;
            let reader = RecordReader { snapshot, segment };
            let lines = reader.read(
                selection.matches().map(|(rank, _)| rank).collect(),
                Detail::Moves,
                |rank, stored, tree| {
                    let (game, point) = (stored.load_moves(tree)?.game, selection.point(rank));
                    let moves = tree.main_line().iter().skip(point.ply as usize).take(plies);
                    Ok(Some((
                        point.symmetry.swapped,
                        moves.map(|&next| point.symmetry.moved(game, next)).collect(),
                    )))
                },
            )?;
            games.extend(lines.into_iter().map(|(rank, (is_swapped, moves))| {
                (if is_swapped { played(rank).swapped() } else { played(rank) }, moves)
            }));
        }
        Ok(GamesAtRoot(games))
    }

    /// For each of some positions, the next moves of the games that stand there after `ply` moves.
    fn tally(
        &self,
        root: &Setup,
        ply: usize,
        positions: &[&mut Exploration],
    ) -> HashMap<(usize, Option<Move>), Tally> {
        let mut by_key: HashMap<u32, Vec<usize>> = HashMap::default();
        for (at, there) in positions.iter().enumerate() {
            by_key.entry(KeyedBoard::new(&there.position.board).key().0).or_default().push(at);
        }
        let start = KeyedBoard::new(&root.board);
        let count = |mut tallies: HashMap<_, Tally>, (game, moves): &(TalliedGame, Box<[Move]>)| {
            let Some(before) = moves.get(..ply) else { return tallies };
            let mut board = start.clone();
            for &played in before {
                board.play(played);
            }
            for &at in by_key.get(&board.key().0).into_iter().flatten() {
                let (there, mut next) = (&*positions[at], moves.get(ply).copied());
                if *board.board() != there.position.board {
                    if !there.mirror
                        || MIRROR.board(root.game, board.board()) != there.position.board
                    {
                        continue;
                    }
                    next = next.map(Move::mirrored);
                }
                let next = next.map(|played| there.one_of_twins(played));
                tallies.entry((at, next)).or_default().add(*game, there.mover(next));
            }
            tallies
        };
        self.0.par_iter().with_min_len(4096).fold(HashMap::default, count).reduce(
            HashMap::default,
            |mut all, some| {
                for (key, tally) in some {
                    *all.entry(key).or_default() += tally;
                }
                all
            },
        )
    }
}

/// Adds the deeper levels to an exploration, one ply at a time.
pub(super) fn grow(root: &mut Exploration, games: &GamesAtRoot, options: &ExploreOptions) {
    let start = root.position.clone();
    let mut level = vec![root];
    for ply in 1..options.depth {
        level.par_iter_mut().with_min_len(64).for_each(|here| {
            for at in 0..here.moves.len() {
                here.moves[at].further = here.after(here.moves[at].played).map(Box::new);
            }
        });
        let moves = level.into_iter().flat_map(|here| &mut here.moves);
        let mut next_level: Vec<_> = moves.filter_map(|next| next.further.as_deref_mut()).collect();
        let mut by_position = vec![Vec::new(); next_level.len()];
        for ((at, next), tally) in games.tally(&start, ply, &next_level) {
            by_position[at].push((next, tally));
        }
        let each = next_level.par_iter_mut().zip(by_position).with_min_len(64);
        each.for_each(|(there, mut tallies)| {
            // The same pieces can stand there with other castling rights.
            let is_legal = |played: Move| played.is_plain() || there.after(played).is_some();
            tallies.retain(|(next, _)| next.is_none_or(is_legal));
            there.set_moves(tallies, [], options.min_games, options.later_moves);
        });
        level = next_level;
    }
}
