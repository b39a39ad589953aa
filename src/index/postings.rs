//! Blocks of postings: which games reach a position with a given key.
//!
//! A key's high bits choose the block and its low byte is stored. Games are posted in order of
//! rank, so no sorting is needed and a posting is two bytes: that byte, and the step in rank
//! from the posting before. A lookup reads one block of a kilobyte or two.

use std::hint::cold_path;

use crate::rules::Key;

/// A step that stands for no posting, and only moves on by as much.
const FILLER: u8 = u8::MAX;
/// With a byte of key stored, this leaves two to four false candidates a lookup.
const POSTINGS_PER_BLOCK: usize = 1024;
const MAX_BLOCKS: usize = 1 << 14;

pub(super) fn block_of(key: Key, blocks: u32) -> u32 {
    ((u64::from(key.0 >> 8) * u64::from(blocks)) >> 24) as u32
}

/// So many postings fill a line of the processor's cache.
const IN_LINE: usize = 32;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct CacheLine([[u8; 2]; IN_LINE]);

/// Where a block has got to.
#[derive(Clone, Copy, Default)]
struct End {
    in_latest: u16,
    rank: u16,
}

/// The blocks of a segment while they are filled. Each posting goes to one of thousands of blocks
/// at random, which would miss the processor's cache every time. So each block first collects 32
/// postings in one cache line, and only full lines are written out.
pub(super) struct Blocks {
    ends: Vec<End>,
    latest: Vec<CacheLine>,
    full: FullLines,
}

/// In the order in which they filled, with the block of each.
struct FullLines {
    lines: Vec<CacheLine>,
    blocks: Vec<u16>,
}

impl FullLines {
    #[cold]
    #[inline(never)]
    fn add(&mut self, block: usize, line: &CacheLine) {
        self.lines.push(*line);
        self.blocks.push(block as u16);
    }
}

impl Blocks {
    pub fn count_for(postings: u32) -> u32 {
        (postings as usize).div_ceil(POSTINGS_PER_BLOCK).clamp(1, MAX_BLOCKS) as u32
    }

    pub fn for_postings(expected: u32) -> Blocks {
        let (count, lines) = (Blocks::count_for(expected) as usize, expected as usize / 24);
        Blocks {
            ends: vec![End::default(); count],
            latest: vec![CacheLine([[0; 2]; IN_LINE]); count],
            full: FullLines { lines: Vec::with_capacity(lines), blocks: Vec::with_capacity(lines) },
        }
    }

    /// Posts some keys of the game at a rank, which is no lower than any before.
    #[inline(never)]
    pub fn post(&mut self, keys: &[[u8; 4]], rank: u16) {
        let ends = self.ends.as_mut_slice();
        let (count, latest) = (ends.len() as u32, &mut self.latest[..ends.len()]);
        for key in keys.iter().map(|&key| Key(u32::from_le_bytes(key))) {
            let block = block_of(key, count) as usize;
            let (end, latest) = (&mut ends[block], &mut latest[block]);
            let mut step = rank - std::mem::replace(&mut end.rank, rank);
            let mut push = |posting| {
                latest.0[usize::from(end.in_latest) % IN_LINE] = posting;
                end.in_latest = (end.in_latest + 1) % IN_LINE as u16;
                if end.in_latest == 0 {
                    self.full.add(block, latest);
                }
            };
            while step >= FILLER.into() {
                cold_path();
                push([0, FILLER]);
                step -= u16::from(FILLER);
            }
            push([key.0 as u8, step as u8]);
        }
    }

    /// The bytes of each block, with room for a checksum.
    pub fn into_bytes(self) -> Vec<Vec<u8>> {
        let mut lengths = vec![size_of::<CacheLine>() + 4; self.ends.len()];
        for &owner in &self.full.blocks {
            lengths[usize::from(owner)] += size_of::<CacheLine>();
        }
        let mut blocks: Vec<Vec<u8>> = lengths.into_iter().map(Vec::with_capacity).collect();
        for (line, &owner) in self.full.lines.iter().zip(&self.full.blocks) {
            blocks[usize::from(owner)].extend_from_slice(line.0.as_flattened());
        }
        for ((block, line), end) in blocks.iter_mut().zip(&self.latest).zip(&self.ends) {
            block.extend_from_slice(line.0[..end.in_latest.into()].as_flattened());
        }
        blocks
    }
}

/// The ranks that a block holds under a key, in order, perhaps with repeats.
pub(super) fn ranks(block: &[u8], key: Key) -> impl Iterator<Item = usize> {
    let mut rank = 0;
    block.as_chunks().0.iter().filter_map(move |&[byte, step]| {
        rank += usize::from(step);
        (byte == key.0 as u8 && step != FILLER).then_some(rank)
    })
}
