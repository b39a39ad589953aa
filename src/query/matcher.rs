//! Finds the first place in one game at which a condition holds.

use crate::filters::{Forces, Placement};
use crate::notation::Description;
use crate::record::{Cursor, Step, Tree};
use crate::rules::{
    Board, CountedBoard, Fen, Game, Key, KeyedBoard, Material, Move, Position, Replay, Rules,
    Setup, Symmetry,
};

/// A condition in one orientation. Moves found under it are turned back by its symmetry.
#[derive(Clone, Debug)]
pub(super) struct Oriented<T>(pub Symmetry, pub T);

/// What must hold of one position.
#[derive(Clone, Debug, Default)]
pub(super) struct PositionTest {
    /// The fields that it lacks match anything.
    pub fen: Option<Fen>,
    pub pattern: Placement,
    pub forces: Option<Forces>,
}

/// A condition on a game's moves, in each orientation that is wanted.
#[derive(Clone, Debug)]
pub(super) enum Matcher {
    /// It must go on holding for this many more plies.
    Position(Vec<Oriented<PositionTest>>, usize),
    Line(Vec<Oriented<Vec<Move>>>),
    Sequence(Vec<Oriented<Vec<Description>>>),
    Mate,
}

/// Where a condition holds.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct MatchPoint {
    pub ply: u32,
    /// In a variation, the number of the step that leads there.
    pub step: Option<u32>,
    pub next: Option<Move>,
    pub symmetry: Symmetry,
}

impl PositionTest {
    pub fn turned(&self, game: Game, symmetry: Symmetry) -> PositionTest {
        let turn = |fen: &Fen| {
            let Setup { board, turn, rights, .. } = &fen.setup;
            let (turn, rights) = (symmetry.side(*turn), symmetry.rights(game, *rights));
            Fen {
                setup: Setup { turn, rights, ..Setup::new(game, symmetry.board(game, board)) },
                ..fen.clone()
            }
        };
        PositionTest {
            fen: self.fen.as_ref().map(turn),
            pattern: self.pattern.turned(game, symmetry),
            forces: self.forces.as_ref().map(|forces| forces.turned(symmetry)),
        }
    }

    #[inline(always)]
    fn fits_board(&self, board: &Board) -> bool {
        self.pattern.fits(board)
    }

    #[inline(always)]
    fn fits_counted(&self, board: &CountedBoard) -> bool {
        self.forces.as_ref().is_some_and(|forces| forces.fits(board.material()))
            && self.pattern.fits(board.board())
    }

    fn fits(&self, setup: &Setup) -> bool {
        let fits_fen = |fen: &Fen| {
            let (wanted, found) = (fen.setup.rights, setup.rights);
            fen.setup.board == setup.board
                && (!fen.has_turn || fen.setup.turn == setup.turn)
                && (!fen.has_castling || wanted.castling == found.castling)
                && (!fen.has_en_passant || wanted.en_passant == found.en_passant)
        };
        self.fen.as_ref().is_none_or(fits_fen)
            && self.pattern.fits(&setup.board)
            && self.forces.as_ref().is_none_or(|forces| forces.fits(Material::of(&setup.board)))
    }
}

#[inline(always)]
fn first_fit<T>(
    conditions: &[Oriented<T>],
    mut fits: impl FnMut(usize, &T) -> bool,
) -> Option<Symmetry> {
    for (at, Oriented(symmetry, condition)) in conditions.iter().enumerate() {
        if fits(at, condition) {
            return Some(*symmetry);
        }
    }
    None
}

