//! Finds a byte that is only a few bytes away. `memchr` takes longer than that to get started.

use wide::u8x16;

/// The offset of the first byte that is one of some.
#[inline(always)]
pub(super) fn find<const N: usize>(wanted: [u8; N], bytes: &[u8]) -> Option<usize> {
    let find_in = |block: &[u8; 16]| {
        let block = u8x16::from_array(*block);
        let found = wanted
            .iter()
            .fold(u8x16::splat(0), |found, &byte| found | block.simd_eq(u8x16::splat(byte)));
        Some(found.to_bitmask().trailing_zeros() as usize).filter(|&at| at < 16)
    };
    let Some(last) = bytes.last_chunk() else {
        return bytes.iter().position(|byte| wanted.contains(byte));
    };
    for (number, block) in bytes.as_chunks().0.iter().enumerate() {
        if let Some(at) = find_in(block) {
            return Some(number * 16 + at);
        }
    }
    find_in(last).map(|at| bytes.len() - 16 + at)
}

/// How many ASCII letters some bytes start with, counting up to sixteen. `None` if there are
/// fewer bytes than that.
#[inline(always)]
pub(super) fn letters(bytes: &[u8]) -> Option<usize> {
    let small = u8x16::from_array(*bytes.first_chunk()?) | u8x16::splat(0x20);
    let place = small - u8x16::splat(b'a');
    Some(place.min(u8x16::splat(25)).simd_eq(place).to_bitmask().trailing_ones() as usize)
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_letters_are_counted() {
        for byte in 0..=u8::MAX {
            let bytes = [b"Abz".as_slice(), &[byte], b"Z \"value of a tag"].concat();
            let expected = if byte.is_ascii_alphabetic() { 5 } else { 3 };
            assert_eq!(super::letters(&bytes), Some(expected), "{byte}");
        }
    }

    #[test]
    fn the_first_wanted_byte_is_found_at_any_offset_and_length() {
        for length in 0..70 {
            let mut bytes = vec![b'a'; length];
            assert_eq!(super::find(*b"{}", &bytes), None);
            for at in (0..length).rev() {
                bytes[at] = b"{}"[at % 2];
                assert_eq!(super::find(*b"{}", &bytes), Some(at));
            }
        }
    }
}
