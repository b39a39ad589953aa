//! Finds moves that follow each other: from the start of a game, or anywhere in it.

use super::Oriented;
use super::walk::{OnMatch, SearchedGame};
use crate::filters::MovePattern;
use crate::rules::{Board, Move, Replay, Setup, Side};

/// Each place is the one after the line's last move.
pub(super) fn each_line(
    lines: &[Oriented<Vec<Move>>],
    game: &SearchedGame<'_>,
    found: OnMatch<'_>,
) {
    let (start, usual) = (game.start, Setup::usual(game.start.game));
    if (&start.board, start.turn, start.rights) != (&usual.board, usual.turn, usual.rights) {
        return;
    }
    // The state is the ply, and a bit for each orientation that the moves so far have left.
    let follow = |(ply, left): &mut (usize, u8), played| {
        for (at, line) in lines.iter().enumerate() {
            *left |= u8::from(line.1.get(*ply) != Some(&played)) << at;
        }
        *ply += 1;
    };
    game.walk((0, 0), follow, |&(ply, left), place| {
        let mut whole = lines
            .iter()
            .enumerate()
            .filter(|&(at, line)| ply == line.1.len() && left >> at & 1 == 0);
        whole.any(|(_, line)| found(place.point(line.0)))
    });
}

#[derive(Clone)]
struct SequenceState {
    board: Board,
    turn: Side,
    /// For each orientation, bit n says that the last n + 1 moves begin the sequence.
    begun: [u128; 4],
}

/// Each place is the one after the sequence's last move.
pub(super) fn each(
    sequences: &[Oriented<Vec<MovePattern>>],
    game: &SearchedGame<'_>,
    found: OnMatch<'_>,
) {
    // The squares of the moves rule out most games, with no board.
    let may_hold = |Oriented(_, sequence): &Oriented<Vec<MovePattern>>| {
        let (first, mut runs) = (&sequence[0], game.tree.main_line().windows(sequence.len()));
        runs.any(|moves| {
            first.may_fit(moves[0])
                && sequence.iter().zip(moves).all(|(one, &played)| one.may_fit(played))
        })
    };
    if !game.has_variations() && !sequences.iter().any(may_hold) {
        return;
    }
    let follow = |SequenceState { board, turn, begun }: &mut SequenceState, played| {
        for (Oriented(_, sequence), begun) in sequences.iter().zip(begun) {
            let mut due = std::mem::take(begun) << 1 | 1;
            while due != 0 {
                let at = due.trailing_zeros();
                let fits =
                    sequence.get(at as usize).is_some_and(|next| next.fits(board, *turn, played));
                *begun |= u128::from(fits) << at;
                due &= due - 1;
            }
        }
        board.play(played);
        *turn = !*turn;
    };
    let start =
        SequenceState { board: game.start.board.clone(), turn: game.start.turn, begun: [0; 4] };
    game.walk(start, follow, |progress, place| {
        let mut whole = sequences
            .iter()
            .zip(progress.begun)
            .filter(|(one, begun)| *begun != 0 && begun >> (one.1.len() - 1) == 1);
        whole.any(|(sequence, _)| found(place.point(sequence.0)))
    });
}
