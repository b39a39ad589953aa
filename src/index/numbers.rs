//! A column of numbers, each in as many bits as the largest of them needs.

/// Stored as one byte for the width in bits, then the numbers with the lowest bit first, then
/// [`PADDING`].
#[derive(Clone, Debug)]
pub struct Numbers {
    bytes: Vec<u8>,
    width: usize,
}

/// Zeros at the end, so that every number can be read as part of a whole word.
const PADDING: usize = size_of::<u64>();

fn width_for(number: u32) -> usize {
    (u32::BITS - number.leading_zeros()) as usize
}

fn length_for(count: usize, width: usize) -> usize {
    1 + (count * width).div_ceil(8) + PADDING
}

impl Numbers {
    fn pack_as(numbers: impl ExactSizeIterator<Item = u32>, width: usize) -> Vec<u8> {
        let mut bytes = vec![0; length_for(numbers.len(), width)];
        bytes[0] = width as u8;
        let (mut at, mut word, mut bits) = (1, 0u64, 0);
        for number in numbers.take(if width == 0 { 0 } else { usize::MAX }) {
            (word, bits) = (word | u64::from(number) << bits, bits + width);
            bytes[at..][..PADDING].copy_from_slice(&word.to_le_bytes());
            (at, word, bits) = (at + bits / 8, word >> (bits / 8 * 8), bits % 8);
        }
        bytes
    }

    pub(super) fn pack(numbers: &[u32]) -> Vec<u8> {
        let all_bits = numbers.iter().fold(0, |all, number| all | number);
        Numbers::pack_as(numbers.iter().copied(), width_for(all_bits))
    }

    /// `None` unless the bytes hold exactly `count` numbers.
    pub(super) fn unpack(bytes: Vec<u8>, count: usize) -> Option<Numbers> {
        let width = usize::from(*bytes.first()?);
        (width <= 32 && bytes.len() == length_for(count, width)).then_some(Numbers { bytes, width })
    }

    /// The word that holds the number at a rank, its place among the bytes, and the number's first bit.
    #[inline(always)]
    fn word(&self, rank: usize) -> (u64, usize, usize) {
        let (at, bit) = (1 + rank * self.width / 8, rank * self.width % 8);
        let word = self.bytes[at..].first_chunk().copied().unwrap_or_default();
        (u64::from_le_bytes(word), at, bit)
    }

    /// The number at a rank of the segment.
    #[inline]
    pub fn get(&self, rank: usize) -> u32 {
        let (word, _, bit) = self.word(rank);
        (word >> bit & !(u64::MAX << self.width)) as u32
    }

    /// Changes one of `count` numbers.
    pub(super) fn set(&mut self, rank: usize, number: u32, count: usize) {
        let width = width_for(number);
        if width > self.width {
            let bytes = Numbers::pack_as((0..count).map(|rank| self.get(rank)), width);
            *self = Numbers { bytes, width };
        }
        let (word, at, bit) = self.word(rank);
        let changed = word ^ u64::from(self.get(rank) ^ number) << bit;
        self.bytes[at..][..PADDING].copy_from_slice(&changed.to_le_bytes());
    }
}

#[cfg(test)]
mod tests {
    use super::Numbers;

    #[test]
    fn numbers_of_every_width_come_back_and_can_be_changed() {
        for width in 0..=32 {
            let largest = (1u64 << width) - 1;
            let mut own = Vec::from_iter((0..21).map(|at| (largest / (at % 5 + 1)) as u32));
            let mut numbers = Numbers::unpack(Numbers::pack(&own), own.len()).unwrap();
            for (rank, number) in [(0, 0), (7, 1), (20, 70_000), (3, u32::MAX)] {
                assert_eq!(Vec::from_iter((0..own.len()).map(|rank| numbers.get(rank))), own);
                own[rank] = number;
                numbers.set(rank, number, own.len());
            }
            assert_eq!(Vec::from_iter((0..own.len()).map(|rank| numbers.get(rank))), own);
        }
    }
}
