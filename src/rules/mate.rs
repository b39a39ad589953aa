//! Proves that a move forces mate.

use super::{Game, Move, Rules};

/// Up to this many moves, every move of the attacker is tried.
const MAX_FULL_MATE: u32 = 3;
/// In xiangqi, up to this many are tried with checks alone, as in 连将杀.
const MAX_CHECKING_MATE: u32 = 5;

/// The longest mate that [`forces_mate`] is asked to prove.
pub(crate) fn longest_mate(game: Game) -> u32 {
    if game == Game::Xiangqi { MAX_CHECKING_MATE } else { MAX_FULL_MATE }
}

/// Whether a legal move mates in so many moves or fewer against every defence, itself being the first.
pub(crate) fn forces_mate(position: &impl Rules, played: Move, moves: u32) -> bool {
    let (after, checks_only) = (position.after(played), moves > MAX_FULL_MATE);
    (after.is_check() || !checks_only) && is_lost(&after, moves - 1, checks_only)
}

/// Whether the side to move has lost, or will have after the attacker has had so many more moves.
fn is_lost(position: &impl Rules, moves: u32, checks_only: bool) -> bool {
    if moves == 0 || !position.can_move() {
        return position.has_lost();
    }
    !position.any_move(|defence| !can_mate(&position.after(defence), moves, checks_only))
}

fn can_mate(position: &impl Rules, moves: u32, checks_only: bool) -> bool {
    let mates = |is_check: bool| {
        position.any_move(|attack| {
            let after = position.after(attack);
            after.is_check() == is_check && is_lost(&after, moves - 1, checks_only)
        })
    };
    // Checks leave few defences, so they are tried first. In chess the last move must be one.
    mates(true) || !checks_only && (moves > 1 || position.game() == Game::Xiangqi) && mates(false)
}
