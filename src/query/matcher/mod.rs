//! Finds the places in one game at which a condition on its moves holds.

mod position;
mod sequence;
mod walk;

pub(super) use self::position::PositionTest;
use self::walk::OnMatch;
pub(super) use self::walk::{MatchPoint, SearchedGame};
use crate::filters::{EvalFilter, MovePattern};
use crate::record::theme::{Ending, Moment};
use crate::record::{Annotation, Cursor, Step, Theme};
use crate::rules::{Game, Key, KeyedBoard, Move, Replay, Setup, Side, Symmetry, forces_mate};

/// A condition in one orientation. Moves found under it are turned back by its symmetry.
#[derive(Clone, Debug)]
pub(super) struct Oriented<T>(pub Symmetry, pub T);

/// A condition on a game's moves, in each orientation that is wanted.
#[derive(Clone, Debug)]
pub(super) enum Matcher {
    /// It must go on holding for this many more plies.
    Position(Vec<Oriented<PositionTest>>, usize),
    Line(Vec<Oriented<Vec<Move>>>),
    Sequence(Vec<Oriented<Vec<MovePattern>>>),
    /// The game's [`Ending`] has this bit.
    Ending(u32),
    MateIn(u32),
    /// As a position, it must go on holding.
    Theme(Theme, usize),
    Eval(EvalFilter),
    /// All the conditions hold at one place, and the moves begin at most so many plies after it.
    Then {
        conditions: Vec<Matcher>,
        moves: Vec<Oriented<Vec<MovePattern>>>,
        within: u32,
    },
}

impl Matcher {
    /// The keys under which the index holds every game that can be the first of a run to match.
    pub fn keys(&self, game: Game) -> Option<Vec<Key>> {
        match self {
            Matcher::Position(targets, 0) => {
                let keys = targets.iter().map(|Oriented(_, target)| target.keys(game));
                keys.collect::<Option<Vec<_>>>().map(|keys| keys.concat())
            }
            Matcher::Line(lines) => {
                let mut board = KeyedBoard::new(&Setup::usual(game).board);
                lines[0].1.iter().for_each(|&played| board.play(played));
                Some(vec![board.key()])
            }
            // Whether the others hold depends on moves that the games of a run do not share.
            _ => None,
        }
    }

    /// Whether it looks at comments.
    pub fn reads_notes(&self) -> bool {
        match self {
            Matcher::Then { conditions, .. } => conditions.iter().any(Matcher::reads_notes),
            _ => matches!(self, Matcher::Eval(_)),
        }
    }

    /// The first place that matches, or for a near position the first of the nearest. The main
    /// line comes before the variations.
    pub fn find(&self, game: &SearchedGame<'_>) -> Option<MatchPoint> {
        let mut best: Option<MatchPoint> = None;
        self.each(game, &mut |point| {
            best = best.filter(|best| best.distance <= point.distance).or(Some(point));
            point.distance == 0
        });
        best
    }

    /// Calls `found` with each place that matches, until that returns true.
    fn each(&self, game: &SearchedGame<'_>, found: OnMatch<'_>) {
        let moves = game.tree.main_line();
        match self {
            Matcher::Position(targets, lasting) => position::each(targets, *lasting, game, found),
            Matcher::Line(lines) => sequence::each_line(lines, game, found),
            Matcher::Sequence(sequences) => sequence::each(sequences, game, found),
            Matcher::Theme(theme, lasting) => each_theme(*theme, *lasting, game, found),
            Matcher::Eval(test) => each_eval(test, game, found),
            Matcher::Then { conditions, moves, within } => {
                each_then(conditions, moves, *within, game, found)
            }
            &Matcher::Ending(bit) => {
                if Ending::of(game.start, moves).has(bit, game.side_for(bit)) {
                    found(MatchPoint::in_main_line(moves, moves.len()));
                }
            }
            &Matcher::MateIn(length) => {
                if let Some(ply) = start_of_forced_mate(game, length) {
                    found(MatchPoint::in_main_line(moves, ply));
                }
            }
        }
    }

    /// Whether its places are found in one orientation, and hold in no other.
    fn is_oriented(&self) -> bool {
        matches!(self, Matcher::Position(..) | Matcher::Line(_) | Matcher::Sequence(_))
    }
}

