//! Remembers how words were read. A few thousand spellings make up nearly all moves, and looking
//! one up costs a fraction of parsing it.

use std::cell::Cell;

use crate::notation::Written;

const SLOTS: usize = 1 << 13;

#[derive(Clone, Copy, Default)]
struct Slot {
    word: [u64; 2],
    read: Option<(Written, u8)>,
}

thread_local! {
    /// Kept between files, as most hold a single game.
    static SPARE: Cell<Vec<Slot>> = const { Cell::new(Vec::new()) };
}

/// [`Written::read`] with a cache in front.
pub(super) struct Memo(Vec<Slot>);

/// The bytes of eight that come before the first space, control byte or comma, and whether one came.
#[inline(always)]
fn before_gap(bytes: u64) -> (u64, bool) {
    const ONES: u64 = u64::MAX / 255;
    let below = |bytes: u64, limit: u64| bytes.wrapping_sub(ONES * limit) & !bytes & ONES * 0x80;
    let gaps = below(bytes, 0x21) | below(bytes ^ ONES * u64::from(b','), 1);
    (bytes & (gaps & gaps.wrapping_neg()).wrapping_sub(1) >> (7 * u32::from(gaps != 0)), gaps != 0)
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
        let word = match (before_gap(window as u64), before_gap((window >> 64) as u64)) {
            ((low, true), _) => [low, 0],
            ((low, false), (high, true)) => [low, high],
            _ => return Written::read(&text[at..]),
        };
        let hash = (word[0] ^ word[1].rotate_left(29)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let slot = &mut self.0[(hash >> (64 - SLOTS.ilog2())) as usize];
        match slot.read {
            Some((written, length)) if slot.word == word => Some((written, length.into())),
            _ => slot.fill(word, &text[at..]),
        }
    }
}

impl Slot {
    #[cold]
    fn fill(&mut self, word: [u64; 2], text: &str) -> Option<(Written, usize)> {
        let (written, length) = Written::read(text)?;
        // A move with spaces in it is more than its first word, which could begin another.
        if !text[..length].contains(' ') {
            *self = Slot { word, read: Some((written, length as u8)) };
        }
        Some((written, length))
    }
}

impl Drop for Memo {
    fn drop(&mut self) {
        SPARE.set(std::mem::take(&mut self.0));
    }
}
