//! Names a place in a game by the moves that lead to it, and finds that place again.

use serde::{Deserialize, Serialize};

use crate::notation::{Dialect, Written};
use crate::record::copies::overlap::turned;
use crate::record::line::MIRROR;
use crate::record::{Cursor, Record, Step, Tree};
use crate::rules::{Board, Fen, Game, Move, Position, Replay, Rules, Setup, Side, Symmetry};

/// Moves from a start. Its fields and their order are a stored format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameLine {
    /// `None` for the usual start.
    pub fen: Option<String>,
    /// Coordinates with spaces between them, as in `h2e2 h9g7`.
    pub moves: String,
}

impl GameLine {
    /// Some moves from a start.
    pub fn new(start: &Setup, moves: &[Move]) -> GameLine {
        let words = Vec::from_iter(moves.iter().map(|played| played.coordinates(start.game)));
        GameLine { fen: (!start.is_usual()).then(|| start.to_string()), moves: words.join(" ") }
    }

    /// The start and the moves. `None` if they cannot be played, as in a saved file edited by hand.
    pub(crate) fn read(&self, game: Game) -> Option<(Setup, Vec<Move>)> {
        let start = match &self.fen {
            Some(fen) => Fen::parse(fen).ok().filter(|fen| fen.setup.game == game)?.setup,
            None => Setup::usual(game).clone(),
        };
        // An impossible set-up has no moves, but may have a comment.
        let (mut position, mut moves) = (start.position().ok(), Vec::new());
        for word in self.moves.split_whitespace() {
            let (position, (written, _)) = (position.as_mut()?, Written::read(word)?);
            let played =
                Dialect::usual(game).resolve(position, &written, std::iter::empty()).ok()?;
            position.play(played);
            moves.push(played);
        }
        Some((start, moves))
    }

    /// The moves that lead to this place in a record as it is now, if it still has the place.
    pub fn find_in(&self, record: &Record) -> Option<Vec<Move>> {
        let (start, moves) = self.read(record.game())?;
        find_again(&start, &moves, record).map(|(found, _)| found)
    }
}

pub(super) fn after(start: &Setup, moves: &[Move]) -> Option<Position> {
    let mut position = start.position().ok()?;
    for &played in moves {
        position.is_legal(played).then(|| position.play(played))?;
    }
    Some(position)
}

/// How many of some moves a tree has in a row from its start, and the number of the step that is
/// the last of them. With none, there is no step.
pub(crate) fn find_step<'a>(
    steps: impl Iterator<Item = Step<'a>>,
    moves: &[Move],
) -> (usize, Option<usize>) {
    // The cursor's state is how many of the moves the current line has followed, until it leaves them.
    let (mut cursor, mut deepest) = (Cursor::new(Some(0), true), (0, None));
    for (number, step) in steps.enumerate() {
        cursor.follow_with(step, |followed, played| {
            *followed =
                followed.filter(|&count| moves.get(count) == Some(&played)).map(|count| count + 1);
        });
        if let Some(count) = cursor.now().filter(|&count| count > deepest.0) {
            deepest = (count, Some(number));
        }
        if deepest.0 == moves.len() {
            break;
        }
    }
    deepest
}

/// The moves that lead to the position after so many steps of a tree.
pub(crate) fn moves_to_step(tree: &Tree, steps: usize) -> Vec<Move> {
    // Each move is kept with the number of the move before it in its line.
    let (mut cursor, mut moves) = (Cursor::new(None::<usize>, true), Vec::new());
    for step in tree.steps().take(steps) {
        cursor.follow_with(step, |last, played| moves.push((last.replace(moves.len()), played)));
    }
    let backwards = std::iter::successors(*cursor.now(), |&number| moves[number].0);
    let mut line = Vec::from_iter(backwards.map(|number| moves[number].1));
    line.reverse();
    line
}

/// Where in a record some moves lead, and whether the record is their mirror image. The record may
/// have been corrected since, or be another copy of the game. The first of these that holds decides:
///
/// 1. It has the same moves or their mirror image, in its main line or a variation.
/// 2. Its main line reaches the same position, as after two moves were swapped.
/// 3. Its main line has the same move at the same ply, and most of the moves before. So a note on
///    move 30 stays there when a wrong chariot in move 12 is put right.
/// 4. A variation reaches the same position.
pub(super) fn find_again(
    start: &Setup,
    moves: &[Move],
    record: &Record,
) -> Option<(Vec<Move>, Symmetry)> {
    let (game, main_line) = (record.game(), record.tree.main_line());
    let is_its_start =
        |start: &Setup| (&start.board, start.turn) == (&record.start.board, record.start.turn);
    let with_same_moves = |symmetry: Symmetry| {
        let (start, moves) = turned((start, moves), symmetry);
        let is_there =
            is_its_start(&start) && find_step(record.tree.steps(), &moves).0 == moves.len();
        is_there.then_some((moves, symmetry))
    };
    if let Some(found) = MIRROR.combinations(game).find_map(with_same_moves) {
        return Some(found);
    }
    let wanted = after(start, moves)?;
    let with_same_position = |in_variation: bool| {
        MIRROR.combinations(game).find_map(|symmetry| {
            let places = places_of(&symmetry.board(game, wanted.board()), wanted.turn(), record);
            let places = places.into_iter().filter(|place| place.is_in_variation == in_variation);
            let nearest = places.min_by_key(|place| place.ply.abs_diff(moves.len()))?;
            Some((moves_to_step(&record.tree, nearest.steps), symmetry))
        })
    };
    let with_same_last_move = || {
        let line = main_line.get(..moves.len())?;
        let same = line.iter().zip(moves).filter(|(one, other)| one == other).count();
        let fits = is_its_start(start) && line.last() == moves.last() && same * 2 > moves.len();
        fits.then(|| (line.to_vec(), Symmetry::default()))
    };
    with_same_position(false).or_else(with_same_last_move).or_else(|| with_same_position(true))
}

/// A position within a tree.
struct TreePlace {
    /// How many of the tree's steps come before it.
    steps: usize,
    ply: usize,
    is_in_variation: bool,
}

/// Wherever a record reaches a board with this side to move.
fn places_of(board: &Board, turn: Side, record: &Record) -> Vec<TreePlace> {
    let mut cursor = Cursor::new(record.start.board.clone(), record.tree.variation_plies() > 0);
    let mut places = Vec::new();
    for (steps, step) in [None].into_iter().chain(record.tree.steps().map(Some)).enumerate() {
        step.into_iter().for_each(|step| cursor.follow(step));
        let ply = cursor.ply() as usize;
        let has_turn = ply.is_multiple_of(2) == (turn == record.start.turn);
        if matches!(step, None | Some(Step::Move(_))) && has_turn && cursor.now() == board {
            places.push(TreePlace { steps, ply, is_in_variation: cursor.depth() > 0 });
        }
    }
    places
}
