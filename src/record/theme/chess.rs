//! The themes of chess.

use shakmaty::{Bitboard, File, Rank};

use super::{Finish, Moment, Theme};
use crate::rules::{Board, Game, Move, Piece, Position, Replay, Role, Side, Square};

/// The squares of one kind of piece, with the board turned so that `viewer` plays up it as White does.
#[inline(always)]
fn seen_by(viewer: Side, moment: &Moment, piece: Piece) -> Bitboard {
    let Position::Chess(chess) = &moment.position else { return Bitboard::EMPTY };
    viewer.pick(chess.squares(piece), chess.squares(piece).flip_vertical())
}

/// A side's pawns and the other side's, as it sees them.
#[inline(always)]
fn pawns(moment: &Moment, side: Side) -> (Bitboard, Bitboard) {
    (seen_by(side, moment, Role::Pawn.of(side)), seen_by(side, moment, Role::Pawn.of(!side)))
}

#[inline(always)]
fn files(first: File, last: File) -> Bitboard {
    (first as u32..=last as u32).fold(Bitboard::EMPTY, |all, file| all | File::new(file))
}

#[inline]
pub(super) fn has_isolated_queen_pawn(moment: &Moment, side: Side) -> bool {
    let (own, theirs) = pawns(moment, side);
    own & files(File::C, File::E) == shakmaty::Square::D4.into() && (theirs & File::D).is_empty()
}

#[inline]
pub(super) fn has_hanging_pawns(moment: &Moment, side: Side) -> bool {
    let ((own, theirs), centre) = (pawns(moment, side), files(File::C, File::D));
    own & files(File::B, File::E) == centre & Rank::Fourth && (theirs & centre).is_empty()
}

#[inline]
pub(super) fn has_passed_pawn(moment: &Moment, side: Side) -> bool {
    let (own, theirs) = pawns(moment, side);
    // Every square that an enemy pawn still has before it, on its own file or one beside it.
    let ahead =
        [8, 16, 32].iter().fold(theirs.shift(-8), |ahead, &step| ahead | ahead.shift(-step));
    let beside = ahead.without(File::A).shift(-1) | ahead.without(File::H).shift(1);
    own.without(ahead | beside).any()
}

#[inline]
pub(super) fn has_opposite_bishops(moment: &Moment, _: Side) -> bool {
    let [white, black] = Side::ALL.map(|side| seen_by(Side::Red, moment, Role::Bishop.of(side)));
    let is_one = |bishops: Bitboard| bishops.any() && !bishops.more_than_one();
    is_one(white) && is_one(black) && is_one((white | black) & Bitboard::DARK_SQUARES)
}

#[inline]
pub(super) fn has_opposite_castling(moment: &Moment, _: Side) -> bool {
    matches!(moment.castled, [Some(white), Some(black)] if white != black)
}

#[inline]
pub(super) fn has_rook_on_the_seventh(moment: &Moment, side: Side) -> bool {
    (seen_by(side, moment, Role::Rook.of(side)) & Rank::Seventh).any()
}

#[inline]
pub(super) fn is_underpromotion(moment: &Moment, _: &[Move]) -> bool {
    moment.played.promotion().is_some_and(|role| role != Role::Queen)
}

#[inline]
pub(super) fn is_greek_gift(moment: &Moment, next_moves: &[Move]) -> bool {
    let (bishop, board) = (moment.moved(), moment.board());
    let side = bishop.side();
    let (h7, g5) = (Square::new(7, side.pick(6, 1)), Square::new(6, side.pick(4, 3)));
    if (moment.played.to(), bishop.role()) != (h7, Some(Role::Bishop)) || moment.taken().is_none() {
        return false;
    }
    matches!(*next_moves, [reply, knight, ..]
        if moment.position.checkers().contains(&h7)
            && (board[reply.from()], reply.to()) == (Role::King.of(!side), h7)
            && (board[knight.from()], knight.to(), board[g5]) == (Role::Knight.of(side), g5, Piece::NONE))
}

