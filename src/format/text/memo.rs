//! A cache from the spelling of a move to its parsed form. A few thousand spellings make up nearly
//! all moves, and looking one up is several times quicker than parsing it.

use std::cell::Cell;

use crate::notation::Written;

const BUCKETS: usize = 1 << 15;
/// When the cache holds this many words, it is emptied.
const SLOTS: usize = 1 << 14;

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Slot {
    word: [u64; 2],
    written: Written,
    /// The length of the move, if it is not the whole word.
    part: u8,
}

/// The key of an empty slot. It is not valid UTF-8, so no word has it.
const VACANT: Slot = Slot { word: [u64::MAX; 2], written: Written::PASS, part: 0 };

/// Slots are filled in order, so the common words lie together and stay in the processor's cache.
struct MemoTable {
    /// By a word's hash, its slot.
    buckets: [u16; BUCKETS],
    /// Slot 0 never has a key. It is scratch space for a move that may not be cached.
    slots: Box<[Slot; SLOTS]>,
    last: usize,
}

thread_local! {
    /// Kept between files, as most hold a single game.
    static SPARE: Cell<Option<Box<MemoTable>>> = const { Cell::new(None) };
}

/// [`Written::read`] with a cache in front.
pub(super) struct Memo(Option<Box<MemoTable>>);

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

/// The word at an offset and its length, unless it is long or the text ends soon.
#[inline(always)]
fn word_at(text: &str, at: usize) -> Option<([u64; 2], usize)> {
    let &[low, high] = text.as_bytes().get(at..at + 16)?.as_chunks().0 else { return None };
    let (low, high) = (u64::from_le_bytes(low), u64::from_le_bytes(high));
    // A word ends at a space or a control byte, and a long one at a comma too.
    if below(low, b'!') != 0 {
        let (low, length) = before(low, below(low, b'!'));
        return Some(([low, 0], length));
    }
    let gaps = below(high, b'!') | below(high ^ (ONES * u64::from(b',')), 1);
    let (high, length) = before(high, Some(gaps).filter(|&gaps| gaps != 0)?);
    Some(([low, high], 8 + length))
}

#[inline(always)]
fn bucket(word: [u64; 2]) -> usize {
    let hash = (word[0] ^ word[1].rotate_left(29)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (hash >> (64 - BUCKETS.ilog2())) as usize
}

impl MemoTable {
    fn new() -> Option<Box<MemoTable>> {
        let slots = vec![VACANT; SLOTS].into_boxed_slice().try_into().ok()?;
        Some(Box::new(MemoTable { buckets: [0; BUCKETS], slots, last: 0 }))
    }

    /// Gives the slot that holds the move, and its length.
    #[inline(always)]
    fn find(&mut self, text: &str, at: usize) -> Option<(usize, usize)> {
        if let Some((word, length)) = word_at(text, at) {
            let place = usize::from(self.buckets[bucket(word)]) % SLOTS;
            let slot = &self.slots[place];
            // Scanning can go on before the slot has come from memory if the length is not in it.
            if (slot.word[0] ^ word[0]) | (slot.word[1] ^ word[1]) | u64::from(slot.part) == 0 {
                return Some((place, length));
            }
        }
        self.find_slowly(text, at)
    }

    #[cold]
    #[inline(never)]
    fn find_slowly(&mut self, text: &str, at: usize) -> Option<(usize, usize)> {
        let word = word_at(text, at);
        let place = word.map_or(0, |(word, _)| usize::from(self.buckets[bucket(word)]));
        if word.is_some_and(|(word, _)| word == self.slots[place].word) {
            return Some((place, self.slots[place].part.into()));
        }
        let (written, length) = Written::read(&text[at..])?;
        // A move is cached only if its reading does not depend on the text after it. Otherwise one
        // game would change how the next is read.
        let Some((word, whole)) =
            word.filter(|&(_, whole)| length <= whole && !written.may_go_on())
        else {
            self.slots[0].written = written;
            return Some((0, length));
        };
        if self.last + 1 == SLOTS {
            (self.buckets, self.last) = ([0; BUCKETS], 0);
        }
        let place = match self.buckets[bucket(word)] {
            0 => {
                self.last += 1;
                self.last
            }
            taken => taken.into(),
        };
        self.buckets[bucket(word)] = place as u16;
        self.slots[place] =
            Slot { word, written, part: if length == whole { 0 } else { length as u8 } };
        Some((place, length))
    }
}

impl Memo {
    pub fn new() -> Memo {
        Memo(SPARE.take().or_else(MemoTable::new))
    }

    /// Reads the move at an offset of a text.
    #[inline(always)]
    pub fn read(&mut self, text: &str, at: usize) -> Option<(&Written, usize)> {
        let table = self.0.as_mut()?;
        let (place, length) = table.find(text, at)?;
        Some((&table.slots[place % SLOTS].written, length))
    }
}

impl Drop for Memo {
    fn drop(&mut self) {
        SPARE.set(self.0.take());
    }
}
