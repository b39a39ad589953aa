//! Remembers how words were read. A few thousand spellings make up nearly all moves, and looking
//! one up costs a fraction of parsing it.

use std::cell::Cell;

use crate::notation::Written;

const SLOTS: usize = 1 << 14;

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Slot {
    word: [u64; 2],
    read: Option<Written>,
    /// The length of the move, if it is not the whole word.
    part: u8,
}

thread_local! {
    /// Kept between files, as most hold a single game.
    static SPARE: Cell<Vec<Slot>> = const { Cell::new(Vec::new()) };
}

/// [`Written::read`] with a cache in front.
pub(super) struct Memo(Vec<Slot>);

/// How many of eight bytes come before the first space, control byte or comma.
#[inline(always)]
fn before_gap(bytes: u64) -> u32 {
    const ONES: u64 = u64::MAX / 255;
    let below = |bytes: u64, limit: u64| bytes.wrapping_sub(ONES * limit) & !bytes & (ONES * 0x80);
    (below(bytes, 0x21) | below(bytes ^ (ONES * u64::from(b',')), 1)).trailing_zeros() / 8
}

impl Memo {
    pub fn new() -> Memo {
        let spare = SPARE.take();
        Memo(if spare.is_empty() { vec![Slot::default(); SLOTS] } else { spare })
    }

    /// Reads the move at an offset of a text.
    #[inline(always)]
    pub fn read(&mut self, text: &str, at: usize) -> Option<(Written, usize)> {
        let Some(window) = text.as_bytes()[at..].first_chunk::<16>() else {
            return Written::read(&text[at..]);
        };
        let window = u128::from_le_bytes(*window);
        let (low, high) = (window as u64, (window >> 64) as u64);
        let first = |bytes: u64, count: u32| bytes & !(u64::MAX << (count * 8));
        let (word, length) = match before_gap(low) {
            count @ ..8 => ([first(low, count), 0], count),
            _ => match before_gap(high) {
                count @ ..8 => ([low, first(high, count)], 8 + count),
                _ => return Written::read(&text[at..]),
            },
        };
        let hash = (word[0] ^ word[1].rotate_left(29)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let slot = &mut self.0[(hash >> (64 - SLOTS.ilog2())) as usize];
        match slot.read {
            // Scanning can go on before the slot has come from memory if the length is not in it.
            Some(written) if slot.word == word && slot.part == 0 => {
                Some((written, length as usize))
            }
            Some(written) if slot.word == word => Some((written, slot.part.into())),
            _ => slot.fill(word, length as usize, &text[at..]),
        }
    }
}

impl Slot {
    #[cold]
    fn fill(&mut self, word: [u64; 2], whole: usize, text: &str) -> Option<(Written, usize)> {
        let (written, length) = Written::read(text)?;
        // Only what the word alone decides may be kept, or one game would change how the next reads.
        if length <= whole && !written.may_go_on() {
            *self = Slot {
                word,
                read: Some(written),
                part: if length == whole { 0 } else { length as u8 },
            };
        }
        Some((written, length))
    }
}

impl Drop for Memo {
    fn drop(&mut self) {
        SPARE.set(std::mem::take(&mut self.0));
    }
}
