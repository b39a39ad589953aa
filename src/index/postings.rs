//! Blocks of postings: which games reach a position with a given key.
//!
//! A key's high bits choose the block and its low byte is stored. Games are posted in order of
//! rank, so no sorting is needed and a posting is two bytes: that byte, and the step in rank
//! from the posting before. A lookup reads one block of a kilobyte or two.

use crate::rules::Key;

/// A step that stands for no posting, and only moves on by as much.
const FILLER: u8 = u8::MAX;
/// With a byte of key stored, this leaves two to four false candidates a lookup.
const POSTINGS_PER_BLOCK: usize = 1024;
const MAX_BLOCKS: usize = 1 << 14;

pub(super) fn block_of(key: Key, blocks: u32) -> u32 {
    ((u64::from(key.0 >> 8) * u64::from(blocks)) >> 24) as u32
}

/// Postings go to thousands of blocks at random. Each first waits with its block's latest few, all
/// of which together fit in the processor's cache.
pub(super) struct Blocks {
    latest: Vec<Latest>,
    earlier: Vec<Vec<[u8; 2]>>,
}

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Latest {
    postings: [[u8; 2]; 30],
    count: u16,
    last_rank: u16,
}

impl Blocks {
    pub fn count_for(postings: u32) -> u32 {
        (postings as usize).div_ceil(POSTINGS_PER_BLOCK).clamp(1, MAX_BLOCKS) as u32
    }

    pub fn for_postings(expected: u32) -> Blocks {
        let (count, expected) = (Blocks::count_for(expected) as usize, expected as usize);
        let earlier = (0..count).map(|_| Vec::with_capacity(expected / count * 5 / 4)).collect();
        Blocks { latest: vec![Latest::default(); count], earlier }
    }

    #[inline(always)]
    pub fn post(&mut self, key: Key, rank: u16) {
        let at = block_of(key, self.latest.len() as u32) as usize;
        let latest = &mut self.latest[at];
        let mut step = rank - std::mem::replace(&mut latest.last_rank, rank);
        let mut push = |posting| {
            latest.postings[usize::from(latest.count)] = posting;
            latest.count += 1;
            if usize::from(latest.count) == latest.postings.len() {
                self.earlier[at].extend_from_slice(&latest.postings);
                latest.count = 0;
            }
        };
        while step >= FILLER.into() {
            push([0, FILLER]);
            step -= u16::from(FILLER);
        }
        push([key.0 as u8, step as u8]);
    }

    pub fn into_bytes(self) -> impl Iterator<Item = Vec<u8>> {
        self.earlier.into_iter().zip(self.latest).map(|(mut postings, latest)| {
            postings.extend_from_slice(&latest.postings[..latest.count.into()]);
            postings.into_flattened()
        })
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
