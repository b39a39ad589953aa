//! A main line in the one orientation that it shares with its mirror image.

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::rules::{Game, Move, Setup, Symmetry};

pub(crate) const MIRROR: Symmetry = Symmetry { mirrored: true, swapped: false };

/// A start and some moves. If one line begins another, it still does in this form.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Line {
    /// A hash of the pieces and of the side to move.
    start: u64,
    moves: Vec<[u8; 2]>,
    /// It was turned to get this form.
    pub is_mirrored: bool,
}

fn start_hash(start: &Setup, symmetry: Symmetry) -> u64 {
    let usual = Setup::usual(start.game);
    if (&start.board, start.turn) == (&usual.board, usual.turn) {
        return start.game as u64;
    }
    let board = symmetry.board(start.game, &start.board);
    xxh3_64(Setup { turn: start.turn, ..Setup::new(start.game, board) }.to_string().as_bytes())
}

impl Line {
    pub fn new(start: &Setup, moves: &[Move]) -> Line {
        let mut line = Line::default();
        line.load(start, moves);
        line
    }

    /// Becomes another line, keeping its allocation.
    pub fn load(&mut self, start: &Setup, moves: &[Move]) {
        let turned = || moves.iter().map(|played| played.mirrored());
        let own = start_hash(start, Symmetry::default());
        let mirror = (start.game == Game::Xiangqi).then(|| start_hash(start, MIRROR));
        let mirror = mirror.filter(|mirror| {
            mirror.cmp(&own).then_with(|| turned().cmp(moves.iter().copied())).is_lt()
        });
        (self.start, self.is_mirrored) = (mirror.unwrap_or(own), mirror.is_some());
        self.moves.clear();
        if self.is_mirrored {
            self.moves.extend(turned().map(|played| played.bits().to_be_bytes()));
        } else {
            self.moves.extend(moves.iter().map(|played| played.bits().to_be_bytes()));
        }
    }

    /// A hash of the start and of at most this many moves.
    pub fn hash(&self, plies: usize) -> u64 {
        xxh3_64_with_seed(self.moves[..plies.min(self.moves.len())].as_flattened(), self.start)
    }
}

/// The number by which a game is drawn into a sample or a split: a hash of its start and its first
/// 24 plies. A shortened or mirrored copy has the same, so it falls on the same side as its game.
pub(crate) fn draw_key(record: &super::Parts) -> u64 {
    const PLIES: usize = 24;
    let moves = record.tree.main_line();
    Line::new(&record.start, &moves[..moves.len().min(PLIES)]).hash(PLIES)
}