/// In pawns.
fn value(piece: Piece) -> i32 {
    match piece.role() {
        Some(Role::Pawn) => 1,
        Some(Role::Knight | Role::Bishop) => 3,
        Some(Role::Rook) => 5,
        Some(Role::Queen) => 9,
        _ => 0,
    }
}

/// By how many pawns a side is ahead.
fn lead(board: &Board, side: Side) -> i32 {
    board
        .pieces()
        .map(|(_, piece)| if piece.side() == side { value(piece) } else { -value(piece) })
        .sum()
}

/// Whether the piece that has moved is taken at once, and its side stays `cost` pawns worse off for
/// three moves. That leaves out trades, and combinations that win the material back.
///
/// The side must also have the last move of a game that ends within five, as after a mating attack.
/// Or else it plays on, and `had_choice` in a position that was not lost. That leaves out most blunders,
/// after which the player resigns, and most pieces that could not be saved.
#[inline(never)]
fn is_sacrifice(moment: &Moment, next_moves: &[Move], cost: i32, had_choice: bool) -> bool {
    const MOVES_BEHIND: usize = 3;
    const PLIES_PLAYED_ON: usize = Theme::LOOK_AHEAD;
    const LOST: i32 = -3;
    let (side, moves) =
        (moment.moved().side(), &next_moves[..next_moves.len().min(PLIES_PLAYED_ON)]);
    let has_last_move = moves.len().is_multiple_of(2);
    if !has_last_move || moves.first().is_none_or(|reply| reply.to() != moment.played.to()) {
        return false;
    }
    let mut board = moment.board().clone();
    let before = lead(&board, side) - value(moment.taken[0]);
    let is_still_behind = |pair: &[Move]| {
        pair.iter().for_each(|&played| board.play(played));
        lead(&board, side) <= before - cost
    };
    // A side that is about to take back is not behind by what it has just lost.
    let was_lost = before + value(moment.taken[1]) <= LOST;
    (moves.len() < PLIES_PLAYED_ON || had_choice && !was_lost)
        && moves.chunks(2).take(MOVES_BEHIND).all(is_still_behind)
}

#[inline]
pub(super) fn is_queen_sacrifice(moment: &Moment, next_moves: &[Move]) -> bool {
    // Just after losing a piece, a side that gives up its queen is mostly in check or in a fork.
    let had_choice = || matches!(moment.taken[1].role(), None | Some(Role::Pawn));
    moment.moved().role() == Some(Role::Queen)
        && moment.played.is_plain()
        && moment.taken() != Some(Role::Queen)
        && is_sacrifice(moment, next_moves, 3, had_choice())
}

#[inline]
pub(super) fn is_exchange_sacrifice(moment: &Moment, next_moves: &[Move]) -> bool {
    moment.moved().role() == Some(Role::Rook)
        && matches!(moment.taken(), Some(Role::Knight | Role::Bishop))
        && is_sacrifice(moment, next_moves, 1, true)
}

/// Whether the mated king's own pieces stand on all of those squares beside it that are wanted.
fn is_hemmed_in(finish: &Finish, is_wanted: impl Fn(Square) -> bool) -> bool {
    let king = finish.king;
    let is_beside =
        |at: &Square| at.file().abs_diff(king.file()).max(at.rank().abs_diff(king.rank())) == 1;
    let mut squares = Game::Chess.squares().filter(is_beside).filter(|&at| is_wanted(at));
    squares
        .all(|at| finish.board()[at] != Piece::NONE && finish.board()[at].side() != finish.winner)
}

pub(super) fn is_smothered_mate(finish: &Finish) -> bool {
    finish.checkers_of(Role::Knight).next().is_some() && is_hemmed_in(finish, |_| true)
}

pub(super) fn is_back_rank_mate(finish: &Finish) -> bool {
    let back_rank = finish.winner.pick(7, 0);
    let mut heavy = finish.checkers_of(Role::Rook).chain(finish.checkers_of(Role::Queen));
    finish.king.rank() == back_rank
        && heavy.any(|at| at.rank() == back_rank)
        && is_hemmed_in(finish, |at| at.rank() != back_rank)
}
