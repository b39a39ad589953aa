//! Remembers how words were read. A few thousand spellings make up nearly all moves, and looking
//! one up costs a fraction of parsing it.

use std::cell::Cell;

use crate::notation::Written;

const SLOTS: usize = 1 << 14;

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Slot {
    word: [u64; 2],
    written: Written,
    /// The length of the move, if it is not the whole word.
    part: u8,
}

/// No text has these bytes.
const VACANT: Slot = Slot { word: [u64::MAX; 2], written: Written::PASS, part: 0 };

thread_local! {
    /// Kept between files, as most hold a single game.
    static SPARE: Cell<Option<Box<[Slot; SLOTS]>>> = const { Cell::new(None) };
}

/// [`Written::read`] with a cache in front.
pub(super) struct Memo {
    slots: Option<Box<[Slot; SLOTS]>>,
    /// The latest move that could not be kept in a slot.
    loose: Written,
}

const ONES: u64 = u64::MAX / 255;

/// The top bit of the first of eight bytes that is below a limit, and perhaps those of later ones.
#[inline(always)]
fn below(bytes: u64, limit: u8) -> u64 {
    bytes.wrapping_sub(ONES * u64::from(limit)) & !bytes & (ONES * 0x80)
}

/// The bytes before the first that [`below`] has marked, and how many they are.
#[inline(always)]
fn before(bytes: u64, marks: u64) -> (u64, usize) {
    (bytes & ((marks - 1) ^ marks) >> 8, marks.trailing_zeros() as usize / 8)
}

impl Memo {
    pub fn new() -> Memo {
        let slots = SPARE.take().or_else(|| vec![VACANT; SLOTS].into_boxed_slice().try_into().ok());
        Memo { slots, loose: Written::PASS }
    }

    /// Reads the move at an offset of a text.
    #[inline(always)]
    pub fn read(&mut self, text: &str, at: usize) -> Option<(&Written, usize)> {
        let window = text.as_bytes().get(at..at + 16).map(|window| window.as_chunks().0);
        let (Some(&[low, high]), Some(slots)) = (window, &mut self.slots) else {
            return parse(text, at, &mut self.loose);
        };
        let (low, high) = (u64::from_le_bytes(low), u64::from_le_bytes(high));
        // A word ends at a space or a control byte, and a long one at a comma too.
        let (word, length) = if below(low, b'!') != 0 {
            let (low, length) = before(low, below(low, b'!'));
            ([low, 0], length)
        } else {
            let gaps = below(high, b'!') | below(high ^ (ONES * u64::from(b',')), 1);
            if gaps == 0 {
                return parse(text, at, &mut self.loose);
            }
            let (high, length) = before(high, gaps);
            ([low, high], 8 + length)
        };
        let hash = (word[0] ^ word[1].rotate_left(29)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let slot = &mut slots[(hash >> (64 - SLOTS.ilog2())) as usize];
        if slot.word[0] != word[0] || slot.word[1] != word[1] {
            let read = parse(text, at, &mut self.loose)?;
            slot.fill(word, length, read);
            Some(read)
        } else if slot.part == 0 {
            // Scanning can go on before the slot has come from memory if the length is not in it.
            Some((&slot.written, length))
        } else {
            std::hint::cold_path();
            Some((&slot.written, slot.part.into()))
        }
    }
}

#[cold]
#[inline(never)]
fn parse<'a>(text: &str, at: usize, into: &'a mut Written) -> Option<(&'a Written, usize)> {
    let length;
    (*into, length) = Written::read(&text[at..])?;
    Some((into, length))
}

impl Slot {
    #[cold]
    fn fill(&mut self, word: [u64; 2], whole: usize, (&written, length): (&Written, usize)) {
        // Only what the word alone decides may be kept, or one game would change how the next reads.
        if length <= whole && !written.may_go_on() {
            *self = Slot { word, written, part: if length == whole { 0 } else { length as u8 } };
        }
    }
}

impl Drop for Memo {
    fn drop(&mut self) {
        SPARE.set(self.slots.take());
    }
}
