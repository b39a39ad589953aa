//! Finds a position, one near it, a pattern or some material.

use super::Oriented;
use super::walk::{MatchPoint, OnMatch, SearchedGame};
use crate::filters::{Forces, Placement};
use crate::rules::{
    Board, CountedBoard, Fen, Game, Key, KeyedBoard, Material, Move, Replay, Rules, Setup, Symmetry,
};

/// What must hold of one position.
#[derive(Clone, Debug, Default)]
pub(in crate::query) struct PositionTest {
    /// The fields that it lacks match anything.
    pub fen: Option<Fen>,
    /// A board, and how many pieces may differ from it.
    pub near: Option<(Board, u8)>,
    pub pattern: Placement,
    pub forces: Option<Forces>,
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
            near: self.near.as_ref().map(|(board, most)| (symmetry.board(game, board), *most)),
            pattern: self.pattern.turned(game, symmetry),
            forces: self.forces.as_ref().map(|forces| forces.turned(symmetry)),
        }
    }

    /// The part of it that the index can look up, if there is one.
    pub fn indexed_part(&self) -> Option<PositionTest> {
        let forces = self.forces.as_ref().map(Forces::without_pawn_heights);
        (self.fen.is_some() || forces.is_some()).then(|| PositionTest {
            fen: self.fen.clone(),
            forces,
            ..PositionTest::default()
        })
    }

    /// The keys under which the index has it, unless it may begin to hold at a ply that has no posting.
    pub(super) fn keys(&self, game: Game) -> Option<Vec<Key>> {
        match (&self.fen, &self.forces) {
            (Some(fen), _) => Some(vec![KeyedBoard::new(&fen.setup.board).key()]),
            (None, Some(forces))
                if self.pattern.is_empty() && self.near.is_none() && !forces.has_pawn_heights() =>
            {
                forces.keys(game)
            }
            _ => None,
        }
    }

    #[inline(always)]
    fn distance(&self, board: &Board) -> u8 {
        self.near.as_ref().map_or(0, |(wanted, _)| wanted.distance(board))
    }

    #[inline(always)]
    fn fits_board(&self, board: &Board) -> bool {
        self.pattern.fits(board)
            && self.near.as_ref().is_none_or(|(wanted, most)| wanted.distance(board) <= *most)
    }

    #[inline(always)]
    fn fits_material(&self, board: &Board, material: Material) -> bool {
        self.forces
            .as_ref()
            .is_none_or(|forces| forces.fits(material) && forces.fits_pawn_heights(board))
            && self.fits_board(board)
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
            && self.fits_material(&setup.board, Material::of(&setup.board))
    }

    /// False if it fits no position of a line. This is much quicker than to try each.
    fn may_fit_line(&self, start: &Board, mut moves: &[Move]) -> bool {
        let Some((wanted, most)) = &self.near else {
            return self.pattern.may_fit_line(start, moves);
        };
        let mut board = start.clone();
        // A ply brings a board at most two pieces nearer, so the next few need no look.
        while let Some(excess @ 1..) = wanted.distance(&board).checked_sub(*most) {
            let Some(skipped) = moves.split_off(..usize::from(excess.div_ceil(2))) else {
                return false;
            };
            skipped.iter().for_each(|&played| board.play(played));
        }
        true
    }
}

/// Follows only as much of the state as the targets look at.
pub(super) fn each(
    targets: &[Oriented<PositionTest>],
    lasting: usize,
    game: &SearchedGame<'_>,
    found: OnMatch<'_>,
) {
    let start = game.start;
    match &targets[0].1 {
        PositionTest { fen: Some(_), .. } => match start.position() {
            Ok(position) => {
                each_lasting(targets, lasting, position, game, found, |target, position| {
                    target.fen.as_ref().is_some_and(|fen| fen.setup.board == *position.board())
                        && target.fits(&position.setup())
                })
            }
            // An impossible set-up has no moves.
            Err(_) => {
                each_lasting(targets, lasting, start.board.clone(), game, found, |target, _| {
                    target.fits(start)
                })
            }
        },
        PositionTest { forces: Some(_), .. } => {
            each_lasting(
                targets,
                lasting,
                CountedBoard::at_start(start),
                game,
                found,
                |target, counted| target.fits_material(counted.board(), counted.material()),
            );
        }
        _ => {
            let may_fit = |Oriented(_, target): &Oriented<PositionTest>| {
                target.may_fit_line(&start.board, game.tree.main_line())
            };
            if game.has_variations() || targets.iter().any(may_fit) {
                each_lasting(
                    targets,
                    lasting,
                    start.board.clone(),
                    game,
                    found,
                    PositionTest::fits_board,
                );
            }
        }
    }
}

#[inline(always)]
fn each_lasting<S: Replay>(
    targets: &[Oriented<PositionTest>],
    lasting: usize,
    start: S,
    game: &SearchedGame<'_>,
    found: OnMatch<'_>,
    fits: impl Fn(&PositionTest, &S) -> bool,
) {
    game.walk(
        start,
        S::play,
        #[inline(always)]
        |state, place| {
            for Oriented(symmetry, target) in targets {
                if fits(target, state)
                    && place.lasts(state, lasting, |later| fits(target, later))
                    && found(MatchPoint {
                        distance: target.distance(state.board()),
                        ..place.point(*symmetry)
                    })
                {
                    return true;
                }
            }
            false
        },
    );
}
