//! Picks from a player's tree of moves the lines that fit on a page, and those that score worst.

use super::Colour;
use crate::error::Result;
use crate::filters::Filters;
use crate::opening::Opening;
use crate::query::{Continuation, Exploration, ExploreOptions, Tally};
use crate::record::line::MIRROR;
use crate::rules::{Game, Move, Position, Replay, Rules, Setup};
use crate::store::Database;

const PLIES: usize = 16;
const MAX_BRANCHES: usize = 20;
/// A branch goes on while one move keeps this share of its games, up to this many plies.
const MAIN_LINE_SHARE: f64 = 0.7;
const BRANCH_PLIES: usize = 4;
const WEAK_LINES: usize = 3;
/// A weak line's score is this far below the player's usual one, at least.
const MIN_DEFICIT: f64 = 0.05;
/// A line's score is averaged with this many imaginary games at the player's usual score. Three
/// losses in three games then rank below twenty losses in thirty.
const PRIOR_GAMES: f64 = 20.0;

/// Some moves, and the games that reach the position after them, by any move order.
#[derive(Clone, Debug)]
pub struct OpeningLine {
    /// The position before the first move.
    pub start: Position,
    /// The moves.
    pub moves: Vec<Move>,
    /// The opening that they lead to.
    pub opening: Option<Opening>,
    /// The games.
    pub tally: Tally,
    /// What was played next, the most played first.
    pub sequels: Vec<(Move, Tally)>,
}

/// A run of moves in a repertoire's tree.
#[derive(Clone, Debug)]
pub struct Branch {
    /// How many branches lead to it.
    pub depth: usize,
    /// Its moves. The opening is given only if it is not that of the branch before.
    pub line: OpeningLine,
}

impl OpeningLine {
    fn new(start: Position, moves: Vec<Move>, last: &Continuation) -> OpeningLine {
        let further = last.further.as_deref();
        let sequels = further.iter().flat_map(|there| &there.moves);
        OpeningLine {
            start,
            moves,
            opening: further.and_then(Exploration::opening),
            tally: last.tally,
            sequels: sequels.map(|next| (next.played, next.tally)).collect(),
        }
    }

    fn mirror(&mut self) {
        let setup = self.start.setup();
        let board = MIRROR.board(setup.game, &setup.board);
        let Ok(start) = (Setup { board, ..setup }).position() else { return };
        self.start = start;
        for played in self.moves.iter_mut().chain(self.sequels.iter_mut().map(|(played, _)| played))
        {
            *played = played.mirrored();
        }
    }

    /// The position after the last move.
    pub fn end(&self) -> Position {
        self.moves.iter().fold(self.start.clone(), |position, &played| position.after(played))
    }
}

pub(super) fn enough_games(total: Tally) -> u64 {
    (total.games() / 20).clamp(5, 10).max(total.games() / 200)
}

pub(super) fn explore(database: &Database, filters: &Filters, total: Tally) -> Result<Exploration> {
    let options = ExploreOptions {
        depth: PLIES + 1,
        later_moves: usize::MAX,
        min_games: (total.games() / 200).max(if total.games() < 20 { 1 } else { 2 }),
        ..ExploreOptions::default()
    };
    let filters = Filters { mirror: true, variations: false, ..filters.clone() };
    let mut tree = database.explore_tree(&filters, &options)?;
    database.count_by_position(&filters, &mut tree).map(|()| tree)
}

/// Mirrors each line whose first move is more often played on the other wing, as 兵七进一 is.
pub(super) fn turn_as_played(colour: &mut Colour, as_played: &Exploration) {
    let board = &as_played.position.board;
    if MIRROR.board(Game::Xiangqi, board) != *board {
        return;
    }
    let games = |played: Move| {
        as_played.moves.iter().find(|next| next.played == played).map(|next| next.tally.games())
    };
    let branches = colour.repertoire.iter_mut().map(|branch| (branch.depth, &mut branch.line));
    let mut is_turned = false;
    for (depth, line) in branches.chain(colour.weak_lines.iter_mut().map(|line| (0, line))) {
        if depth == 0 {
            is_turned = games(line.moves[0].mirrored()) > games(line.moves[0]);
        }
        if is_turned {
            line.mirror();
        }
    }
}

