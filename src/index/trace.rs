//! What one replay of a game leaves for the index. It is made on the thread that read the game.

use bytes::Bytes;

use super::signature::Marks;
use super::{Signature, Signed, shape};
use crate::arena::{self, Arena};
use crate::record::{Cursor, Record};
use crate::rules::{Game, Key, KeyedBoard, Move, Replay};

/// Stands for the ply of a position in a variation, which no other game shares.
const IN_VARIATION: u32 = u32::MAX;

thread_local! {
    /// For all that is kept until its segment has been built.
    pub(super) static ARENA: Arena = Arena::default();
}

/// Both signatures, the main line as it is stored, the key of each position (the main line's
/// first), and the key of each material with the ply at which it first stands.
#[derive(Clone, Debug)]
pub(super) struct Trace {
    bytes: Bytes,
    plies: u32,
    positions: u32,
}

struct Tracer<'a> {
    placements: std::slice::IterMut<'a, [u8; 4]>,
    materials: &'a mut [[u8; 8]],
    changes: usize,
    landings: Marks,
}

impl Tracer<'_> {
    #[inline(always)]
    fn note(&mut self, board: &KeyedBoard, ply: u32, is_new_material: bool) {
        if let Some(placement) = self.placements.next() {
            *placement = board.key().0.to_le_bytes();
        }
        // Every move writes here, and only one that changes the material keeps what it wrote: a
        // branch on captures would be guessed wrongly too often.
        self.materials[self.changes] =
            (u64::from(ply) << 32 | u64::from(board.material_key().0)).to_le_bytes();
        self.changes += usize::from(is_new_material);
    }

    #[inline(always)]
    fn play(&mut self, board: &mut KeyedBoard, played: Move, ply: u32) {
        let before = board.material_key();
        board.play(played);
        self.landings.add_landings(board.board(), played);
        self.note(board, ply, board.material_key() != before);
    }

    /// Gives the signature of the pairs of moves.
    #[inline(always)]
    fn play_main_line(&mut self, mut board: KeyedBoard, moves: &[Move], game: Game) -> Signature {
        let (mut pairs, mut before) = (Marks::NONE, 0);
        for (ply, &played) in (1..).zip(moves) {
            self.play(&mut board, played, ply);
            let shape = shape(game, played);
            pairs.add_pair(std::mem::replace(&mut before, shape), shape);
        }
        pairs.signature()
    }

    #[inline(never)]
    fn play_variations(&mut self, record: &Record) {
        let mut cursor = Cursor::new(KeyedBoard::at_start(&record.start), true);
        for step in record.tree.steps() {
            let is_noted = cursor.depth() == 0;
            cursor.follow_with(step, |board, played| {
                if is_noted { board.play(played) } else { self.play(board, played, IN_VARIATION) }
            });
        }
    }
}

impl Trace {
    pub fn of(record: &Record) -> Trace {
        let (moves, side_plies) = (record.tree.main_line(), record.tree.variation_plies());
        let positions = 1 + moves.len() + side_plies as usize;
        let write = |bytes: &mut Vec<u8>| {
            bytes.resize(2 * Signature::BYTES, 0);
            record.tree.write_main_line(bytes);
            let keys_at = bytes.len();
            bytes.resize(keys_at + positions * 12, 0);
            let (placements, materials) = bytes[keys_at..].split_at_mut(positions * 4);
            let mut tracer = Tracer {
                placements: placements.as_chunks_mut().0.iter_mut(),
                materials: materials.as_chunks_mut().0,
                changes: 0,
                landings: Marks::NONE,
            };
            let board = KeyedBoard::at_start(&record.start);
            tracer.note(&board, 0, true);
            let pairs = match record.game() {
                Game::Xiangqi => tracer.play_main_line(board, moves, Game::Xiangqi),
                Game::Chess => tracer.play_main_line(board, moves, Game::Chess),
            };
            // A signature knows only the main line, and of the start only the usual one.
            let landings =
                if record.start.is_usual() { tracer.landings.signature() } else { Signature::FULL };
            let mut signatures = [landings, pairs];
            if side_plies > 0 {
                tracer.play_variations(record);
                signatures = [Signature::FULL; 2];
            }
            let length = keys_at + positions * 4 + tracer.changes * 8;
            bytes.truncate(length);
            bytes.as_chunks_mut().0[..2].copy_from_slice(&signatures.map(Signature::to_bytes));
        };
        let bytes = ARENA.with(|arena| arena.keep(write));
        Trace { bytes, plies: moves.len() as u32, positions: positions as u32 }
    }

    /// The plies of the whole tree, and one for the start.
    pub fn positions(&self) -> usize {
        self.positions as usize
    }

    pub fn signature(&self, signed: Signed) -> &[u8; Signature::BYTES] {
        &self.bytes.as_chunks().0[signed as usize]
    }

    /// Two bytes for each move, which sort as the moves do.
    pub fn main_line(&self) -> &[u8] {
        &self.bytes[2 * Signature::BYTES..][..self.plies as usize * 2]
    }

    /// Calls `each` with the keys of every position after the `shared` ones, and of each material
    /// that first stands in one of them.
    #[inline(always)]
    pub fn for_each_key(&self, shared: usize, mut each: impl FnMut(Key)) {
        let keys = &self.bytes[2 * Signature::BYTES + self.plies as usize * 2..];
        let (placements, materials) = keys.split_at(self.positions() * 4);
        for &key in &placements.as_chunks().0[shared..] {
            each(Key(u32::from_le_bytes(key)));
        }
        for material in materials.as_chunks().0.iter().map(|&both| u64::from_le_bytes(both)) {
            if (material >> 32) as usize >= shared {
                each(Key(material as u32));
            }
        }
    }

    /// A byte from each line of the processor's cache that it covers.
    pub fn samples(&self) -> impl Iterator<Item = u8> {
        self.bytes.iter().step_by(64).copied()
    }

    pub fn detach(&mut self) {
        arena::detach(&mut self.bytes);
    }
}
