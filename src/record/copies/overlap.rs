//! How the main lines of two records meet.

use std::cmp::Reverse;

use crate::record::line::MIRROR;
use crate::rules::{Board, Game, Move, Replay, Setup, Symmetry};

/// An excerpt goes on as the whole game does for at least this many plies.
pub(crate) const EXCERPT_PLIES: usize = 12;

/// Longer lines are not searched for slips, which takes time as the square of their length.
const MAX_MISCOPIED_PLIES: usize = 2_000;

/// A start, and the main line from there.
pub(crate) type MainLine<'a> = (&'a Setup, &'a [Move]);

/// A way in which two lines may be one game's. In xiangqi either may be the other's mirror image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Overlap {
    /// They are equal, or one is the beginning of the other.
    Prefix,
    /// They have the same start, and nine in ten moves of the longer in the same order.
    Miscopy,
    /// One starts from a set-up that the other reaches, and goes on as it does.
    Excerpt,
}

impl Overlap {
    /// How two lines meet, and how the second must be turned to agree with the first.
    pub fn of(one: MainLine<'_>, other: MainLine<'_>) -> Option<(Overlap, Symmetry)> {
        let game = one.0.game;
        if game != other.0.game {
            return None;
        }
        let plain = Overlap::unturned(one, other).map(|overlap| (overlap, Symmetry::default()));
        if game != Game::Xiangqi || matches!(plain, Some((Overlap::Prefix, _))) {
            return plain;
        }
        let (start, moves) = turned(other, MIRROR);
        plain.or_else(|| Some((Overlap::unturned(one, (&start, &moves))?, MIRROR)))
    }

    fn unturned(one: MainLine<'_>, other: MainLine<'_>) -> Option<Overlap> {
        if !has_same_start(one, other) {
            let ply = excerpt_ply(one, other).or_else(|| excerpt_ply(other, one));
            return ply.map(|_| Overlap::Excerpt);
        }
        let (shorter, longer) = (one.1.len().min(other.1.len()), one.1.len().max(other.1.len()));
        if one.1[..shorter] == other.1[..shorter] {
            return Some(Overlap::Prefix);
        }
        share_in_order(one.1, other.1, miscopy_plies(longer)).then_some(Overlap::Miscopy)
    }
}

/// How many moves a miscopy must share with a line of this length.
pub(crate) fn miscopy_plies(longer: usize) -> usize {
    (longer * 9).div_ceil(10)
}

pub(crate) fn has_same_start(one: MainLine<'_>, other: MainLine<'_>) -> bool {
    (one.0.game, &one.0.board, one.0.turn) == (other.0.game, &other.0.board, other.0.turn)
}

pub(crate) fn turned((start, moves): MainLine<'_>, symmetry: Symmetry) -> (Setup, Vec<Move>) {
    let board = symmetry.board(start.game, &start.board);
    (
        Setup { board, ..start.clone() },
        moves.iter().map(|&played| symmetry.moved(start.game, played)).collect(),
    )
}

/// The ply at which a line reaches the start of another, and how that one must be turned. It serves
/// to merge two records, of which a user may have said that they are copies whatever their moves.
pub(crate) fn meeting_point(whole: MainLine<'_>, part: MainLine<'_>) -> Option<(usize, Symmetry)> {
    let meet = |symmetry: Symmetry| {
        let ((start, moves), mut board) = (turned(part, symmetry), whole.0.board.clone());
        let reaches_start = |&played: &Move| {
            board.play(played);
            board == start.board && board[played.to()].side() != start.turn
        };
        let ply = match has_same_start(whole, (&start, &moves)) {
            true => 0,
            false => excerpt_ply(whole, (&start, &moves))
                .or_else(|| Some(whole.1.iter().position(reaches_start)? + 1))?,
        };
        let alike = whole.1[ply..].iter().zip(&moves).filter(|(own, theirs)| own == theirs).count();
        Some((Reverse(alike), ply, symmetry))
    };
    let points =
        MIRROR.combinations(whole.0.game).filter(|_| whole.0.game == part.0.game).filter_map(meet);
    points.min_by_key(|&(alike, ..)| alike).map(|(_, ply, symmetry)| (ply, symmetry))
}

/// The ply of a whole game at which an excerpt of it starts.
fn excerpt_ply(whole: MainLine<'_>, excerpt: MainLine<'_>) -> Option<usize> {
    let opening = excerpt.1.get(..EXCERPT_PLIES).filter(|_| !excerpt.0.is_usual())?;
    let (mut board, mut played): (Board, usize) = (whole.0.board.clone(), 0);
    let places = whole.1.windows(EXCERPT_PLIES).enumerate().filter(|(_, moves)| *moves == opening);
    places.map(|(ply, _)| ply).find(|&ply| {
        whole.1[std::mem::replace(&mut played, ply)..ply].iter().for_each(|&next| board.play(next));
        board == excerpt.0.board
    })
}

/// Whether two lines have a common subsequence of so many moves.
pub(crate) fn share_in_order(one: &[Move], other: &[Move], wanted: usize) -> bool {
    if one.len().min(other.len()) < wanted || one.len().max(other.len()) > MAX_MISCOPIED_PLIES {
        return false;
    }
    // Myers's algorithm. After each move that is left out of either line, `reached` has, for each
    // difference between the two lines' places, how far into `one` the lines can be followed.
    let most_left_out = one.len() + other.len() - 2 * wanted;
    let middle = most_left_out + 1;
    let mut reached = vec![0; 2 * middle + 1];
    for left_out in 0..=most_left_out {
        for at in (middle - left_out..=middle + left_out).step_by(2) {
            let skips_other = at == middle - left_out
                || at != middle + left_out && reached[at - 1] < reached[at + 1];
            let mut place = if skips_other { reached[at + 1] } else { reached[at - 1] + 1 };
            while place < one.len() && other.get(place + middle - at) == Some(&one[place]) {
                place += 1;
            }
            if place >= one.len() && place + middle - at >= other.len() {
                return true;
            }
            reached[at] = place;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::share_in_order;
    use crate::rules::Move;

    #[test]
    fn the_common_subsequence_is_that_of_the_plain_table() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2_000 {
            let [one, other] = [(); 2].map(|()| {
                Vec::from_iter((0..rng.usize(..12)).map(|_| Move::from_bits(rng.u16(..3))))
            });
            let mut row = vec![0; other.len() + 1];
            for played in &one {
                let above = row.clone();
                for (at, theirs) in other.iter().enumerate() {
                    row[at + 1] =
                        row[at].max(above[at + 1]).max(above[at] + usize::from(played == theirs));
                }
            }
            let longest = row[other.len()];
            assert!(
                share_in_order(&one, &other, longest) && !share_in_order(&one, &other, longest + 1)
            );
        }
    }
}
