//! Replays a game once, on the thread that read it, and keeps what the index needs: the keys of its
//! positions, its signatures and its ending.
//!
//! Noting the keys while the moves are first read is no quicker, and stored records would still
//! need this replay.

use bytes::Bytes;

use super::signature::SignatureBytes;
use super::{Signature, SignatureKind};
use crate::arena::{self, Arena};
use crate::record::theme::Ending;
use crate::record::{Cursor, Record};
use crate::rules::{KeyedBoard, Move, Replay};

/// Stands for the ply of a position in a variation, which no other game shares.
const IN_VARIATION: u32 = u32::MAX;

thread_local! {
    /// For all that is kept until its segment has been built.
    pub(super) static ARENA: Arena = Arena::default();
}

/// Both signatures, the main line as it is stored, the key of each position (the main line's
/// first), and the key of each material, and the ply at which each of those first stands.
#[derive(Clone, Debug)]
pub(super) struct Trace {
    bytes: Bytes,
    plies: u32,
    positions: u32,
    pub ending: Ending,
}

/// Notes the keys of the positions that moves lead to.
struct Tracer<'a> {
    placements: &'a mut [[u8; 4]],
    positions: usize,
    materials: &'a mut [[u8; 4]],
    plies: &'a mut [[u8; 4]],
    changes: usize,
    landings: &'a mut SignatureBytes,
}

impl Tracer<'_> {
    #[inline(always)]
    fn note(&mut self, board: &KeyedBoard, ply: u32, is_new_material: bool) {
        self.placements[self.positions] = board.key().0.to_le_bytes();
        self.positions += 1;
        // Every move writes here, and only one that changes the material keeps what it wrote: a
        // branch on captures would be guessed wrongly too often.
        self.materials[self.changes] = board.material_key().0.to_le_bytes();
        self.plies[self.changes] = ply.to_le_bytes();
        self.changes += usize::from(is_new_material);
    }

    #[inline(always)]
    fn play(&mut self, board: &mut KeyedBoard, played: Move, ply: u32) {
        let before = board.material_key();
        board.play(played);
        self.landings.add_landings(board.board(), played);
        self.note(board, ply, board.material_key() != before);
    }

    /// Plays the next moves of the main line up to the first castling, promotion or en passant.
    /// Without those, and with local copies of the state, the compiler keeps the whole loop in
    /// registers.
    #[inline(never)]
    fn play_plain_moves(&mut self, board: &mut KeyedBoard, main_line: &[Move]) {
        let Tracer { placements, positions, materials, plies, changes, landings } = self;
        let (positions, changes, mut own_board) = (*positions, *changes, board.clone());
        let mut own = Tracer { placements, positions, materials, plies, changes, landings };
        for &played in main_line[positions - 1..].iter().take_while(|played| played.is_plain()) {
            own.play(&mut own_board, played, own.positions as u32);
        }
        (self.positions, self.changes, *board) = (own.positions, own.changes, own_board);
    }

    fn play_main_line(&mut self, record: &Record) -> Ending {
        let (mut board, moves) = (KeyedBoard::at_start(&record.start), record.tree.main_line());
        self.note(&board, 0, true);
        while let Some(&played) = moves.get(self.positions - 1) {
            if played.is_plain() {
                self.play_plain_moves(&mut board, moves);
            } else {
                self.play(&mut board, played, self.positions as u32);
            }
        }
        Ending::on_board(&record.start, moves, board.board())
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
        let mut ending = Ending::default();
        let write = |bytes: &mut Vec<u8>| {
            bytes.resize(2 * Signature::BYTES, 0);
            record.tree.write_main_line(bytes);
            let keys_at = bytes.len();
            bytes.resize(keys_at + positions * 12, 0);
            let words = bytes[keys_at..].as_chunks_mut().0;
            let (placements, rest) = words.split_at_mut(positions);
            let (materials, plies) = rest.split_at_mut(positions);
            let mut landings = SignatureBytes::none(record.game());
            let mut tracer = Tracer {
                placements,
                positions: 0,
                materials,
                plies,
                changes: 0,
                landings: &mut landings,
            };
            ending = tracer.play_main_line(record);
            // A signature knows only the main line, and of the start only the usual one.
            let mut signatures = [Signature::FULL; 2];
            if side_plies > 0 {
                tracer.play_variations(record);
            } else {
                signatures[SignatureKind::Pairs as usize] =
                    Signature::of_pairs(record.game(), moves);
                if record.start.is_usual() {
                    signatures[SignatureKind::Landings as usize] = tracer.landings.signature();
                }
            }
            let changes = tracer.changes;
            rest.copy_within(positions..positions + changes, changes);
            bytes.truncate(keys_at + positions * 4 + changes * 8);
            bytes.as_chunks_mut().0[..2].copy_from_slice(&signatures.map(Signature::to_bytes));
        };
        let bytes = ARENA.with(|arena| arena.keep(write));
        Trace { bytes, plies: moves.len() as u32, positions: positions as u32, ending }
    }

    /// The plies of the whole tree, and one for the start.
    pub fn positions(&self) -> usize {
        self.positions as usize
    }

    pub fn signature(&self, signed: SignatureKind) -> &[u8; Signature::BYTES] {
        &self.bytes.as_chunks().0[signed as usize]
    }

    /// Two bytes for each move, which sort as the moves do.
    pub fn main_line(&self) -> &[u8] {
        &self.bytes[2 * Signature::BYTES..][..self.plies as usize * 2]
    }

    /// The keys of every position after the `shared` ones, and those of the materials that first
    /// stand in one of them.
    pub fn keys(&self, shared: usize) -> [&[[u8; 4]]; 2] {
        let words = self.bytes[2 * Signature::BYTES + self.plies as usize * 2..].as_chunks().0;
        let (placements, rest) = words.split_at(self.positions());
        let (materials, plies) = rest.split_at(rest.len() / 2);
        let is_shared = |&&ply: &&[u8; 4]| (u32::from_le_bytes(ply) as usize) < shared;
        [&placements[shared..], &materials[plies.iter().take_while(is_shared).count()..]]
    }

    /// A byte from each line of the processor's cache that it covers.
    pub fn samples(&self) -> impl Iterator<Item = u8> {
        self.bytes.iter().step_by(64).copied()
    }

    pub fn detach(&mut self) {
        arena::detach(&mut self.bytes);
    }
}