impl Matcher {
    /// The keys under which the index holds every game that can be the first of a run to match.
    pub fn keys(&self, game: Game) -> Option<Vec<Key>> {
        match self {
            Matcher::Position(targets, 0) => {
                let keys =
                    targets.iter().map(|Oriented(_, target)| match (&target.fen, &target.forces) {
                        (Some(fen), _) => Some(vec![KeyedBoard::new(&fen.setup.board).key()]),
                        (None, Some(forces)) if target.pattern.is_empty() => forces.keys(game),
                        _ => None,
                    });
                keys.collect::<Option<Vec<_>>>().map(|keys| keys.concat())
            }
            Matcher::Line(lines) => {
                let mut board = KeyedBoard::new(&Setup::usual(game).board);
                lines[0].1.iter().for_each(|&played| board.play(played));
                Some(vec![board.key()])
            }
            // Whether these hold depends on moves that the games of a run do not share.
            Matcher::Position(..) | Matcher::Sequence(_) | Matcher::Mate => None,
        }
    }

    /// The main line is searched first, then whatever variations the tree was loaded with.
    pub fn find(&self, start: &Setup, tree: &Tree) -> Option<MatchPoint> {
        match self {
            Matcher::Position(targets, lasting) => find_position(targets, *lasting, start, tree),
            Matcher::Mate => {
                let mut position = start.position().ok()?;
                for &played in tree.main_line() {
                    position.play(played);
                }
                let is_mate = match position {
                    Position::Xiangqi(xiangqi) => xiangqi.has_lost(),
                    Position::Chess(chess) => chess.is_mate(),
                };
                is_mate.then(|| MatchPoint {
                    ply: tree.main_line().len() as u32,
                    ..MatchPoint::default()
                })
            }
            Matcher::Line(lines) => {
                let usual = Setup::usual(start.game);
                ((&start.board, start.turn, start.rights)
                    == (&usual.board, usual.turn, usual.rights))
                    .then_some(())?;
                // The ply, and a bit for each orientation that the moves so far have left.
                let follow = |(ply, left): &mut (usize, u8), played| {
                    for (at, line) in lines.iter().enumerate() {
                        *left |= u8::from(line.1.get(*ply) != Some(&played)) << at;
                    }
                    *ply += 1;
                };
                walk(tree, (0, 0), follow, |&(ply, left), _| {
                    first_fit(lines, |at, line| ply == line.len() && left >> at & 1 == 0)
                })
            }
            Matcher::Sequence(sequences) => {
                // The squares on which the moves land rule out most games, with no board.
                let may_hold = |Oriented(_, sequence): &Oriented<Vec<Description>>| {
                    let (first, mut runs) = (sequence[0], tree.main_line().windows(sequence.len()));
                    runs.any(|moves| {
                        first.may_fit(moves[0])
                            && sequence.iter().zip(moves).all(|(one, &played)| one.may_fit(played))
                    })
                };
                if tree.variation_plies() == 0 && !sequences.iter().any(may_hold) {
                    return None;
                }
                // For each orientation, bit n says that the last n + 1 moves begin the sequence.
                let follow = |(board, begun): &mut (Board, [u128; 2]), played| {
                    for (Oriented(_, sequence), begun) in sequences.iter().zip(begun) {
                        let mut going_on = std::mem::replace(
                            begun,
                            sequence[0].fits(start.game, board, played).into(),
                        ) << 1;
                        while going_on != 0 {
                            let at = going_on.trailing_zeros();
                            let fits = sequence
                                .get(at as usize)
                                .is_some_and(|next| next.fits(start.game, board, played));
                            *begun |= u128::from(fits) << at;
                            going_on &= going_on - 1;
                        }
                    }
                    board.play(played);
                };
                let is_complete = |(_, begun): &(Board, [u128; 2]), _: NextMoves<'_>| {
                    first_fit(sequences, |at, sequence| {
                        begun[at] != 0 && begun[at] >> (sequence.len() - 1) == 1
                    })
                };
                walk(tree, (start.board.clone(), [0; 2]), follow, is_complete)
            }
        }
    }
}

/// Gives the moves that come next in the line, as far as they are asked for.
type NextMoves<'a> = &'a dyn Fn(usize) -> Vec<Move>;

