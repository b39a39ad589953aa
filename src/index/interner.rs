//! Builds a dictionary: numbers each different text in the order in which they first come.

use std::hash::{Hash, Hasher};

use foldhash::HashMap;

/// A text that is compared by a few word-sized loads. Most are under 32 bytes, for which that is
/// quicker than calling `memcmp`.
#[derive(Clone, Copy, Eq)]
pub(super) struct ShortText<'a>(pub &'a [u8]);

impl PartialEq for ShortText<'_> {
    #[inline(always)]
    fn eq(&self, other: &ShortText<'_>) -> bool {
        fn same_ends<const N: usize>(one: &[u8], other: &[u8]) -> bool {
            (one.first_chunk::<N>() == other.first_chunk())
                & (one.last_chunk::<N>() == other.last_chunk())
        }
        let (one, other) = (self.0, other.0);
        one.len() == other.len()
            && match one.len() {
                4..8 => same_ends::<4>(one, other),
                8..16 => same_ends::<8>(one, other),
                16..=32 => same_ends::<16>(one, other),
                ..4 => one.iter().zip(other).all(|(one, other)| one == other),
                _ => one == other,
            }
    }
}

impl Hash for ShortText<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write(self.0);
    }
}

/// The empty text always has the place 0.
pub(crate) struct Interner<'a> {
    places: HashMap<ShortText<'a>, u32>,
    /// The latest text with its place. The next game often has it too.
    last: (ShortText<'a>, u32),
    /// The texts in order, each followed by the byte 0xFF, which UTF-8 never holds.
    pub bytes: Vec<u8>,
}

impl<'a> Interner<'a> {
    pub fn new() -> Interner<'a> {
        let empty = (ShortText(&[]), 0);
        Interner { places: [empty].into_iter().collect(), last: empty, bytes: vec![0xFF] }
    }

    /// Starts again, and keeps its memory.
    pub fn clear(&mut self) {
        self.last = (ShortText(&[]), 0);
        self.places.clear();
        self.places.insert(self.last.0, 0);
        self.bytes.truncate(1);
    }

    pub fn len(&self) -> usize {
        self.places.len()
    }

    #[inline(always)]
    pub fn place(&mut self, text: &'a [u8]) -> u32 {
        if text.is_empty() {
            return 0;
        } else if ShortText(text) != self.last.0 {
            let known = self.places.get(&ShortText(text)).copied();
            self.last = (ShortText(text), known.unwrap_or_else(|| self.add(text)));
        }
        self.last.1
    }

    #[inline(never)]
    fn add(&mut self, text: &'a [u8]) -> u32 {
        let place = self.len() as u32;
        self.places.insert(ShortText(text), place);
        self.bytes.extend_from_slice(text);
        self.bytes.push(0xFF);
        place
    }
}
