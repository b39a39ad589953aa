//! Reads and writes XQF, XQStudio's format: a header of 1,024 bytes, then the moves. From version
//! 11 on, the bytes are obfuscated.

mod header;
mod read;
mod write;

pub(super) use read::read;
pub(in crate::format) use write::write;