/// Follows only as much of the state as the targets look at.
fn find_position(
    targets: &[Oriented<PositionTest>],
    lasting: usize,
    start: &Setup,
    tree: &Tree,
) -> Option<MatchPoint> {
    match &targets[0].1 {
        PositionTest { fen: Some(_), .. } => {
            let Ok(position) = start.position() else {
                return first_fit(targets, |_, target| target.fits(start))
                    .map(|symmetry| MatchPoint { symmetry, ..MatchPoint::default() });
            };
            find_lasting(targets, lasting, position, tree, |target, position| {
                target.fen.as_ref().is_some_and(|fen| fen.setup.board == *position.board())
                    && target.fits(&position.setup())
            })
        }
        PositionTest { forces: Some(_), .. } => find_lasting(
            targets,
            lasting,
            CountedBoard::at_start(start),
            tree,
            PositionTest::fits_counted,
        ),
        _ => {
            let may_fit = |Oriented(_, target): &Oriented<PositionTest>| {
                target.pattern.may_fit_line(&start.board, tree.main_line())
            };
            (tree.variation_plies() > 0 || targets.iter().any(may_fit)).then_some(())?;
            find_lasting(targets, lasting, start.board.clone(), tree, PositionTest::fits_board)
        }
    }
}

#[inline(always)]
fn find_lasting<S: Replay>(
    targets: &[Oriented<PositionTest>],
    lasting: usize,
    start: S,
    tree: &Tree,
    fits: impl Fn(&PositionTest, &S) -> bool,
) -> Option<MatchPoint> {
    #[inline(never)]
    fn lasts<S: Replay>(state: &S, moves: Vec<Move>, fits: impl Fn(&S) -> bool) -> bool {
        let mut later = state.clone();
        moves.into_iter().all(|played| {
            later.play(played);
            fits(&later)
        })
    }
    walk(
        tree,
        start,
        #[inline(always)]
        |state, played| state.play(played),
        #[inline(always)]
        |state, following| {
            first_fit(
                targets,
                #[inline(always)]
                |_, target| {
                    fits(target, state)
                        && (lasting == 0
                            || lasts(state, following(lasting), |later| fits(target, later)))
                },
            )
        },
    )
}

#[inline(always)]
fn walk<S: Clone>(
    tree: &Tree,
    start: S,
    play: impl Fn(&mut S, Move),
    holds: impl Fn(&S, NextMoves<'_>) -> Option<Symmetry>,
) -> Option<MatchPoint> {
    let spare = (tree.variation_plies() > 0).then(|| start.clone());
    let (mut state, mut rest) = (start, tree.main_line());
    loop {
        if let Some(symmetry) = holds(&state, &|plies| rest[..plies.min(rest.len())].to_vec()) {
            let ply = (tree.main_line().len() - rest.len()) as u32;
            return Some(MatchPoint { ply, step: None, next: rest.first().copied(), symmetry });
        }
        let Some(&next) = rest.split_off_first() else { break };
        play(&mut state, next);
    }

    let mut cursor = Cursor::new(spare?, true);
    let steps: Vec<Step<'_>> = tree.steps().collect();
    for (number, &step) in steps.iter().enumerate() {
        cursor.follow_with(step, &play);
        let following = || rest_of_line(&steps[number + 1..]);
        if let (Step::Move(_), 1..) = (step, cursor.depth())
            && let Some(symmetry) = holds(cursor.now(), &|plies| following().take(plies).collect())
        {
            return Some(MatchPoint {
                ply: cursor.ply(),
                step: Some(number as u32),
                next: following().next(),
                symmetry,
            });
        }
    }
    None
}

/// The moves of the line in which some steps start, passing over its variations.
fn rest_of_line(steps: &[Step<'_>]) -> impl Iterator<Item = Move> {
    let mut depth = 0u32;
    let in_line = steps.iter().map_while(move |&step| {
        match step {
            Step::Move(played) if depth == 0 => return Some(Some(played)),
            Step::Open => depth += 1,
            Step::Close => depth = depth.checked_sub(1)?,
            _ => (),
        }
        Some(None)
    });
    in_line.flatten()
}