/// Whether a position is among those seen, to which it is then added.
fn is_seen(setup: &Setup, seen: &mut Vec<Setup>) -> bool {
    let is_seen = seen.iter().any(|known| (&known.board, known.turn) == (&setup.board, setup.turn));
    seen.extend((!is_seen).then(|| setup.clone()));
    is_seen
}

/// The branches of a tree that have at least so many games.
struct Pruned {
    min_games: u64,
    branches: Vec<Branch>,
    /// Each position is continued once, however many move orders reach it.
    seen: Vec<Setup>,
}

impl Pruned {
    fn common<'a>(&self, here: &'a Exploration) -> &'a [Continuation] {
        &here.moves[..here.moves.partition_point(|next| next.tally.games() >= self.min_games)]
    }

    fn add(&mut self, here: &Exploration, depth: usize) {
        for first in self.common(here).iter().filter(|first| first.further.is_some()) {
            let Some(start) = here.position_for(first.played) else { continue };
            if self.branches.len() > MAX_BRANCHES {
                return;
            }
            let (mut moves, mut last) = (vec![first.played], first);
            let mut goes_on = None;
            while let Some(there) = &last.further {
                goes_on = Some(there).filter(|there| !is_seen(&there.position, &mut self.seen));
                let least = first.tally.games() as f64 * MAIN_LINE_SHARE;
                match goes_on.map(|there| self.common(there)) {
                    Some([only])
                        if only.tally.games() as f64 >= least
                            && only.further.is_some()
                            && moves.len() < BRANCH_PLIES =>
                    {
                        moves.push(only.played);
                        last = only;
                    }
                    _ => break,
                }
            }
            let mut line = OpeningLine::new(start, moves, last);
            line.opening = line.opening.filter(|&opening| Some(opening) != here.opening());
            self.branches.push(Branch { depth, line });
            if let Some(there) = goes_on {
                self.add(there, depth + 1);
            }
        }
    }
}

/// As much of a tree as fits, from its most played lines down.
pub(super) fn repertoire(tree: &Exploration) -> Vec<Branch> {
    let mut min_games = 1;
    loop {
        let mut pruned = Pruned { min_games, branches: Vec::new(), seen: Vec::new() };
        pruned.add(tree, 0);
        if pruned.branches.len() <= MAX_BRANCHES {
            return pruned.branches;
        }
        min_games += min_games.div_ceil(20);
    }
}

/// Every line in which each move was played in enough games, the most played order first.
fn common_lines(
    here: &Exploration,
    before: Option<&OpeningLine>,
    enough: u64,
    lines: &mut Vec<OpeningLine>,
) {
    for next in here.moves.iter().filter(|next| next.tally.record().iter().sum::<u64>() >= enough) {
        let start =
            before.map(|line| line.start.clone()).or_else(|| here.position_for(next.played));
        let Some((start, there)) = start.zip(next.further.as_ref()) else { continue };
        let mut moves = before.map(|line| line.moves.clone()).unwrap_or_default();
        moves.push(next.played);
        let line = OpeningLine::new(start, moves, next);
        lines.push(line.clone());
        common_lines(there, Some(&line), enough, lines);
    }
}

/// The lines that fall furthest below the usual score. None passes through another's position.
pub(super) fn weakest(tree: &Exploration, total: Tally, enough: u64) -> Vec<OpeningLine> {
    let Some(usual) = total.score() else { return Vec::new() };
    let deficit = |line: &OpeningLine| usual - line.tally.score().unwrap_or(usual);
    let weight = |line: &OpeningLine| {
        let games = line.tally.record().iter().sum::<u64>() as f64;
        deficit(line) * games / (games + PRIOR_GAMES)
    };
    let passes = |line: &OpeningLine, through: &OpeningLine| {
        let (mut position, end) = (line.start.clone(), through.end());
        line.moves.iter().any(|&played| {
            position.play(played);
            position.board() == end.board()
        })
    };
    let mut lines = Vec::new();
    common_lines(tree, None, enough, &mut lines);
    lines.retain(|line| deficit(line) >= MIN_DEFICIT);
    lines.sort_by(|one, other| weight(other).total_cmp(&weight(one)));
    let mut weakest: Vec<OpeningLine> = Vec::new();
    for line in lines {
        let is_new = !weakest.iter().any(|worse| passes(worse, &line) || passes(&line, worse));
        if is_new && weakest.len() < WEAK_LINES {
            weakest.push(line);
        }
    }
    weakest
}
