//! The board of a FEN, kept rank by rank, so that after a move only two ranks are written again.

use std::hint::select_unpredictable;

use super::{Board, Game, Move, Square};

/// The text of each rank with the `/` or the space after it, and its length.
pub(crate) struct FenRanks {
    game: Game,
    ranks: [([u8; 16], usize); 10],
}

impl FenRanks {
    pub fn new(game: Game, board: &Board) -> FenRanks {
        let mut ranks = FenRanks { game, ranks: [([0; 16], 0); 10] };
        (0..game.ranks()).for_each(|rank| ranks.write_rank(board, rank));
        ranks
    }

    /// Catches up with a move that has been played on the board. Even castling and en passant change
    /// no rank but those of the move's two squares.
    #[inline]
    pub fn follow(&mut self, board: &Board, played: Move) {
        self.write_rank(board, played.from().rank());
        self.write_rank(board, played.to().rank());
    }

    /// There is no branch on what stands on a square: an empty square after another one counts that
    /// one's digit up, in place.
    #[inline]
    fn write_rank(&mut self, board: &Board, rank: u8) {
        let (text, stored_length) = &mut self.ranks[usize::from(rank)];
        let (mut gap, mut length) = (0, 0);
        for file in 0..self.game.files() {
            let letter = board[Square::new(file, rank)].letter_byte();
            gap = select_unpredictable(letter == b'.', gap + 1, 0);
            length -= usize::from(gap > 1);
            text[length % 16] = select_unpredictable(gap > 0, b'0' + gap, letter);
            length += 1;
        }
        text[length % 16] = if rank > 0 { b'/' } else { b' ' };
        *stored_length = length + 1;
    }

    /// Appends the first field of the FEN, and a space.
    #[inline]
    pub(super) fn write(&self, out: &mut String) {
        let (mut joined, mut length) = ([0; 128], 0);
        for (text, rank_length) in self.ranks[..usize::from(self.game.ranks())].iter().rev() {
            // A copy of fixed size is one instruction. The next rank overwrites what is too much.
            joined[length..length + 16].copy_from_slice(text);
            length += rank_length;
        }
        // Checking a whole number of words is quicker than checking only the text.
        out.push_str(&str::from_utf8(&joined).expect("a FEN is ASCII")[..length]);
    }
}
