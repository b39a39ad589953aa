//! Takes numbers and text from the front of untrusted bytes.

use encoding_rs::{Encoding, GB18030, UTF_16LE};

use crate::format::Reading;

pub(super) fn take_u32(bytes: &mut &[u8]) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.split_off(..4)?.first_chunk()?))
}

pub(super) fn u32_at(bytes: &[u8], offset: usize) -> Option<usize> {
    take_u32(&mut bytes.get(offset..)?).map(|number| number as usize)
}

/// Takes a four-byte length and then that many bytes.
pub(super) fn take_counted<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = take_u32(bytes)?;
    bytes.split_off(..length as usize)
}

/// The encoding of a format that has its author's code page and does not say which.
pub(super) fn code_page(reading: Reading) -> &'static Encoding {
    reading.encoding.filter(|encoding| encoding.is_ascii_compatible()).unwrap_or(GB18030)
}

/// Text that ends at a zero byte. A field cut by byte count may end in half a character.
pub(super) fn field_text(bytes: &[u8], encoding: &'static Encoding) -> String {
    let bytes = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
    let text = encoding.decode_without_bom_handling(bytes).0;
    text.trim_end_matches(char::REPLACEMENT_CHARACTER).to_owned()
}

/// UTF-16 that ends at a zero unit.
pub(super) fn wide_text(bytes: &[u8]) -> String {
    let units = bytes.as_chunks::<2>().0.iter().take_while(|&&unit| unit != [0, 0]).count();
    UTF_16LE.decode_without_bom_handling(&bytes[..units * 2]).0.into_owned()
}
