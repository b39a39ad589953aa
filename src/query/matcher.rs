//! Finds the first place in one game at which a condition holds.

use super::pieces::Forces;
use crate::notation::Description;
use crate::record::{Cursor, Step, Tree};
use crate::rules::{
    Board, Fen, Game, Key, KeyedBoard, Material, Move, Piece, Position, Replay, Rules, Setup,
    Square, Symmetry,
};

/// A condition in one orientation. Moves found under it are turned back by its symmetry.
#[derive(Clone, Debug)]
pub(super) struct Oriented<T>(pub Symmetry, pub T);

/// What must hold of one position.
#[derive(Clone, Debug, Default)]
pub(super) struct Target {
    /// The fields that it lacks match anything.
    pub fen: Option<Fen>,
    pub pattern: Vec<(Square, Piece)>,
    pub forces: Option<Forces>,
}

/// A condition on a game's moves, in each orientation that is wanted.
#[derive(Clone, Debug)]
pub(super) enum Matcher {
    Position(Vec<Oriented<Target>>),
    Line(Vec<Oriented<Vec<Move>>>),
    Sequence(Vec<Oriented<Vec<Description>>>),
}

/// Where a condition holds.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    pub ply: u32,
    /// In a variation, the number of the step that leads there.
    pub step: Option<u32>,
    pub next: Option<Move>,
    pub symmetry: Symmetry,
}

impl Target {
    pub fn turned(&self, game: Game, symmetry: Symmetry) -> Target {
        let turn = |fen: &Fen| {
            let Setup { board, turn, rights, .. } = &fen.setup;
            let (turn, rights) = (symmetry.side(*turn), symmetry.rights(game, *rights));
            Fen {
                setup: Setup { turn, rights, ..Setup::new(game, symmetry.board(game, board)) },
                ..fen.clone()
            }
        };
        Target {
            fen: self.fen.as_ref().map(turn),
            pattern: self.pattern.iter().map(|&placed| symmetry.placed(game, placed)).collect(),
            forces: self.forces.as_ref().map(|forces| forces.turned(symmetry)),
        }
    }

    #[inline(always)]
    fn fits_pattern(&self, board: &Board) -> bool {
        self.pattern.iter().all(|&(square, piece)| board[square] == piece)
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
            && self.fits_pattern(&setup.board)
            && self.forces.as_ref().is_none_or(|forces| forces.fits(Material::of(&setup.board)))
    }
}

#[inline(always)]
fn first_fit<T>(
    conditions: &[Oriented<T>],
    mut fits: impl FnMut(usize, &T) -> bool,
) -> Option<Symmetry> {
    conditions
        .iter()
        .enumerate()
        .find(|(at, condition)| fits(*at, &condition.1))
        .map(|(_, condition)| condition.0)
}

impl Matcher {
    /// The keys under which the index holds every game that can be the first of a run to match.
    pub fn keys(&self, game: Game) -> Option<Vec<Key>> {
        match self {
            Matcher::Position(targets) => {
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
            Matcher::Sequence(_) => None,
        }
    }

    /// The main line is searched first, then whatever variations the tree was loaded with.
    pub fn find(&self, start: &Setup, tree: &Tree) -> Option<Place> {
        match self {
            Matcher::Position(targets) => find_position(targets, start, tree),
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
                walk(tree, (0, 0), follow, |&(ply, left)| {
                    first_fit(lines, |at, line| ply == line.len() && left >> at & 1 == 0)
                })
            }
            Matcher::Sequence(sequences) => {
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
                let is_complete = |(_, begun): &(Board, [u128; 2])| {
                    first_fit(sequences, |at, sequence| {
                        begun[at] != 0 && begun[at] >> (sequence.len() - 1) == 1
                    })
                };
                walk(tree, (start.board.clone(), [0; 2]), follow, is_complete)
            }
        }
    }
}

/// Follows only as much of the state as the targets look at.
fn find_position(targets: &[Oriented<Target>], start: &Setup, tree: &Tree) -> Option<Place> {
    match &targets[0].1 {
        Target { fen: Some(_), .. } => {
            let Ok(position) = start.position() else {
                return first_fit(targets, |_, target| target.fits(start))
                    .map(|symmetry| Place { symmetry, ..Place::default() });
            };
            walk(tree, position, Position::play, |position| {
                let has_board = |target: &Target| {
                    target.fen.as_ref().is_some_and(|fen| fen.setup.board == *position.board())
                };
                first_fit(targets, |_, target| has_board(target) && target.fits(&position.setup()))
            })
        }
        Target { forces: Some(_), .. } => {
            walk(tree, KeyedBoard::at_start(start), KeyedBoard::play, |board| {
                let has_forces = |target: &Target| {
                    target.forces.as_ref().is_some_and(|forces| forces.fits(board.material()))
                };
                first_fit(targets, |_, target| {
                    has_forces(target) && target.fits_pattern(board.board())
                })
            })
        }
        _ => walk(tree, start.board.clone(), Board::play, |board| {
            first_fit(targets, |_, target| target.fits_pattern(board))
        }),
    }
}

#[inline(always)]
fn walk<S: Clone>(
    tree: &Tree,
    start: S,
    play: impl Fn(&mut S, Move),
    holds: impl Fn(&S) -> Option<Symmetry>,
) -> Option<Place> {
    let spare = (tree.variation_plies() > 0).then(|| start.clone());
    let mut state = start;
    for (ply, next) in (0..).zip(tree.main_line().iter().copied()) {
        if let Some(symmetry) = holds(&state) {
            return Some(Place { ply, step: None, next: Some(next), symmetry });
        }
        play(&mut state, next);
    }
    if let Some(symmetry) = holds(&state) {
        return Some(Place {
            ply: tree.main_line().len() as u32,
            step: None,
            next: None,
            symmetry,
        });
    }

    let mut cursor = Cursor::new(spare?, true);
    let mut steps = (0..).zip(tree.steps());
    while let Some((number, step)) = steps.next() {
        cursor.follow_with(step, &play);
        if let (Step::Move(_), 1..) = (step, cursor.depth())
            && let Some(symmetry) = holds(cursor.now())
        {
            return Some(Place {
                ply: cursor.ply(),
                step: Some(number),
                next: next_in_line(steps.map(|step| step.1)),
                symmetry,
            });
        }
    }
    None
}

fn next_in_line<'a>(steps: impl Iterator<Item = Step<'a>>) -> Option<Move> {
    let mut depth = 0u32;
    for step in steps {
        match step {
            Step::Move(played) if depth == 0 => return Some(played),
            Step::Open => depth += 1,
            Step::Close => depth = depth.checked_sub(1)?,
            _ => (),
        }
    }
    None
}
