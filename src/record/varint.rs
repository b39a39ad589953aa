//! Small numbers in few bytes (LEB128), for the stored formats.

/// The bytes of a number below 2^14, the first lowest, and how many they are. Evaluations take one
/// byte or two at random, so there is no branch between them.
#[inline(always)]
pub fn short(number: u32) -> (u64, usize) {
    let is_long = number >= 0x80;
    let bytes = number & 0x7F | u32::from(is_long) << 7 | number >> 7 << 8;
    (bytes.into(), 1 + usize::from(is_long))
}

pub fn write(mut number: u32, out: &mut Vec<u8>) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

/// Appends a code and then its number.
#[inline(always)]
pub fn write_after(code: u8, number: u32, out: &mut Vec<u8>) {
    if number < 0x80 {
        out.extend_from_slice(&[code, number as u8]);
    } else {
        out.push(code);
        write(number, out);
    }
}

/// Takes a number from the front of `bytes`.
#[inline]
pub fn read(bytes: &mut &[u8]) -> Option<u32> {
    if let [small @ ..0x80, rest @ ..] = *bytes {
        *bytes = rest;
        return Some((*small).into());
    }
    let mut number = 0;
    for shift in (0..32).step_by(7) {
        let byte = *bytes.split_off_first()?;
        number |= u32::from(byte & 0x7F) << shift;
        if byte < 0x80 {
            return Some(number);
        }
    }
    None
}
