//! The themes of xiangqi.

use super::{Finish, Moment};
use crate::rules::{Board, Game, Piece, Replay, Role, Rules, Side, Square};

const CENTRE_FILE: u8 = 4;

/// A point as a side's own half is described: how many files it is from the centre one, and how
/// many ranks from that side's back rank. The middle of the palace is `(0, 1)`.
fn place(side: Side, square: Square) -> (u8, u8) {
    (square.file().abs_diff(CENTRE_FILE), side.pick(square.rank(), 9 - square.rank()))
}

const PALACE_CENTRE: (u8, u8) = (0, 1);
/// The three points from which a horse attacks the palace.
const ELBOW: (u8, u8) = (2, 1);
const PALACE_CORNER: (u8, u8) = (1, 2);
const ANGLER: (u8, u8) = (2, 2);

/// The pieces between two points of one file or rank.
fn pieces_between(
    board: &Board,
    one: Square,
    other: Square,
) -> impl Iterator<Item = (Square, Piece)> {
    let is_between = move |at: Square| {
        let is_in_line = (at.file() == one.file() && at.file() == other.file())
            || (at.rank() == one.rank() && at.rank() == other.rank());
        is_in_line && one.min(other) < at && at < one.max(other)
    };
    board.pieces().filter(move |&(at, _)| is_between(at))
}

/// Whether the screen of a cannon that gives the mate passes a test.
fn has_screen(finish: &Finish, passes: impl Fn(Square, Piece) -> bool) -> bool {
    let screen_of = |cannon| pieces_between(finish.board(), cannon, finish.king).next();
    finish.checkers_of(Role::Cannon).filter_map(screen_of).any(|(at, piece)| passes(at, piece))
}

pub(super) fn is_cannon_behind_horse(finish: &Finish) -> bool {
    let king = finish.king;
    has_screen(finish, |at, piece| {
        piece == Role::Knight.of(finish.winner)
            && at.file().abs_diff(king.file()) + at.rank().abs_diff(king.rank()) == 2
    })
}

pub(super) fn is_double_cannons(finish: &Finish) -> bool {
    has_screen(finish, |_, piece| piece == Role::Cannon.of(finish.winner))
}

pub(super) fn is_smothered_palace(finish: &Finish) -> bool {
    has_screen(finish, |_, piece| piece == Role::Advisor.of(!finish.winner))
}

/// Whether a horse on such a point has given check in the final attack.
fn has_horse_check_from(finish: &Finish, point: (u8, u8)) -> bool {
    let gives_check = |moment: &Moment| {
        let is_horse = |at: &Square| moment.board()[*at].role() == Some(Role::Knight);
        moment
            .position
            .checkers()
            .into_iter()
            .filter(is_horse)
            .any(|at| place(!finish.winner, at) == point)
    };
    finish.position.is_check() && finish.attack.iter().any(gives_check)
}

pub(super) fn is_elbow_horse(finish: &Finish) -> bool {
    has_horse_check_from(finish, ELBOW)
}

pub(super) fn is_palace_corner_horse(finish: &Finish) -> bool {
    has_horse_check_from(finish, PALACE_CORNER)
}

fn chariots_and_pawns_that_mate(finish: &Finish) -> impl Iterator<Item = Square> {
    finish.checkers_of(Role::Rook).chain(finish.checkers_of(Role::Pawn))
}

pub(super) fn is_angler_horse(finish: &Finish) -> bool {
    finish.winners(Role::Knight).any(|at| place(!finish.winner, at) == ANGLER && finish.needs(at))
}

/// Whether a cannon on the centre file has just two pieces between it and the king, and so pins both.
fn has_centre_cannon(board: &Board, attacker: Side) -> bool {
    let on_file =
        (0..10).map(|rank| board[Square::new(CENTRE_FILE, attacker.pick(9 - rank, rank))]);
    let from_king = on_file
        .filter(|&piece| piece != Piece::NONE)
        .skip_while(|&piece| piece != Role::King.of(!attacker));
    from_king.skip(3).take(1).eq([Role::Cannon.of(attacker)])
}

pub(super) fn is_iron_bolt(finish: &Finish) -> bool {
    place(!finish.winner, finish.king) == (0, 0)
        && has_centre_cannon(finish.board(), finish.winner)
        && chariots_and_pawns_that_mate(finish).any(|at| place(!finish.winner, at) == (1, 0))
}

pub(super) fn is_facing_kings(finish: &Finish) -> bool {
    finish.winners(Role::King).any(|king| finish.needs(king)) && !is_iron_bolt(finish)
}

pub(super) fn is_double_chariots(finish: &Finish) -> bool {
    finish.checkers_of(Role::Rook).any(|mating| {
        finish.winners(Role::Rook).any(|other| other != mating && finish.needs(other))
    })
}

pub(super) fn is_heaven_and_earth(finish: &Finish) -> bool {
    let is_set_up = |moment: &Moment| {
        let (board, cannon) = (moment.board(), Role::Cannon.of(finish.winner));
        let mut back_rank =
            (0..Game::Xiangqi.files()).map(|file| Square::new(file, finish.winner.pick(9, 0)));
        has_centre_cannon(board, finish.winner) && back_rank.any(|at| board[at] == cannon)
    };
    finish.position.is_check() && finish.attack.iter().any(is_set_up)
}

pub(super) fn is_throat_cutting(finish: &Finish) -> bool {
    let takes_centre_advisor = |moment: &Moment| {
        (moment.moved().role(), moment.taken()) == (Some(Role::Rook), Some(Role::Advisor))
            && place(!finish.winner, moment.played.to()) == PALACE_CENTRE
            && moment.board().pieces().any(|(_, piece)| piece == Role::Advisor.of(!finish.winner))
    };
    finish.position.is_check() && finish.attack.iter().any(takes_centre_advisor)
}

#[inline]
pub(super) fn has_open_cannon(moment: &Moment, side: Side) -> bool {
    let mut from_back_rank =
        (0..10).map(|rank| moment.board()[Square::new(CENTRE_FILE, side.pick(9 - rank, rank))]);
    from_back_rank.next() == Some(Role::King.of(!side))
        && from_back_rank.find(|&piece| piece != Piece::NONE) == Some(Role::Cannon.of(side))
}

#[inline]
pub(super) fn has_central_horse(moment: &Moment, side: Side) -> bool {
    moment.board()[Square::new(CENTRE_FILE, side.pick(1, 8))] == Role::Knight.of(side)
}
