//! What the index needs of one game.

use super::Summary;
use super::trace::Trace;
use crate::record::{GameId, Record};
use crate::rules::{Game, KeyedBoard, Move, Setup};

/// [`Column::Shared`](super::Column::Shared) is a byte. Games that agree for longer post their
/// later positions each.
const MAX_SHARED: usize = u8::MAX as usize;

#[derive(Clone, Debug)]
pub struct IndexedGame {
    pub id: GameId,
    pub game: Game,
    /// `None` for the usual start.
    start: Option<Box<Setup>>,
    pub(super) trace: Trace,
    pub summary: Summary,
}

impl IndexedGame {
    pub fn new(id: GameId, record: &Record, summary: Summary) -> IndexedGame {
        let start = (!record.start.is_usual()).then(|| Box::new(record.start.clone()));
        let trace = Trace::of(record);
        IndexedGame { id, game: record.game(), start, trace, summary }
    }

    /// The plies of the whole tree, and one for the start.
    pub fn positions(&self) -> usize {
        self.trace.positions()
    }

    pub fn main_line(&self) -> impl Iterator<Item = Move> {
        let moves = self.trace.main_line().as_chunks().0.iter();
        moves.map(|&bits| Move::from_bits(u16::from_be_bytes(bits)))
    }

    /// The move that is played in the last of so many positions.
    pub(super) fn move_after(&self, positions: usize) -> Option<Move> {
        let bits = self.trace.main_line().as_chunks().0.get(positions.checked_sub(1)?)?;
        Some(Move::from_bits(u16::from_be_bytes(*bits)))
    }

    /// Stops sharing memory with the games that were read beside it.
    pub fn detach(&mut self) {
        self.trace.detach();
        self.summary.detach();
    }

    /// The start and the first moves, which order most games without a look at the rest.
    pub(super) fn sort_key(&self) -> [u64; 4] {
        let start = self.start.as_ref().map_or(self.game as u16, |setup| {
            (KeyedBoard::new(&setup.board).key().0 >> 16) as u16 | 2
        });
        let (mut key, moves) = ([0; 32], self.trace.main_line());
        let length = moves.len().min(key.len() - 2);
        key[..2].copy_from_slice(&start.to_be_bytes());
        key[2..][..length].copy_from_slice(&moves[..length]);
        std::array::from_fn(|word| u64::from_be_bytes(key.as_chunks().0[word]))
    }

    /// How many positions, from the start on, the two main lines have in common.
    pub(super) fn shared_with(&self, other: &IndexedGame) -> usize {
        if (self.game, &self.start) != (other.game, &other.start) {
            return 0;
        }
        let [own, theirs] = [self, other].map(|game| game.trace.main_line().as_chunks::<2>().0);
        let pairs = own.iter().zip(theirs).take(MAX_SHARED - 1);
        1 + pairs.take_while(|(one, other)| one == other).count()
    }
}