/// The ply after which the winner played the first move of a mate in so many, if that forces it.
fn start_of_forced_mate(game: &SearchedGame<'_>, length: u32) -> Option<usize> {
    let moves = game.tree.main_line();
    let ply = moves.len().checked_sub(2 * length as usize - 1)?;
    Ending::of(game.start, moves).has(Ending::MATE, None).then_some(())?;
    let mut position = game.start.position().ok()?;
    moves[..ply].iter().for_each(|&played| position.play(played));
    (moves[ply] != Move::PASS && forces_mate(&position, moves[ply], length)).then_some(ply)
}

fn each_theme(theme: Theme, lasting: usize, game: &SearchedGame<'_>, found: OnMatch<'_>) {
    let moves = game.tree.main_line();
    let is_done = match theme.first_ply(game.start, moves, game.subject) {
        Some(ply) => lasting == 0 && found(MatchPoint::in_main_line(moves, ply)),
        None => !game.has_variations(),
    };
    if is_done {
        return;
    }
    let (first, second) = game.subject.map_or((Side::Red, Some(Side::Black)), |side| (side, None));
    game.walk(Moment::at_start(game.start), Moment::play, |moment, place| {
        let holds = |side| {
            let holds_at =
                |moment: &Moment| theme.holds(moment, side, &place.next_moves(Theme::LOOK_AHEAD));
            holds_at(moment) && place.lasts(moment, lasting, holds_at)
        };
        (holds(first) || second.is_some_and(holds)) && found(place.point(Symmetry::default()))
    });
}

fn each_eval(test: &EvalFilter, game: &SearchedGame<'_>, found: OnMatch<'_>) {
    let (viewer, mut places) = (game.subject.unwrap_or(Side::Red), Vec::new());
    // The state is the number of the last move among the steps, if that is in a variation.
    let mut cursor = Cursor::new(None, game.tree.variation_plies() > 0);
    for (number, step) in (0..).zip(game.tree.steps()) {
        let is_side_move = cursor.depth() > 0;
        cursor.follow_with(step, |own, _| *own = is_side_move.then_some(number));
        let mover_of = |ply: u32| if ply % 2 == 1 { game.start.turn } else { !game.start.turn };
        if let (Step::Comment(text), 0) = (step, cursor.ply()) {
            let profile = crate::record::commands::profile(text);
            let held = profile
                .filter(|(ply, figures)| *ply > 0 && test.holds(figures, viewer, mover_of(*ply)));
            places.extend(held.map(|(ply, _)| (ply, None)));
        }
        if let Step::Comment(text) = step
            && cursor.ply() > 0
            && (game.has_variations() || !is_side_move)
        {
            let mover = mover_of(cursor.ply());
            if test.holds(&Annotation::read(text, game.start.game, mover).figures, viewer, mover) {
                places.push((cursor.ply(), *cursor.now()));
            }
        }
    }
    if !places.is_empty() {
        game.walk(
            (),
            |(), _| (),
            |(), place| {
                places.contains(&(place.ply, place.step)) && found(place.point(Symmetry::default()))
            },
        );
    }
}

/// The moves are rarer than the positions, so their places are found first, and each condition
/// then keeps those at which it holds.
fn each_then(
    conditions: &[Matcher],
    moves: &[Oriented<Vec<MovePattern>>],
    within: u32,
    game: &SearchedGame<'_>,
    found: OnMatch<'_>,
) {
    let (length, mut places) = (moves[0].1.len() as u32, Vec::new());
    sequence::each(moves, game, &mut |end| {
        places.extend(game.places_before(end).skip(length as usize).take(within as usize + 1));
        false
    });
    // With no condition, the place is the one in which the first move is played.
    places.truncate(if conditions.is_empty() { 1 } else { usize::MAX });
    for condition in conditions {
        let (mut kept, is_oriented) = (Vec::new(), condition.is_oriented());
        if places.is_empty() {
            return;
        }
        condition.each(game, &mut |point| {
            let is_same = |place: &&MatchPoint| {
                (place.ply, place.step) == (point.ply, point.step)
                    && (place.symmetry == point.symmetry || !is_oriented)
            };
            let with_distance = |place: &MatchPoint| MatchPoint {
                distance: place.distance.max(point.distance),
                ..*place
            };
            kept.extend(places.iter().filter(is_same).map(with_distance));
            false
        });
        kept.dedup_by_key(|place| (place.ply, place.step, place.symmetry));
        places = kept;
    }
    places.into_iter().any(found);
}
