//! Goes through every position of a game: the main line's, and then those of its variations.

use std::borrow::Cow;

use crate::record::theme::Ending;
use crate::record::{Cursor, Step, Tree};
use crate::rules::{Move, Replay, Setup, Side, Symmetry};

/// Where a condition holds.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::query) struct MatchPoint {
    pub ply: u32,
    /// In a variation, the number of the step that leads there.
    pub step: Option<u32>,
    pub next: Option<Move>,
    pub symmetry: Symmetry,
    /// For a near position, how many pieces differ.
    pub distance: u8,
}

/// Takes a place that matches, and says whether that is enough.
pub(super) type OnMatch<'a> = &'a mut dyn FnMut(MatchPoint) -> bool;

impl MatchPoint {
    pub fn in_main_line(moves: &[Move], ply: usize) -> MatchPoint {
        MatchPoint { ply: ply as u32, next: moves.get(ply).copied(), ..MatchPoint::default() }
    }

    /// This place, for a game in which another condition held at an earlier one. How near the game
    /// came to a position is then still known.
    pub fn after(self, earlier: &MatchPoint) -> MatchPoint {
        MatchPoint { distance: self.distance.max(earlier.distance), ..self }
    }
}

/// A game, and how it is to be searched.
pub(in crate::query) struct SearchedGame<'a> {
    pub start: &'a Setup,
    pub tree: &'a Tree,
    pub in_variations: bool,
    /// The side of the one player whom the filters name.
    pub subject: Option<Side>,
}

/// One position on the way through a game.
pub(super) struct VisitedPly<'a> {
    pub ply: u32,
    pub step: Option<u32>,
    /// What comes after it: the moves of the main line, or else the steps of the tree.
    moves: &'a [Move],
    steps: &'a [Step<'a>],
}

impl VisitedPly<'_> {
    /// The next moves of its line, passing over any variations.
    pub fn next_moves(&self, most: usize) -> Cow<'_, [Move]> {
        if self.steps.is_empty() {
            return self.moves[..most.min(self.moves.len())].into();
        }
        let mut depth = 0u32;
        let in_line = self.steps.iter().map_while(move |&step| {
            match step {
                Step::Move(played) if depth == 0 => return Some(Some(played)),
                Step::Open => depth += 1,
                Step::Close => depth = depth.checked_sub(1)?,
                _ => (),
            }
            Some(None)
        });
        in_line.flatten().take(most).collect()
    }

    #[inline(never)]
    pub fn point(&self, symmetry: Symmetry) -> MatchPoint {
        let next = self.next_moves(1).first().copied();
        MatchPoint { ply: self.ply, step: self.step, next, symmetry, distance: 0 }
    }

    /// Whether something goes on holding for so many more plies, or to the end of the line.
    #[inline(always)]
    pub fn lasts<S: Replay>(&self, state: &S, plies: usize, holds: impl Fn(&S) -> bool) -> bool {
        #[inline(never)]
        fn holds_after_each<S: Replay>(
            mut state: S,
            moves: &[Move],
            holds: impl Fn(&S) -> bool,
        ) -> bool {
            moves.iter().all(|&played| {
                state.play(played);
                holds(&state)
            })
        }
        plies == 0 || holds_after_each(state.clone(), &self.next_moves(plies), holds)
    }
}

impl SearchedGame<'_> {
    /// Whether it has variations that are to be searched.
    pub fn has_variations(&self) -> bool {
        self.in_variations && self.tree.variation_plies() > 0
    }

    /// The side that must have moved last, for a bit of an [`Ending`].
    pub(super) fn side_for(&self, bit: u32) -> Option<Side> {
        Ending::side_for(bit, self.subject)
    }

    /// Calls `visit` with the state at each place, until that returns true.
    #[inline(always)]
    pub(super) fn walk<S: Clone>(
        &self,
        start: S,
        play: impl Fn(&mut S, Move),
        mut visit: impl FnMut(&S, &VisitedPly<'_>) -> bool,
    ) {
        let spare = self.has_variations().then(|| start.clone());
        let (mut state, mut moves) = (start, self.tree.main_line());
        for ply in 0.. {
            if visit(&state, &VisitedPly { ply, step: None, moves, steps: &[] }) {
                return;
            }
            let Some(&next) = moves.split_off_first() else { break };
            play(&mut state, next);
        }

        let Some(start) = spare else { return };
        let (mut cursor, steps) = (Cursor::new(start, true), Vec::from_iter(self.tree.steps()));
        for (number, &step) in steps.iter().enumerate() {
            cursor.follow_with(step, &play);
            let (ply, steps) = (cursor.ply(), &steps[number + 1..]);
            if let (Step::Move(_), 1..) = (step, cursor.depth())
                && visit(
                    cursor.now(),
                    &VisitedPly { ply, step: Some(number as u32), moves: &[], steps },
                )
            {
                return;
            }
        }
    }

    /// A place, and then each one before it on the way back to the start.
    pub(super) fn places_before(&self, end: MatchPoint) -> impl Iterator<Item = MatchPoint> {
        // The moves of variations on the way there, each with its number among the steps.
        let mut side_moves = Cursor::new(Vec::new(), true);
        for (number, step) in
            (0..).zip(self.tree.steps().take(end.step.map_or(0, |step| step as usize + 1)))
        {
            let is_side_move = side_moves.depth() > 0;
            side_moves.follow_with(step, |way, played| {
                way.extend(is_side_move.then_some((number, played)))
            });
        }
        let (way, main_line) = (side_moves.now().clone(), self.tree.main_line());
        let branch = end.ply as usize - way.len();
        (0..=end.ply as usize).rev().map(move |ply| {
            let step = ply.checked_sub(branch + 1).map(|at| way[at].0);
            let side_move =
                ply.checked_sub(branch).and_then(|at| way.get(at)).map(|&(_, played)| played);
            let next = if ply == end.ply as usize {
                end.next
            } else {
                side_move.or(main_line.get(ply).copied())
            };
            MatchPoint { ply: ply as u32, step, next, ..end }
        })
    }
}
